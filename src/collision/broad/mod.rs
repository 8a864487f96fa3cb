//! Finding the boxes that overlap without testing every pair.
//!
//! Every method reports exactly the same pairs, in an order of its own. A box is known by its index
//! in the caller's list. The caller keeps each collision layer together in that list, so a range of
//! indices, `among`, selects the layers that a query is about.

mod grid;
mod quadtree;

use std::ops::Range;

use grid::Grid;
use quadtree::Quadtree;
pub use quadtree::QuadtreeLimits;

use crate::math::Aabb;
use crate::schema::{Field, choice};

choice! {
    /// How pairs that might collide are found. The choice never changes the game.
    #[derive(Copy, Eq)]
    pub enum BroadPhase {
        /// Takes the quickest method, which for one player is a plain scan: many tests, but cheap
        /// ones, and nothing to build. Games use this.
        Auto => Field::new("Auto"),
        /// Tests every pair that the layers allow.
        Brute => Field::new("Brute force"),
        /// Splits crowded cells in four, and tests only neighbours.
        Quadtree => Field::new("Quadtree"),
        /// Sorts things into cells of one size, and tests only neighbours.
        Grid => Field::new("Grid"),
    }
}

/// A cell of the grid or a leaf of the quadtree, as the overlay shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IndexCell {
    pub region: Aabb,
    /// How many boxes the cell holds.
    pub entries: u32,
    /// Whether the highlighted query looked inside it.
    pub queried: bool,
}

/// Counts box-against-box tests and passes on the pairs that overlap.
struct Tester<'a, F> {
    boxes: &'a [Aabb],
    tests: u64,
    report: F,
}

impl<F: FnMut(usize, usize)> Tester<'_, F> {
    /// Reports `(a, b)` if those boxes overlap.
    fn test(&mut self, a: usize, b: usize) {
        self.tests += 1;
        if self.boxes[a].overlaps(self.boxes[b]) {
            (self.report)(a, b);
        }
    }

    /// Tests two members of one set, and reports the lower index first.
    fn test_peers(&mut self, a: usize, b: usize) {
        self.test(a.min(b), a.max(b));
    }
}

/// A spatial index over a list of boxes, rebuilt each frame in the memory of the last.
#[derive(Debug, Default)]
pub struct Index {
    method: BroadPhase,
    quadtree: Quadtree,
    grid: Grid,
}

impl Index {
    /// Indexes `boxes`, which may lie outside the playfield. `Auto` is for the caller to resolve, and
    /// scans like `Brute` here.
    pub fn rebuild(
        &mut self,
        method: BroadPhase,
        limits: QuadtreeLimits,
        playfield: Aabb,
        boxes: &[Aabb],
    ) {
        self.method = method;
        match method {
            BroadPhase::Auto | BroadPhase::Brute => {}
            BroadPhase::Quadtree => self.quadtree.rebuild(limits, playfield, boxes),
            BroadPhase::Grid => self.grid.rebuild(playfield, boxes),
        }
    }

    /// Reports `(seeker, other)` for each box `among` the given ones that overlaps the seeker's.
    /// Returns the number of box-against-box tests.
    pub fn query(
        &self,
        boxes: &[Aabb],
        seeker: usize,
        among: Range<usize>,
        report: impl FnMut(usize, usize),
    ) -> u64 {
        let mut tester = Tester { boxes, tests: 0, report };
        match self.method {
            BroadPhase::Auto | BroadPhase::Brute => {
                for other in among {
                    tester.test(seeker, other);
                }
            }
            BroadPhase::Quadtree => self.quadtree.query(seeker, &among, &mut tester),
            BroadPhase::Grid => self.grid.query(seeker, &among, &mut tester),
        }
        tester.tests
    }

    /// Reports each overlapping pair `among` the given boxes once, the lower index first.
    /// Returns the number of box-against-box tests.
    pub fn pairs(
        &mut self,
        boxes: &[Aabb],
        among: Range<usize>,
        report: impl FnMut(usize, usize),
    ) -> u64 {
        let mut tester = Tester { boxes, tests: 0, report };
        match self.method {
            BroadPhase::Auto | BroadPhase::Brute => {
                for a in among.clone() {
                    for b in a + 1..among.end {
                        tester.test(a, b);
                    }
                }
            }
            BroadPhase::Quadtree => self.quadtree.pairs(&among, &mut tester),
            BroadPhase::Grid => self.grid.pairs(&among, &mut tester),
        }
        tester.tests
    }

    /// The cells as they were last built, marking those that a query of `highlight` opens.
    pub fn cells(&self, highlight: Aabb, among: Range<usize>) -> Vec<IndexCell> {
        match self.method {
            BroadPhase::Auto | BroadPhase::Brute => Vec::new(),
            BroadPhase::Quadtree => self.quadtree.cells(highlight, &among),
            BroadPhase::Grid => self.grid.cells(highlight),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Vec2, vec2};
    use crate::testing::seeded;

    const PLAYFIELD: Aabb = Aabb { min: Vec2::ZERO, max: Vec2::new(480.0, 640.0) };

    /// The pairs within the second half, and between each of the first half and the second.
    fn found(method: BroadPhase, limits: QuadtreeLimits, boxes: &[Aabb]) -> Vec<(usize, usize)> {
        let mut index = Index::default();
        index.rebuild(method, limits, PLAYFIELD, boxes);
        let mut pairs = Vec::new();
        let among = boxes.len() / 2..boxes.len();
        index.pairs(boxes, among.clone(), |a, b| pairs.push((a, b)));
        for seeker in 0..among.start {
            index.query(boxes, seeker, among.clone(), |a, b| pairs.push((a, b)));
        }
        pairs.sort_unstable();
        pairs
    }

    /// Boxes inside and outside the root, on split lines, tiny and larger than the playfield.
    fn awkward_box() -> impl Strategy<Value = Aabb> {
        let coordinate = || prop_oneof![6 => -100f32..700.0, 1 => Just(240.0), 1 => Just(320.0), 1 => -1e7f32..1e7];
        let half = || prop_oneof![12 => 0f32..20.0, 1 => Just(0.0), 1 => 0f32..900.0];
        (coordinate(), coordinate(), half(), half())
            .prop_map(|(x, y, width, height)| Aabb::around(vec2(x, y), vec2(width, height)))
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn every_method_equals_brute_force(
            boxes in prop::collection::vec(awkward_box(), 0..250),
            capacity in 1u32..12,
            levels in 0u32..9,
        ) {
            let limits = QuadtreeLimits { capacity, levels };
            let expected = found(BroadPhase::Brute, limits, &boxes);
            prop_assert_eq!(&found(BroadPhase::Quadtree, limits, &boxes), &expected);
            prop_assert_eq!(&found(BroadPhase::Grid, limits, &boxes), &expected);
        }
    }

    #[test]
    fn a_query_across_a_split_line_sees_into_both_children() {
        let mut boxes = vec![Aabb::around(PLAYFIELD.centre(), Vec2::splat(20.0)); 2];
        boxes.extend([230.0, 250.0].map(|x| Aabb::around(vec2(x, 310.0), Vec2::ONE)));
        let pairs = found(BroadPhase::Quadtree, QuadtreeLimits { capacity: 1, levels: 5 }, &boxes);
        assert_eq!(pairs, [(0, 2), (0, 3), (1, 2), (1, 3)]);
    }

    #[test]
    fn a_thousand_boxes_at_one_point_all_meet() {
        let boxes = vec![Aabb::around(vec2(100.0, 100.0), Vec2::ONE); 1000];
        for method in [BroadPhase::Quadtree, BroadPhase::Grid] {
            let pairs = found(method, QuadtreeLimits::default(), &boxes);
            assert_eq!(pairs.len(), 500 * 499 / 2 + 500 * 500);
        }
    }
}
