//! The geometry of layouts: how one launch becomes many.

use crate::math::{Vec2, cos_deg, direction, heading_deg, sin_deg, vec2};
use crate::pattern::Layout;
use crate::schema::Field;
use crate::value::Scope;

/// Where and how one bullet leaves.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub position: Vec2,
    pub heading_deg: f32,
    /// Added to the emitter's speed.
    pub extra_speed: f32,
    /// Multiplies the sum, so that a stack of figures keeps their shape.
    pub speed_scale: f32,
    /// 1, or -1 in a mirror, where clockwise is anticlockwise.
    pub handedness: f32,
}

impl Launch {
    pub fn scaled(&self, speed: f32) -> f32 {
        (speed * self.speed_scale).clamp(-Field::MAX_SPEED, Field::MAX_SPEED)
    }

    fn turn(&mut self, angle_deg: f32, radius: f32) {
        self.heading_deg += angle_deg * self.handedness;
        if radius != 0.0 {
            self.position += direction(self.heading_deg) * radius;
        }
    }

    fn place_on_figure(&mut self, point: Vec2, flight: FigureFlight) {
        let point = vec2(point.x, point.y * self.handedness);
        self.position += direction(self.heading_deg).rotate(point) * flight.size;
        let velocity = point * flight.growth + Vec2::X * flight.travel;
        self.heading_deg += heading_deg(if velocity == Vec2::ZERO { Vec2::X } else { velocity });
        // Capped so that a deep stack of fast figures cannot overflow.
        self.speed_scale = (self.speed_scale * velocity.length()).min(1e6);
    }
}

/// A layout with its values worked out for one volley.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub count: u32,
    form: Form,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Arc { first_deg: f32, step_deg: f32, radius: f32 },
    Stack { speed_step: f32 },
    Rose { ratio: f32, period_deg: f32, flight: FigureFlight },
    Lissajous { swings: Vec2, phase_deg: f32, aspect: f32, period_deg: f32, flight: FigureFlight },
}

#[derive(Clone, Copy, Debug)]
struct FigureFlight {
    size: f32,
    growth: f32,
    travel: f32,
}

impl Spread {
    pub fn new(layout: &Layout, scope: &mut Scope) -> Self {
        let flight = |[size, growth, travel]: [f32; 3]| FigureFlight { size, growth, travel };
        match layout {
            Layout::Fan(fan) => {
                let (count, arc_deg) = (scope.count(&fan.count), scope.number(&fan.arc));
                // On a full circle the two ends are one place, which must not get two bullets.
                let gaps = if arc_deg.abs() >= 360.0 { count } else { count.saturating_sub(1) };
                let step_deg = arc_deg / gaps.max(1) as f32;
                let first_deg = -step_deg * (count as f32 - 1.0) / 2.0;
                Self {
                    count,
                    form: Form::Arc { first_deg, step_deg, radius: scope.number(&fan.radius) },
                }
            }
            Layout::Ring(ring) => {
                let count = scope.count(&ring.count);
                let step_deg = 360.0 / count.max(1) as f32;
                Self {
                    count,
                    form: Form::Arc {
                        first_deg: 0.0,
                        step_deg,
                        radius: scope.number(&ring.radius),
                    },
                }
            }
            Layout::Stack(stack) => Self {
                count: scope.count(&stack.count),
                form: Form::Stack { speed_step: scope.number(&stack.speed_step) },
            },
            Layout::Rose(rose) => {
                let [count, n, d] = [&rose.count, &rose.n, &rose.d].map(|value| scope.count(value));
                let (n, d) = (n / common_divisor(n, d), d / common_divisor(n, d));
                // With both odd, the second half turn would only retrace the first.
                let period_deg = d as f32 * if n * d % 2 == 1 { 180.0 } else { 360.0 };
                let flight = flight(
                    [&rose.size, &rose.growth, &rose.travel].map(|value| scope.number(value)),
                );
                Self { count, form: Form::Rose { ratio: n as f32 / d as f32, period_deg, flight } }
            }
            Layout::Lissajous(curve) => {
                let [count, a, b] =
                    [&curve.count, &curve.a, &curve.b].map(|value| scope.count(value));
                let form = Form::Lissajous {
                    swings: vec2(a as f32, b as f32),
                    phase_deg: scope.number(&curve.phase),
                    aspect: scope.number(&curve.aspect),
                    period_deg: 360.0 / common_divisor(a, b) as f32,
                    flight: flight(
                        [&curve.size, &curve.growth, &curve.travel]
                            .map(|value| scope.number(value)),
                    ),
                };
                Self { count, form }
            }
        }
    }

    /// Makes `launch` the layout's bullet number `index`.
    pub fn apply(&self, index: u32, launch: &mut Launch) {
        let part_of = |whole: f32| whole * index as f32 / self.count as f32;
        match self.form {
            Form::Arc { first_deg, step_deg, radius } => {
                launch.turn(first_deg + step_deg * index as f32, radius)
            }
            Form::Stack { speed_step } => launch.extra_speed += speed_step * index as f32,
            Form::Rose { ratio, period_deg, flight } => {
                launch.place_on_figure(rose_point(ratio, part_of(period_deg)), flight)
            }
            Form::Lissajous { swings, phase_deg, aspect, period_deg, flight } => {
                let point = lissajous_point(swings, phase_deg, part_of(period_deg));
                launch.place_on_figure(point * vec2(1.0, aspect), flight);
            }
        }
    }
}

pub fn rose_point(ratio: f32, theta_deg: f32) -> Vec2 {
    direction(theta_deg) * cos_deg(ratio * theta_deg)
}

pub fn lissajous_point(swings: Vec2, phase_deg: f32, t_deg: f32) -> Vec2 {
    vec2(sin_deg(swings.x * t_deg + phase_deg), sin_deg(swings.y * t_deg))
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a.max(1) } else { common_divisor(b, a % b) }
}
