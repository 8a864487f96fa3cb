//! Everything that is drawn with egui. Each folder uses only those that are declared before it.

mod render;

mod common;

mod form;

pub mod canvas;

mod outline;

mod library;

mod inspector;

mod drawer;

mod bars;

mod dialogs;

mod window;

pub use window::Window;
#[cfg(test)]
pub use {
    form::{Form, Vocabulary},
    render::texture_of,
};
