//! Recorded input, with the hashes that tell whether a level still plays as it did.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::input::{Button, Input};
use super::options::Options;
use super::world::World;
use crate::file::{Error, ErrorKind, Source, ron_options};
use crate::level::{Level, clamp_point};
use crate::math::FRAMES_PER_SECOND;
use crate::schema::{PathStep, Version};

/// A replay holds a state hash this often.
const FRAMES_PER_HASH: u32 = FRAMES_PER_SECOND;

/// A run that can be played again: its options, the player's start and the input of every frame.
///
/// It holds input only. A game that also changes the world, as by clearing bullets, records that itself.
///
/// ```
/// use curtainfire::{Button, Input, Level, Options, Replay};
///
/// let level = Level::load("patterns/aimed.ron")?;
/// let inputs = vec![Input::default().button(Button::Left, true); 90];
/// let text = Replay::record(&level, Options::default().seed(7), inputs).to_ron();
///
/// let replay = Replay::from_bytes(text.as_bytes())?;
/// replay.check(&level)?;
/// let mut world = replay.start(&level);
/// for input in replay.inputs() {
///     world.step(input);
/// }
/// assert_eq!(world.frame(), 90);
/// # Ok::<(), curtainfire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay(Recording);

/// The contents of a replay file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct Recording {
    version: Version,
    seed: u64,
    rank: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_bullets: Option<usize>,
    /// The room of a project in which it begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    start: [f32; 2],
    /// Each input, with the number of frames for which it is held.
    inputs: Vec<(Input, u32)>,
    /// The state hash after each second, and after the last frame.
    hashes: Vec<u64>,
}

/// The state hash of a run after one of its frames.
struct FrameHash {
    frame: u32,
    hash: u64,
}

impl Replay {
    /// Plays the level through with these inputs, one for each frame from the first.
    pub fn record(
        level: &Level,
        options: Options,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let inputs: Vec<Input> = inputs.into_iter().collect();
        let has_own_cap = options.max_bullets != Options::default().max_bullets;
        let mut replay = Self(Recording {
            version: Version::FIRST,
            seed: options.seed,
            rank: options.rank,
            max_bullets: has_own_cap.then_some(options.max_bullets),
            room: level.room_name().map(str::to_owned),
            start: level.map().player.position,
            inputs: inputs.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect(),
            hashes: Vec::new(),
        });
        replay.0.hashes = replay.hashes_of(replay.start(level)).map(|played| played.hash).collect();
        replay
    }

    /// Reads a replay file.
    ///
    /// # Errors
    /// If it cannot be read or has a mistake.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Source::read(path.as_ref())?)
    }

    /// Reads a replay from memory.
    ///
    /// # Errors
    /// If it has a mistake.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(&Source::decode(None, bytes)?)
    }

    fn read(source: &Source) -> Result<Self, Error> {
        let recording: Recording = source.deserialize()?;
        let frames: u64 = recording.inputs.iter().map(|&(_, frames)| u64::from(frames)).sum();
        let needed = frames.div_ceil(FRAMES_PER_HASH.into());
        let found = recording.hashes.len() as u64;
        let invalid = |key: &'static str, cause: String| {
            Err(source.error_at(ErrorKind::Invalid, &[PathStep::Key(key)], cause))
        };
        if !(0.0..=1.0).contains(&recording.rank) {
            return invalid("rank", "the rank must be from 0 to 1".to_owned());
        }
        if clamp_point(recording.start) != Some(recording.start.into()) {
            return invalid("start", "the start is outside any map".to_owned());
        }
        if needed != found || frames > u32::MAX.into() {
            let cause =
                format!("{frames} frames of input need {needed} hashes, and there are {found}");
            return invalid("hashes", cause);
        }
        Ok(Self(recording))
    }

    /// The text of a replay file. The editor gives those the extension `.replay`.
    pub fn to_ron(&self) -> String {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let has_new_button = self
            .runs()
            .any(|(input, _)| input.is_held(Button::Bomb) || input.is_held(Button::Dash));
        let version =
            if has_new_button || self.0.room.is_some() { Version::SECOND } else { Version::FIRST };
        let text = ron_options()
            .to_string_pretty(&Recording { version, ..self.0.clone() }, layout)
            .expect("numbers and lists can always be written");
        format!("Replay{text}\n")
    }

    /// How many frames it has input for.
    pub fn frames(&self) -> u32 {
        self.0.inputs.iter().map(|&(_, frames)| frames).sum()
    }

    /// The input of each frame, from the first.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.runs().flat_map(|(input, frames)| std::iter::repeat_n(input, frames as usize))
    }

    /// Returns each input, with the number of frames for which it is held.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Input, u32)> {
        self.0.inputs.iter().copied()
    }

    /// Frame 0 of the level, as the run began.
    pub fn start(&self, level: &Level) -> World {
        let level = &level.in_room(self.room_in(level));
        if level.map().player.position == self.0.start {
            return World::with_options(level, self.options());
        }
        let moved = level.with_overrides(|overrides| overrides.player_start = Some(self.0.start));
        World::with_options(&moved, self.options())
    }

    /// The index of the room of a level's project in which it begins, or else that of the level itself.
    pub(crate) fn room_in(&self, level: &Level) -> usize {
        let named =
            self.0.room.as_ref().zip(level.atlas()).and_then(|(name, atlas)| atlas.find_room(name));
        named.unwrap_or(level.room_index())
    }

    /// Plays it through, to see whether the level still gives the recorded run. New art or notes
    /// make no difference.
    ///
    /// # Errors
    /// [`ErrorKind::Changed`], naming the first second that differs.
    pub fn check(&self, level: &Level) -> Result<(), Error> {
        self.check_from(self.start(level), |_| true)
    }

    /// Does what [`Self::check`] does, with a world that is at frame 0. `goes_on` is told
    /// the frame once a second, and can end the check early.
    pub(crate) fn check_from(
        &self,
        world: World,
        goes_on: impl Fn(u32) -> bool,
    ) -> Result<(), Error> {
        for (FrameHash { frame, hash }, &recorded) in self.hashes_of(world).zip(&self.0.hashes) {
            if hash != recorded {
                let cause = format!(
                    "the level has changed since this replay was recorded: the run differs by frame {frame}"
                );
                return Err(Error::new(ErrorKind::Changed, None, cause));
            }
            if !goes_on(frame) {
                break;
            }
        }
        Ok(())
    }

    /// Returns the options that the run was recorded with.
    pub(crate) fn options(&self) -> Options {
        let options = Options::default().seed(self.0.seed).rank(self.0.rank);
        options.max_bullets(self.0.max_bullets.unwrap_or(options.max_bullets))
    }

    /// Plays the inputs as far as the iterator is taken, and yields the hashes that a file holds.
    fn hashes_of(&self, mut world: World) -> impl Iterator<Item = FrameHash> {
        let last = self.frames();
        self.inputs().filter_map(move |input| {
            world.step(input);
            let frame = world.frame();
            let is_hashed = frame.is_multiple_of(FRAMES_PER_HASH) || frame == last;
            is_hashed.then(|| FrameHash { frame, hash: world.state_hash() })
        })
    }
}
