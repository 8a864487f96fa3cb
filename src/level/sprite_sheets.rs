//! The sheets that a map's own sprites draw from.

use super::compile::add_sheet;
use crate::map::Map;
use crate::pattern::{Program, Sprite};

/// For each sprite of a map, an index into the program's sheets. One without an image has none.
#[derive(Debug)]
pub struct MapSheets {
    pub enemy_types: Vec<Option<usize>>,
    pub entity_types: Vec<Option<usize>>,
    pub player: Option<usize>,
}

impl MapSheets {
    /// Adds the sheets that `program` does not have yet.
    pub fn add_to(program: &mut Program, map: &Map) -> Self {
        let mut add =
            |sprite: &Option<Sprite>| add_sheet(sprite.as_ref()?, &map.images, &mut program.sheets);
        Self {
            enemy_types: map.enemy_types.iter().map(|kind| add(&kind.sprite)).collect(),
            entity_types: map.entity_types.iter().map(|kind| add(&kind.sprite)).collect(),
            player: add(&map.player.sprite),
        }
    }
}
