//! The editor's main overlays, for a game's own renderer.

use crate::collision::{Contact, Solid};
use crate::math::Vec2;
use crate::sim::input::Input;
use crate::sim::step::inspection::{Depth, Inspection};
use crate::sim::world::World;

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
    /// A part of a laser, or a guest, that collides: all points within the radius of a line.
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
    /// A guest's box that collides.
    #[non_exhaustive]
    Box {
        /// Its top left and bottom right.
        corners: [[f32; 2]; 2],
    },
}

impl World {
    /// Plays one frame exactly as [`step`](Self::step) does, but more slowly, and returns what it used.
    pub fn step_debug(&mut self, input: Input) -> Vec<DebugShape> {
        let mut inspection = Inspection::new(Depth::Geometry);
        self.play_frame(input, Some(&mut inspection), None);

        let mut shapes = Vec::new();
        for cell in &inspection.cells {
            shapes.push(DebugShape::Cell { corners: cell.region.corners() });
        }
        add_hitboxes(self, &mut shapes);
        for report in &inspection.contacts {
            add_contact(report.contact, &mut shapes);
        }
        shapes
    }
}

/// Adds the shape of everything that collides.
fn add_hitboxes(world: &World, shapes: &mut Vec<DebugShape>) {
    let mut add_circle = |centre, radius| shapes.push(DebugShape::Hitbox { centre, radius });
    if world.level.has_player() {
        let player = world.player();
        add_circle(player.position, player.hit_radius);
    }
    for actor in world.enemies().chain(world.bodies()) {
        add_circle(actor.position, actor.hit_radius);
    }
    for state in world.actors.guests.all().iter().filter(|state| state.guest.solid.is_none()) {
        add_circle(state.guest.position.into(), state.guest.hit_radius);
    }
    for bullet in world.bullets() {
        if bullet.is_round_threat() {
            add_circle(bullet.position(), bullet.hit_radius());
        }
    }
    for state in world.actors.guests.all() {
        let across =
            |half: Vec2| [-half, half].map(|offset| (state.guest.position + offset).into());
        match state.guest.solid {
            Some(Solid::Box { half_size }) => {
                shapes.push(DebugShape::Box { corners: across(half_size) });
            }
            Some(Solid::Capsule { half_axis, radius }) => {
                shapes.push(DebugShape::Capsule { ends: across(half_axis), radius });
            }
            None => {}
        }
    }
    for laser in world.lasers() {
        for capsule in laser.state.capsules() {
            let ends = capsule.ends.map(Vec2::into);
            shapes.push(DebugShape::Capsule { ends, radius: capsule.radius });
        }
    }
}

/// Adds the normal and the depth of a contact.
fn add_contact(contact: Contact, shapes: &mut Vec<DebugShape>) {
    let line = |length_px: f32| {
        let tip = contact.point + contact.normal * length_px;
        [contact.point.into(), tip.into()]
    };
    shapes.push(DebugShape::Normal { ends: line(NORMAL_PX) });
    shapes.push(DebugShape::Penetration { ends: line(-contact.depth) });
}
