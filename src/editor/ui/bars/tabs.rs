//! The tabs of the open documents, and a list of them all.

use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Color32, Frame, Margin, Popup, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
};
use lucide_icons::Icon;

use crate::editor::commands::{Action, Command};
use crate::editor::model::OpenDocument;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button, icon_row, small_icon_button};
use crate::editor::ui::common::{command_button, icon_of};
use crate::editor::workspace::Workspace;

/// The tabs leave this much room for the buttons after them.
const BUTTONS_WIDTH: f32 = 2.0 * ROW_HEIGHT + 8.0;
const MAX_TITLE_LETTERS: usize = 28;

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
    let active = workspace.tab().id;
    let width = ui.available_width() - BUTTONS_WIDTH;
    ui.style_mut().always_scroll_the_only_direction = true;
    let strip = ScrollArea::horizontal().max_width(width).animated(false);
    strip.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
        let start_x = ui.cursor().left();
        for tab in workspace.tabs() {
            let rect = show_tab(ui, workspace.document_of(tab), tab.id == active, actions);
            if tab.id != active {
                continue;
            }
            // It is brought into view whenever it is another, or the strip has changed around it.
            let id = ui.scope_id().with("revealed");
            let now = (active, (rect.right() - start_x).round(), width);
            if ui.data(|data| data.get_temp(id)) != Some(now) {
                ui.data_mut(|data| data.insert_temp(id, now));
                ui.scroll_to_rect(rect, None);
            }
        }
    });
    Popup::menu(&small_icon_button(ui, Icon::ChevronDown, "All tabs")).show(|ui| {
        ui.set_width(260.0);
        let height = ui.content_rect().height() - 60.0;
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| show_list(ui, workspace, actions));
    });
    command_button(ui, Command::New, false, ROW_HEIGHT, actions);
}

fn show_list(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for tab in workspace.tabs() {
        let open = workspace.document_of(tab);
        let is_active = tab.id == workspace.tab().id;
        let row =
            icon_row(ui, icon_of(open.document()), &marked(open.title(), open), is_active, 0.0);
        if row.on_hover_text(place_of(open)).clicked() {
            actions.push(Action::ShowTab(tab.id));
        }
    }
}

/// Adds the mark of unsaved changes to a title.
fn marked(title: String, open: &OpenDocument) -> String {
    title + if open.is_modified() { " *" } else { "" }
}

fn place_of(open: &OpenDocument) -> String {
    match open.path() {
        Some(path) => path.display().to_string(),
        None => "Not saved to a file yet".to_owned(),
    }
}

fn shortened(title: &str) -> String {
    match title.char_indices().nth(MAX_TITLE_LETTERS) {
        Some((end, _)) => format!("{}…", &title[..end]),
        None => title.to_owned(),
    }
}

/// Shows one tab, and returns its place.
fn show_tab(ui: &mut Ui, open: &OpenDocument, is_active: bool, actions: &mut Vec<Action>) -> Rect {
    let colours = colours(ui);
    let title = marked(open.title(), open);
    let icon_colour = if is_active { colours.accent } else { colours.weak_text };
    let title_colour = if is_active { colours.strong_text } else { colours.weak_text };
    let builder = UiBuilder::new().id_salt(open.id()).sense(Sense::click());
    let shown = ui.scope_builder(builder, |ui| {
        let is_lit = is_active || ui.response().hovered();
        let fill = if is_lit { colours.control } else { Color32::TRANSPARENT };
        let margin = Margin { left: 8, right: 2, top: 0, bottom: 0 };
        Frame::new().fill(fill).corner_radius(4).inner_margin(margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.colored_label(icon_colour, glyph(icon_of(open.document())));
            ui.colored_label(title_colour, marked(shortened(&open.title()), open));
            let close_name = format!("Close {}", open.title());
            if icon_button(ui, Icon::X, &close_name, false, 20.0).clicked() {
                actions.push(Action::CloseTab(open.id()));
            }
        });
    });
    let response = shown.response.on_hover_text(place_of(open));
    response
        .widget_info(|| WidgetInfo::selected(Role::Tab, true, is_active, format!("Tab {title}")));
    if response.clicked() {
        actions.push(Action::ShowTab(open.id()));
    } else if response.middle_clicked() {
        actions.push(Action::CloseTab(open.id()));
    }
    response.rect
}
