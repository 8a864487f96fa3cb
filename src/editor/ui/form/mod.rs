//! Shows any part of a document as rows of widgets, from its schema.
//!
//! A form only reads. Each widget works on a copy of its own field, and what the designer changes is
//! collected as [`FieldChange`]s, for the caller to make in a transaction.

mod colour;
mod colour_picker;
mod expression;
mod leaves;
mod list;
mod numbers;
mod pictures;
mod rows;
mod style_list;
mod value;
mod variants;
mod vocabulary;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use colour::show as edit_colour;
use egui::Ui;
use lucide_icons::Icon;
pub use numbers::numbers;
pub use rows::{Rows, SectionRequest};
pub use value::{in_form_of, name_of_form};
pub use variants::choose;
pub use vocabulary::Vocabulary;

use crate::editor::model::edits::creation::Creation;
use crate::map::Link;
use crate::schema::{Change, Field, Leaf, Node, NodePath, PathStep, Record};
use crate::value::{Curve, Value};

/// Draws the widget, of this accessible name, for the link at a path, which needs more than the document to offer choices.
pub type LinkWidget<'a> = &'a mut dyn FnMut(&mut Ui, &str, &Field, &Link, &[PathStep]);

/// Takes a field and one of its variants.
pub type VariantLabel = fn(&Field, &'static Field) -> Option<&'static str>;

/// A change that the designer has made in a form.
#[derive(Clone, Debug)]
pub struct FieldChange {
    /// What the Undo menu calls it.
    pub label: String,
    /// From the node that the form shows.
    pub path: NodePath,
    pub edit: FieldEdit,
    /// Whether it sets a name that other parts of the document may use.
    pub is_rename: bool,
    /// What must be added to the pattern for the field to name it.
    pub creation: Option<Creation>,
}

/// What is to happen to a field, in each of the things that are being edited.
#[derive(Clone, Debug)]
pub enum FieldEdit {
    /// The same change in all.
    Change(Change),
    /// The others take what the first has.
    MakeAlike,
    /// The first takes this value. The others take its form, around their own numbers.
    Convert(Field, Value),
}

/// Walks a node, and draws a widget for each of its fields.
pub struct Form<'a> {
    pub rows: Rows,
    pub changes: Vec<FieldChange>,
    /// A curve that was clicked, or just made.
    pub opened_curve: Option<Arc<Curve>>,
    /// The paths of the fields that do not apply here, or are shown elsewhere.
    pub left_out: Vec<NodePath>,
    /// What a variant of a field is called here, unless it does not apply.
    pub variant_label: VariantLabel,
    /// The paths of the fields in which the other things that are being edited differ.
    pub differing: &'a BTreeSet<NodePath>,
    /// The rank that is being played.
    pub rank: f32,
    vocabulary: &'a Vocabulary,
    link_widget: LinkWidget<'a>,
    /// What the next change comes with.
    creation: Option<Creation>,
    /// The path of the node that is being drawn.
    path: NodePath,
}

impl<'a> Form<'a> {
    pub fn new(vocabulary: &'a Vocabulary, link_widget: LinkWidget<'a>) -> Self {
        static NO_PATHS: BTreeSet<NodePath> = BTreeSet::new();
        Self {
            rows: Rows::default(),
            changes: Vec::new(),
            opened_curve: None,
            left_out: Vec::new(),
            variant_label: |_, variant| Some(variant.label),
            differing: &NO_PATHS,
            rank: 0.0,
            creation: None,
            vocabulary,
            link_widget,
            path: Vec::new(),
        }
    }

    pub fn record(&mut self, ui: &mut Ui, record: &dyn Record) {
        record.visit_fields(|field, node| {
            self.path.push(PathStep::Key(field.key));
            self.field(ui, record, field, node);
            self.path.pop();
        });
    }

    fn field(&mut self, ui: &mut Ui, record: &dyn Record, field: &Field, node: Node<'_>) {
        let is_left_out = self.left_out.contains(&self.path);
        // A section goes on without its first row, but not without its whole record.
        if field.hidden || (is_left_out && matches!(node, Node::Record(_))) {
            return;
        }
        if let Some(title) = field.section.filter(|title| !self.rows.empty_sections.contains(title))
        {
            self.rows.section(ui, title);
        }
        // A folded record may still start a section of its own further down.
        let has_sections = matches!(node, Node::Record(inner) if inner.fields().iter().any(|field| field.section.is_some()));
        if !is_left_out && (self.rows.is_unfolded() || has_sections) {
            ui.push_id(field.key, |ui| self.node(ui, field, node, !record.is_default(field.key)));
        }
    }

    /// Draws one field from anywhere within `root`, out of its turn.
    pub fn field_at(&mut self, ui: &mut Ui, root: Node<'_>, path: &[PathStep]) {
        let [record_path @ .., PathStep::Key(key)] = path else { return };
        let Some(Node::Record(record)) = root.at(record_path).and_then(Node::innermost) else {
            return;
        };
        let field = record.fields().iter().find(|field| field.key == *key);
        if let Some(field) = field
            && let Some(node) = record.get(key)
        {
            self.path = path.to_vec();
            ui.push_id(path, |ui| self.node(ui, field, node, !record.is_default(key)));
            self.path.clear();
        }
    }

    /// Draws a row with `label`, whose button adds to a list of `root`'s.
    pub fn add_button_at(
        &mut self,
        ui: &mut Ui,
        root: &dyn Record,
        key: &'static str,
        label: &Field,
        text: &str,
    ) {
        let field = root.fields().iter().find(|field| field.key == key);
        if let Some(field) = field
            && let Some(Node::List(items)) = root.get(key)
        {
            self.path.push(PathStep::Key(key));
            Rows::plain_row(ui, label, |ui| {
                list::add_button(ui, self, field, items, text, label.label);
            });
            self.path.pop();
        }
    }

    /// Whether the other things that are being edited differ in the field that is being drawn.
    fn differs(&self) -> bool {
        self.differing.contains(&self.path)
    }

    /// Draws a field's row, and any rows for what it holds.
    pub fn node(&mut self, ui: &mut Ui, field: &Field, node: Node<'_>, can_reset: bool) {
        match node {
            Node::Record(record) => self.record(ui, record),
            _ if !self.rows.is_unfolded() => {}
            Node::Opaque => {}
            Node::List(list) => list::show(ui, self, field, list),
            _ if self.differs() => {
                if self.row(ui, field, Some(rows::MAKE_ALIKE), node) {
                    self.push_edit("Match", field, FieldEdit::MakeAlike);
                }
                self.details(ui, field, node);
            }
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
        if self.differs() {
            rows::mark_as_differing(ui, &name);
        }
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
                value::show_details(ui, self, field, &mut new);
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
        self.push_edit(verb, field, FieldEdit::Change(change));
    }

    fn push_edit(&mut self, verb: &str, field: &Field, edit: FieldEdit) {
        self.changes.push(FieldChange {
            label: format!("{verb} {}", self.rows.name_of(field).to_lowercase()),
            path: self.path.clone(),
            is_rename: field.defines.is_some() && matches!(edit, FieldEdit::Change(Change::Set(_))),
            edit,
            creation: self.creation.take(),
        });
    }
}
