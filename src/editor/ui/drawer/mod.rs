//! The pages of the bottom panel.

mod chart;
mod curves;
mod fairness;
mod pipeline;
pub mod problems;
mod timeline;

use std::sync::Arc;

use curves::CurveView;
use egui::{Align2, FontId, Rangef, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use problems::Problem;

use crate::editor::commands::Action;
use crate::editor::support::settings::{Drawer, Settings};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, paint_highlight};
use crate::editor::tools::state::ToolContext;
use crate::editor::workspace::TabParts;
use crate::value::Curve;

/// The height of a page that only says why it is empty.
const EMPTY_HEIGHT: f32 = 22.0;
const MAX_PROBLEM_ROWS: usize = 6;
/// Each page, with its icon, its title and the width of its tab.
const PAGES: [(Drawer, Icon, &str, f32); 6] = [
    (Drawer::Timeline, Icon::ChartGantt, "Timeline", 57.0),
    (Drawer::Curves, Icon::Spline, "Curves", 48.0),
    (Drawer::Chart, Icon::Activity, "Chart", 41.0),
    (Drawer::Pipeline, Icon::Workflow, "Pipeline", 54.0),
    (Drawer::Fairness, Icon::Scale, "Fairness", 55.0),
    (Drawer::Problems, Icon::TriangleAlert, "Problems", 62.0),
];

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

/// Returns the height that a page's contents take. A timeline scrolls rather than exceed `room`.
pub fn fitting_height(
    page: Drawer,
    context: &ToolContext<'_>,
    problem_count: usize,
    room: f32,
) -> f32 {
    match page {
        Drawer::Timeline => timeline::fitting_height(context, room),
        Drawer::Curves if !curves::has_any(&context.editing) => EMPTY_HEIGHT,
        Drawer::Problems => (ROW_HEIGHT + 1.0) * problem_count.clamp(1, MAX_PROBLEM_ROWS) as f32,
        Drawer::Chart => 140.0,
        Drawer::Pipeline | Drawer::Curves => 172.0,
        Drawer::Fairness => 186.0,
    }
}

pub fn show(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    state: &mut DrawerState,
    problems: Vec<Problem>,
    actions: &mut Vec<Action>,
) {
    let TabParts { context, settings, fairness, camera, .. } = tab;
    ui.take_available_space();
    match settings.drawer {
        Drawer::Timeline => {
            timeline::show(ui, context, fairness.trial.as_deref(), &mut state.timeline_frames);
        }
        Drawer::Curves => {
            curves::show(ui, &mut context.editing, context.preview, &mut state.curves);
        }
        Drawer::Chart => chart::show_page(ui, context.preview),
        Drawer::Pipeline => pipeline::show(ui, context, settings),
        Drawer::Fairness => fairness::show(ui, fairness, context, camera, actions),
        Drawer::Problems => problems::show(ui, context, problems, actions),
    }
}

/// Shows a tab for each page, from the right. Unless it `is_roomy`, they are icons.
pub fn show_tabs(
    ui: &mut Ui,
    settings: &mut Settings,
    problem_count: usize,
    has_hero: bool,
    is_roomy: bool,
) {
    for (page, icon, title, width) in PAGES.into_iter().rev() {
        let (icon, title) = if page == Drawer::Fairness && has_hero {
            (Icon::Footprints, "Reach")
        } else {
            (icon, title)
        };
        let is_open = settings.is_drawer_open && settings.drawer == page;
        let has_problems = page == Drawer::Problems && problem_count > 0;
        let name =
            if has_problems { format!("{title} ({problem_count})") } else { title.to_owned() };
        let tab = if is_roomy {
            show_tab(ui, title, &name, is_open, width)
        } else {
            show_tab(ui, &glyph(icon), &name, is_open, 28.0)
        };
        if has_problems {
            let error = colours(ui).error;
            ui.painter().rect_stroke(tab.rect, 4.0, (1.0, error), StrokeKind::Inside);
            ui.painter().circle_filled(tab.rect.right_top() + vec2(-2.0, 2.0), 3.5, error);
        }
        if tab.on_hover_text(name).clicked() {
            settings.drawer = page;
            settings.is_drawer_open = true;
        }
    }
}

/// Shows a tab. That of the open page has a line along its top, towards the page.
fn show_tab(ui: &mut Ui, text: &str, name: &str, is_open: bool, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT + 2.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, name));
    paint_highlight(ui, &response, false);
    let colours = colours(ui);
    if is_open {
        ui.painter().hline(rect.x_range().shrink(3.0), rect.top(), (2.0, colours.accent));
    }
    let colour =
        if is_open || response.hovered() { colours.strong_text } else { colours.weak_text };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(12.0),
        colour,
    );
    response
}
