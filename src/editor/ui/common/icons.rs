//! Small pictures of documents, types, tiles and examples.

use egui::{Color32, Image, Rect, TextureHandle, Ui, vec2};
use lucide_icons::Icon;

use crate::document::Document;
use crate::editor::support::examples;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_icon;
use crate::editor::ui::render::{THUMBNAIL_SIZE, Thumbnails};
use crate::editor::ui::render::{from_rect, paint_swatch, texture_of, to_colour};
use crate::map::{EnemyType, EntityType, Joins, Map, Role, Slot, Terrain, Tile, TileBlock};
use crate::math::{Aabb, IVec2, Vec2};
use crate::pattern::Sheet;
use crate::scene::Art;
use crate::scene::hulls::draw_hull;
use crate::scene::layers::draw_lone_tile;
use crate::schema::link::find_image;

pub fn icon_of(document: &Document) -> Icon {
    match document {
        Document::Pattern(_) => Icon::Sparkles,
        Document::Map(_) => Icon::Map,
        Document::Project(_) => Icon::Globe,
    }
}

/// Paints an enemy type's hull in its colour, at the size of an icon.
pub fn paint_hull(ui: &Ui, rect: Rect, enemy_type: &EnemyType) {
    let EnemyType { hull, colour, .. } = *enemy_type;
    let small = EnemyType { radius: 6.0, hull, colour, ..EnemyType::default() };
    paint_swatch(ui.painter(), rect.shrink(2.0), |sketch| {
        draw_hull(&small, from_rect(rect).centre(), Vec2::ZERO, 0, 1.0, sketch);
    });
}

/// Paints the first frame of an entity type's picture, or else a sign for its role.
pub fn paint_entity_type(ui: &Ui, rect: Rect, kind: &EntityType, map: &Map, art: &Art) {
    if let Some(sprite) = &kind.sprite {
        let png = sprite.image.key().and_then(|key| find_image(&map.images, key)).cloned();
        if let Some(bitmap) = art.sprites.get(&Sheet { image: sprite.image.clone(), png }) {
            let sheet_size = vec2(bitmap.size.x as f32, bitmap.size.y as f32);
            let size = egui::Vec2::from(sprite.frame_size);
            let uv = Rect::from_min_size(
                (egui::Vec2::from(sprite.corner) / sheet_size).to_pos2(),
                size / sheet_size,
            );
            let fitted = size * (rect.shrink(3.0).size() / size).min_elem();
            paint_swatch(ui.painter(), rect.shrink(2.0), |_| {});
            ui.painter().image(
                texture_of(ui, bitmap),
                Rect::from_center_size(rect.center(), fitted),
                uv,
                Color32::WHITE,
            );
            return;
        }
    }
    let icon = match kind.role {
        Role::Decoration => Icon::Shapes,
        Role::Marker => Icon::MapPin,
        Role::Pickup(_) => Icon::Gem,
        Role::Region(_) => Icon::Flag,
        Role::Block => Icon::BrickWall,
        Role::Enemy(_) => Icon::Hexagon,
    };
    paint_icon(ui, rect, icon, 13.0, colours(ui).weak_text);
}

pub fn paint_tile(ui: &Ui, rect: Rect, tile: Tile, art: &Art) {
    paint_swatch(ui.painter(), rect, |sketch| draw_lone_tile(art, tile, from_rect(rect), sketch));
    if tile != Tile::NONE && art.tile_image(tile).is_none() {
        paint_icon(ui, rect, Icon::TriangleAlert, 13.0, colours(ui).error);
    }
}

pub fn paint_block(ui: &Ui, rect: Rect, block: &TileBlock, art: &Art) {
    let area = from_rect(rect);
    let side = (area.size() / block.size().as_vec2()).min_element();
    let origin = area.centre() - block.size().as_vec2() * side / 2.0;
    paint_swatch(ui.painter(), rect, |sketch| {
        for (place, tile) in block.occupied() {
            let min = origin + place.as_vec2() * side;
            draw_lone_tile(art, tile, Aabb { min, max: min + side }, sketch);
        }
    });
}

/// Paints the tile of a terrain's floor, or else its colour, at the size of an icon.
pub fn paint_terrain(ui: &Ui, rect: Rect, terrain: &Terrain, art: &Art) {
    let floor = Slot::Full(Joins::from_fn(|step| step != IVec2::NEG_Y));
    if let Some((variants, flip)) = terrain.diagram.tiles_for(floor) {
        paint_tile(ui, rect.shrink(2.0), variants.first().flipped(flip), art);
    } else {
        ui.painter().rect_filled(rect.shrink(4.0), 2.0, to_colour(terrain.colour.into()));
    }
}

/// Paints an example's picture. An empty playfield stands in until that has been drawn.
pub fn paint_thumbnail(ui: &Ui, rect: Rect, picture: Option<&TextureHandle>) {
    match picture {
        Some(picture) => Image::new(picture).corner_radius(4).paint_at(ui, rect),
        None => paint_swatch(ui.painter(), rect, |_| {}),
    }
}

/// Shows the picture and the notes of the example with this key, if there is one.
pub fn show_example_preview(ui: &mut Ui, key: &str, thumbnails: &Thumbnails) {
    if let Some(index) = examples::ALL.iter().position(|example| example.key == key) {
        let (rect, _) = ui.allocate_exact_size(THUMBNAIL_SIZE.into(), egui::Sense::hover());
        paint_thumbnail(ui, rect, thumbnails.get(index));
        ui.label(examples::ALL[index].name_and_notes().1);
    }
}
