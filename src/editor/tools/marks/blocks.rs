//! Where a block starts and goes, and what switches it.

use super::SELECTED;
use crate::map::{Block, BlockRoute, Entity, Map};
use crate::math::Vec2;
use crate::scene::blocks::ink_of;
use crate::scene::{Pen, Sketch, palette};

/// Draws a moving block's path with its outline at each point, and names a block's flag.
pub(super) fn draw(block: &Block, is_selected: bool, sketch: &mut Sketch) {
    let ink = ink_of(block);
    let faint = Pen::new(1.0, ink.faded(0.45));
    let start = Vec2::from(block.position);
    if !block.path.is_empty() {
        let points: Vec<Vec2> =
            BlockRoute::of(block).points().map(|offset| start + offset).collect();
        for ends in points.windows(2) {
            sketch.line(ends[0], ends[1], if is_selected { SELECTED } else { faint });
        }
        sketch.dashed_rect(block.area(), faint);
    }
    if !is_selected {
        return;
    }
    for &offset in &block.path {
        sketch.dashed_rect(block.area().moved(offset.into()), faint);
    }
    let switches = [
        ("opens", &block.opens_with),
        ("closes", &block.closes_with),
        ("moves", &block.moves_with),
    ];
    let words: Vec<String> = switches
        .into_iter()
        .filter_map(|(verb, flag)| Some(format!("{verb} with {}", flag.as_ref()?)))
        .collect();
    if !words.is_empty() {
        let top = Vec2::new(start.x, block.area().min.y - sketch.px_from_points(4.0));
        sketch.label(top, Vec2::NEG_Y, words.join(", "), palette::DOOR);
    }
}

/// Joins what switches a flag to what waits for it, where one of the two is this entity.
pub(super) fn draw_wires(entity: &Entity, map: &Map, sketch: &mut Sketch) {
    if entity.flags_switched().chain(entity.flags_read()).next().is_none() {
        return;
    }
    let switches = |from: &Entity, to: &Entity| {
        from.flags_switched().any(|flag| to.flags_read().any(|read| read == flag))
    };
    for other in &map.entities {
        if switches(entity, other) || switches(other, entity) {
            sketch.dashed_line(
                entity.position(),
                other.position(),
                Pen::new(1.0, palette::DOOR.faded(0.7)),
            );
        }
    }
}
