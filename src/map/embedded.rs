//! The patterns that a map holds.

use crate::pattern::Pattern;
use crate::schema::{Field, NameKind, record};

record! {
    /// A pattern kept inside a map.
    pub struct Embedded {
        /// What phases and the player's weapon call it.
        key: String = String::new() => Field::new("Key").defines(NameKind::Pattern),
        /// The pattern itself.
        pattern: Pattern = Pattern::default() => Field::new("Pattern"),
    }
}
