#![doc = include_str!("../README.md")]
#![deny(missing_docs)]
#![deny(unsafe_code)]

// Each module uses only those above it.
mod math;

mod value;

mod schema;

mod collision;

mod pattern;

mod map;

mod document;

mod file;

mod level;

mod sim;

#[cfg_attr(
    not(feature = "editor"),
    allow(dead_code, unused_imports, reason = "the editor draws more")
)]
mod scene;

#[cfg(feature = "cli")]
#[cfg_attr(
    not(feature = "editor"),
    allow(dead_code, unused_imports, reason = "the editor draws more")
)]
mod draw;

#[cfg(feature = "cli")]
mod convert;

#[cfg(feature = "cli")]
mod fairness;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "editor")]
mod editor;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod benchmarks;

#[cfg(all(test, feature = "cli"))]
mod fuzz;
#[cfg(test)]
mod testing;

pub use collision::tiles::Cell;
#[cfg(feature = "editor")]
pub use editor::{StageEdit, Workbench};
pub use file::{Error, ErrorKind};
#[cfg(feature = "hot-reload")]
pub use level::Watcher;
pub use level::{
    ArtLayer, ArtTerrain, ArtTile, Level, Parameter, Placed, PlacedKind, PropertyValue, SpriteSheet,
};
pub use map::PickupKind;
pub use math::{FRAMES_PER_SECOND, YUp};
pub use pattern::Shape;
pub use scene::{DecodeImage, DrawBatch, DrawList, Instance, Subject, Texture};
pub use sim::{
    Actor, Block, Boss, BoxMover, Bullet, BulletEffects, Button, Cue, DebugShape, Event,
    ForceField, Guest, Id, Input, Laser, Options, Pickup, Problem, Replay, Shot, SpriteFrame, Team,
    World,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

/// The whole of the `curtainfire` program. Not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_command_line() -> std::process::ExitCode {
    let arguments = cli::Arguments::from_command_line();
    match arguments.command {
        Some(command) => command.run(),
        #[cfg(feature = "editor")]
        None => editor::run(&arguments.files),
        #[cfg(not(feature = "editor"))]
        None => {
            cli::tell("This build has no editor. `curtainfire --help` lists what it can do.");
            std::process::ExitCode::from(2)
        }
    }
}
