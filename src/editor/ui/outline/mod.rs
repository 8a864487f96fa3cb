//! The parts of the document, as a list to select from and rearrange.

mod layer_rows;
mod map_rows;
mod pattern_rows;
pub mod project_panel;
mod rows;
mod widgets;

use egui::{Align, Align2, Key, Layout, Popup, Response, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;
pub use rows::OutlineState;
use rows::{Group, Row, RowList};
use widgets::SWITCH_SIDE;

use crate::document::Document;
use crate::editor::commands::{Action, Command, can_run, is_shared};
use crate::editor::model::{Editing, Item};
use crate::editor::preview::titles;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{
    caption, focus_and_select_all, group_row, hint, icon_button, paint_icon, search_box,
};
use crate::editor::tools::state::{Page, Tool, ToolContext, Toolbox};
use crate::editor::ui::common::{NameField, PanelContext, command_button, plain_menu_item};
use crate::level::Level;

const ROW_GAP: f32 = 0.0;
/// A row's context menu has those of these that can run.
const ROW_COMMANDS: [Command; 15] = [
    Command::EditRoom,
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
    Command::AddGroup,
    Command::MoveToProject,
    Command::FindUses,
    Command::Delete,
];

const ART_COMMANDS: [Command; 8] = [
    Command::AddImageLayer,
    Command::AddSky,
    Command::AddTerrainLayer,
    Command::AddAutoLayer,
    Command::AddGroup,
    Command::AddTerrain,
    Command::AddRule,
    Command::AddTileset,
];

pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    state: &mut OutlineState,
    is_renaming: &mut bool,
    panel: &mut PanelContext<'_>,
) {
    let document = context.editing.document().clone();
    ui.horizontal(|ui| show_header(ui, context, panel.actions));
    search_box(ui, "Filter", &mut state.filter);

    let selected = context.editing.selected();
    let page = context.toolbox.page;
    let must_reveal = is_selected_elsewhere(ui, &context.editing) || *is_renaming;
    let mut rows = RowList::of(&document, selected, page, state, context.preview).rows;
    let index_of_selected =
        |rows: &[Row<'_>]| rows.iter().position(|row| row.item() == Some(selected));
    if must_reveal
        && index_of_selected(&rows).is_none()
        && let Some(group) = Group::of(selected, &document)
    {
        state.filter.clear();
        state.folded_groups.remove(&group);
        state.folded_items.clear();
        rows = RowList::of(&document, selected, page, state, context.preview).rows;
    }
    // Finding the solo walks the pattern's tree, and only a selected pattern lists its emitters.
    let solo = selected.pattern_slot().and_then(|_| context.live.overrides.solo(&document));
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    let list_id = (context.editing.open_document().id(), page == Page::Layers);
    let mut list = ScrollArea::vertical().id_salt(list_id).auto_shrink(false);
    if must_reveal
        && !ui.rect_contains_pointer(ui.max_rect())
        && let Some(index) = index_of_selected(&rows)
    {
        let row_y = (index as f32 + 1.5) * (ROW_HEIGHT + ROW_GAP);
        list = list.vertical_scroll_offset((row_y - ui.available_height() * 0.6).max(0.0));
    }
    list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        for &row in &rows[visible] {
            if let Row::Group(group, count) = row {
                ui.push_id(group, |ui| show_group(ui, group, count, state));
                continue;
            }
            ui.push_id(row.item(), |ui| {
                if *is_renaming && row.item() == Some(context.editing.selected()) {
                    *is_renaming = show_name_field(ui, &mut context.editing, &context.live.level);
                } else if let Some(response) =
                    show_row(ui, &document, row, solo, state, context, panel)
                    && let Some(item) = row.item()
                {
                    if response.clicked() || response.secondary_clicked() {
                        select_by_click(ui, item, response.clicked(), &rows, context);
                        *is_renaming = false;
                    }
                    if response.double_clicked() && ui.input(|input| input.modifiers.is_none()) {
                        panel.actions.push(Command::Rename.into());
                    }
                    if is_shared(item, &document) == Some(true) {
                        mark_as_shared(ui, &response);
                    }
                    offer_commands(&response, context, panel.actions);
                }
            });
        }
        show_hint(ui, &rows, state);
    });
}

fn show_group(ui: &mut Ui, group: Group, count: usize, state: &mut OutlineState) {
    let row = group_row(ui, group.title(), count, state.is_unfolded(group));
    if row.clicked() && !state.folded_groups.remove(&group) {
        state.folded_groups.insert(group);
    }
}

/// Says what to do about a list with nothing in it.
fn show_hint(ui: &mut Ui, rows: &[Row<'_>], state: &OutlineState) {
    let text = match rows {
        [] => "Nothing has all of those words.",
        [Row::PatternPart(_)] if state.filter.is_empty() => {
            "No emitters yet. Add one from the presets below."
        }
        _ => return,
    };
    ui.add_space(6.0);
    hint(ui, text);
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
            if command == Command::AddLayer {
                show_add_menu(ui, context, actions);
            }
            ui.add_enabled_ui(can_run(command, context), |ui| {
                command_button(ui, command, false, SWITCH_SIDE, actions);
            });
        }
    });
}

/// Shows the narrow button beside that for a plain layer, with the other things to add.
fn show_add_menu(ui: &mut Ui, context: &ToolContext<'_>, actions: &mut Vec<Action>) {
    let name = "Add other art";
    let button = icon_button(ui, Icon::ChevronDown, name, false, 14.0).on_hover_text(name);
    Popup::menu(&button).show(|ui| {
        for command in ART_COMMANDS {
            ui.add_enabled_ui(can_run(command, context), |ui| {
                plain_menu_item(ui, command, actions);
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

/// Whether the selection has just been changed, perhaps from outside the outline.
fn is_selected_elsewhere(ui: &Ui, editing: &Editing<'_>) -> bool {
    let id = ui.scope_id().with("revealed");
    let now = (editing.open_document().id(), editing.selected());
    let before = ui.data(|data| data.get_temp(id)).unwrap_or(now);
    ui.data_mut(|data| data.insert_temp(id, now));
    before != now
}

/// Shows a row, unless it is a heading or the document lacks what it stands for.
fn show_row(
    ui: &mut Ui,
    document: &Document,
    row: Row<'_>,
    solo: Option<Item>,
    state: &mut OutlineState,
    context: &mut ToolContext<'_>,
    panel: &mut PanelContext<'_>,
) -> Option<Response> {
    let title_of = |item: Item| titles::of_item(item, document, context.preview);
    let editing = &mut context.editing;
    match row {
        Row::Group(..) => None,
        Row::Collision => {
            Some(layer_rows::show_collision(ui, document.map()?, editing, context.toolbox))
        }
        Row::MapPart(item @ Item::Layer(index)) => Some(layer_rows::show_layer(
            ui,
            document.map()?,
            index,
            &title_of(item),
            editing,
            context.toolbox,
        )),
        Row::MapPart(item @ Item::Group(index)) => Some(layer_rows::show_group(
            ui,
            document.map()?,
            index,
            &title_of(item),
            state,
            editing,
        )),
        Row::MapPart(item @ Item::Rule(layer, index)) => layer_rows::show_rule(
            ui,
            document.map()?,
            [layer, index],
            &title_of(item),
            &context.live.art,
            editing,
        ),
        Row::MapPart(item) => map_rows::show(
            ui,
            document.map()?,
            item,
            &title_of(item),
            &context.live.art,
            editing.selection().has(item),
        ),
        Row::PatternPart(item) => {
            pattern_rows::show(ui, document, item, &title_of(item), editing.selected() == item)
        }
        Row::Emitter(item, node) => Some(pattern_rows::show_emitter(
            ui,
            item,
            node,
            solo == Some(item),
            state,
            editing,
            panel,
        )),
    }
}

/// Selects a row's item. With Ctrl it joins or leaves the selection, and Shift selects all the rows
/// from the one that was selected.
fn select_by_click(
    ui: &Ui,
    item: Item,
    is_primary_button: bool,
    rows: &[Row<'_>],
    context: &mut ToolContext<'_>,
) {
    let editing = &mut context.editing;
    let modifiers = ui.input(|input| input.modifiers);
    let anchor = editing.selected();
    let index_of = |wanted: Item| rows.iter().position(|row| row.item() == Some(wanted));
    if modifiers.shift
        && item.can_join(anchor)
        && let Some(from) = index_of(anchor)
        && let Some(to) = index_of(item)
    {
        let between = rows[from.min(to)..=from.max(to)].iter().filter_map(Row::item);
        editing.select_all(between.filter(|other| other.can_join(item)).chain([anchor]));
    } else if modifiers.command {
        editing.toggle(item);
    } else if is_primary_button || !editing.selection().has(item) {
        // A right click within the selection leaves it whole, for the menu to act on.
        editing.select(item);
    }
    context.toolbox.pick = None;
    if !matches!(item, Item::Layer(_)) {
        context.toolbox.marquee = None;
    }
}

fn mark_as_shared(ui: &Ui, row: &Response) {
    let place = row.rect.with_min_x(row.rect.right() - SWITCH_SIDE);
    paint_icon(ui, place, Icon::Share2, 11.0, colours(ui).weak_text);
}

/// A right click on a row opens a menu.
fn offer_commands(row: &Response, context: &ToolContext<'_>, actions: &mut Vec<Action>) {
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
