//! A line through some knots that can be followed at an even speed.
//!
//! Between each two knots of a smooth line lies a cubic Bézier curve. At a knot both curves point along
//! the line from the knot before to the knot after, so there is no corner. A curve's own parameter
//! does not advance evenly, so each is cut into straight pieces, and every point notes its distance
//! from the start. Finding the place for a distance is then a binary search.

use glam::Vec2;

/// How a line joins its knots.
#[derive(Clone, Copy, Debug)]
pub struct Joining {
    pub is_smooth: bool,
    /// Whether it leads from the last knot back to the first.
    pub is_closed: bool,
}

/// The ends of a line's straight pieces. With fewer than two knots there are none.
#[derive(Clone, Debug, Default)]
pub struct Polyline(Vec<Point>);

#[derive(Clone, Copy, Debug)]
struct Point {
    position: Vec2,
    /// The distance from the start, along the line.
    distance_px: f32,
}

impl Polyline {
    /// The number of straight pieces between two knots.
    pub const PIECES: usize = 16;

    pub fn through(knots: &[Vec2], Joining { is_smooth, is_closed }: Joining) -> Self {
        let mut line = Self::default();
        let count = knots.len() as isize;
        let is_closed = is_closed && count > 1;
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
            let handle_px = if is_smooth { from.distance(to) / 3.0 } else { 0.0 };
            let controls =
                [from, from + tangent(span) * handle_px, to - tangent(span + 1) * handle_px, to];
            // A later span starts on the point with which the one before it ended.
            let first_piece = usize::from(span > 0);
            for piece in first_piece..=Self::PIECES {
                line.extend_to(bezier(controls, piece as f32 / Self::PIECES as f32));
            }
        }
        line
    }

    fn extend_to(&mut self, position: Vec2) {
        let distance_px = match self.0.last() {
            Some(last) => last.distance_px + last.position.distance(position),
            None => 0.0,
        };
        self.0.push(Point { position, distance_px });
    }

    /// The ends of its straight pieces, in order.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().map(|point| point.position)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn length_px(&self) -> f32 {
        self.0.last().map_or(0.0, |point| point.distance_px)
    }

    /// Returns the point at a distance from its start, which must not be negative. Beyond its end that
    /// is its end.
    pub fn at(&self, distance_px: f32) -> Vec2 {
        let next = self.0.partition_point(|point| point.distance_px <= distance_px).max(1);
        let Some(from) = self.0.get(next - 1) else { return Vec2::ZERO };
        let Some(to) = self.0.get(next) else { return from.position };
        let part = (distance_px - from.distance_px) / (to.distance_px - from.distance_px);
        from.position + (to.position - from.position) * part
    }

    /// Returns the unit vector along which it ends, or zero if it has no length.
    pub fn last_direction(&self) -> Vec2 {
        let mut pieces = self.0.windows(2).rev();
        pieces
            .find_map(|ends| (ends[1].position - ends[0].position).try_normalize())
            .unwrap_or_default()
    }
}

/// The point of a cubic Bézier curve at `t`, from 0 to 1.
fn bezier([from, out, into, to]: [Vec2; 4], t: f32) -> Vec2 {
    let u = 1.0 - t;
    from * (u * u * u) + out * (3.0 * u * u * t) + into * (3.0 * u * t * t) + to * (t * t * t)
}
