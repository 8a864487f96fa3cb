//! One level of an LDtk project.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde_json::Value as Json;

use super::clues::{self, Clue};
use super::import::Draft;
use super::names::{is_like, is_wall_like, kind_of, region_kind_of};
use super::text::{Loose, Text, as_number};
use crate::collision::tiles::{Cell, CellGrid, Flip, Grid};
use crate::file::Error;
use crate::map::{Datum, Entity, Layer, Link, Marker, Property, Region, Tile, Tiles, Tileset};
use crate::math::{IVec2, Vec2, ivec2};
use crate::schema::nearest_name;
use crate::value::Colour;

/// An LDtk layer whose tiles stand in more ways than this within their cells has them snapped to the grid.
const MAX_SHIFTS: usize = 6;
/// Of tiles in one cell. Of any more, the topmost is kept.
const MAX_STACK: usize = 8;

struct Reader<'a> {
    text: &'a Text,
    defs: &'a Json,
    draft: Draft,
    /// The index of each tileset in use, by its uid.
    tilesets: HashMap<i64, usize>,
}

fn pair_of(value: &Json) -> Vec2 {
    [0, 1].map(|at| (as_number(&value[at]).unwrap_or(0.0) as f32).clamp(-1e7, 1e7)).into()
}

fn offset_of(layer: &Json) -> Vec2 {
    layer.pair("__pxTotalOffsetX", "__pxTotalOffsetY")
}

fn grid_px_of(layer: &Json) -> f32 {
    (layer.number("__gridSize").unwrap_or(16.0) as f32).clamp(1.0, 1024.0)
}

/// `levels` gets the names of all, and the index of the one that was read.
pub(super) fn read(
    text: &Text,
    root: &Json,
    wanted: Option<&str>,
    levels: &mut (Vec<String>, usize),
) -> Result<Draft, Error> {
    let all: Vec<&Json> = root
        .items("levels")
        .iter()
        .chain(root.items("worlds").iter().flat_map(|world| world.items("levels")))
        .collect();
    let names: Vec<&str> = all.iter().map(|level| level.text("identifier")).collect();
    let index = match wanted {
        _ if all.is_empty() => return Err(text.error("this project has no level")),
        None => 0,
        Some(wanted) => names
            .iter()
            .position(|name| *name == wanted)
            .or(names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
            .ok_or_else(|| {
                let advice = nearest_name(wanted, names.iter().copied()).map_or_else(
                    || format!("its levels are {}", names.join(", ")),
                    |nearest| format!("did you mean {nearest:?}?"),
                );
                text.error(format!("this project has no level {wanted:?}: {advice}"))
            })?,
    };
    *levels = (names.iter().map(|&name| name.to_owned()).collect(), index);
    let external = match all[index].text("externalRelPath") {
        path if path.is_empty() || all[index]["layerInstances"].is_array() => None,
        path => Some(Text::read(&crate::file::beside(&text.path, path))?.json()?),
    };
    let mut reader =
        Reader { text, defs: &root["defs"], draft: Draft::default(), tilesets: HashMap::new() };
    reader
        .read_level(external.as_ref().unwrap_or(all[index]))
        .map_err(|cause| text.error(format!("in the level {:?}, {cause}", names[index])))?;
    if names.len() > 1 && wanted.is_none() {
        reader.draft.notes.left_out(format!("the other levels: {}", names[1..].join(", ")));
    }
    Ok(reader.draft)
}

impl<'a> Reader<'a> {
    fn definition(&self, list: &str, uid: Option<f64>) -> &'a Json {
        self.defs
            .items(list)
            .iter()
            .find(|definition| uid.is_some() && definition.number("uid") == uid)
            .unwrap_or(&Json::Null)
    }

    fn read_level(&mut self, level: &Json) -> Result<(), String> {
        let layers = level.items("layerInstances");
        let int_grids: Vec<&Json> =
            layers.iter().filter(|layer| layer.text("__type") == "IntGrid").collect();
        let collides = |layer: &&&Json| {
            self.values_of(layer).iter().any(|(.., kind)| *kind == Some(Cell::Solid))
        };
        let cell_px = int_grids
            .iter()
            .find(collides)
            .or(int_grids.first())
            .copied()
            .or(layers.last())
            .map_or(16.0, grid_px_of);
        let size = (level.pair("pxWid", "pxHei") / cell_px).ceil();
        let map = &mut self.draft.map;
        map.name = level.text("identifier").to_owned();
        map.cell_size = [cell_px; 2];
        map.cells = CellGrid::new(size.x as usize, size.y as usize)?;
        map.properties = properties_of(level);
        for layer in layers.iter().rev() {
            self.add_tiles(layer)
                .map_err(|cause| format!("layer {:?}: {cause}", layer.text("__identifier")))?;
            layer.items("entityInstances").iter().for_each(|entity| self.add_entity(entity, layer));
        }
        int_grids.iter().for_each(|layer| self.add_values(layer, int_grids.len() == 1));
        let Draft { map, clues, notes, .. } = &mut self.draft;
        let has_values = clues.iter().any(|clue| clue.kind == Cell::Solid);
        clues.extend(
            clues::of_tile_marks(map).into_iter().map(|clue| Clue {
                kind: if has_values { Cell::Empty } else { clue.kind },
                ..clue
            }),
        );
        clues::settle(clues, &[&|clue| clue.is_weak, &|clue| is_wall_like(&clue.name)]);
        clues.iter_mut().for_each(|clue| clue.is_weak &= clue.kind != Cell::Empty);
        if !level.text("bgRelPath").is_empty() {
            notes.left_out("the background image");
        }
        if layers.iter().any(|layer| !layer.items("autoLayerTiles").is_empty()) {
            notes.left_out("the rules of auto-layers, whose tiles are kept as painted");
        }
        Ok(())
    }

    /// Each value of an IntGrid, with its name and the kind that this or the layer's name suggests.
    fn values_of(&self, layer: &Json) -> Vec<(f64, String, Option<Cell>)> {
        let layer_name = layer.text("__identifier");
        let of_layer =
            kind_of(layer_name).or(is_like(layer_name, &["wall"]).then_some(Cell::Solid));
        let values = (1..)
            .zip(self.definition("layers", layer.number("layerDefUid")).items("intGridValues"));
        let described = values.map(|(place, value)| {
            let number = value.number("value").unwrap_or(place.into());
            let name = value.text("identifier");
            let is_open = is_like(name, &["water", "air", "empty", "floor", "void", "background"]);
            let kind = kind_of(name)
                .or(is_wall_like(name).then_some(Cell::Solid))
                .or(of_layer.filter(|_| !is_open));
            (
                number,
                if name.is_empty() { format!("{layer_name} {number}") } else { name.to_owned() },
                kind,
            )
        });
        described.collect()
    }

    fn add_values(&mut self, layer: &Json, is_sole: bool) {
        let map = &self.draft.map;
        let columns = (layer.number("__cWid").unwrap_or(1.0) as usize).max(1);
        let values = layer.items("intGridCsv");
        let size = map.cells.size();
        let expected = columns.saturating_mul(layer.number("__cHei").unwrap_or(0.0) as usize);
        if values.len() != expected {
            self.draft.notes.warn(format!(
                "the layer {:?} has {} values for {expected} cells; those that fit are kept",
                layer.text("__identifier"),
                values.len()
            ));
        }
        let mut grids = BTreeMap::<i64, CellGrid>::new();
        for place in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
            let own = (((place.as_vec2() + 0.5) * map.cell_size[0] - offset_of(layer))
                / grid_px_of(layer))
            .floor();
            let value = values
                .get((own.y as usize).saturating_mul(columns).saturating_add(own.x as usize))
                .filter(|_| own.min_element() >= 0.0 && (own.x as usize) < columns);
            if let Some(number) =
                value.and_then(Json::as_i64).filter(|&number| (1..=4096).contains(&number))
            {
                grids
                    .entry(number)
                    .or_insert_with(|| CellGrid::empty(size))
                    .set(place, Cell::Solid);
            }
        }
        for (number, name, kind) in self.values_of(layer) {
            let Some(cells) = grids.remove(&(number as i64)) else {
                continue;
            };
            let is_approximate = grid_px_of(layer) % map.cell_size[0] != 0.0;
            self.draft.clues.push(Clue {
                is_weak: is_sole && number == 1.0 && kind.is_none(),
                is_approximate,
                ..Clue::new(&name, "IntGrid value", kind, cells)
            });
            if kind.is_none() {
                self.draft.notes.left_out(format!(
                    "the IntGrid value {name:?}, unless it is taken for collision"
                ));
            }
        }
    }

    fn tileset_of(&mut self, layer: &Json) -> Option<usize> {
        let uid = layer.number("overrideTilesetUid").or(layer.number("__tilesetDefUid"));
        let set = self.definition("tilesets", uid);
        let tilesets = &mut self.draft.map.tilesets;
        if let Some(&index) = self.tilesets.get(&(uid? as i64)) {
            return Some(index);
        }
        let texels = |key: &str| set.number(key).unwrap_or(0.0).min(8192.0) as u32;
        let mut tileset = Tileset {
            name: set.text("identifier").to_owned(),
            image: if set.text("relPath").is_empty() {
                Link::default()
            } else {
                Link::to_file(&crate::file::beside(&self.text.path, set.text("relPath")))
            },
            tile_size: [texels("tileGridSize").max(1) as f32; 2],
            margin: texels("padding"),
            spacing: texels("spacing"),
            ..Tileset::default()
        };
        let columns = set
            .number("__cWid")
            .map_or(
                tileset.grid_on(set.pair("pxWid", "pxHei").as_ivec2().min(IVec2::splat(1 << 20))).x,
                |columns| columns as i32,
            )
            .clamp(1, Tile::MAX_SIDE);
        let place_of = |id: &Json| {
            as_number(id)
                .map(|id| ivec2(id as i32 % columns, id as i32 / columns))
                .filter(|place| place.min_element() >= 0 && place.y < Tile::MAX_SIDE)
        };
        for tag in set.items("enumTags") {
            tag.items("tileIds").iter().filter_map(place_of).for_each(|place| {
                tileset.info_mut(place).tags.push(tag.text("enumValueId").to_owned())
            });
        }
        for (place, entry) in set
            .items("customData")
            .iter()
            .filter_map(|entry| Some((place_of(&entry["tileId"])?, entry)))
        {
            tileset.info_mut(place).properties.push(Property {
                name: "data".to_owned(),
                value: Datum::Text(entry.text("data").to_owned()),
            });
        }
        (tilesets.len() < Tile::MAX_TILESETS).then(|| tilesets.push(tileset))?;
        Some(*self.tilesets.entry(uid? as i64).or_insert(tilesets.len() - 1))
    }

    /// A cell of ours holds one tile, so a layer whose tiles lie on each other, off the grid or
    /// with an alpha of their own becomes several.
    fn add_tiles(&mut self, layer: &Json) -> Result<(), String> {
        let tiles: Vec<&Json> =
            layer.items("autoLayerTiles").iter().chain(layer.items("gridTiles")).collect();
        let Some(index) = tiles.first().and_then(|_| self.tileset_of(layer)) else {
            return Ok(());
        };
        let tileset = self.draft.map.tilesets[index].clone();
        let grid_px = grid_px_of(layer);
        let name = layer.text("__identifier");
        let size = (self.draft.map.bounds().size() / grid_px).ceil().as_ivec2();
        Tiles::check_size(size)?;
        let cell_of = |tile: &Json| {
            (pair_of(&tile["px"]) / grid_px).round().as_ivec2().clamp(IVec2::ZERO, size - 1)
        };
        let shift_of = |tile: &Json| {
            (pair_of(&tile["px"]) - cell_of(tile).as_vec2() * grid_px).as_ivec2().to_array()
        };
        let snaps = tiles
            .iter()
            .map(|tile| shift_of(tile))
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            > MAX_SHIFTS;
        if snaps {
            self.draft.notes.approximated(format!(
                "the scattered tiles of the layer {name:?} are snapped to its grid"
            ));
        }
        let (mut parts, mut heights) = (
            BTreeMap::<(usize, [i32; 2], u8), Grid<Tile>>::new(),
            HashMap::<[i32; 2], usize>::new(),
        );
        for tile in tiles {
            let height =
                heights.entry(cell_of(tile).into()).and_modify(|height| *height += 1).or_default();
            if *height >= MAX_STACK {
                self.draft.notes.approximated(format!(
                    "the layer {name:?} keeps at most {MAX_STACK} tiles in a cell"
                ));
            }
            let key = (
                (*height).min(MAX_STACK - 1),
                if snaps { [0; 2] } else { shift_of(tile) },
                (tile.number("a").unwrap_or(1.0).clamp(0.0, 1.0) * 20.0).round() as u8,
            );
            let place = (pair_of(&tile["src"]).as_ivec2() - tileset.corner_of(IVec2::ZERO))
                / (tileset.corner_of(IVec2::ONE) - tileset.corner_of(IVec2::ZERO));
            let flip = [
                Flip::NONE,
                Flip::HORIZONTAL,
                Flip::VERTICAL,
                Flip::HORIZONTAL.then(Flip::VERTICAL),
            ][tile.number("f").unwrap_or(0.0) as usize % 4];
            parts.entry(key).or_insert_with(|| Grid::empty(size)).set(
                cell_of(tile),
                Tile::new(index, place.clamp(IVec2::ZERO, IVec2::splat(Tile::MAX_SIDE - 1)))
                    .flipped(flip),
            );
        }
        if parts.len() > 1 {
            self.draft
                .notes
                .approximated("a layer with several tiles to a cell becomes several layers");
        }
        for (number, ((_, shift, alpha), tiles)) in (1..).zip(parts) {
            self.draft.map.layers.push(Layer {
                name: if number == 1 { name.to_owned() } else { format!("{name} {number}") },
                visible: layer.flag("visible").unwrap_or(true),
                opacity: (layer.number("__opacity").unwrap_or(1.0) as f32).clamp(0.0, 1.0)
                    * (f32::from(alpha) / 20.0),
                cell_size: Some([grid_px; 2]).filter(|size| *size != self.draft.map.cell_size),
                // LDtk hangs a tile from the top of its cell, and ours stand on the bottom.
                offset: (offset_of(layer)
                    + IVec2::from(shift).as_vec2()
                    + Vec2::Y * (tileset.tile_size[1] - grid_px)
                    + Vec2::ZERO)
                    .into(),
                tiles: Tiles(tiles),
                ..Layer::default()
            });
        }
        Ok(())
    }

    fn add_entity(&mut self, entity: &Json, layer: &Json) {
        let name = entity.text("__identifier").to_owned();
        let size = entity.pair("width", "height").abs();
        let definition = self.definition("entities", entity.number("defUid"));
        let position = (offset_of(layer)
            + pair_of(&entity["px"])
            + (0.5 - pair_of(&entity["__pivot"])) * size)
            .into();
        let tags = entity
            .items("__tags")
            .iter()
            .filter_map(Json::as_str)
            .chain([layer.text("__identifier")])
            .map(str::to_owned)
            .collect();
        let mut properties = properties_of(entity);
        properties.extend(
            entity["iid"]
                .as_str()
                .map(|iid| Property { name: "iid".to_owned(), value: Datum::Text(iid.to_owned()) }),
        );
        if entity["__tile"].is_object() {
            self.draft.notes.left_out("the pictures of entities");
        }
        let kind = region_kind_of(&name);
        let is_area =
            ["resizableX", "resizableY"].iter().any(|key| definition.flag(key) == Some(true));
        self.draft.map.entities.push(match is_area || kind != crate::map::RegionKind::Other {
            true => {
                Entity::Region(Region { name, position, size: size.into(), kind, tags, properties })
            }
            false => Entity::Marker(Marker { name, position, tags, properties }),
        });
    }
}

/// Arrays and points are flattened, as `path.0.cx`.
fn properties_of(holder: &Json) -> Vec<Property> {
    fn add(name: String, kind: &str, value: &Json, found: &mut Vec<Property>) {
        let value = match value {
            Json::Null => return,
            Json::Array(items) => {
                return items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| add(format!("{name}.{index}"), kind, item, found));
            }
            Json::Object(members) => {
                return members
                    .iter()
                    .for_each(|(key, member)| add(format!("{name}.{key}"), kind, member, found));
            }
            Json::Bool(flag) => Datum::Flag(*flag),
            Json::Number(number)
                if let Some(whole) = number
                    .as_i64()
                    .and_then(|whole| whole.try_into().ok())
                    .filter(|_| !kind.contains("Float")) =>
            {
                Datum::Whole(whole)
            }
            Json::Number(_) => Datum::Number(as_number(value).unwrap_or(0.0) as f32),
            Json::String(text) => Colour::try_from(text.clone())
                .ok()
                .filter(|_| kind.contains("Color"))
                .map_or_else(|| Datum::Text(text.clone()), Datum::Colour),
        };
        found.push(Property { name, value });
    }
    let mut found = Vec::new();
    holder.items("fieldInstances").iter().for_each(|field| {
        add(
            field.text("__identifier").to_owned(),
            field.text("__type"),
            &field["__value"],
            &mut found,
        )
    });
    found
}
