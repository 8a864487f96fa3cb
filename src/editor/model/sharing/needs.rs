//! Shares whatever a shared thing has come to need, since the other rooms must have that too.

use std::collections::BTreeSet;

use super::changes::alike;
use super::{Definition, Key};
use crate::document::{Document, Project, is_bare, rename};
use crate::map::{Map, renumber};
use crate::schema::{Mention, NameKind, PathStep, references, unused_name};

/// Marks what an edit has made shared things need. Whatever has just become shared gets a name that the
/// project has not given to something else.
pub(super) fn share_new_needs(document: &mut Document, before: &Document, project: &Project) {
    // A name that was in use already is one by which the room hides a thing of the project.
    let hidden = unshared_needs(before);
    let is_new = |definition: &&Definition| hidden.iter().all(|old| old.key != definition.key);
    while let Some(needed) = unshared_needs(document).iter().find(is_new) {
        needed.set_shared(document, true);
    }

    let old_keys: BTreeSet<Key> = Definition::all_in(before)
        .into_iter()
        .filter(|old| old.is_shared)
        .map(|old| old.key)
        .collect();
    let mut taken = Definition::all_in(&Document::Project(Box::new(project.clone())));
    // A style within one of the project's patterns is that pattern's own.
    taken.retain(|definition| definition.path().len() == 2);
    for definition in Definition::all_in(document) {
        if !definition.is_shared || old_keys.contains(&definition.key) {
            continue;
        }
        let (kind, name) = &definition.key;
        let is_key = matches!(kind, NameKind::Pattern | NameKind::Image);
        let is_taken = taken.iter().any(|other| other.key == definition.key)
            && !alike(document, project).contains(&definition.key);
        if is_taken || name.is_empty() || (is_key && !is_bare(name)) {
            let own = Definition::all_in(document);
            let others = taken
                .iter()
                .chain(&own)
                .filter(|other| other.key.0 == *kind)
                .map(|other| &*other.key.1);
            let wanted = if name.is_empty() {
                kind.noun().to_owned()
            } else {
                name.replace(['.', '/', '\\'], " ")
            };
            let new_name = unused_name(&wanted, others);
            if rename(document, &definition.name_path, &new_name, &|_| None).is_err() {
                definition.set_shared(document, false);
            }
        }
    }
}

/// A map's own things that its shared things name.
fn unshared_needs(document: &Document) -> Vec<Definition> {
    let Some(map) = document.map() else { return Vec::new() };
    let definitions = Definition::all_in(document);
    let mut shared_paths: BTreeSet<&[PathStep]> =
        definitions.iter().filter(|own| own.is_shared).map(Definition::path).collect();
    if map.player.shared {
        shared_paths.insert(&[PathStep::Key("player")]);
    }
    let mut needed: BTreeSet<(NameKind, &str)> = BTreeSet::new();
    for reference in references(document) {
        let is_in_shared = reference.owner.pattern.is_none()
            && (1..=2)
                .filter_map(|steps| reference.path.get(..steps))
                .any(|start| shared_paths.contains(start));
        match reference.mention {
            _ if !is_in_shared => {}
            Mention::Use(kind, name) => needed.extend([(kind, name)]),
            Mention::Link(kind, link) => needed.extend(link.key().map(|key| (kind, key))),
            Mention::Expression(formula) => {
                needed.extend(formula.names().map(|name| (NameKind::Flag, name)));
            }
            Mention::Definition(..) => {}
        }
    }
    let terrains = map.terrains.iter().filter(|terrain| terrain.shared).cloned().collect();
    for index in renumber::used_tilesets(&Map { terrains, ..Map::default() }) {
        needed.extend(map.tilesets.get(index).map(|tileset| (NameKind::Tileset, &*tileset.name)));
    }
    let is_needed = |own: &&Definition| !own.is_shared && needed.contains(&(own.key.0, &own.key.1));
    definitions.iter().filter(is_needed).cloned().collect()
}
