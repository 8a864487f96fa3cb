//! What the tools draw over the level: where things start, their handles, and what a click would do.

mod entities;
mod gizmos;

use super::gizmos::{emitter, is_on_entity_gizmo};
use super::paint::stroke::PaintPreview;
use super::state::{Gesture, Handle, Pick, Tool, ToolContext};
use crate::draw::hulls::draw_hull;
use crate::draw::{Overlay, Overlays, Pen, Sketch, actors, draw_path, palette};
use crate::editor::model::edits::entities::EnemyChoice;
use crate::editor::model::edits::raster::Block;
use crate::map::Body;
use crate::math::{Aabb, Vec2};
use crate::sim::jump_arc;

const SELECTED: Pen = Pen::new(1.5, palette::SELECTION);
const FAINT: Pen = Pen::new(1.0, palette::SELECTION.faded(0.5));

/// `choice` is being dragged from the library.
pub fn draw_marks(
    context: &ToolContext<'_>,
    pointer: Option<Vec2>,
    ghost: Option<&PaintPreview>,
    choice: Option<&EnemyChoice>,
    overlays: Overlays,
    sketch: &mut Sketch,
) {
    if context.preview.control.is_some() {
        return;
    }
    if context.live.overrides.excerpt.is_none() {
        entities::draw(context, overlays, sketch);
    }
    draw_pick(context, sketch);
    if context.toolbox.tool == Tool::Select {
        gizmos::draw_force_fields(context, sketch);
    }
    for knob in
        emitter::gizmos(context).into_iter().filter(|_| context.toolbox.tool == Tool::Select)
    {
        let is_hot = match context.toolbox.gesture {
            Some(Gesture::Drag { handle: Handle::Emitter(held), .. }) => held.part == knob.part,
            _ => pointer.is_some_and(|at| at.distance(knob.at) <= sketch.points(7.0)),
        };
        gizmos::draw_emitter_gizmo(knob, is_hot, sketch);
    }
    draw_cell_tools(context, pointer, ghost, sketch);
    if let Some(Gesture::SelectEntities { from, to, .. }) = context.toolbox.gesture {
        sketch.rect(Aabb::between(from, to), palette::SELECTION.faded(0.08), FAINT);
    }
    let terrain = context.level().terrain();
    let map = context.shown_map();
    let Some(at) = pointer.filter(|_| context.toolbox.gesture.is_none()) else {
        return;
    };
    for facing in [-1.0, 1.0].into_iter().filter(|_| {
        overlays.has(Overlay::Paths) && terrain.bounds.contains(at) && !terrain.is_solid_at(at)
    }) {
        let arc = jump_arc(&map.player, terrain, at, facing);
        draw_path(&arc, 1.0, sketch);
        arc.last().into_iter().for_each(|&landing| sketch.dot(landing, 3.0, palette::PATH));
    }
    let place = context.snapped(at);
    match (choice, context.toolbox.tool) {
        (None, _) if is_on_entity_gizmo(context, at, sketch.points(7.0)) => {}
        (Some(_), _) | (_, Tool::Enemy) => {
            let name = choice.unwrap_or(&context.toolbox.enemy).title();
            draw_hull(
                map.enemy_type(map.enemy_types.iter().position(|kind| kind.name == name)),
                place,
                Vec2::ZERO,
                0,
                0.6,
                sketch,
            );
        }
        (_, Tool::Player) => {
            actors::draw_player(&context.preview.snapshot.world, place, 0.5, sketch)
        }
        (_, Tool::Body) => {
            sketch.circle(place, Body::default().radius, palette::BODY.faded(0.15), FAINT)
        }
        (_, Tool::Pickup) => actors::draw_pickup(context.toolbox.pickup_kind, place, 0.6, sketch),
        (_, Tool::Marker | Tool::Region) => sketch.cross(place, 4.0, SELECTED),
        _ => {}
    }
}

fn draw_cell_tools(
    context: &ToolContext<'_>,
    pointer: Option<Vec2>,
    ghost: Option<&PaintPreview>,
    sketch: &mut Sketch,
) {
    let Some(grid) = context.grid().filter(|_| context.toolbox.tool.works_on_cells()) else {
        return;
    };
    let whole = grid.area_of(grid.whole());
    for axis in
        (0..2).filter(|&axis| context.toolbox.mirrors[axis] && context.toolbox.tool.paints())
    {
        let mut min = whole.min.max(sketch.view.visible().min);
        let mut max = whole.max.min(sketch.view.visible().max);
        (min[axis], max[axis]) = (whole.centre()[axis], whole.centre()[axis]);
        sketch.dashed_line(min, max, FAINT);
    }
    if let Some(ghost) = ghost {
        ghost.outlines.iter().for_each(|&outline| sketch.rect(outline, palette::CLEAR, SELECTED));
        if let (Some(caption), Some(at)) = (&ghost.caption, pointer) {
            sketch.label(at + sketch.points(8.0), Vec2::ONE, caption.clone(), palette::SELECTION);
        }
    }
    let marked = if let Some(Gesture::SelectCells { from, to } | Gesture::PickCells { from, to }) =
        context.toolbox.gesture
    {
        Some(Block::between(from, to))
    } else {
        context.toolbox.selected_cells()
    };
    if let Some(block) = marked {
        sketch.rect(grid.area_of(block), palette::SELECTION.faded(0.12), SELECTED);
        sketch.label(
            grid.area_of(block).max,
            Vec2::ONE,
            format!("{} × {}", block.size.x, block.size.y),
            palette::SELECTION,
        );
    } else if let Some(at) =
        pointer.filter(|&at| !context.toolbox.tool.paints() && whole.contains(at))
    {
        sketch.rect(
            grid.area_of(Block::between(grid.cell_at(at), grid.cell_at(at))),
            palette::CLEAR,
            FAINT,
        );
    }
}

fn draw_pick(context: &ToolContext<'_>, sketch: &mut Sketch) {
    match context.toolbox.pick {
        Some(Pick::Contact(report)) => {
            sketch.circle(report.contact.point, sketch.points(11.0), palette::CLEAR, SELECTED)
        }
        Some(Pick::Bullet(id))
            if let Some(bullet) =
                context.preview.snapshot.world.bullets().find(|bullet| bullet.id() == id) =>
        {
            sketch.circle(
                bullet.position().into(),
                bullet.size() + sketch.points(5.0),
                palette::CLEAR,
                SELECTED,
            );
        }
        _ => {}
    }
}
