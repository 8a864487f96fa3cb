//! Works out a value for a whole block of bullets at once.
//!
//! Most of the time that one expression takes goes on finding out what its next instruction is. Here
//! each instruction is looked at once and applied to a column of numbers, with vector code for the
//! common ones. Each bullet still meets the same operations in the same order, so its result is that
//! of [`Expression::evaluate`] to the bit.

use smallvec::SmallVec;

use super::builtins::{Body, FUNCTIONS, VARIABLES, for_each_lane};
use super::parser::{Arithmetic, Code};
use super::{Expression, Scope, Value};
use crate::math::{Column, LANES, ModerateAngles, direction, directions, widest};

/// Only an expression that holds more numbers than this at once needs the heap.
const INLINE_DEPTH: usize = 16;

type Stack = SmallVec<[Column; INLINE_DEPTH]>;

/// The results of a value for a block.
pub struct Results {
    pub numbers: Column,
    /// A bit for each lane that got no finite number, and has 0 instead.
    pub faults: u32,
    /// The label of the value's field, by which those are reported.
    pub field: &'static str,
}

impl Value {
    /// Whether it depends on more than the `t` or `u` of its scope.
    pub fn needs_scope(&self) -> bool {
        let reads_scope = |code: &Code| match *code {
            Code::Variable(_) | Code::Name(_) => true,
            Code::Call(index) => matches!(FUNCTIONS[index].body, Body::Scoped(_)),
            _ => false,
        };
        match self {
            Self::Constant(_) => false,
            Self::Expression(expression) => expression.code.iter().any(reads_scope),
            _ => true,
        }
    }

    /// Works it out for each `t` in `progress`. If it [needs a scope](Self::needs_scope), there must
    /// be one for each lane that is in use. The other lanes' results mean nothing.
    pub fn for_block(&self, progress: &Column, scopes: &mut [Scope<'_>]) -> Results {
        let numbers = match self {
            Self::Expression(expression) => {
                return widest(
                    #[inline(always)]
                    || kept_in_range(expression, run(expression, progress, scopes)),
                );
            }
            Self::Constant(number) => [*number; LANES],
            _ => from_scopes(scopes, |scope| scope.number(self)),
        };
        Results { numbers, faults: 0, field: "" }
    }
}

#[inline(always)]
fn kept_in_range(expression: &Expression, mut numbers: Column) -> Results {
    let limits = expression.limits;
    let mut faults = 0;
    for (lane, number) in numbers.iter_mut().enumerate() {
        faults |= u32::from(!number.is_finite()) << lane;
        *number = (if number.is_finite() { *number } else { 0.0 }).clamp(limits.min, limits.max);
    }
    Results { numbers, faults, field: limits.label }
}

/// Runs an expression's code on a stack of columns.
#[inline(always)]
fn run(expression: &Expression, progress: &Column, scopes: &mut [Scope<'_>]) -> Column {
    let mut stack = Stack::new();
    for code in &expression.code {
        match *code {
            Code::Number(number) => stack.push([number; LANES]),
            Code::Progress => stack.push(*progress),
            Code::Variable(index) => stack.push(from_scopes(scopes, VARIABLES[index].read)),
            Code::Name(index) => {
                stack.push(from_scopes(scopes, |scope| expression.value_of_name(index, scope)));
            }
            Code::Unary(apply) => {
                for number in top(&mut stack) {
                    *number = apply(*number);
                }
            }
            // Each of these is spelt out, so that each has a loop of its own.
            Code::Arithmetic(Arithmetic::Add) => {
                combine(&mut stack, |a, b| Arithmetic::Add.apply(a, b));
            }
            Code::Arithmetic(Arithmetic::Subtract) => {
                combine(&mut stack, |a, b| Arithmetic::Subtract.apply(a, b));
            }
            Code::Arithmetic(Arithmetic::Multiply) => {
                combine(&mut stack, |a, b| Arithmetic::Multiply.apply(a, b));
            }
            Code::Arithmetic(Arithmetic::Divide) => {
                combine(&mut stack, |a, b| Arithmetic::Divide.apply(a, b));
            }
            Code::Binary(apply) => combine(&mut stack, apply),
            Code::Call(index) => {
                let count = FUNCTIONS[index].parameters.len();
                match FUNCTIONS[index].body {
                    Body::Direction { axis } => take_directions(top(&mut stack), axis),
                    Body::Pure { for_block, .. } => call(&mut stack, count, for_block),
                    Body::Scoped(apply) => call(&mut stack, count, |arguments| {
                        let mut scopes = scopes.iter_mut();
                        for_each_lane(arguments, |given| {
                            scopes.next().map_or(0.0, |scope| apply(given, scope))
                        })
                    }),
                }
            }
        }
    }
    *top(&mut stack)
}

#[inline(always)]
fn top(stack: &mut Stack) -> &mut Column {
    stack.last_mut().expect("parsed code has its operands")
}

/// Returns a column with a number from each scope, and then zeros.
#[inline(always)]
fn from_scopes(scopes: &mut [Scope<'_>], read: impl Fn(&mut Scope<'_>) -> f32) -> Column {
    let mut column = [0.0; LANES];
    for (number, scope) in column.iter_mut().zip(scopes) {
        *number = read(scope);
    }
    column
}

/// Replaces the two columns on top with the results of an operator.
#[inline(always)]
fn combine(stack: &mut Stack, apply: impl Fn(f32, f32) -> f32) {
    let [left, right] = stack.last_chunk_mut().expect("parsed code has its operands");
    for lane in 0..LANES {
        left[lane] = apply(left[lane], right[lane]);
    }
    stack.pop();
}

/// Replaces the `count` columns on top with a function's results.
#[inline(always)]
fn call(stack: &mut Stack, count: usize, apply: impl FnOnce(&[Column]) -> Column) {
    let first = stack.len() - count;
    stack[first] = apply(&stack[first..]);
    stack.truncate(first + 1);
}

/// Replaces each angle with one axis of its direction.
#[inline(always)]
fn take_directions(angles_deg: &mut Column, axis: usize) {
    // `all` would stop early, and so not be vector code.
    let are_moderate =
        angles_deg.iter().fold(true, |so_far, &angle| so_far & ModerateAngles::include(angle));
    if are_moderate {
        *angles_deg = directions(*angles_deg)[axis];
    } else {
        for angle in angles_deg {
            *angle = direction(*angle)[axis];
        }
    }
}
