//! What a BulletML file must get right before it is converted.

use std::collections::HashMap;

use roxmltree::NodeId;

use super::elements::{Element, Fault, child, children, label_of, name_of, text_of};
use super::formula::Formula;
use super::labels::Labels;
use crate::schema::nearest_name;
use crate::value::MAX_NESTING;

/// How many elements deep [`CycleFinder`] goes, references included. It bounds the stack.
const MAX_SEARCH_DEPTH: usize = 8 * MAX_NESTING;

/// The elements that an action may hold.
const STEPS: &[&str] = &[
    "repeat",
    "fire",
    "fireRef",
    "changeSpeed",
    "changeDirection",
    "accel",
    "wait",
    "vanish",
    "action",
    "actionRef",
    "if",
];

/// Refuses any element that would otherwise be dropped without a word.
pub fn check_elements(root: Element<'_>) -> Result<(), Fault> {
    for element in root.descendants().filter(Element::is_element).skip(1) {
        let name = name_of(element);
        let parent = element.parent_element().map_or("", name_of);
        let allowed = allowed_within(parent);
        let is_count = parent == "repeat" && name == "times";
        if !is_count && !allowed.contains(&name) {
            let mut cause = format!("<{name}> is not supported within <{parent}>");
            if let Some(nearest) = nearest_name(name, allowed.iter().copied()) {
                cause = format!("{cause}: did you mean <{nearest}>?");
            }
            return Err(Fault::at(element, cause));
        }
        if element.ancestors().count() > MAX_NESTING {
            return Err(Fault::at(
                element,
                format!("elements may nest at most {MAX_NESTING} deep"),
            ));
        }
    }
    Ok(())
}

fn allowed_within(parent: &str) -> &'static [&'static str] {
    match parent {
        "bulletml" => &["action", "bullet", "fire"],
        "action" | "then" | "else" | "repeat" => STEPS,
        "bullet" => &["direction", "speed", "action", "actionRef", "appearance"],
        "fire" => &["direction", "speed", "bullet", "bulletRef", "appearance"],
        "changeDirection" => &["direction", "term"],
        "changeSpeed" => &["speed", "term"],
        "accel" => &["horizontal", "vertical", "term"],
        "actionRef" | "bulletRef" | "fireRef" => &["param"],
        "if" => &["cond", "then", "else"],
        _ => &[],
    }
}

/// How far the search has got with an element.
#[derive(Clone, Copy, Debug)]
enum Visit {
    /// The search is inside it.
    Open,
    Done {
        may_wait: bool,
    },
}

/// Looks for cycles of references that would run for ever within one frame.
///
/// It is a depth-first search through what runs in the frame in which an element starts. In each
/// action it stops at the first thing that may wait. Meeting an element that is still open therefore
/// means that nothing on the way round can wait. Each element is searched only once.
#[derive(Debug)]
pub struct CycleFinder<'a> {
    labels: &'a Labels<'a>,
    visits: HashMap<NodeId, Visit>,
    depth: usize,
}

impl<'a> CycleFinder<'a> {
    pub fn new(labels: &'a Labels<'a>) -> Self {
        Self { labels, visits: HashMap::new(), depth: 0 }
    }

    /// Refuses an element that leads into such a cycle.
    pub fn check(&mut self, element: Element<'a>) -> Result<(), Fault> {
        self.visit(element).map(|_may_wait| ())
    }

    /// Returns whether an element may wait, or may not run at all.
    fn visit(&mut self, element: Element<'a>) -> Result<bool, Fault> {
        let target = self.labels.follow(element)?;
        match self.visits.get(&target.id()) {
            Some(&Visit::Done { may_wait }) => return Ok(may_wait),
            Some(Visit::Open) => {
                let label = label_of(target);
                let cause = format!("{label:?} leads back to itself without ever waiting");
                return Err(Fault::at(element, cause));
            }
            None => {}
        }
        if self.depth > MAX_SEARCH_DEPTH {
            return Err(Fault::at(element, "these references nest too deep"));
        }
        self.visits.insert(target.id(), Visit::Open);
        self.depth += 1;
        let may_wait = self.visit_contents(target)?;
        self.depth -= 1;
        self.visits.insert(target.id(), Visit::Done { may_wait });
        Ok(may_wait)
    }

    fn visit_contents(&mut self, element: Element<'a>) -> Result<bool, Fault> {
        match name_of(element) {
            "wait" => {
                let frames = Formula::parse(text_of(element));
                Ok(!matches!(frames, Ok(Formula::Number(..1.0))))
            }
            "if" => Ok(true),
            "bullet" => {
                // A new bullet's first action runs at once, but its waits are its own.
                if let Some(first) = child(element, "action").or(child(element, "actionRef")) {
                    self.check(first)?;
                }
                Ok(false)
            }
            _ => {
                for inner in children(element) {
                    let name = name_of(inner);
                    let runs = STEPS.contains(&name) || name.starts_with("bullet");
                    if runs && self.visit(inner)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}
