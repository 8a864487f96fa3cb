//! The decoded images of a level's tilesets, layers and sprites.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::{Arc, LazyLock};

use super::bitmap::Bitmap;
use super::decoder::{DecodeImage, Decoder, has_room};
use super::sheets::Sheets;
use super::tile_cache::TileCache;
use crate::file::{Error, LinkedImage};
use crate::level::Level;
use crate::map::{Animations, EmbeddedImage, Link, Map, Role, Tile, TileInfo, Tileset};
use crate::math::{IVec2, Vec2, ivec2};
use crate::schema::link::ImagesByKey;
use crate::value::Colour;

/// Stands in for a tile whose image is missing. It is faint, so that the level can still be read.
static PLACEHOLDER: LazyLock<Arc<Bitmap>> =
    LazyLock::new(|| Bitmap::chequered([40, 12, 38, 64], [10, 4, 12, 64]));

/// Decoded images by their link and the colour that was made clear in them.
type Bitmaps = BTreeMap<(Link, Option<[u8; 3]>), Arc<Bitmap>>;

/// Where a tile's pixels are, and how large it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct TileImage<'a> {
    pub bitmap: &'a Arc<Bitmap>,
    /// The top left of its part of the bitmap.
    pub corner: IVec2,
    /// The size of that part.
    pub texels: IVec2,
    pub size_px: Vec2,
    pub offset_px: Vec2,
}

impl TileImage<'static> {
    /// Returns what is drawn for a tile that has no pixels.
    pub fn placeholder(size_px: Vec2) -> Self {
        let bitmap = &PLACEHOLDER;
        Self { bitmap, corner: IVec2::ZERO, texels: bitmap.size, size_px, offset_px: Vec2::ZERO }
    }
}

/// The images that drawing needs. It is a cache: an update decodes only what is new.
#[derive(Debug, Default)]
pub struct Art {
    decoder: Decoder,
    tilesets: Vec<TilesetArt>,
    /// The images of the layers and of the decorations that may lie on them.
    layer_links: Vec<Link>,
    /// The map's embedded images as they were at the last update.
    embedded: Vec<EmbeddedImage>,
    bitmaps: Bitmaps,
    /// The images of tilesets and layers that could not be read.
    pub failures: BTreeMap<Link, Error>,
    /// Those of them that there was no room for, which are tried again when the others change.
    left_out: BTreeSet<Link>,
    pub sprites: Sheets,
    /// How far any tile may reach beyond its cell.
    pub reach_px: f32,
    pub animations: Animations,
    pub tile_cache: TileCache,
}

impl Art {
    /// Has no images yet, and will decode them in a game's way.
    pub fn decoding_with(decode: DecodeImage) -> Self {
        Self { decoder: Decoder(Some(decode)), ..Self::default() }
    }

    /// Decodes the images of a map's tilesets.
    pub fn of(map: &Map) -> Self {
        let mut art = Self::default();
        art.update(map);
        art
    }

    /// Decodes the images of a level's tilesets and sprites.
    pub fn of_level(level: &Level) -> Self {
        let mut art = Self::default();
        art.update_for(level);
        art
    }

    /// Brings all of its images up to date with a level, which may be another than the last.
    pub fn update_for(&mut self, level: &Level) {
        self.update(level.map());
        self.update_sprites(level);
    }

    pub fn update_sprites(&mut self, level: &Level) {
        self.sprites.update(&level.program().sheets, self.decoder);
    }

    /// Lists the images of tilesets and sprites that could not be read.
    pub fn all_failures(&self) -> impl Iterator<Item = (&Link, &Error)> {
        let sprites = self.sprites.failures().filter(|(link, _)| !self.failures.contains_key(link));
        self.failures.iter().chain(sprites)
    }

    /// Makes the next update read this image again.
    pub fn forget(&mut self, link: &Link) {
        self.bitmaps.retain(|(known, _), _| known != link);
        self.failures.remove(link);
        self.sprites.forget(link);
        self.tilesets.clear();
        self.layer_links.clear();
    }

    /// Brings the images of tilesets and layers up to date with a map, and drops those that it no longer uses.
    pub fn update(&mut self, map: &Map) {
        let decorations = map.entity_types.iter().filter(|kind| kind.role == Role::Decoration);
        let pictures =
            decorations.filter_map(|kind| kind.sprite.as_ref()).map(|sprite| &sprite.image);
        let layer_links = map
            .layers
            .iter()
            .map(|layer| &layer.image)
            .chain(pictures)
            .filter(|link| !link.is_none());
        if self.embedded != map.images {
            // A key may now stand for another image.
            self.embedded.clone_from(&map.images);
            self.bitmaps.clear();
            self.failures.clear();
        } else if self.tilesets.iter().map(|art| &art.tileset).eq(&map.tilesets)
            && self.layer_links.iter().eq(layer_links.clone())
        {
            return;
        }
        for link in mem::take(&mut self.left_out) {
            self.failures.remove(&link);
        }
        let mut loader = ImageLoader {
            embedded: ImagesByKey::of(&map.images),
            decoder: self.decoder,
            old_bitmaps: mem::take(&mut self.bitmaps),
            old_failures: mem::take(&mut self.failures),
            bitmaps: &mut self.bitmaps,
            held_bytes: 0,
            failures: &mut self.failures,
            left_out: &mut self.left_out,
        };
        self.tilesets =
            map.tilesets.iter().map(|tileset| TilesetArt::new(tileset, &mut loader)).collect();
        self.layer_links = layer_links.cloned().collect();
        for link in &self.layer_links {
            loader.load(link, None);
        }
        self.animations = Animations::of(map);
        self.tile_cache.clear();
        self.reach_px = self.tilesets.iter().map(TilesetArt::reach_px).fold(0.0, f32::max);
    }

    /// Returns the pixels of a layer's or a decoration's image, if it could be read.
    pub fn layer_image(&self, link: &Link) -> Option<&Arc<Bitmap>> {
        self.bitmaps.get(&(link.clone(), None))
    }

    /// Returns the size in pixels of a tileset's sheet, unless it has none.
    pub fn sheet_size(&self, tileset: usize) -> Option<IVec2> {
        Some(self.tilesets.get(tileset)?.sheet.as_ref()?.size)
    }

    /// Returns the columns and rows that hold all of a tileset's tiles.
    pub fn grid_of(&self, tileset: usize) -> IVec2 {
        let Some(art) = self.tilesets.get(tileset) else { return IVec2::ZERO };
        let ends = art.own_images.keys().map(|&place| IVec2::from(place) + 1);
        ends.fold(art.grid, IVec2::max)
    }

    /// Returns a tile's image, unless it has no pixels.
    pub fn tile_image(&self, tile: Tile) -> Option<TileImage<'_>> {
        self.tilesets.get(tile.tileset()?)?.image_at(tile.place())
    }

    /// Returns one colour that stands for a tile from afar.
    pub fn mean(&self, tile: Tile) -> [u8; 4] {
        let Some(index) = tile.tileset() else { return [0; 4] };
        let place = tile.place();
        if let Some(art) = self.tilesets.get(index)
            && place.cmplt(art.grid).all()
        {
            return art.means[(place.y * art.grid.x + place.x) as usize];
        }
        match self.tile_image(tile) {
            Some(image) => image.bitmap.mean(image.corner, image.texels),
            None => PLACEHOLDER.pixels[0],
        }
    }
}

/// Supplies images during one update, and carries those that are still wanted over from the last.
struct ImageLoader<'a> {
    embedded: ImagesByKey<'a>,
    decoder: Decoder,
    old_bitmaps: Bitmaps,
    old_failures: BTreeMap<Link, Error>,
    bitmaps: &'a mut Bitmaps,
    /// What `bitmaps` take together.
    held_bytes: usize,
    failures: &'a mut BTreeMap<Link, Error>,
    left_out: &'a mut BTreeSet<Link>,
}

impl ImageLoader<'_> {
    /// Returns an image, with the colour `transparent` made clear. If it cannot be read, this records why.
    fn load(&mut self, link: &Link, transparent: Option<Colour>) -> Option<Arc<Bitmap>> {
        if link.is_none() || self.failures.contains_key(link) {
            return None;
        }
        let transparent = transparent.map(|colour| colour.0);
        let key = (link.clone(), transparent);
        let loaded = if let Some(bitmap) = self.bitmaps.get(&key).or(self.old_bitmaps.get(&key)) {
            Ok(bitmap.clone())
        } else if let Some(error) = self.old_failures.remove(link) {
            Err(error)
        } else {
            if !has_room(self.held_bytes) {
                self.left_out.insert(link.clone());
            }
            LinkedImage::read(link, self.embedded.get(link))
                .and_then(|image| self.decoder.decode(&image, transparent, self.held_bytes))
        };
        match loaded {
            Ok(bitmap) => {
                if self.bitmaps.insert(key, bitmap.clone()).is_none() {
                    self.held_bytes += bitmap.size_bytes();
                }
                Some(bitmap)
            }
            Err(error) => {
                self.failures.insert(link.clone(), error);
                None
            }
        }
    }
}

/// The images of one tileset.
#[derive(Debug)]
struct TilesetArt {
    /// The tileset as it was when these were loaded.
    tileset: Tileset,
    sheet: Option<Arc<Bitmap>>,
    /// The columns and rows of whole tiles on the sheet.
    grid: IVec2,
    /// The mean colour of each of those tiles, row by row.
    means: Vec<[u8; 4]>,
    /// The images of the tiles that have their own, by column and row.
    own_images: BTreeMap<[i32; 2], OwnImage>,
}

impl TilesetArt {
    fn new(tileset: &Tileset, loader: &mut ImageLoader<'_>) -> Self {
        let sheet = loader.load(&tileset.image, tileset.transparent);
        let mut grid = IVec2::ZERO;
        let mut means = Vec::new();
        if let Some(sheet) = &sheet {
            grid = tileset.grid_on(sheet.size);
            let tile_size = Vec2::from(tileset.tile_size).as_ivec2();
            for y in 0..grid.y {
                for x in 0..grid.x {
                    means.push(sheet.mean(tileset.corner_of(ivec2(x, y)), tile_size));
                }
            }
        }
        let mut own_images = BTreeMap::new();
        for info in &tileset.tiles {
            if let Some(bitmap) = loader.load(&info.image, tileset.transparent) {
                own_images.insert(info.place().into(), OwnImage::new(bitmap, info));
            }
        }
        Self { tileset: tileset.clone(), sheet, grid, means, own_images }
    }

    fn image_at(&self, place: IVec2) -> Option<TileImage<'_>> {
        let offset_px = Vec2::from(self.tileset.offset);
        let image = |bitmap, corner, texels: IVec2| TileImage {
            bitmap,
            corner,
            texels,
            size_px: texels.as_vec2() * self.tileset.scale,
            offset_px,
        };
        if let Some(own) = self.own_images.get(&place.to_array()) {
            let offset_px = offset_px - Vec2::Y * own.missing_rows as f32 * self.tileset.scale;
            return Some(TileImage { offset_px, ..image(&own.bitmap, own.corner, own.size) });
        }
        if !place.cmplt(self.grid).all() {
            return None;
        }
        let tile_size = Vec2::from(self.tileset.tile_size).as_ivec2();
        Some(image(self.sheet.as_ref()?, self.tileset.corner_of(place), tile_size))
    }

    /// Returns how far any of its tiles may reach beyond its cell.
    fn reach_px(&self) -> f32 {
        let own_sizes = self.own_images.values().map(|own| own.size.as_vec2());
        let largest = own_sizes.fold(Vec2::from(self.tileset.tile_size), Vec2::max);
        largest.max_element() * self.tileset.scale
            + Vec2::from(self.tileset.offset).abs().max_element()
    }
}

/// The part of an image that one tile uses in place of its tileset's sheet.
#[derive(Debug)]
struct OwnImage {
    bitmap: Arc<Bitmap>,
    corner: IVec2,
    size: IVec2,
    /// How far the part reaches below the image. The tile is clear there.
    missing_rows: i32,
}

impl OwnImage {
    /// Cuts the tile's part down to what the image has.
    fn new(bitmap: Arc<Bitmap>, info: &TileInfo) -> Self {
        let Some(part) = &info.part else {
            return Self { corner: IVec2::ZERO, size: bitmap.size, missing_rows: 0, bitmap };
        };
        let corner = Vec2::from(part.corner).as_ivec2().min(bitmap.size - 1);
        let size = Vec2::from(part.size).as_ivec2().min(bitmap.size - corner);
        Self { bitmap, corner, size, missing_rows: part.size[1] as i32 - size.y }
    }
}
