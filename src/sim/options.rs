//! The settings of a run.

use crate::collision::broad::{BroadPhase, QuadtreeLimits};

/// How a level is played.
///
/// ```
/// let options = curtainfire::Options::default().seed(7).rank(0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) rank: f32,
    pub(crate) max_bullets: usize,
    pub(crate) broad_phase: BroadPhase,
    pub(crate) quadtree: QuadtreeLimits,
    /// Whether bullets hit nothing, and are not culled at the edges.
    pub(crate) free_flight: bool,
    /// A number that stands in for every random one.
    pub(crate) fixed_random: Option<f32>,
    /// Whether the events tell of enemies that come and go, and of patterns that end.
    pub(crate) reports_lifecycle: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 1,
            rank: 0.5,
            max_bullets: 2_000_000,
            broad_phase: BroadPhase::Auto,
            quadtree: QuadtreeLimits::default(),
            free_flight: false,
            fixed_random: None,
            reports_lifecycle: false,
        }
    }
}

impl Options {
    /// Chooses the random numbers. The default is 1.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the difficulty, which is kept between 0 and 1. The default is 0.5. NaN is ignored.
    #[must_use]
    #[doc(alias = "difficulty")]
    pub fn rank(self, rank: f32) -> Self {
        if rank.is_nan() {
            return self;
        }
        Self { rank: rank.clamp(0.0, 1.0), ..self }
    }

    /// Caps the live bullets of both teams together. Further shots are dropped and reported in
    /// [`World::problems`](crate::World::problems). The default is 2,000,000.
    #[must_use]
    pub fn max_bullets(self, max_bullets: usize) -> Self {
        Self { max_bullets: max_bullets.min(i32::MAX as usize), ..self }
    }
}
