//! The playhead, the recorded input, and the picture of the simulation there.
//!
//! The picture is a pure function of a [`Request`]. A thread of its own works it out, so the
//! window keeps the last one meanwhile and never waits for long.

mod checkpoints;
mod engine;
mod fairness;
mod fairness_marks;
mod live_level;
pub mod lookup;
mod overrides;
mod recording;
mod survey;
#[cfg(test)]
mod tests;
mod timetable;
pub mod titles;
mod worker;

use std::ops::Range;
use std::time::Duration;

pub use engine::Request;
pub use fairness::{Analysis, Fairness, Findings};
pub use live_level::LiveLevel;
pub use overrides::{Excerpt, PreviewOverrides};
use recording::Recording;
pub use survey::{BossPhase, Sample};
pub use timetable::Timetable;
use worker::{BRIEF_WAIT, Worker};

use crate::draw::{ContactFilter, FrameSnapshot, Overlay};
use crate::editor::support::job::Waker;
use crate::editor::support::settings::{Drawer, Settings};
use crate::level::Level;
use crate::map::ScrollTable;
use crate::math::{FRAMES_PER_SECOND, Vec2};
use crate::sim::{Depth, Input, Options, Problem, World};

/// The speeds of playing that the designer can choose from.
pub const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// The timeline is at most an hour long.
pub const MAX_FRAMES: u32 = 3600 * FRAMES_PER_SECOND;
/// The timeline starts this long, and grows in steps of it.
const SPAN_FRAMES: u32 = 30 * FRAMES_PER_SECOND;
/// A level makes its timeline this long at most, unless the designer goes further.
const MAX_FITTED_FRAMES: u32 = 600 * FRAMES_PER_SECOND;
/// A slow level plays slowly, rather than owing more frames than this at normal speed.
const MAX_FRAMES_DUE: f32 = 15.0;
const DEFAULT_CLIP_FRAMES: u32 = 4 * FRAMES_PER_SECOND;

/// The playhead of one tab. It decides which frame to ask its [`Worker`] for, and keeps the answer.
pub struct Preview {
    /// The frame at the playhead.
    pub frame: u32,
    /// Playing loops after this many frames, unless input is being recorded.
    pub length: u32,
    /// The length that the level last called for.
    fitted_length: u32,
    /// Whether one phase is played alone. The timeline then says nothing of the stage's clock.
    pub plays_one_phase: bool,
    /// A part of the timeline to loop instead of all of it.
    pub loop_frames: Option<Range<u32>>,
    pub is_playing: bool,
    pub speed: f32,
    pub seed: u32,
    pub rank: f32,
    /// What the keys say, while they belong to the player.
    pub control: Option<Input>,
    /// Where the pointer holds the player.
    pub dragged_to: Option<Vec2>,
    recording: Recording,
    /// The newest picture, which may lag behind the playhead. It is always of the tab's own room, so
    /// while the player is in another it shows this one at its start.
    pub snapshot: FrameSnapshot,
    /// The newest picture, while the player is in another room.
    pub elsewhere: Option<FrameSnapshot>,
    pub checkpoint_bytes: usize,
    /// The contacts that are of interest.
    pub filter: ContactFilter,
    /// The part of a frame that has passed and not been played.
    frames_due: f32,
    worker: Worker,
}

impl Preview {
    pub fn new(level: &Level, waker: &Waker) -> Self {
        let options = Options::default();
        Self {
            frame: 0,
            length: SPAN_FRAMES,
            fitted_length: SPAN_FRAMES,
            plays_one_phase: false,
            loop_frames: None,
            is_playing: true,
            speed: 1.0,
            seed: options.seed as u32,
            rank: options.rank,
            control: None,
            dragged_to: None,
            recording: Recording::default(),
            snapshot: FrameSnapshot::at_rest(World::new(level)),
            elsewhere: None,
            checkpoint_bytes: 0,
            filter: ContactFilter::default(),
            frames_due: 0.0,
            worker: Worker::spawn(waker),
        }
    }

    /// Moves the playhead, and makes the timeline longer if it must be.
    pub fn seek(&mut self, frame: u32) {
        self.frame = frame.min(MAX_FRAMES);
        if self.frame > self.length {
            self.length = self.frame.next_multiple_of(SPAN_FRAMES);
        }
    }

    /// Makes the timeline long enough for a stage and its bosses, unless its length was set by hand.
    pub fn fit_length(&mut self, level: &Level) {
        let fitted =
            (scripted_frames(level).min(MAX_FITTED_FRAMES) + 1).next_multiple_of(SPAN_FRAMES);
        if self.length == self.fitted_length {
            self.length = fitted.max(self.frame.next_multiple_of(SPAN_FRAMES));
        }
        self.fitted_length = fitted;
    }

    /// Returns the first frame at which the stage's clock shows `clock`. The two differ once a boss has held
    /// the scroll. Beyond what has been surveyed, they are taken to keep in step.
    pub fn frame_of_clock(&self, clock: u32) -> u32 {
        if clock == 0 || self.plays_one_phase {
            return clock;
        }
        let survey = self.worker.survey();
        let samples = survey.newest_known();
        let index = samples.partition_point(|sample| sample.clock < clock);
        if index < samples.len() {
            return index as u32 + 1;
        }
        let last_clock = samples.last().map_or(0, |last| last.clock);
        samples.len() as u32 + (clock - last_clock)
    }

    /// Returns what the stage's clock shows at a frame.
    pub fn clock_of_frame(&self, frame: u32) -> u32 {
        if self.plays_one_phase {
            return frame;
        }
        let survey = self.worker.survey();
        let samples = survey.newest_known();
        let surveyed = samples.len().min(frame as usize);
        let last_clock = samples[..surveyed].last().map_or(0, |last| last.clock);
        last_clock + (frame - surveyed as u32)
    }

    /// Returns where the moments of the stage lie on the timeline, as far as it has been surveyed.
    pub fn timetable(&self) -> Timetable {
        Timetable::of(self.worker.survey().newest_known())
    }

    /// Lists the stretches of the timeline in which an enemy holds the scroll.
    pub fn held_frames(&self) -> Vec<Range<u32>> {
        let mut held = Vec::new();
        let mut start = 1;
        for run in self.worker.survey().newest_known().chunk_by(|a, b| a.clock == b.clock) {
            let end = start + run.len() as u32;
            if run.len() > 1 {
                held.push(start..end - 1);
            }
            start = end;
        }
        held
    }

    /// Records one frame that puts the player here.
    pub fn place_player(&mut self, at: Vec2) {
        self.record(Input::default().position(at.into()), 1);
    }

    /// Records from the playhead on, and moves that to the end of what was recorded.
    fn record(&mut self, input: Input, frames: u32) {
        let end = self.frame + frames;
        self.recording.record(self.frame..end, input);
        self.seek(end);
    }

    pub fn pause_at(&mut self, frame: u32) {
        self.seek(frame);
        self.is_playing = false;
        self.control = None;
    }

    /// Returns the range from the first frame with input to the last.
    pub fn recorded_frames(&self) -> Range<u32> {
        self.recording.frames_with_input()
    }

    /// Sets the loop. Its ends may come in either order, and equal ends clear it.
    pub fn set_loop(&mut self, a: u32, b: u32) {
        self.loop_frames = (a != b).then(|| a.min(b)..a.max(b));
    }

    /// Returns the loop, or else a few seconds from the playhead.
    pub fn clip_frames(&self) -> Range<u32> {
        self.loop_frames.clone().unwrap_or(self.frame..self.frame + DEFAULT_CLIP_FRAMES)
    }

    /// Returns the level, options and input that are on show.
    pub fn last_request(&self) -> Option<Request> {
        self.worker.last_request().cloned()
    }

    /// Lists the problems up to the playhead, or further where the survey has got further.
    pub fn problems(&self) -> Vec<Problem> {
        let surveyed = self.worker.problems();
        let shown = self.snapshot.world.problems();
        if surveyed.len() > shown.len() { surveyed } else { shown.to_vec() }
    }

    pub fn options(&self) -> Options {
        Options::default().seed(self.seed.into()).rank(self.rank)
    }

    /// Lists the input of every frame from the first, without end.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        (0..).map(|frame| self.recording.input(frame))
    }

    /// Replaces the recording, and plays it from the start.
    pub fn play_recording(&mut self, seed: u32, rank: f32, inputs: Vec<Input>) {
        self.seek(inputs.len() as u32);
        self.seed = seed;
        self.rank = rank;
        self.recording = Recording::new(inputs);
        self.frame = 0;
        self.is_playing = true;
        self.control = None;
        self.loop_frames = None;
    }

    pub fn clear_recording(&mut self) {
        self.recording = Recording::default();
    }

    /// Reads the measurements of each frame so far surveyed. Entry n is frame n + 1.
    pub fn with_samples<R>(&self, read: impl FnOnce(&[Sample]) -> R) -> R {
        read(self.worker.survey().to_show())
    }

    /// Whether the whole timeline has been measured. For a moment after an edit, the samples that
    /// are shown may be older.
    #[cfg(test)]
    pub fn is_surveyed(&self) -> bool {
        self.worker.survey().current_frames() >= self.length as usize
    }

    /// Returns the last frame that is measured, if there are too many bullets to measure them all.
    pub fn survey_stop(&self) -> Option<u32> {
        self.worker.survey().stop()
    }

    /// Returns the frame that has been reached, while catching up takes long.
    pub fn slow_progress(&self) -> Option<u32> {
        self.worker.slow_progress()
    }

    /// Whether the picture that was last asked for is still to come.
    pub fn is_waiting(&self) -> bool {
        self.worker.is_waiting()
    }

    /// Lets `seconds` pass, and fetches the picture. `selected_emitter` is in the level's program.
    pub fn update(
        &mut self,
        level: &Level,
        settings: &Settings,
        selected_emitter: Option<usize>,
        seconds: f32,
    ) {
        self.receive(Duration::ZERO);
        if self.is_playing {
            let due = self.frames_due + seconds * self.speed * FRAMES_PER_SECOND as f32;
            self.frames_due = due.min(MAX_FRAMES_DUE * self.speed.max(1.0));
        }
        if self.is_waiting() && self.slow_progress().is_none() {
            return;
        }
        let previous_frame = self.frame;
        if self.is_playing && !self.is_waiting() {
            self.play_due_frames();
        }
        let request = self.request(level, settings, selected_emitter, previous_frame);
        if !self.worker.last_request().is_some_and(|last| last.shows_the_same_as(&request)) {
            self.worker.ask(request);
            self.receive(BRIEF_WAIT);
        }
    }

    /// Describes the picture at the playhead, which has just played on from `previous_frame`.
    fn request(
        &self,
        level: &Level,
        settings: &Settings,
        selected_emitter: Option<usize>,
        previous_frame: u32,
    ) -> Request {
        let may_stop = settings.pauses_on_contact && self.frame > previous_frame;
        let shows_pipeline = settings.is_drawer_open && settings.drawer == Drawer::Pipeline;
        Request {
            level: level.clone(),
            options: Options {
                broad_phase: settings.broad_phase,
                quadtree: settings.quadtree,
                ..self.options()
            },
            recording: self.recording.clone(),
            frame: self.frame,
            // What follows the playhead is about to be recorded over.
            horizon: if self.live_input().is_some() { self.frame } else { self.length },
            depth: if shows_pipeline { Depth::Comparison } else { Depth::Geometry },
            selected_emitter,
            wants_paths: settings.overlays.has(Overlay::Paths),
            stops_at_contact_after: may_stop.then_some(previous_frame),
            filter: self.filter.clone(),
        }
    }

    /// Returns the input that the designer is giving, which is then being recorded.
    fn live_input(&self) -> Option<Input> {
        match self.dragged_to {
            Some(position) => Some(self.control.unwrap_or_default().position(position.into())),
            None => self.control,
        }
    }

    fn play_due_frames(&mut self) {
        let frames = self.frames_due as u32;
        self.frames_due = self.frames_due.fract();
        if let Some(input) = self.live_input() {
            if frames > 0 {
                self.record(input, frames);
            }
            return;
        }
        let looped = self.loop_frames.clone().unwrap_or(0..self.length);
        self.frame = if looped.contains(&self.frame) {
            (self.frame + frames).min(looped.end)
        } else {
            looped.start
        };
    }

    /// The picture of the room that the player is in.
    pub fn played(&self) -> &FrameSnapshot {
        self.elsewhere.as_ref().unwrap_or(&self.snapshot)
    }

    fn take_picture(&mut self, picture: FrameSnapshot) {
        let home = self.worker.last_request().map(|request| &request.level);
        let Some(home) = home.filter(|home| home.room_index() != picture.world.level.room_index())
        else {
            self.snapshot = picture;
            self.elsewhere = None;
            return;
        };
        if self.snapshot.world.frame() > 0 || !self.snapshot.world.level.is_same(home) {
            self.snapshot =
                FrameSnapshot::at_rest(World::with_options(home, picture.world.options));
        }
        self.elsewhere = Some(picture);
    }

    /// Takes the answer to the newest request, if it comes in time.
    pub fn receive(&mut self, patience: Duration) {
        match self.worker.answer(patience) {
            Ok(Some(answer)) => {
                if answer.has_stopped_at_contact {
                    self.pause_at(answer.snapshot.world.frame());
                }
                self.take_picture(answer.snapshot);
                self.checkpoint_bytes = answer.checkpoint_bytes;
            }
            Ok(None) => {}
            Err(worker::Gone) => self.is_playing = false,
        }
    }
}

/// Returns how long a level lasts by its own account: to the last spawn or the end of the scroll, plus the
/// entrance, pauses and timed phases of each enemy that holds the scroll.
fn scripted_frames(level: &Level) -> u32 {
    let table = level.spawn_table();
    let last_spawn = table.timed.last().map_or(0, |last| last.0);
    let scroll_end = table.scroll_table.as_ref().map_or(0, ScrollTable::last_clock);
    let mut frames = last_spawn.max(scroll_end);
    for spawn in &table.spawns {
        let kind = level.map().enemy_type(spawn.kind);
        if kind.holds_scroll {
            frames = frames.saturating_add(kind.entrance.as_ref().map_or(0, |it| it.frames));
            for phase in &kind.phases {
                let pause_frames = phase.pause.as_ref().map_or(0, |pause| pause.frames);
                frames = frames.saturating_add(pause_frames + phase.frames.unwrap_or(0));
            }
        }
    }
    frames
}
