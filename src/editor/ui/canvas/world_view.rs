//! A project's rooms laid out to scale, and the neighbours of a room that is shown by itself.

use egui::{Align2, FontId, Painter, vec2};

use crate::draw::draw_links;
use crate::editor::model::Item;
use crate::editor::tools::rooms::room_at;
use crate::editor::ui::render::{RoomPictures, paint, to_colour, to_rect};
use crate::editor::workspace::TabParts;
use crate::level::{Atlas, Level};
use crate::math::{Aabb, Vec2};
use crate::scene::{Pen, Sketch, View, palette};

/// The room that a fitted world leaves around itself, as a share of its longer side.
const MARGIN_SHARE: f32 = 0.04;
/// A room that is narrower than this on the screen has no name on it.
const MIN_NAMED_POINTS: f32 = 56.0;
/// How strongly the backdrop covers the neighbours of a room.
const NEIGHBOUR_DIMMING: f32 = 0.35;

/// What the world view shows until it is panned or zoomed.
pub fn fitted_area(atlas: &Atlas) -> Aabb {
    let all = atlas.rooms.iter().fold(atlas.rooms[0].area, |all, room| all.union(room.area));
    all.grown(all.size().max_element() * MARGIN_SHARE)
}

pub fn paint_world(
    painter: &Painter,
    view: View,
    parts: &TabParts<'_>,
    pointer: Option<Vec2>,
    pictures: &RoomPictures,
) {
    let context = &parts.context;
    let Some(atlas) = context.level().atlas() else { return };
    let listed = 0..atlas.project.rooms.len();
    pictures.paint(painter, view, atlas, listed.clone());
    let world = &context.preview.played().world;
    let hovered = pointer.and_then(|point| room_at(atlas, point));
    let mut sketch = Sketch::new(view);
    for index in listed.clone().filter(|&index| atlas.rooms[index].area.overlaps(view.visible())) {
        let area = atlas.rooms[index].area;
        if let Some(analysis) = &parts.fairness.analysis {
            let mut marks = Sketch::new(view.moved(-area.min));
            analysis.draw_for_hero(index, world.frame(), &mut marks);
            paint(painter, marks);
        }
        let edge = if hovered == Some(index) { palette::SCREEN_EDGE } else { palette::FIELD_EDGE };
        sketch.rect(area, palette::CLEAR, Pen::new(1.0, edge));
        if atlas.rooms[index].error.is_some() {
            sketch.text(area.centre(), "cannot be read".to_owned(), palette::SPIKES);
        }
    }
    draw_links(context.level(), &mut sketch);
    if let Item::Room(index) = context.editing.selected()
        && let Some(room) = atlas.rooms.get(index)
    {
        sketch.rect(room.area, palette::CLEAR, Pen::new(2.0, palette::SELECTION));
    }
    if !listed.is_empty() {
        let player = Vec2::from(world.level.room_position()) + world.player_state().centre();
        sketch.dot(player, 6.0, palette::BACKDROP);
        sketch.dot(player, 4.0, palette::PLAYER);
    }
    paint(painter, sketch);
    paint_names(painter, view, atlas, listed);
}

/// Paints the other rooms of a room's project, faintly. `view` is in the coordinates of that room.
pub fn paint_neighbours(painter: &Painter, view: View, room: &Level, pictures: &RoomPictures) {
    // Stages follow one another in time, wherever they lie.
    let Some(atlas) = room.atlas().filter(|_| room.map().scrolling().is_none()) else { return };
    let own = atlas.rooms[room.room_index()].area;
    let view = view.moved(own.min);
    let others = (0..atlas.rooms.len()).filter(|&index| {
        let area = atlas.rooms[index].area;
        index != room.room_index() && area.overlaps(view.visible()) && !area.overlaps_strictly(own)
    });
    pictures.paint(painter, view, atlas, others.clone());
    for index in others.clone() {
        let area = to_rect(view.screen_area(atlas.rooms[index].area));
        painter.rect_filled(area, 0.0, to_colour(palette::BACKDROP.faded(NEIGHBOUR_DIMMING)));
    }
    paint_names(painter, view, atlas, others);
}

/// Writes each room's name in the top left corner of what is seen of it.
fn paint_names(painter: &Painter, view: View, atlas: &Atlas, indices: impl Iterator<Item = usize>) {
    for index in indices {
        let seen =
            to_rect(view.screen_area(atlas.rooms[index].area)).intersect(painter.clip_rect());
        if seen.width() < MIN_NAMED_POINTS || seen.height() < 2.0 * Sketch::TEXT_POINTS {
            continue;
        }
        let colour = to_colour(palette::WHITE);
        let name = painter.layout_no_wrap(
            atlas.name_of(index).to_owned(),
            FontId::proportional(Sketch::TEXT_POINTS),
            colour,
        );
        let place = Align2::LEFT_TOP.anchor_size(seen.min + vec2(7.0, 5.0), name.size());
        let painter = painter.with_clip_rect(seen);
        painter.rect_filled(place.expand2(vec2(4.0, 2.0)), 3.0, to_colour(palette::LABEL_BACKING));
        painter.galley(place.min, name, colour);
    }
}
