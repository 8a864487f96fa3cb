//! Turns a frame into a plain list of sprites and figures, for the canvas or an image.
//!
//! Nothing here knows of windows or GPUs. A [`DrawList`] describes a frame, and the editor or
//! [`rasterise`] paints it, so both show the same. Drawing only reads the world.

pub mod actors;
mod art;
mod bitmap;
pub mod blocks;
mod contact_filter;
mod contact_history;
mod contacts;
pub mod coverage;
mod decals;
mod draw_list;
pub mod forces;
mod gif_recorder;
mod grid_window;
mod hitboxes;
pub mod hud;
pub mod hulls;
mod image_layers;
mod inspection;
mod lasers;
pub mod layers;
mod marks;
mod overlay;
pub mod palette;
mod pictures;
mod pixels;
mod png;
#[cfg(feature = "editor")]
mod rooms;
pub mod shapes;
mod sketch;
mod snapshot;
pub mod sprite;
mod stray_tiles;
mod thinning;
mod tile_cache;
pub mod tiles;
mod view;

pub use art::Art;
pub use bitmap::Bitmap;
pub use contact_filter::ContactFilter;
#[cfg(feature = "editor")]
pub use contact_filter::Parties;
pub use contact_history::ContactHistory;
pub use decals::{Batch, Decal};
pub use draw_list::{DrawList, draw_behind};
pub use gif_recorder::GifRecorder;
pub use grid_window::GridWindow;
pub use layers::TileLayers;
pub use marks::draw_path;
pub use overlay::{Overlay, OverlayView, Overlays};
pub use pictures::Pictures;
pub use png::{rasterise, rasterise_art, rasterise_cells};
#[cfg(feature = "editor")]
pub use rooms::{draw_links, draw_room};
pub use sketch::{Figure, Pen, Quad, Sketch, strip_triangles};
pub use snapshot::FrameSnapshot;
pub use sprite::Sprite;
pub use stray_tiles::stray_tiles;
#[cfg(feature = "editor")]
pub use thinning::Thinning;
pub use view::View;
