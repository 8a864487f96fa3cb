//! Turns image files into bitmaps. The runtime has no decoder, so a game brings its own.

use std::sync::Arc;

use super::bitmap::Bitmap;
use crate::file::{Error, ErrorKind, LinkedImage};
use crate::schema::Field;

/// A game's way to decode an image file. It returns the width and the height, and the red, green, blue
/// and alpha of each pixel, row by row and not premultiplied. Every image of an export is a PNG.
pub type DecodeImage = fn(&[u8]) -> Option<([u32; 2], Vec<u8>)>;

/// No further image is decoded for a level's tiles and layers, or for its sprites, once those take this much.
const MAX_HELD_BYTES: usize = 512 << 20;

/// Whether another image may be decoded, beside those that take `held_bytes`.
pub fn has_room(held_bytes: usize) -> bool {
    held_bytes < MAX_HELD_BYTES
}

/// The game's decoder or, by default, that of the tools.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decoder(pub Option<DecodeImage>);

impl Decoder {
    /// Decodes an image. Its pixels of the colour `transparent` become clear. `held_bytes` is what
    /// the caller's other images take.
    pub fn decode(
        self,
        image: &LinkedImage<'_>,
        transparent: Option<[u8; 3]>,
        held_bytes: usize,
    ) -> Result<Arc<Bitmap>, Error> {
        let invalid = |cause: String| Error::new(ErrorKind::Invalid, Some(&image.name), cause);
        if !has_room(held_bytes) {
            return Err(invalid(
                "the images before it take 512 MiB, which is the limit".to_owned(),
            ));
        }
        #[cfg(feature = "cli")]
        if self.0.is_none() {
            let decoded = crate::file::decode_linked(image)?;
            return Ok(Bitmap::of(decoded.dimensions().into(), &decoded, transparent));
        }
        let Some(([width, height], rgba)) = self.0.and_then(|decode| decode(&image.bytes)) else {
            return Err(invalid("this image could not be decoded".to_owned()));
        };
        let sides = 1..=Field::MAX_IMAGE_SIDE_PX;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(invalid(format!("an image must have 1 to {} pixels a side", sides.end())));
        }
        if rgba.len() as u64 != 4 * u64::from(width) * u64::from(height) {
            return Err(invalid(format!(
                "the decoder gave {} bytes for {width} x {height} pixels, which need 4 each",
                rgba.len()
            )));
        }
        Ok(Bitmap::of([width, height], &rgba, transparent))
    }
}

#[cfg(test)]
mod tests {
    use crate::map::{EmbeddedImage, Layer, Link, Map};
    use crate::scene::Art;
    use crate::schema::link::Png;

    #[test]
    fn images_past_the_limit_of_a_map_are_failures_until_there_is_room() {
        let mut map = Map::default();
        for key in ["a", "b", "c"] {
            map.images.push(EmbeddedImage { key: key.into(), png: Png([0].into()), shared: false });
            map.layers.push(Layer { image: Link::to_key(key), ..Layer::default() });
        }
        // Each takes 256 MiB.
        let mut art = Art::decoding_with(|_| Some(([8192; 2], vec![0; 4 * 8192 * 8192])));
        art.update(&map);
        assert!(art.failures.keys().eq([&Link::to_key("c")]));
        assert!(art.failures[&Link::to_key("c")].cause().contains("512 MiB"));
        map.layers.remove(0);
        art.update(&map);
        assert!(art.failures.is_empty() && art.layer_image(&Link::to_key("c")).is_some());
    }
}
