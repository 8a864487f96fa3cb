//! Reading the images that a map links to. The runtime leaves that to the game.

use std::fmt::Display;
use std::io::Cursor;
use std::panic::catch_unwind;
use std::path::Path;

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::linked::{LinkedImage, is_aseprite};
use crate::file::{Error, ErrorKind, read_bytes};
use crate::map::{Link, Map, Png};
use crate::math::{IVec2, ivec2};
use crate::schema::Field;

const MAX_SIDE_PX: u32 = Field::MAX_IMAGE_SIDE_PX;

fn too_large() -> String {
    format!("an image may have at most {MAX_SIDE_PX} pixels a side")
}

/// Draws the visible layers of an Aseprite file's first frame.
fn decode_aseprite(bytes: &[u8]) -> Result<RgbaImage, String> {
    let damaged = |error: &dyn Display| {
        format!("this Aseprite file is damaged or has a tilemap layer: {error:.80}")
    };
    let draw = || {
        let file = AsepriteFile::load(bytes).map_err(|error| damaged(&error))?;
        let frame = file.frames().first().ok_or("this Aseprite file has no frame")?;
        let mut sizes = frame.cels.iter().map(|cel| cel.size).chain([file.size()]);
        if sizes.any(|(width, height)| u32::from(width.max(height)) > MAX_SIDE_PX) {
            return Err(too_large());
        }
        let mut image = RgbaImage::new(file.size().0.into(), file.size().1.into());
        file.render_frame(0, &mut image, &LayerSelection::Visible)
            .map_err(|error| damaged(&error))?;
        Ok(image)
    };
    // The library panics on many kinds of damage.
    catch_unwind(draw).unwrap_or_else(|_| Err(damaged(&"its layers and cels do not agree")))
}

/// Words an error of the decoder.
fn invalid(path: &Path, error: &ImageError) -> Error {
    let cause = match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(_) => {
            "this is not a PNG, JPEG, GIF, BMP or Aseprite image".to_owned()
        }
        other => format!("this image is damaged: {other}"),
    };
    Error::new(ErrorKind::Invalid, Some(path), cause)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Error> {
    if is_aseprite(path) {
        return decode_aseprite(bytes)
            .map_err(|cause| Error::new(ErrorKind::Invalid, Some(path), cause));
    }
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE_PX);
    limits.max_image_height = Some(MAX_SIDE_PX);
    let decoded = image::guess_format(bytes).and_then(|format| {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.limits(limits);
        reader.decode()
    });
    decoded.map(image::DynamicImage::into_rgba8).map_err(|error| invalid(path, &error))
}

/// The size of a linked image file, read from its header where that will do.
pub fn image_size(link: &Link) -> Option<IVec2> {
    read_image_size(link.file()?).ok()
}

/// The size of an image file, or why it cannot be used.
pub fn read_image_size(path: &Path) -> Result<IVec2, Error> {
    let (width, height) = if is_aseprite(path) {
        decode(path, &read_bytes(path)?)?.dimensions()
    } else {
        let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
        let reader = reader.map_err(|error| Error::io(path, "read it", &error))?;
        reader.into_dimensions().map_err(|error| invalid(path, &error))?
    };
    if width.max(height) > MAX_SIDE_PX {
        return Err(Error::new(ErrorKind::Invalid, Some(path), too_large()));
    }
    Ok(ivec2(width as i32, height as i32))
}

/// Decodes one of a map's images, from inside the map or else from its file.
pub fn decode_image(map: &Map, link: &Link) -> Result<RgbaImage, Error> {
    let embedded = link.key().and_then(|key| map.embedded_image(key));
    decode_linked(&LinkedImage::read(link, embedded)?)
}

pub fn decode_linked(image: &LinkedImage<'_>) -> Result<RgbaImage, Error> {
    decode(&image.name, &image.bytes)
}

/// Reads an image file in the form that a document embeds. A PNG keeps its bytes.
pub fn load_png(path: &Path) -> Result<Png, Error> {
    let mut bytes = read_bytes(path)?;
    let image = decode(path, &bytes)?;
    if image::guess_format(&bytes).ok() != Some(ImageFormat::Png) {
        bytes.clear();
        image
            .write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)
            .map_err(|error| invalid(path, &error))?;
    }
    Ok(Png(bytes.into()))
}
