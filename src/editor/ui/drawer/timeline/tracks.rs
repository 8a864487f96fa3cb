//! A track for each emitter, with the volleys that it really fires.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::handles::Handles;
use super::lane::{Lane, NameCell, legible};
use super::scale::Scale;
use super::schedule::Schedule;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::{Preview, lookup};
use crate::level::Level;
use crate::pattern::Trigger;

const HEIGHT: f32 = 20.0;

struct Track {
    /// The emitter's index in the level's program.
    emitter: usize,
    /// For each point of the lane's width, whether the emitter fires there.
    fires: Vec<bool>,
}

/// Shows the tracks of these emitters of the level's program.
pub fn show(
    ui: &mut Ui,
    editing: &mut Editing<'_>,
    level: &Level,
    preview: &Preview,
    scale: Scale,
    emitters: Range<usize>,
) {
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, HEIGHT, emitters.len(), |ui, rows| {
        let visible = emitters.start + rows.start..emitters.start + rows.end;
        for track in tracks_of(visible, preview, scale) {
            ui.push_id(track.emitter, |ui| track.show(ui, editing, level, preview.rank, scale));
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
        let is_selected = lookup::emitter_of(editing.selected(), level) == Some(self.emitter);
        let name = if spec.name.is_empty() {
            format!("Emitter {}", self.emitter + 1)
        } else {
            spec.name.clone()
        };
        let indent = if is_root { 6.0 } else { 18.0 };
        let row = named_row(ui, &name, indent, is_selected);
        if row.clicked() {
            editing.select(item);
        }

        let lane = Lane::in_row(row.rect, scale);
        let [red, green, blue] = spec.bullet.first_colour().0;
        let colour = legible(ui, Color32::from_rgb(red, green, blue));
        lane.paint_background(ui);
        self.paint_volleys(ui, lane, colour);

        // A child's times count from each parent's birth, so they have no one place here.
        let timing = &spec.timing;
        if is_root && timing.trigger == Trigger::Alive && matches!(item, Item::Emitter(..)) {
            let schedule = Schedule::of(timing, rank);
            Handles { item, name: &name, timing, schedule, lane }.show(ui, editing, colour);
        }
    }

    fn paint_volleys(&self, ui: &Ui, lane: Lane, colour: Color32) {
        let y_range = lane.rect.y_range().shrink(5.0);
        for (column, &fires) in self.fires.iter().enumerate() {
            if fires {
                ui.painter().vline(lane.rect.left() + column as f32, y_range, (1.0, colour));
            }
        }
    }
}

fn named_row(ui: &mut Ui, name: &str, indent: f32, is_selected: bool) -> Response {
    let (_, row) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    row.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Track {name}")));
    let cell = NameCell::paint(ui, &row, is_selected);
    let at = cell.rect.left_center() + vec2(indent, 0.0);
    let painter = ui.painter_at(cell.rect.shrink(2.0));
    painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(12.5), cell.text_colour);
    row
}
