//! The patterns that a map holds.

use crate::pattern::Pattern;
use crate::schema::{Field, NameKind, SHARED, record, shareable};

record! {
    /// A pattern kept inside a map.
    pub struct Embedded {
        /// What phases and the player's weapon call it.
        key: String = String::new() => Field::new("Key").defines(NameKind::Pattern),
        /// The pattern itself.
        pattern: Pattern = Pattern::default() => Field::new("Pattern"),
        /// It belongs to the project, and every room has it.
        shared: bool = false => SHARED,
    }
}

shareable!(Embedded, Pattern, key);
