//! Emitters as RON text, so that they can be pasted in another tab or in a chat.

use crate::document::Document;
use crate::file::{Error, Source};
use crate::pattern::{Emitter, Pattern};
use crate::schema::link::{embed_image, find_image};
use crate::schema::unused_name;
use crate::schema::{Names, Node, Reflect, walk};
use crate::value::Value;

/// A pattern of the emitter alone, with the routines and parameters that it needs.
pub fn copy(pattern: &Pattern, number: usize) -> Option<String> {
    let emitter = Emitter { key: None, ..pattern.tree().get(number)?.emitter.clone() };
    let mut copied =
        Pattern { emitters: vec![emitter], images: pattern.images.clone(), ..Pattern::default() };
    copied.forget_unused_images();
    loop {
        let mut routines = Vec::new();
        let mut variables = Vec::new();
        walk(copied.node(), &mut |field, _, node| {
            match node {
                Node::Text(name) if field.names == Some(Names::Routines) => {
                    routines.push(name.clone())
                }
                Node::Value(Value::Expression(expression)) => {
                    variables.extend(expression.names().map(str::to_owned))
                }
                _ => {}
            }
            true
        });
        copied.parameters = pattern
            .parameters
            .iter()
            .filter(|parameter| variables.contains(&parameter.name))
            .cloned()
            .collect();
        let needed: Vec<_> = pattern
            .routines
            .iter()
            .filter(|routine| routines.contains(&routine.name))
            .cloned()
            .collect();
        // Routines may need further routines.
        if std::mem::replace(&mut copied.routines, needed).len() == copied.routines.len() {
            return Some(Document::Pattern(Box::new(copied)).to_ron());
        }
    }
}

/// Reads a whole document, or emitters cut out of a file, with or without a chat's code fence.
pub fn parse(text: &str) -> Result<Document, Error> {
    let text = text.trim().trim_start_matches("```ron").trim_matches('`').trim();
    let wrapped = if text.starts_with('(') {
        format!("Pattern(emitters: [{text}\n])")
    } else {
        text.to_owned()
    };
    Source::decode(None, wrapped.as_bytes())?.parse()
}

/// Puts the emitters after the one with the number `after`, or last. Routines and parameters that
/// the pattern already has by name stay as they are. Returns the number of the first one pasted.
pub fn paste(mut pasted: Pattern, after: Option<usize>, pattern: &mut Pattern) -> Option<usize> {
    let images = std::mem::take(&mut pasted.images);
    pasted.relink_images(|link| {
        Some(embed_image(&mut pattern.images, &link.0, find_image(&images, &link.0)?.clone()))
    });
    for routine in pasted.routines {
        if pattern.routines.iter().all(|own| own.name != routine.name) {
            pattern.routines.push(routine);
        }
    }
    for parameter in pasted.parameters {
        if pattern.parameters.iter().all(|own| own.name != parameter.name) {
            pattern.parameters.push(parameter);
        }
    }
    let (parent, first) = match after.and_then(|number| pattern.tree().get(number).copied()) {
        Some(branch) => (branch.parent, branch.place + 1),
        None => (None, pattern.emitters.len()),
    };
    pattern.rearrange(parent, |siblings| {
        let is_empty = pasted.emitters.is_empty();
        for (place, emitter) in (first..).zip(pasted.emitters) {
            let name =
                unused_name(&emitter.name, siblings.iter().map(|sibling| sibling.name.as_str()));
            siblings.insert(place, Emitter { key: None, name, ..emitter });
        }
        (!is_empty).then_some(first)
    })
}
