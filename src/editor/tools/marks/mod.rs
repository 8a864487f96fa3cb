//! What the tools draw over the level: where things start, their gizmos, and what a click would do.

mod blocks;
mod cells;
mod entities;
mod fields;
mod gizmos;

use super::gizmos::is_on_entity_gizmo;
use super::paint::stroke::PaintPreview;
use super::state::{Gesture, Pick, Tool, ToolContext};
use crate::collision::tiles::CollisionMap;
use crate::draw::{Overlay, Overlays, draw_path};
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::preview::titles;
use crate::map::{Body, Player};
use crate::math::{Aabb, Vec2};
use crate::scene::hulls::draw_hull;
use crate::scene::{Pen, Pictures, Sketch, actors, palette};
use crate::sim::{SpriteFrame, World, jump_arc};

/// How near the pointer must be to take hold of something, in screen points.
pub const REACH_POINTS: f32 = 7.0;
/// No built-in shape reaches further than this from its centre.
const LONGEST_SHAPE_RADII: f32 = 2.0;
/// The outline of what is selected.
const SELECTED: Pen = Pen::new(1.5, palette::SELECTION);
/// The outline of what belongs to the selection, or could be selected.
const FAINT: Pen = Pen::new(1.0, palette::SELECTION.faded(0.5));

/// Where the pointer is, and what it brings.
#[derive(Clone, Copy)]
pub struct Hover<'a> {
    /// Its place in the world, if it is over the canvas.
    pub at: Option<Vec2>,
    pub paint_preview: Option<&'a PaintPreview>,
    /// An enemy that is being dragged from the library.
    pub dragged_enemy: Option<&'a EntityChoice>,
}

/// Draws all of the marks, or none while the designer is playing.
pub fn draw(context: &ToolContext<'_>, hover: Hover<'_>, overlays: Overlays, sketch: &mut Sketch) {
    if context.preview.control.is_some() {
        return;
    }
    let toolbox = &*context.toolbox;
    if context.live.overrides.excerpt.is_none() {
        entities::draw(context, overlays, sketch);
        if !toolbox.tool.works_on_cells() {
            fields::draw(context, hover.at, sketch);
        }
    }
    if let Some(pick) = toolbox.pick {
        draw_pick(pick, context.world(), sketch);
    }
    if toolbox.tool == Tool::Select {
        gizmos::draw_hero(context, sketch);
        gizmos::draw_boss(context, sketch);
        gizmos::draw_force_fields(context, sketch);
        gizmos::draw_wander_box(context, sketch);
        gizmos::draw_emitter(context, hover.at, sketch);
        gizmos::draw_lines(context, sketch);
    }
    if toolbox.tool.works_on_cells()
        && let Some(grid) = context.grid()
    {
        cells::draw(context, grid, hover, sketch);
    }
    if let Some(Gesture::SelectEntities { from, to, .. }) = toolbox.gesture {
        sketch.rect(Aabb::between(from, to), palette::SELECTION.faded(0.08), FAINT);
    }
    if toolbox.gesture.is_none()
        && let Some(at) = hover.at
    {
        if overlays.has(Overlay::Paths) {
            draw_jumps(
                &context.shown_map().player,
                &context.world().stage().walls.collision_map,
                at,
                sketch,
            );
        }
        if let Some(choice) = hover.dragged_enemy {
            draw_choice(choice, context, context.snapped(at), sketch);
        } else if !is_on_entity_gizmo(context, at, sketch.px_from_points(REACH_POINTS)) {
            draw_placement(context, at, sketch);
        }
    }
}

/// Draws a ring around the contact or bullet that has been picked, and names a contact's bullet.
fn draw_pick(pick: Pick, world: &World, sketch: &mut Sketch) {
    match pick {
        Pick::Hit { .. } => {}
        Pick::Contact(report)
            if let Some(look) = report.look
                && let Some(track) = report.tracks[1]
                && let Some(emitter) = report.b.emitter() =>
        {
            let size = look.size(&world.level.program().emitters[emitter].spec.bullet);
            let radius = size * LONGEST_SHAPE_RADII + sketch.px_from_points(3.0);
            sketch.circle(track.at_impact, radius, palette::CLEAR, SELECTED);
            // The depth's label lies along the normal.
            let aside = report.contact.normal.perp();
            let title = titles::of_compiled_emitter(emitter, &world.level);
            sketch.label(track.at_impact + aside * radius, aside, title, palette::SELECTION);
        }
        Pick::Contact(report) => {
            let radius = sketch.px_from_points(11.0);
            sketch.circle(report.contact.point, radius, palette::CLEAR, SELECTED);
        }
        Pick::Bullet(id) => {
            if let Some(bullet) = world.bullets().find(|bullet| bullet.id() == id) {
                let radius = bullet.size() + sketch.px_from_points(5.0);
                sketch.circle(bullet.position().into(), radius, palette::CLEAR, SELECTED);
            }
        }
    }
}

/// Draws a hero's jumps to the left and to the right from a point in the open.
fn draw_jumps(player: &Player, collision_map: &CollisionMap, from: Vec2, sketch: &mut Sketch) {
    if !collision_map.bounds.contains(from) || collision_map.is_solid_at(from) {
        return;
    }
    for facing in [-1.0, 1.0] {
        let arc = jump_arc(player, collision_map, from, facing);
        draw_path(&arc.points, 1.0, sketch);
        for (at, name) in arc.moves {
            sketch.dot(at, 2.5, palette::PATH);
            sketch.label(at, Vec2::NEG_Y, name.to_owned(), palette::PATH);
        }
        if let Some(&landing) = arc.points.last() {
            sketch.dot(landing, 3.0, palette::PATH);
        }
    }
}

/// Draws what the present tool would place.
fn draw_placement(context: &ToolContext<'_>, pointer: Vec2, sketch: &mut Sketch) {
    let toolbox = &*context.toolbox;
    let at = context.snapped(pointer);
    match toolbox.tool {
        Tool::Enemy => draw_choice(&toolbox.enemy, context, at, sketch),
        Tool::Player => actors::draw_player(context.world(), &context.pictures(), at, 0.5, sketch),
        Tool::Body => sketch.circle(at, Body::default().radius, palette::BODY.faded(0.15), FAINT),
        Tool::Pickup => actors::draw_pickup(toolbox.pickup_kind, at, 0.6, sketch),
        Tool::Marker | Tool::Region => sketch.cross(at, 4.0, SELECTED),
        Tool::Block => sketch.cross(context.on_grid(pointer), 4.0, SELECTED),
        _ => {}
    }
}

fn draw_choice(choice: &EntityChoice, context: &ToolContext<'_>, at: Vec2, sketch: &mut Sketch) {
    let map = context.shown_map();
    let name = choice.title();
    if let EntityChoice::EntityType(_) = choice
        && let Some(index) = map.entity_types.iter().position(|kind| kind.name == name)
    {
        if let Some(frame) = SpriteFrame::of_entity_type(context.level(), index, 0) {
            Pictures::of(context.level(), &context.live.art).draw(frame, at, 0.6, sketch);
        }
        sketch.rect(
            Aabb::around(at, Vec2::from(map.entity_types[index].size) / 2.0),
            palette::CLEAR,
            FAINT,
        );
        return;
    }
    let index = map.enemy_types.iter().position(|kind| kind.name == name);
    draw_hull(map.enemy_type(index), at, Vec2::ZERO, 0, 0.6, sketch);
}
