//! Where entities start, their paths, and the handles of the selected one.

use super::{FAINT, SELECTED};
use crate::draw::hulls::draw_hull;
use crate::draw::palette::{self, Ink};
use crate::draw::{Overlay, Overlays, Pen, Sketch, actors};
use crate::editor::model::Item;
use crate::editor::tools::gizmos::{self, entity::extent as extent_of};
use crate::editor::tools::state::{Handle, Tool, ToolContext};
use crate::map::{Enemy, Entity, Entry, Region, RegionKind, Route};
use crate::math::{Aabb, FRAMES_PER_SECOND, Vec2};
use crate::schema::Choice;
use crate::sim::World;

/// About half the size of the player's picture.
const PLAYER_RADIUS_PX: f32 = 12.0;
/// An entity this far out of view is still drawn, as its path may reach in.
const PATH_REACH_PX: f32 = 500.0;
/// The opacity of the picture that shows where the player or a pickup starts.
const START_OPACITY: f32 = 0.25;
/// A region that is smaller than this on screen has no label.
const MIN_LABELLED_POINTS: f32 = 16.0;

pub(super) fn draw(context: &ToolContext<'_>, overlays: Overlays, sketch: &mut Sketch) {
    let map = context.shown_map();
    let is_player_selected = context.editing.selected() == Item::Player;
    draw_player_start(map.player.position.into(), is_player_selected, context.world(), sketch);

    let selected = context.editing.selection().entities();
    for (index, entity) in map.entities.iter().enumerate() {
        let is_selected = selected.binary_search(&index).is_ok();
        let extent = extent_of(entity, map).moved(gizmos::scroll_offset(context, index));
        if !is_selected && !extent.grown(PATH_REACH_PX).overlaps(sketch.view.visible()) {
            continue;
        }
        match entity {
            Entity::Enemy(enemy) => {
                draw_enemy(context, enemy, extent.centre(), is_selected, overlays, sketch);
            }
            Entity::Pickup(pickup) => {
                actors::draw_pickup(pickup.kind, entity.position(), START_OPACITY, sketch);
            }
            Entity::Marker(_) => draw_marker(entity.position(), entity.name(), sketch),
            Entity::Region(region) => draw_region(region, entity.name(), sketch),
            Entity::Body(_) => {}
        }
        if is_selected {
            sketch.dashed_rect(extent.grown(sketch.points(3.0)), SELECTED);
        }
    }
    ring_live_actors(&selected, context.world(), sketch);

    if let [index] = selected[..]
        && !context.toolbox.tool.works_on_cells()
    {
        let centre = map.entities[index].position();
        let scroll_offset = gizmos::scroll_offset(context, index);
        for (handle, at) in gizmos::of_selection(context) {
            draw_handle(handle, centre, at + scroll_offset, sketch);
        }
    }
}

fn draw_player_start(start: Vec2, is_selected: bool, world: &World, sketch: &mut Sketch) {
    if world.player_state().centre().distance(start) > PLAYER_RADIUS_PX {
        actors::draw_player(world, start, START_OPACITY, sketch);
    }
    if is_selected {
        let half_size = Vec2::splat(PLAYER_RADIUS_PX + sketch.points(5.0));
        sketch.dashed_rect(Aabb::around(start, half_size), SELECTED);
    }
}

/// Draws a ring around each enemy and body that one of `entities` has spawned. Those are sorted.
fn ring_live_actors(entities: &[usize], world: &World, sketch: &mut Sketch) {
    for actor in world.enemies().chain(world.bodies()) {
        let entity = world.level.spawn_table().entity_of(actor.id.0);
        if entity.is_some_and(|index| entities.binary_search(&index).is_ok()) {
            let radius = actor.hit_radius + sketch.points(2.0);
            sketch.circle(actor.position.into(), radius, palette::CLEAR, FAINT);
        }
    }
}

/// Draws an enemy's path, its hull unless a live one is just there, and its label.
fn draw_enemy(
    context: &ToolContext<'_>,
    enemy: &Enemy,
    centre: Vec2,
    is_selected: bool,
    overlays: Overlays,
    sketch: &mut Sketch,
) {
    let kind = context.shown_map().type_of(enemy);
    let tool = context.toolbox.tool;
    let path: Vec<Vec2> = Route::of(enemy).points().map(|offset| centre + offset).collect();
    if is_selected || (overlays.has(Overlay::Paths) && !tool.works_on_cells()) {
        let pen =
            if is_selected { SELECTED } else { Pen::new(1.0, Ink::from(kind.colour).faded(0.22)) };
        for piece in path.windows(2) {
            sketch.line(piece[0], piece[1], pen);
        }
    }

    if !context.world().enemy_states().iter().any(|live| live.circle.centre == centre) {
        let opacity = if !enemy.difficulties.include(context.preview.rank) {
            0.12
        } else if is_selected || tool == Tool::Enemy {
            0.6
        } else {
            0.3
        };
        let heading = path.get(1).map_or(Vec2::ZERO, |&next| next - centre);
        draw_hull(kind, centre, heading, 0, opacity, sketch);
    }

    let beside = centre + Vec2::X * kind.radius;
    let broken_links = context.level().broken_links();
    let lacks_pattern = kind
        .phases
        .iter()
        .any(|phase| broken_links.iter().any(|broken| broken.link == phase.pattern));
    if lacks_pattern {
        sketch.cross(centre, 8.0, Pen::new(2.0, palette::TUNNELLED));
        sketch.label(beside, Vec2::X, "pattern missing".to_owned(), palette::TUNNELLED);
    } else if is_selected && (enemy.count > 1 || enemy.entry != Entry::InView) {
        sketch.label(beside, Vec2::X, describe_wave(enemy, &kind.name), palette::SELECTION);
    }
}

/// Returns a text such as "5 × scout at 2.0 s".
fn describe_wave(enemy: &Enemy, type_name: &str) -> String {
    let wave = format!("{} × {type_name}", enemy.count);
    let Entry::Frame(clock) = enemy.entry else { return wave };
    format!("{wave} at {:.1} s", clock as f32 / FRAMES_PER_SECOND as f32)
}

fn draw_marker(at: Vec2, name: &str, sketch: &mut Sketch) {
    let ink = palette::MARKER;
    sketch.circle(at, sketch.points(5.0), ink.faded(0.3), Pen::new(1.5, ink));
    let title = if name.is_empty() { "marker" } else { name };
    sketch.label(at + Vec2::X * sketch.points(3.0), Vec2::X, title.to_owned(), ink);
}

fn draw_region(region: &Region, name: &str, sketch: &mut Sketch) {
    let ink = match region.kind {
        RegionKind::Checkpoint => palette::CHECKPOINT,
        RegionKind::Exit => palette::EXIT,
        RegionKind::Kill => palette::HAZARD,
        RegionKind::Other => palette::MARKER,
    };
    let area = region.area();
    sketch.rect(area, ink.faded(0.07), Pen::new(1.0, ink.faded(0.6)));
    if area.size().max_element() * sketch.view.zoom <= MIN_LABELLED_POINTS {
        return;
    }
    let title = if !name.is_empty() {
        name.to_owned()
    } else if region.kind == RegionKind::Other {
        "region".to_owned()
    } else {
        region.kind.variant().label.to_lowercase()
    };
    sketch.label(Vec2::new(area.centre().x, area.min.y), Vec2::NEG_Y, title, ink);
}

/// Draws one handle of the entity that is at `centre`.
fn draw_handle(handle: Handle, centre: Vec2, at: Vec2, sketch: &mut Sketch) {
    match handle {
        Handle::Velocity(_) => sketch.arrow(centre, at, SELECTED),
        Handle::NewPoint(..) => {
            sketch.circle(at, sketch.points(5.5), palette::PLAYFIELD, FAINT);
            for axis in Vec2::AXES {
                let arm = axis * sketch.points(3.0);
                sketch.line(at - arm, at + arm, SELECTED);
            }
        }
        Handle::Point(..) => {
            sketch.circle(
                at,
                sketch.points(4.5),
                palette::SELECTION,
                Pen::new(1.0, palette::PLAYFIELD),
            );
        }
        _ => sketch.circle(at, sketch.points(3.5), palette::PLAYFIELD, SELECTED),
    }
}
