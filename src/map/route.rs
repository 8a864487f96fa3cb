//! The lines that enemies and blocks follow, and what they do at their ends.

use super::{AtEnd, Block, BlockEnd, Enemy, EnemyType};
use crate::math::{Joining, Polyline, Vec2, vec2};

/// The line that an enemy follows, measured from its position.
#[derive(Clone, Debug, Default)]
pub struct Route {
    line: Polyline,
    at_end: AtEnd,
}

impl Route {
    /// The line that an enemy of this type follows. A walker has none, whatever its path.
    pub fn of_kind(enemy: &Enemy, kind: &EnemyType) -> Self {
        if kind.walker.is_some() { Self::default() } else { Self::of(enemy) }
    }

    /// The route of an enemy, mirrored if that is.
    pub fn of(enemy: &Enemy) -> Self {
        let mut knots = vec![Vec2::ZERO];
        knots.extend(enemy.path.iter().map(|&[x, y]| vec2(x * enemy.handedness(), y)));
        let joining = Joining { is_smooth: true, is_closed: enemy.at_end == AtEnd::Loop };
        Self { line: Polyline::through(&knots, joining), at_end: enemy.at_end }
    }

    /// The ends of its straight pieces, in order.
    #[cfg(feature = "editor")]
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.line.points()
    }

    pub fn length_px(&self) -> f32 {
        self.line.length_px()
    }

    /// Whether an enemy is gone once it has reached the end.
    pub fn leads_away(&self) -> bool {
        self.at_end == AtEnd::Leave && !self.line.is_empty()
    }

    /// Where an enemy is that has gone this far.
    pub fn at(&self, distance_px: f32) -> Vec2 {
        let length_px = self.length_px();
        if length_px == 0.0 {
            return Vec2::ZERO;
        }
        self.line.at(match self.at_end {
            AtEnd::Leave | AtEnd::Stay => distance_px,
            AtEnd::Loop => distance_px % length_px,
            AtEnd::Patrol => length_px - (distance_px % (2.0 * length_px) - length_px).abs(),
        })
    }
}

/// The line that a block follows, measured from its position, and its timing.
///
/// Each leg takes a whole number of frames, so a block that goes on for ever repeats itself exactly.
#[derive(Clone, Debug)]
pub struct BlockRoute {
    line: Polyline,
    at_end: BlockEnd,
    speed: f32,
    rest_frames: u32,
    /// How long the way from one end to the other takes, with the rest before it.
    leg_frames: u32,
}

impl BlockRoute {
    /// However slow a block is, a leg counts as no longer than this, which is about half a year.
    const MAX_TRAVEL_FRAMES: u32 = 1 << 30;

    pub fn of(block: &Block) -> Self {
        let mut knots = vec![Vec2::ZERO];
        knots.extend(block.path.iter().copied().map(Vec2::from));
        let joining = Joining { is_smooth: false, is_closed: block.at_end == BlockEnd::Loop };
        let line = Polyline::through(&knots, joining);
        let mut leg_frames = 0;
        if line.length_px() > 0.0 && block.speed > 0.0 {
            let travel_frames = (line.length_px() / block.speed).ceil() as u32;
            leg_frames = block.rest + travel_frames.clamp(1, Self::MAX_TRAVEL_FRAMES);
        }
        Self { line, at_end: block.at_end, speed: block.speed, rest_frames: block.rest, leg_frames }
    }

    /// The ends of its straight pieces, in order.
    #[cfg(feature = "editor")]
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.line.points()
    }

    /// The number of different times that a block's clock can show, less any final rest.
    pub fn cycle_frames(&self) -> u32 {
        if self.at_end == BlockEnd::Patrol { 2 * self.leg_frames } else { self.leg_frames }
    }

    /// The time on a block's clock one frame after `clock`. It starts at 0.
    pub fn next_clock(&self, clock: u32) -> u32 {
        match self.at_end {
            BlockEnd::Stay => (clock + 1).min(self.leg_frames),
            BlockEnd::Patrol | BlockEnd::Loop => (clock + 1) % self.cycle_frames().max(1),
        }
    }

    /// Where a block is whose clock shows this time.
    pub fn at(&self, clock: u32) -> Vec2 {
        let gone_px = |frames: u32| frames.saturating_sub(self.rest_frames) as f32 * self.speed;
        if clock <= self.leg_frames {
            return self.line.at(gone_px(clock));
        }
        self.line.at((self.line.length_px() - gone_px(clock - self.leg_frames)).max(0.0))
    }
}
