//! `export`: writes a level for a game, another engine or Tiled.

use std::path::PathBuf;

use super::common::failure::Failure;
use super::common::load::load_level;
use super::common::messages::warn;
use crate::convert::Format;

#[derive(Debug, clap::Args)]
pub struct Export {
    /// A pattern, a map or a project
    file: PathBuf,
    /// The file to write: .ron for a game, .json, .tmx for Tiled, or .csv for the collision grid
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(&self) -> Result<(), Failure> {
        let output = self.output.display();
        let Some(format) = Format::of(&self.output) else {
            let known = Format::ALL.map(Format::extension).join(", .");
            return Err(Failure::Usage(format!("{output} must end in one of .{known}")));
        };
        let level = load_level(&self.file)?;
        let warnings = format.export(&level, &self.output, Some(&self.file), |_| Ok(()))?;
        for warning in warnings {
            warn(format!("{output}: {warning}"));
        }
        Ok(())
    }
}
