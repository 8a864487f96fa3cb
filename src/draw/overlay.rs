//! The overlays that can be switched on, and their legend.

use super::contact_filter::ContactFilter;
use super::marks::{
    Emphasis, HITBOX_PEN, draw_candidate, draw_corner_probe, draw_depth_bar, draw_path, draw_sweep,
};
use super::snapshot::FrameSnapshot;
use crate::math::{Aabb, Vec2, vec2};
use crate::scene::{Pen, Sketch, palette};
use crate::sim::ContactReport;

/// One view of the simulation's inner workings. [`Self::name_and_meaning`] says what each shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Overlay {
    Cells,
    Candidates,
    Normals,
    Penetration,
    Hitboxes,
    Sweeps,
    Probes,
    #[value(skip)]
    Paths,
}

/// The overlays that are switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Overlays(u16);

/// The overlays, with what they are to dwell on.
#[derive(Clone, Debug, Default)]
pub struct OverlayView {
    pub overlays: Overlays,
    pub filter: ContactFilter,
    /// Whether only this frame's contacts are shown, rather than those of the last half second.
    pub is_paused: bool,
    /// The contact near this point of the world has a label, even in a crowd.
    pub pointer: Option<Vec2>,
    /// A contact whose bullet is drawn as it was then.
    pub picked: Option<ContactReport>,
    /// Whether the world is painted from a game's draw list, rather than as vectors.
    pub is_as_in_game: bool,
}

impl OverlayView {
    /// Lists the contacts that have marks, the newest first.
    pub fn contacts<'a>(
        &'a self,
        snapshot: &'a FrameSnapshot,
    ) -> impl Iterator<Item = &'a ContactReport> {
        let newest_first = snapshot.contact_history.contacts.iter().rev();
        newest_first
            .take_while(|report| !self.is_paused || report.frame == snapshot.world.frame())
            .filter(|report| self.filter.passes(report))
    }
}

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.0 & overlay.bit() != 0
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.0 ^= overlay.bit();
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self(overlays.into_iter().fold(0, |bits, overlay| bits | overlay.bit()))
    }
}

impl Overlay {
    pub const ALL: [Self; 8] = [
        Self::Cells,
        Self::Candidates,
        Self::Normals,
        Self::Penetration,
        Self::Hitboxes,
        Self::Sweeps,
        Self::Probes,
        Self::Paths,
    ];

    fn bit(self) -> u16 {
        1 << self as u16
    }

    /// Returns its label and its tooltip.
    pub fn name_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::Cells => (
                "Cells",
                "The cells of the quadtree or grid, shaded and numbered by what they hold. Those searched around the player are lit.",
            ),
            Self::Candidates => {
                ("Candidates", "A dashed line joins each pair that passed the broad phase.")
            }
            Self::Normals => {
                ("Normals", "An arrow at each contact, pointing out of what was struck.")
            }
            Self::Penetration => (
                "Penetration",
                "A bar as long as each contact is deep, and a dashed ghost of the position before it was corrected.",
            ),
            Self::Hitboxes => (
                "Hitboxes",
                "The shapes that really collide. The dashed ring is where bullets graze.",
            ),
            Self::Sweeps => (
                "Sweeps",
                "The paths of fast things, and the time of impact within the frame. A cross marks what tunnelled.",
            ),
            Self::Probes => (
                "Tile probes",
                "The player's corner probes, the blocked cells around them, and the room in all four directions.",
            ),
            Self::Paths => (
                "Paths",
                "Where the selected emitter's bullets will fly, a hero's jump from the pointer, and cues as they are sent.",
            ),
        }
    }

    /// Draws a sample of its marks for a legend, about 20 by 14 around `centre`.
    pub fn draw_sample(self, centre: Vec2, sketch: &mut Sketch) {
        let at = |x: f32, y: f32| centre + vec2(x, y);
        match self {
            Self::Cells => {
                let whole = Aabb::between(at(-7.0, -7.0), at(7.0, 7.0));
                let full = Aabb::between(whole.min, centre);
                let opened = Aabb::between(centre, whole.max);
                sketch.rect(whole, palette::CLEAR, Pen::new(1.0, palette::CELLS));
                sketch.rect(full, palette::CELLS.faded(0.4), Pen::new(1.0, palette::CELLS));
                sketch.rect(opened, palette::QUERY.faded(0.3), Pen::new(1.0, palette::QUERY));
            }
            Self::Candidates => draw_candidate([at(-7.0, 4.0), at(7.0, -4.0)], sketch),
            Self::Normals => {
                sketch.arrow(at(-8.0, 4.0), at(8.0, -4.0), Pen::new(2.0, palette::NORMAL));
            }
            Self::Penetration => draw_depth_bar(centre, Vec2::X, 13.0, Emphasis::FULL, sketch),
            Self::Hitboxes => sketch.circle(centre, 6.0, palette::CLEAR, HITBOX_PEN),
            Self::Sweeps => draw_sweep(at(-5.0, 0.0), at(5.0, 0.0), 4.0, palette::SWEEP, sketch),
            Self::Probes => {
                for corner in [at(-5.0, -5.0), at(5.0, -5.0), at(5.0, 5.0), at(-5.0, 5.0)] {
                    draw_corner_probe(corner, corner.y > centre.y, sketch);
                }
            }
            Self::Paths => {
                let arc =
                    [at(-8.0, 6.0), at(-4.0, -2.0), at(0.0, -5.0), at(4.0, -4.0), at(8.0, 1.0)];
                draw_path(&arc, 1.0, sketch);
            }
        }
    }
}
