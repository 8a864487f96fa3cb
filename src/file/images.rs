//! Reading the images that a map links to. The runtime hands them over undecoded.

use std::io::Cursor;
use std::path::Path;

use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::file::{Error, ErrorKind, read_bytes};
use crate::map::{Link, Map, Png};
use crate::math::{IVec2, ivec2};
use crate::pattern::Sheet;
use crate::schema::Field;

const MAX_SIDE_PX: u32 = Field::MAX_IMAGE_SIDE_PX;

/// Words an error of the decoder.
fn invalid(path: &Path, error: &ImageError) -> Error {
    let cause = match error {
        ImageError::Limits(_) => format!("an image may have at most {MAX_SIDE_PX} pixels a side"),
        ImageError::Unsupported(_) => "this is not a PNG, JPEG, GIF or BMP image".to_owned(),
        other => format!("this image is damaged: {other}"),
    };
    Error::new(ErrorKind::Invalid, Some(path), cause)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Error> {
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

/// The size of a linked image file, read from its header alone.
pub fn image_size(link: &Link) -> Option<IVec2> {
    let reader = ImageReader::open(link.file()?).ok()?.with_guessed_format().ok()?;
    let (width, height) = reader.into_dimensions().ok()?;
    if width.max(height) > MAX_SIDE_PX {
        return None;
    }
    Some(ivec2(width as i32, height as i32))
}

/// Decodes one of a map's images, from inside the map or else from its file.
pub fn decode_image(map: &Map, link: &Link) -> Result<RgbaImage, Error> {
    decode_linked(link, link.key().and_then(|key| map.embedded_image(key)))
}

/// Decodes a sprite sheet, from inside its document or else from its file.
pub fn decode_sheet(sheet: &Sheet) -> Result<RgbaImage, Error> {
    decode_linked(&sheet.image, sheet.png.as_ref())
}

fn decode_linked(link: &Link, embedded: Option<&Png>) -> Result<RgbaImage, Error> {
    let name = Path::new(link.as_str());
    match (link.file(), embedded) {
        (Some(path), _) => decode(path, &read_bytes(path)?),
        (None, Some(png)) => decode(name, &png.0),
        (None, None) => {
            Err(Error::new(ErrorKind::Invalid, Some(name), "the document does not hold this image"))
        }
    }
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
