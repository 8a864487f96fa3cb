//! The level's layers and sprite sheets, as textures.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use curtainfire::{ArtTile, Level, SpriteFrame};
use macroquad::prelude::*;

use crate::draw::draw_tinted_sprite;

/// Leaving out this much of each side of a tile keeps its neighbours on the sheet from bleeding in.
const INSET_PX: f32 = 0.02;

/// The level's images as textures. Whatever cannot be loaded is left out, or drawn as a plain shape.
pub struct Art {
    /// The images of tilesets and layers by name, each loaded when it is first drawn.
    textures: HashMap<String, Option<Texture2D>>,
    /// A texture for each of the level's sprite sheets, in the same order.
    sprite_sheets: Vec<Option<Texture2D>>,
    /// The room of a project that they are for.
    room: Option<String>,
}

impl Art {
    pub fn load(level: &Level) -> Self {
        let mut sprite_sheets = Vec::new();
        for sheet in level.sprite_sheets() {
            sprite_sheets.push(load_texture(sheet.png, sheet.path, None));
        }
        Self { textures: HashMap::new(), sprite_sheets, room: level.room_name().map(str::to_owned) }
    }

    pub fn is_of_room(&self, level: &Level) -> bool {
        self.room.as_deref() == level.room_name()
    }

    /// The texture that a sprite is cut from, if it was loaded.
    pub fn sheet_of(&self, sprite: SpriteFrame) -> Option<&Texture2D> {
        self.sprite_sheets[sprite.sheet].as_ref()
    }

    /// Draws the layers that lie in front of the player, or those behind. The level works out their
    /// parallax, drift, repeats and animation.
    pub fn draw_layers(
        &mut self,
        level: &Level,
        in_front: bool,
        camera: [[f32; 2]; 2],
        frame: u32,
    ) {
        for (index, layer) in level.layers().enumerate() {
            if !layer.is_visible() || layer.is_in_front() != in_front {
                continue;
            }
            let tint: Color = layer.tint().into();
            if let Some(texture) = layer.image().and_then(|name| self.texture(level, name, None)) {
                for [[left, top], [right, bottom]] in
                    layer.image_areas_in(texture.size().into(), camera, frame)
                {
                    let dest_size = Some(vec2(right - left, bottom - top));
                    draw_texture_ex(
                        texture,
                        left,
                        top,
                        tint,
                        DrawTextureParams { dest_size, ..Default::default() },
                    );
                }
            }
            for tile in layer.tiles_in(camera, frame) {
                if let Some(texture) = self.texture(level, tile.image, tile.clear_colour) {
                    draw_tile(tile, texture, Color { a: tint.a * tile.opacity, ..tint });
                }
            }
            let lag = Vec2::from(layer.lag(camera, frame));
            for placed in level.entities().filter(|placed| placed.layer() == Some(index)) {
                let position = Vec2::from(placed.position()) + lag;
                draw_tinted_sprite(placed.sprite(frame), self, position.into(), tint);
            }
        }
    }

    fn texture(
        &mut self,
        level: &Level,
        name: &str,
        clear_colour: Option<[u8; 3]>,
    ) -> Option<&Texture2D> {
        if !self.textures.contains_key(name) {
            self.textures
                .insert(name.to_owned(), load_texture(level.image(name), name, clear_colour));
        }
        self.textures[name].as_ref()
    }
}

/// Decodes an image, and makes its clear colour transparent. An exported level holds the bytes of its
/// images, and any other names their files.
fn load_texture(
    embedded: Option<&[u8]>,
    path: &str,
    clear_colour: Option<[u8; 3]>,
) -> Option<Texture2D> {
    let bytes = match embedded {
        Some(bytes) => bytes.to_vec(),
        None => std::fs::read(path).ok()?,
    };
    let mut image = Image::from_file_with_format(&bytes, None).ok()?;
    if let Some(clear_colour) = clear_colour {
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

fn draw_tile(tile: ArtTile<'_>, texture: &Texture2D, tint: Color) {
    let whole_image = [0.0, 0.0, texture.width(), texture.height()];
    let [x, y, width, height] = tile.part.unwrap_or(whole_image);
    let size = vec2(width, height) * tile.scale;
    let mut params = DrawTextureParams {
        dest_size: Some(size),
        source: Some(Rect::new(
            x + INSET_PX,
            y + INSET_PX,
            width - 2.0 * INSET_PX,
            height - 2.0 * INSET_PX,
        )),
        flip_x: tile.flips_x,
        flip_y: tile.flips_y,
        ..DrawTextureParams::default()
    };
    let mut turned_size = size;
    if tile.flips_diagonally {
        // Swapping x and y is a mirror and then a quarter turn, which also swaps the other two flips.
        params.rotation = FRAC_PI_2;
        params.flip_x = tile.flips_y;
        params.flip_y = !tile.flips_x;
        turned_size = size.yx();
    }
    // The foot is the bottom left corner of the tile once it has been turned about its centre.
    let centre = Vec2::from(tile.foot) + vec2(turned_size.x, -turned_size.y) / 2.0;
    let corner = centre - size / 2.0;
    draw_texture_ex(texture, corner.x, corner.y, tint, params);
}
