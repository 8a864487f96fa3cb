//! What a bullet looks like at present, which its steps and its age may have changed.

use super::pool::{BulletFlags, BulletInfo, Pool};
use crate::math::{Vec2, direction};
use crate::pattern::{Bullet, Shape};
use crate::value::{Colour, Value};

/// What sets one bullet's look apart from its emitter's. `None` stands for whatever the emitter says, so
/// this stays true when that is edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    shape: Option<Shape>,
    colour: Option<Colour>,
    size: Option<f32>,
    /// The unit vector along which it points.
    pub forward: Vec2,
}

impl Look {
    /// Returns the look of the bullet in `row`, which was fired as `spec` says.
    pub fn of(pool: &Pool, row: usize, spec: &Bullet) -> Self {
        let info = &pool.infos[row];
        Self {
            shape: pool.appearance(row).and_then(|appearance| appearance.shape),
            colour: emitters_colour(info, spec).is_none().then(|| colour_of(pool, row, spec)),
            size: emitters_size(info, spec).is_none().then_some(info.size),
            forward: forward_of(pool, row),
        }
    }
}

#[cfg(feature = "cli")]
impl Look {
    pub fn shape(&self, spec: &Bullet) -> Shape {
        self.shape.unwrap_or(spec.shape)
    }

    pub fn colour(&self, spec: &Bullet) -> Colour {
        self.colour.unwrap_or(spec.colour)
    }

    /// Returns the radius to draw.
    pub fn size(&self, spec: &Bullet) -> f32 {
        self.size.unwrap_or_else(|| spec.size.typical(0.0))
    }
}

/// Returns the colour of a bullet, if that is simply its emitter's.
fn emitters_colour(info: &BulletInfo, spec: &Bullet) -> Option<Colour> {
    let has_palette = spec.palette.as_ref().is_some_and(|palette| !palette.colours.is_empty());
    (!has_palette && !info.flags.contains(BulletFlags::RECOLOURED)).then_some(spec.colour)
}

/// Returns the size of a bullet, if that is simply its emitter's.
fn emitters_size(info: &BulletInfo, spec: &Bullet) -> Option<f32> {
    match spec.size {
        Value::Constant(size) if !info.flags.contains(BulletFlags::RESIZED) => Some(size),
        _ => None,
    }
}

/// Gives a bullet the colour and the size that it would have had from an edited emitter.
#[cfg(feature = "editor")]
pub fn restyle(info: &mut BulletInfo, spec: &Bullet) {
    info.colour = emitters_colour(info, spec).unwrap_or(info.colour);
    info.size = emitters_size(info, spec).unwrap_or(info.size);
}

#[inline]
pub fn shape_of(pool: &Pool, row: usize, spec: &Bullet) -> Shape {
    pool.appearance(row).and_then(|appearance| appearance.shape).unwrap_or(spec.shape)
}

#[inline]
pub fn colour_of(pool: &Pool, row: usize, spec: &Bullet) -> Colour {
    if pool.has(row, BulletFlags::COLOURED_BY_AGE)
        && let Some(palette) = &spec.palette
        && let Some(appearance) = pool.appearance(row)
        && let Some(colour) = palette.colour_at(appearance.age.saturating_sub(1), 1)
    {
        return colour;
    }
    pool.infos[row].colour
}

/// Returns the direction of its last move or, if it stands still, of its heading.
#[inline]
pub fn forward_of(pool: &Pool, row: usize) -> Vec2 {
    if let Some(forward) = pool.velocities[row].try_normalize() {
        return forward;
    }
    match pool.motion(row) {
        Some(motion) => direction(motion.heading_deg()),
        None => direction(pool.infos[row].heading_deg),
    }
}
