//! The mapping between the world and the screen.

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
    /// Shows `area` on an image of just its size.
    pub fn of_image(area: Aabb, zoom: f32) -> Self {
        Self {
            viewport: Aabb { min: Vec2::ZERO, max: (area.size() * zoom).round().max(Vec2::ONE) },
            centre: area.centre(),
            zoom,
        }
    }

    /// The same view in coordinates that are `by` larger.
    pub fn moved(self, by: Vec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// The part of the view that lies within an area of the screen.
    #[cfg(feature = "editor")]
    pub fn within(self, screen_area: Aabb) -> Self {
        let viewport = self.viewport.intersection(screen_area);
        Self { viewport, centre: self.world_from_screen(viewport.centre()), ..self }
    }

    /// Where an area of the world is on the screen.
    #[cfg(feature = "editor")]
    pub fn screen_area(&self, area: Aabb) -> Aabb {
        Aabb { min: self.screen_from_world(area.min), max: self.screen_from_world(area.max) }
    }

    pub fn screen_from_world(&self, point: Vec2) -> Vec2 {
        self.viewport.centre() + (point - self.centre) * self.zoom
    }

    pub fn world_from_screen(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.viewport.centre()) / self.zoom
    }

    /// Returns the part of the world that can be seen.
    pub fn visible(&self) -> Aabb {
        Aabb::around(self.centre, self.viewport.size() / (2.0 * self.zoom))
    }
}
