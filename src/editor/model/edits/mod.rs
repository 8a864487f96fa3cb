//! What edits do to a document. These are plain functions, which a transaction's update calls.

pub mod bosses;
pub mod creation;
pub mod emitter_clipboard;
pub mod entities;
pub(super) mod fix_ups;
pub mod links;
pub mod lists;
pub mod map_clipboard;
pub mod presets;
pub mod raster;
pub mod stamp;
pub mod styles;
pub mod surface;
pub mod templates;
pub mod tilesets;
