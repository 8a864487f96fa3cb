//! The inspector, the presets and the basic tools.

use super::*;
use crate::collision::tiles::Cell;
use crate::editor::model::edits::presets::Preset;
use crate::editor::support::examples;
use crate::map::Entity;
use crate::math::ivec2;
use crate::pattern::Layout::{Ring, Stack};
use crate::value::{Value, constant};

#[test]
fn each_preset_fires_at_once_and_is_one_undo_step() {
    let mut desk = Desk::new();
    desk.new_pattern();
    desk.set("Frame", "1");
    for (preset, bullets) in Preset::ALL.into_iter().zip([1, 7, 4, 4, 150, 180, 3, 6]) {
        let (name, ..) = preset.name_icon_and_help();
        desk.click(&format!("Add {name}"));
        assert_eq!(desk.world().bullet_count(), bullets);
        desk.ctrl(Key::Z);
        assert_eq!(desk.world().bullet_count(), 0);
        assert!(!desk.open().is_modified());
    }
}

#[test]
fn an_edit_reshapes_the_bullets_that_are_already_in_the_air() {
    let mut desk = Desk::opening(&["patterns/raiden.ron"]);
    desk.set("Frame", "69");
    desk.set("Speed", "1,5");
    let mut heights: Vec<f32> =
        desk.world().bullets().map(|bullet| bullet.position()[1] - 120.0).collect();
    heights.sort_by(f32::total_cmp);
    assert_eq!(heights, [15.0, 20.0, 25.0]);
    desk.ctrl(Key::Z);
    assert_eq!(desk.pattern().emitters[0].speed, constant(3.0));
}

#[test]
fn fields_keep_to_their_range_switch_form_and_reset() {
    let mut desk = Desk::new();
    for (typed, kept) in [("-5", 1.0), ("7.6", 8.0), ("NaN", 8.0)] {
        desk.set("Every", typed);
        assert_eq!(desk.pattern().emitters[0].timing.every, constant(kept));
    }
    desk.click("Every form");
    desk.click("By rank");
    desk.set("Every to", "2");
    assert!(matches!(desk.pattern().emitters[0].timing.every, Value::Rank([_, 2.0])));
    desk.click("Reset Every");
    assert_eq!(desk.pattern().emitters[0].timing.every, constant(30.0));
}

#[test]
fn layouts_are_added_reordered_and_removed() {
    let mut desk = Desk::new();
    desk.click("Add layout");
    desk.click("Speed stack");
    desk.click("Move up layout 2");
    assert!(matches!(desk.pattern().emitters[0].layouts[..], [Stack(_), Ring(_)]));
    desk.click("Remove layout 2");
    assert!(matches!(desk.pattern().emitters[0].layouts[..], [Stack(_)]));
}

#[test]
fn shortcuts_do_not_fire_while_a_field_has_the_keyboard() {
    let mut desk = Desk::new();
    desk.click("Name");
    for key in [Key::Delete, Key::Space, Key::Comma] {
        desk.key(key);
    }
    assert_eq!(desk.pattern().emitters.len(), 3);
    assert!(desk.tab().preview.is_playing);
}

#[test]
fn deleting_an_emitter_keeps_the_keys_of_the_others() {
    let mut desk = Desk::new();
    desk.key(Key::Delete);
    desk.ctrl(Key::D);
    let emitters =
        desk.pattern().emitters.iter().map(|emitter| (emitter.name.as_str(), emitter.key));
    assert!(emitters.eq([("curls", Some(2)), ("curls 2", Some(4)), ("pulse", None)]));
}

#[test]
fn brush_rectangle_and_fill_paint_and_erase() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::R);
    desk.drag([40.0, 40.0], [100.0, 70.0]);
    assert_eq!(desk.painted(), 5 * 3);
    desk.key(Key::E);
    desk.drag([56.0, 56.0], [88.0, 56.0]);
    desk.click("Hazard");
    desk.key(Key::F);
    desk.tap([72.0, 56.0]);
    assert_eq!(
        [2, 3, 5, 6].map(|x| desk.map().cells.get(ivec2(x, 3))),
        [Cell::Solid, Cell::Hazard, Cell::Hazard, Cell::Solid]
    );
    desk.right_tap([40.0, 40.0]);
    assert_eq!(desk.painted(), 3);
}

#[test]
fn a_fill_in_a_cell_just_outside_the_map_paints_nothing() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::F);
    for outside in [[-8.0, 40.0], [488.0, 40.0], [40.0, -8.0], [40.0, 648.0]] {
        desk.tap(outside);
        assert_eq!(desk.painted(), 0);
    }
}

#[test]
fn escape_cancels_a_stroke() {
    let mut desk = Desk::with_new_map();
    desk.button(PointerButton::Primary, true, [40.0, 40.0]);
    assert_eq!(desk.painted(), 1);
    desk.key(Key::Escape);
    desk.button(PointerButton::Primary, false, [200.0, 40.0]);
    assert_eq!(desk.painted(), 0);
    assert_eq!(desk.open().undo_label(), None);
}

#[test]
fn typing_a_map_size_loses_no_cells_on_the_way() {
    let mut desk = Desk::with_new_map();
    desk.tap([400.0, 40.0]);
    desk.click("Width");
    desk.type_text("100");
    desk.key(Key::Enter);
    assert_eq!(desk.map().cells.size(), ivec2(100, 40));
    assert_eq!(desk.painted(), 1);
}

#[test]
fn a_body_is_placed_sized_and_given_a_velocity_on_the_canvas() {
    let mut desk = Desk::with_new_map();
    desk.set("Frame", "0");
    desk.key(Key::O);
    desk.drag([200.0, 200.0], [245.0, 230.0]);
    desk.key(Key::S);
    desk.drag([208.5, 191.5], [230.0, 160.0]);
    desk.drag([190.0, 210.0], [100.0, 110.0]);
    let Entity::Body(body) = &desk.map().entities[0] else { panic!("a body was placed") };
    assert_eq!(body.position, [110.0, 100.0]);
    assert_eq!(body.velocity, [3.0, 2.0]);
    assert_eq!(body.radius, 50.0);
}

#[test]
fn an_enemy_is_given_another_pattern_and_the_unused_copy_goes() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::N);
    desk.tap([240.0, 100.0]);
    desk.click("Edit its type");
    desk.click("Phase 1 Pattern");
    desk.click("aimed Examples");
    assert!(desk.map().patterns.iter().map(|kept| kept.key.as_str()).eq(["vulcan", "aimed"]));
    desk.click("Edit this pattern");
    assert_eq!(desk.tab().selection.primary(), Item::Emitter(Some(1), 0));
}

/// kittest itself fails on a widget without a name, and on a missing glyph.
#[test]
fn every_part_of_every_example_can_be_inspected_without_changing_it() {
    let mut desk = Desk::new();
    desk.click("Pipeline");
    let mut items = vec![
        Item::Map,
        Item::Player,
        Item::Entity(0),
        Item::EnemyType(0),
        Item::Layer(1),
        Item::Tileset(0),
        Item::Tile(0, [11, 7]),
        Item::Routine(None, 0),
        Item::ForceField(None, 0),
    ];
    for slot in [None, Some(0), Some(1)] {
        items.push(Item::Pattern(slot));
        items.extend((0..4).map(|number| Item::Emitter(slot, number)));
    }
    for example in examples::ALL.iter() {
        desk.editor_mut().act(Action::OpenExample(example));
        for &item in items.iter().filter(|item| item.exists_in(&example.document)) {
            desk.workspace_mut().parts().context.editing.select(item);
            desk.harness.step();
        }
        assert_eq!(desk.document(), &example.document);
        desk.ctrl(Key::W);
    }
    desk.key(Key::F1);
    assert!(desk.shows("Give the keys back"));
}
