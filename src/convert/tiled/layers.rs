//! Tiled's tile layers, image layers and groups.

use serde_json::Value as Json;

use super::properties::{colour_of, own_data, properties_of};
use super::tilesets::{Meaning, image_of};
use super::{COLLISION_NAME, Placing, Reader, class_of, data};
use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::convert::clues::{Clue, kind_of_layer, mark_layer};
use crate::convert::names::kind_of;
use crate::convert::text::Loose;
use crate::file::{Error, image_size};
use crate::map::{DrawOrder, Layer, Map, Tile, Tiles, Tileset};
use crate::math::{IVec2, Vec2, ivec2};
use crate::value::Colour;

/// The first cell of an infinite map's chunks, and the one beyond their last.
pub fn extent_of_chunks(holder: &Json) -> Option<(Vec2, Vec2)> {
    let own = holder
        .items("chunks")
        .iter()
        .map(|chunk| (chunk.pair("x", "y"), chunk.pair("x", "y") + chunk.pair("width", "height")));
    let extents = own.chain(holder.items("layers").iter().filter_map(extent_of_chunks));
    extents
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .map(|(first, end)| (first.clamp(Vec2::splat(-1e7), Vec2::splat(1e7)), end))
}

impl Placing {
    fn within(&self, layer: &Json) -> Self {
        let (Colour(tint), alpha) =
            colour_of(layer.text("tintcolor")).unwrap_or((Colour::WHITE, 255));
        Self {
            offset: self.offset + layer.pair("offsetx", "offsety"),
            opacity: self.opacity
                * (layer.number("opacity").unwrap_or(1.0) as f32).clamp(0.0, 1.0)
                * (f32::from(alpha) / 255.0),
            is_visible: self.is_visible && layer.flag("visible").unwrap_or(true),
            tint: Colour(
                [0, 1, 2].map(|at| (u16::from(tint[at]) * u16::from(self.tint.0[at]) / 255) as u8),
            ),
            kind: kind_of_layer(layer.text("name"), &properties_of(layer))
                .or_else(|| kind_of(&class_of(layer)?))
                .or(self.kind),
        }
    }
}

impl Reader<'_> {
    pub(super) fn add_layers(&mut self, group: &Json, outer: &Placing) -> Result<(), Error> {
        for layer in group.items("layers") {
            let placing = outer.within(layer);
            if ["parallaxx", "parallaxy"]
                .iter()
                .any(|key| layer.number(key).is_some_and(|factor| factor != 1.0))
            {
                self.draft.notes.left_out("parallax");
            }
            if !["", "normal"].contains(&layer.text("mode")) {
                self.draft.notes.left_out("blend modes");
            }
            if ["group", "objectgroup"].contains(&layer.text("type"))
                && !properties_of(layer).is_empty()
            {
                self.draft.notes.left_out("the properties of groups and object layers");
            }
            match layer.text("type") {
                "group" => self.add_layers(layer, &placing)?,
                "objectgroup" => self.add_objects(layer, &placing),
                "imagelayer" => self.add_image_layer(layer, &placing),
                _ => self.add_tile_layer(layer, &placing).map_err(|cause| {
                    self.error(layer, format!("in the layer {:?}, {cause}", layer.text("name")))
                })?,
            }
        }
        Ok(())
    }

    fn layer_of(&self, layer: &Json, placing: &Placing, offset: Vec2, tiles: Grid<Tile>) -> Layer {
        let order = match self.root.text("renderorder") {
            "right-up" => DrawOrder::RightUp,
            "left-down" => DrawOrder::LeftDown,
            "left-up" => DrawOrder::LeftUp,
            _ => DrawOrder::RightDown,
        };
        Layer {
            name: layer.text("name").to_owned(),
            visible: placing.is_visible,
            locked: layer.flag("locked").unwrap_or(false),
            opacity: placing.opacity,
            tint: Some(placing.tint).filter(|&tint| tint != Colour::WHITE),
            offset: (offset + Vec2::ZERO).into(),
            properties: properties_of(layer),
            tiles: Tiles(tiles),
            ..own_data(layer).unwrap_or(Layer { order, ..Layer::default() })
        }
    }

    /// It becomes one large tile. Its layer starts hidden, so that the tile layers can be seen as they are.
    fn add_image_layer(&mut self, layer: &Json, placing: &Placing) {
        let image = image_of(layer, &self.text.path);
        let index = self.draft.map.tilesets.len();
        let Some(size) =
            image_size(&image).filter(|_| index < Tile::MAX_TILESETS).map(|size| size.as_vec2())
        else {
            return self.draft.notes.left_out(format!(
                "the image layer {:?}, whose image cannot be read",
                layer.text("name")
            ));
        };
        let mut tiles = Grid::empty(IVec2::ONE);
        tiles.set(IVec2::ZERO, Tile::new(index, IVec2::ZERO));
        let offset = placing.offset + Vec2::Y * (size.y - self.draft.map.cell_size[1]);
        self.draft
            .map
            .layers
            .push(Layer { visible: false, ..self.layer_of(layer, placing, offset, tiles) });
        let transparent = colour_of(layer.text("transparentcolor")).map(|(colour, _)| colour);
        self.draft.map.tilesets.push(Tileset {
            name: layer.text("name").to_owned(),
            image,
            tile_size: size.into(),
            transparent,
            ..Tileset::default()
        });
        self.draft.notes.approximated(
            "each image layer becomes a hidden layer of one tile, which does not repeat",
        );
    }

    fn add_tile_layer(&mut self, layer: &Json, placing: &Placing) -> Result<(), String> {
        if self.draft.map.layers.len() == Map::MAX_LAYERS as usize {
            return Err(format!("the limit of {} layers is passed", Map::MAX_LAYERS));
        }
        let mut tiles = Grid::empty(self.draft.map.cells.size());
        let cell_size = Vec2::from(self.draft.map.cell_size);
        let whole = std::slice::from_ref(layer);
        let is_empty_infinite = self.root.flag("infinite") == Some(true)
            && layer.items("chunks").is_empty()
            && layer["data"].as_str().is_none_or(|data| data.trim().is_empty());
        for part in if layer.items("chunks").is_empty() && !is_empty_infinite {
            whole
        } else {
            layer.items("chunks")
        } {
            self.add_part(layer, part, &mut tiles)?;
        }
        if layer.text("name") == COLLISION_NAME && tiles.is_blank() {
            return Ok(());
        }
        let layer = self.layer_of(
            layer,
            placing,
            placing.offset + self.origin.as_vec2() * cell_size,
            tiles,
        );
        let mut cells = CellGrid::empty(self.draft.map.cells.size());
        mark_layer(&self.draft.map, &layer, |_| Cell::Solid, &mut cells);
        self.draft.clues.push(Clue::new(&layer.name, "tile layer", placing.kind, cells));
        self.draft.map.layers.push(layer);
        Ok(())
    }

    /// Of a whole layer, or of one of its chunks.
    fn add_part(
        &mut self,
        layer: &Json,
        part: &Json,
        tiles: &mut Grid<Tile>,
    ) -> Result<(), String> {
        let size = if part.get("width").is_some() {
            part.pair("width", "height").as_ivec2()
        } else {
            tiles.size()
        };
        CellGrid::check_size(size.x.max(0) as usize, size.y.max(0) as usize)?;
        let count = size.element_product() as usize;
        let name = layer.text("name");
        self.cells_left = self
            .cells_left
            .checked_sub(count)
            .ok_or("the layers together pass the limit of 256 MiB")?;
        let ids = data::decode(layer, &part["data"], count)?;
        if ids.len() != count {
            self.draft.notes.warn(format!(
                "the layer {name:?} has {} tile ids for {count} cells; those that fit are kept",
                ids.len()
            ));
        }
        let first =
            part.pair("x", "y").clamp(Vec2::splat(-1e7), Vec2::splat(1e7)).as_ivec2() - self.origin;
        let mut unknown = None;
        let mut last = (0, Meaning::Nothing);
        for (y, ids) in (0..size.y).zip(ids.chunks(size.x as usize)) {
            let row = (0..).zip(ids).map(|(x, &id)| {
                if id != last.0 {
                    last = (id, self.tilesets.meaning_of(id));
                }
                match last.1 {
                    Meaning::Tile(tile) => return tile,
                    Meaning::Cell(cell) => self.draft.map.cells.set(first + ivec2(x, y), cell),
                    Meaning::Unknown => {
                        _ = unknown
                            .get_or_insert((id & 0x0fff_ffff, first + ivec2(x, y) + self.origin))
                    }
                    Meaning::Nothing => {}
                }
                Tile::NONE
            });
            tiles.write(first + ivec2(0, y), &row.collect::<Vec<_>>());
        }
        if let Some((id, place)) = unknown {
            self.draft.notes.warn(format!(
                "in the layer {name:?}, the tile id {id} at {}, {} is in no tileset; such cells are left empty",
                place.x, place.y
            ));
        }
        Ok(())
    }
}
