//! The files of `maps/caverns` and `maps/armada`, built into the program.

use std::path::{Path, PathBuf};

use super::examples::built_in_image;
use crate::document::{Document, relink};
use crate::file::{Source, folder_of};
use crate::map::{EmbeddedImage, Link};
use crate::schema::NameKind;
use crate::schema::link::embed_image;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExampleProject {
    Caverns,
    Armada,
}

/// Gives each name the text of its file in a folder.
macro_rules! files {
    ($folder:literal: $($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../../maps/", $folder, "/", $name))),)*]
    };
}

const ARMADA: &[(&str, &str)] = files!["armada": "project.ron", "stage_1.ron", "stage_2.ron",];

const CAVERNS: &[(&str, &str)] = files![
    "caverns":
    "project.ron",
    "mouth.ron",
    "gallery.ron",
    "well.ron",
    "vault.ron",
    "lair.ron",
    "chimney.ron",
    "summit.ron",
    "warden_rain.ron",
    "warden_rings.ron",
];

/// The files of a copy whose project has this path. That comes first, and holds all the images.
pub fn files(example: ExampleProject, project_file: &Path) -> Vec<(PathBuf, Document)> {
    let texts = match example {
        ExampleProject::Caverns => CAVERNS,
        ExampleProject::Armada => ARMADA,
    };
    let folder = folder_of(project_file);
    let mut images: Vec<EmbeddedImage> = Vec::new();
    let mut files = Vec::new();
    for &(name, text) in texts {
        let parsed = Source::decode(None, text.as_bytes()).and_then(|source| source.parse());
        let mut document = parsed.expect("the examples are tested");
        relink(&mut document, |used| {
            let written = used.link.file()?;
            Some(match used.kind {
                NameKind::Image => embed_image(
                    &mut images,
                    used.link.stem(),
                    built_in_image(written.strip_prefix("..").ok()?)?,
                ),
                NameKind::Project => Link::to_file(project_file),
                _ => Link::to_file(&folder.join(written)),
            })
        });
        files.push((
            if document.project().is_some() { project_file.to_owned() } else { folder.join(name) },
            document,
        ));
    }
    if let Some(project) = files[0].1.project_mut() {
        project.images = images;
    }
    files
}
