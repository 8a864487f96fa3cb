//! The layers of a TMX export.

use std::collections::{BTreeMap, HashMap};

use super::format::{COLLISION_NAME, FLIP_SHIFT, GENERATED_PROPERTY};
use super::own_export::carried_cells;
use super::properties::{own_property, write_properties};
use super::write_objects::ObjectWriter;
use super::xml_writer::{Tag, XmlWriter};
use crate::collision::tiles::Grid;
use crate::map::{AutoTiler, Datum, Layer, LayerGroup, Link, Map, Property, Tile, Tiles};
use crate::math::{IVec2, Vec2, ivec2, vec2};

/// The global ids of a tileset's tiles, which go row by row.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub first_id: u32,
    /// The tileset's columns and rows.
    pub grid: IVec2,
}

impl Numbering {
    /// Returns the id of a tile within its tileset, if it has one.
    pub fn local_id(self, place: IVec2) -> Option<u32> {
        place.cmplt(self.grid).all().then(|| (place.y * self.grid.x + place.x) as u32)
    }
}

/// Global ids on the map's grid, by their shift from its cells in pixels.
type ShiftedGrids = BTreeMap<[i32; 2], Grid<u32>>;

/// Writes a map's layers, once its tilesets have been numbered.
pub struct LayerWriter<'a> {
    pub xml: &'a mut XmlWriter,
    pub map: &'a Map,
    /// The map's cell size in whole pixels.
    pub cell_size: Vec2,
    pub numberings: &'a [Numbering],
    /// The `image` element of each layer that has an image, by the layer's index.
    pub image_tags: BTreeMap<usize, Tag>,
    pub objects: &'a ObjectWriter<'a>,
    pub warnings: &'a mut Vec<String>,
}

impl LayerWriter<'_> {
    /// Writes the art from back to front, with each run of one group's layers in a group, and then
    /// the collision.
    pub fn write_all(mut self) {
        let map = self.map;
        let mut order: Vec<usize> = (0..map.layers.len()).collect();
        order.sort_by_key(|&index| map.layers[index].in_front);
        let group_of = |index: usize| map.group_index(&map.layers[index]);
        for run in order.chunk_by(|&a, &b| group_of(a) == group_of(b)) {
            let group = group_of(run[0]);
            if let Some(group) = group {
                self.xml.open(group_tag(&map.groups[group]));
            }
            for &index in run {
                self.write_layer(index);
                let layer = &map.layers[index];
                let start = layer_tag(
                    "objectgroup",
                    layer,
                    &format!("{} (objects)", layer.name),
                    -Vec2::from(layer.offset),
                );
                self.objects.write_decorations(index, start, self.xml);
            }
            if group.is_some() {
                self.xml.close();
            }
        }
        self.xml.open(
            self.sized(Tag::new("layer").with("name", COLLISION_NAME))
                .with("visible", 0)
                .with("opacity", 0.6),
        );
        let carried = carried_cells(map);
        if !carried.is_blank() {
            write_properties(self.xml, &[], &own_property(&carried));
        }
        self.write_data(|place| map.cells.get(place) as u32);
        self.xml.close();
    }

    fn sized(&self, tag: Tag) -> Tag {
        let size = self.map.cells.size();
        tag.with("width", size.x).with("height", size.y)
    }

    fn write_layer(&mut self, index: usize) {
        let layer = &self.map.layers[index];
        let rest = rest_of(layer);
        if let Some(image) = self.image_tags.remove(&index) {
            self.write_image_layer(
                layer,
                image,
                Layer { terrain: None, dressed_by: None, ..rest.clone() },
            );
            if !layer.is_auto_tiled() && layer.tiles.0.is_blank() {
                return;
            }
        }
        let grids = if layer.terrain.is_some() {
            self.write_auto_tiles(layer);
            self.split(layer, layer.tiles.0.all_occupied())
        } else {
            self.split(
                layer,
                AutoTiler::new(self.map, layer).all().map(|(place, laid)| (place, laid.tile)),
            )
        };
        if grids.len() > 1 {
            self.warnings.push(format!(
                "Tiled has one size of cell, so the layer {:?} becomes {} layers",
                layer.name,
                grids.len()
            ));
        }
        self.write_tiles(layer, &layer.name, grids, &layer.properties, &own_property(&rest));
    }

    fn write_image_layer(&mut self, layer: &Layer, image: Tag, rest: Layer) {
        if layer.image_scale != 1.0 {
            self.warnings.push(format!(
                "Tiled draws the image of the layer {:?} without its scale",
                layer.name
            ));
        }
        let tag = layer_tag("imagelayer", layer, &layer.name, Vec2::ZERO)
            .with("repeatx", u8::from(layer.repeats_x))
            .with("repeaty", u8::from(layer.repeats_y));
        self.xml.open(tag);
        write_properties(self.xml, &layer.properties, &own_property(&rest));
        self.xml.empty(image);
        self.xml.close();
    }

    /// Writes the tiles that terrains and rules give. Tiled has one tile in a cell, so those that lie
    /// on each other take a layer each. An import skips these layers, and works them out again.
    fn write_auto_tiles(&mut self, layer: &Layer) {
        let mut levels = BTreeMap::<_, Vec<(IVec2, Tile)>>::new();
        let unpainted = Layer { tiles: Tiles::default(), ..layer.clone() };
        let mut heights = HashMap::<IVec2, usize>::new();
        for (place, laid) in AutoTiler::new(self.map, &unpainted).all() {
            if layer.dressed_by.is_some() && layer.tiles.0.get(place) != Tile::NONE {
                continue;
            }
            let height = heights.entry(place).or_default();
            levels
                .entry((*height, laid.shift_px, laid.opacity(layer).to_bits()))
                .or_default()
                .push((place, laid.tile));
            *height += 1;
        }
        let mark = Property { name: GENERATED_PROPERTY.to_owned(), value: Datum::Flag(true) };
        for (number, ((_, shift_px, opacity), tiles)) in (1..).zip(levels) {
            let offset = Vec2::from(layer.offset) + Vec2::from(shift_px.map(f32::from));
            let part = Layer {
                offset: offset.into(),
                opacity: layer.opacity * f32::from_bits(opacity),
                ..unpainted.clone()
            };
            let grids = self.split(layer, tiles.into_iter());
            self.write_tiles(&part, &format!("{} (auto {number})", layer.name), grids, &[], &mark);
        }
    }

    fn write_tiles(
        &mut self,
        layer: &Layer,
        name: &str,
        grids: ShiftedGrids,
        properties: &[Property],
        own: &Property,
    ) {
        for (shift_px, ids) in grids {
            self.xml.open(self.sized(layer_tag(
                "layer",
                layer,
                name,
                IVec2::from(shift_px).as_vec2(),
            )));
            write_properties(self.xml, properties, own);
            self.write_data(|place| ids.get(place));
            self.xml.close();
        }
    }

    /// Returns a tile's id with its flips, or 0 if its tileset does not have it.
    fn global_id_of(&self, tile: Tile) -> u32 {
        if let Some(index) = tile.tileset()
            && let Some(numbering) = self.numberings.get(index)
            && let Some(local_id) = numbering.local_id(tile.place())
        {
            return numbering.first_id + local_id + (u32::from(tile.flip().0) << FLIP_SHIFT);
        }
        0
    }

    /// Puts some tiles of a layer on the map's grid.
    ///
    /// Tiled has one grid for all layers, and ours may each have their own. A tile stands on the bottom
    /// left corner of its cell in both programs. So each goes into the map's cell that holds that
    /// corner, and the tiles that are equally far from their new cell's corner share a shifted layer.
    fn split(&mut self, layer: &Layer, tiles: impl Iterator<Item = (IVec2, Tile)>) -> ShiftedGrids {
        let size = self.map.cells.size();
        let mut layer_cell_size = self.map.cell_size_of(layer);
        if layer_cell_size == self.map.cell_size.into() {
            layer_cell_size = self.cell_size;
        }
        let mut parts = BTreeMap::from([([0, 0], Grid::empty(size))]);
        let mut all_fit = true;
        let mut all_are_known = true;
        for (place, tile) in tiles {
            let foot_px = (place + IVec2::Y).as_vec2() * layer_cell_size;
            let foot = foot_px / self.cell_size;
            let corner = vec2(foot.x.floor(), foot.y.ceil());
            let cell = corner.as_ivec2() - IVec2::Y;
            let mut shift_px = (foot_px - corner * self.cell_size).round().as_ivec2();
            if parts.len() >= Map::MAX_LAYERS as usize {
                shift_px = IVec2::ZERO;
                all_fit = false;
            }
            let part = parts.entry(shift_px.into()).or_insert_with(|| Grid::empty(size));
            all_fit &= part.contains(cell);
            let id = self.global_id_of(tile);
            all_are_known &= id != 0;
            part.set(cell, id);
        }
        if !all_are_known {
            self.warnings.push(format!(
                "the layer {:?} loses the tiles that lie outside their sheet",
                layer.name
            ));
        }
        if !all_fit {
            let name = &layer.name;
            self.warnings.push(format!("some tiles of the layer {name:?} do not fit Tiled's grid"));
        }
        parts
    }

    /// Writes the global id of each of the map's cells, as CSV.
    fn write_data(&mut self, id_at: impl Fn(IVec2) -> u32) {
        let size = self.map.cells.size();
        let mut rows = Vec::new();
        for y in 0..size.y {
            let ids: Vec<String> = (0..size.x).map(|x| id_at(ivec2(x, y)).to_string()).collect();
            rows.push(ids.join(","));
        }
        self.xml.open(Tag::new("data").with("encoding", "csv"));
        self.xml.plain_text(&format!("\n{}\n", rows.join(",\n")));
        self.xml.close();
    }
}

/// Returns a layer without the parts that become Tiled's own.
fn rest_of(layer: &Layer) -> Layer {
    let Layer { name, visible, locked, opacity, tint, parallax, offset, properties, tiles, .. } =
        Layer::default();
    // Only a terrain needs the cells that it was painted on.
    let cell_size = layer.cell_size.filter(|_| layer.terrain.is_some());
    let image = Link::None;
    Layer {
        name,
        image,
        visible,
        locked,
        opacity,
        tint,
        parallax,
        offset,
        properties,
        tiles,
        cell_size,
        ..layer.clone()
    }
}

fn with_parallax(tag: Tag, [x, y]: [f32; 2]) -> Tag {
    if [x, y] == [1.0; 2] { tag } else { tag.with("parallaxx", x).with("parallaxy", y) }
}

fn group_tag(group: &LayerGroup) -> Tag {
    let tag = Tag::new("group")
        .with("name", &group.name)
        .with("visible", u8::from(group.visible))
        .with("locked", u8::from(group.locked))
        .with("opacity", group.opacity);
    with_parallax(tag, group.parallax)
}

/// The start of an element that shows a part of `layer`, moved by `shift_px`.
fn layer_tag(element: &'static str, layer: &Layer, name: &str, shift_px: Vec2) -> Tag {
    let offset_px = Vec2::from(layer.offset) + shift_px;
    let mut tag = Tag::new(element)
        .with("name", name)
        .with("visible", u8::from(layer.visible))
        .with("locked", u8::from(layer.locked))
        .with("opacity", layer.opacity)
        .with("offsetx", offset_px.x)
        .with("offsety", offset_px.y);
    if let Some(tint) = layer.tint {
        tag = tag.with("tintcolor", String::from(tint));
    }
    with_parallax(tag, layer.parallax)
}
