//! Names for new things.

use std::collections::BTreeSet;

/// `name` if it is empty or free, or else the first free one of "name 2", "name 3" and so on.
pub fn unused_name<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: BTreeSet<&str> = taken.collect();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    let mut candidate = name.to_owned();
    let mut number = 1;
    while !candidate.is_empty() && taken.contains(candidate.as_str()) {
        number += 1;
        candidate = format!("{stem} {number}").trim().to_owned();
    }
    candidate
}
