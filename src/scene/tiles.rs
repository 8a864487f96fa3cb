//! The collision grid, drawn so that a map needs no art.

use super::grid_window::GridWindow;
use super::palette::{self, Ink};
use super::sketch::{Pen, Sketch};
use crate::collision::tiles::{Cell, CollisionMap};
use crate::math::{Aabb, IVec2, Vec2, vec2};

/// Below this size on screen, cells are drawn as plain blocks.
const DETAIL_POINTS: f32 = 5.0;
/// So they are when more occupied cells than this can be seen.
const MAX_DETAILED_CELLS: usize = 12_000;
/// Grid lines that are closer together than this on screen are not drawn.
const MIN_GRID_POINTS: f32 = 7.0;

/// The rails and the rungs of a ladder, each as left, top, right and bottom in shares of its cell.
const LADDER_BARS: [[f32; 4]; 4] = [
    [0.16, 0.0, 0.27, 1.0],
    [0.73, 0.0, 0.84, 1.0],
    [0.27, 0.0, 0.73, 0.1],
    [0.27, 0.5, 0.73, 0.6],
];

fn visible_cells(collision_map: &CollisionMap, sketch: &Sketch) -> Option<GridWindow> {
    GridWindow::of(
        sketch.view.visible(),
        Vec2::ZERO,
        collision_map.cell_size,
        collision_map.cells.size(),
    )
}

/// Draws the cells that can be seen. Over art they are translucent, so that both show.
///
/// Each run of solid cells in a row is one rectangle. Only the faces that can be touched are outlined,
/// which makes a wall of many cells look like one shape.
pub fn draw_collision(collision_map: &CollisionMap, is_over_art: bool, sketch: &mut Sketch) {
    draw_some_collision(collision_map, |_, _| true, is_over_art, sketch);
}

/// Whether cells are so small on screen that they are drawn as plain blocks.
pub(super) fn are_small(collision_map: &CollisionMap, sketch: &Sketch) -> bool {
    collision_map.cell_size.min_element() * sketch.view.zoom < DETAIL_POINTS
}

/// As [`draw_collision`], for the cells that pass `is_drawn`.
pub(super) fn draw_some_collision(
    collision_map: &CollisionMap,
    is_drawn: impl Fn(IVec2, Cell) -> bool,
    is_over_art: bool,
    sketch: &mut Sketch,
) {
    let Some(window) = visible_cells(collision_map, sketch) else { return };
    let opacity = if is_over_art { 0.55 } else { 1.0 };
    let mut drawn = Vec::new();
    let are_small = are_small(collision_map, sketch);
    if !are_small {
        let occupied = collision_map.cells.occupied(window.first, window.last);
        drawn.extend(
            occupied.filter(|&(place, cell)| is_drawn(place, cell)).take(MAX_DETAILED_CELLS + 1),
        );
    }
    if are_small || drawn.len() > MAX_DETAILED_CELLS {
        draw_some_kinds(collision_map, is_drawn, 0.6 * opacity, palette::WALL_FACE, sketch);
        return;
    }

    let occupied = || drawn.iter().copied();
    let mut cells = occupied().peekable();
    while let Some((first, cell)) = cells.next() {
        if cell == Cell::Solid {
            let mut last = first;
            while let Some((next, _)) = cells.next_if_eq(&(last + IVec2::X, Cell::Solid)) {
                last = next;
            }
            let run = collision_map.cell_bounds(first).union(collision_map.cell_bounds(last));
            sketch.rect(run, palette::WALL.faded(opacity), Pen::NONE);
        } else {
            let cell_opacity = if cell.is_wall() { opacity } else { 1.0 };
            draw_cell(cell, collision_map.cell_bounds(first), cell_opacity, sketch);
        }
    }
    let face_ink = if is_over_art { palette::WALL_FACE_OVER_ART } else { palette::WALL_FACE };
    for face in occupied().flat_map(|(place, cell)| collision_map.faces(place, cell)) {
        sketch.line(face.from, face.to, Pen::new(1.25, face_ink));
    }
}

/// Draws each cell as a plain block in the colour of its kind.
pub fn draw_kinds(collision_map: &CollisionMap, opacity: f32, wall: Ink, sketch: &mut Sketch) {
    draw_some_kinds(collision_map, |_, _| true, opacity, wall, sketch);
}

fn draw_some_kinds(
    collision_map: &CollisionMap,
    is_drawn: impl Fn(IVec2, Cell) -> bool,
    opacity: f32,
    wall: Ink,
    sketch: &mut Sketch,
) {
    let Some(window) = visible_cells(collision_map, sketch) else { return };
    let colours = Cell::ALL.map(|cell| block_ink(cell, wall).0);
    let blocks = window.blocks(sketch.view.zoom);
    let cells = collision_map.cells.read_crossings(&blocks.columns, &blocks.rows);
    let mut pixels = vec![[0; 4]; cells.len()];
    let width = blocks.columns.len();
    for ((&y, cells), pixels) in
        blocks.rows.iter().zip(cells.chunks(width)).zip(pixels.chunks_mut(width))
    {
        for ((&x, &cell), pixel) in blocks.columns.iter().zip(cells).zip(pixels) {
            if is_drawn(IVec2::new(x, y), cell) {
                *pixel = colours[cell as usize];
            }
        }
    }
    blocks.draw(pixels, [(255.0 * opacity) as u8; 4], sketch);
}

fn block_ink(cell: Cell, wall: Ink) -> Ink {
    match cell {
        Cell::Empty => palette::CLEAR,
        Cell::OneWay | Cell::Ladder => palette::PLATFORM,
        _ if cell.is_wall() => wall,
        _ => palette::HAZARD,
    }
}

/// Draws one cell without its neighbours, as on the palette or under the pointer.
pub fn draw_lone_cell(cell: Cell, area: Aabb, opacity: f32, sketch: &mut Sketch) {
    draw_cell(cell, area, opacity, sketch);
    if cell.is_wall() {
        let corners = cell.outline().iter().map(|&corner| area.min + corner * area.size());
        sketch.polygon(corners, palette::CLEAR, Pen::new(1.25, palette::WALL_FACE));
    }
}

fn draw_cell(cell: Cell, area: Aabb, opacity: f32, sketch: &mut Sketch) {
    let at = |fraction: Vec2| area.min + fraction * area.size();
    let mut bar = |[left, top, right, bottom]: [f32; 4], ink: Ink| {
        let bar = Aabb { min: at(vec2(left, top)), max: at(vec2(right, bottom)) };
        sketch.rect(bar, ink.faded(opacity), Pen::NONE);
    };
    match cell {
        Cell::Empty => {}
        Cell::OneWay => {
            bar([0.0, 0.0, 1.0, 0.16], palette::PLATFORM);
            bar([0.0, 0.16, 1.0, 0.36], palette::PLATFORM.faded(0.25));
        }
        Cell::Hazard => {
            bar([0.0, 0.0, 1.0, 1.0], palette::HAZARD.faded(0.4));
            bar([0.1, 0.22, 0.5, 0.32], palette::HAZARD);
            bar([0.55, 0.64, 0.9, 0.74], palette::HAZARD);
        }
        Cell::Ladder => {
            for sides in LADDER_BARS {
                bar(sides, palette::PLATFORM.faded(0.75));
            }
        }
        _ if let Some(pointing) = cell.spikes() => {
            let half_base = pointing.perp() / 6.0;
            for across in [-1.0 / 3.0, 0.0, 1.0 / 3.0] {
                let base = 0.5 - pointing * 0.5 + pointing.perp() * across;
                let tip = base + pointing * (Cell::SPIKE_HEIGHT + 0.1);
                let corners = [tip, base + half_base, base - half_base].map(at);
                sketch.polygon(corners, palette::SPIKES.faded(opacity), Pen::NONE);
            }
        }
        _ => {
            let corners = cell.outline().iter().map(|&corner| at(corner));
            let ink = palette::WALL.faded(opacity);
            // The outline closes the hairline that smoothing would leave against a solid neighbour.
            sketch.polygon(corners, ink, Pen::new(1.0, ink));
        }
    }
}

/// Draws the lines between cells, while they are far enough apart to be told apart.
pub fn draw_grid(area: Aabb, cell_size: Vec2, sketch: &mut Sketch) {
    if cell_size.min_element() * sketch.view.zoom < MIN_GRID_POINTS {
        return;
    }
    let size = (area.size() / cell_size).round().as_ivec2();
    let Some(window) = GridWindow::of(sketch.view.visible(), area.min, cell_size, size) else {
        return;
    };
    for axis in 0..2 {
        for line in window.first[axis].max(1)..=window.last[axis] {
            let mut from = area.min;
            let mut to = area.max;
            from[axis] += line as f32 * cell_size[axis];
            to[axis] = from[axis];
            sketch.line(from, to, Pen::new(1.0, palette::GRID));
        }
    }
}
