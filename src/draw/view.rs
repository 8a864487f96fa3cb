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
