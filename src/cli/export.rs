use std::path::PathBuf;

use super::{Failure, tell};
use crate::file::{Scene, Source};

#[derive(Debug, clap::Args)]
pub struct Export {
    /// A pattern or a map
    file: PathBuf,
    /// The .ron file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(&self) -> Result<(), Failure> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            return Err(Failure::Usage(format!("{} must end in .ron", self.output.display())));
        }
        if let Some(warning) =
            Scene::read(&Source::read(&self.file)?)?.export(&self.output, Some(&self.file))?
        {
            tell(&format!("warning: {}: {warning}", self.output.display()));
        }
        Ok(())
    }
}
