//! The values that a placement has for the fields of its entity type.

use egui::{Button, ComboBox, RichText, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::commands::Action;
use crate::editor::model::Item;
use crate::editor::model::edits::entity_types::{id_of, set_value};
use crate::editor::model::edits::links::title_of;
use crate::editor::preview::{Preview, titles};
use crate::editor::support::text::counted;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::number_box;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::form::{Rows, edit_colour, numbers};
use crate::editor::workspace::paths::PathPurpose;
use crate::map::{Datum, Map, Property, WordChoice};
use crate::schema::Choice;

/// A list of entities to refer to has only so many, the nearest first.
const MAX_LISTED_ENTITIES: usize = 40;

/// What the designer has asked of a field.
enum Request {
    Set(Datum),
    /// Refers to the entity with this index.
    Refer(usize),
    Reset,
    Browse,
}

/// A placement, and what its rows need.
struct Placement<'a> {
    map: &'a Map,
    index: usize,
    preview: &'a Preview,
}

/// Shows the Fields section for the first of these entities, if its type has any. A change goes to
/// all of that type.
pub fn show(
    ui: &mut Ui,
    rows: &mut Rows,
    map: &Map,
    items: &[Item],
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let Item::Entity(index) = items[0] else { return };
    let entity = &map.entities[index];
    let Some(kind) = map.entity_type_of(entity).filter(|kind| !kind.fields.is_empty()) else {
        return;
    };
    rows.section(ui, "Fields");
    if !rows.is_unfolded() {
        return;
    }
    for (number, field) in kind.fields.iter().enumerate() {
        let placement = Placement { map, index, preview: context.preview };
        let Some(request) = ui.push_id(number, |ui| placement.show_row(ui, field)).inner else {
            continue;
        };
        let peers = items.iter().filter_map(|&item| match item {
            Item::Entity(other) if map.entities[other].type_name() == entity.type_name() => {
                Some(other)
            }
            _ => None,
        });
        carry_out(request, field, &peers.collect::<Vec<_>>(), context, actions);
    }
}

fn carry_out(
    request: Request,
    field: &Property,
    entities: &[usize],
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let label = format!("Change {}", field.name);
    let set = |map: &mut Map, value: Option<Datum>| {
        for &index in entities {
            set_value(&mut map.entities[index], &field.name, value.clone());
        }
    };
    match request {
        Request::Set(value) => {
            context.editing.edit_map(&label, |map| set(map, Some(value)));
        }
        Request::Refer(target) => {
            context.editing.edit_map(&label, |map| {
                let id = id_of(target, map);
                set(map, Some(Datum::Entity(id)));
            });
        }
        Request::Reset => {
            context.editing.edit_map(&label, |map| set(map, None));
        }
        Request::Browse => actions.push(Action::Browse(PathPurpose::FileValue {
            entities: entities.to_vec(),
            field: field.name.clone(),
        })),
    }
}

impl Placement<'_> {
    fn show_row(&self, ui: &mut Ui, field: &Property) -> Option<Request> {
        let own =
            self.map.entities[self.index].properties().iter().find(|own| own.name == field.name);
        let value = &own.unwrap_or(field).value;
        let reset = own.map(|_| (Icon::RotateCcw, "Reset"));
        let mut request = None;
        let is_reset = Rows::named_row(ui, &field.name, field.value.variant().help, reset, |ui| {
            request = match (&field.value, value) {
                (Datum::Choice(choice), _) => show_words(ui, &field.name, choice, value),
                (_, &Datum::Entity(id)) => self.show_reference(ui, &field.name, id),
                _ => show_value(ui, &field.name, value),
            };
        });
        if is_reset { Some(Request::Reset) } else { request }
    }

    fn show_reference(&self, ui: &mut Ui, name: &str, id: u32) -> Option<Request> {
        let entities = &self.map.entities;
        let title = |index: usize| titles::of_entity(entities, index, self.preview);
        let target = self.map.entity_with_id(id).filter(|_| id != 0);
        let text = match target {
            Some(target) => RichText::new(title(target)),
            None if id == 0 => RichText::new("None"),
            None => RichText::new("A deleted entity").color(colours(ui).error),
        };
        let list = ComboBox::from_id_salt("entity").width(ui.available_width()).truncate();
        let shown = list.selected_text(text).show_ui(ui, |ui| {
            let mut request = ui
                .selectable_label(id == 0, "None")
                .clicked()
                .then_some(Request::Set(Datum::Entity(0)));
            let distance =
                |other: usize| entities[other].position().distance(entities[self.index].position());
            let mut others: Vec<usize> =
                (0..entities.len()).filter(|&other| other != self.index).collect();
            others.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            for other in others.into_iter().take(MAX_LISTED_ENTITIES) {
                if ui.selectable_label(target == Some(other), title(other)).clicked() {
                    request = Some(Request::Refer(other));
                }
            }
            request
        });
        shown
            .response
            .accessible_name(name)
            .on_hover_text("Or drag its handle on the canvas onto any entity.");
        shown.inner.flatten()
    }
}

fn show_words(ui: &mut Ui, name: &str, choice: &WordChoice, value: &Datum) -> Option<Request> {
    let word = match value {
        Datum::Text(word) => word,
        Datum::Choice(own) => own.word(),
        _ => choice.word(),
    };
    let is_offered = choice.options.iter().any(|option| option == word);
    let colour = if is_offered { colours(ui).text } else { colours(ui).error };
    let list = ComboBox::from_id_salt("word").width(ui.available_width()).truncate();
    let shown = list.selected_text(RichText::new(word).color(colour)).show_ui(ui, |ui| {
        let mut request = None;
        for option in &choice.options {
            if ui.selectable_label(option == word, option).clicked() {
                request = Some(Request::Set(Datum::Text(option.clone())));
            }
        }
        request
    });
    shown.response.accessible_name(name);
    shown.inner.flatten()
}

fn show_value(ui: &mut Ui, name: &str, old: &Datum) -> Option<Request> {
    let field = old.variant();
    let whole_row = vec2(ui.available_width(), ROW_HEIGHT);
    let mut value = old.clone();
    let response = match &mut value {
        Datum::Text(text) => Some(ui.add_sized(whole_row, TextEdit::singleline(text))),
        Datum::Number(number) => Some(ui.add(number_box(field, number, true).min_size(whole_row))),
        Datum::Whole(number) => Some(ui.add(number_box(field, number, true).min_size(whole_row))),
        Datum::Flag(flag) => Some(ui.checkbox(flag, "")),
        Datum::Colour(colour) => {
            edit_colour(ui, name, field, colour);
            None
        }
        Datum::Point(point) => {
            numbers(ui, name, field, point, [" x", " y"], whole_row.x);
            None
        }
        Datum::Path(points) => {
            ui.weak(format!("{}, on the canvas", counted(points.len() as u64, "points")));
            None
        }
        Datum::File(link) => {
            let text = if link.is_none() { "Choose a file…" } else { title_of(link) };
            let button = ui.add_sized(whole_row, Button::new(text).truncate());
            return button.accessible_name(name).clicked().then_some(Request::Browse);
        }
        Datum::Choice(choice) => Some(ui.label(choice.word())),
        Datum::Entity(_) => None,
    };
    if let Some(response) = response {
        response.accessible_name(name);
    }
    (value != *old).then_some(Request::Set(value))
}
