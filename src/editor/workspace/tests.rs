//! Saving, closing and following files, without a window. A task finishes only when a test lets it,
//! so anything can be made to happen in the middle of one.

use std::path::{Path, PathBuf};

use super::answers::use_path;
use super::answers::{Answer, answer};
use super::paths::PathPurpose;
use super::save::{Consent, save};
use super::*;
use crate::convert::Format;
use crate::editor::support::settings::Drawer;
use crate::file::{Disk, Loader, resolved};

struct Bench {
    workspace: Workspace,
    folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        let workspace = Workspace::new(Settings::default(), Waker::new(|| {}));
        Self { workspace, folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        resolved(&self.folder.path().join(name))
    }

    fn write(&self, file: &str, name: &str) {
        std::fs::write(self.path(file), format!("Pattern(name: {name:?})")).unwrap();
    }

    fn open(&mut self, file: &str) -> DocumentId {
        let path = self.path(file);
        open::open_file(&mut self.workspace, &path);
        self.workspace.finish_tasks();
        self.workspace.tab().id
    }

    /// Opens a new file, whose pattern is called "saved".
    fn create(&mut self, file: &str) -> DocumentId {
        self.write(file, "saved");
        self.open(file)
    }

    fn set_name(&mut self, id: DocumentId, name: &str) {
        let mut editing = self.workspace.parts_of(id).unwrap().context.editing;
        editing.edit("Name", |draft| draft.pattern_mut(None).unwrap().name = name.to_owned());
        editing.commit();
    }

    fn name(&self, id: DocumentId) -> &str {
        &self.workspace.store.get(id).unwrap().document().pattern(None).unwrap().name
    }

    fn name_on_disk(&self, file: &str) -> String {
        Disk.pattern(&self.path(file)).unwrap().name.clone()
    }

    fn is_modified(&self, id: DocumentId) -> bool {
        self.workspace.store.get(id).unwrap().is_modified()
    }

    fn start_saving(&mut self, id: DocumentId, after: AfterSave) {
        save(&mut self.workspace, id, after, Consent::default());
    }

    #[track_caller]
    fn question(&mut self) -> (DocumentId, Question) {
        self.workspace.finish_tasks();
        match self.workspace.prompts.pop_front() {
            Some(Prompt::Question(id, question)) => (id, question),
            _ => panic!("nothing is asked"),
        }
    }

    #[track_caller]
    fn answer(&mut self, about: DocumentId, given: Answer) {
        let (id, question) = self.question();
        assert_eq!(id, about);
        answer(&mut self.workspace, id, question, given);
        self.workspace.finish_tasks();
    }

    #[track_caller]
    fn message(&mut self) -> String {
        self.workspace.finish_tasks();
        match self.workspace.prompts.pop_front() {
            Some(Prompt::Message(message)) => message.text,
            _ => panic!("nothing is reported"),
        }
    }
}

#[test]
fn an_edit_during_a_save_is_not_marked_as_saved() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    bench.set_name(id, "first");
    bench.start_saving(id, AfterSave::nothing());
    bench.set_name(id, "second");
    bench.workspace.finish_tasks();
    assert!(bench.name_on_disk("a.ron") == "first" && bench.is_modified(id));
    bench.workspace.parts().context.editing.undo();
    assert!(!bench.is_modified(id));
}

#[test]
fn a_save_during_a_save_waits_its_turn_and_takes_its_own_file_for_no_conflict() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    for name in ["first", "second and longer", "third"] {
        bench.set_name(id, name);
        bench.start_saving(id, AfterSave::nothing());
    }
    bench.workspace.finish_tasks();
    bench.workspace.scan_disk();
    assert!(bench.workspace.prompts.is_empty() && !bench.is_modified(id));
    assert_eq!(bench.name_on_disk("a.ron"), "third");
}

#[test]
fn a_tab_that_is_edited_while_it_is_saved_to_be_closed_is_asked_about_again() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    bench.set_name(id, "first");
    bench.start_saving(id, close::after_save(id, Leaving::Close));
    bench.set_name(id, "second");
    bench.answer(id, Answer::Save);
    assert!(bench.workspace.store.get(id).is_none() && bench.name_on_disk("a.ron") == "second");
}

#[test]
fn an_answer_is_about_its_own_document_and_quitting_asks_about_one_that_came_meanwhile() {
    let mut bench = Bench::new();
    let first = bench.create("a.ron");
    bench.set_name(first, "mine");
    close::request_quit(&mut bench.workspace, Vec::new());
    let second = bench.create("b.ron");
    bench.set_name(second, "also mine");
    bench.answer(first, Answer::Save);
    assert!(bench.name_on_disk("a.ron") == "mine" && !bench.workspace.may_quit);
    bench.answer(second, Answer::DontSave);
    assert!(bench.name_on_disk("b.ron") == "saved" && bench.workspace.may_quit);
}

#[test]
fn quitting_waits_for_an_export() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    let output = bench.path("out.ron");
    use_path(&mut bench.workspace, id, PathPurpose::Export(Format::Ron), &output);
    close::request_quit(&mut bench.workspace, Vec::new());
    assert!(!bench.workspace.may_quit && close::has_unfinished_work(&bench.workspace));
    bench.workspace.finish_tasks();
    assert!(bench.workspace.may_quit && bench.name_on_disk("out.ron") == "saved");
}

#[test]
fn an_export_does_not_replace_a_file_that_another_tab_links_to() {
    let mut bench = Bench::new();
    bench.write("linked.ron", "kept");
    let map = r#"Map(enemy_types: [(phases: [(pattern: "linked.ron")])])"#;
    std::fs::write(bench.path("map.ron"), map).unwrap();
    bench.open("map.ron");
    bench.workspace.refresh();
    let id = bench.create("a.ron");
    let output = bench.path("linked.ron");
    use_path(&mut bench.workspace, id, PathPurpose::Export(Format::Ron), &output);
    bench.workspace.finish_tasks();
    assert_eq!(bench.name_on_disk("linked.ron"), "kept");
    assert!(matches!(bench.workspace.prompts.front(), Some(Prompt::Message(_))));
}

#[test]
fn a_path_that_comes_after_its_tab_has_closed_writes_nothing() {
    let mut bench = Bench::new();
    let closed = bench.create("a.ron");
    bench.create("b.ron");
    close::request_close(&mut bench.workspace, closed);
    let output = bench.path("out.ron");
    for purpose in [
        PathPurpose::Save(close::after_save(closed, Leaving::Close)),
        PathPurpose::Export(Format::Ron),
        PathPurpose::SaveReplay,
    ] {
        use_path(&mut bench.workspace, closed, purpose, &output);
    }
    bench.workspace.finish_tasks();
    assert!(!output.exists() && bench.workspace.tabs().len() == 1);
}

#[test]
fn consent_to_overwrite_covers_only_the_version_that_was_asked_about() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    bench.set_name(id, "mine");
    bench.write("a.ron", "theirs");
    bench.start_saving(id, AfterSave::nothing());
    let (_, question) = bench.question();
    bench.write("a.ron", "theirs again");
    answer(&mut bench.workspace, id, question, Answer::Overwrite);
    bench.workspace.finish_tasks();
    assert_eq!(bench.name_on_disk("a.ron"), "theirs again");
    bench.answer(id, Answer::Overwrite);
    assert_eq!(bench.name_on_disk("a.ron"), "mine");
}

#[test]
fn a_file_that_another_program_has_broken_is_replaced_only_after_asking() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    std::fs::write(bench.path("a.ron"), "<<<<<<< a merge").unwrap();
    bench.start_saving(id, AfterSave::nothing());
    bench.answer(id, Answer::Cancel);
    assert_eq!(std::fs::read(bench.path("a.ron")).unwrap(), b"<<<<<<< a merge");
    bench.start_saving(id, AfterSave::nothing());
    bench.answer(id, Answer::Overwrite);
    assert_eq!(bench.name_on_disk("a.ron"), "saved");
}

#[test]
fn a_tab_that_has_never_been_shown_follows_its_file() {
    let mut bench = Bench::new();
    let files = ["a.ron", "b.ron", "c.ron"];
    for file in files {
        bench.write(file, "saved");
    }
    bench.workspace.settings.open_files = files.map(|file| bench.path(file)).into();
    bench.workspace.settings.active_file = Some(bench.path("a.ron"));
    recover::start_up(&mut bench.workspace, &[], None);
    assert_eq!(bench.workspace.settings_to_store().open_files.len(), 3);
    bench.workspace.finish_tasks();
    let ids: Vec<DocumentId> = bench.workspace.tabs().iter().map(|tab| tab.id).collect();
    assert!(ids.len() == 3 && bench.workspace.tab().id == ids[0]);

    bench.write("b.ron", "changed");
    bench.workspace.scan_disk();
    assert!(bench.name(ids[1]) == "changed" && !bench.is_modified(ids[1]));
}

/// A hard link stands in for `Boss.ron` and `boss.ron` on a disk that ignores case.
#[test]
fn two_names_of_one_file_open_one_tab() {
    let mut bench = Bench::new();
    let id = bench.create("Boss.ron");
    std::fs::hard_link(bench.path("Boss.ron"), bench.path("alias.ron")).unwrap();
    assert_eq!(bench.open("alias.ron"), id);

    let other = bench.create("other.ron");
    let alias = bench.path("alias.ron");
    use_path(&mut bench.workspace, other, PathPurpose::Save(AfterSave::nothing()), &alias);
    assert!(bench.message().contains("open in another tab"));
}

/// Starts a workspace on a recovery folder that holds one copy, and opens that.
fn recover_copy(bench: &mut Bench, first_line: &str) -> DocumentId {
    let root = bench.path("recovery");
    std::fs::create_dir_all(root.join("killed")).unwrap();
    std::fs::write(root.join("killed/1.ron"), format!("{first_line}\nPattern(name: \"unsaved\")"))
        .unwrap();
    recover::start_up(&mut bench.workspace, &[], Some(&root));
    let Some(Prompt::Recovery(offer)) = bench.workspace.prompts.pop_front() else {
        panic!("nothing is offered")
    };
    offer.accept(&mut bench.workspace);
    bench.workspace.finish_tasks();
    bench.workspace.tab().id
}

fn set_changed_at(path: &Path, time: std::time::SystemTime) {
    std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

#[test]
fn a_copy_of_version_1_asks_before_it_replaces_a_newer_file_and_only_then() {
    let hour = Duration::from_secs(3600);
    let now = std::time::SystemTime::now();
    for (changed_at, is_newer) in [(now - hour, false), (now + hour, true)] {
        let mut bench = Bench::new();
        bench.write("a.ron", "saved");
        set_changed_at(&bench.path("a.ron"), changed_at);
        let path = ron::to_string(&bench.path("a.ron")).unwrap();
        let id = recover_copy(&mut bench, &format!("// (title:\"a.ron\",path:Some({path}))"));
        assert_eq!(bench.name(id), "unsaved");
        bench.start_saving(id, AfterSave::nothing());
        if is_newer {
            assert!(matches!(bench.question().1, Question::ChangedOnDisk { .. }));
        }
        bench.workspace.finish_tasks();
        assert_eq!(bench.name_on_disk("a.ron"), if is_newer { "saved" } else { "unsaved" });
    }
}

#[test]
fn only_the_newest_of_many_edits_is_analysed() {
    let mut bench = Bench::new();
    let id = bench.create("a.ron");
    bench.workspace.settings.drawer = Drawer::Fairness;
    bench.workspace.tab_mut().preview.length = 30;
    let mut findings = Vec::new();
    for edit in 0..20 {
        bench.set_name(id, &edit.to_string());
        bench.workspace.advance(0.0);
        let analysis = bench.workspace.tab().fairness.analysis.as_ref().unwrap();
        findings.push(Arc::downgrade(&analysis.findings));
        // One job that is running or winding down, and one that waits, are all that may hold any.
        assert!(findings.iter().filter(|findings| findings.strong_count() > 0).count() <= 2);
    }
    while bench.workspace.tab().fairness.is_working() {
        bench.workspace.advance(0.0);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(findings[19].upgrade().unwrap().are_complete());
}
