//! What the parts of the page share.

use egui::{Color32, ProgressBar, Ui, vec2};

use crate::editor::preview::{Fairness, Preview, Timetable};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::fairness::{Change, Moment, Trial};

const NAME_SIZE: egui::Vec2 = vec2(108.0, ROW_HEIGHT);

/// Shows a finding, with its name in a column and its meaning as a tooltip.
pub fn finding_row(ui: &mut Ui, name: &str, help: &str, show_finding: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(NAME_SIZE, *ui.layout(), |ui| {
            ui.set_min_size(NAME_SIZE);
            ui.weak(name).on_hover_text(help);
        });
        show_finding(ui);
    });
}

/// The colour in which a change from the saved version is written.
pub fn colour_of(change: Change, ui: &Ui) -> Color32 {
    let colours = colours(ui);
    match change {
        Change::Easier => colours.series[2],
        Change::Harder => colours.error,
        Change::Unclear => colours.weak_text,
    }
}

/// Says what [`go_to`] will do.
pub fn help_on_going(moment: Moment, timetable: &Timetable) -> &'static str {
    if timetable.frame_of(moment).is_some() {
        "Click to go there."
    } else {
        "The recorded input never gets there. A click replaces it with the expert pilot's flight."
    }
}

/// Puts the playhead on a moment. If the recorded input never gets there, a pilot's takes its place.
pub fn go_to(moment: Moment, trial: &Trial, timetable: &Timetable, preview: &mut Preview) {
    if let Some(frame) = timetable.frame_of(moment) {
        preview.pause_at(frame);
        return;
    }
    let Some(flight) = trial.example.get() else { return };
    let gaps = (1..)
        .zip(flight)
        .filter_map(|(frame, flown)| Some((flown.moment.frames_from(moment)?, frame)));
    if let Some((_, frame)) = gaps.min() {
        let inputs = flight.iter().map(|flown| flown.input).collect();
        preview.play_recording(preview.seed, preview.rank, inputs);
        preview.pause_at(frame);
    }
}

/// Whether an analysis has begun and has findings still to make.
pub fn is_unfinished(fairness: &Fairness) -> bool {
    fairness.analysis.as_ref().is_some_and(|analysis| !analysis.findings.are_complete())
}

/// What the progress of an analysis counts.
#[derive(Clone, Copy)]
pub enum Progress {
    Frames { total: u32 },
    Footholds,
}

/// Shows how far an unfinished analysis is, with a button to cancel it or to start it again.
pub fn show_progress(ui: &mut Ui, fairness: &mut Fairness, progress: Progress) {
    ui.horizontal(|ui| {
        if !fairness.is_working() {
            if ui.button("Start again").clicked() {
                fairness.clear();
            }
            return;
        }
        let done = fairness.progress();
        match progress {
            Progress::Frames { total } => {
                let bar = ProgressBar::new(done as f32 / total as f32);
                ui.add(bar.desired_width(200.0).desired_height(8.0));
            }
            Progress::Footholds => {
                ui.label(format!("Searching: {done} footholds so far"));
            }
        }
        if ui.button("Cancel").clicked() {
            fairness.cancel();
        }
    });
}
