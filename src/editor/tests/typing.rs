//! Ctrl+S saves what is being typed, without Enter.

use super::*;
use crate::math::ivec2;
use crate::value::{constant, formula};

const PATTERN: &str = r#"Pattern(
    parameters: [(name: "pace", value: 1, range: (0, 9))],
    steps: [Fire("gun")],
    emitters: [(name: "gun", speed: "1 + pace")],
)"#;

/// Types over the focused field and presses Ctrl+S. Returns what the file then holds.
#[track_caller]
fn type_and_save(desk: &mut Desk, text: &str) -> Document {
    desk.ctrl(Key::A);
    desk.type_text(text);
    desk.ctrl(Key::S);
    let saved = load(&desk.path(OPENED));
    assert_eq!(&saved, desk.document());
    assert!(!desk.open().is_modified());
    assert!(!desk.harness.ctx.egui_wants_keyboard_input(), "the typing has ended");
    saved
}

/// Checks that the typing reaches the file and is one undo step. Returns the pattern that was saved.
#[track_caller]
fn saved_after_typing(begin: impl FnOnce(&mut Desk), text: &str) -> Pattern {
    let mut desk = Desk::new();
    desk.open_text(PATTERN);
    begin(&mut desk);
    let saved = type_and_save(&mut desk, text);
    desk.ctrl(Key::Z);
    assert_eq!(desk.document(), &parse(PATTERN));
    saved.pattern(None).unwrap().clone()
}

#[test]
fn the_first_click_on_a_name_selects_it_and_the_next_places_the_cursor() {
    let mut desk = Desk::new();
    desk.open_text(r#"Pattern(name: "old")"#);
    for (typed, name) in [("new", "new"), ("er", "newer")] {
        desk.harness.run_steps(60);
        desk.field("Name").click();
        desk.settle();
        desk.type_text(typed);
        assert_eq!(desk.pattern().name, name);
    }
}

#[test]
fn a_number_is_saved() {
    let saved = saved_after_typing(|desk| desk.focus("Every"), "45");
    assert_eq!(saved.emitters[0].timing.every, constant(45.0));
}

#[test]
fn the_number_of_a_slider_is_saved() {
    let saved = saved_after_typing(|desk| desk.focus("pace"), "2.5");
    assert_eq!(saved.parameters[0].value, 2.5);
}

#[test]
fn an_expression_is_saved() {
    let saved = saved_after_typing(|desk| desk.focus("Speed expression"), "2 * (pace + rank)");
    assert_eq!(saved.emitters[0].speed, formula("2 * (pace + rank)"));
}

#[test]
fn a_name_in_the_inspector_is_saved_with_its_uses() {
    let saved = saved_after_typing(|desk| desk.focus("Name"), "cannon");
    assert_eq!(Some(&saved), parse(&PATTERN.replace("gun", "cannon")).pattern(None));
}

#[test]
fn a_name_in_the_outline_is_saved_with_its_uses() {
    let saved = saved_after_typing(|desk| desk.key(Key::F2), "cannon");
    assert_eq!(Some(&saved), parse(&PATTERN.replace("gun", "cannon")).pattern(None));
}

#[test]
fn the_size_of_a_map_is_saved() {
    let mut desk = Desk::new();
    desk.open_text(r#"Map(player: (position: (8, 8)), cells: ["....", "...."])"#);
    desk.focus("Width");
    let saved = type_and_save(&mut desk, "25");
    assert_eq!(saved.map().unwrap().cells.size(), ivec2(25, 2));
}

#[test]
fn a_digit_that_comes_in_the_same_frame_as_the_shortcut_is_saved() {
    let mut desk = Desk::new();
    desk.open_text(PATTERN);
    desk.focus("Every");
    desk.ctrl(Key::A);
    let shortcut = Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    desk.harness.input_mut().events.extend([Event::Text("7".to_owned()), shortcut]);
    desk.settle();
    assert_eq!(load_pattern(&desk.path(OPENED)).emitters[0].timing.every, constant(7.0));
}

#[test]
fn a_half_typed_number_does_not_reach_a_file_that_is_dropped_meanwhile() {
    for field in ["Every", "pace"] {
        let mut desk = Desk::new();
        desk.open_text(PATTERN);
        desk.focus(field);
        desk.ctrl(Key::A);
        desk.type_text("7");
        desk.drop_file(desk.write("dropped.ron", PATTERN));
        assert_eq!(desk.open().title(), "dropped.ron");
        desk.key(Key::Enter);
        assert_eq!(desk.document(), &parse(PATTERN), "typed in {field}");
    }
}
