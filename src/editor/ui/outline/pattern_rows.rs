//! A pattern's rows in the outline.

use egui::{Rect, Response, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::widgets::{INDENT, SWITCH_SIDE, Sibling, name_or, reorder_by_drag, switches_on};
use crate::document::Document;
use crate::editor::commands::Command;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{icon_button, icon_row, list_row};
use crate::editor::ui::common::PanelContext;
use crate::pattern::EmitterNode;

/// Deeper emitters are indented no further.
const MAX_INDENTED_DEPTH: usize = 6;
const MUTED_OPACITY: f32 = 0.45;

/// Shows the row of a pattern, a force field or a routine.
pub fn show(ui: &mut Ui, document: &Document, item: Item, is_selected: bool) -> Option<Response> {
    let pattern = document.pattern(item.pattern_slot()?)?;
    let row = match item {
        Item::Pattern(None) => {
            let title = name_or(&pattern.name, "Pattern and stage");
            icon_row(ui, Icon::Sparkles, &title, is_selected, 0.0)
        }
        Item::Pattern(Some(index)) => {
            let map = document.map()?;
            let key = &map.patterns.get(index)?.key;
            let role = if map.player.weapon.key() == Some(key) { "Weapon" } else { "Pattern" };
            icon_row(ui, Icon::Sparkles, &format!("{role}: {key}"), is_selected, 0.0)
        }
        Item::ForceField(_, index) => {
            let title = name_or(&pattern.fields.get(index)?.name, "Field");
            icon_row(ui, Icon::Magnet, &title, is_selected, INDENT)
        }
        Item::Routine(_, index) => {
            let title = name_or(&pattern.routines.get(index)?.name, "Routine");
            icon_row(ui, Icon::ListOrdered, &title, is_selected, INDENT)
        }
        _ => return None,
    };
    Some(row)
}

pub fn show_emitter(
    ui: &mut Ui,
    item: Item,
    node: EmitterNode<'_>,
    is_solo: bool,
    editing: &mut Editing<'_>,
    panel: &mut PanelContext<'_>,
) -> Response {
    let emitter = node.emitter;
    let title = name_or(&emitter.name, format!("Emitter {}", node.place + 1));
    let is_selected = editing.selected() == item;
    let row_rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
    let has_switches =
        emitter.muted || is_solo || is_selected || ui.rect_contains_pointer(row_rect);
    let switches_width = if has_switches { 2.0 * SWITCH_SIDE } else { 0.0 };
    let indent = INDENT * (1 + node.depth.min(MAX_INDENTED_DEPTH)) as f32;
    let faded = ui.scope(|ui| {
        if emitter.muted {
            ui.multiply_opacity(MUTED_OPACITY);
        }
        let (row, icon_rect) = list_row(ui, &title, is_selected, indent, switches_width);
        panel.bullets.paint_icon(ui.painter(), icon_rect, &emitter.bullet);
        (row.interact(Sense::drag()), icon_rect)
    });
    let (row, icon_rect) = faded.inner;
    if node.depth > 0 {
        paint_elbow(ui, icon_rect);
    }
    if has_switches {
        let mut switches = switches_on(ui, &row);
        let mut switch = |command: Command, icon: Icon, is_on: bool| {
            let name = format!("{} {title}", command.entry().label);
            let button = icon_button(&mut switches, icon, &name, is_on, SWITCH_SIDE);
            if button.on_hover_text(command.tooltip(ui)).clicked() {
                editing.select(item);
                panel.actions.push(command.into());
            }
        };
        let eye = if emitter.muted { Icon::EyeOff } else { Icon::Eye };
        switch(Command::Mute, eye, emitter.muted);
        switch(Command::Solo, Command::Solo.entry().icon, is_solo);
    }
    let sibling = Sibling { item, parent: node.parent, place: node.place };
    reorder_by_drag(ui, &row, sibling, editing);
    row
}

/// Paints the line that leads from a parent to a child's icon.
fn paint_elbow(ui: &Ui, icon_rect: Rect) {
    let corner = icon_rect.left_center() - vec2(5.0, 0.0);
    let points = vec![corner - vec2(0.0, 10.0), corner, corner + vec2(6.0, 0.0)];
    ui.painter().line(points, (1.0, colours(ui).weak_text));
}
