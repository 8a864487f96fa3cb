//! The sections of an item's fields: their one-line summaries, and copying one.

use std::sync::Arc;

use crate::document::{Document, bind_expressions};
use crate::editor::model::Item;
use crate::editor::model::edits::lists::copy_fields;
use crate::editor::support::text::counted;
use crate::editor::support::widgets::unit_suffix;
use crate::editor::ui::form::{VariantLabel, name_of_form};
use crate::pattern::{Emitter, Pattern};
use crate::schema::{Field, Node, NodePath, PathStep, Record};
use crate::value::Value;

/// The fields under one heading.
pub struct Section<'a> {
    pub title: &'static str,
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    /// Its path within the item.
    path: NodePath,
    field: &'static Field,
    node: Node<'a>,
    is_default: bool,
}

/// Lists the sections of a record, as a form shows them.
pub fn of(record: &dyn Record) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    gather(record, &[], &mut sections);
    sections
}

fn gather<'a>(record: &'a dyn Record, record_path: &[PathStep], sections: &mut Vec<Section<'a>>) {
    record.visit_fields(|field, node| {
        if field.hidden {
            return;
        }
        if let Some(title) = field.section {
            sections.push(Section { title, members: Vec::new() });
        }
        let path = [record_path, &[PathStep::Key(field.key)]].concat();
        if let Node::Record(inner) = node {
            gather(inner, &path, sections);
        } else if let Some(section) = sections.last_mut() {
            section.members.push(Member {
                path,
                field,
                node,
                is_default: record.is_default(field.key),
            });
        }
    });
}

impl Section<'_> {
    /// Lists the paths of its fields, but for the item's own name.
    pub fn paths(&self) -> Vec<NodePath> {
        let members = self.members.iter().filter(|member| member.path != [PathStep::Key("name")]);
        members.map(|member| member.path.clone()).collect()
    }

    /// Says what its first field is, and which of the others have been changed to what.
    pub fn summary(&self, left_out: &[NodePath], variant_label: VariantLabel) -> String {
        let shown = self.members.iter().filter(|member| !left_out.contains(&member.path));
        // Effects that are as they start have nothing to tell.
        let tells_first = self.title != "Effects";
        let telling = shown
            .enumerate()
            .filter(|(index, member)| (*index == 0 && tells_first) || !member.is_default);
        let parts: Vec<String> = telling
            .filter_map(|(_, member)| describe(member.field, member.node, variant_label))
            .collect();
        if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
    }
}

/// Returns a few words for what a field holds, unless that is nothing or cannot be put so briefly.
fn describe(field: &Field, node: Node<'_>, variant_label: VariantLabel) -> Option<String> {
    let label = field.label.trim().to_lowercase();
    let with_unit =
        |number: f32| Some(format!("{label} {number}{}", unit_suffix(field.unit, number.into())));
    match node {
        Node::Number(number) | Node::Value(Value::Constant(number)) => with_unit(*number),
        Node::Whole(number) => with_unit(*number as f32),
        Node::Integer(number) => with_unit(*number as f32),
        Node::Value(Value::Expression(formula)) => Some(format!("{label} {}", formula.text())),
        Node::Value(value) => Some(format!("{label}: {}", name_of_form(value).to_lowercase())),
        Node::Pair([x, y]) => Some(format!("{label} {x}, {y}")),
        Node::Flag(is_on) => Some(if *is_on { label } else { format!("not {label}") }),
        Node::Text(text) if !field.multiline && !text.is_empty() => Some(text.clone()),
        Node::Record(_) => Some(label),
        Node::Optional(optional) => describe(field, optional.contents()?, variant_label),
        Node::List(list) if list.count() > 0 => Some(match list.count() {
            1 => format!("1 {label}"),
            count => format!("{count} × {label}"),
        }),
        Node::Choice(choice) => {
            let variant = choice.variant();
            match choice.contents() {
                Some(contents @ (Node::Value(_) | Node::Whole(_))) => {
                    describe(variant, contents, variant_label)
                }
                _ if variant.key == "Off" => None,
                _ => Some(variant_label(field, variant).unwrap_or(variant.label).to_lowercase()),
            }
        }
        _ => None,
    }
}

/// Says how many bullets an emitter's layouts make.
pub fn volley_size(emitter: &Emitter, pattern: &Pattern, rank: f32) -> String {
    // The counts may name parameters, so they are bound in a pattern of their own.
    let layouts_alone = Pattern {
        parameters: pattern.parameters.clone(),
        emitters: vec![Emitter { layouts: emitter.layouts.clone(), ..Emitter::default() }],
        ..Pattern::default()
    };
    let layouts_alone = bind_expressions(&layouts_alone, None);
    let mut bullets: u64 = 1;
    let mut varies = false;
    for layout in &layouts_alone.emitters[0].layouts {
        let count = layout.count();
        bullets = bullets.saturating_mul(count.typical(rank).round() as u64);
        varies |= !matches!(count, Value::Constant(_) | Value::Rank(_) | Value::Difficulty(_));
    }
    let about = if varies { "about " } else { "" };
    format!("{about}{} a volley", counted(bullets, "bullets"))
}

/// A section that has been copied, as it was then.
pub struct CopiedSection {
    pub title: &'static str,
    pub document: Arc<Document>,
    pub item: Item,
    /// The paths of its fields within that item.
    pub fields: Vec<NodePath>,
}

impl CopiedSection {
    /// Gives each of these items those of the fields that it has too.
    pub fn paste(&self, document: &mut Document, items: &[Item]) {
        copy_fields(&self.document, self.item, &self.fields, document, items);
    }
}
