//! The runtime and the command line, used from outside. One binary, so that it links once.

#![expect(clippy::disallowed_methods, reason = "the platform's trigonometry is the reference")]

mod allocation;
mod art;
mod blocks;
mod bosses;
#[cfg(feature = "cli")]
mod cli;
mod collisions;
mod corrections;
mod draw_list;
mod drawn;
mod events;
#[cfg(feature = "cli")]
mod exports;
#[cfg(feature = "cli")]
mod fairness;
#[cfg(feature = "cli")]
mod files;
mod fixtures;
mod flags;
mod forces;
mod guests;
mod hero;
mod hosting;
mod lasers;
mod lookups;
#[cfg(feature = "cli")]
mod outputs;
mod patterns;
#[cfg(feature = "cli")]
mod project_files;
mod projects;
mod replays;
mod rules;
mod saved_worlds;
#[cfg(all(unix, feature = "cli"))]
mod saving;
#[cfg(feature = "cli")]
mod scenery;
#[cfg(feature = "cli")]
mod sprites;
mod stages;
mod steps;
mod styles;
mod support;
mod walkers;
