//! A list as a column of rows or cards that can be added, moved and removed.

use egui::{Align, Button, Frame, Layout, Popup, Ui, vec2};
use lucide_icons::Icon;

use super::Form;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{glyph, hint, icon_button};
use crate::schema::{Field, List, Node};

/// Below this, cards within cards leave no room for their fields.
const MIN_CARD_WIDTH: f32 = 200.0;

#[derive(Clone, Copy)]
enum Rearrangement {
    Exchange(usize, usize),
    Remove(usize),
}

impl Form<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &Field, list: &mut dyn List) {
        let count = list.count();
        if ui.available_width() < MIN_CARD_WIDTH {
            return hint(
                ui,
                "Widen the inspector to see deeper, or move these steps to a routine.",
            );
        }
        let mut rearrangement = None;
        for index in 0..count {
            self.item_index = index;
            let item = |form: &mut Self| {
                ui.push_id(index, |ui| form.item(ui, field, list.item(index), index, count)).inner
            };
            rearrangement = rearrangement
                .or(self.with_prefix(&format!("{} {} ", field.label, index + 1), item));
        }
        match rearrangement {
            Some(Rearrangement::Exchange(first, second)) => {
                list.exchange(first, second);
                self.note_change("Move", field);
            }
            Some(Rearrangement::Remove(index)) => {
                list.delete(index);
                self.note_change("Remove", field);
            }
            None => {}
        }
        self.add_button(ui, field, list);
    }

    fn add_button(&mut self, ui: &mut Ui, field: &Field, list: &mut dyn List) {
        let name = format!("Add {}", self.name_of(field).to_lowercase());
        let button =
            Button::new(format!("{}  Add {}", glyph(Icon::Plus), field.label.to_lowercase()))
                .fill(colours(ui).raised);
        let has_room = (list.count() as f32) < field.max_items;
        let response = ui
            .add_enabled_ui(has_room, |ui| {
                ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button)
            })
            .inner;
        let response = response.accessible_name(name).on_hover_text(field.help);
        if list.item_variants().is_empty() {
            if response.clicked() {
                list.push_default();
                self.note_change("Add", field);
            }
            return;
        }
        Popup::menu(&response).show(|ui| {
            for variant in list.item_variants() {
                if ui.button(variant.label).on_hover_text(variant.help).clicked() {
                    if let Node::Choice(choice) = list.push_default() {
                        choice.select(variant.key);
                    }
                    self.note_change("Add", field);
                }
            }
        });
    }

    fn item(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        item: Node<'_>,
        index: usize,
        count: usize,
    ) -> Option<Rearrangement> {
        let (kind, mut contents) = match item {
            Node::Choice(choice) => (choice.variant(), choice.contents()),
            record @ Node::Record(_) => (field, Some(record)),
            mut leaf => {
                let removes = self.row(ui, field, Some((Icon::X, "Remove")), |form, ui| {
                    form.leaf(ui, field, leaf.reborrow())
                });
                self.details(ui, field, leaf);
                return removes.then_some(Rearrangement::Remove(index));
            }
        };
        let mut rearrangement = None;
        Frame::new().stroke((1.0, colours(ui).border)).corner_radius(5).inner_margin(3).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    ui.add_space(4.0);
                    ui.strong(kind.label).on_hover_text(kind.help);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        rearrangement = self.card_buttons(ui, index, count);
                        // A single field fits beside the title.
                        if let Some(leaf) = contents
                            .as_mut()
                            .filter(|contents| !matches!(contents, Node::Record(_)))
                        {
                            let size = vec2((ui.available_width() - 8.0).min(150.0), ROW_HEIGHT);
                            ui.allocate_ui_with_layout(
                                size,
                                Layout::left_to_right(Align::Center),
                                |ui| self.leaf(ui, kind, leaf.reborrow()),
                            );
                        }
                    });
                });
                match contents {
                    Some(Node::Record(record)) => self.record(ui, record),
                    Some(leaf) => self.details(ui, kind, leaf),
                    None => {}
                }
            },
        );
        rearrangement
    }

    /// From the right.
    fn card_buttons(&self, ui: &mut Ui, index: usize, count: usize) -> Option<Rearrangement> {
        let buttons = [
            (Icon::X, "Remove", Some(Rearrangement::Remove(index))),
            (
                Icon::ArrowDown,
                "Move down",
                (index + 1 < count).then_some(Rearrangement::Exchange(index, index + 1)),
            ),
            (
                Icon::ArrowUp,
                "Move up",
                index.checked_sub(1).map(|above| Rearrangement::Exchange(above, index)),
            ),
        ];
        let clicked = buttons.map(|(icon, verb, effect)| {
            let name = format!("{verb} {}", self.prefix.trim_end().to_lowercase());
            let button = ui
                .add_enabled_ui(effect.is_some(), |ui| icon_button(ui, icon, &name, false, 18.0))
                .inner;
            effect.filter(|_| button.on_hover_text(verb).clicked())
        });
        clicked.into_iter().flatten().next()
    }
}
