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
use super::guess::{self, Genre};
use super::ldtk::Levels;
use super::{bulletml, ldtk, tiled, world};
use crate::collision::tiles::Cell;
use crate::document::{Document, files_of, links};
use crate::file::{Disk, Error, ErrorKind, is_same_file, read_image_size};
use crate::level::{Level, Overrides};
use crate::map::{Map, Player, Role};
use crate::math::Vec2;
use crate::pattern::Pattern;
use crate::schema::{Choice, NameKind};

const UNKNOWN_FORMAT: &str = "this is not a BulletML pattern, a Tiled map or an LDtk project";

/// What has been read, before any choice is applied.
#[derive(Clone, Debug)]
enum Base {
    Pattern(Box<Pattern>),
    Map(Box<Draft>),
    World(Vec<Draft>),
}

/// A foreign file that has been read, and the choices that will make a document of it.
#[derive(Clone, Debug)]
pub struct Import {
    pub path: PathBuf,
    base: Base,
    /// What could be the collision, each with the kind that it is taken for.
    pub collision_sources: Vec<CollisionSource>,
    /// The kind of game. It is `None` where the file leaves no choice.
    pub genre: Option<Genre>,
    /// The names of an LDtk project's levels. Other formats have none.
    pub level_names: Vec<String>,
    /// Which of those levels was read, unless all were.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor shows it"))]
    pub level_index: Option<usize>,
    /// The other files that the foreign file uses.
    used_files: BTreeSet<PathBuf>,
    notes: Notes,
}

impl Import {
    /// The extensions that files of the known formats usually have.
    #[cfg(feature = "editor")]
    pub const EXTENSIONS: [&str; 6] = ["xml", "tmx", "tmj", "json", "world", "ldtk"];

    /// Reads a file in the format that its contents show, whatever its extension.
    pub fn read(path: &Path, levels: &Levels) -> Result<Self, Error> {
        let mut file = Text::read(path)?;
        if file.is_xml() {
            xml::prepare(&mut file)?;
            let tree = xml::parse(&file)?;
            if tree.root_element().has_tag_name("bulletml") {
                let (pattern, notes) =
                    bulletml::convert(&file, tree.root_element(), stem_of(path))?;
                return Ok(Self { notes, ..Self::new(path, Base::Pattern(pattern.into())) });
            }
            let root = tiled::root_of(&file, tree)?;
            return Self::read_tiled(&file, &root, levels);
        }
        if !file.is_json_object() {
            return Err(file.error(UNKNOWN_FORMAT));
        }
        let root = json::parse(&file)?;
        if !ldtk::is_project(&root) {
            return Self::read_tiled(&file, &root, levels);
        }
        let ldtk::ChosenLevels { mut drafts, names, index } = ldtk::read(&file, &root, levels)?;
        let base =
            if index.is_some() { Base::Map(drafts.remove(0).into()) } else { Base::World(drafts) };
        Ok(Self { level_names: names, level_index: index, ..Self::of_maps(path, base) })
    }

    fn read_tiled(file: &Text, root: &serde_json::Value, levels: &Levels) -> Result<Self, Error> {
        let base = if tiled::is_world(root) {
            Base::World(tiled::read_world(file, root)?)
        } else if !tiled::is_map(root) {
            return Err(file.error(UNKNOWN_FORMAT));
        } else if *levels == Levels::All {
            Base::World(vec![tiled::read(file, root)?])
        } else {
            Base::Map(tiled::read(file, root)?.into())
        };
        Ok(Self::of_maps(&file.path, base))
    }

    /// Makes an import that leaves no choices.
    fn new(path: &Path, base: Base) -> Self {
        Self {
            path: path.to_owned(),
            base,
            collision_sources: Vec::new(),
            genre: None,
            level_names: Vec::new(),
            level_index: None,
            used_files: BTreeSet::new(),
            notes: Notes::default(),
        }
    }

    /// Makes an import of one map or of many, with its first guesses.
    fn of_maps(path: &Path, base: Base) -> Self {
        let mut import = Self::new(path, base);
        let drafts = import.base.drafts();
        let mut images = BTreeSet::new();
        for draft in drafts {
            let used = links(&draft.map);
            import
                .used_files
                .extend(files_of(&used).into_iter().chain(draft.used_files.iter().cloned()));
            images.extend(files_of(used.iter().filter(|used| used.kind == NameKind::Image)));
            import.notes.append(draft.notes.clone());
        }
        for image in images {
            if !image.exists() {
                import
                    .notes
                    .warn(format!("the image {} is missing; its tiles are kept", image.display()));
            } else if let Err(error) = read_image_size(&image) {
                import.notes.warn(format!("{error}; its tiles are kept"));
            }
        }
        import.collision_sources =
            collision_sources::merged(drafts.iter().flat_map(|draft| &draft.collision_sources));
        if drafts.iter().any(|draft| !draft.is_own_export) {
            collision_sources::fall_back(&mut import.collision_sources);
            collision_sources::find_ledges(&mut import.collision_sources);
            import.guess_genre();
        }
        import
    }

    /// Whether it makes a project.
    pub fn is_world(&self) -> bool {
        matches!(self.base, Base::World(_))
    }

    /// The maps, with the collision that has been chosen.
    fn colliding_maps(&self) -> Vec<Map> {
        let with_collision = |draft: &Draft| {
            let mut map = draft.map.clone();
            collision_sources::apply(&draft.collision_sources, &self.collision_sources, &mut map);
            map
        };
        self.base.drafts().iter().map(with_collision).collect()
    }

    fn guess_genre(&mut self) {
        self.genre = Some(Genre::of(&self.colliding_maps(), &stem_of(&self.path)));
    }

    /// Replaces the guess at the kind of game, if there is one, by whether it has a hero.
    pub fn choose_mover(&mut self, is_hero: bool) {
        let chosen = if is_hero {
            Genre::Platformer
        } else {
            Genre::without_gravity(&self.colliding_maps())
        };
        self.genre = self.genre.and(Some(chosen));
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
        let mut notes = Notes::default();
        let document = match &self.base {
            Base::Pattern(pattern) => Document::Pattern(pattern.clone()),
            Base::Map(_) => Document::Map(self.playable_maps(&mut notes).0.remove(0).into()),
            Base::World(drafts) => {
                let (maps, start) = self.playable_maps(&mut notes);
                let positions: Vec<Vec2> = drafts.iter().map(|draft| draft.position).collect();
                Document::Project(
                    world::project_of(stem_of(&self.path), maps, &positions, start, &mut notes)
                        .into(),
                )
            }
        };
        if let Err(error) = document.validate() {
            let cause = format!("this is past a limit: {}", error.cause);
            return Err(Error::new(ErrorKind::Invalid, Some(&self.path), cause));
        }
        self.check_names(&document)?;
        notes.append(self.notes.clone());
        Ok((document, notes.into_report()))
    }

    /// The maps with all that they need in order to play, and the index of the one to start in.
    fn playable_maps(&self, notes: &mut Notes) -> (Vec<Map>, usize) {
        let mut maps = self.colliding_maps();
        if self.genre.is_some() || !self.collision_sources.is_empty() {
            collision_sources::report(&self.collision_sources, notes);
        }
        for map in &mut maps {
            limit_entities(map, notes);
        }
        let Some(genre) = self.genre else { return (maps, 0) };
        notes.guessed(genre.description());
        let start = guess::start_room(&maps);
        let player = guess::player_for(genre, &maps[start]);
        for (index, (map, draft)) in maps.iter_mut().zip(self.base.drafts()).enumerate() {
            if draft.is_own_export {
                continue;
            }
            map.player = Player { position: map.player.position, ..player.clone() };
            let place = guess::place_start(map, genre);
            if index == start {
                notes.guessed(if self.is_world() {
                    format!("{place}, in {:?}", map.name)
                } else {
                    place
                });
            }
            guess::set_camera(map, genre, draft.parallax_centre);
            guess::put_foreground_in_front(map);
            guess::give_terrains_collision(map);
            guess::give_roles(map, notes);
            let has_pictures = map.entity_types.iter().any(|kind| kind.role == Role::Decoration);
            map.shows_collision = !has_pictures && map.layers.iter().all(|layer| !layer.visible);
        }
        (maps, start)
    }

    /// Refuses a map that `check` would. Only an export that has been edited can name what it lacks.
    fn check_names(&self, document: &Document) -> Result<(), Error> {
        if !self.base.drafts().iter().any(|draft| draft.is_own_export) || self.is_world() {
            return Ok(());
        }
        let level = Level::build(document.clone(), Overrides::default(), &mut Disk);
        match level.name_problems().first() {
            Some(problem) => Err(Error::new(
                ErrorKind::Invalid,
                Some(&self.path),
                format!("an edit has broken this export: {}", problem.cause),
            )),
            None => Ok(()),
        }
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
        if self.genre.is_some() {
            self.guess_genre();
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

impl Base {
    fn drafts(&self) -> &[Draft] {
        match self {
            Self::Pattern(_) => &[],
            Self::Map(draft) => std::slice::from_ref(draft),
            Self::World(drafts) => drafts,
        }
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn cell_called(name: &str) -> Option<Cell> {
    Cell::ALL.into_iter().find(|cell| normalised(cell.variant().key) == normalised(name))
}

fn limit_entities(map: &mut Map, notes: &mut Notes) {
    let limit = Map::MAX_ENTITIES as usize;
    let count = map.entities.len();
    if count > limit {
        notes.warn(format!("only the first {limit} of {count} objects are kept"));
        map.entities.truncate(limit);
    }
}
