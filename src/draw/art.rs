//! The decoded images of a map's tilesets.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use super::Sheets;
use crate::file::{Error, decode_image};
use crate::level::Scene;
use crate::map::{EmbeddedImage, Link, Map, Tile, TileInfo, Tileset};
use crate::math::{IVec2, Vec2, ivec2};

/// sRGB with premultiplied alpha, row by row.
#[derive(Debug)]
pub struct Bitmap {
    /// No two have the same, so it can name a texture.
    pub id: u64,
    pub size: IVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Bitmap {
    pub fn new(size: IVec2, pixels: Vec<[u8; 4]>) -> Arc<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: MADE.fetch_add(1, Relaxed), size, pixels })
    }

    pub fn of(image: &image::RgbaImage, transparent: Option<[u8; 3]>) -> Arc<Self> {
        let pixels = image.pixels().map(|&image::Rgba([red, green, blue, alpha])| {
            if transparent == Some([red, green, blue]) {
                [0; 4]
            } else {
                multiplied([red, green, blue, 255], [alpha; 4])
            }
        });
        Self::new(ivec2(image.width() as i32, image.height() as i32), pixels.collect())
    }

    pub fn at(&self, place: IVec2) -> [u8; 4] {
        self.pixels[(place.y * self.size.x + place.x) as usize]
    }

    /// From a few of the pixels of a part.
    fn mean(&self, corner: IVec2, size: IVec2) -> [u8; 4] {
        let samples: [_; 16] = std::array::from_fn(|at| {
            self.at(corner + size * (ivec2(at as i32 % 4, at as i32 / 4) * 2 + 1) / 8)
        });
        [0, 1, 2, 3].map(|channel| {
            (samples.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / 16) as u8
        })
    }
}

pub fn multiplied(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    [0, 1, 2, 3].map(|channel| ((u32::from(a[channel]) * u32::from(b[channel]) + 127) / 255) as u8)
}

/// Stands in for a tile whose image is missing. It is faint, so that the level can still be read.
static PLACEHOLDER: LazyLock<Arc<Bitmap>> = LazyLock::new(|| {
    let pink = [40, 12, 38, 64];
    let dark = [10, 4, 12, 64];
    Bitmap::new(IVec2::splat(2), vec![pink, dark, dark, pink])
});

/// Where a tile's pixels are, and how large it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    pub bitmap: &'a Arc<Bitmap>,
    pub corner: IVec2,
    pub texels: IVec2,
    pub size_px: Vec2,
    pub offset_px: Vec2,
}

#[derive(Debug)]
struct Sheet {
    tileset: Tileset,
    bitmap: Option<Arc<Bitmap>>,
    /// Its whole tiles.
    grid: IVec2,
    /// Of each of those, row by row.
    means: Vec<[u8; 4]>,
    /// Each with the corner and size of the part that is used.
    own_images: BTreeMap<[i32; 2], (Arc<Bitmap>, IVec2, IVec2)>,
}

#[derive(Debug, Default)]
pub struct Art {
    sheets: Vec<Sheet>,
    embedded: Vec<EmbeddedImage>,
    /// By link and clear colour.
    bitmaps: BTreeMap<(Link, Option<[u8; 3]>), Arc<Bitmap>>,
    pub failures: BTreeMap<Link, Error>,
    pub sprites: Sheets,
    /// How far any tile may reach beyond its cell.
    pub reach_px: f32,
}

impl Art {
    pub fn of(map: &Map) -> Self {
        let mut art = Self::default();
        art.update(map);
        art
    }

    /// With the sprites.
    pub fn of_scene(scene: &Scene) -> Self {
        let mut art = Self::of(&scene.map);
        art.sprites.update(&scene.program.sheets);
        art
    }

    pub fn all_failures(&self) -> impl Iterator<Item = (&Link, &Error)> {
        let sprites = self.sprites.failures().filter(|(link, _)| !self.failures.contains_key(link));
        self.failures.iter().chain(sprites)
    }

    /// Has the next update read this image again.
    pub fn forget(&mut self, link: &Link) {
        self.bitmaps.retain(|(known, _), _| known != link);
        self.failures.remove(link);
        self.sprites.forget(link);
        self.sheets.clear();
    }

    /// Reads only the images that it has not got.
    pub fn update(&mut self, map: &Map) {
        if self.embedded != map.images {
            *self = Self {
                embedded: map.images.clone(),
                sprites: std::mem::take(&mut self.sprites),
                ..Self::default()
            };
        } else if self.sheets.iter().map(|sheet| &sheet.tileset).eq(&map.tilesets) {
            return;
        }
        let known = std::mem::take(&mut self.bitmaps);
        let mut failed = std::mem::take(&mut self.failures);
        let mut load = |link: &Link, tileset: &Tileset| {
            let key = (link.clone(), tileset.transparent.map(|colour| colour.0));
            if link.is_none() || self.failures.contains_key(link) {
                return None;
            }
            let loaded = match (self.bitmaps.get(&key).or(known.get(&key)), failed.remove(link)) {
                (Some(bitmap), _) => Ok(bitmap.clone()),
                (None, Some(error)) => Err(error),
                (None, None) => decode_image(map, link).map(|image| Bitmap::of(&image, key.1)),
            };
            loaded
                .inspect(|bitmap| _ = self.bitmaps.insert(key, bitmap.clone()))
                .map_err(|error| self.failures.insert(link.clone(), error))
                .ok()
        };
        let sheets = map.tilesets.iter().map(|tileset| {
            let bitmap = load(&tileset.image, tileset);
            let size = Vec2::from(tileset.tile_size).as_ivec2();
            let grid = bitmap.as_ref().map_or(IVec2::ZERO, |bitmap| tileset.grid_on(bitmap.size));
            let mean = |at: i32| {
                Some(
                    bitmap.as_ref()?.mean(tileset.corner_of(ivec2(at % grid.x, at / grid.x)), size),
                )
            };
            let own_image = |info: &TileInfo| {
                let image = load(&info.image, tileset)?;
                let [corner, size] = info.part.as_ref().map_or([IVec2::ZERO, image.size], |part| {
                    [part.corner, part.size].map(|pair| Vec2::from(pair).as_ivec2())
                });
                let corner = corner.min(image.size - 1);
                Some((info.place().into(), (image.clone(), corner, size.min(image.size - corner))))
            };
            let own_images = tileset.tiles.iter().filter_map(own_image).collect();
            Sheet {
                tileset: tileset.clone(),
                means: (0..grid.element_product()).filter_map(mean).collect(),
                bitmap,
                grid,
                own_images,
            }
        });
        self.sheets = sheets.collect();
        let reach = |sheet: &Sheet| {
            let sizes = sheet.own_images.values().map(|(.., size)| size.as_vec2());
            sizes.fold(Vec2::from(sheet.tileset.tile_size), Vec2::max).max_element()
                + Vec2::from(sheet.tileset.offset).abs().max_element()
        };
        self.reach_px = self.sheets.iter().map(reach).fold(0.0, f32::max);
    }

    /// The size of a tileset's sheet, in pixels, unless it has none.
    pub fn sheet_size(&self, tileset: usize) -> Option<IVec2> {
        Some(self.sheets.get(tileset)?.bitmap.as_ref()?.size)
    }

    /// The columns and rows that hold all of a tileset's tiles.
    pub fn grid_of(&self, tileset: usize) -> IVec2 {
        self.sheets.get(tileset).map_or(IVec2::ZERO, |sheet| {
            sheet
                .own_images
                .keys()
                .map(|&place| IVec2::from(place) + 1)
                .fold(sheet.grid, IVec2::max)
        })
    }

    /// `None` for a tile that has no pixels.
    pub fn look(&self, tile: Tile) -> Option<Look<'_>> {
        let sheet = self.sheets.get(tile.tileset()?)?;
        let place = tile.place();
        let (bitmap, corner, texels) = match sheet.own_images.get(&place.to_array()) {
            Some((image, corner, size)) => (image, *corner, *size),
            None => (
                sheet.bitmap.as_ref().filter(|_| place.cmplt(sheet.grid).all())?,
                sheet.tileset.corner_of(place),
                Vec2::from(sheet.tileset.tile_size).as_ivec2(),
            ),
        };
        Some(Look {
            bitmap,
            corner,
            texels,
            size_px: texels.as_vec2(),
            offset_px: sheet.tileset.offset.into(),
        })
    }

    pub fn placeholder(size_px: Vec2) -> Look<'static> {
        Look {
            bitmap: &PLACEHOLDER,
            corner: IVec2::ZERO,
            texels: PLACEHOLDER.size,
            size_px,
            offset_px: Vec2::ZERO,
        }
    }

    /// One colour that stands for a tile from afar.
    pub fn mean(&self, tile: Tile) -> [u8; 4] {
        let Some(index) = tile.tileset() else {
            return [0; 4];
        };
        match (self.sheets.get(index), tile.place()) {
            (Some(sheet), place) if place.cmplt(sheet.grid).all() => {
                sheet.means[(place.y * sheet.grid.x + place.x) as usize]
            }
            _ => self
                .look(tile)
                .map_or(PLACEHOLDER.pixels[0], |look| look.bitmap.mean(look.corner, look.texels)),
        }
    }
}
