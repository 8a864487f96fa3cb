//! Imports Tiled's maps, as TMX and as JSON, and exports TMX.
//!
//! TMX is first put into the shape of Tiled's JSON, so that one reader serves both. The reader takes
//! the tilesets, which give each global tile id a meaning, and then walks the tree of layers. Groups
//! are flattened: their offset, opacity and tint pass to the layers in them. Every tile layer and
//! every set of shapes is offered as a collision source.
//!
//! An export puts what Tiled has no place for into properties, as RON. A map that has those is read
//! back as it was, with no guessing.

mod data;
mod files;
mod format;
mod inherited;
mod layers;
mod objects;
mod properties;
mod read;
mod shapes;
mod tilesets;
mod write;
mod write_layers;
mod xml;
mod xml_writer;

pub use read::{is_map, read};
pub use write::export;
pub use xml::{as_json, check_numbers};
