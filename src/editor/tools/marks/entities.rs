//! Where entities start, their paths, and the handles of the selected one.

use super::{FAINT, SELECTED};
use crate::draw::hulls::draw_hull;
use crate::draw::palette::{self, Ink};
use crate::draw::{Overlay, Overlays, Pen, Sketch, actors};
use crate::editor::model::Item;
use crate::editor::tools::gizmos::{self, entity::extent as extent_of};
use crate::editor::tools::state::{Handle, Tool, ToolContext};
use crate::map::{Enemy, Entity, Entry, RegionKind, Route};
use crate::math::{Aabb, FRAMES_PER_SECOND, Vec2};
use crate::schema::Choice;

pub(super) fn draw(context: &ToolContext<'_>, overlays: Overlays, sketch: &mut Sketch) {
    let world = &context.preview.snapshot.world;
    let map = context.shown_map();
    let chosen = context.editing.selection().entities();
    if world.player_state().centre().distance(map.player.position.into()) > 12.0 {
        actors::draw_player(world, map.player.position.into(), 0.25, sketch);
    }
    if context.editing.selected() == Item::Player {
        sketch.dashed_rect(
            Aabb::around(map.player.position.into(), Vec2::splat(12.0 + sketch.points(5.0))),
            SELECTED,
        );
    }
    for (index, entity) in map.entities.iter().enumerate() {
        let ride = gizmos::scroll_offset(context, index);
        let is_chosen = chosen.binary_search(&index).is_ok();
        let extent = extent_of(entity, map).moved(ride);
        if is_chosen || extent.grown(500.0).overlaps(sketch.view.visible()) {
            match entity {
                Entity::Enemy(enemy) => {
                    draw_enemy(context, enemy, extent.centre(), is_chosen, overlays, sketch)
                }
                other => draw_other(other, sketch),
            }
        }
        if is_chosen {
            sketch.dashed_rect(extent.grown(sketch.points(3.0)), SELECTED);
        }
    }
    let is_chosen = |id: u64| {
        world
            .level
            .spawn_table()
            .entity_of(id)
            .is_some_and(|index| chosen.binary_search(&index).is_ok())
    };
    for actor in world.enemies().chain(world.bodies()).filter(|actor| is_chosen(actor.id.0)) {
        sketch.circle(
            actor.position.into(),
            actor.hit_radius + sketch.points(2.0),
            palette::CLEAR,
            FAINT,
        );
    }
    if let (&[index], false) = (&chosen[..], context.toolbox.tool.works_on_cells()) {
        gizmos::of_selection(context).into_iter().for_each(|(handle, at)| {
            draw_knob(
                handle,
                map.entities[index].position(),
                at + gizmos::scroll_offset(context, index),
                sketch,
            )
        });
    }
}

fn draw_enemy(
    context: &ToolContext<'_>,
    enemy: &Enemy,
    centre: Vec2,
    is_chosen: bool,
    overlays: Overlays,
    sketch: &mut Sketch,
) {
    let kind = context.shown_map().type_of(enemy);
    let line: Vec<Vec2> = Route::of(enemy).points().map(|offset| centre + offset).collect();
    if is_chosen || (overlays.has(Overlay::Paths) && !context.toolbox.tool.works_on_cells()) {
        let pen =
            if is_chosen { SELECTED } else { Pen::new(1.0, Ink::from(kind.colour).faded(0.22)) };
        line.windows(2).for_each(|piece| sketch.line(piece[0], piece[1], pen));
    }
    let world = &context.preview.snapshot.world;
    if !world.enemy_states().iter().any(|live| live.circle.centre == centre) {
        let opacity = if !enemy.difficulties.include(context.preview.rank) {
            0.12
        } else if is_chosen || context.toolbox.tool == Tool::Enemy {
            0.6
        } else {
            0.3
        };
        draw_hull(
            kind,
            centre,
            line.get(1).map_or(Vec2::ZERO, |&next| next - centre),
            0,
            opacity,
            sketch,
        );
    }
    let beside = centre + Vec2::X * kind.radius;
    if kind.phases.iter().any(|phase| {
        context.level().broken_links().iter().any(|broken| broken.link == phase.pattern)
    }) {
        sketch.cross(centre, 8.0, Pen::new(2.0, palette::TUNNELLED));
        sketch.label(beside, Vec2::X, "pattern missing".to_owned(), palette::TUNNELLED);
    } else if is_chosen && (enemy.count > 1 || enemy.entry != Entry::InView) {
        let when = if let Entry::Frame(clock) = enemy.entry {
            format!(" at {:.1} s", clock as f32 / FRAMES_PER_SECOND as f32)
        } else {
            String::new()
        };
        sketch.label(
            beside,
            Vec2::X,
            format!("{} × {}{when}", enemy.count, kind.name),
            palette::SELECTION,
        );
    }
}

fn draw_other(entity: &Entity, sketch: &mut Sketch) {
    let title = |kind: &str| if entity.name().is_empty() { kind } else { entity.name() }.to_owned();
    match entity {
        Entity::Pickup(pickup) => actors::draw_pickup(pickup.kind, entity.position(), 0.25, sketch),
        Entity::Marker(_) => {
            sketch.circle(
                entity.position(),
                sketch.points(5.0),
                palette::MARKER.faded(0.3),
                Pen::new(1.5, palette::MARKER),
            );
            sketch.label(
                entity.position() + Vec2::X * sketch.points(3.0),
                Vec2::X,
                title("marker"),
                palette::MARKER,
            );
        }
        Entity::Region(region) => {
            let ink = match region.kind {
                RegionKind::Checkpoint => palette::CHECKPOINT,
                RegionKind::Exit => palette::EXIT,
                RegionKind::Kill => palette::HAZARD,
                RegionKind::Other => palette::MARKER,
            };
            sketch.rect(region.area(), ink.faded(0.07), Pen::new(1.0, ink.faded(0.6)));
            if region.area().size().max_element() * sketch.view.zoom > 16.0 {
                let kind = if region.kind == RegionKind::Other {
                    "region"
                } else {
                    region.kind.variant().label
                };
                sketch.label(
                    Vec2::new(region.area().centre().x, region.area().min.y),
                    Vec2::NEG_Y,
                    title(&kind.to_lowercase()),
                    ink,
                );
            }
        }
        Entity::Enemy(_) | Entity::Body(_) => {}
    }
}

fn draw_knob(handle: Handle, centre: Vec2, at: Vec2, sketch: &mut Sketch) {
    match handle {
        Handle::Velocity(_) => sketch.arrow(centre, at, SELECTED),
        Handle::NewPoint(..) => {
            sketch.circle(at, sketch.points(5.5), palette::FIELD, FAINT);
            Vec2::AXES
                .map(|axis| axis * sketch.points(3.0))
                .into_iter()
                .for_each(|arm| sketch.line(at - arm, at + arm, SELECTED));
        }
        Handle::Point(..) => {
            sketch.circle(at, sketch.points(4.5), palette::SELECTION, Pen::new(1.0, palette::FIELD))
        }
        _ => sketch.circle(at, sketch.points(3.5), palette::FIELD, SELECTED),
    }
}
