//! Small pictures of documents, enemy types and examples.

use egui::{Image, Rect, TextureHandle, Ui};
use lucide_icons::Icon;

use crate::document::Document;
use crate::draw::hulls::draw_hull;
use crate::editor::ui::render::{from_rect, paint_swatch};
use crate::map::EnemyType;
use crate::math::Vec2;

pub fn icon_of(document: &Document) -> Icon {
    if document.map().is_some() { Icon::Map } else { Icon::Sparkles }
}

/// Paints an enemy type's hull in its colour, at the size of an icon.
pub fn paint_hull(ui: &Ui, rect: Rect, enemy_type: &EnemyType) {
    let EnemyType { hull, colour, .. } = *enemy_type;
    let small = EnemyType { radius: 6.0, hull, colour, ..EnemyType::default() };
    paint_swatch(ui.painter(), rect.shrink(2.0), |sketch| {
        draw_hull(&small, from_rect(rect).centre(), Vec2::ZERO, 0, 1.0, sketch);
    });
}

/// Paints an example's picture. An empty playfield stands in until that has been drawn.
pub fn paint_thumbnail(ui: &Ui, rect: Rect, picture: Option<&TextureHandle>) {
    match picture {
        Some(picture) => Image::new(picture).corner_radius(4).paint_at(ui, rect),
        None => paint_swatch(ui.painter(), rect, |_| {}),
    }
}
