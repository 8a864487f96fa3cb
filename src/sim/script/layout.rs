//! The geometry of layouts: how one launch becomes many.
//!
//! The order in which a layout's values are worked out is fixed, since each may draw a random number.

use crate::math::{RandomStream, Vec2, cos_deg, direction, heading_deg, sin_deg, vec2};
use crate::pattern::{FigureFormula, Layout, TracedLine};
use crate::sim::bullets::motion::launch::Launch;
use crate::value::{Scope, SpawnContext, Value};

/// The speed scale stops here, so that a deep stack of fast figures cannot overflow.
const MAX_SPEED_SCALE: f32 = 1e6;

/// A layout with its values worked out for one volley.
#[derive(Clone, Copy, Debug)]
pub struct ResolvedLayout<'a> {
    /// How many launches it makes of each that it is given.
    pub count: u32,
    arrangement: Arrangement<'a>,
}

/// How a layout's launches differ from each other.
#[derive(Clone, Copy, Debug)]
enum Arrangement<'a> {
    Arc { first_deg: f32, step_deg: f32, radius: f32 },
    Stack { speed_step: f32 },
    Line { length: f32, slant_deg: f32 },
    Scatter { arc_deg: f32, radius: f32, extra_speed: f32 },
    Figure(Outline<'a>, Expansion),
    Mirror,
}

/// A figure about 1 in radius.
#[derive(Clone, Copy, Debug)]
enum Outline<'a> {
    Polygon {
        corners: f32,
        dent: f32,
    },
    Rose {
        ratio: f32,
        period_deg: f32,
    },
    Lissajous {
        swings: Vec2,
        phase_deg: f32,
        aspect: f32,
        period_deg: f32,
    },
    Formula(&'a FigureFormula),
    /// `length_px` is how far along the line a share of 1 would be.
    Drawn {
        line: &'a TracedLine,
        length_px: f32,
    },
}

/// How large a figure starts, and how it then grows and travels.
#[derive(Clone, Copy, Debug)]
struct Expansion {
    size: f32,
    /// How fast it grows, as a share of the emitter's speed.
    growth: f32,
    /// How fast its centre moves along the heading, likewise.
    travel: f32,
}

impl<'a> ResolvedLayout<'a> {
    pub fn new(layout: &'a Layout, scope: &mut Scope<'_>) -> Self {
        let count = scope.count(layout.count());
        let arrangement = match layout {
            Layout::Fan(fan) => {
                Arrangement::fan(count, 0.0, scope.number(&fan.arc), scope.number(&fan.radius))
            }
            Layout::Ring(ring) => {
                Arrangement::ring(count, scope.number(&ring.gap), scope.number(&ring.radius))
            }
            Layout::Stack(stack) => {
                Arrangement::Stack { speed_step: scope.number(&stack.speed_step) }
            }
            Layout::Line(line) => Arrangement::Line {
                length: scope.number(&line.length),
                slant_deg: scope.number(&line.slant),
            },
            Layout::Scatter(scatter) => Arrangement::Scatter {
                arc_deg: scope.number(&scatter.arc),
                radius: scope.number(&scatter.radius),
                extra_speed: scope.number(&scatter.extra_speed),
            },
            Layout::Polygon(polygon) => Arrangement::Figure(
                Outline::Polygon {
                    corners: scope.count(&polygon.corners) as f32,
                    dent: scope.number(&polygon.dent),
                },
                Expansion::new(&polygon.size, &polygon.growth, &polygon.travel, scope),
            ),
            Layout::Rose(rose) => Arrangement::Figure(
                Outline::rose(scope.count(&rose.n), scope.count(&rose.d)),
                Expansion::new(&rose.size, &rose.growth, &rose.travel, scope),
            ),
            Layout::Lissajous(curve) => {
                let a = scope.count(&curve.a);
                let b = scope.count(&curve.b);
                let outline = Outline::Lissajous {
                    swings: vec2(a as f32, b as f32),
                    phase_deg: scope.number(&curve.phase),
                    aspect: scope.number(&curve.aspect),
                    period_deg: 360.0 / greatest_common_divisor(a, b) as f32,
                };
                let expansion = Expansion::new(&curve.size, &curve.growth, &curve.travel, scope);
                Arrangement::Figure(outline, expansion)
            }
            Layout::Formula(formula) => Arrangement::Figure(
                Outline::Formula(formula),
                Expansion::new(&formula.size, &formula.growth, &formula.travel, scope),
            ),
            Layout::Drawn(figure) => {
                let line = &**figure.line.traced();
                let mut expansion =
                    Expansion::new(&figure.scale, &figure.growth, &figure.travel, scope);
                expansion.size *= line.radius_px;
                // An open line has a bullet on each end.
                let gaps = if line.is_closed { count } else { count.saturating_sub(1) };
                let length_px = line.polyline.length_px() * count as f32 / gaps.max(1) as f32;
                Arrangement::Figure(Outline::Drawn { line, length_px }, expansion)
            }
            Layout::Mirror => Arrangement::Mirror,
        };
        Self { count, arrangement }
    }

    /// Changes `launch` into the layout's launch number `index`, drawing any numbers from `random`.
    pub fn apply(&self, index: u32, launch: &mut Launch, random: RandomStream, scope: &Scope<'_>) {
        let own_scope =
            || Scope { spawn_context: SpawnContext { random, ..scope.spawn_context }, ..*scope };
        match self.arrangement {
            Arrangement::Arc { first_deg, step_deg, radius } => {
                launch.turn(first_deg + step_deg * index as f32, radius);
            }
            Arrangement::Stack { speed_step } => launch.extra_speed += speed_step * index as f32,
            Arrangement::Line { length, slant_deg } => {
                let gaps = self.count - 1;
                let from_middle = (index as f32 - gaps as f32 / 2.0) / gaps.max(1) as f32;
                let along = direction(launch.heading_deg + slant_deg * launch.handedness);
                launch.position += along * (length * from_middle);
            }
            Arrangement::Scatter { arc_deg, radius, extra_speed } => {
                let mut scope = own_scope();
                let angle_share = scope.random();
                let speed_share = scope.random();
                let outward =
                    direction(launch.heading_deg + 360.0 * scope.random() * launch.handedness);
                // The square root spreads the starts evenly over the disc.
                launch.position += outward * (radius * scope.random().sqrt());
                launch.turn(arc_deg * (angle_share - 0.5), 0.0);
                launch.extra_speed += extra_speed * speed_share;
            }
            Arrangement::Figure(outline, expansion) => {
                let point = outline.point_at(index as f32 / self.count as f32, own_scope);
                expansion.place(point, launch);
            }
            Arrangement::Mirror if index == 1 => launch.mirror(),
            Arrangement::Mirror => {}
        }
    }
}

impl Arrangement<'_> {
    /// Spreads `count` launches evenly over an arc around `middle_deg`.
    fn fan(count: u32, middle_deg: f32, arc_deg: f32, radius: f32) -> Self {
        // On a full circle the two ends are one place, which must not get two bullets.
        let gaps = if arc_deg.abs() >= 360.0 { count } else { count.saturating_sub(1) };
        let step_deg = arc_deg / gaps.max(1) as f32;
        let first_deg = middle_deg - step_deg * (count as f32 - 1.0) / 2.0;
        Self::Arc { first_deg, step_deg, radius }
    }

    /// Spreads `count` launches around a circle. With a gap, that is a fan which faces backwards.
    fn ring(count: u32, gap_deg: f32, radius: f32) -> Self {
        if gap_deg == 0.0 {
            Self::Arc { first_deg: 0.0, step_deg: 360.0 / count.max(1) as f32, radius }
        } else {
            Self::fan(count, 180.0, 360.0 - gap_deg, radius)
        }
    }
}

impl Expansion {
    fn new(size: &Value, growth: &Value, travel: &Value, scope: &mut Scope<'_>) -> Self {
        Self {
            size: scope.number(size),
            growth: scope.number(growth),
            travel: scope.number(travel),
        }
    }

    /// Moves a launch to a point of the outline. Each bullet flies outward at a speed in proportion
    /// to its distance from the centre, so the figure keeps its shape as it grows.
    fn place(self, point: Vec2, launch: &mut Launch) {
        let point = vec2(point.x, point.y * launch.handedness);
        launch.position += direction(launch.heading_deg).rotate(point) * self.size;
        let velocity = point * self.growth + Vec2::X * self.travel;
        launch.heading_deg += heading_deg(if velocity == Vec2::ZERO { Vec2::X } else { velocity });
        launch.speed_scale = (launch.speed_scale * velocity.length()).min(MAX_SPEED_SCALE);
        if self.travel > 0.0 {
            launch.centre_speed_scale =
                (launch.centre_speed_scale * self.travel).min(MAX_SPEED_SCALE);
        }
    }
}

impl Outline<'_> {
    /// Returns the rose with the ratio `n / d`, and the angle after which it closes.
    fn rose(n: u32, d: u32) -> Self {
        let divisor = greatest_common_divisor(n, d);
        let n = n / divisor;
        let d = d / divisor;
        // With both odd, the second half turn would only retrace the first.
        let turn_deg = if n * d % 2 == 1 { 180.0 } else { 360.0 };
        Self::Rose { ratio: n as f32 / d as f32, period_deg: d as f32 * turn_deg }
    }

    /// Returns the point at this share of the way round. Only a formula asks for the scope.
    fn point_at<'a>(self, share: f32, scope: impl FnOnce() -> Scope<'a>) -> Vec2 {
        match self {
            Self::Polygon { corners, dent } => polygon_point(corners, dent, share),
            Self::Rose { ratio, period_deg } => rose_point(ratio, period_deg * share),
            Self::Lissajous { swings, phase_deg, aspect, period_deg } => {
                lissajous_point(swings, phase_deg, period_deg * share) * vec2(1.0, aspect)
            }
            Self::Drawn { line, length_px } => {
                line.polyline.at(length_px * share) / line.radius_px.max(f32::MIN_POSITIVE)
            }
            Self::Formula(formula) => {
                let mut scope = Scope { progress: share, ..scope() };
                vec2(scope.number(&formula.x), scope.number(&formula.y))
            }
        }
    }
}

/// Returns the point at this share of the way round a regular polygon. The middle of each side is
/// pulled towards the centre by `dent`, which makes a star.
fn polygon_point(corners: f32, dent: f32, share: f32) -> Vec2 {
    let side = (share * corners).floor();
    let along_side = (share * corners).fract();
    let from = direction(360.0 * side / corners);
    let to = direction(360.0 * (side + 1.0) / corners);
    let middle = (from + to) * (0.5 - dent / 2.0);
    if along_side < 0.5 {
        from + (middle - from) * (along_side * 2.0)
    } else {
        middle + (to - middle) * (along_side * 2.0 - 1.0)
    }
}

/// Uses Euclid's algorithm. The result is at least 1, so that it can be divided by.
fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a.max(1) } else { greatest_common_divisor(b, a % b) }
}

/// Returns the point at an angle on the rose whose radius is `cos(ratio * angle)`.
fn rose_point(ratio: f32, angle_deg: f32) -> Vec2 {
    direction(angle_deg) * cos_deg(ratio * angle_deg)
}

/// Returns the point at an angle on a Lissajous curve. `swings` holds how often each axis swings
/// to and fro in a full turn, and `phase_deg` is how far x is ahead.
fn lissajous_point(swings: Vec2, phase_deg: f32, angle_deg: f32) -> Vec2 {
    vec2(sin_deg(swings.x * angle_deg + phase_deg), sin_deg(swings.y * angle_deg))
}
