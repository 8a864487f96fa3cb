//! Flags: the named switches of a level.

use super::entity::NAME;
use crate::pattern::Parameter;
use crate::schema::{Field, NameKind, SHARED, record, shareable};

record! {
    /// A named switch. Pickups, regions and dying enemies turn it on. Doors, lifts and enemies wait for it.
    pub struct Flag {
        /// What they call it. A pattern's parameter of the same name is 1 while it is on, and otherwise 0.
        name: String = String::new() => NAME.defines(NameKind::Flag).section("Flag"),
        /// It is on from the start.
        starts_on: bool = false => Field::new("Starts on"),
        /// It belongs to the project, and every room has it.
        shared: bool = false => SHARED,
    }
}

shareable!(Flag, Flag, name);

impl Flag {
    /// The limit on the flags of a map, with those of its project.
    pub const MAX: u32 = 256;

    /// The parameter through which a map's own expressions read it.
    pub fn as_parameter(&self) -> Parameter {
        Parameter { name: self.name.clone(), value: self.starts_on.into(), range: [0.0, 1.0] }
    }
}
