//! No work is lost: not to a question, a failed save or another program.

use egui::ViewportEvent;

use super::recovering::{launch, wait_for_copies, with_recovery};
use super::*;

/// Changes the opened file as another program would, and has the editor notice.
fn write_outside(desk: &mut Desk, text: &str) {
    desk.write(OPENED, text);
    desk.scan_disk();
}

pub fn name_on_disk(desk: &Desk, file: &str) -> String {
    load_pattern(&desk.path(file)).name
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
