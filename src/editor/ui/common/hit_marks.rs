//! The bars on a timeline that show when the model pilots are hit.

use egui::{Rangef, Rect, Ui};

use crate::editor::preview::Preview;
use crate::editor::support::theme::colours;
use crate::fairness::Trial;

const BAR_WIDTH: f32 = 4.0;
/// The tallest bar is at full height only if it has this many hits in a run.
const MIN_FULL_HITS: f32 = 0.3;

/// Paints bars that stand on the bottom of `area`, across which `frames` run.
pub fn paint_hit_marks(ui: &Ui, area: Rect, frames: Rangef, trial: &Trial, preview: &Preview) {
    let timetable = preview.timetable();
    let tally = trial.chosen();
    let mut bars = vec![0.0; (area.width() / BAR_WIDTH).max(0.0) as usize + 1];
    for hit in &tally.kept_hits {
        if let Some(frame) = timetable.frame_of(hit.moment)
            && frames.contains(frame as f32)
        {
            let x = egui::remap(frame as f32, frames, 0.0..=area.width());
            if let Some(bar) = bars.get_mut((x / BAR_WIDTH) as usize) {
                *bar += 1.0 / tally.kept_runs as f32;
            }
        }
    }
    let full_hits = bars.iter().copied().fold(MIN_FULL_HITS, f32::max);
    for (index, &hits) in bars.iter().enumerate().filter(|&(_, &hits)| hits > 0.0) {
        let left = area.left() + index as f32 * BAR_WIDTH;
        let top = area.bottom() - (area.height() * hits / full_hits).max(1.0);
        let bar = Rect::from_x_y_ranges(left..=left + BAR_WIDTH - 1.0, top..=area.bottom());
        ui.painter().rect_filled(bar, 0.0, colours(ui).error);
    }
}
