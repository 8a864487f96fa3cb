//! A curved laser, which is the trail of its bullet.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::collision::Sweep;
use crate::math::{Aabb, Vec2};

/// A move joins the one before across a gap of this much, on top of twice its own length.
const JOIN_MARGIN_PX: f32 = 1.0;

/// The two ends of each of a bullet's last moves, the oldest first.
pub type Segments = VecDeque<[Vec2; 2]>;

/// A curved laser.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ribbon {
    pub segments: Segments,
    /// How many moves it keeps.
    pub max_segments: usize,
}

impl Ribbon {
    /// Scrolls the trail, adds the move `head` that its bullet has just made, and drops the oldest.
    pub fn follow(&mut self, head: &Sweep, scroll: Vec2) {
        let (front, back) = self.segments.as_mut_slices();
        for segments in [front, back] {
            for end in segments.as_flattened_mut() {
                *end += scroll;
            }
        }
        // A bounce leaves a small gap, which is closed. Only wrapping round the playfield breaks it.
        let max_gap_px = 2.0 * head.velocity.length() + JOIN_MARGIN_PX;
        let from = match self.segments.back() {
            Some(&[_, last_end]) if last_end.distance(head.circle.centre) <= max_gap_px => last_end,
            _ => head.circle.centre,
        };
        self.segments.push_back([from, head.at(1.0).centre]);
        let excess = self.segments.len().saturating_sub(self.max_segments);
        self.segments.drain(..excess);
    }

    /// Returns the box around its centre line.
    pub fn bounds(&self) -> Aabb {
        let boxes = self.segments.iter().map(|&[from, to]| Aabb::between(from, to));
        boxes.fold(Aabb::NOTHING, Aabb::union)
    }
}
