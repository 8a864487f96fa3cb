//! What all the runs at one rank add up to.

use std::collections::BTreeMap;

use super::births::Birth;
use super::blame::Cause;
use super::estimate::Estimate;
use super::pilot::SKILLS;
use super::run::{Encounter, Hit, Run};
use super::sections::Sections;
use crate::fairness::moment::Moment;
use crate::math::{FRAMES_PER_SECOND, Vec2};

/// Pressure is averaged over spans of this many frames.
pub const PRESSURE_FRAMES: u32 = 15;
/// A birth is unfair if it is too near in at least this share of the runs.
const UNFAIR_SHARE: f32 = 0.25;
/// The hardest moment is the middle of the most hits that fall this near to each other.
const HARDEST_FRAMES: u32 = FRAMES_PER_SECOND;
/// No further run's hits are kept one by one once there are this many. They are still counted.
const MAX_KEPT_HITS: usize = 20_000;

/// How the pilot of one skill has fared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcomes {
    pub runs: u32,
    /// The runs without a hit.
    pub flawless: u32,
    /// The runs in which its lives did not run out.
    pub cleared: u32,
    /// The hits of all its runs, as the simulation counts them.
    pub touches: u64,
}

impl Outcomes {
    /// Expresses some of its runs as a share of all.
    pub fn share(self, runs: u32) -> f32 {
        runs as f32 / self.runs.max(1) as f32
    }
}

/// How the pilots have fared in one section.
#[derive(Clone, Debug, Default)]
pub struct SectionTally {
    /// The hits, over the runs that met it.
    pub hits: Estimate,
    causes: BTreeMap<Cause, u32>,
    /// The runs whose lives first ran out here.
    pub runs_lost: u32,
    /// When the first run that met it did so.
    pub encounter: Option<Encounter>,
    pub hardest: Option<Peak>,
}

impl SectionTally {
    /// Each cause with its share of the hits, from the greatest.
    pub fn causes(&self) -> Vec<(Cause, f32)> {
        let total: u32 = self.causes.values().sum();
        let share_of = |(&cause, &hits): (&Cause, &u32)| (cause, hits as f32 / total as f32);
        let mut causes: Vec<(Cause, f32)> = self.causes.iter().map(share_of).collect();
        causes.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        causes
    }
}

/// The second in which the pilots take most of a section's hits.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    /// The hit in the middle of them.
    pub middle: Hit,
    /// Where the ships were, in the mean.
    pub position: Vec2,
    /// How many of them there are in a run.
    pub hits_per_run: f32,
}

/// A birth that was too near in some of the runs.
#[derive(Clone, Copy, Debug)]
pub struct SuddenBirth {
    /// How it was in the first of those.
    pub birth: Birth,
    pub runs: u32,
}

/// The sum of the runs at one rank.
#[derive(Debug, Default)]
pub struct Tally {
    /// For each of [`SKILLS`].
    pub outcomes: [Outcomes; SKILLS.len()],
    /// The hits of a whole run.
    pub hits: Estimate,
    /// The runs that finished the level in time.
    pub runs_finished: u32,
    pub sections: Vec<SectionTally>,
    /// The hits of the first `kept_runs`, in order of their moments.
    pub kept_hits: Vec<Hit>,
    pub kept_runs: u32,
    sudden_births: BTreeMap<Moment, SuddenBirth>,
    /// The sum of the pressure in each span of [`PRESSURE_FRAMES`], from frame 1.
    pressure_by_frame: Vec<f32>,
    /// The sum of the pressure in each such span of the stage, and the number of frames in that sum.
    pressure_by_moment: BTreeMap<Moment, (f32, u32)>,
}

impl Tally {
    pub fn new(sections: &Sections) -> Self {
        Self { sections: vec![SectionTally::default(); sections.all.len()], ..Self::default() }
    }

    /// The number of runs of all pilots together.
    pub fn runs(&self) -> u32 {
        self.outcomes.iter().map(|outcomes| outcomes.runs).sum()
    }

    /// Counts a run of the pilot with this index in [`SKILLS`].
    pub fn add(&mut self, skill: usize, run: &Run) {
        let first_loss = run.hits.iter().find(|hit| hit.is_fatal);
        let outcomes = &mut self.outcomes[skill];
        outcomes.runs += 1;
        outcomes.flawless += u32::from(run.hits.is_empty());
        outcomes.cleared += u32::from(first_loss.is_none());
        outcomes.touches += run.touches;
        self.hits.add(skill, run.hits.len());
        self.runs_finished += u32::from(run.is_finished);
        if let Some(hit) = first_loss {
            self.sections[hit.section].runs_lost += 1;
        }
        self.add_to_sections(skill, run);
        self.add_pressure(run);
        for &birth in &run.sudden_births {
            let first = SuddenBirth { birth, runs: 0 };
            self.sudden_births.entry(birth.moment).or_insert(first).runs += 1;
        }
        if self.kept_hits.len() < MAX_KEPT_HITS {
            self.keep_hits(&run.hits);
        }
    }

    fn add_to_sections(&mut self, skill: usize, run: &Run) {
        let mut hits = vec![0; self.sections.len()];
        for hit in &run.hits {
            hits[hit.section] += 1;
            *self.sections[hit.section].causes.entry(hit.cause).or_default() += 1;
        }
        let terrain = self.sections.len() - 1;
        for (index, section) in self.sections.iter_mut().enumerate() {
            let encounter = run.encounters.get(&index).copied();
            section.encounter = section.encounter.or(encounter);
            if encounter.is_some() || index == terrain {
                section.hits.add(skill, hits[index]);
            }
        }
    }

    fn add_pressure(&mut self, run: &Run) {
        let spans = run.frames.chunks(PRESSURE_FRAMES as usize);
        self.pressure_by_frame.resize(self.pressure_by_frame.len().max(spans.len()), 0.0);
        for (sum, span) in self.pressure_by_frame.iter_mut().zip(spans) {
            *sum += span.iter().map(|frame| frame.pressure).sum::<f32>();
        }
        for frame in &run.frames {
            let span = frame.moment.rounded_down(PRESSURE_FRAMES);
            let (sum, count) = self.pressure_by_moment.entry(span).or_default();
            *sum += frame.pressure;
            *count += 1;
        }
    }

    /// Keeps a run's hits, and finds each section's hardest moment anew.
    fn keep_hits(&mut self, hits: &[Hit]) {
        self.kept_runs += 1;
        self.kept_hits.extend(hits);
        self.kept_hits.sort_by_key(|hit| hit.moment);
        let mut by_section: BTreeMap<usize, Vec<Hit>> = BTreeMap::new();
        for &hit in &self.kept_hits {
            by_section.entry(hit.section).or_default().push(hit);
        }
        for (section, hits) in by_section {
            self.sections[section].hardest = Some(peak_of(&hits, self.kept_runs));
        }
    }

    /// The hardest of all the sections' hardest moments, unless no pilot was hit.
    pub fn hardest(&self) -> Option<Peak> {
        let peaks = self.sections.iter().filter_map(|section| section.hardest);
        peaks.max_by(|a, b| a.hits_per_run.total_cmp(&b.hits_per_run))
    }

    /// The births that leave no time to react where the pilots tend to be, in order.
    pub fn unfair_births(&self) -> Vec<SuddenBirth> {
        let least_runs = UNFAIR_SHARE * self.runs() as f32;
        let is_common = |sudden: &&SuddenBirth| sudden.runs as f32 >= least_runs;
        let mut unfair: Vec<_> = self.sudden_births.values().filter(is_common).copied().collect();
        unfair.sort_by_key(|sudden| sudden.birth.frame);
        unfair
    }

    /// For each span of [`PRESSURE_FRAMES`] within `frames`, the share of their moves that looked like a hit
    /// to the pilots. One who has finished feels none.
    pub fn pressure_by_frame(&self, frames: u32) -> Vec<f32> {
        let share_in = |span: u32| {
            let span_frames = PRESSURE_FRAMES.min(frames - span * PRESSURE_FRAMES);
            let sum = self.pressure_by_frame.get(span as usize).copied().unwrap_or(0.0);
            sum / (self.runs() * span_frames) as f32
        };
        (0..frames.div_ceil(PRESSURE_FRAMES)).map(share_in).collect()
    }

    /// The same for each such span of the stage, over the pilots who were in it.
    #[cfg(feature = "editor")]
    pub fn pressure_by_moment(&self) -> impl Iterator<Item = (Moment, f32)> {
        self.pressure_by_moment.iter().map(|(&span, &(sum, count))| (span, sum / count as f32))
    }
}

/// Finds the densest second of some hits, which are in order of their moments. There is at least one.
fn peak_of(hits: &[Hit], runs: u32) -> Peak {
    let mut densest = &hits[..1];
    let mut first = 0;
    for (last, hit) in hits.iter().enumerate() {
        while hits[first].moment.frames_from(hit.moment).is_none_or(|gap| gap > HARDEST_FRAMES) {
            first += 1;
        }
        if last - first >= densest.len() {
            densest = &hits[first..=last];
        }
    }
    let count = densest.len() as f32;
    Peak {
        middle: densest[densest.len() / 2],
        position: densest.iter().map(|hit| hit.position).sum::<Vec2>() / count,
        hits_per_run: count / runs as f32,
    }
}
