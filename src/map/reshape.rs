//! Changes to a whole map: its size, and the length of its stage.

use super::{Camera, Entity, Entry, Map, ScrollTable, Tiles};
use crate::collision::tiles::CellGrid;
use crate::math::{IVec2, Vec2};
use crate::value::{Axis, Value};

impl Map {
    /// Gives the map another size, and moves all that is on it `by` this many cells.
    pub fn resize(&mut self, size: IVec2, by: IVec2) -> Result<(), String> {
        CellGrid::check_size(size.x.max(0) as usize, size.y.max(0) as usize)?;
        let by_px = by.as_vec2() * Vec2::from(self.cell_size);
        self.cells = self.cells.shifted(size, by);
        for index in 0..self.layers.len() {
            let cell_size = self.cell_size_of(&self.layers[index]);
            let by = (by_px / cell_size).round();
            let layer = &mut self.layers[index];
            layer.offset = (Vec2::from(layer.offset) + (by_px - by * cell_size)).into();
            let tiles = std::mem::take(&mut layer.tiles);
            let size = self.cells_to_cover(&self.layers[index]);
            Tiles::check_size(size)?;
            self.layers[index].tiles = Tiles(tiles.0.shifted(size, by.as_ivec2()));
        }
        self.move_positions(|position| position + by_px);
        Ok(())
    }

    fn move_positions(&mut self, to: impl Fn(Vec2) -> Vec2) {
        self.entities.iter_mut().for_each(|entity| entity.set_position(to(entity.position())));
        self.player.position = to(self.player.position.into()).into();
    }

    /// For a flyer that enters on a frame, where the screen is then.
    fn screen_of(&self, entity: &Entity, scroll_table: &ScrollTable) -> Option<Vec2> {
        let enemy = entity.enemy().filter(|enemy| !self.type_of(enemy).ground)?;
        if let Entry::Frame(clock) = enemy.entry {
            Some(scroll_table.camera_at(clock).min.round())
        } else {
            None
        }
    }

    /// After a change of the scroll or of entry frames, puts each timed flyer back where it was on
    /// the screen. One that has been moved as well is left alone.
    pub fn keep_waves_on_screen(&mut self, before: &Self) {
        let entries = |map: &Self| {
            map.entities
                .iter()
                .map(|entity| entity.enemy().map(|enemy| enemy.entry))
                .collect::<Vec<_>>()
        };
        let scroll = |map: &Self| {
            (map.scrolling().cloned(), map.bounds(), map.player.position, entries(map))
        };
        if self.entities.len() == before.entities.len()
            && self.scrolling().is_some()
            && scroll(self) != scroll(before)
        {
            self.place_waves_as(before, |now, then| now == then);
        }
    }

    fn place_waves_as(&mut self, before: &Self, is_due: impl Fn(Vec2, Vec2) -> bool) {
        let (Some(now), Some(then)) = (self.scroll_table(), before.scroll_table()) else {
            return;
        };
        for (index, old) in before.entities.iter().enumerate() {
            if let (Some(screen), Some(old_screen)) =
                (self.screen_of(&self.entities[index], &now), before.screen_of(old, &then))
                && is_due(self.entities[index].position(), old.position())
            {
                self.entities[index].set_position(old.position() + (screen - old_screen));
            }
        }
    }

    /// Inserts `frames` after frame `at` of the stage's clock, or removes them if that is negative.
    /// Later waves move with the time, and those within a removed stretch go with it. If
    /// `stretches`, a scrolling map grows or shrinks at the leading edge of the screen to match.
    pub fn splice_time(&mut self, at: u32, frames: i32, stretches: bool) -> Result<(), String> {
        let before = self.clone();
        let end = at + frames.min(0).unsigned_abs();
        let shifted = |clock: f32| {
            if clock <= at as f32 { clock } else { (clock + frames as f32).max(at as f32) }
        };
        let mut is_cut = vec![false; self.entities.len()];
        for (entity, is_cut) in self.entities.iter_mut().zip(&mut is_cut) {
            if let Some(Entry::Frame(clock)) = entity.enemy_mut().map(|enemy| &mut enemy.entry) {
                *is_cut = at < *clock && *clock <= end;
                *clock = shifted(*clock as f32) as u32;
            }
        }
        if let Camera::Scrolling(scrolling) = &mut self.camera
            && let Value::Curve(curve) = &mut scrolling.speed
            && curve.over == Axis::Frame
        {
            std::sync::Arc::make_mut(curve)
                .keys
                .iter_mut()
                .for_each(|key| key.at = shifted(key.at));
        }
        if let (Some(scroll_table), true) = (before.scroll_table(), stretches) {
            let speed = scroll_table.way_at(at + 1) - scroll_table.way_at(at);
            let by_px = if frames > 0 {
                speed * frames as f32
            } else {
                scroll_table.way_at(at) - scroll_table.way_at(end)
            };
            let is_gone = self.stretch(&scroll_table, at, by_px)?;
            for (old, is_cut) in before.entities.iter().zip(&mut is_cut) {
                *is_cut |=
                    before.screen_of(old, &scroll_table).is_none() && is_gone(old.position());
            }
        }
        self.place_waves_as(&before, |_, _| true);
        let mut is_cut = is_cut.into_iter();
        self.entities.retain(|_| is_cut.next() == Some(false));
        Ok(())
    }

    /// Adds or removes lines of cells just ahead of the screen. Returns which positions were removed.
    fn stretch(
        &mut self,
        scroll_table: &ScrollTable,
        clock: u32,
        by_px: f32,
    ) -> Result<impl Fn(Vec2) -> bool + use<>, String> {
        let camera = scroll_table.camera_at(clock);
        let forward = scroll_table.rail.forward;
        let axis = usize::from(forward.x == 0.0);
        let cell_px = self.cell_size[axis];
        let lines = self.cells.size()[axis];
        let count = (by_px / cell_px).round() as i32;
        let first = if forward[axis] > 0.0 {
            (camera.max[axis] / cell_px).ceil() as i32
        } else {
            (camera.min[axis] / cell_px).floor() as i32 + count.min(0)
        };
        let first = first.clamp(0, lines - 1);
        let count = count.max(-(scroll_table.rail.length_px / cell_px) as i32);
        let size = self.cells.size() + IVec2::AXES[axis] * count;
        CellGrid::check_size(size.x as usize, size.y as usize)?;
        let first_px = first as f32 * cell_px;
        let by_px = count as f32 * cell_px;
        for index in 0..self.layers.len() {
            let layer = &self.layers[index];
            let size = self.grid_size_of(&self.layers[index]);
            let [first, count] = [first_px - layer.offset[axis], by_px]
                .map(|px| (px / self.cell_size_of(layer)[axis]).round() as i32);
            Tiles::check_size((size + IVec2::AXES[axis] * count).max(IVec2::ONE))?;
            let tiles = &mut self.layers[index].tiles;
            tiles.grow_to(size);
            tiles.0 = tiles.0.stretched(axis, first.max(0), count);
        }
        self.cells = self.cells.stretched(axis, first, count);
        self.move_positions(|position| {
            if position[axis] < first_px { position } else { position + Vec2::AXES[axis] * by_px }
        });
        Ok(move |position: Vec2| (first_px..first_px - by_px).contains(&position[axis]))
    }
}
