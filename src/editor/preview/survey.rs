//! The measurements of each frame of the timeline, as the window sees them while they come in.

use std::time::{Duration, Instant};

use crate::fairness::leading_enemy;
use crate::sim::{Id, LevelEdit, Stance, World};

/// Samples from before an edit are shown for this long, so that charts do not flicker in a drag.
const GRACE: Duration = Duration::from_millis(250);

/// The measurements of one frame, under the chosen broad phase.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// The emitters that fired, as indices into the program's, in rising order.
    pub fired: Vec<u32>,
    /// The addresses of the steps that enemies began, and of the signals that were sent.
    pub steps: Vec<u32>,
    /// The phase of the first enemy that has several, or is a boss.
    pub boss: Option<BossPhase>,
    pub has_hit_player: bool,
    /// What the stage's clock shows.
    pub clock: u32,
    pub bullets: u32,
    pub pair_tests: u64,
    pub contacts: u32,
    pub milliseconds: f32,
}

/// The phase that a boss is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BossPhase {
    pub enemy: Id,
    /// An index into its type's phases.
    pub phase: u32,
    pub stance: Stance,
}

/// A sample for each frame from frame 1.
#[derive(Debug, Default)]
pub struct Survey {
    samples: Vec<Sample>,
    /// How many of them are of the present run. The rest are from before an edit.
    current: usize,
    /// When an edit last outdated any.
    outdated_at: Option<Instant>,
    has_stopped_short: bool,
}

impl Survey {
    /// Returns the samples that a chart may show.
    pub fn to_show(&self) -> &[Sample] {
        let is_in_grace = self.outdated_at.is_some_and(|then| then.elapsed() < GRACE);
        if is_in_grace { &self.samples } else { &self.samples[..self.current] }
    }

    /// Returns how many frames have been measured since the last edit that concerns them.
    #[cfg(test)]
    pub fn current_frames(&self) -> usize {
        self.current
    }

    /// Returns the newest sample of each frame, however old. The timeline is laid out by these, so
    /// that it holds still while it is measured again.
    pub fn newest_known(&self) -> &[Sample] {
        &self.samples
    }

    /// Returns the last frame that is measured, if the survey has given up there.
    pub fn stop(&self) -> Option<u32> {
        self.has_stopped_short.then_some(self.current as u32)
    }

    /// Notes that only the first `frames` still hold after a request, which may have brought an edit.
    pub fn keep_up_to(&mut self, frames: u32, edit: Option<&LevelEdit>) {
        if (frames as usize) < self.current {
            self.current = frames as usize;
            self.outdated_at = Some(Instant::now());
            self.has_stopped_short = false;
        }
        if let Some(edit) = edit.filter(|edit| !edit.keeps_numbers()) {
            for sample in &mut self.samples[..self.current] {
                for emitter in &mut sample.fired {
                    *emitter = edit.emitter(*emitter);
                }
                sample.fired.sort_unstable();
                for address in &mut sample.steps {
                    *address = edit.address(*address);
                }
            }
        }
    }

    /// Takes the next sample of the present run.
    pub fn set(&mut self, index: usize, sample: Sample) {
        match self.samples.get_mut(index) {
            Some(old) => *old = sample,
            None => self.samples.push(sample),
        }
        self.current = index + 1;
    }

    /// Notes that no more samples will come.
    pub fn end(&mut self, has_stopped_short: bool) {
        self.has_stopped_short = has_stopped_short;
        self.outdated_at = None;
        if has_stopped_short {
            self.samples.truncate(self.current);
        }
    }
}

/// Returns the phase of the first enemy that has several, or is a boss.
pub fn boss_phase(world: &World) -> Option<BossPhase> {
    let boss = leading_enemy(world)?;
    Some(BossPhase { enemy: boss.id, phase: boss.phase as u32, stance: boss.stance })
}
