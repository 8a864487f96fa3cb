//! What the pipeline used during one frame. Overlays draw this, never a second computation.

use std::fmt;
use std::time::Duration;

use crate::collision::broad::{BroadPhase, IndexCell};
use crate::collision::tiles::{Probes, Surface};
use crate::collision::{Contact, Impact, Sweep};
use crate::math::{Aabb, Vec2};
use crate::sim::bullets::look::Look;
use crate::sim::ids::{Id, Team};

/// Lists that are only drawn stop growing here.
pub const MAX_DRAWN: usize = 20_000;

/// How much an inspection keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// It keeps counts, times and contacts.
    #[default]
    Contacts,
    /// It also keeps cells, candidates, sweeps and probes.
    Geometry,
    /// It also runs the other broad phases on the same boxes, to count their tests.
    Comparison,
}

/// The record of one step.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// How much to keep. The rest is filled in by the step.
    pub depth: Depth,
    pub passes: [PassReport; Pass::ALL.len()],
    /// The emitter of each volley, as an index into the program's.
    pub fired: Vec<u32>,
    /// The address of each step that an enemy itself has begun, and of each signal that was sent.
    pub steps: Vec<u32>,
    /// The number of tests of boxes and of circles.
    pub pair_tests: u64,
    /// The contacts that had an effect, in order of time.
    pub contacts: Vec<ContactReport>,
    /// The cells of the broad phase's index.
    pub cells: Vec<IndexCell>,
    /// The box with which the player asked the broad phase.
    pub player_query: Option<Aabb>,
    /// Each pair that passed the broad phase, with where the two ended their moves.
    pub candidates: Vec<[(Party, Vec2); 2]>,
    /// The moves that were longer than the mover's diameter.
    pub fast_moves: Vec<(Party, Sweep)>,
    /// What a sweep would have stopped, and this mode did not.
    pub tunnelled: Vec<Tunnelled>,
    /// Where the player's box looked for walls.
    pub probes: Option<Probes>,
    /// The pair tests that each broad phase needs for this frame.
    pub comparison: Vec<(BroadPhase, u64)>,
}

impl Inspection {
    pub fn new(depth: Depth) -> Self {
        Self { depth, ..Self::default() }
    }

    /// Returns the time of all passes together.
    #[cfg(feature = "editor")]
    pub fn milliseconds(&self) -> f32 {
        self.passes.iter().map(|pass| pass.time.as_secs_f32() * 1000.0).sum()
    }
}

/// A pass of the pipeline. Each counts what it takes in and gives out in units of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Runs the scripts. It counts live threads, and bullets fired.
    Emit,
    /// Moves everything but the bodies. It counts things moved, and walls met.
    Move,
    /// Finds the pairs whose boxes overlap. It counts box tests, and candidates.
    Broad,
    /// Tests the candidates' true shapes. It counts circle tests, and hits.
    Narrow,
    /// Resolves the hits. It counts hits, and those that had an effect.
    Respond,
    /// Removes what is done, and spawns what is due. It counts live bullets, and those removed.
    CleanUp,
}

impl Pass {
    pub const ALL: [Self; 6] =
        [Self::Emit, Self::Move, Self::Broad, Self::Narrow, Self::Respond, Self::CleanUp];
}

/// What a pass took in and gave out, and how long it took.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the editor shows these"))]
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
    /// A bullet of the enemies', with an index into the program's emitters.
    Bullet(Id, usize),
    /// A bullet of the player's, likewise.
    Shot(Id, usize),
}

impl Party {
    /// Names a bullet of either team.
    pub fn of_bullet(team: Team, id: Id, emitter: usize) -> Self {
        match team {
            Team::Player => Self::Shot(id, emitter),
            Team::Enemy => Self::Bullet(id, emitter),
        }
    }

    /// Returns the id, which a tile or an edge does not have.
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Surface(Surface::Block(id)) => Some(Id(id.into())),
            Self::Surface(_) => None,
            Self::Player => Some(Id::PLAYER),
            Self::Enemy(id) | Self::Body(id) | Self::Bullet(id, _) | Self::Shot(id, _) => Some(id),
        }
    }

    /// Returns the index of a bullet's emitter in the program.
    #[cfg(feature = "cli")]
    pub fn emitter(self) -> Option<usize> {
        match self {
            Self::Bullet(_, emitter) | Self::Shot(_, emitter) => Some(emitter),
            _ => None,
        }
    }

    /// Returns the word for what it is.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Surface(Surface::Tile) => "tile",
            Self::Surface(Surface::Edge) => "edge",
            Self::Surface(Surface::Block(_)) => "block",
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
        match self.id() {
            Some(id) if id != Id::PLAYER => write!(formatter, "{} {id}", self.kind()),
            _ => formatter.write_str(self.kind()),
        }
    }
}

/// A contact between two parties, with what is needed to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactReport {
    pub frame: u32,
    /// The time within the frame, from 0 to 1.
    pub time: f32,
    /// What was struck. The normal points out of it.
    pub a: Party,
    pub b: Party,
    pub contact: Contact,
    /// Whether the player was already pressed against this side on the frame before.
    pub is_resting: bool,
    /// The tracks of `a` and of `b`, for each that moved.
    pub tracks: [Option<Track>; 2],
    /// What `b` looked like, if it is a round bullet. The contact may have been its end.
    pub look: Option<Look>,
    /// Whether it hurt the player.
    pub is_hit: bool,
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

/// The shape that made a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    Circle { radius: f32 },
    Box { half_size: Vec2 },
}

impl Track {
    /// Returns the track of a circle around an impact.
    pub fn of(sweep: &Sweep, impact: &Impact) -> Self {
        Self {
            outline: Outline::Circle { radius: sweep.circle.radius },
            from: sweep.circle.centre,
            at_impact: sweep.at(impact.time).centre,
            ghost: sweep.at(impact.deepest_time).centre,
        }
    }
}

/// A move that passed through something because it was not swept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunnelled {
    pub frame: u32,
    pub mover: Party,
    /// What it passed through, unless that was a wall.
    pub missed: Option<Party>,
    pub sweep: Sweep,
    /// Where it should have been stopped.
    pub point: Vec2,
}
