//! What edits do to a document. These are plain functions, which a transaction's update calls.

pub mod adoption;
pub mod bosses;
mod carried;
pub mod cell_selection;
pub mod creation;
pub mod emitter_clipboard;
pub mod enemy_types;
pub mod entities;
pub mod entity_types;
pub(super) mod fix_ups;
pub mod flags;
pub mod groups;
pub mod links;
pub mod lists;
pub mod map_clipboard;
pub mod paint;
pub mod piece;
pub mod presets;
pub mod raster;
pub mod replace;
pub mod rules;
pub mod stamp;
pub mod styles;
pub mod surface;
pub mod templates;
pub mod terrains;
pub mod tilesets;
