//! One bullet's or enemy's motion, and the scalar code that works out its next move.

use serde::{Deserialize, Serialize};

use super::change::{Change, Ramp, Timing};
use super::figure::Figure;
use super::kinematics::{accelerated, from_figure, homed_deg, is_accelerating, limited, velocity};
use super::launch::Launch;
use super::pace::Pace;
use super::path::Path;
use crate::collision::reflect;
use crate::math::{Angles, AnyAngles, StateHash, Vec2, direction, heading_deg, vec2};
use crate::pattern::{AtEdge, AtWall, Bounce, Bullet, Motion, Shape};
use crate::schema::Field;
use crate::sim::streams;
use crate::value::{Easing, FrameContext, Pose, Scope, SpawnContext};

/// The count of bounces that never runs out.
pub const ENDLESS_BOUNCES: u32 = u32::MAX;

/// The state of an enemy, or of a bullet that does more than fly straight.
///
/// A move is the sum of four parts: the speed along the heading, the drift, a glide's share for
/// the frame, and the way along a figure. All are in the pattern's own lengths, and their sum is
/// multiplied by its scale.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MotionState {
    pub(super) heading_deg: f32,
    /// The unit vector of the heading. It is kept from a move until the next turn, so that only
    /// turns cost trigonometry.
    #[serde(skip)]
    forward: Option<Vec2>,
    pub(super) speed: f32,
    pub(super) acceleration: f32,
    /// The speed at which the acceleration stops.
    pub(super) speed_limit: f32,
    /// A velocity on top of heading and speed, from gravity, a step or a force field.
    pub(super) drift: Vec2,
    /// The number of moves made so far.
    pub(super) age: u32,
    pub(super) last_move: Vec2,
    pub(super) path: Path,
    #[serde(default, skip_serializing_if = "Change::is_over")]
    pub(super) heading_change: Change<f32>,
    #[serde(default, skip_serializing_if = "Change::is_over")]
    pub(super) speed_change: Change<f32>,
    /// The changes of the drift's x and y.
    #[serde(default, skip_serializing_if = "Change::are_over")]
    drift_changes: [Change<f32>; 2],
    /// The change of the offset that a glide adds.
    #[serde(default, skip_serializing_if = "Change::is_over")]
    glide: Change<Vec2>,
    /// 1, or -1 in a mirror, where clockwise is anticlockwise.
    pub handedness: f32,
    /// How often it may still bounce off a wall.
    pub bounces_left: u32,
    /// How often it may still bounce off or wrap round the edge of the playfield.
    pub edges_left: u32,
    /// A bit for each force field that it is inside, and that has run its routine on it or is a
    /// mirror that it was born in.
    pub force_fields_entered: u32,
    /// Where it was born or placed.
    pub home: Vec2,
    /// The shape that a step has given it.
    pub shape: Option<Shape>,
    /// The address of the step that has given it its effects.
    pub effects_address: Option<u32>,
    pub spawn_context: SpawnContext,
}

impl MotionState {
    /// Starts with the pose and the spawn context of `scope`.
    #[inline(always)]
    pub fn new(motion: &Motion, handedness: f32, scope: &mut Scope<'_>) -> Self {
        let Pose { position, heading_deg, speed, .. } = scope.pose;
        Self {
            heading_deg,
            forward: Some(direction(heading_deg)),
            speed,
            acceleration: 0.0,
            speed_limit: 0.0,
            drift: Vec2::ZERO,
            age: 0,
            last_move: Vec2::ZERO,
            path: Path::new(motion, handedness, scope),
            heading_change: Change::default(),
            speed_change: Change::default(),
            drift_changes: Default::default(),
            glide: Change::default(),
            handedness,
            bounces_left: ENDLESS_BOUNCES,
            edges_left: 0,
            force_fields_entered: 0,
            home: position,
            shape: None,
            effects_address: None,
            spawn_context: SpawnContext {
                random: scope.spawn_context.random.branch(streams::MOTION),
                birth_frame: scope.frame_context.frame,
                ..scope.spawn_context
            },
        }
    }

    /// Starts an enemy's motion, with the pose and the spawn context of `scope`.
    pub fn of_enemy(motion: &Motion, handedness: f32, scope: &mut Scope<'_>) -> Self {
        let mut state = Self::new(motion, handedness, scope);
        if let Path::Drawn(walk) = &mut state.path {
            walk.suit_an_enemy();
        }
        state
    }

    /// Returns the state of a new bullet. One that keeps its velocity gets none, unless it
    /// `needs_state` for another reason.
    #[inline(always)]
    pub fn of_bullet(
        bullet: &Bullet,
        launch: &Launch,
        speed: f32,
        needs_state: bool,
        scope: &mut Scope<'_>,
    ) -> Option<Self> {
        scope.pose.speed = speed;
        let acceleration = scope.number(&bullet.acceleration);
        let bounces_left = match &bullet.at_wall {
            AtWall::Bounce(Bounce { times: Some(times) }) => scope.count(times),
            _ => ENDLESS_BOUNCES,
        };
        let edges_left = match &bullet.at_edge {
            AtEdge::Bounce(edges) | AtEdge::Wrap(edges) => scope.count(&edges.times),
            AtEdge::Leave => 0,
        };
        let is_plain = matches!(bullet.motion, Motion::Straight)
            && edges_left == 0
            && acceleration == 0.0
            && bounces_left == ENDLESS_BOUNCES;
        if is_plain && !needs_state {
            return None;
        }
        let speed_limit = if acceleration < 0.0 {
            scope.number(&bullet.min_speed)
        } else if let Some(max_speed) = &bullet.max_speed {
            scope.number(max_speed)
        } else {
            Field::MAX_SPEED
        };
        // Scaling these as the speed was lets a figure keep its shape while it speeds up or slows.
        let mut state = Self::new(&bullet.motion, launch.handedness, scope);
        state.acceleration = acceleration * launch.speed_scale;
        state.speed_limit = launch.scaled(speed_limit);
        state.bounces_left = bounces_left;
        state.edges_left = edges_left;
        Some(state)
    }

    /// Drops the last move where nothing reads it. Batches do not keep it there, so it would show in a save
    /// how the bullet was stored.
    pub fn forget_unused(&mut self) {
        if !self.faces_along_path() {
            self.last_move = Vec2::ZERO;
        }
    }

    /// Gives a state that has been read from a save the line or the formula of its `motion`.
    pub fn relink(&mut self, motion: &Motion) {
        match (&mut self.path, motion) {
            (Path::Drawn(walk), Motion::Drawn(path)) => walk.line = path.line.traced().clone(),
            (Path::Figure { figure: Figure::Formula(own), .. }, Motion::Formula(formula)) => {
                own.clone_from(formula);
            }
            _ => {}
        }
    }

    pub fn heading_deg(&self) -> f32 {
        self.heading_deg
    }

    /// Returns the way that it points: along its path, where that differs from its heading.
    #[inline]
    pub fn facing_deg(&self) -> f32 {
        if self.faces_along_path() && self.last_move != Vec2::ZERO {
            heading_deg(self.last_move)
        } else {
            self.heading_deg
        }
    }

    #[inline]
    fn faces_along_path(&self) -> bool {
        matches!(self.path, Path::Fall { .. } | Path::Figure { .. } | Path::Drawn(_))
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    #[inline]
    pub(super) fn scale(&self) -> f32 {
        self.spawn_context.placing.scale
    }

    pub fn pace(&self) -> Pace {
        Pace {
            acceleration: self.acceleration,
            speed_limit: self.speed_limit,
            ..Pace::steady(self.speed)
        }
    }

    pub fn drift(&self) -> Vec2 {
        self.drift
    }

    /// Returns how far from its centre a bullet that traces a figure is.
    pub fn figure_offset(&self) -> Vec2 {
        match self.path {
            Path::Figure { point, .. } => self.world_from_figure(point) * self.scale(),
            _ => Vec2::ZERO,
        }
    }

    /// Whether it has made no more than its first move.
    pub fn is_newborn(&self) -> bool {
        self.age <= 1
    }

    /// Starts a change of speed, in place of any earlier one and of the acceleration.
    #[inline]
    pub fn change_speed(&mut self, by: f32, ramp: Ramp) {
        self.speed_change = Change::linear(self.speed, by, ramp);
        self.acceleration = 0.0;
        self.speed = self.speed_change.first();
    }

    /// Starts a turn, in place of any earlier one.
    #[inline]
    pub fn turn(&mut self, by_deg: f32, ramp: Ramp) {
        self.heading_change = Change::linear(self.heading_deg, by_deg, ramp);
        self.set_heading(self.heading_change.first());
    }

    /// Starts a change of the drift along one axis, in place of any earlier one.
    pub fn change_drift(&mut self, axis: usize, to: f32, ramp: Ramp) {
        self.drift_changes[axis] = Change::linear(self.drift[axis], to - self.drift[axis], ramp);
        self.drift[axis] = self.drift_changes[axis].first();
    }

    /// Starts a glide, in place of any earlier one. It covers its whole way even if it starts late.
    pub fn glide(&mut self, by: Vec2, ramp: Ramp, ease: Easing) {
        let ramp = Ramp { late_frames: 0, ..ramp };
        self.glide = Change { ease, ..Change::linear(Vec2::ZERO, by, ramp) };
    }

    /// Adds to its drift, within the greatest speed. Returns how much faster that moves it.
    pub fn accelerate(&mut self, by: Vec2) -> Vec2 {
        let before = self.drift;
        self.drift = (before + by).clamp_length_max(Field::MAX_SPEED);
        (self.drift - before) * self.scale()
    }

    /// Turns all of its velocity, and any turn that is under way.
    pub fn rotate(&mut self, by_deg: f32) {
        self.set_heading(self.heading_deg + by_deg);
        self.drift = direction(by_deg).rotate(self.drift);
        self.heading_change.from += by_deg;
    }

    /// Bounces off a wall, which uses up one of its bounces.
    pub fn bounce(&mut self, normal: Vec2) {
        self.mirror(normal);
        if self.bounces_left != ENDLESS_BOUNCES {
            self.bounces_left -= 1;
        }
    }

    /// Carries on as its own mirror image, with the changes that are under way mirrored too.
    pub fn mirror(&mut self, normal: Vec2) {
        self.set_heading(heading_deg(reflect(self.forward(), normal)));
        self.handedness = -self.handedness;
        self.drift = reflect(self.drift, normal);
        self.last_move = reflect(self.last_move, normal);
        self.glide.by = reflect(self.glide.by, normal);

        let [x, y] = &mut self.drift_changes;
        let from = reflect(vec2(x.from, y.from), normal);
        let by = reflect(vec2(x.by, y.by), normal);
        x.from = from.x;
        y.from = from.y;
        x.by = by.x;
        y.by = by.y;

        // The turn goes on the other way, from a start that puts the new heading on its line.
        let turn = &mut self.heading_change;
        let share_done = turn.done as f32 / turn.frames.max(1) as f32;
        turn.by = -turn.by;
        turn.from = self.heading_deg - turn.by * share_done;
    }

    /// Advances by one frame, and returns that frame's velocity. `target` is called only by a path
    /// that needs it.
    pub fn next_move(
        &mut self,
        position: Vec2,
        frame_context: &FrameContext,
        target: impl Fn() -> Vec2,
    ) -> Vec2 {
        // The first move is made just as it was launched.
        if self.age > 0 {
            self.speed = accelerated(self.speed, self.acceleration, self.speed_limit);
            self.follow_path(|| target() - position);
        }
        self.age = self.age.saturating_add(1);
        self.advance_changes(Timing::BeforeMove);

        let forward = self.forward();
        self.forward = Some(forward);
        let glided = self.glide.advance(Timing::BeforeMove).map_or(Vec2::ZERO, |glide| glide.delta);
        self.last_move = velocity(forward, self.speed, self.drift, glided);

        if let Path::Figure { figure, point } = &mut self.path {
            let scope = || {
                let pose = Pose {
                    position,
                    heading_deg: self.heading_deg,
                    speed: self.speed,
                    drift: self.drift,
                    target: target(),
                };
                Scope::new(frame_context, self.spawn_context, pose)
            };
            let next = figure.point_at(self.age as f32, scope);
            let along_figure = next - *point;
            *point = next;
            self.last_move += self.world_from_figure(along_figure);
        } else if let Path::Drawn(walk) = &mut self.path {
            let along_line = walk.advance(self.speed);
            let way_out = walk.way_out(self.speed);
            self.last_move =
                velocity(forward, 0.0, self.drift, glided) + self.world_from_figure(along_line);
            if let Some((onward, speed)) = way_out {
                self.set_heading(heading_deg(self.world_from_figure(onward)));
                self.speed = speed;
                self.path = Path::Straight;
            }
        }
        self.advance_changes(Timing::AfterMove);
        self.last_move * self.scale()
    }

    fn follow_path(&mut self, to_target: impl Fn() -> Vec2) {
        match self.path {
            Path::Curl { turn_deg } => {
                self.set_heading(self.heading_deg + turn_deg * self.handedness);
            }
            Path::Fall { gravity } => self.drift += gravity,
            Path::Homing { turn_deg, until_age } if self.age < until_age => {
                let target_deg = heading_deg(to_target());
                self.set_heading(homed_deg::<AnyAngles>(self.heading_deg, target_deg, turn_deg));
            }
            Path::Straight | Path::Homing { .. } | Path::Figure { .. } | Path::Drawn(_) => {}
        }
    }

    #[inline(always)]
    fn advance_changes(&mut self, timing: Timing) {
        if let Some(turn) = self.heading_change.advance(timing) {
            // Adding up the deltas misses the goal by a hair, so it is done only where it must be.
            let path_turns_too = matches!(self.path, Path::Curl { .. } | Path::Homing { .. });
            self.set_heading(if path_turns_too {
                self.heading_deg + turn.delta
            } else {
                turn.value
            });
        }
        if let Some(speed) = self.speed_change.advance(timing) {
            self.speed = limited(speed.value);
        }
        for axis in 0..2 {
            if let Some(drift) = self.drift_changes[axis].advance(timing) {
                self.drift[axis] = drift.value;
            }
        }
    }

    pub(super) fn set_heading(&mut self, heading_deg: f32) {
        // Small angles keep their precision.
        self.heading_deg = AnyAngles::within_one_turn(heading_deg);
        self.forward = None;
    }

    /// Returns the unit vector of the heading.
    #[inline]
    pub fn forward(&self) -> Vec2 {
        self.forward.unwrap_or_else(|| direction(self.heading_deg))
    }

    /// Turns a vector whose x is along the heading into one on the map.
    fn world_from_figure(&self, vector: Vec2) -> Vec2 {
        from_figure(vector, self.forward(), self.handedness)
    }

    pub(super) fn is_gliding_or_changing_drift(&self) -> bool {
        self.glide.is_running() || self.drift_changes.iter().any(Change::is_running)
    }

    /// Whether every move from the next one on is the same.
    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        if self.heading_change.is_running() || self.speed_change.is_running() {
            return false;
        }
        let is_path_straight = match self.path {
            Path::Straight => true,
            Path::Curl { turn_deg } => turn_deg == 0.0,
            Path::Fall { gravity } => gravity == Vec2::ZERO,
            Path::Homing { until_age, .. } => self.age >= until_age,
            Path::Figure { .. } | Path::Drawn(_) => false,
        };
        is_path_straight
            && !self.is_gliding_or_changing_drift()
            && !is_accelerating(self.speed, self.acceleration, self.speed_limit)
    }

    /// Hashes the present state. A difference in what is left out shows in the moves that follow.
    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self {
            heading_deg,
            forward: _,
            speed,
            acceleration: _,
            speed_limit: _,
            drift,
            age,
            last_move: _,
            path: _,
            heading_change: _,
            speed_change: _,
            drift_changes: _,
            glide: _,
            handedness: _,
            bounces_left,
            edges_left,
            force_fields_entered,
            home: _,
            shape: _,
            effects_address: _,
            spawn_context: _,
        } = *self;
        let hash = hash.float(heading_deg).float(speed).vector(drift).word(age).word(bounces_left);
        if edges_left == 0 && force_fields_entered == 0 {
            return hash;
        }
        hash.word(edges_left).word(force_fields_entered)
    }
}
