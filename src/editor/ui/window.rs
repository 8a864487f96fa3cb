//! The layout of the window, which hands each panel what it may touch.

use std::collections::BTreeMap;

use egui::{CentralPanel, Color32, Context, Frame, Margin, Panel, Ui};

use super::common::PanelContext;
use super::dialogs::Dialogs;
use super::drawer::DrawerState;
use super::inspector::InspectorState;
use super::render::{BulletPainter, Thumbnails};
use super::{bars, canvas, drawer, inspector, library, outline};
use crate::editor::commands::Action;
use crate::editor::model::DocumentId;
use crate::editor::model::edits::links::open_patterns;
use crate::editor::support::theme::colours;
use crate::editor::workspace::{TabParts, Workspace};
use crate::math::Vec2;

/// What the panels remember about one tab.
#[derive(Default)]
struct PanelStates {
    inspector: InspectorState,
    drawer: DrawerState,
}

pub struct Window {
    pub bullets: BulletPainter,
    pub thumbnails: Thumbnails,
    pub dialogs: Dialogs,
    /// Where in the world the pointer is, if it is over the canvas.
    pub pointer: Option<Vec2>,
    states: BTreeMap<DocumentId, PanelStates>,
}

fn padded(fill: Color32, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y))
}

impl Window {
    pub fn new(context: &Context) -> Self {
        Self {
            bullets: BulletPainter::new(context),
            thumbnails: Thumbnails::new(),
            dialogs: Dialogs::default(),
            pointer: None,
            states: BTreeMap::new(),
        }
    }

    /// `had_popup` says that a menu was open when this frame began.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        had_popup: bool,
        actions: &mut Vec<Action>,
    ) {
        let bar_colour = colours(ui).bar;
        Panel::top("menu")
            .frame(padded(bar_colour, 6, 4))
            .show(ui, |ui| bars::menu::show(ui, workspace, actions));
        Panel::bottom("status")
            .frame(padded(bar_colour, 10, 1))
            .show(ui, |ui| bars::status::show(ui, workspace, self.pointer, actions));

        self.states.retain(|&id, _| workspace.store.get(id).is_some());
        let states = self.states.entry(workspace.tab().id).or_default();
        let open_patterns = open_patterns(&workspace.store);
        let panel = &mut PanelContext {
            actions,
            open_patterns: &open_patterns,
            bullets: &self.bullets,
            thumbnails: &self.thumbnails,
        };
        show_bottom(ui, &mut workspace.parts(), &mut states.drawer, panel);
        show_left(ui, &mut workspace.parts(), panel);
        show_right(ui, &mut workspace.parts(), states, panel);
        self.pointer = CentralPanel::no_frame()
            .show(ui, |ui| show_canvas(ui, workspace, had_popup, panel))
            .inner;

        self.dialogs.show(ui, workspace, &self.thumbnails, actions);
    }
}

fn show_bottom(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    state: &mut DrawerState,
    panel: &mut PanelContext<'_>,
) {
    let fill = colours(ui).panel;
    if tab.settings.is_drawer_open {
        Panel::bottom(("drawer", tab.settings.drawer))
            .resizable(true)
            .size_range(146.0..=420.0)
            .default_size(drawer::default_height(tab.settings.drawer))
            .frame(padded(fill, 8, 6))
            .show(ui, |ui| drawer::show(ui, tab, state, panel.actions));
    }
    Panel::bottom("transport")
        .frame(padded(fill, 8, 3))
        .show(ui, |ui| bars::transport::show(ui, tab.context.preview, panel.actions));
}

fn show_left(ui: &mut Ui, tab: &mut TabParts<'_>, panel: &mut PanelContext<'_>) {
    let fill = colours(ui).panel;
    let left = Panel::left("left").resizable(true).default_size(208.0).size_range(170.0..=360.0);
    left.frame(padded(fill, 0, 0)).show(ui, |ui| {
        let height = ui.available_height();
        Panel::bottom("library")
            .resizable(true)
            .default_size(height * 0.55)
            .size_range(90.0..=(height - 110.0).max(90.0))
            .frame(padded(fill, 8, 6))
            .show(ui, |ui| library::show(ui, &mut tab.context, panel));
        CentralPanel::no_frame()
            .frame(padded(fill, 8, 4))
            .show(ui, |ui| outline::show(ui, &mut tab.context, tab.is_renaming, panel));
    });
}

fn show_right(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    states: &mut PanelStates,
    panel: &mut PanelContext<'_>,
) {
    let right =
        Panel::right("inspector").resizable(true).default_size(310.0).size_range(300.0..=640.0);
    let shown = right
        .frame(padded(colours(ui).panel, 8, 4))
        .show(ui, |ui| inspector::show(ui, &mut tab.context, &mut states.inspector, panel));
    if let Some(curve) = shown.inner {
        states.drawer.open_curve(curve, tab.settings);
        ui.request_repaint();
    }
}

/// Returns where in the world the pointer is. The simulation advances after the tools and every
/// panel have had their say, and before the painting, so an edit shows in the frame that made it.
fn show_canvas(
    ui: &mut Ui,
    workspace: &mut Workspace,
    had_popup: bool,
    panel: &mut PanelContext<'_>,
) -> Option<Vec2> {
    let response = canvas::interact(ui, &mut workspace.parts(), had_popup, panel.actions);
    workspace.advance(ui.input(|input| input.stable_dt));
    canvas::follow_game(response.rect, &mut workspace.parts());
    canvas::show(ui, &response, &mut workspace.parts(), panel)
}
