//! Emitters as RON text, so that they can be pasted in another tab or in a chat.

use std::collections::BTreeSet;

use crate::document::{Document, relink, remove_unused};
use crate::file::{Error, Source, to_ron};
use crate::pattern::{Emitter, Pattern};
use crate::schema::link::{embed_image, find_image};
use crate::schema::{Mention, NameKind, references, unused_name};

/// The text of a pattern of some of another's emitters, with the routines, styles, parameters and images that
/// they need.
pub fn copy<'a>(pattern: &Pattern, emitters: impl Iterator<Item = &'a Emitter>) -> String {
    let emitters = emitters.map(|emitter| Emitter { key: None, ..emitter.clone() }).collect();
    let images = pattern.images.clone();
    let mut copied = Pattern { emitters, images, ..Pattern::default() };
    remove_unused(&mut copied, NameKind::Image);
    // What is copied may need more, so this goes on until nothing is added.
    let count_of = |copied: &Pattern| copied.routines.len() + copied.styles.len();
    loop {
        let count = count_of(&copied);
        copy_what_is_used(pattern, &mut copied);
        if count_of(&copied) == count {
            return to_ron(&Document::Pattern(Box::new(copied)));
        }
    }
}

/// Gives `copied` those routines, styles and parameters of `source` that it names.
fn copy_what_is_used(source: &Pattern, copied: &mut Pattern) {
    let mut routines = BTreeSet::new();
    let mut styles = BTreeSet::new();
    let mut variables = BTreeSet::new();
    for reference in references(copied) {
        match reference.mention {
            Mention::Use(NameKind::Routine, name) => {
                routines.insert(name.to_owned());
            }
            Mention::Use(NameKind::Style, name) => {
                styles.insert(name.to_owned());
            }
            Mention::Expression(formula) => variables.extend(formula.names().map(str::to_owned)),
            _ => {}
        }
    }
    copied.routines =
        source.routines.iter().filter(|own| routines.contains(&own.name)).cloned().collect();
    copied.styles =
        source.styles.iter().filter(|own| styles.contains(&own.name)).cloned().collect();
    copied.parameters =
        source.parameters.iter().filter(|own| variables.contains(&own.name)).cloned().collect();
}

/// Reads a whole document, or emitters cut out of a file, with or without a chat's code fence.
pub fn parse(text: &str) -> Result<Document, Error> {
    let text = text.trim().trim_start_matches("```ron").trim_matches('`').trim();
    let is_bare_emitter = text.starts_with('(');
    let whole =
        if is_bare_emitter { format!("Pattern(emitters: [{text}\n])") } else { text.to_owned() };
    Source::decode(None, whole.as_bytes())?.parse()
}

/// Puts the emitters after the one with the number `after`, or last. Routines, styles and parameters that
/// the pattern already has by name stay as they are. Returns the number of the first one pasted.
pub fn paste(mut pasted: Pattern, after: Option<usize>, pattern: &mut Pattern) -> Option<usize> {
    let images = std::mem::take(&mut pasted.images);
    relink(&mut pasted, |used| {
        let key = used.link.key()?;
        Some(embed_image(&mut pattern.images, key, find_image(&images, key)?.clone()))
    });
    for routine in pasted.routines {
        if pattern.routines.iter().all(|own| own.name != routine.name) {
            pattern.routines.push(routine);
        }
    }
    for style in pasted.styles {
        if pattern.style(&style.name).is_none() {
            pattern.styles.push(style);
        }
    }
    for parameter in pasted.parameters {
        if pattern.parameters.iter().all(|own| own.name != parameter.name) {
            pattern.parameters.push(parameter);
        }
    }
    if pasted.emitters.is_empty() {
        return None;
    }
    let before = after.and_then(|number| pattern.tree().get(number).copied());
    let parent = before.and_then(|branch| branch.parent);
    let first_place = before.map_or(pattern.emitters.len(), |branch| branch.place + 1);
    pattern.rearrange(parent, |siblings| {
        for (place, emitter) in (first_place..).zip(pasted.emitters) {
            let name =
                unused_name(&emitter.name, siblings.iter().map(|sibling| sibling.name.as_str()));
            siblings.insert(place, Emitter { key: None, name, ..emitter });
        }
        Some(first_place)
    })
}
