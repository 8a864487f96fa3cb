//! Numbers the sheets that a level's sprites draw from.

use std::collections::BTreeMap;

use crate::map::Map;
use crate::pattern::{Program, Sheet, Sprite};
use crate::schema::link::ImagesByKey;

/// The sheets that have been found so far, each of them once.
#[derive(Default)]
pub(super) struct SheetList {
    pub sheets: Vec<Sheet>,
    indices: BTreeMap<Sheet, usize>,
}

impl SheetList {
    fn starting_with(sheets: Vec<Sheet>) -> Self {
        let indices = sheets.iter().cloned().zip(0..).collect();
        Self { sheets, indices }
    }

    /// Adds a sprite's sheet unless it is there, and returns its index. `images` are those of the
    /// sprite's document. A sprite that has no image yet has no sheet.
    pub fn add(&mut self, sprite: &Sprite, images: &ImagesByKey<'_>) -> Option<usize> {
        if sprite.image.is_none() {
            return None;
        }
        let sheet = Sheet { image: sprite.image.clone(), png: images.get(&sprite.image).cloned() };
        Some(*self.indices.entry(sheet).or_insert_with_key(|sheet| {
            self.sheets.push(sheet.clone());
            self.sheets.len() - 1
        }))
    }
}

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
        let images = ImagesByKey::of(&map.images);
        let mut list = SheetList::starting_with(std::mem::take(&mut program.sheets));
        let mut add = |sprite: &Option<Sprite>| list.add(sprite.as_ref()?, &images);
        let map_sheets = Self {
            enemy_types: map.enemy_types.iter().map(|kind| add(&kind.sprite)).collect(),
            entity_types: map.entity_types.iter().map(|kind| add(&kind.sprite)).collect(),
            player: add(&map.player.sprite),
        };
        program.sheets = list.sheets;
        map_sheets
    }
}
