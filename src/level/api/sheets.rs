//! The images of a level's sprites, for a game to load.

use crate::level::Level;

/// An image that sprites draw from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteSheet<'a> {
    /// The bytes of a PNG file. An export has them for every sheet that could be read.
    pub png: Option<&'a [u8]>,
    /// Without those, the path of its file.
    pub path: &'a str,
}

impl Level {
    /// Every image that a sprite draws from. Load a texture for each, in this order.
    pub fn sprite_sheets(&self) -> impl Iterator<Item = SpriteSheet<'_>> {
        self.program().sheets.iter().map(|sheet| SpriteSheet {
            png: sheet.png.as_ref().map(|png| &*png.0),
            path: sheet.image.as_str(),
        })
    }
}
