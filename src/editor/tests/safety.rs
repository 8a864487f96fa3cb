//! No work is lost: not to a crash, a failed save or another program.

use super::*;

impl Desk {
    /// Ends the editor as a crash would, without any question, and starts another.
    fn relaunch(&mut self, open_files: Vec<PathBuf>) {
        *self.harness.state_mut() = None;
        let editor = self.another_editor(open_files);
        *self.harness.state_mut() = Some(editor);
        self.settle();
    }

    fn another_editor(&self, open_files: Vec<PathBuf>) -> Editor {
        Editor::new(
            &self.harness.ctx,
            Settings { open_files, ..Settings::default() },
            &[],
            Some(&self.path("recovery")),
        )
    }

    fn write_outside(&mut self, text: &str) {
        std::fs::write(self.path("map.ron"), text).unwrap();
        self.scan_disk();
    }

    fn name_on_disk(&self) -> String {
        load_pattern(&self.path("map.ron")).unwrap().name
    }
}

#[test]
fn unsaved_work_of_files_and_untitled_tabs_is_offered_until_it_is_saved_or_given_up() {
    let mut desk = Desk::new();
    desk.relaunch(Vec::new());
    desk.open_text("Pattern()");
    desk.click("Add Fan");
    desk.ctrl(Key::N);
    desk.click("Add Rose");
    let documents = |desk: &Desk| {
        desk.workspace()
            .store
            .documents()
            .skip(1)
            .map(|open| (open.disk.path.clone(), open.document().clone(), open.is_modified()))
            .collect::<Vec<_>>()
    };
    let before = documents(&desk);
    desk.relaunch(Vec::new());
    desk.click("Not now");
    for _ in 0..2 {
        desk.relaunch(Vec::new());
        assert!(desk.shows("map.ron, from a moment ago") && desk.shows("Untitled pattern, from"));
        desk.click("Open these");
        assert_eq!(documents(&desk), before);
    }
    assert!(load_pattern(&desk.path("map.ron")).unwrap().emitters.is_empty());
    desk.ctrl(Key::Q);
    desk.click("Save");
    desk.click("Don't save");
    desk.relaunch(Vec::new());
    // Only the running editor's own folder and lock are left.
    assert!(!desk.editor().has_dialog() && desk.path("recovery").read_dir().unwrap().count() == 2);
}

#[test]
fn a_copy_is_written_unasked_and_a_second_editor_leaves_it_alone() {
    let mut desk = Desk::new();
    desk.relaunch(Vec::new());
    desk.click("Add Fan");
    let folder = desk
        .path("recovery")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.is_dir())
        .unwrap();
    let copy = folder.join(format!("{}.ron", desk.tab().id.0));
    (0..600)
        .take_while(|_| !copy.exists())
        .for_each(|_| std::thread::sleep(Duration::from_millis(100)));
    assert!(!desk.another_editor(Vec::new()).has_dialog());
    assert_eq!(&load_pattern(&copy).unwrap(), desk.pattern());
}

#[test]
fn a_panic_straight_after_an_edit_loses_nothing() {
    let mut desk = Desk::new();
    desk.relaunch(Vec::new());
    desk.click("Add Fan");
    let before = desk.pattern().clone();
    let editor = desk.harness.state_mut().take();
    let crash = std::panic::AssertUnwindSafe(move || {
        let _unwound = editor;
        panic!("a bug in the editor");
    });
    assert!(std::panic::catch_unwind(crash).is_err());
    desk.relaunch(Vec::new());
    desk.click("Open these");
    assert!(desk.pattern() == &before && desk.open().is_modified());
}

#[test]
fn after_a_crash_no_file_opens_unasked_and_a_broken_one_locks_nobody_out() {
    let mut desk = Desk::new();
    std::fs::write(desk.path("culprit.ron"), "Pattern()").unwrap();
    std::fs::write(desk.path("broken.ron"), "Pattern(").unwrap();
    std::fs::create_dir_all(desk.path("recovery/left by a crash")).unwrap();
    desk.relaunch(vec![desk.path("culprit.ron"), desk.path("broken.ron")]);
    assert!(desk.shows("did not close properly") && desk.open().disk.path.is_none());
    desk.click("culprit.ron");
    desk.click("Open these");
    assert!(desk.shows("broken.ron:"));
    desk.click("OK");
    assert!(!desk.editor().has_dialog() && desk.workspace().tabs().len() == 1);
}

#[test]
fn a_recovery_copy_of_version_1_is_restored() {
    let mut desk = Desk::new();
    std::fs::create_dir_all(desk.path("recovery/old")).unwrap();
    std::fs::copy("tests/fixtures/v1/recovery.ron", desk.path("recovery/old/1.ron")).unwrap();
    desk.relaunch(Vec::new());
    desk.click("Open these");
    assert_eq!(
        (desk.open().title().as_str(), desk.pattern().emitters[0].name.as_str()),
        ("Draft", "fan")
    );
}

#[test]
fn settings_of_version_1_are_read() {
    let settings: Settings =
        ron::from_str(include_str!("../../../tests/fixtures/v1/settings.txt")).unwrap();
    assert_eq!(
        (settings.recent_files, settings.is_light, settings.quadtree.levels),
        (vec!["boss.ron".into()], true, 7)
    );
}

#[test]
fn a_clean_tab_follows_its_file_and_survives_one_that_is_broken_or_gone() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(name: "a")"#);
    desk.write_outside(r#"Pattern(name: "bb")"#);
    assert_eq!((desk.pattern().name.as_str(), desk.open().is_modified()), ("bb", false));
    desk.write_outside("Pattern(name: ");
    assert!(desk.shows("Not reloaded") && desk.pattern().name == "bb");
    std::fs::remove_file(desk.path("map.ron")).unwrap();
    desk.scan_disk();
    assert!(desk.open().is_modified());
    desk.ctrl(Key::S);
    assert_eq!(desk.name_on_disk(), "bb");
}

#[test]
fn a_tab_with_changes_asks_before_either_version_is_replaced() {
    let mut desk = Desk::new();
    desk.open_text("Pattern()");
    desk.set("Name", "mine");
    desk.write_outside(r#"Pattern(name: "theirs")"#);
    desk.click("Reload");
    assert_eq!(desk.pattern().name, "theirs");
    desk.ctrl(Key::Z);
    desk.write_outside(r#"Pattern(name: "theirs again")"#);
    desk.key(Key::Escape);
    desk.ctrl(Key::S);
    assert_eq!(
        (desk.pattern().name.as_str(), desk.name_on_disk().as_str()),
        ("mine", "theirs again")
    );
    desk.click("Overwrite it");
    assert_eq!((desk.name_on_disk().as_str(), desk.open().is_modified()), ("mine", false));
}

#[test]
fn saving_over_comments_warns_once() {
    let mut desk = Desk::new();
    desk.open_text("Pattern(name: \"http://no comment\")");
    desk.ctrl(Key::S);
    assert!(!desk.editor().has_dialog());
    desk.write_outside("Pattern(name: \"http://no comment\") // mine");
    desk.ctrl(Key::S);
    assert!(std::fs::read_to_string(desk.path("map.ron")).unwrap().contains("// mine"));
    desk.click("Save without them");
    desk.set("Name", "again");
    desk.ctrl(Key::S);
    assert_eq!(desk.name_on_disk(), "again");
}

#[test]
fn a_failed_save_says_why_and_leaves_the_tab_unsaved() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(name: "old")"#);
    desk.set("Name", "new");
    let mut permissions = desk.path("map.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("map.ron"), permissions).unwrap();
    desk.ctrl(Key::S);
    assert!(desk.shows("read-only") && desk.open().is_modified() && desk.name_on_disk() == "old");
    desk.click("OK");
    std::fs::remove_dir_all(desk.folder.path()).unwrap();
    desk.ctrl(Key::S);
    assert!(desk.shows("no such file or folder") && desk.open().is_modified());
}
