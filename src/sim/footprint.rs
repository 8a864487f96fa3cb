//! What a run has depended on so far.

use crate::math::Aabb;

/// The parts of its level that a run has come near or used. It changes nothing in the run: the editor
/// reads it to learn whether an edit can have made any difference yet.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// A box around every playfield, and every move that was tested against the walls. Bodies are
    /// left out.
    pub area: Aabb,
    /// The most pickups that there have been at once.
    pub peak_pickups: usize,
    /// Whether the player's weapon has run.
    pub has_fired: bool,
}

impl Default for Footprint {
    fn default() -> Self {
        Self { area: Aabb::NOTHING, peak_pickups: 0, has_fired: false }
    }
}

impl Footprint {
    #[inline]
    pub fn add(&mut self, area: Aabb) {
        self.area = self.area.union(area);
    }
}
