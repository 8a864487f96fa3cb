//! Hands a [`Sketch`] to egui.

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind};

use crate::draw::palette::Ink;
use crate::draw::{Figure, Pen, Sketch, View, strip_triangles};
use crate::math::{Aabb, Vec2, vec2};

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

pub fn paint(painter: &Painter, sketch: Sketch) {
    let stroke = |pen: Pen| Stroke::new(pen.width, to_colour(pen.ink));
    let shapes = sketch.figures.into_iter().map(|figure| match figure {
        Figure::Rect { area, fill, pen } => {
            let rect = Rect::from_min_max(to_pos(area.min), to_pos(area.max));
            egui::epaint::RectShape::new(
                rect,
                0.0,
                to_colour(fill),
                stroke(pen),
                StrokeKind::Middle,
            )
            .into()
        }
        Figure::Circle { centre, radius, fill, pen } => Shape::Circle(egui::epaint::CircleShape {
            center: to_pos(centre),
            radius,
            fill: to_colour(fill),
            stroke: stroke(pen),
        }),
        Figure::Polygon { corners, fill, pen } => Shape::convex_polygon(
            corners.into_iter().map(to_pos).collect(),
            to_colour(fill),
            stroke(pen),
        ),
        Figure::Tiles { bitmap, tint, quads } => {
            super::textures::mesh_of(painter, &bitmap, tint, &quads).into()
        }
        Figure::Strip { vertices, columns } => {
            let indices =
                strip_triangles(vertices.len(), columns).flatten().map(|at| at as u32).collect();
            let vertex = |(point, [red, green, blue, alpha]): (Vec2, [u8; 4])| Vertex {
                pos: to_pos(point),
                uv: WHITE_UV,
                color: Color32::from_rgba_premultiplied(red, green, blue, alpha),
            };
            Mesh {
                indices,
                vertices: vertices.into_iter().map(vertex).collect(),
                ..Mesh::default()
            }
            .into()
        }
        Figure::Line { ends, pen } => Shape::line_segment(ends.map(to_pos), stroke(pen)),
        Figure::Text { centre, text, ink } => {
            let galley = painter.layout_no_wrap(
                text,
                FontId::proportional(Sketch::TEXT_POINTS),
                to_colour(ink),
            );
            Shape::galley(
                Align2::CENTER_CENTER.anchor_size(to_pos(centre), galley.size()).min,
                galley,
                to_colour(ink),
            )
        }
    });
    // Collected first: laying text out and adding shapes both lock the context.
    painter.extend(shapes.collect::<Vec<Shape>>());
}

/// Draws a small sample in screen coordinates, on the colour of the field.
pub fn paint_swatch(painter: &Painter, rect: Rect, draw: impl FnOnce(&mut Sketch)) {
    let viewport = from_rect(rect);
    let mut sketch = Sketch::new(View { viewport, centre: viewport.centre(), zoom: 1.0 });
    draw(&mut sketch);
    painter.rect_filled(rect, 3.0, to_colour(crate::draw::palette::FIELD));
    paint(painter, sketch);
}
