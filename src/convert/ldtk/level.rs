//! One LDtk level as a map.

use serde_json::Value as Json;

use super::int_grid::{IntGrid, Terrains};
use super::project::{DEFAULT_GRID_PX, Project, grid_px_of, offset_px_of, point_of};
use super::tilesets::Tilesets;
use super::{entities, fields, rules, tiles};
use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::common::collision_sources;
use crate::convert::common::draft::{Draft, image_link};
use crate::convert::common::json::LooseJson;
use crate::map::{Layer, TerrainLayer};
use crate::math::Vec2;
use crate::value::Colour;

pub fn read(project: Project<'_>, level: &Json) -> Result<Draft, String> {
    let layers = level.items("layerInstances");
    let mut draft = Draft::default();
    let terrains = Terrains::add_all(project, &mut draft);
    let int_grids: Vec<&Json> = layers.iter().filter(|layer| is_int_grid(layer)).collect();
    // The size of a cell comes from the first IntGrid with a solid value, or else from the first
    // IntGrid, or else from the bottom layer.
    let colliding = int_grids.iter().find(|layer| terrains.has_solid_value(layer));
    let main_layer = colliding.or(int_grids.first()).copied().or(layers.last());
    let cell_px = main_layer.map_or(DEFAULT_GRID_PX, grid_px_of);
    let size_cells = (level.pair("pxWid", "pxHei") / cell_px).ceil();

    level.text("identifier").clone_into(&mut draft.map.name);
    draft.map.cell_size = [cell_px; 2];
    draft.map.cells = CellGrid::new(size_cells.x as usize, size_cells.y as usize)?;
    draft.map.background = Colour::try_from(level.text("__bgColor").to_owned()).ok();
    draft.map.properties = fields::of_level(project, level, cell_px);
    add_background(project, level, &mut draft);

    let tilesets = Tilesets::add_all(project, level, &mut draft);
    let reader = LayerReader { project, level, terrains: &terrains, tilesets: &tilesets };
    // LDtk lists the topmost layer first.
    for layer in layers.iter().rev() {
        reader
            .add(layer, &mut draft)
            .map_err(|cause| format!("layer {:?}: {cause}", layer.text("__identifier")))?;
    }
    for layer in &int_grids {
        terrains.add_sources(layer, int_grids.len() == 1, &mut draft)?;
    }
    entities::add_all(project, level, &mut draft);
    add_tag_sources(&mut draft);
    Ok(draft)
}

fn is_int_grid(layer: &Json) -> bool {
    layer.text("__type") == "IntGrid"
}

fn add_background(project: Project<'_>, level: &Json, draft: &mut Draft) {
    let image = image_link(project.path, level.text("bgRelPath"));
    if image.is_none() {
        return;
    }
    let placing = &level["__bgPos"];
    let stated_scale = point_of(&placing["scale"]);
    let scale = if stated_scale.x > 0.0 { stated_scale.x.clamp(0.01, 100.0) } else { 1.0 };
    let crop_px = point_of(&placing["cropRect"]) * scale;
    if (stated_scale.x - stated_scale.y).abs() > 0.01 {
        draft.notes.approximated("a background image is scaled evenly, and not stretched");
    }
    let repeats = level.text("bgPos") == "Repeat";
    draft.map.layers.push(Layer {
        name: "Background image".to_owned(),
        image,
        image_scale: scale,
        offset: (point_of(&placing["topLeftPx"]) - crop_px + Vec2::ZERO).into(),
        repeats_x: repeats,
        repeats_y: repeats,
        ..Layer::default()
    });
}

/// Adds the layers of one level.
struct LayerReader<'a> {
    project: Project<'a>,
    level: &'a Json,
    terrains: &'a Terrains,
    tilesets: &'a Tilesets,
}

impl LayerReader<'_> {
    fn add(&self, layer: &Json, draft: &mut Draft) -> Result<(), String> {
        if layer.text("__type") == "Entities" {
            return Ok(());
        }
        let definition = self.project.definition("layers", layer.number("layerDefUid"));
        let mut converted = self.blank_layer(layer, definition, draft);
        let source = self.source_of(layer, definition);
        let grid = source.map(|source| IntGrid::of(source, self.terrains)).transpose()?;
        let sheet = self.tilesets.of_layer(layer);
        let live_rules = grid.as_ref().zip(sheet).and_then(|(grid, sheet)| {
            rules::RuleReader { level: self.level, layer, definition, grid, sheet }
                .read(&mut draft.notes)
        });

        let mut art_offset_px = Vec2::ZERO;
        if let Some(sheet) = sheet {
            // LDtk hangs a tile on the layer's pivot, and ours stand on the bottom left of their cell.
            let spare_px = grid_px_of(layer) - sheet.tile_px;
            art_offset_px = spare_px * (definition.pair("tilePivotX", "tilePivotY") - Vec2::Y);
        }
        let offset = (Vec2::from(converted.offset) + art_offset_px + Vec2::ZERO).into();
        if live_rules.is_some() {
            converted.offset = offset;
        } else if let Some(sheet) = sheet {
            let name = if is_int_grid(layer) {
                format!("{} tiles", converted.name)
            } else {
                converted.name.clone()
            };
            tiles::add_painted(layer, sheet, &Layer { name, offset, ..converted.clone() }, draft)?;
        }

        let mut terrain =
            TerrainLayer { rules: live_rules.unwrap_or_default(), ..TerrainLayer::default() };
        match (grid, source) {
            (Some(grid), _) if is_int_grid(layer) => terrain.cells = grid.terrain_cells(),
            (_, Some(source)) if !terrain.rules.is_empty() => {
                terrain.follows = Some(source.text("__identifier").to_owned());
            }
            _ => return Ok(()),
        }
        draft.map.layers.push(Layer { terrain: Some(terrain), ..converted });
        Ok(())
    }

    /// The IntGrid that a layer's rules read: the layer itself, or the one that it names.
    fn source_of<'l>(&'l self, layer: &'l Json, definition: &Json) -> Option<&'l Json> {
        if is_int_grid(layer) {
            return Some(layer);
        }
        let uid = definition.number("autoSourceLayerDefUid")?;
        let mut layers = self.level.items("layerInstances").iter();
        layers.find(|other| {
            other.number("layerDefUid") == Some(uid)
                && is_int_grid(other)
                && grid_px_of(other) == grid_px_of(layer)
        })
    }

    /// Our layer for one of LDtk's, with nothing on it.
    fn blank_layer(&self, layer: &Json, definition: &Json, draft: &mut Draft) -> Layer {
        let grid_px = grid_px_of(layer);
        let lag =
            definition.pair("parallaxFactorX", "parallaxFactorY").clamp(Vec2::NEG_ONE, Vec2::ONE);
        if lag != Vec2::ZERO {
            draft.parallax_centre = Some(self.level.pair("pxWid", "pxHei") / 2.0);
            if definition.flag("parallaxScaling") == Some(true) {
                draft.notes.approximated("layers with parallax keep their size");
            }
        }
        Layer {
            name: layer.text("__identifier").to_owned(),
            visible: layer.flag("visible").unwrap_or(true),
            opacity: (layer.number("__opacity").unwrap_or(1.0) as f32).clamp(0.0, 1.0),
            parallax: (1.0 - lag).into(),
            cell_size: (draft.map.cell_size != [grid_px; 2]).then_some([grid_px; 2]),
            offset: offset_px_of(layer).into(),
            ..Layer::default()
        }
    }
}

/// Offers the tiles' tags as collision. LDtk projects usually keep theirs in an IntGrid, so they are not
/// used if one has a solid value.
fn add_tag_sources(draft: &mut Draft) {
    let sources = &mut draft.collision_sources;
    let has_solid_value = sources.iter().any(|source| source.kind == Cell::Solid);
    for mut source in collision_sources::from_tile_metadata(&draft.map) {
        if has_solid_value {
            source.kind = Cell::Empty;
        }
        sources.push(source);
    }
}
