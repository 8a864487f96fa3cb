//! Errors and warnings, which go to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use crate::file::Error;

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Prints a warning of one line.
pub fn warn(warning: impl Display) {
    tell(&format!("warning: {warning}"));
}

/// Prints an error, with the excerpt of its file under it.
pub fn tell_error(error: &Error) {
    tell(&format!("error: {error}"));
    for line in error.excerpt().unwrap_or_default().lines() {
        tell(&format!("    {line}"));
    }
}
