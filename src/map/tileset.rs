//! Tilesets. The simulation never reads them.

use super::entity::{NAME, PROPERTIES, TAGS};
use super::{Link, Property, Tile};
use crate::collision::tiles::Cell;
use crate::math::{IVec2, Vec2};
use crate::schema::{Field, NameKind, SHARED, choice, record, shareable};
use crate::value::Colour;

const PLACE: Field = Field::new("").count(0, Tile::MAX_SIDE as u32 - 1);

record! {
    /// A sheet of tiles, or a collection of images.
    pub struct Tileset {
        /// What auto-tiled layers call it.
        name: String = String::new() => NAME.defines(NameKind::Tileset).section("Tileset"),
        /// The sheet. The editor reads it again whenever it changes.
        image: Link = Link::default() => Field::new("Image").refers_to(NameKind::Image),
        /// The width and height of one tile.
        tile_size: [f32; 2] = [16.0, 16.0] => Field::new("Tile size").texels(1),
        /// The size of one of its pixels on the map. With 2, tiles of 8 px fill cells of 16.
        scale: f32 = 1.0 => Field::new("Scale").number("×", 0.01, 100.0, 0.005).since(2),
        /// The border around the whole sheet.
        margin: u32 = 0 => Field::new("Margin").texels(0),
        /// The gap between tiles.
        spacing: u32 = 0 => Field::new("Spacing").texels(0),
        /// Shifts every tile from the bottom left corner of its cell.
        offset: [f32; 2] = [0.0, 0.0] => Field::new("Offset").length().signed(),
        /// Pixels of this colour are clear.
        transparent: Option<Colour> = None => Field::new("Clear colour").optional("none", 0.0),
        /// A block of tiles with which a layer can auto-tile the collision grid.
        auto: Option<AutoTiles> = None => Field::new("Auto-tiles").optional("none", 0.0).section("Auto-tiling"),
        /// The tiles that have something to say.
        tiles: Vec<TileInfo> = Vec::new() => Field::new("Tiles").items(100_000).hidden(),
        /// It belongs to the project. A room's file has only its name, which gives it its number there.
        shared: bool = false => SHARED,
    }
}

shareable!(Tileset, Tileset, name);

record! {
    /// Where a tileset's auto-tiles are.
    pub struct AutoTiles {
        /// How many there are.
        set: AutoSet = AutoSet::FortySeven => Field::new("Set"),
        /// The column and row of the block's top left tile.
        first: [f32; 2] = [0.0, 0.0] => PLACE.labelled("First tile"),
    }
}

choice! {
    /// The two usual sets of auto-tiles.
    #[derive(Copy)]
    pub enum AutoSet {
        /// A block of 12 by 4, chosen by sides and corners, in the order of Godot's 3×3 minimal template.
        FortySeven => Field::new("47 tiles"),
        /// A block of 4 by 4, chosen by sides: a column, a row, and 3 by 3 between them.
        Sixteen => Field::new("16 tiles"),
    }
}

record! {
    /// What is known about one tile.
    pub struct TileInfo {
        /// Its column and row in the tileset.
        at: [f32; 2] = [0.0, 0.0] => PLACE.labelled("Place").hidden().always_written(),
        /// Painting the tile paints this too. Slopes and spikes turn with their tile.
        collision: Cell = Cell::Empty => Field::new("Collision").section("Tile"),
        /// An image of its own, instead of its part of the sheet.
        image: Link = Link::default() => Field::new("Own image").refers_to(NameKind::Image),
        /// The part of its own image that it shows.
        part: Option<ImagePart> = None => Field::new("Part").optional("all of it", 0.0),
        /// The tiles that show in its place, one after another.
        animation: Vec<AnimationFrame> = Vec::new() => Field::new("Frame").items(AnimationFrame::MAX_COUNT).section("Animation").since(2),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
    }
}

record! {
    /// A rectangle of an image.
    pub struct ImagePart {
        /// Its top left pixel.
        corner: [f32; 2] = [0.0, 0.0] => Field::new("Corner").texels(0),
        /// Its width and height.
        size: [f32; 2] = [16.0, 16.0] => Field::new("Size").texels(1),
    }
}

record! {
    /// One frame of an animated tile.
    pub struct AnimationFrame {
        /// The column and row of the tile that shows, in the same tileset.
        at: [f32; 2] = [0.0, 0.0] => PLACE.labelled("Tile").always_written(),
        /// How long it shows.
        frames: u32 = 8 => Field::new("For").frames(1),
    }
}

impl AnimationFrame {
    pub const MAX_COUNT: u32 = 256;

    /// Its column and row in the tileset.
    pub fn place(&self) -> IVec2 {
        Vec2::from(self.at).as_ivec2()
    }
}

impl TileInfo {
    /// Its column and row in the tileset.
    pub fn place(&self) -> IVec2 {
        Vec2::from(self.at).as_ivec2()
    }
}

impl Tileset {
    /// The top left corner of a tile on the sheet.
    pub fn corner_of(&self, place: IVec2) -> IVec2 {
        place * self.pitch() + self.margin as i32
    }

    /// The pixels from one tile of the sheet to the next.
    fn pitch(&self) -> IVec2 {
        Vec2::from(self.tile_size).as_ivec2() + self.spacing as i32
    }

    /// How many whole tiles a sheet of this size has.
    pub fn grid_on(&self, sheet_size: IVec2) -> IVec2 {
        // The last tile needs no spacing after it.
        let room = sheet_size - self.margin as i32 + self.spacing as i32;
        (room / self.pitch()).clamp(IVec2::ZERO, IVec2::splat(Tile::MAX_SIDE))
    }

    /// What is known about the tile at `place`. An entry is added if it has none.
    #[cfg(feature = "cli")]
    pub fn info_mut(&mut self, place: IVec2) -> &mut TileInfo {
        match self.tiles.iter().position(|info| info.place() == place) {
            Some(index) => &mut self.tiles[index],
            None => {
                self.tiles.push_mut(TileInfo { at: place.as_vec2().into(), ..TileInfo::default() })
            }
        }
    }
}
