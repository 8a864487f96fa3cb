//! What the tools add to a scene, and a scene as an image.
//!
//! An [`AnnotatedScene`] is a frame with its overlays and notes. The editor or [`rasterise`] paints it, so
//! both show the same. Nothing here knows of windows or GPUs.

mod annotated;
mod contact_filter;
mod contact_history;
mod contacts;
mod gif_recorder;
mod hitboxes;
pub mod hud;
mod inspection;
mod marks;
mod overlay;
mod pixels;
mod png;
#[cfg(feature = "editor")]
mod rooms;
mod snapshot;
mod stray_tiles;

pub use annotated::AnnotatedScene;
pub use contact_filter::ContactFilter;
#[cfg(feature = "editor")]
pub use contact_filter::Parties;
pub use contact_history::ContactHistory;
pub use gif_recorder::GifRecorder;
pub use marks::draw_path;
pub use overlay::{Overlay, OverlayView, Overlays};
pub use png::{rasterise, rasterise_art, rasterise_cells};
#[cfg(feature = "editor")]
pub use rooms::{draw_links, draw_room};
pub use snapshot::FrameSnapshot;
pub use stray_tiles::stray_tiles;
