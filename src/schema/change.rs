//! Changes to a document as data, so that a form can ask for one without holding the document.

use super::link::Link;
use super::{Node, NodeMut, PathStep, Reflect};
use crate::value::{Colour, Value};

/// A copy of the contents of a single field.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaf {
    Number(f32),
    Whole(u32),
    Integer(i32),
    Pair([f32; 2]),
    Value(Value),
    Flag(bool),
    Text(String),
    Colour(Colour),
    Link(Link),
}

impl Leaf {
    /// Copies a node, unless it holds other nodes or has a tool of its own.
    pub fn of(node: Node<'_>) -> Option<Self> {
        Some(match node {
            Node::Number(number) => Self::Number(*number),
            Node::Whole(number) => Self::Whole(*number),
            Node::Integer(number) => Self::Integer(*number),
            Node::Pair(pair) => Self::Pair(*pair),
            Node::Value(value) => Self::Value(value.clone()),
            Node::Flag(flag) => Self::Flag(*flag),
            Node::Text(text) => Self::Text(text.clone()),
            Node::Colour(colour) => Self::Colour(*colour),
            Node::Link(link) => Self::Link(link.clone()),
            _ => return None,
        })
    }

    pub(super) fn write_to(&self, node: NodeMut<'_>) {
        match (self, node) {
            (Self::Number(new), NodeMut::Number(old)) => *old = *new,
            (Self::Whole(new), NodeMut::Whole(old)) => *old = *new,
            (Self::Integer(new), NodeMut::Integer(old)) => *old = *new,
            (Self::Pair(new), NodeMut::Pair(old)) => *old = *new,
            (Self::Value(new), NodeMut::Value(old)) => old.clone_from(new),
            (Self::Flag(new), NodeMut::Flag(old)) => *old = *new,
            (Self::Text(new), NodeMut::Text(old)) => old.clone_from(new),
            (Self::Colour(new), NodeMut::Colour(old)) => *old = *new,
            (Self::Link(new), NodeMut::Link(old)) => old.clone_from(new),
            _ => {}
        }
    }
}

/// One change to one part of a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Gives a single field new contents.
    Set(Leaf),
    /// Puts a field of a record back to its default.
    Reset,
    /// Makes a choice the variant with this key.
    Select(&'static str),
    /// Switches an option on, with whichever of these contents is of its kind, or else its type's default.
    SwitchOn(Vec<Leaf>),
    SwitchOff,
    /// Adds an item to the end of a list. For a list of choices, this is its variant's key.
    Push(Option<&'static str>),
    Remove(usize),
    Exchange(usize, usize),
}

impl Change {
    /// Makes the change at `path`. Where that leads nowhere, or to another kind of part, nothing
    /// happens, so one change can be tried on several things that are only partly alike.
    pub fn apply(&self, root: &mut dyn Reflect, path: &[PathStep]) {
        if let Self::Reset = self {
            if let [record_path @ .., PathStep::Key(key)] = path
                && let Some(NodeMut::Record(record)) = root.node_mut().leaf_at(record_path)
            {
                record.reset(key);
            }
        } else if let Some(node) = root.node_mut().at(path) {
            self.apply_within(node);
        }
    }

    /// Goes through choices and options until it meets the kind of node that it is for.
    fn apply_within(&self, node: NodeMut<'_>) {
        let inner = match (self, node) {
            (Self::Select(key), NodeMut::Choice(choice))
                if choice.variants().iter().any(|variant| variant.key == *key) =>
            {
                if choice.variant().key != *key {
                    choice.select(key);
                }
                None
            }
            (Self::SwitchOn(contents), NodeMut::Optional(optional)) => {
                optional.set_present(true);
                for leaf in contents {
                    if let Some(node) = optional.contents_mut() {
                        leaf.write_to(node);
                    }
                }
                None
            }
            (Self::SwitchOff, NodeMut::Optional(optional)) => {
                optional.set_present(false);
                None
            }
            (_, NodeMut::Choice(choice)) => choice.contents_mut(),
            (_, NodeMut::Optional(optional)) => optional.contents_mut(),
            (_, node) => {
                self.apply_to_leaf_or_list(node);
                None
            }
        };
        if let Some(inner) = inner {
            self.apply_within(inner);
        }
    }

    fn apply_to_leaf_or_list(&self, node: NodeMut<'_>) {
        match (self, node) {
            (Self::Set(leaf), node) => leaf.write_to(node),
            (Self::Push(variant), NodeMut::List(list)) => {
                if let NodeMut::Choice(choice) = list.push_default()
                    && let Some(key) = variant
                {
                    choice.select(key);
                }
            }
            (Self::Remove(index), NodeMut::List(list)) => list.delete(*index),
            (Self::Exchange(first, second), NodeMut::List(list)) => list.exchange(*first, *second),
            _ => {}
        }
    }
}
