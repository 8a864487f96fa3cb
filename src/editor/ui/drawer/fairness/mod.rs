//! The Fairness page, which for a hero is called Reach. Nothing is worked out while it is hidden.

mod charts;
mod dodging;
mod hit_row;
mod hit_table;
mod jumping;
mod widgets;

use egui::Ui;

use crate::editor::commands::Action;
use crate::editor::preview::Fairness;
use crate::editor::tools::state::ToolContext;
use crate::editor::workspace::Camera;

pub fn show(
    ui: &mut Ui,
    fairness: &mut Fairness,
    context: &mut ToolContext<'_>,
    camera: &mut Camera,
    actions: &mut Vec<Action>,
) {
    let Some(analysis) = &fairness.analysis else {
        // The analysis starts later in this frame.
        ui.request_repaint();
        return;
    };
    let findings = analysis.findings.clone();
    let level = analysis.level.clone();
    ui.spacing_mut().item_spacing.y = 2.0;
    match &findings.study {
        Some(study) => dodging::show(ui, study, fairness, context, actions),
        None => jumping::show(ui, &findings, &level, fairness, context, camera, actions),
    }
}
