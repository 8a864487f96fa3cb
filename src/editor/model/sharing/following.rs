//! Brings one state of a member in line with changes that were made in another.

use std::path::Path;

use super::changes::{Changes, alike, named};
use super::{Definition, Key};
use crate::document::{Document, Project, fill_list, fill_lists, fill_player, rename};
use crate::editor::model::edits::{entity_types, fix_ups};
use crate::map::{Map, renumber};
use crate::schema::PathStep::{self, Index};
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

    follow_renamed_parameters(document, changes, project);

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
    // This comes last, since an updated thing may have stopped using a removed one.
    remove_or_keep(&changes.removed, document);
}

/// Has the project's own things follow changes, as the members' copies of them do. The member that made
/// the changes has not done that for a thing which it hides, and a pattern file has only the styles.
///
/// `project` has the changes already, and `before` is what it was without them. They gain what this changes.
pub(super) fn follow_in_project(project: &mut Project, before: &Project, changes: &mut Changes) {
    if changes.is_empty() {
        return;
    }
    let empty_room_of = |project: &Project| {
        let mut room = Document::Map(Box::default());
        // Any link will do. Without one, a map makes all that it has its own.
        room.set_project_file(Path::new("project.ron"));
        room.fill(project);
        room
    };
    let mut followed = empty_room_of(before);
    follow(&mut followed, changes, project);
    let further = Changes::make(&empty_room_of(project), &followed, project);
    changes.updated.extend(further.updated);
    changes.has_new_player |= further.has_new_player;
}

/// A document's copies of a shared thing, from the last.
fn copies_of(key: &Key, document: &Document) -> Vec<Definition> {
    Definition::all_in(document)
        .into_iter()
        .rev()
        .filter(|own| own.is_shared && own.key == *key)
        .collect()
}

/// Removes the copies of things that the project no longer has. One that is in use becomes the member's own.
fn remove_or_keep(removed: &[Key], document: &mut Document) {
    let copies = |document: &Document| -> Vec<Definition> {
        removed.iter().flat_map(|key| copies_of(key, document)).collect()
    };
    // One that only other removed things use is free once those have gone.
    while let Some(unused) = copies(document).iter().find(|copy| copy.uses_in(document).is_empty())
    {
        remove(unused, document);
    }
    for definition in copies(document) {
        definition.set_shared(document, false);
    }
}

fn remove(definition: &Definition, document: &mut Document) {
    let [list_path @ .., Index(index)] = definition.path() else {
        return definition.set_shared(document, false);
    };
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

/// Has placements keep their values for the parameters of shared patterns that have been renamed.
fn follow_renamed_parameters(document: &mut Document, changes: &Changes, project: &Project) {
    let Some(map) = document.map() else { return };
    let mut renames = Vec::new();
    for (index, old) in map.patterns.iter().enumerate() {
        if old.shared
            && changes.updated.contains(&(NameKind::Pattern, old.key.clone()))
            && let Some(new) = named(&project.patterns, &old.key)
            && new.pattern.parameters.len() == old.pattern.parameters.len()
        {
            for (place, parameter) in new.pattern.parameters.iter().enumerate() {
                if parameter.name != old.pattern.parameters[place].name {
                    renames.push((parameter_name_path(index, place), &parameter.name));
                }
            }
        }
    }
    for (path, name) in renames {
        // A name that another parameter has means that they were only reordered.
        rename(document, &path, name, &|_| None).ok();
    }
}

fn parameter_name_path(pattern: usize, parameter: usize) -> [PathStep; 6] {
    use PathStep::Key;
    [
        Key("patterns"),
        Index(pattern),
        Key("pattern"),
        Key("parameters"),
        Index(parameter),
        Key("name"),
    ]
}
