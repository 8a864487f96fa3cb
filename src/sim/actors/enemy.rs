//! One enemy while it plays.

use serde::{Deserialize, Serialize};

use super::gait::Gait;
use crate::collision::tiles::{Moved, Rebound};
use crate::collision::{Circle, Detection, Sweep};
use crate::level::Level;
use crate::map::{AtEnd, EnemyType, Entry, FittedPart, Phase, Walker};
use crate::math::{RandomStream, StateHash, Vec2, vec2};
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::env::Env;
use crate::sim::events::Event;
use crate::sim::footprint::Footprint;
use crate::sim::ids::Id;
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

/// What an enemy is doing. It goes through these in order, and for each later phase from `Pausing` on.
/// Only one that is fighting fires, is hurt, and runs out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Entering,
    Pausing,
    /// It is ready, but it is a part of an enemy that is not.
    Waiting,
    Fighting,
}

/// What ties a part to its parent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mount {
    pub parent: Id,
    /// An index into the parts of its entity.
    pub part: usize,
}

/// An enemy, or a part of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub id: Id,
    pub circle: Circle,
    /// What is left of its phase's hit points. They are infinite if nothing destroys it.
    pub hit_points: f32,
    pub full_hit_points: f32,
    /// An index into the map's entities.
    pub entity: usize,
    pub mount: Option<Mount>,
    /// A bit for each of its own parts that has appeared, so that one which is destroyed stays so.
    pub parts_entered: u64,
    /// An index into its type's phases.
    pub phase: usize,
    pub stance: Stance,
    /// The frames since it entered.
    pub age: u32,
    /// The frames since it took its stance.
    pub phase_age: u32,
    /// The frame after which it began to fight in this phase.
    pub fight_frame: u32,
    /// An index into the program's patterns, until the end of its phase has been dealt with.
    pub pattern: Option<usize>,
    pub motion: MotionState,
    /// The state of its walk, once it has begun to walk.
    pub gait: Option<Gait>,
    /// How far its pauses have moved its home.
    pub home_offset: Vec2,
    /// Its last move, as the camera saw it.
    pub last_move: Vec2,
}

impl Enemy {
    /// Returns its place in its parent, if it is a part.
    pub fn fitting<'a>(&self, level: &'a Level) -> Option<&'a FittedPart> {
        Some(&level.spawn_table().parts(self.entity)[self.mount?.part])
    }

    /// Returns the index of its type, unless it has the defaults.
    #[inline]
    pub fn type_index(&self, level: &Level) -> Option<usize> {
        match self.fitting(level) {
            Some(fitted) => fitted.kind,
            None => level.spawn_table().spawns[self.entity].kind,
        }
    }

    #[inline]
    pub fn kind<'a>(&self, level: &'a Level) -> &'a EnemyType {
        level.map().enemy_type(self.type_index(level))
    }

    /// Returns the phase that it is in or about to start, unless its type has none.
    #[inline]
    pub fn present_phase<'a>(&self, level: &'a Level) -> Option<&'a Phase> {
        self.kind(level).phases.get(self.phase)
    }

    /// Returns the index in the program of the pattern of that phase, if it has one.
    pub fn pattern_of_phase(&self, level: &Level) -> Option<usize> {
        *level.spawn_table().patterns[self.type_index(level)?].get(self.phase)?
    }

    /// Returns an offset of its type's as it lies on the map, where it may be mirrored.
    pub fn mirrored(&self, offset: [f32; 2]) -> Vec2 {
        Vec2::from(offset) * vec2(self.motion.handedness, 1.0)
    }

    /// Returns the random stream of its phase.
    pub fn stream(&self, env: &Env<'_>) -> RandomStream {
        let (placed, _) = env.level.placement(self.entity);
        let table = env.level.spawn_table();
        let member = table.member_of(self.entity, self.id.0);
        let mut stream =
            streams::enemy(env.options.seed, placed.key_at(self.entity), member, self.phase);
        let mut next_part = self.mount.map(|mount| mount.part);
        while let Some(index) = next_part {
            let fitted = &table.parts(self.entity)[index];
            stream = stream.branch(streams::part(fitted.key));
            next_part = fitted.parent;
        }
        stream
    }

    pub fn entry_event(&self) -> Event {
        Event::EnemyEntered { enemy: self.id, position: self.circle.centre.into() }
    }

    pub fn exit_event(&self) -> Event {
        Event::EnemyLeft { enemy: self.id, position: self.circle.centre.into() }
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

    /// Returns the share that is left of its phase's hit points, if it can be hurt.
    pub fn health(&self) -> Option<f32> {
        self.full_hit_points.is_finite().then(|| self.hit_points / self.full_hit_points)
    }

    /// Whether the player has been neither hit nor set off a bomb since it began to fight.
    pub fn is_flawless(&self, last_mistake_frame: u32) -> bool {
        self.stance != Stance::Fighting || last_mistake_frame <= self.fight_frame
    }

    /// Moves by one frame: with the playfield if it rides along, along its route, and by its
    /// pattern's own motion, which may home in on `player`.
    pub fn advance(
        &mut self,
        level: &Level,
        frame_context: &FrameContext,
        stage: &Stage,
        player: Vec2,
        footprint: &mut Footprint,
    ) {
        let scroll = stage.scroll;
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
            let (centre, _) = stage
                .walls
                .collision_map
                .travel(sweep, SLIDE, |stretch| footprint.add(stretch.sweep.bounds()));
            centre
        } else {
            from + velocity
        };
        self.last_move = self.circle.centre - from + (carried - scroll);
        self.motion.home += carried + along_route;
        self.grow_older();
    }

    /// Moves a walker by one frame. What it fires is mirrored while it faces left.
    pub fn walk(&mut self, walker: &Walker, stage: &Stage, footprint: &mut Footprint) -> Moved {
        let Circle { centre: from, radius } = self.circle;
        let gait = self.gait.get_or_insert_with(|| Gait::new(from));
        let moved = gait.walk(walker, radius, &mut self.motion.handedness, &stage.walls);
        self.circle.centre = moved.centre.as_vec2();
        self.last_move = self.circle.centre - from - stage.scroll;
        self.motion.home += self.circle.centre - from;
        // It looks for a way out of any wall, and for ground ahead, well beyond its move.
        footprint.add(stage.walls.collision_map.bounds);
        self.grow_older();
        moved
    }

    /// Moves a part by one frame: with its parent, who is now at `parent`, and by its own motion.
    pub fn follow(
        &mut self,
        parent: Vec2,
        level: &Level,
        frame_context: &FrameContext,
        scroll: Vec2,
        player: Vec2,
    ) {
        let (placed, _) = level.placement(self.entity);
        let offset = self.fitting(level).map_or(Vec2::ZERO, |fitted| fitted.offset);
        let home = parent + offset * vec2(placed.handedness(), 1.0) + self.home_offset;
        // Measuring from its home lets no rounding error add up.
        let from = home + (self.circle.centre - self.motion.home);
        let centre = from + self.motion.next_move(from, frame_context, || player);
        self.last_move = centre - self.circle.centre - scroll;
        self.circle.centre = centre;
        self.motion.home = home;
        self.grow_older();
    }

    fn grow_older(&mut self) {
        // The age stops one short, so that the next frame's can always be worked out.
        self.age = self.age.saturating_add(1).min(u32::MAX - 1);
        self.phase_age = self.phase_age.saturating_add(1);
    }

    /// Returns the time that its phase has left, if that has a limit.
    #[inline]
    pub fn frames_left(&self, level: &Level) -> Option<u32> {
        let limit = self.present_phase(level)?.frames?;
        let fought = if self.stance == Stance::Fighting { self.phase_age } else { 0 };
        Some(limit.saturating_sub(fought))
    }

    /// Whether its entrance is over.
    pub fn is_in_place(&self, level: &Level, stage: &Stage) -> bool {
        let kind = self.kind(level);
        if kind.entrance.as_ref().is_some_and(|entrance| self.age < entrance.frames) {
            return false;
        }
        if self.mount.is_some() {
            return true;
        }
        let (placed, _) = level.placement(self.entity);
        let is_on_its_way =
            placed.at_end == AtEnd::Stay && placed.speed > 0.0 && !self.has_flown_route(level);
        !is_on_its_way && (!kind.holds_scroll || self.holds_scroll(level, stage))
    }

    fn has_flown_route(&self, level: &Level) -> bool {
        let (placed, _) = level.placement(self.entity);
        self.age as f32 * placed.speed >= level.spawn_table().spawns[self.entity].route.length_px()
    }

    /// Whether it has flown a route that leads away to its end, or has been scrolled past. A part
    /// leaves only with its parent.
    #[inline]
    pub fn has_left(&self, level: &Level, stage: &Stage) -> bool {
        if self.mount.is_some() {
            return false;
        }
        let (placed, kind) = level.placement(self.entity);
        let route = &level.spawn_table().spawns[self.entity].route;
        if route.leads_away() && self.has_flown_route(level) {
            return true;
        }
        !placed.rides_along(kind) && stage.is_left_behind(level, self.circle.centre, kind.radius)
    }

    /// Whether it stops the stage's clock. One that is fixed to the map and entered by coming into
    /// view first lets the camera bring it well on to the screen.
    pub(super) fn holds_scroll(&self, level: &Level, stage: &Stage) -> bool {
        let (placed, kind) = level.placement(self.entity);
        if !kind.holds_scroll || self.mount.is_some() {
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

    pub(super) fn hash(&self) -> StateHash {
        let Self {
            id,
            circle,
            hit_points,
            full_hit_points: _,
            entity: _,
            mount: _,
            parts_entered,
            phase,
            stance,
            age,
            phase_age,
            fight_frame: _,
            pattern: _,
            ref motion,
            gait,
            home_offset: _,
            last_move,
        } = *self;
        let mut hash = StateHash::default()
            .word(id.0)
            .vector(circle.centre)
            .float(hit_points)
            .vector(last_move)
            .word(phase as u64)
            .word(age)
            .word(phase_age);
        if let Some(gait) = gait {
            hash = gait.add_to(hash).float(motion.handedness);
        }
        if stance == Stance::Fighting && parts_entered == 0 {
            return hash;
        }
        hash.word(stance as u8).word(parts_entered)
    }
}
