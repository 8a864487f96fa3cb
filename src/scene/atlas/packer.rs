//! Paints pictures side by side into one bitmap.

use std::sync::Arc;

use super::patch::{Patch, SIDE_TEXELS};
use crate::math::{Aabb, IVec2, Vec2, ivec2};
use crate::scene::bitmap::Bitmap;

/// One texel of a picture without colour. Both parts run from 0 to 1, and light beyond the alpha glows.
#[derive(Clone, Copy, Debug)]
pub struct Grey {
    pub light: f32,
    pub alpha: f32,
}

impl Grey {
    /// White that covers this share of its texel.
    pub fn white(share: f32) -> Self {
        Self { light: share, alpha: share }
    }

    fn rgba(self) -> [u8; 4] {
        [self.light, self.light, self.light, self.alpha].map(|share| (share * 255.0 + 0.5) as u8)
    }
}

/// A function of the plane, worked out at the centre of each texel of an area.
pub struct Samples<T> {
    /// The column and the row of the first, counted from the picture's origin.
    first: IVec2,
    size: IVec2,
    texels_per_unit: f32,
    values: Vec<T>,
}

impl<T> Samples<T> {
    pub fn of(area: Aabb, texels_per_unit: f32, value_at: impl Fn(Vec2) -> T) -> Self {
        let first = (area.min * texels_per_unit).floor().as_ivec2();
        let size = (area.max * texels_per_unit).ceil().as_ivec2() - first;
        let centres = places(size).map(|place| ((first + place).as_vec2() + 0.5) / texels_per_unit);
        Self { first, size, texels_per_unit, values: centres.map(value_at).collect() }
    }
}

/// Lists the texels of an area of this size, row by row.
fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}

/// An atlas that is being filled.
pub struct Packer {
    pixels: Vec<[u8; 4]>,
    /// For each column, the first row below all that is in it.
    skyline: Vec<i32>,
}

impl Packer {
    pub fn new() -> Self {
        let side = SIDE_TEXELS as usize;
        Self { pixels: vec![[0; 4]; side * side], skyline: vec![0; side] }
    }

    /// Adds a picture, cut down to what shows of it and a clear border of one texel.
    pub fn add<T>(&mut self, samples: &Samples<T>, shade: impl Fn(&T) -> Grey) -> Patch {
        let texels = places(samples.size)
            .zip(&samples.values)
            .map(|(place, value)| (place, shade(value).rgba()));
        let shown: Vec<(IVec2, [u8; 4])> = texels.filter(|&(_, rgba)| rgba != [0; 4]).collect();
        let least =
            shown.iter().map(|&(place, _)| place).reduce(IVec2::min).unwrap_or_default() - 1;
        let most = shown.iter().map(|&(place, _)| place).reduce(IVec2::max).unwrap_or_default() + 1;
        let size = most - least + 1;
        let corner = self.reserve(size);
        for (place, rgba) in shown {
            let IVec2 { x, y } = corner + place - least;
            self.pixels[(y * SIDE_TEXELS + x) as usize] = rgba;
        }
        let min = (samples.first + least).as_vec2() / samples.texels_per_unit;
        Patch {
            part: [corner.x, corner.y, size.x, size.y]
                .map(|texels| texels as f32 / SIDE_TEXELS as f32),
            area: Aabb { min, max: min + size.as_vec2() / samples.texels_per_unit },
        }
    }

    /// Takes the highest free place for a picture of this size, and returns its top left corner.
    fn reserve(&mut self, size: IVec2) -> IVec2 {
        let width = size.x as usize;
        let tops =
            self.skyline.windows(width).map(|columns| columns.iter().copied().fold(0, i32::max));
        let (top, left) = tops.zip(0..).min().expect("no picture is wider than the atlas");
        self.skyline[left..left + width].fill(top + size.y);
        ivec2(left as i32, top)
    }

    pub fn finish(self) -> Arc<Bitmap> {
        Bitmap::smooth(IVec2::splat(SIDE_TEXELS), self.pixels)
    }
}
