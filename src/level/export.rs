//! Gathering all that a level uses into one document, and guarding the files that it came from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Level;
use crate::document::{Document, links, relink, remove_unused};
use crate::file::{Error, ErrorKind, is_same_file, load_png, write_export};
use crate::map::Map;
use crate::pattern::Pattern;
use crate::schema::link::{EmbeddedImage, Link, Png, embed_image};
use crate::schema::{NameKind, Reflect};

/// Supplies an image file as a PNG, or `None` to leave it as a link.
type ImageSupply<'a> = &'a mut dyn FnMut(&Path) -> Option<Png>;

/// The level's document with every pattern and image that it uses inside it, and no others.
pub fn bundle(level: &Level, images: ImageSupply<'_>) -> Document {
    let mut document = Document::clone(level.document());
    match &mut document {
        Document::Pattern(pattern) => bundle_pattern(pattern, images),
        Document::Map(map) => bundle_map(map, level, images),
    }
    document
}

fn bundle_pattern(pattern: &mut Pattern, images: ImageSupply<'_>) {
    embed_images(pattern, |pattern| &mut pattern.images, images);
}

fn bundle_map(map: &mut Map, level: &Level, images: ImageSupply<'_>) {
    remove_unused(map, NameKind::Pattern);
    let mut embedded = BTreeMap::new();
    for (link, pattern) in level.patterns().iter().filter(|(link, _)| link.file().is_some()) {
        embedded.insert(link, map.embed(link.stem(), Pattern::clone(pattern)));
    }
    relink(map, |used| match used.kind {
        NameKind::Pattern => embedded.get(&used.link).cloned(),
        _ => None,
    });
    embed_images(map, |map| &mut map.images, images);
    for embedded in &mut map.patterns {
        bundle_pattern(&mut embedded.pattern, images);
    }
}

/// Embeds the image files that a map or a pattern itself links to, and drops its unused images.
fn embed_images<T: Reflect>(
    root: &mut T,
    list_of: fn(&mut T) -> &mut Vec<EmbeddedImage>,
    images: ImageSupply<'_>,
) {
    remove_unused(root, NameKind::Image);
    let mut embedded: BTreeMap<Link, Option<Link>> = links(root)
        .into_iter()
        .filter(|used| used.kind == NameKind::Image && used.pattern.is_none())
        .map(|used| (used.link, None))
        .collect();
    for (link, replacement) in &mut embedded {
        if let Some(png) = link.file().and_then(&mut *images) {
            *replacement = Some(embed_image(list_of(root), link.stem(), png));
        }
    }
    relink(root, |used| match (used.kind, used.pattern) {
        (NameKind::Image, None) => embedded.get(&used.link)?.clone(),
        _ => None,
    });
}

/// As [`bundle`], from the image files on disk, with a warning for each that cannot be read.
pub fn bundle_from_files(level: &Level) -> (Document, Vec<String>) {
    let mut warnings = Vec::new();
    let document = bundle(level, &mut |path| match load_png(path) {
        Ok(png) => Some(png),
        Err(error) => {
            warnings.push(format!("an image is left out: {error}"));
            None
        }
    });
    (document, warnings)
}

/// Writes one RON file that needs no other. Returns any warnings.
pub fn export_ron(level: &Level, path: &Path) -> Result<Vec<String>, Error> {
    let (document, mut warnings) = bundle_from_files(level);
    warnings.extend(write_export(&document, path)?);
    Ok(warnings)
}

/// Refuses an `output` that is the level's own file, `source`, or any file that it links to.
pub fn check_not_an_input(
    level: &Level,
    source: Option<&Path>,
    output: &Path,
) -> Result<(), Error> {
    let mut inputs = level.files().iter().map(PathBuf::as_path).chain(source);
    if inputs.any(|input| is_same_file(input, output)) {
        let cause = "the output is made from this file and would replace it: choose another name";
        return Err(Error::new(ErrorKind::Invalid, Some(output), cause));
    }
    Ok(())
}
