//! Force fields: a tinted area, with marks that say what it does.

use super::palette::{self, Ink};
use super::sketch::{Pen, Sketch};
use crate::math::{Aabb, Vec2, direction, heading_deg};
use crate::pattern::Area;
use crate::sim::{ActiveField, Force, World};

/// The length of an arrow, where the area has room for it.
const MARK_PX: f32 = 12.0;
/// Marks stand in a ring of this many, at this share of the way from the centre to the edge.
const MARK_COUNT: u32 = 8;
const MARK_RING_SHARE: f32 = 0.7;
/// More would only make the window slow.
const MAX_FORCE_FIELDS: usize = 500;

/// Draws the force fields that are active.
pub fn draw(world: &World, sketch: &mut Sketch) {
    for force_field in world.active_fields().iter().take(MAX_FORCE_FIELDS) {
        let ink = match force_field.force {
            Force::Attract(_) | Force::Push(_) | Force::Swirl { .. } => palette::MARKER,
            Force::Slow(_) => palette::SCORE,
            Force::Reflect => palette::CANDIDATE,
            Force::Erase => palette::HAZARD,
            Force::Run { .. } => palette::CHECKPOINT,
        };
        // A reflector acts at its edge, so that is drawn like a wall.
        let edge_width = if matches!(force_field.force, Force::Reflect) { 2.5 } else { 1.0 };
        let edge = Pen::new(edge_width, ink.faded(0.5));
        draw_area(force_field.centre, force_field.area, ink.faded(0.07), edge, sketch);
        draw_marks(force_field, Pen::new(1.25, ink.faded(0.55)), sketch);
    }
}

/// Draws the circle or the box of a force field.
pub fn draw_area(centre: Vec2, area: Area, fill: Ink, pen: Pen, sketch: &mut Sketch) {
    match area {
        Area::Circle(radius) => sketch.circle(centre, radius, fill, pen),
        Area::Box(_) => sketch.rect(Aabb::around(centre, area.half_size()), fill, pen),
    }
}

/// Draws arrows for a force that moves bullets, dots for one that slows them, and crosses for one that
/// erases them.
fn draw_marks(force_field: &ActiveField, pen: Pen, sketch: &mut Sketch) {
    let half_size = force_field.area.half_size();
    let length_px = MARK_PX.min(half_size.min_element() * 0.5);
    let step_deg = 360.0 / MARK_COUNT as f32;
    for index in 0..MARK_COUNT {
        let offset = direction(step_deg * index as f32) * half_size * MARK_RING_SHARE;
        let centre = force_field.centre + offset;
        let outward_deg = heading_deg(offset);
        let mut arrow = |towards: Vec2| {
            let half_arrow = towards * length_px / 2.0;
            sketch.arrow(centre - half_arrow, centre + half_arrow, pen);
        };
        match force_field.force {
            Force::Attract(strength) => arrow(direction(outward_deg) * -strength.signum()),
            Force::Push(by) => arrow(by.normalize_or_zero()),
            Force::Swirl { turn_deg } => arrow(direction(outward_deg + 90.0f32.copysign(turn_deg))),
            Force::Slow(_) => sketch.dot(centre, 1.5, pen.ink),
            Force::Erase => sketch.cross(centre, 2.5, pen),
            Force::Reflect | Force::Run { .. } => {}
        }
    }
}
