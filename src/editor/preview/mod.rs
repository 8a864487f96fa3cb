//! The playhead, the recorded input, and the picture of the simulation there.
//!
//! The picture is a pure function of a [`Request`]. A thread of its own works it out, so the
//! window keeps the last one meanwhile and never waits for long.

mod engine;
mod fairness;
mod fairness_marks;
mod live_level;
pub mod lookup;
mod overrides;
mod worker;

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use engine::{Request, Sample};
pub use fairness::{Analysis, Fairness, Findings};
pub use live_level::LiveLevel;
pub use overrides::{Excerpt, PreviewOverrides};
use worker::Worker;

use crate::draw::{FrameSnapshot, Overlay};
use crate::editor::support::job::Waker;
use crate::editor::support::settings::{Drawer, Settings};
use crate::level::Level;
use crate::map::ScrollTable;
use crate::math::{FRAMES_PER_SECOND, Vec2};
use crate::sim::{Depth, Input, Options, Problem, World};

pub const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// An hour.
pub const MAX_FRAMES: u32 = 3600 * FRAMES_PER_SECOND;
/// The timeline starts this long, and grows in steps of it.
const SPAN_FRAMES: u32 = 30 * FRAMES_PER_SECOND;
/// Most answers come within this, and so are shown in the same frame as the edit.
const BRIEF_WAIT: Duration = Duration::from_millis(6);
/// Work that takes longer shows its progress, and gives way to a newer edit.
const LONG_WORK: Duration = Duration::from_millis(250);

pub struct Preview {
    pub frame: u32,
    /// Playing loops after this many frames, unless input is being recorded.
    pub length: u32,
    /// The length that the level last called for.
    fitted_length: u32,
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
    /// Entry n leads from frame n to the next. Later frames have no input.
    inputs: Arc<Vec<Input>>,
    pub snapshot: FrameSnapshot,
    pub checkpoint_bytes: usize,
    /// The part of a frame that has passed and not been played.
    frames_due: f32,
    asked: Option<Request>,
    waiting_since: Option<Instant>,
    worker: Worker,
}

impl Preview {
    pub fn new(level: &Level, waker: &Waker) -> Self {
        let options = Options::default();
        Self {
            frame: 0,
            length: SPAN_FRAMES,
            fitted_length: SPAN_FRAMES,
            loop_frames: None,
            is_playing: true,
            speed: 1.0,
            seed: options.seed as u32,
            rank: options.rank,
            control: None,
            dragged_to: None,
            inputs: Arc::default(),
            snapshot: FrameSnapshot::at_rest(World::new(level)),
            checkpoint_bytes: 0,
            frames_due: 0.0,
            asked: None,
            waiting_since: None,
            worker: Worker::spawn(waker),
        }
    }

    pub fn seek(&mut self, frame: u32) {
        self.frame = frame.min(MAX_FRAMES);
        if self.frame > self.length {
            self.length = self.frame.next_multiple_of(SPAN_FRAMES);
        }
    }

    /// Makes the timeline long enough for a stage and its bosses, unless its length was set by hand.
    pub fn fit_length(&mut self, level: &Level) {
        let clock = level
            .spawn_table()
            .timed
            .last()
            .map_or(0, |last| last.0)
            .max(level.spawn_table().scroll_table.as_ref().map_or(0, ScrollTable::last_clock));
        let kinds = level
            .spawn_table()
            .spawns
            .iter()
            .map(|spawn| level.map().enemy_type(spawn.kind))
            .filter(|kind| kind.holds_scroll);
        let frames = kinds
            .flat_map(|kind| &kind.phases)
            .filter_map(|phase| phase.frames)
            .fold(clock, u32::saturating_add);
        let fitted = (frames.min(MAX_FRAMES / 6) + 1).next_multiple_of(SPAN_FRAMES);
        if std::mem::replace(&mut self.fitted_length, fitted) == self.length {
            self.length = fitted.max(self.frame.next_multiple_of(SPAN_FRAMES));
        }
    }

    /// The two differ once a boss has held the scroll. Beyond what has been played, they keep in step.
    pub fn frame_of_clock(&self, clock: u32) -> u32 {
        self.with_samples(|samples| match samples.partition_point(|sample| sample.clock < clock) {
            _ if clock == 0 => 0,
            before if before < samples.len() => before as u32 + 1,
            _ => samples.len() as u32 + (clock - samples.last().map_or(0, |last| last.clock)),
        })
    }

    /// When an enemy holds the scroll.
    pub fn held_frames(&self) -> Vec<Range<u32>> {
        let mut frame = 1;
        self.with_samples(|samples| {
            let runs = samples.chunk_by(|a, b| a.clock == b.clock).map(|run| {
                frame += run.len() as u32;
                frame - run.len() as u32..frame - 1
            });
            runs.filter(|held| !held.is_empty()).collect()
        })
    }

    pub fn clock_of_frame(&self, frame: u32) -> u32 {
        self.with_samples(|samples| {
            let known = samples.len().min(frame as usize);
            samples[..known].last().map_or(0, |last| last.clock) + (frame - known as u32)
        })
    }

    /// Records one frame that puts the player here.
    pub fn place_player(&mut self, at: Vec2) {
        let inputs = Arc::make_mut(&mut self.inputs);
        inputs.resize(self.frame as usize, Input::default());
        inputs.push(Input::default().position(at.into()));
        self.seek(self.frame + 1);
    }

    pub fn pause_at(&mut self, frame: u32) {
        self.seek(frame);
        self.is_playing = false;
        self.control = None;
    }

    /// From the first frame with input to the last.
    pub fn recorded_frames(&self) -> Range<u32> {
        let has_input = |input: &Input| *input != Input::default();
        let first = self.inputs.iter().position(has_input).unwrap_or(0);
        first as u32..self.inputs.iter().rposition(has_input).map_or(0, |last| last as u32 + 1)
    }

    /// The ends may come in either order. Equal ends clear the loop.
    pub fn set_loop(&mut self, a: u32, b: u32) {
        self.loop_frames = (a != b).then(|| a.min(b)..a.max(b));
    }

    /// The loop, or else four seconds from the playhead.
    pub fn chosen_frames(&self) -> Range<u32> {
        self.loop_frames.clone().unwrap_or(self.frame..self.frame + 4 * FRAMES_PER_SECOND)
    }

    /// The level, options and input that are on show.
    pub fn run(&self) -> Option<Request> {
        self.asked.clone()
    }

    /// Those up to the playhead, or further where the survey has got further.
    pub fn problems(&self) -> Vec<Problem> {
        let surveyed = self.worker.problems();
        let shown = self.snapshot.world.problems();
        if surveyed.len() > shown.len() { surveyed } else { shown.to_vec() }
    }

    pub fn options(&self) -> Options {
        Options::default().seed(self.seed.into()).rank(self.rank)
    }

    /// Of every frame from the first, without end.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.iter().copied().chain(std::iter::repeat(Input::default()))
    }

    pub fn play_recording(&mut self, seed: u32, rank: f32, inputs: Vec<Input>) {
        self.seek(inputs.len() as u32);
        self.seed = seed;
        self.rank = rank;
        self.inputs = Arc::new(inputs);
        self.frame = 0;
        self.is_playing = true;
        self.control = None;
        self.loop_frames = None;
    }

    pub fn clear_recording(&mut self) {
        self.inputs = Arc::default();
    }

    /// Reads the measurements of each frame so far surveyed. Entry n is frame n + 1.
    pub fn with_samples<R>(&self, read: impl FnOnce(&[Sample]) -> R) -> R {
        read(&self.worker.samples())
    }

    /// The frame reached, while catching up takes long.
    pub fn slow_progress(&self) -> Option<u32> {
        self.waiting_since
            .filter(|since| since.elapsed() > LONG_WORK)
            .map(|_| self.worker.frame_reached())
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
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
            // A slow scene plays slowly, rather than owing ever more frames.
            self.frames_due = (self.frames_due + seconds * self.speed * FRAMES_PER_SECOND as f32)
                .min(15.0 * self.speed.max(1.0));
        }
        if self.is_waiting() && self.slow_progress().is_none() {
            return;
        }
        let from = self.frame;
        if self.is_playing && !self.is_waiting() {
            self.play_due_frames();
        }
        let shows_pipeline = settings.is_drawer_open && settings.drawer == Drawer::Pipeline;
        let request = Request {
            level: level.clone(),
            options: Options {
                broad_phase: settings.broad_phase,
                quadtree: settings.quadtree,
                ..self.options()
            },
            inputs: self.inputs.clone(),
            frame: self.frame,
            // What follows the playhead is about to be recorded over.
            horizon: if self.live_input().is_some() { self.frame } else { self.length },
            depth: if shows_pipeline { Depth::Comparison } else { Depth::Geometry },
            selected_emitter,
            wants_paths: settings.overlays.has(Overlay::Paths),
            stops_at_contact_after: (settings.pauses_on_contact && self.frame > from)
                .then_some(from),
        };
        if self.asked.as_ref().is_none_or(|asked| !asked.shows_the_same_as(&request)) {
            self.worker.ask(request.clone());
            self.asked = Some(request);
            self.waiting_since = Some(Instant::now());
            self.receive(BRIEF_WAIT);
        }
    }

    fn live_input(&self) -> Option<Input> {
        match self.dragged_to {
            Some(position) => Some(self.control.unwrap_or_default().position(position.into())),
            None => self.control,
        }
    }

    fn play_due_frames(&mut self) {
        let frames = self.frames_due as u32;
        self.frames_due = self.frames_due.fract();
        match self.live_input() {
            Some(_) if frames == 0 => {}
            Some(input) => {
                let inputs = Arc::make_mut(&mut self.inputs);
                inputs.resize(self.frame as usize, Input::default());
                inputs.extend(std::iter::repeat_n(input, frames as usize));
                self.seek(self.frame + frames);
            }
            None => {
                let looped = self.loop_frames.clone().unwrap_or(0..self.length);
                self.frame = if looped.contains(&self.frame) {
                    (self.frame + frames).min(looped.end)
                } else {
                    looped.start
                };
            }
        }
    }

    /// Takes the answer to the newest request, if it comes in time.
    pub fn receive(&mut self, patience: Duration) {
        if !self.is_waiting() {
            return;
        }
        match self.worker.answer(patience) {
            Ok(Some(answer)) => {
                if answer.has_stopped_at_contact {
                    self.pause_at(answer.snapshot.world.frame());
                }
                self.snapshot = answer.snapshot;
                self.checkpoint_bytes = answer.checkpoint_bytes;
                self.waiting_since = None;
            }
            Ok(None) => {}
            Err(worker::Gone) => (self.waiting_since, self.is_playing) = (None, false),
        }
    }
}
