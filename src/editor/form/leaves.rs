//! The widgets for single fields.

use egui::{Sense, TextEdit, Ui, vec2};

use super::Form;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::number_box;
use crate::schema::{Field, Node, Optional};
use crate::value::{Colour, constant};

const SWATCHES: [(Colour, &str); 8] = [
    (Colour::RED, "Red"),
    (Colour::ORANGE, "Orange"),
    (Colour::YELLOW, "Yellow"),
    (Colour::GREEN, "Green"),
    (Colour::CYAN, "Cyan"),
    (Colour::BLUE, "Blue"),
    (Colour::VIOLET, "Violet"),
    (Colour::PINK, "Pink"),
];

impl Form<'_> {
    pub(super) fn leaf(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>) {
        let whole_row = vec2(ui.available_width(), ROW_HEIGHT);
        let response = match node {
            Node::Number(number) => ui.add(number_box(field, number, true).min_size(whole_row)),
            Node::Whole(number) => ui.add(number_box(field, number, true).min_size(whole_row)),
            Node::Flag(flag) => ui.checkbox(flag, ""),
            Node::Text(text) if field.multiline => {
                ui.add(TextEdit::multiline(text).desired_rows(2).desired_width(whole_row.x))
            }
            Node::Text(text) => {
                ui.add_sized(whole_row, TextEdit::singleline(text).align(egui::Align2::LEFT_CENTER))
            }
            Node::Pair(pair) => return self.numbers(ui, field, pair, [" x", " y"], whole_row.x),
            Node::Value(value) => return self.value(ui, field, value),
            Node::Colour(colour) => return self.colour(ui, field, colour),
            Node::Link(link) => return (self.link_widget)(ui, field, link),
            Node::Record(_)
            | Node::Choice(_)
            | Node::Optional(_)
            | Node::List(_)
            | Node::Opaque => return,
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
            if let Some(Node::Value(value)) = optional.contents() {
                *value = constant(field.suggestion);
            }
        }
        self.finish(response, field, " switch");
        match optional.contents() {
            Some(contents) => self.leaf(ui, field, contents),
            None => drop(ui.weak(field.absent)),
        }
    }

    fn colour(&mut self, ui: &mut Ui, field: &Field, colour: &mut Colour) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let width = ((ui.available_width() - 30.0) / SWATCHES.len() as f32 - 2.0).floor();
        ui.spacing_mut().interact_size.x = 28.0;
        let picker = ui.color_edit_button_srgb(&mut colour.0);
        self.finish(picker, field, "");
        for (swatch, name) in SWATCHES {
            let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::Button, true, swatch == *colour, name)
            });
            let [red, green, blue] = swatch.0;
            let rim = if swatch == *colour || response.hovered() {
                colours(ui).strong_text
            } else {
                egui::Color32::TRANSPARENT
            };
            ui.painter().circle(
                rect.center(),
                6.0,
                egui::Color32::from_rgb(red, green, blue),
                (1.5, rim),
            );
            if response.on_hover_text(name).clicked() {
                *colour = swatch;
                self.note_change("Change", field);
            }
        }
    }
}
