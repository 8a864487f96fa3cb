//! A loose quadtree.
//!
//! Each box lives in the one leaf that holds its centre, and each node knows how far its contents
//! reach. Searching by that reach needs no special case for boxes that straddle a split line, lie
//! outside the root or are larger than a cell.
//!
//! Two boxes are either in one leaf, or under two different children of exactly one node. So testing
//! within each leaf, and across each pair of siblings whose reaches overlap, finds every pair once.
//! The tree is built from the top by partitioning one array in place, as quicksort does.

use std::ops::Range;

use super::{IndexCell, Tester};
use crate::math::{Aabb, Vec2, vec2};
use crate::schema::{Field, record};

record! {
    /// When a quadtree cell splits.
    #[derive(Copy, Eq)]
    pub struct QuadtreeLimits {
        /// A cell splits in four when it holds more things than this.
        capacity: u32 = 10 => Field::new("Capacity").count(1, 1000),
        /// How many times a cell may split. Large scenes need more levels.
        levels: u32 = 5 => Field::new("Levels").count(0, 12),
    }
}

/// A cell of the tree.
#[derive(Clone, Debug)]
struct Node {
    /// The area that the node is split by. Its boxes may reach beyond it.
    region: Aabb,
    /// The union of all the boxes below.
    reach: Aabb,
    /// A range that holds the indices of all the boxes below, for skipping nodes without the wanted layer.
    span: Range<usize>,
    /// The node's part of `Quadtree::entries`.
    entries: Range<usize>,
    /// The node's four children in `Quadtree::nodes`. A leaf has none.
    children: Range<usize>,
}

impl Node {
    fn leaf(region: Aabb, entries: Range<usize>) -> Self {
        Self { region, reach: Aabb::NOTHING, span: 0..0, entries, children: 0..0 }
    }

    fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// Whether any of the boxes below could be `among` the given ones.
    fn may_hold(&self, among: &Range<usize>) -> bool {
        self.span.start < among.end && among.start < self.span.end
    }

    /// Whether a query has to look inside the node.
    fn opens_for(&self, query: Aabb, among: &Range<usize>) -> bool {
        self.may_hold(among) && self.reach.overlaps(query)
    }
}

/// The tree, in two arrays that are reused from frame to frame.
#[derive(Debug, Default)]
pub struct Quadtree {
    /// All the nodes, with the root first.
    nodes: Vec<Node>,
    /// An entry for each box, arranged so that each node's are together.
    entries: Vec<Entry>,
}

/// A box's index, with a copy of its centre to partition by.
#[derive(Clone, Copy, Debug)]
struct Entry {
    centre: Vec2,
    index: u32,
}

impl Quadtree {
    /// Builds the tree of `boxes`, with the playfield as its root.
    pub fn rebuild(&mut self, limits: QuadtreeLimits, playfield: Aabb, boxes: &[Aabb]) {
        let entries =
            boxes.iter().zip(0..).map(|(bounds, index)| Entry { centre: bounds.centre(), index });
        self.entries.clear();
        self.entries.extend(entries);
        self.nodes.clear();
        self.nodes.push(Node::leaf(playfield, 0..boxes.len()));
        self.build(0, limits, boxes);
    }

    /// Splits a leaf for as long as it is crowded, and works out its reach and span.
    fn build(&mut self, node: usize, limits: QuadtreeLimits, boxes: &[Aabb]) {
        let entries = self.nodes[node].entries.clone();
        let mut reach = Aabb::NOTHING;
        let mut span_start = usize::MAX;
        let mut span_end = 0;
        let mut include = |bounds: Aabb, span: Range<usize>| {
            reach = reach.union(bounds);
            span_start = span_start.min(span.start);
            span_end = span_end.max(span.end);
        };
        if entries.len() > limits.capacity as usize && limits.levels > 0 {
            let child_limits = QuadtreeLimits { levels: limits.levels - 1, ..limits };
            for child in self.split(node) {
                self.build(child, child_limits, boxes);
                include(self.nodes[child].reach, self.nodes[child].span.clone());
            }
        } else {
            for entry in &self.entries[entries] {
                let index = entry.index as usize;
                include(boxes[index], index..index + 1);
            }
        }
        self.nodes[node].reach = reach;
        self.nodes[node].span = span_start..span_end;
    }

    /// Shares a leaf's entries among four new children, and returns those.
    fn split(&mut self, node: usize) -> Range<usize> {
        let Node { region, entries: Range { start, end }, .. } = self.nodes[node];
        let middle = region.centre();
        let bottom_left = self.partition(start..end, |centre| centre.y < middle.y);
        let top_right = self.partition(start..bottom_left, |centre| centre.x < middle.x);
        let bottom_right = self.partition(bottom_left..end, |centre| centre.x < middle.x);

        let Aabb { min, max } = region;
        let quarter = |corner: Vec2, entries| Node::leaf(Aabb::between(corner, middle), entries);
        let children = self.nodes.len()..self.nodes.len() + 4;
        self.nodes.extend([
            quarter(min, start..top_right),
            quarter(vec2(max.x, min.y), top_right..bottom_left),
            quarter(vec2(min.x, max.y), bottom_left..bottom_right),
            quarter(max, bottom_right..end),
        ]);
        self.nodes[node].children = children.clone();
        children
    }

    /// Moves the entries whose centres go first to the front of `range`, and returns where the rest start.
    fn partition(&mut self, range: Range<usize>, goes_first: impl Fn(Vec2) -> bool) -> usize {
        let start = range.start;
        let entries = &mut self.entries[range];
        let mut front_count = 0;
        // Swapping every entry costs less than a branch that cannot be predicted.
        for next in 0..entries.len() {
            let is_in_front = goes_first(entries[next].centre);
            entries.swap(next, front_count);
            front_count += usize::from(is_in_front);
        }
        start + front_count
    }

    /// The indices of a node's boxes that are `among` the given ones.
    fn members(&self, node: &Node, among: &Range<usize>) -> impl Iterator<Item = usize> + Clone {
        let entries = self.entries[node.entries.clone()].iter();
        entries.map(|entry| entry.index as usize).filter(|index| among.contains(index))
    }

    /// Tests the seeker's box against those `among` the given ones in each leaf that reaches it.
    pub(super) fn query(
        &self,
        seeker: usize,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        self.query_below(&self.nodes[0], seeker, among, tester);
    }

    fn query_below(
        &self,
        node: &Node,
        seeker: usize,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        if !node.opens_for(tester.boxes[seeker], among) {
            return;
        }
        if node.is_leaf() {
            for other in self.members(node, among) {
                tester.test(seeker, other);
            }
        }
        for child in &self.nodes[node.children.clone()] {
            self.query_below(child, seeker, among, tester);
        }
    }

    /// Finds the overlapping pairs `among` the given boxes.
    pub(super) fn pairs(
        &self,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        for node in self.nodes.iter().filter(|node| node.may_hold(among)) {
            if node.is_leaf() {
                let mut members = self.members(node, among);
                while let Some(a) = members.next() {
                    for b in members.clone() {
                        tester.test_peers(a, b);
                    }
                }
            }
            let children = &self.nodes[node.children.clone()];
            for (position, first) in children.iter().enumerate() {
                for second in &children[position + 1..] {
                    self.pairs_across(first, second, among, tester);
                }
            }
        }
    }

    /// Finds the pairs that have one box under `first` and the other under `second`.
    fn pairs_across(
        &self,
        first: &Node,
        second: &Node,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        if !first.may_hold(among) || !second.opens_for(first.reach, among) {
            return;
        }
        if !first.is_leaf() {
            // Swapping the two makes the descent alternate between them.
            for child in &self.nodes[first.children.clone()] {
                self.pairs_across(second, child, among, tester);
            }
        } else if !second.is_leaf() {
            self.pairs_across(second, first, among, tester);
        } else {
            // Only the boxes that lean into the other leaf's reach can meet anything there.
            let boxes = tester.boxes;
            for a in self.members(first, among).filter(|&a| boxes[a].overlaps(second.reach)) {
                for b in self.members(second, among).filter(|&b| boxes[b].overlaps(first.reach)) {
                    tester.test_peers(a, b);
                }
            }
        }
    }

    /// Lists the leaves for the overlay, and marks those that a query of `highlight` opens.
    pub fn cells(&self, highlight: Aabb, among: &Range<usize>) -> Vec<IndexCell> {
        let leaves = self.nodes.iter().filter(|node| node.is_leaf());
        leaves
            .map(|leaf| IndexCell {
                region: leaf.region,
                entries: leaf.entries.len() as u32,
                queried: leaf.opens_for(highlight, among),
            })
            .collect()
    }
}
