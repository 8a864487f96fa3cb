//! Importing from and exporting to other programs' formats.

mod bulletml;
mod common;
mod export;
mod guess;
mod import;
mod json;
mod ldtk;
#[cfg(test)]
mod tests;
mod tiled;
mod world;

pub use common::notes::Note;
pub use export::Format;
#[cfg(feature = "editor")]
pub use guess::Genre;
pub use import::Import;
pub use ldtk::Levels;
pub use world::project_files;
