//! What a run remembers of the rooms of a project.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ids::Id;
use crate::math::{DVec2, IVec2, StateHash};

/// A way into another room, which the next step takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// An index into the project's rooms.
    pub room: usize,
    /// Where the player's centre is there.
    pub position: DVec2,
    /// The side by which they left, if they crossed an edge and so go on moving. Otherwise it is zero.
    pub side: IVec2,
}

/// The rooms that a run has left. It stays at its default in a level that is no project.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Journey {
    /// How often the player has gone from one room to another.
    pub passages: u32,
    /// The placed pickups that are gone for good, each with the index of its room. Snapshots share
    /// the set, since it seldom changes.
    pub collected: Arc<BTreeSet<(usize, Id)>>,
}

impl Journey {
    /// Hashes it with the index of the present `room`, once there has been more than one.
    pub fn add_to(&self, hash: StateHash, room: usize) -> StateHash {
        let Self { passages, collected } = self;
        if *passages == 0 {
            return hash;
        }
        let hash = hash.word(*passages).word(room as u64);
        collected.iter().fold(hash, |hash, &(room, id)| hash.word(room as u64).word(id.0))
    }
}
