//! What a step tells the game.

use super::ids::Id;
use crate::map::PickupKind;

/// Something that happened during the last step. Normals point out of what was struck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A volley was fired.
    #[non_exhaustive]
    Fired {
        /// The enemy, the player, the guest or the parent bullet.
        by: Id,
        /// The muzzle.
        position: [f32; 2],
        /// The number of bullets.
        count: u32,
    },
    /// An emitter or a step sent a cue, for a sound or a shake.
    #[non_exhaustive]
    Cue {
        /// [`World::cue_name`](crate::World::cue_name) gives its name.
        cue: Cue,
        /// The enemy, the player, the guest or the bullet that sent it.
        by: Id,
        /// Where they were.
        position: [f32; 2],
    },
    /// The player was hurt.
    #[non_exhaustive]
    PlayerHit {
        /// The bullet, enemy or kill region, or `None` for a hazard or a crushing wall.
        by: Option<Id>,
        /// What kind of bullet it was, if it was one.
        shot: Option<Shot>,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
    /// The player was sent back to a checkpoint or the start, by a kill region or by a hit on a map
    /// that says so.
    #[non_exhaustive]
    Died {
        /// Where they were.
        position: [f32; 2],
    },
    /// A bullet struck a guest, and is gone unless it is a laser.
    #[non_exhaustive]
    GuestHit {
        /// The guest.
        guest: Id,
        /// The bullet.
        by: Id,
        /// What kind of bullet it was.
        shot: Shot,
        /// The damage that its designer gave it.
        damage: f32,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
    /// A bullet entered a graze ring. Only the first ring that it enters counts.
    #[non_exhaustive]
    Grazed {
        /// The player or the guest whose ring it is.
        target: Id,
        /// The bullet.
        bullet: Id,
        /// What kind of bullet it was.
        shot: Shot,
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
        /// What kind of bullet it was.
        shot: Shot,
        /// The hit points that the shot takes. That is 0 while the enemy enters, pauses or is shielded.
        damage: f32,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
    /// An enemy went on to its next phase.
    #[non_exhaustive]
    PhaseChanged {
        /// The enemy.
        enemy: Id,
        /// The new phase, where the first is 0.
        phase: u32,
    },
    /// The player collected a pickup.
    #[non_exhaustive]
    Collected {
        /// The pickup.
        pickup: Id,
        /// Where it was.
        position: [f32; 2],
        /// What it gives.
        kind: PickupKind,
        /// How much of that.
        amount: u32,
    },
    /// The player entered a region.
    #[non_exhaustive]
    RegionEntered {
        /// The region.
        region: Id,
    },
    /// The player reached an exit or the end of a stage, and no other room follows. The world can still be stepped.
    #[non_exhaustive]
    Finished {
        /// The region, or `None` for the end of a stage.
        exit: Option<Id>,
    },
    /// An enemy lost the last hit point of its last phase.
    #[non_exhaustive]
    EnemyDestroyed {
        /// The enemy.
        enemy: Id,
        /// Its centre.
        position: [f32; 2],
        /// What it added to the score.
        score: u32,
    },
    /// The player set off a bomb.
    #[non_exhaustive]
    Bombed {
        /// Where they were.
        position: [f32; 2],
        /// The number of bullets that it cleared.
        cleared: u32,
    },
    /// The player beat a phase without a hit or a bomb.
    #[non_exhaustive]
    BonusWon {
        /// The enemy.
        enemy: Id,
        /// What that added to the score.
        score: u32,
    },
    /// The player lost their last life. The world can still be stepped.
    #[non_exhaustive]
    Lost {
        /// Where they were.
        position: [f32; 2],
    },
    /// The player came into another room of a project, which [`World::level`](crate::World::level) now is.
    /// Every id, bullet and guest of the last room is gone.
    #[non_exhaustive]
    RoomEntered {
        /// Its place among the level's [rooms](crate::Level::rooms).
        room: usize,
    },
    /// A bullet vanished at a wall or bounced off it.
    #[non_exhaustive]
    WallHit {
        /// The bullet.
        bullet: Id,
        /// What kind of bullet it was.
        shot: Shot,
        /// Where they met.
        point: [f32; 2],
        /// A unit vector.
        normal: [f32; 2],
    },
    /// An enemy or a part appeared. Those that are there from the start do so with the first step.
    /// It needs [`report_lifecycle`](crate::World::report_lifecycle).
    #[non_exhaustive]
    EnemyEntered {
        /// The enemy.
        enemy: Id,
        /// Its centre.
        position: [f32; 2],
    },
    /// An enemy or a part is gone: it was destroyed, flew off, ran out of time, or went with its parent.
    /// It needs [`report_lifecycle`](crate::World::report_lifecycle).
    #[non_exhaustive]
    EnemyLeft {
        /// The enemy.
        enemy: Id,
        /// Its last centre.
        position: [f32; 2],
    },
    /// A guest's patterns have run their last step, and each emitter's gap after its last volley is over. Their
    /// bullets fly on. Stopping them does not raise this.
    /// It needs [`report_lifecycle`](crate::World::report_lifecycle).
    #[non_exhaustive]
    PatternsEnded {
        /// The guest.
        guest: Id,
    },
}

impl Event {
    pub(super) fn is_of_lifecycle(&self) -> bool {
        matches!(
            self,
            Self::EnemyEntered { .. } | Self::EnemyLeft { .. } | Self::PatternsEnded { .. }
        )
    }
}

/// What is known of a bullet in an event, by when the bullet itself may be gone.
///
/// [`World::emitter_name`](crate::World::emitter_name) and [`World::tags`](crate::World::tags) tell more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The player, the enemy or the guest whose pattern it came from. They may be gone too.
    pub shooter: Id,
    /// The damage that its designer gave it.
    pub damage: f32,
    /// An index into the program's emitters.
    pub(crate) emitter: u32,
}

/// Stands for a name that a designer gave. Within one level, equal cues have equal names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue(pub(crate) u32);
