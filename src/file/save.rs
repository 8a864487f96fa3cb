//! Writing documents and exports without ever harming the file that is already there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::images::load_png;
use super::layout::lay_out;
use super::read::{MAX_FILE_BYTES, TOO_LARGE, folder_of, resolved};
use super::syntax::depth;
use crate::document::Document;
use crate::file::{Error, ErrorKind, ron_options, write_safely};
use crate::level::Scene;
use crate::map::Map;
use crate::schema::link::{EmbeddedImage, Link, Png, embed_image};

/// Plain `ron` reads this many within each other, whatever they hold.
const SHALLOW_BRACKETS: usize = 24;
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
        let is_refused = || {
            ron::from_str::<Document>(&text).is_err() || ron::from_str::<ron::Value>(&text).is_err()
        };
        if depth(&text) > SHALLOW_BRACKETS && is_refused() {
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
