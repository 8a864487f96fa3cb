//! Moves a box against the grid: along x, then along y, so that no speed skips a tile.
//!
//! It works in double precision, where a box can rest exactly against a wall anywhere on the
//! largest map.

use smallvec::SmallVec;

use super::{Cell, Surface, Terrain};
use crate::collision::Contact;
use crate::math::{DVec2, IVec2, Vec2};

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
/// Overlaps thinner than this are rounding, and count as touching.
pub(super) const SKIN_PX: f64 = 1e-6;
/// Less progress than this means that the box is wedged.
const MIN_PROGRESS_PX: f64 = 1e-4;
/// Slopes are followed in strides of this part of a cell, too short to step over anything.
const STRIDE_CELLS: f64 = 0.25;

/// A box and the rules that it moves by.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    pub terrain: &'a Terrain,
    pub half_size: DVec2,
    /// How far it may be shifted sideways into a gap that it nearly hit.
    pub nudge_px: f64,
    /// Whether one-way cells and the tops of ladders hold it up.
    pub lands_on_platforms: bool,
    /// Whether it follows the ground downhill rather than flying off.
    pub hugs_ground: bool,
    /// Whether a vertical move slides along a slope, as a ship's does, or stops on it.
    pub slides_vertically: bool,
}

/// A contact of the box (B) with a wall (A).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxContact {
    pub surface: Surface,
    /// The depth is what the move would have reached.
    pub contact: Contact,
    /// Where the box stopped.
    pub centre: Vec2,
    /// Where it would have gone.
    pub intended: Vec2,
}

#[derive(Clone, Debug, Default)]
pub struct Moved {
    /// Where it set out from, once it was clear of walls.
    pub start: DVec2,
    pub centre: DVec2,
    /// On each axis, the direction in which it was stopped, or 0.
    pub blocked: IVec2,
    pub contacts: SmallVec<[BoxContact; 3]>,
}

/// The first thing in the way of a straight move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub gap_px: f64,
    /// `None` for the edge of the field.
    place: Option<IVec2>,
    /// The solid corner of a slope that is met on its slanted face.
    slant: Option<IVec2>,
}

impl Mover<'_> {
    pub fn travel(&self, from: DVec2, delta: DVec2) -> Moved {
        let start = self.way_out(from);
        let mut moved = Moved { start, centre: start, ..Moved::default() };
        let push = (moved.centre - from).as_vec2();
        if let Some(normal) = push.try_normalize().filter(|_| push.length() > 1e-3) {
            let centre = moved.centre.as_vec2();
            let point = centre - normal * self.half_size.as_vec2();
            let contact = Contact { point, normal, depth: push.length() };
            moved.contacts.push(BoxContact {
                surface: Surface::Tile,
                contact,
                centre,
                intended: from.as_vec2(),
            });
        }
        self.travel_along(X, delta, &mut moved);
        self.travel_along(Y, delta, &mut moved);
        moved
    }

    fn travel_along(&self, axis: usize, delta: DVec2, moved: &mut Moved) {
        let stride = self.cell_size()[axis] * STRIDE_CELLS;
        let sign = delta[axis].signum();
        let mut left = delta[axis].abs();
        let mut is_hugging = self.hugs_ground && axis == X;
        let mut may_nudge = true;
        while left > 0.0 {
            let step = if is_hugging { left.min(stride) } else { left };
            let obstacle = self.advance(&mut moved.centre, axis, sign * step);
            left -= obstacle.map_or(step, |obstacle| obstacle.gap_px);
            match obstacle {
                None => {}
                Some(Obstacle { slant: Some(corner), .. })
                    if (axis == X || self.slides_vertically)
                        && let Some((centre, progress)) =
                            self.climb(moved.centre, axis, corner, left.min(stride)) =>
                {
                    moved.centre = centre;
                    left -= progress;
                }
                Some(Obstacle { slant: None, place: Some(place), .. })
                    if may_nudge
                        && self.terrain.cells.get(place).is_wall()
                        && let Some(centre) = self.nudge(moved.centre, axis, delta) =>
                {
                    moved.centre = centre;
                    may_nudge = false;
                }
                Some(obstacle) => {
                    moved.blocked[axis] = sign as i32;
                    moved.contacts.push(self.contact(moved.centre, axis, sign * left, obstacle));
                    left = 0.0;
                }
            }
            if is_hugging {
                let ground =
                    self.obstacle(moved.centre, Y, step * self.gradient(X) + MIN_PROGRESS_PX);
                moved.centre.y += ground.map_or(0.0, |ground| ground.gap_px);
                is_hugging = ground.is_some();
            }
        }
    }

    /// Goes `step` along a slope by backing off it, moving on and settling again. Each of the
    /// three is a sweep, so a slope gives no way into a wall.
    fn climb(&self, from: DVec2, axis: usize, corner: IVec2, step: f64) -> Option<(DVec2, f64)> {
        let across = 1 - axis;
        let mut centre = from;
        self.advance(
            &mut centre,
            across,
            -f64::from(corner[across]) * (step * self.gradient(axis) + SKIN_PX),
        );
        let progress = self
            .advance(&mut centre, axis, f64::from(corner[axis]) * step)
            .map_or(step, |wall| wall.gap_px);
        let settle = from[across] - centre[across];
        self.advance(&mut centre, across, settle);
        (progress >= MIN_PROGRESS_PX.min(step)).then_some((centre, progress))
    }

    /// Lines the box up with a gap that it nearly hit. An open ledge is no gap: it is landed on.
    fn nudge(&self, from: DVec2, axis: usize, delta: DVec2) -> Option<DVec2> {
        let across = 1 - axis;
        let cell_px = self.cell_size()[across];
        [1.0, -1.0].into_iter().find_map(|sign: f64| {
            // Never pull a box back into a hole that it is leaving, or standing beside.
            let is_unwilling = sign * delta.x < 0.0 || (delta.x == 0.0 && self.hugs_ground);
            let shift = (self.half_size[across] - sign * from[across]).rem_euclid(cell_px);
            let mut centre = from;
            if (axis == Y && is_unwilling)
                || shift > self.nudge_px
                || self.advance(&mut centre, across, sign * shift).is_some()
            {
                return None;
            }
            let mut inside = centre;
            let is_open =
                self.advance(&mut inside, axis, MIN_PROGRESS_PX.copysign(delta[axis])).is_none();
            let far_jamb = self.obstacle(inside, across, sign * (cell_px - MIN_PROGRESS_PX));
            (is_open && far_jamb.is_some()).then_some(centre)
        })
    }

    /// Moves straight as far as it can, and returns what stopped it.
    fn advance(&self, centre: &mut DVec2, axis: usize, distance: f64) -> Option<Obstacle> {
        let obstacle = self.obstacle(*centre, axis, distance);
        centre[axis] += obstacle.map_or(distance, |obstacle| obstacle.gap_px.copysign(distance));
        obstacle
    }

    /// The nearest thing within `distance` along an axis, starting from the field's edge.
    pub(super) fn obstacle(&self, centre: DVec2, axis: usize, distance: f64) -> Option<Obstacle> {
        let sign = distance.signum();
        let bounds = self.terrain.bounds;
        let edge = f64::from(if sign > 0.0 { bounds.max[axis] } else { bounds.min[axis] });
        let lead = centre[axis] + sign * self.half_size[axis];
        let mut nearest =
            Obstacle { gap_px: ((edge - lead) * sign).max(0.0), place: None, slant: None };

        let (mut first, mut last) = self.cells_under(centre);
        let line_at = |coordinate: f64| (coordinate / self.cell_size()[axis]).floor() as i32;
        let near_line = line_at(lead - sign * SKIN_PX);
        let far_line = line_at(lead + sign * distance.abs().min(nearest.gap_px));
        for crossed in 0..=near_line.abs_diff(far_line) {
            let line = near_line + crossed as i32 * sign as i32;
            first[axis] = line;
            last[axis] = line;
            let cells = self.terrain.cells.occupied(first, last);
            let ahead =
                cells.filter_map(|(place, cell)| self.cell_ahead(centre, axis, sign, place, cell));
            if let Some(cell) = ahead.min_by(|a, b| a.gap_px.total_cmp(&b.gap_px)) {
                nearest = if cell.gap_px <= nearest.gap_px { cell } else { nearest };
                break;
            }
        }
        (nearest.gap_px < distance.abs()).then_some(nearest)
    }

    fn cell_ahead(
        &self,
        centre: DVec2,
        axis: usize,
        sign: f64,
        place: IVec2,
        cell: Cell,
    ) -> Option<Obstacle> {
        let is_platform = cell == Cell::OneWay || self.terrain.is_ladder_top(place);
        let holds = is_platform && self.lands_on_platforms && axis == Y && sign > 0.0;
        if !cell.is_wall() && !holds {
            return None;
        }
        let ([low, high], is_slanted) = self.wall_span(centre, axis, place, cell);
        let (near, far) = if sign > 0.0 { (low, high) } else { (high, low) };
        let lead = centre[axis] + sign * self.half_size[axis];
        // A platform holds only what was wholly above it.
        let is_ahead = if holds { near >= lead - SKIN_PX } else { (far - lead) * sign > -SKIN_PX };
        let slant = cell.slope().filter(|corner| is_slanted && f64::from(corner[axis]) == sign);
        is_ahead.then(|| Obstacle {
            gap_px: ((near - lead) * sign).max(0.0),
            place: Some(place),
            slant,
        })
    }

    /// The stretch along `axis` that a cell fills within the box's width, and whether one end of
    /// it is a slope's slanted face rather than its tip.
    pub(super) fn wall_span(
        &self,
        centre: DVec2,
        axis: usize,
        place: IVec2,
        cell: Cell,
    ) -> ([f64; 2], bool) {
        let low = place.as_dvec2() * self.cell_size();
        let high = (place + 1).as_dvec2() * self.cell_size();
        let Some(corner) = cell.slope() else {
            return ([low[axis], high[axis]], false);
        };
        let across = 1 - axis;
        let from_base = if corner[across] > 0 {
            high[across] - (centre[across] + self.half_size[across])
        } else {
            (centre[across] - self.half_size[across]) - low[across]
        };
        let cut = from_base.max(0.0) * self.gradient(across);
        let span = if corner[axis] > 0 {
            [low[axis] + cut, high[axis]]
        } else {
            [low[axis], high[axis] - cut]
        };
        (span, from_base > -SKIN_PX)
    }

    /// The first and last cell that the box overlaps by more than its skin.
    pub(super) fn cells_under(&self, centre: DVec2) -> (IVec2, IVec2) {
        let cell_at = |point: DVec2| (point / self.cell_size()).floor().as_ivec2();
        (cell_at(centre - self.half_size + SKIN_PX), cell_at(centre + self.half_size - SKIN_PX))
    }

    pub(super) fn cell_size(&self) -> DVec2 {
        self.terrain.cell_size.as_dvec2()
    }

    /// How far a slope goes across `axis` for each pixel along it.
    fn gradient(&self, axis: usize) -> f64 {
        self.cell_size()[1 - axis] / self.cell_size()[axis]
    }

    fn contact(&self, centre: DVec2, axis: usize, denied: f64, obstacle: Obstacle) -> BoxContact {
        let centre = centre.as_vec2();
        let half_size = self.half_size.as_vec2();
        let forward = Vec2::AXES[axis] * denied.signum() as f32;
        let (normal, point) = match (obstacle.slant, obstacle.place) {
            (Some(corner), _) => {
                let normal = (-corner.as_vec2() / self.terrain.cell_size).normalize();
                (normal, centre + corner.as_vec2() * half_size)
            }
            (None, place) => {
                let face =
                    place.map_or(self.terrain.bounds, |place| self.terrain.cell_bounds(place));
                (Vec2::ZERO - forward, (centre + forward * half_size).clamp(face.min, face.max))
            }
        };
        BoxContact {
            surface: if obstacle.place.is_some() { Surface::Tile } else { Surface::Edge },
            contact: Contact { point, normal, depth: (denied as f32 * normal[axis]).abs() },
            centre,
            intended: centre + forward * denied.abs() as f32,
        }
    }

    /// Whether only one-way cells or ladder tops hold the box up, so that it could drop through.
    pub fn stands_on_platform(&self, centre: DVec2) -> bool {
        let is_held = |lands_on_platforms: bool| {
            Self { lands_on_platforms, ..*self }.obstacle(centre, Y, MIN_PROGRESS_PX).is_some()
        };
        is_held(true) && !is_held(false)
    }
}
