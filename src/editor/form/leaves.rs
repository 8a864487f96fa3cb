//! The widgets for single fields.

use egui::{TextEdit, Ui, vec2};

use super::Form;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::number_box;
use crate::schema::{Field, Names, Node, Optional};
use crate::value::constant;

impl Form<'_> {
    pub(super) fn leaf(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>) {
        let whole_row = vec2(ui.available_width(), ROW_HEIGHT);
        let response = match node {
            Node::Number(number) => ui.add(number_box(field, number, true).min_size(whole_row)),
            Node::Whole(number) => ui.add(number_box(field, number, true).min_size(whole_row)),
            Node::Integer(number) => ui.add(number_box(field, number, true).min_size(whole_row)),
            Node::Flag(flag) => ui.checkbox(flag, ""),
            Node::Text(text) if let Some(kind) = field.names => {
                return self.name(ui, field, kind, text);
            }
            Node::Choice(choice) => return self.chooser(ui, field, choice),
            Node::Text(text) if field.multiline => {
                ui.add(TextEdit::multiline(text).desired_rows(2).desired_width(whole_row.x))
            }
            Node::Text(text) => {
                ui.add_sized(whole_row, TextEdit::singleline(text).align(egui::Align2::LEFT_CENTER))
            }
            Node::Pair(pair) => return self.numbers(ui, field, pair, [" x", " y"], whole_row.x),
            Node::Value(value) => return self.value(ui, field, value),
            Node::Colour(colour) => return self.colour(ui, field, colour),
            Node::Link(link) => return (self.link_widget)(ui, field, link, self.item_index),
            Node::Record(_) | Node::Optional(_) | Node::List(_) | Node::Png(_) | Node::Opaque => {
                return;
            }
        };
        self.finish(response, field, "");
    }

    /// Boxes side by side. A long unit is shown on the last alone, or left to the tooltip.
    pub(super) fn numbers<const N: usize>(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        numbers: &mut [f32; N],
        parts: [&str; N],
        width: f32,
    ) {
        let size = vec2(
            ((width + ui.spacing().item_spacing.x) / N as f32 - ui.spacing().item_spacing.x)
                .floor(),
            ROW_HEIGHT,
        );
        ui.spacing_mut().button_padding.x = 1.0;
        for (number, part) in numbers.iter_mut().zip(parts) {
            let text_points =
                (number.to_string().len() + field.unit.chars().count() + 1) as f32 * 6.2;
            let response =
                ui.add(number_box(field, number, N == 1 || text_points < size.x).min_size(size));
            self.finish(response, field, part);
        }
    }

    pub(super) fn optional(&mut self, ui: &mut Ui, field: &Field, optional: &mut dyn Optional) {
        let mut is_present = optional.contents().is_some();
        let response = ui.checkbox(&mut is_present, "");
        if response.changed() {
            optional.set_present(is_present);
            match optional.contents() {
                Some(Node::Value(value)) => *value = constant(field.suggestion),
                Some(Node::Number(number)) => *number = field.suggestion,
                Some(Node::Whole(number)) => *number = field.suggestion as u32,
                Some(Node::Pair(pair)) => *pair = [field.suggestion; 2],
                Some(Node::Text(name)) if let Some(kind) = field.names => {
                    *name =
                        self.vocabulary.names[kind as usize].first().cloned().unwrap_or_default()
                }
                _ => {}
            }
        }
        self.finish(response, field, " switch");
        match optional.contents() {
            Some(contents) => self.leaf(ui, field, contents),
            None => drop(ui.weak(format!("off: {}", field.absent))),
        }
    }

    /// A list of the names that the pattern has, with room for one that it has lost.
    fn name(&mut self, ui: &mut Ui, field: &Field, kind: Names, name: &mut String) {
        let known = &self.vocabulary.names[kind as usize];
        let before = name.clone();
        let colour = if known.contains(name) { colours(ui).text } else { colours(ui).error };
        let shown = egui::RichText::new(if name.is_empty() { "Choose…" } else { name.as_str() })
            .color(colour);
        let list = egui::ComboBox::from_id_salt(field.key)
            .width(ui.available_width())
            .truncate()
            .selected_text(shown)
            .show_ui(ui, |ui| {
                known
                    .iter()
                    .for_each(|option| _ = ui.selectable_value(name, option.clone(), option));
                if known.is_empty() {
                    ui.weak(match kind {
                        Names::Emitters => "Give an emitter a name first.",
                        Names::Routines => "Add a routine first, at the top of the outline.",
                        Names::EnemyTypes => "Add an enemy type first, from the Map menu.",
                        Names::Tilesets => "Add a tileset first, from the Map menu.",
                        Names::Tags => "Add a tag to an emitter's bullet first.",
                    });
                }
            });
        let mut response = list.response;
        if *name != before {
            response.mark_changed();
        }
        self.finish(response, field, "");
    }
}
