//! The parts of the document, as a list to select from and rearrange.

use egui::{Key, Popup, Rect, Response, ScrollArea, Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::Shell;
use crate::editor::command::Command;
use crate::editor::links::title_of;
use crate::editor::selection::{Selection, Slot};
use crate::editor::tab::Tab;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{caption, command_button, hint, icon_button, icon_row, list_row};
use crate::file::Document;
use crate::map::Entity;
use crate::pattern::Branch;
use crate::sim::Id;

const INDENT: f32 = 12.0;
const SWITCH_SIDE: f32 = 20.0;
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
    egui::Sides::new().show(
        ui,
        |ui| caption(ui, "Outline"),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Command::Delete, Command::Duplicate, Command::AddRoutine] {
                ui.add_enabled_ui(tab.can_run(command), |ui| {
                    command_button(ui, command, false, ROW_HEIGHT, shell.actions)
                });
            }
        },
    );
    let document = tab.history.document().clone();
    let rows = rows(&document, tab.selection);
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        rows.len(),
        |ui, visible| {
            for &(row, branch) in &rows[visible] {
                ui.push_id(row, |ui| show_row(ui, &document, row, branch, tab, shell));
            }
            if rows.len() == 1 {
                ui.add_space(6.0);
                hint(ui, "No emitters yet. Add one from the presets below.");
            }
        },
    );
}

/// An embedded pattern shows its parts only while it is selected.
fn rows(document: &Document, selection: Selection) -> Vec<(Selection, Option<Branch<'_>>)> {
    let of_pattern = |slot: Slot| {
        let shown = document.pattern(slot).filter(|_| selection.slot() == Some(slot));
        let emitters = shown.into_iter().flat_map(|pattern| pattern.tree()).enumerate();
        let routines = (0..shown.map_or(0, |pattern| pattern.routines.len()))
            .map(move |index| (Selection::Routine(slot, index), None));
        let emitters =
            emitters.map(move |(number, branch)| (Selection::Emitter(slot, number), Some(branch)));
        std::iter::once((Selection::Pattern(slot), None)).chain(emitters).chain(routines)
    };
    let Some(map) = document.map() else {
        return of_pattern(None).collect();
    };
    let own = [Selection::Map, Selection::Player]
        .into_iter()
        .chain((0..map.entities.len()).map(Selection::Entity));
    own.map(|row| (row, None))
        .chain((0..map.patterns.len()).flat_map(|slot| of_pattern(Some(slot))))
        .collect()
}

fn or(name: &str, fallback: String) -> String {
    if name.is_empty() { fallback } else { name.to_owned() }
}

fn icon_title_and_indent(document: &Document, row: Selection) -> Option<(Icon, String, f32)> {
    Some(match row {
        Selection::Map => (Icon::Map, or(&document.map()?.name, "Map settings".into()), 0.0),
        Selection::Player => (Icon::Navigation2, "Player".to_owned(), INDENT),
        Selection::Entity(index) => match document.map()?.entities.get(index)? {
            Entity::Enemy(enemy) => (
                Icon::Hexagon,
                or(
                    &enemy.name,
                    format!("Enemy {}: {}", Id::of_entity(index), title_of(&enemy.pattern)),
                ),
                INDENT,
            ),
            Entity::Body(body) => (
                if body.fixed { Icon::CircleX } else { Icon::Circle },
                or(&body.name, format!("Body {}", Id::of_entity(index))),
                INDENT,
            ),
        },
        Selection::Pattern(None) => {
            (Icon::Sparkles, or(&document.pattern(None)?.name, "Pattern and stage".into()), 0.0)
        }
        Selection::Pattern(Some(slot)) => {
            let (map, key) = (document.map()?, &document.map()?.patterns.get(slot)?.key);
            (
                Icon::Sparkles,
                format!(
                    "{}: {key}",
                    if *map.player.weapon.0 == *key { "Weapon" } else { "Pattern" }
                ),
                0.0,
            )
        }
        Selection::Routine(slot, index) => (
            Icon::ListOrdered,
            or(&document.pattern(slot)?.routines.get(index)?.name, "Routine".into()),
            INDENT,
        ),
        Selection::Emitter(..) => return None,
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
    let response = match (branch, icon_title_and_indent(document, row)) {
        (Some(branch), _) => emitter_row(ui, row, branch, tab, shell),
        (None, Some((icon, title, indent))) => icon_row(ui, icon, &title, is_selected, indent),
        (None, None) => return,
    };
    if response.clicked() || response.secondary_clicked() {
        (tab.selection, tab.pick, tab.is_renaming) = (row, None, false);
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

fn emitter_row(
    ui: &mut Ui,
    row: Selection,
    branch: Branch<'_>,
    tab: &mut Tab,
    shell: &mut Shell<'_>,
) -> Response {
    let (emitter, is_solo) = (branch.emitter, tab.solo == Some(row));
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
        let mut switches = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(response.rect)
                .layout(egui::Layout::right_to_left(egui::Align::Center)),
        );
        switches.spacing_mut().item_spacing.x = 0.0;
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
    reorder_by_drag(ui, &response, row, branch, tab);
    response
}

/// Dropping an emitter on one of its siblings puts it in that place.
fn reorder_by_drag(
    ui: &Ui,
    response: &Response,
    row: Selection,
    branch: Branch<'_>,
    tab: &mut Tab,
) {
    response.dnd_set_drag_payload((row, branch.parent, branch.place));
    let Some(dragged) = response.dnd_hover_payload::<(Selection, Option<usize>, usize)>() else {
        return;
    };
    let (moved, parent, place) = *dragged;
    if parent == branch.parent && place != branch.place {
        let y = if place < branch.place { response.rect.bottom() } else { response.rect.top() };
        ui.painter().hline(response.rect.x_range(), y, (2.0, colours(ui).accent));
        if ui.input(|input| input.pointer.any_released()) {
            tab.rearrange("Reorder", |document| {
                moved.shift(branch.place as isize - place as isize, document)
            });
        }
    }
}

fn rename(ui: &mut Ui, tab: &mut Tab) {
    let selection = tab.selection;
    let mut name = selection.name_mut(&mut tab.document().clone()).cloned().unwrap_or_default();
    let mut field = TextEdit::singleline(&mut name)
        .min_size(vec2(0.0, ROW_HEIGHT))
        .align(egui::Align2::LEFT_CENTER)
        .desired_width(f32::INFINITY)
        .show(ui);
    let response = field.response.response.clone().accessible_name("New name");
    if response.lost_focus() || ui.input(|input| input.key_pressed(Key::Escape)) {
        tab.is_renaming = false;
    } else if !response.has_focus() {
        response.request_focus();
        field
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
        field.state.store(ui, response.id);
    }
    if response.changed() {
        tab.edit("Rename", |document| {
            selection.name_mut(document).map(|old| *old = name).and(None)
        });
    }
}
