//! Unsaved work comes back after a crash.

use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::safety::name_on_disk;
use super::*;
use crate::convert::{Import, Levels};
use crate::editor::model::edits::lists;
use crate::schema::{Leaf, PathStep};

/// The folder in which the editors of a test keep their copies of unsaved work.
const RECOVERY: &str = "recovery";

fn another_editor(desk: &Desk, settings: Settings) -> Editor {
    Editor::new(&desk.harness.ctx, settings, &[], Some(&desk.path(RECOVERY)))
}

/// Ends any editor properly, and starts one that keeps recovery copies.
pub fn launch(desk: &mut Desk, settings: Settings) {
    *desk.harness.state_mut() = None;
    *desk.harness.state_mut() = Some(another_editor(desk, settings));
    desk.settle();
}

pub fn with_recovery() -> Desk {
    let mut desk = Desk::new();
    launch(&mut desk, Settings::default());
    desk
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The running editor's folder of copies. The folders' names begin with the time of their making.
fn own_folder(desk: &Desk) -> PathBuf {
    entries(&desk.path(RECOVERY)).into_iter().filter(|path| path.is_dir()).max().unwrap()
}

/// Waits until there is a copy of each document with changes as it stands, and of no other.
pub fn wait_for_copies(desk: &Desk) {
    let folder = own_folder(desk);
    let has_right_copy = |open: &OpenDocument| {
        let copy = folder.join(format!("{}.ron", open.id().0));
        if open.is_modified() {
            copy.exists() && load(&copy) == **open.document()
        } else {
            !copy.exists()
        }
    };
    wait_until("the copies are written", || desk.workspace().store.documents().all(has_right_copy));
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for path in entries(from) {
        let target = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_folder(&path, &target);
        } else if path.extension().is_some_and(|extension| extension == "lock") {
            // Windows lets nobody read a locked file, and these are empty.
            fs::write(target, "").unwrap();
        } else if let Err(error) = fs::copy(&path, target) {
            // A temporary file may have been renamed since it was listed.
            assert_eq!(error.kind(), ErrorKind::NotFound);
        }
    }
}

/// Leaves what a kill would: the recovery folder as it was while the editor lived, without its
/// locks. Whatever the editor's destructors do is done to a folder that is then thrown away.
fn kill(desk: &mut Desk) {
    wait_for_copies(desk);
    let root = desk.path(RECOVERY);
    let snapshot = desk.path("snapshot");
    copy_folder(&root, &snapshot);
    *desk.harness.state_mut() = None;
    fs::remove_dir_all(&root).unwrap();
    fs::rename(snapshot, root).unwrap();
}

fn kill_and_launch(desk: &mut Desk) {
    kill(desk);
    launch(desk, Settings::default());
}

#[test]
fn unsaved_work_of_files_and_untitled_tabs_is_offered_until_it_is_saved_or_given_up() {
    let mut desk = with_recovery();
    desk.open_text("Pattern()");
    desk.click("Add Fan");
    desk.new_pattern();
    desk.click("Add Rose");
    let work = |desk: &Desk| {
        let after_the_welcome = desk.workspace().store.documents().skip(1);
        after_the_welcome
            .map(|open| (open.disk.path.clone(), open.document().clone(), open.is_modified()))
            .collect::<Vec<_>>()
    };
    let before = work(&desk);
    kill_and_launch(&mut desk);
    desk.click("Not now");
    for _ in 0..2 {
        kill_and_launch(&mut desk);
        assert!(desk.shows("opened.ron, from a moment ago"));
        assert!(desk.shows("Untitled pattern, from"));
        desk.click("Open these");
        assert_eq!(work(&desk), before);
    }
    assert!(load_pattern(&desk.path(OPENED)).emitters.is_empty());
    desk.ctrl(Key::Q);
    desk.click_each(&["Save", "Don't save"]);
    launch(&mut desk, Settings::default());
    assert!(!desk.editor().has_dialog());
    // Only the running editor's own folder and lock are left.
    assert_eq!(entries(&desk.path(RECOVERY)).len(), 2);
}

#[test]
fn a_copy_is_written_unasked_and_a_second_editor_leaves_it_alone() {
    let mut desk = with_recovery();
    desk.click("Add Fan");
    wait_for_copies(&desk);
    let copy = own_folder(&desk).join(format!("{}.ron", desk.tab().id.0));
    assert!(!another_editor(&desk, Settings::default()).has_dialog());
    assert_eq!(&load_pattern(&copy), desk.pattern());
}

#[test]
fn a_panic_straight_after_an_edit_loses_nothing() {
    let mut desk = with_recovery();
    desk.click("Add Fan");
    let before = desk.pattern().clone();
    let editor = desk.harness.state_mut().take();
    let crash = AssertUnwindSafe(move || {
        let _unwound = editor;
        panic!("a bug in the editor");
    });
    assert!(catch_unwind(crash).is_err());
    launch(&mut desk, Settings::default());
    desk.click("Open these");
    assert_eq!(desk.pattern(), &before);
    assert!(desk.open().is_modified());
}

#[test]
fn after_a_kill_no_file_opens_unasked_and_a_broken_one_locks_nobody_out() {
    let mut desk = with_recovery();
    let open_files =
        vec![desk.write("culprit.ron", "Pattern()"), desk.write("broken.ron", "Pattern(")];
    kill(&mut desk);
    launch(&mut desk, Settings { open_files, ..Settings::default() });
    assert!(desk.shows("did not close properly"));
    assert_eq!(desk.open().path(), None);
    desk.click_each(&["culprit.ron", "Open these"]);
    assert!(desk.shows("broken.ron:"));
    desk.click("OK");
    assert!(!desk.editor().has_dialog());
    assert_eq!(desk.workspace().tabs().len(), 1);
}

#[test]
fn recovered_work_asks_before_it_replaces_a_file_that_changed_after_the_kill() {
    // The work may be recovered, and the editor killed again, before it is saved.
    for further_kills in 0..2 {
        let mut desk = with_recovery();
        desk.open_text("Pattern()");
        desk.set("Name", "mine");
        kill(&mut desk);
        desk.write(OPENED, r#"Pattern(name: "theirs")"#);
        launch(&mut desk, Settings::default());
        desk.click("Open these");
        for _ in 0..further_kills {
            kill_and_launch(&mut desk);
            desk.click("Open these");
        }
        desk.scan_disk();
        desk.ctrl(Key::S);
        assert!(desk.shows("opened.ron has changed on disk"));
        assert_eq!(name_on_disk(&desk, OPENED), "theirs");
        assert_eq!(desk.pattern().name, "mine");
        desk.click("Overwrite it");
        assert_eq!(name_on_disk(&desk, OPENED), "mine");
    }
}

#[test]
fn recovered_work_is_saved_without_a_question_if_its_file_is_as_it_was() {
    let mut desk = with_recovery();
    desk.open_text("Pattern()");
    desk.set("Name", "mine");
    kill_and_launch(&mut desk);
    desk.click("Open these");
    desk.ctrl(Key::S);
    assert!(!desk.editor().has_dialog());
    assert_eq!(name_on_disk(&desk, OPENED), "mine");
}

#[test]
fn a_recovery_copy_of_version_1_is_restored() {
    let mut desk = Desk::new();
    let folder = desk.path(RECOVERY).join("old");
    fs::create_dir_all(&folder).unwrap();
    fs::copy("tests/fixtures/v1/recovery.ron", folder.join("1.ron")).unwrap();
    launch(&mut desk, Settings::default());
    desk.click("Open these");
    assert_eq!(desk.open().title(), "Draft");
    assert_eq!(desk.pattern().emitters[0].name, "fan");
}

#[test]
fn a_recovery_copy_and_the_settings_of_version_2_are_read() {
    let settings: Settings =
        ron::from_str(include_str!("../../../tests/fixtures/v2/settings.txt")).unwrap();
    assert!(settings.is_light && !settings.is_outline_open && settings.shows_false_ground);
    let mut desk = Desk::new();
    let folder = desk.path(RECOVERY).join("old");
    fs::create_dir_all(&folder).unwrap();
    fs::copy("tests/fixtures/v2/recovery.ron", folder.join("1.ron")).unwrap();
    launch(&mut desk, settings);
    desk.click("Open these");
    assert_eq!(desk.pattern().events[0].name, "freeze");
}

#[test]
fn every_kind_of_document_outlives_a_failed_save_and_a_kill_and_is_then_saved_whole() {
    let own =
        ["v1/map.ron", "v2/map.ron", "v2/pattern.ron", "v2/caverns.export.ron", "terrains.ron"];
    let foreign = ["foreign/boss.xml", "foreign/cave.tmx", "foreign/field.tmj", "ruins.tmx"];
    for file in own.into_iter().chain(foreign).chain(["foreign/tower.ldtk"]) {
        let mut desk = with_recovery();
        copy_folder(Path::new("tests/fixtures"), &desk.path("files"));
        let original = fs::read(desk.path("files").join(file)).unwrap();
        desk.drop_file(desk.path("files").join(file));
        desk.settle();
        if desk.has("Level") {
            desk.click("Level");
            desk.click(&first_level_of(&desk.path("files").join(file)));
            wait_until("the level is read", || {
                desk.settle();
                !desk.shows("Working…")
            });
        }
        if desk.has("Import") {
            desk.key(Key::Enter);
        }
        assert!(!desk.editor().has_dialog(), "{file}");
        let root = Item::root(desk.document());
        let mut context = desk.workspace_mut().parts().context;
        context.editing.edit("Notes", |draft| {
            lists::set_field(draft, root, &[PathStep::Key("notes")], Leaf::Text("mine".to_owned()));
        });
        context.editing.commit();
        desk.settle();
        let work = to_ron(desk.document());
        assert!(work.contains(r#"notes: "mine""#), "{file}");

        // A file stands where the folder should be.
        desk.ctrl_shift(Key::S);
        desk.choose_path(&desk.write("blocked", "").join("work.ron"));
        assert!(desk.shows("The file was not saved") && desk.open().is_modified(), "{file}");
        desk.click("OK");

        kill_and_launch(&mut desk);
        desk.click("Open these");
        assert_eq!(to_ron(desk.document()), work, "{file}");
        desk.ctrl_shift(Key::S);
        desk.choose_path(&desk.path("work.ron"));
        assert_eq!(to_ron(&load(&desk.path("work.ron"))), work, "{file}");
        assert_eq!(fs::read(desk.path("files").join(file)).unwrap(), original, "{file}");
    }
}

fn first_level_of(path: &Path) -> String {
    Import::read(path, &Levels::First).unwrap().level_names[0].clone()
}
