//! The layout of the window, which hands each panel what it may touch.

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::{CentralPanel, Color32, Frame, Margin, Panel, Rect, Ui};

use super::common::PanelContext;
use super::dialogs::Dialogs;
use super::drawer::DrawerState;
use super::inspector::{CopiedSection, InspectorState};
use super::outline::OutlineState;
use super::render::{BulletPainter, RoomPictures, Thumbnails};
use super::{bars, canvas, drawer, inspector, library, outline};
use crate::editor::commands::Action;
use crate::editor::model::DocumentId;
use crate::editor::model::edits::links::open_patterns;
use crate::editor::support::job::Waker;
use crate::editor::support::theme::colours;
use crate::editor::tools::state::Page;
use crate::editor::workspace::{TabParts, Workspace};
use crate::math::Vec2;

/// The timeline leaves a canvas at least this tall, as long as it can show a few rows itself.
const PATTERN_CANVAS_HEIGHT: f32 = 512.0;
const MAP_CANVAS_HEIGHT: f32 = 420.0;
/// In a tall window, it takes no more than this share of the height.
const MAX_TIMELINE_SHARE: f32 = 0.3;
const TOOLBAR_HEIGHT: f32 = 28.0;
const PAGE_PADDING: i8 = 2;
/// The height that shows the presets of emitters, and every group of examples.
const LIBRARY_HEIGHT: f32 = 385.0;
const MAP_LIBRARY_SHARE: f32 = 0.36;
const PALETTE_SHARE: f32 = 0.45;
const OUTLINE_WIDTH: f32 = 204.0;
/// The left panel's width, and the library's share of it, while tiles are picked for a terrain or a rule.
const SHEET_WIDTH: f32 = 376.0;
const SHEET_SHARE: f32 = 0.62;

/// What the panels remember about one tab.
#[derive(Default)]
struct PanelStates {
    inspector: InspectorState,
    drawer: DrawerState,
    outline: OutlineState,
}

pub struct Window {
    pub bullets: BulletPainter,
    pub thumbnails: Thumbnails,
    pub room_pictures: RoomPictures,
    pub dialogs: Dialogs,
    /// Where in the world the pointer is, if it is over the canvas.
    pub pointer: Option<Vec2>,
    states: BTreeMap<DocumentId, PanelStates>,
    copied_section: Option<CopiedSection>,
    /// Where the canvas was on the last frame.
    canvas: Option<Rect>,
    /// The height that the bottom panel's page was last fitted to.
    page_height: f32,
}

fn padded(fill: Color32, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y))
}

impl Window {
    pub fn new(waker: &Waker) -> Self {
        Self {
            bullets: BulletPainter::default(),
            thumbnails: Thumbnails::new(),
            room_pictures: RoomPictures::new(waker),
            dialogs: Dialogs::default(),
            pointer: None,
            states: BTreeMap::new(),
            copied_section: None,
            canvas: None,
            page_height: 0.0,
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
        let has_panels = !workspace.settings.shows_canvas_alone;
        if has_panels {
            Panel::top("menu")
                .frame(padded(bar_colour, 6, 3))
                .show(ui, |ui| bars::menu::show(ui, workspace, actions));
        }
        Panel::bottom("status")
            .frame(padded(bar_colour, 10, 0))
            .show(ui, |ui| bars::status::show(ui, workspace, self.pointer, actions));

        self.states.retain(|&id, _| workspace.store.get(id).is_some());
        let states = self.states.entry(workspace.tab().id).or_default();
        let open_patterns = open_patterns(&workspace.store);
        let is_project = workspace.document_of(workspace.tab()).document().project().is_some();
        self.room_pictures.update(
            ui,
            workspace
                .tab()
                .live
                .level
                .atlas()
                .filter(|_| is_project || workspace.tab().toolbox.gesture.is_none()),
        );
        let unsaved_files: Vec<PathBuf> =
            workspace.unsaved().filter_map(|open| open.disk.path.clone()).collect();
        let panel = &mut PanelContext {
            room_pictures: &self.room_pictures,
            unsaved_files: &unsaved_files,
            actions,
            open_patterns: &open_patterns,
            bullets: &self.bullets,
            thumbnails: &self.thumbnails,
        };
        if has_panels {
            let tab = &mut workspace.parts();
            if tab.settings.is_outline_open {
                show_left(ui, tab, &mut states.outline, panel);
            }
            if tab.settings.is_inspector_open {
                show_right(ui, tab, states, &mut self.copied_section, panel);
            }
            show_bottom(ui, tab, &mut states.drawer, &mut self.page_height, panel);
            show_canvas_bars(ui, tab, self.canvas, panel.actions);
        }
        let shown =
            CentralPanel::no_frame().show(ui, |ui| show_canvas(ui, workspace, had_popup, panel));
        self.pointer = shown.inner;
        self.canvas = Some(shown.response.rect);

        self.dialogs.show(ui, workspace, &self.thumbnails, had_popup, actions);
    }
}

fn show_bottom(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    state: &mut DrawerState,
    page_height: &mut f32,
    panel: &mut PanelContext<'_>,
) {
    let fill = colours(ui).panel;
    let problems = drawer::problems::list(&tab.context);
    Panel::bottom("transport").frame(padded(fill, 6, 2)).show(ui, |ui| {
        let trial = tab.fairness.trial.as_deref();
        bars::transport::show(
            ui,
            tab.context.preview,
            trial,
            tab.settings,
            problems.len(),
            panel.actions,
        );
    });
    if !tab.settings.is_drawer_open {
        return;
    }
    let padding = 2.0 * f32::from(PAGE_PADDING) + 1.0;
    // A change of height in the middle of a drag would move the canvas under the pointer.
    if !ui.input(|input| input.pointer.any_down()) {
        let is_map = tab.context.editing.map().is_some();
        let canvas_height = if is_map { MAP_CANVAS_HEIGHT } else { PATTERN_CANVAS_HEIGHT };
        let spare = ui.available_height() - TOOLBAR_HEIGHT - canvas_height - padding;
        let room = spare.min(ui.available_height() * MAX_TIMELINE_SHARE);
        *page_height =
            drawer::fitting_height(tab.settings.drawer, &tab.context, problems.len(), room).floor();
    }
    // A height that was dragged by hand holds until the contents need another.
    Panel::bottom(("page", tab.settings.drawer, *page_height as u32))
        .resizable(true)
        .size_range(24.0..=(ui.available_height() * 0.7).max(24.0))
        .default_size(*page_height + padding)
        .frame(padded(fill, 6, PAGE_PADDING))
        .show(ui, |ui| drawer::show(ui, tab, state, problems, panel.actions));
}

fn show_left(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    state: &mut OutlineState,
    panel: &mut PanelContext<'_>,
) {
    let fill = colours(ui).panel;
    // A whole sheet needs more room than a palette, and each keeps the size that it was dragged to.
    let shows_sheet = library::picks_tiles_for(tab.context.editing.selected());
    let left = Panel::left(("outline", shows_sheet))
        .resizable(true)
        .default_size(if shows_sheet { SHEET_WIDTH } else { OUTLINE_WIDTH })
        .size_range(190.0..=(ui.available_width() * 0.5).max(190.0));
    if tab.context.editing.document().project().is_some() {
        left.frame(padded(fill, 8, 4)).show(ui, |ui| {
            ui.take_available_space();
            outline::project_panel::show(ui, &mut tab.context, state, tab.is_renaming, panel);
        });
        return;
    }
    left.frame(padded(fill, 0, 0)).show(ui, |ui| {
        let height = ui.available_height();
        let is_map = tab.context.editing.map().is_some();
        let shows_palette = is_map && tab.context.toolbox.page == Page::Layers;
        Panel::bottom(("library", is_map, shows_palette, shows_sheet))
            .resizable(true)
            .default_size(if shows_sheet {
                height * SHEET_SHARE
            } else if shows_palette {
                height * PALETTE_SHARE
            } else if is_map {
                height * MAP_LIBRARY_SHARE
            } else {
                LIBRARY_HEIGHT.max(height * 0.45).min(height * 0.6)
            })
            .size_range(90.0..=(height - 110.0).max(90.0))
            .frame(padded(fill, 8, 6))
            .show(ui, |ui| library::show(ui, &mut tab.context, panel));
        CentralPanel::no_frame()
            .frame(padded(fill, 8, 4))
            .show(ui, |ui| outline::show(ui, &mut tab.context, state, tab.is_renaming, panel));
    });
}

fn show_right(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    states: &mut PanelStates,
    copied_section: &mut Option<CopiedSection>,
    panel: &mut PanelContext<'_>,
) {
    let right =
        Panel::right("fields").resizable(true).default_size(300.0).size_range(300.0..=640.0);
    let shown = right
        .frame(padded(colours(ui).panel, 8, 4))
        .show(ui, |ui| inspector::show(ui, tab, &mut states.inspector, copied_section, panel));
    if let Some(curve) = shown.inner {
        states.drawer.open_curve(curve, tab.settings);
        ui.request_repaint();
    }
}

/// Shows the bars along the edges of the canvas, which was at `last_canvas` on the last frame.
fn show_canvas_bars(
    ui: &mut Ui,
    tab: &mut TabParts<'_>,
    last_canvas: Option<Rect>,
    actions: &mut Vec<Action>,
) {
    let fill = colours(ui).panel;
    Panel::top("toolbar")
        .frame(padded(fill, 3, 2))
        .show(ui, |ui| canvas::toolbar::show(ui, tab, actions));
    if tab.context.editing.map().is_none() {
        return;
    }
    let tools =
        Panel::left("tools").resizable(false).exact_size(canvas::tool_strip::TOOL_SIDE + 5.0);
    tools
        .frame(padded(fill, 2, 3))
        .show(ui, |ui| canvas::tool_strip::show(ui, tab.context.toolbox.tool, actions));
    if tab.settings.shows_minimap && !tab.context.is_only_watching() {
        let view = last_canvas.map(|rect| canvas::view_of(rect, tab));
        canvas::minimap::show(ui, view, &mut tab.context, tab.camera);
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
    let pick = workspace.tab().toolbox.pick;
    canvas::follow_pick(&mut workspace.parts());
    if workspace.tab().toolbox.pick != pick {
        // The inspector has been drawn already, and shows its card.
        ui.request_repaint();
    }
    canvas::show(ui, &response, &mut workspace.parts(), panel)
}
