//! The pages under the transport bar.

mod chart;
mod curves;
mod fairness;
mod pipeline;
mod problems;
mod timeline;
mod track;
mod waves;

use std::sync::Arc;

use curves::CurveView;
use egui::{Rangef, Ui};
use lucide_icons::Icon;

use crate::editor::commands::Action;
use crate::editor::support::settings::{Drawer, Settings};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::icon_row;
use crate::editor::workspace::TabParts;
use crate::value::Curve;

/// What the pages remember about a tab.
#[derive(Default)]
pub struct DrawerState {
    /// The part of the timeline that is shown, when it is zoomed in.
    timeline_frames: Option<Rangef>,
    curves: CurveView,
}

impl DrawerState {
    /// Turns to the Curves page, with this curve on it.
    pub fn open_curve(&mut self, curve: Arc<Curve>, settings: &mut Settings) {
        self.curves.wanted = Some(curve);
        settings.drawer = Drawer::Curves;
        settings.is_drawer_open = true;
    }
}

pub fn default_height(page: Drawer) -> f32 {
    if matches!(page, Drawer::Pipeline | Drawer::Curves | Drawer::Fairness) { 182.0 } else { 146.0 }
}

pub fn show(
    ui: &mut Ui,
    parts: &mut TabParts<'_>,
    state: &mut DrawerState,
    actions: &mut Vec<Action>,
) {
    let TabParts { context, settings, fairness, camera, .. } = parts;
    ui.take_available_space();
    let problems = problems::list(context);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(112.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let problems_title = if problems.is_empty() {
                "Problems".to_owned()
            } else {
                format!("Problems ({})", problems.len())
            };
            let pages = [
                (Drawer::Timeline, Icon::ChartGantt, "Timeline"),
                (Drawer::Curves, Icon::Spline, "Curves"),
                (Drawer::Chart, Icon::Activity, "Chart"),
                (Drawer::Pipeline, Icon::Workflow, "Pipeline"),
                (Drawer::Fairness, Icon::Scale, "Fairness"),
                (
                    Drawer::Problems,
                    if problems.is_empty() { Icon::CircleCheck } else { Icon::TriangleAlert },
                    &problems_title,
                ),
            ];
            for (page, icon, title) in pages {
                let row = icon_row(ui, icon, title, settings.drawer == page, 0.0);
                if page == Drawer::Problems && !problems.is_empty() {
                    ui.painter().rect_stroke(
                        row.rect,
                        4.0,
                        (1.0, colours(ui).error),
                        egui::StrokeKind::Inside,
                    );
                }
                if row.clicked() {
                    settings.drawer = page;
                }
            }
        });
        ui.separator();
        ui.vertical(|ui| match settings.drawer {
            Drawer::Timeline => timeline::show(ui, context, &mut state.timeline_frames),
            Drawer::Curves => {
                curves::show(ui, &mut context.editing, context.preview, &mut state.curves)
            }
            Drawer::Chart => chart::show(ui, context.preview, &[chart::BULLETS, chart::PAIR_TESTS]),
            Drawer::Pipeline => pipeline::show(ui, context, settings),
            Drawer::Fairness => fairness::show(ui, fairness, context.preview, camera),
            Drawer::Problems => problems::show(ui, context, problems, actions),
        });
    });
}
