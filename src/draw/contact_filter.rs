//! Which contacts, candidates, sweeps and hitboxes are of interest.

use std::ops::Range;

use crate::sim::{ContactReport, Party, Tunnelled};

/// A choice of parties. Whatever has one of them in it passes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ContactFilter {
    /// With `None`, everything passes.
    pub parties: Option<Parties>,
    /// Whether a player who stays pressed against a wall or a floor is left out.
    pub hides_resting: bool,
}

/// Some of the things in a world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parties {
    pub has_player: bool,
    /// The ids of enemies and bodies, in rising order.
    pub ids: Vec<Range<u64>>,
    /// The emitters whose bullets count, as indices into the program's, in rising order.
    pub emitters: Vec<usize>,
}

impl ContactFilter {
    pub fn passes(&self, report: &ContactReport) -> bool {
        !(self.hides_resting && report.is_resting) && (self.has(report.a) || self.has(report.b))
    }

    pub fn passes_tunnelled(&self, tunnelled: &Tunnelled) -> bool {
        self.has(tunnelled.mover) || tunnelled.missed.is_some_and(|missed| self.has(missed))
    }

    pub fn has(&self, party: Party) -> bool {
        let Some(parties) = &self.parties else { return true };
        match party {
            Party::Player => parties.has_player,
            Party::Surface(_) | Party::Enemy(_) | Party::Body(_) => party.id().is_some_and(|id| {
                let next = parties.ids.partition_point(|ids| ids.end <= id.0);
                parties.ids.get(next).is_some_and(|ids| ids.contains(&id.0))
            }),
            Party::Bullet(_, emitter) | Party::Shot(_, emitter) => {
                parties.emitters.binary_search(&emitter).is_ok()
            }
        }
    }
}
