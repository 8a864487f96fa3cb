//! Moves a box against the grid: along x, and then along y.
//!
//! A move along one axis can only meet the cells in the lines that the box's leading side crosses.
//! Those lines are read in order, so no speed skips a tile. The floor that a box slides along is not
//! among them, so no seam catches it, and there is never a doubt about which side was hit.
//!
//! Blocks are few, so each is simply tested. One that the box is already in does not stop it.
//!
//! Climbing a slope, following the ground downhill and being nudged into a gap are all made of such
//! straight moves. None of them sets the position by itself, so none can put the box in a wall.
//!
//! The mover works in double precision, where a box can rest exactly against a wall anywhere on the
//! largest map.

use smallvec::SmallVec;

use super::slope::Slope;
use super::{BlockBox, Cell, CollisionMap, Surface};
use crate::collision::Contact;
use crate::math::{DVec2, IVec2, Vec2};

/// The indices of the two axes in a vector.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
/// Overlaps thinner than this are rounding, and count as touching.
pub(super) const SKIN_PX: f64 = 1e-6;
/// Less progress than this means that the box is wedged.
const MIN_PROGRESS_PX: f64 = 1e-4;
/// A push out of a wall that is shorter than this is not reported as a contact.
const MIN_REPORTED_PUSH_PX: f32 = 1e-3;
/// Slopes are followed in strides of this part of a cell, too short to step over anything.
const STRIDE_CELLS: f64 = 0.25;

/// A box and the rules that it moves by.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    pub collision_map: &'a CollisionMap,
    pub half_size: DVec2,
    /// How far it may be shifted sideways into a gap that it nearly hit.
    pub nudge_px: f64,
    /// Whether one-way cells and the tops of ladders hold it up.
    pub lands_on_platforms: bool,
    /// Whether it follows the ground downhill rather than flying off.
    pub hugs_ground: bool,
    /// Whether a vertical move slides along a slope of 45 degrees, as a ship's does, or stops on it.
    pub slides_vertically: bool,
}

/// A contact of the box (B) with a wall (A).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxContact {
    pub surface: Surface,
    /// The contact, whose depth is what the move would have reached.
    pub contact: Contact,
    /// Where the box stopped.
    pub centre: Vec2,
    /// Where it would have gone.
    pub intended: Vec2,
}

/// The result of a move.
#[derive(Clone, Debug, Default)]
pub struct Moved {
    /// Where the box set out from, once it was clear of walls.
    pub start: DVec2,
    /// Where it ended.
    pub centre: DVec2,
    /// On each axis, the direction in which it was stopped, or 0.
    pub blocked: IVec2,
    /// At most one contact for leaving a wall, and one for each axis.
    pub contacts: SmallVec<[BoxContact; 3]>,
}

/// The first thing in the way of a straight move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    /// How far the box can go before it touches.
    pub gap_px: f64,
    met: Met,
    /// A slope that is met on its slanted face.
    slant: Option<Slope>,
}

/// What an obstacle is.
#[derive(Clone, Copy, Debug)]
enum Met {
    Edge,
    Cell(IVec2),
    Block(BlockBox),
}

/// The result of one stride along a slope.
struct Climb {
    centre: DVec2,
    /// How far the box got along the axis of its move.
    progress_px: f64,
}

/// The part of one axis that a wall fills, within the box's width on the other axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct WallSpan {
    pub low: f64,
    pub high: f64,
    /// Whether one end is on a slope's slanted face, rather than at its tip.
    pub is_slanted: bool,
}

impl Mover<'_> {
    /// Moves a box whose centre is at `from` by as much of `delta` as the walls allow. A box that
    /// starts in a wall is first put outside it.
    pub fn travel(&self, from: DVec2, delta: DVec2) -> Moved {
        let start = self.way_out(from);
        let mut moved = Moved { start, centre: start, ..Moved::default() };
        let push = (start - from).as_vec2();
        if push.length() > MIN_REPORTED_PUSH_PX
            && let Some(normal) = push.try_normalize()
        {
            let centre = start.as_vec2();
            let point = centre - normal * self.half_size.as_vec2();
            moved.contacts.push(BoxContact {
                surface: Surface::Tile,
                contact: Contact { point, normal, depth: push.length() },
                centre,
                intended: from.as_vec2(),
            });
        }
        self.travel_along(X, delta, &mut moved);
        self.travel_along(Y, delta, &mut moved);
        moved
    }

    /// Makes the part of `delta` that is along one axis, over slopes and into gaps, until it is used
    /// up or the box is stopped.
    pub(super) fn travel_along(&self, axis: usize, delta: DVec2, moved: &mut Moved) {
        let stride_px = self.cell_size()[axis] * STRIDE_CELLS;
        let sign = delta[axis].signum();
        let mut remaining_px = delta[axis].abs();
        let mut is_hugging = self.hugs_ground && axis == X;
        let mut may_nudge = true;
        while remaining_px > 0.0 {
            let step_px = if is_hugging { remaining_px.min(stride_px) } else { remaining_px };
            let obstacle = self.advance(&mut moved.centre, axis, sign * step_px);
            remaining_px -= obstacle.map_or(step_px, |obstacle| obstacle.gap_px);
            if let Some(obstacle) = obstacle {
                if let Some(slope) = obstacle.slant
                    && (axis == X || (self.slides_vertically && slope.rise() == 1.0))
                    && let Some(climb) =
                        self.climb(moved.centre, axis, slope, remaining_px.min(stride_px))
                {
                    moved.centre = climb.centre;
                    remaining_px -= climb.progress_px;
                } else if may_nudge
                    && self.is_flat_wall(obstacle)
                    && let Some(centre) = self.nudge(moved.centre, axis, delta, obstacle.met)
                {
                    moved.centre = centre;
                    may_nudge = false;
                } else {
                    let contact = self.contact(moved.centre, axis, sign * remaining_px, obstacle);
                    moved.contacts.push(contact);
                    moved.blocked[axis] = sign as i32;
                    remaining_px = 0.0;
                }
            }
            if is_hugging {
                is_hugging = self.drop_to_ground(&mut moved.centre, step_px);
            }
        }
    }

    /// Whether an obstacle is a wall's upright or level side, and no slant, platform or edge.
    fn is_flat_wall(&self, obstacle: Obstacle) -> bool {
        match obstacle.met {
            Met::Edge => false,
            Met::Cell(place) => {
                obstacle.slant.is_none() && self.collision_map.cells.get(place).is_wall()
            }
            Met::Block(block) => !block.is_one_way,
        }
    }

    /// Lowers the box onto ground that is no further down than a slope falls in `step_px`. Says
    /// whether there was any.
    fn drop_to_ground(&self, centre: &mut DVec2, step_px: f64) -> bool {
        let ground = self.obstacle(*centre, Y, step_px * self.gradient(X) + MIN_PROGRESS_PX);
        centre.y += ground.map_or(0.0, |ground| ground.gap_px);
        ground.is_some()
    }

    /// Goes up to `step_px` along a slope by backing off it, moving on and settling again. Returns
    /// `None` if the box is wedged.
    fn climb(&self, from: DVec2, axis: usize, slope: Slope, step_px: f64) -> Option<Climb> {
        let corner = slope.corner;
        let across = 1 - axis;
        let mut centre = from;

        let rise_px = step_px * self.gradient(axis) * f64::from(slope.rise()) + SKIN_PX;
        self.advance(&mut centre, across, -f64::from(corner[across]) * rise_px);

        let wall = self.advance(&mut centre, axis, f64::from(corner[axis]) * step_px);
        let progress_px = wall.map_or(step_px, |wall| wall.gap_px);

        let settle_px = from[across] - centre[across];
        self.advance(&mut centre, across, settle_px);

        let has_moved = progress_px >= MIN_PROGRESS_PX.min(step_px);
        has_moved.then_some(Climb { centre, progress_px })
    }

    /// Lines the box up with a gap that it nearly hit, on either side, and returns its new centre.
    fn nudge(&self, from: DVec2, axis: usize, delta: DVec2, met: Met) -> Option<DVec2> {
        self.nudge_towards(1.0, from, axis, delta, met)
            .or_else(|| self.nudge_towards(-1.0, from, axis, delta, met))
    }

    /// Tries a nudge to one side, which is given by `sign`.
    fn nudge_towards(
        &self,
        sign: f64,
        from: DVec2,
        axis: usize,
        delta: DVec2,
        met: Met,
    ) -> Option<DVec2> {
        // Never pull a box back into a hole that it is leaving, or standing beside.
        let is_leaving = sign * delta.x < 0.0;
        let is_standing = delta.x == 0.0 && self.hugs_ground;
        if axis == Y && (is_leaving || is_standing) {
            return None;
        }

        // This shift puts the box's trailing side on the next grid line, or on the end of the block.
        let across = 1 - axis;
        let cell_px = self.cell_size()[across];
        let shift_px = match met {
            Met::Block(block) => {
                let end = if sign > 0.0 { block.max[across] } else { block.min[across] };
                self.half_size[across] + sign * (end - from[across])
            }
            _ => (self.half_size[across] - sign * from[across]).rem_euclid(cell_px),
        };
        if shift_px > self.nudge_px {
            return None;
        }
        let mut centre = from;
        let beside = self.advance(&mut centre, across, sign * shift_px);
        if beside.is_some() {
            return None;
        }

        let mut inside = centre;
        let ahead = self.advance(&mut inside, axis, MIN_PROGRESS_PX.copysign(delta[axis]));
        // A gap has a second side within a cell. An open ledge has none, and is landed on instead.
        let far_side = self.obstacle(inside, across, sign * (cell_px - MIN_PROGRESS_PX));
        let is_gap = ahead.is_none() && far_side.is_some();
        is_gap.then_some(centre)
    }

    /// Moves straight along an axis as far as it can, and returns what stopped it.
    fn advance(&self, centre: &mut DVec2, axis: usize, distance: f64) -> Option<Obstacle> {
        let obstacle = self.obstacle(*centre, axis, distance);
        centre[axis] += obstacle.map_or(distance, |obstacle| obstacle.gap_px.copysign(distance));
        obstacle
    }

    /// The nearest cell, block or edge of the playfield within a signed `distance` along an axis.
    pub(super) fn obstacle(&self, centre: DVec2, axis: usize, distance: f64) -> Option<Obstacle> {
        let sign = distance.signum();
        let bounds = self.collision_map.bounds;
        let edge = f64::from(if sign > 0.0 { bounds.max[axis] } else { bounds.min[axis] });
        let leading_side = centre[axis] + sign * self.half_size[axis];
        let edge_gap_px = ((edge - leading_side) * sign).max(0.0);
        let mut nearest = Obstacle { gap_px: edge_gap_px, met: Met::Edge, slant: None };

        let (mut first, mut last) = self.cells_under(centre);
        let line_at = |coordinate: f64| (coordinate / self.cell_size()[axis]).floor() as i32;
        let near_line = line_at(leading_side - sign * SKIN_PX);
        let far_line = line_at(leading_side + sign * distance.abs().min(edge_gap_px));
        for crossed in 0..=near_line.abs_diff(far_line) {
            let line = near_line + crossed as i32 * sign as i32;
            first[axis] = line;
            last[axis] = line;
            let cells = self.collision_map.cells.occupied(first, last);
            let ahead =
                cells.filter_map(|(place, cell)| self.cell_ahead(centre, axis, sign, place, cell));
            if let Some(cell) = ahead.min_by(|a, b| a.gap_px.total_cmp(&b.gap_px)) {
                if cell.gap_px <= edge_gap_px {
                    nearest = cell;
                }
                break;
            }
        }
        for block in self.collision_map.blocks.iter() {
            if let Some(gap_px) = self.gap_to_block(centre, axis, sign, block)
                && gap_px < nearest.gap_px
            {
                nearest = Obstacle { gap_px, met: Met::Block(*block), slant: None };
            }
        }
        (nearest.gap_px < distance.abs()).then_some(nearest)
    }

    /// How far the box can go along `axis` in the direction `sign`, if a block is wholly ahead of it
    /// and would stop it.
    pub(super) fn gap_to_block(
        &self,
        centre: DVec2,
        axis: usize,
        sign: f64,
        block: &BlockBox,
    ) -> Option<f64> {
        let holds_up = axis == Y && sign > 0.0 && self.lands_on_platforms;
        let near = if sign > 0.0 { block.min[axis] } else { block.max[axis] };
        let gap_px = (near - centre[axis]) * sign - self.half_size[axis];
        let is_in_the_way = (holds_up || !block.is_one_way)
            && gap_px >= -SKIN_PX
            && self.is_abreast(centre, 1 - axis, block);
        is_in_the_way.then_some(gap_px.max(0.0))
    }

    /// Whether the box and a block overlap on one axis, by more than the skin.
    pub(super) fn is_abreast(&self, centre: DVec2, axis: usize, block: &BlockBox) -> bool {
        let reach = self.half_size[axis] - SKIN_PX;
        block.min[axis] < centre[axis] + reach && centre[axis] - reach < block.max[axis]
    }

    /// One cell as an obstacle, if it stops a box that moves along `axis` in the direction `sign`.
    fn cell_ahead(
        &self,
        centre: DVec2,
        axis: usize,
        sign: f64,
        place: IVec2,
        cell: Cell,
    ) -> Option<Obstacle> {
        let is_falling = axis == Y && sign > 0.0;
        let holds_up =
            is_falling && self.lands_on_platforms && self.collision_map.is_platform(place, cell);
        if !cell.is_wall() && !holds_up {
            return None;
        }
        let span = self.wall_span(centre, axis, place, cell)?;
        let near = if sign > 0.0 { span.low } else { span.high };
        let far = if sign > 0.0 { span.high } else { span.low };
        let leading_side = centre[axis] + sign * self.half_size[axis];
        let is_ahead = if holds_up {
            // A platform holds only what was wholly above it.
            near >= leading_side - SKIN_PX
        } else {
            (far - leading_side) * sign > -SKIN_PX
        };
        if !is_ahead {
            return None;
        }
        // A slope is met on its slant only when its solid corner is on the far side.
        let slant =
            cell.slope().filter(|slope| span.is_slanted && f64::from(slope.corner[axis]) == sign);
        let gap_px = ((near - leading_side) * sign).max(0.0);
        Some(Obstacle { gap_px, met: Met::Cell(place), slant })
    }

    /// The part of `axis` that a cell fills within the box's width, if any.
    ///
    /// A slope is thickest at its base and tapers to a tip. The side of the box that is nearer to the
    /// base meets the most of it, so the span is the slope's thickness there.
    pub(super) fn wall_span(
        &self,
        centre: DVec2,
        axis: usize,
        place: IVec2,
        cell: Cell,
    ) -> Option<WallSpan> {
        let min = place.as_dvec2() * self.cell_size();
        let max = (place + 1).as_dvec2() * self.cell_size();
        let mut span = WallSpan { low: min[axis], high: max[axis], is_slanted: false };
        let Some(slope) = cell.slope() else {
            return Some(span);
        };
        let corner = slope.corner;
        let across = 1 - axis;
        let mut from_base_px = if corner[across] > 0 {
            max[across] - (centre[across] + self.half_size[across])
        } else {
            (centre[across] - self.half_size[across]) - min[across]
        };
        let height_px = self.cell_size().y;
        let rise = f64::from(slope.rise());
        let taper_px = if axis == Y {
            let headroom_px = f64::from(1.0 - slope.tall) * height_px;
            headroom_px + from_base_px.max(0.0) * self.gradient(X) * rise
        } else {
            if slope.tall < 1.0 && from_base_px > f64::from(slope.tall) * height_px - SKIN_PX {
                return None;
            }
            // The slant of a thick half starts partway up.
            from_base_px -= f64::from(slope.short) * height_px;
            from_base_px.max(0.0) * self.gradient(Y) / rise
        };
        if corner[axis] > 0 {
            span.low += taper_px;
        } else {
            span.high -= taper_px;
        }
        span.is_slanted = from_base_px > -SKIN_PX;
        Some(span)
    }

    /// The first and last cell that the box overlaps by more than its skin.
    pub(super) fn cells_under(&self, centre: DVec2) -> (IVec2, IVec2) {
        let cell_at = |point: DVec2| (point / self.cell_size()).floor().as_ivec2();
        (cell_at(centre - self.half_size + SKIN_PX), cell_at(centre + self.half_size - SKIN_PX))
    }

    pub(super) fn cell_size(&self) -> DVec2 {
        self.collision_map.cell_size.as_dvec2()
    }

    /// How far a slope of 45 degrees goes across `axis` for each pixel along it.
    fn gradient(&self, axis: usize) -> f64 {
        self.cell_size()[1 - axis] / self.cell_size()[axis]
    }

    /// Describes a stop at `obstacle`. `denied_px` is the signed part of the move that was not made.
    fn contact(
        &self,
        centre: DVec2,
        axis: usize,
        denied_px: f64,
        obstacle: Obstacle,
    ) -> BoxContact {
        let collision_map = self.collision_map;
        let centre = centre.as_vec2();
        let half_size = self.half_size.as_vec2();
        let forward = Vec2::AXES[axis] * denied_px.signum() as f32;
        let normal;
        let point;
        let (surface, wall) = match obstacle.met {
            Met::Edge => (Surface::Edge, collision_map.bounds),
            Met::Cell(place) => (Surface::Tile, collision_map.cell_bounds(place)),
            Met::Block(block) => (Surface::Block(block.id), block.bounds()),
        };
        if let Some(slope) = obstacle.slant {
            normal = (-slope.inward() / collision_map.cell_size).normalize();
            point = centre + slope.corner.as_vec2() * half_size;
        } else {
            // Subtracting from zero gives 0 on the other axis, where negating could give -0.
            normal = Vec2::ZERO - forward;
            point = (centre + forward * half_size).clamp(wall.min, wall.max);
        }
        BoxContact {
            surface,
            contact: Contact { point, normal, depth: (denied_px as f32 * normal[axis]).abs() },
            centre,
            intended: centre + forward * denied_px.abs() as f32,
        }
    }

    /// Whether only one-way cells and blocks or ladder tops hold the box up, so that it could drop through.
    pub fn stands_on_platform(&self, centre: DVec2) -> bool {
        let is_held = |lands_on_platforms: bool| {
            Self { lands_on_platforms, ..*self }.obstacle(centre, Y, MIN_PROGRESS_PX).is_some()
        };
        is_held(true) && !is_held(false)
    }

    /// Whether the box can go down through what it stands on, as it is or once it is nudged into a gap.
    pub fn can_sink(&self, centre: DVec2) -> bool {
        if self.stands_on_platform(centre) {
            return true;
        }
        let sinking = Self { lands_on_platforms: false, hugs_ground: false, ..*self };
        let nudged = sinking.travel(centre, DVec2::Y * MIN_PROGRESS_PX).centre;
        self.stands_on_platform(DVec2::new(nudged.x, centre.y))
    }

    /// Whether the upright side of a tile or a block is within `reach_px` to the left or, if that is
    /// positive, to the right.
    pub fn has_wall_beside(&self, centre: DVec2, reach_px: f64) -> bool {
        self.obstacle(centre, X, reach_px).is_some_and(|obstacle| self.is_flat_wall(obstacle))
    }

    /// Whether the ground goes on under the box's left end or, if `side` is 1, its right end. It does
    /// so downhill too, where the box rests on its other end.
    pub fn has_ground_under_end(&self, centre: DVec2, side: f64) -> bool {
        let toe = Self { half_size: DVec2::new(MIN_PROGRESS_PX, self.half_size.y), ..*self };
        let toe_centre = centre + DVec2::X * side * (self.half_size.x - MIN_PROGRESS_PX);
        let greatest_drop_px = 2.0 * self.half_size.x * self.gradient(X) + MIN_PROGRESS_PX;
        let Some(ground) = toe.obstacle(toe_centre, Y, greatest_drop_px) else { return false };
        let is_on_slope =
            || self.obstacle(centre, Y, MIN_PROGRESS_PX).is_some_and(|own| own.slant.is_some());
        ground.gap_px < MIN_PROGRESS_PX || ground.slant.is_some() || is_on_slope()
    }
}
