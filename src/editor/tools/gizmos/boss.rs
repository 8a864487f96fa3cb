//! The handles of an enemy type: its parts, where it flies in from, and where its pauses take it.

use super::rounded;
use crate::editor::model::Item;
use crate::editor::tools::state::{BossGizmo, BossOffset, ToolContext};
use crate::map::Map;
use crate::math::{Vec2, vec2};
use crate::schema::Field;

/// Where an enemy of a type is shown.
struct Standing {
    centre: Vec2,
    /// Where it would be without its own moves.
    placed: Vec2,
    handedness: f32,
}

/// The gizmos of the selected type or enemy. They stand on one that is in play, or else on a placement.
/// `scroll_offset` says how far from its place on the map an entity is shown.
pub fn gizmos(context: &ToolContext<'_>, scroll_offset: impl Fn(usize) -> Vec2) -> Vec<BossGizmo> {
    let Some(map) = context.editing.map() else { return Vec::new() };
    let (type_index, entity) = match context.editing.selected() {
        Item::EnemyType(index) => (Some(index), None),
        Item::Entity(index) if context.editing.selection().paths().len() == 1 => {
            let enemy = map.entities.get(index).and_then(|entity| entity.enemy());
            (enemy.and_then(|enemy| map.type_index(enemy)), Some(index))
        }
        _ => (None, None),
    };
    let Some(index) = type_index else { return Vec::new() };
    let kind = map.enemy_type(type_index);
    let mut offsets: Vec<(BossOffset, [f32; 2])> = Vec::new();
    for (place, part) in kind.parts.iter().enumerate() {
        offsets.push((BossOffset::Part(place), part.offset));
    }
    for (place, phase) in kind.phases.iter().enumerate() {
        if let Some(offset) = phase.pause.as_ref().and_then(|pause| pause.move_to) {
            offsets.push((BossOffset::Pause(place), offset));
        }
    }
    if let Some(entrance) = &kind.entrance {
        offsets.push((BossOffset::Entrance, entrance.from));
    }
    if offsets.is_empty() {
        return Vec::new();
    }
    let standing = live_standing(context, index, entity)
        .or_else(|| placed_standing(map, index, entity, scroll_offset));
    let Some(Standing { centre, placed, handedness }) = standing else { return Vec::new() };
    // A phase that plays alone has its enemy somewhere else than it is placed.
    if context.live.overrides.excerpt.is_some() {
        offsets.retain(|(offset, _)| matches!(offset, BossOffset::Part(_)));
    }
    let gizmo = |(offset, vector): (BossOffset, [f32; 2])| {
        let anchor = if let BossOffset::Part(_) = offset { centre } else { placed };
        let at = anchor + Vec2::from(vector) * vec2(handedness, 1.0);
        BossGizmo { at, kind: index, offset, anchor, handedness }
    };
    offsets.into_iter().map(gizmo).collect()
}

fn live_standing(
    context: &ToolContext<'_>,
    kind: usize,
    entity: Option<usize>,
) -> Option<Standing> {
    let world = context.world();
    let enemy = world.enemy_states().iter().find(|enemy| {
        enemy.type_index(&world.level) == Some(kind)
            && entity.is_none_or(|entity| entity == enemy.entity)
    })?;
    Some(Standing {
        centre: enemy.circle.centre,
        placed: enemy.motion.home - enemy.home_offset,
        handedness: enemy.motion.handedness,
    })
}

fn placed_standing(
    map: &Map,
    kind: usize,
    entity: Option<usize>,
    scroll_offset: impl Fn(usize) -> Vec2,
) -> Option<Standing> {
    let name = &map.enemy_types[kind].name;
    let is_of_type =
        |&index: &usize| map.entities[index].enemy().is_some_and(|it| it.kind == *name);
    let index = entity.or_else(|| (0..map.entities.len()).find(is_of_type))?;
    let enemy = map.entities[index].enemy()?;
    let centre = Vec2::from(enemy.position) + scroll_offset(index);
    Some(Standing { centre, placed: centre, handedness: enemy.handedness() })
}

pub(super) fn move_to(gizmo: BossGizmo, at: Vec2, map: &mut Map) -> Option<()> {
    let limit = Vec2::splat(Field::MAX_LENGTH_PX);
    let kind = map.enemy_types.get_mut(gizmo.kind)?;
    let offset = match gizmo.offset {
        BossOffset::Part(place) => &mut kind.parts.get_mut(place)?.offset,
        BossOffset::Entrance => &mut kind.entrance.as_mut()?.from,
        BossOffset::Pause(place) => kind.phases.get_mut(place)?.pause.as_mut()?.move_to.as_mut()?,
    };
    *offset =
        rounded((at - gizmo.anchor) * vec2(gizmo.handedness, 1.0)).clamp(-limit, limit).into();
    Some(())
}
