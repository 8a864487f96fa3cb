//! Painting cells and tiles, and the layers and tilesets that hold them.

use std::collections::BTreeSet;

use super::*;
use crate::collision::tiles::Cell;
use crate::editor::tools::paint::stroke;
use crate::map::{AutoTiler, Tile};
use crate::math::{IVec2, ivec2};

/// The middle of a cell.
pub fn cell(x: i32, y: i32) -> [f32; 2] {
    [x as f32 * 16.0 + 8.0, y as f32 * 16.0 + 8.0]
}

/// Starts a map with a layer of the built-in tileset, whose sheet is 12 by 10.
fn with_layer() -> Desk {
    let mut desk = Desk::with_new_map();
    desk.click("Add a layer to paint on");
    desk
}

/// Drags across the tile palette, between two of its columns and rows.
fn choose_tiles(desk: &mut Desk, first: [f32; 2], last: [f32; 2]) {
    let sheet = desk.harness.get_by_label("Tiles").rect();
    let [from, to] =
        [first, last].map(|[x, y]| sheet.lerp_inside([(x + 0.5) / 12.0, (y + 0.5) / 10.0]));
    desk.drag_between(from, to);
}

/// The symbols of a rectangle of cells.
pub fn cell_rows(desk: &Desk, first: IVec2, size: IVec2) -> Vec<String> {
    let row = |y| {
        desk.map()
            .cells
            .read(first + ivec2(0, y), size.x as usize)
            .into_iter()
            .map(Cell::symbol)
            .collect()
    };
    (0..size.y).map(row).collect()
}

/// Some tiles of the first layer, as a file spells them.
pub fn tile_row(desk: &Desk, x: i32, y: i32, count: usize) -> String {
    let tiles = desk.map().layers[0].tiles.0.read(ivec2(x, y), count);
    tiles.iter().map(Tile::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sized_brush_is_mirrored_with_its_slopes_turned() {
    let mut desk = Desk::with_new_map();
    desk.key(Key::CloseBracket);
    desk.click_each(&["Mirror left and right", "Mirror top and bottom", "Slope up to the right"]);
    desk.tap(cell(13, 18));
    assert_eq!(
        cell_rows(&desk, ivec2(12, 17), ivec2(6, 6)),
        ["JJ..LL", "JJ..LL", "......", "......", "77..FF", "77..FF"]
    );
}

#[test]
fn a_stamp_tiles_along_a_stroke_and_flips_and_turns() {
    let mut desk = with_layer();
    choose_tiles(&mut desk, [4.0, 6.0], [5.0, 7.0]);
    desk.drag(cell(3, 3), cell(6, 3));
    assert_eq!(tile_row(&desk, 1, 2, 7), ". 4,6 5,6 4,6 5,6 4,6 .");
    desk.key(Key::X);
    desk.tap(cell(3, 7));
    assert_eq!(tile_row(&desk, 2, 6, 2), "5,6h 4,6h");
    desk.key(Key::X);
    desk.key(Key::Z);
    desk.tap(cell(3, 11));
    assert_eq!(tile_row(&desk, 2, 10, 2), "4,7dh 4,6dh");
}

#[test]
fn the_ghost_is_what_each_tool_then_paints_even_at_random() {
    let mut desk = with_layer();
    choose_tiles(&mut desk, [0.0, 4.0], [5.0, 5.0]);
    desk.click("Random variation");
    desk.click("Mirror left and right");
    desk.set("Brush size", "3");
    for (at, tool) in
        (2..).step_by(4).zip(["Brush", "Line", "Rectangle", "Ellipse", "Fill", "Eraser"])
    {
        desk.click(tool);
        let before = desk.map().clone();
        let is_shape = ["Line", "Rectangle", "Ellipse"].contains(&tool);
        let end = cell(9, at + 3);
        if is_shape {
            desk.button(PointerButton::Primary, true, cell(2, at));
        }
        desk.hover(end);
        let preview = stroke::preview(&desk.workspace_mut().parts().context, Some(end.into()));
        let ghost = preview.unwrap().map.unwrap();
        assert_eq!(*desk.map(), before);
        if is_shape {
            desk.button(PointerButton::Primary, false, end);
        } else {
            desk.tap(end);
        }
        assert_eq!(*desk.map(), ghost, "{tool}");
        assert_ne!(ghost, before, "{tool}");
    }
    let used: BTreeSet<Tile> =
        desk.map().layers[0].tiles.0.all_occupied().map(|(_, tile)| tile.unflipped()).collect();
    assert_eq!(used.len(), 12);
}

#[test]
fn tiles_carry_collision_when_painted_erased_and_changed() {
    let mut desk = with_layer();
    choose_tiles(&mut desk, [5.0, 4.0], [5.0, 4.0]);
    desk.key(Key::Y);
    desk.drag(cell(1, 1), cell(3, 1));
    desk.key(Key::E);
    desk.tap(cell(2, 1));
    assert_eq!(cell_rows(&desk, ivec2(0, 1), ivec2(5, 1)), [".v.v."]);
    desk.click("Collision of the tiles");
    desk.click("Ladder");
    assert_eq!(cell_rows(&desk, ivec2(0, 1), ivec2(5, 1)), [".H.H."]);
}

#[test]
fn selected_cells_move_over_others_unharmed_turn_and_paste_in_another_map() {
    let mut desk = Desk::with_new_map();
    desk.drag(cell(1, 1), cell(3, 1));
    desk.click("Spikes up");
    desk.tap(cell(1, 2));
    desk.click("Ladder");
    desk.tap(cell(6, 1));
    desk.key(Key::C);
    desk.drag(cell(1, 1), cell(3, 2));
    desk.drag(cell(2, 1), cell(6, 1));
    assert_eq!(cell_rows(&desk, ivec2(0, 1), ivec2(9, 2)), [".....###.", ".....^..."]);
    desk.drag(cell(6, 1), cell(2, 1));
    desk.key(Key::Z);
    assert_eq!(cell_rows(&desk, ivec2(0, 1), ivec2(7, 3)), [".>#...H", "..#....", "..#...."]);
    let text = desk.copy();
    desk.key(Key::Delete);
    assert_eq!(desk.painted(), 1);
    desk.new_map();
    desk.paste(text);
    desk.tap(cell(5, 5));
    assert_eq!(cell_rows(&desk, ivec2(4, 4), ivec2(2, 3)), [">#", ".#", ".#"]);
}

#[test]
fn pasted_tiles_bring_their_tileset_and_the_picker_takes_them_up_again() {
    let mut desk = Desk::opening(&["maps/platformer.ron"]);
    desk.click("Layers");
    desk.click("fittings");
    desk.key(Key::C);
    desk.click("All layers");
    desk.drag(cell(5, 20), cell(6, 21));
    let text = desk.copy();
    desk.new_map();
    desk.click("Add a layer to paint on");
    desk.paste(text);
    desk.tap(cell(1, 1));
    assert_eq!(tile_row(&desk, 0, 0, 2), "1:8,6 1:9,6");
    assert_eq!(desk.map().tilesets[1].name, "ruins");
    desk.key(Key::I);
    desk.tap(cell(1, 1));
    desk.tap(cell(2, 0));
    desk.click("Tileset: station");
    desk.key(Key::Delete);
    assert_eq!(tile_row(&desk, 0, 0, 3), "8,6 9,6 9,7");
    assert_eq!(desk.map().images.len(), 0);
}

#[test]
fn layers_lock_hide_and_reorder_and_a_dressed_one_follows_the_walls() {
    let mut desk = with_layer();
    for (switch, state, back) in
        [("Lock art", "locked", "Unlock art"), ("Hide art", "hidden", "Show art")]
    {
        desk.click(switch);
        desk.tap(cell(1, 1));
        assert!(desk.shows(&format!("\"art\" is {state}")));
        assert!(desk.map().layers[0].tiles.0.is_blank());
        desk.click(back);
    }
    desk.click("Map");
    desk.click("Add an auto-tiled layer");
    desk.drag(cell(4, 4), cell(6, 4));
    let art = desk.harness.get_by_label("art").rect().center();
    desk.drag_on_screen("walls", |_| art);
    desk.click("Tileset: station");
    desk.set("Name", "metal");
    let tiles: Vec<String> = AutoTiler::new(desk.map(), &desk.map().layers[0])
        .all()
        .map(|(_, laid)| laid.tile.to_string())
        .collect();
    assert_eq!(tiles, ["1,3", "2,3", "3,3"]);
}

#[test]
fn a_map_grows_and_is_cropped_from_any_side_with_all_that_is_on_it() {
    let mut desk = with_layer();
    desk.tap(cell(2, 3));
    desk.click("Map settings");
    desk.click("Anchor bottom centre");
    desk.set("Height", "50");
    desk.set("Width", "40");
    assert_eq!(tile_row(&desk, 7, 13, 1), "0,0");
    assert_eq!(desk.map().player.position, [320.0, 720.0]);
    desk.key(Key::C);
    desk.drag(cell(6, 12), cell(25, 47));
    desk.click("Crop to the selected cells");
    assert_eq!(desk.map().cells.size(), ivec2(20, 36));
    assert_eq!(desk.map().player.position, [224.0, 528.0]);
    assert_eq!(tile_row(&desk, 1, 1, 1), "0,0");
    assert_eq!(desk.map().cells.get(ivec2(1, 1)), Cell::Solid);
}

#[test]
fn a_missing_image_is_located_and_read_again_when_it_changes() {
    let mut desk = Desk::new();
    desk.open_text(r#"Map(tilesets: [(image: "gone.png", tile_size: (2, 2), margin: 1, spacing: 2)], layers: [(tiles: ["1,0"])])"#);
    let path = desk.path("sheet.png");
    let tile = Tile::new(0, ivec2(1, 0));
    let draw = |height, shade| {
        image::RgbaImage::from_fn(8, height, |x, _| {
            image::Rgba([if x == 5 || x == 6 { shade } else { 0 }, 0, 0, 255])
        })
        .save(&path)
        .unwrap();
    };
    assert!(desk.tab().live.art.tile_image(tile).is_none());
    draw(4, 100);
    desk.click("Problems (1)");
    desk.click("Locate…");
    desk.choose_path(&path);
    assert_eq!(desk.tab().live.art.mean(tile), [100, 0, 0, 255]);
    assert!(!desk.shows("Problems ("));
    draw(400, 200);
    desk.scan_disk();
    assert_eq!(desk.tab().live.art.mean(tile), [200, 0, 0, 255]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn tiles_leave_no_seam_and_take_nothing_from_their_neighbours_at_any_zoom() {
    let mut desk = Desk::build(Harness::builder().wgpu(), Vec::new());
    let is_own = |x: u32, y: u32| (16..32).contains(&x) && (16..32).contains(&y);
    image::RgbaImage::from_fn(48, 48, |x, y| {
        image::Rgba(if is_own(x, y) { [0, 200, 0, 255] } else { [255, 0, 0, 255] })
    })
    .save(desk.path("sheet.png"))
    .unwrap();
    desk.open_text(&format!(
        r#"Map(shows_collision: false, tilesets: [(image: "sheet.png")], layers: [(tiles: {:?})])"#,
        ["1,1*30"; 30]
    ));
    for factor in [0.3, 1.37, 1.21, 1.9, 2.3, 3.1] {
        let view = desk.view();
        let anchor = desk.on_screen([240.0, 240.0]);
        desk.workspace_mut().tab_mut().camera.zoom(view, factor, vec2(anchor.x, anchor.y));
        desk.settle();
        let image = desk.harness.render().unwrap();
        for (x, y) in (-60..60).flat_map(|x| (-60..60).map(move |y| (x, y))) {
            assert_eq!(
                image.get_pixel((anchor.x as i32 + x) as u32, (anchor.y as i32 + y) as u32).0,
                [0, 200, 0, 255]
            );
        }
    }
}
