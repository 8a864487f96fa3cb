//! The runtime and the command line, used from outside. One binary, so that it links once.

#![expect(clippy::disallowed_methods, reason = "the platform's trigonometry is the reference")]

mod allocation;
#[cfg(feature = "cli")]
mod bosses;
mod cli;
mod collisions;
#[cfg(feature = "cli")]
mod drawn;
mod events;
mod exports;
#[cfg(feature = "cli")]
mod fairness;
#[cfg(feature = "cli")]
mod files;
mod forces;
mod hero;
mod hosting;
mod lasers;
mod patterns;
mod replays;
#[cfg(all(unix, feature = "cli"))]
mod rules;
mod saving;
#[cfg(feature = "cli")]
mod sprites;
mod stages;
mod steps;
mod styles;
mod support;
