use std::io::Write;
use std::path::PathBuf;

use super::{Failure, art_of, tell_error};
use crate::level::Level;

#[derive(Debug, clap::Args)]
pub struct Check {
    /// A map's pattern files and images are checked with it
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for file in &self.files {
            match Level::load(file) {
                // A closed pipe must not hide a later file's failure from the exit status.
                Ok(level) => {
                    art_of(&level.0);
                    writeln!(out, "{}: ok", file.display()).and_then(|()| out.flush()).ok();
                }
                Err(error) => {
                    tell_error(&error);
                    outcome = Err(Failure::Reported);
                }
            }
        }
        outcome
    }
}
