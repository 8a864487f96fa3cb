//! Reading BulletML's elements and the numbers in them.

use super::formula::Formula;
use crate::schema::Field;
use crate::value::{MAX_ARGUMENTS, Value};

// These fields give the ranges to which constants are clamped.
pub const FRAMES: Field = Field::new("").frames(0);
pub const ANGLE: Field = Field::new("").angle();
pub const TURN: Field = Field::new("").number("", -1e8, 1e8, 0.0);
pub const SPEED: Field = Field::new("").speed().signed();
pub const ACCELERATION: Field = Field::new("").acceleration();
pub const NUMBER: Field = Field::new("").number("", -1e6, 1e6, 0.0);

pub type Element<'a> = roxmltree::Node<'a, 'a>;

/// A mistake in a BulletML file.
#[derive(Debug)]
pub struct Fault {
    pub byte_offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn at(element: Element<'_>, cause: impl Into<String>) -> Self {
        Self { byte_offset: element.range().start, cause: cause.into() }
    }
}

pub fn name_of(element: Element<'_>) -> &str {
    element.tag_name().name()
}

/// Returns an element's label, which is empty if it has none.
pub fn label_of(element: Element<'_>) -> &str {
    element.attribute("label").unwrap_or_default()
}

/// Returns the elements that stand directly in `parent`.
pub fn children(parent: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    parent.children().filter(Element::is_element)
}

/// Returns the first child with this name.
pub fn child<'a>(parent: Element<'a>, name: &str) -> Option<Element<'a>> {
    children(parent).find(|&child| name_of(child) == name)
}

pub fn required_child<'a>(parent: Element<'a>, name: &str) -> Result<Element<'a>, Fault> {
    child(parent, name)
        .ok_or_else(|| Fault::at(parent, format!("<{}> needs a <{name}>", name_of(parent))))
}

/// The text of an element. As in libbulletml, it ends at a comment.
pub fn text_of(element: Element<'_>) -> &str {
    let mut texts = element.children().filter(Element::is_text).filter_map(|child| child.text());
    texts.find(|text| !text.trim().is_empty()).unwrap_or_default()
}

pub fn formula_of(element: Element<'_>) -> Result<Formula, Fault> {
    Formula::parse(text_of(element)).map_err(|cause| Fault::at(element, cause))
}

/// Makes a formula the value of a field. `element` is blamed if it is too complex for one.
pub fn value_of(element: Element<'_>, formula: &Formula, field: Field) -> Result<Value, Fault> {
    formula.value(field).map_err(|cause| Fault::at(element, cause))
}

/// Makes a formula the value of a field for a direction.
pub fn angle_of(element: Element<'_>, formula: &Formula) -> Result<Value, Fault> {
    value_of(element, &formula.wrapped(ANGLE.max), ANGLE)
}

/// The number of the last parameter that an element or anything in it uses.
pub fn parameters_used_in(element: Element<'_>) -> usize {
    let texts = element.descendants().filter(Element::is_text).filter_map(|node| node.text());
    let numbers = texts.flat_map(|text| text.split('$').skip(1)).filter_map(|name| {
        name.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<usize>().ok()
    });
    numbers.max().unwrap_or(0).min(MAX_ARGUMENTS)
}

/// Gives the parameters that an element uses and was not passed the value 1, as libbulletml does.
pub fn completed_for(target: Element<'_>, mut parameters: Vec<Formula>) -> Vec<Formula> {
    parameters.resize(parameters.len().max(parameters_used_in(target)), Formula::Number(1.0));
    parameters
}

/// Reads the `<param>`s of a reference to `target`.
pub fn parameters_of(reference: Element<'_>, target: Element<'_>) -> Result<Vec<Formula>, Fault> {
    if let Some(extra) = children(reference).nth(MAX_ARGUMENTS) {
        let cause = format!("a reference may have at most {MAX_ARGUMENTS} parameters");
        return Err(Fault::at(extra, cause));
    }
    Ok(completed_for(target, children(reference).map(formula_of).collect::<Result<_, _>>()?))
}

/// Makes formulas the arguments of a call or an emitter.
pub fn arguments_of(reference: Element<'_>, formulas: &[Formula]) -> Result<Vec<Value>, Fault> {
    formulas.iter().map(|formula| value_of(reference, formula, NUMBER)).collect()
}

/// What the number of a [`Quantity`] is measured from. It is BulletML's `type` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A direction is from that of the player. For anything else this is the same as absolute.
    Aim,
    Absolute,
    /// It is from the shooter's or the bullet's present value.
    Relative,
    /// In a fire it is from the previous shot's value. In a change it is added on each frame.
    Sequence,
}

/// A `<direction>`, a `<speed>` or one axis of an `<accel>`.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub basis: Basis,
    pub amount: Formula,
}

impl Quantity {
    pub fn of(element: Element<'_>) -> Result<Self, Fault> {
        let basis = match element.attribute("type").unwrap_or_default().trim() {
            "" | "aim" => Basis::Aim,
            "absolute" => Basis::Absolute,
            "relative" => Basis::Relative,
            "sequence" => Basis::Sequence,
            other => {
                let known = "aim, absolute, relative and sequence";
                return Err(Fault::at(
                    element,
                    format!("the type {other:?} is not one of {known}"),
                ));
            }
        };
        Ok(Self { basis, amount: formula_of(element)? })
    }

    /// Reads the child of `parent` with this name, if there is one.
    pub fn of_child(parent: Element<'_>, name: &str) -> Result<Option<Self>, Fault> {
        child(parent, name).map(Self::of).transpose()
    }
}
