//! The parts of the document, as a list to select from and rearrange.

mod map_rows;
mod pattern_rows;
mod rows;
mod widgets;

use egui::{Align, Align2, Key, Layout, Popup, Response, ScrollArea, TextEdit, Ui, vec2};
use rows::Row;
use widgets::SWITCH_SIDE;

use crate::document::Document;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{caption, focus_and_select_all, hint};
use crate::editor::tools::state::{Page, Tool, ToolContext, Toolbox};
use crate::editor::ui::common::{NameField, PanelContext, command_button, plain_menu_item};
use crate::level::Level;

const ROW_GAP: f32 = 1.0;
/// A row's context menu has those of these that can run.
const ROW_COMMANDS: [Command; 11] = [
    Command::Rename,
    Command::Duplicate,
    Command::Cut,
    Command::Copy,
    Command::Paste,
    Command::MoveUp,
    Command::MoveDown,
    Command::Mute,
    Command::Solo,
    Command::AddRoutine,
    Command::Delete,
];

pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    is_renaming: &mut bool,
    panel: &mut PanelContext<'_>,
) {
    let document = context.editing.document().clone();
    ui.horizontal(|ui| show_header(ui, context, panel.actions));

    let selected = context.editing.selected();
    let rows = rows::list(&document, selected, context.toolbox.page);
    // Finding the solo walks the pattern's tree, and only a selected pattern lists its emitters.
    let solo = selected.pattern_slot().and_then(|_| context.live.overrides.solo(&document));
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    let list_id = (context.editing.open_document().id(), context.toolbox.page == Page::Layers);
    let mut list = ScrollArea::vertical().id_salt(list_id).auto_shrink(false);
    if let Some(offset) = offset_to_reveal(ui, &rows, &context.editing) {
        list = list.vertical_scroll_offset(offset);
    }
    list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        for &row in &rows[visible] {
            ui.push_id(row.item(), |ui| {
                if *is_renaming && row.item() == Some(context.editing.selected()) {
                    *is_renaming = show_name_field(ui, &mut context.editing, &context.live.level);
                } else if let Some(response) = show_row(ui, &document, row, solo, context, panel)
                    && let Some(item) = row.item()
                {
                    handle_clicks(ui, &response, item, context, is_renaming, panel.actions);
                }
            });
        }
        if rows.len() == 1 {
            ui.add_space(6.0);
            hint(ui, "No emitters yet. Add one from the presets below.");
        }
    });
}

fn show_header(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let is_map = context.editing.map().is_some();
    let commands: &[Command] = if !is_map || context.editing.selected().pattern_slot().is_some() {
        &[Command::Delete, Command::Duplicate, Command::AddRoutine]
    } else if context.toolbox.page == Page::Layers {
        &[Command::Delete, Command::Duplicate, Command::AddLayer]
    } else {
        &[Command::Delete, Command::Duplicate]
    };
    if is_map {
        show_page_tabs(ui, &mut context.editing, context.toolbox);
    } else {
        caption(ui, "Outline");
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for &command in commands {
            ui.add_enabled_ui(can_run(command, context), |ui| {
                command_button(ui, command, false, SWITCH_SIDE, actions);
            });
        }
    });
}

fn show_page_tabs(ui: &mut Ui, editing: &mut Editing<'_>, toolbox: &mut Toolbox) {
    ui.spacing_mut().button_padding.x = 6.0;
    let pages = [(Page::Layers, "Layers", Tool::Brush), (Page::Entities, "Entities", Tool::Select)];
    for (page, title, tool) in pages {
        let is_open = toolbox.page == page;
        if ui.selectable_label(is_open, title).clicked() && !is_open {
            toolbox.page = page;
            toolbox.tool = tool;
            editing.select(Item::Map);
        }
    }
}

/// How far to scroll, if the selection has just been changed from outside the outline.
fn offset_to_reveal(ui: &Ui, rows: &[Row<'_>], editing: &Editing<'_>) -> Option<f32> {
    let id = ui.scope_id().with("revealed");
    let now = (editing.open_document().id(), editing.selected());
    let before = ui.data(|data| data.get_temp(id)).unwrap_or(now);
    ui.data_mut(|data| data.insert_temp(id, now));
    if before == now || ui.rect_contains_pointer(ui.max_rect()) {
        return None;
    }
    let index = rows.iter().position(|row| row.item() == Some(editing.selected()))?;
    let row_y = (index as f32 + 1.5) * (ROW_HEIGHT + ROW_GAP);
    Some((row_y - ui.available_height() * 0.6).max(0.0))
}

/// Shows a row, unless the document lacks what it stands for.
fn show_row(
    ui: &mut Ui,
    document: &Document,
    row: Row<'_>,
    solo: Option<Item>,
    context: &mut ToolContext<'_>,
    panel: &mut PanelContext<'_>,
) -> Option<Response> {
    let editing = &mut context.editing;
    match row {
        Row::Collision => {
            Some(map_rows::show_collision(ui, document.map()?, editing, context.toolbox))
        }
        Row::MapPart(item) => map_rows::show(ui, document.map()?, item, editing, context.toolbox),
        Row::PatternPart(item) => {
            pattern_rows::show(ui, document, item, editing.selected() == item)
        }
        Row::Emitter(item, node) => {
            Some(pattern_rows::show_emitter(ui, item, node, solo == Some(item), editing, panel))
        }
    }
}

/// A click on a row selects its item, a double click renames it, and a right click opens a menu.
fn handle_clicks(
    ui: &Ui,
    row: &Response,
    item: Item,
    context: &mut ToolContext<'_>,
    is_renaming: &mut bool,
    actions: &mut Vec<Action>,
) {
    if row.clicked() || row.secondary_clicked() {
        let editing = &mut context.editing;
        let toggles = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match item {
            Item::Entity(index) if toggles => editing.toggle_entity(index),
            // The menu is to act on all the selected entities.
            Item::Entity(index) if !row.clicked() && editing.selection().has_entity(index) => {}
            _ => editing.select(item),
        }
        context.toolbox.pick = None;
        context.toolbox.marquee = None;
        *is_renaming = false;
    }
    if row.double_clicked() {
        actions.push(Command::Rename.into());
    }
    Popup::context_menu(row).show(|ui| {
        ui.set_min_width(200.0);
        for command in ROW_COMMANDS {
            if can_run(command, context) {
                plain_menu_item(ui, command, actions);
            }
        }
    });
}

/// Shows the selected item's name as a text field. Returns whether the renaming goes on.
fn show_name_field(ui: &mut Ui, editing: &mut Editing<'_>, level: &Level) -> bool {
    let item = editing.selected();
    let mut name = NameField::load(ui, item.name(editing.document()).unwrap_or_default());
    let output = TextEdit::singleline(&mut name.text)
        .min_size(vec2(0.0, ROW_HEIGHT))
        .align(Align2::LEFT_CENTER)
        .desired_width(f32::INFINITY)
        .show(ui);
    let response = output.response.response.clone().accessible_name("New name");
    let is_done = response.lost_focus() || ui.input(|input| input.key_pressed(Key::Escape));
    if !is_done && !response.has_focus() {
        focus_and_select_all(ui, output);
    }
    name.store(ui, &response);
    if response.changed()
        && let Some(path) = item.name_path(editing.document())
    {
        editing.rename(path, &name.text, level);
    }
    !is_done
}
