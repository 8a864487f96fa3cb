//! A layer's rules in the form in which they are quick to try: on a whole row of cells at once.

use super::samples::{OPEN_BIT, Samples};
use super::samples::{Sample, ground_bit};
use super::{LaidTile, ResolvedBlock, at_cell};
use crate::collision::tiles::Flip;
use crate::map::{Condition, Layer, Map, Outcome, Outcomes, Outside, Rule, Tile};
use crate::math::{IVec2, RandomStream, Vec2, ivec2};

/// The labels of a cell's random numbers for one rule.
const CHANCE_STREAM: u64 = 0;
const VARIANT_STREAM: u64 = 1;
const PATCH_STREAM: u64 = 2;
const JITTER_STREAMS: [u64; 2] = [3, 4];

/// The rules that are in use, each once for every way in which it is flipped.
#[derive(Debug)]
pub(super) struct CompiledRules<'a> {
    rules: Vec<FlippedRule<'a>>,
    /// How far from a cell its rules and its diagram look.
    pub input_reach: i32,
    /// How far from its cell a rule puts tiles.
    pub output_reach: i32,
}

#[derive(Debug)]
struct FlippedRule<'a> {
    rule: &'a Rule,
    /// Its index among its layer's rules.
    index: u16,
    key: u32,
    flip: Flip,
    kept: Option<&'a Outcomes>,
    /// The ground bit of what lies beyond the grid, unless that is as at the edge.
    outside: Option<u64>,
    /// The step to each cell that it asks about, and the set of what may be there.
    tests: Vec<(IVec2, u64)>,
    /// The step to the cell that gets one of its variants.
    offset: IVec2,
    /// The tiles of its stamp, each with the step to its cell.
    stamp: Vec<(IVec2, Tile)>,
}

/// The ground bit of a terrain. No cell is a terrain that does not exist.
fn bit_of(terrain: &str, map: &Map) -> u64 {
    map.terrain_called(terrain).map_or(0, |terrain| 1 << terrain.number())
}

/// The set of ground bits that meet a condition.
fn allowed_by(condition: &Condition, map: &Map) -> u64 {
    let named = condition.terrain.as_ref().map_or(!OPEN_BIT, |name| bit_of(name, map));
    if condition.is { named } else { !named }
}

/// A bit for each cell from `first` rightward that lies within a grid of `size`.
fn row_inside(first: IVec2, size: IVec2) -> u64 {
    let from_column = |x: i32| u64::MAX.checked_shl((x - first.x).max(0) as u32).unwrap_or(0);
    if (0..size.y).contains(&first.y) { from_column(0) & !from_column(size.x) } else { 0 }
}

/// Value noise from 0 to 1: a random number at each whole point, blended between those.
fn noise(random: RandomStream, point: Vec2) -> f32 {
    let corner = point.floor().as_ivec2();
    let part = point - point.floor();
    let along_row = |y: i32| {
        let [left, right] = [0, 1].map(|x| at_cell(random, corner + ivec2(x, y)).draw());
        left + (right - left) * part.x
    };
    along_row(0) * (1.0 - part.y) + along_row(1) * part.y
}

impl<'a> FlippedRule<'a> {
    /// `flip_index` is the place of its flip in [`Rule::FLIPS`].
    fn new(rule: &'a Rule, index: usize, flip_index: usize, map: &Map) -> Self {
        let flip = Rule::FLIPS[flip_index];
        let test =
            |condition: &Condition| (flip.apply(condition.step()), allowed_by(condition, map));
        let offset = Vec2::from(rule.offset).as_ivec2();
        let stamp = rule
            .stamp
            .occupied()
            .map(|(place, tile)| (flip.apply(offset + place), tile.flipped(flip)));
        Self {
            rule,
            index: index as u16,
            key: rule.key_at(index),
            flip,
            kept: rule.kept.get(flip_index),
            outside: match &rule.outside {
                Outside::AsEdge => None,
                Outside::Open => Some(OPEN_BIT),
                Outside::Terrain(name) => Some(bit_of(name, map)),
                Outside::Fails => Some(0),
            },
            tests: rule.conditions.iter().map(test).collect(),
            offset: flip.apply(offset),
            stamp: stamp.collect(),
        }
    }

    /// Returns those of some cells at which its conditions hold. The lowest bit is the cell `first`.
    #[inline]
    fn fitting(&self, samples: &Samples, size: IVec2, first: IVec2, mut cells: u64) -> u64 {
        for &(step, allowed) in &self.tests {
            if cells == 0 {
                break;
            }
            let mut row = samples.row_within(allowed, first + step);
            if let Some(bit) = self.outside {
                let inside = row_inside(first + step, size);
                row = if bit & allowed == 0 { row & inside } else { row | !inside };
            }
            cells &= row;
        }
        cells
    }

    /// Whether its chance and its patches let it apply to a cell. `random` is the rule's own stream.
    #[inline]
    fn is_due(&self, place: IVec2, random: RandomStream) -> bool {
        let Rule { chance, patches, .. } = *self.rule;
        let is_in_patch =
            |side: f32| noise(random.branch(PATCH_STREAM), place.as_vec2() / side) >= 0.5;
        (chance >= 1.0 || at_cell(random, place).branch(CHANCE_STREAM).draw() < chance)
            && patches.is_none_or(is_in_patch)
    }

    /// The variant that it gives a cell which it fits, and the jitter in pixels, unless it gives nothing.
    #[inline]
    fn choose(&self, place: IVec2, random: RandomStream) -> Option<(Tile, IVec2)> {
        let rule = self.rule;
        if !rule.is_in_period(place) {
            return None;
        }
        match self.kept.and_then(|kept| kept.get(place)) {
            Some(Outcome::Tiles { variant, jitter_px }) => {
                Some((rule.tiles.nth(variant.into()), jitter_px.map(i32::from).into()))
            }
            None if self.is_due(place, random) => {
                let draw = |stream: u64| at_cell(random, place).branch(stream).draw();
                let mut jitter_px = IVec2::ZERO;
                if rule.jitter != [0.0; 2] {
                    jitter_px = (Vec2::from(JITTER_STREAMS.map(draw))
                        * (Vec2::from(rule.jitter) + 1.0))
                        .as_ivec2();
                }
                Some((rule.tiles.pick(|| draw(VARIANT_STREAM)), jitter_px))
            }
            Some(Outcome::Nothing) | None => None,
        }
    }

    /// Adds the tiles that it has chosen for a cell. None leaves a grid of `size`.
    fn add_tiles(
        &self,
        place: IVec2,
        (variant, jitter_px): (Tile, IVec2),
        size: IVec2,
        block: &mut ResolvedBlock,
    ) {
        let shift_px = self.flip.apply(Vec2::from(self.rule.shift).as_ivec2() + jitter_px);
        let shift_px = shift_px.to_array().map(|px| px.clamp(-127, 127) as i8);
        for &(step, tile) in [(self.offset, variant.flipped(self.flip))].iter().chain(&self.stamp) {
            if (place + step).cmplt(size).all() {
                block.add_below(place + step, LaidTile { tile, shift_px, depth: self.index + 1 });
            }
        }
    }
}

/// Some of the cells of a rectangle that is at most 64 wide.
pub(super) struct CellSet {
    first: IVec2,
    /// For each row, a bit for each cell. The lowest is the leftmost.
    rows: Vec<u64>,
}

impl CellSet {
    /// All the cells from `first` up to but excluding `end`.
    pub fn full(first: IVec2, end: IVec2) -> Self {
        let size = end - first;
        Self { first, rows: vec![u64::MAX >> (u64::BITS as i32 - size.x); size.y as usize] }
    }

    pub fn places(&self) -> impl Iterator<Item = IVec2> {
        (0..)
            .zip(&self.rows)
            .flat_map(|(y, &row)| columns_in(row).map(move |x| ivec2(x, y)))
            .map(|step| self.first + step)
    }
}

/// Lists the columns of the bits of a row, from the right.
fn columns_in(mut row: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let column = row.checked_ilog2()?;
        row ^= 1 << column;
        Some(column as i32)
    })
}

impl<'a> CompiledRules<'a> {
    pub fn of(map: &Map, layer: &'a Layer) -> Self {
        let mut rules = Vec::new();
        for (index, rule) in layer.rules().iter().enumerate().filter(|(_, rule)| rule.enabled) {
            for flip_index in rule.flip_indices() {
                rules.push(FlippedRule::new(rule, index, flip_index, map));
            }
        }
        let mut input_reach = 1;
        let mut output_reach = 0;
        for rule in &rules {
            for (step, _) in &rule.tests {
                input_reach = input_reach.max(step.abs().max_element());
            }
            for step in rule.stamp.iter().map(|&(step, _)| step).chain([rule.offset]) {
                output_reach = output_reach.max(step.abs().max_element());
            }
        }
        Self { rules, input_reach, output_reach }
    }

    /// Tries each rule on the `open` cells, and adds its tiles under those that the block has. The
    /// cells to which a replacing rule applies are taken out of `open`. No tile leaves a grid of `size`.
    pub fn apply(
        &self,
        samples: &Samples,
        random: RandomStream,
        size: IVec2,
        open: &mut CellSet,
        block: &mut ResolvedBlock,
    ) {
        for flipped in &self.rules {
            let rule = flipped.rule;
            let random = random.branch(flipped.key.into());
            // Going backwards puts the stamps of lower cells over those of higher ones.
            for (y, row) in open.rows.iter_mut().enumerate().rev() {
                let first = open.first + ivec2(0, y as i32);
                for x in columns_in(flipped.fitting(samples, size, first, *row)) {
                    let place = first + ivec2(x, 0);
                    if let Some(choice) = flipped.choose(place, random) {
                        flipped.add_tiles(place, choice, size, block);
                        *row &= !(u64::from(rule.replaces) << x);
                    }
                }
            }
        }
    }

    /// The tile of the first replacing rule that is sure to apply where all cells read as `sample`.
    pub fn tile_amid(&self, sample: Sample) -> Option<Tile> {
        let bit = ground_bit(sample);
        let sure = self.rules.iter().find(|flipped| {
            flipped.rule.replaces
                && flipped.rule.chance >= 1.0
                && flipped.rule.patches.is_none()
                && flipped.tests.iter().all(|(_, allowed)| bit & allowed != 0)
        })?;
        Some(sure.stamp.first().map_or(sure.rule.tiles.first(), |&(_, tile)| tile))
    }
}
