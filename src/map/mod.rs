//! The map document: a collision grid, art layers, the player and entities.

mod art;
mod camera;
mod dress;
mod enemy;
mod entity;
mod link;
mod player;
mod property;
#[cfg(feature = "editor")]
mod reshape;
mod route;
mod rows;
mod tile;

use std::collections::BTreeSet;
use std::sync::LazyLock;

pub use art::*;
pub use camera::*;
pub use dress::AutoTiler;
pub use enemy::*;
pub use entity::*;
pub use link::*;
pub use player::*;
pub use property::*;
pub use route::Route;
pub use tile::{Tile, Tiles};

use crate::collision::Tunnelling;
use crate::collision::tiles::{CellGrid, Terrain};
use crate::math::ivec2;
use crate::schema::{Field, Namespace, PathStep, ValidationError, Version, record};

record! {
    /// A level.
    pub struct Map {
        /// The version of the file format.
        version: Version = Version::CURRENT => Field::new("Version").hidden().always_written(),
        /// What the map is called.
        name: String = String::new() => Field::new("Name").section("Map"),
        /// Anything that the next designer should know.
        notes: String = String::new() => Field::new("Notes").multiline(),
        /// The width and height of one cell.
        cell_size: [f32; 2] = [16.0, 16.0] => Field::new("Cell size").number("px", 1.0, 1024.0, 0.1),
        /// What part of the map is on the screen.
        camera: Camera = Camera::Whole => Field::new("Camera").section("Camera"),
        /// How fast things are kept from skipping over each other and through walls.
        tunnelling: Tunnelling = Tunnelling::Swept => Field::new("Tunnelling").section("Collision"),
        /// How many times in each frame the sub-steps mode looks.
        substeps: u32 = 4 => Field::new("Sub-steps").count(2, 64),
        /// Whether the editor and renders draw the collision grid over the art.
        shows_collision: bool = true => Field::new("Drawn"),
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => entity::PROPERTIES.section("For the game"),
        /// The player's start, size, movement and weapon.
        player: Player = Player::default() => Field::new("Player").hidden(),
        /// The kinds of enemy.
        enemy_types: Vec<EnemyType> = Vec::new() => Field::new("Enemy types").items(1000).hidden(),
        /// Enemies, bodies, pickups, markers and regions.
        entities: Vec<Entity> = Vec::new() => Field::new("Entities").items(Map::MAX_ENTITIES).hidden(),
        /// The collision grid: a string for each row, and a character for each cell.
        cells: CellGrid = CellGrid::empty(ivec2(30, 40)) => Field::new("Cells").hidden().always_written(),
        /// What layers draw from.
        tilesets: Vec<Tileset> = Vec::new() => Field::new("Tilesets").items(Tile::MAX_TILESETS as u32).hidden(),
        /// The art, from the back to the front.
        #[serde(deserialize_with = "tile::read_layers")]
        layers: Vec<Layer> = Vec::new() => Field::new("Layers").items(Map::MAX_LAYERS).hidden(),
        /// Patterns kept inside the map rather than in files of their own.
        patterns: Vec<Embedded> = Vec::new() => Field::new("Patterns").items(10_000).namespace(Namespace::Pattern).hidden(),
        /// Images kept inside the map rather than in files of their own.
        images: Vec<EmbeddedImage> = Vec::new() => Field::new("Images").items(100_000).hidden(),
    }
}

impl Map {
    pub const MAX_ENTITIES: u32 = 20_000;
    /// In a pile, each is tested against every other.
    const MAX_BODIES: usize = 5000;
    const MAX_ENEMIES: usize = 100_000;
    pub const MAX_LAYERS: u32 = 256;

    pub fn terrain(&self) -> Terrain {
        Terrain::new(self.cells.clone(), self.cell_size.into())
    }

    /// Of two types with one name, the first counts.
    pub fn type_index(&self, enemy: &Enemy) -> Option<usize> {
        self.enemy_types.iter().position(|kind| kind.name == enemy.kind)
    }

    /// An index that is not there gives the defaults.
    pub fn enemy_type(&self, index: Option<usize>) -> &EnemyType {
        static DEFAULT: LazyLock<EnemyType> = LazyLock::new(EnemyType::default);
        index.and_then(|index| self.enemy_types.get(index)).unwrap_or(&DEFAULT)
    }

    pub fn type_of(&self, enemy: &Enemy) -> &EnemyType {
        self.enemy_type(self.type_index(enemy))
    }

    /// The enemy that a path from the map's root leads into.
    pub fn enemy_at(&self, path: &[PathStep]) -> Option<&Enemy> {
        match path {
            [PathStep::Key("entities"), PathStep::Index(index), ..] => {
                self.entities.get(*index)?.enemy()
            }
            _ => None,
        }
    }

    /// The checks that no single field can make.
    pub fn validate_whole(&self) -> Result<(), ValidationError> {
        let bodies =
            self.entities.iter().filter(|entity| matches!(entity, Entity::Body(_))).count();
        let enemies =
            self.entities.iter().filter_map(Entity::enemy).map(|enemy| enemy.count as usize).sum();
        for (count, what, limit) in [
            (bodies, "bodies", Self::MAX_BODIES),
            (enemies, "enemies in all formations", Self::MAX_ENEMIES),
        ] {
            if count > limit {
                return Err(ValidationError {
                    path: vec![PathStep::Key("entities")],
                    cause: format!("there are {count} {what}, and the limit is {limit}"),
                });
            }
        }
        tile::check_layers(&self.layers)
            .map_err(|cause| ValidationError { path: vec![PathStep::Key("layers")], cause })?;
        let patterns: Vec<&String> = self.patterns.iter().map(|kept| &kept.key).collect();
        for (list, keys) in
            [("patterns", patterns), ("images", self.images.iter().map(|kept| &kept.key).collect())]
        {
            let mut seen = BTreeSet::new();
            if let Some(index) = keys.iter().position(|key| !seen.insert(key)) {
                return Err(ValidationError {
                    path: vec![PathStep::Key(list), PathStep::Index(index), PathStep::Key("key")],
                    cause: format!("two {list} have the key {:?}: rename one", keys[index]),
                });
            }
        }
        Ok(())
    }
}
