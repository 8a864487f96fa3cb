//! Making tabs: of new documents, examples, files and imports.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{PathPurpose, ProjectSource, REPLAY_EXTENSION, ask_for_path, has_extension};
use super::tasks::{Purpose, file_name};
use super::{Prompt, Workspace, replays};
use crate::convert::{Import, Levels, Note};
use crate::document::{Document, RoomTotals};
use crate::editor::model::edits::templates::Template;
use crate::editor::model::{DiskState, DocumentId, LinkedFiles, ReadAhead, SavedFile};
use crate::editor::support::examples::{self, Example};
use crate::editor::support::job::Progress;
use crate::editor::tools::state::Tool;
use crate::file::{Error, ErrorKind, resolved};
use crate::level::{Level, Overrides};
use crate::map::Map;
use crate::scene::Art;

/// The first launch shows this example, some way in so that the playfield is full.
const WELCOME_EXAMPLE: &str = "spiral";
const WELCOME_FRAME: u32 = 240;

/// Opens a document that has no file, and so nothing to lose until it is changed.
pub fn open_untitled(workspace: &mut Workspace, name: &str, document: Document) -> DocumentId {
    let document = Arc::new(document);
    workspace.add_tab(name, document.clone(), DiskState::pristine(document), Art::default())
}

/// Opens a new document. A room starts with the brush in hand.
pub fn new_document(workspace: &mut Workspace, template: Template) {
    if template.is_project() {
        return ask_for_path(
            workspace,
            workspace.tab().id,
            PathPurpose::NewProject(ProjectSource::Template(template)),
        );
    }
    let (name, ..) = template.name_icon_and_help();
    open_untitled(workspace, &format!("Untitled {}", name.to_lowercase()), template.document());
    if matches!(template, Template::PlatformerRoom | Template::TopDownRoom) {
        workspace.tab_mut().toolbox.take_up(Tool::Brush);
    }
}

/// Shows an untouched copy of the example if one is open, and otherwise opens one.
pub fn open_example(workspace: &mut Workspace, example: &Example) {
    let untouched = workspace
        .store
        .documents()
        .find(|open| open.path().is_none() && **open.document() == example.document)
        .map(|open| open.id());
    let id = untouched.unwrap_or_else(|| {
        open_untitled(workspace, example.name_and_notes().0, example.document.clone())
    });
    workspace.show_tab(id);
}

pub fn open_welcome(workspace: &mut Workspace) {
    open_example(workspace, examples::named(WELCOME_EXAMPLE));
    workspace.tab_mut().preview.seek(WELCOME_FRAME);
}

/// Opens files in order, and then shows the tab of `active`, if that is one of them.
pub fn open_files(workspace: &mut Workspace, files: &[PathBuf], active: Option<PathBuf>) {
    for file in files {
        open_file(workspace, file);
    }
    if let Some(active) = active {
        workspace.tasks.after(Purpose::Open(active.clone()), move |workspace| {
            if let Some(id) = workspace.store.find_file(&active) {
                workspace.show_tab(id);
            }
        });
    }
}

/// Opens a document, imports a foreign file, or plays a replay on the tab that is shown.
pub fn open_file(workspace: &mut Workspace, path: &Path) {
    let path = resolved(path);
    if let Some(id) = workspace.store.find_file(&path) {
        workspace.show_tab(id);
    } else if has_extension(&path, &[REPLAY_EXTENSION]) {
        // After any document that was dropped on the window with it.
        workspace.tasks.after(Purpose::Open(path.clone()), |workspace| {
            replays::play_replay(workspace, workspace.tab().id, path);
        });
    } else if has_extension(&path, &Import::EXTENSIONS) {
        start_import(workspace, path);
    } else {
        start_opening(workspace, path);
    }
}

/// What a document needs before it can be shown, read ahead by a job.
pub(super) struct Assets {
    linked_files: LinkedFiles,
    family: ReadAhead,
    art: Art,
}

impl Assets {
    /// Reading the document itself counts as the first third of the progress.
    pub(super) fn read(document: &Arc<Document>, progress: &Progress) -> Self {
        progress.report(1, 3);
        let mut linked_files = LinkedFiles::default();
        let family = ReadAhead::for_document(document);
        if document.project().is_some() {
            return Self { linked_files, family, art: Art::default() };
        }
        let level = Level::build(document.clone(), Overrides::default(), &mut linked_files);
        for file in level.files() {
            linked_files.note(file);
        }
        let art = if progress.report(2, 3) { Art::of_level(&level) } else { Art::default() };
        Self { linked_files, family, art }
    }

    pub(super) fn add_tab(
        self,
        workspace: &mut Workspace,
        name: &str,
        document: Arc<Document>,
        disk: DiskState,
    ) -> DocumentId {
        workspace.store.preload(self.linked_files, self.family);
        workspace.add_tab(name, document, disk, self.art)
    }
}

fn start_opening(workspace: &mut Workspace, path: PathBuf) {
    let source = path.clone();
    let read = move |progress: &Progress| {
        let file = SavedFile::read(&source)?;
        let assets = Assets::read(&file.document, progress);
        if let Some(project) = assets.family.project_of(&file.document) {
            RoomTotals::check_alone(&file.document, project)
                .map_err(|cause| Error::new(ErrorKind::Invalid, Some(&source), cause))?;
        }
        Ok((file, assets))
    };
    let title = format!("Opening {}", file_name(&path));
    workspace.tasks.start(
        Purpose::Open(path.clone()),
        title,
        read,
        |workspace, outcome: Result<_, Error>| {
            match (outcome, workspace.store.find_file(&path)) {
                // It was asked for twice.
                (_, Some(id)) => workspace.show_tab(id),
                (Ok((file, assets)), None) => {
                    workspace.settings.remember(&path);
                    assets.add_tab(
                        workspace,
                        "",
                        file.document.clone(),
                        DiskState::of_file(path, file),
                    );
                }
                (Err(error), None) => workspace.report("This file cannot be opened", &error),
            }
        },
    );
}

/// A foreign file that has been read, with what the present choices make of it.
pub struct ImportDraft {
    pub import: Import,
    pub document: Document,
    pub notes: Vec<Note>,
    /// The art of the map that is previewed.
    pub art: Art,
}

impl ImportDraft {
    pub fn read(path: &Path, levels: &Levels, progress: &Progress) -> Result<Self, Error> {
        Self::finish(Import::read(path, levels)?, progress)
    }

    /// Makes the document that the choices of `import` call for.
    pub fn finish(import: Import, progress: &Progress) -> Result<Self, Error> {
        progress.report(1, 3);
        let (document, notes) = import.finish()?;
        progress.report(2, 3);
        let art = previewed_map(&document).map(Art::of).unwrap_or_default();
        Ok(Self { import, document, notes, art })
    }

    /// Opens it in a tab, which counts as unsaved until it has a file of its own. A project has many
    /// files, so it first asks where those go.
    pub fn accept(self, workspace: &mut Workspace) {
        let Import { path, level_names, level_index, .. } = self.import;
        workspace.settings.remember(&path);
        if let Document::Project(project) = self.document {
            let purpose = PathPurpose::NewProject(ProjectSource::Import(project.into(), path));
            return ask_for_path(workspace, workspace.tab().id, purpose);
        }
        let name = match level_index {
            Some(index) => level_names[index].clone(),
            None => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        let disk = DiskState { imported_from: Some(path), ..DiskState::default() };
        workspace.add_tab(&name, Arc::new(self.document), disk, self.art);
    }
}

/// The map of an import, or the room in which its project starts.
pub fn previewed_map(document: &Document) -> Option<&Map> {
    match document.project() {
        Some(project) => project.rooms.get(project.start_index())?.map.0.as_deref(),
        None => document.map(),
    }
}

fn start_import(workspace: &mut Workspace, path: PathBuf) {
    let title = format!("Importing {}", file_name(&path));
    let purpose = Purpose::Open(PathBuf::new());
    let read = move |progress: &Progress| ImportDraft::read(&path, &Levels::AllIfSeveral, progress);
    workspace.tasks.start(purpose, title, read, |workspace, outcome| match outcome {
        Ok(draft) => workspace.prompts.push_back(Prompt::Import(Box::new(draft))),
        Err(error) => workspace.report("This file cannot be imported", &error),
    });
}
