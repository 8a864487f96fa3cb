//! Which of several things with one name a use stands for.

use std::collections::{BTreeMap, BTreeSet};

use super::Names;
use crate::schema::{Mention, NameKind, PathStep, Reference};

/// Finds what the uses of one name stand for, each in a few steps however large the document is.
pub(super) struct Resolver<'a> {
    names: &'a Names<'a>,
    name: &'a str,
    /// The path of every emitter.
    emitters: BTreeSet<&'a [PathStep]>,
    /// The first emitter of this name for each pattern and parent.
    children: BTreeMap<Family<'a>, &'a Reference<'a>>,
    /// Every tag of this name, in any pattern.
    bearers: Vec<&'a Reference<'a>>,
}

/// The embedded pattern and the emitter that a part of a document lies in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Family<'a> {
    pattern: Option<usize>,
    emitter: Option<&'a [PathStep]>,
}

impl<'a> Resolver<'a> {
    pub fn new(names: &'a Names<'a>, name: &'a str) -> Self {
        let mut resolver = Self {
            names,
            name,
            emitters: BTreeSet::new(),
            children: BTreeMap::new(),
            bearers: Vec::new(),
        };
        for reference in names.references() {
            match reference.mention {
                Mention::Definition(NameKind::Emitter, defined) => {
                    // Parents come first, so the emitters around this one are known by now.
                    if defined == name {
                        let family = resolver.family_of(reference);
                        resolver.children.entry(family).or_insert(reference);
                    }
                    let emitter_path = &reference.path[..reference.path.len() - 1];
                    resolver.emitters.insert(emitter_path);
                }
                Mention::Definition(NameKind::Tag, tag) if tag == name => {
                    resolver.bearers.push(reference);
                }
                _ => {}
            }
        }
        resolver
    }

    /// The innermost known emitter around a reference.
    fn family_of(&self, reference: &Reference<'_>) -> Family<'a> {
        let mut around = (0..reference.path.len()).rev().map(|length| &reference.path[..length]);
        let emitter = around.find_map(|path| self.emitters.get(path).copied());
        Family { pattern: reference.owner.pattern, emitter }
    }

    /// The first thing of this kind and name that `used` can see.
    pub fn first_named(&self, kind: NameKind, used: &Reference<'_>) -> Option<&'a Reference<'a>> {
        self.names.definitions_of(kind, used.owner, self.name).next()
    }

    /// The emitter that a step fires. An emitter's own children come first. Steps that lie in no
    /// emitter prefer those that are no other's child. Otherwise it is the first.
    pub fn emitter_fired_by(&self, step: &Reference<'_>) -> Option<&'a Reference<'a>> {
        let own = self.children.get(&self.family_of(step)).copied();
        own.or_else(|| self.first_named(NameKind::Emitter, step))
    }

    /// The tag without which a signal or force field would reach no bullet, if there is just one.
    /// A use whose own pattern lacks the tag is meant for the bullets of other patterns.
    pub fn only_bearer_for(&self, used: &Reference<'_>) -> Option<&'a Reference<'a>> {
        let mut own = self.names.definitions_of(NameKind::Tag, used.owner, self.name);
        match (own.next(), self.bearers.as_slice()) {
            (Some(bearer), _) if own.next().is_none() => Some(bearer),
            (None, &[bearer]) => Some(bearer),
            _ => None,
        }
    }
}
