//! Splits an expression into numbers, names and operators.

use std::ops::Range;

const TWO_CHARACTER_OPERATORS: [&str; 6] = ["<=", ">=", "==", "!=", "&&", "||"];

/// Whether a token that starts with this is a number. It is also what a number goes on with.
pub fn is_in_number(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == '.'
}

/// Whether a token that starts with this is a name, or a word such as `and`.
pub fn starts_name(symbol: char) -> bool {
    symbol.is_alphabetic() || symbol == '_'
}

/// The bytes of the first token at or after `from`. At the end of the text the range is empty.
pub fn next_token(text: &str, from: usize) -> Range<usize> {
    let rest = text[from..].trim_start();
    let run = |belongs: fn(char) -> bool| rest.find(|next| !belongs(next)).unwrap_or(rest.len());
    let length = match rest.chars().next() {
        None => 0,
        Some(first) if is_in_number(first) => run(is_in_number),
        Some(first) if starts_name(first) => run(|next| next.is_alphanumeric() || next == '_'),
        Some(_) if TWO_CHARACTER_OPERATORS.iter().any(|pair| rest.starts_with(pair)) => 2,
        Some(first) => first.len_utf8(),
    };
    let start = text.len() - rest.len();
    start..start + length
}
