//! Decoded images, and arithmetic on their pixels.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::math::{IVec2, ivec2};

/// An image in sRGB with premultiplied alpha, row by row.
#[derive(Debug)]
pub struct Bitmap {
    /// No two bitmaps have the same id, so it can name a texture.
    pub id: u64,
    pub size: IVec2,
    pub pixels: Vec<[u8; 4]>,
    /// Whether it is filtered when it is enlarged. A designer's images are not.
    pub is_smooth: bool,
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Bitmap {
    pub fn new(size: IVec2, pixels: Vec<[u8; 4]>) -> Arc<Self> {
        Arc::new(Self { id: next_id(), size, pixels, is_smooth: false })
    }

    pub fn smooth(size: IVec2, pixels: Vec<[u8; 4]>) -> Arc<Self> {
        Arc::new(Self { id: next_id(), size, pixels, is_smooth: true })
    }

    /// Converts an image with straight alpha. Its pixels of the colour `transparent` become clear.
    pub fn of([width, height]: [u32; 2], rgba: &[u8], transparent: Option<[u8; 3]>) -> Arc<Self> {
        let (pixels, _) = rgba.as_chunks();
        let pixels = pixels.iter().map(|&[red, green, blue, alpha]| {
            if transparent == Some([red, green, blue]) {
                [0; 4]
            } else {
                premultiplied([red, green, blue], alpha)
            }
        });
        Self::new(ivec2(width as i32, height as i32), pixels.collect())
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(self.pixels.as_slice())
    }

    /// Makes a board of two by two pixels, which stands in for a missing image.
    pub fn chequered(light: [u8; 4], dark: [u8; 4]) -> Arc<Self> {
        Self::new(IVec2::splat(2), vec![light, dark, dark, light])
    }

    pub fn at(&self, place: IVec2) -> [u8; 4] {
        self.pixels[(place.y * self.size.x + place.x) as usize]
    }

    /// Estimates the mean colour of a part, from the middles of a small grid of squares on it.
    pub fn mean(&self, corner: IVec2, size: IVec2) -> [u8; 4] {
        const SAMPLES_PER_SIDE: i32 = 4;
        let mut sums = [0; 4];
        for y in 0..SAMPLES_PER_SIDE {
            for x in 0..SAMPLES_PER_SIDE {
                let pixel = self.at(corner + size * (ivec2(x, y) * 2 + 1) / (2 * SAMPLES_PER_SIDE));
                for (sum, channel) in sums.iter_mut().zip(pixel) {
                    *sum += i32::from(channel);
                }
            }
        }
        sums.map(|sum| (sum / (SAMPLES_PER_SIDE * SAMPLES_PER_SIDE)) as u8)
    }
}

fn next_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

/// Multiplies two colours channel by channel, with 255 as one.
#[inline]
pub fn multiplied(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    [0, 1, 2, 3].map(|channel| ((u32::from(a[channel]) * u32::from(b[channel]) + 127) / 255) as u8)
}

#[inline]
pub fn premultiplied([red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
    multiplied([red, green, blue, 255], [alpha; 4])
}
