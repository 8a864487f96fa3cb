//! Brings one state of a member in line with changes that were made in another.

use super::changes::{Changes, alike, named};
use super::{Definition, Key};
use crate::document::{Document, Project, fill_list, fill_lists, fill_player, rename};
use crate::editor::model::edits::{entity_types, fix_ups};
use crate::map::{Map, renumber};
use crate::schema::PathStep::Index;
use crate::schema::{NameKind, NodeMut, Reflect};

/// `project` has the changes already.
pub(super) fn follow(document: &mut Document, changes: &Changes, project: &Project) {
    if changes.is_empty() {
        return;
    }
    for (key, new_name) in &changes.renamed {
        for definition in copies_of(key, document) {
            // The member may have a thing of its own by the new name.
            if rename(document, &definition.name_path, new_name, &|_| None).is_err() {
                definition.set_shared(document, false);
            }
        }
    }
    for key in &changes.removed {
        for definition in copies_of(key, document) {
            remove_or_keep(&definition, document);
        }
    }
    // One of its own that is just like a thing which has become shared gives way to that.
    let twins = alike(document, project);
    for definition in Definition::all_in(document) {
        if !definition.is_shared
            && changes.updated.contains(&definition.key)
            && twins.contains(&definition.key)
        {
            definition.set_shared(document, true);
        }
    }

    let previous = document.clone();
    let is_updated =
        |kind: NameKind, name: &str| changes.updated.contains(&(kind, name.to_owned()));
    match document {
        Document::Pattern(pattern) => fill_list(&mut pattern.styles, &project.styles, &is_updated),
        Document::Map(map) => {
            if changes.has_new_player {
                fill_player(map, project);
            }
            follow_renamed_fields(map, changes, project);
            fill_lists(map, project, &is_updated);
        }
        Document::Project(_) => {}
    }
    fix_ups::apply(document, &previous);
}

/// A document's copies of a shared thing, from the last.
fn copies_of(key: &Key, document: &Document) -> Vec<Definition> {
    Definition::all_in(document)
        .into_iter()
        .rev()
        .filter(|own| own.is_shared && own.key == *key)
        .collect()
}

/// Removes the copy of a thing that the project no longer has. One that is in use becomes the member's own.
fn remove_or_keep(definition: &Definition, document: &mut Document) {
    if !definition.uses_in(document).is_empty() {
        return definition.set_shared(document, false);
    }
    let [list_path @ .., Index(index)] = definition.path() else { return };
    match (definition.key.0, document.map_mut()) {
        (NameKind::Tileset, Some(map)) => renumber::free_tileset(*index, map),
        (NameKind::Terrain, Some(map)) => renumber::free_terrain(*index, map),
        _ => {}
    }
    if let Some(NodeMut::List(list)) = document.node_mut().at(list_path) {
        list.delete(*index);
    }
}

/// Has placements keep their values for the fields of shared entity types that have been renamed.
fn follow_renamed_fields(map: &mut Map, changes: &Changes, project: &Project) {
    for index in 0..map.entity_types.len() {
        let old = &map.entity_types[index];
        let is_updated =
            old.shared && changes.updated.contains(&(NameKind::EntityType, old.name.clone()));
        if let Some(new) = named(&project.entity_types, &old.name)
            && is_updated
            && new.fields.len() == old.fields.len()
        {
            for (place, field) in new.fields.iter().enumerate() {
                // A name that another field has means that they were only reordered.
                entity_types::rename_field(index, place, &field.name, map).ok();
            }
        }
    }
}
