//! Tiled's tile layers, image layers and groups.

use serde_json::Value as Json;

use super::data;
use super::format::{COLLISION_NAME, GENERATED_PROPERTY, TILE_ID_MASK, order_called};
use super::inherited::{Inherited, settings_of};
use super::objects::ObjectReader;
use super::properties::{own_data, properties_and_class, properties_of};
use super::tilesets::{Meaning, Tilesets};
use super::xml::error_at;
use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey, mark_layer};
use crate::convert::common::draft::{Draft, MAX_COORDINATE, image_link};
use crate::convert::common::json::LooseJson;
use crate::convert::common::text::Text;
use crate::file::Error;
use crate::map::{GrowingGrid, Layer, LayerGroup, Map, Tile};
use crate::math::{IVec2, Vec2, ivec2};
use crate::schema::unused_name;
use crate::value::Colour;

/// How many cells all the layers of a map may have together. Compressed layers take almost no room in
/// a file, so its size is no limit.
const MAX_TOTAL_CELLS: usize = 4 * CellGrid::MAX_CELLS as usize;

/// Walks a map's tree of layers, and adds each to a draft.
pub struct LayerReader<'a> {
    file: &'a Text,
    root: &'a Json,
    /// The cell of an infinite map that becomes the first.
    origin: IVec2,
    tilesets: &'a Tilesets,
    draft: &'a mut Draft,
    objects: ObjectReader<'a>,
    /// How much is left of [`MAX_TOTAL_CELLS`].
    cells_left: usize,
}

impl<'a> LayerReader<'a> {
    pub fn new(
        file: &'a Text,
        root: &'a Json,
        origin: IVec2,
        tilesets: &'a Tilesets,
        draft: &'a mut Draft,
    ) -> Self {
        let objects = ObjectReader::new(&file.path, tilesets);
        Self { file, root, origin, tilesets, draft, objects, cells_left: MAX_TOTAL_CELLS }
    }

    pub fn add_all(mut self) -> Result<(), Error> {
        self.add_group(self.root, &Inherited::from_map(-self.origin_px()))?;
        self.objects.finish(self.draft);
        Ok(())
    }

    fn origin_px(&self) -> Vec2 {
        self.origin.as_vec2() * Vec2::from(self.draft.map.cell_size)
    }

    fn add_group(&mut self, group: &Json, outer: &Inherited) -> Result<(), Error> {
        for layer in group.items("layers") {
            if properties_of(layer).iter().any(|property| property.name == GENERATED_PROPERTY) {
                continue;
            }
            let mut inherited = outer.combined_with(layer);
            let added = match layer.text("type") {
                "group" => {
                    self.list_group(&mut inherited);
                    self.add_group(layer, &inherited)?;
                    Ok(())
                }
                "objectgroup" => self.add_object_layer(layer, &inherited),
                "imagelayer" => self.add_image_layer(layer, &inherited),
                _ => self.add_tile_layer(layer, &inherited),
            };
            added.map_err(|cause| {
                error_at(
                    self.file,
                    layer,
                    format!("in the layer {:?}, {cause}", layer.text("name")),
                )
            })?;
        }
        Ok(())
    }

    /// Gives the map the group that has just begun. An export has its groups already, in several runs.
    fn list_group(&mut self, inherited: &mut Inherited) {
        let Some(group) = &mut inherited.group else { return };
        let groups = &mut self.draft.map.groups;
        if let Some(known) =
            groups.iter_mut().find(|known| self.draft.is_own_export && known.name == group.name)
        {
            known.clone_from(group);
            return;
        }
        let wanted = if group.name.is_empty() { "Group" } else { &group.name };
        group.name = unused_name(wanted, groups.iter().map(|known| known.name.as_str()));
        groups.push(group.clone());
    }

    /// Makes our layer for one of Tiled's. `shift_px` is added to its offset.
    fn convert(
        &self,
        layer: &Json,
        inherited: &Inherited,
        shift_px: Vec2,
    ) -> Result<Layer, String> {
        if self.draft.map.layers.len() == Map::MAX_LAYERS as usize {
            return Err(format!("the limit of {} layers is passed", Map::MAX_LAYERS));
        }
        let order = order_called(self.root.text("renderorder"));
        let LayerGroup { name, visible, locked, opacity, parallax } = settings_of(layer);
        Ok(Layer {
            name,
            visible,
            locked,
            opacity,
            parallax,
            group: inherited.group.as_ref().map(|group| group.name.clone()),
            tint: (inherited.tint != Colour::WHITE).then_some(inherited.tint),
            // Adding zero turns -0 into 0.
            offset: (inherited.offset_px + shift_px + Vec2::ZERO).into(),
            properties: properties_and_class(layer, &self.file.path),
            ..own_data(layer).unwrap_or(Layer { order, ..Layer::default() })
        })
    }

    /// Adds the objects of a layer. If any has a picture, or the layer has properties, it becomes a layer too.
    fn add_object_layer(&mut self, layer: &Json, inherited: &Inherited) -> Result<(), String> {
        let taken = self.draft.map.layers.iter().map(|other| other.name.as_str());
        let name = unused_name(
            Some(layer.text("name")).filter(|name| !name.is_empty()).unwrap_or("Objects"),
            taken,
        );
        let has_pictures = self.objects.add_layer(layer, &name, inherited, self.draft);
        if has_pictures || !properties_of(layer).is_empty() {
            let converted = self.convert(layer, inherited, -inherited.offset_px)?;
            self.draft.map.layers.push(Layer { name, ..converted });
        }
        Ok(())
    }

    fn add_image_layer(&mut self, layer: &Json, inherited: &Inherited) -> Result<(), String> {
        // Old versions of Tiled give its offset as a position.
        let converted = self.convert(layer, inherited, layer.pair("x", "y"))?;
        self.draft.map.layers.push(Layer {
            image: image_link(&self.file.path, layer.text("image")),
            repeats_x: layer.flag("repeatx").unwrap_or(false),
            repeats_y: layer.flag("repeaty").unwrap_or(false),
            ..converted
        });
        Ok(())
    }

    fn add_tile_layer(&mut self, layer: &Json, inherited: &Inherited) -> Result<(), String> {
        let size = self.draft.map.cells.size();
        let mut tiles = Grid::empty(size);
        for chunk in self.chunks_of(layer) {
            self.read_chunk(layer, chunk, &mut tiles)?;
        }
        // An export's collision layer has gone into the map's cells.
        if layer.text("name") == COLLISION_NAME && tiles.is_blank() {
            return Ok(());
        }
        // The tiles have been moved by the origin already, so the layer's offset must not be.
        let converted = Layer {
            tiles: GrowingGrid(tiles),
            ..self.convert(layer, inherited, self.origin_px())?
        };
        if own_data::<Layer>(layer).is_none() {
            let map = &self.draft.map;
            let mut cells = CellGrid::empty(size);
            mark_layer(map, &converted, |_| Cell::Solid, &mut cells);
            let key = SourceKey::new(Origin::TileLayer, &converted.name, inherited.kind);
            let is_approximate =
                Vec2::from(converted.offset) % Vec2::from(map.cell_size) != Vec2::ZERO;
            self.draft
                .collision_sources
                .push(CollisionSource { is_approximate, ..CollisionSource::new(key, cells) });
        }
        self.draft.map.layers.push(converted);
        Ok(())
    }

    /// Returns the parts of a layer that hold its data. The layer of a finite map is its own one chunk.
    fn chunks_of<'l>(&self, layer: &'l Json) -> &'l [Json] {
        let chunks = layer.items("chunks");
        let has_text = layer["data"].as_str().is_some_and(|data| !data.trim().is_empty());
        let is_infinite = self.root.flag("infinite") == Some(true);
        if chunks.is_empty() && (has_text || !is_infinite) {
            std::slice::from_ref(layer)
        } else {
            chunks
        }
    }

    /// Writes a chunk's tiles into `tiles`, and any exported collision into the map's cells.
    fn read_chunk(
        &mut self,
        layer: &Json,
        chunk: &Json,
        tiles: &mut Grid<Tile>,
    ) -> Result<(), String> {
        let size = match chunk.get("width") {
            Some(_) => chunk.pair("width", "height").as_ivec2(),
            None => tiles.size(),
        };
        let ids = self.read_ids(layer, chunk, size)?;
        let limit = Vec2::splat(MAX_COORDINATE);
        let corner = chunk.pair("x", "y").clamp(-limit, limit).as_ivec2() - self.origin;

        let mut first_unknown = None;
        // Ids come in long runs, so the last one that was looked up is remembered.
        let mut last_id = 0;
        let mut meaning = Meaning::Nothing;
        let mut row = Vec::new();
        for (y, row_ids) in (0..size.y).zip(ids.chunks(size.x as usize)) {
            row.clear();
            row.resize(row_ids.len(), Tile::NONE);
            for (x, &id) in row_ids.iter().enumerate() {
                if id != last_id {
                    last_id = id;
                    meaning = self.tilesets.meaning_of(id);
                }
                let place = corner + ivec2(x as i32, y);
                match meaning {
                    Meaning::Tile(tile) => row[x] = tile,
                    Meaning::Cell(cell) => self.draft.map.cells.set(place, cell),
                    Meaning::Unknown if first_unknown.is_none() => {
                        first_unknown = Some((id & TILE_ID_MASK, place + self.origin));
                    }
                    Meaning::Unknown | Meaning::Nothing => {}
                }
            }
            tiles.write(corner + ivec2(0, y), &row);
        }
        if let Some((id, IVec2 { x, y })) = first_unknown {
            self.draft.notes.warn(format!(
                "in the layer {:?}, the tile id {id} at {x}, {y} is in no tileset; \
                 such cells are left empty",
                layer.text("name")
            ));
        }
        Ok(())
    }

    /// Decodes the tile ids of a chunk of `size`, if that is within the limits.
    fn read_ids(&mut self, layer: &Json, chunk: &Json, size: IVec2) -> Result<Vec<u32>, String> {
        CellGrid::check_size(size.x.max(0) as usize, size.y.max(0) as usize)?;
        let count = size.element_product() as usize;
        if count > self.cells_left {
            return Err("the layers together pass the limit of 256 MiB".to_owned());
        }
        self.cells_left -= count;
        let ids = data::decode(layer, &chunk["data"], count)?;
        if ids.len() != count {
            self.draft.notes.warn(format!(
                "the layer {:?} has {} tile ids for {count} cells; those that fit are kept",
                layer.text("name"),
                ids.len()
            ));
        }
        Ok(ids)
    }
}
