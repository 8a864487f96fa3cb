//! Numbers as the designer types and reads them.

use crate::math::FRAMES_PER_SECOND;

/// Reads a finite number, with a decimal point or a decimal comma.
pub fn typed_number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('−', "-");
    let number: f64 = plain.parse().ok()?;
    number.is_finite().then_some(number)
}

/// Writes a number with commas between its thousands, as in "1,204".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Writes a number with its noun, as in "1,204 touches" or "1 touch".
pub fn counted(number: u64, plural: &str) -> String {
    let ending = if plural.ends_with("ches") { "es" } else { "s" };
    let singular = plural.strip_suffix(ending).unwrap_or(plural);
    let noun = if number == 1 { singular } else { plural };
    format!("{} {noun}", grouped(number))
}

/// Writes a time as in "2.5 s".
pub fn seconds(frames: u32) -> String {
    format!("{:.1} s", frames as f32 / FRAMES_PER_SECOND as f32)
}

/// Whether a text has every word of a query, in any case.
pub fn has_words(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
