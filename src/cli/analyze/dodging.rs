use std::io::{self, Write};

use super::{Analyze, Findings};
use crate::cli::play::{progress_bar, show_progress};
use crate::fairness::{
    PRESSURE_FRAMES, Progress, RANKS, SKILLS, Trial, Verdict, affordable_runs, safe_spots, survey,
    way_through,
};
use crate::map::Ship;
use crate::sim::{Input, World};

#[derive(serde::Serialize)]
pub struct Dodging {
    frames: u32,
    survivable: &'static str,
    clearance: Option<f32>,
    stuck_at_frame: Option<u32>,
    #[serde(flatten)]
    measures: Option<Measures>,
}

#[derive(serde::Serialize)]
struct Measures {
    safe_spots: Vec<[f32; 2]>,
    unfair_frames: Vec<u32>,
    difficulty: Model,
}

#[derive(serde::Serialize)]
struct Model {
    runs: u32,
    ranks: [f32; RANKS.len()],
    pilots: Vec<Pilot>,
    pressure_frames: u32,
    pressure: Vec<f32>,
}

#[derive(serde::Serialize)]
struct Pilot {
    skill: &'static str,
    survival: f32,
    hits_per_run: f32,
    survival_by_rank: [f32; RANKS.len()],
}

/// Also returns the way through.
pub fn study(start: &World, ship: &Ship, flags: &Analyze) -> (Dodging, Option<Vec<Input>>) {
    let frames = flags.frames;
    let bar = progress_bar(flags.frames, true);
    let progress = &|frame: u32| {
        show_progress(&bar, frame);
        true
    };
    let verdict = way_through(start, ship.speed, frames, progress).expect("nothing cancels it");
    let measures = if flags.way_only { None } else { measure(start, ship, flags, progress) };
    bar.finish_and_clear();
    let (survivable, clearance, stuck_at_frame, inputs) = match verdict {
        Verdict::NotFound { frame } => ("not found", None, Some(frame), None),
        Verdict::Found { inputs, clearance_px, .. } => ("yes", clearance_px, None, Some(inputs)),
    };
    (Dodging { frames, survivable, clearance, stuck_at_frame, measures }, inputs)
}

fn measure(
    start: &World,
    ship: &Ship,
    &Analyze { frames, runs, .. }: &Analyze,
    progress: Progress<'_>,
) -> Option<Measures> {
    let survey = survey(start, frames, progress)?;
    let safe = safe_spots(start, &survey, frames, progress)?;
    let trial =
        Trial { start, ship, frames, runs: runs.unwrap_or(affordable_runs(survey.bullet_frames)) };
    let here = trial.difficulty(progress)?;
    let by_rank = trial.survival_by_rank(progress)?;
    let pilots = SKILLS.iter().zip(here.outcomes).zip(by_rank).map(
        |((skill, outcome), survival_by_rank)| Pilot {
            skill: skill.name,
            survival: outcome.survival,
            hits_per_run: outcome.hits_per_run,
            survival_by_rank,
        },
    );
    Some(Measures {
        safe_spots: safe.into_iter().map(|spot| (start.stage().field.min + spot).into()).collect(),
        unfair_frames: survey.ambushes.iter().map(|&(frame, _)| frame).collect(),
        difficulty: Model {
            runs: trial.runs,
            ranks: RANKS,
            pilots: pilots.collect(),
            pressure_frames: PRESSURE_FRAMES,
            pressure: here.pressure,
        },
    })
}

impl Findings for Dodging {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "way through  {}, over {} frames", self.survivable, self.frames)?;
        if let Some(clearance_px) = self.clearance {
            writeln!(out, "clearance    {clearance_px:.1} px at its narrowest")?;
        }
        let Some(Measures { safe_spots, unfair_frames, difficulty }) = &self.measures else {
            return Ok(());
        };
        if let Some(first) = unfair_frames.first() {
            writeln!(
                out,
                "unfair       {} volleys, the first on frame {first}",
                unfair_frames.len()
            )?;
        }
        match safe_spots.last() {
            Some([x, y]) => writeln!(out, "safe spots   {}, such as {x},{y}", safe_spots.len())?,
            None => writeln!(out, "safe spots   none found")?,
        }
        for Pilot { skill, survival, hits_per_run, .. } in &difficulty.pilots {
            writeln!(
                out,
                "{skill:12} survives {:.0}% of {} runs, with {hits_per_run:.1} hits in the mean",
                survival * 100.0,
                difficulty.runs
            )?;
        }
        writeln!(out, "The three pilots are a model, not calibrated on people.")
    }

    fn complaint(&self) -> Option<String> {
        self.stuck_at_frame.map(|frame| format!("no way was found past frame {frame}"))
    }
}
