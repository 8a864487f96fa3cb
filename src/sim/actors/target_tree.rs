//! Finds the nearest of many targets, through a k-d tree.
//!
//! The targets are sorted so that the middle one of each run parts the others along the run's longer
//! side. A search takes the half that its point is in first, and the other only if that half's box is
//! no further away than the best target so far. Rounding cannot hide a nearer one there: the gap to a
//! box is worked out by the same operations as the distance to a target, from numbers that are no larger.

use super::target::Target;
use crate::math::{Aabb, Vec2};

/// A run of no more than this is not parted.
const LEAF_SIZE: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Node {
    target: Target,
    /// Its place in the list that the tree was built from. Of several as near, the first wins.
    order: u32,
    /// The axis along which it parts its run, if it is the middle of one.
    axis: u32,
}

/// The best target so far in a search.
struct Best<'a> {
    node: &'a Node,
    distance_squared: f32,
}

/// Targets, arranged for finding the nearest.
#[derive(Clone, Debug, Default)]
pub struct TargetTree {
    nodes: Vec<Node>,
    bounds: Aabb,
}

impl TargetTree {
    pub fn clear(&mut self) {
        self.nodes.clear();
    }

    pub fn rebuild(&mut self, targets: impl Iterator<Item = Target>) {
        self.nodes.clear();
        self.nodes.extend(targets.zip(0..).map(|(target, order)| Node { target, order, axis: 0 }));
        self.bounds = bounds_of(&self.nodes);
        arrange(&mut self.nodes);
    }

    /// Returns what [`Target::nearest`] would, for the list that it was built from.
    #[inline]
    pub fn nearest(&self, from: Vec2) -> Option<Target> {
        let node = self.nodes.first()?;
        let mut best = Best { node, distance_squared: node.target.position.distance_squared(from) };
        let gap = from.clamp(self.bounds.min, self.bounds.max) - from;
        search(&self.nodes, from, gap, &mut best);
        Some(best.node.target)
    }
}

fn bounds_of(run: &[Node]) -> Aabb {
    let points = run.iter().map(|node| Aabb::between(node.target.position, node.target.position));
    points.fold(Aabb::NOTHING, Aabb::union)
}

fn arrange(run: &mut [Node]) {
    if run.len() <= LEAF_SIZE {
        return;
    }
    let size = bounds_of(run).size();
    let axis = usize::from(size.y > size.x);
    let along = |node: &Node| node.target.position[axis];
    let (before, middle, after) =
        run.select_nth_unstable_by(run.len() / 2, |a, b| along(a).total_cmp(&along(b)));
    middle.axis = axis as u32;
    arrange(before);
    arrange(after);
}

/// `gap` leads from `from` to the nearest point of a box that holds the run.
fn search<'a>(run: &'a [Node], from: Vec2, gap: Vec2, best: &mut Best<'a>) {
    if run.len() <= LEAF_SIZE {
        for node in run {
            consider(node, from, best);
        }
        return;
    }
    let (before, rest) = run.split_at(run.len() / 2);
    let middle = &rest[0];
    let after = &rest[1..];
    consider(middle, from, best);
    let to_line = (middle.target.position - from)[middle.axis as usize];
    let (near, far) = if to_line > 0.0 { (before, after) } else { (after, before) };
    search(near, from, gap, best);
    let far_gap = if middle.axis == 0 { gap.with_x(to_line) } else { gap.with_y(to_line) };
    if far_gap.length_squared() <= best.distance_squared {
        search(far, from, far_gap, best);
    }
}

#[inline]
fn consider<'a>(node: &'a Node, from: Vec2, best: &mut Best<'a>) {
    let distance_squared = node.target.position.distance_squared(from);
    if (distance_squared, node.order) < (best.distance_squared, best.node.order) {
        *best = Best { node, distance_squared };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::vec2;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        /// Points on a coarse grid make many ties.
        #[test]
        fn the_tree_finds_the_first_of_the_nearest(
            cells in prop::collection::vec([-9i8..9, -9i8..9], 0..200),
            askers in prop::collection::vec([-40i8..40, -40i8..40], 30),
            spacing in prop_oneof![Just(16.0), 0.001f32..1000.0],
        ) {
            let point = |[x, y]: [i8; 2]| vec2(x.into(), y.into()) * spacing;
            // Each target's last move tells it from others in the same place.
            let targets = || cells.iter().zip(0u8..).map(|(&cell, number)| Target {
                position: point(cell),
                last_move: Vec2::splat(number.into()),
            });
            let mut tree = TargetTree::default();
            tree.rebuild(targets());
            for from in askers.into_iter().map(|cell| point(cell) / 2.0) {
                let expected = Target::nearest(targets(), from).map(|target| target.last_move);
                prop_assert_eq!(tree.nearest(from).map(|target| target.last_move), expected);
            }
        }
    }
}
