//! Tests circles against walls. In every contact the wall is shape A, so normals point out of it.
//!
//! A circle is tested against the outline of the walls rather than against each cell. The outline
//! is made of faces, which are the sides that border on open space. A circle meets a face either on
//! its front, when its centre is one radius from the face's line, or at an end, which is a circle
//! of no radius. An end counts only where the wall really turns a corner. So a flat wall of many
//! cells acts as one line, and nothing bounces off a seam, which is where two of its cells join.

use super::slope::Halves;
use super::{BlockBox, Cell, CollisionMap, Surface};
use crate::collision::sweep::sampled_impact;
use crate::collision::{Circle, Contact, Detection, Impact, Sweep};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

/// How far, in cells, a circle whose centre is inside a wall looks for the way out, on each try.
const ESCAPE_CELLS: [f32; 3] = [1.0, 4.0, 16.0];
/// No cell further than this from a move has a say in it: the way out of a wall is looked for so far,
/// and a face depends on the cells next to its own.
#[cfg(feature = "editor")]
pub const CELLS_READ_BEYOND_A_MOVE: f32 = ESCAPE_CELLS[2] + 3.0;
/// A sweep treats a face as longer at each end by this share of its length, so that rounding opens
/// no crack at a seam.
const SEAM_SLACK: f32 = 1e-4;
/// A centre this near to a cell counts as beside it. That covers the slack at a seam, and rounding.
const BESIDE_MARGIN_CELLS: f32 = 0.1;
/// A sweep reads cells this far beyond its circle, to take in a face that it only just reaches.
const CELL_MARGIN_PX: f32 = 0.01;

/// A side of a wall that borders on open space.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub from: Vec2,
    pub to: Vec2,
    /// The unit vector that points out of the wall.
    pub normal: Vec2,
    /// Whether each end is a corner, rather than a seam where the same flat wall goes on.
    ends_are_corners: [bool; 2],
}

impl Face {
    /// A face that no other continues.
    pub(super) fn between_corners(from: Vec2, to: Vec2, normal: Vec2) -> Self {
        Self { from, to, normal, ends_are_corners: [true; 2] }
    }

    /// How far along the face `point` lies: from 0 to 1 when it is beside it.
    fn fraction_at(&self, point: Vec2) -> f32 {
        (point - self.from).dot(self.to - self.from) / self.from.distance_squared(self.to)
    }

    /// The point of the face that is nearest to `point`.
    fn nearest_to(&self, point: Vec2) -> Vec2 {
        self.from + (self.to - self.from) * self.fraction_at(point).clamp(0.0, 1.0)
    }

    /// The normal of a contact with a circle at `centre`. Beside the face, that is the face's own.
    /// Past an end, it is the direction of `outward`, the circle's way out of the wall.
    fn normal_for(&self, centre: Vec2, outward: Vec2) -> Vec2 {
        let is_beside = (0.0..=1.0).contains(&self.fraction_at(centre));
        if is_beside { self.normal } else { outward.normalize_or(self.normal) }
    }

    /// The contact of a circle whose centre is on the open side, if it reaches the face.
    fn overlap(&self, Circle { centre, radius }: Circle) -> Option<Contact> {
        let point = self.nearest_to(centre);
        let depth = radius - centre.distance(point);
        let normal = self.normal_for(centre, centre - point);
        (depth > 0.0).then_some(Contact { point, normal, depth })
    }

    /// The contact that pushes a circle whose centre is in the wall out through this face.
    fn way_out(&self, Circle { centre, radius }: Circle) -> Contact {
        let point = self.nearest_to(centre);
        let normal = self.normal_for(centre, point - centre);
        Contact { point, normal, depth: radius + centre.distance(point) }
    }

    /// The impact of a circle that comes from the open side and meets the face between its ends.
    fn front_impact(&self, sweep: &Sweep) -> Option<Impact> {
        let Circle { centre, radius } = sweep.circle;
        let closing_speed = -sweep.velocity.dot(self.normal);
        // How far in front of the face's line the centre starts, and then the circle's rim.
        let height = (centre - self.from).dot(self.normal);
        let gap = height - radius;
        // How far the rim would be past that line at the end of the sweep.
        let depth = closing_speed * (sweep.end - sweep.start) - gap;
        if closing_speed <= 0.0 || height < 0.0 || depth <= 0.0 {
            return None;
        }
        let time = (sweep.start + gap.max(0.0) / closing_speed).min(sweep.end);
        let centre_then = sweep.at(time).centre;
        if !(-SEAM_SLACK..=1.0 + SEAM_SLACK).contains(&self.fraction_at(centre_then)) {
            return None;
        }
        let contact = Contact { point: self.nearest_to(centre_then), normal: self.normal, depth };
        Some(Impact { time, contact, deepest_time: sweep.end })
    }

    /// The first impact of a circle with one of the face's corners. A corner that the circle is
    /// moving away from does not count.
    fn corner_impact(&self, sweep: &Sweep) -> Option<Impact> {
        let mut first = None;
        for (end, is_corner) in [self.from, self.to].into_iter().zip(self.ends_are_corners) {
            let corner = Sweep::whole_frame(end, 0.0, Vec2::ZERO);
            if is_corner
                && let Some(impact) = Detection::Swept.impact(&corner, sweep)
                && impact.contact.normal.dot(sweep.velocity) < 0.0
            {
                first = earlier(first, Some(impact));
            }
        }
        first
    }
}

impl CollisionMap {
    /// The faces of `cell`, which is at column and row `place`. A side that two walls share is not
    /// a face.
    pub fn faces(&self, place: IVec2, cell: Cell) -> impl Iterator<Item = Face> {
        let outline = cell.outline();
        (0..outline.len()).filter_map(move |side| {
            self.face(place, outline[side], outline[(side + 1) % outline.len()])
        })
    }

    /// The face between two corners of a cell's outline, less what the next cell covers. `from` and
    /// `to` are within a unit cell, so each coordinate is 0, a half or 1.
    fn face(&self, place: IVec2, mut from: Vec2, mut to: Vec2) -> Option<Face> {
        let along = ((to - from) * 2.0).as_ivec2().signum();
        // Outlines run clockwise on screen, so a quarter turn anticlockwise points out of the wall.
        let outward = ivec2(along.y, -along.x);
        // Only a slope's slant is off the grid lines. No neighbour covers or continues it.
        let is_on_grid_line = along.x == 0 || along.y == 0;
        if is_on_grid_line {
            let covered = self.cells.get(place + outward).wall_on_side(-outward);
            if covered.is_all() {
                return None;
            }
            for end in [&mut from, &mut to] {
                if covered == Halves::UPPER {
                    end.y = end.y.max(0.5);
                } else if covered == Halves::LOWER {
                    end.y = end.y.min(0.5);
                }
            }
            if from == to {
                return None;
            }
        }
        // Whether the neighbour at `step` has a wall on the same side, so that the two join at a
        // seam at `end`.
        let wall_continues = |end: Vec2, step: IVec2| {
            let adjoining = if step.y > 0 { Halves::UPPER } else { Halves::LOWER };
            is_on_grid_line
                && end.y != 0.5
                && self.cells.get(place + step).wall_on_side(outward).contains(adjoining)
        };
        let edge = (to - from) * self.cell_size;
        Some(Face {
            from: self.point_in(place, from),
            to: self.point_in(place, to),
            // Subtracting from zero gives 0 where negating would give -0.
            normal: vec2(edge.y, 0.0 - edge.x).normalize(),
            ends_are_corners: [!wall_continues(from, -along), !wall_continues(to, along)],
        })
    }

    /// The face that is nearest to `point`, of the cells that touch `area`.
    fn nearest_face(&self, point: Vec2, area: Aabb) -> Option<Face> {
        nearest_of(self.cells_in(area).flat_map(|(place, cell)| self.faces(place, cell)), point)
    }

    /// The contact of a circle at rest with the nearest wall, if it overlaps one.
    pub fn overlap(&self, circle: Circle) -> Option<Contact> {
        let mut blocks =
            self.solid_blocks_in(Aabb::around(circle.centre, Vec2::splat(circle.radius)));
        self.cell_overlap(circle).or_else(|| blocks.find_map(|block| block_overlap(block, circle)))
    }

    fn cell_overlap(&self, circle: Circle) -> Option<Contact> {
        let area = Aabb::around(circle.centre, Vec2::splat(circle.radius));
        if self.has_no_cell_in(area) {
            return None;
        }
        if self.is_cell_solid_at(circle.centre) {
            return Some(self.buried_contact(circle));
        }
        self.nearest_face(circle.centre, area)?.overlap(circle)
    }

    /// The contact for a circle whose centre is inside a wall. It pushes the circle out through the
    /// nearest face, or up by one cell if no face is near.
    fn buried_contact(&self, circle: Circle) -> Contact {
        let centre = circle.centre;
        let nearest = ESCAPE_CELLS.into_iter().find_map(|cells| {
            self.nearest_face(centre, Aabb::around(centre, self.cell_size * cells))
        });
        let Some(face) = nearest else {
            return Contact { point: centre, normal: Vec2::NEG_Y, depth: self.cell_size.y };
        };
        face.way_out(circle)
    }

    /// The first wall that a moving circle meets.
    #[inline]
    pub fn impact(&self, sweep: &Sweep, detection: Detection) -> Option<Impact> {
        self.surface_impact(sweep, detection).map(|(_, impact)| impact)
    }

    /// The first tile or block that a moving circle meets. A tile wins a tie.
    #[inline]
    pub(super) fn surface_impact(
        &self,
        sweep: &Sweep,
        detection: Detection,
    ) -> Option<(Surface, Impact)> {
        let mut first = self.cell_impact(sweep, detection).map(|impact| (Surface::Tile, impact));
        for block in self.solid_blocks_in(reach(sweep)) {
            if let Some(impact) = block_impact(block, sweep, detection)
                && first.is_none_or(|(_, known)| impact.time < known.time)
            {
                first = Some((Surface::Block(block.id), impact));
            }
        }
        first
    }

    fn cell_impact(&self, sweep: &Sweep, detection: Detection) -> Option<Impact> {
        match detection {
            Detection::Swept
                if self.is_nearly_horizontal(sweep) && self.has_no_cell_in(reach(sweep)) =>
            {
                None
            }
            Detection::Swept => self.swept_impact(sweep),
            Detection::Sampled(samples) => {
                sampled_impact(samples, sweep.start, sweep.end, |time| {
                    self.cell_overlap(sweep.at(time))
                })
            }
        }
    }

    /// Whether a sweep moves up or down by less than a cell, as most do. Its bounding box then holds
    /// few cells that it does not come near.
    fn is_nearly_horizontal(&self, sweep: &Sweep) -> bool {
        (sweep.at(sweep.end).centre.y - sweep.circle.centre.y).abs() < self.cell_size.y
    }

    fn swept_impact(&self, sweep: &Sweep) -> Option<Impact> {
        let mut first = None;
        let mut beside = None;
        for [first_place, last_place] in self.spans_along(sweep) {
            for (place, cell) in self.cells.occupied(first_place, last_place) {
                if beside.is_none() && self.is_cell_solid_at(sweep.circle.centre) {
                    return Some(Impact::at(sweep.start, self.buried_contact(sweep.circle)));
                }
                let beside = *beside.get_or_insert_with(|| self.span_around_centre(sweep));
                if cell == Cell::Solid && self.is_in_flat_wall_not_beside(place, beside) {
                    continue;
                }
                for face in self.faces(place, cell) {
                    first = earlier(first, face.front_impact(sweep));
                    first = earlier(first, face.corner_impact(sweep));
                }
                // Nothing can be earlier than the start.
                if first.is_some_and(|impact| impact.time <= sweep.start) {
                    return first;
                }
            }
        }
        first
    }

    /// The first and last place of the span that a sweep's centre stays in, with a little to spare.
    fn span_around_centre(&self, sweep: &Sweep) -> [IVec2; 2] {
        let centres = Aabb::between(sweep.circle.centre, sweep.at(sweep.end).centre);
        let spare = self.cell_size * BESIDE_MARGIN_CELLS;
        [self.cell_at(centres.min - spare), self.cell_at(centres.max + spare)]
    }

    /// Whether a solid cell is within a row of solid cells but in none of the columns from `first` to
    /// `last`, or likewise for a column. Such a cell has no corner, and its faces can be met only by a
    /// circle whose centre passes beside them. A large circle covers many, and need test none.
    fn is_in_flat_wall_not_beside(&self, place: IVec2, [first, last]: [IVec2; 2]) -> bool {
        (0..2).any(|axis| {
            let step = IVec2::AXES[axis];
            !(first[axis]..=last[axis]).contains(&place[axis])
                && self.cells.get(place - step) == Cell::Solid
                && self.cells.get(place + step) == Cell::Solid
        })
    }

    /// The first and last place of each span of cells near a sweep, from the top. A long diagonal
    /// crosses far fewer cells than its bounding box holds, so it has a span for each row.
    fn spans_along(&self, sweep: &Sweep) -> impl Iterator<Item = [IVec2; 2]> {
        let margin = sweep.circle.radius + CELL_MARGIN_PX;
        let from = sweep.circle.centre;
        let to = sweep.at(sweep.end).centre;
        let area = reach(sweep);
        let first = self.cell_at(area.min).max(ivec2(i32::MIN, 0));
        let last = self.cell_at(area.max).min(ivec2(i32::MAX, self.cells.size().y - 1));
        // `x_at` divides by the change in y, so a nearly horizontal sweep is one span.
        let is_one_span = self.is_nearly_horizontal(sweep);
        // The x of the circle's centre when it is at `y`, or as near to `y` as it gets.
        let x_at = move |y: f32| {
            let share = (y - from.y) / (to.y - from.y);
            from.x + (to.x - from.x) * share.clamp(0.0, 1.0)
        };
        let last_start = if is_one_span { first.y } else { last.y };
        (first.y..=last_start).map(move |row| {
            if is_one_span {
                return [first, last];
            }
            // The circle can touch this row only while its centre is between this band's top and
            // bottom.
            let band = self.cell_bounds(ivec2(0, row)).grown(margin);
            let x1 = x_at(band.min.y);
            let x2 = x_at(band.max.y);
            let place_at = |x: f32| ivec2(self.cell_at(vec2(x, 0.0)).x, row);
            [place_at(x1.min(x2) - margin), place_at(x1.max(x2) + margin)]
        })
    }
}

fn nearest_of(faces: impl IntoIterator<Item = Face>, point: Vec2) -> Option<Face> {
    let distance = |face: &Face| face.nearest_to(point).distance_squared(point);
    faces.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn is_within(block: &BlockBox, point: Vec2) -> bool {
    block.bounds().overlaps_strictly(Aabb::between(point, point))
}

fn block_overlap(block: &BlockBox, circle: Circle) -> Option<Contact> {
    let face = nearest_of(block.faces(), circle.centre)?;
    if is_within(block, circle.centre) { Some(face.way_out(circle)) } else { face.overlap(circle) }
}

/// The impact of a moving circle with a block, which counts as having made its own move already.
fn block_impact(block: &BlockBox, sweep: &Sweep, detection: Detection) -> Option<Impact> {
    if let Detection::Sampled(samples) = detection {
        let overlap_at = |time: f32| block_overlap(block, sweep.at(time));
        return sampled_impact(samples, sweep.start, sweep.end, overlap_at);
    }
    if is_within(block, sweep.circle.centre) {
        return Some(Impact::at(sweep.start, block_overlap(block, sweep.circle)?));
    }
    let mut first = None;
    for face in block.faces() {
        first = earlier(first, face.front_impact(sweep));
        first = earlier(first, face.corner_impact(sweep));
    }
    first
}

/// The box within which a sweep reads cells.
fn reach(sweep: &Sweep) -> Aabb {
    let centres = Aabb::between(sweep.circle.centre, sweep.at(sweep.end).centre);
    centres.grown(sweep.circle.radius + CELL_MARGIN_PX)
}

/// The earlier of two impacts, either of which may be missing. The first wins a tie.
fn earlier(first: Option<Impact>, second: Option<Impact>) -> Option<Impact> {
    match (first, second) {
        (Some(a), Some(b)) if b.time.total_cmp(&a.time).is_lt() => second,
        _ => first.or(second),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::direction;
    use crate::testing::{circle, collision_map, seeded};

    fn first_wall(
        collision_map: &CollisionMap,
        from: Vec2,
        radius: f32,
        velocity: Vec2,
    ) -> Option<Impact> {
        collision_map.impact(&Sweep::whole_frame(from, radius, velocity), Detection::Swept)
    }

    #[test]
    fn a_seam_gives_the_normal_of_the_flat_wall() {
        let floor = collision_map(&["......", "......", "######"]);
        for step in 0..=640 {
            let from = vec2(16.0 + step as f32 * 0.05, 26.0);
            let impact = first_wall(&floor, from, 4.0, vec2(20.0, 4.0)).unwrap();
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
        let block = collision_map(&["..", ".#"]);
        let impact = first_wall(&block, vec2(3.0, 12.0), 5.0, vec2(20.0, 0.0)).unwrap();
        assert_eq!((impact.time, impact.contact.point), (0.5, vec2(16.0, 16.0)));
        assert!(impact.contact.normal.distance(vec2(-0.6, -0.8)) < 1e-6);
        assert_eq!(first_wall(&block, vec2(3.0, 11.0), 5.0, vec2(20.0, 0.0)), None);
    }

    #[test]
    fn a_slope_gives_its_own_normal() {
        let impact =
            first_wall(&collision_map(&["..", ".J"]), vec2(24.0, 0.0), 2.0, vec2(0.0, 32.0))
                .unwrap();
        assert!(impact.contact.normal.distance(direction(225.0)) < 1e-6);
        assert!((impact.time * 32.0 - (24.0 - 2.0 * 2f32.sqrt())).abs() < 1e-4);
    }

    #[test]
    fn only_a_sweep_stops_a_fast_shot_at_a_thin_wall() {
        let wall = collision_map(&["....#...."]);
        let shot = Sweep::whole_frame(vec2(2.0, 8.0), 2.0, vec2(120.0, 0.0));
        assert_eq!(wall.impact(&shot, Detection::Sampled(1)), None);
        assert_eq!(wall.impact(&shot, Detection::Swept).unwrap().time, 0.5);
    }

    #[test]
    fn a_buried_circle_is_shown_the_nearest_way_out() {
        let contact =
            collision_map(&["....", "####", "####"]).overlap(circle(30.0, 19.0, 4.0)).unwrap();
        assert_eq!((contact.normal, contact.depth), (-Vec2::Y, 7.0));
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn a_sweep_stops_where_fine_sampling_first_overlaps(
            rows in prop::collection::vec("([.]{3}[.#JLF7jdlbfptq][.#jdlbfptq]){2}", 10),
            [x, y] in prop::array::uniform2(0f32..160.0),
            [vx, vy] in prop::array::uniform2(-150f32..150.0),
            radius in 0.5f32..12.0,
        ) {
            let collision_map = collision_map(&rows);
            let sweep = Sweep::whole_frame(vec2(x, y), radius, vec2(vx, vy));
            if collision_map.overlap(sweep.circle).is_none() {
                let swept = collision_map.impact(&sweep, Detection::Swept);
                if let Some(sampled) = collision_map.impact(&sweep, Detection::Sampled(400)) {
                    prop_assert!(swept.unwrap().time <= sampled.time + 1e-5);
                }
                if let Some(swept) = swept {
                    prop_assert!(
                        collision_map.overlap(sweep.with_radius(radius + 0.01).at(swept.time)).is_some()
                    );
                }
            }
        }
    }
}
