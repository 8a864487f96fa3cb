//! Shows any part of a document as rows of widgets, from its schema.
//!
//! A form only reads. Each widget works on a copy of its own field, and what the designer changes is
//! collected as [`FieldChange`]s, for the caller to make in a transaction.

mod colour;
mod expression;
mod leaves;
mod list;
mod numbers;
mod rows;
mod value;
mod vocabulary;

use std::sync::Arc;

use egui::{ComboBox, Ui};
use lucide_icons::Icon;
pub use rows::Rows;
pub use vocabulary::Vocabulary;

use crate::map::Link;
use crate::schema::{Change, Choice, Field, Leaf, Node, NodePath, PathStep, Record};
use crate::value::Curve;

/// Draws the widget, of this accessible name, for the link at a path, which needs more than the document to offer choices.
pub type LinkWidget<'a> = &'a mut dyn FnMut(&mut Ui, &str, &Field, &Link, &[PathStep]);

/// A change that the designer has made in a form.
#[derive(Clone, Debug)]
pub struct FieldChange {
    /// What the Undo menu calls it.
    pub label: String,
    /// From the node that the form shows.
    pub path: NodePath,
    pub change: Change,
    /// Whether it sets a name that other parts of the document may use.
    pub is_rename: bool,
}

/// Walks a node, and draws a widget for each of its fields.
pub struct Form<'a> {
    pub rows: Rows,
    pub changes: Vec<FieldChange>,
    /// A curve that was clicked, or just made.
    pub opened_curve: Option<Arc<Curve>>,
    /// The key of a field that does not apply here.
    pub left_out: &'static str,
    vocabulary: &'a Vocabulary,
    link_widget: LinkWidget<'a>,
    /// The path of the node that is being drawn.
    path: NodePath,
}

impl<'a> Form<'a> {
    pub fn new(vocabulary: &'a Vocabulary, link_widget: LinkWidget<'a>) -> Self {
        Self {
            rows: Rows::default(),
            changes: Vec::new(),
            opened_curve: None,
            left_out: "",
            vocabulary,
            link_widget,
            path: Vec::new(),
        }
    }

    pub fn record(&mut self, ui: &mut Ui, record: &dyn Record) {
        record.visit_fields(|field, node| {
            if field.hidden || field.key == self.left_out {
                return;
            }
            if let Some(title) = field.section {
                self.rows.section(ui, title);
            }
            // A folded record may still start a section of its own further down.
            let has_sections =
                matches!(node, Node::Record(inner) if inner.fields().iter().any(|field| field.section.is_some()));
            if self.rows.is_unfolded() || has_sections {
                self.path.push(PathStep::Key(field.key));
                ui.push_id(field.key, |ui| self.node(ui, field, node, !record.is_default(field.key)));
                self.path.pop();
            }
        });
    }

    /// Draws a field's row, and any rows for what it holds.
    pub fn node(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>, can_reset: bool) {
        match node {
            Node::Record(record) => self.record(ui, record),
            _ if !self.rows.is_unfolded() => {}
            Node::Opaque => {}
            Node::List(list) => list::show(ui, self, field, list),
            _ => {
                let reset = can_reset.then_some((Icon::RotateCcw, "Reset"));
                if self.row(ui, field, reset, node) {
                    self.push_change("Reset", field, Change::Reset);
                }
                self.details(ui, field, node);
            }
        }
    }

    /// Draws a field's label, its widget and perhaps a small button. Returns whether that was clicked.
    fn row(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        button: Option<(Icon, &str)>,
        node: Node<'_>,
    ) -> bool {
        let name = self.rows.name_of(field);
        rows::row(ui, field, &name, button, |ui| leaves::show(ui, self, field, node))
    }

    /// Draws what goes under a field's row.
    fn details(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>) {
        match node {
            Node::Choice(choice) => {
                let variant = choice.variant();
                if let Some(contents) = choice.contents() {
                    ui.push_id(variant.key, |ui| self.node(ui, variant, contents, false));
                }
            }
            Node::Optional(optional) => match optional.contents() {
                Some(Node::Choice(_)) | None => {}
                Some(contents) => self.details(ui, field, contents),
            },
            Node::Record(record) => {
                self.with_prefix(&format!("{} ", field.label), |form| form.record(ui, record));
            }
            Node::Value(old) => {
                let mut new = old.clone();
                value::show_details(
                    ui,
                    &self.rows.name_of(field),
                    field,
                    &mut new,
                    self.vocabulary,
                );
                if new != *old {
                    self.push_change("Change", field, Change::Set(Leaf::Value(new)));
                }
            }
            _ => {}
        }
    }

    /// Puts `prefix` before the accessible names of some rows, to tell those of two cards apart.
    fn with_prefix<R>(&mut self, prefix: &str, contents: impl FnOnce(&mut Self) -> R) -> R {
        let outer_length = self.rows.prefix.len();
        self.rows.prefix.push_str(prefix);
        let result = contents(self);
        self.rows.prefix.truncate(outer_length);
        result
    }

    fn push_change(&mut self, verb: &str, field: &Field, change: Change) {
        self.changes.push(FieldChange {
            label: format!("{verb} {}", self.rows.name_of(field).to_lowercase()),
            path: self.path.clone(),
            is_rename: field.defines.is_some() && matches!(change, Change::Set(_)),
            change,
        });
    }
}

/// A drop-down list of a choice's variants. Returns another one, if that was chosen.
fn variant_list(
    ui: &mut Ui,
    name: &str,
    width: f32,
    choice: &dyn Choice,
) -> Option<&'static Field> {
    let current = choice.variant();
    let mut chosen = None;
    let list = ComboBox::from_id_salt(name).width(width).truncate().selected_text(current.label);
    let list = list.show_ui(ui, |ui| {
        for variant in choice.variants() {
            let option = ui.selectable_label(variant == current, variant.label);
            if option.on_hover_text(variant.help).clicked() && variant != current {
                chosen = Some(variant);
            }
        }
    });
    list.response.accessible_name(name).on_hover_text(current.help);
    chosen
}

/// A drop-down list that sets a choice which is not part of a document. Returns whether it changed.
pub fn choose(ui: &mut Ui, name: &str, width: f32, choice: &mut dyn Choice) -> bool {
    let Some(variant) = variant_list(ui, name, width, choice) else { return false };
    choice.select(variant.key);
    true
}
