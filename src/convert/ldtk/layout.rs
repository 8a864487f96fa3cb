//! Where the levels of an LDtk project lie in one world.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::convert::common::json::LooseJson;
use crate::convert::common::notes::Notes;
use crate::math::{Aabb, Vec2};

/// The gap between the levels of one depth, or of one world, and those of the next.
const GAP_PX: f32 = 512.0;

/// Lists the levels in their order, each with its top left corner. LDtk may have levels behind one another,
/// and several worlds. Each of those layers goes below the last.
pub fn place_levels<'a>(root: &'a Json, notes: &mut Notes) -> Vec<(&'a Json, Vec2)> {
    // A room is a whole number of cells.
    let grid = root["defs"].items("layers").iter().find(|layer| layer.text("type") == "IntGrid");
    let cell_px =
        grid.and_then(|layer| layer.number("gridSize")).map_or(1.0, |side| (side as f32).max(1.0));
    let size_of = |level: &Json| (level.pair("pxWid", "pxHei") / cell_px).ceil() * cell_px;
    let mut levels = Vec::new();
    let mut bands = BTreeMap::<_, Vec<usize>>::new();
    // A project keeps its levels at the top, or inside each of its worlds if it has several.
    for (world_index, world) in [root].into_iter().chain(root.items("worlds")).enumerate() {
        let direction = match world.text("worldLayout") {
            "LinearHorizontal" => Some(Vec2::X),
            "LinearVertical" => Some(Vec2::Y),
            _ => None,
        };
        let mut next = Vec2::ZERO;
        for level in world.items("levels") {
            let depth = level.number("worldDepth").unwrap_or(0.0) as i64;
            bands.entry((world_index, depth != 0, depth)).or_default().push(levels.len());
            levels.push((
                level,
                if direction.is_some() { next } else { level.pair("worldX", "worldY") },
            ));
            next += size_of(level) * direction.unwrap_or_default();
        }
    }

    let mut top_px = None;
    for indices in bands.values() {
        let areas = indices
            .iter()
            .map(|&index| levels[index])
            .map(|(level, corner)| Aabb::between(corner, corner + size_of(level)));
        let area = areas.fold(Aabb::NOTHING, Aabb::union);
        let drop_px = top_px.map_or(0.0, |top_px: f32| top_px - area.min.y);
        for &index in indices {
            levels[index].1.y += drop_px;
        }
        top_px = Some(area.max.y + drop_px + GAP_PX);
    }
    if bands.len() > 1 {
        notes.approximated(
            "the levels of other depths and worlds lie below the first, with no way there yet",
        );
    }
    levels
}
