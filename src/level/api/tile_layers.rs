//! What a game reads of a level's art.

use std::collections::BTreeMap;

use super::placed::find_property;
use crate::collision::tiles::Flip;
use crate::level::{Level, PropertyValue};
use crate::map::{
    Animations, AutoTiler, LaidTile, Layer, Map, PlacedLayer, TerrainSource, Tile, TileInfo,
    Viewpoint,
};
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// A layer of tiles, or of one image.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "TileLayer")]
pub struct ArtLayer<'a> {
    map: &'a Map,
    layer: &'a Layer,
}

/// One tile of a layer. It is drawn at the size of its pixels, times its `scale`.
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
    /// The size of one of its pixels.
    pub scale: f32,
    /// Multiplies the opacity of its layer.
    pub opacity: f32,
}

/// A terrain that is painted on a layer, such as grass or water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArtTerrain<'a> {
    /// What the designer called it.
    pub name: &'a str,
    /// Its words for the game.
    pub tags: &'a [String],
}

impl Level {
    /// The art layers from back to front, hidden ones included.
    pub fn layers(&self) -> impl Iterator<Item = ArtLayer<'_>> {
        let map = self.map();
        map.layers.iter().map(move |layer| ArtLayer { map, layer })
    }

    /// The red, green and blue behind all layers, if the designer chose any.
    pub fn background(&self) -> Option<[u8; 3]> {
        Some(self.map().background?.0)
    }
}

impl<'a> ArtLayer<'a> {
    /// What the designer called it.
    pub fn name(self) -> &'a str {
        &self.layer.name
    }

    /// Whether it should be drawn.
    pub fn is_visible(self) -> bool {
        self.placed().is_visible()
    }

    /// Whether it is drawn over the player and bullets.
    #[doc(alias = "foreground")]
    pub fn is_in_front(self) -> bool {
        self.layer.in_front
    }

    /// Red, green, blue and opacity, by which its pixels are multiplied.
    pub fn tint(self) -> [u8; 4] {
        let [red, green, blue] = self.layer.tint.map_or([255; 3], |tint| tint.0);
        [red, green, blue, (self.placed().opacity() * 255.0).round() as u8]
    }

    /// Its first property of this name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        find_property(self.map, &self.layer.properties, name)
    }

    /// Its tiles, auto-tiles included, in the order in which to draw them. They are where they were
    /// painted: [`Self::tiles_in`] also moves, repeats and animates them.
    pub fn tiles(self) -> impl Iterator<Item = ArtTile<'a>> {
        let own_images = tiles_with_own_images(self.map);
        let cell_size = self.map.cell_size_of(self.layer);
        AutoTiler::new(self.map, self.layer).all().filter_map(move |(place, laid)| {
            let cell_foot =
                (place + IVec2::Y).as_vec2() * cell_size + Vec2::from(self.layer.offset);
            self.describe(laid, laid.tile, &own_images, cell_foot)
        })
    }

    /// The tiles to draw on a frame, for a camera with these top left and bottom right corners, in
    /// their order. Parallax, drift, repeats and animation are in them. A tile with an image of its own
    /// is listed only while its cell is within 256 px of the camera, unless it names its part.
    pub fn tiles_in(self, camera: [[f32; 2]; 2], frame: u32) -> Vec<ArtTile<'a>> {
        let camera = Aabb::between(camera[0].into(), camera[1].into());
        let own_images = tiles_with_own_images(self.map);
        let animations = Animations::of(self.map);
        let tiler = AutoTiler::new(self.map, self.layer);
        let grid = self.placed().tile_grid(tiler.size(), Viewpoint { camera: camera.min, frame });
        let Some([first, last]) =
            grid.cells_in(camera.grown(reach_px(self.map) + tiler.max_shift_px()))
        else {
            return Vec::new();
        };
        let mut tiles = Vec::new();
        for (first_cell, size) in grid.copies_within(first, last) {
            let first_place = grid.source_of(first_cell);
            for (place, laid) in tiler.tiles_within(first_place, size) {
                let tile = animations.tile_at(laid.tile, frame);
                let cell_foot = grid.area_of(place - first_place + first_cell + IVec2::Y).min;
                tiles.extend(self.describe(laid, tile, &own_images, cell_foot));
            }
        }
        tiles
    }

    /// The image that is drawn under its tiles: a key for [`Level::image`], or if that has none the
    /// path of a file.
    pub fn image(self) -> Option<&'a str> {
        Some(self.layer.image.as_str()).filter(|image| !image.is_empty())
    }

    /// The top left and bottom right corners of each copy of its image that a camera shows on a frame.
    /// `image_size` is the image's width and height in its own pixels.
    pub fn image_areas_in(
        self,
        image_size: [f32; 2],
        camera: [[f32; 2]; 2],
        frame: u32,
    ) -> impl Iterator<Item = [[f32; 2]; 2]> {
        let camera = Aabb::between(camera[0].into(), camera[1].into());
        let image_size = Vec2::from(image_size).max(Vec2::ONE);
        let grid = self.placed().image_grid(image_size, Viewpoint { camera: camera.min, frame });
        let cells = grid.cells_in(camera).filter(|_| self.image().is_some());
        cells.into_iter().flat_map(move |[first, last]| {
            (first.y..=last.y).flat_map(move |y| {
                (first.x..=last.x).map(move |x| grid.area_of(ivec2(x, y)).corners())
            })
        })
    }

    /// How far parallax and drift have moved it on a frame, for a camera with these corners.
    pub fn lag(self, camera: [[f32; 2]; 2], frame: u32) -> [f32; 2] {
        let origin = self.placed().origin(Viewpoint { camera: camera[0].into(), frame });
        (origin.as_vec2() - Vec2::from(self.layer.offset)).into()
    }

    /// The terrain that is painted at a point of the map.
    pub fn terrain_at(self, point: [f32; 2]) -> Option<ArtTerrain<'a>> {
        let within = Vec2::from(point) - Vec2::from(self.layer.offset);
        let place = (within / self.map.cell_size_of(self.layer)).floor().as_ivec2();
        let source = TerrainSource::of(self.map, self.layer);
        let terrain = source.terrain(source.at(place).terrain).filter(|_| within.is_finite())?;
        Some(ArtTerrain { name: &terrain.name, tags: &terrain.tags })
    }

    fn placed(self) -> PlacedLayer<'a> {
        PlacedLayer::new(self.map, self.layer)
    }

    /// Describes a tile in the cell that has this bottom left corner. `tile` is what it shows now.
    fn describe(
        self,
        laid: LaidTile,
        tile: Tile,
        own_images: &BTreeMap<Tile, &'a TileInfo>,
        cell_foot: Vec2,
    ) -> Option<ArtTile<'a>> {
        let own_image = own_images.get(&tile.unflipped()).copied();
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
        let foot = cell_foot + Vec2::from(tileset.offset) + laid.shift();
        Some(ArtTile {
            image: image.as_str(),
            part,
            clear_colour: tileset.transparent.map(|colour| colour.0),
            foot: foot.into(),
            flips_diagonally: tile.flip().has(Flip::DIAGONAL),
            flips_x: tile.flip().has(Flip::HORIZONTAL),
            flips_y: tile.flip().has(Flip::VERTICAL),
            scale: tileset.scale,
            opacity: laid.opacity(self.layer),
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

/// How far any of a map's tiles may reach beyond its cell.
fn reach_px(map: &Map) -> f32 {
    /// The runtime decodes no image, and so does not know its size.
    const WHOLE_IMAGE_PX: f32 = 256.0;
    let mut reach_px = 0.0f32;
    for tileset in &map.tilesets {
        let mut side_px = Vec2::from(tileset.tile_size).max_element();
        for info in tileset.tiles.iter().filter(|info| !info.image.is_none()) {
            side_px = side_px.max(
                info.part.as_ref().map_or(WHOLE_IMAGE_PX, |part| part.size[0].max(part.size[1])),
            );
        }
        reach_px =
            reach_px.max(side_px * tileset.scale + Vec2::from(tileset.offset).abs().max_element());
    }
    reach_px
}
