//! The links and names of a level that lead nowhere, and their places in its files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Level;
use crate::document::{Document, Names};
use crate::file::{Error, ErrorKind, Loader, Source};
use crate::map::{Link, Map};
use crate::pattern::Pattern;
use crate::schema::{Mention, NameKind, NodePath, Reference};

/// A pattern, a room or a project that could not be read.
#[derive(Debug)]
pub struct BrokenLink {
    pub link: Link,
    pub kind: NameKind,
    /// The first place where the document has the link.
    pub path: NodePath,
    pub error: Error,
}

/// A name that stands for nothing or cannot be used, or parts of a document that do not fit together.
#[derive(Clone, Debug, PartialEq)]
pub struct NameProblem {
    /// The pattern file that has it, or `None` for the level's own document.
    pub file: Option<Link>,
    pub path: NodePath,
    pub cause: String,
    /// Whether a game refuses to load the level. Files of format version 1 may have unknown names in
    /// a map's own expressions, in a placement's parameters and in unused patterns, and must go on
    /// loading. So those are reported by the tools only.
    pub is_fatal: bool,
}

/// Checks the document, and each pattern file that it uses.
pub(super) fn find_name_problems(
    document: &Document,
    names: &Names<'_>,
    patterns: &BTreeMap<Link, Arc<Pattern>>,
) -> Vec<NameProblem> {
    let is_fatal = |reference: &Reference<'_>| match (document.map(), reference.owner.pattern) {
        (None, _) => true,
        (Some(map), Some(index)) => patterns.contains_key(&Link::to_key(&map.patterns[index].key)),
        (Some(_), None) => !matches!(reference.mention, Mention::Expression(_)),
    };
    let mut problems = Vec::new();
    for (reference, cause) in names.problems() {
        let path = reference.path.clone();
        problems.push(NameProblem { file: None, path, cause, is_fatal: is_fatal(reference) });
    }
    if let Some(map) = document.map() {
        problems.extend(unknown_parameters(map, names, patterns));
    }
    for (link, pattern) in patterns.iter().filter(|(link, _)| link.file().is_some()) {
        for (reference, cause) in Names::of_pattern(pattern).problems() {
            let path = reference.path.clone();
            problems.push(NameProblem { file: Some(link.clone()), path, cause, is_fatal: true });
        }
    }
    problems
}

/// The placements' settings for parameters that none of their patterns has.
fn unknown_parameters(
    map: &Map,
    names: &Names<'_>,
    patterns: &BTreeMap<Link, Arc<Pattern>>,
) -> Vec<NameProblem> {
    /// Each one that is reported is compared with every parameter, to suggest one.
    const MAX_REPORTED: usize = 100;
    let mut known_by_type = BTreeMap::new();
    let mut problems = Vec::new();
    for reference in names.references() {
        let Mention::Use(NameKind::Parameter, name) = reference.mention else { continue };
        let Some(enemy) = map.enemy_at(&reference.path) else { continue };
        let known = known_by_type.entry(enemy.kind.as_str()).or_insert_with(|| {
            parameters_of(map.type_of(enemy).phases.iter().map(|phase| &phase.pattern), patterns)
        });
        if let Some(known) = known
            && !known.contains(name)
            && problems.len() < MAX_REPORTED
        {
            let cause = Names::unknown(NameKind::Parameter, name, known.iter().copied());
            problems.push(NameProblem {
                file: None,
                path: reference.path.clone(),
                cause,
                is_fatal: false,
            });
        }
    }
    problems
}

/// The names of these patterns' parameters. `None` if one of them could not be read.
fn parameters_of<'a, 'l>(
    links: impl Iterator<Item = &'l Link>,
    patterns: &'a BTreeMap<Link, Arc<Pattern>>,
) -> Option<BTreeSet<&'a str>> {
    let mut names = BTreeSet::new();
    for link in links.filter(|link| !link.is_none()) {
        names
            .extend(patterns.get(link)?.parameters.iter().map(|parameter| parameter.name.as_str()));
    }
    Some(names)
}

/// The first thing that keeps a level from loading. `source` is the text of its document.
pub(super) fn fatal_error(
    level: &Level,
    source: &Source,
    loader: &mut dyn Loader,
) -> Option<Error> {
    if let Some(atlas) = level.atlas() {
        let problem = atlas.problems().iter().find(|problem| problem.is_fatal())?;
        return Some(problem.located(&atlas.project, source, loader));
    }
    if let Some(broken) = level.broken_links().first() {
        return Some(broken.located(source));
    }
    let problem = level.name_problems().iter().find(|problem| problem.is_fatal)?;
    Some(problem.located(source, loader))
}

impl BrokenLink {
    /// An equal one, but for its `path`.
    pub(super) fn moved_to(&self, path: NodePath) -> Self {
        Self { link: self.link.clone(), kind: self.kind, path, error: self.error.copied() }
    }

    /// A mistake inside the linked file has a place of its own. Otherwise the link is at fault.
    pub(super) fn located(&self, source: &Source) -> Error {
        if self.error.line_and_column().is_some() {
            return self.error.copied();
        }
        let cause =
            format!("the {} {}: {}", self.kind.noun(), self.link.as_str(), self.error.cause());
        source.error_at(self.error.kind(), &self.path, cause)
    }
}

impl NameProblem {
    /// Gives it a line and a column: in `source`, which is the text of the level's document, or in
    /// the pattern file that has it.
    pub fn located(&self, source: &Source, loader: &mut dyn Loader) -> Error {
        let within =
            |source: &Source| source.error_at(ErrorKind::Invalid, &self.path, self.cause.clone());
        match self.file.as_ref().and_then(Link::file) {
            Some(file) => loader.source(file).map_or_else(|error| error, |source| within(&source)),
            None => within(source),
        }
    }
}
