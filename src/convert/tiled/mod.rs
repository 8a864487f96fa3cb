//! Imports Tiled's maps, as TMX and as JSON, and exports TMX.
//!
//! TMX is first put into the shape of Tiled's JSON, so that one reader serves both. The reader takes
//! the tilesets, which give each global tile id a meaning, and then walks the tree of layers. Groups
//! within groups come to lie side by side, and their offset and tint pass to the layers in them. Every tile layer and
//! every set of shapes is offered as a collision source.
//!
//! An export puts what Tiled has no place for into properties, as RON. A map that has those is read
//! back as it was, with no guessing.

mod data;
mod files;
mod format;
mod inherited;
mod layers;
mod losses;
mod objects;
mod own_export;
mod pictures;
mod properties;
mod read;
mod shapes;
mod terrains;
mod tile_shapes;
mod tilesets;
mod world;
mod write;
mod write_layers;
mod write_objects;
mod xml;
mod xml_writer;

pub use read::{is_map, read};
pub use world::{is_world, read_world};
pub use write::export;
pub use xml::root_of;
