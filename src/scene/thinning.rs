//! Chooses what to leave out of a picture that would have too much in it.

use crate::sim::Id;

/// 2⁶⁴ divided by the golden ratio. The multiples of it wrap round more evenly than any other's, so
/// of any run of ids, and of every tenth or hundredth, close to the same share is kept.
const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// An even choice among things, by their ids. No part of a pattern looks empty for it, and what is
/// drawn on one frame is drawn on the next.
#[derive(Clone, Copy, Debug)]
pub struct Thinning {
    /// The share that is kept, from 0 to 1.
    share: f64,
}

impl Thinning {
    pub const KEEPS_ALL: Self = Self { share: 1.0 };

    /// Keeps as many as make `cost` fit in `budget`.
    pub fn to_fit(cost: f64, budget: f64) -> Self {
        Self { share: (budget / cost).min(1.0) }
    }

    /// Keeps no more than either does.
    pub fn and(self, other: Self) -> Self {
        Self { share: self.share.min(other.share) }
    }

    #[inline]
    pub fn keeps(self, id: Id) -> bool {
        // The cast takes a share of 1 to the greatest number.
        id.0.wrapping_mul(GOLDEN_STEP) <= (self.share * u64::MAX as f64) as u64
    }

    /// Says how many `things` are drawn, unless all are.
    pub fn note(self, things: &str) -> Option<String> {
        if self.share == 1.0 {
            return None;
        }
        let percent = (self.share * 100.0).floor();
        let amount = if percent < 1.0 { "under 1".to_owned() } else { percent.to_string() };
        Some(format!("Too many {things}: {amount}% of them are drawn"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_direction_of_a_ring_keeps_its_share() {
        let thinning = Thinning::to_fit(4.0, 1.0);
        for ring_size in [36, 100, 1000] {
            for place in 0..ring_size {
                let ids = (0..400).map(|volley| Id(volley * ring_size + place));
                let kept = ids.filter(|&id| thinning.keeps(id)).count();
                assert!((85..=115).contains(&kept), "{kept} of 400 in a ring of {ring_size}");
            }
        }
        assert_eq!(thinning.note("lasers").unwrap(), "Too many lasers: 25% of them are drawn");
    }

    #[test]
    fn what_fits_is_kept_without_a_note() {
        for cost in [0.0, 10.0] {
            let thinning = Thinning::to_fit(cost, 10.0);
            assert!((0..1000).all(|id| thinning.keeps(Id(id))));
            assert_eq!(thinning.note("bullets"), None);
        }
    }
}
