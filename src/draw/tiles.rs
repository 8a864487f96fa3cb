//! The collision grid, drawn so that a map needs no art.

use super::layers::Window;
use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::collision::tiles::{Cell, Terrain};
use crate::math::{Aabb, IVec2, Vec2, vec2};

/// Below this size on screen, or above this many, cells are drawn as plain blocks.
const DETAIL_POINTS: f32 = 5.0;
const MAX_DETAILED_CELLS: usize = 12_000;

/// Over art it is translucent, so that both can be seen.
pub fn draw_terrain(terrain: &Terrain, is_over_art: bool, sketch: &mut Sketch) {
    let Some(window) =
        Window::of(sketch.view.visible(), Vec2::ZERO, terrain.cell_size, terrain.cells.size())
    else {
        return;
    };
    let occupied = || terrain.cells.occupied(window.first, window.last);
    let opacity = if is_over_art { 0.55 } else { 1.0 };
    if terrain.cell_size.min_element() * sketch.view.zoom < DETAIL_POINTS
        || occupied().nth(MAX_DETAILED_CELLS).is_some()
    {
        return draw_kinds(terrain, 0.6 * opacity, palette::WALL_FACE, sketch);
    }
    let mut cells = occupied().peekable();
    while let Some((first, cell)) = cells.next() {
        let mut last = first;
        while cell == Cell::Solid
            && let Some((next, _)) = cells.next_if_eq(&(last + IVec2::X, cell))
        {
            last = next;
        }
        let area = terrain.cell_bounds(first).union(terrain.cell_bounds(last));
        match cell {
            Cell::Solid => sketch.rect(area, palette::WALL.faded(opacity), Pen::NONE),
            _ => draw_cell(cell, area, if cell.is_wall() { opacity } else { 1.0 }, sketch),
        }
    }
    let face_ink = if is_over_art { palette::WALL_FACE_OVER_ART } else { palette::WALL_FACE };
    for face in occupied().flat_map(|(place, cell)| terrain.faces(place, cell)) {
        sketch.line(face.from, face.to, Pen::new(1.25, face_ink));
    }
}

/// Each cell as a plain block in the colour of its kind.
pub fn draw_kinds(terrain: &Terrain, opacity: f32, wall: Ink, sketch: &mut Sketch) {
    let colours = Cell::ALL.map(|cell| block_ink(cell, wall).0);
    if let Some(window) =
        Window::of(sketch.view.visible(), Vec2::ZERO, terrain.cell_size, terrain.cells.size())
    {
        window.draw_blocks(
            |place| colours[terrain.cells.get(place) as usize],
            [(255.0 * opacity) as u8; 4],
            sketch,
        );
    }
}

fn block_ink(cell: Cell, wall: Ink) -> Ink {
    match cell {
        Cell::Empty => palette::CLEAR,
        Cell::OneWay | Cell::Ladder => palette::PLATFORM,
        _ if cell.is_wall() => wall,
        _ => palette::HAZARD,
    }
}

/// One cell without its neighbours, as on the palette or under the pointer.
pub fn draw_lone_cell(cell: Cell, area: Aabb, opacity: f32, sketch: &mut Sketch) {
    draw_cell(cell, area, opacity, sketch);
    if cell.is_wall() {
        let corners = cell.outline().iter().map(|&corner| area.min + corner * area.size());
        sketch.polygon(corners, palette::CLEAR, Pen::new(1.25, palette::WALL_FACE));
    }
}

fn draw_cell(cell: Cell, area: Aabb, opacity: f32, sketch: &mut Sketch) {
    let at = |fraction: Vec2| area.min + fraction * area.size();
    let mut bar = |left: f32, top: f32, right: f32, bottom: f32, ink: Ink| {
        sketch.rect(
            Aabb { min: at(vec2(left, top)), max: at(vec2(right, bottom)) },
            ink.faded(opacity),
            Pen::NONE,
        );
    };
    match cell {
        Cell::Empty => {}
        Cell::OneWay => {
            bar(0.0, 0.0, 1.0, 0.16, palette::PLATFORM);
            bar(0.0, 0.16, 1.0, 0.36, palette::PLATFORM.faded(0.25));
        }
        Cell::Hazard => {
            bar(0.0, 0.0, 1.0, 1.0, palette::HAZARD.faded(0.4));
            bar(0.1, 0.22, 0.5, 0.32, palette::HAZARD);
            bar(0.55, 0.64, 0.9, 0.74, palette::HAZARD);
        }
        Cell::Ladder => {
            for (left, top, right, bottom) in [
                (0.16, 0.0, 0.27, 1.0),
                (0.73, 0.0, 0.84, 1.0),
                (0.27, 0.0, 0.73, 0.1),
                (0.27, 0.5, 0.73, 0.6),
            ] {
                bar(left, top, right, bottom, palette::PLATFORM.faded(0.75));
            }
        }
        _ if let Some(pointing) = cell.spikes() => {
            for side in [-1.0 / 3.0, 0.0, 1.0 / 3.0] {
                let base = 0.5 - pointing * 0.5 + pointing.perp() * side;
                let corners = [
                    base + pointing * (Cell::SPIKE_HEIGHT + 0.1),
                    base + pointing.perp() / 6.0,
                    base - pointing.perp() / 6.0,
                ];
                sketch.polygon(corners.map(at), palette::SPIKES.faded(opacity), Pen::NONE);
            }
        }
        _ => {
            // The outline closes the hairline that smoothing would leave against a solid neighbour.
            let ink = palette::WALL.faded(opacity);
            sketch.polygon(
                cell.outline().iter().map(|&corner| at(corner)),
                ink,
                Pen::new(1.0, ink),
            );
        }
    }
}

/// The lines between cells, while they are far enough apart to be told apart.
pub fn draw_grid(area: Aabb, cell_size: Vec2, sketch: &mut Sketch) {
    let size = (area.size() / cell_size).round().as_ivec2();
    let is_legible = cell_size.min_element() * sketch.view.zoom >= 7.0;
    let Some(window) =
        Window::of(sketch.view.visible(), area.min, cell_size, size).filter(|_| is_legible)
    else {
        return;
    };
    for axis in 0..2 {
        for line in window.first[axis].max(1)..=window.last[axis] {
            let Aabb { mut min, mut max } = area;
            min[axis] += line as f32 * cell_size[axis];
            max[axis] = min[axis];
            sketch.line(min, max, Pen::new(1.0, palette::GRID));
        }
    }
}
