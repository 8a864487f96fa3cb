//! Gets to any frame of a run quickly, through checkpoints.
//!
//! The simulation cannot go backwards, but it is deterministic: a level, its options and the input up to a
//! frame decide the world at that frame. So a copy of the world, once made, stays good until one of those
//! changes, and any frame is a few steps on from the copy before it. New input spoils only the copies
//! after it, and an edit of the level only those that it may have touched. New options spoil them all.
//!
//! The survey is a second world that plays the whole timeline when there is nothing to answer. It measures
//! each frame for the charts, and leaves checkpoints behind it, so that a jump ahead is quick too.

use std::collections::BTreeMap;

use super::checkpoints::Checkpoints;
use super::recording::Recording;
use super::survey::{Sample, boss_phase};
use crate::collision::broad::BroadPhase;
use crate::draw::{ContactFilter, ContactHistory, FrameSnapshot};
use crate::level::Level;
use crate::math::Vec2;
use crate::scene::Thinning;
use crate::sim::{
    Bullet, Depth, Id, Input, Inspection, LevelEdit, Options, Problem, World, fast_forward,
};

/// The survey stops after this many bullet moves, so that a runaway pattern lets the machine rest.
const MAX_SURVEY_WORK: u64 = 50_000_000;
/// Few bullets come and go in less time than this.
const MIN_FAST_FORWARD_FRAMES: u32 = 120;
/// How far ahead the paths of bullets go, and how far apart their points are.
const PATH_FRAMES: u32 = 90;
const PATH_POINT_FRAMES: u32 = 3;
const MAX_PATHS: usize = 100;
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
    /// The contacts that count for that.
    pub filter: ContactFilter,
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

/// Answers requests, and reuses the work that it did for earlier ones.
#[derive(Debug)]
pub struct Engine {
    request: Request,
    checkpoints: Checkpoints,
    /// The world that follows the playhead.
    shown: FrameSnapshot,
    /// The world that runs through the whole timeline.
    surveyor: World,
    /// Whether the request is the first for its level and options, as each of a drag is.
    is_new_run: bool,
}

impl Engine {
    pub fn new(request: Request) -> Self {
        let start = World::with_options(&request.level, request.options);
        Self {
            request,
            checkpoints: Checkpoints::new(start.clone()),
            shown: FrameSnapshot::at_rest(start.clone()),
            surveyor: start,
            is_new_run: true,
        }
    }

    /// Turns to a new request, and keeps whatever still holds for it. Returns the edit that its level
    /// is of the last one, if it has another and the two have anything in common.
    pub fn set_request(&mut self, request: Request) -> Option<LevelEdit> {
        let mut edit = None;
        self.is_new_run = !request.is_same_run(&self.request);
        if self.is_new_run {
            if request.options == self.request.options {
                edit = LevelEdit::between(&self.request.level, &request.level);
            }
            let Some(edit) = &edit else {
                *self = Self::new(request);
                return None;
            };
            self.follow_edit(edit, World::with_options(&request.level, request.options));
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
        edit
    }

    /// Whether the last request was for another level or other options than the one before.
    pub fn is_new_run(&self) -> bool {
        self.is_new_run
    }

    /// Takes every world that an edit cannot have touched over to the new level, which begins with
    /// `start`.
    fn follow_edit(&mut self, edit: &LevelEdit, start: World) {
        self.checkpoints.follow_edit(edit, start);
        // What has been recorded about the frames on show is by the old ids and indices.
        if !(edit.keeps_numbers() && edit.apply(&mut self.shown.world)) {
            self.restart_shown_from(0);
        }
        if !edit.apply(&mut self.surveyor) {
            self.surveyor = self.checkpoints.at_or_before(self.surveyor.frame()).clone();
        }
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
        if self.is_new_run {
            self.fast_forward_shown(first_inspected, &mut is_wanted);
        }

        let mut has_stopped_at_contact = false;
        while self.shown.world.frame() < target && !has_stopped_at_contact {
            if !is_wanted(self.shown.world.frame()) {
                // Part of its contact history may be missing, so it is of no use to the next request.
                self.restart_shown_from(0);
                return None;
            }
            has_stopped_at_contact = self.step_shown(first_inspected);
            if self.is_new_run {
                self.checkpoints.add_in_a_hurry(&self.shown.world, target);
            } else {
                self.checkpoints.add_if_due(&self.shown.world);
            }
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

    /// Takes a short way to a frame that is far ahead, if the level has one. That leaves no checkpoints,
    /// so it is for a run that the next edit may well spoil.
    fn fast_forward_shown(&mut self, frame: u32, is_wanted: impl FnMut(u32) -> bool) {
        let world = &mut self.shown.world;
        if frame < world.frame() + MIN_FAST_FORWARD_FRAMES {
            return;
        }
        world.options.broad_phase = BroadPhase::Auto;
        if let Some(world) = fast_forward(world, frame, |at| self.request.input(at), is_wanted) {
            self.shown = FrameSnapshot::at_rest(world);
        }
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
        may_stop
            && shown
                .inspection
                .contacts
                .iter()
                .any(|report| !report.is_resting && request.filter.passes(report))
    }

    /// Lists the problems that the survey has met so far.
    pub fn problems(&self) -> &[Problem] {
        self.surveyor.problems()
    }

    /// Returns how many frames the survey has measured.
    pub fn surveyed_frames(&self) -> u32 {
        self.surveyor.frame()
    }

    /// Whether the survey has given up before the horizon.
    pub fn has_survey_stopped_short(&self) -> bool {
        self.surveyor.frame() < self.request.horizon
            && self.surveyor.totals.bullet_frames >= MAX_SURVEY_WORK
    }

    /// Measures the next frame. Returns the sample's index and the sample, or `None` if the survey is over.
    pub fn survey_one_frame(&mut self) -> Option<(usize, Sample)> {
        let world = &mut self.surveyor;
        let frame = world.frame();
        if frame >= self.request.horizon || world.totals.bullet_frames >= MAX_SURVEY_WORK {
            return None;
        }
        let mut inspection = Inspection::default();
        let hits_before = world.totals.hits;
        world.options.broad_phase = self.request.options.broad_phase;
        world.step_inspected(self.request.input(frame), &mut inspection);
        self.checkpoints.add_if_due(world);
        let mut fired = std::mem::take(&mut inspection.fired);
        fired.sort_unstable();
        fired.dedup();
        fired.shrink_to_fit();
        let mut steps = std::mem::take(&mut inspection.steps);
        // The timeline's lanes are those of the first room, and its clock never starts again.
        let is_at_home = world.level.room_index() == self.request.level.room_index();
        if !is_at_home {
            fired.clear();
            steps.clear();
        }
        let sample = Sample {
            fired,
            steps,
            boss: boss_phase(world).filter(|_| is_at_home),
            has_hit_player: world.totals.hits > hits_before,
            clock: if world.journey.passages == 0 { world.stage().clock } else { world.frame() },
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
        let count = world.bullets().filter(|bullet| bullet.emitter() == emitter).count();
        let thinning = Thinning::to_fit(count as f64, MAX_PATHS as f64);
        let is_followed =
            |bullet: &Bullet<'_>| thinning.keeps(bullet.id()) && bullet.emitter() == emitter;
        let mut paths: BTreeMap<Id, Vec<Vec2>> = BTreeMap::new();
        let mut work = 0;
        for frames_ahead in 0..=PATH_FRAMES {
            if frames_ahead.is_multiple_of(PATH_POINT_FRAMES) {
                for bullet in world.bullets().filter(is_followed) {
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
