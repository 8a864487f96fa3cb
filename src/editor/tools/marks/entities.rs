//! Draws what the editor adds to the canvas for a map's entities: where each one starts, its path,
//! and the handles by which the selected one is dragged.
//!
//! A "live" enemy is one in the preview's world, as opposed to its placement on the map. Lengths
//! that end in `_PX` are in the world. Those in points are on the screen, whatever the zoom.

use std::ops::Range;

use super::gizmos::draw_path_point;
use super::{FAINT, SELECTED, blocks};
use crate::draw::{Overlay, Overlays};
use crate::editor::model::Item;
use crate::editor::preview::titles;
use crate::editor::tools::gizmos::{self, entity::extent_with_type};
use crate::editor::tools::state::{Handle, Tool, ToolContext};
use crate::level::Placed;
use crate::map::{Enemy, EnemyType, Entity, Entry, Region, RegionKind, Route};
use crate::math::{Aabb, Vec2};
use crate::scene::palette::{self, Ink};
use crate::scene::{Pen, Pictures, Sketch, actors};
use crate::schema::Choice;
use crate::sim::World;

/// About half the size of the player's picture.
const PLAYER_RADIUS_PX: f32 = 12.0;
/// An entity this far out of view is still drawn, as its path may reach in.
const PATH_REACH_PX: f32 = 500.0;
/// The opacity of the picture that shows where the player or a pickup starts.
const START_OPACITY: f32 = 0.25;
/// The opacity of the ring that shows where an enemy starts.
const ENEMY_OPACITY: f32 = 0.55;
/// The opacity of that ring while the enemy is selected, or the enemy tool is in use.
const PROMINENT_ENEMY_OPACITY: f32 = 0.9;
/// The opacity of that ring if the enemy does not appear at the preview's rank.
const ABSENT_ENEMY_OPACITY: f32 = 0.2;
/// A region that is smaller than this on screen has no label.
const MIN_LABELLED_POINTS: f32 = 16.0;

/// Draws the marks of the player and of the entities, and the handles if only one is selected.
pub(super) fn draw(context: &ToolContext<'_>, overlays: Overlays, sketch: &mut Sketch) {
    let map = context.shown_map();
    let is_player_selected = context.editing.selected() == Item::Player;
    draw_player_start(map.player.position.into(), is_player_selected, context, sketch);
    let pictures = Pictures::of(context.level(), &context.live.art);

    let selected = context.editing.selection().entities();
    let spawns = &context.level().spawn_table().spawns;
    let near_view = sketch.view.visible().grown(PATH_REACH_PX);
    sketch.simplify_if_crowded(map.entities.iter().map(Entity::position));
    for (index, entity) in map.entities.iter().enumerate() {
        let is_selected = selected.binary_search(&index).is_ok();
        // The level has looked up the type of each enemy already.
        let kind = map.enemy_type(spawns.get(index).and_then(|spawn| spawn.kind));
        let type_index = spawns.get(index).and_then(|spawn| spawn.entity_type);
        let entity_type = type_index.and_then(|index| map.entity_types.get(index));
        let picture = type_index
            .and_then(|_| Placed { level: context.level(), index }.sprite(context.world().frame()));
        let extent = extent_with_type(entity, kind, entity_type)
            .moved(gizmos::scroll_offset(context, index));
        if !is_selected && !extent.overlaps(near_view) {
            continue;
        }
        match entity {
            Entity::Enemy(enemy) => {
                let centre = extent.centre();
                let is_covered = spawns.get(index).is_some_and(|spawn| {
                    has_enemy_at(
                        centre,
                        spawn.first_id..spawn.first_id + u64::from(enemy.count),
                        context.world(),
                    )
                });
                let mark = EnemyMark { index, enemy, kind, centre, is_selected, is_covered };
                draw_enemy(context, mark, overlays, sketch);
            }
            // The picture of a decoration is part of the level, and is drawn with that.
            Entity::Marker(_)
                if picture.is_some() && entity_type.is_some_and(|own| own.role.is_scenery()) => {}
            Entity::Marker(_) if let Some(frame) = picture => {
                pictures.draw(frame, entity.position(), PROMINENT_ENEMY_OPACITY, sketch);
                sketch.rect(extent, palette::CLEAR, Pen::new(1.0, palette::MARKER.faded(0.6)));
            }
            Entity::Pickup(_) if let Some(frame) = picture => {
                pictures.draw(frame, entity.position(), START_OPACITY, sketch);
            }
            Entity::Pickup(pickup) if pickup.sets.is_some() => {
                actors::draw_key(entity.position(), START_OPACITY, sketch);
            }
            Entity::Block(block) => blocks::draw(block, is_selected, sketch),
            Entity::Pickup(pickup) => {
                actors::draw_pickup(pickup.kind, entity.position(), START_OPACITY, sketch);
            }
            Entity::Marker(_) => draw_marker(entity.position(), name_or_type(entity), sketch),
            Entity::Region(region) => draw_region(region, name_or_type(entity), sketch),
            // A body has no mark for its start.
            Entity::Body(_) => {}
        }
        if is_selected && selected.len() > 1 && sketch.wants_speck(extent.size().x / 2.0) {
            sketch.speck(extent.centre(), extent.size().x / 2.0, palette::SELECTION);
        } else if is_selected {
            sketch.dashed_rect(extent.grown(sketch.px_from_points(3.0)), SELECTED);
        }
    }
    draw_rings_around_live_actors(&selected, context.world(), sketch);

    if let [index] = selected[..]
        && !context.toolbox.tool.works_on_cells()
    {
        blocks::draw_wires(&map.entities[index], map, sketch);
        let centre = map.entities[index].position();
        let scroll_offset = gizmos::scroll_offset(context, index);
        for (handle, at) in gizmos::of_selection(context) {
            draw_handle(handle, centre, at + scroll_offset, sketch);
        }
    }
}

fn name_or_type(entity: &Entity) -> &str {
    entity.type_name().filter(|_| entity.name().is_empty()).unwrap_or(entity.name())
}

/// Draws a faint player at `start`, unless the live player would cover it.
fn draw_player_start(
    start: Vec2,
    is_selected: bool,
    context: &ToolContext<'_>,
    sketch: &mut Sketch,
) {
    let world = context.world();
    if world.player_state().centre().distance(start) > PLAYER_RADIUS_PX {
        actors::draw_player(world, &context.pictures(), start, START_OPACITY, sketch);
    }
    if is_selected {
        let half_size = Vec2::splat(PLAYER_RADIUS_PX + sketch.px_from_points(5.0));
        sketch.dashed_rect(Aabb::around(start, half_size), SELECTED);
    }
}

/// Draws a ring around each enemy and body that one of `entities` has spawned. `entities` are
/// indices into the map's entities, and must be sorted.
fn draw_rings_around_live_actors(entities: &[usize], world: &World, sketch: &mut Sketch) {
    if entities.is_empty() {
        return;
    }
    for actor in world.enemies().chain(world.bodies()) {
        let entity = world.level.spawn_table().entity_of(actor.id.0);
        if entity.is_some_and(|index| entities.binary_search(&index).is_ok()) {
            let radius = actor.hit_radius + sketch.px_from_points(2.0);
            sketch.circle(actor.position.into(), radius, palette::CLEAR, FAINT);
        }
    }
}

/// Whether a live enemy with one of these ids stands exactly at `point`.
fn has_enemy_at(point: Vec2, ids: Range<u64>, world: &World) -> bool {
    let enemies = world.enemy_states();
    let first = enemies.partition_point(|live| live.id.0 < ids.start);
    let mut formation = enemies[first..].iter().take_while(|live| live.id.0 < ids.end);
    formation.any(|live| live.circle.centre == point)
}

/// A placement of an enemy, as the canvas shows it.
struct EnemyMark<'a> {
    /// Its index among the map's entities.
    index: usize,
    enemy: &'a Enemy,
    kind: &'a EnemyType,
    centre: Vec2,
    is_selected: bool,
    /// Whether its live enemy stands on it.
    is_covered: bool,
}

/// Draws an enemy's path, its label, and a mark where it starts.
fn draw_enemy(
    context: &ToolContext<'_>,
    EnemyMark { index, enemy, kind, centre, is_selected, is_covered }: EnemyMark<'_>,
    overlays: Overlays,
    sketch: &mut Sketch,
) {
    let tool = context.toolbox.tool;
    let path: Vec<Vec2> =
        Route::of_kind(enemy, kind).points().map(|offset| centre + offset).collect();
    if is_selected || (overlays.has(Overlay::Paths) && !tool.works_on_cells()) {
        let pen =
            if is_selected { SELECTED } else { Pen::new(1.0, Ink::from(kind.colour).faded(0.22)) };
        for piece in path.windows(2) {
            sketch.line(piece[0], piece[1], pen);
        }
    }

    if !is_covered {
        let opacity = if !enemy.difficulties.include(context.preview.rank) {
            ABSENT_ENEMY_OPACITY
        } else if is_selected || tool == Tool::Enemy {
            PROMINENT_ENEMY_OPACITY
        } else {
            ENEMY_OPACITY
        };
        draw_start(centre, kind, opacity, sketch);
    }

    // A walker's arrow lies beside it.
    let label_side = if kind.walker.is_some() { Vec2::NEG_Y } else { Vec2::X };
    let label_anchor = centre + label_side * kind.radius;
    let broken_links = context.level().broken_links();
    let lacks_pattern = kind
        .phases
        .iter()
        .any(|phase| broken_links.iter().any(|broken| broken.link == phase.pattern));
    if lacks_pattern {
        sketch.cross(centre, 8.0, Pen::new(2.0, palette::ERROR));
        sketch.label(label_anchor, label_side, "pattern missing".to_owned(), palette::ERROR);
    } else if is_selected && (enemy.count > 1 || enemy.entry != Entry::InView || !is_covered) {
        let title = titles::of_wave(enemy, index, context.preview);
        sketch.label(label_anchor, label_side, title, palette::SELECTION);
    }
}

/// Draws a dashed ring with a cross in it. Only an enemy that is in play has its hull.
fn draw_start(centre: Vec2, kind: &EnemyType, opacity: f32, sketch: &mut Sketch) {
    let ink = Ink::from(kind.colour).faded(opacity);
    if sketch.wants_speck(kind.radius) {
        sketch.speck(centre, kind.radius / 2.0, ink.faded(0.5));
        return;
    }
    sketch.dashed_circle(centre, kind.radius, Pen::new(1.0, ink));
    sketch.cross(centre, 2.0, Pen::new(1.0, ink));
}

fn draw_marker(at: Vec2, name: &str, sketch: &mut Sketch) {
    let ink = palette::MARKER;
    let speck_radius = sketch.px_from_points(2.0);
    if sketch.wants_speck(speck_radius) {
        sketch.speck(at, speck_radius, ink);
        return;
    }
    sketch.circle(at, sketch.px_from_points(5.0), ink.faded(0.3), Pen::new(1.5, ink));
    let title = if name.is_empty() { "marker" } else { name };
    sketch.label(at + Vec2::X * sketch.px_from_points(3.0), Vec2::X, title.to_owned(), ink);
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

/// Draws one handle at `at`. `centre` is the position of the entity that it belongs to.
fn draw_handle(handle: Handle, centre: Vec2, at: Vec2, sketch: &mut Sketch) {
    match handle {
        // These are drawn with their lines.
        Handle::Field(_) => {}
        Handle::Velocity(_) | Handle::Pace(_) => sketch.arrow(centre, at, SELECTED),
        Handle::NewPoint(..) => draw_path_point(at, true, sketch),
        Handle::Point(..) => draw_path_point(at, false, sketch),
        _ => sketch.circle(at, sketch.px_from_points(3.5), palette::PLAYFIELD, SELECTED),
    }
}
