//! Writing documents and exports without ever harming the file that is already there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::images::load_png;
use super::layout::lay_out;
use super::read::{MAX_FILE_BYTES, TOO_LARGE, folder_of, resolved};
use super::{Document, Error, ErrorKind, Scene, ron_options};
use crate::map::Map;
use crate::schema::link::{EmbeddedImage, Link, Png, embed_image};

/// Tells any RON reader what ours assumes.
const EXPORT_HEADER: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]\n";

impl Document {
    /// Its text, with links exactly as they are held.
    pub fn to_ron(&self) -> String {
        lay_out(&ron_options().to_string(self).expect("documents hold only what RON can write"))
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        if matches!(self, Self::Map(map) if map.links().any(|(link, _)| *link == Link::to_file(&resolved(path))))
        {
            return Err(Error::new(
                ErrorKind::Invalid,
                Some(path),
                "this map uses that file as a pattern: choose another name",
            ));
        }
        write_document(path, &self.saved_text(path))
    }

    pub(super) fn saved_text(&self, path: &Path) -> String {
        self.clone().relative_to(path).to_ron()
    }

    /// With its links to files as they are written in a file at `path`.
    pub fn relative_to(mut self, path: &Path) -> Self {
        let folder = folder_of(path);
        self.relink_files(|link| {
            pathdiff::diff_paths(link, &folder).unwrap_or_else(|| link.into())
        });
        self
    }
}

impl Scene {
    /// The document with every pattern and image that it uses inside it, and no others. An image
    /// that `load` has not got keeps its link.
    pub fn bundled(&self, mut load: impl FnMut(&Link) -> Option<Png>) -> Document {
        let mut document = self.document.clone();
        if let Document::Map(map) = &mut document {
            self.bundle_map(map, &mut load);
        }
        for pattern in document.patterns_mut() {
            pattern.forget_unused_images();
            let files: BTreeSet<Link> = pattern.image_files().cloned().collect();
            let embedded = embed_files(files.iter(), &mut pattern.images, &mut load);
            pattern.relink_images(|link| embedded.get(link).cloned());
        }
        document
    }

    fn bundle_map(&self, map: &mut Map, load: impl FnMut(&Link) -> Option<Png>) {
        map.patterns.retain(|kept| self.patterns.contains_key(&Link(kept.key.as_str().into())));
        for (link, pattern) in
            self.patterns.iter().filter(|(link, _)| self.map.embedded(&link.0).is_none())
        {
            let embedded = map.embed(&stem(link), pattern.clone());
            map.relink(|other| (other == link).then(|| embedded.clone()));
        }
        map.forget_unused_images();
        let files: BTreeSet<&Link> = self
            .map
            .image_links()
            .filter(|link| self.map.embedded_image(&link.0).is_none())
            .collect();
        let embedded = embed_files(files.into_iter(), &mut map.images, load);
        map.relink_images(|link| embedded.get(link).cloned());
    }

    /// As [`Self::bundled`], from the image files, with a warning for each that cannot be read.
    pub fn bundled_from_files(&self) -> (Document, Vec<String>) {
        let mut warnings = Vec::new();
        let document = self.bundled(|link| {
            load_png(link)
                .map_err(|error| warnings.push(format!("an image is left out: {error}")))
                .ok()
        });
        (document, warnings)
    }

    /// Refuses to write over `source`, or over a file that the document uses.
    pub fn check_not_an_input(&self, path: &Path, source: Option<&Path>) -> Result<(), Error> {
        let linked = self
            .patterns
            .keys()
            .filter(|link| self.map.embedded(&link.0).is_none())
            .chain(self.map.image_links())
            .chain(self.sheet_files());
        let mut inputs = linked.map(|link| Path::new(&*link.0)).chain(source);
        if let Ok(target) = path.canonicalize()
            && inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            let cause =
                "the export is made from this file and would replace it: choose another name";
            return Err(Error::new(ErrorKind::Invalid, Some(path), cause));
        }
        Ok(())
    }

    /// Writes one RON file that needs no other. Returns any warnings.
    pub fn export(&self, path: &Path) -> Result<Vec<String>, Error> {
        let (document, mut warnings) = self.bundled_from_files();
        let text = EXPORT_HEADER.to_owned() + &document.saved_text(path);
        write_document(path, &text)?;
        if ron::from_str::<Document>(&text).is_err() || ron::from_str::<ron::Value>(&text).is_err()
        {
            warnings.push(
                "it nests deeper than plain ron reads by default, though Curtainfire reads it"
                    .to_owned(),
            );
        }
        Ok(warnings)
    }
}

fn stem(link: &Link) -> String {
    Path::new(&*link.0).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the new link for each that `load` has got.
fn embed_files<'a>(
    files: impl Iterator<Item = &'a Link>,
    images: &mut Vec<EmbeddedImage>,
    mut load: impl FnMut(&Link) -> Option<Png>,
) -> BTreeMap<&'a Link, Link> {
    files.filter_map(|link| Some((link, embed_image(images, &stem(link), load(link)?)))).collect()
}

fn write_document(path: &Path, text: &str) -> Result<(), Error> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::Invalid, Some(path), TOO_LARGE));
    }
    write_safely(path, text.as_bytes())
}

/// Writes a temporary sibling, flushes it, and only then puts it in the old file's place.
pub fn write_safely(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let replace = |target: PathBuf| -> io::Result<()> {
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.is_dir()) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only, or not an ordinary file"));
        }
        // Opened as any new file is, so that it gets the user's usual permissions.
        let mut sibling = tempfile::Builder::new()
            .prefix(".curtainfire-")
            .make_in(folder_of(&target), |path| fs::File::create_new(path))?;
        sibling.write_all(bytes)?;
        if let Some(old) = old {
            sibling.as_file().set_permissions(old.permissions())?;
        }
        sibling.as_file().sync_all()?;
        sibling.persist(&target)?;
        Ok(())
    };
    // Saving through a symbolic link must change its target, not replace the link.
    replace(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
        .map_err(|error| Error::io(path, "write it", &error))
}
