//! `analyze`: the dodging of a ship, or the reach of a platformer hero.

mod dodging;
mod findings;
mod jumping;
mod sections;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use findings::{Findings, Outcome};

use super::common::failure::Failure;
use super::common::messages::tell;
use super::common::play::Play;
use crate::collision::broad::BroadPhase;
use crate::fairness::{Study, Trial};
use crate::file::write_safely;
use crate::map::PlayerMover;
use crate::sim::{Replay, World};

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
    /// An earlier version of the file, to see where it has become easier or harder
    #[arg(long, value_name = "OLD", conflicts_with = "way_only")]
    compare: Option<PathBuf>,
    #[command(flatten)]
    play: Play,
}

impl Analyze {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if self.play.has_input() {
            return Err(Failure::Usage(
                "analyze finds its own input, so it takes no --input, --replay or --free-flight"
                    .into(),
            ));
        }
        let playback = self.play.start(BroadPhase::Auto, self.save_replay.as_deref())?;
        let start = &playback.snapshot.world;
        let baseline = self.compare.as_deref().map(|old| self.baseline(old, start)).transpose()?;
        let Some(trial) = Trial::new(&start.level, start.options, self.frames) else {
            return self.report(start, jumping::study(start), out);
        };
        let study = Study::new(Arc::new(trial), baseline);
        if let Some(runs) = self.runs {
            study.seeds.get_or_init(|| runs);
        }
        self.report(start, dodging::work_out(&study, self.way_only), out)
    }

    /// Readies the trial of the file to compare with.
    fn baseline(&self, old: &Path, start: &World) -> Result<Arc<Trial>, Failure> {
        let level = self.play.load(old, self.save_replay.as_deref())?;
        let is_ship = matches!(start.level.map().player.mover, PlayerMover::Ship(_));
        match Trial::new(&level, start.options, self.frames) {
            Some(trial) if is_ship => Ok(Arc::new(trial)),
            _ => Err(Failure::Usage("--compare is for two levels whose player is a ship".into())),
        }
    }

    /// Saves the way that was found and prints the findings. It fails if a way is wanting.
    fn report(
        &self,
        start: &World,
        outcome: Outcome<impl Findings>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let Outcome { findings, way } = outcome;
        if let Some(path) = &self.save_replay
            && let Some(inputs) = way
        {
            let replay = Replay::record(&start.level, start.options, inputs);
            write_safely(path, replay.to_ron().as_bytes())?;
        }
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&findings).map_err(io::Error::from)?)?;
        } else {
            findings.write_for_people(out)?;
        }
        let Some(complaint) = findings.complaint() else { return Ok(()) };
        out.flush()?;
        tell(&complaint);
        Err(Failure::Reported)
    }
}
