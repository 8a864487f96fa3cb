//! The Fairness page. Nothing is worked out while it is hidden.

mod charts;
mod dodging;
mod jumping;

use std::sync::atomic::Ordering::Relaxed;

use egui::{ProgressBar, Ui, vec2};

use crate::editor::analysis::Analysis;
use crate::editor::tab::Tab;
use crate::editor::theme::ROW_HEIGHT;
use crate::map::PlayerMover;

const LABEL_WIDTH: f32 = 112.0;

pub fn show(ui: &mut Ui, tab: &mut Tab) {
    let options = tab.preview.options();
    let frames = tab.preview.length;
    let is_first = tab.analysis.is_none();
    tab.analysis.take_if(|analysis| !analysis.is_of(&tab.level, options, frames));
    let analysis =
        tab.analysis.get_or_insert_with(|| Analysis::start(&tab.level, options, frames, is_first));
    let findings = analysis.findings.clone();
    ui.spacing_mut().item_spacing.y = 2.0;
    match tab.level.0.map.player.mover {
        PlayerMover::Ship(_) => dodging::show(ui, &findings, tab),
        PlayerMover::Platformer(_) => jumping::show(ui, &findings, tab),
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
fn show_work(ui: &mut Ui, tab: &mut Tab, total: Option<u32>) -> bool {
    let Some(findings) = tab
        .analysis
        .as_ref()
        .map(|analysis| analysis.findings.clone())
        .filter(|findings| !findings.are_complete())
    else {
        return false;
    };
    ui.horizontal(|ui| {
        if findings.is_cancelled.load(Relaxed) {
            tab.analysis.take_if(|_| ui.button("Start again").clicked());
            return;
        }
        ui.request_repaint_after_secs(0.1);
        let done = findings.progress.load(Relaxed);
        match total {
            Some(total) => ui.add(
                ProgressBar::new(done as f32 / total as f32)
                    .desired_width(200.0)
                    .desired_height(8.0),
            ),
            None => ui.label(format!("Searching: {done} footholds so far")),
        };
        findings.is_cancelled.fetch_or(ui.button("Cancel").clicked(), Relaxed);
    });
    true
}
