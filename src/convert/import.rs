//! A foreign file on its way to becoming a document.
//!
//! An import has two steps, so that a designer can correct its guesses in between. [`Import::read`]
//! does the slow part once. [`Import::finish`] applies the present choices to a copy of the result.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::common::collision_sources::{self, CollisionSource};
use super::common::draft::Draft;
use super::common::names::normalised;
use super::common::notes::{Note, Notes};
use super::common::text::Text;
use super::common::{json, xml};
use super::defaults::{add_defaults, looks_like_a_platformer};
use super::{bulletml, ldtk, tiled};
use crate::collision::tiles::Cell;
use crate::document::{Document, files_of, links};
use crate::file::{Error, ErrorKind, image_size, is_same_file};
use crate::map::{Link, Map};
use crate::schema::{Choice, NameKind};

const UNKNOWN_FORMAT: &str = "this is not a BulletML pattern, a Tiled map or an LDtk project";

/// A foreign file that has been read, and the choices that will make a document of it.
#[derive(Clone, Debug)]
pub struct Import {
    pub path: PathBuf,
    /// The document before the choices below are applied.
    base: Document,
    /// What could be the collision, each with the kind that it is taken for.
    pub collision_sources: Vec<CollisionSource>,
    /// Whether the player is a hero or a ship. It is `None` where the file leaves no choice.
    pub is_platformer: Option<bool>,
    /// The names of an LDtk project's levels. Other formats have none.
    pub level_names: Vec<String>,
    /// Which of those levels was read.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor shows it"))]
    pub level_index: usize,
    /// The other files that the foreign file uses.
    used_files: BTreeSet<PathBuf>,
    notes: Notes,
}

impl Import {
    /// The extensions that files of the known formats usually have.
    #[cfg(feature = "editor")]
    pub const EXTENSIONS: [&str; 5] = ["xml", "tmx", "tmj", "json", "ldtk"];

    /// Reads a file in the format that its contents show, whatever its extension. `level` names a
    /// level of an LDtk project, to be read instead of the first.
    pub fn read(path: &Path, level: Option<&str>) -> Result<Self, Error> {
        let mut file = Text::read(path)?;
        if file.is_xml() {
            xml::prepare(&mut file)?;
            Self::read_xml(&file)
        } else if file.is_json_object() {
            Self::read_json(&file, level)
        } else {
            Err(file.error(UNKNOWN_FORMAT))
        }
    }

    fn read_xml(file: &Text) -> Result<Self, Error> {
        let tree = xml::parse(file)?;
        let root = tree.root_element();
        match root.tag_name().name() {
            "bulletml" => {
                let (pattern, notes) = bulletml::convert(file, root, stem_of(&file.path))?;
                Ok(Self::new(&file.path, Document::Pattern(pattern.into()), notes))
            }
            "map" => {
                tiled::check_numbers(file, &tree)?;
                let root = tiled::as_json(root);
                // A large map need not be in memory in both forms while it is read.
                drop(tree);
                Self::read_tiled(file, &root)
            }
            _ => Err(file.error(UNKNOWN_FORMAT)),
        }
    }

    fn read_json(file: &Text, level: Option<&str>) -> Result<Self, Error> {
        let root = json::parse(file)?;
        if !ldtk::is_project(&root) {
            return Self::read_tiled(file, &root);
        }
        let ldtk::ChosenLevel { draft, names, index } = ldtk::read(file, &root, level)?;
        Ok(Self { level_names: names, level_index: index, ..Self::of_draft(&file.path, draft) })
    }

    fn read_tiled(file: &Text, root: &serde_json::Value) -> Result<Self, Error> {
        if !tiled::is_map(root) {
            return Err(file.error(UNKNOWN_FORMAT));
        }
        Ok(Self::of_draft(&file.path, tiled::read(file, root)?))
    }

    /// Makes an import that leaves no choices.
    fn new(path: &Path, base: Document, notes: Notes) -> Self {
        Self {
            path: path.to_owned(),
            base,
            collision_sources: Vec::new(),
            is_platformer: None,
            level_names: Vec::new(),
            level_index: 0,
            used_files: BTreeSet::new(),
            notes,
        }
    }

    fn of_draft(path: &Path, draft: Draft) -> Self {
        let Draft { mut map, collision_sources, is_own_export, mut used_files, mut notes } = draft;
        let mut is_platformer = None;
        if !is_own_export {
            if map.name.is_empty() {
                map.name = stem_of(path);
            }
            is_platformer = Some(looks_like_a_platformer(&map, &collision_sources));
        }
        warn_of_missing_images(&map, &mut notes);
        // One of Curtainfire's own exports may also link to patterns and sprites.
        used_files.extend(files_of(&links(&map)));
        let import = Self::new(path, Document::Map(map.into()), notes);
        Self { collision_sources, is_platformer, used_files, ..import }
    }

    /// Refuses an `output` that is the foreign file, or any file that it uses.
    pub fn check_not_an_input(&self, output: &Path) -> Result<(), Error> {
        let mut inputs = self.used_files.iter().chain([&self.path]);
        if inputs.any(|input| is_same_file(input, output)) {
            let cause =
                "the import is made from this file and would replace it: choose another name";
            return Err(Error::new(ErrorKind::Invalid, Some(output), cause));
        }
        Ok(())
    }

    /// Returns the document as the present choices make it, and its report.
    pub fn finish(&self) -> Result<(Document, Vec<Note>), Error> {
        let mut document = self.base.clone();
        let mut notes = Notes::default();
        if let Document::Map(map) = &mut document {
            collision_sources::apply(&self.collision_sources, map, &mut notes);
            if let Some(is_platformer) = self.is_platformer {
                add_defaults(map, is_platformer, &mut notes);
            }
            limit_entities(map, &mut notes);
        }
        if let Err(error) = document.validate() {
            let cause = format!("this is past a limit: {}", error.cause);
            return Err(Error::new(ErrorKind::Invalid, Some(&self.path), cause));
        }
        let mut report = notes.0;
        report.extend_from_slice(&self.notes.0);
        Ok((document, report))
    }

    /// Replaces the guess at what collides. Each choice is `none` or the name of a collision source,
    /// with `=` and a kind if that is not the likely one.
    pub fn choose_collision(&mut self, choices: &[String]) -> Result<(), String> {
        for source in &mut self.collision_sources {
            source.kind = Cell::Empty;
            source.is_weak = false;
        }
        for choice in choices.iter().filter(|&choice| choice != "none") {
            // A name may itself have a `=` in it.
            if let Some((name, kind)) = choice.rsplit_once('=')
                && let Some(kind) = cell_called(kind)
            {
                self.use_sources_called(name, Some(kind))?;
            } else {
                self.use_sources_called(choice, None)?;
            }
        }
        Ok(())
    }

    fn use_sources_called(&mut self, name: &str, kind: Option<Cell>) -> Result<(), String> {
        let wanted = normalised(name);
        let mut is_found = false;
        for source in &mut self.collision_sources {
            if normalised(&source.name) == wanted {
                source.kind = kind.unwrap_or(source.likely_kind);
                is_found = true;
            }
        }
        if is_found {
            return Ok(());
        }
        let names = self.collision_sources.iter().map(|source| format!("{:?}", source.name));
        let known = names.collect::<Vec<_>>().join(", ");
        Err(format!("nothing here is called {name:?}: --collision takes none or one of {known}"))
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn cell_called(name: &str) -> Option<Cell> {
    Cell::ALL.into_iter().find(|cell| normalised(cell.variant().key) == normalised(name))
}

fn warn_of_missing_images(map: &Map, notes: &mut Notes) {
    let images: BTreeSet<Link> = links(map)
        .into_iter()
        .filter(|used| used.kind == NameKind::Image && used.link.file().is_some())
        .map(|used| used.link)
        .collect();
    for image in images.iter().filter(|image| image_size(image).is_none()) {
        let path = image.as_str();
        notes.warn(format!("the image {path} is missing or cannot be read; its tiles are kept"));
    }
}

fn limit_entities(map: &mut Map, notes: &mut Notes) {
    let limit = Map::MAX_ENTITIES as usize;
    let count = map.entities.len();
    if count > limit {
        notes.warn(format!("only the first {limit} of {count} objects are kept"));
        map.entities.truncate(limit);
    }
}
