//! Numbers as the designer types and reads them.

/// With a decimal point or a decimal comma.
pub fn typed_number(text: &str) -> Option<f64> {
    text.trim()
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// 1204 as "1,204".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// "1,204 touches", or "1 touch".
pub fn counted(number: u64, plural: &str) -> String {
    let ending = if plural.ends_with("ches") { "es" } else { "s" };
    format!(
        "{} {}",
        grouped(number),
        plural.strip_suffix(ending).filter(|_| number == 1).unwrap_or(plural)
    )
}
