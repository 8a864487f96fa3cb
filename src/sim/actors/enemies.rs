//! The enemies that have entered.

use super::target::Target;
use crate::collision::tiles::Rebound;
use crate::collision::{Circle, Detection, Sweep};
use crate::level::Level;
use crate::map::Entry;
use crate::math::{RandomStream, StateHash, Vec2};
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::env::Env;
use crate::sim::footprint::Footprint;
use crate::sim::ids::Id;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::sim::stage::{Stage, rail_of};
use crate::sim::streams;
use crate::value::FrameContext;

/// An enemy on the ground slides along walls, and may leave the playfield.
const SLIDE: Rebound = Rebound {
    detection: Detection::Swept,
    restitution: 0.0,
    bounces: u32::MAX,
    is_confined: false,
};

/// Names one phase of one enemy.
#[derive(Clone, Copy, Debug)]
pub struct PhaseKey {
    pub enemy: Id,
    /// An index into the map's entities.
    pub entity: usize,
    /// An index into its type's phases.
    pub phase: usize,
}

impl PhaseKey {
    /// Returns the phase's random stream.
    pub fn stream(self, env: &Env<'_>) -> RandomStream {
        let member = self.enemy.0 - env.level.spawn_table().spawns[self.entity].first_id;
        streams::enemy(env.options.seed, self.entity, member, self.phase)
    }
}

/// An enemy while it plays.
#[derive(Clone, Debug)]
pub struct Enemy {
    pub id: Id,
    pub circle: Circle,
    /// What is left of its phase's hit points. They are infinite if nothing destroys it.
    pub hit_points: f32,
    pub full_hit_points: f32,
    /// An index into the map's entities.
    pub entity: usize,
    /// An index into its type's phases.
    pub phase: usize,
    /// The frames since it entered.
    pub age: u32,
    /// The frames since its phase began.
    pub phase_age: u32,
    /// An index into the program's patterns, until the end of its phase has been dealt with.
    pub pattern: Option<usize>,
    pub motion: MotionState,
    /// Its last move, as the camera saw it.
    pub last_move: Vec2,
}

impl Enemy {
    /// Names the phase that it is in.
    pub fn phase_key(&self) -> PhaseKey {
        PhaseKey { enemy: self.id, entity: self.entity, phase: self.phase }
    }

    /// Returns its last move.
    pub fn sweep(&self) -> Sweep {
        Sweep::whole_frame(self.circle.centre - self.last_move, self.circle.radius, self.last_move)
    }

    /// Whether it has hit points. Until the frame is cleaned up, the end of any phase looks like
    /// its death.
    pub fn is_alive(&self) -> bool {
        self.hit_points > 0.0
    }

    /// Moves by one frame: with the playfield if it rides along, along its route, and by its
    /// pattern's own motion, which may home in on `player`.
    pub fn advance(
        &mut self,
        level: &Level,
        frame_context: &FrameContext,
        scroll: Vec2,
        player: Vec2,
        footprint: &mut Footprint,
    ) {
        let (placed, kind) = level.placement(self.entity);
        let route = &level.spawn_table().spawns[self.entity].route;
        let carried = if placed.rides_along(kind) { scroll } else { Vec2::ZERO };
        let along_route = route.at((self.age + 1) as f32 * placed.speed)
            - route.at(self.age as f32 * placed.speed);
        let from = self.circle.centre + carried;
        let velocity = self.motion.next_move(from, frame_context, || player) + along_route;
        // One that stands still may stand in a wall, as a turret does.
        self.circle.centre = if kind.ground && velocity != Vec2::ZERO {
            let sweep = Sweep::whole_frame(from, self.circle.radius, velocity);
            let (centre, _) = level
                .terrain()
                .travel(sweep, SLIDE, |stretch| footprint.add(stretch.sweep.bounds()));
            centre
        } else {
            from + velocity
        };
        self.last_move = self.circle.centre - from + (carried - scroll);
        self.motion.home += carried + along_route;
        // The age stops one short, so that the next frame's can always be worked out.
        self.age = self.age.saturating_add(1).min(u32::MAX - 1);
        self.phase_age = self.phase_age.saturating_add(1);
    }

    /// Whether its phase has a time limit, and has reached it.
    pub fn is_out_of_time(&self, level: &Level) -> bool {
        let (_, kind) = level.placement(self.entity);
        let limit = kind.phases.get(self.phase).and_then(|phase| phase.frames);
        limit.is_some_and(|frames| self.phase_age >= frames)
    }

    /// Whether it has flown a route that leads away to its end, or has been scrolled past.
    pub fn has_left(&self, level: &Level, stage: &Stage) -> bool {
        let (placed, kind) = level.placement(self.entity);
        let route = &level.spawn_table().spawns[self.entity].route;
        if route.leads_away() && self.age as f32 * placed.speed >= route.length_px() {
            return true;
        }
        !placed.rides_along(kind) && stage.is_left_behind(level, self.circle.centre, kind.radius)
    }

    /// Whether it stops the stage's clock. One that is fixed to the map and entered by coming into
    /// view first lets the camera bring it well on to the screen.
    fn holds_scroll(&self, level: &Level, stage: &Stage) -> bool {
        let (placed, kind) = level.placement(self.entity);
        if !kind.holds_scroll {
            return false;
        }
        if placed.entry != Entry::InView || placed.rides_along(kind) {
            return true;
        }
        let Some(rail) = rail_of(level) else {
            return true;
        };
        let in_place_px = rail.distance_to(placed.position.into(), rail.hold_depth_px());
        stage.has_reached(in_place_px.min(rail.length_px))
    }

    fn hash(&self) -> StateHash {
        let Self {
            id,
            circle,
            hit_points,
            full_hit_points: _,
            entity: _,
            phase,
            age,
            phase_age,
            pattern: _,
            motion: _,
            last_move,
        } = *self;
        StateHash::default()
            .word(id.0)
            .vector(circle.centre)
            .float(hit_points)
            .vector(last_move)
            .word(phase as u64)
            .word(age)
            .word(phase_age)
    }
}

/// Damage that the game has dealt to an enemy, which the next step applies.
#[derive(Clone, Copy, Debug)]
pub struct PendingDamage {
    pub enemy: Id,
    pub hit_points: f32,
}

impl PendingDamage {
    fn hash(&self) -> StateHash {
        let Self { enemy, hit_points } = *self;
        StateHash::default().word(enemy.0).float(hit_points)
    }
}

/// The enemies of a world.
#[derive(Clone, Debug, Default)]
pub struct Enemies {
    /// The enemies in order of id.
    pub all: Vec<Enemy>,
    pub pending_damage: Vec<PendingDamage>,
}

impl Enemies {
    pub fn row_of(&self, id: Id) -> Option<usize> {
        self.all.binary_search_by_key(&id, |enemy| enemy.id).ok()
    }

    pub fn get(&self, id: Id) -> Option<&Enemy> {
        Some(&self.all[self.row_of(id)?])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Enemy> {
        let row = self.row_of(id)?;
        Some(&mut self.all[row])
    }

    /// Returns each enemy as something to aim at.
    pub(super) fn targets(&self) -> impl Iterator<Item = Target> {
        self.all
            .iter()
            .map(|enemy| Target { position: enemy.circle.centre, last_move: enemy.last_move })
    }

    /// Whether any of them stops the stage's clock and its scrolling, as a boss does.
    pub fn hold_scroll(&self, level: &Level, stage: &Stage) -> bool {
        self.all.iter().any(|enemy| enemy.holds_scroll(level, stage))
    }

    /// Whether any of them is on a route that leads away.
    pub fn are_passing(&self, level: &Level) -> bool {
        self.all.iter().any(|enemy| level.spawn_table().spawns[enemy.entity].route.leads_away())
    }

    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        for enemy in &mut self.all {
            enemy.pattern = enemy.pattern.map(|pattern| renumbering.pattern(pattern));
        }
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { all, pending_damage } = self;
        all.iter().map(Enemy::hash).chain(pending_damage.iter().map(PendingDamage::hash))
    }
}
