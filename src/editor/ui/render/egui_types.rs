//! Conversions between our points and colours, and egui's.

use egui::{Color32, Pos2, Rect};

use crate::math::{Aabb, Vec2, vec2};
use crate::scene::palette::Ink;

pub fn to_pos(point: Vec2) -> Pos2 {
    Pos2::new(point.x, point.y)
}

pub fn from_pos(point: Pos2) -> Vec2 {
    vec2(point.x, point.y)
}

pub fn from_rect(rect: Rect) -> Aabb {
    Aabb { min: from_pos(rect.min), max: from_pos(rect.max) }
}

pub fn to_colour(Ink([red, green, blue, alpha]): Ink) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn from_premultiplied([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub fn to_rect(area: Aabb) -> egui::Rect {
    egui::Rect::from_min_max(to_pos(area.min), to_pos(area.max))
}
