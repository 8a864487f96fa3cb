//! The game's own ships and enemies: it moves them, and they fire and are hit.

use serde::{Deserialize, Serialize};

use super::target::Target;
use crate::collision::{Solid, Sweep};
use crate::level::{clamp_length, clamp_point};
use crate::math::{Placing, RandomStream, StateHash, Vec2};
use crate::sim::ids::{Handle, Id, Team};
use crate::sim::streams;

const MAX_SCALE: f32 = 16.0;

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
    /// The radius of its circle, or of one around its `solid`.
    pub(in crate::sim) hit_radius: f32,
    pub(in crate::sim) solid: Option<Solid>,
    pub(in crate::sim) graze_radius: f32,
    pub(in crate::sim) placing: Placing,
    pub(in crate::sim) is_mirrored: bool,
}

impl Guest {
    /// Without a hit radius it is only a muzzle. A position that is not finite counts as the origin.
    pub fn new(team: Team, position: [f32; 2]) -> Self {
        Self {
            team,
            position: clamp_point(position).unwrap_or_default(),
            hit_radius: 0.0,
            solid: None,
            graze_radius: 0.0,
            placing: Placing::default(),
            is_mirrored: false,
        }
    }

    /// Gives it a circle. The other team aims at it, and their bullets end there with an
    /// [`Event::GuestHit`](crate::Event::GuestHit).
    #[must_use]
    pub fn hit_radius(self, radius: f32) -> Self {
        Self { hit_radius: clamp_length(radius), solid: None, ..self }
    }

    /// Gives it an upright box of this width and height, in place of a circle.
    #[must_use]
    pub fn hit_box(self, size: [f32; 2]) -> Self {
        self.with_solid(Solid::Box { half_size: Vec2::from(size.map(clamp_length)) / 2.0 })
    }

    /// Gives it a capsule in place of a circle: all points within `radius` of the line from `end` through
    /// its position, and as far beyond. `end` is measured from its position, and counts as 0 unless finite.
    #[must_use]
    pub fn hit_capsule(self, end: [f32; 2], radius: f32) -> Self {
        let half_axis = clamp_point(end).unwrap_or_default();
        self.with_solid(Solid::Capsule { half_axis, radius: clamp_length(radius) })
    }

    fn with_solid(self, solid: Solid) -> Self {
        Self { hit_radius: solid.outer_radius(), solid: Some(solid), ..self }
    }

    /// Turns its patterns clockwise from how they were designed. Shots that are aimed at a target still
    /// go there, and its own box or capsule stays as it is. An angle that is not finite counts as 0.
    #[must_use]
    pub fn turned(self, degrees: f32) -> Self {
        let turn_deg = if degrees.is_finite() { degrees % 360.0 } else { 0.0 };
        Self { placing: Placing { turn_deg, ..self.placing }, ..self }
    }

    /// Swaps left and right in its patterns, before they are [turned](Self::turned).
    #[must_use]
    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// Multiplies every length and speed in its patterns, so that they play the same, larger or smaller.
    /// The factor is kept between 1/16 and 16, and NaN counts as 1.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        let scale = if factor.is_nan() { 1.0 } else { factor.clamp(1.0 / MAX_SCALE, MAX_SCALE) };
        Self { placing: Placing { scale, ..self.placing }, ..self }
    }

    /// Gives it a ring in which the other team's bullets raise an [`Event::Grazed`](crate::Event::Grazed).
    #[must_use]
    pub fn graze_radius(self, radius: f32) -> Self {
        Self { graze_radius: clamp_length(radius), ..self }
    }
}

/// A [`Guest`] as a saved world has it. Deriving on the public type would promise this form to games.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Guest")]
struct SavedGuest {
    team: Team,
    position: Vec2,
    hit_radius: f32,
    solid: Option<Solid>,
    graze_radius: f32,
    placing: Placing,
    is_mirrored: bool,
}

/// A guest while it plays.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct GuestState {
    pub id: Id,
    #[serde(with = "SavedGuest")]
    pub guest: Guest,
    /// Where the next step takes it.
    pub goal: Vec2,
    /// Its last move, as the camera saw it.
    pub last_move: Vec2,
    /// No bullet meets it before this frame.
    pub safe_until: u32,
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

    /// Takes on all that a guest says, at rest.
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
        let Self { id, guest, goal, last_move: _, safe_until, patterns_started: _ } = *self;
        let Guest { team, position, hit_radius, solid, graze_radius, placing, is_mirrored } = guest;
        let hash = StateHash::default()
            .word(id.0)
            .vector(position)
            .vector(goal)
            .word(team as u8)
            .float(hit_radius)
            .float(graze_radius);
        let hash = match solid {
            Some(Solid::Box { half_size }) => hash.vector(half_size),
            Some(Solid::Capsule { half_axis, radius }) => hash.vector(half_axis).float(radius),
            None => hash,
        };
        if placing == Placing::default() && !is_mirrored && safe_until == 0 {
            return hash;
        }
        hash.float(placing.turn_deg).float(placing.scale).word(is_mirrored).word(safe_until)
    }
}

/// A point that the game has told enemies to aim at. It moves as a guest does.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

    /// Returns how a guest has turned and scaled its patterns, if the handle is that of one.
    #[inline]
    pub fn placing_of(&self, handle: Handle) -> Option<Placing> {
        let Handle::Guest(id) = handle else { return None };
        Some(self.get(id)?.guest.placing)
    }

    /// Adds a guest with the newest id.
    pub fn add(&mut self, id: Id, guest: Guest) {
        let goal = guest.position;
        self.all.push(GuestState {
            id,
            guest,
            goal,
            last_move: Vec2::ZERO,
            safe_until: 0,
            patterns_started: 0,
        });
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
