//! A list as a column of cards that can be added, moved and removed.

use egui::{Align, Button, Frame, Layout, Popup, Ui, vec2};
use lucide_icons::Icon;

use super::Form;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{glyph, icon_button};
use crate::schema::{Field, List, Node};

enum Rearrangement {
    Exchange(usize, usize),
    Remove(usize),
}

impl Form<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &Field, list: &mut dyn List) {
        let count = list.count();
        let cards = (0..count).filter_map(|index| {
            ui.push_id(index, |ui| self.card(ui, field, list.item(index), index, count)).inner
        });
        match cards.last() {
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

        let name = format!("Add {}", self.name_of(field).to_lowercase());
        let button =
            Button::new(format!("{}  Add {}", glyph(Icon::Plus), field.label.to_lowercase()));
        let response = ui
            .add_enabled_ui((count as f32) < field.max, |ui| {
                ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button)
            })
            .inner;
        let response = response.accessible_name(name).on_hover_text(field.help);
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

    fn card(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        item: Node<'_>,
        index: usize,
        count: usize,
    ) -> Option<Rearrangement> {
        let (kind, contents) = match item {
            Node::Choice(choice) => (choice.variant(), choice.contents()),
            other => (field, Some(other)),
        };
        let inner_prefix = format!("{}{} {} ", self.prefix, field.label, index + 1);
        let outer_prefix = std::mem::replace(&mut self.prefix, inner_prefix);
        let mut rearrangement = None;
        Frame::new().stroke((1.0, colours(ui).border)).corner_radius(5).inner_margin(3).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.add_space(4.0);
                    ui.strong(kind.label).on_hover_text(kind.help);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.spacing_mut().item_spacing.x = 0.0;
                        let buttons = [
                            (Icon::X, "Remove", Some(Rearrangement::Remove(index))),
                            (
                                Icon::ChevronDown,
                                "Move down",
                                (index + 1 < count)
                                    .then_some(Rearrangement::Exchange(index, index + 1)),
                            ),
                            (
                                Icon::ChevronUp,
                                "Move up",
                                index
                                    .checked_sub(1)
                                    .map(|above| Rearrangement::Exchange(above, index)),
                            ),
                        ];
                        for (icon, verb, effect) in
                            buttons.into_iter().filter(|(.., effect)| effect.is_some())
                        {
                            let name = format!("{verb} {}", self.prefix.trim_end().to_lowercase());
                            if icon_button(ui, icon, &name, false, 20.0)
                                .on_hover_text(verb)
                                .clicked()
                            {
                                rearrangement = effect;
                            }
                        }
                    });
                });
                if let Some(contents) = contents {
                    self.node(ui, kind, contents, false);
                }
            },
        );
        (self.prefix, self.is_unfolded) = (outer_prefix, true);
        rearrangement
    }
}
