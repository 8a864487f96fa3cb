//! The native half of the Godot addon: levels, worlds and draw lists. The nodes are in GDScript.

mod convert;
mod draw;
mod source;
mod world;

use godot::prelude::*;

struct Curtainfire;

// SAFETY: the extension uses only the safe API of the `godot` crate.
#[gdextension]
unsafe impl ExtensionLibrary for Curtainfire {}
