//! Which piercing shots are passing through whom, so that each hurts only as it enters.

use serde::{Deserialize, Serialize};

use crate::math::StateHash;
use crate::sim::ids::Id;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;

/// A shot that touches an enemy or a guest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Piercing {
    shot: Id,
    target: Id,
    is_touching: bool,
}

/// The pairs that touched on the last frame or on this one, in order of shot and then of target.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Piercings(Vec<Piercing>);

impl Piercings {
    /// Notes that a shot touches a target, and returns whether it has only just entered.
    pub fn touch(&mut self, shot: Id, target: Id) -> bool {
        match self.0.binary_search_by_key(&(shot, target), |pair| (pair.shot, pair.target)) {
            Ok(index) => {
                self.0[index].is_touching = true;
                false
            }
            Err(index) => {
                self.0.insert(index, Piercing { shot, target, is_touching: true });
                true
            }
        }
    }

    /// Forgets the pairs that have not touched on this frame.
    pub fn end_frame(&mut self) {
        self.0.retain_mut(|pair| std::mem::take(&mut pair.is_touching));
    }

    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        for pair in &mut self.0 {
            pair.shot = renumbering.id(pair.shot);
        }
    }

    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        self.0.iter().map(|pair| StateHash::default().word(pair.shot.0).word(pair.target.0))
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
