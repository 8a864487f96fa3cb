//! The rooms of a project at rest, and the ways between them.

use crate::level::{Level, RoomInAtlas};
use crate::map::{Entity, RegionKind, Role};
use crate::math::{Aabb, Vec2};
use crate::scene::hulls::draw_hull;
use crate::scene::{Art, Pen, Pictures, Sketch, TileLayers, actors, draw_behind, palette};
use crate::sim::passages::{Outcome, TOUCH_PX, outcome_of_exit};

/// A room shows no more of its entities than this.
const MAX_ENTITIES: usize = 500;
const OPENING: Pen = Pen::new(3.0, palette::CHECKPOINT);
const EXIT: Pen = Pen::new(1.5, palette::EXIT);

/// Draws a room's art, with its enemies, pickups and blocks where they are placed.
pub fn draw_room(level: &Level, art: &Art, sketch: &mut Sketch) {
    let map = level.map();
    let layers = TileLayers::of(map, art);
    draw_behind(layers, sketch);
    Pictures::of(level, art).draw_entities(level, 0, Role::is_scenery, sketch);
    for entity in map.entities.iter().take(MAX_ENTITIES) {
        match entity {
            Entity::Enemy(enemy) => {
                draw_hull(map.type_of(enemy), entity.position(), Vec2::ZERO, 0, 1.0, sketch);
            }
            Entity::Pickup(_) if entity.flag_set().is_some() => {
                actors::draw_key(entity.position(), 1.0, sketch);
            }
            Entity::Pickup(pickup) => {
                actors::draw_pickup(pickup.kind, entity.position(), 1.0, sketch);
            }
            Entity::Block(block) => {
                let ink = if block.is_door() { palette::DOOR } else { palette::BLOCK };
                sketch.rect(block.area(), ink.faded(0.7), Pen::NONE);
            }
            _ => {}
        }
    }
    layers.draw(true, sketch);
}

/// Draws where the rooms of a level's project open into one another, where exits lead, and where rooms overlap.
pub fn draw_links(level: &Level, sketch: &mut Sketch) {
    let Some(atlas) = level.atlas() else { return };
    let visible = sketch.view.visible();
    for (index, room) in atlas.rooms.iter().enumerate() {
        draw_exits(&level.in_room(index), room.area.min, sketch);
        if !room.area.overlaps(visible) {
            continue;
        }
        for other in
            atlas.rooms.iter().filter(|other| other.area.grown(TOUCH_PX).overlaps(room.area))
        {
            draw_openings(room, other, sketch);
        }
        for other in
            atlas.rooms[..index].iter().filter(|other| other.area.overlaps_strictly(room.area))
        {
            sketch.rect(
                other.area.intersection(room.area),
                palette::ERROR.faded(0.4),
                Pen::new(1.0, palette::ERROR),
            );
        }
    }
}

/// Marks the cells along the right and bottom sides of a room that are open into another.
fn draw_openings(room: &RoomInAtlas, other: &RoomInAtlas, sketch: &mut Sketch) {
    let is_stage = |room: &RoomInAtlas| room.level.map().scrolling().is_some();
    if is_stage(room) || is_stage(other) || room.error.is_some() || other.error.is_some() {
        return;
    }
    let is_open = |room: &RoomInAtlas, point: Vec2| {
        room.area.contains(point) && !room.level.collision_map().is_solid_at(point - room.area.min)
    };
    let cell_size = room.level.collision_map().cell_size;
    for axis in (0..2).filter(|&axis| (other.area.min - room.area.max)[axis].abs() <= TOUCH_PX) {
        let across = Vec2::AXES[axis] * cell_size / 2.0;
        let along = Vec2::AXES[1 - axis] * cell_size;
        let corner = room.area.min + Vec2::AXES[axis] * room.area.size();
        let cells = room.level.map().cells.size()[1 - axis];
        let mut first_open = None;
        for cell in 0..=cells {
            let start = corner + along * cell as f32;
            let middle = start + along / 2.0;
            if cell < cells && is_open(room, middle - across) && is_open(other, middle + across) {
                first_open.get_or_insert(start);
            } else if let Some(first) = first_open.take() {
                sketch.line(first, start, OPENING);
            }
        }
    }
}

/// Draws an arrow from each exit of a room that lies at `corner`, and from the end of a stage.
fn draw_exits(room: &Level, corner: Vec2, sketch: &mut Sketch) {
    let mut draw = |from: Aabb, outcome: Outcome| match outcome {
        Outcome::Pass(passage) => {
            let to =
                Vec2::from(room.in_room(passage.room).room_position()) + passage.position.as_vec2();
            sketch.dot(corner + from.centre(), 3.0, palette::EXIT);
            sketch.arrow(corner + from.centre(), to, EXIT);
        }
        Outcome::Finish => {
            sketch.label(corner + from.centre(), Vec2::NEG_Y, "end".to_owned(), palette::EXIT);
        }
        Outcome::Nothing => {
            sketch.cross(corner + from.centre(), 6.0, Pen::new(2.0, palette::ERROR));
        }
    };
    for &index in &room.spawn_table().regions {
        if let Entity::Region(region) = &room.map().entities[index]
            && region.kind == RegionKind::Exit
        {
            draw(region.area(), outcome_of_exit(room, Some(region)));
        }
    }
    if let Some(table) = &room.spawn_table().scroll_table {
        draw(table.camera_at(table.last_clock()), outcome_of_exit(room, None));
    }
}
