//! Coordinates for engines whose y axis points up.

/// Converts between a level, where y points down, and an engine where it points up. Each
/// conversion is its own inverse.
///
/// ```
/// let y_up = curtainfire::YUp::new(640.0);
/// assert_eq!(y_up.point([10.0, 40.0]), [10.0, 600.0]);
/// assert_eq!(y_up.vector([1.0, 2.0]), [1.0, -2.0]);
/// assert_eq!(y_up.heading(90.0), -90.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct YUp {
    origin_y: f32,
}

impl YUp {
    /// Makes a converter for an engine whose y is 0 at `origin_y` of the level. Give the level's
    /// height to put that at its bottom.
    pub const fn new(origin_y: f32) -> Self {
        Self { origin_y }
    }

    /// Converts a position.
    pub const fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x, self.origin_y - y]
    }

    /// Converts a velocity, a normal or a stick.
    pub const fn vector(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x, -y]
    }

    /// Converts an angle from the x axis.
    pub const fn heading(self, degrees: f32) -> f32 {
        -degrees
    }
}
