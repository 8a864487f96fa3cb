//! What each name in a document stands for, and which names stand for nothing.

use std::collections::BTreeMap;

use super::{Document, numbered_arguments};
use crate::pattern::Pattern;
use crate::schema::{Mention, NameKind, Owner, Reference, Reflect, nearest_name, references};
use crate::value::{Expression, SyntaxError, VARIABLES};

/// Only the first few problems get a suggestion, since each is compared with every name.
const MAX_SUGGESTIONS: usize = 10;

/// The references of a document, with its definitions looked up by name.
pub struct Names<'a> {
    references: Vec<Reference<'a>>,
    /// For each kind and scope, the indices of the references that define each name.
    definitions: BTreeMap<(NameKind, Owner), BTreeMap<&'a str, Vec<usize>>>,
    is_map: bool,
}

/// The part of a document within which a name of this kind means one thing.
fn scope_of(kind: NameKind, owner: Owner) -> Owner {
    match kind {
        NameKind::Argument => owner,
        NameKind::Pattern => Owner::default(),
        _ => Owner { routine: None, ..owner },
    }
}

impl<'a> Names<'a> {
    /// Collects the names of a document.
    pub fn of(document: &'a Document) -> Self {
        Self::within(document, !matches!(document, Document::Pattern(_)))
    }

    /// Collects the names of a pattern that is a file of its own.
    pub fn of_pattern(pattern: &'a Pattern) -> Self {
        Self::within(pattern, false)
    }

    fn within(root: &'a dyn Reflect, is_map: bool) -> Self {
        let references = references(root);
        let mut definitions = BTreeMap::<_, BTreeMap<_, Vec<usize>>>::new();
        for (index, reference) in references.iter().enumerate() {
            if let Mention::Definition(kind, name) = reference.mention {
                let scope = definitions.entry((kind, scope_of(kind, reference.owner)));
                scope.or_default().entry(name).or_default().push(index);
            }
        }
        Self { references, definitions, is_map }
    }

    /// Every reference, in the order of the document.
    pub fn references(&self) -> &[Reference<'a>] {
        &self.references
    }

    /// The names of this kind that can be used by a part of `owner`, sorted.
    pub fn defined(&self, kind: NameKind, owner: Owner) -> impl Iterator<Item = &'a str> {
        let scope = self.definitions.get(&(kind, scope_of(kind, owner)));
        scope.into_iter().flat_map(BTreeMap::keys).copied().filter(|name| !name.is_empty())
    }

    /// Everything that has this name as seen from a part of `owner`, in the order of the document.
    pub fn definitions_of(
        &self,
        kind: NameKind,
        owner: Owner,
        name: &str,
    ) -> impl Iterator<Item = &Reference<'a>> {
        let scope = self.definitions.get(&(kind, scope_of(kind, owner)));
        let indices = scope.and_then(|scope| scope.get(name)).map_or(&[][..], Vec::as_slice);
        indices.iter().map(|&index| &self.references[index])
    }

    fn is_defined(&self, kind: NameKind, owner: Owner, name: &str) -> bool {
        self.definitions_of(kind, owner, name).next().is_some()
    }

    /// Each reference that leads nowhere or gives an unusable name, with the cause.
    ///
    /// Tags are not checked, since a signal also reaches the bullets of other patterns. Nor are a
    /// placement's parameters, or an exit's room, which lie in other files: a level checks those.
    pub fn problems(&self) -> Vec<(&Reference<'a>, String)> {
        let mut problems = Vec::new();
        for reference in &self.references {
            let suggests = problems.len() < MAX_SUGGESTIONS;
            if let Some(cause) = self.problem_with(reference, suggests) {
                problems.push((reference, cause));
            }
        }
        problems
    }

    /// What is wrong with one reference. `suggests` says whether to look for the nearest name.
    fn problem_with(&self, reference: &Reference<'a>, suggests: bool) -> Option<String> {
        let owner = reference.owner;
        match reference.mention {
            Mention::Definition(NameKind::Parameter | NameKind::Argument, name) => {
                check_variable_name(name).err()
            }
            // An enemy without a type has the defaults, and a layer without a tileset is painted by hand.
            Mention::Use(NameKind::EnemyType | NameKind::Tileset, "")
            | Mention::Use(
                NameKind::Tag | NameKind::Parameter | NameKind::Room | NameKind::Marker,
                _,
            )
            | Mention::Definition(..)
            | Mention::Link(..) => None,
            Mention::Use(kind, name) => {
                if !name.is_empty() && self.is_defined(kind, owner, name) {
                    return None;
                }
                let compared = if suggests { usize::MAX } else { 0 };
                Some(Self::unknown(kind, name, self.defined(kind, owner).take(compared)))
            }
            Mention::Expression(formula) => self.problem_in_formula(formula, owner, suggests),
        }
    }

    fn problem_in_formula(
        &self,
        formula: &Expression,
        owner: Owner,
        suggests: bool,
    ) -> Option<String> {
        let has_arguments = !self.is_map || owner.pattern.is_some();
        let unknown = formula.names().find(|name| {
            let is_known = self.is_defined(NameKind::Argument, owner, name)
                || self.is_defined(NameKind::Parameter, owner, name)
                || self.is_defined(NameKind::Flag, owner, name)
                || (has_arguments && numbered_arguments().any(|numbered| numbered == *name));
            !is_known
        })?;
        let mut known: Vec<&str> = Vec::new();
        if suggests {
            known.extend(self.defined(NameKind::Argument, owner));
            known.extend(self.defined(NameKind::Parameter, owner));
            known.extend(VARIABLES.iter().map(|variable| variable.name));
        }
        Some(SyntaxError::unknown("name", unknown, known.into_iter(), 0..0).cause)
    }

    /// Says that `name` is none of `known`, and suggests the nearest of them.
    pub fn unknown<'k>(kind: NameKind, name: &str, known: impl Iterator<Item = &'k str>) -> String {
        let noun = kind.noun();
        if name.is_empty() {
            return format!("no {noun} is chosen");
        }
        match nearest_name(name, known) {
            Some(nearest) => format!("there is no {noun} \"{name}\": did you mean \"{nearest}\"?"),
            None => format!("there is no {noun} \"{name}\""),
        }
    }
}

/// Checks that an expression could spell this name of a parameter or an argument.
pub(super) fn check_variable_name(name: &str) -> Result<(), String> {
    let is_word = name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if !is_word {
        return Err(format!(
            "\"{name}\" cannot be used in expressions: a name has only letters, digits and `_`"
        ));
    }
    if VARIABLES.iter().any(|variable| variable.name == name) {
        return Err(format!("`{name}` is a built-in variable: choose another name"));
    }
    Ok(())
}
