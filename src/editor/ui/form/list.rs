//! A list as a column of rows or cards that can be added, moved and removed.

use egui::{Align, Button, Frame, Layout, Popup, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::pictures::Pictures;
use super::rows::{MAKE_ALIKE, mark_as_differing, row};
use super::{FieldEdit, Form, leaves, variants};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, hint, icon_button};
use crate::schema::{Change, Field, List, Node, PathStep};

/// Below this, cards within cards leave no room for their fields.
const MIN_CARD_WIDTH: f32 = 200.0;

/// Where an item stands in its list.
#[derive(Clone, Copy)]
struct Position {
    index: usize,
    count: usize,
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>, field: &Field, list: &dyn List) {
    if ui.available_width() < MIN_CARD_WIDTH {
        hint(ui, "Widen the inspector to see deeper, or move these steps to a routine.");
        return;
    }
    let count = list.count();
    let has_grown = has_grown(ui, &form.path, count);
    let mut rearrangement = None;
    for index in 0..count {
        let Some(item) = list.item(index) else { break };
        form.path.push(PathStep::Index(index));
        if form.left_out.contains(&form.path) {
            form.path.pop();
            continue;
        }
        let shown = form.with_prefix(&format!("{} {} ", field.label, index + 1), |form| {
            ui.push_id(index, |ui| show_item(ui, form, field, item, Position { index, count }))
        });
        form.path.pop();
        rearrangement = rearrangement.or(shown.inner);
        // A new card is filled in next, so it is brought into view with the button that follows it.
        if has_grown && index + 1 == count && matches!(item, Node::Record(_) | Node::Choice(_)) {
            let card = shown.response.rect;
            ui.scroll_to_rect(card.with_max_y(card.bottom() + ROW_HEIGHT), None);
        }
    }
    if let Some(change) = rearrangement {
        let verb = if let Change::Remove(_) = change { "Remove" } else { "Move" };
        form.push_change(verb, field, change);
    }
    let name = format!("Add {}", form.rows.name_of(field).to_lowercase());
    if form.differs() {
        let say_so = |ui: &mut Ui| hint(ui, "The lists differ.");
        mark_as_differing(ui, &name);
        if row(ui, field, &form.rows.name_of(field), Some(MAKE_ALIKE), say_so) {
            form.push_edit("Match", field, FieldEdit::MakeAlike);
        }
    }
    let text = format!("{}  Add {}", glyph(Icon::Plus), field.label.to_lowercase());
    add_button(ui, form, field, list, &text, &name);
}

/// Whether the list at a path has one more item than when it was last shown.
fn has_grown(ui: &Ui, path: &[PathStep], count: usize) -> bool {
    let id = ui.scope_id().with(path);
    let last_count: Option<usize> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, count));
    last_count.is_some_and(|last_count| last_count + 1 == count)
}

/// Shows a button, with this accessible name, that adds an item to the list.
pub(super) fn add_button(
    ui: &mut Ui,
    form: &mut Form<'_>,
    field: &Field,
    list: &dyn List,
    text: &str,
    name: &str,
) {
    let button = Button::new(text).fill(colours(ui).raised);
    let has_room = (list.count() as f32) < field.max_items;
    let response = ui.add_enabled_ui(has_room, |ui| {
        ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button)
    });
    let response = response.inner.accessible_name(name).on_hover_text(field.help);
    let variants = list.item_variants();
    if variants.is_empty() {
        if response.clicked() {
            form.push_change("Add", field, Change::Push(None));
        }
        return;
    }
    Popup::menu(&response).show(|ui| {
        if let Some(variant) = variants::show_options(ui, form, field, variants, None) {
            form.push_change("Add", field, Change::Push(Some(variant.key)));
        }
    });
}

/// A single field is a row, and anything else a card. Returns a change to the list that was asked for.
fn show_item(
    ui: &mut Ui,
    form: &mut Form<'_>,
    field: &Field,
    item: Node<'_>,
    position: Position,
) -> Option<Change> {
    match item {
        Node::Choice(choice) => {
            let pictures = Pictures::of(choice.variants());
            show_card(ui, form, choice.variant(), pictures, choice.contents(), position)
        }
        Node::Record(_) => show_card(ui, form, field, None, Some(item), position),
        _ => {
            let is_removed = form.row(ui, field, Some((Icon::X, "Remove")), item);
            form.details(ui, field, item);
            is_removed.then_some(Change::Remove(position.index))
        }
    }
}

fn show_card(
    ui: &mut Ui,
    form: &mut Form<'_>,
    kind: &Field,
    pictures: Option<Pictures>,
    contents: Option<Node<'_>>,
    position: Position,
) -> Option<Change> {
    if form.differs() {
        mark_as_differing(ui, form.rows.prefix.trim_end());
    }
    let frame = Frame::new().stroke((1.0, colours(ui).border)).corner_radius(5).inner_margin(3);
    let card = frame.show(ui, |ui| {
        let title = ui.horizontal(|ui| {
            if let Some(pictures) = pictures {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ROW_HEIGHT, ROW_HEIGHT), Sense::hover());
                pictures.paint(ui, rect, kind);
            }
            show_title(ui, form, kind, contents, position)
        });
        match contents {
            Some(Node::Record(record)) => form.record(ui, record),
            Some(Node::Choice(_)) | None => {}
            Some(leaf) => form.details(ui, kind, leaf),
        }
        title.inner
    });
    card.inner
}

fn show_title(
    ui: &mut Ui,
    form: &mut Form<'_>,
    kind: &Field,
    contents: Option<Node<'_>>,
    position: Position,
) -> Option<Change> {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.add_space(4.0);
    // Steps and layouts are told apart by their kinds, and phases and parts by their numbers.
    let numbered = format!("{} {}", kind.label, position.index + 1);
    let is_numbered = position.count > 1 && form.rows.prefix.trim_end().ends_with(&numbered);
    ui.strong(if is_numbered { &numbered } else { kind.label }).on_hover_text(kind.help);
    let right_side = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let asked = card_buttons(ui, &form.rows.prefix, position);
        // A single field fits beside the title.
        if let Some(leaf) = contents.filter(|contents| !matches!(contents, Node::Record(_))) {
            let size = vec2((ui.available_width() - 8.0).min(150.0), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                leaves::show(ui, form, kind, leaf);
            });
        }
        asked
    });
    right_side.inner
}

/// Draws them from the right. Returns the change of the one that was clicked.
fn card_buttons(ui: &mut Ui, prefix: &str, Position { index, count }: Position) -> Option<Change> {
    let buttons = [
        (Icon::X, "Remove", Some(Change::Remove(index))),
        (
            Icon::ArrowDown,
            "Move down",
            (index + 1 < count).then_some(Change::Exchange(index, index + 1)),
        ),
        (
            Icon::ArrowUp,
            "Move up",
            index.checked_sub(1).map(|above| Change::Exchange(above, index)),
        ),
    ];
    let mut clicked = None;
    for (icon, verb, change) in buttons {
        let name = format!("{verb} {}", prefix.trim_end().to_lowercase());
        let button =
            ui.add_enabled_ui(change.is_some(), |ui| icon_button(ui, icon, &name, false, 18.0));
        if button.inner.on_hover_text(verb).clicked() {
            clicked = change;
        }
    }
    clicked
}
