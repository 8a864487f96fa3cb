//! What a frame looks like.
//!
//! A [`Scene`] describes a world as figures, sprites and parts of images. It is the one source of every
//! picture. The editor and `render` paint its figures as vectors, which stay sharp at any zoom, and a
//! [`DrawList`] turns them into textured quads for a game. Drawing only reads the world.

pub mod actors;
mod art;
pub mod atlas;
mod bitmap;
pub mod blocks;
pub mod coverage;
mod decoder;
pub mod forces;
mod frame;
mod grid_window;
pub mod hulls;
mod image_layers;
mod instance;
mod laser_profile;
mod lasers;
pub mod layers;
mod list;
pub mod palette;
mod pictures;
mod plates;
pub mod shapes;
mod sheets;
mod sketch;
mod sorter;
pub mod sprite;
mod thinning;
mod tile_cache;
pub mod tiles;
mod view;

pub use art::Art;
pub use bitmap::{Bitmap, multiplied};
pub use decoder::DecodeImage;
pub use frame::{Framing, Scene, draw_behind};
pub use grid_window::GridWindow;
pub use instance::Instance;
pub use layers::TileLayers;
pub use list::{DrawBatch, DrawList, Quads, Subject, Texture};
pub use pictures::{Pictures, Props};
pub use sheets::SheetBatch;
pub use sketch::{Figure, Pen, Quad, Sketch, strip_triangles};
pub use sorter::Sorter;
pub use sprite::Sprite;
pub use thinning::Thinning;
pub use view::View;
