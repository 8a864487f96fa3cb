//! Moving platforms and doors.

use super::palette::{self, Ink};
use super::pictures::Pictures;
use super::sketch::{Pen, Sketch};
use crate::map::Block;
use crate::math::{Aabb, Vec2, vec2};
use crate::sim::World;

/// Draws each block that is there, and the outline of each door that is open.
pub fn draw(world: &World, blend: f32, pictures: &Pictures<'_>, sketch: &mut Sketch) {
    for (block, info) in world.blocks().zip(&world.level.spawn_table().blocks) {
        let area = Aabb::around(block.position_at(blend).into(), Vec2::from(block.size) / 2.0);
        let placed = world.level.placed_block(info);
        match block.sprite {
            _ if block.is_open => sketch.dashed_rect(area, Pen::new(1.0, palette::DOOR.faded(0.3))),
            Some(frame) => pictures.fill(frame, area, sketch),
            None => draw_plain(placed, area, sketch),
        }
    }
}

/// The colour of a block that has no picture.
pub fn ink_of(block: &Block) -> Ink {
    if block.is_door() {
        palette::DOOR
    } else if block.one_way {
        palette::PLATFORM
    } else {
        palette::BLOCK
    }
}

/// Draws a box. A door has a keyhole, and a one-way block is solid only along its top.
fn draw_plain(block: &Block, area: Aabb, sketch: &mut Sketch) {
    let ink = ink_of(block);
    if block.one_way {
        let top = Aabb { max: vec2(area.max.x, (area.min.y + 3.0).min(area.max.y)), ..area };
        sketch.rect(area, ink.faded(0.2), Pen::NONE);
        sketch.rect(top, ink, Pen::NONE);
    } else {
        sketch.rect(area, ink.dimmed(0.35), Pen::new(1.25, ink));
    }
    if block.is_door() {
        let radius = (area.size().min_element() / 6.0).min(3.0);
        let centre = area.centre();
        sketch.circle(centre - Vec2::Y * radius / 2.0, radius, ink, Pen::NONE);
        sketch.rect(
            Aabb::around(centre + Vec2::Y * radius, vec2(0.4, 1.0) * radius),
            ink,
            Pen::NONE,
        );
    }
}
