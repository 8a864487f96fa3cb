//! What an analysis gives back, whichever kind of player it is about.

use std::io::{self, Write};

use crate::sim::Input;

/// The outcome of an analysis.
pub struct Outcome<T> {
    pub findings: T,
    /// The input of each frame of the way through or to the exit, if one was found.
    pub way: Option<Vec<Input>>,
}

/// The part of an outcome that is printed. Its field names are the keys of `--json`.
pub trait Findings: serde::Serialize {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()>;

    /// Says why the command fails, if it does.
    fn complaint(&self) -> Option<String>;
}
