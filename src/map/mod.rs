//! The map document: a collision grid, art layers, the player and entities.

mod animation;
mod assembly;
mod auto_tile;
mod block;
mod boss;
mod camera;
mod cell_rows;
mod diagram;
mod embedded;
mod enemy;
mod entity;
mod entity_type;
mod flag;
mod growing_grid;
mod hero;
#[cfg(feature = "editor")]
mod keys;
mod layer;
mod outcomes;
mod placement;
mod player;
mod player_art;
mod property;
#[cfg(feature = "cli")]
pub mod renumber;
#[cfg(feature = "editor")]
mod reshape;
mod route;
mod rule;
mod rules;
mod scroll;
#[cfg(feature = "editor")]
mod splice;
mod terrain;
mod terrain_rows;
mod tile;
mod tile_block;
mod tile_collision;
mod tile_rows;
mod tileset;
mod validate;
mod variants;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use animation::Animations;
pub use assembly::{Assembly, AssemblyFault, FittedPart};
pub use auto_tile::*;
pub use block::*;
pub use boss::*;
pub use camera::*;
pub use diagram::*;
pub use embedded::Embedded;
pub use enemy::*;
pub use entity::*;
pub use entity_type::*;
pub use flag::Flag;
pub use growing_grid::*;
pub use hero::*;
#[cfg(feature = "editor")]
pub use keys::{pin_keys, settle_keys};
pub use layer::*;
pub use outcomes::{Outcome, Outcomes};
pub use placement::*;
pub use player::*;
pub use player_art::*;
pub use property::*;
pub use route::{BlockRoute, Route};
pub use rule::*;
pub use rules::*;
pub use scroll::*;
#[cfg(feature = "editor")]
pub use splice::wave_clock;
pub use terrain::*;
pub use tile::Tile;
pub use tile_block::*;
pub use tile_collision::TileCollision;
pub use tileset::*;
pub use variants::*;

use crate::collision::Tunnelling;
use crate::collision::tiles::{CellGrid, CollisionMap};
use crate::math::{Aabb, IVec2, Vec2, ivec2};
#[cfg(feature = "editor")]
use crate::pattern::Pattern;
use crate::schema::link::find_image;
pub use crate::schema::link::{EmbeddedImage, Link, Png};
use crate::schema::{Field, Namespace, PROJECT, PathStep, ValidationError, Version, record};
use crate::value::Colour;

record! {
    /// A level.
    pub struct Map {
        /// The lowest version of the file format that has all that it uses.
        version: Version = Version::FIRST => Field::new("Version").hidden().always_written(),
        /// The file of the project that it is a room of.
        project: Link = Link::default() => PROJECT,
        /// What the map is called.
        name: String = String::new() => Field::new("Name").section("Map"),
        /// Anything that the next designer should know.
        notes: String = String::new() => Field::new("Notes").multiline(),
        /// The width and height of one cell.
        cell_size: [f32; 2] = [16.0, 16.0] => Field::new("Cell size").number("px", 1.0, 1024.0, 0.1),
        /// The colour behind all layers.
        background: Option<Colour> = None => Field::new("Background").optional("the game's own", 0.0).since(2),
        /// What part of the map is on the screen.
        camera: Camera = Camera::Whole => Field::new("Camera").section("Camera"),
        /// With the camera's top left corner here, the layers that have parallax lie where they were painted.
        parallax_origin: [f32; 2] = [0.0, 0.0] => Field::new("Parallax from").position().since(2),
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
        /// The other kinds of thing that are placed.
        entity_types: Vec<EntityType> = Vec::new() => Field::new("Entity types").items(1000).hidden().since(2),
        /// The switches that keys turn on and doors wait for.
        flags: Vec<Flag> = Vec::new() => Field::new("Flags").items(Flag::MAX).hidden().since(2),
        /// Enemies, bodies, pickups, markers, regions and blocks.
        entities: Vec<Entity> = Vec::new() => Field::new("Entities").items(Map::MAX_ENTITIES).hidden(),
        /// The collision grid: a string for each row, and a character for each cell.
        cells: CellGrid = CellGrid::empty(ivec2(30, 40)) => Field::new("Cells").hidden().always_written(),
        /// What layers draw from.
        tilesets: Vec<Tileset> = Vec::new() => Field::new("Tilesets").items(Tile::MAX_TILESETS as u32).hidden(),
        /// What is painted on terrain layers.
        terrains: Vec<Terrain> = Vec::new() => Field::new("Terrains").items(TerrainId::MAX_TERRAINS as u32).hidden().since(2),
        /// Blocks of tiles that have been saved to paint with.
        stamps: Vec<SavedStamp> = Vec::new() => Field::new("Stamps").items(256).hidden().since(2),
        /// The groups that layers can be in.
        groups: Vec<LayerGroup> = Vec::new() => Field::new("Groups").items(Map::MAX_LAYERS).hidden().since(2),
        /// The art, from the back to the front.
        #[serde(deserialize_with = "tile_rows::read_layers")]
        layers: Vec<Layer> = Vec::new() => Field::new("Layers").items(Map::MAX_LAYERS).hidden(),
        /// Patterns kept inside the map rather than in files of their own.
        patterns: Vec<Embedded> = Vec::new() => Field::new("Patterns").items(10_000).namespace(Namespace::Pattern).hidden(),
        /// Images kept inside the map rather than in files of their own.
        images: Vec<EmbeddedImage> = Vec::new() => Field::new("Images").items(100_000).hidden(),
    }
}

impl Map {
    pub const MAX_ENTITIES: u32 = 20_000;
    pub const MAX_LAYERS: u32 = 256;

    /// Makes the checks that no single field can make.
    pub fn validate_whole(&self) -> Result<(), ValidationError> {
        validate::check(self)
    }

    /// The rectangle that its cells cover, in pixels.
    pub fn bounds(&self) -> Aabb {
        Aabb { min: Vec2::ZERO, max: self.cells.size().as_vec2() * Vec2::from(self.cell_size) }
    }

    /// Its collision grid, in the form that things collide with.
    pub fn collision_map(&self) -> CollisionMap {
        CollisionMap::new(self.cells.clone(), self.cell_size.into())
    }

    // Enemies

    /// The index of an enemy's type. Of two types with one name, the first counts.
    pub fn type_index(&self, enemy: &Enemy) -> Option<usize> {
        self.enemy_types.iter().position(|kind| kind.name == enemy.kind)
    }

    /// The index of each enemy type by its name, for looking up many.
    pub fn type_indices(&self) -> BTreeMap<&str, usize> {
        let mut indices = BTreeMap::new();
        for (index, kind) in self.enemy_types.iter().enumerate() {
            indices.entry(kind.name.as_str()).or_insert(index);
        }
        indices
    }

    /// The enemy type with this index, or the defaults if there is none.
    pub fn enemy_type(&self, index: Option<usize>) -> &EnemyType {
        static DEFAULT: LazyLock<EnemyType> = LazyLock::new(EnemyType::default);
        index.and_then(|index| self.enemy_types.get(index)).unwrap_or(&DEFAULT)
    }

    /// An enemy's type, or the defaults if it has none.
    pub fn type_of(&self, enemy: &Enemy) -> &EnemyType {
        self.enemy_type(self.type_index(enemy))
    }

    /// A part's type, or the defaults if it has none.
    #[cfg(feature = "editor")]
    pub fn type_of_part(&self, part: &Part) -> &EnemyType {
        self.enemy_type(self.enemy_types.iter().position(|kind| kind.name == part.kind))
    }

    /// The enemy that a path from the map's root leads into.
    pub fn enemy_at(&self, path: &[PathStep]) -> Option<&Enemy> {
        let [PathStep::Key("entities"), PathStep::Index(index), ..] = path else { return None };
        self.entities.get(*index)?.enemy()
    }

    // The camera

    /// Its scroll settings, if it is a stage.
    pub fn scrolling(&self) -> Option<&Scrolling> {
        if let Camera::Scrolling(scrolling) = &self.camera { Some(scrolling) } else { None }
    }

    /// The width and height of what its camera shows.
    #[cfg(feature = "cli")]
    pub fn screen_size(&self) -> Vec2 {
        match &self.camera {
            Camera::Whole => self.bounds().size(),
            Camera::Scrolling(Scrolling { size, .. }) | Camera::Following(Following { size }) => {
                Vec2::from(*size).min(self.bounds().size())
            }
        }
    }

    /// A screen of this size, or of the map's if that is smaller, as near `centre` as it can be.
    pub fn screen_around(&self, centre: Vec2, size: [f32; 2]) -> Aabb {
        let bounds = self.bounds();
        let size = Vec2::from(size).min(bounds.size());
        Aabb::around(centre, size / 2.0).kept_within(bounds)
    }

    /// The line along which its camera scrolls, if it is a stage.
    pub fn rail(&self) -> Option<Rail> {
        Some(Rail::new(self, self.scrolling()?))
    }

    /// Where its camera is on each frame, if it is a stage. This plays the whole scroll.
    pub fn scroll_table(&self) -> Option<ScrollTable> {
        Some(ScrollTable::new(self.rail()?, self.scrolling()?))
    }

    // Entity types

    /// An entity's type, if it has one. Of two with one name, the first counts.
    #[cfg(feature = "cli")]
    pub fn entity_type_of(&self, entity: &Entity) -> Option<&EntityType> {
        let name = entity.type_name()?;
        self.entity_types.iter().find(|kind| kind.name == name)
    }

    /// The index of the entity with this id, which is not 0.
    pub fn entity_with_id(&self, id: u32) -> Option<usize> {
        self.entities.iter().position(|entity| entity.id() == id)
    }

    /// The index of the first flag with this name.
    pub fn flag_index(&self, name: &str) -> Option<usize> {
        self.flags.iter().position(|flag| flag.name == name)
    }

    // Art layers

    /// The first terrain with this name.
    pub fn terrain_called(&self, name: &str) -> Option<TerrainId> {
        self.terrains.iter().position(|terrain| terrain.name == name).map(TerrainId::new)
    }

    /// The index of a layer's group, if it is in one.
    pub fn group_index(&self, layer: &Layer) -> Option<usize> {
        let name = layer.group.as_ref()?;
        self.groups.iter().position(|group| group.name == *name)
    }

    /// The index of the layer whose terrains this one follows, if there is one.
    pub fn followed_index(&self, layer: &Layer) -> Option<usize> {
        let name = layer.terrain.as_ref()?.follows.as_ref()?;
        self.layers.iter().position(|other| other.name == *name)
    }

    /// The layer whose terrains a layer shows: the one that it follows, or else itself.
    pub fn terrain_owner<'a>(&'a self, layer: &'a Layer) -> &'a Layer {
        self.followed_index(layer).map_or(layer, |index| &self.layers[index])
    }

    /// The size of a layer's cells in pixels. One that shows the collision grid always has the map's.
    pub fn cell_size_of(&self, layer: &Layer) -> Vec2 {
        let owner = self.terrain_owner(layer);
        match owner.cell_size {
            Some(own) if !owner.dresses_collision() => own.into(),
            _ => self.cell_size.into(),
        }
    }

    /// Whether a layer's cells are those of the collision grid, so that what is painted on it can
    /// carry collision.
    pub fn is_aligned(&self, layer: &Layer) -> bool {
        self.cell_size_of(layer) == self.cell_size.into()
            && layer.offset == [0.0; 2]
            && PlacedLayer::new(self, layer).is_fixed()
    }

    /// How many of a layer's cells it takes to reach the map's far corner.
    fn cells_to_cover(&self, layer: &Layer) -> IVec2 {
        /// Keeps a rounding error from adding a cell.
        const SLACK: f32 = 1e-3;
        let cells = (self.bounds().size() - Vec2::from(layer.offset)) / self.cell_size_of(layer);
        (cells - SLACK).ceil().as_ivec2().max(IVec2::ONE)
    }

    /// The cells of a layer that cover the map or, if those are past the limits, that have terrain.
    fn coverable_cells(&self, layer: &Layer) -> IVec2 {
        let size = self.cells_to_cover(layer);
        match &layer.terrain {
            _ if Tiles::check_size(size).is_ok() => size,
            Some(terrain) => terrain.cells.0.extent(),
            None => IVec2::ZERO,
        }
    }

    /// The cells of a layer that cover the map, as far as the limits allow, and any that it has beyond.
    #[cfg(feature = "editor")]
    pub fn grid_size_of(&self, layer: &Layer) -> IVec2 {
        let painted = layer.tiles.0.size();
        let terrain = layer.terrain.as_ref().map_or(IVec2::ONE, |terrain| terrain.cells.0.size());
        let size = self.cells_to_cover(layer).max(painted).max(terrain);
        if Tiles::check_size(size).is_ok() { size } else { painted }
    }

    // Embedded patterns and images. Each look-up goes through the list.

    /// The embedded image with this key.
    pub fn embedded_image(&self, key: &str) -> Option<&Png> {
        find_image(&self.images, key)
    }

    /// The index of the embedded pattern with this key.
    #[cfg(feature = "editor")]
    pub fn embedded_index(&self, key: &str) -> Option<usize> {
        self.patterns.iter().position(|embedded| embedded.key == key)
    }

    /// The embedded pattern with this key.
    #[cfg(feature = "editor")]
    pub fn embedded_pattern(&self, key: &str) -> Option<&Pattern> {
        Some(&self.patterns[self.embedded_index(key)?].pattern)
    }

    /// Keeps `pattern` under an unused key like `wanted_key`, and links to it.
    #[cfg(feature = "editor")]
    pub fn embed(&mut self, wanted_key: &str, pattern: Pattern) -> Link {
        let key =
            crate::schema::link::key_for(wanted_key, &pattern, |key| self.embedded_pattern(key));
        let link = Link::to_key(&key);
        if self.embedded_index(&key).is_none() {
            self.patterns.push(Embedded { key, pattern, shared: false });
        }
        link
    }

    // Changes to the whole map

    /// Gives the map another size, and moves all that is on it `by` this many cells.
    #[cfg(feature = "editor")]
    pub fn resize(&mut self, size: IVec2, by: IVec2) -> Result<(), String> {
        reshape::resize(self, size, by)
    }

    /// After a change of the scroll or of entry frames, puts each timed flyer back where it was on
    /// the screen. One that has been moved as well is left alone.
    #[cfg(feature = "editor")]
    pub fn keep_waves_on_screen(&mut self, before: &Self) {
        splice::keep_waves_on_screen(self, before);
    }

    /// Inserts `frames` after frame `at` of the stage's clock, or removes them if that is negative.
    /// Later waves move with the time, and those within a removed span go with it. If `stretches`,
    /// a scrolling map grows or shrinks at the leading edge of the screen to match.
    #[cfg(feature = "editor")]
    pub fn splice_time(&mut self, at: u32, frames: i32, stretches: bool) -> Result<(), String> {
        splice::splice_time(self, splice::Splice { at, frames }, stretches)
    }
}
