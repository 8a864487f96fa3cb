//! `analyze`: the dodging of a ship, or the reach of a platformer hero.

mod dodging;
mod jumping;

use std::io::{self, Write};
use std::path::PathBuf;

use super::play::Play;
use super::{Failure, tell};
use crate::collision::broad::BroadPhase;
use crate::file::{resolved, write_safely};
use crate::map::PlayerMover;
use crate::sim::{Input, Replay};

#[derive(Debug, clap::Args)]
#[command(mut_arg("input", |flag| flag.hide(true)), mut_arg("replay", |flag| flag.hide(true)))]
pub struct Analyze {
    /// How many frames a ship must survive; there are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    frames: u32,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the way through or to the exit, if one is found, as a replay
    #[arg(long, value_name = "OUT", conflicts_with = "fixed_rand")]
    save_replay: Option<PathBuf>,
    /// How many seeds each model pilot flies [default: 4 to 24, fewer in a dense pattern]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: Option<u32>,
    /// Look only for a way through, which is much quicker
    #[arg(long, conflicts_with = "runs")]
    way_only: bool,
    #[command(flatten)]
    play: Play,
}

/// What `--json` prints.
trait Findings: serde::Serialize {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()>;
    /// Why the check fails, if it does.
    fn complaint(&self) -> Option<String>;
}

impl Analyze {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if self.play.has_input() {
            return Err(Failure::Usage(
                "analyze finds its own input, so it takes no --input, --replay or --free-flight"
                    .into(),
            ));
        }
        let start = self.play.start(BroadPhase::Auto)?.0.world;
        if self.save_replay.as_ref().is_some_and(|path| resolved(path) == resolved(&self.play.file))
        {
            return Err(Failure::Usage(
                "the replay would replace the file that it is made from".into(),
            ));
        }
        let save = |inputs: Option<Vec<Input>>| match (&self.save_replay, inputs) {
            (Some(path), Some(inputs)) => write_safely(
                path,
                Replay::record(&start.level, start.options, inputs).to_ron().as_bytes(),
            ),
            _ => Ok(()),
        };
        match &start.scene().map.player.mover {
            PlayerMover::Ship(ship) => {
                let (findings, inputs) = dodging::study(&start, ship, self);
                save(inputs)?;
                self.print(&findings, out)
            }
            PlayerMover::Platformer(hero) => {
                let (findings, inputs) = jumping::study(&start, hero);
                save(inputs)?;
                self.print(&findings, out)
            }
        }
    }

    fn print(&self, findings: &impl Findings, out: &mut impl Write) -> Result<(), Failure> {
        if self.json {
            writeln!(out, "{}", serde_json::to_string(findings).map_err(io::Error::from)?)?;
        } else {
            findings.write_for_people(out)?;
        }
        let Some(complaint) = findings.complaint() else { return Ok(()) };
        out.flush()?;
        tell(&complaint);
        Err(Failure::Reported)
    }
}
