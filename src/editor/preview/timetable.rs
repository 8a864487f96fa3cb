//! Where on the timeline the moments of a stage lie, with the recorded input.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Sample;
use crate::fairness::{Fight, Moment};

/// The frames of the preview's own run, for finding what a pilot met at another time.
pub struct Timetable {
    /// What the stage's clock shows on each frame from 1.
    clocks: Vec<u32>,
    fights: BTreeMap<Fight, Range<u32>>,
}

impl Timetable {
    pub(super) fn of(samples: &[Sample]) -> Self {
        let fight_of = |sample: &Sample| {
            sample.boss.map(|boss| Fight { enemy: boss.enemy, phase: boss.phase })
        };
        let mut fights = BTreeMap::new();
        let mut end = 1;
        for run in samples.chunk_by(|a, b| fight_of(a) == fight_of(b)) {
            // Frame 0 has no sample, and is taken to be like frame 1.
            let start = if end == 1 { 0 } else { end };
            end += run.len() as u32;
            if let Some(fight) = fight_of(&run[0]) {
                fights.entry(fight).or_insert(start..end);
            }
        }
        Self { clocks: samples.iter().map(|sample| sample.clock).collect(), fights }
    }

    /// The frame of a moment, unless the run never gets there. A fight that is shorter here gives its last frame.
    pub fn frame_of(&self, moment: Moment) -> Option<u32> {
        if let Some(fight) = moment.fight {
            let frames = self.fights.get(&fight)?;
            return Some((frames.start + moment.frames).min(frames.end - 1));
        }
        let has_been_held =
            self.clocks.last().is_some_and(|&last| last as usize != self.clocks.len());
        if !has_been_held || moment.frames == 0 {
            return Some(moment.frames);
        }
        let index = self.clocks.partition_point(|&clock| clock < moment.frames);
        (index < self.clocks.len()).then_some(index as u32 + 1)
    }
}
