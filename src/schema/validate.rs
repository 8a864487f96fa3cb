//! Checks every number and list of a document against its declared range.

use super::walk::Place;
use super::{Field, Node, NodePath, Reflect, walk};
use crate::value::{MAX_NESTING, Value};

/// The limit on the entries of all the lists of a document together. Each may take a kilobyte of
/// memory, from three bytes of text.
pub const MAX_ENTRIES: usize = 250_000;
pub const TOO_MANY_ENTRIES: &str =
    "the lists of one file may have at most 250,000 entries together";

/// The limit on all its texts and expressions together. Cells, tiles and images do not count.
pub const MAX_TEXT_BYTES: usize = 8 << 20;
pub const TOO_MUCH_TEXT: &str =
    "the names, notes and expressions of one file may have at most 8 MiB together";

/// The message for steps or emitters that lie too deep within each other.
pub fn too_deep() -> String {
    format!("steps and emitters may nest at most {MAX_NESTING} deep")
}

/// Something that parses but cannot be played.
#[derive(Clone, Debug, PartialEq)]
pub struct ValidationError {
    pub path: NodePath,
    pub cause: String,
}

/// Finds the first number, list or text that is out of bounds.
pub fn validate(document: &dyn Reflect) -> Result<(), ValidationError> {
    let mut totals = Totals::default();
    let mut outcome = Ok(());
    walk(document.node(), &mut |place, node| {
        if outcome.is_ok()
            && let Err(cause) = check(place, node).and_then(|()| totals.add(node))
        {
            outcome = Err(ValidationError { path: place.path.clone(), cause });
        }
        outcome.is_ok()
    });
    outcome
}

/// The number of list entries in a part of a document, with one more for each 256 bytes of text.
pub fn weight_in_entries(root: Node<'_>) -> usize {
    const TEXT_BYTES_PER_ENTRY: usize = 256;
    let mut totals = Totals::default();
    walk(root, &mut |_, node| totals.add(node).is_ok());
    totals.entries + totals.text_bytes / TEXT_BYTES_PER_ENTRY
}

/// The sizes that are limited for a document as a whole.
#[derive(Default)]
struct Totals {
    entries: usize,
    text_bytes: usize,
}

impl Totals {
    /// Counts a node, and fails once a limit is passed.
    #[inline(always)]
    fn add(&mut self, node: Node<'_>) -> Result<(), String> {
        match node {
            Node::List(list) => self.entries += list.count(),
            Node::Value(Value::Curve(curve)) => self.entries += curve.keys.len(),
            Node::Text(text) => self.text_bytes += text.len(),
            Node::Link(link) => self.text_bytes += link.as_str().len(),
            Node::Value(Value::Expression(formula)) => self.text_bytes += formula.text().len(),
            _ => {}
        }
        if self.entries > MAX_ENTRIES {
            return Err(TOO_MANY_ENTRIES.to_owned());
        }
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(TOO_MUCH_TEXT.to_owned());
        }
        Ok(())
    }
}

/// Checks one node against its field, without looking inside it.
#[inline(always)]
fn check(place: &Place, node: Node<'_>) -> Result<(), String> {
    let field = place.field;
    match node {
        Node::Number(number) => check_number(field, *number),
        Node::Whole(number) => check_number(field, *number as f32),
        Node::Integer(number) => check_number(field, *number as f32),
        Node::Pair(pair) if field.whole && pair.iter().any(|number| number.fract() != 0.0) => {
            Err(format!("`{}` takes whole numbers", field.key))
        }
        Node::Pair(pair) => check_numbers(field, pair),
        Node::Value(Value::Constant(number)) => check_number(field, *number),
        Node::Value(value) => {
            check_numbers(field, &value.written_results())?;
            value.check_form().map_err(str::to_owned)
        }
        Node::List(list) if list.count() as f32 > field.max_items => Err(format!(
            "`{}` has {} entries, and the limit is {}",
            field.key,
            list.count(),
            field.max_items
        )),
        Node::List(list) if list.count() > 0 && place.nesting > MAX_NESTING => Err(too_deep()),
        _ => Ok(()),
    }
}

fn check_numbers(field: &Field, numbers: &[f32]) -> Result<(), String> {
    for &number in numbers {
        check_number(field, number)?;
    }
    Ok(())
}

fn check_number(field: &Field, number: f32) -> Result<(), String> {
    let Field { key, min, max, unit, .. } = *field;
    if (min..=max).contains(&number) {
        return Ok(());
    }
    let found = if number.is_finite() { number.to_string() } else { "not a finite number".into() };
    Err(format!("`{key}` is {found}, but must be from {min} to {max} {unit}").trim_end().to_owned())
}
