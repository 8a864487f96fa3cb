//! A small island of one terrain, which shows what its diagram gives.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use crate::collision::tiles::{Cell, CellGrid};
use crate::editor::ui::render::{from_rect, paint, paint_swatch};
use crate::map::{Layer, Map, Slot, Terrain, TerrainLayer};
use crate::math::{IVec2, ivec2};
use crate::scene::{Art, Sketch, TileLayers, View, coverage};

/// It has every edge, every inner corner, thin parts and some shapes.
const ISLAND: [&str; 8] = [
    "................",
    "....J###L....#..",
    ".########H.#.#..",
    ".########H...#..",
    ".###..###H......",
    ".###..#####.###.",
    ".##########.....",
    "................",
];
const HEIGHT: f32 = 128.0;
const SIZE: IVec2 = ivec2(ISLAND[0].len() as i32, ISLAND.len() as i32);

pub fn show(ui: &mut Ui, terrain: &Terrain, cell_size: [f32; 2], art: &Art) {
    let map = island_of(terrain, cell_size);
    let bounds = map.bounds();
    // A height that followed the width would make the inspector's scroll bar come and go for ever.
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let zoom = (from_rect(rect).size() / bounds.size()).min_element();
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Sample of the terrain"));
    let mut sketch = Sketch::new(View { viewport: from_rect(rect), centre: bounds.centre(), zoom });
    TileLayers::of(&map, art).draw_every_tile(0, &mut sketch);
    coverage::draw_bare_collision(&map, art, &mut sketch);
    paint_swatch(ui.painter(), rect, |_| {});
    paint(&ui.painter_at(rect), sketch);
}

/// Makes a map of the island. It has only those shapes that the terrain has tiles for.
fn island_of(terrain: &Terrain, cell_size: [f32; 2]) -> Map {
    let walls = Some(terrain.name.clone());
    let layer = Layer {
        terrain: Some(TerrainLayer { walls, ..TerrainLayer::default() }),
        ..Layer::default()
    };
    let mut map =
        Map { cell_size, terrains: vec![terrain.clone()], layers: vec![layer], ..Map::default() };
    map.cells = CellGrid::empty(SIZE);
    let has_tile = |cell: &Cell| {
        *cell == Cell::Solid || terrain.diagram.tiles_for(Slot::Shape(*cell)).is_some()
    };
    for (y, row) in ISLAND.into_iter().enumerate() {
        let cells = row
            .chars()
            .map(|symbol| Cell::from_symbol(symbol).filter(has_tile).unwrap_or_default());
        map.cells.write(ivec2(0, y as i32), &cells.collect::<Vec<_>>());
    }
    map
}
