//! What the pages for a ship and for a platformer hero share.

use egui::{ProgressBar, Ui, vec2};

use crate::editor::preview::Fairness;
use crate::editor::support::theme::ROW_HEIGHT;

const NAME_SIZE: egui::Vec2 = vec2(112.0, ROW_HEIGHT);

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
