//! Gathering all that a level uses into one document, and guarding the files that it came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Level;
use crate::document::{Document, LinkUse, links, relink, remove_unused};
use crate::file::{Error, ErrorKind, is_same_file, load_png, write_export};
use crate::map::{Embedded, Map};
use crate::pattern::Pattern;
use crate::schema::link::{EmbeddedImage, Link, Png, key_for};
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

/// Patterns are embedded first, in the order of their links, so that their images follow as well.
fn bundle_map(map: &mut Map, level: &Level, images: ImageSupply<'_>) {
    remove_unused(map, NameKind::Pattern);
    let held = map.patterns.iter().map(|embedded| (embedded.key.clone(), embedded.pattern.clone()));
    let mut store = Store::new(held);
    for (link, pattern) in level.patterns() {
        if link.file().is_some()
            && let Some(key) = store.add(link, pattern)
        {
            map.patterns.push(Embedded { key, pattern: Pattern::clone(pattern) });
        }
    }
    relink(map, |used| match used.kind {
        NameKind::Pattern => store.new_links.get(&used.link).cloned(),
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
    let is_own_image = |used: &LinkUse| used.kind == NameKind::Image && used.pattern.is_none();
    let own_links: BTreeSet<Link> =
        links(root).into_iter().filter(is_own_image).map(|used| used.link).collect();
    let list = list_of(root);
    let mut store = Store::new(list.iter().map(|image| (image.key.clone(), image.png.clone())));
    for link in &own_links {
        if let Some(png) = link.file().and_then(&mut *images)
            && let Some(key) = store.add(link, &png)
        {
            list.push(EmbeddedImage { key, png });
        }
    }
    relink(
        root,
        |used| {
            if is_own_image(used) { store.new_links.get(&used.link).cloned() } else { None }
        },
    );
}

/// The patterns or the images that a document holds, by key, while more are added to them.
struct Store<T> {
    by_key: BTreeMap<String, T>,
    /// What each link to a file that has been added becomes.
    new_links: BTreeMap<Link, Link>,
}

impl<T: Clone + PartialEq> Store<T> {
    /// Of two things with one key, the first counts.
    fn new(held: impl DoubleEndedIterator<Item = (String, T)>) -> Self {
        let mut by_key = BTreeMap::new();
        for (key, thing) in held.rev() {
            by_key.insert(key, thing);
        }
        Self { by_key, new_links: BTreeMap::new() }
    }

    /// Adds the contents of a linked file, under a key like its name. Returns that key, unless the
    /// same contents were there already.
    fn add(&mut self, link: &Link, contents: &T) -> Option<String> {
        let key = key_for(link.stem(), contents, |key| self.by_key.get(key));
        self.new_links.insert(link.clone(), Link::to_key(&key));
        if self.by_key.contains_key(&key) {
            return None;
        }
        self.by_key.insert(key.clone(), contents.clone());
        Some(key)
    }
}

/// Bundles a level with the image files on disk. Returns a warning for each that cannot be read.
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

/// Writes one RON file that needs no other, if `check_output` allows it. Returns any warnings.
pub fn export_ron(
    level: &Level,
    path: &Path,
    check_output: impl Fn(&Path) -> Result<(), Error>,
) -> Result<Vec<String>, Error> {
    let (document, mut warnings) = bundle_from_files(level);
    // Files that are each within the limits may pass them together.
    if let Err(error) = document.validate() {
        let cause = format!("the export could not be read again: {}", error.cause);
        return Err(Error::new(ErrorKind::Invalid, Some(path), cause));
    }
    warnings.extend(write_export(&document, path, check_output)?);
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
