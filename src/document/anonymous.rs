//! A pattern without what only people read or see, so that two can be compared by how they play.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::numbered_arguments;
use crate::pattern::{AtEdge, Effects, Emitter, Pattern, Shape, Stage};
use crate::schema::{Change, Leaf, Mention, NameKind, Node, Reference, Reflect, references, walk};
use crate::value::{Colour, Value};

/// The name of everything that nothing refers to.
const UNUSED: &str = "unused";

/// Returns a pattern with no title, notes, stage, art or names of cues, whose emitters, routines, parameters and
/// arguments are named by the order of their first use. Its tags reach into other patterns, so they
/// are called what `tag_name` says.
///
/// Two patterns that give equal results play alike. It fails if an expression would grow too long.
pub fn anonymous<'a>(
    pattern: &'a Pattern,
    tag_name: impl Fn(&'a str) -> &'a str,
) -> Option<Pattern> {
    let references = references(pattern);
    let labels = Labels::of(&references);
    let mut plain = pattern.clone();
    for reference in &references {
        let leaf = match reference.mention {
            Mention::Definition(NameKind::Tag, name) | Mention::Use(NameKind::Tag, name) => {
                Leaf::Text(tag_name(name).to_owned())
            }
            Mention::Definition(kind, name) | Mention::Use(kind, name) => {
                Leaf::Text(labels.get(kind, name).to_owned())
            }
            Mention::Expression(formula) => {
                let renamed = formula.renamed(|name| labels.get(NameKind::Parameter, name)).ok()?;
                Leaf::Value(Value::Expression(Arc::new(renamed)))
            }
            Mention::Link(..) => continue,
        };
        Change::Set(leaf).apply(&mut plain, &reference.path);
    }
    walk(pattern.node(), &mut |place, node| {
        if matches!((place.field.key, node), ("cue" | "Cue", Node::Text(_))) {
            Change::Set(Leaf::Text(String::new())).apply(&mut plain, &place.path);
        }
        true
    });
    plain.name.clear();
    plain.notes.clear();
    plain.images.clear();
    plain.stage = Stage::default();
    for force_field in &mut plain.fields {
        force_field.name.clear();
    }
    for event in &mut plain.events {
        event.name.clear();
    }
    remove_art(&mut plain.emitters);
    Some(plain)
}

/// Removes what only decides how a bullet is drawn. A size that is no constant stays, since it may draw
/// a random number, and so does a palette, since a bullet does not remember its place in its volley.
fn remove_art(emitters: &mut [Emitter]) {
    for emitter in emitters {
        emitter.bullet.sprite = None;
        emitter.bullet.shape = Shape::Orb;
        emitter.bullet.colour = Colour::RED;
        // A bullet that flashes has a state, to know its age.
        let flash = emitter.bullet.effects.flash.min(1);
        emitter.bullet.effects = Effects { flash, ..Effects::default() };
        // A bullet wraps round the edge once its whole size is out of sight.
        let wraps = matches!(emitter.bullet.at_edge, AtEdge::Wrap(_));
        if let Value::Constant(size) = &mut emitter.bullet.size
            && !wraps
        {
            *size = 0.0;
        }
        remove_art(&mut emitter.children);
    }
}

/// The new name for each name that is used.
struct Labels<'a>(BTreeMap<(NameKind, &'a str), String>);

impl<'a> Labels<'a> {
    fn of(references: &[Reference<'a>]) -> Self {
        let mut labels = Self(BTreeMap::new());
        for reference in references {
            match reference.mention {
                Mention::Use(kind, name) => labels.add(kind, name),
                Mention::Expression(formula) => {
                    for name in formula.names() {
                        labels.add(NameKind::Parameter, name);
                    }
                }
                Mention::Definition(..) | Mention::Link(..) => {}
            }
        }
        labels
    }

    fn add(&mut self, kind: NameKind, name: &'a str) {
        let has_own_meaning =
            name.is_empty() || numbered_arguments().any(|numbered| numbered == name);
        let label = if has_own_meaning { name.to_owned() } else { format!("n{}", self.0.len()) };
        self.0.entry((kind, name)).or_insert(label);
    }

    fn get(&self, kind: NameKind, name: &'a str) -> &str {
        // An expression does not say which of the two a name is.
        let kind = if kind == NameKind::Argument { NameKind::Parameter } else { kind };
        self.0.get(&(kind, name)).map_or(UNUSED, String::as_str)
    }
}
