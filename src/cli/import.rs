//! `import`: turns another program's file into a pattern, a map or a project, and prints the report.

use std::io::Write;
use std::path::PathBuf;

use super::common::failure::Failure;
use super::common::messages::warn;
use super::common::play::MoverFlag;
use crate::convert::{self, Format, Levels, Note, project_files};
use crate::file::{resolved, save_document, save_together};

#[derive(Debug, clap::Args)]
pub struct Import {
    /// A BulletML pattern, a Tiled map (.tmx, .tmj or .json), a Tiled .world or an LDtk project
    file: PathBuf,
    /// The .ron file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Make a project of every level, with a file for each room beside OUT
    #[arg(long, conflicts_with = "level")]
    world: bool,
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
        let levels = match &self.level {
            Some(name) => Levels::Named(name.clone()),
            None if self.world => Levels::All,
            None => Levels::First,
        };
        let mut import = convert::Import::read(&self.file, &levels)?;
        import.check_not_an_input(&self.output)?;
        self.replace_guesses(&mut import)?;
        let (document, notes) = import.finish()?;
        if let Some(project) = document.project() {
            let files = project_files(project, &resolved(&self.output));
            for (file, _) in &files {
                import.check_not_an_input(file)?;
            }
            save_together(&files)?;
        } else {
            save_document(&document, &self.output)?;
        }
        for note in notes {
            match note {
                Note::Warning(text) => warn(text),
                _ => writeln!(out, "{note}")?,
            }
        }
        Ok(())
    }

    fn replace_guesses(&self, import: &mut convert::Import) -> Result<(), Failure> {
        if self.level.is_some() && import.level_names.is_empty() {
            return Err(Failure::Usage("--level is for an LDtk project".into()));
        }
        if !self.collision.is_empty() {
            import.choose_collision(&self.collision).map_err(Failure::Usage)?;
        }
        if self.world && !import.is_world() {
            return Err(Failure::Usage("--world is for maps, and this is a pattern".into()));
        }
        if let Some(mover) = self.mover {
            import.choose_mover(matches!(mover, MoverFlag::Platformer));
        }
        Ok(())
    }
}
