//! A track for each emitter, with the volleys that it really fires.

use std::ops::Range;

use egui::{Color32, ScrollArea, Ui};

use super::event_track;
use super::events::StepRow;
use super::handles::Handles;
use super::lane::{Lane, NamedRow, legible};
use super::scale::Scale;
use super::schedule::Schedule;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::{Preview, lookup, titles};
use crate::editor::tools::state::ToolContext;
use crate::level::Level;
use crate::pattern::Trigger;

pub const HEIGHT: f32 = 17.0;

struct Track {
    /// The emitter's index in the level's program.
    emitter: usize,
    /// For each point of the lane's width, whether the emitter fires there.
    fires: Vec<bool>,
}

/// Returns how many rows a pattern of the level's program has.
pub fn row_count(level: &Level, pattern: usize) -> usize {
    let (_, written) = &level.patterns()[pattern];
    StepRow::of_pattern(level, pattern).len()
        + written.events.len()
        + level.program().patterns[pattern].emitters.len()
}

/// Shows a pattern's steps, signals and events, and then the tracks of its emitters.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, scale: Scale, pattern: usize) {
    let level = &context.live.level;
    let compiled = &level.program().patterns[pattern];
    let step_rows = StepRow::of_pattern(level, pattern);
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, HEIGHT, row_count(level, pattern), |ui, rows| {
        for row in step_rows.iter().take(rows.end).skip(rows.start) {
            row.show(ui, context, scale, compiled.ops.clone(), HEIGHT);
        }
        let (_, written) = &level.patterns()[pattern];
        let slot = context.editing.selected().pattern_slot().flatten();
        for (index, event) in written.events.iter().enumerate() {
            if rows.contains(&(step_rows.len() + index)) {
                let item = Item::Event(slot, index);
                ui.push_id(item, |ui| event_track::show(ui, context, scale, item, event, HEIGHT));
            }
        }
        let first_track = step_rows.len() + written.events.len();
        let emitter_at = |row: usize| compiled.emitters.start + row.saturating_sub(first_track);
        let rank = context.preview.rank;
        for track in tracks_of(emitter_at(rows.start)..emitter_at(rows.end), context.preview, scale)
        {
            ui.push_id(track.emitter, |ui| {
                track.show(ui, &mut context.editing, level, rank, scale);
            });
        }
    });
}

/// Finds the volleys of all these emitters in one walk over the frames on show.
fn tracks_of(emitters: Range<usize>, preview: &Preview, scale: Scale) -> Vec<Track> {
    let width = scale.x.span().max(0.0) as usize + 1;
    let mut tracks: Vec<Track> =
        emitters.clone().map(|emitter| Track { emitter, fires: vec![false; width] }).collect();
    // The first sample is that of frame 1.
    let first_sample = (scale.frames.min as usize).saturating_sub(1);
    let sample_count = scale.frames.span() as usize + 1;
    preview.with_samples(|samples| {
        for (index, sample) in samples.iter().enumerate().skip(first_sample).take(sample_count) {
            let column = (scale.x_of((index + 1) as f32) - scale.x.min).round();
            if !(0.0..width as f32).contains(&column) {
                continue;
            }
            for emitter in sample.fired.iter().map(|&emitter| emitter as usize) {
                if emitters.contains(&emitter) {
                    tracks[emitter - emitters.start].fires[column as usize] = true;
                }
            }
        }
    });
    tracks
}

impl Track {
    fn show(&self, ui: &mut Ui, editing: &mut Editing<'_>, level: &Level, rank: f32, scale: Scale) {
        let Some(item) = lookup::item_of_emitter(editing.document(), level, self.emitter) else {
            return;
        };
        let compiled = &level.program().emitters[self.emitter];
        let spec = &compiled.spec;
        let is_root = level.program().patterns[compiled.pattern].roots.contains(&self.emitter);
        let is_selected = matches!(item, Item::Emitter(..)) && editing.selection().has(item);
        let name = titles::of_compiled_emitter(self.emitter, level);
        let indent = if is_root { 0.0 } else { 12.0 };
        let (row, lane) =
            NamedRow { name: &name, kind: "Track", height: HEIGHT, indent, is_selected }
                .show(ui, scale);
        if row.clicked() {
            editing.select(item);
        }

        let [red, green, blue] = spec.bullet.first_of_palette().unwrap_or(spec.bullet.colour).0;
        let colour = legible(ui, Color32::from_rgb(red, green, blue));
        self.paint_volleys(ui, lane, colour);

        // A child's times count from each parent's birth, so they have no one place here.
        let timing = &spec.timing;
        if is_root && timing.trigger == Trigger::Alive && matches!(item, Item::Emitter(..)) {
            let schedule = Schedule::of(timing, rank);
            Handles { item, name: &name, timing, schedule, lane }.show(ui, editing, colour);
        }
    }

    fn paint_volleys(&self, ui: &Ui, lane: Lane, colour: Color32) {
        let y_range = lane.rect.y_range().shrink(4.0);
        for (column, &fires) in self.fires.iter().enumerate() {
            if fires {
                ui.painter().vline(lane.rect.left() + column as f32, y_range, (1.0, colour));
            }
        }
    }
}
