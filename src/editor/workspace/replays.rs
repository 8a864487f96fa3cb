//! Saving the recorded input as a replay, and playing one.

use std::path::{Path, PathBuf};

use super::export::{check_output, whole_level};
use super::tasks::{Purpose, file_name};
use super::{Workspace, rooms};
use crate::editor::model::DocumentId;
use crate::editor::preview::MAX_FRAMES;
use crate::editor::support::job::Progress;
use crate::file::{Error, ErrorKind, write_safely};
use crate::sim::{Input, Options, Replay, World};

/// Saves the run up to the last input or the playhead, whichever is later.
pub(super) fn save_replay(workspace: &mut Workspace, id: DocumentId, path: PathBuf) {
    const FAILURE: &str = "The replay was not saved";
    let Some(level) = whole_level(workspace, id) else { return };
    if let Err(error) = check_output(workspace, id, &level, &path) {
        workspace.report(FAILURE, &error);
        return;
    }
    let Some(tab) = workspace.tab_of(id) else { return };
    let options = tab.preview.options();
    let frames = tab.preview.recorded_frames().end.max(tab.preview.frame);
    let inputs: Vec<Input> = tab.preview.inputs().take(frames as usize).collect();
    let title = format!("Recording {}", file_name(&path));
    let notice = format!("Saved a replay of {frames} frames as {}", path.display());
    let record = move |progress: &Progress| {
        let until_cancelled =
            (0..).zip(inputs).take_while(|&(frame, _)| progress.report(frame, frames));
        let replay = Replay::record(&level, options, until_cancelled.map(|(_, input)| input));
        if progress.is_cancelled() {
            Ok(())
        } else {
            write_safely(&path, replay.to_ron().as_bytes())
        }
    };
    workspace.tasks.start(Purpose::Export(id), title, record, |workspace, outcome| match outcome {
        Ok(()) => workspace.notice = Some(notice),
        Err(error) => workspace.report(FAILURE, &error),
    });
}

/// Plays a replay on a document, even if that has changed: seeing how is often the point.
pub(super) fn play_replay(workspace: &mut Workspace, id: DocumentId, path: PathBuf) {
    let title = format!("Reading {}", file_name(&path));
    let source = path.clone();
    workspace.tasks.start(
        Purpose::Read(id),
        title,
        move |_| read(&source),
        move |workspace, outcome| match outcome {
            Ok(replay) => {
                let id = turn_to_first_room(workspace, id, &replay);
                let Some(tab) = workspace.tab_of(id) else { return };
                let options = replay.options();
                tab.preview.play_recording(
                    options.seed as u32,
                    options.rank,
                    replay.inputs().collect(),
                );
                let options = tab.preview.options();
                workspace.notice = Some(format!("Playing {}", path.display()));
                check(workspace, id, replay, options);
            }
            Err(error) => workspace.report("This replay cannot be played", &error),
        },
    );
}

/// The document whose tab plays a replay: in a project, that of the room in which it begins.
fn turn_to_first_room(workspace: &mut Workspace, id: DocumentId, replay: &Replay) -> DocumentId {
    let Some(level) = whole_level(workspace, id) else { return id };
    let room = replay.room_in(&level);
    let project_id = workspace.store.project_of(id).filter(|_| room != level.room_index());
    let Some(room_id) =
        project_id.and_then(|project_id| rooms::open_room(workspace, project_id, room))
    else {
        return id;
    };
    workspace.show_tab(room_id);
    room_id
}

/// Reads a replay that the preview can hold.
fn read(path: &Path) -> Result<Replay, Error> {
    let replay = Replay::load(path)?;
    let obstacle = if replay.frames() > MAX_FRAMES {
        "it is longer than an hour"
    } else if u32::try_from(replay.options().seed).is_err() {
        "its seed has more than 32 bits"
    } else {
        return Ok(replay);
    };
    let cause = format!("{obstacle}, which only `curtainfire sim --replay` plays");
    Err(Error::new(ErrorKind::Invalid, Some(path), cause))
}

/// Plays it through in the background, and says so if the run is no longer the one that was recorded.
fn check(workspace: &mut Workspace, id: DocumentId, replay: Replay, options: Options) {
    let Some(level) = whole_level(workspace, id) else { return };
    let play = move |progress: &Progress| {
        let frames = replay.frames();
        replay.check_from(World::with_options(&level, options), |frame| {
            progress.report(frame, frames)
        })
    };
    workspace.tasks.start(
        Purpose::Read(id),
        "Checking the replay".to_owned(),
        play,
        |workspace, outcome| {
            if let Err(error) = outcome {
                workspace.report("This replay plays differently now", &error);
            }
        },
    );
}
