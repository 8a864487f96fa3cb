//! A looping GIF, made frame by frame.

use std::io;

use super::annotated::AnnotatedScene;
use super::overlay::Overlays;
use super::png::rasterise;
use super::snapshot::FrameSnapshot;
use crate::math::Vec2;
use crate::scene::{Art, View};

/// The quantiser's setting, from 1 for the best colours to 30 for the most speed.
const QUANTISER_SPEED: i32 = 20;

/// A GIF that is being recorded into memory.
pub struct GifRecorder {
    encoder: gif::Encoder<Vec<u8>>,
    overlays: Overlays,
    /// How many frames of the simulation it has been given.
    frames: u32,
}

impl GifRecorder {
    /// The most frames that a GIF may cover, which is a minute.
    pub const MAX_FRAMES: u32 = 3600;

    pub fn new(size: Vec2, overlays: Overlays) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, overlays, frames: 0 })
    }

    /// Takes every frame of the simulation, and keeps every other: viewers show no more than that.
    pub fn add(&mut self, snapshot: &FrameSnapshot, art: &Art, view: View) -> io::Result<()> {
        self.frames += 1;
        if self.frames.is_multiple_of(2) {
            return Ok(());
        }
        let mut image =
            rasterise(&AnnotatedScene::of_snapshot(snapshot, art, view, self.overlays))?;
        let width = image.width() as u16;
        let height = image.height() as u16;
        let mut frame =
            gif::Frame::from_rgba_speed(width, height, image.data_mut(), QUANTISER_SPEED);
        // Delays are whole hundredths of a second, and 3 + 3 + 4 of them make six frames.
        frame.delay = if self.frames % 6 == 5 { 4 } else { 3 };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// Returns the bytes of the file.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
