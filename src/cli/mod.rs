//! The commands that run without a window, one file for each.

mod analyze;
mod check;
mod common;
mod export;
mod import;
mod render;
mod sim;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use common::failure::Failure;
pub use common::messages::tell;

use crate::schema::nearest_name;

/// Design bullet patterns and tile levels while they play.
///
/// Without a command, opens the editor.
#[derive(Debug, Parser)]
#[command(name = "curtainfire", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Patterns and maps to open in the editor
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Validate patterns, maps and exports
    Check(check::Check),
    /// Run a pattern or a map without a window
    Sim(sim::Sim),
    /// Tell whether a ship can dodge it and how hard that is, or where a hero can get to
    Analyze(analyze::Analyze),
    /// Write one self-contained file for a game to load
    Export(export::Export),
    /// Turn a BulletML, Tiled or LDtk file into a pattern or a map
    Import(import::Import),
    /// Draw a frame as a PNG, or many as a looping GIF, without a GPU or a display
    Render(render::Render),
}

impl Arguments {
    /// Parses the program's arguments. Exits with a usage error if they are wrong, or if the first
    /// is more likely a misspelt command than a file.
    pub fn from_command_line() -> Self {
        let arguments = Self::parse();
        let mut usage = Self::command();
        let commands = usage.get_subcommands().map(clap::Command::get_name);
        if let Some(word) = arguments.bare_word()
            && let Some(meant) = nearest_name(word, commands)
        {
            let message = format!("there is no such command or file: did you mean `{meant}`?");
            usage.error(clap::error::ErrorKind::InvalidSubcommand, message).exit();
        }
        arguments
    }

    /// Returns the first file's name, if it has no extension and there is no such file.
    fn bare_word(&self) -> Option<&str> {
        let path = self.files.first()?;
        if path.exists() || path.extension().is_some() {
            return None;
        }
        path.to_str()
    }
}

impl Command {
    /// Runs the command, with its results on stdout and its messages on stderr.
    pub fn run(&self) -> ExitCode {
        let mut out = io::BufWriter::new(io::stdout().lock());
        match self.run_into(&mut out) {
            Ok(()) => ExitCode::SUCCESS,
            Err(failure) => failure.report(),
        }
    }

    fn run_into(&self, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Check(check) => check.run(out)?,
            Self::Sim(sim) => sim.run(out)?,
            Self::Analyze(analyze) => analyze.run(out)?,
            Self::Export(export) => export.run()?,
            Self::Import(import) => import.run(out)?,
            Self::Render(render) => render.run()?,
        }
        Ok(out.flush()?)
    }
}
