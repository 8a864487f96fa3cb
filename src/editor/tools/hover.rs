//! The selection's handles, and the ghost of what a click would do.

use super::handles::snapped;
use super::{Gesture, Handle, Tool, raster};
use crate::collision::tiles::Cell;
use crate::draw::{Overlay, Overlays, Pen, Sketch, actors, draw_path, palette, tiles};
use crate::editor::selection::Selection;
use crate::editor::tab::{Pick, Tab};
use crate::map::{Body, Enemy, Entity};
use crate::math::{Aabb, IVec2, Vec2};
use crate::sim::{Id, jump_arc};

const SELECTED: Pen = Pen::new(1.5, palette::SELECTION);
const FAINT: Pen = Pen::new(1.0, palette::SELECTION.faded(0.5));
/// A larger rectangle is shown by its outline alone.
const MAX_GHOST_CELLS: i32 = 2000;

pub fn draw_marks(tab: &Tab, pointer: Option<Vec2>, overlays: Overlays, sketch: &mut Sketch) {
    draw_starts(tab, sketch);
    draw_selection(tab, sketch);
    for knob in
        tab.emitter_knobs().into_iter().flatten().filter(|_| tab.toolbox.tool == Tool::Select)
    {
        let is_hot = match tab.gesture {
            Some(Gesture::Drag { handle: Handle::Emitter(held), .. }) => held.part == knob.part,
            _ => pointer.is_some_and(|at| at.distance(knob.at) <= sketch.points(7.0)),
        };
        knob.draw(is_hot, sketch);
    }
    let scene = &tab.level.0;
    if let Some(Gesture::Shape { tool, from, to, cell }) = tab.gesture {
        return draw_shape(tab, tool, [from, to], cell, sketch);
    }
    let Some(at) = pointer.filter(|&at| tab.gesture.is_none() && scene.terrain.bounds.contains(at))
    else {
        return;
    };
    if overlays.has(Overlay::Paths) {
        for facing in [-1.0, 1.0] {
            let arc = jump_arc(&scene.map.player, &scene.terrain, at, facing);
            draw_path(&arc, 1.0, sketch);
            arc.last().into_iter().for_each(|&landing| sketch.dot(landing, 3.0, palette::PATH));
        }
    }
    let place = scene.terrain.cell_at(at);
    match tab.toolbox.tool {
        Tool::Select => {}
        Tool::Eraser => draw_shape(tab, Tool::Rectangle, [place; 2], Cell::Empty, sketch),
        Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill => {
            draw_shape(tab, Tool::Rectangle, [place; 2], tab.toolbox.cell, sketch)
        }
        Tool::Player => actors::draw_player(&tab.preview.moment.world, snapped(at), 0.5, sketch),
        Tool::Enemy => actors::draw_enemy(snapped(at), Enemy::default().radius, 0.5, sketch),
        Tool::Body => {
            sketch.circle(snapped(at), Body::default().radius, palette::BODY.faded(0.15), FAINT)
        }
    }
}

fn draw_shape(tab: &Tab, tool: Tool, [from, to]: [IVec2; 2], cell: Cell, sketch: &mut Sketch) {
    let terrain = &tab.level.0.terrain;
    let ghost = |place: IVec2, sketch: &mut Sketch| match cell {
        _ if !terrain.cells.contains(place) => {}
        Cell::Empty => {
            sketch.rect(terrain.cell_bounds(place), palette::FIELD.faded(0.7), Pen::NONE)
        }
        _ => tiles::draw_lone_cell(cell, terrain.cell_bounds(place), 0.8, sketch),
    };
    let (first, last) = (from.min(to), from.max(to));
    let size = last - first + 1;
    if tool == Tool::Line {
        raster::line(from, to).for_each(|place| ghost(place, sketch));
    } else {
        if size.x.saturating_mul(size.y) <= MAX_GHOST_CELLS {
            (first.y..=last.y)
                .for_each(|y| (first.x..=last.x).for_each(|x| ghost(IVec2::new(x, y), sketch)));
        }
        sketch.rect(
            terrain.cell_bounds(first).union(terrain.cell_bounds(last)),
            palette::CLEAR,
            SELECTED,
        );
    }
    if from != to {
        sketch.label(
            terrain.cell_bounds(to).max,
            Vec2::ONE,
            format!("{} × {}", size.x, size.y),
            palette::SELECTION,
        );
    }
}

/// Faint marks where the player started, and where destroyed enemies stood.
fn draw_starts(tab: &Tab, sketch: &mut Sketch) {
    let world = &tab.preview.moment.world;
    let map = &world.scene().map;
    if world.player.centre().distance(map.player.position.into()) > 12.0 {
        actors::draw_player(world, map.player.position.into(), 0.25, sketch);
    }
    for (index, entity) in map.entities.iter().enumerate() {
        let is_alive =
            || world.enemies.binary_search_by_key(&Id::of_entity(index), |enemy| enemy.id).is_ok();
        if matches!(entity, Entity::Enemy(_)) && !is_alive() {
            actors::draw_enemy(entity.position(), entity.radius(), 0.15, sketch);
        }
    }
}

fn draw_selection(tab: &Tab, sketch: &mut Sketch) {
    let (world, map) = (&tab.preview.moment.world, &tab.level.0.map);
    let margin = sketch.points(5.0);
    match tab.selection {
        Selection::Player => sketch.dashed_rect(
            Aabb::around(map.player.position.into(), Vec2::splat(12.0 + margin)),
            SELECTED,
        ),
        Selection::Entity(index) if let Some(entity) = map.entities.get(index) => {
            sketch.dashed_circle(entity.position(), entity.radius(), SELECTED);
            if let Some(live) = world.bodies().find(|body| {
                body.id == Id::of_entity(index) && Vec2::from(body.position) != entity.position()
            }) {
                sketch.circle(live.position.into(), live.hit_radius, palette::CLEAR, SELECTED);
                sketch.label(
                    entity.position() + Vec2::Y * entity.radius(),
                    Vec2::Y,
                    "start".to_owned(),
                    palette::SELECTION,
                );
            }
            for (handle, knob) in tab.knobs() {
                if let Handle::Velocity(_) = handle {
                    sketch.arrow(entity.position(), knob, SELECTED);
                } else {
                    sketch.circle(knob, sketch.points(3.5), palette::FIELD, SELECTED);
                }
            }
        }
        _ => {}
    }
    match tab.pick {
        Some(Pick::Contact(report)) => {
            sketch.circle(report.contact.point, sketch.points(11.0), palette::CLEAR, SELECTED)
        }
        Some(Pick::Bullet(id))
            if let Some(bullet) = world.bullets().find(|bullet| bullet.id() == id) =>
        {
            sketch.circle(
                bullet.position().into(),
                bullet.size() + margin,
                palette::CLEAR,
                SELECTED,
            );
        }
        _ => {}
    }
}
