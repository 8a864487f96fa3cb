//! What the pointer does on the canvas. Tools take plain events and know nothing of egui.
//!
//! Each is a state machine. A press starts a [`Gesture`], moves update the document's transaction, a
//! release commits it, and Escape cancels it.

pub mod gizmos;
mod input;
pub mod marks;
pub mod paint;
pub mod pick;
pub mod place;
pub mod rooms;
mod select;
pub mod state;

pub use input::{Pointer, handle_pointer};
