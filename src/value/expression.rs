//! Formulas such as `3 + rank * 2`, kept as text and as postfix code.
//!
//! An expression is parsed, then bound, and then evaluated any number of times. Binding tells it
//! the range of the field that holds it, and what each name that is not built in stands for.

use std::ops::Range;

use smallvec::SmallVec;

use super::Scope;
use super::builtins::{Body, FUNCTIONS, VARIABLES};
use super::linear::{Linear, Operand};
use super::parser::{Code, Parsed, SyntaxError, parse};
use crate::math::{direction, greatest, least};

/// Code with fewer instructions than this runs on a stack of this size, which is quick to clear.
const SHORT_STACK: usize = 16;
/// Only code that is longer than this needs the heap for its stack.
const LONG_STACK: usize = 256;

/// What a name that is not built in stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    /// A fixed number. A name is 0 until it is bound. Until its pattern is compiled into a level,
    /// a parameter is bound to the value that the pattern gives it.
    Number(f32),
    /// An index into the level's parameters.
    Parameter(usize),
    /// An index into the arguments of the running routine or volley.
    Argument(usize),
}

/// The label and range of the field that holds an expression.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The field's label, by which a result that is not finite is reported.
    pub label: &'static str,
    pub min: f32,
    pub max: f32,
}

/// A parsed formula.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    pub(super) code: Vec<Code>,
    /// A quicker way to the result of that code, if there is one.
    pub(super) linear: Option<Linear>,
    /// Each use of a name that is not built in: its bytes in the text, and its meaning.
    names: Vec<(Range<usize>, Binding)>,
    pub(super) limits: Limits,
}

/// Expressions compare by their text, from which everything else follows.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Expression {
    /// Parses a formula. Until it is bound, each name that is not built in is 0.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let Parsed { code, names } = parse(text)?;
        let names = names.into_iter().map(|span| (span, Binding::Number(0.0))).collect();
        let limits = Limits { label: "", min: f32::MIN, max: f32::MAX };
        Ok(Self { text: text.to_owned(), linear: Linear::of(&code), code, names, limits })
    }

    /// The formula as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The names in it that are not built in.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(span, _)| &self.text[span.clone()])
    }

    /// The same formula, with each name that is not built in spelt as `new_name` says.
    #[cfg(feature = "editor")]
    pub fn renamed<'a>(
        &'a self,
        new_name: impl Fn(&'a str) -> &'a str,
    ) -> Result<Self, SyntaxError> {
        let mut text = self.text.clone();
        // A replacement shifts the text after it, so going backwards keeps the other spans valid.
        for (span, _) in self.names.iter().rev() {
            text.replace_range(span.clone(), new_name(&self.text[span.clone()]));
        }
        Self::parse(&text)
    }

    /// Gives the expression its field's limits, and binds each name to the first entry of `known`
    /// that has that name.
    ///
    /// At the first unknown name it stops, leaves the later ones as they were, and fails with that
    /// name's bytes in the text.
    pub fn bind_known(
        &mut self,
        limits: Limits,
        known: &[(String, Binding)],
    ) -> Result<(), Range<usize>> {
        self.limits = limits;
        for (span, binding) in &mut self.names {
            let name = &self.text[span.clone()];
            match known.iter().find(|(known_name, _)| known_name == name) {
                Some(&(_, found)) => *binding = found,
                None => return Err(span.clone()),
            }
        }
        Ok(())
    }

    /// Binds it as [`Self::bind_known`] does, but an unknown name is an error with a suggestion.
    #[cfg(any(test, feature = "editor"))]
    pub fn bind(&mut self, limits: Limits, known: &[(String, Binding)]) -> Result<(), SyntaxError> {
        let Err(span) = self.bind_known(limits, known) else { return Ok(()) };
        let own_names = known.iter().map(|(name, _)| name.as_str());
        let built_in = VARIABLES.iter().map(|variable| variable.name);
        Err(SyntaxError::unknown("name", &self.text[span.clone()], own_names.chain(built_in), span))
    }

    /// Works out the formula, and clamps the result to the field's range.
    ///
    /// A result that is not finite counts as 0, and the field's label is left in the frame
    /// context's `fault` for the caller to report.
    pub fn evaluate(&self, scope: &mut Scope<'_>) -> f32 {
        let mut result = match self.linear {
            Some(Linear { operand, scale, offset }) => {
                let number = match operand {
                    Operand::Variable(index) => (VARIABLES[index].read)(scope),
                    Operand::Name(index) => self.value_of_name(index, scope),
                };
                number * scale + offset
            }
            None => self.run_code(scope),
        };
        if !result.is_finite() {
            scope.frame_context.fault.set(Some(self.limits.label));
            result = 0.0;
        }
        least(greatest(result, self.limits.min), self.limits.max)
    }

    #[inline(never)]
    fn run_code(&self, scope: &mut Scope<'_>) -> f32 {
        // No instruction pushes more than one number, so the code's length bounds the stack.
        // One more slot is needed because `run` keeps the first number at index 1.
        if self.code.len() < SHORT_STACK {
            self.run(&mut [0.0; SHORT_STACK], scope)
        } else {
            self.run_long(scope)
        }
    }

    #[inline(never)]
    fn run_long(&self, scope: &mut Scope<'_>) -> f32 {
        let mut stack = SmallVec::<[f32; LONG_STACK]>::from_elem(0.0, self.code.len() + 1);
        self.run(&mut stack, scope)
    }

    /// Returns what the use of a name with this index stands for.
    #[inline(always)]
    pub(super) fn value_of_name(&self, index: usize, scope: &Scope<'_>) -> f32 {
        let (_, binding) = self.names[index];
        match binding {
            Binding::Number(number) => number,
            Binding::Parameter(index) => scope.parameter(index),
            Binding::Argument(index) => scope.spawn_context.arguments[index],
        }
    }

    /// Runs the code on a stack machine.
    ///
    /// The top of the stack is kept apart in `top`, where it can stay in a register. Before each
    /// instruction it is also stored at `stack[depth]`, so `stack[1..=depth]` is then the whole
    /// stack: a push has only to raise `depth`, and a call finds its arguments side by side.
    ///
    /// There are no jumps, so both sides of `if` and `and` are worked out, and an expression always
    /// draws the same count of random numbers.
    #[inline(always)]
    fn run(&self, stack: &mut [f32], scope: &mut Scope<'_>) -> f32 {
        let mut top = 0.0;
        let mut depth = 0;
        for code in &self.code {
            stack[depth] = top;
            match *code {
                Code::Number(number) => {
                    top = number;
                    depth += 1;
                }
                Code::Progress => {
                    top = scope.progress;
                    depth += 1;
                }
                Code::Variable(index) => {
                    top = (VARIABLES[index].read)(scope);
                    depth += 1;
                }
                Code::Name(index) => {
                    top = self.value_of_name(index, scope);
                    depth += 1;
                }
                Code::Unary(apply) => top = apply(top),
                Code::Arithmetic(arithmetic) => {
                    depth -= 1;
                    top = arithmetic.apply(stack[depth], top);
                }
                Code::Binary(apply) => {
                    depth -= 1;
                    top = apply(stack[depth], top);
                }
                Code::Call(index) => {
                    let function = &FUNCTIONS[index];
                    let first_argument = depth + 1 - function.parameters.len();
                    let arguments = &stack[first_argument..=depth];
                    top = match function.body {
                        Body::Direction { axis } => direction(top)[axis],
                        Body::Pure { for_one, .. } => for_one(arguments),
                        Body::Scoped(apply) => apply(arguments, scope),
                    };
                    // The result takes the place of the arguments.
                    depth = first_argument;
                }
            }
        }
        top
    }
}
