//! An enemy's path as a smooth line that can be followed at an even speed.

use super::{AtEnd, Enemy};
use crate::math::{Vec2, vec2};

/// Measured from the enemy's position.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// Each with the distance from the start. Empty without a path.
    points: Vec<(Vec2, f32)>,
    at_end: AtEnd,
}

impl Route {
    /// The straight pieces between two points of the path.
    pub const PIECES: usize = 16;

    pub fn of(enemy: &Enemy) -> Self {
        let offsets = enemy.path.iter().map(|&[x, y]| vec2(x * enemy.handedness(), y));
        let knots: Vec<Vec2> = std::iter::once(Vec2::ZERO).chain(offsets).collect();
        let count = knots.len() as isize;
        let is_closed = enemy.at_end == AtEnd::Loop && knots.len() > 1;
        let knot = |at: isize| {
            knots[if is_closed { at.rem_euclid(count) } else { at.clamp(0, count - 1) } as usize]
        };
        let mut points: Vec<(Vec2, f32)> = Vec::new();
        for span in 0..count - isize::from(!is_closed) {
            let from = knot(span);
            let to = knot(span + 1);
            // Handles as long as a third of their own span cannot overshoot it.
            let handle = |at: isize| {
                (knot(at + 1) - knot(at - 1)).normalize_or_zero() * (from.distance(to) / 3.0)
            };
            let out = from + handle(span);
            let into = to - handle(span + 1);
            for piece in usize::from(span > 0)..=Self::PIECES {
                let t = piece as f32 / Self::PIECES as f32;
                let u = 1.0 - piece as f32 / Self::PIECES as f32;
                let point = from * (u * u * u)
                    + out * (3.0 * u * u * t)
                    + into * (3.0 * u * t * t)
                    + to * (t * t * t);
                points.push((
                    point,
                    points.last().map_or(0.0, |&(last, way)| way + last.distance(point)),
                ));
            }
        }
        Self { points, at_end: enemy.at_end }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|&(point, _)| point)
    }

    pub fn length_px(&self) -> f32 {
        self.points.last().map_or(0.0, |&(_, way)| way)
    }

    pub fn leads_away(&self) -> bool {
        self.at_end == AtEnd::Leave && !self.points.is_empty()
    }

    /// Where an enemy is that has gone this far.
    pub fn at(&self, way_px: f32) -> Vec2 {
        let length = self.length_px();
        if length == 0.0 {
            return Vec2::ZERO;
        }
        let way_px = match self.at_end {
            AtEnd::Leave | AtEnd::Stay => way_px,
            AtEnd::Loop => way_px % length,
            AtEnd::Patrol => length - (way_px % (2.0 * length) - length).abs(),
        };
        let next = self.points.partition_point(|&(_, way)| way <= way_px).max(1);
        let (from, start) = self.points[next - 1];
        self.points
            .get(next)
            .map_or(from, |&(to, end)| from + (to - from) * ((way_px - start) / (end - start)))
    }
}
