//! Finds every name, link and expression in a document.

use super::link::Link;
use super::walk::Place;
use super::{Field, NameKind, Node, NodePath, Owner, Reflect, walk};
use crate::value::{Expression, Value};

/// One place where a document gives something a name, or refers to something.
#[derive(Clone, Debug)]
pub struct Reference<'a> {
    pub path: NodePath,
    pub field: &'static Field,
    pub owner: Owner,
    pub mention: Mention<'a>,
}

impl<'a> Reference<'a> {
    /// Few nodes are references. With this out of line, the test of the others is part of the walk's loop.
    #[inline(never)]
    fn at(place: &Place, mention: Mention<'a>) -> Self {
        Self { path: place.path.clone(), field: place.field, owner: place.owner, mention }
    }
}

/// What stands at a [`Reference`].
#[derive(Clone, Copy, Debug)]
pub enum Mention<'a> {
    /// The name that something is given.
    Definition(NameKind, &'a str),
    /// A name that stands for something defined elsewhere. Having no style is not listed.
    Use(NameKind, &'a str),
    /// A link to a pattern or an image. Links to nothing are not listed.
    Link(NameKind, &'a Link),
    /// A formula, which may name parameters and arguments.
    Expression(&'a Expression),
}

/// Lists the references of a document, in the order in which it is written.
pub fn references(root: &dyn Reflect) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    walk(root.node(), &mut |place, node| {
        if let Some(mention) = mention_in(place.field, node) {
            found.push(Reference::at(place, mention));
        }
        true
    });
    found
}

#[inline(always)]
fn mention_in<'a>(field: &Field, node: Node<'a>) -> Option<Mention<'a>> {
    match node {
        Node::Text(name) if let Some(kind) = field.defines => Some(Mention::Definition(kind, name)),
        Node::Text(name) if name.is_empty() && field.refers_to == Some(NameKind::Style) => None,
        Node::Text(name) => Some(Mention::Use(field.refers_to?, name)),
        Node::Link(Link::None) => None,
        Node::Link(link) => Some(Mention::Link(field.refers_to?, link)),
        Node::Value(Value::Expression(expression)) => Some(Mention::Expression(expression)),
        _ => None,
    }
}
