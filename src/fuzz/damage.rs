//! Random changes to the text of a good file.

use std::ops::Range;

use fastrand::Rng;

/// Numbers at and beyond the limits of fields.
pub const NUMBERS: [&str; 22] = [
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "-0",
    "1e-30",
    "64",
    "360",
    "-360",
    "4096",
    "9999",
    "10000",
    "-10000",
    "65537",
    "1000000",
    "1e8",
    "2147483647",
    "-2147483649",
    "4294967295",
    "1e38",
    "NaN",
];

/// Pieces of text that are likely to upset a parser.
const SCRAPS: [&str; 16] = [
    "\"",
    "(",
    ")",
    "[",
    "]",
    ",",
    "<",
    ">",
    "{",
    "/*",
    "\\",
    "\0",
    "弾",
    "\"1 / 0\"",
    "\"1e9 * rand\"",
    "null",
];

pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.usize(..items.len())]
}

/// Splits text into names, numbers and single other characters.
fn tokens_of(text: &str) -> Vec<&str> {
    let is_numeric = |byte: u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii();
    text.as_bytes()
        .chunk_by(|&a, &b| (is_numeric(a) && is_numeric(b)) || (is_letter(a) && is_letter(b)))
        .map(|token| str::from_utf8(token).unwrap())
        .collect()
}

/// Returns the tokens of the line that has the token `index`, from the line break before it.
fn line_around(tokens: &[&str], index: usize) -> Range<usize> {
    let start = tokens[..index].iter().rposition(|&token| token == "\n").unwrap_or(0);
    let rest = tokens[index..].iter().position(|&token| token == "\n");
    start..rest.map_or(tokens.len(), |length| index + length)
}

/// Makes a few random changes to `text`, some with pieces of `donor`. Most keep the syntax, as those
/// get furthest.
pub fn damaged(text: &str, donor: &str, rng: &mut Rng) -> String {
    let mut tokens = tokens_of(text);
    let donor = tokens_of(donor);
    for _ in 0..rng.usize(1..5) {
        let index = rng.usize(..tokens.len());
        let donor_index = rng.usize(..donor.len());
        let line = line_around(&tokens, index);
        match rng.u8(..20) {
            // The next number becomes an extreme one.
            0..11 => {
                let number = tokens[index..].iter_mut().find(|token| token.parse::<f64>().is_ok());
                if let Some(number) = number {
                    *number = pick(&NUMBERS, rng);
                }
            }
            // A line of the donor is put in.
            11..14 => {
                let inserted = &donor[line_around(&donor, donor_index)];
                tokens.splice(line.start..line.start, inserted.iter().copied());
            }
            // The line is emptied.
            14 => {
                tokens.splice(line, ["\n"]);
            }
            // The line is repeated.
            15 => {
                let repeated = tokens[line.clone()].repeat(rng.usize(2..9));
                tokens.splice(line, repeated);
            }
            16 | 17 => tokens[index] = donor[donor_index],
            _ => tokens[index] = pick(&SCRAPS, rng),
        }
        // There must always be a token to choose.
        tokens.push("");
    }
    tokens.concat()
}
