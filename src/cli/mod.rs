//! The headless commands, one file for each.

mod analyze;
mod check;
mod export;
mod import;
mod play;
mod render;
mod sim;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::draw::Art;
use crate::file::Error;
use crate::level::Scene;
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

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    File(Error),
    Usage(String),
    Output(io::Error),
    /// The causes have been printed already.
    Reported,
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

impl Arguments {
    /// Exits with a usage error for a word that is more likely a misspelt command than a file.
    pub fn from_command_line() -> Self {
        let arguments = Self::parse();
        let mut usage = Self::command();
        let word = arguments
            .files
            .first()
            .filter(|path| !path.exists() && path.extension().is_none())
            .and_then(|path| path.to_str());
        if let Some(meant) = word.and_then(|word| {
            nearest_name(word, usage.get_subcommands().map(clap::Command::get_name))
        }) {
            let message = format!("there is no such command or file: did you mean `{meant}`?");
            usage.error(clap::error::ErrorKind::InvalidSubcommand, message).exit();
        }
        arguments
    }
}

impl Command {
    pub fn run(&self) -> ExitCode {
        let mut out = io::BufWriter::new(io::stdout().lock());
        let outcome = match self {
            Self::Check(check) => check.run(&mut out),
            Self::Sim(sim) => sim.run(&mut out),
            Self::Analyze(analyze) => analyze.run(&mut out),
            Self::Export(export) => export.run(),
            Self::Import(import) => import.run(&mut out),
            Self::Render(render) => render.run(),
        };
        match outcome.and_then(|()| Ok(out.flush()?)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Err(Failure::Usage(cause)) => {
                tell(&format!("error: {cause}"));
                return ExitCode::from(2);
            }
            Err(Failure::Output(error)) => {
                tell(&format!("error: cannot write the output: {error}"))
            }
            Err(Failure::File(error)) => tell_error(&error),
            Err(Failure::Reported) => {}
        }
        ExitCode::FAILURE
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}

fn tell_error(error: &Error) {
    tell(&format!("error: {error}"));
    error.excerpt().into_iter().flat_map(str::lines).for_each(|line| tell(&format!("    {line}")));
}

/// Warns of each image that cannot be read. A level plays the same without them.
fn art_of(scene: &Scene) -> Art {
    let art = Art::of_scene(scene);
    art.all_failures().for_each(|(_, error)| tell(&format!("warning: {error}")));
    art
}
