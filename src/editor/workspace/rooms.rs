//! Adding rooms to the project of the shown tab, and finding their documents.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use super::tasks::{Purpose, file_name};
use crate::document::{Document, HeldMap, Project};
use crate::editor::model::edits::templates::Template;
use crate::editor::model::edits::{project_templates, rooms};
use crate::editor::model::{DiskState, DocumentId, Item, OpenDocument, SavedFile};
use crate::file::{Error, ErrorKind, wrong_kind};
use crate::level::Atlas;
use crate::map::{Link, Map};
use crate::math::{Aabb, Vec2};
use crate::schema::unused_name;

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
    workspace.store.insert(
        "",
        Arc::new(Document::Map(Box::new(map))),
        DiskState::unwritten(file.clone()),
    );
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
    let id = workspace.store.insert(
        "",
        Arc::new(Document::Map(Box::new(map))),
        DiskState::unwritten(file.clone()),
    );
    shown.edit(workspace, "Unpack a room", |project| {
        project.rooms[index].map = HeldMap::default();
        project.rooms[index].file = Link::to_file(&file);
        index
    });
    Some(id)
}
