use crate::math::{Aabb, Vec2};

/// How the world lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The part of the screen that is drawn on.
    pub viewport: Aabb,
    /// The point of the world in its middle.
    pub centre: Vec2,
    /// Screen points for each world pixel.
    pub zoom: f32,
}

impl View {
    /// The whole field, on an image of just its size.
    pub fn of_image(field: Aabb, zoom: f32) -> Self {
        Self {
            viewport: Aabb { min: Vec2::ZERO, max: (field.size() * zoom).round().max(Vec2::ONE) },
            centre: field.centre(),
            zoom,
        }
    }

    pub fn screen_from_world(&self, point: Vec2) -> Vec2 {
        self.viewport.centre() + (point - self.centre) * self.zoom
    }

    pub fn world_from_screen(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.viewport.centre()) / self.zoom
    }

    /// The part of the world that can be seen.
    pub fn visible(&self) -> Aabb {
        Aabb::around(self.centre, self.viewport.size() / (2.0 * self.zoom))
    }
}
