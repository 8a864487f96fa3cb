//! Terrains, rules, animated tiles, image layers, groups and stamps.

use super::painting::{cell, cell_rows, tile_row};
use super::*;
use crate::map::{AutoTiler, Tile};
use crate::math::{IVec2, ivec2};
use crate::scene::{Figure, Sketch, TileLayers, View, coverage, draw_behind};

/// The columns and rows of the sheet that [`write_sheet`] makes.
const SHEET_TILES: f32 = 8.0;

fn write_sheet(desk: &Desk, name: &str, tile_px: u32) -> PathBuf {
    let side = tile_px * SHEET_TILES as u32;
    let pixel =
        |x: u32, y: u32| image::Rgba([(x / tile_px * 30) as u8, (y / tile_px * 30) as u8, 90, 255]);
    image::RgbaImage::from_fn(side, side, pixel).save(desk.path(name)).unwrap();
    desk.path(name)
}

fn on_sheet(desk: &Desk, [x, y]: [i32; 2]) -> Pos2 {
    let sheet = desk.harness.get_all_by_label("Tiles").last().unwrap().rect();
    sheet.lerp_inside([(x as f32 + 0.5) / SHEET_TILES, (y as f32 + 0.5) / SHEET_TILES])
}

fn pick_block(desk: &mut Desk, first: [i32; 2], last: [i32; 2]) {
    desk.drag_between(on_sheet(desk, first), on_sheet(desk, last));
}

fn pick_with(desk: &mut Desk, modifiers: Modifiers, place: [i32; 2]) {
    let pos = on_sheet(desk, place);
    desk.harness.hover_at(pos);
    desk.harness.event(Event::ModifiersChanged(modifiers));
    for pressed in [true, false] {
        desk.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        });
    }
    desk.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    desk.settle();
}

/// Starts a map with a block of wall, and a terrain whose diagram is empty.
fn with_terrain(tile_px: u32) -> Desk {
    let mut desk = Desk::with_new_map();
    for y in 4..7 {
        desk.drag(cell(4, y), cell(6, y));
    }
    let sheet = write_sheet(&desk, "sheet.png", tile_px);
    desk.click("Use a sheet of your own…");
    desk.choose_path(&sheet);
    desk
}

/// The tiles that show in some cells of the last layer, from the bottom up.
fn shown(desk: &Desk, x: i32, y: i32, count: i32) -> String {
    let tiler = AutoTiler::new(desk.map(), desk.map().layers.last().unwrap());
    let tiles = tiler.tiles_within(ivec2(x, y), ivec2(count, 1));
    tiles.iter().map(|(_, laid)| laid.tile.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn nine_clicks_anywhere_on_a_sheet_dress_the_walls_and_painting_shapes_them() {
    let mut desk = with_terrain(16);
    for place in [[7, 0], [2, 5], [0, 3], [1, 1], [6, 6], [3, 0], [4, 4], [5, 2], [0, 7]] {
        pick_with(&mut desk, Modifiers::NONE, place);
    }
    assert_eq!(
        [4, 5, 6].map(|y| shown(&desk, 4, y, 3)),
        ["7,0 2,5 0,3", "1,1 6,6 3,0", "4,4 5,2 0,7"]
    );
    desk.drag(cell(7, 4), cell(7, 6));
    desk.right_tap(cell(4, 4));
    assert_eq!(cell_rows(&desk, ivec2(4, 4), ivec2(5, 2)), [".###.", "####."]);
    assert_eq!(shown(&desk, 4, 4, 5), "7,0 2,5 0,3");
}

#[test]
fn one_drag_fills_the_nine_from_small_tiles_and_a_slot_takes_weighted_variants() {
    let mut desk = with_terrain(8);
    desk.set("Tile size of the sheet", "8");
    assert_eq!(desk.map().tilesets[0].scale, 2.0);
    pick_block(&mut desk, [1, 2], [3, 4]);
    assert_eq!(shown(&desk, 4, 5, 3), "1,3 2,3 3,3");
    desk.click("Edges: Middle");
    pick_with(&mut desk, Modifiers::SHIFT, [7, 7]);
    desk.set("Weight of variant 1", "5");
    assert!(to_ron(desk.document()).contains(r####""###/###/###": "2,3*5 7,7""####));
    desk.click("Remove variant 1");
    assert_eq!(shown(&desk, 5, 5, 1), "7,7");
}

#[test]
fn a_second_terrain_brings_its_own_collision_and_tiles_by_hand_lie_on_top() {
    let mut desk = with_terrain(16);
    pick_block(&mut desk, [0, 0], [2, 2]);
    desk.click_each(&["Done", "Add a terrain"]);
    pick_block(&mut desk, [4, 4], [6, 6]);
    desk.click_each(&["Collision", "Hazard"]);
    desk.click_each(&["Done", "Paint: ground", "Paint: ground 2"]);
    for y in 4..7 {
        desk.drag(cell(7, y), cell(9, y));
    }
    assert_eq!(cell_rows(&desk, ivec2(4, 5), ivec2(6, 1)), ["###~~~"]);
    assert_eq!(shown(&desk, 4, 5, 6), "0,1 1,1 2,1 4,5 5,5 6,5");
    desk.click("Paint tiles by hand, over the terrain's");
    pick_with(&mut desk, Modifiers::NONE, [7, 0]);
    desk.tap(cell(5, 5));
    assert_eq!(shown(&desk, 5, 5, 1), "1,1 7,0");
}

#[test]
fn a_rule_is_drawn_in_its_grid_and_takes_a_tile_or_a_stamp() {
    let mut desk = with_terrain(16);
    desk.click_each(&["Done", "New rule"]);
    pick_with(&mut desk, Modifiers::NONE, [3, 3]);
    assert_eq!(shown(&desk, 3, 3, 5), "3,3 3,3 3,3");
    // Twice, for "is not": only the left end has nothing below and to its left.
    desk.click_each(&["Cell -1,1", "Cell -1,1"]);
    assert_eq!(shown(&desk, 3, 3, 5), "3,3");
    desk.click("Flip across");
    assert_eq!(shown(&desk, 3, 3, 5), "3,3 3,3h");
    pick_block(&mut desk, [0, 0], [0, 1]);
    desk.set("Offset y", "-1");
    assert_eq!([2, 3].map(|y| shown(&desk, 4, y, 1)), ["0,0", "0,1"]);
    desk.click("Hide rule");
    assert_eq!(shown(&desk, 3, 3, 5), "");
}

/// Draws the open map's art, and what of its collision is drawn with that.
fn figures(desk: &Desk) -> Vec<Figure> {
    let mut sketch = Sketch::new(View::of_image(desk.map().bounds(), 1.0));
    draw_behind(TileLayers::of(desk.map(), &desk.tab().live.art), &mut sketch);
    sketch.figures
}

#[test]
fn collision_without_art_is_drawn_and_ground_without_collision_is_marked() {
    let mut desk = with_terrain(16);
    pick_block(&mut desk, [0, 0], [2, 2]);
    let dressed = figures(&desk).len();
    desk.click_each(&["Done", "Ladder"]);
    desk.tap(cell(9, 9));
    assert!(figures(&desk).len() > dressed);
    desk.click("Terrain: ground");
    desk.click_each(&["Slopes, ladders and the like section", "Shape: Ladder"]);
    pick_with(&mut desk, Modifiers::NONE, [7, 7]);
    assert_eq!(figures(&desk).len(), dressed);

    desk.open_text(
        r##"Map(cells: ["#.."], layers: [(tiles: ["0,0 0,0 1,0"])],
        tilesets: [(image: "sheet.png", tiles: [(at: (0, 0), collision: Solid)])])"##,
    );
    let mut sketch = Sketch::new(View::of_image(desk.map().bounds(), 1.0));
    coverage::draw_false_ground(desk.map(), &desk.tab().live.art, &mut sketch);
    let [Figure::Tiles { bitmap, .. }] = &sketch.figures[..] else {
        panic!("{:?}", sketch.figures)
    };
    assert_eq!(
        bitmap.pixels.iter().map(|pixel| pixel[3] > 0).collect::<Vec<_>>(),
        [false, true, false]
    );
}

fn with_sheet_and_layer() -> Desk {
    let mut desk = Desk::new();
    write_sheet(&desk, "sheet.png", 16);
    desk.open_text(
        r#"Map(tilesets: [(name: "own", image: "sheet.png")],
        layers: [(name: "back", tiles: ["1,1 2,2 1,1h"]), (name: "front", tiles: ["", "1,1"])])"#,
    );
    desk.click_each(&["Layers", "back"]);
    desk
}

#[test]
fn tiles_from_anywhere_on_the_sheet_become_an_animation_and_a_saved_stamp() {
    let mut desk = with_sheet_and_layer();
    pick_with(&mut desk, Modifiers::NONE, [1, 1]);
    pick_with(&mut desk, Modifiers::COMMAND, [5, 3]);
    desk.click("Save the brush as a stamp");
    desk.click("Animate these tiles");
    desk.set("Frame 1 For", "3");
    let animations = &desk.tab().live.art.animations;
    let at = |frame| animations.tile_at(Tile::new(0, IVec2::ONE), frame).to_string();
    assert_eq!([0, 2, 3, 10, 11].map(at), ["1,1", "1,1", "5,3", "5,3", "1,1"]);

    pick_with(&mut desk, Modifiers::NONE, [0, 0]);
    desk.click("Stamp: stamp");
    desk.tap(cell(5, 5));
    assert_eq!(tile_row(&desk, 4, 5, 2), "1,1 5,3");
}

#[test]
fn the_palette_zooms_and_comes_back_to_fit() {
    let mut desk = with_sheet_and_layer();
    let fitted = desk.rect("Tiles").width();
    desk.click("Zoom into the sheet");
    assert!(desk.rect("Tiles").width() > 1.4 * fitted);
    desk.click("Zoom out of the sheet");
    assert_eq!(desk.rect("Tiles").width(), fitted);
}

#[test]
fn like_tiles_are_selected_together_and_replaced_on_every_layer() {
    let mut desk = with_sheet_and_layer();
    pick_with(&mut desk, Modifiers::NONE, [7, 7]);
    desk.click_each(&["Fill", "Replace everywhere"]);
    desk.tap(cell(0, 0));
    assert_eq!(tile_row(&desk, 0, 0, 3), "7,7 2,2 7,7h");
    assert_eq!(shown(&desk, 0, 1, 1), "7,7");
    desk.key(Key::C);
    desk.click("Select the same");
    desk.tap(cell(0, 0));
    desk.key(Key::Delete);
    assert_eq!(tile_row(&desk, 0, 0, 3), ". 2,2 .");
    assert_eq!(shown(&desk, 0, 1, 1), "7,7");
}

#[test]
fn an_image_becomes_a_distant_sky_and_layers_are_grouped() {
    let mut desk = with_sheet_and_layer();
    let sky = write_sheet(&desk, "sky.png", 40);
    desk.click_each(&["Add other art", "Add an image layer…"]);
    desk.choose_path(&sky);
    let layer = &desk.map().layers[0];
    assert_eq!((layer.name.as_str(), layer.image_scale, layer.repeats_x), ("sky", 2.0, true));
    desk.click_each(&["Add other art", "Put the layer in a new group"]);
    let group = desk.rect("Group: group").center();
    desk.drag_on_screen("front", |_| group);
    desk.click("Hide group");
    let layers = TileLayers::of(desk.map(), &desk.tab().live.art);
    let names: Vec<&str> =
        layers.visible(false).map(|index| desk.map().layers[index].name.as_str()).collect();
    assert_eq!(names, ["back"]);
    desk.click("Unfold group");
    assert!(!desk.has("Hide front"));
}

#[test]
fn stray_tiles_and_missing_images_are_problems_that_keep_the_data() {
    let mut desk = Desk::new();
    write_sheet(&desk, "sheet.png", 16);
    desk.open_text(
        r#"Map(tilesets: [(name: "own", image: "sheet.png", tiles: [(at: (0, 0), animation: [(at: (0, 9))])])],
        layers: [(name: "sky", image: "gone.png"), (name: "deco", terrain: (rules: [(tiles: "40,1")]))])"#,
    );
    desk.click("Problems (3)");
    assert!(
        desk.shows(r#"rule 1 of the layer "deco" names the tile 40,1, but "own" has 8 x 8 tiles"#)
    );
    assert!(desk.shows("the animation of the tile 0,0 names the tile 0,9"));
    assert!(desk.shows("gone.png"));
    desk.set("Name", "changed");
    desk.ctrl(Key::S);
    let saved = desk.read(OPENED);
    assert!(
        ["changed", "40,1", "(0, 9)", "gone.png"].iter().all(|kept| saved.contains(kept)),
        "{saved}"
    );
}
