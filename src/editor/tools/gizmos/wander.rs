//! The corners of the box in which an enemy wanders.

use super::rounded;
use crate::document::Document;
use crate::editor::preview::lookup;
use crate::editor::tools::state::{ToolContext, WanderGizmo};
use crate::math::{Aabb, Vec2, vec2};
use crate::schema::Field;

/// Returns the home and the handedness of an enemy that runs the pattern which the selection is in.
pub(super) fn home_of_enemy(context: &ToolContext<'_>) -> Option<(Vec2, f32)> {
    let pattern = lookup::pattern_of(context.editing.selected(), context.level())?;
    let enemies = context.world().enemy_states();
    let enemy = enemies.iter().find(|enemy| enemy.pattern == Some(pattern))?;
    Some((enemy.motion.home, enemy.motion.handedness))
}

/// The four corners, if the pattern that the selection is in has a box.
pub fn gizmos(context: &ToolContext<'_>) -> Option<[WanderGizmo; 4]> {
    let slot = context.editing.selected().pattern_slot()?;
    let wander = context.editing.document().pattern(slot)?.wander.as_ref()?;
    let (home, handedness) = home_of_enemy(context)?;
    let centre = home + Vec2::from(wander.centre) * vec2(handedness, 1.0);
    let sides = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    Some(sides.map(|side| {
        let to_corner = side * Vec2::from(wander.size) / 2.0;
        WanderGizmo { at: centre + to_corner, opposite: centre - to_corner, slot, home, handedness }
    }))
}

pub(super) fn move_to(gizmo: WanderGizmo, at: Vec2, document: &mut Document) {
    let Some(wander) = document.pattern_mut(gizmo.slot).and_then(|it| it.wander.as_mut()) else {
        return;
    };
    let limit = Vec2::splat(Field::MAX_LENGTH_PX / 2.0);
    let from_home = |place: Vec2| {
        rounded((place - gizmo.home) * vec2(gizmo.handedness, 1.0)).clamp(-limit, limit)
    };
    let area = Aabb::between(from_home(gizmo.opposite), from_home(at));
    wander.centre = (area.centre() + Vec2::ZERO).into();
    wander.size = area.size().into();
}
