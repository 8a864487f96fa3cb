//! The widget in a field's own row.

use egui::{Align2, Button, ComboBox, Key, Memory, Response, RichText, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::numbers::numbers;
use super::{Form, Vocabulary, colour, style_list, value, variants};
use crate::editor::model::edits::creation::Creation;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, number_box, select_all_on_first_click};
use crate::editor::ui::common::NameField;
use crate::map::Flag;
use crate::schema::{Change, Field, Leaf, NameKind, Node, Optional, unused_name};
use crate::value::constant;

const FIRST_FLAG: &str = "flag";

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>, field: &Field, node: Node<'_>) {
    let name = form.rows.name_of(field);
    match node {
        Node::Choice(choice) => {
            if let Some(variant) = variants::show(ui, form, field, choice) {
                form.push_change("Change", field, Change::Select(variant.key));
            }
        }
        Node::Optional(optional) => show_optional(ui, form, field, optional),
        Node::Link(link) => (form.link_widget)(ui, &name, field, link, &form.path),
        Node::Text(text) if field.defines.is_some() || field.key == "name" => {
            let mut typed = NameField::load(ui, text);
            let response = described(text_line(ui, &mut typed.text), &name, field);
            typed.store(ui, &response);
            select_all_on_first_click(ui, &response, &typed.text);
            if response.changed() {
                form.push_change("Change", field, Change::Set(Leaf::Text(typed.text)));
            }
        }
        _ => {
            let Some(old) = Leaf::of(node) else { return };
            let mut new = old.clone();
            let focused = ui.memory(Memory::focused);
            edit_leaf(ui, form, &name, field, &mut new);
            // What is typed goes to all, even if the first has it already.
            let is_entered = ui.memory(Memory::focused) != focused
                && ui.input(|input| input.key_pressed(Key::Enter));
            if new != old || (is_entered && form.differs()) {
                form.push_change("Change", field, Change::Set(new));
            }
        }
    }
}

fn edit_leaf(ui: &mut Ui, form: &mut Form<'_>, name: &str, field: &Field, leaf: &mut Leaf) {
    let whole_row = vec2(ui.available_width(), ROW_HEIGHT);
    let response = match leaf {
        Leaf::Number(number) => Some(ui.add(number_box(field, number, true).min_size(whole_row))),
        Leaf::Whole(_) if field.refers_to == Some(NameKind::Entity) => {
            Some(ui.weak("Dragged on the canvas"))
        }
        Leaf::Whole(number) => Some(ui.add(number_box(field, number, true).min_size(whole_row))),
        Leaf::Integer(number) => Some(ui.add(number_box(field, number, true).min_size(whole_row))),
        Leaf::Flag(flag) => Some(ui.checkbox(flag, "")),
        Leaf::Text(text) if field.refers_to == Some(NameKind::Style) => {
            Some(style_list::show(ui, form, text))
        }
        Leaf::Text(text) if let Some(kind) = field.refers_to => {
            Some(name_list(ui, form, field, kind, text))
        }
        Leaf::Text(text) if field.multiline => {
            Some(ui.add(TextEdit::multiline(text).desired_rows(2).desired_width(whole_row.x)))
        }
        Leaf::Text(text) => Some(text_line(ui, text)),
        // These have several widgets, which name themselves.
        Leaf::Pair(pair) => {
            numbers(ui, name, field, pair, [" x", " y"], whole_row.x);
            None
        }
        Leaf::Value(value) => {
            value::show(ui, form, name, field, value);
            None
        }
        Leaf::Colour(colour) => {
            colour::show(ui, name, field, colour);
            None
        }
        Leaf::Link(_) => None,
    };
    if let Some(response) = response {
        described(response, name, field);
    }
}

/// Gives a widget its accessible name, and its field's tooltip.
fn described(response: Response, name: &str, field: &Field) -> Response {
    response.accessible_name(name).on_hover_text(field.help)
}

fn text_line(ui: &mut Ui, text: &mut String) -> Response {
    ui.add_sized(
        vec2(ui.available_width(), ROW_HEIGHT),
        TextEdit::singleline(text).align(Align2::LEFT_CENTER),
    )
}

/// A switch, and beside it the contents or what having none means.
fn show_optional(ui: &mut Ui, form: &mut Form<'_>, field: &Field, optional: &dyn Optional) {
    let mut is_present = optional.contents().is_some();
    let switch = described(
        ui.checkbox(&mut is_present, ""),
        &format!("{} switch", form.rows.name_of(field)),
        field,
    );
    if switch.changed() && is_present && field.refers_to == Some(NameKind::Flag) {
        // The newest flag is most likely the one that is meant, as for a door after its key.
        let name = form.vocabulary.names(NameKind::Flag).last().cloned().unwrap_or_else(|| {
            form.creation = Some(new_flag(FIRST_FLAG));
            FIRST_FLAG.to_owned()
        });
        form.push_change("Change", field, Change::SwitchOn(vec![Leaf::Text(name)]));
    } else if switch.changed() && is_present {
        form.push_change("Change", field, Change::SwitchOn(suggestions(form, field)));
    } else if switch.changed() {
        form.push_change("Change", field, Change::SwitchOff);
    }
    match optional.contents() {
        Some(contents) => show(ui, form, field, contents),
        None => {
            ui.weak(format!("off: {}", field.absent));
        }
    }
}

/// What an optional field could start with when it is switched on.
fn suggestions(form: &Form<'_>, field: &Field) -> Vec<Leaf> {
    if let Some(kind) = field.refers_to {
        return form.vocabulary.names(kind).first().cloned().map(Leaf::Text).into_iter().collect();
    }
    let number = field.suggestion;
    vec![
        Leaf::Value(constant(number)),
        Leaf::Number(number),
        Leaf::Whole(number as u32),
        Leaf::Pair([number; 2]),
    ]
}

/// A list of the names that can be used here. One that leads nowhere is shown as an error.
fn name_list(
    ui: &mut Ui,
    form: &mut Form<'_>,
    field: &Field,
    kind: NameKind,
    name: &mut String,
) -> Response {
    let vocabulary = form.vocabulary;
    let known = vocabulary.names(kind);
    let colour = if known.contains(name) { colours(ui).text } else { colours(ui).error };
    let shown =
        RichText::new(if name.is_empty() { "Choose…" } else { name.as_str() }).color(colour);
    let list = ComboBox::from_id_salt(field.key)
        .width(ui.available_width())
        .truncate()
        .selected_text(shown);
    let list = list.show_ui(ui, |ui| {
        for option in known {
            ui.selectable_value(name, option.clone(), option);
        }
        if let Some((new_name, creation)) = offer_new(ui, kind, vocabulary) {
            *name = new_name;
            form.creation = Some(creation);
        }
        if known.is_empty() {
            let advice = match kind {
                NameKind::Routine | NameKind::Tag | NameKind::Flag => return,
                NameKind::Emitter => "Give an emitter a name first.",
                NameKind::Parameter => "The patterns of this enemy have no parameters.",
                NameKind::EnemyType => "Add an enemy type first, from the Map menu.",
                NameKind::Tileset => "Add a tileset first, from the Map menu.",
                NameKind::EntityType => "Add an entity type first, from the Map menu.",
                NameKind::Terrain => "Add a terrain first, from the Map menu.",
                NameKind::Layer => "No other layer has terrains of its own.",
                NameKind::Group => "Put a layer in a new group first, from the Map menu.",
                NameKind::Marker => "Place a marker in that room, and give it a name.",
                _ => "There is none.",
            };
            ui.weak(advice);
        }
    });
    list.response
}

fn new_flag(name: &str) -> Creation {
    Creation::Flag(Flag { name: name.to_owned(), ..Flag::default() })
}

/// Offers to make a routine, a flag, or a tag for any emitter. Returns what was chosen, with its name.
fn offer_new(ui: &mut Ui, kind: NameKind, vocabulary: &Vocabulary) -> Option<(String, Creation)> {
    let unused = |name: &str| unused_name(name, vocabulary.names(kind).iter().map(String::as_str));
    let mut is_chosen = |text: &str| {
        ui.add(Button::selectable(false, (glyph(Icon::Plus), text))).accessible_name(text).clicked()
    };
    let mut chosen = None;
    if kind == NameKind::Routine && is_chosen("New routine") {
        let name = unused("routine");
        chosen = Some((name.clone(), Creation::Routine { name }));
    }
    if kind == NameKind::Flag && is_chosen("New flag") {
        let name = unused(FIRST_FLAG);
        chosen = Some((name.clone(), new_flag(&name)));
    }
    if kind == NameKind::Tag {
        for (emitter, title) in vocabulary.emitter_titles.iter().enumerate() {
            if is_chosen(&format!("New tag on {title}")) {
                let name = unused(title);
                chosen = Some((name.clone(), Creation::Tag { name, emitter }));
            }
        }
    }
    chosen
}
