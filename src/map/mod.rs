//! The map document: a collision grid, the player and entities.

mod entity;
mod player;
mod rows;

use std::sync::Arc;

pub use entity::*;
pub use player::*;

use crate::collision::Tunnelling;
use crate::collision::tiles::{CellGrid, Terrain};
use crate::math::ivec2;
use crate::pattern::Pattern;
use crate::schema::{Field, Mistake, Node, PathStep, Reflect, Version, record};

record! {
    /// A level.
    pub struct Map {
        /// The version of the file format.
        version: Version = Version::CURRENT => Field::new("Version").hidden().always_written(),
        /// What the map is called.
        name: String = String::new() => Field::new("Name").section("Map"),
        /// Anything that the next designer should know.
        notes: String = String::new() => Field::new("Notes").multiline(),
        /// The width and height of one cell.
        cell_size: [f32; 2] = [16.0, 16.0] => Field::new("Cell size").number("px", 1.0, 1024.0, 0.1),
        /// How fast things are kept from skipping over each other and through walls.
        tunnelling: Tunnelling = Tunnelling::Swept => Field::new("Tunnelling").section("Collision"),
        /// How many times in each frame the sub-steps mode looks.
        substeps: u32 = 4 => Field::new("Sub-steps").count(2, 64),
        /// The player's start, size, movement and weapon.
        player: Player = Player::default() => Field::new("Player").hidden(),
        /// Enemies and bodies.
        entities: Vec<Entity> = Vec::new() => Field::new("Entities").items(Map::MAX_ENTITIES).hidden(),
        /// The collision grid: a string for each row, and a character for each cell.
        cells: CellGrid = CellGrid::empty(ivec2(30, 40)) => Field::new("Cells").hidden().always_written(),
        /// Patterns kept inside the map rather than in files of their own.
        patterns: Vec<Embedded> = Vec::new() => Field::new("Patterns").items(10_000).hidden(),
    }
}

record! {
    /// A pattern kept inside a map.
    pub struct Embedded {
        /// What enemies and the player's weapon call it.
        key: String = String::new() => Field::new("Key"),
        /// The pattern itself.
        pattern: Pattern = Pattern::default() => Field::new("Pattern"),
    }
}

/// Names a pattern: the key of an embedded one, or else the path of a file. Empty for none.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(transparent)]
pub struct PatternLink(pub Arc<str>);

impl Reflect for PatternLink {
    fn node(&mut self) -> Node<'_> {
        Node::Link(&mut self.0)
    }
}

impl Map {
    pub const MAX_ENTITIES: u32 = 20_000;

    pub fn terrain(&self) -> Terrain {
        Terrain::new(self.cells.clone(), self.cell_size.into())
    }

    pub fn embedded(&self, key: &str) -> Option<&Pattern> {
        self.patterns.iter().find(|embedded| embedded.key == key).map(|embedded| &embedded.pattern)
    }

    /// Keeps a copy of `pattern` under an unused key like `wanted_key`, and links to it.
    pub fn embed(&mut self, wanted_key: &str, pattern: Pattern) -> PatternLink {
        let wanted_key = if wanted_key.is_empty() { "pattern" } else { wanted_key };
        let mut key = wanted_key.to_owned();
        for number in 2.. {
            match self.embedded(&key) {
                Some(kept) if *kept == pattern => break,
                Some(_) => key = format!("{wanted_key} {number}"),
                None => {
                    self.patterns.push(Embedded { key: key.clone(), pattern });
                    break;
                }
            }
        }
        PatternLink(key.into())
    }

    /// Every link that names a pattern, with where it stands in the document.
    pub fn links(&self) -> impl Iterator<Item = (&PatternLink, Vec<PathStep>)> {
        use PathStep::{Index, Key};
        let enemies = self.entities.iter().enumerate().filter_map(|(index, entity)| match entity {
            Entity::Enemy(enemy) => {
                Some((&enemy.pattern, vec![Key("entities"), Index(index), Key("pattern")]))
            }
            Entity::Body(_) => None,
        });
        let weapon = (&self.player.weapon, vec![Key("player"), Key("weapon")]);
        std::iter::once(weapon).chain(enemies).filter(|(link, _)| !link.0.is_empty())
    }

    /// Replaces each link for which `change` has a new one.
    pub fn relink(&mut self, mut change: impl FnMut(&PatternLink) -> Option<PatternLink>) {
        let enemies = self.entities.iter_mut().filter_map(|entity| match entity {
            Entity::Enemy(enemy) => Some(&mut enemy.pattern),
            Entity::Body(_) => None,
        });
        for link in enemies.chain([&mut self.player.weapon]).filter(|link| !link.0.is_empty()) {
            if let Some(changed) = change(link) {
                *link = changed;
            }
        }
    }

    /// The checks that no single field can make.
    pub fn validate_keys(&self) -> Result<(), Mistake> {
        let mut seen = std::collections::BTreeSet::new();
        match self.patterns.iter().position(|embedded| !seen.insert(&embedded.key)) {
            Some(index) => Err(Mistake {
                path: vec![PathStep::Key("patterns"), PathStep::Index(index), PathStep::Key("key")],
                cause: format!(
                    "two patterns have the key {:?}: rename one",
                    self.patterns[index].key
                ),
            }),
            None => Ok(()),
        }
    }
}
