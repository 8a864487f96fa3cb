//! Making projects, and going from one file of a project to another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::ProjectSource;
use super::save_all::save_with_family;
use super::{AfterSave, Prompt, Workspace, open, rooms};
use crate::convert::project_files;
use crate::editor::model::edits::project_templates;
use crate::editor::model::edits::templates::Template;
use crate::editor::model::sharing::{Definition, Key};
use crate::editor::model::uses::{Place, uses_of};
use crate::editor::model::{DiskState, DocumentId, Item, OpenDocument};
use crate::editor::support::example_project;
use crate::editor::tools::state::Tool;
use crate::file::{Error, ErrorKind, folder_of};
use crate::scene::Art;
use crate::schema::{NodePath, PathStep};

/// Something in a project that a panel can ask to be shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A room by its index, and the path of what to select there.
    Room(usize, NodePath),
    /// A shared thing, which is edited in any room that has it.
    Shared(Key),
    Player,
    /// A pattern that has a file of its own.
    File(PathBuf),
    /// The world view, and the path of what to select there.
    Project(NodePath),
}

/// Writes a new project and its rooms, and shows its world.
pub(super) fn new_project(workspace: &mut Workspace, source: &ProjectSource, path: &Path) {
    let files = match source {
        ProjectSource::Template(Template::Example(example)) => {
            example_project::files(*example, path)
        }
        ProjectSource::Template(template) => project_templates::first_files(*template, path),
        ProjectSource::Import(project, _) => project_files(project, path),
    };
    // The dialog has asked about replacing the project's own file, but no other.
    let is_taken =
        |file: &Path| workspace.store.find_file(file).is_some() || (file != path && file.exists());
    if let Some((file, _)) = files.iter().find(|(file, _)| is_taken(file)) {
        let error = Error::new(
            ErrorKind::Io,
            Some(file),
            "the project needs this file, which is there already: choose an empty folder",
        );
        return workspace.report("No project was made", &error);
    }
    if let Err(error) = std::fs::create_dir_all(folder_of(path)) {
        return workspace
            .report("No project was made", &Error::io(path, "make its folder", &error));
    }
    let mut files =
        files.into_iter().map(|(file, document)| (DiskState::unwritten(file), Arc::new(document)));
    let Some((disk, project)) = files.next() else { return };
    for (disk, member) in files {
        workspace.store.insert("", member, disk);
    }
    let id = workspace.add_tab("", project, disk, Art::default());
    workspace.settings.remember(path);
    save_with_family(workspace, id, AfterSave::nothing());
}

/// Shows a part of the project that the shown tab belongs to.
pub fn show(workspace: &mut Workspace, target: &Target) {
    let Some(project_id) = workspace.store.project_of(workspace.tab().id) else { return };
    let place = match target {
        Target::Room(index, path) => rooms::open_room(workspace, project_id, *index)
            .and_then(|id| place_at(workspace, id, path)),
        Target::File(file) => return open::open_file(workspace, file),
        Target::Project(path) => place_at(workspace, project_id, path),
        Target::Shared(_) | Target::Player => find_shared(workspace, project_id, target),
    };
    match place {
        Some(place) => show_place(workspace, place),
        None if matches!(target, Target::Room(..)) => {
            workspace.notice = Some("This room cannot be opened. Problems says why.".to_owned());
        }
        None => {
            workspace.notice = Some(
                "A shared thing is edited in a room, and no open room has this one.".to_owned(),
            );
        }
    }
}

fn place_at(workspace: &Workspace, id: DocumentId, path: &[PathStep]) -> Option<Place> {
    Some(Place { id, item: Item::at(workspace.store.get(id)?.document(), path) })
}

/// Shows a document's tab with an item selected. If that is the document itself, the selection stays.
pub fn show_place(workspace: &mut Workspace, place: Place) {
    workspace.show_tab(place.id);
    if let Some(mut parts) = workspace.parts_of(place.id)
        && place.item != Item::root(parts.context.editing.document())
    {
        parts.context.editing.select(place.item);
        parts.context.toolbox.take_up(Tool::Select);
    }
}

/// Lists what uses a shared thing.
pub fn find_uses(workspace: &mut Workspace, target: &Target) {
    let project_id = workspace.store.project_of(workspace.tab().id);
    let place = project_id.and_then(|id| find_shared(workspace, id, target));
    workspace.prompts.extend(place.map(Prompt::Uses));
}

/// A member's copy of a shared thing: in the first that uses it, or else in the first that has it.
fn find_shared(workspace: &Workspace, project_id: DocumentId, target: &Target) -> Option<Place> {
    let copy_in = |open: &OpenDocument| {
        let document = open.document();
        let item = match target {
            Target::Shared(key) => {
                let copy = Definition::all_in(document)
                    .into_iter()
                    .find(|own| own.is_shared && own.key == *key)?;
                Item::at(document, copy.path())
            }
            _ => document.map()?.player.shared.then_some(Item::Player)?,
        };
        Some(Place { id: open.id(), item })
    };
    let copy_of = |id: DocumentId| copy_in(workspace.store.get(id)?);
    let first = workspace.store.family_of(project_id).into_iter().find_map(copy_of)?;
    if first.item == Item::Player {
        return Some(first);
    }
    uses_of(&workspace.store, first).into_iter().find_map(|user| copy_of(user.id)).or(Some(first))
}
