//! Placing enemies and other entities, and timing the waves of a stage.

use super::*;
use crate::PropertyValue;
use crate::editor::tools::gizmos;
use crate::map::{Enemy, Entity, Entry, RegionKind};

/// Opens a stage of two screens, each 320 px tall. It has a wave on frame 60, and a turret 16 px
/// beyond the first screen.
fn stage() -> Desk {
    let mut desk = Desk::new();
    let cells: Vec<&str> = (0..40)
        .map(|row| if row == 5 { "#..................." } else { "...................." })
        .collect();
    desk.open_text(&format!(
        r#"Map(camera: Scrolling(size: (320, 320)), player: (position: (160, 600)), cells: {cells:?},
        enemy_types: [(name: "fly"), (name: "gun", ground: true), (name: "boss", holds_scroll: true, phases: [(frames: 20), (hit_points: 7)])],
        entities: [Enemy(kind: "fly", position: (60, 300), entry: Frame(60), path: [(0, 200)]), Enemy(kind: "gun", position: (250, 304)),
                   Enemy(kind: "boss", position: (160, 40), entry: Frame(300))])"#
    ));
    desk.set("Frame", "0");
    desk
}

fn enemy(desk: &Desk, index: usize) -> &Enemy {
    desk.map().entities[index].enemy().unwrap()
}

fn positions(desk: &Desk) -> Vec<[f32; 2]> {
    desk.map().entities.iter().map(|entity| entity.position().into()).collect()
}

#[test]
fn a_pattern_dragged_from_the_library_makes_a_type_that_retunes_every_placement() {
    let mut desk = Desk::with_new_map();
    desk.click("Entities");
    for x in [100.0, 300.0] {
        let from = desk.harness.get_all_by_label("Place aimed").next().unwrap().rect().center();
        let to = desk.on_screen([x, 100.0]);
        desk.drag_between(from, to);
    }
    desk.click("Edit its type");
    desk.set("Radius", "25");
    desk.set("Name", "sniper");
    assert!(
        desk.world()
            .enemies()
            .map(|enemy| (enemy.position, enemy.hit_radius))
            .eq([([100.0, 100.0], 25.0), ([300.0, 100.0], 25.0)])
    );
    assert_eq!(desk.map().enemy_types.len(), 1);
    assert_eq!(enemy(&desk, 1).kind, "sniper");
}

#[test]
fn entities_snap_are_selected_together_and_move_mirror_copy_and_go_together() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::U);
    desk.click("Snap to the grid");
    for at in [[41.0, 38.0], [99.0, 43.0], [200.0, 200.0]] {
        desk.tap(at);
    }
    desk.key(Key::S);
    desk.drag([10.0, 10.0], [120.0, 70.0]);
    desk.drag([40.0, 40.0], [57.0, 71.0]);
    desk.ctrl(Key::D);
    desk.key(Key::X);
    assert_eq!(
        positions(&desk),
        [[56.0, 72.0], [112.0, 72.0], [200.0, 200.0], [408.0, 88.0], [352.0, 88.0]]
    );
    let text = desk.copy();
    desk.key(Key::Delete);
    desk.hover([300.0, 400.0]);
    desk.paste(text);
    assert_eq!(positions(&desk)[3..], [[328.0, 400.0], [272.0, 400.0]]);
}

#[test]
fn a_region_is_dragged_out_and_given_a_typed_property() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::G);
    desk.click("Kind of region");
    desk.click("Exit");
    desk.drag([100.0, 100.0], [160.0, 140.0]);
    desk.click_each(&["Add property", "Property 1 Type", "Whole number"]);
    desk.set("Property 1 Name", "next");
    desk.set("Property 1 Whole number", "-2");
    let Entity::Region(region) = &desk.map().entities[0] else { panic!("a region was placed") };
    assert_eq!(region.position, [130.0, 120.0]);
    assert_eq!(region.size, [60.0, 40.0]);
    assert_eq!(region.kind, RegionKind::Exit);
    assert_eq!(
        desk.tab().live.level.entities().next().unwrap().property("next"),
        Some(PropertyValue::Whole(-2))
    );
}

#[test]
fn a_path_is_drawn_bent_and_shortened_on_the_canvas() {
    let mut desk = Desk::with_new_map();
    desk.set("Frame", "0");
    desk.key(Key::N);
    desk.tap([100.0, 100.0]);
    desk.drag([100.0, 142.0], [100.0, 300.0]);
    desk.drag([100.0, 328.0], [300.0, 300.0]);
    let (_, middle) = gizmos::of_selection(&desk.workspace_mut().parts().context)[2];
    desk.drag(middle.into(), [40.0, 200.0]);
    assert_eq!(enemy(&desk, 0).path, [[-60.0, 100.0], [0.0, 200.0], [200.0, 200.0]]);
    desk.right_tap([100.0, 300.0]);
    assert_eq!(enemy(&desk, 0).path.len(), 2);
    assert_eq!(desk.map().entities.len(), 1);
}

#[test]
fn a_wave_keeps_its_place_on_the_screen_when_its_time_or_the_scroll_changes() {
    let mut desk = stage();
    let [later, sooner] = [200.0, 100.0].map(|frame| desk.x_of_frame(frame, 1800.0));
    desk.drag_on_screen("Wave 1", |from| egui::pos2(later, from.y));
    desk.drag_on_screen("Wave 2", |from| egui::pos2(sooner, from.y));
    assert_eq!(enemy(&desk, 0).entry, Entry::Frame(200));
    assert_eq!(&positions(&desk)[..2], &[[60.0, 160.0], [250.0, 206.0]][..]);
    desk.click("Map settings");
    desk.set("Scroll speed", "0.5");
    assert_eq!(positions(&desk)[..2], [[60.0, 260.0], [250.0, 206.0]]);
}

#[test]
fn a_flyer_put_on_the_screen_enters_at_the_playhead() {
    let mut desk = stage();
    desk.set("Frame", "100");
    desk.click("Place fly");
    desk.tap([200.0, 230.0]);
    assert_eq!(enemy(&desk, 3).entry, Entry::Frame(100));
    assert!(desk.world().enemies().any(|enemy| enemy.position == [200.0, 230.0]));
}

#[test]
fn time_is_inserted_and_removed_with_the_map_and_the_later_waves() {
    let mut desk = stage();
    let before = desk.map().clone();
    desk.set("Frame", "96");
    for (verb, frames, rows) in [("Insert", 396, 46), ("Remove", 300, 40)] {
        desk.ctrl(Key::T);
        desk.set("Seconds", "1.6");
        desk.click(verb);
        assert_eq!(enemy(&desk, 0).entry, Entry::Frame(60));
        assert_eq!(enemy(&desk, 2).entry, Entry::Frame(frames));
        assert_eq!(desk.map().cells.size().y, rows);
        assert_eq!(enemy(&desk, 2).position, [160.0, 40.0]);
        assert_eq!(desk.map().cells.all_occupied().next().unwrap().0.y, 5);
    }
    assert_eq!(*desk.map(), before);
}

#[test]
fn one_phase_is_previewed_alone_without_changing_the_map() {
    let mut desk = stage();
    desk.click("Type: boss");
    desk.click("Preview phase 2 alone");
    let world = desk.world();
    assert!(
        world
            .enemy_states()
            .iter()
            .map(|enemy| (enemy.hit_points, enemy.circle.centre - world.stage().camera.min))
            .eq([(7.0, vec2(160.0, 20.0))])
    );
    desk.click("Back to the whole level");
    assert!(desk.world().enemy_states().iter().all(|enemy| enemy.entity != 2));
    assert!(!desk.open().is_modified());
}

#[test]
fn playing_starts_from_the_pointer_and_the_minimap_leads_through_a_stage() {
    let mut desk = Desk::opening(&["maps/platformer.ron"]);
    desk.hover([300.0, 250.0]);
    desk.press(Modifiers::SHIFT, Key::Enter);
    assert!(desk.world().player_state().centre().distance(vec2(300.0, 250.0)) < 5.0);
    assert!(desk.tab().preview.control.is_some());
    assert!(!desk.open().is_modified());
    let mut desk = stage();
    desk.click("Minimap");
    assert_eq!(desk.world().camera(), [[0.0, 160.0], [320.0, 480.0]]);
    desk.hover([30.0, 416.0]);
    desk.press(Modifiers::SHIFT, Key::Enter);
    assert!(desk.world().player_state().centre().distance(vec2(30.0, 416.0)) < 8.0);
}

#[test]
fn waves_that_enter_together_share_a_mark_which_moves_them_all() {
    let mut desk = Desk::new();
    let wave = r#"Enemy(kind: "fly", position: (60, 60), entry: Frame(60)),"#;
    let late = r#"Enemy(kind: "fly", position: (60, 60), entry: Frame(900))"#;
    desk.open_text(&format!(
        r#"Map(enemy_types: [(name: "fly")], entities: [{}{late}])"#,
        wave.repeat(2100)
    ));
    desk.set("Frame", "0");
    assert!(!desk.shows("Wave 22"));
    assert!(desk.shows("Wave 2101"));
    let later = desk.x_of_frame(200.0, 1800.0);
    desk.drag_on_screen("Wave 1", |from| egui::pos2(later, from.y));
    assert!((0..2100).all(|index| enemy(&desk, index).entry == Entry::Frame(200)));
    assert_eq!(enemy(&desk, 2100).entry, Entry::Frame(900));
}

#[test]
fn a_ready_made_path_leads_towards_the_middle_from_either_side_of_any_stage() {
    // On frame 0 each screen is the map, 400 px square. A swoop ends 8% beyond the far side, 35% of the way in.
    let cases = [
        ("Up", "(40, -20)", [392.0, 160.0]),
        ("Up", "(360, -20)", [-392.0, 160.0]),
        ("Up", "(360, -20), mirrored: true", [392.0, 160.0]),
        ("Right", "(420, 40)", [-160.0, 392.0]),
    ];
    for (direction, placement, end) in cases {
        let mut desk = Desk::new();
        let cells = vec![".".repeat(25); 25];
        desk.open_text(&format!(
            r#"Map(camera: Scrolling(size: (400, 400), direction: {direction}), player: (position: (200, 200)), cells: {cells:?},
                entities: [Enemy(name: "wave", entry: Frame(0), position: {placement})])"#
        ));
        desk.workspace_mut().parts().context.editing.select(Item::Entity(0));
        desk.settle();
        desk.click("Swoop");
        assert_eq!(enemy(&desk, 0).path.last(), Some(&end), "{direction} from {placement}");
    }
}

#[test]
fn a_wave_that_is_put_outside_the_screen_flies_through_it() {
    let mut desk = stage();
    desk.key(Key::N);
    desk.tap([100.0, 312.0]);
    // The screen ends at 640, and the path 8% of 320 px further on.
    assert_eq!(enemy(&desk, 3).path, [[0.0, 354.0]]);
}

#[test]
fn a_pasted_wave_enters_at_the_playhead_in_its_old_place_on_the_screen() {
    let mut desk = stage();
    desk.workspace_mut().parts().context.editing.select(Item::Entity(0));
    desk.ctrl_shift(Key::D);
    assert_eq!(positions(&desk)[3], [260.0, 300.0]);
    assert!(enemy(&desk, 3).mirrored);
    let text = desk.copy();
    desk.set("Frame", "200");
    desk.paste(text);
    assert_eq!(enemy(&desk, 4).entry, Entry::Frame(200));
    // The stage has scrolled up for 140 more frames.
    assert_eq!(positions(&desk)[4], [260.0, 160.0]);
}

#[test]
fn a_sky_has_two_layers_at_different_distances_and_needs_no_file() {
    let mut desk = stage();
    desk.click_each(&["Map", "Add a sky"]);
    let [far, near] = &desk.map().layers[..] else { panic!("there are two layers") };
    assert!(far.parallax[1] < near.parallax[1] && near.parallax[1] < 1.0);
    assert_eq!(desk.map().images.len(), 2);
}

#[test]
fn the_outline_lists_waves_in_the_order_in_which_they_come() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(entities: [Enemy(name: "dusk", entry: Frame(90)), Enemy(name: "dawn", entry: Frame(30))])"#,
    );
    desk.click("Entities");
    let top_of = |name| desk.harness.get_all_by_label_contains(name).next().unwrap().rect().top();
    assert!(top_of("dawn") < top_of("dusk"));
}

#[test]
fn a_pickup_or_a_drop_that_is_made_a_life_gives_one() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::U);
    desk.tap([100.0, 100.0]);
    desk.click_each(&["Gives", "Lives"]);
    let Entity::Pickup(pickup) = &desk.map().entities[0] else { panic!("a pickup was placed") };
    assert_eq!(pickup.amount, 1);
    desk.click_each(&["Add an enemy type", "Add drop", "Drop 1 Gives", "Lives"]);
    assert_eq!(desk.map().enemy_types[0].drops[0].amount, 1);
}
