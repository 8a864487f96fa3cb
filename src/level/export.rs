//! Gathering all that a level uses into one document, and guarding the files that it came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Atlas, Level};
use crate::document::{
    Document, HeldMap, LinkUse, Project, Room, detach_map, detach_pattern, is_bare, links, relink,
    remove_unused,
};
use crate::file::{Error, ErrorKind, is_same_file, load_png, write_export};
use crate::map::{Embedded, Map};
use crate::pattern::Pattern;
use crate::schema::link::{EmbeddedImage, Link, Png, find_image, key_for};
use crate::schema::{NameKind, Reflect};

/// Supplies an image file as a PNG, or `None` to leave it as a link.
type ImageSupply<'a> = &'a mut dyn FnMut(&Path) -> Option<Png>;

/// The level's document with every pattern and image that it uses inside it, and no others. That
/// includes what it uses of its project. For the level of a project, it is the whole project.
pub fn bundle(level: &Level, images: ImageSupply<'_>) -> Document {
    if let Some(atlas) = level.atlas() {
        return Document::Project(Box::new(bundle_project(atlas, images)));
    }
    let Document::Pattern(pattern) = &**level.document() else {
        return Document::Map(Box::new(bundle_room(level, images)));
    };
    let mut pattern = pattern.clone();
    bundle_pattern(&mut pattern, images);
    Document::Pattern(pattern)
}

/// The map of a level that is no pattern, with all that it uses.
pub fn bundle_room(level: &Level, images: ImageSupply<'_>) -> Map {
    let mut map = level.document().map().cloned().unwrap_or_default();
    detach_map(&mut map);
    bundle_map(&mut map, level, images);
    map
}

/// Each room is bundled by itself, and so plays just as it did. Images are large, so the project holds
/// one of each for all of them.
fn bundle_project(atlas: &Atlas, images: ImageSupply<'_>) -> Project {
    let Project { name, notes, start, flags, rooms, .. } = Project::clone(&atlas.project);
    let mut project = Project { name, notes, start, flags, ..Project::default() };
    for (room, built) in rooms.into_iter().zip(&atlas.rooms) {
        let mut map = bundle_room(&built.level, images);
        map.images.retain(|image| match find_image(&project.images, &image.key) {
            Some(held) => *held != image.png,
            None if is_bare(&image.key) => {
                project.images.push(image.clone());
                false
            }
            None => true,
        });
        project.rooms.push(Room { file: Link::None, map: HeldMap(Some(Arc::new(map))), ..room });
    }
    project
}

fn bundle_pattern(pattern: &mut Pattern, images: ImageSupply<'_>) {
    detach_pattern(pattern);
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
            map.patterns.push(Embedded { key, pattern: Pattern::clone(pattern), shared: false });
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
            list.push(EmbeddedImage { key, png, shared: false });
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
    let mut files = ImageFiles::default();
    let document = bundle(level, &mut |path| files.read(path));
    (document, files.warnings)
}

/// The image files that have been read for a bundle, each once.
#[derive(Default)]
pub struct ImageFiles {
    known: BTreeMap<PathBuf, Option<Png>>,
    /// A line for each that could not be read.
    pub warnings: Vec<String>,
}

impl ImageFiles {
    pub fn read(&mut self, path: &Path) -> Option<Png> {
        let read = || {
            let warn = |error: &Error| self.warnings.push(format!("an image is left out: {error}"));
            load_png(path).inspect_err(warn).ok()
        };
        self.known.entry(path.to_owned()).or_insert_with(read).clone()
    }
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
