//! Finds the expressions that only scale and shift one number, such as `50 + rank * 20`.
//!
//! Most are of that form, and need no stack machine. It must give the very same bits, so the code is
//! only rewritten by rules that are exact in floating point: sums and products commute, `a - b` is
//! `a + -b`, and multiplying by 1 or adding -0 changes nothing.

use super::parser::{Arithmetic, Code};

/// The number that a [`Linear`] expression reads.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    /// An index into the built-in variables.
    Variable(usize),
    /// An index into the expression's names.
    Name(usize),
}

/// An expression that comes to `operand * scale + offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linear {
    pub operand: Operand,
    pub scale: f32,
    pub offset: f32,
}

/// What a part of an expression comes to.
#[derive(Clone, Copy)]
enum Term {
    Number(f32),
    Bare(Operand),
    Scaled(Operand, f32),
    Shifted(Linear),
}

impl Linear {
    /// Returns the form of this code, if it has one.
    pub fn of(code: &[Code]) -> Option<Self> {
        let mut stack: Vec<Term> = Vec::new();
        for &instruction in code {
            let term = match instruction {
                Code::Number(number) => Term::Number(number),
                Code::Variable(index) => Term::Bare(Operand::Variable(index)),
                Code::Name(index) => Term::Bare(Operand::Name(index)),
                Code::Unary(apply) => match stack.pop()? {
                    Term::Number(number) => Term::Number(apply(number)),
                    _ => return None,
                },
                Code::Arithmetic(arithmetic) => {
                    let right = stack.pop()?;
                    combined(stack.pop()?, arithmetic, right)?
                }
                Code::Progress | Code::Call(_) | Code::Binary(_) => return None,
            };
            stack.push(term);
        }
        match stack.pop()? {
            Term::Shifted(linear) => Some(linear),
            term => term.shifted(1.0, -0.0),
        }
    }
}

impl Term {
    /// Returns `self * sign + offset`, unless it has been shifted already or is only a number.
    fn shifted(self, sign: f32, offset: f32) -> Option<Linear> {
        match self {
            Self::Bare(operand) => Some(Linear { operand, scale: sign, offset }),
            Self::Scaled(operand, scale) => Some(Linear { operand, scale: scale * sign, offset }),
            Self::Number(_) | Self::Shifted(_) => None,
        }
    }
}

fn combined(left: Term, arithmetic: Arithmetic, right: Term) -> Option<Term> {
    use Arithmetic::{Add, Multiply, Subtract};
    use Term::{Bare, Number, Scaled, Shifted};
    Some(match (left, arithmetic, right) {
        (Number(a), _, Number(b)) => Number(arithmetic.apply(a, b)),
        (Bare(operand), Multiply, Number(scale)) | (Number(scale), Multiply, Bare(operand)) => {
            Scaled(operand, scale)
        }
        (term, Add, Number(offset)) | (Number(offset), Add, term) => {
            Shifted(term.shifted(1.0, offset)?)
        }
        (term, Subtract, Number(offset)) => Shifted(term.shifted(1.0, -offset)?),
        (Number(offset), Subtract, term) => Shifted(term.shifted(-1.0, offset)?),
        _ => return None,
    })
}
