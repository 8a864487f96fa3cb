//! Hands a [`Sketch`] to egui.

use egui::emath::GuiRounding;
use egui::epaint::{CircleShape, RectShape, Vertex, WHITE_UV};
use egui::{Align2, FontId, Mesh, Painter, Rect, Shape, Stroke, StrokeKind};

use super::egui_types::{from_premultiplied, from_rect, to_colour, to_pos};
use super::limits::thin_figures;
use super::textures::{mesh_of_instances, mesh_of_tiles};
use crate::math::{Aabb, Vec2, vec2};
use crate::scene::palette::{self, Ink};
use crate::scene::{Figure, Pen, Sketch, View, strip_triangles};

fn to_stroke(pen: Pen) -> Stroke {
    Stroke::new(pen.width, to_colour(pen.ink))
}

/// Paints a sketch. One that is too much for the GPU is thinned out, and says so.
pub fn paint(painter: &Painter, sketch: Sketch) {
    let mut figures = sketch.figures;
    if thin_figures(&mut figures, painter.pixels_per_point()) {
        let viewport = sketch.view.viewport;
        figures.push(Figure::Text {
            centre: vec2(viewport.centre().x, viewport.min.y + Sketch::TEXT_POINTS),
            text: "Too much to draw: some shapes are left out".to_owned(),
            ink: palette::SELECTION,
        });
    }
    // Collected first: laying text out and adding shapes both lock the context.
    let shapes: Vec<Shape> = figures.into_iter().map(|figure| shape_of(painter, figure)).collect();
    painter.extend(shapes);
}

fn shape_of(painter: &Painter, figure: Figure) -> Shape {
    match figure {
        Figure::Rect { area, fill, pen } => {
            let rect = Rect::from_min_max(to_pos(area.min), to_pos(area.max));
            RectShape::new(rect, 0.0, to_colour(fill), to_stroke(pen), StrokeKind::Middle).into()
        }
        Figure::Circle { centre, radius, fill, pen } => {
            let center = to_pos(centre);
            CircleShape { center, radius, fill: to_colour(fill), stroke: to_stroke(pen) }.into()
        }
        Figure::Polygon { corners, fill, pen } => {
            let corners = corners.into_iter().map(to_pos).collect();
            Shape::convex_polygon(corners, to_colour(fill), to_stroke(pen))
        }
        Figure::Tiles { bitmap, tint, quads } => {
            mesh_of_tiles(painter, &bitmap, tint, &quads).into()
        }
        Figure::Instances { bitmap, instances } => {
            mesh_of_instances(painter.ctx(), &bitmap, &instances).into()
        }
        Figure::Strip { vertices, columns } => mesh_of_strip(&vertices, columns).into(),
        Figure::Specks(specks) => mesh_of_specks(&specks, painter.pixels_per_point()).into(),
        Figure::Line { ends, pen } => Shape::line_segment(ends.map(to_pos), to_stroke(pen)),
        Figure::Text { centre, text, ink } => {
            let font = FontId::proportional(Sketch::TEXT_POINTS);
            let galley = painter.layout_no_wrap(text, font, to_colour(ink));
            let place = Align2::CENTER_CENTER.anchor_size(to_pos(centre), galley.size());
            Shape::galley(place.min, galley, to_colour(ink))
        }
    }
}

fn mesh_of_strip(vertices: &[(Vec2, [u8; 4])], columns: usize) -> Mesh {
    let triangles = strip_triangles(vertices.len(), columns);
    let indices = triangles.flatten().map(|index| index as u32).collect();
    let vertices = vertices.iter().map(|&(point, rgba)| Vertex {
        pos: to_pos(point),
        uv: WHITE_UV,
        color: from_premultiplied(rgba),
    });
    Mesh { indices, vertices: vertices.collect(), ..Mesh::default() }
}

fn mesh_of_specks(specks: &[(Aabb, Ink)], pixels_per_point: f32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * specks.len());
    mesh.reserve_triangles(2 * specks.len());
    for &(area, ink) in specks {
        let rect = Rect::from_min_max(to_pos(area.min), to_pos(area.max));
        mesh.add_colored_rect(rect.round_to_pixels(pixels_per_point), to_colour(ink));
    }
    mesh
}

/// Draws a small sample in screen coordinates, on the colour of the playfield.
pub fn paint_swatch(painter: &Painter, rect: Rect, draw: impl FnOnce(&mut Sketch)) {
    let viewport = from_rect(rect);
    let mut sketch = Sketch::new(View { viewport, centre: viewport.centre(), zoom: 1.0 });
    draw(&mut sketch);
    painter.rect_filled(rect, 3.0, to_colour(palette::PLAYFIELD));
    paint(painter, sketch);
}
