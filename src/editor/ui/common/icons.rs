//! Small pictures of documents, enemy types and examples.

use egui::{Rect, Ui};
use lucide_icons::Icon;

use crate::document::Document;
use crate::draw::hulls::draw_hull;
use crate::editor::ui::render::{from_rect, paint_swatch};
use crate::map::EnemyType;
use crate::math::Vec2;

pub fn icon_of(document: &Document) -> Icon {
    if document.map().is_some() { Icon::Map } else { Icon::Sparkles }
}

pub fn paint_hull(ui: &Ui, place: Rect, kind: &EnemyType) {
    let small =
        EnemyType { radius: 6.0, hull: kind.hull, colour: kind.colour, ..EnemyType::default() };
    paint_swatch(ui.painter(), place.shrink(2.0), |sketch| {
        draw_hull(&small, from_rect(place).centre(), Vec2::ZERO, 0, 1.0, sketch)
    });
}

/// A plain field stands in until the picture has been drawn.
pub fn paint_thumbnail(ui: &Ui, rect: egui::Rect, picture: Option<&egui::TextureHandle>) {
    match picture {
        Some(picture) => egui::Image::new(picture).corner_radius(4).paint_at(ui, rect),
        None => paint_swatch(ui.painter(), rect, |_| {}),
    }
}
