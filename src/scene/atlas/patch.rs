//! A built-in picture's place in the atlas.

use crate::math::{Aabb, Vec2, vec2};
use crate::scene::instance::Instance;

/// The side of the atlas.
pub const SIDE_TEXELS: i32 = 1024;

/// A part of the atlas, and the area that it shows in the units of its picture, such as radii.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// Its x, y, width and height, as shares of the atlas.
    pub part: [f32; 4],
    pub area: Aabb,
}

impl Patch {
    /// Draws it with the picture's origin at `origin`, and one of its units along each axis.
    #[inline]
    pub fn placed(&self, origin: Vec2, x_axis: Vec2, y_axis: Vec2, tint: [u8; 4]) -> Instance {
        let Aabb { min, max } = self.area;
        Instance {
            corner: (origin + x_axis * min.x + y_axis * min.y).into(),
            across: (x_axis * (max.x - min.x)).into(),
            down: (y_axis * (max.y - min.y)).into(),
            part: self.part,
            tint,
        }
    }

    /// The part of it that shows a smaller area.
    pub fn within(&self, area: Aabb) -> Self {
        let [left, top, width, height] = self.part;
        let share_per_unit = vec2(width, height) / self.area.size();
        let corner = vec2(left, top) + (area.min - self.area.min) * share_per_unit;
        let size = area.size() * share_per_unit;
        Self { part: [corner.x, corner.y, size.x, size.y], area }
    }

    /// The part where x is positive.
    pub fn front_half(&self) -> Self {
        self.within(Aabb { min: self.area.min.with_x(0.0), ..self.area })
    }

    /// The part where y is positive.
    pub fn right_half(&self) -> Self {
        self.within(Aabb { min: self.area.min.with_y(0.0), ..self.area })
    }

    /// The two columns of texels that meet where x is 0, stretched from there to where x is 1.
    pub fn cross_section(&self) -> Self {
        let [left, top, _, height] = self.front_half().part;
        let texel = 1.0 / SIDE_TEXELS as f32;
        Self {
            part: [left - texel, top, 2.0 * texel, height],
            area: Aabb { min: self.area.min.with_x(0.0), max: self.area.max.with_x(1.0) },
        }
    }
}
