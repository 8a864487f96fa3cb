//! The editor's main overlays, for a game's own renderer.

use super::{Depth, Input, Inspection, World};
use crate::math::Vec2;

/// How long a normal is drawn.
const NORMAL_PX: f32 = 16.0;

/// Something that the collision pipeline used during a step. All is in pixels, and y points down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DebugShape {
    /// A cell of the broad phase. There are none while testing every pair is quicker.
    #[non_exhaustive]
    Cell {
        /// Its top left and bottom right.
        corners: [[f32; 2]; 2],
    },
    /// A circle that collides.
    #[non_exhaustive]
    Hitbox {
        /// Its centre.
        centre: [f32; 2],
        /// Its radius.
        radius: f32,
    },
    /// A part of a laser that collides: all points within the radius of a line.
    #[non_exhaustive]
    Capsule {
        /// The ends of the line.
        ends: [[f32; 2]; 2],
        /// Its radius.
        radius: f32,
    },
    /// A line from a contact, out of what was struck.
    #[non_exhaustive]
    Normal {
        /// The contact, and the tip.
        ends: [[f32; 2]; 2],
    },
    /// A line from a contact, into what was struck and as long as the overlap was deep.
    #[non_exhaustive]
    Penetration {
        /// The contact, and the tip.
        ends: [[f32; 2]; 2],
    },
}

impl World {
    /// Plays one frame exactly as [`step`](Self::step) does, but more slowly, and returns what it used.
    pub fn step_debug(&mut self, input: Input) -> Vec<DebugShape> {
        let mut inspection = Inspection::new(Depth::Geometry);
        self.step_inspected(input, &mut inspection);

        let cells =
            inspection.cells.iter().map(|cell| DebugShape::Cell { corners: cell.region.corners() });
        let actors = self
            .scene()
            .has_player
            .then(|| self.player())
            .into_iter()
            .chain(self.enemies())
            .chain(self.bodies());
        let circles = actors
            .map(|actor| (actor.position, actor.hit_radius))
            .chain(
                self.guests
                    .all
                    .iter()
                    .map(|visitor| (visitor.guest.position.into(), visitor.guest.hit_radius)),
            )
            .chain(
                self.bullets()
                    .filter(|bullet| bullet.is_round_threat())
                    .map(|bullet| (bullet.position(), bullet.hit_radius())),
            );
        let contacts =
            inspection.contacts.iter().map(|report| report.contact).flat_map(|contact| {
                let ends = |length_px: f32| {
                    [contact.point, contact.point + contact.normal * length_px].map(Vec2::into)
                };
                [
                    DebugShape::Normal { ends: ends(NORMAL_PX) },
                    DebugShape::Penetration { ends: ends(-contact.depth) },
                ]
            });
        cells
            .chain(circles.map(|(centre, radius)| DebugShape::Hitbox { centre, radius }))
            .chain(self.lasers().flat_map(|laser| laser.ray.capsules()).map(|capsule| {
                DebugShape::Capsule { ends: capsule.ends.map(Vec2::into), radius: capsule.radius }
            }))
            .chain(contacts)
            .collect()
    }
}
