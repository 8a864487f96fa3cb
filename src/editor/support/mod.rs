//! What the rest of the editor is built from. None of it knows about open documents.

pub mod example_project;
pub mod examples;
pub mod job;
pub mod memory;
pub mod settings;
pub mod text;
pub mod theme;
pub mod widgets;
