//! The deterministic simulation.

mod actors;
mod event;
mod flight;
mod hero;
mod input;
mod inspection;
mod options;
mod path;
mod pickups;
mod pipeline;
mod player;
mod pool;
mod progress;
mod roster;
mod script;
mod view;
mod world;

pub use actors::Id;
pub use event::{Event, Problem};
pub use input::{Button, Input};
pub use inspection::*;
pub use options::Options;
pub use pickups::Pickup;
pub use player::jump_arc;
pub use view::{Actor, Bullet, Team};
pub use world::World;
