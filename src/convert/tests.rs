//! Small files, written for these tests from the formats' documentation.

mod bulletml;
mod guesses;
mod ldtk;
mod maps;
mod round_trip;
mod tiled;

use std::path::PathBuf;

use super::{Import, Levels};
use crate::document::Document;
use crate::file::{Error, Source, resolved, to_ron};

/// A temporary folder for the files of one import.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = resolved(&self.0.path().join(name));
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// Writes a grey image.
    fn image(&self, name: &str, width: u32, height: u32) {
        image::GrayImage::new(width, height).save(self.0.path().join(name)).unwrap();
    }

    /// Imports a file, and returns its document and its report. The document must survive saving.
    fn import(&self, bytes: impl AsRef<[u8]>) -> Result<(Document, String), Error> {
        let (document, notes) =
            Import::read(&self.write("file", bytes), &Levels::First)?.finish()?;
        let reopened = Source::decode(None, to_ron(&document).as_bytes())?.parse()?;
        assert_eq!(reopened, document);
        Ok((document, notes.iter().map(|note| format!("{note}\n")).collect()))
    }
}

/// Checks that a file is refused for `cause`, and at the place of the `¦` if it has one.
#[track_caller]
fn assert_refused(marked: &str, cause: &str) {
    let error = Folder::new().import(marked.replace('¦', "")).unwrap_err();
    assert!(error.cause().contains(cause), "{error}");
    if let Some((before, _)) = marked.split_once('¦') {
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        assert_eq!(error.line_and_column(), Some((line, column)), "{error}");
    }
}

#[test]
fn malformed_files_and_bombs_get_their_place_and_cause() {
    assert_refused("<bulletml>\n <action>¦</fire></bulletml>", "not well-formed");
    assert_refused("<bulletml>\n <action/>¦", "not well-formed");
    assert_refused("{\"width\": 1,\n \"height\" ¦2}", "not valid JSON");
    assert_refused(
        "{\"name\": \"a package\"}",
        "not a BulletML pattern, a Tiled map or an LDtk project",
    );
    assert_refused("", "not a BulletML pattern");
    assert_refused(&"<a>".repeat(100_000), "nest at most");
    assert_refused(&format!("{{\"a\": {}", "[".repeat(100_000)), "recursion limit");
    let entities: String = (1..12)
        .map(|level| format!("<!ENTITY e{level} \"{}\">", format!("&e{};", level - 1).repeat(10)))
        .collect();
    assert_refused(
        &format!("<!DOCTYPE b [<!ENTITY e0 \"ha\">{entities}]><bulletml>&e11;</bulletml>"),
        "entity",
    );
    assert_refused(
        &format!(
            "¦<!DOCTYPE b [<!ENTITY e \"{}\">]><bulletml>{}</bulletml>",
            "x".repeat(50_000),
            "&e;".repeat(50_000)
        ),
        "could expand",
    );
}

#[test]
fn an_external_entity_is_never_read() {
    let folder = Folder::new();
    let secret = folder.write("secret.txt", "12345");
    let text = format!(
        "<!DOCTYPE b [<!ENTITY e SYSTEM {secret:?}>]><bulletml><action label='top'><wait>&e;</wait></action></bulletml>"
    );
    let error = folder.import(text).unwrap_err().to_string();
    assert!(error.contains("entity") && !error.contains("12345"), "{error}");
}
