//! Making projects and rooms, and going from one file of a project to another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::ProjectSource;
use super::save_all::save_with_family;
use super::tasks::{Purpose, file_name};
use super::{AfterSave, Prompt, Workspace, open};
use crate::convert::project_files;
use crate::document::{Document, HeldMap, Project};
use crate::editor::model::edits::templates::Template;
use crate::editor::model::edits::{project_templates, rooms};
use crate::editor::model::sharing::{Definition, Key};
use crate::editor::model::uses::{Place, uses_of};
use crate::editor::model::{DiskState, DocumentId, Item, OpenDocument, SavedFile};
use crate::editor::support::example_project;
use crate::editor::tools::state::Tool;
use crate::file::{Error, ErrorKind, folder_of, version_of, wrong_kind};
use crate::level::Atlas;
use crate::map::{Link, Map};
use crate::math::{Aabb, Vec2};
use crate::scene::Art;
use crate::schema::{NodePath, PathStep, unused_name};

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
        ProjectSource::Template(Template::ExampleWorld) => example_project::files(path),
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
    let mut files = files.into_iter().map(|(file, document)| (unwritten(file), Arc::new(document)));
    let Some((disk, project)) = files.next() else { return };
    for (disk, member) in files {
        workspace.store.insert("", member, disk);
    }
    let id = workspace.add_tab("", project, disk, Art::default());
    workspace.settings.remember(path);
    save_with_family(workspace, id, AfterSave::Stay);
}

/// The state of a document that has a place for its file, and may replace what is there now.
fn unwritten(path: PathBuf) -> DiskState {
    let version = version_of(&path);
    DiskState {
        path: Some(path),
        base_version: version,
        seen_version: version,
        ..DiskState::default()
    }
}

/// The project of the shown tab, as the commands for its rooms need it.
struct Shown {
    id: DocumentId,
    file: PathBuf,
    atlas: Arc<Atlas>,
    /// The room that is being edited or is selected, or else the last.
    room: usize,
}

impl Shown {
    /// Turns to the project's own tab, since that has the undo steps of its rooms.
    fn with_tab(workspace: &mut Workspace) -> Option<Self> {
        let edited = workspace.store.room_index_of(workspace.tab().id);
        let id = workspace.store.project_of(workspace.tab().id)?;
        workspace.show_tab(id);
        workspace.refresh();
        let atlas = workspace.tab().live.level.atlas()?.clone();
        let selected = if let Item::Room(index) = workspace.tab().selection.primary() {
            Some(index)
        } else {
            None
        };
        let Some(file) = workspace.store.get(id)?.disk.path.clone() else {
            workspace.notice =
                Some("Save the project first: its rooms are files beside it.".to_owned());
            return None;
        };
        Some(Self { id, file, room: edited.or(selected).unwrap_or(atlas.rooms.len() - 1), atlas })
    }

    fn file_for(&self, room_name: &str, workspace: &Workspace) -> PathBuf {
        let is_open =
            |file: &Path| workspace.store.documents().any(|open| open.path() == Some(file));
        project_templates::unused_file(room_name, &self.file, is_open)
    }

    fn edit(
        &self,
        workspace: &mut Workspace,
        label: &str,
        change: impl FnOnce(&mut Project) -> usize,
    ) {
        let Some(mut parts) = workspace.parts_of(self.id) else { return };
        parts.context.editing.edit(label, |draft| {
            if let Some(index) = draft.project_mut().map(change) {
                draft.select(Item::Room(index));
            }
        });
        parts.context.editing.commit();
    }

    fn list_room(&self, workspace: &mut Workspace, name: &str, file: &Path, size_px: Vec2) {
        let areas: Vec<Aabb> = self.atlas.rooms.iter().map(|room| room.area).collect();
        self.edit(workspace, "Add a room", |project| {
            rooms::add_room(name, file, size_px, self.room, &areas, project)
        });
    }
}

/// Adds an empty room beside the present one. It gets its file with the next save.
pub fn new_room(workspace: &mut Workspace) {
    let Some(shown) = Shown::with_tab(workspace) else { return };
    let model = &shown.atlas.rooms[shown.room];
    let has_model = !shown.atlas.project.rooms.is_empty() && model.error.is_none();
    let fallback = Template::PlatformerRoom.document();
    let mut map = project_templates::room_like(
        fallback.map().filter(|_| !has_model).unwrap_or(model.level.map()),
        &shown.file,
    );
    if !has_model {
        map.player.shared = true;
        map.patterns.clear();
    }
    let noun = if map.scrolling().is_some() { "Stage" } else { "Room" };
    let rooms = &shown.atlas.project.rooms;
    let name =
        unused_name(&format!("{noun} {}", rooms.len() + 1), rooms.iter().map(|room| &*room.name));
    let file = shown.file_for(&name, workspace);
    let size_px = map.bounds().size();
    workspace.store.insert("", Arc::new(Document::Map(Box::new(map))), unwritten(file.clone()));
    shown.list_room(workspace, &name, &file, size_px);
}

/// Makes a map that has a file already a room of a project.
pub(super) fn add_room(workspace: &mut Workspace, id: DocumentId, path: PathBuf) {
    let source = path.clone();
    let title = format!("Reading {}", file_name(&path));
    workspace.tasks.start(
        Purpose::Read(id),
        title,
        move |_| SavedFile::read(&source),
        move |workspace, outcome| {
            workspace.show_tab(id);
            let Some(shown) =
                Shown::with_tab(workspace).filter(|_| workspace.store.get(id).is_some())
            else {
                return;
            };
            match outcome.and_then(|file| size_as_room(&file.document, &path, &shown)) {
                Ok(size_px) => shown.list_room(
                    workspace,
                    &path.file_stem().unwrap_or_default().to_string_lossy(),
                    &path,
                    size_px,
                ),
                Err(error) => workspace.report("This cannot be a room", &error),
            }
        },
    );
}

/// The size of a map, unless it cannot join the project.
fn size_as_room(document: &Document, path: &Path, shown: &Shown) -> Result<Vec2, Error> {
    let map: &Map = document.map().ok_or_else(|| wrong_kind(document, "map", Some(path)))?;
    let cause = if shown.atlas.project.rooms.iter().any(|room| room.file.file() == Some(path)) {
        "it is a room of this project already"
    } else if document.project_file().is_some_and(|own| own != shown.file && own.exists()) {
        "it belongs to another project: export it from there, and add the export"
    } else {
        return Ok(map.bounds().size());
    };
    Err(Error::new(ErrorKind::Invalid, Some(path), cause))
}

/// Shows a part of the project that the shown tab belongs to.
pub fn show(workspace: &mut Workspace, target: &Target) {
    let Some(project_id) = workspace.store.project_of(workspace.tab().id) else { return };
    let place = match target {
        Target::Room(index, path) => {
            open_room(workspace, project_id, *index).and_then(|id| place_at(workspace, id, path))
        }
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

/// The document of a room. One that an export holds first gets a file of its own.
pub(super) fn open_room(
    workspace: &mut Workspace,
    project_id: DocumentId,
    index: usize,
) -> Option<DocumentId> {
    let room = workspace.store.get(project_id)?.document().project()?.rooms.get(index)?.clone();
    let Some(held) = room.map.0 else {
        let open = workspace
            .store
            .documents()
            .find(|open| open.path().is_some() && open.path() == room.file.file());
        return open.filter(|open| open.document().map().is_some()).map(OpenDocument::id);
    };
    let shown = Shown::with_tab(workspace)?;
    let file = shown.file_for(&room.name, workspace);
    let map = Map { project: Link::to_file(&shown.file), ..Map::clone(&held) };
    let id =
        workspace.store.insert("", Arc::new(Document::Map(Box::new(map))), unwritten(file.clone()));
    shown.edit(workspace, "Unpack a room", |project| {
        project.rooms[index].map = HeldMap::default();
        project.rooms[index].file = Link::to_file(&file);
        index
    });
    Some(id)
}
