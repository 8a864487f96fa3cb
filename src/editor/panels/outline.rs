//! The parts of the document, as a list to select from.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use super::Shell;
use crate::editor::command::Command;
use crate::editor::links::title_of;
use crate::editor::selection::{Selection, Slot};
use crate::editor::tab::Tab;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{caption, command_button, hint, icon_row, list_row};
use crate::file::Document;
use crate::map::Entity;
use crate::sim::Id;

const INDENT: f32 = 12.0;

pub fn icon_of(document: &Document) -> Icon {
    if document.map().is_some() { Icon::Map } else { Icon::Sparkles }
}

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    egui::Sides::new().show(
        ui,
        |ui| caption(ui, "Outline"),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (command, is_enabled) in [
                (Command::Delete, tab.selection.can_delete()),
                (Command::Duplicate, tab.selection.can_duplicate()),
            ] {
                ui.add_enabled_ui(is_enabled, |ui| {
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
            for &row in &rows[visible] {
                if show_row(ui, &document, row, tab.selection == row, shell)
                    .is_some_and(|response| response.clicked())
                {
                    (tab.selection, tab.pick) = (row, None);
                }
            }
            if rows.len() == 1 {
                ui.add_space(6.0);
                hint(ui, "No emitters yet. Add one from the presets below.");
            }
        },
    );
}

/// An embedded pattern shows its emitters only while it is selected.
fn rows(document: &Document, selection: Selection) -> Vec<Selection> {
    let of_pattern = |slot: Slot| {
        let shown = document
            .pattern(slot)
            .filter(|_| selection.slot() == Some(slot))
            .map_or(0, |pattern| pattern.emitters.len());
        std::iter::once(Selection::Pattern(slot))
            .chain((0..shown).map(move |index| Selection::Emitter(slot, index)))
    };
    let Some(map) = document.map() else {
        return of_pattern(None).collect();
    };
    let entities = (0..map.entities.len()).map(Selection::Entity);
    [Selection::Map, Selection::Player]
        .into_iter()
        .chain(entities)
        .chain((0..map.patterns.len()).flat_map(|slot| of_pattern(Some(slot))))
        .collect()
}

fn show_row(
    ui: &mut Ui,
    document: &Document,
    row: Selection,
    is_selected: bool,
    shell: &Shell<'_>,
) -> Option<egui::Response> {
    let or =
        |name: &str, fallback: String| if name.is_empty() { fallback } else { name.to_owned() };
    let (icon, title, indent) = match row {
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
            (Icon::Sparkles, format!("Pattern: {}", document.map()?.patterns.get(slot)?.key), 0.0)
        }
        Selection::Emitter(slot, index) => {
            let emitter = document.pattern(slot)?.emitters.get(index)?;
            let (response, icon) = list_row(
                ui,
                &or(&emitter.name, format!("Emitter {}", index + 1)),
                is_selected,
                INDENT,
            );
            shell.bullets.paint_icon(ui.painter(), icon, &emitter.bullet);
            return Some(response);
        }
    };
    Some(icon_row(ui, icon, &title, is_selected, indent))
}
