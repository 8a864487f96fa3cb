//! Styles, events, drawn lines and the wandering enemy.

use super::*;
use crate::editor::model::edits::styles::LIBRARY;
use crate::pattern::{Layout, Shape};

fn opened(text: &str) -> Desk {
    let mut desk = Desk::new();
    desk.open_text(text);
    desk.set("Frame", "5");
    desk
}

fn looks(desk: &Desk) -> Vec<(Shape, f32)> {
    desk.world().bullets().map(|bullet| (bullet.shape(), bullet.size())).collect()
}

#[test]
fn a_style_from_the_library_is_shared_renamed_copied_and_deleted_without_a_look_changing() {
    let mut desk = opened(r#"Pattern(emitters: [(name: "a", bullet: (size: 2)), (name: "b")])"#);
    desk.ctrl(Key::A);
    desk.click_each(&["Style", "knife", "Style: knife"]);
    desk.set("Size", "11");
    desk.set("Name", "blade");
    let expected = [(Shape::Knife, 11.0); 2];
    assert_eq!(looks(&desk), expected);
    assert!(desk.tab().live.level.name_problems().is_empty());
    desk.click("b");
    let text = desk.copy();
    desk.click("Style: blade");
    desk.key(Key::Delete);
    assert!(desk.pattern().styles.is_empty());
    assert_eq!(looks(&desk), expected);

    desk.new_pattern();
    desk.paste(text);
    assert_eq!(desk.pattern().styles[0].name, "blade");
    assert!(LIBRARY.len() >= 12);
}

#[test]
fn a_new_style_takes_over_the_selected_emitters_look() {
    let mut desk = opened(r#"Pattern(emitters: [(name: "a", bullet: (shape: Star, size: 2))])"#);
    desk.click("Add Style");
    assert_eq!(looks(&desk), [(Shape::Star, 2.0)]);
    desk.set("Size", "3");
    assert_eq!(looks(&desk), [(Shape::Star, 3.0)]);
}

#[test]
fn one_click_freezes_them_all_and_the_event_is_dragged_to_its_time() {
    let mut desk = opened("Pattern(emitters: [(timing: (every: 7), speed: 0.5)])");
    desk.click("Add Event");
    let x = desk.x_of_frame(300.0, desk.tab().preview.length as f32);
    desk.drag_on_screen("freeze time", |from| egui::pos2(x, from.y));
    assert_eq!(desk.pattern().events[0].at, 300);
    let still = |desk: &Desk| desk.world().bullets().filter(|it| it.velocity() == [0.0; 2]).count();
    desk.set("Frame", "299");
    assert_eq!(still(&desk), 0);
    desk.set("Frame", "300");
    assert_eq!(still(&desk), 43);
}

#[test]
fn a_figure_is_drawn_on_the_canvas_as_it_is_aimed() {
    let mut desk = opened(
        "Pattern(stage: (enemy: (200, 200)), emitters: [(aim: Fixed(0), layouts: [Drawn(line: (smooth: false, points: [(40, 0), (40, 100)]))])])",
    );
    let points = |desk: &Desk| {
        let Layout::Drawn(figure) = &desk.pattern().emitters[0].layouts[0] else { panic!() };
        figure.line.knots().points.clone()
    };
    // Aimed right, a point (x, y) is shown at (y, -x) from the muzzle.
    desk.drag([300.0, 160.0], [320.0, 160.0]);
    desk.drag([260.0, 160.0], [260.0, 100.0]);
    assert_eq!(points(&desk), [[40.0, 0.0], [100.0, 60.0], [40.0, 120.0]]);
    desk.right_tap([200.0, 160.0]);
    desk.right_tap([260.0, 100.0]);
    assert_eq!(points(&desk), [[40.0, 120.0]]);
    assert_eq!(desk.tab().live.level.name_problems().len(), 1);
}

#[test]
fn the_box_of_a_wandering_enemy_is_dragged_by_its_corners() {
    let mut desk = opened("Pattern(stage: (enemy: (200, 200)))");
    desk.click("Wanders switch");
    desk.drag([320.0, 240.0], [400.0, 300.0]);
    let wander = desk.pattern().wander.as_ref().unwrap();
    assert_eq!((wander.centre, wander.size), ([40.0, 30.0], [320.0, 140.0]));
}
