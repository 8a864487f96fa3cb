//! Keeps a project and its open rooms and patterns in agreement about what they share.
//!
//! A shared thing is edited in any room, on that room's copy, and the step is in that room's history.
//! The difference from the room's last state is then carried to the project, and into every state in
//! the histories of the others. So no Undo of theirs brings an old copy back, and the room's own Undo
//! is just another difference.

mod changes;
mod definitions;
mod exits;
mod following;
mod needs;

use std::sync::Arc;

use changes::Changes;
pub use definitions::{Definition, Key};

use super::{DocumentId, OpenDocument, Store};
use crate::document::{Document, Project, strip};

/// Carries each committed edit of a project or one of its members to the others.
pub(super) fn keep_in_step(store: &mut Store) {
    let out_of_step = |open: &&OpenDocument| !open.is_in_step();
    let mut edited: Vec<DocumentId> =
        store.documents().filter(out_of_step).map(OpenDocument::id).collect();
    // A member is filled from its project as that now is.
    edited.sort_by_key(|&id| store.project_of(id) != Some(id));
    for id in edited {
        match store.project_of(id) {
            Some(project_id) if project_id == id => follow_project(store, id),
            Some(project_id) => follow_member(store, id, project_id),
            None => {}
        }
        if let Some(open) = store.get_mut(id) {
            open.mark_in_step();
        }
    }
}

/// Replaces a member's copies with those of the project as it is.
pub(super) fn refill(document: &mut Document, project: &Project) {
    strip(document);
    document.fill(project);
}

/// The others of a project's family, as open documents to be changed.
fn others(
    store: &mut Store,
    project_id: DocumentId,
    except: DocumentId,
) -> impl Iterator<Item = &mut OpenDocument> {
    let family = store.family_of(project_id);
    store.documents_mut().filter(move |open| {
        ![except, project_id].contains(&open.id()) && family.contains(&open.id())
    })
}

/// Has the members follow a project whose rooms have been renamed, or that has been read anew.
fn follow_project(store: &mut Store, id: DocumentId) {
    let Some(open) = store.get(id) else { return };
    let before = open.last_in_step().cloned();
    let after = open.committed().clone();
    let Some(project) = after.project() else { return };
    let old_project = before.as_deref().and_then(Document::project);
    let renames = old_project.map(|old| exits::renamed_rooms(old, project)).unwrap_or_default();
    let must_refill = old_project
        .is_none_or(|old| old.styles != project.styles || old.as_map() != project.as_map());
    if renames.is_empty() && !must_refill {
        return;
    }
    for member in others(store, id, id) {
        member.amend(|document| {
            exits::follow(document, &renames);
            if must_refill {
                refill(document, project);
            }
        });
    }
}

/// Carries a member's edit to its project and the other members.
fn follow_member(store: &mut Store, id: DocumentId, project_id: DocumentId) {
    let Some(old_project) = store.get(project_id).map(|open| open.committed().clone()) else {
        return;
    };
    let Some(old_project) = old_project.project() else { return };
    let Some(open) = store.get_mut(id) else { return };
    let is_same_project =
        |before: &&Arc<Document>| before.project_file() == open.committed().project_file();
    let Some(before) = open.last_in_step().filter(is_same_project).cloned() else {
        // It has just been read, or has just joined.
        open.amend_present(|document| refill(document, old_project));
        return;
    };
    open.amend_present(|document| needs::share_new_needs(document, &before, old_project));
    let after = open.committed().clone();
    let room = old_project.rooms.iter().find(|room| room.file.file() == open.path());
    let renames =
        room.map(|room| exits::renamed_markers(&room.name, &before, &after)).unwrap_or_default();

    let mut project = old_project.clone();
    let mut changes = Changes::make(&before, &after, &mut project);
    following::follow_in_project(&mut project, old_project, &mut changes);
    open.amend_present(|document| {
        exits::follow(document, &renames);
        following::follow(document, &changes, &project);
        // A new pattern lacks the styles, and a name that is free again shows the project's thing.
        document.fill(&project);
    });
    if changes.is_empty() && renames.is_empty() {
        return;
    }
    for member in others(store, project_id, id) {
        member.amend(|document| {
            exits::follow(document, &renames);
            following::follow(document, &changes, &project);
        });
    }
    if let Some(open) = store.get_mut(project_id) {
        open.amend(|document| {
            if let Some(old) = document.project_mut() {
                let Project { name, notes, start, rooms, .. } = std::mem::take(old);
                *old = Project { name, notes, start, rooms, ..project.clone() };
            }
        });
    }
}
