use std::io::{self, Write};
use std::path::PathBuf;

use super::play::{Play, progress_bar, show_progress};
use super::{Failure, tell};
use crate::collision::broad::BroadPhase;
use crate::fairness::{Verdict, safe_spots, survey, way_through};
use crate::file::write_safely;
use crate::map::PlayerMover;
use crate::sim::Replay;

#[derive(Debug, clap::Args)]
#[command(mut_arg("input", |flag| flag.hide(true)), mut_arg("replay", |flag| flag.hide(true)))]
pub struct Analyze {
    /// How many frames to survive; there are 60 in a second
    #[arg(long, value_name = "N", conflicts_with_all = ["input", "replay", "free_flight"])]
    frames: u32,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the way through, if one is found, as a replay
    #[arg(long, value_name = "OUT", conflicts_with = "fixed_rand")]
    save_replay: Option<PathBuf>,
    #[command(flatten)]
    play: Play,
}

#[derive(serde::Serialize)]
struct Findings {
    frames: u32,
    survivable: &'static str,
    clearance: Option<f32>,
    stuck_at_frame: Option<u32>,
    safe_spots: Vec<[f32; 2]>,
    unfair_frames: Vec<u32>,
}

impl Analyze {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let start = self.play.start(BroadPhase::Auto)?.0.world;
        let PlayerMover::Ship(ship) = &start.scene().map.player.mover else {
            return Err(Failure::Usage(
                "analyze flies a ship, and this map has a platformer hero".into(),
            ));
        };
        if self.save_replay.as_ref().is_some_and(|path| {
            crate::file::resolved(path) == crate::file::resolved(&self.play.file)
        }) {
            return Err(Failure::Usage(
                "the replay would replace the file that it is made from".into(),
            ));
        }
        let bar = progress_bar(self.frames, true);
        let progress = &|frame: u32| {
            show_progress(&bar, frame);
            true
        };
        let verdict =
            way_through(&start, ship.speed, self.frames, progress).expect("nothing cancels it");
        let survey = survey(&start, self.frames, progress).expect("nothing cancels it");
        let safe = safe_spots(&start, &survey, self.frames, progress).expect("nothing cancels it");
        let safe_spots =
            safe.into_iter().map(|spot| (start.progress.field.min + spot).into()).collect();
        let unfair_frames = survey.ambushes.iter().map(|&(frame, _)| frame).collect();
        bar.finish_and_clear();

        let (survivable, clearance, stuck_at_frame) = match verdict {
            Verdict::NotFound { frame } => ("not found", None, Some(frame)),
            Verdict::Found { inputs, clearance_px, .. } => {
                if let Some(path) = &self.save_replay {
                    write_safely(
                        path,
                        Replay::record(&start.level, start.options, inputs).to_ron().as_bytes(),
                    )?;
                }
                ("yes", clearance_px, None)
            }
        };
        let findings = Findings {
            frames: self.frames,
            survivable,
            clearance,
            stuck_at_frame,
            safe_spots,
            unfair_frames,
        };
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&findings).map_err(io::Error::from)?)?;
        } else {
            findings.write_for_people(out)?;
        }
        let Some(frame) = stuck_at_frame else {
            return Ok(());
        };
        out.flush()?;
        tell(&format!("no way was found past frame {frame}"));
        Err(Failure::Reported)
    }
}

impl Findings {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "way through  {}, over {} frames", self.survivable, self.frames)?;
        if let Some(clearance_px) = self.clearance {
            writeln!(out, "clearance    {clearance_px:.1} px at its narrowest")?;
        }
        if let Some(first) = self.unfair_frames.first() {
            writeln!(
                out,
                "unfair       {} volleys, the first on frame {first}",
                self.unfair_frames.len()
            )?;
        }
        match self.safe_spots.last() {
            Some([x, y]) => {
                writeln!(out, "safe spots   {}, such as {x},{y}", self.safe_spots.len())
            }
            None => writeln!(out, "safe spots   none found"),
        }
    }
}
