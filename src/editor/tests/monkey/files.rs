//! What the monkey does with files: dropping, changing, saving and closing them.

use egui::ViewportEvent;
use fastrand::Rng;

use super::super::*;
use super::guard::{Guard, is_saved_in};
use crate::editor::workspace::AfterSave;
use crate::editor::workspace::answers::use_path;
use crate::editor::workspace::paths::PathPurpose;

/// The files that are dropped on the window, with what they hold at first.
const FILES: [(&str, &str); 9] = [
    ("gun.ron", r#"Pattern(steps: [Fire("gun")], emitters: [(name: "gun"), (name: "g")])"#),
    ("noted.ron", r#"Pattern(emitters: [()], routines: [(name: "g")]) // A comment."#),
    (
        "room.ron",
        r#"Map(enemy_types: [(name: "g", phases: [(pattern: "gun.ron")])], entities: [Enemy(kind: "g")])"#,
    ),
    ("broken.ron", "Pattern(emitters: ["),
    ("ring.xml", "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>"),
    ("broken.tmx", "<map"),
    ("cave.tmx", include_str!("../../../../tests/fixtures/foreign/cave.tmx")),
    ("tower.ldtk", include_str!("../../../../tests/fixtures/foreign/tower.ldtk")),
    ("caves.world", r#"{"type": "world", "maps": [{"fileName": "cave.tmx", "x": 0, "y": 0}]}"#),
];
/// Makes a folder with [`FILES`] in it, where file dialogs start.
pub fn make_folder(desk: &mut Desk) -> PathBuf {
    let folder = desk.path("files");
    fs::create_dir(&folder).unwrap();
    for (name, text) in FILES {
        fs::write(folder.join(name), text).unwrap();
    }
    desk.workspace_mut().settings.remember(&folder.join(FILES[0].0));
    folder
}

fn open_files(guard: &Guard) -> Vec<PathBuf> {
    let paths = guard.desk.workspace().store.documents().filter_map(OpenDocument::path);
    paths.map(Path::to_owned).collect()
}

/// Drops one of [`FILES`], or one that is open already.
pub fn drop_a_file(guard: &mut Guard, rng: &mut Rng) {
    let mut paths = FILES.map(|(name, _)| guard.folder.join(name)).to_vec();
    paths.extend(open_files(guard));
    let shown_before = guard.desk.tab().id;
    let had_dialog = guard.has_dialog();
    guard.desk.queue_drop(rng.choice(paths).unwrap());
    guard.frame(Vec::new());
    guard.frame(Vec::new());
    if guard.desk.tab().id != shown_before || guard.has_dialog() != had_dialog {
        guard.tally.drops += 1;
        guard.tally.drops_on_dialogs += usize::from(had_dialog);
    }
}

/// Rewrites, breaks or deletes the file of an open document, as another program might.
pub fn change_a_file(guard: &mut Guard, rng: &mut Rng) {
    let Some(path) = rng.choice(open_files(guard)) else { return };
    if guard.has_tasks() {
        return;
    }
    // Each version has a length of its own, so none is missed where the clock is coarse.
    let name = "n".repeat(guard.tally.changes_on_disk + 1);
    match rng.u8(..5) {
        0 if path.exists() => fs::remove_file(path).unwrap(),
        1 => fs::write(path, format!("Pattern({name}")).unwrap(),
        2 | 3 if let Ok(text) = fs::read_to_string(&path) => {
            fs::write(path, text.replacen("version: ", "notes: \"n\", version: ", 1) + "\n")
                .unwrap();
        }
        _ => fs::write(path, format!(r#"Pattern(name: "{name}", emitters: [()])"#)).unwrap(),
    }
    guard.note_change_on_disk();
}

pub fn close_the_window(guard: &mut Guard, rng: &mut Rng) {
    guard.catch_up();
    // Whether a task has ended by the time of the request would be a matter of timing.
    guard.finish_tasks();
    let has_changes = guard.desk.workspace().unsaved().next().is_some();
    let commands = if rng.bool() {
        guard.desk.run_minimised(&[ViewportEvent::Close])
    } else {
        guard.desk.queue_close();
        guard.frame(Vec::new());
        let windows = guard.desk.harness.output().viewport_output.values();
        windows.flat_map(|window| window.commands.clone()).collect()
    };
    assert_eq!(commands.contains(&ViewportCommand::CancelClose), has_changes);
    guard.tally.cancelled_closes += usize::from(has_changes);
    guard.frame(Vec::new());
}

pub fn save_or_close(guard: &mut Guard, rng: &mut Rng) {
    if rng.u8(..3) == 0 {
        guard.desk.pace.set(Pace::Held);
    }
    let key = rng.choice([Key::S, Key::S, Key::W, Key::W, Key::Q]).unwrap();
    guard.press(Modifiers::COMMAND, key);
}

pub fn save_and_reopen(guard: &mut Guard, rng: &mut Rng) {
    guard.catch_up();
    guard.finish_tasks();
    if guard.has_dialog() {
        return;
    }
    let path = guard.folder.join(format!("saved {}.ron", rng.u64(..)));
    let id = guard.desk.tab().id;
    use_path(guard.desk.workspace_mut(), id, PathPurpose::Save(AfterSave::nothing()), &path);
    guard.finish_tasks();
    assert!(!guard.has_dialog());
    assert!(!guard.desk.open().is_modified());
    assert!(is_saved_in(&path, guard.desk.document()));
}
