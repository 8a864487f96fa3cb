//! The collision grid, drawn so that a map needs no art.

use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::collision::tiles::{Cell, Terrain};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

/// Below this size on screen, cells are sampled as plain blocks, so the cost follows the window.
const DETAIL_POINTS: f32 = 5.0;
const BLOCK_POINTS: f32 = 2.0;

pub fn draw_terrain(terrain: &Terrain, sketch: &mut Sketch) {
    let visible = sketch.view.visible();
    let cell_points = terrain.cell_size * sketch.view.zoom;
    let is_detailed = cell_points.min_element() >= DETAIL_POINTS;
    let stride = (BLOCK_POINTS / cell_points).ceil().as_ivec2().max(IVec2::ONE);
    let first = terrain.cell_at(visible.min).max(IVec2::ZERO) / stride * stride;
    let last = terrain.cell_at(visible.max).min(terrain.cells.size() - 1);
    for y in (first.y..=last.y).step_by(stride.y as usize) {
        let mut run_start = first.x;
        for x in (first.x..=last.x).step_by(stride.x as usize) {
            let (place, next_x) = (ivec2(x, y), x + stride.x);
            let cell = terrain.cells.get(place);
            if is_detailed && cell != Cell::Solid {
                draw_cell(cell, terrain.cell_bounds(place), 1.0, sketch);
            } else if next_x <= last.x && terrain.cells.get(ivec2(next_x, y)) == cell {
                continue;
            } else if cell != Cell::Empty {
                let corners = [ivec2(run_start, y), ivec2(next_x, y + stride.y)];
                let [min, max] = corners
                    .map(|corner| terrain.point_in(corner.min(terrain.cells.size()), Vec2::ZERO));
                sketch.rect(
                    Aabb { min, max },
                    if is_detailed { palette::WALL } else { block_ink(cell) },
                    Pen::NONE,
                );
            }
            run_start = next_x;
        }
    }
    if is_detailed {
        for face in terrain.cells_in(visible).flat_map(|(place, cell)| terrain.faces(place, cell)) {
            sketch.line(face.from, face.to, Pen::new(1.25, palette::WALL_FACE));
        }
    }
}

fn block_ink(cell: Cell) -> Ink {
    match cell {
        Cell::OneWay | Cell::Ladder => palette::PLATFORM.faded(0.6),
        _ if cell.is_wall() => palette::WALL_FACE.faded(0.6),
        _ => palette::HAZARD.faded(0.6),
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
pub fn draw_grid(terrain: &Terrain, sketch: &mut Sketch) {
    if terrain.cell_size.min_element() * sketch.view.zoom < 7.0 {
        return;
    }
    let visible = sketch.view.visible();
    let (first, last) = (
        terrain.cell_at(visible.min).max(IVec2::ONE),
        terrain.cell_at(visible.max).min(terrain.cells.size() - 1),
    );
    for axis in 0..2 {
        for line in first[axis]..=last[axis] {
            let Aabb { mut min, mut max } = terrain.bounds;
            min[axis] = line as f32 * terrain.cell_size[axis];
            max[axis] = min[axis];
            sketch.line(min, max, Pen::new(1.0, palette::GRID));
        }
    }
}
