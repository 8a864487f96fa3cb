//! LDtk's IntGrid layers, which hold a number in each cell, as terrains and as collision sources.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::project::{Project, grid_px_of, offset_px_of};
use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey};
use crate::convert::common::draft::Draft;
use crate::convert::common::json::{LooseJson, as_whole};
use crate::convert::common::names::{is_like, is_wall_like, kind_of};
use crate::map::{GrowingGrid, Terrain, TerrainGrid, TerrainId};
use crate::math::{IVec2, ivec2};
use crate::schema::unused_name;
use crate::value::Colour;

/// Higher values are ignored. In a rule they would stand for groups.
const MAX_VALUE: i64 = 999;
/// A value with such a name does not collide, even in a layer that does.
const OPEN_STEMS: [&str; 7] = ["water", "air", "empty", "floor", "void", "background", "bg"];

/// One of the values that an IntGrid's cells can have.
#[derive(Debug)]
pub struct GridValue {
    pub number: u16,
    /// The name of its terrain.
    pub name: String,
    /// The uid of its group.
    pub group: i64,
    /// The kind that its name suggests, or else its group's name.
    kind: Option<Cell>,
    /// It is none if the map had no room for it.
    terrain: TerrainId,
}

/// The values of all of a project's IntGrids, by the uid of their layer.
#[derive(Debug)]
pub struct Terrains(BTreeMap<i64, Vec<GridValue>>);

fn kind_of_name(name: &str) -> Option<Cell> {
    kind_of(name).or(is_wall_like(name).then_some(Cell::Solid))
}

impl Terrains {
    /// Gives a map a terrain for each value.
    pub fn add_all(project: Project<'_>, draft: &mut Draft) -> Self {
        let mut layers = BTreeMap::new();
        for layer in project.definitions.items("layers") {
            let mut values = Vec::new();
            for (position, value) in (1..=MAX_VALUE).zip(layer.items("intGridValues")) {
                values.push(add_value(value, position, layer, draft));
            }
            layers.insert(layer.number("uid").unwrap_or(0.0) as i64, values);
        }
        Self(layers)
    }

    fn values_of(&self, layer: &Json) -> &[GridValue] {
        self.0.get(&(layer.number("layerDefUid").unwrap_or(0.0) as i64)).map_or(&[], Vec::as_slice)
    }

    /// The kind of a value, by its own name or else by its layer's.
    fn kind_in(value: &GridValue, layer: &Json) -> Option<Cell> {
        let layer_name = layer.text("__identifier");
        let layer_kind =
            kind_of(layer_name).or(is_like(layer_name, &["wall"]).then_some(Cell::Solid));
        value.kind.or(layer_kind.filter(|_| !is_like(&value.name, &OPEN_STEMS)))
    }

    pub fn has_solid_value(&self, layer: &Json) -> bool {
        self.values_of(layer).iter().any(|value| Self::kind_in(value, layer) == Some(Cell::Solid))
    }

    /// Adds a collision source for each of a layer's values. In a level's only IntGrid, the value 1
    /// is marked as the one to fall back on.
    pub fn add_sources(
        &self,
        layer: &Json,
        is_only_grid: bool,
        draft: &mut Draft,
    ) -> Result<(), String> {
        let grid = IntGrid::of(layer, self)?;
        let count = layer.items("intGridCsv").len();
        let expected = grid.cells.size().element_product() as usize;
        if count != expected {
            let name = layer.text("__identifier");
            draft.notes.warn(format!("the layer {name:?} has {count} values for {expected} cells; those that fit are kept"));
        }
        let mut cells_by_value = resample(&grid, layer, draft);
        for value in grid.values {
            let cells = cells_by_value
                .remove(&value.number)
                .unwrap_or_else(|| CellGrid::empty(draft.map.cells.size()));
            let kind = Self::kind_in(value, layer);
            if let Some(index) = value.terrain.index() {
                draft.map.terrains[index].collision = kind.unwrap_or_default();
            }
            draft.collision_sources.push(CollisionSource {
                is_fallback: is_only_grid && value.number == 1 && kind.is_none(),
                is_approximate: grid_px_of(layer) % draft.map.cell_size[0] != 0.0,
                terrain: value.terrain.index(),
                ..CollisionSource::new(
                    SourceKey::new(Origin::IntGridValue, &value.name, kind),
                    cells,
                )
            });
        }
        Ok(())
    }
}

fn add_value(value: &Json, position: i64, layer: &Json, draft: &mut Draft) -> GridValue {
    // Old projects number their values by position.
    let number = as_whole(&value["value"]).unwrap_or(position).clamp(1, MAX_VALUE) as u16;
    let own_name = value.text("identifier");
    let group = as_whole(&value["groupUid"]).unwrap_or(0);
    let groups = layer.items("intGridValuesGroups");
    let group_name = groups
        .iter()
        .find(|each| as_whole(&each["uid"]) == Some(group))
        .map_or("", |each| each.text("identifier"));
    let kind = kind_of_name(own_name)
        .or(kind_of_name(group_name).filter(|_| !is_like(own_name, &OPEN_STEMS)));

    let terrains = &mut draft.map.terrains;
    let wanted = if own_name.is_empty() {
        format!("{} {number}", layer.text("identifier"))
    } else {
        own_name.to_owned()
    };
    let name = unused_name(wanted.trim(), terrains.iter().map(|terrain| terrain.name.as_str()));
    let terrain = TerrainId::new(terrains.len());
    if terrain == TerrainId::NONE {
        draft.notes.left_out(format!(
            "the IntGrid values after the first {}, but for their collision and their tiles",
            TerrainId::MAX_TERRAINS
        ));
    } else {
        let colour = Colour::try_from(value.text("color").to_owned()).unwrap_or(Colour::GREEN);
        let tags =
            [group_name].into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect();
        terrains.push(Terrain {
            name: name.clone(),
            collision: Cell::Empty,
            colour,
            tags,
            ..Terrain::default()
        });
    }
    GridValue { number, name, group, kind, terrain }
}

/// The numbers in one level's IntGrid.
#[derive(Debug)]
pub struct IntGrid<'a> {
    pub cells: Grid<u16>,
    pub values: &'a [GridValue],
}

impl<'a> IntGrid<'a> {
    pub fn of(layer: &Json, terrains: &'a Terrains) -> Result<Self, String> {
        let size = layer.pair("__cWid", "__cHei").as_ivec2().max(IVec2::ONE);
        let mut cells = Grid::new(size.x as usize, size.y as usize)?;
        let number_of = |value: &Json| {
            as_whole(value).filter(|number| (1..=MAX_VALUE).contains(number)).unwrap_or(0) as u16
        };
        for (y, row) in (0..size.y).zip(layer.items("intGridCsv").chunks(size.x as usize)) {
            cells.write(ivec2(0, y), &row.iter().map(number_of).collect::<Vec<_>>());
        }
        Ok(Self { cells, values: terrains.values_of(layer) })
    }

    pub fn value(&self, number: u16) -> Option<&'a GridValue> {
        self.values.iter().find(|value| value.number == number)
    }

    /// Whether each of its values has a terrain.
    pub fn is_whole(&self) -> bool {
        self.values.iter().all(|value| value.terrain != TerrainId::NONE)
    }

    pub fn terrain_cells(&self) -> TerrainGrid {
        let mut terrains = Grid::empty(self.cells.size());
        for (place, number) in self.cells.all_occupied() {
            terrains.set(place, self.value(number).map_or(TerrainId::NONE, |value| value.terrain));
        }
        GrowingGrid(terrains)
    }
}

/// Returns the map's cells that have each value. The layer may have another cell size or an offset,
/// so each of the map's cells takes the value that lies under its centre.
fn resample(grid: &IntGrid<'_>, layer: &Json, draft: &Draft) -> BTreeMap<u16, CellGrid> {
    let size = draft.map.cells.size();
    let offset_px = offset_px_of(layer);
    let grid_px = grid_px_of(layer);
    let mut grids = BTreeMap::new();
    for y in 0..size.y {
        for x in 0..size.x {
            let place = ivec2(x, y);
            let centre_px = (place.as_vec2() + 0.5) * draft.map.cell_size[0];
            let number = grid.cells.get(((centre_px - offset_px) / grid_px).floor().as_ivec2());
            if number != 0 {
                grids
                    .entry(number)
                    .or_insert_with(|| CellGrid::empty(size))
                    .set(place, Cell::Solid);
            }
        }
    }
    grids
}
