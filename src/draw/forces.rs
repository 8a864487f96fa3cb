//! Force fields: a tinted area, with marks that say what it does.

use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::math::{Aabb, Vec2, direction, heading_deg};
use crate::pattern::Area;
use crate::sim::{ActiveField, Force, World};

const MARK_PX: f32 = 12.0;
const MAX_ZONES: usize = 500;

pub fn draw(world: &World, sketch: &mut Sketch) {
    for zone in world.active_fields().iter().take(MAX_ZONES) {
        let (ink, width) = match zone.force {
            Force::Attract(_) | Force::Push(_) | Force::Swirl { .. } => (palette::MARKER, 1.0),
            Force::Slow(_) => (palette::SCORE, 1.0),
            Force::Reflect => (palette::CANDIDATE, 2.5),
            Force::Erase => (palette::HAZARD, 1.0),
            Force::Run { .. } => (palette::CHECKPOINT, 1.0),
        };
        draw_area(zone.centre, zone.area, ink.faded(0.07), Pen::new(width, ink.faded(0.5)), sketch);
        draw_marks(zone, Pen::new(1.25, ink.faded(0.55)), sketch);
    }
}

pub fn draw_area(centre: Vec2, area: Area, fill: Ink, pen: Pen, sketch: &mut Sketch) {
    match area {
        Area::Circle(radius) => sketch.circle(centre, radius, fill, pen),
        Area::Box(_) => sketch.rect(Aabb::around(centre, area.half_size()), fill, pen),
    }
}

fn draw_marks(zone: &ActiveField, pen: Pen, sketch: &mut Sketch) {
    let half = zone.area.half_size();
    let length = MARK_PX.min(half.min_element() * 0.5);
    for offset in (0..8).map(|eighth| direction(45.0 * eighth as f32) * half * 0.7) {
        let at = zone.centre + offset;
        let outward_deg = heading_deg(offset);
        let towards = match zone.force {
            Force::Attract(strength) => direction(outward_deg) * -strength.signum(),
            Force::Push(by) => by.normalize_or_zero(),
            Force::Swirl { turn_deg } => direction(outward_deg + 90.0f32.copysign(turn_deg)),
            Force::Slow(_) => {
                sketch.dot(at, 1.5, pen.ink);
                continue;
            }
            Force::Erase => {
                sketch.cross(at, 2.5, pen);
                continue;
            }
            Force::Reflect | Force::Run { .. } => return,
        };
        sketch.arrow(at - towards * length / 2.0, at + towards * length / 2.0, pen);
    }
}
