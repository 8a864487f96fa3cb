//! Visiting every part of a document.

use super::{Field, Namespace, Node, NodePath, PathStep};

/// The embedded pattern and the routine that a part lies in, which decide what its names can mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    /// An index into a map's patterns. `None` is the document itself.
    pub pattern: Option<usize>,
    /// An index into that pattern's routines.
    pub routine: Option<usize>,
}

/// Where in its document a node stands.
pub struct Place {
    pub path: NodePath,
    /// The node's own field, or that of the list, option or variant that holds it.
    pub field: &'static Field,
    pub owner: Owner,
    /// How many lists of steps or of child emitters it is, or lies in.
    pub nesting: usize,
}

/// Shows `visit` each node with its place, parents first. It answers whether to go inside.
pub fn walk<'a>(root: Node<'a>, visit: &mut impl FnMut(&Place, Node<'a>) -> bool) {
    const ROOT: Field = Field::new("");
    let mut place = Place { path: Vec::new(), field: &ROOT, owner: Owner::default(), nesting: 0 };
    descend(root, &mut place, visit);
}

/// Visits `node` and all within it. Most nodes have nothing within, and cost no call.
#[inline(always)]
fn descend<'a>(
    node: Node<'a>,
    place: &mut Place,
    visit: &mut impl FnMut(&Place, Node<'a>) -> bool,
) {
    let has_parts =
        matches!(node, Node::Record(_) | Node::Choice(_) | Node::Optional(_) | Node::List(_));
    if visit(place, node) && has_parts {
        visit_parts(node, place, visit);
    }
}

/// Visits all within `node`. One `place` is changed on the way in and restored on the way out, so
/// that no path is copied.
fn visit_parts<'a>(
    node: Node<'a>,
    place: &mut Place,
    visit: &mut impl FnMut(&Place, Node<'a>) -> bool,
) {
    match node {
        Node::Record(record) => {
            let depth = place.path.len();
            let outer_nesting = place.nesting;
            place.path.push(PathStep::Key(""));
            record.visit_fields(|field, inner| {
                place.path[depth] = PathStep::Key(field.key);
                place.field = field;
                place.nesting = outer_nesting + usize::from(field.nests);
                descend(inner, place, visit);
            });
            place.nesting = outer_nesting;
            place.path.pop();
        }
        Node::Choice(choice) => {
            if let Some(contents) = choice.contents() {
                place.field = choice.variant();
                descend(contents, place, visit);
            }
        }
        Node::Optional(optional) => {
            if let Some(contents) = optional.contents() {
                descend(contents, place, visit);
            }
        }
        Node::List(list) => {
            let field = place.field;
            let outer_owner = place.owner;
            for index in 0..list.count() {
                let Some(item) = list.item(index) else { break };
                place.path.push(PathStep::Index(index));
                place.field = field;
                match field.namespace {
                    Some(Namespace::Pattern) => place.owner.pattern = Some(index),
                    Some(Namespace::Routine) => place.owner.routine = Some(index),
                    None => {}
                }
                descend(item, place, visit);
                place.path.pop();
            }
            place.owner = outer_owner;
        }
        _ => {}
    }
}
