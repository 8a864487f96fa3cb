//! Puts what `draw` describes on the screen: figures, bullets, images and the examples' thumbnails.

mod bullets;
mod egui_types;
mod gpu;
mod limits;
mod paint;
#[cfg(test)]
mod tests;
mod textures;
mod thumbnails;

pub use bullets::BulletPainter;
pub use egui_types::{from_pos, from_rect, to_colour};
pub use paint::{paint, paint_swatch};
pub use textures::{release_unused, texture_of};
pub use thumbnails::{SIZE as THUMBNAIL_SIZE, Thumbnails};
