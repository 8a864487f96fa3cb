//! The ways in which a command can fail, and the exit status of each.

use std::io;
use std::process::ExitCode;

use super::messages::{tell, tell_error};
use crate::file::Error;

/// The exit status for bad usage, which clap gives too.
const USAGE_STATUS: u8 = 2;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// A file could not be read, used or written.
    File(Error),
    /// The flags do not suit each other or the file.
    Usage(String),
    /// The results could not be produced or printed.
    Output(io::Error),
    /// The causes have been printed already.
    Reported,
}

impl Failure {
    /// Prints the cause, and returns the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            // The reader has seen all that it wants, as `head` does.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Output(error) => {
                tell(&format!("error: cannot write the output: {error}"));
                ExitCode::FAILURE
            }
            Self::Usage(cause) => {
                tell(&format!("error: {cause}"));
                ExitCode::from(USAGE_STATUS)
            }
            Self::File(error) => {
                tell_error(&error);
                ExitCode::FAILURE
            }
            Self::Reported => ExitCode::FAILURE,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::File(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
