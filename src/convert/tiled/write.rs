//! TMX that Tiled draws as Curtainfire does, and that comes back whole.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use serde::Serialize;

use super::{COLLISION_NAME, OWN_PROPERTY};
use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::draw::{Art, rasterise_cells};
use crate::file::{Error, folder_of, ron_options, write_safely};
use crate::map::{
    AutoTiler, Datum, DrawOrder, Entity, Layer, Link, Map, Property, Tile, TileInfo, Tileset,
};
use crate::math::{IVec2, Vec2, ivec2};
use crate::schema::Choice;

type Attributes = Vec<(&'static str, String)>;

macro_rules! attributes {
    ($($key:literal: $value:expr),* $(,)?) => { vec![$(($key, $value.to_string())),*] };
}

/// How a tileset's tiles are numbered.
#[derive(Clone, Copy, Debug)]
struct Numbering {
    first: u32,
    grid: IVec2,
}

struct Writer<'a> {
    xml: quick_xml::Writer<Cursor<Vec<u8>>>,
    map: &'a Map,
    art: Art,
    path: &'a Path,
    /// The whole pixels that Tiled's cells have.
    cell_size: Vec2,
    numberings: Vec<Numbering>,
    /// Images that have no file of their own yet.
    images: BTreeMap<PathBuf, Vec<u8>>,
    warnings: Vec<String>,
}

/// Its embedded images, and the tiles of the collision grid, go in a folder beside it.
pub fn export(map: &Map, path: &Path) -> Result<Vec<String>, Error> {
    let xml = quick_xml::Writer::new_with_indent(Cursor::default(), b' ', 1);
    let mut writer = Writer {
        xml,
        map,
        art: Art::of(map),
        path,
        cell_size: Vec2::from(map.cell_size).round(),
        numberings: Vec::new(),
        images: BTreeMap::new(),
        warnings: Vec::new(),
    };
    writer.warnings =
        writer.art.failures.values().map(|error| format!("an image is missing: {error}")).collect();
    writer.write_map().map_err(|error| Error::io(path, "write it", &error))?;
    for (image, bytes) in &writer.images {
        let folder = folder_of(image);
        if !folder.is_dir() {
            std::fs::create_dir(&folder).map_err(|error| Error::io(path, "write it", &error))?;
        }
        write_safely(image, bytes)?;
    }
    write_safely(path, writer.xml.get_ref().get_ref()).map(|()| writer.warnings)
}

fn own(data: &impl Serialize) -> Property {
    Property {
        name: OWN_PROPERTY.to_owned(),
        value: Datum::Text(ron_options().to_string(data).unwrap_or_default()),
    }
}

impl Writer<'_> {
    fn element(
        &mut self,
        name: &str,
        attributes: Attributes,
        contents: impl FnOnce(&mut Self) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        self.xml.write_event(Event::Start(start(name, &attributes)))?;
        contents(self)?;
        self.xml.write_event(Event::End(BytesEnd::new(name)))
    }

    fn empty(&mut self, name: &str, attributes: Attributes) -> std::io::Result<()> {
        self.xml.write_event(Event::Empty(start(name, &attributes)))
    }

    fn properties<'p>(
        &mut self,
        properties: impl IntoIterator<Item = &'p Property>,
    ) -> std::io::Result<()> {
        self.element("properties", Vec::new(), |writer| {
            properties.into_iter().try_for_each(|Property { name, value }| {
                let (kind, value) = match value {
                    Datum::Text(text) => ("string", text.clone()),
                    Datum::Number(number) => ("float", number.to_string()),
                    Datum::Whole(number) => ("int", number.to_string()),
                    Datum::Flag(flag) => ("bool", flag.to_string()),
                    Datum::Colour(colour) => ("color", String::from(*colour).replace('#', "#ff")),
                };
                writer.empty("property", attributes!["name": name, "type": kind, "value": value])
            })
        })
    }

    fn relative(&self, file: &Path) -> PathBuf {
        pathdiff::diff_paths(file, folder_of(self.path)).unwrap_or_else(|| file.to_owned())
    }

    /// Returns its path from the map.
    fn keep_image(&mut self, name: &str, png: Vec<u8>) -> Link {
        let safe: String = name
            .chars()
            .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
            .collect();
        let folder = folder_of(self.path).join(format!(
            "{}_images",
            self.path.file_stem().unwrap_or_default().to_string_lossy()
        ));
        let mut files = (0..).map(|number: u32| {
            folder.join(if number == 0 {
                format!("{safe}.png")
            } else {
                format!("{safe}_{number}.png")
            })
        });
        let file = files
            .find(|file| self.images.get(file).is_none_or(|kept| *kept == png))
            .unwrap_or_default();
        self.images.insert(file.clone(), png);
        Link::to_file(&self.relative(&file))
    }

    fn image(&mut self, link: &Link, size: IVec2, tileset: &Tileset) -> std::io::Result<()> {
        let source = match link.key().and_then(|key| self.map.embedded_image(key)) {
            Some(png) => self.keep_image(link.as_str(), png.0.to_vec()),
            None => Link::to_file(&self.relative(Path::new(link.as_str()))),
        };
        let mut fields = attributes!["source": source.as_str(), "width": size.x, "height": size.y];
        fields.extend(
            tileset.transparent.map(|colour| ("trans", String::from(colour).replace('#', ""))),
        );
        self.empty("image", fields)
    }

    fn write_map(&mut self) -> std::io::Result<()> {
        let map = self.map;
        let size = self.map.cells.size();
        if self.cell_size != map.cell_size.into() {
            self.warnings
                .push("Tiled's cells are whole pixels, so their size is rounded".to_owned());
        }
        let order = ["right-down", "right-up", "left-down", "left-up"]
            [map.layers.first().map_or(DrawOrder::RightDown, |layer| layer.order) as usize];
        let mut rest = Map {
            cells: CellGrid::empty(IVec2::ONE),
            properties: Vec::new(),
            entities: Vec::new(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            ..map.clone()
        };
        crate::document::remove_unused(&mut rest, crate::schema::NameKind::Image);
        crate::document::move_file_links(&mut rest, |file| self.relative(file));
        self.xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let fields = attributes!["version": "1.9", "orientation": "orthogonal", "renderorder": order, "width": size.x, "height": size.y, "tilewidth": self.cell_size.x, "tileheight": self.cell_size.y, "infinite": 0];
        self.element("map", fields, |writer| {
            writer.properties(map.properties.iter().chain([&own(&rest)]))?;
            writer.collision_tileset()?;
            map.tilesets.iter().enumerate().try_for_each(|(index, tileset)| writer.tileset(index, tileset))?;
            let (front, back): (Vec<&Layer>, Vec<&Layer>) = map.layers.iter().partition(|layer| layer.in_front);
            back.into_iter().chain(front).try_for_each(|layer| writer.layer(layer))?;
            let fields = attributes!["name": COLLISION_NAME, "width": size.x, "height": size.y, "visible": 0, "opacity": 0.6];
            writer.element("layer", fields, |writer| writer.data(|place| map.cells.get(place) as u32))?;
            writer.element("objectgroup", attributes!["name": "Entities"], |writer| {
                let [x, y] = map.player.position;
                writer.element("object", attributes!["id": 1, "name": "Player", "type": "Player", "x": x, "y": y], |writer| writer.empty("point", Vec::new()))?;
                (2..).zip(&map.entities).try_for_each(|(id, entity)| writer.object(id, entity))
            })
        })
    }

    /// Its ids are the numbers of the kinds of cell.
    fn collision_tileset(&mut self) -> std::io::Result<()> {
        let kinds = &Cell::ALL[1..];
        let size = self.cell_size;
        let source = self.keep_image(
            "collision",
            rasterise_cells(kinds, size)?.encode_png().map_err(std::io::Error::other)?,
        );
        self.element("tileset", attributes!["firstgid": 1, "name": COLLISION_NAME, "tilewidth": size.x, "tileheight": size.y, "tilecount": kinds.len(), "columns": kinds.len()], |writer| {
            writer.empty("image", attributes!["source": source.as_str(), "width": size.x * kinds.len() as f32, "height": size.y])?;
            kinds.iter().enumerate().try_for_each(|(id, cell)| writer.empty("tile", attributes!["id": id, "type": cell.variant().key]))
        })
    }

    fn tileset(&mut self, index: usize, tileset: &Tileset) -> std::io::Result<()> {
        let painted = self
            .map
            .layers
            .iter()
            .flat_map(|layer| layer.tiles.0.all_occupied())
            .filter(|(_, tile)| tile.tileset() == Some(index));
        let used = || {
            painted
                .clone()
                .map(|(_, tile)| tile.place())
                .chain(tileset.tiles.iter().map(TileInfo::place))
                .fold(IVec2::ONE, |grid, place| grid.max(place + 1))
        };
        let is_sheet = !tileset.image.is_none();
        let grid = self
            .art
            .sheet_size(index)
            .map_or_else(used, |size| tileset.grid_on(size).max(IVec2::ONE));
        let first = self
            .numberings
            .last()
            .map_or(Cell::ALL.len() as u32, |last| last.first + last.grid.element_product() as u32);
        self.numberings.push(Numbering { first, grid });
        let [width, height] = tileset.tile_size;
        let fields = attributes![
            "firstgid": first, "name": tileset.name, "tilewidth": width, "tileheight": height, "spacing": tileset.spacing, "margin": tileset.margin,
            "tilecount": if is_sheet { grid.element_product() as usize } else { tileset.tiles.len() }, "columns": if is_sheet { grid.x } else { 0 },
        ];
        self.element("tileset", fields, |writer| {
            writer.empty(
                "tileoffset",
                attributes!["x": tileset.offset[0].round(), "y": tileset.offset[1].round()],
            )?;
            writer.properties([&own(&Tileset {
                auto: tileset.auto.clone(),
                ..Tileset::default()
            })])?;
            if is_sheet {
                writer.image(
                    &tileset.image,
                    writer
                        .art
                        .sheet_size(index)
                        .unwrap_or(tileset.corner_of(grid) - tileset.spacing as i32),
                    tileset,
                )?;
            }
            let mut infos = tileset.tiles.iter().filter(|info| info.place().cmplt(grid).all());
            infos.try_for_each(|info| writer.tile(Tile::new(index, info.place()), info, tileset))
        })
    }

    fn tile(&mut self, tile: Tile, info: &TileInfo, tileset: &Tileset) -> std::io::Result<()> {
        let mut fields =
            attributes!["id": self.id_of(tile) - self.numberings[self.numberings.len() - 1].first];
        fields.extend(info.tags.first().map(|class| ("type", class.clone())));
        fields.extend(info.part.iter().flat_map(|part| attributes!["x": part.corner[0], "y": part.corner[1], "width": part.size[0], "height": part.size[1]]));
        self.element("tile", fields, |writer| {
            let rest = own(&TileInfo {
                collision: info.collision,
                tags: info.tags.clone(),
                ..TileInfo::default()
            });
            writer.properties(info.properties.iter().chain([&rest]))?;
            match (info.image.is_none(), tileset.image.is_none()) {
                (true, _) => {}
                (false, true) => writer.image(
                    &info.image,
                    writer.art.look(tile).map_or(IVec2::ONE, |look| look.bitmap.size),
                    tileset,
                )?,
                (false, false) => writer.warnings.push(format!(
                    "Tiled draws the tile {tile} from its sheet, not from its own image"
                )),
            }
            Ok(())
        })
    }

    /// 0 for a tile that its tileset does not have.
    fn id_of(&self, tile: Tile) -> u32 {
        let numbering = tile
            .tileset()
            .and_then(|index| self.numberings.get(index))
            .filter(|numbering| tile.place().cmplt(numbering.grid).all());
        numbering.map_or(0, |Numbering { first, grid }| {
            first
                + (tile.place().y * grid.x + tile.place().x) as u32
                + (u32::from(tile.flip().0) << 29)
        })
    }

    /// Tiled has one grid for all layers. A layer with another is split by where in that grid's
    /// cells its tiles stand.
    fn layer(&mut self, layer: &Layer) -> std::io::Result<()> {
        let size = self.map.cells.size();
        let own_size = self.map.cell_size_of(layer);
        let own_size =
            if own_size == self.map.cell_size.into() { self.cell_size } else { own_size };
        let mut parts = BTreeMap::from([([0, 0], Grid::empty(size))]);
        let mut is_cut = false;
        for (place, tile) in AutoTiler::new(self.map, layer).all() {
            let foot = (place + IVec2::Y).as_vec2() * own_size;
            let cell =
                Vec2::new((foot.x / self.cell_size.x).floor(), (foot.y / self.cell_size.y).ceil());
            let is_room = parts.len() < Map::MAX_LAYERS as usize;
            let part = parts
                .entry(if is_room {
                    (foot - cell * self.cell_size).round().as_ivec2().into()
                } else {
                    [0, 0]
                })
                .or_insert_with(|| Grid::empty(size));
            is_cut |= !is_room || !part.contains(cell.as_ivec2() - IVec2::Y);
            part.set(cell.as_ivec2() - IVec2::Y, self.id_of(tile));
        }
        if is_cut {
            self.warnings
                .push(format!("some tiles of the layer {:?} do not fit Tiled's grid", layer.name));
        }
        let rest = own(&Layer {
            in_front: layer.in_front,
            dressed_by: layer.dressed_by.clone(),
            order: layer.order,
            ..Layer::default()
        });
        for (shift, ids) in parts {
            let offset = Vec2::from(layer.offset) + IVec2::from(shift).as_vec2();
            let mut fields = attributes![
                "name": layer.name, "width": size.x, "height": size.y, "visible": u8::from(layer.visible), "locked": u8::from(layer.locked),
                "opacity": layer.opacity, "offsetx": offset.x, "offsety": offset.y,
            ];
            fields.extend(layer.tint.map(|tint| ("tintcolor", tint.into())));
            self.element("layer", fields, |writer| {
                writer.properties(layer.properties.iter().chain([&rest]))?;
                writer.data(|place| ids.get(place))
            })?;
        }
        Ok(())
    }

    fn data(&mut self, id_at: impl Fn(IVec2) -> u32) -> std::io::Result<()> {
        let size = self.map.cells.size();
        let rows: Vec<String> = (0..size.y)
            .map(|y| {
                (0..size.x).map(|x| id_at(ivec2(x, y)).to_string()).collect::<Vec<_>>().join(",")
            })
            .collect();
        self.element("data", attributes!["encoding": "csv"], |writer| {
            writer.xml.write_event(Event::Text(BytesText::from_escaped(format!(
                "\n{}\n",
                rows.join(",\n")
            ))))
        })
    }

    fn object(&mut self, id: u32, entity: &Entity) -> std::io::Result<()> {
        let size =
            if let Entity::Region(region) = entity { Vec2::from(region.size) } else { Vec2::ZERO };
        let corner = entity.position() - size / 2.0;
        let mut rest = entity.clone();
        rest.describe(String::new(), Vec::new());
        rest.set_position(Vec2::ZERO);
        self.element("object", attributes!["id": id, "name": entity.name(), "type": entity.variant().key, "x": corner.x, "y": corner.y, "width": size.x, "height": size.y], |writer| {
            writer.properties(entity.properties().iter().chain([&own(&rest)]))?;
            if size == Vec2::ZERO { writer.empty("point", Vec::new()) } else { Ok(()) }
        })
    }
}

/// A line break in an attribute must be a reference, or it is read as a space. XML has no other control characters.
fn start<'a>(name: &'a str, attributes: &Attributes) -> BytesStart<'a> {
    let mut start = BytesStart::new(name);
    for (key, value) in attributes {
        let mut text =
            quick_xml::escape::escape(value).replace('\n', "&#10;").replace('\t', "&#9;");
        text.retain(|letter| letter >= ' ');
        start.push_attribute(Attribute::from((key.as_bytes(), text.as_bytes())));
    }
    start
}
