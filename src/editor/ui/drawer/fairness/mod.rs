//! The Fairness page. Nothing is worked out while it is hidden.

mod charts;
mod dodging;
mod jumping;

use egui::{ProgressBar, Ui, vec2};

use crate::editor::preview::{Fairness, Preview};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::workspace::Camera;
use crate::map::PlayerMover;

const LABEL_WIDTH: f32 = 112.0;

pub fn show(ui: &mut Ui, fairness: &mut Fairness, preview: &mut Preview, camera: &mut Camera) {
    let Some(analysis) = &fairness.analysis else {
        // The analysis starts later in this frame.
        ui.request_repaint();
        return;
    };
    let findings = analysis.findings.clone();
    let level = analysis.level.clone();
    ui.spacing_mut().item_spacing.y = 2.0;
    match level.map().player.mover {
        PlayerMover::Ship(_) => dodging::show(ui, &findings, fairness, preview),
        PlayerMover::Platformer(_) => {
            jumping::show(ui, &findings, &level, fairness, preview, camera)
        }
    }
}

/// A finding, with its name in a column and its meaning as a tooltip.
fn row(ui: &mut Ui, name: &str, help: &str, show_finding: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), *ui.layout(), |ui| {
            ui.set_min_size(vec2(LABEL_WIDTH, ROW_HEIGHT));
            ui.weak(name).on_hover_text(help);
        });
        show_finding(ui);
    });
}

/// Says whether there is any left. `total` is what the progress counts up to, where that is known.
fn show_work(ui: &mut Ui, fairness: &mut Fairness, total: Option<u32>) -> bool {
    if fairness.analysis.as_ref().is_none_or(|analysis| analysis.findings.are_complete()) {
        return false;
    }
    ui.horizontal(|ui| {
        if !fairness.is_working() {
            if ui.button("Start again").clicked() {
                fairness.clear();
            }
            return;
        }
        let done = fairness.progress();
        match total {
            Some(total) => ui.add(
                ProgressBar::new(done as f32 / total as f32)
                    .desired_width(200.0)
                    .desired_height(8.0),
            ),
            None => ui.label(format!("Searching: {done} footholds so far")),
        };
        if ui.button("Cancel").clicked() {
            fairness.cancel();
        }
    });
    true
}
