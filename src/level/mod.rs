//! A document with its patterns found and compiled, ready to play.

mod api;
mod atlas;
mod clamp;
#[cfg(feature = "editor")]
mod comparison;
mod compile;
#[cfg(all(test, feature = "editor"))]
mod docs_tests;
#[cfg(feature = "cli")]
mod export;
mod flaws;
mod overrides;
mod problems;
mod project_problems;
mod rooms;
mod spawn_table;
mod sprite_sheets;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use api::*;
pub use atlas::Atlas;
#[cfg(feature = "editor")]
pub use atlas::RoomInAtlas;
pub use clamp::{clamp_box, clamp_length, clamp_point};
#[cfg(feature = "editor")]
pub use comparison::Comparison;
#[cfg(feature = "cli")]
pub use export::*;
pub use overrides::Overrides;
pub use problems::*;
pub use project_problems::*;
#[cfg(feature = "editor")]
pub use rooms::room_level;
pub use spawn_table::{BlockInfo, SpawnTable};
use sprite_sheets::MapSheets;

use crate::collision::tiles::CollisionMap;
use crate::document::{
    Document, LinkUse, Names, RoomTotals, bind_flags, files_of, fill_pattern, idle_enemy_types,
    links_among,
};
use crate::file::{Error, ErrorKind, Loader, Source};
use crate::map::{Block, Enemy, EnemyType, Entity, Flag, Link, Map, apply_roles};
use crate::pattern::{Pattern, Program, Shooter};
use crate::schema::{NameKind, PathStep};

/// A map, a pattern or a project, validated and compiled. Cloning it is cheap, and any number of
/// [`World`](crate::World)s can play it at once.
///
/// The level of a project is one of its rooms, which knows the others. Its size, entities and art
/// are those of that room.
#[derive(Clone, Debug)]
#[doc(alias = "scene")]
#[doc(alias = "map")]
pub struct Level {
    contents: Arc<Contents>,
    /// The project that it is a room of, unless it plays alone.
    atlas: Option<Arc<Atlas>>,
    /// Its index among the rooms of that, or 0.
    room: usize,
}

/// Everything about a map or a pattern. None of it changes once it is built.
#[derive(Debug)]
struct Contents {
    document: Arc<Document>,
    overrides: Overrides,
    /// The map that is played, unless that is the document's own.
    own_map: Option<Map>,
    collision_map: CollisionMap,
    has_walls: bool,
    /// The patterns that the map uses, sorted by link, and then those that the overrides add.
    patterns: Vec<(Link, Arc<Pattern>)>,
    /// The index of the first of those patterns with each link.
    pattern_indices: BTreeMap<Link, usize>,
    program: Program,
    sheets: MapSheets,
    spawn_table: SpawnTable,
    always_fires: bool,
    has_player: bool,
    /// Every file that it links to.
    #[cfg_attr(
        not(any(feature = "cli", feature = "hot-reload")),
        expect(dead_code, reason = "nothing watches or guards them")
    )]
    files: BTreeSet<PathBuf>,
    broken_links: Vec<BrokenLink>,
    name_problems: Vec<NameProblem>,
}

impl Level {
    /// Builds the level of a valid document. It cannot fail: a pattern that `loader` does not have
    /// fires nothing, a step that names nothing does nothing, and the level lists both. A room or a
    /// pattern must have been filled from its project already.
    pub(crate) fn build(
        document: impl Into<Arc<Document>>,
        overrides: Overrides,
        loader: &mut dyn Loader,
    ) -> Self {
        let document: Arc<Document> = document.into();
        let mut map = match &*document {
            Document::Map(map) => Cow::Borrowed(&**map),
            Document::Pattern(pattern) => Cow::Owned(overrides::arena_of(pattern)),
            Document::Project(project) => return rooms::build_project(project, loader),
        };
        let names = Names::of(&document);
        let links = links_in_use(&map, &names);
        let (own_patterns, broken_links) = if let Document::Pattern(pattern) = &*document {
            let link = Link::to_key(overrides::ARENA_KEY);
            (BTreeMap::from([(link, Arc::new(Pattern::clone(pattern)))]), Vec::new())
        } else {
            find_patterns(&map, &links, loader)
        };
        let mut name_problems = problems::find_name_problems(&document, &names, &own_patterns);
        name_problems.extend(flaws::find(&document, &own_patterns));
        let mut files = files_of(links.iter().filter(|used| used.kind != NameKind::File));
        files.extend(
            own_patterns.values().filter_map(|pattern| pattern.project.file()).map(Path::to_owned),
        );
        let mut patterns: Vec<_> = own_patterns.into_iter().collect();
        patterns.extend_from_slice(&overrides.more_patterns);
        let mut pattern_indices = BTreeMap::new();
        for (index, (link, _)) in patterns.iter().enumerate() {
            pattern_indices.entry(link.clone()).or_insert(index);
        }

        let mut program = compile::compile(patterns.iter().map(|(_, pattern)| &**pattern));
        bind_flags(&mut map, names.references(), program.parameters.len());
        program.parameters.extend(map.flags.iter().map(Flag::as_parameter));
        apply_roles(&mut map);
        overrides.apply_to(&mut map);
        let sheets = MapSheets::add_to(&mut program, &map);
        let sheet_files = program.sheets.iter().filter_map(|sheet| sheet.image.file());
        files.extend(sheet_files.map(Path::to_owned));
        let spawn_table = SpawnTable::of(&map, &program, |link| pattern_indices.get(link).copied());
        let mut collision_map = map.collision_map();
        let mut always_fires = false;
        if let Document::Pattern(pattern) = &*document {
            collision_map.bounds.max = pattern.stage.size.into();
            always_fires = pattern.stage.fired_by == Shooter::Player && !overrides.bullets_only;
        }
        let has_walls = !map.cells.is_blank() || !spawn_table.blocks.is_empty();
        let own_map = match map {
            Cow::Owned(map) => Some(map),
            Cow::Borrowed(_) => None,
        };
        let contents = Arc::new(Contents {
            has_walls,
            has_player: !overrides.bullets_only,
            document,
            overrides,
            own_map,
            collision_map,
            patterns,
            pattern_indices,
            program,
            sheets,
            spawn_table,
            always_fires,
            files,
            broken_links,
            name_problems,
        });
        Self { contents, atlas: None, room: 0 }
    }

    /// Parses a document, fills it from its project if it has one, and builds its level.
    pub(crate) fn open(source: &Source, loader: &mut dyn Loader) -> Result<Self, Error> {
        let mut document = source.parse()?;
        if let Some(file) = document.project_file() {
            let project = loader.project(file).map_err(|error| {
                let path = vec![PathStep::Key("project")];
                BrokenLink { link: Link::to_file(file), kind: NameKind::Project, path, error }
                    .located(source)
            })?;
            RoomTotals::check_alone(&document, &project)
                .map_err(|cause| Error::new(ErrorKind::Invalid, Some(file), cause))?;
            document.fill(&project);
        }
        Ok(Self::build(document, Overrides::default(), loader))
    }

    /// Opens a level, unless it has a mistake that keeps it from playing.
    pub(crate) fn read(source: &Source, loader: &mut dyn Loader) -> Result<Self, Error> {
        let level = Self::open(source, loader)?;
        match fatal_error(&level, source, loader) {
            Some(error) => Err(error),
            None => Ok(level),
        }
    }

    /// The same document and patterns, built anew with other overrides. In a project, all but a place go
    /// for every room.
    pub(crate) fn with_overrides(&self, change: impl Fn(&mut Overrides)) -> Self {
        let rebuilt = |level: &Self, keeps_place: bool| {
            let mut overrides = level.contents.overrides.clone();
            change(&mut overrides);
            if !keeps_place {
                overrides.player_start = None;
            }
            Self::build(level.contents.document.clone(), overrides, &mut PatternsOf(level))
        };
        let Self { contents, .. } = rebuilt(self, true);
        let mut atlas = self.atlas.clone();
        if contents.overrides.concern_every_room() {
            atlas = atlas.map(|atlas| Arc::new(atlas.with_levels(|level| rebuilt(level, false))));
        }
        Self { contents, atlas, room: self.room }
    }

    /// The project that it is a room of.
    #[inline]
    pub(crate) fn atlas(&self) -> Option<&Arc<Atlas>> {
        self.atlas.as_ref()
    }

    /// Its index among the rooms of its project, or 0.
    pub(crate) fn room_index(&self) -> usize {
        self.room
    }

    /// The room of its project that has this index. Without a project, that is itself.
    pub(crate) fn in_room(&self, index: usize) -> Self {
        match &self.atlas {
            Some(atlas) if index != self.room => atlas.rooms[index].level.within(atlas, index),
            _ => self.clone(),
        }
    }

    /// The same map as the room with this index in a project.
    pub(crate) fn within(&self, atlas: &Arc<Atlas>, room: usize) -> Self {
        Self { contents: self.contents.clone(), atlas: Some(atlas.clone()), room }
    }

    /// The same map without the other rooms of its project.
    #[cfg(feature = "cli")]
    pub(crate) fn alone(&self) -> Self {
        Self { contents: self.contents.clone(), atlas: None, room: 0 }
    }

    /// The document that it was built from, without the overrides.
    #[cfg(feature = "cli")]
    pub(crate) fn document(&self) -> &Arc<Document> {
        &self.contents.document
    }

    /// The document's map with the overrides, or for a pattern its arena in the form of a map.
    #[inline]
    pub(crate) fn map(&self) -> &Map {
        match (&self.contents.own_map, &*self.contents.document) {
            (Some(map), _) => map,
            (None, Document::Map(map)) => map,
            (None, _) => unreachable!("a pattern is played in its arena, and a project in a room"),
        }
    }

    /// The collision grid, with the bounds of the map or the arena.
    pub(crate) fn collision_map(&self) -> &CollisionMap {
        &self.contents.collision_map
    }

    /// All of its patterns, compiled.
    pub(crate) fn program(&self) -> &Program {
        &self.contents.program
    }

    /// Whether it has a block, or a cell that is not empty. If not, bullets skip the tests of walls.
    pub(crate) fn has_walls(&self) -> bool {
        self.contents.has_walls
    }

    /// Whether it has a player of its own, which it has not when the game brings one.
    pub(crate) fn has_player(&self) -> bool {
        self.contents.has_player
    }

    /// Where the player starts, if that is not where its document says.
    pub(crate) fn moved_start(&self) -> Option<[f32; 2]> {
        self.contents.overrides.player_start
    }

    /// Whether the player fires without pause, as in the arena of a weapon.
    pub(crate) fn always_fires(&self) -> bool {
        self.contents.always_fires
    }

    /// Which of the program's sheets the map's own sprites draw from.
    pub(crate) fn sheets(&self) -> &MapSheets {
        &self.contents.sheets
    }

    /// An entity that is an enemy, as it was placed on the map, and its type.
    pub(crate) fn placement(&self, entity: usize) -> (&Enemy, &EnemyType) {
        let enemy = self.map().entities[entity].enemy().expect("only enemies are spawned");
        (enemy, self.map().enemy_type(self.spawn_table().spawns[entity].kind))
    }

    /// The number of the map's flag with this index among all those of its project.
    #[inline]
    pub(crate) fn flag_slot(&self, index: usize) -> usize {
        self.atlas.as_ref().map_or(index, |atlas| atlas.rooms[self.room].flag_slots[index])
    }

    /// The slots of the flags that start on.
    pub(crate) fn flag_slots_on_at_start(&self) -> Vec<usize> {
        match &self.atlas {
            Some(atlas) => atlas.slots_on_at_start.clone(),
            None => (0..self.map().flags.len())
                .filter(|&index| self.map().flags[index].starts_on)
                .collect(),
        }
    }

    /// A block as it was placed on the map.
    pub(crate) fn placed_block(&self, info: &BlockInfo) -> &Block {
        match &self.map().entities[info.entity] {
            Entity::Block(block) => block,
            _ => unreachable!("the table lists only blocks"),
        }
    }

    /// Whether the two are clones of one level, and so certain to play alike.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
            && (self.is_of_same_project(other) || (self.atlas.is_none() && other.atlas.is_none()))
            && self.room == other.room
    }

    /// Whether the two are rooms of one project, as it was loaded once.
    pub(crate) fn is_of_same_project(&self, other: &Self) -> bool {
        self.atlas.as_ref().zip(other.atlas.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// When and under which ids its entities appear.
    pub(crate) fn spawn_table(&self) -> &SpawnTable {
        &self.contents.spawn_table
    }

    /// Each pattern with its link, in the order of the program's.
    pub(crate) fn patterns(&self) -> &[(Link, Arc<Pattern>)] {
        &self.contents.patterns
    }

    /// An index into the program's patterns, unless the link is empty or broken.
    pub(crate) fn pattern_index(&self, link: &Link) -> Option<usize> {
        self.contents.pattern_indices.get(link).copied()
    }

    /// The pattern that a link leads to, unless the link is empty or broken.
    pub(crate) fn pattern(&self, link: &Link) -> Option<&Arc<Pattern>> {
        Some(&self.contents.patterns[self.pattern_index(link)?].1)
    }

    /// Every file that it links to, whether or not that exists. For a project, that is those of every room.
    #[cfg(any(feature = "cli", feature = "hot-reload"))]
    pub(crate) fn files(&self) -> &BTreeSet<PathBuf> {
        self.atlas.as_ref().map_or(&self.contents.files, |atlas| atlas.files())
    }

    /// The linked patterns that could not be read.
    pub(crate) fn broken_links(&self) -> &[BrokenLink] {
        &self.contents.broken_links
    }

    /// The names that stand for nothing, in its document and in its pattern files.
    pub(crate) fn name_problems(&self) -> &[NameProblem] {
        &self.contents.name_problems
    }
}

/// The links of a document, but for those of the shared enemy types that its map has no use for.
fn links_in_use(map: &Map, names: &Names<'_>) -> Vec<LinkUse> {
    let idle = idle_enemy_types(map);
    let mut links = links_among(names.references());
    links.retain(|used| {
        !matches!(used.path[..], [PathStep::Key("enemy_types"), PathStep::Index(index), ..] if idle.contains(&index))
    });
    links
}

/// Reads a pattern file, with the styles of its project. If that cannot be read, the styles are unknown names.
fn load_pattern(file: &Path, loader: &mut dyn Loader) -> Result<Arc<Pattern>, Error> {
    let mut pattern = loader.pattern(file)?;
    if let Some(project) = pattern.project.file().and_then(|file| loader.project(file).ok()) {
        fill_pattern(Arc::make_mut(&mut pattern), &project);
    }
    Ok(pattern)
}

/// Finds each pattern that a map links to, once.
fn find_patterns(
    map: &Map,
    links: &[LinkUse],
    loader: &mut dyn Loader,
) -> (BTreeMap<Link, Arc<Pattern>>, Vec<BrokenLink>) {
    let mut patterns = BTreeMap::new();
    let mut broken_links = Vec::new();
    let mut seen = BTreeSet::new();
    let embedded: BTreeMap<&str, &Pattern> =
        map.patterns.iter().map(|embedded| (embedded.key.as_str(), &embedded.pattern)).collect();
    for LinkUse { link, path, kind, .. } in links {
        if *kind != NameKind::Pattern || !seen.insert(link) {
            continue;
        }
        let found = match link.file() {
            Some(file) => load_pattern(file, loader),
            None => match embedded.get(link.as_str()) {
                Some(&pattern) => Ok(Arc::new(pattern.clone())),
                None => Err(Error::new(ErrorKind::Invalid, None, "the map does not hold it")),
            },
        };
        match found {
            Ok(pattern) => {
                patterns.insert(link.clone(), pattern);
            }
            Err(error) => {
                broken_links.push(BrokenLink {
                    link: link.clone(),
                    kind: *kind,
                    path: path.clone(),
                    error,
                });
            }
        }
    }
    (patterns, broken_links)
}

/// A loader that supplies the pattern files that a level has already read.
struct PatternsOf<'a>(&'a Level);

impl Loader for PatternsOf<'_> {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        Err(Error::new(ErrorKind::Io, Some(path), "it could not be read when the level was loaded"))
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        match self.0.pattern(&Link::to_file(path)) {
            Some(pattern) => Ok(pattern.clone()),
            None => self.source(path)?.parse_pattern().map(Arc::new),
        }
    }
}
