//! What the box mover sees around it, for inspection.

use super::Mover;
use super::mover::{X, Y};
use crate::math::{Aabb, DVec2, IVec2, Vec2, ivec2};

/// A corner is tested this far inside the box, since one that only touches a wall is not in it.
const CORNER_INSET_PX: f32 = 0.01;
/// The corners of a box, clockwise from the top left.
const CORNERS: [IVec2; 4] = [ivec2(-1, -1), ivec2(1, -1), ivec2(1, 1), ivec2(-1, 1)];
/// The eight directions and their names, clockwise from left-up.
const DIRECTIONS: [(IVec2, &str); 8] = [
    (ivec2(-1, -1), "left-up"),
    (ivec2(0, -1), "up"),
    (ivec2(1, -1), "right-up"),
    (ivec2(1, 0), "right"),
    (ivec2(1, 1), "right-down"),
    (ivec2(0, 1), "down"),
    (ivec2(-1, 1), "left-down"),
    (ivec2(-1, 0), "left"),
];

/// One of the eight cells around the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The name of the direction in which it lies.
    pub direction: &'static str,
    pub cell: Aabb,
    /// Whether it would stop the box.
    pub is_blocked: bool,
}

/// The box's surroundings, as the overlay shows them. No move depends on them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probes {
    /// The box after its move.
    pub body: Aabb,
    /// The corners of the intended position, and whether each lies in a wall.
    pub corners: [(Vec2, bool); 4],
    /// The cells around the one that holds the box's centre.
    pub neighbours: [Neighbour; 8],
    /// How far each side of the box may go before a wall or the playfield's edge.
    pub limits: Aabb,
}

impl Mover<'_> {
    /// Looks around a box that is at `centre`, and was meant to get to `intended`.
    pub fn probes(&self, centre: DVec2, intended: DVec2) -> Probes {
        let body = Aabb::around(centre.as_vec2(), self.half_size.as_vec2());
        let home = self.collision_map.cell_at(body.centre());
        let room_px = |axis: usize, sign: f64| {
            let obstacle = self.obstacle(centre, axis, sign * f64::MAX);
            obstacle.map_or(0.0, |obstacle| obstacle.gap_px as f32)
        };
        Probes {
            body,
            corners: CORNERS.map(|outward| self.probe_corner(intended, outward.as_vec2())),
            neighbours: DIRECTIONS.map(|(step, name)| self.probe_neighbour(home, step, name)),
            limits: Aabb {
                min: body.min - Vec2::new(room_px(X, -1.0), room_px(Y, -1.0)),
                max: body.max + Vec2::new(room_px(X, 1.0), room_px(Y, 1.0)),
            },
        }
    }

    /// One corner of a box at `centre`, and whether it is in a wall or past the edge.
    fn probe_corner(&self, centre: DVec2, outward: Vec2) -> (Vec2, bool) {
        let corner = centre.as_vec2() + outward * self.half_size.as_vec2();
        let inset = corner - outward * CORNER_INSET_PX;
        let is_in_wall =
            self.collision_map.is_solid_at(inset) || !self.collision_map.bounds.contains(inset);
        (corner, is_in_wall)
    }

    fn probe_neighbour(&self, home: IVec2, step: IVec2, direction: &'static str) -> Neighbour {
        let place = home + step;
        let cell = self.collision_map.cells.get(place);
        let bounds = self.collision_map.cell_bounds(place);
        let holds_up =
            self.lands_on_platforms && step.y > 0 && self.collision_map.is_platform(place, cell);
        let is_outside = !self.collision_map.bounds.contains(bounds.centre());
        Neighbour { direction, cell: bounds, is_blocked: cell.is_wall() || holds_up || is_outside }
    }
}
