//! The deterministic simulation.
//!
//! A [`World`] is made of *stores*: the stage, the bullets, the actors, the force fields and the
//! scripts. Each owns its data, its part of the state hash and its size in bytes. A frame is a
//! pipeline of *passes*, and each pass borrows only the stores that it needs.
//!
//! Each module uses only those above it in this table:
//!
//! | Module | What it holds |
//! |---|---|
//! | `blend`, `ids`, `limits`, `options` | Positions between steps, names, bounds and settings |
//! | `paged_list`, `small_list` | A list that grows in place, and a helper for serde |
//! | `streams`, `renumbering` | The labels of the random streams; the indices after an edit |
//! | `env`, `input`, `events` | What a step is given, and what it tells the game |
//! | `flags`, `problems`, `footprint`, `journey`, `ledger` | The records that any pass may add to |
//! | `stage` | The clock, the camera, the playfield, the walls and the enemies yet to enter |
//! | `bullets` | The pools, motion, lasers and attachments |
//! | `actors` | The player, enemies, bodies, pickups and guests |
//! | `forces` | Force fields, and what they do to a bullet |
//! | `script` | The threads that run patterns, and their interpreter |
//! | `step` | The pipeline |
//! | `world` | The stores together |
//! | `save` | A world as bytes |
//! | `api` | Every public function of [`World`], and the views that they return |
//! | `replay`, `level_edit`, `fast_forward` | Recorded runs; going on in an edited level; a quick way to a late frame |

mod blend;
mod ids;
mod limits;
mod options;
mod paged_list;
mod small_list;

#[cfg(feature = "editor")]
mod renumbering;
mod streams;

mod env;
mod events;
mod input;

mod flags;
mod footprint;
mod journey;
mod ledger;
mod problems;

mod stage;

mod bullets;

mod actors;

mod forces;

mod script;

mod step;

mod world;

mod save;

mod api;

#[cfg(feature = "editor")]
mod fast_forward;
#[cfg(feature = "editor")]
mod level_edit;
mod replay;

#[cfg(test)]
mod tests;

pub use actors::guests::Guest;
pub use actors::pickups::Pickup;
pub use api::actors::Actor;
pub use api::blocks::Block;
pub use api::box_mover::BoxMover;
pub use api::bullets::{Bullet, BulletEffects};
pub use api::debug::DebugShape;
pub use api::effects::{ForceField, Laser};
pub use api::sprites::SpriteFrame;
pub use api::standing::Boss;
pub use events::{Cue, Event, Shot};
pub use ids::{Id, Team};
pub use input::{Button, Input};
pub use options::Options;
pub use problems::Problem;
pub use replay::Replay;
pub use world::World;

// What drawing uses besides.
pub use {
    actors::enemy::{Enemy, Stance},
    forces::field::{ActiveField, Force},
};

// What the tools use besides.
#[cfg(feature = "cli")]
pub use {
    actors::agility::Agility,
    actors::player::Player,
    bullets::look::Look,
    flags::Flags,
    journey::Passage,
    stage::walls::Walls,
    step::inspection::{ContactReport, Depth, Inspection, MAX_DRAWN, Outline, Party, Tunnelled},
    step::passages,
};

// What only the editor uses.
#[cfg(feature = "editor")]
pub use {
    actors::jump_arc::jump_arc, fast_forward::fast_forward, level_edit::LevelEdit,
    step::inspection::Pass,
};
