//! What the box mover sees around it, for inspection.

use super::mover::{X, Y};
use super::{Cell, Mover};
use crate::math::{Aabb, DVec2, IVec2, Vec2, ivec2};

/// The eight directions, clockwise from left-up.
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub direction: &'static str,
    pub cell: Aabb,
    pub is_blocked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probes {
    /// The box after its move.
    pub body: Aabb,
    /// The corners of the intended position, and whether each lies in a wall.
    pub corners: [(Vec2, bool); 4],
    /// The cells around the one that holds the box's centre.
    pub neighbours: [Neighbour; 8],
    /// The four limits: how far each side of the box may go before a wall or the field's edge.
    pub limits: Aabb,
}

impl Mover<'_> {
    pub fn probes(&self, centre: DVec2, intended: DVec2) -> Probes {
        let terrain = self.terrain;
        let room = |axis: usize, sign: f64| {
            self.obstacle(centre, axis, sign * f64::MAX)
                .map_or(0.0, |obstacle| obstacle.gap_px as f32)
        };
        let body = Aabb::around(centre.as_vec2(), self.half_size.as_vec2());
        let home = terrain.cell_at(body.centre());
        Probes {
            body,
            corners: [0, 2, 4, 6].map(|diagonal| {
                let outward = DIRECTIONS[diagonal].0.as_vec2();
                let corner = intended.as_vec2() + outward * self.half_size.as_vec2();
                // A corner that only touches a wall is not in it.
                let within = corner - outward * 0.01;
                (corner, terrain.is_solid_at(within) || !terrain.bounds.contains(within))
            }),
            neighbours: DIRECTIONS.map(|(step, direction)| {
                let place = home + step;
                let cell = terrain.cell_bounds(home + step);
                let is_platform =
                    terrain.cells.get(place) == Cell::OneWay || terrain.is_ladder_top(place);
                let is_blocked = terrain.cells.get(place).is_wall()
                    || (is_platform && self.lands_on_platforms && step.y > 0)
                    || !terrain.bounds.contains(cell.centre());
                Neighbour { direction, cell, is_blocked }
            }),
            limits: Aabb {
                min: body.min - Vec2::new(room(X, -1.0), room(Y, -1.0)),
                max: body.max + Vec2::new(room(X, 1.0), room(Y, 1.0)),
            },
        }
    }
}
