//! Shows any part of a document as rows of widgets, from its schema.

mod colour;
mod expression;
mod leaves;
mod list;
mod value;

use std::sync::Arc;

use egui::{Align, Align2, FontId, Layout, Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::theme::{ROW_HEIGHT, colours};
use super::widgets::{glyph, icon_button};
use crate::map::Map;
use crate::pattern::{Pattern, Routine};
use crate::schema::{Choice, Field, Names, Node, Record};
use crate::value::{Binding, Curve};

const LABEL_WIDTH: f32 = 88.0;
const RESET_WIDTH: f32 = 18.0;

/// Draws the widget for a link, which needs more than the document to offer choices. It is also
/// given the index of the list item that the link is in.
pub type LinkWidget<'a> = &'a mut dyn FnMut(&mut Ui, &Field, &Arc<str>, usize);

/// The names that the fields of a form may use.
#[derive(Debug, Default)]
pub struct Vocabulary {
    bindings: Vec<(String, Binding)>,
    /// In the order of [`Names`].
    names: [Vec<String>; 5],
}

impl Vocabulary {
    pub fn of(pattern: &Pattern, routine: Option<&Routine>) -> Self {
        Self {
            bindings: pattern.bindings(routine, None),
            names: [
                Names::Emitters,
                Names::Routines,
                Names::Tags,
                Names::EnemyTypes,
                Names::Tilesets,
            ]
            .map(|kind| pattern.names(kind)),
        }
    }

    pub fn of_map(map: &Map) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.names[Names::EnemyTypes as usize] =
            map.enemy_types.iter().map(|kind| kind.name.clone()).collect();
        vocabulary.names[Names::Tilesets as usize] =
            map.tilesets.iter().map(|tileset| tileset.name.clone()).collect();
        vocabulary
    }
}

pub struct Form<'a> {
    /// A curve that was clicked, or just made.
    pub opened_curve: Option<Arc<Curve>>,
    /// A section's title, and a remark to show beside it.
    pub remarks: Vec<(&'static str, String)>,
    /// The key of a field that does not apply here.
    pub left_out: &'static str,
    vocabulary: Vocabulary,
    /// The undo label of the change that was made, if any.
    pub change: Option<String>,
    link_widget: LinkWidget<'a>,
    /// Whether the section that the next row falls in is unfolded.
    is_unfolded: bool,
    /// Of the list item that is being shown.
    item_index: usize,
    /// Goes before accessible names, to tell the rows of two cards apart.
    prefix: String,
}

impl<'a> Form<'a> {
    pub fn new(vocabulary: Vocabulary, link_widget: LinkWidget<'a>) -> Self {
        Self {
            opened_curve: None,
            remarks: Vec::new(),
            left_out: "",
            vocabulary,
            change: None,
            link_widget,
            is_unfolded: true,
            item_index: 0,
            prefix: String::new(),
        }
    }

    pub fn record(&mut self, ui: &mut Ui, record: &mut dyn Record) {
        for field in record.fields().iter().filter(|field| !field.hidden) {
            if field.key == self.left_out {
                continue;
            }
            if let Some(title) = field.section {
                self.section(ui, title);
            }
            // A folded record may still start a section of its own further down.
            let has_sections = matches!(record.get(field.key), Node::Record(inner) if inner.fields().iter().any(|field| field.section.is_some()));
            if !self.is_unfolded && !has_sections {
                continue;
            }
            let can_reset = !record.is_default(field.key);
            if ui
                .push_id(field.key, |ui| self.node(ui, field, record.get(field.key), can_reset))
                .inner
            {
                record.reset(field.key);
                self.note_change("Reset", field);
            }
        }
    }

    /// Starts a folding section, which lasts until the next. Returns whether it is unfolded.
    pub fn section(&mut self, ui: &mut Ui, title: &str) -> bool {
        let id = egui::Id::unique(("section", &self.prefix, title));
        self.is_unfolded = ui.data_mut(|data| *data.get_persisted_mut_or(id, true));
        ui.add_space(4.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT + 2.0), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::Button,
                true,
                self.is_unfolded,
                format!("{}{title} section", self.prefix),
            )
        });
        if response.clicked() {
            self.is_unfolded = !self.is_unfolded;
            ui.data_mut(|data| data.insert_persisted(id, self.is_unfolded));
        }
        let colours = colours(ui);
        let font = FontId::proportional(13.0);
        let chevron = glyph(if self.is_unfolded { Icon::ChevronDown } else { Icon::ChevronRight });
        ui.painter().rect_filled(
            rect,
            4.0,
            if response.hovered() { colours.control } else { colours.raised },
        );
        ui.painter().text(
            rect.left_center() + vec2(11.0, 0.0),
            Align2::CENTER_CENTER,
            chevron,
            font.clone(),
            colours.weak_text,
        );
        ui.painter().text(
            rect.left_center() + vec2(23.0, 0.0),
            Align2::LEFT_CENTER,
            title,
            font,
            colours.strong_text,
        );
        for (_, remark) in self.remarks.iter().filter(|(section, _)| *section == title) {
            let place = rect.right_center() - vec2(8.0, 0.0);
            let area = ui.painter().text(
                place,
                Align2::RIGHT_CENTER,
                remark,
                FontId::proportional(12.0),
                colours.weak_text,
            );
            ui.interact(area, id.with("remark"), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, remark));
        }
        self.is_unfolded
    }

    /// Returns whether its reset button was clicked.
    pub fn node(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>, can_reset: bool) -> bool {
        let reset = can_reset.then_some((Icon::RotateCcw, "Reset"));
        match node {
            Node::Record(record) => {
                self.record(ui, record);
                false
            }
            _ if !self.is_unfolded => false,
            Node::Opaque => false,
            Node::List(list) => {
                self.list(ui, field, list);
                false
            }
            Node::Choice(choice) => {
                let is_reset =
                    self.row(ui, field, reset, |form, ui| form.chooser(ui, field, choice));
                let variant = choice.variant();
                if let Some(contents) = choice.contents() {
                    ui.push_id(variant.key, |ui| self.node(ui, variant, contents, false));
                }
                is_reset
            }
            Node::Optional(optional) => {
                let is_reset =
                    self.row(ui, field, reset, |form, ui| form.optional(ui, field, optional));
                optional
                    .contents()
                    .into_iter()
                    .for_each(|contents| self.details(ui, field, contents));
                is_reset
            }
            mut leaf => {
                let is_reset =
                    self.row(ui, field, reset, |form, ui| form.leaf(ui, field, leaf.reborrow()));
                self.details(ui, field, leaf);
                is_reset
            }
        }
    }

    /// What goes under a field's row.
    fn details(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>) {
        match node {
            Node::Record(record) => {
                self.with_prefix(&format!("{} ", field.label), |form| form.record(ui, record))
            }
            Node::Value(value) => self.value_details(ui, field, value),
            _ => {}
        }
    }

    fn with_prefix<R>(&mut self, prefix: &str, contents: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.prefix.len();
        self.prefix.push_str(prefix);
        let result = contents(self);
        self.prefix.truncate(outer);
        result
    }

    /// A label, a widget and perhaps a small button, with its verb. Returns whether that was clicked.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        button: Option<(Icon, &str)>,
        widget: impl FnOnce(&mut Self, &mut Ui),
    ) -> bool {
        let row = ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let (rect, label) =
                ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW_HEIGHT), Sense::hover());
            ui.painter().text(
                rect.left_center() + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                field.label,
                FontId::proportional(13.0),
                colours(ui).weak_text,
            );
            label.on_hover_text(field.help);
            let size = vec2(ui.available_width() - RESET_WIDTH - 3.0, ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                widget(self, ui);
            });
            button.is_some_and(|(icon, verb)| {
                let name = format!("{verb} {}", self.name_of(field));
                let centred = Layout::left_to_right(Align::Center);
                let button =
                    ui.allocate_ui_with_layout(vec2(RESET_WIDTH, ROW_HEIGHT), centred, |ui| {
                        icon_button(ui, icon, &name, false, RESET_WIDTH)
                    });
                button.inner.on_hover_text(verb).clicked()
            })
        });
        row.inner
    }

    fn chooser(&mut self, ui: &mut Ui, field: &Field, choice: &mut dyn Choice) {
        if choose(ui, &self.name_of(field), ui.available_width(), choice) {
            self.note_change("Change", field);
        }
    }

    fn name_of(&self, field: &Field) -> String {
        format!("{}{}", self.prefix, field.label.trim_start())
    }

    fn note_change(&mut self, verb: &str, field: &Field) {
        self.change = Some(format!("{verb} {}", self.name_of(field).to_lowercase()));
    }

    /// Names a widget, gives it the field's tooltip, and notes whether it changed.
    fn finish(&mut self, response: Response, field: &Field, part: &str) {
        if response
            .accessible_name(format!("{}{part}", self.name_of(field)))
            .on_hover_text(field.help)
            .changed()
        {
            self.note_change("Change", field);
        }
    }
}

/// A drop-down list of a choice's variants. Returns whether another was chosen.
pub fn choose(ui: &mut Ui, name: &str, width: f32, choice: &mut dyn Choice) -> bool {
    let current = choice.variant();
    let list = egui::ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .selected_text(current.label)
        .show_ui(ui, |ui| {
            let variants = choice.variants().iter();
            variants
                .filter(|&variant| {
                    ui.selectable_label(variant == current, variant.label)
                        .on_hover_text(variant.help)
                        .clicked()
                })
                .last()
        });
    list.response.accessible_name(name).on_hover_text(current.help);
    list.inner
        .flatten()
        .filter(|&variant| variant != current)
        .map(|variant| choice.select(variant.key))
        .is_some()
}
