//! Exporting a document, or a GIF of it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::paths::{PathPurpose, ask_for_path};
use super::save::check_not_open_elsewhere;
use super::tasks::{Purpose, file_name};
use super::{Message, Prompt, Workspace};
use crate::convert::Format;
use crate::draw::{FrameSnapshot, GifRecorder, Overlays};
use crate::editor::model::{DocumentId, build_level};
use crate::editor::preview::Request;
use crate::editor::support::job::Progress;
use crate::file::{Error, ErrorKind, is_same_file, write_safely};
use crate::level::{Level, ProjectProblem, check_not_an_input};
use crate::scene::{Art, View};
use crate::sim::World;

const MAX_GIF_SIDE_PX: f32 = 800.0;

/// The level of a document as a game would get it, without the preview's overrides.
pub(super) fn whole_level(workspace: &mut Workspace, id: DocumentId) -> Option<Level> {
    workspace.store.settle();
    let document = workspace.store.get(id)?.document().clone();
    Some(build_level(&mut workspace.store, id, document).0)
}

/// What an export of a document holds. For a room, that is not the rest of its project.
fn exported_level(workspace: &mut Workspace, id: DocumentId) -> Option<Level> {
    let level = whole_level(workspace, id)?;
    Some(if workspace.store.project_of(id) == Some(id) { level } else { level.alone() })
}

/// Refuses an output that would replace an open file, or one that an open document is made from.
pub(super) fn check_output(
    workspace: &Workspace,
    id: DocumentId,
    level: &Level,
    path: &Path,
) -> Result<(), Error> {
    check_not_open_elsewhere(workspace, id, path)?;
    if let Some(open) = workspace.store.get(id) {
        check_not_an_input(level, open.path(), path)?;
        check_not_an_input(level, open.disk.imported_from.as_deref(), path)?;
    }
    check_not_in_use(workspace.store.files_in_use(), path)
}

fn check_not_in_use<'a>(
    files_in_use: impl IntoIterator<Item = &'a Path>,
    output: &Path,
) -> Result<(), Error> {
    if files_in_use.into_iter().any(|file| is_same_file(file, output)) {
        let cause = "another tab links to this file: close that tab, or choose another name";
        return Err(Error::new(ErrorKind::Io, Some(output), cause));
    }
    Ok(())
}

/// Asks where to export to, unless the document has something that leads nowhere.
pub fn request_export(workspace: &mut Workspace, id: DocumentId, format: Format) {
    let Some(level) = exported_level(workspace, id) else { return };
    let broken_link = level.broken_links().first().map(|broken| broken.error.to_string());
    let unknown_name = level.name_problems().first().map(|problem| problem.cause.clone());
    let in_project =
        level.atlas().and_then(|atlas| atlas.problems().iter().find(|problem| problem.is_fatal()));
    let missing_project = workspace.store.project_failure(id).map(|error| error.to_string());
    match missing_project.or(in_project.map(ProjectProblem::cause)).or(broken_link).or(unknown_name)
    {
        // The collision grid needs none of that.
        Some(cause) if format != Format::Csv => {
            let text =
                format!("{cause}\n\nThe Problems page leads to it. Mend it, then export again.");
            workspace
                .prompts
                .push_back(Prompt::Message(Message::new("Something is missing or broken", text)));
        }
        _ => ask_for_path(workspace, id, PathPurpose::Export(format)),
    }
}

pub(super) fn export_to(workspace: &mut Workspace, id: DocumentId, format: Format, path: PathBuf) {
    const FAILURE: &str = "Nothing was exported";
    let Some(level) = exported_level(workspace, id) else { return };
    if let Err(error) = check_output(workspace, id, &level, &path) {
        workspace.report(FAILURE, &error);
        return;
    }
    let source = workspace.store.get(id).and_then(|open| open.disk.path.clone());
    let advice = if format == Format::Ron { ": a game plays it with Level::load." } else { "" };
    let notice = format!("Exported {}{advice}", path.display());
    let title = format!("Exporting {}", file_name(&path));
    let files_in_use: Vec<PathBuf> = workspace.store.files_in_use().map(Path::to_owned).collect();
    let export = move |progress: &Progress| {
        progress.report(1, 3);
        format.export(&level, &path, source.as_deref(), |output| {
            if !progress.report(2, 3) {
                return Err(Error::new(ErrorKind::Io, Some(output), "the export was cancelled"));
            }
            check_not_in_use(files_in_use.iter().map(PathBuf::as_path), output)
        })
    };
    workspace.tasks.start(Purpose::Export(id), title, export, |workspace, outcome| match outcome {
        Ok(warnings) => {
            workspace.notice = Some(notice);
            if !warnings.is_empty() {
                let message = Message::new("Exported, with a warning", warnings.join("\n"));
                workspace.prompts.push_back(Prompt::Message(message));
            }
        }
        Err(error) => workspace.report(FAILURE, &error),
    });
}

/// Draws what the preview shows during its loop, or else for a few seconds from the playhead.
pub(super) fn export_gif(workspace: &mut Workspace, id: DocumentId, path: PathBuf) {
    const FAILURE: &str = "The GIF was not written";
    let Some(tab) = workspace.tab_of(id) else { return };
    let Some(run) = tab.preview.last_request() else { return };
    let chosen = tab.preview.clip_frames();
    let frames = chosen.start..chosen.end.min(chosen.start + GifRecorder::MAX_FRAMES);
    if let Err(error) = check_output(workspace, id, &run.level, &path) {
        workspace.report(FAILURE, &error);
        return;
    }
    let title =
        format!("Drawing frames {} to {} of {}", frames.start, frames.end, file_name(&path));
    let notice = format!(
        "Exported frames {} to {} as {}. Set a loop on the timeline to choose others.",
        frames.start,
        frames.end,
        path.display()
    );
    let export = move |progress: &Progress| match draw_gif(&run, frames, progress) {
        Ok(Some(bytes)) => write_safely(&path, &bytes),
        Ok(None) => Ok(()),
        Err(error) => Err(Error::io(&path, "draw it", &error)),
    };
    workspace.tasks.start(Purpose::Export(id), title, export, |workspace, outcome| match outcome {
        Ok(()) => workspace.notice = Some(notice),
        Err(error) => workspace.report(FAILURE, &error),
    });
}

/// The bytes of the GIF, or `None` if it was cancelled.
fn draw_gif(
    run: &Request,
    frames: Range<u32>,
    progress: &Progress,
) -> std::io::Result<Option<Vec<u8>>> {
    let mut snapshot = FrameSnapshot::at_rest(World::with_options(&run.level, run.options));
    let mut art = Art::default();
    let screen = snapshot.world.stage().camera;
    let view = View::of_image(screen, (MAX_GIF_SIDE_PX / screen.size().max_element()).min(1.0));
    let mut gif_recorder = GifRecorder::new(view.viewport.size(), Overlays::default())?;
    for frame in 0..frames.end {
        if !progress.report(frame.saturating_sub(frames.start), frames.len() as u32) {
            return Ok(None);
        }
        snapshot.world.step(run.input(frame));
        if frames.contains(&frame) {
            let centre = snapshot.world.stage().camera.centre();
            art.update_for(&snapshot.world.level);
            gif_recorder.add(&snapshot, &art, View { centre, ..view })?;
        }
    }
    gif_recorder.finish().map(Some)
}
