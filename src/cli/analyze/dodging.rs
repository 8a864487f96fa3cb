//! Whether a ship can dodge a level, and how hard that is.

use std::io::{self, Write};

use super::findings::{Findings, Outcome};
use super::sections::{Hits, Section, sections_of, write_table};
use crate::cli::common::progress::{frame_bar, show_progress};
use crate::fairness::{Cause, PRESSURE_FRAMES, RANKS, SKILLS, Study, Trial, Verdict};
use crate::sim::World;

const MODEL_NOTE: &str = "The three pilots are a model, not calibrated on people.";

/// The findings about a ship.
#[derive(serde::Serialize)]
pub struct Dodging {
    frames: u32,
    survivable: &'static str,
    clearance: Option<f32>,
    stuck_at_frame: Option<u32>,
    controls: Option<&'static str>,
    keys_stuck_at_frame: Option<u32>,
    finished_at_frame: Option<u32>,
    #[serde(flatten)]
    measures: Option<Measures>,
}

/// The findings that `--way-only` leaves out.
#[derive(serde::Serialize)]
struct Measures {
    safe_spots: Vec<[f32; 2]>,
    unfair_frames: Vec<u32>,
    unfair_births: Vec<UnfairBirth>,
    difficulty: Difficulty,
    sections: Vec<Section>,
}

#[derive(serde::Serialize)]
struct UnfairBirth {
    frame: u32,
    emitter: String,
    position: [f32; 2],
    share: f32,
}

/// How the model pilots fared.
#[derive(serde::Serialize)]
struct Difficulty {
    runs: u32,
    ranks: [f32; RANKS.len()],
    pilots: Vec<Pilot>,
    pressure_frames: u32,
    pressure: Vec<f32>,
    /// The share of the runs that finished the level.
    finished: f32,
    #[serde(flatten)]
    hits: Hits,
    note: &'static str,
    /// Whether the level has an end that some runs did not get to.
    #[serde(skip)]
    is_cut_short: bool,
}

/// How the model pilot of one skill fared.
#[derive(serde::Serialize)]
struct Pilot {
    skill: &'static str,
    survival: f32,
    /// Its hits to expect, which JSON has in `hits_by_pilot`.
    #[serde(skip)]
    hits: f32,
    /// Its hits as the simulation counts them.
    hits_per_run: f32,
    survival_by_rank: [f32; RANKS.len()],
    /// The share of its runs in which its lives lasted, where the rules count them.
    cleared: Option<f32>,
}

/// Looks for a way through and, unless that is all that is wanted, measures the difficulty.
pub fn work_out(study: &Study, way_only: bool) -> Outcome<Dodging> {
    let frames = study.trial.frames;
    let bar = frame_bar(frames);
    let progress = &|frame: u32| {
        show_progress(&bar, frame);
        true
    };
    if way_only {
        study.find_way(progress);
    } else {
        study.work_out(progress);
    }
    bar.finish_and_clear();

    let mut findings = Dodging {
        frames,
        survivable: "not found",
        clearance: None,
        stuck_at_frame: None,
        controls: None,
        keys_stuck_at_frame: None,
        finished_at_frame: None,
        measures: Measures::of(study),
    };
    match study.verdict.get().expect("nothing stops the search") {
        Verdict::Found(way) => {
            findings.survivable = "yes";
            findings.clearance = way.clearance_px;
            findings.controls = Some(if way.needs_stick_at.is_some() { "stick" } else { "keys" });
            findings.keys_stuck_at_frame = way.needs_stick_at;
            findings.finished_at_frame = way.finish_frame;
            Outcome { findings, way: Some(way.inputs.clone()) }
        }
        Verdict::NotFound { frame } => {
            findings.stuck_at_frame = Some(*frame);
            Outcome { findings, way: None }
        }
    }
}

impl Measures {
    /// Returns `None` unless the study is complete.
    fn of(study: &Study) -> Option<Self> {
        let spots = study.safe_spots.get()?;
        let trial = &study.trial;
        let playfield_corner = World::new(&trial.level).stage().playfield.min;
        let runs = trial.chosen().runs();
        let mut unfair_births = Vec::new();
        for sudden in trial.chosen().unfair_births() {
            unfair_births.push(UnfairBirth {
                frame: sudden.birth.frame,
                emitter: Cause::Emitter(sudden.birth.emitter).name(&trial.level),
                position: sudden.birth.position.into(),
                share: sudden.runs as f32 / runs as f32,
            });
        }
        let finished = trial.chosen().runs_finished as f32 / runs as f32;
        let pressure = trial.chosen().pressure_by_frame(trial.frames);
        Some(Self {
            safe_spots: spots.iter().map(|&spot| (playfield_corner + spot).into()).collect(),
            unfair_frames: unfair_births.iter().map(|birth| birth.frame).collect(),
            unfair_births,
            difficulty: Difficulty {
                runs: *study.seeds.get()?,
                ranks: RANKS,
                pilots: (0..SKILLS.len()).map(|skill| Pilot::of(trial, skill)).collect(),
                pressure_frames: PRESSURE_FRAMES,
                pressure,
                finished,
                hits: Hits::of_whole_level(study),
                note: MODEL_NOTE,
                is_cut_short: finished < 1.0 && trial.level.map().scrolling().is_some(),
            },
            sections: sections_of(study),
        })
    }
}

impl Pilot {
    fn of(trial: &Trial, skill: usize) -> Self {
        let survival_at = |rank: f32| {
            let outcomes = trial.tally(rank).outcomes[skill];
            outcomes.share(outcomes.flawless)
        };
        let outcomes = trial.chosen().outcomes[skill];
        let hits = trial.chosen().hits.of_skill(skill).unwrap_or_default();
        Self {
            skill: SKILLS[skill].name,
            survival: outcomes.share(outcomes.flawless),
            hits,
            hits_per_run: outcomes.touches as f32 / outcomes.runs as f32,
            survival_by_rank: RANKS.map(survival_at),
            cleared: trial.level.map().player.rules.lives.map(|_| outcomes.share(outcomes.cleared)),
        }
    }
}

impl Findings for Dodging {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "way through  {}, over {} frames", self.survivable, self.frames)?;
        if let Some(frame) = self.finished_at_frame {
            writeln!(out, "finished     on frame {frame}, and nothing after that is studied")?;
        }
        if let Some(frame) = self.keys_stuck_at_frame {
            writeln!(
                out,
                "controls     it needs a stick: no attempt with keys got past frame {frame}"
            )?;
        }
        if let Some(clearance_px) = self.clearance {
            writeln!(out, "clearance    {clearance_px:.1} px at its narrowest")?;
        }
        let Some(Measures { safe_spots, unfair_frames, difficulty, sections, .. }) = &self.measures
        else {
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
        for Pilot { skill, survival, hits, cleared, .. } in &difficulty.pilots {
            write!(
                out,
                "{skill:12} survives {:.0}% of {} runs, with {hits:.1} hits in the mean",
                survival * 100.0,
                difficulty.runs
            )?;
            match cleared {
                Some(share) => writeln!(out, "; its lives last in {:.0}%", share * 100.0)?,
                None => writeln!(out)?,
            }
        }
        write_table(out, sections, &difficulty.hits)?;
        if difficulty.is_cut_short {
            writeln!(
                out,
                "The stage goes on after frame {}. A larger --frames covers the rest.",
                self.frames
            )?;
        }
        writeln!(out, "{MODEL_NOTE}")
    }

    fn complaint(&self) -> Option<String> {
        self.stuck_at_frame.map(|frame| format!("no way was found past frame {frame}"))
    }
}
