//! An enemy's path as a smooth line that can be followed at an even speed.
//!
//! Between each two knots of the path lies a cubic Bézier curve. At a knot both curves point along
//! the line from the knot before to the knot after, so there is no corner. A curve's own parameter
//! does not advance evenly, so each is cut into straight pieces, and every point notes its distance
//! from the start. Finding the place for a distance is then a binary search.

use super::{AtEnd, Enemy};
use crate::math::{Vec2, vec2};

/// The line that an enemy follows, measured from its position.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The ends of the pieces. There are none without a path.
    points: Vec<RoutePoint>,
    at_end: AtEnd,
}

#[derive(Clone, Copy, Debug)]
struct RoutePoint {
    position: Vec2,
    /// The distance from the start, along the route.
    distance_px: f32,
}

impl Route {
    /// The number of straight pieces between two knots.
    pub const PIECES: usize = 16;

    /// The route of an enemy, mirrored if that is.
    pub fn of(enemy: &Enemy) -> Self {
        let mut route = Self { points: Vec::new(), at_end: enemy.at_end };
        let mut knots = vec![Vec2::ZERO];
        knots.extend(enemy.path.iter().map(|&[x, y]| vec2(x * enemy.handedness(), y)));
        let count = knots.len() as isize;
        let is_closed = enemy.at_end == AtEnd::Loop && count > 1;
        let knot = |at: isize| {
            let index = if is_closed { at.rem_euclid(count) } else { at.clamp(0, count - 1) };
            knots[index as usize]
        };
        let tangent = |at: isize| (knot(at + 1) - knot(at - 1)).normalize_or_zero();

        let spans = if is_closed { count } else { count - 1 };
        for span in 0..spans {
            let from = knot(span);
            let to = knot(span + 1);
            // Handles as long as a third of their own span cannot overshoot it.
            let handle_px = from.distance(to) / 3.0;
            let controls =
                [from, from + tangent(span) * handle_px, to - tangent(span + 1) * handle_px, to];
            // A later span starts on the point with which the one before it ended.
            let first_piece = usize::from(span > 0);
            for piece in first_piece..=Self::PIECES {
                route.extend_to(bezier(controls, piece as f32 / Self::PIECES as f32));
            }
        }
        route
    }

    fn extend_to(&mut self, position: Vec2) {
        let distance_px = match self.points.last() {
            Some(last) => last.distance_px + last.position.distance(position),
            None => 0.0,
        };
        self.points.push(RoutePoint { position, distance_px });
    }

    /// The ends of its straight pieces, in order.
    #[cfg(feature = "editor")]
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|point| point.position)
    }

    pub fn length_px(&self) -> f32 {
        self.points.last().map_or(0.0, |point| point.distance_px)
    }

    /// Whether an enemy is gone once it has reached the end.
    pub fn leads_away(&self) -> bool {
        self.at_end == AtEnd::Leave && !self.points.is_empty()
    }

    /// Where an enemy is that has gone this far.
    pub fn at(&self, distance_px: f32) -> Vec2 {
        let length_px = self.length_px();
        if length_px == 0.0 {
            return Vec2::ZERO;
        }
        let distance_px = match self.at_end {
            AtEnd::Leave | AtEnd::Stay => distance_px,
            AtEnd::Loop => distance_px % length_px,
            AtEnd::Patrol => length_px - (distance_px % (2.0 * length_px) - length_px).abs(),
        };
        let next = self.points.partition_point(|point| point.distance_px <= distance_px).max(1);
        let from = self.points[next - 1];
        let Some(to) = self.points.get(next) else {
            return from.position;
        };
        let part = (distance_px - from.distance_px) / (to.distance_px - from.distance_px);
        from.position + (to.position - from.position) * part
    }
}

/// The point of a cubic Bézier curve at `t`, from 0 to 1.
fn bezier([from, out, into, to]: [Vec2; 4], t: f32) -> Vec2 {
    let u = 1.0 - t;
    from * (u * u * u) + out * (3.0 * u * u * t) + into * (3.0 * u * t * t) + to * (t * t * t)
}
