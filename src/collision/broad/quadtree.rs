//! A loose quadtree.
//!
//! Each box lives in the one leaf that holds its centre, and each node knows how far its contents
//! reach. Searching by that reach needs no special case for boxes that straddle a split line, lie
//! outside the root or are larger than a cell.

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

#[derive(Clone, Debug)]
struct Node {
    region: Aabb,
    /// The union of all the boxes below.
    reach: Aabb,
    /// Spans the indices of all the boxes below, to skip nodes without the wanted layer.
    span: Range<usize>,
    /// Its part of `Quadtree::entries`.
    entries: Range<usize>,
    /// Empty for a leaf.
    children: Range<usize>,
}

impl Node {
    fn leaf(region: Aabb, entries: Range<usize>) -> Self {
        Self { region, reach: Aabb::NOTHING, span: 0..0, entries, children: 0..0 }
    }

    fn may_hold(&self, among: &Range<usize>) -> bool {
        self.span.start < among.end && among.start < self.span.end
    }

    fn opens_for(&self, query: Aabb, among: &Range<usize>) -> bool {
        self.may_hold(among) && self.reach.overlaps(query)
    }
}

#[derive(Debug, Default)]
pub struct Quadtree {
    nodes: Vec<Node>,
    /// Arranged so that each node's are contiguous.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    centre: Vec2,
    index: u32,
}

impl Quadtree {
    pub fn rebuild(&mut self, limits: QuadtreeLimits, field: Aabb, boxes: &[Aabb]) {
        self.entries.clear();
        self.entries.extend(
            boxes.iter().zip(0..).map(|(bounds, index)| Entry { centre: bounds.centre(), index }),
        );
        self.nodes.clear();
        self.nodes.push(Node::leaf(field, 0..boxes.len()));
        self.build(0, limits, boxes);
    }

    fn build(&mut self, node: usize, limits: QuadtreeLimits, boxes: &[Aabb]) {
        let entries = self.nodes[node].entries.clone();
        let mut reach = Aabb::NOTHING;
        let mut first = usize::MAX;
        let mut last = 0;
        let mut include = |bounds: Aabb, span: Range<usize>| {
            reach = reach.union(bounds);
            first = first.min(span.start);
            last = last.max(span.end);
        };
        if entries.len() > limits.capacity as usize && limits.levels > 0 {
            for child in self.split(node) {
                self.build(child, QuadtreeLimits { levels: limits.levels - 1, ..limits }, boxes);
                include(self.nodes[child].reach, self.nodes[child].span.clone());
            }
        } else {
            for entry in self.entries[entries].iter().map(|entry| entry.index as usize) {
                include(boxes[entry], entry..entry + 1);
            }
        }
        self.nodes[node].reach = reach;
        self.nodes[node].span = first..last;
    }

    fn split(&mut self, node: usize) -> Range<usize> {
        let Node { region, entries: Range { start, end }, .. } = self.nodes[node];
        let middle = region.centre();
        let mut partition = |range: Range<usize>, axis: usize| {
            let first = range.start;
            let entries = &mut self.entries[range];
            let mut below = 0;
            // Swapping every one costs less than guessing which to swap.
            for at in 0..entries.len() {
                let is_below = entries[at].centre[axis] < middle[axis];
                entries.swap(at, below);
                below += usize::from(is_below);
            }
            first + below
        };
        let lower = partition(start..end, 1);
        let cuts = [start, partition(start..lower, 0), lower, partition(lower..end, 0), end];
        let Aabb { min, max } = region;
        let children = self.nodes.len()..self.nodes.len() + 4;
        for (at, corner) in
            [min, vec2(max.x, min.y), vec2(min.x, max.y), max].into_iter().enumerate()
        {
            self.nodes.push(Node::leaf(Aabb::between(corner, middle), cuts[at]..cuts[at + 1]));
        }
        self.nodes[node].children = children.clone();
        children
    }

    fn members(&self, node: &Node, among: &Range<usize>) -> impl Iterator<Item = usize> + Clone {
        let entries = self.entries[node.entries.clone()].iter();
        entries.map(|entry| entry.index as usize).filter(|entry| among.contains(entry))
    }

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
        if node.children.is_empty() {
            self.members(node, among).for_each(|other| tester.test(seeker, other));
        }
        for child in &self.nodes[node.children.clone()] {
            self.query_below(child, seeker, among, tester);
        }
    }

    pub(super) fn pairs(
        &self,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        for node in self.nodes.iter().filter(|node| node.may_hold(among)) {
            if node.children.is_empty() {
                let mut members = self.members(node, among);
                while let Some(a) = members.next() {
                    members.clone().for_each(|b| tester.test_peers(a, b));
                }
            }
            let children = &self.nodes[node.children.clone()];
            for (at, first) in children.iter().enumerate() {
                for second in &children[at + 1..] {
                    self.pairs_across(first, second, among, tester);
                }
            }
        }
    }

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
        if !first.children.is_empty() {
            // Swapping the two makes the descent alternate between them.
            for child in &self.nodes[first.children.clone()] {
                self.pairs_across(second, child, among, tester);
            }
        } else if !second.children.is_empty() {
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

    pub fn cells(&self, highlight: Aabb, among: &Range<usize>) -> Vec<IndexCell> {
        let leaves = self.nodes.iter().filter(|node| node.children.is_empty());
        leaves
            .map(|leaf| IndexCell {
                region: leaf.region,
                entries: leaf.entries.len() as u32,
                queried: leaf.opens_for(highlight, among),
            })
            .collect()
    }
}
