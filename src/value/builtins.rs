//! The variables and functions that every expression knows.

use Body::{Pure, Scoped};

use super::{Axis, Scope};
use crate::math::{cos_deg, from_0_to_360, heading_deg, sin_deg, vec2};

/// A name by which an expression reads something of its scope.
pub struct Variable {
    pub name: &'static str,
    /// What the editor and the reference say about it.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor shows it"))]
    pub meaning: &'static str,
    pub(super) read: fn(&mut Scope<'_>) -> f32,
}

const fn variable(
    name: &'static str,
    meaning: &'static str,
    read: fn(&mut Scope<'_>) -> f32,
) -> Variable {
    Variable { name, meaning, read }
}

/// The built-in variables, in the order of the reference.
pub const VARIABLES: &[Variable] = &[
    variable("rank", "The difficulty, from 0 to 1", |scope| scope.frame_context.rank),
    variable("rand", "A new random number from 0 to 1", |scope| scope.random()),
    variable("frame", "Frames since the pattern started", |scope| scope.along(Axis::Frame)),
    variable("volley", "The number of the volley, from 0", |scope| scope.along(Axis::Volley)),
    variable("index", "The bullet's place in its whole volley, from 0", |scope| {
        scope.along(Axis::Index)
    }),
    variable("count", "The number of bullets in that volley", |scope| {
        scope.spawn_context.count as f32
    }),
    variable("parent_index", "The index of the bullet that fires", |scope| {
        scope.spawn_context.parent_index as f32
    }),
    variable("age", "Frames since the bullet, or whoever fires, was born", |scope| {
        scope.along(Axis::Age)
    }),
    variable("pass", "The pass of the innermost repeat, from 0", |scope| scope.pass as f32),
    variable("x", "Its own x in the playfield", |scope| {
        scope.pose.position.x - scope.frame_context.origin.x
    }),
    variable("y", "Its own y in the playfield", |scope| {
        scope.pose.position.y - scope.frame_context.origin.y
    }),
    variable("heading", "Its own heading, from 0 to 360", |scope| {
        from_0_to_360(scope.pose.heading_deg)
    }),
    variable("speed", "Its own speed", |scope| scope.pose.speed),
    variable("drift_x", "Its own drift to the right", |scope| scope.pose.drift.x),
    variable("drift_y", "Its own drift downward", |scope| scope.pose.drift.y),
    variable("target_x", "The x of the nearest opponent", |scope| {
        scope.pose.target.x - scope.frame_context.origin.x
    }),
    variable("target_y", "The y of the nearest opponent", |scope| {
        scope.pose.target.y - scope.frame_context.origin.y
    }),
    variable("angle", "The angle to that target", |scope| {
        heading_deg(scope.pose.target - scope.pose.position)
    }),
    variable("distance", "The distance to that target", |scope| {
        scope.pose.target.distance(scope.pose.position)
    }),
    variable("focus", "1 while the player holds focus, or else 0", |scope| {
        scope.frame_context.is_focused.into()
    }),
    variable("power", "The power that the player has collected", |scope| scope.frame_context.power),
    variable("t", "In a path's formula, frames since birth", |scope| scope.progress),
    variable("u", "In a layout's formula, from 0 up to 1 along the figure", |scope| scope.progress),
];

/// A function that expressions can call.
pub struct Function {
    pub name: &'static str,
    /// The names of its parameters. It is given one number for each.
    pub parameters: &'static [&'static str],
    pub(super) body: Body,
}

/// How a function works out its result from its arguments.
#[derive(Clone, Copy)]
pub(super) enum Body {
    /// It is one axis of an angle's direction: 0 for the cosine, and 1 for the sine.
    Direction { axis: usize },
    /// It needs only the arguments.
    Pure(fn(&[f32]) -> f32),
    /// It needs the scope too.
    Scoped(fn(&[f32], &mut Scope<'_>) -> f32),
}

const fn function(name: &'static str, parameters: &'static [&'static str], body: Body) -> Function {
    Function { name, parameters, body }
}

/// The built-in functions, in the order of the reference.
pub const FUNCTIONS: &[Function] = &[
    function("sin", &["degrees"], Body::Direction { axis: 1 }),
    function("cos", &["degrees"], Body::Direction { axis: 0 }),
    function("tan", &["degrees"], Pure(|given| sin_deg(given[0]) / cos_deg(given[0]))),
    function("atan2", &["y", "x"], Pure(|given| heading_deg(vec2(given[1], given[0])))),
    function("sqrt", &["n"], Pure(|given| given[0].sqrt())),
    function("abs", &["n"], Pure(|given| given[0].abs())),
    function("sign", &["n"], Pure(|given| if given[0] == 0.0 { 0.0 } else { given[0].signum() })),
    function(
        "next_speed",
        &["step"],
        Scoped(|given, scope| scope.last.speed.map_or(1.0, |last| last + given[0])),
    ),
    function("trunc", &["n"], Pure(|given| given[0].trunc())),
    function("floor", &["n"], Pure(|given| given[0].floor())),
    function("ceil", &["n"], Pure(|given| given[0].ceil())),
    function("round", &["n"], Pure(|given| given[0].round())),
    function("min", &["a", "b"], Pure(|given| given[0].min(given[1]))),
    function("max", &["a", "b"], Pure(|given| given[0].max(given[1]))),
    function("clamp", &["n", "low", "high"], Pure(|given| given[0].max(given[1]).min(given[2]))),
    function(
        "lerp",
        &["from", "to", "part"],
        Pure(|given| given[0] + (given[1] - given[0]) * given[2]),
    ),
    function(
        "random",
        &["from", "to"],
        Scoped(|given, scope| given[0] + (given[1] - given[0]) * scope.random()),
    ),
    function(
        "if",
        &["condition", "then", "else"],
        Pure(|given| if given[0] == 0.0 { given[2] } else { given[1] }),
    ),
];
