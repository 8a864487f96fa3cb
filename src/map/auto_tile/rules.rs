//! A layer's rules in the form in which they are quick to try: on a whole row of cells at once.

use super::samples::{OPEN_BIT, Samples};
#[cfg(feature = "cli")]
use super::samples::{Sample, ground_bit};
use super::{ResolvedBlock, at_cell};
use crate::collision::tiles::Flip;
use crate::map::{Condition, Layer, Map, Rule, Tile};
use crate::math::{IVec2, RandomStream, Vec2, ivec2};

/// The labels of a cell's random numbers for one rule.
const CHANCE_STREAM: u64 = 0;
const VARIANT_STREAM: u64 = 1;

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
    key: u32,
    flip: Flip,
    /// The step to each cell that it asks about, and the set of what may be there.
    tests: Vec<(IVec2, u64)>,
    /// The step to the cell that gets one of its variants.
    offset: IVec2,
    /// The tiles of its stamp, each with the step to its cell.
    stamp: Vec<(IVec2, Tile)>,
}

/// The set of ground bits that meet a condition. No cell is a terrain that does not exist.
fn allowed_by(condition: &Condition, map: &Map) -> u64 {
    let named = match &condition.terrain {
        Some(name) => map.terrain_called(name).map_or(0, |terrain| 1 << terrain.number()),
        None => !OPEN_BIT,
    };
    if condition.is { named } else { !named }
}

impl<'a> FlippedRule<'a> {
    fn new(rule: &'a Rule, key: u32, flip: Flip, map: &Map) -> Self {
        let test =
            |condition: &Condition| (flip.apply(condition.step()), allowed_by(condition, map));
        let offset = Vec2::from(rule.offset).as_ivec2();
        let stamp = rule
            .stamp
            .occupied()
            .map(|(place, tile)| (flip.apply(offset + place), tile.flipped(flip)));
        Self {
            rule,
            key,
            flip,
            tests: rule.conditions.iter().map(test).collect(),
            offset: flip.apply(offset),
            stamp: stamp.collect(),
        }
    }

    /// Returns those of some cells at which its conditions hold. The lowest bit is the cell `first`.
    #[inline]
    fn fitting(&self, samples: &Samples, first: IVec2, mut cells: u64) -> u64 {
        for &(step, allowed) in &self.tests {
            if cells == 0 {
                break;
            }
            cells &= samples.row_within(allowed, first + step);
        }
        cells
    }

    /// Whether its period and its chance let it apply to a cell. `random` is the rule's own stream.
    #[inline]
    fn is_due(&self, place: IVec2, random: RandomStream) -> bool {
        let Rule { period, phase, chance, .. } = *self.rule;
        let is_in_period = || {
            let from_first = place - Vec2::from(phase).as_ivec2();
            from_first.rem_euclid(Vec2::from(period).as_ivec2()) == IVec2::ZERO
        };
        (period == [1.0; 2] || is_in_period())
            && (chance >= 1.0 || at_cell(random, place).branch(CHANCE_STREAM).draw() < chance)
    }

    /// Adds the tiles that it gives a cell. None leaves a grid of `size`.
    fn add_tiles(
        &self,
        place: IVec2,
        random: RandomStream,
        size: IVec2,
        block: &mut ResolvedBlock,
    ) {
        let picked = self.rule.tiles.pick(|| at_cell(random, place).branch(VARIANT_STREAM).draw());
        for &(step, tile) in [(self.offset, picked.flipped(self.flip))].iter().chain(&self.stamp) {
            if (place + step).cmplt(size).all() {
                block.add_below(place + step, tile);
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
            let flips = [
                (Flip::NONE, true),
                (Flip::HORIZONTAL, rule.flips_x),
                (Flip::VERTICAL, rule.flips_y),
                (Flip::HORIZONTAL.then(Flip::VERTICAL), rule.flips_x && rule.flips_y),
            ];
            for (flip, is_allowed) in flips {
                if is_allowed {
                    rules.push(FlippedRule::new(rule, rule.key_at(index), flip, map));
                }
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
                for x in columns_in(flipped.fitting(samples, first, *row)) {
                    let place = first + ivec2(x, 0);
                    if flipped.is_due(place, random) {
                        flipped.add_tiles(place, random, size, block);
                        *row &= !(u64::from(rule.replaces) << x);
                    }
                }
            }
        }
    }

    /// The tile of the first replacing rule that is sure to apply where all cells read as `sample`.
    #[cfg(feature = "cli")]
    pub fn tile_amid(&self, sample: Sample) -> Option<Tile> {
        let bit = ground_bit(sample);
        let sure = self.rules.iter().find(|flipped| {
            flipped.rule.replaces
                && flipped.rule.chance >= 1.0
                && flipped.tests.iter().all(|(_, allowed)| bit & allowed != 0)
        })?;
        Some(sure.stamp.first().map_or(sure.rule.tiles.first(), |&(_, tile)| tile))
    }
}
