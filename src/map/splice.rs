//! Changes to the timing of a stage.
//!
//! A *wave* is a flyer that enters on a frame. Its position is saved on the map, but what the
//! designer chose is its place on the screen as it enters. So whatever changes where the screen is
//! on that frame must move the wave by as much.
//!
//! Splicing time therefore has three passes. First everything that is timed moves: entry frames,
//! and the keys of the scroll speed. Then the map may gain or lose the distance that the camera
//! covers in that time, just beyond the screen, so that later walls and ground enemies still meet
//! the same waves. Last each wave is put back on its screen, by comparing the scroll before and after.

use std::sync::Arc;

use super::reshape::Stretch;
use super::{Camera, Entity, Entry, Map, ScrollTable};
use crate::math::Vec2;
use crate::value::{Axis, Value};

/// Frames that are inserted into a stage's clock, or removed from it.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    /// The last frame that stays as it is.
    pub at: u32,
    /// How many frames are inserted, or if negative removed.
    pub frames: i32,
}

impl Splice {
    /// The last frame that is removed, or `at` if none is.
    fn end(self) -> u32 {
        self.at + self.frames.min(0).unsigned_abs()
    }

    fn removes(self, clock: u32) -> bool {
        self.at < clock && clock <= self.end()
    }

    /// What a time becomes. One that is removed falls on the cut.
    fn shifted(self, clock: f32) -> f32 {
        let at = self.at as f32;
        if clock <= at { clock } else { (clock + self.frames as f32).max(at) }
    }
}

pub(super) fn splice_time(map: &mut Map, splice: Splice, stretches: bool) -> Result<(), String> {
    let before = map.clone();
    shift_times(map, splice);
    let mut is_removed: Vec<bool> = before
        .entities
        .iter()
        .map(
            |entity| matches!(entry_of(entity), Some(Entry::Frame(clock)) if splice.removes(clock)),
        )
        .collect();

    if stretches && let Some(scroll_table) = before.scroll_table() {
        let stretch = matching_stretch(&before, &scroll_table, splice);
        stretch.apply(map)?;
        for (entity, is_removed) in before.entities.iter().zip(&mut is_removed) {
            let is_wave = wave_clock(&before, entity).is_some();
            *is_removed |= !is_wave && stretch.removes(&before, entity.position());
        }
    }

    move_waves(map, &before, |_, _| true);
    super::pin_keys(map);
    let mut is_removed = is_removed.into_iter();
    map.entities.retain(|_| is_removed.next() == Some(false));
    super::settle_keys(map, usize::MAX);
    Ok(())
}

fn shift_times(map: &mut Map, splice: Splice) {
    for enemy in map.entities.iter_mut().filter_map(Entity::enemy_mut) {
        if let Entry::Frame(clock) = &mut enemy.entry {
            *clock = splice.shifted(*clock as f32) as u32;
        }
    }
    if let Camera::Scrolling(scrolling) = &mut map.camera
        && let Value::Curve(curve) = &mut scrolling.speed
        && curve.over == Axis::Frame
    {
        for key in &mut Arc::make_mut(curve).keys {
            key.at = splice.shifted(key.at);
        }
    }
}

/// The lines just ahead of the screen that the camera covers in the spliced time.
fn matching_stretch(map: &Map, scroll_table: &ScrollTable, splice: Splice) -> Stretch {
    let distance_px = scroll_table.distance_at(splice.at);
    let by_px = if splice.frames > 0 {
        let speed = scroll_table.distance_at(splice.at + 1) - distance_px;
        speed * splice.frames as f32
    } else {
        distance_px - scroll_table.distance_at(splice.end())
    };
    let rail = &scroll_table.rail;
    let axis = usize::from(rail.forward.x == 0.0);
    let cell_px = map.cell_size[axis];
    let count = (by_px / cell_px).round() as i32;

    let camera = scroll_table.camera_at(splice.at);
    let first = if rail.forward[axis] > 0.0 {
        (camera.max[axis] / cell_px).ceil() as i32
    } else {
        // Ahead is towards 0, so lines that are removed end at the screen rather than start there.
        (camera.min[axis] / cell_px).floor() as i32 + count.min(0)
    };
    let last_line = map.cells.size()[axis] - 1;
    // One screen always stays.
    let removable = (rail.length_px / cell_px) as i32;
    Stretch { axis, first: first.clamp(0, last_line), count: count.max(-removable) }
}

pub(super) fn keep_waves_on_screen(map: &mut Map, before: &Map) {
    if map.entities.len() != before.entities.len() || map.scrolling().is_none() {
        return;
    }
    let has_same_scroll = map.scrolling() == before.scrolling()
        && map.bounds() == before.bounds()
        && map.player.position == before.player.position;
    let has_same_entries =
        map.entities.iter().map(entry_of).eq(before.entities.iter().map(entry_of));
    if !has_same_scroll || !has_same_entries {
        move_waves(map, before, |position, old_position| position == old_position);
    }
}

/// Gives waves the places on the screen that they have in `before`, which has the same entities.
/// `should_move` chooses them by their present and their old position.
fn move_waves(map: &mut Map, before: &Map, should_move: impl Fn(Vec2, Vec2) -> bool) {
    let Some(scroll_table) = map.scroll_table() else { return };
    let Some(old_scroll_table) = before.scroll_table() else { return };
    for (index, old) in before.entities.iter().enumerate() {
        if let Some(clock) = wave_clock(map, &map.entities[index])
            && let Some(old_clock) = wave_clock(before, old)
            && should_move(map.entities[index].position(), old.position())
        {
            // Rounding keeps whole positions whole.
            let screen = scroll_table.camera_at(clock).min.round();
            let old_screen = old_scroll_table.camera_at(old_clock).min.round();
            map.entities[index].set_position(old.position() + (screen - old_screen));
        }
    }
}

fn entry_of(entity: &Entity) -> Option<Entry> {
    entity.enemy().map(|enemy| enemy.entry)
}

/// The frame on which an entity enters, if it is a wave.
pub fn wave_clock(map: &Map, entity: &Entity) -> Option<u32> {
    let enemy = entity.enemy()?;
    match enemy.entry {
        Entry::Frame(clock) if !map.type_of(enemy).is_on_ground() => Some(clock),
        _ => None,
    }
}
