//! The runtime as a C library. The web package and the C# file call it too.
//!
//! The comments on what is exported become those of `include/curtainfire.h`. A pointer crosses as an
//! `Option` of a reference, so that a null one is an error like any other. A number that chooses among
//! several things comes in as an integer, since a C enum may hold any.

#![expect(dead_code, reason = "some constants are only for the header")]

mod border;
mod handles;

mod level;

mod world;

mod commands;
mod draw;
mod guests;
mod reading;

#[cfg(target_arch = "wasm32")]
mod memory;
