//! The game's own ships and enemies: it moves them, and they fire and are hit.

use super::{length_from, point_from};
use crate::collision::Sweep;
use crate::math::{RandomStream, StateHash, Vec2};
use crate::sim::script::Owner;
use crate::sim::{Id, Team, World};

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
            position: point_from(position).unwrap_or_default(),
            hit_radius: 0.0,
            graze_radius: 0.0,
        }
    }

    /// Gives it a circle. The other team aims at it, and their bullets end there with an
    /// [`Event::GuestHit`](crate::Event::GuestHit).
    #[must_use]
    pub fn hit_radius(self, radius: f32) -> Self {
        Self { hit_radius: length_from(radius), ..self }
    }

    /// Gives it a ring in which the other team's bullets raise an [`Event::Grazed`](crate::Event::Grazed).
    #[must_use]
    pub fn graze_radius(self, radius: f32) -> Self {
        Self { graze_radius: length_from(radius), ..self }
    }
}

/// A guest while it plays.
#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    pub id: Id,
    pub guest: Guest,
    /// Where the next step takes it.
    goal: Vec2,
    /// As the camera saw it.
    pub last_move: Vec2,
    /// How many patterns it has started, so that each has random numbers of its own.
    starts: u64,
}

impl Visitor {
    /// The last move, as its larger circle made it. `None` if it has no circle.
    pub fn leg(&self) -> Option<Sweep> {
        let radius = self.guest.hit_radius.max(self.guest.graze_radius);
        (radius > 0.0).then(|| {
            Sweep::whole_frame(self.guest.position - self.last_move, radius, self.last_move)
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Guests {
    /// In order of id.
    pub all: Vec<Visitor>,
    /// What enemies aim at instead of the nearest player, and its last move.
    pub target: Option<(Vec2, Vec2)>,
    next_target: Option<Vec2>,
}

impl Guests {
    fn row_of(&self, id: Id) -> Option<usize> {
        self.all.binary_search_by_key(&id, |visitor| visitor.id).ok()
    }

    pub fn get(&self, id: Id) -> Option<&Visitor> {
        self.row_of(id).map(|row| &self.all[row])
    }

    /// The position and last move of each that can be hit.
    pub fn targets(&self, team: Team) -> impl Iterator<Item = (Vec2, Vec2)> {
        let own = self
            .all
            .iter()
            .filter(move |visitor| visitor.guest.team == team && visitor.guest.hit_radius > 0.0);
        own.map(|visitor| (visitor.guest.position, visitor.last_move))
    }

    pub fn advance(&mut self, scroll: Vec2) {
        for visitor in &mut self.all {
            visitor.last_move = visitor.goal - visitor.guest.position - scroll;
            visitor.guest.position = visitor.goal;
        }
        self.target =
            self.target.zip(self.next_target).map(|((last, _), next)| (next, next - last - scroll));
    }

    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let hash = |Visitor { id, guest, goal, .. }: &Visitor| {
            StateHash::default()
                .word(id.0)
                .vector(guest.position)
                .vector(*goal)
                .word(guest.team as u8)
                .float(guest.hit_radius)
                .float(guest.graze_radius)
        };
        self.all
            .iter()
            .map(hash)
            .chain(self.next_target.map(|target| StateHash::default().vector(target)))
    }
}

impl World {
    /// Adds something of the game's own. It stays until it is [removed](Self::remove).
    pub fn add_guest(&mut self, guest: Guest) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        self.guests.all.push(Visitor {
            id,
            guest,
            goal: guest.position,
            last_move: Vec2::ZERO,
            starts: 0,
        });
        id
    }

    /// Has a guest travel to this point during the next step, meeting every bullet on the way.
    /// Returns `false` if there is no such guest, or the point is not finite.
    pub fn move_guest(&mut self, guest: Id, position: [f32; 2]) -> bool {
        let found = self.guests.row_of(guest).zip(point_from(position));
        found.map(|(row, goal)| self.guests.all[row].goal = goal).is_some()
    }

    /// Gives a guest a new position, circles and team at once, as for a respawn. It meets nothing on
    /// the way, and keeps its id and its patterns. Returns `false` if there is no such guest.
    pub fn replace_guest(&mut self, id: Id, guest: Guest) -> bool {
        let visitor = self.guests.row_of(id).map(|row| &mut self.guests.all[row]);
        visitor
            .map(|visitor| {
                *visitor =
                    Visitor { guest, goal: guest.position, last_move: Vec2::ZERO, ..*visitor }
            })
            .is_some()
    }

    /// Starts one of the level's [patterns](crate::Level::pattern_names) on a guest, beside any that
    /// it runs already. Its frame 1 is the next step. Returns `false` if either is unknown.
    #[must_use = "a misspelt name starts nothing"]
    pub fn start_pattern(&mut self, guest: Id, name: &str) -> bool {
        let level = self.level.clone();
        let (Some(row), Some(pattern)) = (self.guests.row_of(guest), level.0.pattern_named(name))
        else {
            return false;
        };
        let dice = RandomStream::new(self.options.seed)
            .branch(!guest.0)
            .branch(self.guests.all[row].starts);
        self.guests.all[row].starts += 1;
        self.run_pattern(&level.0.program, guest, pattern, self.first_spawn_context(guest, dice));
        true
    }

    /// Stops all of a guest's patterns. Bullets fly on, unless they are attached to it. Returns
    /// `false` if there is no such guest.
    pub fn stop_patterns(&mut self, guest: Id) -> bool {
        let is_guest = self.guests.get(guest).is_some();
        if is_guest {
            self.stop_pattern(Owner::actor(guest));
        }
        is_guest
    }

    /// Removes a guest with its patterns, or a bullet. Returns `false` if it is neither, or is gone.
    pub fn remove(&mut self, id: Id) -> bool {
        self.stop_patterns(id);
        self.guests.row_of(id).map(|row| self.guests.all.remove(row)).is_some()
            || self.remove_bullet(id)
    }

    /// Has enemy patterns aim at this point. With `None`, or a point that is not finite, they aim
    /// at the nearest of the player and the guests on the player's team.
    pub fn set_target(&mut self, target: Option<[f32; 2]>) {
        let guests = &mut self.guests;
        guests.next_target = target.and_then(point_from);
        guests.target = guests.next_target.map(|next| guests.target.unwrap_or((next, Vec2::ZERO)));
    }
}
