//! What the pipeline used during one frame. Overlays draw this, never a second computation.

use std::fmt;
use std::time::Duration;

use super::Id;
use crate::collision::broad::{BroadPhase, IndexCell};
use crate::collision::tiles::{Probes, Surface};
use crate::collision::{Contact, Impact, Sweep};
use crate::math::{Aabb, Vec2};

/// Lists that are only drawn stop growing here.
pub const MAX_DRAWN: usize = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Counts, times and contacts.
    #[default]
    Contacts,
    /// Also cells, candidates, sweeps and probes.
    Geometry,
    /// Also runs the other broad phases on the same boxes, to count their tests.
    Comparison,
}

#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// How much to keep. The rest is filled in by the step.
    pub depth: Depth,
    pub passes: [PassReport; Pass::ALL.len()],
    /// The emitter of each volley, as an index into the program's.
    pub fired: Vec<u32>,
    /// Of boxes and of circles.
    pub pair_tests: u64,
    /// In the order that they were answered.
    pub contacts: Vec<ContactReport>,
    pub cells: Vec<IndexCell>,
    /// The box with which the player asked the broad phase.
    pub player_query: Option<Aabb>,
    /// The two ends of each pair that passed the broad phase.
    pub candidates: Vec<[Vec2; 2]>,
    /// Moves longer than the mover's diameter.
    pub fast_moves: Vec<Sweep>,
    /// What a sweep would have stopped, and this mode did not.
    pub tunnelled: Vec<Tunnelled>,
    pub probes: Option<Probes>,
    /// The pair tests that each broad phase needs for this frame.
    pub comparison: Vec<(BroadPhase, u64)>,
}

impl Inspection {
    pub fn new(depth: Depth) -> Self {
        Self { depth, ..Self::default() }
    }

    /// The time of all stages together.
    pub fn milliseconds(&self) -> f32 {
        self.passes.iter().map(|stage| stage.time.as_secs_f32() * 1000.0).sum()
    }

    pub fn keeps_geometry(&self) -> bool {
        self.depth >= Depth::Geometry
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Emit,
    Move,
    Broad,
    Narrow,
    Respond,
    CleanUp,
}

impl Pass {
    pub const ALL: [Self; 6] =
        [Self::Emit, Self::Move, Self::Broad, Self::Narrow, Self::Respond, Self::CleanUp];
}

/// What a stage took in and gave out, in units of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct PassReport {
    pub input: u64,
    pub output: u64,
    pub time: Duration,
}

/// One side of a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Surface(Surface),
    Player,
    Enemy(Id),
    Body(Id),
    /// With an index into the program's emitters.
    Bullet(Id, usize),
    Shot(Id, usize),
}

impl Party {
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Surface(_) => None,
            Self::Player => Some(Id::PLAYER),
            Self::Enemy(id) | Self::Body(id) | Self::Bullet(id, _) | Self::Shot(id, _) => Some(id),
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Surface(Surface::Tile) => "tile",
            Self::Surface(Surface::Edge) => "edge",
            Self::Player => "player",
            Self::Enemy(_) => "enemy",
            Self::Body(_) => "body",
            Self::Bullet(..) => "bullet",
            Self::Shot(..) => "shot",
        }
    }
}

impl fmt::Display for Party {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id().filter(|&id| id != Id::PLAYER) {
            Some(id) => write!(formatter, "{} {id}", self.kind()),
            None => formatter.write_str(self.kind()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactReport {
    pub frame: u32,
    /// Within the frame, from 0 to 1.
    pub time: f32,
    /// What was struck. The normal points out of it.
    pub a: Party,
    pub b: Party,
    pub contact: Contact,
    /// The player was already pressed against this side on the frame before.
    pub is_resting: bool,
    /// For each party that moved.
    pub tracks: [Option<Track>; 2],
}

/// The centres of one party around a contact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub outline: Outline,
    pub from: Vec2,
    pub at_impact: Vec2,
    /// Where it overlapped most, before any correction.
    pub ghost: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    Circle { radius: f32 },
    Box { half_size: Vec2 },
}

impl Track {
    pub fn of(leg: &Sweep, impact: &Impact) -> Self {
        Self {
            outline: Outline::Circle { radius: leg.circle.radius },
            from: leg.circle.centre,
            at_impact: leg.at(impact.time).centre,
            ghost: leg.at(impact.deepest_time).centre,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunnelled {
    pub frame: u32,
    pub leg: Sweep,
    /// Where it should have been stopped.
    pub point: Vec2,
}
