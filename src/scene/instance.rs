//! One textured quad.

use crate::math::{Aabb, Vec2};

/// A part of a texture, drawn on a parallelogram. It has the same layout in C, and may be either way round,
/// so draw it without culling.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "editor", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Instance {
    /// Where the top left of the part goes.
    pub corner: [f32; 2],
    /// From there to where its top right goes.
    pub across: [f32; 2],
    /// From there to where its bottom left goes.
    pub down: [f32; 2],
    /// The x, y, width and height of the part, as shares of the texture.
    pub part: [f32; 4],
    /// Red, green, blue and alpha, by which the texture is multiplied. It is premultiplied, so one
    /// without alpha adds light.
    pub tint: [u8; 4],
}

impl Instance {
    /// The position and the texture coordinates of each corner: top left, top right, bottom right and
    /// bottom left.
    pub fn vertices(&self) -> [([f32; 2], [f32; 2]); 4] {
        let [corner, across, down] = [self.corner, self.across, self.down].map(Vec2::from);
        let [left, top, width, height] = self.part;
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| {
            let position = corner + across * unit.x + down * unit.y;
            (position.into(), [left + width * unit.x, top + height * unit.y])
        })
    }

    /// Returns the box around it.
    pub(crate) fn bounds(&self) -> Aabb {
        let across = Vec2::from(self.across);
        let down = Vec2::from(self.down);
        let centre = Vec2::from(self.corner) + (across + down) / 2.0;
        Aabb::around(centre, (across.abs() + down.abs()) / 2.0)
    }

    /// Returns it with every length multiplied by `scale`, and then moved by `offset`.
    #[inline]
    pub(crate) fn transformed(self, scale: f32, offset: Vec2) -> Self {
        Self {
            corner: (Vec2::from(self.corner) * scale + offset).into(),
            across: (Vec2::from(self.across) * scale).into(),
            down: (Vec2::from(self.down) * scale).into(),
            ..self
        }
    }
}
