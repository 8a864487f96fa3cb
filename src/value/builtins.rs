//! The variables and functions that every expression knows.

use Body::Scoped;

use super::{Axis, Scope};
use crate::math::{Column, cos_deg, from_0_to_360, heading_deg, sin_deg, vec2};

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
    /// The names of its parameters. It is given one number for each. None has more than three.
    pub parameters: &'static [&'static str],
    pub(super) body: Body,
}

/// How a function works out its result from its arguments.
#[derive(Clone, Copy)]
pub(super) enum Body {
    /// It is one axis of an angle's direction: 0 for the cosine, and 1 for the sine.
    Direction { axis: usize },
    /// It needs only the arguments. `for_block` is the same function for a column of each.
    Pure { for_one: fn(&[f32]) -> f32, for_block: fn(&[Column]) -> Column },
    /// It needs the scope too.
    Scoped(fn(&[f32], &mut Scope<'_>) -> f32),
}

/// Makes the [`Body::Pure`] of a closure, which is inlined into a loop over a block.
macro_rules! pure {
    ($apply:expr) => {
        Body::Pure { for_one: $apply, for_block: |arguments| for_each_lane(arguments, $apply) }
    };
}

/// Applies a function to each lane of its arguments' columns.
#[inline(always)]
pub(super) fn for_each_lane(arguments: &[Column], mut apply: impl FnMut(&[f32]) -> f32) -> Column {
    // Taking a fixed number of arguments, whether or not all are used, keeps the loop simple.
    let [a, b, c] = [0, 1, 2].map(|place: usize| &arguments[place.min(arguments.len() - 1)]);
    std::array::from_fn(|lane| apply(&[a[lane], b[lane], c[lane]]))
}

const fn function(name: &'static str, parameters: &'static [&'static str], body: Body) -> Function {
    Function { name, parameters, body }
}

/// The built-in functions, in the order of the reference.
pub const FUNCTIONS: &[Function] = &[
    function("sin", &["degrees"], Body::Direction { axis: 1 }),
    function("cos", &["degrees"], Body::Direction { axis: 0 }),
    function("tan", &["degrees"], pure!(|given| sin_deg(given[0]) / cos_deg(given[0]))),
    function("atan2", &["y", "x"], pure!(|given| heading_deg(vec2(given[1], given[0])))),
    function("sqrt", &["n"], pure!(|given| given[0].sqrt())),
    function("abs", &["n"], pure!(|given| given[0].abs())),
    function("sign", &["n"], pure!(|given| if given[0] == 0.0 { 0.0 } else { given[0].signum() })),
    function(
        "next_speed",
        &["step"],
        Scoped(|given, scope| scope.last.speed.map_or(1.0, |last| last + given[0])),
    ),
    function("trunc", &["n"], pure!(|given| given[0].trunc())),
    function("floor", &["n"], pure!(|given| given[0].floor())),
    function("ceil", &["n"], pure!(|given| given[0].ceil())),
    function("round", &["n"], pure!(|given| given[0].round())),
    function("min", &["a", "b"], pure!(|given| given[0].min(given[1]))),
    function("max", &["a", "b"], pure!(|given| given[0].max(given[1]))),
    function("clamp", &["n", "low", "high"], pure!(|given| given[0].max(given[1]).min(given[2]))),
    function(
        "lerp",
        &["from", "to", "part"],
        pure!(|given| given[0] + (given[1] - given[0]) * given[2]),
    ),
    function(
        "random",
        &["from", "to"],
        Scoped(|given, scope| given[0] + (given[1] - given[0]) * scope.random()),
    ),
    function(
        "if",
        &["condition", "then", "else"],
        pure!(|given| if given[0] == 0.0 { given[2] } else { given[1] }),
    ),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_gives_a_block_the_bits_that_it_gives_each_number() {
        let awkward = [0.0, -0.0, 0.5, -2.5, 90.0, 1e30, f32::INFINITY, f32::NAN];
        let mut rng = fastrand::Rng::with_seed(1);
        for function in FUNCTIONS {
            let Body::Pure { for_one, for_block } = function.body else { continue };
            for _ in 0..50 {
                let column = |_| std::array::from_fn(|_| rng.choice(awkward).unwrap());
                let columns: Vec<Column> = function.parameters.iter().map(column).collect();
                for (lane, found) in for_block(&columns).into_iter().enumerate() {
                    let given: Vec<f32> = columns.iter().map(|column| column[lane]).collect();
                    let expected = for_one(&given);
                    let is_same = found.to_bits() == expected.to_bits()
                        || (found.is_nan() && expected.is_nan());
                    assert!(is_same, "{}{given:?} is {found}, not {expected}", function.name);
                }
            }
        }
    }
}
