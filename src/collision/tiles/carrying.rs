//! What moving blocks do to a box.
//!
//! All blocks move first. The box is then taken along by the one that it stood on, and pushed by each
//! that has run into it. Both are ordinary moves, so walls stop them: a rider is left behind on a floor
//! that its platform sinks through. Only a push that is stopped is a crush.
//!
//! The side that a block pushes with is told from where the two were before, and not from their
//! overlap, so no speed lets a block pass through the box.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::mover::{BoxContact, SKIN_PX, X, Y};
use super::{BlockBox, CollisionMap, Moved, Mover, Surface};
use crate::collision::Contact;
use crate::math::{DVec2, IVec2, Vec2};

/// The ways in which a block can push, each as an axis and a sign. Up comes first, so that a box which
/// meets a corner exactly lands on it.
const PUSHES: [(usize, f64); 4] = [(Y, -1.0), (X, -1.0), (X, 1.0), (Y, 1.0)];

/// One frame's move of a block.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BlockMove {
    pub from: BlockBox,
    pub to: BlockBox,
}

/// Where the blocks have left a box.
#[derive(Clone, Debug, Default)]
pub struct Carried {
    pub centre: DVec2,
    /// A contact for each block that pushed it.
    pub pushes: SmallVec<[BoxContact; 1]>,
    /// The push that a wall kept it from following, if there was one.
    pub crush: Option<BoxContact>,
}

impl Mover<'_> {
    /// Moves a box as the blocks' `moves` require. The collision map has them where they ended. A box
    /// that `is_standing` rides on the block under it.
    pub fn follow_blocks(&self, start: DVec2, is_standing: bool, moves: &[BlockMove]) -> Carried {
        let mut carried = Carried { centre: start, ..Carried::default() };
        let is_ridden = |each: &&BlockMove| {
            self.gap_to_block(start, Y, 1.0, &each.from).is_some_and(|gap_px| gap_px < SKIN_PX)
        };
        // Of two blocks under it, the one that ends higher bears it.
        let ridden =
            moves.iter().filter(is_ridden).min_by(|a, b| a.to.min.y.total_cmp(&b.to.min.y));
        if is_standing && let Some(BlockMove { from, to }) = ridden {
            carried.centre = self.shove(start, to.min - from.min, to).centre;
        }
        for each in moves {
            let Some((axis, distance)) = self.push_by(each, start, carried.centre) else {
                continue;
            };
            let push = DVec2::AXES[axis] * distance;
            let contact = self.push_contact(carried.centre, push, &each.to);
            let pushed = self.shove(carried.centre, push, &each.to);
            let shortfall_px = (carried.centre + push - pushed.centre)[axis].abs();
            carried.centre = pushed.centre;
            if pushed.blocked == IVec2::ZERO || shortfall_px <= SKIN_PX {
                carried.pushes.push(contact);
            } else if !each.to.is_one_way {
                carried.crush = Some(contact);
            }
        }
        // One block may have pushed it into another that it had been clear of.
        let is_within = |each: &&BlockMove| {
            !each.to.is_one_way
                && self.overlaps(carried.centre, &each.to)
                && !self.overlaps(start, &each.from)
        };
        if carried.crush.is_none()
            && let Some(BlockMove { from, to }) = moves.iter().find(is_within)
        {
            carried.crush = Some(self.push_contact(carried.centre, to.min - from.min, to));
        }
        carried
    }

    /// Moves a box for a block. That is no obstacle, since a fast one has ended beyond the box.
    fn shove(&self, from: DVec2, delta: DVec2, by: &BlockBox) -> Moved {
        let others = self.collision_map.blocks.iter().filter(|block| block.id != by.id);
        let blocks = Arc::new(others.copied().collect());
        let collision_map = &CollisionMap { blocks, ..self.collision_map.clone() };
        let mover = Mover { collision_map, nudge_px: 0.0, hugs_ground: false, ..*self };
        let mut moved = Moved { start: from, centre: from, ..Moved::default() };
        mover.travel_along(X, delta, &mut moved);
        mover.travel_along(Y, delta, &mut moved);
        moved
    }

    /// The axis and the signed distance by which a block pushes a box that was at `start` before the
    /// blocks moved, and is at `centre` now.
    fn push_by(&self, block: &BlockMove, start: DVec2, centre: DVec2) -> Option<(usize, f64)> {
        // How far the box is past the side of a block that faces this way.
        let clearance_px = |block: &BlockBox, centre: DVec2, axis: usize, sign: f64| {
            let side = if sign > 0.0 { block.max[axis] } else { block.min[axis] };
            (centre[axis] - side) * sign - self.half_size[axis]
        };
        PUSHES.into_iter().find_map(|(axis, sign)| {
            let can_push =
                !block.to.is_one_way || (self.lands_on_platforms && axis == Y && sign < 0.0);
            let depth_px = -clearance_px(&block.to, centre, axis, sign);
            let has_run_into = clearance_px(&block.from, start, axis, sign) >= -SKIN_PX
                && depth_px > SKIN_PX
                && self.is_abreast(centre, 1 - axis, &block.to);
            (can_push && has_run_into).then_some((axis, depth_px * sign))
        })
    }

    fn push_contact(&self, centre: DVec2, push: DVec2, block: &BlockBox) -> BoxContact {
        // Adding zero turns -0 into 0.
        let normal = push.as_vec2().normalize_or(Vec2::NEG_Y) + Vec2::ZERO;
        let pushed = (centre + push).as_vec2();
        let bounds = block.bounds();
        let point = (pushed - normal * self.half_size.as_vec2()).clamp(bounds.min, bounds.max);
        BoxContact {
            surface: Surface::Block(block.id),
            contact: Contact { point, normal, depth: push.length() as f32 },
            centre: pushed,
            intended: centre.as_vec2(),
        }
    }
}
