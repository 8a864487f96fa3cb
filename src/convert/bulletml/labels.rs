//! Finding what a reference leads to.

use std::collections::HashMap;

use super::elements::{Element, Fault, label_of, name_of};
use crate::schema::nearest_name;

/// The labelled actions, bullets and fires, by their element's name and their label.
#[derive(Debug)]
pub struct Labels<'a>(HashMap<(&'a str, &'a str), Element<'a>>);

impl<'a> Labels<'a> {
    /// Lists the labels of a file. Of two elements with one label, the later counts.
    pub fn of(root: Element<'a>) -> Self {
        let mut labels = HashMap::new();
        for element in root.descendants() {
            if let kind @ ("action" | "bullet" | "fire") = name_of(element)
                && let Some(label) = element.attribute("label")
            {
                labels.insert((kind, label), element);
            }
        }
        Self(labels)
    }

    /// Returns what a reference leads to. Any other element leads to itself.
    pub fn follow(&self, element: Element<'a>) -> Result<Element<'a>, Fault> {
        let Some(kind) = name_of(element).strip_suffix("Ref") else { return Ok(element) };
        let label = label_of(element);
        if let Some(&target) = self.0.get(&(kind, label)) {
            return Ok(target);
        }
        let of_this_kind = self.0.keys().filter(|&&(other_kind, _)| other_kind == kind);
        let mut known: Vec<&str> = of_this_kind.map(|&(_, label)| label).collect();
        // The advice must not depend on the order of the hash map.
        known.sort_unstable();
        let mut cause = format!("no <{kind}> has the label {label:?}");
        if let Some(nearest) = nearest_name(label, known.into_iter()) {
            cause = format!("{cause}: did you mean {nearest:?}?");
        }
        Err(Fault::at(element, cause))
    }
}
