//! The deterministic simulation.

mod actors;
mod debug;
mod event;
mod flight;
mod hero;
mod host;
mod input;
mod inspection;
mod options;
mod path;
mod pickups;
mod pipeline;
mod player;
mod pool;
mod progress;
mod replay;
mod roster;
mod script;
mod view;
mod walls;
mod world;

pub use actors::Id;
pub use debug::DebugShape;
pub use event::{Event, Problem};
pub use host::Guest;
pub use input::{Button, Input};
pub use inspection::*;
pub use options::Options;
pub use pickups::Pickup;
pub use player::{Player, jump_arc};
pub use replay::Replay;
pub use view::{Actor, Bullet, Team};
pub use walls::BoxMover;
pub use world::World;
