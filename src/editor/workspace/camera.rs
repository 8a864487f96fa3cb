use crate::draw::View;
use crate::math::{Aabb, Vec2};
use crate::schema::Field;

const MIN_ZOOM: f32 = 1e-5;
const MAX_ZOOM: f32 = 64.0;
/// Room around the screen, where waves start.
const SCREEN_MARGIN_PX: f32 = 36.0;

/// Where the canvas looks. Until it is panned or zoomed it keeps the game's screen in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The centre and the zoom.
    chosen: Option<(Vec2, f32)>,
    /// It stays where it is on the map, rather than riding along with the game's screen.
    pub is_parked: bool,
    /// The screen that it rides with, as last seen.
    screen: Option<Aabb>,
}

impl Camera {
    pub fn on_whole_map() -> Self {
        Self { is_parked: true, ..Self::default() }
    }

    /// Parks it there.
    pub fn look_at(&mut self, centre: Vec2) {
        *self = Self {
            chosen: Some((centre, self.chosen.map_or(1.0, |(_, zoom)| zoom))),
            ..Self::on_whole_map()
        };
    }

    pub fn is_riding(self) -> bool {
        self.screen.is_some()
    }

    /// `screen` is the game's, unless that is the whole map. `view` is the present one.
    pub fn ride(&mut self, view: View, screen: Option<Aabb>) {
        let screen = screen.filter(|_| !self.is_parked);
        match (std::mem::replace(&mut self.screen, screen), screen, &mut self.chosen) {
            (Some(then), Some(now), Some((centre, _))) => *centre += now.centre() - then.centre(),
            (Some(_), None, None) if self.is_parked => self.pan(view, Vec2::ZERO),
            _ => {}
        }
    }

    /// `clear` is the part of the viewport that no toolbar covers.
    pub fn view(self, viewport: Aabb, clear: Aabb, field: Aabb) -> View {
        let field = self.screen.map_or(field, |screen| screen.grown(SCREEN_MARGIN_PX));
        let (centre, zoom) = self.chosen.unwrap_or_else(|| {
            let zoom = (clear.size() / field.size()).min_element().clamp(MIN_ZOOM, MAX_ZOOM);
            (field.centre() + (viewport.centre() - clear.centre()) / zoom, zoom)
        });
        View { viewport, centre, zoom }
    }

    pub fn pan(&mut self, view: View, screen_delta: Vec2) {
        let limit = Vec2::splat(Field::MAX_COORDINATE_PX);
        self.chosen =
            Some(((view.centre - screen_delta / view.zoom).clamp(-limit, limit), view.zoom));
    }

    /// Keeps the point of the world under `screen_anchor` where it is.
    pub fn zoom(&mut self, view: View, factor: f32, screen_anchor: Vec2) {
        let zoomed = View { zoom: (view.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM), ..view };
        self.pan(
            zoomed,
            screen_anchor - zoomed.screen_from_world(view.world_from_screen(screen_anchor)),
        );
    }

    /// Pans just enough to keep `point` in the middle half of a view that was chosen by hand.
    pub fn follow(&mut self, view: View, point: Vec2) {
        if let Some((centre, _)) = &mut self.chosen {
            let slack = view.visible().size() / 4.0;
            *centre = centre.clamp(point - slack, point + slack);
        }
    }
}
