//! The files of `patterns/` and `maps/`, built into the program.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::text::has_words;
use crate::document::Document;
use crate::file::{Error, Loader, NoFiles, Source};
use crate::level::{Level, Overrides, bundle};
use crate::map::Png;
use crate::pattern::Pattern;

/// A pattern or map that is built into the program.
#[derive(Debug)]
pub struct Example {
    /// Its file's name without the extension.
    pub key: &'static str,
    pub group: Group,
    /// A map has its patterns and images inside it, so it can be saved anywhere.
    pub document: Document,
}

/// A heading under which examples are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Basics,
    SmallEnemies,
    Maps,
    SpellCards,
    LasersAndFields,
    Weapons,
}

impl Group {
    pub const ALL: [Self; 6] = [
        Self::Basics,
        Self::SmallEnemies,
        Self::Maps,
        Self::SpellCards,
        Self::LasersAndFields,
        Self::Weapons,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Basics => "First patterns",
            Self::SmallEnemies => "Small enemies",
            Self::Maps => "Stages and rooms",
            Self::SpellCards => "Spell cards",
            Self::LasersAndFields => "Lasers and fields",
            Self::Weapons => "Weapons",
        }
    }

    /// Lists its examples that have every word of a query, each with its index in [`ALL`].
    pub fn search(self, query: &str) -> Vec<(usize, &'static Example)> {
        let is_found = |example: &Example| {
            let (name, notes) = example.name_and_notes();
            let kind = if example.document.map().is_some() { "map level" } else { "pattern" };
            has_words(&format!("{name} {notes} {} {kind}", self.title()), query)
        };
        ALL.iter()
            .enumerate()
            .filter(|(_, example)| example.group == self && is_found(example))
            .collect()
    }
}

impl Example {
    pub fn level(&self) -> Level {
        Level::build(self.document.clone(), Overrides::default(), &mut NoFiles)
    }

    pub fn name_and_notes(&self) -> (&str, &str) {
        match &self.document {
            Document::Pattern(pattern) => (&pattern.name, &pattern.notes),
            Document::Map(map) => (&map.name, &map.notes),
            Document::Project(project) => (&project.name, &project.notes),
        }
    }
}

/// Gives each path its group and its file's text.
macro_rules! files {
    ($($group:ident: [$($path:literal,)*],)*) => {
        &[$($((Group::$group, $path, include_str!(concat!("../../../", $path, ".ron"))),)*)*]
    };
}

/// The group, the path and the text of each example. Patterns come before the maps that use them.
const FILES: &[(Group, &str, &str)] = files![
    SmallEnemies: [
        "patterns/small/aimed_shot",
        "patterns/small/three_way",
        "patterns/small/short_burst",
        "patterns/small/parting_ring",
    ],
    Basics: [
        "patterns/first_lesson",
        "patterns/straight",
        "patterns/fan",
        "patterns/aimed",
        "patterns/spiral",
        "patterns/rose",
        "patterns/lissajous",
        "patterns/raiden",
    ],
    SpellCards: [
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
        "patterns/butterflies",
        "patterns/stress_100k",
    ],
    LasersAndFields: [
        "patterns/lighthouse",
        "patterns/ribbon_dance",
        "patterns/crossfire",
        "patterns/gravity_wells",
        "patterns/prism",
        "patterns/whirlpool",
        "patterns/minefield",
    ],
    Weapons: [
        "patterns/weapons/vulcan",
        "patterns/weapons/blaster",
        "patterns/weapons/spread",
        "patterns/weapons/lance",
        "patterns/weapons/nova",
    ],
    Maps: [
        "maps/stage1",
        "maps/citadel",
        "maps/fortress",
        "maps/platformer",
        "maps/billiards",
        "maps/swarm",
        "maps/tunnelling",
    ],
];

/// An image of the examples, by its path from their folder.
pub fn built_in_image(path: &Path) -> Option<Png> {
    let bytes: &[u8] = match path.to_str()? {
        "tiles/station.png" => include_bytes!("../../../maps/tiles/station.png"),
        "tiles/ruins.png" => include_bytes!("../../../maps/tiles/ruins.png"),
        "tiles/cavern.png" => include_bytes!("../../../maps/tiles/cavern.png"),
        "skies/grotto.png" => include_bytes!("../../../maps/skies/grotto.png"),
        "skies/clouds.png" => include_bytes!("../../../maps/skies/clouds.png"),
        "skies/dusk.png" => include_bytes!("../../../maps/skies/dusk.png"),
        "skies/hills.png" => include_bytes!("../../../maps/skies/hills.png"),
        "skies/nebula.png" => include_bytes!("../../../maps/skies/nebula.png"),
        "skies/pines.png" => include_bytes!("../../../maps/skies/pines.png"),
        "skies/stars.png" => include_bytes!("../../../maps/skies/stars.png"),
        "sprites/explorer.png" => include_bytes!("../../../maps/sprites/explorer.png"),
        "sprites/night.png" => include_bytes!("../../../patterns/sprites/night.png"),
        _ => return None,
    };
    Some(Png(bytes.into()))
}

/// Supplies the patterns that a built-in map links to.
struct EarlierExamples<'a>(&'a [Example]);

impl Loader for EarlierExamples<'_> {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        NoFiles.bytes(path)
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        let example =
            self.0.iter().find(|example| path.file_stem().is_some_and(|stem| stem == example.key));
        match example.and_then(|example| example.document.pattern(None)) {
            Some(pattern) => Ok(Arc::new(pattern.clone())),
            None => NoFiles.pattern(path),
        }
    }
}

/// Every example, in the order in which the library shows them.
pub static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let mut examples: Vec<Example> = Vec::new();
    for &(group, path, text) in FILES {
        let parsed = Source::decode(None, text.as_bytes()).and_then(|source| source.parse());
        let document = parsed.expect("the examples are tested");
        let level = Level::build(document, Overrides::default(), &mut EarlierExamples(&examples));
        let key = path.rsplit('/').next().unwrap_or(path);
        examples.push(Example { key, group, document: bundle(&level, &mut built_in_image) });
    }
    examples
});

/// Lists the examples that are not maps.
pub fn patterns() -> impl Iterator<Item = &'static Example> {
    ALL.iter().filter(|example| example.document.map().is_none())
}

/// Returns the example with this key, which must exist.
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
            let on_disk = Level::load(&path).unwrap();
            assert_eq!(
                named(path.file_stem().unwrap().to_str().unwrap()).document,
                crate::level::bundle_from_files(&on_disk).0
            );
        }
    }
}
