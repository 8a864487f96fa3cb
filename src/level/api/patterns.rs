//! A level as a stock of patterns, for a game that has its own player and enemies.

use std::path::Path;

use crate::level::{Level, Scene, SpawnTable};
use crate::map::{Camera, Link};

impl Level {
    /// The same patterns, walls and art, with no player, no entities and no scrolling. A world of it
    /// is empty until the game [adds guests](crate::World::add_guest), and ignores input.
    #[must_use]
    pub fn bullets_only(&self) -> Self {
        let mut scene = Scene { has_player: false, always_fires: false, ..Scene::clone(&self.0) };
        scene.map.entities = Vec::new();
        scene.map.camera = Camera::Whole;
        scene.map.player.weapon = Link::default();
        scene.recast()
    }

    /// This level, knowing the patterns of another too.
    #[must_use]
    pub fn with_patterns_of(&self, other: &Self) -> Self {
        let mut scene = Scene::clone(&self.0);
        for (link, pattern) in &other.0.patterns {
            // Sorts after every key so far, so that the level's own pattern keeps its name.
            let last = scene.patterns.last_key_value().map_or("", |(last, _)| &last.0);
            scene.patterns.insert(Link(format!("{last}/{}", link.0).into()), pattern.clone());
        }
        (scene.program, scene.enemy_sheets) = Scene::compile(&scene.map, &scene.patterns);
        scene.recast()
    }

    /// The Name that each of its patterns has in the editor, or for one without a name what its
    /// map calls it. Of two with one name, the first is meant.
    pub fn pattern_names(&self) -> impl Iterator<Item = &str> {
        self.0.pattern_names()
    }
}

impl Scene {
    fn pattern_names(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().map(|(link, pattern)| match pattern.name.as_str() {
            "" => {
                Path::new(&*link.0).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
            }
            name => name,
        })
    }

    /// An index into the program's patterns.
    pub fn pattern_named(&self, name: &str) -> Option<usize> {
        self.pattern_names().position(|known| known == name)
    }

    fn recast(mut self) -> Level {
        self.spawn_table =
            SpawnTable::of(&self.map, &self.program, |link| self.pattern_index(link));
        Level::new(self)
    }
}
