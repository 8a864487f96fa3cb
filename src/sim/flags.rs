//! The switches of a run.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::level::Level;
use crate::math::StateHash;

const WORD_BITS: usize = u64::BITS as usize;

/// Which flags are on. It has a bit for each of a level's [slots](Level::flag_slot), and never ends
/// in a word without any, so that equal sets compare and hash alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Flags(#[serde(with = "super::small_list")] SmallVec<[u64; 2]>);

impl Flags {
    pub fn at_start(level: &Level) -> Self {
        let mut flags = Self::default();
        for slot in level.flag_slots_on_at_start() {
            flags.set_slot(slot, true);
        }
        flags
    }

    /// Whether the flag with this index in a level's map is on.
    pub fn is_on(&self, level: &Level, index: usize) -> bool {
        let slot = level.flag_slot(index);
        self.0.get(slot / WORD_BITS).is_some_and(|word| word >> (slot % WORD_BITS) & 1 == 1)
    }

    /// Whether a name is given, and is that of a flag which is on.
    pub fn is_named_on(&self, level: &Level, name: Option<&String>) -> bool {
        let index = name.and_then(|name| level.map().flag_index(name));
        index.is_some_and(|index| self.is_on(level, index))
    }

    /// Switches the flag with this index in a level's map.
    pub fn set(&mut self, level: &Level, index: usize, is_on: bool) {
        self.set_slot(level.flag_slot(index), is_on);
    }

    fn set_slot(&mut self, slot: usize, is_on: bool) {
        let word = slot / WORD_BITS;
        let bit = 1 << (slot % WORD_BITS);
        self.0.resize(self.0.len().max(word + 1), 0);
        if is_on {
            self.0[word] |= bit;
        } else {
            self.0[word] &= !bit;
        }
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    pub fn add_to(&self, hash: StateHash) -> StateHash {
        self.0.iter().fold(hash, |hash, &word| hash.word(word))
    }
}
