//! What a game reads of the designer's own art for bullets and enemies.

use crate::level::Level;
use crate::map::Hull;
use crate::math::heading_deg;
use crate::pattern::Sprite;
use crate::sim::ids::Id;
use crate::sim::world::World;

/// The tint that leaves an image as it is.
const WHITE: [u8; 3] = [255; 3];

/// An image that sprites draw from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteSheet<'a> {
    /// The bytes of a PNG file. An export has them for every sheet that could be read.
    pub png: Option<&'a [u8]>,
    /// Without those, the path of its file.
    pub path: &'a str,
}

/// How to draw a bullet or an enemy on this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteFrame {
    /// Its place among the level's [sheets](Level::sprite_sheets).
    pub sheet: usize,
    /// The x, y, width and height of its part of that image.
    pub part: [f32; 4],
    /// The point of that part that lies on the position, as a share of its size.
    pub pivot: [f32; 2],
    /// The size of one of its pixels.
    pub scale: f32,
    /// Clockwise about the pivot, in degrees.
    pub rotation: f32,
    /// Red, green and blue, by which its pixels are multiplied.
    pub tint: [u8; 3],
    /// It adds light, and hides nothing behind it.
    pub is_additive: bool,
}

impl SpriteFrame {
    /// Picks the part of a sprite's animation for this frame. The heading is asked for only if the
    /// sprite turns with it.
    pub(super) fn of(
        sprite: &Sprite,
        sheet: usize,
        frame: u32,
        heading_deg: impl FnOnce() -> f32,
        colour: [u8; 3],
    ) -> Self {
        Self {
            sheet,
            part: sprite.frame_rect(sprite.frame_at(frame)),
            pivot: sprite.pivot,
            scale: sprite.scale,
            rotation: sprite.faces.map_or(0.0, |faces_deg| heading_deg() - faces_deg),
            tint: if sprite.tinted { colour } else { WHITE },
            is_additive: sprite.additive,
        }
    }
}

impl Level {
    /// Every image that a bullet or an enemy draws from. Load a texture for each, in this order.
    pub fn sprite_sheets(&self) -> impl Iterator<Item = SpriteSheet<'_>> {
        let level = self;
        level.program().sheets.iter().map(|sheet| SpriteSheet {
            png: sheet.png.as_ref().map(|png| &*png.0),
            path: sheet.image.as_str(),
        })
    }
}

impl World {
    /// Returns the part of the designer's art for a bullet of this emitter, if that has any.
    #[cfg(feature = "cli")]
    pub(crate) fn sprite_of(&self, emitter: usize, look: crate::sim::Look) -> Option<SpriteFrame> {
        let emitter = self.level.program().emitters.get(emitter)?;
        let sprite = emitter.spec.bullet.sprite.as_ref()?;
        let heading = || heading_deg(look.forward);
        Some(SpriteFrame::of(
            sprite,
            emitter.sheet?,
            self.frame,
            heading,
            look.colour(&emitter.spec.bullet).0,
        ))
    }

    /// The designer's own art for a live enemy.
    pub fn enemy_sprite(&self, enemy: Id) -> Option<SpriteFrame> {
        let level = &self.level;
        let enemy = self.actors.enemies.get(enemy)?;
        let type_index = enemy.type_index(level)?;
        let sheet = level.enemy_sheets()[type_index]?;
        let kind = enemy.kind(level);
        let sprite = kind.sprite.as_ref()?;
        let towards = if kind.hull == Hull::Turret {
            self.actors.player.centre() - enemy.circle.centre
        } else {
            enemy.last_move
        };
        Some(SpriteFrame::of(sprite, sheet, enemy.age, || heading_deg(towards), kind.colour.0))
    }
}
