//! What a game reads of a level's art.

use std::collections::BTreeMap;

use super::placed::find_property;
use crate::collision::tiles::Flip;
use crate::level::{Level, PropertyValue};
use crate::map::{AutoTiler, Layer, Map, Tile, TileInfo};
use crate::math::{IVec2, Vec2};

/// A layer of tiles.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "TileLayer")]
pub struct ArtLayer<'a> {
    map: &'a Map,
    layer: &'a Layer,
}

/// One tile of a layer. It is drawn at the size of its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Tile")]
pub struct ArtTile<'a> {
    /// A key for [`Level::image`], or if that has none the path of a file.
    pub image: &'a str,
    /// The x, y, width and height of its part of the image, or `None` for all of it.
    #[doc(alias = "source_rect")]
    pub part: Option<[f32; 4]>,
    /// Pixels of this colour are clear.
    #[doc(alias = "color_key")]
    #[doc(alias = "transparent")]
    pub clear_colour: Option<[u8; 3]>,
    /// Where its bottom left corner is on the map, once it has been flipped.
    #[doc(alias = "position")]
    #[doc(alias = "bottom_left")]
    pub foot: [f32; 2],
    /// Its x and y are swapped, before the other two flips.
    pub flips_diagonally: bool,
    /// It is mirrored left to right.
    pub flips_x: bool,
    /// It is mirrored top to bottom.
    pub flips_y: bool,
}

impl Level {
    /// The art layers from back to front, hidden ones included.
    pub fn layers(&self) -> impl Iterator<Item = ArtLayer<'_>> {
        let map = self.map();
        map.layers.iter().map(move |layer| ArtLayer { map, layer })
    }
}

impl<'a> ArtLayer<'a> {
    /// What the designer called it.
    pub fn name(self) -> &'a str {
        &self.layer.name
    }

    /// Whether it should be drawn.
    pub fn is_visible(self) -> bool {
        self.layer.visible
    }

    /// Whether it is drawn over the player and bullets.
    #[doc(alias = "foreground")]
    pub fn is_in_front(self) -> bool {
        self.layer.in_front
    }

    /// Red, green, blue and opacity, by which its pixels are multiplied.
    pub fn tint(self) -> [u8; 4] {
        let [red, green, blue] = self.layer.tint.map_or([255; 3], |tint| tint.0);
        [red, green, blue, (self.layer.opacity * 255.0).round() as u8]
    }

    /// Its first property of this name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        find_property(&self.layer.properties, name)
    }

    /// Its tiles, auto-tiles included, in the order in which to draw them.
    pub fn tiles(self) -> impl Iterator<Item = ArtTile<'a>> {
        let tiler = AutoTiler::new(self.map, self.layer);
        let own_images = tiles_with_own_images(self.map);
        let size = tiler.size();
        let order = self.layer.order.flip();
        (0..size.element_product()).filter_map(move |at| {
            let place = order.place_after(IVec2::new(at % size.x, at / size.x), size);
            let tile = tiler.tile(place);
            self.describe(tile, own_images.get(&tile.unflipped()).copied(), place)
        })
    }

    /// Describes the tile at `place`. `own_image` is its entry in its tileset, if that has an image.
    fn describe(
        self,
        tile: Tile,
        own_image: Option<&'a TileInfo>,
        place: IVec2,
    ) -> Option<ArtTile<'a>> {
        let tileset = self.map.tilesets.get(tile.tileset()?)?;
        let image = own_image.map_or(&tileset.image, |info| &info.image);
        if image.is_none() {
            return None;
        }
        let rectangle = |[x, y]: [f32; 2], [width, height]: [f32; 2]| [x, y, width, height];
        let part = match own_image {
            Some(info) => info.part.as_ref().map(|part| rectangle(part.corner, part.size)),
            None => {
                let corner = tileset.corner_of(tile.place()).as_vec2();
                Some(rectangle(corner.into(), tileset.tile_size))
            }
        };
        let cell_foot = (place + IVec2::Y).as_vec2() * self.map.cell_size_of(self.layer);
        let foot = cell_foot + Vec2::from(self.layer.offset) + Vec2::from(tileset.offset);
        Some(ArtTile {
            image: image.as_str(),
            part,
            clear_colour: tileset.transparent.map(|colour| colour.0),
            foot: foot.into(),
            flips_diagonally: tile.flip().has(Flip::DIAGONAL),
            flips_x: tile.flip().has(Flip::HORIZONTAL),
            flips_y: tile.flip().has(Flip::VERTICAL),
        })
    }
}

/// The first entry of each tile that has an image of its own.
fn tiles_with_own_images(map: &Map) -> BTreeMap<Tile, &TileInfo> {
    let mut entries = BTreeMap::new();
    for (index, tileset) in map.tilesets.iter().enumerate() {
        for info in tileset.tiles.iter().filter(|info| !info.image.is_none()) {
            entries.entry(Tile::new(index, info.place())).or_insert(info);
        }
    }
    entries
}
