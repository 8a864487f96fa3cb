//! Where the canvas looks.

use crate::math::{Aabb, Vec2};
use crate::scene::View;
use crate::schema::Field;

const MIN_ZOOM: f32 = 1e-5;
const MAX_ZOOM: f32 = 64.0;
/// The gap that a fitted level leaves to the canvas's edges.
const FIT_MARGIN_POINTS: f32 = 5.0;
/// A close look at a contact is this many times as large as life.
const CLOSE_UP_ZOOM: f32 = 4.0;

/// A point of the world to put in the middle of the canvas, and how much to enlarge it.
#[derive(Clone, Copy, Debug)]
struct Framing {
    centre: Vec2,
    zoom: f32,
}

/// The canvas's camera. Until it is panned or zoomed it keeps the game's screen in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// What the designer has panned or zoomed to.
    chosen: Option<Framing>,
    /// A point that it looks at closely for a while, in place of that.
    pub close_up: Option<Vec2>,
    /// Whether it stays where it is on the map, rather than riding along with the game's screen.
    pub is_parked: bool,
    /// The screen that it rides with, as last seen.
    screen: Option<Aabb>,
}

impl Camera {
    pub fn on_whole_map() -> Self {
        Self { is_parked: true, ..Self::default() }
    }

    /// Parks the camera over `centre`.
    pub fn look_at(&mut self, centre: Vec2) {
        let zoom = self.chosen.map_or(1.0, |chosen| chosen.zoom);
        *self = Self { chosen: Some(Framing { centre, zoom }), ..Self::on_whole_map() };
    }

    pub fn is_riding(self) -> bool {
        self.screen.is_some()
    }

    /// Moves along with the game's `screen`, which is `None` if that is the whole map. `view` is
    /// the present one.
    pub fn ride(&mut self, view: View, screen: Option<Aabb>) {
        if self.is_parked {
            // One that has just been parked keeps its view, and does not jump to the whole map.
            if self.is_riding() && self.chosen.is_none() {
                self.pan(view, Vec2::ZERO);
            }
            self.screen = None;
            return;
        }
        if let Some(before) = self.screen
            && let Some(now) = screen
            && let Some(chosen) = &mut self.chosen
        {
            chosen.centre += now.centre() - before.centre();
        }
        self.screen = screen;
    }

    /// The chosen view, or else one that fits the screen or the playfield into the viewport.
    /// `margin_px` is the room around the screen, and `band_points` the least above and below it.
    pub fn view(self, viewport: Aabb, playfield: Aabb, margin_px: f32, band_points: f32) -> View {
        if let Some(centre) = self.close_up {
            return View { viewport, centre, zoom: CLOSE_UP_ZOOM };
        }
        if let Some(Framing { centre, zoom }) = self.chosen {
            return View { viewport, centre, zoom };
        }
        let fitted = self.screen.map_or(playfield, |screen| screen.grown(margin_px));
        let room = viewport.grown(-FIT_MARGIN_POINTS).size();
        let between_bands =
            (room.y - 2.0 * band_points) / self.screen.unwrap_or(playfield).size().y;
        let zoom =
            (room / fitted.size()).min_element().min(between_bands).clamp(MIN_ZOOM, MAX_ZOOM);
        View { viewport, centre: fitted.centre(), zoom }
    }

    pub fn pan(&mut self, view: View, screen_delta: Vec2) {
        let limit = Vec2::splat(Field::MAX_COORDINATE_PX);
        let centre = (view.centre - screen_delta / view.zoom).clamp(-limit, limit);
        self.chosen = Some(Framing { centre, zoom: view.zoom });
        self.close_up = None;
    }

    /// Zooms by `factor`, keeping the point of the world under `screen_anchor` where it is.
    pub fn zoom(&mut self, view: View, factor: f32, screen_anchor: Vec2) {
        let zoomed = View { zoom: (view.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM), ..view };
        let world_anchor = view.world_from_screen(screen_anchor);
        self.pan(zoomed, screen_anchor - zoomed.screen_from_world(world_anchor));
    }

    /// Pans just enough to keep `point` in the middle half of a view that was chosen by hand.
    pub fn follow(&mut self, view: View, point: Vec2) {
        if let Some(chosen) = &mut self.chosen {
            let slack = view.visible().size() / 4.0;
            chosen.centre = chosen.centre.clamp(point - slack, point + slack);
        }
    }
}
