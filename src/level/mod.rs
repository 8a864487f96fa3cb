//! A document with its patterns found and compiled, ready to play.

mod api;
mod spawn_table;

pub use api::*;
pub use spawn_table::SpawnTable;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::collision::tiles::{CellGrid, Terrain};
use crate::document::Document;
use crate::file::{Error, ErrorKind, Source, load_pattern};
use crate::map::{Enemy, EnemyType, Entity, Link, Map, Phase, Player, PlayerMover, Ship};
use crate::math::IVec2;
use crate::pattern::{Pattern, Program, Shooter};
use crate::schema::{PathStep, ValidationError};

/// A map or a pattern, validated and compiled. Cloning it is cheap, and any number of
/// [`World`](crate::World)s can play it at once.
#[derive(Clone, Debug)]
pub struct Level(pub(crate) Arc<Scene>);

impl Level {
    /// Reads an export, a pattern, or a map and the pattern files that it links to.
    ///
    /// # Errors
    /// If a file cannot be read or has a mistake. The error gives its place and cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Scene::read(&Source::read(path.as_ref())?).map(Self::new)
    }

    /// Reads an export or a pattern from memory, as from `include_bytes!`.
    ///
    /// # Errors
    /// If it has a mistake, or is a map that links to pattern files.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Scene::read(&Source::decode(None, bytes)?).map(Self::new)
    }

    /// The width and height of the map, or of a pattern's stage, in pixels. Its top left corner is the origin.
    pub fn size(&self) -> [f32; 2] {
        self.0.terrain.bounds.size().into()
    }

    pub(crate) fn new(scene: Scene) -> Self {
        Self(Arc::new(scene))
    }
}

/// Everything about a level that does not change while it plays.
#[derive(Clone, Debug)]
pub struct Scene {
    pub document: Document,
    /// The document's map, or for a pattern its stage in the form of one.
    pub map: Map,
    pub terrain: Terrain,
    /// Without any, bullets skip the tile tests altogether.
    pub has_walls: bool,
    /// The patterns that the map uses.
    pub patterns: BTreeMap<Link, Pattern>,
    /// Compiled in the order of `patterns`.
    pub program: Program,
    /// For each enemy type, an index into the program's sheets.
    pub enemy_sheets: Vec<Option<usize>>,
    pub spawn_table: SpawnTable,
    /// Whether the weapon runs without fire being held.
    pub always_fires: bool,
    /// Not so when the game brings its own.
    pub has_player: bool,
}

impl Scene {
    pub fn read(source: &Source) -> Result<Self, Error> {
        Self::of(source.parse()?, source)
    }

    /// `source` is the text of the document.
    pub fn of(document: Document, source: &Source) -> Result<Self, Error> {
        let (scene, mut failures) = Self::assemble(document, |path| match source.path() {
            Some(_) => load_pattern(path),
            None => Err(Error::new(ErrorKind::Io, None, "only an export can be read from bytes")),
        });
        let Some((place, link, error)) =
            scene.map.links().find_map(|(link, place)| Some((place, link, failures.remove(link)?)))
        else {
            return scene.check_names(source).map(|()| scene);
        };
        // A mistake inside the pattern has a place of its own. Otherwise the link is at fault.
        Err(match error.line_and_column() {
            Some(_) => error,
            None => source.error_at(
                error.kind(),
                &place,
                format!("the pattern {}: {}", link.0, error.cause()),
            ),
        })
    }

    /// Builds a scene even if some pattern files fail, and returns their errors beside it.
    pub fn assemble(
        document: Document,
        mut load: impl FnMut(&Path) -> Result<Pattern, Error>,
    ) -> (Self, BTreeMap<Link, Error>) {
        let (map, terrain, always_fires) = match &document {
            Document::Map(map) => (Map::clone(map), map.terrain(), false),
            Document::Pattern(pattern) => {
                let map = stage_as_map(pattern);
                let mut terrain = map.terrain();
                terrain.bounds.max = pattern.stage.size.into();
                (map, terrain, pattern.stage.fired_by == Shooter::Player)
            }
        };
        let mut patterns = BTreeMap::new();
        let mut failures = BTreeMap::new();
        for (link, _) in map.links() {
            if !patterns.contains_key(link) && !failures.contains_key(link) {
                match map.embedded(&link.0).cloned().map_or_else(|| load(Path::new(&*link.0)), Ok) {
                    Ok(pattern) => drop(patterns.insert(link.clone(), pattern)),
                    Err(error) => drop(failures.insert(link.clone(), error)),
                }
            }
        }
        let (program, enemy_sheets) = Self::compile(&map, &patterns);
        let spawn_table =
            SpawnTable::of(&map, &program, |link| patterns.keys().position(|known| known == link));
        let has_walls = !map.cells.is_blank();
        (
            Self {
                document,
                map,
                terrain,
                has_walls,
                patterns,
                program,
                enemy_sheets,
                spawn_table,
                always_fires,
                has_player: true,
            },
            failures,
        )
    }

    pub(super) fn compile(
        map: &Map,
        patterns: &BTreeMap<Link, Pattern>,
    ) -> (Program, Vec<Option<usize>>) {
        let mut program = Program::compile(patterns.values());
        let sheets = map
            .enemy_types
            .iter()
            .map(|kind| program.sheet_of(kind.sprite.as_ref(), &map.images))
            .collect();
        (program, sheets)
    }

    /// The sprite sheets that are not inside a document.
    pub fn sheet_files(&self) -> impl Iterator<Item = &Link> {
        self.program.sheets.iter().filter(|sheet| sheet.png.is_none()).map(|sheet| &sheet.link)
    }

    /// An index into the program's patterns, unless the link is empty or broken.
    pub fn pattern_index(&self, link: &Link) -> Option<usize> {
        self.patterns.keys().position(|known| known == link)
    }

    /// Each name in a pattern that leads nowhere, with that pattern's link.
    pub fn mistakes(&self) -> impl Iterator<Item = (&Link, &ValidationError)> {
        let patterns = self.patterns.keys().zip(&self.program.patterns);
        patterns
            .flat_map(|(link, pattern)| pattern.mistakes.iter().map(move |mistake| (link, mistake)))
    }

    /// Gives the first of those its place, in `source` or in the file that it links to.
    fn check_names(&self, source: &Source) -> Result<(), Error> {
        if let Some(ValidationError { path, cause }) = self.map.unknown_names().next() {
            return Err(source.error_at(ErrorKind::Invalid, &path, cause));
        }
        let Some((link, ValidationError { path, cause })) = self.mistakes().next() else {
            return Ok(());
        };
        let locate = |source: &Source, prefix: &[PathStep]| {
            source.error_at(ErrorKind::Invalid, &[prefix, path].concat(), cause.clone())
        };
        Err(match (&self.document, self.map.patterns.iter().position(|kept| kept.key == *link.0)) {
            (Document::Pattern(_), _) => locate(source, &[]),
            (_, Some(index)) => locate(
                source,
                &[PathStep::Key("patterns"), PathStep::Index(index), PathStep::Key("pattern")],
            ),
            (_, None) => locate(&Source::read(Path::new(&*link.0))?, &[]),
        })
    }
}

fn stage_as_map(pattern: &Pattern) -> Map {
    let stage = &pattern.stage;
    let mut map =
        Map { cells: CellGrid::empty(IVec2::ONE), tunnelling: stage.tunnelling, ..Map::default() };
    let link = map.embed("stage", pattern.clone());
    let (enemy_pattern, weapon) = match stage.fired_by {
        Shooter::Enemy => (link, Link::default()),
        Shooter::Player => (Link::default(), link),
    };
    let phase = Phase { pattern: enemy_pattern, hit_points: 0.0, ..Phase::default() };
    map.enemy_types.push(EnemyType { phases: vec![phase], ..EnemyType::default() });
    map.entities.push(Entity::Enemy(Enemy { position: stage.enemy, ..Enemy::default() }));
    map.player = Player {
        position: stage.player,
        radius: stage.player_radius,
        graze_radius: stage.player_radius + 13.0,
        weapon,
        // Every contact should show, so a hit gives no respite.
        invulnerable_frames: 0,
        mover: PlayerMover::Ship(Ship {
            speed: stage.player_speed,
            focus_speed: stage.focus_speed,
            ..Ship::default()
        }),
        ..Player::default()
    };
    map
}
