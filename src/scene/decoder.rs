//! Turns image files into bitmaps. The runtime has no decoder, so a game brings its own.

use std::sync::Arc;

use super::bitmap::Bitmap;
use crate::file::{Error, ErrorKind, LinkedImage};
use crate::schema::Field;

/// A game's way to decode an image file. It returns the width and the height, and the red, green, blue
/// and alpha of each pixel, row by row and not premultiplied. Every image of an export is a PNG.
pub type DecodeImage = fn(&[u8]) -> Option<([u32; 2], Vec<u8>)>;

/// The game's decoder or, by default, that of the tools.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decoder(pub Option<DecodeImage>);

impl Decoder {
    /// Decodes an image. Its pixels of the colour `transparent` become clear.
    pub fn decode(
        self,
        image: &LinkedImage<'_>,
        transparent: Option<[u8; 3]>,
    ) -> Result<Arc<Bitmap>, Error> {
        #[cfg(feature = "cli")]
        if self.0.is_none() {
            let decoded = crate::file::decode_linked(image)?;
            return Ok(Bitmap::of(decoded.dimensions().into(), &decoded, transparent));
        }
        let invalid = |cause: String| Error::new(ErrorKind::Invalid, Some(&image.name), cause);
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
