//! Asking for a file's path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{AfterSave, Prompt, Workspace};
use crate::convert::{Format, Import};
use crate::document::Project;
use crate::editor::model::edits::links::{LinkField, LinkTarget};
use crate::editor::model::edits::templates::Template;
use crate::editor::model::{DocumentId, OpenDocument};
use crate::map::Link;

pub(super) const REPLAY_EXTENSION: &str = "replay";
/// So many letters of four bytes each still fit in a file's name.
const MAX_SUGGESTED_LETTERS: usize = 56;

/// Why a path is being asked for.
#[derive(Clone, Debug)]
pub enum PathPurpose {
    Open,
    Save(AfterSave),
    Move,
    NewProject(ProjectSource),
    AddRoom,
    /// A room or a project that is missing.
    Locate(Link),
    Export(Format),
    ExportGif,
    SaveReplay,
    PlayReplay,
    LinkPattern(LinkTarget),
    LinkImage(LinkTarget),
    /// Any file, for a field that only the game reads.
    LinkFile(LinkField),
    /// Any file, as the value that some placements have for a field of their entity type.
    FileValue {
        entities: Vec<usize>,
        field: String,
    },
}

/// What a new project is made of.
#[derive(Clone, Debug)]
pub enum ProjectSource {
    Template(Template),
    /// An import that holds its rooms, and the file that it came from.
    Import(Arc<Project>, PathBuf),
}

impl PathPurpose {
    /// The dialog's title, and what its button says.
    pub fn title_and_verb(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a pattern, a map or a project, or import one", "Open"),
            Self::Save(_) => ("Save as", "Save"),
            Self::Move => ("Rename or move the file", "Move"),
            Self::NewProject(_) => {
                ("Save the new project. Its rooms go in the same folder", "Create")
            }
            Self::AddRoom => ("Choose a map to add as a room", "Add"),
            Self::Locate(_) => ("Locate the missing file", "Choose"),
            Self::Export(Format::Ron) => ("Export for a game", "Export"),
            Self::Export(_) => ("Export for another program", "Export"),
            Self::ExportGif => ("Export a looping GIF", "Export"),
            Self::SaveReplay => ("Save a replay", "Save"),
            Self::PlayReplay => ("Play a replay", "Play"),
            Self::LinkPattern(_) => ("Choose a pattern file", "Choose"),
            Self::LinkImage(_) => ("Choose an image", "Choose"),
            Self::LinkFile(_) | Self::FileValue { .. } => ("Choose a file", "Choose"),
        }
    }

    pub fn writes(&self) -> bool {
        matches!(
            self,
            Self::Save(_)
                | Self::Move
                | Self::NewProject(_)
                | Self::Export(_)
                | Self::ExportGif
                | Self::SaveReplay
        )
    }

    /// The extensions that the file may have. The first is the usual one. With none, it may have any.
    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => ["ron"].into_iter().chain(Import::EXTENSIONS).collect(),
            Self::Save(_)
            | Self::Move
            | Self::NewProject(_)
            | Self::AddRoom
            | Self::Locate(_)
            | Self::LinkPattern(_) => vec!["ron"],
            Self::Export(format) => vec![format.extension()],
            Self::ExportGif => vec!["gif"],
            Self::SaveReplay | Self::PlayReplay => vec![REPLAY_EXTENSION],
            Self::LinkImage(_) => vec!["png", "jpg", "jpeg", "gif", "bmp", "aseprite", "ase"],
            Self::LinkFile(_) | Self::FileValue { .. } => Vec::new(),
        }
    }

    /// Adds the extension unless it is there, without cutting a name such as "boss.v2" short.
    pub fn complete(&self, path: &Path) -> PathBuf {
        let extensions = self.extensions();
        if extensions.is_empty() || has_extension(path, &extensions) {
            path.to_owned()
        } else {
            path.with_added_extension(extensions[0])
        }
    }
}

pub(super) fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension()
        .is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// A path that is wanted for a document, with what a file dialog starts out showing.
#[derive(Clone, Debug)]
pub struct PathRequest {
    pub id: DocumentId,
    pub purpose: PathPurpose,
    pub folder: PathBuf,
    pub name: String,
}

pub fn ask_for_path(workspace: &mut Workspace, id: DocumentId, purpose: PathPurpose) {
    let Some(open) = workspace.store.get(id) else { return };
    let imported = if let PathPurpose::NewProject(ProjectSource::Import(_, file)) = &purpose {
        Some(file)
    } else {
        None
    };
    let known_files = imported
        .into_iter()
        .chain(&open.disk.path)
        .chain(&open.disk.imported_from)
        .chain(&workspace.settings.recent_files);
    let folders = known_files.filter_map(|path| path.parent()).map(Path::to_owned);
    // A dialog that is pointed at a missing folder may not open at all.
    let folder =
        folders.chain(std::env::current_dir()).find(|folder| folder.is_dir()).unwrap_or_default();
    let name = suggested_name(open, &purpose);
    workspace.prompts.push_back(Prompt::Path(PathRequest { id, purpose, folder, name }));
}

/// Joins the words of a title, leaving out what some system does not allow in a file's name.
fn file_stem_of(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(MAX_SUGGESTED_LETTERS).collect();
    let is_gap = |letter: char| {
        letter.is_whitespace() || letter.is_control() || r#"/\:*?"<>|"#.contains(letter)
    };
    let words: Vec<&str> = title.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("_") }
}

fn suggested_name(open: &OpenDocument, purpose: &PathPurpose) -> String {
    let stem = match open.path().and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => file_stem_of(&open.title()),
    };
    match purpose {
        // Never the name of the file that it was saved as, or imported from.
        PathPurpose::Export(format) => format!("{stem}.export.{}", format.extension()),
        // Its rooms must not be strewn among the original's files.
        PathPurpose::NewProject(ProjectSource::Import(project, _)) => {
            format!(
                "{}_project{}project.ron",
                file_stem_of(&project.name),
                std::path::MAIN_SEPARATOR
            )
        }
        PathPurpose::NewProject(_) => "project.ron".to_owned(),
        _ if purpose.writes() => format!("{stem}.{}", purpose.extensions()[0]),
        _ => String::new(),
    }
}
