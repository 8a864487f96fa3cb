//! Reads an expression into postfix code, by precedence climbing.

use std::fmt;
use std::ops::Range;

use super::MAX_NESTING;
use super::expression::{Code, FUNCTIONS, VARIABLES};

const MAX_BYTES: usize = 2000;
const NOT_LEVEL: u8 = 3;
const NEGATE_LEVEL: u8 = 7;
const POWER_LEVEL: u8 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// In bytes. Empty at the end of the text.
    pub span: Range<usize>,
    pub cause: String,
}

impl SyntaxError {
    pub fn unknown<'a>(
        what: &str,
        found: &str,
        known: impl Iterator<Item = &'a str>,
        span: Range<usize>,
    ) -> Self {
        let advice = match crate::schema::nearest_name(found, known) {
            Some(nearest) => format!(": did you mean `{nearest}`?"),
            None => String::new(),
        };
        Self { span, cause: format!("unknown {what} `{found}`{advice}") }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

/// The code, and where the names that are not built in stand.
pub(super) fn parse(text: &str) -> Result<(Vec<Code>, Vec<Range<usize>>), SyntaxError> {
    if text.len() > MAX_BYTES {
        return Err(SyntaxError {
            span: 0..0,
            cause: format!("an expression may have at most {MAX_BYTES} characters"),
        });
    }
    let mut parser = Parser { text, span: 0..0, code: Vec::new(), names: Vec::new() };
    parser.advance();
    parser.expression(0, 0)?;
    match parser.token() {
        "" => Ok((parser.code, parser.names)),
        ")" => Err(parser.error("this `)` closes nothing")),
        _ => Err(parser.missing_operator()),
    }
}

type Operation = fn(f32, f32) -> f32;

/// An operator's precedence and meaning.
fn binary(token: &str) -> Option<(u8, Operation)> {
    Some(match token {
        "or" | "||" => (1, |a, b| (a != 0.0 || b != 0.0).into()),
        "and" | "&&" => (2, |a, b| (a != 0.0 && b != 0.0).into()),
        "<" => (4, |a, b| (a < b).into()),
        "<=" => (4, |a, b| (a <= b).into()),
        ">" => (4, |a, b| (a > b).into()),
        ">=" => (4, |a, b| (a >= b).into()),
        "==" | "=" => (4, |a, b| (a == b).into()),
        "!=" => (4, |a, b| (a != b).into()),
        "+" => (5, |a, b| a + b),
        "-" | "−" => (5, |a, b| a - b),
        "*" | "×" => (6, |a, b| a * b),
        "/" => (6, |a, b| a / b),
        "%" => (6, |a, b| a % b),
        "^" => (POWER_LEVEL, libm::powf),
        _ => return None,
    })
}

struct Parser<'a> {
    text: &'a str,
    /// Of the current token.
    span: Range<usize>,
    code: Vec<Code>,
    names: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    fn token(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    fn advance(&mut self) {
        let rest = self.text[self.span.end..].trim_start();
        let run =
            |belongs: fn(char) -> bool| rest.find(|symbol| !belongs(symbol)).unwrap_or(rest.len());
        let length = match rest.chars().next() {
            Some('0'..='9' | '.') => run(|symbol| symbol.is_ascii_digit() || symbol == '.'),
            Some(first) if first.is_alphabetic() || first == '_' => {
                run(|symbol| symbol.is_alphanumeric() || symbol == '_')
            }
            Some(_)
                if ["<=", ">=", "==", "!=", "&&", "||"]
                    .iter()
                    .any(|pair| rest.starts_with(pair)) =>
            {
                2
            }
            first => first.map_or(0, char::len_utf8),
        };
        let start = self.text.len() - rest.len();
        self.span = start..start + length;
    }

    fn error(&self, cause: &str) -> SyntaxError {
        SyntaxError { span: self.span.clone(), cause: cause.to_owned() }
    }

    fn missing_operator(&self) -> SyntaxError {
        match self.token() {
            "," => self.error("numbers have a decimal point, not a comma: write 2.5 for 2,5"),
            token => self.error(&format!("an operator such as `*` is missing before `{token}`")),
        }
    }

    /// Reads as far as operators bind more tightly than `level`.
    fn expression(&mut self, level: u8, depth: usize) -> Result<(), SyntaxError> {
        self.operand(depth)?;
        while let Some((own_level, apply)) =
            binary(self.token()).filter(|&(own_level, _)| own_level > level)
        {
            self.advance();
            // A power groups to the right.
            let is_power = own_level == POWER_LEVEL;
            self.expression(own_level - u8::from(is_power), depth + usize::from(is_power))?;
            self.code.push(Code::Binary(apply));
        }
        Ok(())
    }

    fn operand(&mut self, depth: usize) -> Result<(), SyntaxError> {
        let token = self.token();
        let span = self.span.clone();
        let error = |cause: String| Err(SyntaxError { span: span.clone(), cause });
        if depth > MAX_NESTING {
            return error(format!("an expression may nest at most {MAX_NESTING} deep"));
        }
        self.advance();
        let code = match token {
            "" => return error("a number or a name is missing at the end".into()),
            "(" => {
                self.expression(0, depth + 1)?;
                return self.close(&span);
            }
            "+" => return self.expression(NEGATE_LEVEL, depth + 1),
            "-" | "−" => {
                self.expression(NEGATE_LEVEL, depth + 1).map(|()| Code::Unary(|n| -n))?
            }
            "not" | "!" => self
                .expression(NOT_LEVEL, depth + 1)
                .map(|()| Code::Unary(|n| (n == 0.0).into()))?,
            _ if token.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                match token.parse() {
                    Ok(number) => Code::Number(number),
                    Err(_) => return error(format!("`{token}` is not a number")),
                }
            }
            _ if binary(token).is_some()
                || !token.starts_with(|first: char| first.is_alphabetic() || first == '_') =>
            {
                return error(format!("a number or a name is missing before `{token}`"));
            }
            _ if self.token() == "(" => self.call(token, span, depth)?,
            _ if let Some(index) = VARIABLES.iter().position(|variable| variable.name == token) => {
                Code::Variable(index)
            }
            _ => {
                self.names.push(span);
                Code::Name(self.names.len() - 1)
            }
        };
        self.code.push(code);
        Ok(())
    }

    fn call(&mut self, name: &str, span: Range<usize>, depth: usize) -> Result<Code, SyntaxError> {
        let Some(index) = FUNCTIONS.iter().position(|function| function.name == name) else {
            return Err(SyntaxError::unknown(
                "function",
                name,
                FUNCTIONS.iter().map(|function| function.name),
                span,
            ));
        };
        let opening = self.span.clone();
        let mut given = 0;
        while given == 0 || self.token() == "," {
            self.advance();
            self.expression(0, depth + 1)?;
            given += 1;
        }
        let whole = span.start..self.span.end;
        self.close(&opening)?;
        let wanted = FUNCTIONS[index].parameters;
        if given != wanted.len() {
            return Err(SyntaxError {
                span: whole,
                cause: format!("this is written `{name}({})`", wanted.join(", ")),
            });
        }
        Ok(Code::Call(index))
    }

    fn close(&mut self, opening: &Range<usize>) -> Result<(), SyntaxError> {
        match self.token() {
            ")" => {
                self.advance();
                Ok(())
            }
            "" => {
                Err(SyntaxError { span: opening.clone(), cause: "this `(` is never closed".into() })
            }
            _ => Err(self.missing_operator()),
        }
    }
}
