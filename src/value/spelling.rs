//! Suggestions for misspelt names.

/// Comparing longer names would take long, and they are no slips of the pen.
const MAX_COMPARED_BYTES: usize = 100;
/// How alike two names must be for one to be suggested, where 1 is equal.
const MIN_LIKENESS: f64 = 0.6;

/// The known name that `found` is most likely a misspelling of. Of two as likely, it is the later.
pub fn nearest_name<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if found.len() > MAX_COMPARED_BYTES {
        return None;
    }
    let found = found.to_lowercase();
    let mut nearest = None;
    let mut best_likeness = MIN_LIKENESS;
    for name in known.filter(|name| name.len() <= MAX_COMPARED_BYTES) {
        let likeness = strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &found);
        if likeness >= best_likeness {
            best_likeness = likeness;
            nearest = Some(name);
        }
    }
    nearest
}
