//! The level's tiles and sprite sheets, as textures.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use curtainfire::{ArtTile, Level, SpriteFrame};
use macroquad::prelude::*;

/// The level's images as textures. Whatever cannot be loaded is left out, or drawn as a plain shape.
pub struct Art {
    pub layers: Vec<TileLayer>,
    /// A texture for each of the level's sprite sheets, in the same order.
    sprite_sheets: Vec<Option<Texture2D>>,
}

impl Art {
    pub fn load(level: &Level) -> Self {
        let mut layers = Vec::new();
        let mut tilesets = HashMap::new();
        for layer in level.layers().filter(|layer| layer.is_visible()) {
            let mut tiles = Vec::new();
            for tile in layer.tiles() {
                let tileset =
                    tilesets.entry(tile.image).or_insert_with(|| load_tileset(level, tile));
                if let Some(texture) = tileset {
                    tiles.push(PlacedTile::new(texture.clone(), tile));
                }
            }
            let tint = layer.tint().into();
            layers.push(TileLayer { is_in_front: layer.is_in_front(), tint, tiles });
        }

        let mut sprite_sheets = Vec::new();
        for sheet in level.sprite_sheets() {
            let image = load_image(sheet.png, sheet.path);
            sprite_sheets.push(image.map(|image| Texture2D::from_image(&image)));
        }
        Self { layers, sprite_sheets }
    }

    pub fn has_tiles(&self) -> bool {
        self.layers.iter().any(|layer| !layer.tiles.is_empty())
    }

    /// The texture that a sprite is cut from, if it was loaded.
    pub fn sheet_of(&self, sprite: SpriteFrame) -> Option<&Texture2D> {
        self.sprite_sheets[sprite.sheet].as_ref()
    }
}

/// Decodes an image. An exported level holds the bytes of its images, and any other names their files.
fn load_image(embedded: Option<&[u8]>, path: &str) -> Option<Image> {
    let bytes = match embedded {
        Some(bytes) => bytes.to_vec(),
        None => std::fs::read(path).ok()?,
    };
    Image::from_file_with_format(&bytes, None).ok()
}

/// Loads the image that a tile is cut from, and makes its clear colour transparent.
fn load_tileset(level: &Level, tile: ArtTile<'_>) -> Option<Texture2D> {
    let mut image = load_image(level.image(tile.image), tile.image)?;
    if let Some(clear_colour) = tile.clear_colour {
        for pixel in image.get_image_data_mut() {
            if pixel[..3] == clear_colour {
                *pixel = [0; 4];
            }
        }
    }
    let texture = Texture2D::from_image(&image);
    texture.set_filter(FilterMode::Nearest);
    Some(texture)
}

/// One layer of the map's art.
pub struct TileLayer {
    /// Whether it covers the player, enemies and bullets.
    pub is_in_front: bool,
    tint: Color,
    tiles: Vec<PlacedTile>,
}

impl TileLayer {
    pub fn draw(&self, view: Rect) {
        for PlacedTile { texture, area, params } in &self.tiles {
            if area.overlaps(&view) {
                draw_texture_ex(texture, area.x, area.y, self.tint, params.clone());
            }
        }
    }
}

/// A tile in the form that macroquad draws.
struct PlacedTile {
    texture: Texture2D,
    /// Where it goes on the map, before it is turned about its centre.
    area: Rect,
    params: DrawTextureParams,
}

impl PlacedTile {
    /// Leaving out this much of each side keeps the tileset's neighbouring tiles from bleeding in.
    const INSET_PX: f32 = 0.02;

    fn new(texture: Texture2D, tile: ArtTile<'_>) -> Self {
        let whole_image = [0.0, 0.0, texture.width(), texture.height()];
        let [x, y, width, height] = tile.part.unwrap_or(whole_image);
        let inset = Self::INSET_PX;
        let mut params = DrawTextureParams {
            dest_size: Some(vec2(width, height)),
            source: Some(Rect::new(
                x + inset,
                y + inset,
                width - 2.0 * inset,
                height - 2.0 * inset,
            )),
            flip_x: tile.flips_x,
            flip_y: tile.flips_y,
            ..DrawTextureParams::default()
        };
        let mut turned_size = vec2(width, height);
        if tile.flips_diagonally {
            // Swapping x and y is a mirror and then a quarter turn, which also swaps the other two flips.
            params.rotation = FRAC_PI_2;
            params.flip_x = tile.flips_y;
            params.flip_y = !tile.flips_x;
            turned_size = vec2(height, width);
        }
        // The foot is the bottom left corner of the tile once it has been turned.
        let centre = Vec2::from(tile.foot) + vec2(turned_size.x, -turned_size.y) / 2.0;
        let area = Rect::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height);
        Self { texture, area, params }
    }
}
