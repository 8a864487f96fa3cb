//! Exports TMX that Tiled draws as Curtainfire does, and that comes back whole.
//!
//! Auto-tiles are written as painted tiles. The collision grid becomes a hidden layer with a tileset of
//! its own, so that it can be edited in Tiled. Everything else that Tiled has no place for goes into a
//! property of the map, tileset, tile, layer or object that it belongs to.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::format::{COLLISION_NAME, FLIP_SHIFT, PLAYER_CLASS, name_of_order};
use super::properties::own_property;
use super::xml_writer::{Tag, XmlWriter};
use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::document::{move_file_links, remove_unused};
use crate::draw::{Art, rasterise_cells};
use crate::file::{Error, folder_of, write_safely};
use crate::map::{
    AutoTiler, Datum, DrawOrder, Entity, Layer, Link, Map, Property, Tile, TileInfo, Tileset,
};
use crate::math::{IVec2, Vec2, ivec2, vec2};
use crate::schema::{Choice, NameKind};

/// The object id of the player's start. The entities follow it.
const PLAYER_OBJECT_ID: u32 = 1;

/// Writes a map to `path`, and returns any warnings. Its embedded images and the tiles of the collision
/// grid go into a folder beside it. Nothing is written unless `check_output` allows each of those.
pub fn export(
    map: &Map,
    path: &Path,
    check_output: impl Fn(&Path) -> Result<(), Error>,
) -> Result<Vec<String>, Error> {
    let cannot_write = |error: io::Error| Error::io(path, "write it", &error);
    let mut writer = Writer::new(map, path);
    writer.write_map().map_err(cannot_write)?;
    let Writer { xml, image_folder, images, warnings, .. } = writer;

    check_output(path)?;
    for image in images.keys() {
        check_output(image)?;
    }
    if !image_folder.is_dir() {
        std::fs::create_dir(&image_folder).map_err(cannot_write)?;
    }
    for (image, png) in &images {
        write_safely(image, png)?;
    }
    write_safely(path, &xml.into_bytes())?;
    Ok(warnings)
}

/// The global ids of a tileset's tiles, which go row by row.
#[derive(Clone, Copy, Debug)]
struct Numbering {
    first_id: u32,
    /// The tileset's columns and rows.
    grid: IVec2,
}

impl Numbering {
    /// Returns the id of a tile within its tileset, if it has one.
    fn local_id(self, place: IVec2) -> Option<u32> {
        place.cmplt(self.grid).all().then(|| (place.y * self.grid.x + place.x) as u32)
    }
}

/// Builds the TMX and its images in memory.
struct Writer<'a> {
    xml: XmlWriter,
    map: &'a Map,
    art: Art,
    /// The folder of the TMX, from which its paths start.
    folder: PathBuf,
    image_folder: PathBuf,
    /// The map's cell size in whole pixels, as Tiled needs it.
    cell_size: Vec2,
    /// The numbering of each tileset that has been written.
    numberings: Vec<Numbering>,
    /// The PNG files that are to go into the image folder.
    images: BTreeMap<PathBuf, Vec<u8>>,
    warnings: Vec<String>,
}

impl<'a> Writer<'a> {
    fn new(map: &'a Map, path: &Path) -> Self {
        let art = Art::of(map);
        let mut warnings: Vec<String> =
            art.failures.values().map(|error| format!("an image is missing: {error}")).collect();
        let cell_size = Vec2::from(map.cell_size).round();
        if cell_size != map.cell_size.into() {
            warnings.push("Tiled's cells are whole pixels, so their size is rounded".to_owned());
        }
        let folder = folder_of(path);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self {
            xml: XmlWriter::new(),
            map,
            art,
            image_folder: folder.join(format!("{stem}_images")),
            folder,
            cell_size,
            numberings: Vec::new(),
            images: BTreeMap::new(),
            warnings,
        }
    }

    fn write_map(&mut self) -> io::Result<()> {
        let map = self.map;
        let order = map.layers.first().map_or(DrawOrder::RightDown, |layer| layer.order);
        let tag = Tag::new("map")
            .with("version", "1.9")
            .with("orientation", "orthogonal")
            .with("renderorder", name_of_order(order))
            .with("width", map.cells.size().x)
            .with("height", map.cells.size().y)
            .with("tilewidth", self.cell_size.x)
            .with("tileheight", self.cell_size.y)
            .with("infinite", 0);
        self.xml.open(tag);
        self.write_properties(&map.properties, own_property(&self.rest_of_map()));
        self.write_collision_tileset()?;
        for (index, tileset) in map.tilesets.iter().enumerate() {
            self.write_tileset(index, tileset);
        }
        for in_front in [false, true] {
            for layer in map.layers.iter().filter(|layer| layer.in_front == in_front) {
                self.write_layer(layer);
            }
        }
        self.write_collision_layer();
        self.write_objects();
        self.xml.close();
        Ok(())
    }

    /// Returns the map without the parts that become Tiled's own elements.
    fn rest_of_map(&self) -> Map {
        let mut rest = Map {
            cells: CellGrid::empty(IVec2::ONE),
            properties: Vec::new(),
            entities: Vec::new(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            ..self.map.clone()
        };
        remove_unused(&mut rest, NameKind::Image);
        move_file_links(&mut rest, |file| self.relative(file));
        rest
    }

    /// Writes the designer's properties, and after them Curtainfire's own.
    fn write_properties(&mut self, properties: &[Property], own: Property) {
        self.xml.open(Tag::new("properties"));
        for Property { name, value } in properties.iter().chain([&own]) {
            let (type_name, text) = match value {
                Datum::Text(text) => ("string", text.clone()),
                Datum::Number(number) => ("float", number.to_string()),
                Datum::Whole(number) => ("int", number.to_string()),
                Datum::Flag(flag) => ("bool", flag.to_string()),
                Datum::Colour(colour) => ("color", String::from(*colour).replace('#', "#ff")),
            };
            let tag = Tag::new("property").with("name", name).with("type", type_name);
            self.xml.empty(tag.with("value", text));
        }
        self.xml.close();
    }

    /// Returns the path of a file from the folder of the TMX.
    fn relative(&self, file: &Path) -> PathBuf {
        pathdiff::diff_paths(file, &self.folder).unwrap_or_else(|| file.to_owned())
    }

    /// Gives an image a file in the image folder, and returns its path. The name gets a number if
    /// another image has it.
    fn add_image_file(&mut self, name: &str, png: Vec<u8>) -> PathBuf {
        let stem = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let mut file = self.image_folder.join(format!("{stem}.png"));
        let mut number = 0;
        while self.images.get(&file).is_some_and(|other| *other != png) {
            number += 1;
            file = self.image_folder.join(format!("{stem}_{number}.png"));
        }
        self.images.insert(file.clone(), png);
        file
    }

    fn image_tag(&self, file: &Path, size_px: IVec2) -> Tag {
        let source = Link::to_file(&self.relative(file));
        Tag::new("image")
            .with("source", source.as_str())
            .with("width", size_px.x)
            .with("height", size_px.y)
    }

    /// Writes the image of a tileset, or of one of its tiles.
    fn write_image(&mut self, link: &Link, size_px: IVec2, tileset: &Tileset) {
        let file = match link.key().and_then(|key| self.map.embedded_image(key)) {
            Some(png) => self.add_image_file(link.as_str(), png.0.to_vec()),
            None => PathBuf::from(link.as_str()),
        };
        let mut tag = self.image_tag(&file, size_px);
        if let Some(colour) = tileset.transparent {
            tag = tag.with("trans", String::from(colour).replace('#', ""));
        }
        self.xml.empty(tag);
    }

    /// Writes the first tileset, whose global ids are the numbers of the kinds of cell.
    fn write_collision_tileset(&mut self) -> io::Result<()> {
        let kinds = &Cell::ALL[1..];
        let png = rasterise_cells(kinds, self.cell_size)?.encode_png().map_err(io::Error::other)?;
        let file = self.add_image_file("collision", png);
        let tag = Tag::new("tileset")
            .with("firstgid", 1)
            .with("name", COLLISION_NAME)
            .with("tilewidth", self.cell_size.x)
            .with("tileheight", self.cell_size.y)
            .with("tilecount", kinds.len())
            .with("columns", kinds.len());
        self.xml.open(tag);
        let size_px = self.cell_size.as_ivec2() * ivec2(kinds.len() as i32, 1);
        self.xml.empty(self.image_tag(&file, size_px));
        for (id, kind) in kinds.iter().enumerate() {
            self.xml.empty(Tag::new("tile").with("id", id).with("type", kind.variant().key));
        }
        self.xml.close();
        Ok(())
    }

    fn write_tileset(&mut self, index: usize, tileset: &Tileset) {
        let sheet_size = self.art.sheet_size(index);
        let grid = match sheet_size {
            Some(size) => tileset.grid_on(size).max(IVec2::ONE),
            None => used_grid(self.map, index),
        };
        let first_id = match self.numberings.last() {
            Some(previous) => previous.first_id + previous.grid.element_product() as u32,
            None => Cell::ALL.len() as u32,
        };
        let numbering = Numbering { first_id, grid };
        self.numberings.push(numbering);

        let has_sheet = !tileset.image.is_none();
        let count = if has_sheet { grid.element_product() as usize } else { tileset.tiles.len() };
        let tag = Tag::new("tileset")
            .with("firstgid", first_id)
            .with("name", &tileset.name)
            .with("tilewidth", tileset.tile_size[0])
            .with("tileheight", tileset.tile_size[1])
            .with("spacing", tileset.spacing)
            .with("margin", tileset.margin)
            .with("tilecount", count)
            .with("columns", if has_sheet { grid.x } else { 0 });
        self.xml.open(tag);
        let offset_px = Vec2::from(tileset.offset).round();
        self.xml.empty(Tag::new("tileoffset").with("x", offset_px.x).with("y", offset_px.y));
        let rest = Tileset { auto: tileset.auto.clone(), ..Tileset::default() };
        self.write_properties(&[], own_property(&rest));
        if has_sheet {
            let least_size = tileset.corner_of(grid) - tileset.spacing as i32;
            self.write_image(&tileset.image, sheet_size.unwrap_or(least_size), tileset);
        }
        for info in &tileset.tiles {
            if let Some(id) = numbering.local_id(info.place()) {
                self.write_tile(id, Tile::new(index, info.place()), info, tileset);
            }
        }
        self.xml.close();
    }

    fn write_tile(&mut self, local_id: u32, tile: Tile, info: &TileInfo, tileset: &Tileset) {
        let mut tag = Tag::new("tile").with("id", local_id);
        if let Some(class) = info.tags.first() {
            tag = tag.with("type", class);
        }
        if let Some(part) = &info.part {
            tag = tag.with("x", part.corner[0]).with("y", part.corner[1]);
            tag = tag.with("width", part.size[0]).with("height", part.size[1]);
        }
        self.xml.open(tag);
        let rest =
            TileInfo { collision: info.collision, tags: info.tags.clone(), ..TileInfo::default() };
        self.write_properties(&info.properties, own_property(&rest));
        if !info.image.is_none() {
            if tileset.image.is_none() {
                let size_px =
                    self.art.tile_image(tile).map_or(IVec2::ONE, |image| image.bitmap.size);
                self.write_image(&info.image, size_px, tileset);
            } else {
                self.warnings.push(format!(
                    "Tiled draws the tile {tile} from its sheet, not from its own image"
                ));
            }
        }
        self.xml.close();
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

    fn layer_tag(&self, name: &str) -> Tag {
        let size = self.map.cells.size();
        Tag::new("layer").with("name", name).with("width", size.x).with("height", size.y)
    }

    fn write_layer(&mut self, layer: &Layer) {
        let rest = Layer {
            in_front: layer.in_front,
            dressed_by: layer.dressed_by.clone(),
            order: layer.order,
            ..Layer::default()
        };
        for (shift_px, ids) in self.split_layer(layer) {
            let offset_px = Vec2::from(layer.offset) + IVec2::from(shift_px).as_vec2();
            let mut tag = self
                .layer_tag(&layer.name)
                .with("visible", u8::from(layer.visible))
                .with("locked", u8::from(layer.locked))
                .with("opacity", layer.opacity)
                .with("offsetx", offset_px.x)
                .with("offsety", offset_px.y);
            if let Some(tint) = layer.tint {
                tag = tag.with("tintcolor", String::from(tint));
            }
            self.xml.open(tag);
            self.write_properties(&layer.properties, own_property(&rest));
            self.write_data(|place| ids.get(place));
            self.xml.close();
        }
    }

    /// Returns the global ids of a layer's tiles on the map's grid, by their shift from its cells.
    ///
    /// Tiled has one grid for all layers, and ours may each have their own. A tile stands on the bottom
    /// left corner of its cell in both programs. So each goes into the map's cell that holds that
    /// corner, and the tiles that are equally far from their new cell's corner share a shifted layer.
    fn split_layer(&mut self, layer: &Layer) -> BTreeMap<[i32; 2], Grid<u32>> {
        let size = self.map.cells.size();
        let mut layer_cell_size = self.map.cell_size_of(layer);
        if layer_cell_size == self.map.cell_size.into() {
            layer_cell_size = self.cell_size;
        }
        let mut parts = BTreeMap::from([([0, 0], Grid::empty(size))]);
        let mut all_fit = true;
        for (place, tile) in AutoTiler::new(self.map, layer).all() {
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
            part.set(cell, self.global_id_of(tile));
        }
        if !all_fit {
            let name = &layer.name;
            self.warnings.push(format!("some tiles of the layer {name:?} do not fit Tiled's grid"));
        }
        parts
    }

    fn write_collision_layer(&mut self) {
        let cells = &self.map.cells;
        self.xml.open(self.layer_tag(COLLISION_NAME).with("visible", 0).with("opacity", 0.6));
        self.write_data(|place| cells.get(place) as u32);
        self.xml.close();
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

    fn write_objects(&mut self) {
        let map = self.map;
        self.xml.open(Tag::new("objectgroup").with("name", "Entities"));
        let start = map.player.position.into();
        self.xml.open(object_tag(PLAYER_OBJECT_ID, "Player", PLAYER_CLASS, start));
        self.xml.empty(Tag::new("point"));
        self.xml.close();
        for (id, entity) in (PLAYER_OBJECT_ID + 1..).zip(&map.entities) {
            self.write_entity(id, entity);
        }
        self.xml.close();
    }

    /// Writes a region as a rectangle, and any other entity as a point.
    fn write_entity(&mut self, id: u32, entity: &Entity) {
        let size = match entity {
            Entity::Region(region) => Vec2::from(region.size),
            _ => Vec2::ZERO,
        };
        let corner = entity.position() - size / 2.0;
        let tag = object_tag(id, entity.name(), entity.variant().key, corner);
        self.xml.open(tag.with("width", size.x).with("height", size.y));

        let mut rest = entity.clone();
        rest.describe(String::new(), Vec::new());
        rest.set_position(Vec2::ZERO);
        self.write_properties(entity.properties(), own_property(&rest));
        if size == Vec2::ZERO {
            self.xml.empty(Tag::new("point"));
        }
        self.xml.close();
    }
}

fn object_tag(id: u32, name: &str, class: &str, corner: Vec2) -> Tag {
    let tag = Tag::new("object").with("id", id).with("name", name).with("type", class);
    tag.with("x", corner.x).with("y", corner.y)
}

/// Returns the columns and rows that hold every tile of a tileset that is painted or described.
fn used_grid(map: &Map, tileset: usize) -> IVec2 {
    let mut grid = IVec2::ONE;
    for (_, tile) in map.layers.iter().flat_map(|layer| layer.tiles.0.all_occupied()) {
        if tile.tileset() == Some(tileset) {
            grid = grid.max(tile.place() + 1);
        }
    }
    for info in &map.tilesets[tileset].tiles {
        grid = grid.max(info.place() + 1);
    }
    grid
}
