//! The parts of the document, as a list to select from and rearrange.

use egui::{Key, Popup, Rect, Response, ScrollArea, Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::{Shell, map_rows};
use crate::document::Document;
use crate::editor::command::Command;
use crate::editor::selection::{Selection, Slot};
use crate::editor::tab::Tab;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::tools::{Page, Tool};
use crate::editor::widgets::{
    caption, command_button, focus_and_select_all, hint, icon_button, icon_row, list_row,
};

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

pub fn icon_of(document: &Document) -> Icon {
    if document.map().is_some() { Icon::Map } else { Icon::Sparkles }
}

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    let document = tab.history.document().clone();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let add = match (document.map(), tab.selection.slot(), tab.toolbox.page) {
            (None, ..) | (_, Some(_), _) => Command::AddRoutine,
            (_, _, Page::Layers) => Command::AddLayer,
            (_, _, Page::Entities) => Command::AddEnemyType,
        };
        if document.map().is_some() {
            pages(ui, tab)
        } else {
            caption(ui, "Outline")
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for command in [Command::Delete, Command::Duplicate, add]
                .into_iter()
                .filter(|&command| command != Command::AddEnemyType)
            {
                ui.add_enabled_ui(tab.can_run(command), |ui| {
                    command_button(ui, command, false, SWITCH_SIDE, shell.actions)
                });
            }
        });
    });
    let rows = rows(&document, tab);
    ui.spacing_mut().item_spacing.y = 1.0;
    let list = ScrollArea::vertical()
        .id_salt((tab.serial, tab.toolbox.page == Page::Layers))
        .auto_shrink(false);
    reveal(ui, list, rows.iter().position(|&(row, _)| row == Some(tab.selection)), tab).show_rows(
        ui,
        ROW_HEIGHT,
        rows.len(),
        |ui, visible| {
            for &(row, branch) in &rows[visible] {
                ui.push_id(row, |ui| match (row, document.map()) {
                    (Some(row), _) => show_row(ui, &document, row, branch, tab, shell),
                    (None, map) => {
                        map.into_iter().for_each(|map| map_rows::collision_row(ui, map, tab))
                    }
                });
            }
            if rows.len() == 1 {
                ui.add_space(6.0);
                hint(ui, "No emitters yet. Add one from the presets below.");
            }
        },
    );
}

fn pages(ui: &mut Ui, tab: &mut Tab) {
    ui.spacing_mut().button_padding.x = 6.0;
    for (page, title, tool) in
        [(Page::Layers, "Layers", Tool::Brush), (Page::Entities, "Entities", Tool::Select)]
    {
        if ui.selectable_label(tab.toolbox.page == page, title).clicked()
            && tab.toolbox.page != page
        {
            tab.toolbox.page = page;
            tab.toolbox.tool = tool;
            tab.selection = Selection::Map;
        }
    }
}

/// Scrolls to a selection that was made elsewhere.
fn reveal(ui: &Ui, list: ScrollArea, row: Option<usize>, tab: &Tab) -> ScrollArea {
    let now = (tab.serial, tab.selection);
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
fn rows<'a>(document: &'a Document, tab: &Tab) -> Vec<(Option<Selection>, Option<Branch<'a>>)> {
    let of_pattern = |slot: Slot| {
        let shown = document.pattern(slot).filter(|_| tab.selection.slot() == Some(slot));
        let emitters = shown.into_iter().flat_map(|pattern| pattern.tree()).enumerate();
        let routines = (0..shown.map_or(0, |pattern| pattern.routines.len()))
            .map(move |index| (Some(Selection::Routine(slot, index)), None));
        let emitters = emitters
            .map(move |(number, branch)| (Some(Selection::Emitter(slot, number)), Some(branch)));
        std::iter::once((Some(Selection::Pattern(slot)), None))
            .chain(emitters)
            .chain(
                (0..shown.map_or(0, |pattern| pattern.fields.len()))
                    .map(move |index| (Some(Selection::Field(slot, index)), None)),
            )
            .chain(routines)
    };
    let Some(map) = document.map() else {
        return of_pattern(None).collect();
    };
    let patterns = (0..map.patterns.len())
        .filter(|_| tab.toolbox.page == Page::Entities)
        .flat_map(|slot| of_pattern(Some(slot)));
    map_rows::rows(map, tab.toolbox.page)
        .into_iter()
        .map(|row| (row, None))
        .chain(patterns)
        .collect()
}

pub(super) fn or(name: &str, fallback: String) -> String {
    if name.is_empty() { fallback } else { name.to_owned() }
}

fn icon_title_and_indent(document: &Document, row: Selection) -> Option<(Icon, String, f32)> {
    Some(match row {
        Selection::Pattern(None) => {
            (Icon::Sparkles, or(&document.pattern(None)?.name, "Pattern and stage".into()), 0.0)
        }
        Selection::Pattern(Some(slot)) => {
            let map = document.map()?;
            let key = &document.map()?.patterns.get(slot)?.key;
            (
                Icon::Sparkles,
                format!(
                    "{}: {key}",
                    if *map.player.weapon.0 == *key { "Weapon" } else { "Pattern" }
                ),
                0.0,
            )
        }
        Selection::Field(slot, index) => (
            Icon::Magnet,
            or(&document.pattern(slot)?.fields.get(index)?.name, "Field".into()),
            INDENT,
        ),
        Selection::Routine(slot, index) => (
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
    row: Selection,
    branch: Option<Branch<'_>>,
    tab: &mut Tab,
    shell: &mut Shell<'_>,
) {
    let is_selected = tab.selection == row;
    if is_selected && tab.is_renaming {
        return rename(ui, tab);
    }
    let response = match (branch, icon_title_and_indent(document, row), document.map()) {
        (Some(branch), ..) => emitter_row(ui, row, branch, tab, shell),
        (_, Some((icon, title, indent)), _) => icon_row(ui, icon, &title, is_selected, indent),
        (.., Some(map)) if let Some(response) = map_rows::show_row(ui, map, row, tab) => response,
        _ => return,
    };
    if response.clicked() || response.secondary_clicked() {
        match row {
            Selection::Entity(index)
                if ui.input(|input| input.modifiers.shift || input.modifiers.command) =>
            {
                tab.toggle_entity(index)
            }
            Selection::Entity(index) if response.clicked() => tab.choose_entities([index]),
            _ => tab.selection = row,
        }
        tab.pick = None;
        tab.is_renaming = false;
        tab.toolbox.marquee = None;
    }
    if response.double_clicked() {
        shell.actions.push(Command::Rename.into());
    }
    Popup::context_menu(&response).show(|ui| {
        ui.set_min_width(200.0);
        for command in ROW_COMMANDS.into_iter().filter(|&command| tab.can_run(command)) {
            super::menu::plain_item(ui, command, shell.actions);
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
    row: Selection,
    branch: Branch<'_>,
    tab: &mut Tab,
    shell: &mut Shell<'_>,
) -> Response {
    let emitter = branch.emitter;
    let is_solo = tab.solo == Some(row);
    let title = or(&emitter.name, format!("Emitter {}", branch.place + 1));
    let shows_switches = emitter.muted
        || is_solo
        || tab.selection == row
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
                tab.selection == row,
                INDENT * (1 + branch.depth.min(6)) as f32,
                if shows_switches { 2.0 * SWITCH_SIDE } else { 0.0 },
            );
            shell.bullets.paint_icon(ui.painter(), icon, &emitter.bullet);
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
                tab.selection = row;
                shell.actions.push(command.into());
            }
        }
    }
    reorder_by_drag(ui, &response, row, (branch.parent, branch.place), tab);
    response
}

/// Dropping an emitter or a layer on one of its siblings puts it in that place. `own` is the row's
/// parent, and its place from the top.
pub(super) fn reorder_by_drag(
    ui: &Ui,
    response: &Response,
    row: Selection,
    own: (Option<usize>, usize),
    tab: &mut Tab,
) {
    response.dnd_set_drag_payload((row, own));
    let Some(dragged) = response.dnd_hover_payload::<(Selection, (Option<usize>, usize))>() else {
        return;
    };
    let (moved, (parent, place)) = *dragged;
    if parent == own.0 && place != own.1 {
        let y = if place < own.1 { response.rect.bottom() } else { response.rect.top() };
        ui.painter().hline(response.rect.x_range(), y, (2.0, colours(ui).accent));
        if ui.input(|input| input.pointer.any_released()) {
            tab.rearrange("Reorder", |document| {
                moved.shift(own.1 as isize - place as isize, document)
            });
        }
    }
}

fn rename(ui: &mut Ui, tab: &mut Tab) {
    let selection = tab.selection;
    let mut name = selection.name_mut(&mut tab.document().clone()).cloned().unwrap_or_default();
    let field = TextEdit::singleline(&mut name)
        .min_size(vec2(0.0, ROW_HEIGHT))
        .align(egui::Align2::LEFT_CENTER)
        .desired_width(f32::INFINITY)
        .show(ui);
    let response = field.response.response.clone().accessible_name("New name");
    if response.lost_focus() || ui.input(|input| input.key_pressed(Key::Escape)) {
        tab.is_renaming = false;
    } else if !response.has_focus() {
        focus_and_select_all(ui, field);
    }
    if response.changed() {
        tab.edit("Rename", |document| {
            selection.name_mut(document).map(|old| *old = name).and(None)
        });
    }
}
