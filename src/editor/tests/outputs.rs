//! Exports, GIFs and replays: where they may not be written, and how their progress is shown.

use std::sync::mpsc;

use super::*;
use crate::editor::workspace::tasks::Purpose;

/// A command that writes a file.
struct Output {
    menu: &'static str,
    command: &'static str,
    extension: &'static str,
    /// The title of the message when it fails.
    failure: &'static str,
}

const OUTPUTS: [Output; 3] = [
    Output {
        menu: "File", command: "Export…", extension: "ron", failure: "Nothing was exported"
    },
    Output {
        menu: "File",
        command: "Export a GIF…",
        extension: "gif",
        failure: "The GIF was not written",
    },
    Output {
        menu: "Simulate",
        command: "Save a replay…",
        extension: "replay",
        failure: "The replay was not saved",
    },
];
const MADE_FROM_IT: &str = "the output is made from this file";

/// Aims an output at a file, agrees to replace that, and checks that it is refused all the same.
#[track_caller]
fn assert_refused(desk: &mut Desk, output: &Output, name: &str, cause: &str) {
    let path = desk.path(name);
    let before = fs::read(&path).unwrap();
    // If a GIF is drawn after all, it is a short one.
    desk.workspace_mut().tab_mut().preview.set_loop(0, 2);
    desk.click_each(&[output.menu, output.command]);
    desk.choose_path(&path);
    desk.click("Replace");
    assert!(fs::read(&path).unwrap() == before, "{} replaced {name}", output.command);
    assert!(desk.shows(output.failure), "{} at {name}", output.command);
    assert!(desk.shows(cause), "{} at {name}", output.command);
    desk.click("OK");
}

#[test]
fn no_output_replaces_a_linked_pattern() {
    for output in &OUTPUTS {
        let mut desk = Desk::new();
        // The dialog adds the output's extension to any other, so only such a file is in danger.
        let name = format!("light.{}", output.extension);
        desk.write(&name, "Pattern(emitters: [()])");
        desk.open_text(&format!(r#"Map(enemy_types: [(phases: [(pattern: "./{name}")])])"#));
        assert_refused(&mut desk, output, &name, MADE_FROM_IT);
    }
}

#[test]
fn a_gif_does_not_replace_the_sprite_sheet_of_its_pattern_or_of_a_linked_one() {
    let mut desk = Desk::new();
    image::RgbaImage::new(8, 8).save(desk.path("sheet.gif")).unwrap();
    desk.open_as("gun.ron", r#"Pattern(emitters: [(bullet: (sprite: (image: "sheet.gif")))])"#);
    assert_refused(&mut desk, &OUTPUTS[1], "sheet.gif", MADE_FROM_IT);
    desk.ctrl(Key::W);
    desk.open_text(r#"Map(player: (weapon: "gun.ron"))"#);
    assert_refused(&mut desk, &OUTPUTS[1], "sheet.gif", MADE_FROM_IT);
}

#[test]
fn no_output_replaces_a_file_that_is_open_in_its_own_tab_or_another() {
    for output in &OUTPUTS {
        let mut desk = Desk::new();
        // A file that ends in ".replay" is played rather than opened.
        if output.extension != "replay" {
            let name = format!("open.{}", output.extension);
            desk.open_as(&name, "Pattern()");
            assert_refused(&mut desk, output, &name, MADE_FROM_IT);
            desk.new_pattern();
            assert_refused(&mut desk, output, &name, "it is open in another tab");
        }
    }
}

#[test]
fn a_replay_that_is_given_the_name_of_the_open_file_goes_beside_it() {
    let mut desk = Desk::new();
    desk.open_text("Pattern()");
    desk.click_each(&["Simulate", "Save a replay…"]);
    desk.choose_path(&desk.path(OPENED));
    assert_eq!(desk.read(OPENED), "Pattern()");
    assert!(desk.path("opened.ron.replay").exists());
}

#[test]
fn the_status_bar_shows_how_far_a_task_has_got_and_cancel_stops_it() {
    let mut desk = Desk::new();
    desk.pace.set(Pace::Real);
    let (report, reports) = mpsc::channel();
    let purpose = Purpose::Export(desk.tab().id);
    desk.workspace_mut().tasks.start(
        purpose,
        "Counting".to_owned(),
        move |progress| {
            progress.report(1, 4);
            report.send("begun").unwrap();
            wait_until("it is cancelled", || progress.is_cancelled());
            report.send("stopped").unwrap();
        },
        |_, ()| panic!("the result of a cancelled task is used"),
    );
    assert_eq!(reports.recv_timeout(PATIENCE), Ok("begun"));
    desk.settle();
    assert!(desk.shows("Counting…"));
    let percent = desk.harness.get_by_label("Progress").accesskit_node().numeric_value();
    assert_eq!(percent, Some(25.0));

    // The editor is not blocked meanwhile.
    desk.click("Add Fan");
    assert!(desk.open().is_modified());
    desk.click("Cancel");
    assert_eq!(reports.recv_timeout(PATIENCE), Ok("stopped"));
    desk.settle();
    assert!(!desk.shows("Counting…"));
    assert!(desk.harness.query_by_label("Progress").is_none());
}

#[test]
fn cancelling_the_opening_of_a_file_opens_no_tab_and_lets_the_next_file_open() {
    let mut desk = Desk::new();
    desk.pace.set(Pace::Held);
    desk.drop_file(desk.write("unwanted.ron", "Pattern()"));
    desk.drop_file(desk.write("wanted.ron", "Pattern()"));
    assert!(desk.shows("Opening unwanted.ron…"));
    desk.click("Cancel");
    assert!(desk.shows("Opening wanted.ron…"));
    desk.pace.set(Pace::Prompt);
    desk.settle();
    assert!(desk.shows("Tab wanted.ron"));
    assert!(!desk.shows("unwanted.ron"));
}

#[test]
fn a_save_cannot_be_cancelled_and_an_edit_during_it_stays_unsaved() {
    let mut desk = Desk::new();
    desk.open_text("Pattern()");
    desk.set("Name", "first");
    desk.pace.set(Pace::Held);
    desk.ctrl(Key::S);
    assert!(desk.shows("Saving opened.ron…"));
    assert!(desk.harness.query_by_label("Cancel").is_none());
    desk.set("Name", "second");
    desk.pace.set(Pace::Prompt);
    desk.settle();
    assert_eq!(load_pattern(&desk.path(OPENED)).name, "first");
    assert!(desk.open().is_modified());
}
