//! Comparing two parts of documents, and making one like the other.

use std::collections::BTreeSet;

use super::{Leaf, Node, NodeMut, NodePath, PathStep};

/// Adds the path of each field of `own` that `other` lacks, or holds something else in. `path` leads to
/// `own`. A list differs if its length does.
pub fn find_differences(
    own: Node<'_>,
    other: Node<'_>,
    path: &mut NodePath,
    found: &mut BTreeSet<NodePath>,
) {
    let mut within = |step: PathStep, own: Node<'_>, other: Option<Node<'_>>| {
        path.push(step);
        find_differences(own, other.unwrap_or(Node::Opaque), path, found);
        path.pop();
    };
    let (is_alike, contents) = match (own, other) {
        (Node::Record(own), _) => {
            own.visit_fields(|field, node| {
                if !field.hidden {
                    within(PathStep::Key(field.key), node, other.at(&[PathStep::Key(field.key)]));
                }
            });
            (true, None)
        }
        (Node::List(own), Node::List(other)) => {
            for index in 0..own.count() {
                if let Some(item) = own.item(index) {
                    within(PathStep::Index(index), item, other.item(index));
                }
            }
            (own.count() == other.count(), None)
        }
        (Node::Choice(own), Node::Choice(other)) => (
            own.variant().key == other.variant().key,
            own.contents().map(|own| (own, other.contents())),
        ),
        (Node::Optional(own), Node::Optional(other)) => (
            own.contents().is_some() == other.contents().is_some(),
            own.contents().map(|own| (own, other.contents())),
        ),
        (Node::Opaque | Node::Png(_), _) => (true, None),
        (Node::List(_) | Node::Choice(_) | Node::Optional(_), _) => (false, None),
        _ => (Leaf::of(own) == Leaf::of(other), None),
    };
    if !is_alike && !found.contains(path) {
        found.insert(path.clone());
    }
    if let Some((own, other)) = contents {
        find_differences(own, other.unwrap_or(Node::Opaque), path, found);
    }
}

/// Makes a part, and all within it, a copy of another of the same type.
pub fn copy_into(source: Node<'_>, target: NodeMut<'_>) {
    let (inner_source, inner_target) = match (source, target) {
        (Node::Record(source), NodeMut::Record(target)) => {
            source.visit_fields(|field, node| {
                if let Some(inner) = target.get_mut(field.key) {
                    copy_into(node, inner);
                }
            });
            return;
        }
        (Node::List(source), NodeMut::List(target)) => {
            for index in (0..target.count()).rev() {
                target.delete(index);
            }
            for item in (0..source.count()).filter_map(|index| source.item(index)) {
                copy_into(item, target.push_default());
            }
            return;
        }
        (Node::Choice(source), NodeMut::Choice(target)) => {
            target.select(source.variant().key);
            (source.contents(), target.contents_mut())
        }
        (Node::Optional(source), NodeMut::Optional(target)) => {
            target.set_present(source.contents().is_some());
            (source.contents(), target.contents_mut())
        }
        (source, target) => {
            if let Some(leaf) = Leaf::of(source) {
                leaf.write_to(target);
            }
            return;
        }
    };
    if let Some(source) = inner_source
        && let Some(target) = inner_target
    {
        copy_into(source, target);
    }
}
