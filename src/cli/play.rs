//! The options that every command which plays a file shares.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, tell};
use crate::collision::Tunnelling;
use crate::collision::broad::BroadPhase;
use crate::document::Document;
use crate::draw::FrameSnapshot;
use crate::file::Source;
use crate::level::{Level, Scene};
use crate::map::{Hero, PlayerMover, Ship};
use crate::schema::Field;
use crate::sim::{Button, Input, Options, Replay, World};

#[derive(Debug, clap::Args)]
pub struct Play {
    /// A pattern, a map or an export
    pub file: PathBuf,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// The difficulty, from 0 to 1
    #[arg(long, value_name = "R", default_value_t = Options::default().rank, value_parser = fraction)]
    rank: f32,
    /// Where a lone pattern's enemy starts
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    origin: Option<[f32; 2]>,
    /// Where the player starts
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    player: Option<[f32; 2]>,
    /// Overrides the file's kind of player
    #[arg(long)]
    mover: Option<MoverFlag>,
    /// Buttons and the frames to hold them, such as "right:120,right+jump:10,none:30"
    ///
    /// The buttons are left, right, up, down, jump, fire, focus and none.
    #[arg(long, value_name = "SCRIPT", value_delimiter = ',', value_parser = held_input)]
    input: Vec<(Input, u32)>,
    /// A replay file, which gives the input, the seed, the rank and the player's start
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "seed", "rank", "player"])]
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
    #[arg(long, value_name = "V", value_parser = fraction)]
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

impl Play {
    /// Whether it says how to fly, or that nothing can hit.
    pub fn has_input(&self) -> bool {
        !self.input.is_empty() || self.replay.is_some() || self.free_flight
    }

    pub fn start(
        &self,
        default_broad_phase: BroadPhase,
    ) -> Result<(FrameSnapshot, Playback), Failure> {
        let replay = self.replay.as_ref().map(Replay::load).transpose()?;
        let level = Level::load(&self.file)?;
        if self.origin.is_some() && level.document().map().is_some() {
            return Err(Failure::Usage("--origin is for a lone pattern, and this is a map".into()));
        }
        let mover = match (self.mover, &level.map().player.mover) {
            (Some(MoverFlag::Ship), PlayerMover::Platformer(_)) => {
                Some(PlayerMover::Ship(Ship::default()))
            }
            (Some(MoverFlag::Platformer), PlayerMover::Ship(_)) => {
                Some(PlayerMover::Platformer(Hero::default()))
            }
            _ => None,
        };
        let level = level.with_overrides(|overrides| {
            overrides.enemy_position = self.origin;
            overrides.player_start = self.player;
            overrides.mover = mover;
            overrides.tunnelling = self.tunnelling.map(|flag| match flag {
                TunnellingFlag::Discrete => Tunnelling::Discrete,
                TunnellingFlag::Substeps => Tunnelling::Substeps,
                TunnellingFlag::Swept => Tunnelling::Swept,
            });
        });
        let (level, chosen) = match &replay {
            Some(replay) => {
                if let Err(error) = replay.check(&level) {
                    tell(&format!("warning: {error}"));
                }
                (replay.start(&level).level, replay.options())
            }
            None => (level, Options::default().seed(self.seed).rank(self.rank)),
        };
        let options = Options {
            broad_phase: match self.broad_phase {
                Some(BroadPhaseFlag::Auto) => BroadPhase::Auto,
                Some(BroadPhaseFlag::Brute) => BroadPhase::Brute,
                Some(BroadPhaseFlag::Quadtree) => BroadPhase::Quadtree,
                Some(BroadPhaseFlag::Grid) => BroadPhase::Grid,
                None => default_broad_phase,
            },
            free_flight: self.free_flight,
            fixed_random: self.fixed_rand,
            ..chosen
        };
        let held = replay.map_or_else(|| self.input.clone(), |replay| replay.runs().collect());
        Ok((FrameSnapshot::at_rest(World::with_options(&level, options)), Playback(held)))
    }
}

/// Each input, and for how many frames it is held.
#[derive(Debug)]
pub struct Playback(Vec<(Input, u32)>);

impl Playback {
    /// Calls `step` with the input of each frame, then reports the run's problems.
    pub fn run(
        &self,
        snapshot: &mut FrameSnapshot,
        frames: u32,
        shows_progress: bool,
        mut step: impl FnMut(&mut FrameSnapshot, Input) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let held =
            self.0.iter().flat_map(|&(input, frames)| std::iter::repeat_n(input, frames as usize));
        let bar = progress_bar(frames, shows_progress);
        for input in held.chain(std::iter::repeat(Input::default())).take(frames as usize) {
            step(snapshot, input)?;
            show_progress(&bar, snapshot.world.frame());
        }
        bar.finish_and_clear();
        snapshot.world.problems().iter().for_each(|problem| tell(&format!("warning: {problem}")));
        Ok(())
    }
}

pub fn progress_bar(frames: u32, shows_progress: bool) -> ProgressBar {
    // indicatif draws only on a terminal.
    let bar = if shows_progress { ProgressBar::new(frames.into()) } else { ProgressBar::hidden() };
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} frame {pos}/{len}, {eta} left")
            .expect("a valid template"),
    );
    bar
}

/// Quick work shows none.
pub fn show_progress(bar: &ProgressBar, frame: u32) {
    if bar.elapsed() > Duration::from_millis(300) {
        bar.set_position(frame.into());
    }
}

fn fraction(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| "expected a number from 0 to 1, such as 0.5".to_owned())
}

fn point(text: &str) -> Result<[f32; 2], String> {
    let coordinate =
        |text: &str| text.trim().parse().ok().filter(|n: &f32| n.abs() <= Field::MAX_COORDINATE_PX);
    let parsed = text.split_once(',').and_then(|(x, y)| Some([coordinate(x)?, coordinate(y)?]));
    parsed.ok_or_else(|| "expected two numbers of pixels, such as 240,120".to_owned())
}

fn held_input(text: &str) -> Result<(Input, u32), String> {
    let (buttons, frames) =
        text.split_once(':').ok_or("expected buttons:frames, such as right+jump:10")?;
    let frames =
        frames.trim().parse().map_err(|_| format!("`{frames}` is not a number of frames"))?;
    let input = buttons.split('+').try_fold(Input::default(), |input, name| {
        let button = match name.trim().to_ascii_lowercase().as_str() {
            "none" => return Ok(input),
            "left" => Button::Left,
            "right" => Button::Right,
            "up" => Button::Up,
            "down" => Button::Down,
            "jump" => Button::Jump,
            "fire" => Button::Fire,
            "focus" => Button::Focus,
            _ => {
                return Err(format!(
                    "`{name}` is not one of left, right, up, down, jump, fire, focus, none"
                ));
            }
        };
        Ok(input.button(button, true))
    })?;
    Ok((input, frames))
}
