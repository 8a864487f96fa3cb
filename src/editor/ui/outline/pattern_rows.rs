//! A pattern's rows in the outline.

use egui::{Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::OutlineState;
use super::widgets::{INDENT, SWITCH_SIDE, Sibling, reorder_by_drag, switches_on};
use crate::document::Document;
use crate::editor::commands::Command;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::titles;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{icon_button, icon_row, list_row, paint_icon, with_kind};
use crate::editor::ui::common::PanelContext;
use crate::editor::ui::render::paint_bullet_icon;
use crate::pattern::{EmitterNode, Style};

/// Deeper emitters are indented no further.
const MAX_INDENTED_DEPTH: usize = 6;
const MUTED_OPACITY: f32 = 0.45;

/// Shows the row of a pattern, or of a part of it that is no emitter.
pub fn show(
    ui: &mut Ui,
    document: &Document,
    item: Item,
    title: &str,
    is_selected: bool,
) -> Option<Response> {
    let row = match item {
        Item::Pattern(None) => icon_row(ui, Icon::Sparkles, title, is_selected, 0.0),
        Item::Pattern(Some(_)) => {
            let player = &document.map()?.player;
            let mut weapons = player.rules.patterns().chain([&player.weapon]);
            let is_weapon = weapons.any(|link| link.key() == Some(title));
            let (kind, icon) =
                if is_weapon { ("Weapon", Icon::Crosshair) } else { ("Pattern", Icon::Sparkles) };
            with_kind(icon_row(ui, icon, title, is_selected, INDENT), kind, title, is_selected)
        }
        Item::ForceField(..) => {
            icon_row(ui, Icon::Magnet, title, is_selected, indent_of_part(item))
        }
        Item::Routine(..) => {
            icon_row(ui, Icon::ListOrdered, title, is_selected, indent_of_part(item))
        }
        Item::Event(..) => {
            let row = icon_row(ui, Icon::AlarmClock, title, is_selected, indent_of_part(item));
            with_kind(row, "Event", title, is_selected)
        }
        Item::Style(slot, index) => {
            let style = document.pattern(slot)?.styles.get(index)?;
            let (row, icon_rect) = list_row(ui, title, is_selected, indent_of_part(item), 0.0);
            paint_bullet_icon(ui.painter(), icon_rect, style.shape, style.colour);
            with_kind(row, "Style", title, is_selected)
        }
        _ => return None,
    };
    Some(row)
}

/// The parts of an embedded pattern lie under its own row, as well as under a heading.
fn indent_of_part(item: Item) -> f32 {
    if item.pattern_slot().flatten().is_some() { 2.0 * INDENT } else { INDENT }
}

pub fn show_emitter(
    ui: &mut Ui,
    item: Item,
    node: EmitterNode<'_>,
    is_solo: bool,
    state: &mut OutlineState,
    editing: &mut Editing<'_>,
    panel: &mut PanelContext<'_>,
) -> Response {
    let emitter = node.emitter;
    let title = titles::of_emitter(&node);
    let is_selected = editing.selection().has(item);
    let row_rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
    let has_switches =
        emitter.muted || is_solo || is_selected || ui.rect_contains_pointer(row_rect);
    let switches_width = if has_switches { 2.0 * SWITCH_SIDE } else { 0.0 };
    let indent = indent_of_part(item) + INDENT * node.depth.min(MAX_INDENTED_DEPTH) as f32;
    let faded = ui.scope(|ui| {
        if emitter.muted {
            ui.multiply_opacity(MUTED_OPACITY);
        }
        let (row, icon_rect) = list_row(ui, &title, is_selected, indent, switches_width);
        if let Some(pattern) = item.pattern_slot().and_then(|slot| editing.document().pattern(slot))
        {
            let style = Style::of(&emitter.bullet, pattern);
            let colour = emitter.bullet.first_of_palette().unwrap_or(style.colour);
            paint_bullet_icon(ui.painter(), icon_rect, style.shape, colour);
        }
        (row.interact(Sense::drag()), icon_rect)
    });
    let (row, icon_rect) = faded.inner;
    if !emitter.children.is_empty() {
        show_fold(ui, icon_rect, item, &title, state);
    } else if node.depth > 0 {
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

/// Shows the arrow, left of an emitter's icon, that hides its children.
fn show_fold(ui: &Ui, icon_rect: Rect, item: Item, title: &str, state: &mut OutlineState) {
    let is_unfolded = state.shows_children_of(item);
    let rect = Rect::from_x_y_ranges(
        icon_rect.left() - INDENT - 1.0..=icon_rect.left() + 1.0,
        icon_rect.y_range(),
    );
    let arrow = ui.interact(rect, ui.scope_id().with("fold"), Sense::click());
    arrow.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_unfolded, format!("Children of {title}"))
    });
    let icon = if is_unfolded { Icon::ChevronDown } else { Icon::ChevronRight };
    let colour = if arrow.hovered() { colours(ui).strong_text } else { colours(ui).weak_text };
    paint_icon(ui, rect, icon, 12.0, colour);
    if arrow.clicked() && !state.folded_items.remove(&item) {
        state.folded_items.insert(item);
    }
}

/// Paints the line that leads from a parent to a child's icon.
fn paint_elbow(ui: &Ui, icon_rect: Rect) {
    let corner = icon_rect.left_center() - vec2(5.0, 0.0);
    let points = vec![corner - vec2(0.0, 10.0), corner, corner + vec2(6.0, 0.0)];
    ui.painter().line(points, (1.0, colours(ui).weak_text));
}
