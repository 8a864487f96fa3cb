//! A pattern's motion, with its values worked out for one bullet or enemy.

use serde::{Deserialize, Serialize};

use super::figure::{Figure, Lissajous, Orbit, Rose, Wave};
use super::walk::Walk;
use crate::math::{Vec2, direction, vec2};
use crate::pattern::Motion;
use crate::sim::streams;
use crate::value::Scope;

/// What happens to a motion on every frame, besides what steps do to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Path {
    Straight,
    /// The heading turns by the same angle.
    Curl {
        turn_deg: f32,
    },
    /// The drift gains the same vector.
    Fall {
        gravity: Vec2,
    },
    /// The heading turns towards the target by at most `turn_deg`, up to an age.
    Homing {
        turn_deg: f32,
        until_age: u32,
    },
    /// A figure is traced around the moving centre. `point` is the place that it has reached.
    Figure {
        figure: Figure,
        point: Vec2,
    },
    /// The speed is spent along a line, rather than along the heading.
    Drawn(Walk),
}

impl Path {
    /// Works out a motion's values. Their order is fixed, since each may draw a random number.
    pub fn new(motion: &Motion, handedness: f32, scope: &mut Scope<'_>) -> Self {
        let figure = match motion {
            Motion::Straight => return Self::Straight,
            Motion::Spiral(curl) => return Self::Curl { turn_deg: scope.number(&curl.turn) },
            Motion::Parabola(fall) => {
                let towards = direction(scope.number(&fall.towards)) * vec2(handedness, 1.0);
                let towards = scope.spawn_context.placing.turned(towards);
                return Self::Fall { gravity: towards * scope.number(&fall.gravity) };
            }
            Motion::Homing(homing) => {
                let until_age = homing.until.as_ref().map_or(u32::MAX, |age| scope.count(age));
                return Self::Homing { turn_deg: scope.number(&homing.turn), until_age };
            }
            Motion::Drawn(path) => {
                let speed = path.speed.as_ref().map(|speed| scope.number(speed));
                return Self::Drawn(Walk::new(path.line.traced().clone(), speed));
            }
            Motion::Wave(wave) => Figure::Wave(Wave {
                width: scope.number(&wave.width),
                rate_deg: 360.0 / scope.number(&wave.period),
            }),
            Motion::Orbit(orbit) => Figure::Orbit(Orbit {
                radius: scope.number(&orbit.radius),
                rate_deg: scope.number(&orbit.rate),
            }),
            Motion::Rose(rose) => Figure::Rose(Rose {
                ratio: scope.count(&rose.n) as f32 / scope.count(&rose.d) as f32,
                size: scope.number(&rose.size),
                rate_deg: scope.number(&rose.rate),
            }),
            Motion::Lissajous(curve) => Figure::Lissajous(Lissajous {
                size: vec2(scope.number(&curve.along), scope.number(&curve.across)),
                swings: vec2(scope.count(&curve.a) as f32, scope.count(&curve.b) as f32),
                phase_deg: scope.number(&curve.phase),
                rate_deg: scope.number(&curve.rate),
            }),
            Motion::Formula(formula) => Figure::Formula(formula.clone()),
        };
        let point = figure.point_at(0.0, || scope.branch(streams::FIGURE_START));
        Self::Figure { figure, point }
    }
}
