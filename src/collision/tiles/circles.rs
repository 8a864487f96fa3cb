//! Circles against walls. In every contact the wall is A, so normals point out of it.

use super::{Cell, Terrain};
use crate::collision::sweep::sample_times;
use crate::collision::{Circle, Contact, Detection, Impact, Sweep};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

/// How far, in cells, a circle whose centre is inside a wall looks for the way out.
const ESCAPE_CELLS: [f32; 3] = [1.0, 4.0, 16.0];

/// A side of a wall that borders on open space.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub from: Vec2,
    pub to: Vec2,
    pub normal: Vec2,
    /// Whether each end is a corner, rather than a seam where the same flat wall goes on.
    corners: [bool; 2],
}

impl Face {
    /// How far along the face `point` lies: from 0 to 1 when it is beside it.
    fn fraction_at(&self, point: Vec2) -> f32 {
        (point - self.from).dot(self.to - self.from) / self.from.distance_squared(self.to)
    }

    fn nearest_to(&self, point: Vec2) -> Vec2 {
        self.from + (self.to - self.from) * self.fraction_at(point).clamp(0.0, 1.0)
    }

    fn sweep_front(&self, leg: &Sweep) -> Option<Impact> {
        let Circle { centre, radius } = leg.circle;
        let closing_speed = -leg.velocity.dot(self.normal);
        let height = (centre - self.from).dot(self.normal);
        let depth = closing_speed * (leg.end - leg.start) - (height - radius);
        if closing_speed <= 0.0 || height < 0.0 || depth <= 0.0 {
            return None;
        }
        let time = (leg.start + (height - radius).max(0.0) / closing_speed).min(leg.end);
        let struck_from = leg.at(time).centre;
        // The slack keeps rounding from opening a crack at a seam.
        let is_beside = (-1e-4..=1.0 + 1e-4).contains(&self.fraction_at(struck_from));
        let contact = Contact { point: self.nearest_to(struck_from), normal: self.normal, depth };
        is_beside.then_some(Impact { time, contact, deepest_time: leg.end })
    }

    fn sweep_corners(&self, leg: &Sweep) -> impl Iterator<Item = Impact> {
        let ends = [self.from, self.to].into_iter().zip(self.corners);
        ends.filter(|&(_, is_corner)| is_corner)
            .filter_map(|(corner, _)| {
                Detection::Swept.impact(&Sweep::whole_frame(corner, 0.0, Vec2::ZERO), leg)
            })
            .filter(|impact| impact.contact.normal.dot(leg.velocity) < 0.0)
    }
}

impl Terrain {
    /// The open sides of one cell. A side that two walls share is no face and gives no normal.
    pub fn faces(&self, place: IVec2, cell: Cell) -> impl Iterator<Item = Face> {
        let outline = cell.outline();
        (0..outline.len()).filter_map(move |at| {
            let from = outline[at];
            let to = outline[(at + 1) % outline.len()];
            let along = (to - from).as_ivec2();
            let outward = ivec2(along.y, -along.x);
            let is_upright = along.x == 0 || along.y == 0;
            if is_upright && self.cells.get(place + outward).fills_side(-outward) {
                return None;
            }
            let goes_on =
                |step: IVec2| is_upright && self.cells.get(place + step).fills_side(outward);
            let edge = (to - from) * self.cell_size;
            Some(Face {
                from: self.point_in(place, from),
                to: self.point_in(place, to),
                normal: vec2(edge.y, 0.0 - edge.x).normalize(),
                corners: [!goes_on(-along), !goes_on(along)],
            })
        })
    }

    fn nearest_face(&self, point: Vec2, area: Aabb) -> Option<Face> {
        let distance = |face: &Face| face.nearest_to(point).distance_squared(point);
        let faces = self.cells_in(area).flat_map(|(place, cell)| self.faces(place, cell));
        faces.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The contact of a circle at rest with the nearest wall.
    pub fn overlap(&self, Circle { centre, radius }: Circle) -> Option<Contact> {
        if self.is_solid_at(centre) {
            return Some(self.buried(centre, radius));
        }
        let face = self.nearest_face(centre, Aabb::around(centre, Vec2::splat(radius)))?;
        let point = face.nearest_to(centre);
        let depth = radius - centre.distance(point);
        let is_beside = (0.0..=1.0).contains(&face.fraction_at(centre));
        let normal =
            if is_beside { face.normal } else { (centre - point).normalize_or(face.normal) };
        (depth > 0.0).then_some(Contact { point, normal, depth })
    }

    fn buried(&self, centre: Vec2, radius: f32) -> Contact {
        let nearest = ESCAPE_CELLS.into_iter().find_map(|cells| {
            self.nearest_face(centre, Aabb::around(centre, self.cell_size * cells))
        });
        let Some(face) = nearest else {
            return Contact { point: centre, normal: Vec2::NEG_Y, depth: self.cell_size.y };
        };
        let point = face.nearest_to(centre);
        let is_beside = (0.0..=1.0).contains(&face.fraction_at(centre));
        let normal =
            if is_beside { face.normal } else { (point - centre).normalize_or(face.normal) };
        Contact { point, normal, depth: radius + centre.distance(point) }
    }

    /// The first wall that a moving circle meets.
    pub fn impact(&self, leg: &Sweep, detection: Detection) -> Option<Impact> {
        match detection {
            Detection::Swept => self.sweep(leg),
            Detection::Sampled(looks) => sample_times(looks, leg.start, leg.end)
                .find_map(|time| Some(Impact::at(time, self.overlap(leg.at(time))?))),
        }
    }

    fn sweep(&self, leg: &Sweep) -> Option<Impact> {
        let mut cells = self.cells_along(leg).peekable();
        cells.peek()?;
        let Circle { centre, radius } = leg.circle;
        if self.is_solid_at(centre) {
            return Some(Impact::at(leg.start, self.buried(centre, radius)));
        }
        cells
            .flat_map(|(place, cell)| self.faces(place, cell))
            .flat_map(|face| {
                face.sweep_front(leg).into_iter().chain(face.sweep_corners(leg).min_by(earlier))
            })
            .min_by(earlier)
    }

    /// The cells near a leg. A long diagonal crosses far fewer than its bounding box holds.
    fn cells_along(&self, leg: &Sweep) -> impl Iterator<Item = (IVec2, Cell)> {
        // The margin takes in the cell beyond a face that the circle only just reaches.
        let margin = leg.circle.radius + 0.01;
        let from = leg.circle.centre;
        let to = leg.at(leg.end).centre;
        let first_row = self.cell_at(from.min(to) - margin).y.max(0);
        let last_row = self.cell_at(from.max(to) + margin).y.min(self.cells.size().y - 1);
        (first_row..=last_row).flat_map(move |row| {
            let band = self.cell_bounds(ivec2(0, row)).grown(margin);
            let x_at = |y: f32| {
                from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)
            };
            let is_level = (to.y - from.y).abs() < self.cell_size.y;
            let (a, b) =
                if is_level { (from.x, to.x) } else { (x_at(band.min.y), x_at(band.max.y)) };
            let column = |x: f32| ivec2(self.cell_at(vec2(x, 0.0)).x, row);
            self.cells.occupied(column(a.min(b) - margin), column(a.max(b) + margin))
        })
    }
}

fn earlier(a: &Impact, b: &Impact) -> std::cmp::Ordering {
    a.time.total_cmp(&b.time)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::direction;
    use crate::testing::{circle, seeded, terrain};

    fn sweep(terrain: &Terrain, from: Vec2, radius: f32, velocity: Vec2) -> Option<Impact> {
        terrain.impact(&Sweep::whole_frame(from, radius, velocity), Detection::Swept)
    }

    #[test]
    fn a_seam_gives_the_normal_of_the_flat_wall() {
        let floor = terrain(&["......", "......", "######"]);
        for step in 0..=640 {
            let from = vec2(16.0 + step as f32 * 0.05, 26.0);
            let impact = sweep(&floor, from, 4.0, vec2(20.0, 4.0)).unwrap();
            assert_eq!(
                (impact.time, impact.contact.normal, impact.contact.depth),
                (0.5, -Vec2::Y, 2.0)
            );
            let resting = floor.overlap(circle(from.x, 30.0, 4.0)).unwrap();
            assert!(resting.normal.distance(-Vec2::Y) < 1e-5 && (resting.depth - 2.0).abs() < 1e-5);
        }
    }

    #[test]
    fn a_corner_is_met_at_its_nearest_point() {
        let block = terrain(&["..", ".#"]);
        let impact = sweep(&block, vec2(3.0, 12.0), 5.0, vec2(20.0, 0.0)).unwrap();
        assert_eq!((impact.time, impact.contact.point), (0.5, vec2(16.0, 16.0)));
        assert!(impact.contact.normal.distance(vec2(-0.6, -0.8)) < 1e-6);
        assert_eq!(sweep(&block, vec2(3.0, 11.0), 5.0, vec2(20.0, 0.0)), None);
    }

    #[test]
    fn a_slope_gives_its_own_normal() {
        let impact = sweep(&terrain(&["..", ".J"]), vec2(24.0, 0.0), 2.0, vec2(0.0, 32.0)).unwrap();
        assert!(impact.contact.normal.distance(direction(225.0)) < 1e-6);
        assert!((impact.time * 32.0 - (24.0 - 2.0 * 2f32.sqrt())).abs() < 1e-4);
    }

    #[test]
    fn only_a_sweep_stops_a_fast_shot_at_a_thin_wall() {
        let wall = terrain(&["....#...."]);
        let shot = Sweep::whole_frame(vec2(2.0, 8.0), 2.0, vec2(120.0, 0.0));
        assert_eq!(wall.impact(&shot, Detection::Sampled(1)), None);
        assert_eq!(wall.impact(&shot, Detection::Swept).unwrap().time, 0.5);
    }

    #[test]
    fn a_buried_circle_is_shown_the_nearest_way_out() {
        let contact = terrain(&["....", "####", "####"]).overlap(circle(30.0, 19.0, 4.0)).unwrap();
        assert_eq!((contact.normal, contact.depth), (-Vec2::Y, 7.0));
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn a_sweep_stops_where_fine_sampling_first_overlaps(
            rows in prop::collection::vec("([.]{3}[.#JLF7][.#]){2}", 10),
            [x, y] in prop::array::uniform2(0f32..160.0),
            [vx, vy] in prop::array::uniform2(-150f32..150.0),
            radius in 0.5f32..12.0,
        ) {
            let terrain = terrain(&rows);
            let leg = Sweep::whole_frame(vec2(x, y), radius, vec2(vx, vy));
            if terrain.overlap(leg.circle).is_none() {
                let swept = terrain.impact(&leg, Detection::Swept);
                if let Some(sampled) = terrain.impact(&leg, Detection::Sampled(400)) {
                    prop_assert!(swept.unwrap().time <= sampled.time + 1e-5);
                }
                if let Some(swept) = swept {
                    prop_assert!(
                        terrain.overlap(leg.with_radius(radius + 0.01).at(swept.time)).is_some()
                    );
                }
            }
        }
    }
}
