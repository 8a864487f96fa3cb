//! The parts of the document, as a list to select from and rearrange.

mod map_rows;

use egui::{Key, Popup, Rect, Response, ScrollArea, Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::document::Document;

use crate::document::PatternSlot;
use crate::editor::commands::{Command, can_run};
use crate::editor::model::Item;
use crate::editor::model::edits::lists::reorder;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{
    caption, focus_and_select_all, hint, icon_button, icon_row, list_row,
};
use crate::editor::tools::state::{Page, Tool, ToolContext};
use crate::editor::ui::common::{NameField, PanelContext, command_button, plain_menu_item};
use crate::pattern::Branch;

pub(super) const INDENT: f32 = 12.0;
pub(super) const SWITCH_SIDE: f32 = 20.0;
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
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let add = match (document.map(), context.editing.selected().slot(), context.toolbox.page) {
            (None, ..) | (_, Some(_), _) => Command::AddRoutine,
            (_, _, Page::Layers) => Command::AddLayer,
            (_, _, Page::Entities) => Command::AddEnemyType,
        };
        if document.map().is_some() {
            pages(ui, context)
        } else {
            caption(ui, "Outline")
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for command in [Command::Delete, Command::Duplicate, add]
                .into_iter()
                .filter(|&command| command != Command::AddEnemyType)
            {
                ui.add_enabled_ui(can_run(command, context), |ui| {
                    command_button(ui, command, false, SWITCH_SIDE, panel.actions)
                });
            }
        });
    });
    let rows = rows(&document, context);
    ui.spacing_mut().item_spacing.y = 1.0;
    let list = ScrollArea::vertical()
        .id_salt((context.editing.open_document().id(), context.toolbox.page == Page::Layers))
        .auto_shrink(false);
    reveal(
        ui,
        list,
        rows.iter().position(|&(row, _)| row == Some(context.editing.selected())),
        context,
    )
    .show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        for &(row, branch) in &rows[visible] {
            ui.push_id(row, |ui| match (row, document.map()) {
                (Some(row), _) => show_row(ui, &document, row, branch, context, is_renaming, panel),
                (None, map) => {
                    map.into_iter().for_each(|map| map_rows::collision_row(ui, map, context))
                }
            });
        }
        if rows.len() == 1 {
            ui.add_space(6.0);
            hint(ui, "No emitters yet. Add one from the presets below.");
        }
    });
}

fn pages(ui: &mut Ui, context: &mut ToolContext<'_>) {
    ui.spacing_mut().button_padding.x = 6.0;
    for (page, title, tool) in
        [(Page::Layers, "Layers", Tool::Brush), (Page::Entities, "Entities", Tool::Select)]
    {
        if ui.selectable_label(context.toolbox.page == page, title).clicked()
            && context.toolbox.page != page
        {
            context.toolbox.page = page;
            context.toolbox.tool = tool;
            context.editing.select(Item::Map);
        }
    }
}

/// Scrolls to a selection that was made elsewhere.
fn reveal(ui: &Ui, list: ScrollArea, row: Option<usize>, context: &ToolContext<'_>) -> ScrollArea {
    let now = (context.editing.open_document().id(), context.editing.selected());
    let then = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(ui.scope_id().with("revealed"), now), now)
    });
    match row.filter(|_| then != now && !ui.rect_contains_pointer(ui.max_rect())) {
        Some(row) => list.vertical_scroll_offset(
            ((row as f32 + 1.5) * (ROW_HEIGHT + 1.0) - ui.available_height() * 0.6).max(0.0),
        ),
        None => list,
    }
}

/// An embedded pattern shows its parts only while it is selected.
fn rows<'a>(
    document: &'a Document,
    context: &ToolContext<'_>,
) -> Vec<(Option<Item>, Option<Branch<'a>>)> {
    let of_pattern = |slot: PatternSlot| {
        let shown =
            document.pattern(slot).filter(|_| context.editing.selected().slot() == Some(slot));
        let emitters = shown.into_iter().flat_map(|pattern| pattern.tree()).enumerate();
        let routines = (0..shown.map_or(0, |pattern| pattern.routines.len()))
            .map(move |index| (Some(Item::Routine(slot, index)), None));
        let emitters =
            emitters.map(move |(number, branch)| (Some(Item::Emitter(slot, number)), Some(branch)));
        std::iter::once((Some(Item::Pattern(slot)), None))
            .chain(emitters)
            .chain(
                (0..shown.map_or(0, |pattern| pattern.fields.len()))
                    .map(move |index| (Some(Item::ForceField(slot, index)), None)),
            )
            .chain(routines)
    };
    let Some(map) = document.map() else {
        return of_pattern(None).collect();
    };
    let patterns = (0..map.patterns.len())
        .filter(|_| context.toolbox.page == Page::Entities)
        .flat_map(|slot| of_pattern(Some(slot)));
    map_rows::rows(map, context.toolbox.page)
        .into_iter()
        .map(|row| (row, None))
        .chain(patterns)
        .collect()
}

pub(super) fn or(name: &str, fallback: String) -> String {
    if name.is_empty() { fallback } else { name.to_owned() }
}

fn icon_title_and_indent(document: &Document, row: Item) -> Option<(Icon, String, f32)> {
    Some(match row {
        Item::Pattern(None) => {
            (Icon::Sparkles, or(&document.pattern(None)?.name, "Pattern and stage".into()), 0.0)
        }
        Item::Pattern(Some(slot)) => {
            let map = document.map()?;
            let key = &document.map()?.patterns.get(slot)?.key;
            (
                Icon::Sparkles,
                format!(
                    "{}: {key}",
                    if map.player.weapon.key() == Some(key) { "Weapon" } else { "Pattern" }
                ),
                0.0,
            )
        }
        Item::ForceField(slot, index) => (
            Icon::Magnet,
            or(&document.pattern(slot)?.fields.get(index)?.name, "Field".into()),
            INDENT,
        ),
        Item::Routine(slot, index) => (
            Icon::ListOrdered,
            or(&document.pattern(slot)?.routines.get(index)?.name, "Routine".into()),
            INDENT,
        ),
        _ => return None,
    })
}

fn show_row(
    ui: &mut Ui,
    document: &Document,
    row: Item,
    branch: Option<Branch<'_>>,
    context: &mut ToolContext<'_>,
    is_renaming: &mut bool,
    panel: &mut PanelContext<'_>,
) {
    let is_selected = context.editing.selected() == row;
    if is_selected && *is_renaming {
        return rename(ui, context, is_renaming);
    }
    let response = match (branch, icon_title_and_indent(document, row), document.map()) {
        (Some(branch), ..) => emitter_row(ui, row, branch, context, panel),
        (_, Some((icon, title, indent)), _) => icon_row(ui, icon, &title, is_selected, indent),
        (.., Some(map)) if let Some(response) = map_rows::show_row(ui, map, row, context) => {
            response
        }
        _ => return,
    };
    if response.clicked() || response.secondary_clicked() {
        match row {
            Item::Entity(index)
                if ui.input(|input| input.modifiers.shift || input.modifiers.command) =>
            {
                context.editing.toggle_entity(index)
            }
            Item::Entity(index) if response.clicked() => context.editing.select_entities([index]),
            Item::Entity(index) if context.editing.selection().has_entity(index) => {}
            _ => context.editing.select(row),
        }
        context.toolbox.pick = None;
        *is_renaming = false;
        context.toolbox.marquee = None;
    }
    if response.double_clicked() {
        panel.actions.push(Command::Rename.into());
    }
    Popup::context_menu(&response).show(|ui| {
        ui.set_min_width(200.0);
        for command in ROW_COMMANDS.into_iter().filter(|&command| can_run(command, context)) {
            plain_menu_item(ui, command, panel.actions);
        }
    });
}

/// For small buttons at the right end of a row.
pub(super) fn switches_on(ui: &mut Ui, row: &Response) -> Ui {
    let mut switches = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(row.rect)
            .layout(egui::Layout::right_to_left(egui::Align::Center)),
    );
    switches.spacing_mut().item_spacing.x = 0.0;
    switches
}

fn emitter_row(
    ui: &mut Ui,
    row: Item,
    branch: Branch<'_>,
    context: &mut ToolContext<'_>,
    panel: &mut PanelContext<'_>,
) -> Response {
    let emitter = branch.emitter;
    let is_solo = context.live.overrides.solo(context.editing.document()) == Some(row);
    let title = or(&emitter.name, format!("Emitter {}", branch.place + 1));
    let shows_switches = emitter.muted
        || is_solo
        || context.editing.selected() == row
        || ui.rect_contains_pointer(Rect::from_min_size(
            ui.cursor().min,
            vec2(ui.available_width(), ROW_HEIGHT),
        ));
    let (response, icon) = ui
        .scope(|ui| {
            ui.multiply_opacity(if emitter.muted { 0.45 } else { 1.0 });
            let (response, icon) = list_row(
                ui,
                &title,
                context.editing.selected() == row,
                INDENT * (1 + branch.depth.min(6)) as f32,
                if shows_switches { 2.0 * SWITCH_SIDE } else { 0.0 },
            );
            panel.bullets.paint_icon(ui.painter(), icon, &emitter.bullet);
            (response.interact(Sense::drag()), icon)
        })
        .inner;
    if branch.depth > 0 {
        let corner = icon.left_center() - vec2(5.0, 0.0);
        ui.painter().line(
            vec![corner - vec2(0.0, 10.0), corner, corner + vec2(6.0, 0.0)],
            (1.0, colours(ui).weak_text),
        );
    }
    if shows_switches {
        let mut switches = switches_on(ui, &response);
        for (command, icon, is_on) in [
            (Command::Mute, if emitter.muted { Icon::EyeOff } else { Icon::Eye }, emitter.muted),
            (Command::Solo, Command::Solo.entry().icon, is_solo),
        ] {
            let button = icon_button(
                &mut switches,
                icon,
                &format!("{} {title}", command.entry().label),
                is_on,
                SWITCH_SIDE,
            );
            if button.on_hover_text(command.tooltip(ui)).clicked() {
                context.editing.select(row);
                panel.actions.push(command.into());
            }
        }
    }
    reorder_by_drag(ui, &response, row, (branch.parent, branch.place), context);
    response
}

/// Dropping an emitter or a layer on one of its siblings puts it in that place. `own` is the row's
/// parent, and its place from the top.
pub(super) fn reorder_by_drag(
    ui: &Ui,
    response: &Response,
    row: Item,
    own: (Option<usize>, usize),
    context: &mut ToolContext<'_>,
) {
    response.dnd_set_drag_payload((row, own));
    let Some(dragged) = response.dnd_hover_payload::<(Item, (Option<usize>, usize))>() else {
        return;
    };
    let (moved, (parent, place)) = *dragged;
    if parent == own.0 && place != own.1 {
        let y = if place < own.1 { response.rect.bottom() } else { response.rect.top() };
        ui.painter().hline(response.rect.x_range(), y, (2.0, colours(ui).accent));
        if ui.input(|input| input.pointer.any_released()) {
            context
                .editing
                .edit("Reorder", |draft| reorder(draft, moved, own.1 as isize - place as isize));
        }
    }
}

fn rename(ui: &mut Ui, context: &mut ToolContext<'_>, is_renaming: &mut bool) {
    let selection = context.editing.selected();
    let mut name =
        NameField::load(ui, selection.name(context.editing.document()).unwrap_or_default());
    let field = TextEdit::singleline(&mut name.text)
        .min_size(vec2(0.0, ROW_HEIGHT))
        .align(egui::Align2::LEFT_CENTER)
        .desired_width(f32::INFINITY)
        .show(ui);
    let response = field.response.response.clone().accessible_name("New name");
    if response.lost_focus() || ui.input(|input| input.key_pressed(Key::Escape)) {
        *is_renaming = false;
    } else if !response.has_focus() {
        focus_and_select_all(ui, field);
    }
    name.store(ui, &response);
    if response.changed()
        && let Some(path) = selection.name_path(context.editing.document())
    {
        context.editing.rename(path, &name.text, &context.live.level);
    }
}
