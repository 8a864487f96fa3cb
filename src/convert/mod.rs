//! Importing from and exporting to other programs' formats.

mod bulletml;
mod common;
mod defaults;
mod export;
mod import;
mod json;
mod ldtk;
#[cfg(test)]
mod tests;
mod tiled;

pub use common::notes::Note;
pub use export::Format;
pub use import::Import;
