//! The files of `patterns/` and `maps/`, built into the program.

use std::path::Path;
use std::sync::LazyLock;

use crate::document::Document;
use crate::file::Source;
use crate::level::Scene;
use crate::map::{Link, Png};

#[derive(Debug)]
pub struct Example {
    /// Its file's name without the extension.
    pub key: &'static str,
    /// A map has its patterns and images inside it, so it can be saved anywhere.
    pub document: Document,
}

impl Example {
    pub fn name_and_notes(&self) -> (&str, &str) {
        match &self.document {
            Document::Pattern(pattern) => (&pattern.name, &pattern.notes),
            Document::Map(map) => (&map.name, &map.notes),
        }
    }
}

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../", $path, ".ron")))),*]
    };
}

/// Patterns come before the maps that use them.
const FILES: &[(&str, &str)] = files![
    "patterns/first_lesson",
    "patterns/straight",
    "patterns/fan",
    "patterns/aimed",
    "patterns/spiral",
    "patterns/rose",
    "patterns/lissajous",
    "patterns/raiden",
    "patterns/lock_on",
    "patterns/open_door",
    "patterns/pendulum",
    "patterns/accelerando",
    "patterns/tide",
    "patterns/sunflower",
    "patterns/serpents",
    "patterns/lattice",
    "patterns/monsoon",
    "patterns/starfall",
    "patterns/heartbeat",
    "patterns/boomerang",
    "patterns/ricochet",
    "patterns/hunters",
    "patterns/firework",
    "patterns/rose_garden",
    "patterns/time_stop",
    "patterns/twin_satellites",
    "patterns/frost_fern",
    "patterns/waltz",
    "patterns/kaleidoscope",
    "patterns/last_word",
    "patterns/lighthouse",
    "patterns/ribbon_dance",
    "patterns/crossfire",
    "patterns/gravity_wells",
    "patterns/prism",
    "patterns/whirlpool",
    "patterns/minefield",
    "patterns/butterflies",
    "patterns/stress_100k",
    "patterns/weapons/vulcan",
    "patterns/weapons/blaster",
    "maps/stage1",
    "maps/citadel",
    "maps/platformer",
    "maps/billiards",
    "maps/swarm",
    "maps/tunnelling",
];

fn built_in_image(link: &Link) -> Option<Png> {
    let bytes: &[u8] = match &*link.0 {
        "tiles/station.png" => include_bytes!("../../maps/tiles/station.png"),
        "tiles/ruins.png" => include_bytes!("../../maps/tiles/ruins.png"),
        "sprites/night.png" => include_bytes!("../../patterns/sprites/night.png"),
        _ => return None,
    };
    Some(Png(bytes.into()))
}

pub static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let mut examples: Vec<Example> = Vec::new();
    for &(path, text) in FILES {
        let parsed = Source::decode(None, text.as_bytes()).and_then(|source| source.parse());
        let (scene, _) =
            Scene::assemble(parsed.expect("the examples are tested"), |link: &Path| {
                let linked = examples
                    .iter()
                    .find(|example| link.file_stem().is_some_and(|stem| stem == example.key));
                Ok(linked
                    .and_then(|example| example.document.pattern(None))
                    .expect("the examples are tested")
                    .clone())
            });
        examples.push(Example {
            key: path.rsplit('/').next().unwrap_or(path),
            document: scene.bundled(built_in_image),
        });
    }
    examples
});

pub fn patterns() -> impl Iterator<Item = &'static Example> {
    ALL.iter().filter(|example| example.document.map().is_none())
}

pub fn named(key: &str) -> &'static Example {
    ALL.iter().find(|example| example.key == key).expect("the editor names only its own examples")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_file_is_built_in() {
        let files = crate::testing::example_files();
        assert_eq!(ALL.len(), files.len());
        for path in files {
            let on_disk = Scene::read(&Source::read(&path).unwrap()).unwrap();
            assert_eq!(
                named(path.file_stem().unwrap().to_str().unwrap()).document,
                on_disk.bundled_from_files().0
            );
        }
    }
}
