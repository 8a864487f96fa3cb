//! What a rule gave in each cell when its map was imported.
//!
//! Another editor's chance and noise cannot be repeated here, so their results are kept. A cell that the
//! rule comes to fit later has none, and gets chance of our own.

use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TerrainId;
use crate::math::{IVec2, ivec2};
use crate::schema::{Node, NodeMut, Reflect};

/// The letter of each variant.
const VARIANT_SYMBOLS: &str = TerrainId::SYMBOLS.split_at(1).1;

/// What a rule gives one cell that it fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Nothing,
    /// The variant with this index, or the stamp, moved by so many pixels.
    Tiles {
        variant: u8,
        jitter_px: [i8; 2],
    },
}

impl Outcome {
    #[cfg(feature = "cli")]
    pub const MAX_VARIANTS: usize = VARIANT_SYMBOLS.len();
}

/// The kept outcomes of a rule in one of its flips.
///
/// It is saved as a string for each row. A cell is `.` if it has none, `-` for nothing, and else the
/// letter of its variant, with any jitter after it as in `a(2,-1)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Outcomes(Arc<[([u16; 2], Outcome)]>);

/// A cell's row and column, by which outcomes are sorted.
fn key_of(place: IVec2) -> Option<[u16; 2]> {
    Some([place.y.try_into().ok()?, place.x.try_into().ok()?])
}

impl Outcomes {
    pub fn get(&self, place: IVec2) -> Option<Outcome> {
        let index = self.0.binary_search_by_key(&key_of(place)?, |&(key, _)| key).ok()?;
        Some(self.0[index].1)
    }

    fn iter(&self) -> impl Iterator<Item = (IVec2, Outcome)> {
        self.0.iter().map(|&([y, x], outcome)| (ivec2(x.into(), y.into()), outcome))
    }

    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same outcomes in other cells. Those that get none are dropped.
    #[cfg(feature = "editor")]
    pub fn moved(&self, to: impl Fn(IVec2) -> Option<IVec2>) -> Self {
        self.iter().filter_map(|(place, outcome)| Some((to(place)?, outcome))).collect()
    }
}

impl FromIterator<(IVec2, Outcome)> for Outcomes {
    fn from_iter<T: IntoIterator<Item = (IVec2, Outcome)>>(outcomes: T) -> Self {
        let keyed = outcomes.into_iter().filter_map(|(place, each)| Some((key_of(place)?, each)));
        let mut sorted: Vec<([u16; 2], Outcome)> = keyed.collect();
        sorted.sort_by_key(|&(key, _)| key);
        sorted.dedup_by_key(|&mut (key, _)| key);
        Self(sorted.into())
    }
}

/// Reads the outcome that starts with `symbol`, and takes its jitter off `rest`.
fn read_outcome(symbol: char, rest: &mut std::str::Chars<'_>) -> Option<Outcome> {
    if symbol == '-' {
        return Some(Outcome::Nothing);
    }
    let variant = VARIANT_SYMBOLS.find(symbol)? as u8;
    let mut jitter_px = [0; 2];
    if let Some(bracketed) = rest.as_str().strip_prefix('(') {
        let (pair, after) = bracketed.split_once(')')?;
        let (x, y) = pair.split_once(',')?;
        jitter_px = [x.trim().parse().ok()?, y.trim().parse().ok()?];
        *rest = after.chars();
    }
    Some(Outcome::Tiles { variant, jitter_px })
}

impl TryFrom<Vec<String>> for Outcomes {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let mut outcomes = Vec::new();
        for (y, row) in (0..).zip(&rows) {
            let mut rest = row.trim_end().chars();
            let mut x = 0;
            while let Some(symbol) = rest.next() {
                if symbol != '.' {
                    let outcome = read_outcome(symbol, &mut rest).ok_or_else(|| {
                        let place = format!("cell {} of row {}", x + 1, y + 1);
                        format!("{place} is no outcome: write `.`, `-`, `a` or `a(2,-1)`")
                    })?;
                    outcomes.push((ivec2(x, y), outcome));
                }
                x += 1;
            }
        }
        Ok(outcomes.into_iter().collect())
    }
}

impl From<Outcomes> for Vec<String> {
    fn from(outcomes: Outcomes) -> Self {
        let mut rows = Self::new();
        let mut next_x = 0;
        for (place, outcome) in outcomes.iter() {
            let y = place.y as usize;
            if y >= rows.len() {
                rows.resize(y + 1, String::new());
                next_x = 0;
            }
            let row = &mut rows[y];
            row.extend((next_x..place.x).map(|_| '.'));
            next_x = place.x + 1;
            match outcome {
                Outcome::Nothing => row.push('-'),
                Outcome::Tiles { variant, jitter_px: [x, y] } => {
                    row.push(VARIANT_SYMBOLS.as_bytes()[usize::from(variant)].into());
                    if [x, y] != [0, 0] {
                        write!(row, "({x},{y})").expect("a string takes any text");
                    }
                }
            }
        }
        rows
    }
}

impl Reflect for Outcomes {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}
