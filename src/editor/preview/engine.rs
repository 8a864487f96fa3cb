//! Gets to any frame of a run quickly, through checkpoints.
//!
//! The simulation cannot go backwards, but it is deterministic: a level, its options and the input up to a
//! frame decide the world at that frame. So a copy of the world, once made, stays good until one of those
//! changes, and any frame is a few steps on from the copy before it. New input spoils only the copies
//! after it. A new level or new options spoil them all.
//!
//! The survey is a second world that plays the whole timeline when there is nothing to answer. It measures
//! each frame for the charts, and leaves checkpoints behind it, so that a jump ahead is quick too.

use std::collections::BTreeMap;

use super::recording::Recording;
use crate::collision::broad::BroadPhase;
use crate::draw::{ContactHistory, FrameSnapshot};
use crate::level::Level;
use crate::math::Vec2;
use crate::sim::{Depth, Id, Input, Inspection, Options, Problem, World};

/// Checkpoints start this far apart.
const CHECKPOINT_FRAMES: u32 = 60;
const MAX_CHECKPOINT_BYTES: usize = 192 << 20;
/// The survey stops after this many bullet moves, so that a runaway pattern lets the machine rest.
const MAX_SURVEY_WORK: u64 = 50_000_000;
/// How far ahead the paths of bullets go, and how far apart their points are.
const PATH_FRAMES: u32 = 90;
const PATH_POINT_FRAMES: u32 = 3;
const MAX_PATHS: usize = 300;
/// Looking ahead for paths stops after this many bullet moves.
const MAX_PATH_WORK: usize = 300_000;
/// With this many bullets, paths would be too short to be of use.
const MAX_PATH_BULLETS: usize = MAX_PATH_WORK / 10;

/// Everything that the picture of one frame depends on.
#[derive(Clone, Debug)]
pub struct Request {
    pub level: Level,
    pub options: Options,
    pub recording: Recording,
    pub frame: u32,
    /// The frame up to which to survey.
    pub horizon: u32,
    /// How much to record about the step that leads to the frame.
    pub depth: Depth,
    /// The emitter whose shooter and paths are wanted, as an index into the program's.
    pub selected_emitter: Option<usize>,
    pub wants_paths: bool,
    /// Answers with the first frame after this one that has a new contact, if there is one.
    pub stops_at_contact_after: Option<u32>,
}

impl Request {
    fn is_same_run(&self, other: &Self) -> bool {
        self.level.is_same(&other.level) && self.options == other.options
    }

    /// Whether the answer to one will do for the other.
    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        self.is_same_run(other)
            && self.recording.is_clone_of(&other.recording)
            && self.frame == other.frame
            && self.horizon == other.horizon
            && self.depth == other.depth
            && self.selected_emitter == other.selected_emitter
            && self.wants_paths == other.wants_paths
    }

    /// Returns the input that leads from a frame to the next.
    pub fn input(&self, frame: u32) -> Input {
        self.recording.input(frame)
    }
}

/// The picture that a [`Request`] asked for, or an earlier one if a contact stopped the run.
#[derive(Debug)]
pub struct Answer {
    pub snapshot: FrameSnapshot,
    pub has_stopped_at_contact: bool,
    pub checkpoint_bytes: usize,
}

/// The measurements of one frame, under the chosen broad phase.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// The emitters that fired, as indices into the program's.
    pub fired: Vec<u32>,
    /// What the stage's clock shows.
    pub clock: u32,
    pub bullets: u32,
    pub pair_tests: u64,
    pub contacts: u32,
    pub milliseconds: f32,
}

/// Copies of the world at regular frames of one run.
///
/// When they take too much memory, every other one is dropped and the interval doubles. So they stay
/// evenly spread, and the longest wait grows only as fast as the run's size.
#[derive(Debug)]
struct Checkpoints {
    /// The worlds by their frame. Frame 0 is always there.
    worlds: BTreeMap<u32, World>,
    interval_frames: u32,
}

impl Checkpoints {
    fn new(start: World) -> Self {
        Self { worlds: [(0, start)].into(), interval_frames: CHECKPOINT_FRAMES }
    }

    fn at_or_before(&self, frame: u32) -> &World {
        let (_, world) = self.worlds.range(..=frame).next_back().expect("frame 0 is always kept");
        world
    }

    fn bytes(&self) -> usize {
        self.worlds.values().map(World::bytes).sum()
    }

    fn forget_after(&mut self, last_valid: u32) {
        self.worlds.retain(|&frame, _| frame <= last_valid);
    }

    fn add_if_due(&mut self, world: &World) {
        let frame = world.frame();
        if !frame.is_multiple_of(self.interval_frames) || self.worlds.contains_key(&frame) {
            return;
        }
        self.worlds.insert(frame, world.clone());
        while self.worlds.len() > 1 && self.bytes() > MAX_CHECKPOINT_BYTES {
            self.interval_frames *= 2;
            self.worlds.retain(|frame, _| frame.is_multiple_of(self.interval_frames));
        }
    }
}

/// Answers requests, and reuses the work that it did for earlier ones.
#[derive(Debug)]
pub struct Engine {
    request: Request,
    checkpoints: Checkpoints,
    /// The world that follows the playhead.
    shown: FrameSnapshot,
    /// The world that runs through the whole timeline.
    surveyor: World,
}

impl Engine {
    pub fn new(request: Request) -> Self {
        let start = World::with_options(&request.level, request.options);
        Self {
            request,
            checkpoints: Checkpoints::new(start.clone()),
            shown: FrameSnapshot::at_rest(start.clone()),
            surveyor: start,
        }
    }

    /// Turns to a new request, and keeps whatever still holds for it.
    pub fn set_request(&mut self, request: Request) {
        if !request.is_same_run(&self.request) {
            *self = Self::new(request);
            return;
        }
        if let Some(last_valid) = self.request.recording.first_difference(&request.recording) {
            self.checkpoints.forget_after(last_valid);
            if self.shown.world.frame() > last_valid {
                self.restart_shown_from(0);
            }
            if self.surveyor.frame() > last_valid {
                self.surveyor = self.checkpoints.at_or_before(last_valid).clone();
            }
        }
        self.request = request;
    }

    fn restart_shown_from(&mut self, frame: u32) {
        self.shown = FrameSnapshot::at_rest(self.checkpoints.at_or_before(frame).clone());
    }

    /// Plays to the frame that was asked for. `is_wanted` is told of each frame on the way, and if it says
    /// no, there is no answer.
    pub fn answer(&mut self, mut is_wanted: impl FnMut(u32) -> bool) -> Option<Answer> {
        let target = self.request.frame;
        // Contacts fade slowly, so the frames before any that may be shown must be inspected too.
        let first_shown = self.request.stops_at_contact_after.unwrap_or(target);
        let first_inspected = first_shown.saturating_sub(ContactHistory::FRAMES);

        let frame = self.shown.world.frame();
        let is_there = frame == target && self.shown.inspection.depth == self.request.depth;
        let is_on_the_way =
            (self.checkpoints.at_or_before(first_inspected).frame()..target).contains(&frame);
        if !is_there && !is_on_the_way {
            self.restart_shown_from(first_inspected);
        }

        let mut has_stopped_at_contact = false;
        while self.shown.world.frame() < target && !has_stopped_at_contact {
            if !is_wanted(self.shown.world.frame()) {
                // Part of its contact history may be missing, so it is of no use to the next request.
                self.restart_shown_from(0);
                return None;
            }
            has_stopped_at_contact = self.step_shown(first_inspected);
            self.checkpoints.add_if_due(&self.shown.world);
        }

        let emitter = self.request.selected_emitter;
        let shooter_pose = emitter.and_then(|emitter| self.shown.world.pose_of_shooter(emitter));
        let snapshot =
            FrameSnapshot { paths: self.future_paths(), shooter_pose, ..self.shown.clone() };
        Some(Answer {
            snapshot,
            has_stopped_at_contact,
            checkpoint_bytes: self.checkpoints.bytes(),
        })
    }

    /// Plays one frame, and returns whether a contact stops the run there.
    ///
    /// Every broad phase finds the same contacts. So the designer's choice, which may be slow, is used only
    /// for a frame that may be shown, and the same goes for a deep inspection.
    fn step_shown(&mut self, first_inspected: u32) -> bool {
        let request = &self.request;
        let shown = &mut self.shown;
        let frame = shown.world.frame();
        let may_stop = request.stops_at_contact_after.is_some_and(|after| frame >= after);
        let may_be_shown = may_stop || frame + 1 == request.frame;
        shown.world.options.broad_phase =
            if may_be_shown { request.options.broad_phase } else { BroadPhase::Auto };
        if frame < first_inspected {
            shown.world.step(request.input(frame));
        } else {
            shown.inspection.depth = if may_be_shown { request.depth } else { Depth::Contacts };
            shown.step_inspected(request.input(frame));
        }
        may_stop && shown.inspection.contacts.iter().any(|report| !report.is_resting)
    }

    /// Lists the problems that the survey has met so far.
    pub fn problems(&self) -> &[Problem] {
        self.surveyor.problems()
    }

    /// Measures the next frame. Returns the sample's index and the sample, or `None` if the survey is over.
    pub fn survey_one_frame(&mut self) -> Option<(usize, Sample)> {
        let world = &mut self.surveyor;
        let frame = world.frame();
        if frame >= self.request.horizon || world.totals.bullet_frames >= MAX_SURVEY_WORK {
            return None;
        }
        let mut inspection = Inspection::default();
        world.options.broad_phase = self.request.options.broad_phase;
        world.step_inspected(self.request.input(frame), &mut inspection);
        self.checkpoints.add_if_due(world);
        let mut fired = std::mem::take(&mut inspection.fired);
        fired.sort_unstable();
        fired.dedup();
        fired.shrink_to_fit();
        let sample = Sample {
            fired,
            clock: world.stage().clock,
            bullets: world.bullet_count() as u32,
            pair_tests: inspection.pair_tests,
            contacts: inspection.contacts.len() as u32,
            milliseconds: inspection.milliseconds(),
        };
        Some((frame as usize, sample))
    }

    /// Returns where the selected emitter's bullets will fly, by playing on in a copy of the world.
    fn future_paths(&self) -> Vec<Vec<Vec2>> {
        let Some(emitter) = self.request.selected_emitter else { return Vec::new() };
        if !self.request.wants_paths || self.shown.world.bullet_count() >= MAX_PATH_BULLETS {
            return Vec::new();
        }
        let mut world = self.shown.world.clone();
        world.options.broad_phase = BroadPhase::Auto;
        let mut paths: BTreeMap<Id, Vec<Vec2>> = BTreeMap::new();
        let mut work = 0;
        for frames_ahead in 0..=PATH_FRAMES {
            if frames_ahead.is_multiple_of(PATH_POINT_FRAMES) {
                for bullet in world.bullets().filter(|bullet| bullet.emitter() == emitter) {
                    if paths.len() < MAX_PATHS || paths.contains_key(&bullet.id()) {
                        paths.entry(bullet.id()).or_default().push(bullet.position().into());
                    }
                }
            }
            work += world.bullet_count();
            if work > MAX_PATH_WORK {
                break;
            }
            world.step(self.request.input(world.frame()));
        }
        paths.into_values().collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::editor::support::examples;
    use crate::sim::Button;
    use crate::testing::seeded;

    fn request(example: &str) -> Request {
        Request {
            level: examples::named(example).level(),
            options: Options { broad_phase: BroadPhase::Quadtree, ..Options::default() },
            recording: Recording::default(),
            frame: 0,
            horizon: 400,
            depth: Depth::Geometry,
            selected_emitter: None,
            wants_paths: false,
            stops_at_contact_after: None,
        }
    }

    #[test]
    fn playing_stops_on_the_frame_of_the_first_contact() {
        let mut engine = Engine::new(Request {
            frame: 300,
            stops_at_contact_after: Some(0),
            ..request("raiden")
        });
        let answer = engine.answer(|_| true).unwrap();
        // Fired on frame 60 at 4 px a frame, it needs 264 px to touch: 66 moves, and one to overlap.
        assert_eq!((answer.has_stopped_at_contact, answer.snapshot.world.frame()), (true, 126));
        assert!(!answer.snapshot.inspection.cells.is_empty());
    }

    /// Plays to a request's frame without checkpoints, inspecting every step.
    fn played_straight(request: &Request) -> FrameSnapshot {
        let mut snapshot = FrameSnapshot::at_rest(World::new(&request.level));
        for frame in 0..request.frame {
            snapshot.step_inspected(request.input(frame));
        }
        snapshot
    }

    const EXAMPLES: [&str; 5] = ["raiden", "firework", "time_stop", "twin_satellites", "ricochet"];

    proptest! {
        #![proptest_config(seeded(12))]

        #[test]
        fn scrubbing_after_any_change_equals_playing_straight_there(
            steps in prop::collection::vec((0u32..400, 0u8..6, 0u32..400, 0u32..300), 10),
        ) {
            let mut current = request("raiden");
            let mut engine = Engine::new(current.clone());
            for (frame, change, at, surveyed) in steps {
                current.frame = frame;
                match change {
                    0 => current.level = request(EXAMPLES[at as usize % EXAMPLES.len()]).level,
                    1 | 2 => {
                        let button = [Button::Left, Button::Up][at as usize % 2];
                        current.recording.record(at..at + 9, Input::default().button(button, true));
                    }
                    3 => {
                        engine.set_request(Request { frame: at, ..current.clone() });
                        engine.answer(|reached| reached < surveyed);
                    }
                    _ => {}
                }
                engine.set_request(current.clone());
                let snapshot = engine.answer(|_| true).unwrap().snapshot;
                for _ in 0..surveyed {
                    engine.survey_one_frame();
                }

                let straight = played_straight(&current);
                prop_assert_eq!(snapshot.world.state_hash(), straight.world.state_hash());
                prop_assert_eq!(snapshot.contact_history.contacts, straight.contact_history.contacts);
            }
        }
    }
}
