//! A looping GIF, made frame by frame.

use std::io;

use super::{Art, DrawList, FrameSnapshot, Overlays, View, rasterise};
use crate::math::Vec2;

/// From 1, the best colours, to 30, the fastest.
const QUANTISER_SPEED: i32 = 20;

pub struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    overlays: Overlays,
    frames: u32,
}

impl Film {
    /// A minute.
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
        let mut image = rasterise(&DrawList::of_snapshot(snapshot, art, view, self.overlays))?;
        let mut frame = gif::Frame::from_rgba_speed(
            image.width() as u16,
            image.height() as u16,
            image.data_mut(),
            QUANTISER_SPEED,
        );
        // Delays are whole hundredths of a second, and 3 + 3 + 4 of them make six frames.
        frame.delay = if self.frames % 6 == 5 { 4 } else { 3 };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
