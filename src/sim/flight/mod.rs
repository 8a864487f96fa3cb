//! The state of an enemy, or of a bullet that does more than fly straight.

mod change;
mod fleet;
mod lane;
mod path;

use change::Change;
pub use change::Ramp;
pub use fleet::Fleet;
use path::Path;

use super::script::Launch;
use crate::collision::reflect;
use crate::math::{StateHash, Vec2, direction, heading_deg, shorter_turn_deg, vec2};
use crate::pattern::{AtEdge, AtWall, Bounce, Bullet, Motion, Shape};
use crate::schema::Field;
use crate::value::{Easing, FrameContext, Pose, Scope, SpawnContext};

#[derive(Clone, Debug)]
pub struct Flight {
    heading_deg: f32,
    /// The unit vector of the heading, from its first move until a turn, so that only turns cost trigonometry.
    forward: Option<Vec2>,
    speed: f32,
    acceleration: f32,
    /// Where the acceleration stops.
    speed_limit: f32,
    /// A velocity on top of heading and speed, from gravity or a step.
    drift: Vec2,
    /// Moves made so far.
    age: u32,
    last_move: Vec2,
    path: Path,
    turning: Change<f32>,
    speeding: Change<f32>,
    /// Of x and of y.
    drifting: [Change<f32>; 2],
    /// Of the offset that the glide adds.
    gliding: Change<Vec2>,
    /// 1, or -1 in a mirror, where clockwise is anticlockwise.
    pub handedness: f32,
    pub bounces_left: u32,
    /// How often it may still bounce off or wrap round the edge.
    pub edges_left: u32,
    /// A bit for each field that has run its routine on it, or for a mirror that it was born in, until it leaves.
    pub fields_entered: u32,
    /// Where it was born or placed.
    pub home: Vec2,
    /// Set by a step.
    pub shape: Option<Shape>,
    pub spawn_context: SpawnContext,
}

impl Flight {
    /// Starts with the pose and the lineage of `scope`.
    pub fn new(motion: &Motion, handedness: f32, scope: &mut Scope<'_>) -> Self {
        let Pose { position, heading_deg, speed, .. } = scope.pose;
        Self {
            heading_deg,
            forward: None,
            speed,
            acceleration: 0.0,
            speed_limit: 0.0,
            drift: Vec2::ZERO,
            age: 0,
            last_move: Vec2::ZERO,
            path: Path::new(motion, handedness, scope),
            turning: Change::default(),
            speeding: Change::default(),
            drifting: Default::default(),
            gliding: Change::default(),
            handedness,
            bounces_left: u32::MAX,
            edges_left: 0,
            fields_entered: 0,
            home: position,
            shape: None,
            spawn_context: SpawnContext {
                random: scope.spawn_context.random.branch(0),
                birth_frame: scope.frame_context.frame,
                ..scope.spawn_context
            },
        }
    }

    /// `None` for a bullet that keeps its velocity, unless it `needs_state` for another reason.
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
            _ => u32::MAX,
        };
        let edges_left = match &bullet.at_edge {
            AtEdge::Bounce(edges) | AtEdge::Wrap(edges) => scope.count(&edges.times),
            AtEdge::Leave => 0,
        };
        if matches!(bullet.motion, Motion::Straight)
            && edges_left == 0
            && acceleration == 0.0
            && bounces_left == u32::MAX
            && !needs_state
        {
            return None;
        }
        let speed_limit = match &bullet.max_speed {
            _ if acceleration < 0.0 => scope.number(&bullet.min_speed),
            Some(max_speed) => scope.number(max_speed),
            None => Field::MAX_SPEED,
        };
        // Scaling all three alike lets a figure keep its shape while it speeds up or slows down.
        let acceleration = acceleration * launch.speed_scale;
        let speed_limit = launch.scaled(speed_limit);
        Some(Self {
            acceleration,
            speed_limit,
            bounces_left,
            edges_left,
            ..Self::new(&bullet.motion, launch.handedness, scope)
        })
    }

    pub fn heading_deg(&self) -> f32 {
        self.heading_deg
    }

    /// The way that it points: along its path, where that differs from its heading.
    pub fn facing_deg(&self) -> f32 {
        match self.path {
            Path::Fall { .. } | Path::Figure { .. } if self.last_move != Vec2::ZERO => {
                heading_deg(self.last_move)
            }
            _ => self.heading_deg,
        }
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn drift(&self) -> Vec2 {
        self.drift
    }

    /// How far from its centre a bullet that traces a figure is.
    pub fn figure_offset(&self) -> Vec2 {
        if let Path::Figure { point, .. } = self.path { self.turned(point) } else { Vec2::ZERO }
    }

    fn turned(&self, local: Vec2) -> Vec2 {
        self.forward().rotate(local * vec2(1.0, self.handedness))
    }

    /// Each of these four replaces an earlier one of its kind.
    pub fn change_speed(&mut self, by: f32, ramp: Ramp) {
        self.speeding = Change::linear(self.speed, by, ramp);
        self.acceleration = 0.0;
        self.speed = self.speeding.first();
    }

    pub fn turn(&mut self, by_deg: f32, ramp: Ramp) {
        self.turning = Change::linear(self.heading_deg, by_deg, ramp);
        self.set_heading(self.turning.first());
    }

    pub fn change_drift(&mut self, axis: usize, to: f32, ramp: Ramp) {
        self.drifting[axis] = Change::linear(self.drift[axis], to - self.drift[axis], ramp);
        self.drift[axis] = self.drifting[axis].first();
    }

    pub fn glide(&mut self, by: Vec2, ramp: Ramp, ease: Easing) {
        self.gliding = Change { ease, ..Change::linear(Vec2::ZERO, by, Ramp { late: 0, ..ramp }) };
    }

    #[inline]
    fn advance_changes(&mut self, lagging: bool) {
        if let Some((heading_deg, by_deg)) = self.turning.advance(lagging) {
            // Adding up the steps would miss the goal by a hair, so that is only done where the path turns too.
            let turns_too = matches!(self.path, Path::Curl { .. } | Path::Homing { .. });
            self.set_heading(if turns_too { self.heading_deg + by_deg } else { heading_deg });
        }
        self.speed = self
            .speeding
            .advance(lagging)
            .map_or(self.speed, |(speed, _)| speed.clamp(-Field::MAX_SPEED, Field::MAX_SPEED));
        for axis in 0..2 {
            self.drift[axis] =
                self.drifting[axis].advance(lagging).map_or(self.drift[axis], |(drift, _)| drift);
        }
    }

    /// Returns this frame's velocity.
    pub fn next_move(
        &mut self,
        position: Vec2,
        frame_context: &FrameContext,
        target: impl Fn() -> Vec2,
    ) -> Vec2 {
        if self.age > 0 {
            self.follow_path(|| target() - position);
        }
        self.age = self.age.saturating_add(1);
        self.advance_changes(false);
        self.last_move = *self.forward.insert(self.forward()) * self.speed
            + self.drift
            + self.gliding.advance(false).map_or(Vec2::ZERO, |(_, by)| by);
        if let Path::Figure { figure, point } = &mut self.path {
            let pose = || Pose {
                position,
                heading_deg: self.heading_deg,
                speed: self.speed,
                drift: self.drift,
                target: target(),
            };
            let next = figure.point_at(self.age as f32, || {
                Scope::new(frame_context, self.spawn_context, pose())
            });
            let along_figure = next - std::mem::replace(point, next);
            self.last_move += self.turned(along_figure);
        }
        self.advance_changes(true);
        self.last_move
    }

    fn follow_path(&mut self, to_target: impl Fn() -> Vec2) {
        // A bullet that is already past its limit keeps its speed.
        if (self.speed_limit - self.speed) * self.acceleration > 0.0 {
            let next = self.speed + self.acceleration;
            self.speed = if self.acceleration > 0.0 {
                next.min(self.speed_limit)
            } else {
                next.max(self.speed_limit)
            };
        }
        match self.path {
            Path::Curl { turn_deg } => {
                self.set_heading(self.heading_deg + turn_deg * self.handedness)
            }
            Path::Fall { gravity } => self.drift += gravity,
            Path::Homing { turn_deg, until_age } if self.age < until_age => {
                self.set_heading(
                    self.heading_deg
                        + shorter_turn_deg(self.heading_deg, heading_deg(to_target()))
                            .clamp(-turn_deg, turn_deg),
                );
            }
            Path::Straight | Path::Homing { .. } | Path::Figure { .. } => {}
        }
    }

    fn set_heading(&mut self, heading_deg: f32) {
        // Small angles keep their precision.
        self.heading_deg =
            if heading_deg.abs() < 360.0 { heading_deg } else { heading_deg % 360.0 };
        self.forward = None;
    }

    fn forward(&self) -> Vec2 {
        self.forward.unwrap_or_else(|| direction(self.heading_deg))
    }

    /// Whether its last move was its first.
    pub fn has_just_left(&self) -> bool {
        self.age <= 1
    }

    /// Adds to its velocity for good. Returns how much it could.
    pub fn accelerate(&mut self, by: Vec2) -> Vec2 {
        let drift = (self.drift + by).clamp_length_max(Field::MAX_SPEED);
        drift - std::mem::replace(&mut self.drift, drift)
    }

    /// Turns all of its velocity.
    pub fn rotate(&mut self, by_deg: f32) {
        self.set_heading(self.heading_deg + by_deg);
        self.drift = direction(by_deg).rotate(self.drift);
        self.turning.from = self.turning.from + by_deg;
    }

    pub fn bounce(&mut self, normal: Vec2) {
        self.mirror(normal);
        if self.bounces_left != u32::MAX {
            self.bounces_left -= 1;
        }
    }

    /// Carries on as its own mirror image.
    pub fn mirror(&mut self, normal: Vec2) {
        self.set_heading(heading_deg(reflect(self.forward(), normal)));
        let Self { drift, last_move, drifting: [x, y], gliding, turning, .. } = self;
        for vector in [drift, last_move, &mut gliding.by] {
            *vector = reflect(*vector, normal);
        }
        (x.from, y.from) = reflect(vec2(x.from, y.from), normal).into();
        (x.by, y.by) = reflect(vec2(x.by, y.by), normal).into();
        self.handedness = -self.handedness;
        turning.by = -turning.by;
        turning.from =
            self.heading_deg - turning.by * (turning.done as f32 / turning.frames.max(1) as f32);
    }

    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let hash = hash
            .float(self.heading_deg)
            .float(self.speed)
            .vector(self.drift)
            .word(self.age)
            .word(self.bounces_left);
        if self.edges_left | self.fields_entered == 0 {
            hash
        } else {
            hash.word(self.edges_left).word(self.fields_entered)
        }
    }
}
