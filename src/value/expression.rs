//! Formulas such as `3 + rank * 2`, kept as text and as postfix code.

use std::ops::Range;

use smallvec::SmallVec;

use super::parser::{SyntaxError, parse};
use super::{Axis, Scope};
use crate::math::{cos_deg, from_0_to_360, heading_deg, sin_deg, vec2};

const SHORT_CODE: usize = 16;

pub struct Variable {
    pub name: &'static str,
    pub meaning: &'static str,
    read: fn(&mut Scope<'_>) -> f32,
}

const fn variable(
    name: &'static str,
    meaning: &'static str,
    read: fn(&mut Scope<'_>) -> f32,
) -> Variable {
    Variable { name, meaning, read }
}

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
    variable("x", "Its own x in the field", |scope| {
        scope.pose.position.x - scope.frame_context.origin.x
    }),
    variable("y", "Its own y in the field", |scope| {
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

pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    apply: fn(&[f32], &mut Scope<'_>) -> f32,
}

const fn function(
    name: &'static str,
    parameters: &'static [&'static str],
    apply: fn(&[f32], &mut Scope<'_>) -> f32,
) -> Function {
    Function { name, parameters, apply }
}

pub const FUNCTIONS: &[Function] = &[
    function("sin", &["degrees"], |given, _| sin_deg(given[0])),
    function("cos", &["degrees"], |given, _| cos_deg(given[0])),
    function("tan", &["degrees"], |given, _| sin_deg(given[0]) / cos_deg(given[0])),
    function("atan2", &["y", "x"], |given, _| heading_deg(vec2(given[1], given[0]))),
    function("sqrt", &["n"], |given, _| given[0].sqrt()),
    function("abs", &["n"], |given, _| given[0].abs()),
    function("sign", &["n"], |given, _| if given[0] == 0.0 { 0.0 } else { given[0].signum() }),
    function("next_speed", &["step"], |given, scope| {
        scope.last.speed.map_or(1.0, |last| last + given[0])
    }),
    function("trunc", &["n"], |given, _| given[0].trunc()),
    function("floor", &["n"], |given, _| given[0].floor()),
    function("ceil", &["n"], |given, _| given[0].ceil()),
    function("round", &["n"], |given, _| given[0].round()),
    function("min", &["a", "b"], |given, _| given[0].min(given[1])),
    function("max", &["a", "b"], |given, _| given[0].max(given[1])),
    function("clamp", &["n", "low", "high"], |given, _| given[0].max(given[1]).min(given[2])),
    function("lerp", &["from", "to", "part"], |given, _| {
        given[0] + (given[1] - given[0]) * given[2]
    }),
    function("random", &["from", "to"], |given, scope| {
        given[0] + (given[1] - given[0]) * scope.random()
    }),
    function("if", &["condition", "then", "else"], |given, _| {
        if given[0] == 0.0 { given[2] } else { given[1] }
    }),
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Code {
    Number(f32),
    Variable(usize),
    /// An index into the expression's names.
    Name(usize),
    Call(usize),
    Unary(fn(f32) -> f32),
    Binary(fn(f32, f32) -> f32),
}

/// What a name that is not built in stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    /// Until a pattern is compiled, a name has its parameter's written value, or 0.
    Number(f32),
    /// An index into the level's parameters.
    Parameter(usize),
    Argument(usize),
}

/// The field that an expression stands in.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub field: &'static str,
    pub min: f32,
    pub max: f32,
}

#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    code: Vec<Code>,
    /// Where each stands in the text, in bytes.
    names: Vec<(Range<usize>, Binding)>,
    limits: Limits,
}

/// Everything else follows from the text.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let (code, names) = parse(text)?;
        let names = names.into_iter().map(|span| (span, Binding::Number(0.0))).collect();
        Ok(Self {
            text: text.to_owned(),
            code,
            names,
            limits: Limits { field: "", min: f32::MIN, max: f32::MAX },
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The names in it that are not built in.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(span, _)| &self.text[span.clone()])
    }

    /// The same formula, with each use of the name `old` spelt `new`.
    #[cfg(feature = "editor")]
    pub fn renamed(&self, old: &str, new: &str) -> Result<Self, SyntaxError> {
        let mut text = self.text.clone();
        // From the back, so that the spans before stay true.
        for (span, _) in self.names.iter().rev() {
            if self.text[span.clone()] == *old {
                text.replace_range(span.clone(), new);
            }
        }
        Self::parse(&text)
    }

    /// Ties it to its field and its names to their meanings. The first of `known` with a name wins.
    /// Returns where the first that is unknown stands.
    pub fn bind_known(
        &mut self,
        limits: Limits,
        known: &[(String, Binding)],
    ) -> Option<Range<usize>> {
        self.limits = limits;
        for (span, binding) in &mut self.names {
            match known.iter().find(|(known, _)| *known == self.text[span.clone()]) {
                Some(&(_, found)) => *binding = found,
                None => return Some(span.clone()),
            }
        }
        None
    }

    /// The same, with advice about that name.
    pub fn bind(&mut self, limits: Limits, known: &[(String, Binding)]) -> Result<(), SyntaxError> {
        let Some(span) = self.bind_known(limits, known) else { return Ok(()) };
        let all = known
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(VARIABLES.iter().map(|variable| variable.name));
        Err(SyntaxError::unknown("name", &self.text[span.clone()], all, span))
    }

    /// Always within the field's range. A result that is not finite is noted, and counts as 0.
    pub fn evaluate(&self, scope: &mut Scope<'_>) -> f32 {
        // No code pushes more than one number.
        let result = match self.code.len() {
            ..SHORT_CODE => self.run(&mut [0.0; SHORT_CODE], scope),
            length => self.run(&mut SmallVec::<[f32; 256]>::from_elem(0.0, length + 1), scope),
        };
        let result = Some(result).filter(|result| result.is_finite()).unwrap_or_else(|| {
            scope.frame_context.fault.set(Some(self.limits.field));
            0.0
        });
        result.clamp(self.limits.min, self.limits.max)
    }

    /// The top of the stack is kept apart, where it can stay in a register.
    #[inline(always)]
    fn run(&self, stack: &mut [f32], scope: &mut Scope<'_>) -> f32 {
        let mut top = 0.0;
        let mut depth = 0;
        for code in &self.code {
            stack[depth] = top;
            (top, depth) = match *code {
                Code::Number(number) => (number, depth + 1),
                Code::Variable(index) => ((VARIABLES[index].read)(scope), depth + 1),
                Code::Name(index) => match self.names[index].1 {
                    Binding::Number(number) => (number, depth + 1),
                    Binding::Parameter(index) => (scope.parameter(index), depth + 1),
                    Binding::Argument(index) => (scope.spawn_context.arguments[index], depth + 1),
                },
                Code::Unary(apply) => (apply(top), depth),
                Code::Binary(apply) => (apply(stack[depth - 1], top), depth - 1),
                Code::Call(index) => {
                    let first = depth + 1 - FUNCTIONS[index].parameters.len();
                    ((FUNCTIONS[index].apply)(&stack[first..=depth], scope), first)
                }
            };
        }
        top
    }
}
