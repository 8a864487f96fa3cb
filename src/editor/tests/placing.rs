//! Entity types with their fields, and pieces of a level that span its layers.

use super::painting::{cell, cell_rows, tile_row};
use super::*;
use crate::editor::tools::gizmos;
use crate::editor::tools::state::FieldPart;
use crate::level::PropertyValue;
use crate::map::Entity;
use crate::math::ivec2;

const DOORS: &str = r#"Map(
    entity_types: [(name: "door", role: Marker, fields: [
        (name: "delay", value: Whole(3)),
        (name: "side", value: Choice(options: ["left", "right"])),
        (name: "exit", value: Point(40, 0)),
        (name: "route", value: Path([])),
        (name: "lever", value: Entity(0)),
        (name: "script", value: File("")),
    ])],
    entities: [Marker(entity_type: "door", position: (100, 200)), Marker(name: "handle", position: (300, 300))])"#;

fn with_door_selected() -> Desk {
    let mut desk = Desk::new();
    desk.open_text(DOORS);
    desk.click("door 1");
    desk
}

fn door_has<'a>(desk: &'a Desk, field: &str) -> PropertyValue<'a> {
    desk.tab().live.level.entities().next().unwrap().property(field).unwrap()
}

fn handle(desk: &Desk, field: usize, part: FieldPart) -> [f32; 2] {
    let mut handles = gizmos::fields::gizmos(desk.map(), 0).into_iter();
    handles.find(|(gizmo, _)| gizmo.field == field && gizmo.part == part).unwrap().1.into()
}

#[test]
fn a_block_that_is_dragged_roughly_fills_its_cells() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::J);
    desk.drag([98.0, 162.0], [110.0, 206.0]);
    let block = &desk.map().entities[0];
    assert!(to_ron(desk.document()).contains("size: (16, 48)"));
    assert_eq!(block.position(), vec2(104.0, 184.0));
}

#[test]
fn a_placement_has_the_defaults_of_its_type_until_it_is_given_values() {
    let mut desk = with_door_selected();
    assert_eq!(door_has(&desk, "side"), PropertyValue::Text("left"));
    desk.set("delay", "9");
    desk.click_each(&["side", "right", "script"]);
    let script = desk.write("open.lua", "");
    desk.choose_path(&script);
    assert_eq!(door_has(&desk, "side"), PropertyValue::Text("right"));
    desk.click("Edit its type");
    desk.set("Field 1 Name", "wait");
    assert_eq!(door_has(&desk, "wait"), PropertyValue::Whole(9));
    desk.click_each(&["door 1", "Reset wait"]);
    assert_eq!(door_has(&desk, "wait"), PropertyValue::Whole(3));
    desk.ctrl(Key::S);
    assert!(desk.read(OPENED).contains(r#"File("open.lua")"#));
}

#[test]
fn cancelling_the_choice_of_a_file_changes_nothing() {
    let mut desk = with_door_selected();
    desk.click_each(&["script", "Cancel"]);
    assert!(desk.map().entities[0].properties().is_empty());
}

#[test]
fn points_paths_and_references_are_dragged_and_a_deleted_target_is_a_problem() {
    let mut desk = with_door_selected();
    desk.drag([140.0, 200.0], [160.0, 260.0]);
    desk.drag(handle(&desk, 3, FieldPart::NewPoint(0)), [40.0, 100.0]);
    desk.drag(handle(&desk, 4, FieldPart::Reference), [300.0, 300.0]);
    let saved = to_ron(desk.document());
    assert!(saved.contains("Point(60, 60)") && saved.contains("Path([(-60, -100)])"), "{saved}");
    assert_eq!(door_has(&desk, "lever"), PropertyValue::Entity(Some(1)));

    desk.click("handle");
    desk.key(Key::Delete);
    desk.click("Problems (1)");
    assert!(desk.shows("lever"));
    desk.ctrl(Key::Z);
    assert_eq!(to_ron(desk.document()), saved);
}

#[test]
fn imported_markers_become_a_type_and_with_its_role_enemies() {
    let mut desk = Desk::new();
    desk.open_text(
        r#"Map(entities: [Marker(name: "a", tags: ["Bat"], position: (50, 50)),
        Marker(name: "b", tags: ["Bat"], position: (90, 50)), Marker(name: "spawn")])"#,
    );
    desk.click_each(&["a", "Make a type of it", "Role", "Enemy"]);
    let kinds: Vec<_> =
        desk.map().entities.iter().map(|entity| Some(entity.enemy()?.kind.as_str())).collect();
    assert_eq!(kinds, [Some("Bat"), Some("Bat"), None]);
    desk.click("Place Bat");
    desk.tap([200.0, 200.0]);
    desk.harness.run_steps(10);
    assert_eq!(desk.world().enemies().count(), 3);
    desk.click_each(&["Entity type: Bat", "Role", "Pickup"]);
    assert!(
        matches!(&desk.map().entities[1], Entity::Pickup(pickup) if pickup.position == [90.0, 50.0])
    );
}

/// A ledge with grass and a checkpoint on it, and a locked layer.
fn with_ledge_selected() -> Desk {
    let mut desk = Desk::new();
    let mut rows = vec![".".repeat(20); 20];
    rows[3].replace_range(2..5, "##L");
    desk.open_text(&format!(
        r#"Map(player: (position: (300, 300)), cells: {rows:?}, tilesets: [(name: "own")],
        layers: [(name: "grass", tiles: ["", "", ". . 1,0 2,0"]), (name: "sky", locked: true, tiles: ["", "", "3,0*9"])],
        entities: [Region(position: (40, 40), kind: Checkpoint), Pickup(position: (200, 200))])"#
    ));
    desk.key(Key::C);
    desk.drag(cell(2, 2), cell(4, 3));
    desk
}

#[test]
fn a_piece_moves_flips_and_is_deleted_with_its_tiles_and_entities_whatever_layer_is_chosen() {
    let mut desk = with_ledge_selected();
    let locked = desk.map().layers[1].clone();
    desk.click("grass");
    desk.drag(cell(3, 3), cell(8, 9));
    assert_eq!(cell_rows(&desk, ivec2(7, 9), ivec2(3, 1)), ["##L"]);
    assert_eq!(desk.map().entities[0].position(), vec2(120.0, 136.0));
    desk.click("Collision");
    desk.key(Key::X);
    assert_eq!(cell_rows(&desk, ivec2(7, 9), ivec2(3, 1)), ["J##"]);
    assert_eq!(tile_row(&desk, 7, 8, 3), ". 2,0h 1,0h");
    assert_eq!(desk.map().entities[0].position(), vec2(152.0, 136.0));
    desk.key(Key::Delete);
    assert_eq!((desk.painted(), desk.map().entities.len()), (0, 1));
    assert!(desk.map().layers[0].tiles.0.is_blank());
    assert_eq!(desk.map().layers[1], locked);
}

#[test]
fn a_selection_can_keep_to_one_layer_and_what_it_buries_is_a_problem() {
    let mut desk = with_ledge_selected();
    desk.click("All layers");
    desk.drag(cell(3, 3), cell(3, 2));
    assert_eq!(tile_row(&desk, 2, 2, 2), "1,0 2,0");
    desk.key(Key::B);
    desk.tap([200.0, 200.0]);
    desk.tap([300.0, 300.0]);
    desk.click("Problems (3)");
    assert!(desk.shows("The player starts in a wall"));
    assert_eq!(desk.harness.query_all_by_label_contains("is buried in a wall").count(), 2);
}

#[test]
fn a_piece_is_pasted_in_another_map_with_its_layers() {
    let mut desk = with_ledge_selected();
    let text = desk.copy();
    desk.new_map();
    desk.hover(cell(11, 11));
    desk.paste(text);
    assert_eq!(cell_rows(&desk, ivec2(10, 11), ivec2(3, 1)), ["##L"]);
    assert_eq!(
        (desk.map().layers[0].name.as_str(), tile_row(&desk, 10, 10, 2)),
        ("grass", "1,0 2,0".to_owned())
    );
    assert_eq!(desk.map().entities[0].position(), vec2(168.0, 168.0));
}

#[test]
fn pasting_a_type_whose_name_is_taken_asks_what_to_do() {
    let mut desk = with_door_selected();
    let text = desk.copy();
    desk.paste(text.clone());
    assert!(!desk.shows("That name is taken"));
    let answers: [(&str, &[usize], usize); 4] = [
        ("Cancel", &[0], 0),
        ("Keep both", &[0, 6], 1),
        ("Use this map's", &[0], 1),
        ("Replace this map's", &[6], 1),
    ];
    for (number, (answer, field_counts, entities)) in answers.into_iter().enumerate() {
        desk.open_as(&format!("{number}.ron"), r#"Map(entity_types: [(name: "door")])"#);
        desk.paste(text.clone());
        assert!(desk.shows("the entity type \"door\""));
        desk.click(answer);
        let counts: Vec<usize> =
            desk.map().entity_types.iter().map(|kind| kind.fields.len()).collect();
        assert_eq!((&counts[..], desk.map().entities.len()), (field_counts, entities), "{answer}");
    }
}
