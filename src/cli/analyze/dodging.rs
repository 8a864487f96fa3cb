//! Whether a ship can dodge a level, and how hard that is.

use std::io::{self, Write};

use super::findings::{Findings, Study};
use crate::cli::common::progress::{frame_bar, show_progress};
use crate::fairness::{
    PRESSURE_FRAMES, Progress, RANKS, SKILLS, Trial, Verdict, affordable_runs, safe_spots, survey,
    way_through,
};
use crate::map::Ship;
use crate::sim::World;

/// How much is to be found out.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// How long the ship must survive.
    pub frames: u32,
    /// How many seeds each model pilot flies. `None` leaves that to the number of bullets.
    pub runs: Option<u32>,
    /// Whether to stop after looking for a way through.
    pub way_only: bool,
}

/// The findings about a ship.
#[derive(serde::Serialize)]
pub struct Dodging {
    frames: u32,
    survivable: &'static str,
    clearance: Option<f32>,
    stuck_at_frame: Option<u32>,
    #[serde(flatten)]
    measures: Option<Measures>,
}

/// The findings that `--way-only` leaves out.
#[derive(serde::Serialize)]
struct Measures {
    safe_spots: Vec<[f32; 2]>,
    unfair_frames: Vec<u32>,
    difficulty: Difficulty,
}

/// How the model pilots fared.
#[derive(serde::Serialize)]
struct Difficulty {
    runs: u32,
    ranks: [f32; RANKS.len()],
    pilots: Vec<Pilot>,
    pressure_frames: u32,
    pressure: Vec<f32>,
}

/// How the model pilot of one skill fared.
#[derive(serde::Serialize)]
struct Pilot {
    skill: &'static str,
    survival: f32,
    hits_per_run: f32,
    survival_by_rank: [f32; RANKS.len()],
}

/// Looks for a way through, and measures the difficulty.
pub fn study(start: &World, ship: &Ship, scope: Scope) -> Study<Dodging> {
    let frames = scope.frames;
    let bar = frame_bar(frames);
    let progress = &|frame: u32| {
        show_progress(&bar, frame);
        true
    };
    let verdict = way_through(start, ship.speed, frames, progress).expect("nothing cancels it");
    let measures = if scope.way_only { None } else { measure(start, ship, scope, progress) };
    bar.finish_and_clear();

    let mut findings =
        Dodging { frames, survivable: "yes", clearance: None, stuck_at_frame: None, measures };
    match verdict {
        Verdict::Found { inputs, clearance_px, .. } => {
            findings.clearance = clearance_px;
            Study { findings, way: Some(inputs) }
        }
        Verdict::NotFound { frame } => {
            findings.survivable = "not found";
            findings.stuck_at_frame = Some(frame);
            Study { findings, way: None }
        }
    }
}

/// Returns `None` if `progress` cancels it.
fn measure(start: &World, ship: &Ship, scope: Scope, progress: Progress<'_>) -> Option<Measures> {
    let frames = scope.frames;
    let survey = survey(start, frames, progress)?;
    let spots = safe_spots(start, &survey, frames, progress)?;
    let runs = scope.runs.unwrap_or(affordable_runs(survey.bullet_frames));
    let trial = Trial { start, ship, frames, runs };
    let at_this_rank = trial.difficulty(progress)?;
    let by_rank = trial.survival_by_rank(progress)?;

    let mut pilots = Vec::new();
    for ((skill, outcome), survival_by_rank) in
        SKILLS.iter().zip(at_this_rank.outcomes).zip(by_rank)
    {
        pilots.push(Pilot {
            skill: skill.name,
            survival: outcome.survival,
            hits_per_run: outcome.hits_per_run,
            survival_by_rank,
        });
    }
    let playfield_corner = start.stage().playfield.min;
    Some(Measures {
        safe_spots: spots.into_iter().map(|spot| (playfield_corner + spot).into()).collect(),
        unfair_frames: survey.unfair_moments.iter().map(|&(frame, _)| frame).collect(),
        difficulty: Difficulty {
            runs,
            ranks: RANKS,
            pilots,
            pressure_frames: PRESSURE_FRAMES,
            pressure: at_this_rank.pressure,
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
            let volleys = unfair_frames.len();
            writeln!(out, "unfair       {volleys} volleys, the first on frame {first}")?;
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
