//! The game's own ships and enemies: it moves them, and they fire and are hit.

use super::target::Target;
use crate::collision::Sweep;
use crate::math::{RandomStream, StateHash, Vec2};
use crate::sim::ids::{Id, Team};
use crate::sim::limits::{clamp_length, clamp_point};
use crate::sim::streams;

/// Something of the game's own that fires patterns, is aimed at, or is hit.
///
/// ```
/// use curtainfire::{Guest, Team};
///
/// let ship = Guest::new(Team::Player, [240.0, 560.0]).hit_radius(3.0).graze_radius(16.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guest {
    pub(in crate::sim) team: Team,
    pub(in crate::sim) position: Vec2,
    pub(in crate::sim) hit_radius: f32,
    pub(in crate::sim) graze_radius: f32,
}

impl Guest {
    /// Without a hit radius it is only a muzzle. A position that is not finite counts as the origin.
    pub fn new(team: Team, position: [f32; 2]) -> Self {
        Self {
            team,
            position: clamp_point(position).unwrap_or_default(),
            hit_radius: 0.0,
            graze_radius: 0.0,
        }
    }

    /// Gives it a circle. The other team aims at it, and their bullets end there with an
    /// [`Event::GuestHit`](crate::Event::GuestHit).
    #[must_use]
    pub fn hit_radius(self, radius: f32) -> Self {
        Self { hit_radius: clamp_length(radius), ..self }
    }

    /// Gives it a ring in which the other team's bullets raise an [`Event::Grazed`](crate::Event::Grazed).
    #[must_use]
    pub fn graze_radius(self, radius: f32) -> Self {
        Self { graze_radius: clamp_length(radius), ..self }
    }
}

/// A guest while it plays.
#[derive(Clone, Copy, Debug)]
pub struct GuestState {
    pub id: Id,
    pub guest: Guest,
    /// Where the next step takes it.
    pub goal: Vec2,
    /// Its last move, as the camera saw it.
    pub last_move: Vec2,
    /// How many patterns it has started, so that each has random numbers of its own.
    patterns_started: u64,
}

impl GuestState {
    /// Returns its last move, as its larger circle made it, or `None` if it has no circle.
    pub fn sweep(&self) -> Option<Sweep> {
        let radius = self.guest.hit_radius.max(self.guest.graze_radius);
        let from = self.guest.position - self.last_move;
        (radius > 0.0).then(|| Sweep::whole_frame(from, radius, self.last_move))
    }

    /// Takes on a new position, circles and team, at rest.
    pub fn replace(&mut self, guest: Guest) {
        self.guest = guest;
        self.goal = guest.position;
        self.last_move = Vec2::ZERO;
    }

    /// Returns the random stream for a pattern that it starts, and another one each time.
    pub fn next_stream(&mut self, seed: u64) -> RandomStream {
        let stream = streams::guest(seed, self.id, self.patterns_started);
        self.patterns_started += 1;
        stream
    }

    fn hash(&self) -> StateHash {
        let Self { id, guest, goal, last_move: _, patterns_started: _ } = *self;
        let Guest { team, position, hit_radius, graze_radius } = guest;
        StateHash::default()
            .word(id.0)
            .vector(position)
            .vector(goal)
            .word(team as u8)
            .float(hit_radius)
            .float(graze_radius)
    }
}

/// A point that the game has told enemies to aim at. It moves as a guest does.
#[derive(Clone, Copy, Debug)]
struct ForcedTarget {
    current: Target,
    /// Where the next step takes it.
    goal: Vec2,
}

impl ForcedTarget {
    fn hash(&self) -> StateHash {
        let Self { current: _, goal } = *self;
        StateHash::default().vector(goal)
    }
}

/// What the game has put into a world.
#[derive(Clone, Debug, Default)]
pub struct Guests {
    /// The guests in order of id.
    all: Vec<GuestState>,
    forced_target: Option<ForcedTarget>,
}

impl Guests {
    pub fn all(&self) -> &[GuestState] {
        &self.all
    }

    fn row_of(&self, id: Id) -> Option<usize> {
        self.all.binary_search_by_key(&id, |state| state.id).ok()
    }

    pub fn get(&self, id: Id) -> Option<&GuestState> {
        Some(&self.all[self.row_of(id)?])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut GuestState> {
        let row = self.row_of(id)?;
        Some(&mut self.all[row])
    }

    /// Adds a guest with the newest id.
    pub fn add(&mut self, id: Id, guest: Guest) {
        let goal = guest.position;
        self.all.push(GuestState { id, guest, goal, last_move: Vec2::ZERO, patterns_started: 0 });
    }

    pub fn remove(&mut self, id: Id) {
        self.all.retain(|state| state.id != id);
    }

    /// Returns each guest of a team that can be hit, as something to aim at.
    pub(super) fn targets(&self, team: Team) -> impl Iterator<Item = Target> {
        self.all
            .iter()
            .filter(move |state| state.guest.team == team && state.guest.hit_radius > 0.0)
            .map(|state| Target { position: state.guest.position, last_move: state.last_move })
    }

    /// Returns what enemies aim at instead of the nearest player, if the game has said.
    pub(super) fn forced_target(&self) -> Option<Target> {
        self.forced_target.map(|forced| forced.current)
    }

    /// Sets or clears that point. A new one is there at once, and an old one moves in the next step.
    pub fn force_target(&mut self, goal: Option<Vec2>) {
        self.forced_target = goal.map(|goal| {
            let at_rest = Target { position: goal, last_move: Vec2::ZERO };
            ForcedTarget { current: self.forced_target().unwrap_or(at_rest), goal }
        });
    }

    /// Moves everything to its goal.
    pub fn advance(&mut self, scroll: Vec2) {
        for state in &mut self.all {
            state.last_move = state.goal - state.guest.position - scroll;
            state.guest.position = state.goal;
        }
        if let Some(ForcedTarget { current, goal }) = &mut self.forced_target {
            current.last_move = *goal - current.position - scroll;
            current.position = *goal;
        }
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { all, forced_target } = self;
        all.iter().map(GuestState::hash).chain(forced_target.iter().map(ForcedTarget::hash))
    }
}
