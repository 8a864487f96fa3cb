use std::path::PathBuf;

use super::{Failure, tell};
use crate::convert::Format;
use crate::level::Level;

#[derive(Debug, clap::Args)]
pub struct Export {
    /// A pattern or a map
    file: PathBuf,
    /// The file to write: .ron for a game, .json, .tmx for Tiled, or .csv for the collision grid
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(&self) -> Result<(), Failure> {
        let Some(format) = Format::of(&self.output) else {
            let known = Format::ALL.map(Format::extension).join(", .");
            return Err(Failure::Usage(format!(
                "{} must end in one of .{known}",
                self.output.display()
            )));
        };
        for warning in format.export(&Level::load(&self.file)?, &self.output, Some(&self.file))? {
            tell(&format!("warning: {}: {warning}", self.output.display()));
        }
        Ok(())
    }
}
