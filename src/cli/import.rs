use std::io::Write;
use std::path::PathBuf;

use super::play::MoverFlag;
use super::{Failure, tell};
use crate::convert::{self, Format, Note};

#[derive(Debug, clap::Args)]
pub struct Import {
    /// A BulletML pattern, a Tiled map (.tmx, .tmj or .json) or an LDtk project
    file: PathBuf,
    /// The .ron file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Replaces the guess at what collides: a layer, tile property, class or IntGrid value, or none
    ///
    /// It may be given several times. KIND is solid, one-way, hazard or ladder.
    #[arg(long, value_name = "NAME[=KIND]")]
    collision: Vec<String>,
    /// Replaces the guess at how the player moves
    #[arg(long)]
    mover: Option<MoverFlag>,
}

impl Import {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if Format::of(&self.output) != Some(Format::Ron) {
            return Err(Failure::Usage(format!("{} must end in .ron", self.output.display())));
        }
        if self
            .output
            .canonicalize()
            .is_ok_and(|output| self.file.canonicalize().is_ok_and(|file| file == output))
        {
            return Err(Failure::Usage(
                "the import would replace the file that it is made from".into(),
            ));
        }
        let mut import = convert::Import::read(&self.file, self.level.as_deref())?;
        if self.level.is_some() && import.levels.0.is_empty() {
            return Err(Failure::Usage("--level is for an LDtk project".into()));
        }
        if !self.collision.is_empty() {
            import.choose_collision(&self.collision).map_err(Failure::Usage)?;
        }
        import.is_platformer = import
            .is_platformer
            .map(|guess| self.mover.map_or(guess, |mover| matches!(mover, MoverFlag::Platformer)));
        let (document, notes) = import.finish()?;
        crate::file::save_document(&document, &self.output)?;
        for note in notes {
            if let Note::Warning(_) = note {
                tell(&note.to_string())
            } else {
                writeln!(out, "{note}")?
            }
        }
        Ok(())
    }
}
