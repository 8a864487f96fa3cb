//! The outline's groups, selecting several things, and the inspector's pickers.

use super::*;
use crate::map::Entity;
use crate::pattern::{Layout, Motion, Shape, Step};
use crate::value::{Colour, Value, constant, formula};

const FOUR: &str = r#"Pattern(emitters: [
    (name: "a", speed: 1, spin: 5, aim: Player, layouts: [Ring(count: 6)], children: [(name: "kid")]),
    (name: "b", speed: 1, layouts: [Fan(count: 4)]),
    (name: "c", speed: 3),
])"#;

const ROOM: &str = r#"Map(enemy_types: [(name: "wasp")], entities: [
    Pickup(position: (10, 20)), Enemy(kind: "wasp", position: (90, 90)), Pickup(position: (30, 40), amount: 5),
    Body(fixed: true, position: (200, 200)), Pickup(position: (900, 40)),
])"#;

fn opened(text: &str) -> Desk {
    let mut desk = Desk::new();
    desk.open_text(text);
    desk
}

fn speeds(desk: &Desk) -> Vec<f32> {
    desk.pattern().tree().iter().map(|node| node.emitter.speed.typical(0.5)).collect()
}

fn names(desk: &Desk) -> Vec<&str> {
    desk.pattern().tree().iter().map(|node| node.emitter.name.as_str()).collect()
}

#[test]
fn the_outline_has_groups_that_fold_and_a_filter() {
    let mut desk = opened(ROOM);
    let rows = [
        "Enemy types group",
        "Type: wasp",
        "Placed enemies group",
        "wasp 2",
        "Bodies group",
        "Body",
        "Pickups group",
        "Pickup 1",
        "Pickup 3",
    ];
    assert!(rows.map(|row| desk.rect(row).top()).is_sorted());
    desk.click("Pickups group");
    assert!(!desk.has("Pickup 1") && desk.has("Body"));
    desk.set("Filter", "PICK 3");
    assert!(desk.has("Pickup 3") && !desk.has("Pickup 1") && !desk.has("Bodies group"));
    // What is selected on the canvas is shown, whatever hid it.
    desk.tap([10.0, 20.0]);
    assert!(desk.has("Pickup 1") && desk.has("Body"));

    let mut desk = opened(FOUR);
    desk.click("Children of a");
    assert!(!desk.has("kid") && desk.has("b"));
}

#[test]
fn several_emitters_are_edited_as_one_and_their_differences_are_marked() {
    let mut desk = opened(FOUR);
    desk.click_with(Modifiers::COMMAND, "b");
    assert!(desk.has("2 emitters") && desk.has("Count differs") && desk.has("Spin differs"));
    assert!(!desk.has("Speed differs") && !desk.has("Name"));
    desk.set("Count", "9");
    assert!(!desk.has("Count differs"));
    assert_eq!(*desk.pattern().emitters[0].layouts[0].count(), constant(9.0));
    desk.set("Speed", "4");
    assert_eq!(speeds(&desk), [4.0, 2.0, 4.0, 3.0]);
    desk.ctrl(Key::Z);
    assert_eq!(speeds(&desk), [1.0, 2.0, 1.0, 3.0]);

    desk.click("kid");
    desk.click_with(Modifiers::SHIFT, "c");
    desk.set("Speed", "5");
    assert_eq!(speeds(&desk), [1.0, 5.0, 5.0, 5.0]);
    desk.ctrl(Key::A);
    desk.set("Speed", "6");
    assert_eq!(speeds(&desk), [6.0; 4]);
}

#[test]
fn what_the_first_of_several_emitters_has_can_be_given_to_all() {
    let mut desk = opened(FOUR);
    desk.click("c");
    desk.click_with(Modifiers::COMMAND, "b");
    desk.set("Speed", "1");
    assert_eq!(speeds(&desk), [1.0, 2.0, 1.0, 1.0]);

    desk.click_with(Modifiers::COMMAND, "a");
    desk.click("Give all the same Layout");
    let ring = &parse(FOUR).pattern(None).unwrap().emitters[0].layouts.clone();
    assert!(desk.pattern().emitters.iter().all(|emitter| emitter.layouts == *ring));
    desk.click("Give all the same Spin");
    assert!(desk.pattern().emitters.iter().all(|emitter| emitter.spin == constant(5.0)));

    let mut desk =
        opened("Pattern(emitters: [(bullet: (shape: Star)), (bullet: (shape: Star)), ()])");
    desk.click("Emitter 2");
    desk.click_with(Modifiers::COMMAND, "Emitter 3");
    desk.click_each(&["Shape", "Orb"]);
    let shapes: Vec<Shape> = desk.pattern().emitters.iter().map(|each| each.bullet.shape).collect();
    assert_eq!(shapes, [Shape::Star, Shape::Orb, Shape::Orb]);
}

#[test]
fn a_new_form_of_value_or_a_palette_starts_from_what_each_emitter_has() {
    let mut desk = opened(
        r##"Pattern(emitters: [(speed: 3, bullet: (colour: "#102030")), (speed: 30, bullet: (colour: "#405060"))])"##,
    );
    desk.ctrl(Key::A);
    desk.click_each(&["Speed form", "By difficulty", "Palette switch"]);
    let [slow, fast] = &desk.pattern().emitters[..] else { panic!() };
    assert_eq!(slow.speed, Value::Difficulty([2.0, 3.0, 4.0, 5.0]));
    assert_eq!(fast.speed, Value::Difficulty([20.0, 30.0, 40.0, 50.0]));
    let first_colours = [slow, fast].map(|each| each.bullet.palette.as_ref().unwrap().colours[0]);
    assert_eq!(first_colours, [Colour([0x10, 0x20, 0x30]), Colour([0x40, 0x50, 0x60])]);
}

#[test]
fn several_emitters_are_duplicated_copied_muted_and_deleted_together() {
    let mut desk = opened(FOUR);
    desk.ctrl(Key::A);
    let text = desk.copy();
    assert_eq!(parse(&text).pattern(None).unwrap().emitters, desk.pattern().emitters);
    desk.settle();
    desk.ctrl(Key::D);
    assert_eq!(names(&desk), ["a", "kid", "a 2", "kid", "b", "b 2", "c", "c 2"]);
    desk.key(Key::M);
    assert_eq!(desk.pattern().emitters.iter().filter(|emitter| emitter.muted).count(), 3);
    desk.key(Key::Delete);
    assert_eq!(names(&desk), ["a", "kid", "b", "c"]);
}

#[test]
fn a_new_x_for_several_entities_leaves_each_its_y_and_other_kinds_alone() {
    let mut desk = opened(ROOM);
    desk.click("Body");
    desk.click_with(Modifiers::COMMAND, "Pickup 1");
    desk.click_with(Modifiers::COMMAND, "Pickup 3");
    assert!(
        desk.has("Amount differs") && desk.has("Position differs") && !desk.has("Gives differs")
    );
    desk.set("Position x", "77");
    let positions: Vec<[f32; 2]> =
        desk.map().entities.iter().map(|entity| entity.position().into()).collect();
    assert_eq!(positions[..4], [[77.0, 20.0], [90.0, 90.0], [77.0, 40.0], [200.0, 200.0]]);
}

#[test]
fn a_section_is_pasted_into_the_selection_even_in_another_tab() {
    let mut desk = opened(FOUR);
    let source = desk.pattern().emitters[0].clone();
    desk.click_each(&["Aim menu", "Copy this section"]);
    desk.open_as("other.ron", "Pattern(emitters: [(offset: 9, speed: 7), (speed: 8)])");
    desk.ctrl(Key::A);
    desk.click_each(&["Aim menu", "Paste into this section"]);
    for emitter in &desk.pattern().emitters {
        assert_eq!(
            (&emitter.aim, &emitter.spin, &emitter.offset),
            (&source.aim, &source.spin, &source.offset)
        );
    }
    assert_eq!(speeds(&desk), [7.0, 8.0]);
    desk.click_each(&[
        "Tab opened.ron",
        "Layout menu",
        "Copy this section",
        "b",
        "Layout menu",
        "Paste into this section",
    ]);
    assert_eq!(desk.pattern().emitters[1].layouts, source.layouts);
}

#[test]
fn a_shape_a_motion_a_layout_and_any_colour_are_picked() {
    let mut desk = opened("Pattern(emitters: [()])");
    desk.click_each(&["Shape", "Star", "Path", "Wave", "Count", "Ring", "White"]);
    let emitter = &desk.pattern().emitters[0];
    assert_eq!((emitter.bullet.shape, emitter.bullet.colour), (Shape::Star, Colour([255; 3])));
    assert!(matches!(
        (&emitter.bullet.motion, &emitter.layouts[..]),
        (Motion::Wave(_), [Layout::Ring(_)])
    ));

    // White has no hue, and keeps the one that is picked. The middle of the strip is cyan.
    desk.click_each(&["Colour", "Hue"]);
    let square = desk.rect("Saturation and brightness");
    desk.drag_between(square.center(), square.right_top() + egui::vec2(2.0, -2.0));
    assert_eq!(desk.pattern().emitters[0].bullet.colour, Colour([0, 255, 255]));
}

#[test]
fn the_difficulty_buttons_play_each_column_of_a_table() {
    let mut desk = opened("Pattern(emitters: [(timing: (volleys: 1), layouts: [Ring(count: 1)])])");
    desk.click_each(&["Count form", "By difficulty"]);
    for (name, count) in [("Easy", 3), ("Normal", 5), ("Hard", 7), ("Lunatic", 9)] {
        desk.set(&format!("Count {}", name.to_lowercase()), &count.to_string());
        desk.click(&format!("Play on {name}"));
        desk.set("Frame", "5");
        assert_eq!(desk.world().bullet_count(), count);
    }
}

#[test]
fn a_value_takes_a_parameter_or_makes_one() {
    let mut desk = opened(FOUR);
    desk.click_each(&["c", "Speed form", "New parameter"]);
    let parameter = &desk.pattern().parameters[0];
    assert_eq!(
        (parameter.name.as_str(), parameter.value, parameter.range),
        ("my_speed", 3.0, [0.0, 6.0])
    );
    desk.click_each(&["b", "Speed form", "Use my_speed"]);
    let speeds: Vec<&Value> =
        desk.pattern().emitters[1..].iter().map(|emitter| &emitter.speed).collect();
    assert_eq!(speeds, [&formula("my_speed"); 2]);
    desk.ctrl(Key::Z);
    desk.ctrl(Key::Z);
    assert_eq!(*desk.document(), parse(FOUR));
}

#[test]
fn a_signal_makes_the_tag_and_the_routine_that_it_needs() {
    let mut desk = opened(FOUR);
    desk.click_each(&["Pattern and stage", "Add step", "Signal"]);
    desk.click_each(&["Step 1 Tag", "New tag on b", "Step 1 Routine", "New routine"]);
    let pattern = desk.pattern();
    let [Step::Signal(signal)] = &pattern.steps[..] else { panic!("{:?}", pattern.steps) };
    assert_eq!(pattern.emitters[1].bullet.tags, [signal.tag.as_str()]);
    assert_eq!(pattern.routines[0].name, signal.routine);
    assert!(desk.has("Problems"));
}

#[test]
fn only_what_applies_is_shown() {
    let mut desk = opened(FOUR);
    desk.click("Fires");
    assert!(desk.has("When the enemy ends") && !desk.shows("parent"));
    desk.click("When the enemy ends");
    assert!(!desk.has("Every"));
    desk.click_each(&["kid", "Fires"]);
    assert!(desk.has("When the parent ends"));

    let mut desk = opened(ROOM);
    desk.click("Body");
    assert!(!desk.has("Velocity x"));
    desk.click("Fixed");
    assert!(
        desk.has("Velocity x")
            && matches!(&desk.map().entities[3], Entity::Body(body) if !body.fixed)
    );
    desk.click("Player");
    desk.key(Key::Enter);
    assert!(desk.has("Graze radius") && desk.shows("Shift focuses") && !desk.shows("jumps"));
    desk.key(Key::Escape);
    desk.click_each(&["Moves as", "Platformer hero"]);
    desk.key(Key::Enter);
    assert!(!desk.has("Graze radius") && !desk.shows("grazes") && desk.shows("Z jumps"));
}

#[test]
fn a_message_calls_an_entity_what_the_outline_does() {
    let mut desk = opened(ROOM);
    desk.click("Problems (1)");
    assert!(desk.has("Pickup 5") && desk.has("Pickup 5 starts outside the map"));
}

#[test]
fn an_image_is_chosen_for_every_selected_emitter() {
    let mut desk = opened(
        r#"Pattern(emitters: [(name: "a", bullet: (sprite: ())), (name: "b", bullet: (sprite: ()))])"#,
    );
    image::RgbaImage::new(60, 20).save(desk.path("strip.png")).unwrap();
    desk.click_with(Modifiers::COMMAND, "b");
    assert!(desk.has("2 emitters"));
    desk.click_each(&["Sprite Image", "From a file…"]);
    desk.choose_path(&desk.path("strip.png"));
    for emitter in &desk.pattern().emitters {
        let sprite = emitter.bullet.sprite.as_ref().unwrap();
        assert_eq!((sprite.image.stem(), sprite.frames), ("strip", 3));
    }
}
