use super::{Field, Node};

/// One step on the way from a document's root to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Key(&'static str),
    Index(usize),
}

/// Shows `visit` each node with its field and path, parents first. It answers whether to go inside.
pub fn walk(node: Node<'_>, visit: &mut dyn FnMut(&Field, &[PathStep], &mut Node<'_>) -> bool) {
    descend(&Field::new(""), node, &mut Vec::new(), visit);
}

fn descend(
    field: &Field,
    mut node: Node<'_>,
    path: &mut Vec<PathStep>,
    visit: &mut dyn FnMut(&Field, &[PathStep], &mut Node<'_>) -> bool,
) {
    if !visit(field, path, &mut node) {
        return;
    }
    let mut inside = |step: Option<PathStep>, field: &Field, node: Option<Node<'_>>| {
        let depth = path.len();
        path.extend(step);
        node.into_iter().for_each(|node| descend(field, node, path, visit));
        path.truncate(depth);
    };
    match node {
        Node::Record(record) => record.fields().iter().for_each(|field| {
            inside(Some(PathStep::Key(field.key)), field, Some(record.get(field.key)))
        }),
        Node::Choice(choice) => inside(None, choice.variant(), choice.contents()),
        Node::Optional(optional) => inside(None, field, optional.contents()),
        Node::List(list) => (0..list.count())
            .for_each(|index| inside(Some(PathStep::Index(index)), field, Some(list.item(index)))),
        _ => {}
    }
}
