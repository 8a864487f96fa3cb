//! No work is lost: not to a crash, a question, a failed save or another program.

use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};

use egui::ViewportEvent;

use super::*;

/// The folder in which the editors of a test keep their copies of unsaved work.
const RECOVERY: &str = "recovery";

fn another_editor(desk: &Desk, settings: Settings) -> Editor {
    Editor::new(&desk.harness.ctx, settings, &[], Some(&desk.path(RECOVERY)))
}

/// Ends any editor properly, and starts one that keeps recovery copies.
fn launch(desk: &mut Desk, settings: Settings) {
    *desk.harness.state_mut() = None;
    *desk.harness.state_mut() = Some(another_editor(desk, settings));
    desk.settle();
}

fn with_recovery() -> Desk {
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
fn wait_for_copies(desk: &Desk) {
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

/// Changes the opened file as another program would, and has the editor notice.
fn write_outside(desk: &mut Desk, text: &str) {
    desk.write(OPENED, text);
    desk.scan_disk();
}

fn name_on_disk(desk: &Desk, file: &str) -> String {
    load_pattern(&desk.path(file)).name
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

/// Edits a.ron, presses Ctrl+Q, and drops b.ron on the window while the question is up.
fn asked_about_a_with_b_dropped() -> Desk {
    let mut desk = with_recovery();
    desk.open_as("a.ron", "Pattern()");
    desk.set("Name", "edited");
    desk.ctrl(Key::Q);
    desk.drop_file(desk.write("b.ron", r#"Pattern(name: "dropped")"#));
    assert_eq!(desk.open().title(), "b.ron");
    assert!(desk.shows("Save a.ron?"));
    desk
}

#[test]
fn the_answer_on_quitting_saves_the_document_that_was_asked_about_and_not_one_dropped_since() {
    let mut desk = asked_about_a_with_b_dropped();
    desk.click("Save");
    assert_eq!(name_on_disk(&desk, "a.ron"), "edited");
    assert_eq!(desk.read("b.ron"), r#"Pattern(name: "dropped")"#);
    assert!(desk.workspace().may_quit);
}

#[test]
fn not_saving_on_quitting_gives_up_only_the_document_that_was_asked_about() {
    let mut desk = asked_about_a_with_b_dropped();
    // A file that is gone leaves its document with something to lose.
    fs::remove_file(desk.path("b.ron")).unwrap();
    desk.scan_disk();
    desk.click("Don't save");
    assert!(desk.shows("Save b.ron?"));
    assert!(!desk.workspace().may_quit);
    desk.click("Save");
    assert_eq!(desk.read("a.ron"), "Pattern()");
    assert_eq!(name_on_disk(&desk, "b.ron"), "dropped");
    assert!(desk.workspace().may_quit);
}

#[test]
fn the_recovery_copy_outlives_a_drop_during_the_question_and_a_save_that_then_fails() {
    let mut desk = asked_about_a_with_b_dropped();
    wait_for_copies(&desk);
    fs::remove_file(desk.path("a.ron")).unwrap();
    fs::create_dir(desk.path("a.ron")).unwrap();
    desk.click_each(&["Save", "Overwrite it"]);
    assert!(desk.shows("The file was not saved"));
    assert!(!desk.workspace().may_quit);
    // A proper ending first carries out any deletion of a copy that is still due.
    launch(&mut desk, Settings::default());
    assert!(desk.shows("a.ron, from a moment ago"));
    desk.click("Open these");
    assert_eq!(desk.pattern().name, "edited");
}

#[test]
fn closing_a_minimised_window_is_cancelled_and_brings_it_back_with_the_question() {
    let mut desk = Desk::new();
    desk.open_text("Pattern()");
    desk.set("Name", "mine");
    for _ in 0..2 {
        let commands = desk.run_minimised(&[ViewportEvent::Close]);
        assert!(commands.contains(&ViewportCommand::CancelClose));
        assert!(commands.contains(&ViewportCommand::Minimized(false)));
        assert!(!commands.contains(&ViewportCommand::Close));
    }
    desk.settle();
    assert!(desk.shows("Save opened.ron?"));

    // It is minimised again before the save has ended.
    desk.pace.set(Pace::Held);
    desk.click("Save");
    assert!(!desk.editor().has_dialog(), "two requests to close make one question");
    wait_until("the window closes", || desk.run_minimised(&[]).contains(&ViewportCommand::Close));
    assert_eq!(name_on_disk(&desk, OPENED), "mine");
}

#[test]
fn a_minimised_window_without_unsaved_work_just_closes() {
    let mut desk = Desk::new();
    assert!(!desk.run_minimised(&[ViewportEvent::Close]).contains(&ViewportCommand::CancelClose));
}

#[test]
fn a_restored_tab_that_has_not_been_shown_follows_its_file() {
    let mut desk = with_recovery();
    for name in ["first.ron", "second.ron", "third.ron"] {
        desk.open_as(name, "Pattern()");
    }
    let settings = desk.workspace().settings_to_store();
    launch(&mut desk, settings);
    assert_eq!(desk.workspace().tabs().len(), 3);
    assert_eq!(desk.open().title(), "third.ron");

    desk.write("second.ron", "Pattern(emitters: [(layouts: [Ring(count: 5)])])");
    // Nothing asks for a scan, so it is the system's report of the change that must arrive.
    wait_until("the file is reloaded", || {
        desk.settle();
        desk.shows("Reloaded second.ron")
    });
    desk.click("Tab second.ron");
    desk.set("Frame", "1");
    assert_eq!(desk.document(), &load(&desk.path("second.ron")));
    assert_eq!(desk.world().bullet_count(), 5);
    assert!(!desk.open().is_modified());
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
fn settings_of_version_1_are_read() {
    let settings: Settings =
        ron::from_str(include_str!("../../../tests/fixtures/v1/settings.txt")).unwrap();
    assert_eq!(settings.recent_files, [Path::new("boss.ron")]);
    assert!(settings.is_light);
    assert_eq!(settings.quadtree.levels, 7);
}

#[test]
fn a_clean_tab_follows_its_file_and_survives_one_that_is_broken_or_gone() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(name: "a")"#);
    write_outside(&mut desk, r#"Pattern(name: "bb")"#);
    assert_eq!(desk.pattern().name, "bb");
    assert!(!desk.open().is_modified());
    write_outside(&mut desk, "Pattern(name: ");
    assert!(desk.shows("Not reloaded"));
    assert_eq!(desk.pattern().name, "bb");
    fs::remove_file(desk.path(OPENED)).unwrap();
    desk.scan_disk();
    assert!(desk.open().is_modified());
    desk.ctrl(Key::S);
    assert_eq!(name_on_disk(&desk, OPENED), "bb");
}

#[test]
fn a_tab_with_changes_asks_before_either_version_is_replaced() {
    let mut desk = Desk::new();
    desk.open_text("Pattern()");
    desk.set("Name", "mine");
    write_outside(&mut desk, r#"Pattern(name: "theirs")"#);
    desk.click("Reload");
    assert_eq!(desk.pattern().name, "theirs");
    desk.ctrl(Key::Z);
    write_outside(&mut desk, r#"Pattern(name: "theirs again")"#);
    desk.key(Key::Escape);
    desk.ctrl(Key::S);
    assert_eq!(desk.pattern().name, "mine");
    assert_eq!(name_on_disk(&desk, OPENED), "theirs again");
    desk.click("Overwrite it");
    assert_eq!(name_on_disk(&desk, OPENED), "mine");
    assert!(!desk.open().is_modified());
}

#[test]
fn saving_over_comments_warns_once() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(name: "http://no comment")"#);
    desk.ctrl(Key::S);
    assert!(!desk.editor().has_dialog());
    write_outside(&mut desk, r#"Pattern(name: "http://no comment") // mine"#);
    desk.ctrl(Key::S);
    assert!(desk.read(OPENED).contains("// mine"));
    desk.click("Save without them");
    desk.set("Name", "again");
    desk.ctrl(Key::S);
    assert_eq!(name_on_disk(&desk, OPENED), "again");
}

#[test]
fn a_failed_save_says_why_and_leaves_the_tab_unsaved() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(name: "old")"#);
    desk.set("Name", "new");
    let mut permissions = desk.path(OPENED).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(OPENED), permissions).unwrap();
    desk.ctrl(Key::S);
    assert!(desk.shows("read-only"));
    assert!(desk.open().is_modified());
    assert_eq!(name_on_disk(&desk, OPENED), "old");
    desk.click("OK");
    fs::remove_dir_all(desk.folder.path()).unwrap();
    desk.ctrl(Key::S);
    assert!(desk.shows("no such file or folder"));
    assert!(desk.open().is_modified());
}
