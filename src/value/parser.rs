//! Reads an expression into postfix code, by precedence climbing.
//!
//! [`Parser::expression`] reads one operand, and then each operator that binds more tightly than
//! the one that called it. For an operator's right side it calls itself with that operator's
//! precedence, so `1 + 2 * 3` lets the inner call take `2 * 3`, while in `1 - 2 - 3` the inner call
//! leaves the second `-` to the outer, which groups to the left. An operator is written out after
//! both of its sides, which is postfix order, so no tree is needed.

use std::fmt;
use std::ops::Range;

use super::builtins::{FUNCTIONS, VARIABLES};
use super::lexer::{is_in_number, next_token, starts_name};
use super::{MAX_NESTING, nearest_name};

/// One instruction of a stack machine. Each takes its operands off the stack, and pushes a number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Code {
    Number(f32),
    /// The `t` of a path's formula, or the `u` of a layout's.
    Progress,
    /// An index into [`VARIABLES`].
    Variable(usize),
    /// An index into the expression's names.
    Name(usize),
    /// An index into [`FUNCTIONS`].
    Call(usize),
    Unary(fn(f32) -> f32),
    Arithmetic(Arithmetic),
    /// Any other operator between two operands.
    Binary(fn(f32, f32) -> f32),
}

/// The operators that are common enough to have vector code.
#[derive(Clone, Copy, Debug)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Arithmetic {
    #[inline(always)]
    pub fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
        }
    }
}

const MAX_BYTES: usize = 2000;

/// What is wrong with an expression, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// The bytes at fault. At the end of the text the range is empty.
    pub span: Range<usize>,
    pub cause: String,
}

impl SyntaxError {
    fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into() }
    }

    /// Says that `found` is no known `noun`, and suggests the nearest that is.
    pub fn unknown<'a>(
        noun: &str,
        found: &str,
        known: impl Iterator<Item = &'a str>,
        span: Range<usize>,
    ) -> Self {
        let advice = match nearest_name(found, known) {
            Some(nearest) => format!(": did you mean `{nearest}`?"),
            None => String::new(),
        };
        Self::new(span, format!("unknown {noun} `{found}`{advice}"))
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

/// What the parser makes of a text.
#[derive(Default)]
pub(super) struct Parsed {
    pub code: Vec<Code>,
    /// Where the names that are not built in stand.
    pub names: Vec<Range<usize>>,
}

pub(super) fn parse(text: &str) -> Result<Parsed, SyntaxError> {
    if text.len() > MAX_BYTES {
        let cause = format!("an expression may have at most {MAX_BYTES} characters");
        return Err(SyntaxError::new(0..0, cause));
    }
    let mut parser = Parser { text, span: next_token(text, 0), parsed: Parsed::default() };
    parser.expression(Precedence::Lowest, 0)?;
    match parser.token() {
        "" => Ok(parser.parsed),
        ")" => Err(SyntaxError::new(parser.span, "this `)` closes nothing")),
        _ => Err(parser.missing_operator()),
    }
}

/// How tightly an operator binds, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Lowest,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
}

/// An operator that stands between two operands.
struct Operator {
    precedence: Precedence,
    code: Code,
}

fn operator(token: &str) -> Option<Operator> {
    use Precedence::{And, Comparison, Or, Power, Product, Sum};
    let new = |precedence, apply| Some(Operator { precedence, code: Code::Binary(apply) });
    let arithmetic = |precedence, kind| Some(Operator { precedence, code: Code::Arithmetic(kind) });
    match token {
        "or" | "||" => new(Or, |a, b| f32::from(a != 0.0 || b != 0.0)),
        "and" | "&&" => new(And, |a, b| f32::from(a != 0.0 && b != 0.0)),
        "<" => new(Comparison, |a, b| f32::from(a < b)),
        "<=" => new(Comparison, |a, b| f32::from(a <= b)),
        ">" => new(Comparison, |a, b| f32::from(a > b)),
        ">=" => new(Comparison, |a, b| f32::from(a >= b)),
        "==" | "=" => new(Comparison, |a, b| f32::from(a == b)),
        "!=" => new(Comparison, |a, b| f32::from(a != b)),
        "+" => arithmetic(Sum, Arithmetic::Add),
        "-" | "−" => arithmetic(Sum, Arithmetic::Subtract),
        "*" | "×" => arithmetic(Product, Arithmetic::Multiply),
        "/" => arithmetic(Product, Arithmetic::Divide),
        "%" => new(Product, |a, b| a % b),
        "^" => new(Power, libm::powf),
        _ => None,
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The bytes of the current token.
    span: Range<usize>,
    parsed: Parsed,
}

impl<'a> Parser<'a> {
    fn token(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    fn advance(&mut self) {
        self.span = next_token(self.text, self.span.end);
    }

    fn emit(&mut self, code: Code) {
        self.parsed.code.push(code);
    }

    /// The error for a token that follows an operand but is no operator.
    fn missing_operator(&self) -> SyntaxError {
        let cause = match self.token() {
            "," => "numbers have a decimal point, not a comma: write 2.5 for 2,5".to_owned(),
            token => format!("an operator such as `*` is missing before `{token}`"),
        };
        SyntaxError::new(self.span.clone(), cause)
    }

    /// Reads as far as operators bind more tightly than `outer`. `depth` counts the recursion that
    /// the text can repeat without end: brackets, calls, signs and powers.
    fn expression(&mut self, outer: Precedence, depth: usize) -> Result<(), SyntaxError> {
        self.operand(depth)?;
        while let Some(Operator { precedence, code }) = operator(self.token())
            && precedence > outer
        {
            self.advance();
            if precedence == Precedence::Power {
                // A power groups to the right, so its right side may take further powers.
                self.expression(Precedence::Sign, depth + 1)?;
            } else {
                self.expression(precedence, depth)?;
            }
            self.emit(code);
        }
        Ok(())
    }

    /// Reads a number, a name, a call, a bracket, or a prefix operator with its own operand.
    fn operand(&mut self, depth: usize) -> Result<(), SyntaxError> {
        let token = self.token();
        let span = self.span.clone();
        if depth > MAX_NESTING {
            let cause = format!("an expression may nest at most {MAX_NESTING} deep");
            return Err(SyntaxError::new(span, cause));
        }
        self.advance();
        let is_name = token.starts_with(starts_name) && operator(token).is_none();
        match token {
            "" => return Err(SyntaxError::new(span, "a number or a name is missing at the end")),
            "(" => {
                self.expression(Precedence::Lowest, depth + 1)?;
                self.close_bracket(span)?;
            }
            "+" => self.expression(Precedence::Sign, depth + 1)?,
            "-" | "−" => {
                self.expression(Precedence::Sign, depth + 1)?;
                self.emit(Code::Unary(|number| -number));
            }
            "not" | "!" => {
                self.expression(Precedence::Not, depth + 1)?;
                self.emit(Code::Unary(|number| f32::from(number == 0.0)));
            }
            _ if token.starts_with(is_in_number) => {
                let Ok(number) = token.parse() else {
                    return Err(SyntaxError::new(span, format!("`{token}` is not a number")));
                };
                self.emit(Code::Number(number));
            }
            _ if is_name && self.token() == "(" => self.call(span, depth)?,
            _ if is_name => self.name(span),
            _ => {
                let cause = format!("a number or a name is missing before `{token}`");
                return Err(SyntaxError::new(span, cause));
            }
        }
        Ok(())
    }

    /// Emits a built-in variable, or else a name that is bound later.
    fn name(&mut self, span: Range<usize>) {
        let name = &self.text[span.clone()];
        if matches!(name, "t" | "u") {
            self.emit(Code::Progress);
        } else if let Some(index) = VARIABLES.iter().position(|variable| variable.name == name) {
            self.emit(Code::Variable(index));
        } else {
            self.emit(Code::Name(self.parsed.names.len()));
            self.parsed.names.push(span);
        }
    }

    /// Reads the arguments of a call. The current token is its opening bracket.
    fn call(&mut self, name_span: Range<usize>, depth: usize) -> Result<(), SyntaxError> {
        let name = &self.text[name_span.clone()];
        let Some(index) = FUNCTIONS.iter().position(|function| function.name == name) else {
            let known = FUNCTIONS.iter().map(|function| function.name);
            return Err(SyntaxError::unknown("function", name, known, name_span));
        };
        let opening = self.span.clone();
        let mut given = 0;
        while given == 0 || self.token() == "," {
            self.advance();
            self.expression(Precedence::Lowest, depth + 1)?;
            given += 1;
        }
        let whole_call = name_span.start..self.span.end;
        self.close_bracket(opening)?;
        let wanted = FUNCTIONS[index].parameters;
        if given != wanted.len() {
            let cause = format!("this is written `{name}({})`", wanted.join(", "));
            return Err(SyntaxError::new(whole_call, cause));
        }
        self.emit(Code::Call(index));
        Ok(())
    }

    fn close_bracket(&mut self, opening: Range<usize>) -> Result<(), SyntaxError> {
        match self.token() {
            ")" => {
                self.advance();
                Ok(())
            }
            "" => Err(SyntaxError::new(opening, "this `(` is never closed")),
            _ => Err(self.missing_operator()),
        }
    }
}
