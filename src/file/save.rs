//! Writing documents and exports without ever harming the file that is already there.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::layout::lay_out;
use super::read::{MAX_FILE_BYTES, TOO_LARGE, folder_of, resolved};
use super::{Document, Error, ErrorKind, Scene, ron_options};
use crate::map::PatternLink;

/// Tells any RON reader what ours assumes.
const EXPORT_HEADER: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]\n";

impl Document {
    /// Its text, with links exactly as they are held.
    pub fn to_ron(&self) -> String {
        lay_out(&ron_options().to_string(self).expect("documents hold only what RON can write"))
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        if matches!(self, Self::Map(map) if map.links().any(|(link, _)| *link == PatternLink::to_file(&resolved(path))))
        {
            return Err(Error::new(
                ErrorKind::Invalid,
                Some(path),
                "this map uses that file as a pattern: choose another name",
            ));
        }
        write_document(path, &self.saved_text(path))
    }

    /// Links to pattern files are written relative to `path`.
    pub(super) fn saved_text(&self, path: &Path) -> String {
        let mut saved = self.clone();
        if let Self::Map(map) = &mut saved {
            let folder = folder_of(path);
            map.relink_files(|link| {
                pathdiff::diff_paths(link, &folder).unwrap_or_else(|| link.into())
            });
        }
        saved.to_ron()
    }
}

impl Scene {
    /// The document with every pattern that it uses inside it, and no others.
    pub fn bundled(&self) -> Document {
        let mut document = self.document.clone();
        if let Document::Map(map) = &mut document {
            map.patterns
                .retain(|kept| self.patterns.contains_key(&PatternLink(kept.key.as_str().into())));
            for (link, pattern) in &self.patterns {
                if self.map.embedded(&link.0).is_none() {
                    let stem =
                        Path::new(&*link.0).file_stem().unwrap_or_default().to_string_lossy();
                    let embedded = map.embed(&stem, pattern.clone());
                    map.relink(|other| (other == link).then(|| embedded.clone()));
                }
            }
        }
        document
    }

    /// Writes one file that needs no other. It never replaces `source` or a pattern file in use.
    /// Returns a warning if there is one.
    pub fn export(
        &self,
        path: &Path,
        source: Option<&Path>,
    ) -> Result<Option<&'static str>, Error> {
        let linked = self.patterns.keys().filter(|link| self.map.embedded(&link.0).is_none());
        let mut inputs = linked.map(|link| Path::new(&*link.0)).chain(source);
        if let Ok(target) = path.canonicalize()
            && inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            let cause =
                "the export is made from this file and would replace it: choose another name";
            return Err(Error::new(ErrorKind::Invalid, Some(path), cause));
        }
        let text = EXPORT_HEADER.to_owned() + &self.bundled().to_ron();
        write_document(path, &text)?;
        let is_too_deep = ron::from_str::<Document>(&text).is_err()
            || ron::from_str::<ron::Value>(&text).is_err();
        Ok(is_too_deep.then_some(
            "it nests deeper than plain ron reads by default, though Curtainfire reads it",
        ))
    }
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
