//! The options that every command which plays a file shares.

use std::iter;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indicatif::ProgressBar;

use super::failure::Failure;
use super::load::load_level;
use super::messages::warn;
use super::progress::show_progress;
use crate::collision::Tunnelling;
use crate::collision::broad::BroadPhase;
use crate::document::Names;
use crate::draw::FrameSnapshot;
use crate::level::{Level, check_not_an_input};
use crate::map::{Hero, PlayerMover, Ship};
use crate::schema::{Field, NameKind};
use crate::sim::{Button, Input, Options, Replay, World};

#[derive(Debug, clap::Args)]
pub struct Play {
    /// A pattern, a map, a project or an export
    file: PathBuf,
    /// The room of a project to start in
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// The difficulty, from 0 to 1
    #[arg(long, value_name = "R", default_value_t = Options::default().rank, value_parser = parse_fraction)]
    rank: f32,
    /// Where a lone pattern's enemy starts
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    origin: Option<[f32; 2]>,
    /// Where the player starts
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    player: Option<[f32; 2]>,
    /// Overrides the file's kind of player
    #[arg(long)]
    mover: Option<MoverFlag>,
    /// Buttons and the frames to hold them, such as "right:120,right+jump:10,none:30"
    ///
    /// The buttons are left, right, up, down, jump, fire, focus, bomb, dash and none.
    #[arg(long, value_name = "SCRIPT", value_delimiter = ',', value_parser = parse_held_input)]
    input: Vec<HeldInput>,
    /// A replay file, which gives the input, the seed, the rank and the player's start
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "seed", "rank", "player", "room"])]
    replay: Option<PathBuf>,
    /// How candidate pairs are found; it never changes the game
    ///
    /// The default is auto, except that render draws the cells of the quadtree.
    #[arg(long)]
    broad_phase: Option<BroadPhaseFlag>,
    /// Overrides the file's mode
    #[arg(long)]
    tunnelling: Option<TunnellingFlag>,
    /// Bullets hit nothing and are not culled at the edges; lifetimes still apply
    #[arg(long)]
    free_flight: bool,
    /// Every random number is V, from 0 to 1
    #[arg(long, value_name = "V", value_parser = parse_fraction)]
    fixed_rand: Option<f32>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum MoverFlag {
    Ship,
    Platformer,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum BroadPhaseFlag {
    Auto,
    Brute,
    Quadtree,
    Grid,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum TunnellingFlag {
    Discrete,
    Substeps,
    Swept,
}

impl From<BroadPhaseFlag> for BroadPhase {
    fn from(flag: BroadPhaseFlag) -> Self {
        match flag {
            BroadPhaseFlag::Auto => Self::Auto,
            BroadPhaseFlag::Brute => Self::Brute,
            BroadPhaseFlag::Quadtree => Self::Quadtree,
            BroadPhaseFlag::Grid => Self::Grid,
        }
    }
}

impl From<TunnellingFlag> for Tunnelling {
    fn from(flag: TunnellingFlag) -> Self {
        match flag {
            TunnellingFlag::Discrete => Self::Discrete,
            TunnellingFlag::Substeps => Self::Substeps,
            TunnellingFlag::Swept => Self::Swept,
        }
    }
}

impl Play {
    /// Whether the flags say how to fly, or that nothing can hit.
    pub fn has_input(&self) -> bool {
        !self.input.is_empty() || self.replay.is_some() || self.free_flight
    }

    /// Loads the files and makes the world of frame 0. `output` is the file that the command will
    /// write, if any: it is refused if it is one of those that were loaded.
    pub fn start(
        &self,
        default_broad_phase: BroadPhase,
        output: Option<&Path>,
    ) -> Result<Playback, Failure> {
        let replay = self.replay.as_ref().map(Replay::load).transpose()?;
        let mut level = self.load(&self.file, output)?;

        let mut options = Options::default().seed(self.seed).rank(self.rank);
        let mut script = self.input.clone();
        if let Some(replay) = replay {
            if let Err(error) = replay.check(&level) {
                warn(error);
            }
            level = replay.start(&level).level;
            options = replay.options();
            script = replay.runs().map(|(input, frames)| HeldInput { input, frames }).collect();
        }
        options.broad_phase = self.broad_phase.map_or(default_broad_phase, BroadPhase::from);
        options.free_flight = self.free_flight;
        options.fixed_random = self.fixed_rand;
        let snapshot = FrameSnapshot::at_rest(World::with_options(&level, options));
        Ok(Playback { snapshot, script })
    }

    /// Loads a file as the flags say. It is refused if `output` is among what that reads.
    pub fn load(&self, file: &Path, output: Option<&Path>) -> Result<Level, Failure> {
        let level = self.overridden(&self.first_room(load_level(file)?)?)?;
        if let Some(output) = output {
            for input in iter::once(file).chain(self.replay.as_deref()) {
                check_not_an_input(&level, Some(input), output)?;
            }
        }
        Ok(level)
    }

    /// Returns the room of a project that the flags ask for, or else the level as it is.
    fn first_room(&self, level: Level) -> Result<Level, Failure> {
        let Some(name) = &self.room else { return Ok(level) };
        let Some(atlas) = level.atlas() else {
            return Err(Failure::Usage("--room is for a project, and this is none".into()));
        };
        match atlas.find_room(name) {
            Some(index) => Ok(level.in_room(index)),
            None => {
                let known = atlas.project.rooms.iter().map(|room| &*room.name);
                Err(Failure::Usage(format!(
                    "--room: {}",
                    Names::unknown(NameKind::Room, name, known)
                )))
            }
        }
    }

    /// Returns the level with the changes that the flags ask for.
    fn overridden(&self, level: &Level) -> Result<Level, Failure> {
        if self.origin.is_some() && level.document().map().is_some() {
            return Err(Failure::Usage("--origin is for a lone pattern, and this is a map".into()));
        }
        // A player who is of the right kind already keeps the file's tuning.
        let mover = match (self.mover, &level.map().player.mover) {
            (Some(MoverFlag::Ship), PlayerMover::Platformer(_)) => {
                Some(PlayerMover::Ship(Ship::default()))
            }
            (Some(MoverFlag::Platformer), PlayerMover::Ship(_)) => {
                Some(PlayerMover::Platformer(Hero::default()))
            }
            _ => None,
        };
        Ok(level.with_overrides(|overrides| {
            overrides.enemy_position = self.origin;
            overrides.player_start = self.player;
            overrides.mover.clone_from(&mover);
            overrides.tunnelling = self.tunnelling.map(Tunnelling::from);
        }))
    }
}

/// One entry of an input script.
#[derive(Clone, Copy, Debug)]
struct HeldInput {
    input: Input,
    frames: u32,
}

/// A world, and the input that it is to be played with.
#[derive(Debug)]
pub struct Playback {
    pub snapshot: FrameSnapshot,
    script: Vec<HeldInput>,
}

impl Playback {
    /// Calls `step` with the input of each frame, and then warns of the run's problems. After the
    /// end of the script no button is held.
    pub fn run(
        &mut self,
        frames: u32,
        bar: &ProgressBar,
        mut step: impl FnMut(&mut FrameSnapshot, Input) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let scripted =
            self.script.iter().flat_map(|held| iter::repeat_n(held.input, held.frames as usize));
        for input in scripted.chain(iter::repeat(Input::default())).take(frames as usize) {
            step(&mut self.snapshot, input)?;
            show_progress(bar, self.snapshot.world.frame());
        }
        bar.finish_and_clear();
        for problem in self.snapshot.world.problems() {
            warn(problem);
        }
        Ok(())
    }
}

fn parse_fraction(text: &str) -> Result<f32, String> {
    match text.trim().parse() {
        Ok(number @ 0.0..=1.0) => Ok(number),
        _ => Err("expected a number from 0 to 1, such as 0.5".to_owned()),
    }
}

fn parse_point(text: &str) -> Result<[f32; 2], String> {
    if let Some((x, y)) = text.split_once(',')
        && let Some(x) = parse_coordinate(x)
        && let Some(y) = parse_coordinate(y)
    {
        return Ok([x, y]);
    }
    Err("expected two numbers of pixels, such as 240,120".to_owned())
}

fn parse_coordinate(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.abs() <= Field::MAX_COORDINATE_PX)
}

fn parse_held_input(text: &str) -> Result<HeldInput, String> {
    let (buttons, frames) =
        text.split_once(':').ok_or("expected buttons:frames, such as right+jump:10")?;
    let frames =
        frames.trim().parse().map_err(|_| format!("`{frames}` is not a number of frames"))?;
    let mut input = Input::default();
    for name in buttons.split('+') {
        let button = match name.trim().to_ascii_lowercase().as_str() {
            "none" => continue,
            "left" => Button::Left,
            "right" => Button::Right,
            "up" => Button::Up,
            "down" => Button::Down,
            "jump" => Button::Jump,
            "fire" => Button::Fire,
            "focus" => Button::Focus,
            "bomb" => Button::Bomb,
            "dash" => Button::Dash,
            _ => {
                let known = "left, right, up, down, jump, fire, focus, bomb, dash, none";
                return Err(format!("`{name}` is not one of {known}"));
            }
        };
        input = input.button(button, true);
    }
    Ok(HeldInput { input, frames })
}
