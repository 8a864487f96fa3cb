//! Checks every number and list of a document against its declared range.

use super::{Field, Node, Reflect};

/// One step on the way from a document's root to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Key(&'static str),
    Index(usize),
}

/// Something that parses but cannot be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub path: Vec<PathStep>,
    pub cause: String,
}

impl Mistake {
    fn new(cause: String) -> Self {
        Self { path: Vec::new(), cause }
    }

    fn inside(mut self, step: PathStep) -> Self {
        self.path.insert(0, step);
        self
    }
}

/// Finds the first mistake. The document is not changed; nodes are only handed out mutably.
pub fn validate(document: &mut dyn Reflect) -> Result<(), Mistake> {
    check(&Field::new(""), document.node())
}

fn check(field: &Field, node: Node<'_>) -> Result<(), Mistake> {
    let check_all = |numbers: &[f32]| numbers.iter().try_for_each(|&n| check_number(field, n));
    match node {
        Node::Number(number) => check_all(&[*number]),
        Node::Whole(number) => check_all(&[*number as f32]),
        Node::Pair(pair) => check_all(pair),
        Node::Value(value) => check_all(value.numbers_mut()),
        Node::Flag(_) | Node::Text(_) | Node::Colour(_) | Node::Link(_) | Node::Opaque => Ok(()),
        Node::Record(record) => record.fields().iter().try_for_each(|field| {
            check(field, record.get(field.key))
                .map_err(|mistake| mistake.inside(PathStep::Key(field.key)))
        }),
        Node::Choice(choice) => {
            let variant = choice.variant();
            choice.contents().map_or(Ok(()), |contents| check(variant, contents))
        }
        Node::Optional(optional) => optional.contents().map_or(Ok(()), |node| check(field, node)),
        Node::List(list) if list.count() as f32 > field.max => Err(Mistake::new(format!(
            "`{}` has {} entries, and the limit is {}",
            field.key,
            list.count(),
            field.max
        ))),
        Node::List(list) => (0..list.count()).try_for_each(|index| {
            check(field, list.item(index)).map_err(|mistake| mistake.inside(PathStep::Index(index)))
        }),
    }
}

fn check_number(field: &Field, number: f32) -> Result<(), Mistake> {
    let Field { key, min, max, unit, .. } = *field;
    if (min..=max).contains(&number) {
        return Ok(());
    }
    let found = if number.is_finite() { number.to_string() } else { "not a finite number".into() };
    let cause = format!("`{key}` is {found}, but must be from {min} to {max} {unit}");
    Err(Mistake::new(cause.trim_end().to_owned()))
}
