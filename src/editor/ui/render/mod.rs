//! Puts what `draw` describes on the screen: figures, bullets, images and the examples' thumbnails.

mod bullets;
mod egui_types;
mod gpu;
mod limits;
mod paint;
mod room_pictures;
#[cfg(test)]
mod tests;
mod textures;
mod thumbnails;

pub use bullets::{BulletPainter, paint_bullet, paint_bullet_icon};
pub use egui_types::{from_pos, from_rect, to_colour, to_rect};
pub use paint::{paint, paint_swatch};
pub use room_pictures::RoomPictures;
pub use textures::{release_unused, texture_of};
pub use thumbnails::{SIZE as THUMBNAIL_SIZE, Thumbnails};
