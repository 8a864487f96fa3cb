//! Exports TMX that Tiled draws as Curtainfire does, and that comes back whole.
//!
//! Auto-tiles are written as painted tiles. The collision grid becomes a hidden layer with a tileset of
//! its own, so that it can be edited in Tiled. Everything else that Tiled has no place for goes into a
//! property of the map, tileset, tile, layer or object that it belongs to.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::format::{COLLISION_NAME, PICTURES_NAME, name_of_order};
use super::properties::{own_property, write_properties};
use super::write_layers::{LayerWriter, Numbering};
use super::write_objects::{
    ObjectWriter, PictureIds, object_id, picture_key, picture_of, with_object_ids,
};
use super::xml_writer::{Tag, XmlWriter};
use crate::collision::tiles::{Cell, CellGrid};
use crate::document::{move_file_links, remove_unused};
use crate::draw::rasterise_cells;
use crate::file::{Error, decode_image, folder_of, write_safely};
use crate::map::{AnimationFrame, DrawOrder, Link, Map, PlacedLayer, Tile, TileInfo, Tileset};
use crate::math::{FRAMES_PER_SECOND, IVec2, Vec2, ivec2};
use crate::scene::Art;
use crate::schema::{Choice, NameKind};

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

/// Builds the TMX and its images in memory.
struct Writer<'a> {
    xml: XmlWriter,
    map: &'a Map,
    art: Art,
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
            map,
            art,
            image_folder: folder.join(format!("{stem}_images")),
            xml: XmlWriter::new(folder),
            cell_size,
            numberings: Vec::new(),
            images: BTreeMap::new(),
            warnings,
        }
    }

    fn write_map(&mut self) -> io::Result<()> {
        let map = self.map;
        let order = map.layers.first().map_or(DrawOrder::RightDown, |layer| layer.order);
        let mut tag = Tag::new("map")
            .with("version", "1.9")
            .with("orientation", "orthogonal")
            .with("renderorder", name_of_order(order))
            .with("width", map.cells.size().x)
            .with("height", map.cells.size().y)
            .with("tilewidth", self.cell_size.x)
            .with("tileheight", self.cell_size.y)
            .with("infinite", 0)
            .with("nextobjectid", object_id(map.entities.len()));
        if let Some(colour) = map.background {
            tag = tag.with("backgroundcolor", String::from(colour));
        }
        if map.layers.iter().any(|layer| PlacedLayer::new(map, layer).parallax() != Vec2::ONE) {
            // Tiled measures from the middle of the view, and we from its corner.
            let origin = Vec2::from(map.parallax_origin) + map.screen_size() / 2.0;
            tag = tag.with("parallaxoriginx", origin.x).with("parallaxoriginy", origin.y);
        }
        self.xml.open(tag);
        let rest = own_property(&self.rest_of_map());
        write_properties(&mut self.xml, &with_object_ids(&map.properties, map), &rest);
        self.write_collision_tileset()?;
        for (index, tileset) in map.tilesets.iter().enumerate() {
            self.write_tileset(index, tileset);
        }
        let objects = ObjectWriter::new(map, self.write_pictures());
        self.write_layers(&objects);
        objects.write_rest(&mut self.xml);
        self.xml.close();
        if map.layers.iter().any(|layer| layer.order != order) {
            self.warnings.push("Tiled draws all layers in the order of the first".to_owned());
        }
        if self.xml.has_lost_text {
            self.warnings.push(
                "XML cannot hold control characters, so names and texts lose theirs".to_owned(),
            );
        }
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
        move_file_links(&mut rest, |file| self.xml.relative(file));
        rest
    }

    fn write_layers(&mut self, objects: &ObjectWriter<'_>) {
        let mut image_tags = BTreeMap::new();
        for (index, layer) in self.map.layers.iter().enumerate() {
            if !layer.image.is_none() {
                let size_px =
                    self.art.layer_image(&layer.image).map_or(IVec2::ONE, |bitmap| bitmap.size);
                let file = self.file_of(&layer.image);
                image_tags.insert(index, self.image_tag(&file, size_px));
            }
        }
        let Self { xml, map, cell_size, numberings, warnings, .. } = self;
        LayerWriter { xml, map, cell_size: *cell_size, numberings, image_tags, objects, warnings }
            .write_all();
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
        let source = Link::to_file(&self.xml.relative(file));
        Tag::new("image")
            .with("source", source.as_str())
            .with("width", size_px.x)
            .with("height", size_px.y)
    }

    /// Returns the file of an image, which is a new one in the image folder if the map embeds it.
    fn file_of(&mut self, link: &Link) -> PathBuf {
        match link.key().and_then(|key| self.map.embedded_image(key)) {
            Some(png) => self.add_image_file(link.as_str(), png.0.to_vec()),
            None => PathBuf::from(link.as_str()),
        }
    }

    /// Writes the image of a tileset, or of one of its tiles.
    fn write_image(&mut self, link: &Link, size_px: IVec2, tileset: &Tileset) {
        let file = self.file_of(link);
        let mut tag = self.image_tag(&file, size_px);
        if let Some(colour) = tileset.transparent {
            tag = tag.with("trans", String::from(colour).replace('#', ""));
        }
        self.xml.empty(tag);
    }

    /// The kinds of cell that have a tile. Shallow slopes come last, and only in a map that has any.
    fn collision_kinds(&self) -> &'static [Cell] {
        let has_shallow = self.map.cells.has_any(Cell::is_shallow);
        let count = Cell::ALL.iter().filter(|cell| has_shallow || !cell.is_shallow()).count();
        &Cell::ALL[1..count]
    }

    /// Writes the first tileset, whose global ids are the numbers of the kinds of cell.
    fn write_collision_tileset(&mut self) -> io::Result<()> {
        let kinds = self.collision_kinds();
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
        let first_id = self.next_id();
        let numbering = Numbering { first_id, grid };
        self.numberings.push(numbering);

        let has_sheet = !tileset.image.is_none();
        let count = if has_sheet { grid.element_product() as usize } else { tileset.tiles.len() };
        let mut tag = Tag::new("tileset")
            .with("firstgid", first_id)
            .with("name", &tileset.name)
            .with("tilewidth", tileset.tile_size[0])
            .with("tileheight", tileset.tile_size[1])
            .with("spacing", tileset.spacing)
            .with("margin", tileset.margin)
            .with("tilecount", count)
            .with("columns", if has_sheet { grid.x } else { 0 });
        if tileset.scale != 1.0 && Vec2::from(tileset.tile_size) * tileset.scale == self.cell_size {
            tag = tag.with("tilerendersize", "grid");
        } else if tileset.scale != 1.0 {
            self.warnings
                .push(format!("Tiled draws the tileset {:?} without its scale", tileset.name));
        }
        self.xml.open(tag);
        let offset_px = Vec2::from(tileset.offset).round();
        self.xml.empty(Tag::new("tileoffset").with("x", offset_px.x).with("y", offset_px.y));
        let rest =
            Tileset { auto: tileset.auto.clone(), scale: tileset.scale, ..Tileset::default() };
        write_properties(&mut self.xml, &[], &own_property(&rest));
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
        write_properties(&mut self.xml, &info.properties, &own_property(&rest));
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
        if !info.animation.is_empty() {
            self.write_animation(&info.animation);
        }
        self.xml.close();
    }

    /// Writes the frames of a tile of the last tileset.
    fn write_animation(&mut self, frames: &[AnimationFrame]) {
        self.xml.open(Tag::new("animation"));
        for frame in frames {
            if let Some(id) =
                self.numberings.last().and_then(|numbering| numbering.local_id(frame.place()))
            {
                let duration_ms =
                    (f64::from(frame.frames) * 1000.0 / f64::from(FRAMES_PER_SECOND)).round();
                self.xml.empty(Tag::new("frame").with("tileid", id).with("duration", duration_ms));
            }
        }
        self.xml.close();
    }

    /// Writes the last tileset, which has an image for each picture that an entity shows.
    fn write_pictures(&mut self) -> PictureIds {
        let mut ids = PictureIds::new();
        let first_id = self.next_id();
        let mut tiles = Vec::new();
        let mut sheets = BTreeMap::new();
        for (sprite, frame) in
            self.map.entities.iter().filter_map(|entity| picture_of(entity, self.map))
        {
            let key = picture_key(sprite, frame);
            let [x, y, width, height] = key.1;
            let sheet = sheets
                .entry(&sprite.image)
                .or_insert_with(|| decode_image(self.map, &sprite.image).ok());
            if ids.contains_key(&key) {
                continue;
            }
            let Some(sheet) = sheet
                .as_ref()
                .filter(|sheet| x + width <= sheet.width() && y + height <= sheet.height())
            else {
                continue;
            };
            let mut png = Vec::new();
            let part = image::imageops::crop_imm(sheet, x, y, width, height).to_image();
            if part.write_to(&mut io::Cursor::new(&mut png), image::ImageFormat::Png).is_ok() {
                let file = self.add_image_file(&format!("picture_{}", tiles.len()), png);
                ids.insert(key, first_id + tiles.len() as u32);
                tiles.push(self.image_tag(&file, ivec2(width as i32, height as i32)));
            }
        }
        if tiles.is_empty() {
            return ids;
        }
        let tag = Tag::new("tileset")
            .with("firstgid", first_id)
            .with("name", PICTURES_NAME)
            .with("tilewidth", self.cell_size.x)
            .with("tileheight", self.cell_size.y);
        self.xml.open(
            tag.with("tilecount", tiles.len()).with("columns", 0).with("objectalignment", "center"),
        );
        for (id, image) in tiles.into_iter().enumerate() {
            self.xml.open(Tag::new("tile").with("id", id));
            self.xml.empty(image);
            self.xml.close();
        }
        self.xml.close();
        ids
    }

    /// The first global id after those of the tilesets so far.
    fn next_id(&self) -> u32 {
        match self.numberings.last() {
            Some(previous) => previous.first_id + previous.grid.element_product() as u32,
            None => self.collision_kinds().len() as u32 + 1,
        }
    }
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
