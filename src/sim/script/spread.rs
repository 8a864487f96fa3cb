//! The geometry of layouts: how one launch becomes many.

use crate::collision::reflect;
use crate::math::{RandomStream, Vec2, cos_deg, direction, heading_deg, sin_deg, vec2};
use crate::pattern::{FigureFormula, Layout};
use crate::schema::Field;
use crate::value::{Scope, SpawnContext, Value};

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
    /// The line that a mirror flips across: a point on it, and its heading.
    pub axis: (Vec2, f32),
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

    fn mirror(&mut self) {
        let (centre, axis_deg) = self.axis;
        self.position = centre + reflect(self.position - centre, direction(axis_deg + 90.0));
        self.heading_deg = 2.0 * axis_deg - self.heading_deg;
        self.handedness = -self.handedness;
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
pub struct Spread<'a> {
    pub count: u32,
    form: Form<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    Arc { first_deg: f32, step_deg: f32, radius: f32 },
    Stack { speed_step: f32 },
    Line { length: f32, slant_deg: f32 },
    Scatter { arc_deg: f32, radius: f32, extra_speed: f32 },
    Figure(Outline<'a>, FigureFlight),
    Mirror,
}

/// A closed figure about 1 in radius.
#[derive(Clone, Copy, Debug)]
enum Outline<'a> {
    Polygon { corners: f32, dent: f32 },
    Rose { ratio: f32, period_deg: f32 },
    Lissajous { swings: Vec2, phase_deg: f32, aspect: f32, period_deg: f32 },
    Formula(&'a FigureFormula),
}

#[derive(Clone, Copy, Debug)]
struct FigureFlight {
    size: f32,
    growth: f32,
    travel: f32,
}

impl<'a> Spread<'a> {
    pub fn new(layout: &'a Layout, scope: &mut Scope<'_>) -> Self {
        let count = scope.count(layout.count());
        let figure = |outline: Outline<'a>, flight: [&Value; 3], scope: &mut Scope<'_>| {
            let [size, growth, travel] = flight.map(|value| scope.number(value));
            Form::Figure(outline, FigureFlight { size, growth, travel })
        };
        let form = match layout {
            Layout::Fan(fan) => {
                Form::fan(count, 0.0, scope.number(&fan.arc), scope.number(&fan.radius))
            }
            Layout::Ring(ring) => match (scope.number(&ring.gap), scope.number(&ring.radius)) {
                (0.0, radius) => {
                    Form::Arc { first_deg: 0.0, step_deg: 360.0 / count.max(1) as f32, radius }
                }
                (gap_deg, radius) => Form::fan(count, 180.0, 360.0 - gap_deg, radius),
            },
            Layout::Stack(stack) => Form::Stack { speed_step: scope.number(&stack.speed_step) },
            Layout::Line(line) => Form::Line {
                length: scope.number(&line.length),
                slant_deg: scope.number(&line.slant),
            },
            Layout::Scatter(scatter) => {
                let [arc_deg, radius, extra_speed] =
                    [&scatter.arc, &scatter.radius, &scatter.extra_speed]
                        .map(|value| scope.number(value));
                Form::Scatter { arc_deg, radius, extra_speed }
            }
            Layout::Polygon(polygon) => {
                let outline = Outline::Polygon {
                    corners: scope.count(&polygon.corners) as f32,
                    dent: scope.number(&polygon.dent),
                };
                figure(outline, [&polygon.size, &polygon.growth, &polygon.travel], scope)
            }
            Layout::Rose(rose) => {
                let n = scope.count(&rose.n);
                let d = scope.count(&rose.d);
                let (n, d) = (n / common_divisor(n, d), d / common_divisor(n, d));
                // With both odd, the second half turn would only retrace the first.
                let period_deg = d as f32 * if n * d % 2 == 1 { 180.0 } else { 360.0 };
                figure(
                    Outline::Rose { ratio: n as f32 / d as f32, period_deg },
                    [&rose.size, &rose.growth, &rose.travel],
                    scope,
                )
            }
            Layout::Lissajous(curve) => {
                let a = scope.count(&curve.a);
                let b = scope.count(&curve.b);
                let outline = Outline::Lissajous {
                    swings: vec2(a as f32, b as f32),
                    phase_deg: scope.number(&curve.phase),
                    aspect: scope.number(&curve.aspect),
                    period_deg: 360.0 / common_divisor(a, b) as f32,
                };
                figure(outline, [&curve.size, &curve.growth, &curve.travel], scope)
            }
            Layout::Formula(own) => {
                figure(Outline::Formula(own), [&own.size, &own.growth, &own.travel], scope)
            }
            Layout::Mirror => Form::Mirror,
        };
        Self { count, form }
    }

    /// Makes `launch` the layout's bullet number `index`. `dice` are its random numbers.
    pub fn apply(&self, index: u32, launch: &mut Launch, dice: RandomStream, scope: &Scope<'_>) {
        let own_scope = || Scope {
            spawn_context: SpawnContext { random: dice, ..scope.spawn_context },
            ..*scope
        };
        match self.form {
            Form::Arc { first_deg, step_deg, radius } => {
                launch.turn(first_deg + step_deg * index as f32, radius)
            }
            Form::Stack { speed_step } => launch.extra_speed += speed_step * index as f32,
            Form::Line { length, slant_deg } => {
                let from_middle =
                    (index as f32 - (self.count - 1) as f32 / 2.0) / (self.count - 1).max(1) as f32;
                launch.position += direction(launch.heading_deg + slant_deg * launch.handedness)
                    * (length * from_middle);
            }
            Form::Scatter { arc_deg, radius, extra_speed } => {
                let mut scope = own_scope();
                let [angle, speed, around, outward] = [(); 4].map(|()| scope.random());
                launch.position +=
                    direction(launch.heading_deg + 360.0 * around * launch.handedness)
                        * (radius * outward.sqrt());
                launch.turn(arc_deg * (angle - 0.5), 0.0);
                launch.extra_speed += extra_speed * speed;
            }
            Form::Figure(outline, flight) => launch.place_on_figure(
                outline.point_at(index as f32 / self.count as f32, own_scope),
                flight,
            ),
            Form::Mirror if index == 1 => launch.mirror(),
            Form::Mirror => {}
        }
    }
}

impl Form<'_> {
    fn fan(count: u32, middle_deg: f32, arc_deg: f32, radius: f32) -> Self {
        // On a full circle the two ends are one place, which must not get two bullets.
        let gaps = if arc_deg.abs() >= 360.0 { count } else { count.saturating_sub(1) };
        let step_deg = arc_deg / gaps.max(1) as f32;
        Self::Arc {
            first_deg: middle_deg - step_deg * (count as f32 - 1.0) / 2.0,
            step_deg,
            radius,
        }
    }
}

impl Outline<'_> {
    fn point_at<'a>(self, u: f32, scope: impl FnOnce() -> Scope<'a>) -> Vec2 {
        match self {
            Self::Polygon { corners, dent } => {
                let side = (u * corners).floor();
                let along = (u * corners).fract();
                let [from, to] =
                    [side, side + 1.0].map(|corner| direction(360.0 * corner / corners));
                let middle = (from + to) * (0.5 - dent / 2.0);
                if along < 0.5 {
                    from + (middle - from) * (along * 2.0)
                } else {
                    middle + (to - middle) * (along * 2.0 - 1.0)
                }
            }
            Self::Rose { ratio, period_deg } => rose_point(ratio, period_deg * u),
            Self::Lissajous { swings, phase_deg, aspect, period_deg } => {
                lissajous_point(swings, phase_deg, period_deg * u) * vec2(1.0, aspect)
            }
            Self::Formula(own) => {
                let mut scope = Scope { progress: u, ..scope() };
                vec2(scope.number(&own.x), scope.number(&own.y))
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
