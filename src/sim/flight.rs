//! The state of a bullet whose velocity changes.

use super::spread::{Launch, lissajous_point, rose_point};
use crate::collision::reflect;
use crate::math::{StateHash, Vec2, direction, heading_deg};
use crate::pattern::{AtWall, Bounce, Bullet, Motion};
use crate::schema::Field;
use crate::value::Scope;

#[derive(Clone, Debug)]
pub struct Flight {
    heading_deg: f32,
    /// The unit vector of the heading, kept so that only a turn costs trigonometry.
    forward: Vec2,
    speed: f32,
    acceleration: f32,
    /// Where the acceleration stops.
    speed_limit: f32,
    /// A velocity on top of heading and speed, which gravity builds up.
    drift: Vec2,
    /// Moves made so far.
    age: u32,
    path: Path,
    pub bounces_left: u32,
}

#[derive(Clone, Debug)]
enum Path {
    Straight,
    Curl {
        turn_deg: f32,
    },
    Fall {
        gravity: Vec2,
    },
    /// `point` is where on the figure it is, and `handedness` is -1 in a mirror.
    Figure {
        figure: Figure,
        rate_deg: f32,
        handedness: f32,
        point: Vec2,
    },
}

#[derive(Clone, Copy, Debug)]
enum Figure {
    Rose { size: f32, ratio: f32 },
    Lissajous { size: Vec2, swings: Vec2, phase_deg: f32 },
}

impl Figure {
    fn point_at(self, t_deg: f32) -> Vec2 {
        match self {
            // A quarter of a petal's cycle in, the rose passes through its centre.
            Self::Rose { size, ratio } => rose_point(ratio, t_deg + 90.0 / ratio) * size,
            Self::Lissajous { size, swings, phase_deg } => {
                lissajous_point(swings, phase_deg, t_deg) * size
            }
        }
    }
}

impl Flight {
    /// `None` for a bullet that keeps its velocity and needs no state.
    pub fn new(bullet: &Bullet, launch: &Launch, speed: f32, scope: &mut Scope) -> Option<Self> {
        let path = Path::new(&bullet.motion, launch.handedness, scope);
        let acceleration = scope.number(&bullet.acceleration);
        let bounces_left = match &bullet.at_wall {
            AtWall::Bounce(Bounce { times: Some(times) }) => scope.count(times),
            _ => u32::MAX,
        };
        if matches!(path, Path::Straight) && acceleration == 0.0 && bounces_left == u32::MAX {
            return None;
        }
        let speed_limit = match &bullet.max_speed {
            _ if acceleration < 0.0 => scope.number(&bullet.min_speed),
            Some(max_speed) => scope.number(max_speed),
            None => Field::MAX_SPEED,
        };
        // Scaling all three alike lets a figure keep its shape while it speeds up or slows down.
        Some(Self {
            heading_deg: launch.heading_deg,
            forward: direction(launch.heading_deg),
            speed,
            acceleration: acceleration * launch.speed_scale,
            speed_limit: launch.scaled(speed_limit),
            drift: Vec2::ZERO,
            age: 0,
            path,
            bounces_left,
        })
    }

    /// How far from its centre a bullet that traces a figure is.
    pub fn figure_offset(&self) -> Vec2 {
        match self.path {
            Path::Figure { handedness, point, .. } => self.turned(point, handedness),
            _ => Vec2::ZERO,
        }
    }

    fn turned(&self, local: Vec2, handedness: f32) -> Vec2 {
        self.forward.rotate(Vec2::new(local.x, local.y * handedness))
    }

    /// Returns this frame's velocity.
    pub fn next_move(&mut self) -> Vec2 {
        if self.age > 0 {
            self.steer();
        }
        self.age = self.age.saturating_add(1);
        let velocity = self.forward * self.speed + self.drift;
        let Path::Figure { figure, rate_deg, handedness, ref mut point } = self.path else {
            return velocity;
        };
        let next = figure.point_at(rate_deg * self.age as f32);
        let along_figure = next - std::mem::replace(point, next);
        velocity + self.turned(along_figure, handedness)
    }

    fn steer(&mut self) {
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
            Path::Curl { turn_deg } => self.set_heading(self.heading_deg + turn_deg),
            Path::Fall { gravity } => self.drift += gravity,
            Path::Straight | Path::Figure { .. } => {}
        }
    }

    fn set_heading(&mut self, heading_deg: f32) {
        // Small angles keep their precision.
        self.heading_deg =
            if heading_deg.abs() < 360.0 { heading_deg } else { heading_deg % 360.0 };
        self.forward = direction(self.heading_deg);
    }

    pub fn heading_deg(&self) -> f32 {
        self.heading_deg
    }

    /// Carries on as its own mirror image.
    pub fn bounce(&mut self, normal: Vec2) {
        self.set_heading(heading_deg(reflect(self.forward, normal)));
        self.drift = reflect(self.drift, normal);
        match &mut self.path {
            Path::Curl { turn_deg: flipped } | Path::Figure { handedness: flipped, .. } => {
                *flipped = -*flipped
            }
            Path::Straight | Path::Fall { .. } => {}
        }
        if self.bounces_left != u32::MAX {
            self.bounces_left -= 1;
        }
    }

    pub fn add_to(&self, hash: StateHash) -> StateHash {
        hash.float(self.heading_deg)
            .float(self.speed)
            .vector(self.drift)
            .word(self.age)
            .word(self.bounces_left)
    }
}

impl Path {
    fn new(motion: &Motion, handedness: f32, scope: &mut Scope) -> Self {
        let traced = |figure: Figure, rate_deg: f32| Self::Figure {
            figure,
            rate_deg,
            handedness,
            point: figure.point_at(0.0),
        };
        match motion {
            Motion::Straight => Self::Straight,
            Motion::Spiral(curl) => Self::Curl { turn_deg: scope.number(&curl.turn) * handedness },
            Motion::Parabola(fall) => Self::Fall {
                gravity: direction(scope.number(&fall.towards)) * scope.number(&fall.gravity),
            },
            Motion::Rose(rose) => {
                let ratio = scope.count(&rose.n) as f32 / scope.count(&rose.d) as f32;
                traced(
                    Figure::Rose { size: scope.number(&rose.size), ratio },
                    scope.number(&rose.rate),
                )
            }
            Motion::Lissajous(curve) => {
                let size = Vec2::new(scope.number(&curve.along), scope.number(&curve.across));
                let swings = Vec2::new(scope.count(&curve.a) as f32, scope.count(&curve.b) as f32);
                let figure =
                    Figure::Lissajous { size, swings, phase_deg: scope.number(&curve.phase) };
                traced(figure, scope.number(&curve.rate))
            }
        }
    }
}
