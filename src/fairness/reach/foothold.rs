//! The nodes of the graph that the search builds.

use super::Visit;
use super::manoeuvre::Stance;
use crate::sim::Player;

/// A state from which the hero can begin a manoeuvre, and what its manoeuvres lead to.
pub(super) struct Foothold {
    pub hero: Player,
    pub stance: Stance,
    /// The quickest way here. The start has none.
    pub visit: Option<Visit>,
    pub is_explored: bool,
    /// The footholds that have a manoeuvre which ends here.
    pub sources: Vec<u32>,
    /// Whether a manoeuvre from here touches an exit.
    pub reaches_exit: bool,
    /// Whether a manoeuvre from here touches a checkpoint.
    pub reaches_checkpoint: bool,
    /// Whether the hero can die from here, and so start again.
    pub can_respawn: bool,
}

impl Foothold {
    pub fn new(hero: Player, stance: Stance, visit: Option<Visit>) -> Self {
        Self {
            hero,
            stance,
            visit,
            is_explored: false,
            sources: Vec::new(),
            reaches_exit: false,
            reaches_checkpoint: false,
            can_respawn: false,
        }
    }

    /// How long it takes to get here from the start.
    pub fn total_frames(&self) -> u32 {
        self.visit.map_or(0, |visit| visit.total_frames)
    }
}
