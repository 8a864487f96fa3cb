//! Gets to any frame of a run quickly, through checkpoints.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::collision::broad::BroadPhase;
use crate::draw::{ContactHistory, FrameSnapshot};
use crate::level::Level;
use crate::math::Vec2;
use crate::sim::{Depth, Id, Input, Inspection, Options, Problem, World};

const CHECKPOINT_FRAMES: u32 = 60;
const MAX_CHECKPOINT_BYTES: usize = 192 << 20;
/// The survey stops after this many bullet moves, so that a runaway pattern lets the machine rest.
const MAX_SURVEY_WORK: u64 = 50_000_000;
const PATH_FRAMES: u32 = 90;
const MAX_PATHS: usize = 300;
/// Looking ahead for paths stops after this many bullet moves.
const MAX_PATH_WORK: usize = 300_000;

#[derive(Clone, Debug)]
pub struct Request {
    pub level: Level,
    pub options: Options,
    pub inputs: Arc<Vec<Input>>,
    pub frame: u32,
    /// How far to survey.
    pub horizon: u32,
    pub depth: Depth,
    /// An index into the program's emitters.
    pub selected_emitter: Option<usize>,
    pub wants_paths: bool,
    /// Answers with the first frame after this one that has a new contact, if there is one.
    pub stops_at_contact_after: Option<u32>,
}

impl Request {
    fn is_same_run(&self, other: &Self) -> bool {
        self.level.is_same(&other.level) && self.options == other.options
    }

    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        let shown = |request: &Self| {
            (
                request.frame,
                request.horizon,
                request.depth,
                request.selected_emitter,
                request.wants_paths,
            )
        };
        self.is_same_run(other)
            && Arc::ptr_eq(&self.inputs, &other.inputs)
            && shown(self) == shown(other)
    }

    pub fn input(&self, frame: u32) -> Input {
        self.inputs.get(frame as usize).copied().unwrap_or_default()
    }
}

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
    /// The stage's.
    pub clock: u32,
    pub bullets: u32,
    pub pair_tests: u64,
    pub contacts: u32,
    pub milliseconds: f32,
}

#[derive(Debug)]
pub struct Engine {
    request: Request,
    /// Always holds frame 0.
    checkpoints: BTreeMap<u32, World>,
    checkpoint_frames: u32,
    /// Follows the playhead.
    shown: FrameSnapshot,
    /// Runs through the whole timeline when there is nothing else to do.
    surveyor: World,
}

impl Engine {
    pub fn new(request: Request) -> Self {
        let start = World::with_options(&request.level, request.options);
        Self {
            request,
            checkpoints: [(0, start.clone())].into(),
            checkpoint_frames: CHECKPOINT_FRAMES,
            shown: FrameSnapshot::at_rest(start.clone()),
            surveyor: start,
        }
    }

    /// Keeps whatever still holds for the new request.
    pub fn take(&mut self, request: Request) {
        if !request.is_same_run(&self.request) {
            *self = Self::new(request);
            return;
        }
        let old = std::mem::replace(&mut self.request, request);
        let recorded = if Arc::ptr_eq(&old.inputs, &self.request.inputs) {
            0
        } else {
            old.inputs.len().max(self.request.inputs.len())
        };
        if let Some(last_valid) =
            (0..recorded as u32).find(|&frame| old.input(frame) != self.request.input(frame))
        {
            self.checkpoints.retain(|&frame, _| frame <= last_valid);
            if self.shown.world.frame() > last_valid {
                self.shown = FrameSnapshot::at_rest(self.checkpoint_before(0).clone());
            }
            if self.surveyor.frame() > last_valid {
                self.surveyor = self.checkpoint_before(last_valid).clone();
            }
        }
    }

    fn checkpoint_before(&self, frame: u32) -> &World {
        self.checkpoints.range(..=frame).next_back().expect("frame 0 is always kept").1
    }

    /// `None` if `is_wanted`, which is told of each frame reached, gave up.
    pub fn answer(&mut self, mut is_wanted: impl FnMut(u32) -> bool) -> Option<Answer> {
        let Request { frame: target, depth, options, stops_at_contact_after, .. } = self.request;
        // Marks fade, so the half second before the playhead must be inspected too.
        let first_inspected =
            stops_at_contact_after.unwrap_or(target).saturating_sub(ContactHistory::FRAMES);
        let checkpoint = self.checkpoint_before(first_inspected);
        let at = self.shown.world.frame();
        let is_there = at == target && self.shown.inspection.depth == depth;
        if !is_there && !(checkpoint.frame()..target).contains(&at) {
            self.shown = FrameSnapshot::at_rest(checkpoint.clone());
        }
        let mut has_stopped_at_contact = false;
        while self.shown.world.frame() < target && !has_stopped_at_contact {
            let FrameSnapshot { world, inspection, contact_history, .. } = &mut self.shown;
            let frame = world.frame();
            let input = self.request.input(world.frame());
            if !is_wanted(frame) {
                // Part of its trail may be missing, so it is of no use to the next request.
                self.shown = FrameSnapshot::at_rest(self.checkpoint_before(0).clone());
                return None;
            }
            let may_stop = stops_at_contact_after.is_some_and(|after| frame >= after);
            let may_be_shown = may_stop || frame + 1 == target;
            world.options.broad_phase =
                if may_be_shown { options.broad_phase } else { BroadPhase::Auto };
            if frame < first_inspected {
                world.step(input);
            } else {
                inspection.depth = if may_be_shown { depth } else { Depth::Contacts };
                world.step_inspected(input, inspection);
                contact_history.add(world, inspection);
            }
            has_stopped_at_contact =
                may_stop && inspection.contacts.iter().any(|report| !report.is_resting);
            Self::keep(&mut self.checkpoints, &mut self.checkpoint_frames, world);
        }
        let shooter_pose = self
            .request
            .selected_emitter
            .and_then(|emitter| self.shown.world.pose_of_shooter(emitter));
        Some(Answer {
            snapshot: FrameSnapshot {
                paths: self.future_paths(),
                shooter_pose,
                ..self.shown.clone()
            },
            checkpoint_bytes: self.checkpoints.values().map(World::bytes).sum(),
            has_stopped_at_contact,
        })
    }

    /// Those met by the survey so far.
    pub fn problems(&self) -> &[Problem] {
        self.surveyor.problems()
    }

    /// Returns the sample and its index, or `None` once the horizon is reached.
    pub fn survey_one_frame(&mut self) -> Option<(usize, Sample)> {
        let world = &mut self.surveyor;
        let mut inspection = Inspection::default();
        let frame = Some(world.frame()).filter(|&frame| {
            frame < self.request.horizon && world.totals.bullet_frames < MAX_SURVEY_WORK
        })?;
        world.options.broad_phase = self.request.options.broad_phase;
        world.step_inspected(self.request.input(frame), &mut inspection);
        Self::keep(&mut self.checkpoints, &mut self.checkpoint_frames, world);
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

    /// Makes a checkpoint if one is due, and thins them out when they take too much memory.
    fn keep(checkpoints: &mut BTreeMap<u32, World>, interval: &mut u32, world: &World) {
        if world.frame().is_multiple_of(*interval) && !checkpoints.contains_key(&world.frame()) {
            checkpoints.insert(world.frame(), world.clone());
            while checkpoints.len() > 1
                && checkpoints.values().map(World::bytes).sum::<usize>() > MAX_CHECKPOINT_BYTES
            {
                *interval *= 2;
                checkpoints.retain(|frame, _| frame.is_multiple_of(*interval));
            }
        }
    }

    fn future_paths(&self) -> Vec<Vec<Vec2>> {
        let Some(emitter) = self.request.selected_emitter.filter(|_| {
            self.request.wants_paths && self.shown.world.bullet_count() < MAX_PATH_WORK / 10
        }) else {
            return Vec::new();
        };
        let mut world = self.shown.world.clone();
        world.options.broad_phase = BroadPhase::Auto;
        let (mut paths, mut work) = (BTreeMap::<Id, Vec<Vec2>>::new(), 0);
        for ahead in 0..=PATH_FRAMES {
            for bullet in
                world.bullets().filter(|bullet| ahead % 3 == 0 && bullet.emitter() == emitter)
            {
                if paths.len() < MAX_PATHS || paths.contains_key(&bullet.id()) {
                    paths.entry(bullet.id()).or_default().push(bullet.position().into());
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
            inputs: Arc::default(),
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

    proptest! {
            #![proptest_config(seeded(12))]

            #[test]
            fn scrubbing_after_any_change_equals_playing_straight_there(
                steps in prop::collection::vec((0u32..400, 0u8..6, 0usize..400, 0usize..300), 10),
            ) {
                let mut current = request("raiden");
                let mut engine = Engine::new(current.clone());
                for (frame, change, at, surveyed) in steps {
                    current.frame = frame;
                    match change {
                        0 => {
                            current.level = request(
                                ["raiden", "firework", "time_stop", "twin_satellites", "ricochet"]
                                    [at % 5],
                            )
                            .level
                        }
                        1 | 2 => {
                            let inputs = Arc::make_mut(&mut current.inputs);
                            inputs.resize(at, Input::default());
                            inputs.extend(
                                [Input::default().button([Button::Left, Button::Up][at % 2], true); 9],
                            );
                        }
                        3 => {
                            engine.take(Request { frame: at as u32, ..current.clone() });
                            engine.answer(|reached| reached < surveyed as u32);
                        }
                        _ => {}
                    }
                    engine.take(current.clone());
                    let snapshot = engine.answer(|_| true).unwrap().snapshot;
                    for _ in 0..surveyed {
                        engine.survey_one_frame();
                    }

                    let mut straight = World::new(&current.level);
    let mut inspection = Inspection::default();
    let mut contact_history = ContactHistory::default();
                    for frame in 0..frame {
                        straight.step_inspected(current.input(frame), &mut inspection);
                        contact_history.add(&straight, &inspection);
                    }
                    prop_assert_eq!(snapshot.world.state_hash(), straight.state_hash());
                    prop_assert_eq!(snapshot.contact_history.contacts, contact_history.contacts);
                }
            }
        }
}
