//! The pages under the transport bar.

mod chart;
mod curves;
mod fairness;
mod pipeline;
mod problems;
mod timeline;

use std::sync::Arc;

use curves::CurveView;
use egui::{Rangef, StrokeKind, Ui};
use lucide_icons::Icon;

use crate::editor::commands::Action;
use crate::editor::support::settings::{Drawer, Settings};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::icon_row;
use crate::editor::workspace::TabParts;
use crate::value::Curve;

const PAGE_LIST_WIDTH: f32 = 112.0;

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
    match page {
        Drawer::Pipeline | Drawer::Curves | Drawer::Fairness => 182.0,
        Drawer::Timeline | Drawer::Chart | Drawer::Problems => 146.0,
    }
}

pub fn show(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    state: &mut DrawerState,
    actions: &mut Vec<Action>,
) {
    let TabParts { context, settings, fairness, camera, .. } = tab;
    ui.take_available_space();
    let problems = problems::list(context);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| show_page_list(ui, &mut settings.drawer, problems.len()));
        ui.separator();
        ui.vertical(|ui| match settings.drawer {
            Drawer::Timeline => {
                let frames = &mut state.timeline_frames;
                timeline::show(ui, &mut context.editing, context.live, context.preview, frames);
            }
            Drawer::Curves => {
                curves::show(ui, &mut context.editing, context.preview, &mut state.curves);
            }
            Drawer::Chart => chart::show(ui, context.preview, &[chart::BULLETS, chart::PAIR_TESTS]),
            Drawer::Pipeline => pipeline::show(ui, context, settings),
            Drawer::Fairness => fairness::show(ui, fairness, context.preview, camera),
            Drawer::Problems => problems::show(ui, context, problems, actions),
        });
    });
}

fn show_page_list(ui: &mut Ui, open_page: &mut Drawer, problem_count: usize) {
    ui.set_width(PAGE_LIST_WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut page_row = |ui: &mut Ui, page: Drawer, icon: Icon, title: &str| {
        let row = icon_row(ui, icon, title, *open_page == page, 0.0);
        if row.clicked() {
            *open_page = page;
        }
        row
    };
    page_row(ui, Drawer::Timeline, Icon::ChartGantt, "Timeline");
    page_row(ui, Drawer::Curves, Icon::Spline, "Curves");
    page_row(ui, Drawer::Chart, Icon::Activity, "Chart");
    page_row(ui, Drawer::Pipeline, Icon::Workflow, "Pipeline");
    page_row(ui, Drawer::Fairness, Icon::Scale, "Fairness");
    if problem_count == 0 {
        page_row(ui, Drawer::Problems, Icon::CircleCheck, "Problems");
    } else {
        let title = format!("Problems ({problem_count})");
        let row = page_row(ui, Drawer::Problems, Icon::TriangleAlert, &title);
        ui.painter().rect_stroke(row.rect, 4.0, (1.0, colours(ui).error), StrokeKind::Inside);
    }
}
