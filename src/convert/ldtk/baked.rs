//! The tiles that LDtk's rules gave when a level was saved, as outcomes that our rules keep.
//!
//! Each baked tile says which rule put it there, and for which cell. Every cell that a rule fits is looked
//! up among those. If the rule goes by chance, what it did there is kept. A rule that is certain keeps
//! only the cells where LDtk left it out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::Value as Json;

use super::int_grid::IntGrid;
use super::project::{grid_px_of, point_of};
use super::tilesets::{Sheet, flip_index_of};
use crate::collision::tiles::{Flip, Grid};
use crate::convert::common::json::{LooseJson, as_whole, whole_px};
use crate::map::{Outcome, Outcomes, Rule, Tile};
use crate::math::{IVec2, Vec2, ivec2};

/// What a pattern asks of the cell that is a step away: that it has one of some values, or none of them.
#[derive(Clone, Debug)]
pub struct Test {
    pub step: IVec2,
    pub is: bool,
    /// With `None`, any value but 0 is meant.
    pub values: Option<Vec<u16>>,
}

/// One of our rules, with what it was made from.
pub struct Source {
    pub rule: Rule,
    /// The uid of LDtk's rule.
    pub uid: i64,
    pub tests: Vec<Test>,
    /// The value that lies beyond the level. With none, no test holds there.
    pub outside_value: Option<u16>,
    /// The tiles of each rectangle that LDtk's rule may give, and those of them that ours does.
    pub choices: Vec<Vec<Tile>>,
    pub own: Range<usize>,
}

/// A rule's uid, the number of a cell, and the index of a flip.
type Key = (i64, i32, usize);

/// The baked tiles of one layer.
pub struct Baked<'a> {
    grid: &'a IntGrid<'a>,
    grid_px: f32,
    /// What each rule gave each cell: tiles without their flips, and where those lie in pixels.
    given: BTreeMap<Key, Vec<(Tile, IVec2)>>,
    /// The keys that a rule has been found to fit.
    explained: BTreeSet<Key>,
    /// The cells to which a replacing rule has applied.
    is_closed: Grid<bool>,
}

impl<'a> Baked<'a> {
    /// Returns `None` if the tiles do not say where they came from.
    pub fn of(layer: &Json, sheet: &Sheet, grid: &'a IntGrid<'a>) -> Option<Self> {
        let mut given = BTreeMap::<Key, Vec<_>>::new();
        for entry in layer.items("autoLayerTiles") {
            let key = (
                as_whole(&entry["d"][0])?,
                as_whole(&entry["d"][1])?.try_into().ok()?,
                flip_index_of(entry),
            );
            given
                .entry(key)
                .or_default()
                .push((sheet.tile_of(entry).unflipped(), whole_px(point_of(&entry["px"]))));
        }
        Some(Self {
            grid,
            grid_px: grid_px_of(layer),
            given,
            explained: BTreeSet::new(),
            is_closed: Grid::empty(grid.cells.size()),
        })
    }

    /// Whether the rules so far account for all the tiles.
    pub fn is_explained(&self) -> bool {
        self.explained.len() == self.given.len()
    }

    /// Has a rule keep what LDtk's did. The rules must come in their order. With no tiles at all, the
    /// layer was not baked, and nothing is kept.
    pub fn keep_outcomes(&mut self, source: &mut Source) {
        if self.given.is_empty() || !source.rule.enabled {
            return;
        }
        let rule = &source.rule;
        let is_certain = rule.chance >= 1.0
            && rule.patches.is_none()
            && rule.jitter == [0.0; 2]
            && source.choices.len() == 1;
        let size = self.grid.cells.size();
        let mut kept = vec![Outcomes::default(); Rule::FLIPS.len()];
        for flip_index in rule.flip_indices() {
            let mut outcomes = Vec::new();
            for number in 0..size.element_product() {
                let place = ivec2(number % size.x, number / size.x);
                if self.is_closed.get(place) || !self.fits(source, place, Rule::FLIPS[flip_index]) {
                    continue;
                }
                let key = (source.uid, number, flip_index);
                let outcome = self.outcome(source, key, place).unwrap_or(Outcome::Nothing);
                if outcome != Outcome::Nothing {
                    self.explained.insert(key);
                    self.is_closed.set(place, rule.replaces);
                }
                if !is_certain || outcome == Outcome::Nothing {
                    outcomes.push((place, outcome));
                }
            }
            kept[flip_index] = outcomes.into_iter().collect();
        }
        while kept.last().is_some_and(Outcomes::is_empty) {
            kept.pop();
        }
        source.rule.kept = kept;
    }

    fn fits(&self, source: &Source, place: IVec2, flip: Flip) -> bool {
        let holds = |test: &Test| {
            let tested = place + flip.apply(test.step);
            let cells = &self.grid.cells;
            let found =
                if cells.contains(tested) { Some(cells.get(tested)) } else { source.outside_value };
            found.is_some_and(|number| {
                test.values.as_ref().map_or(number != 0, |values| values.contains(&number))
                    == test.is
            })
        };
        source.rule.is_in_period(place) && source.tests.iter().all(holds)
    }

    /// What LDtk's rule gave a cell, if that is something which ours can give.
    fn outcome(&self, source: &Source, key: Key, place: IVec2) -> Option<Outcome> {
        let rule = &source.rule;
        let given = self.given.get(&key)?;
        let has_all = |tiles: &Vec<Tile>| given.iter().all(|(tile, _)| tiles.contains(tile));
        let choice =
            source.choices.iter().position(has_all).filter(|choice| source.own.contains(choice))?;
        let (tile, position_px) = given[0];
        let step = rule
            .stamp
            .occupied()
            .find(|&(_, own)| own == tile)
            .map_or(IVec2::ZERO, |(step, _)| step);
        let plain_px =
            (step.as_vec2() + Vec2::from(rule.offset)) * self.grid_px + Vec2::from(rule.shift);
        let from_cell_px = position_px - whole_px(place.as_vec2() * self.grid_px);
        let jitter_px = Rule::FLIPS[key.2].apply(from_cell_px) - whole_px(plain_px);
        let jitter_px = [jitter_px.x.try_into().ok()?, jitter_px.y.try_into().ok()?];
        Some(Outcome::Tiles { variant: (choice - source.own.start) as u8, jitter_px })
    }
}
