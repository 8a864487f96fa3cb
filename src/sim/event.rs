use std::fmt;

use super::Id;

/// Something that happened during the last step. Normals point out of what was struck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A volley was fired.
    #[non_exhaustive]
    Fired {
        /// The enemy or the player.
        by: Id,
        /// The muzzle.
        position: [f32; 2],
        /// The number of bullets.
        count: u32,
    },
    /// The player was hurt.
    #[non_exhaustive]
    PlayerHit {
        /// The bullet or enemy, or `None` for a hazard.
        by: Option<Id>,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
    /// A bullet entered the player's graze ring. Each does so once at most.
    #[non_exhaustive]
    Grazed {
        /// The bullet.
        bullet: Id,
        /// Where it met the ring.
        point: [f32; 2],
    },
    /// One of the player's shots struck an enemy.
    #[non_exhaustive]
    EnemyHit {
        /// The enemy.
        enemy: Id,
        /// The shot.
        by: Id,
        /// The hit points that the shot takes.
        damage: f32,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
    /// An enemy lost its last hit point.
    #[non_exhaustive]
    EnemyDestroyed {
        /// The enemy.
        enemy: Id,
        /// Its centre.
        position: [f32; 2],
        /// What it added to the score.
        score: u32,
    },
    /// A bullet vanished at a wall or bounced off it.
    #[non_exhaustive]
    WallHit {
        /// The bullet.
        bullet: Id,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
}

/// Something that went wrong in a pattern while it ran. It displays as a sentence for a log.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// An index into the program's emitters.
    pub(crate) emitter: usize,
    pub(crate) frame: u32,
    pub(crate) kind: ProblemKind,
    pub(crate) message: String,
}

/// Each kind is reported once for each emitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    DroppedShots,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "frame {}: {}", self.frame, self.message)
    }
}
