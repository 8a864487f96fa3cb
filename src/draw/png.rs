//! Draws a [`DrawList`] into pixels without a GPU or a display.

use std::io;

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::art::Art;
use super::layers::draw_layer;
use super::palette::{BACKDROP, CLEAR, Ink};
use super::pixels::{blend, draw_decal, draw_quad, draw_sprite, draw_triangle};
use super::tiles::draw_lone_cell;
use super::{DrawList, Figure, Pen, Sketch, View, strip_triangles};
use crate::collision::tiles::Cell;
use crate::map::Map;
use crate::math::{Aabb, Vec2, vec2};

/// The picture's viewport must start at the origin.
pub fn rasterise(draw_list: &DrawList) -> io::Result<Pixmap> {
    let mut image = blank(draw_list.below.view)?;
    let [red, green, blue, alpha] = BACKDROP.0;
    image.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    let font = font()?;
    draw_list.below.figures.iter().for_each(|figure| draw_figure(figure, &font, &mut image));
    draw_list.sprites.iter().for_each(|sprite| draw_sprite(sprite, &mut image));
    for batch in &draw_list.batches {
        batch.decals.iter().for_each(|decal| draw_decal(&batch.bitmap, decal, &mut image));
    }
    draw_list.above.figures.iter().for_each(|figure| draw_figure(figure, &font, &mut image));
    Ok(image)
}

fn blank(view: View) -> io::Result<Pixmap> {
    let size = view.viewport.size();
    Pixmap::new(size.x as u32, size.y as u32)
        .ok_or_else(|| io::Error::other("the image has no area"))
}

/// The visible layers alone, on a clear background.
pub fn rasterise_art(map: &Map, art: &Art, view: View) -> io::Result<Pixmap> {
    let mut image = blank(view)?;
    for in_front in [false, true] {
        for layer in map.layers.iter().filter(|layer| layer.visible && layer.in_front == in_front) {
            let mut sketch = Sketch::new(view);
            draw_layer(map, layer, art, true, &mut sketch);
            for figure in &sketch.figures {
                if let Figure::Tiles { bitmap, tint, quads } = figure {
                    quads.iter().for_each(|quad| draw_quad(bitmap, *tint, quad, &mut image));
                }
            }
        }
    }
    Ok(image)
}

/// Kinds of collision cell side by side, on a clear background.
pub fn rasterise_cells(cells: &[Cell], cell_size: Vec2) -> io::Result<Pixmap> {
    let area =
        |at: usize| Aabb { min: Vec2::ZERO, max: cell_size }.moved(Vec2::X * cell_size * at as f32);
    let mut sketch = Sketch::new(View::of_image(area(0).union(area(cells.len() - 1)), 1.0));
    cells
        .iter()
        .enumerate()
        .for_each(|(at, &cell)| draw_lone_cell(cell, area(at), 1.0, &mut sketch));
    let mut image = blank(sketch.view)?;
    let font = font()?;
    sketch.figures.iter().for_each(|figure| draw_figure(figure, &font, &mut image));
    Ok(image)
}

fn font() -> io::Result<FontRef<'static>> {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).map_err(io::Error::other)
}

fn draw_figure(figure: &Figure, font: &FontRef<'_>, image: &mut Pixmap) {
    let (path, fill, pen) = match *figure {
        Figure::Rect { area, fill, pen } => {
            // A thin outline is sharp only through the middles of pixels.
            let inset = if pen.width > 0.0 { 0.5 } else { 0.0 };
            let min = area.min.round() + inset;
            let max = area.max.round() - inset;
            (Rect::from_ltrb(min.x, min.y, max.x, max.y).map(PathBuilder::from_rect), fill, pen)
        }
        Figure::Circle { centre, radius, fill, pen } => {
            (PathBuilder::from_circle(centre.x, centre.y, radius), fill, pen)
        }
        Figure::Polygon { ref corners, fill, pen } => (path_through(corners, true), fill, pen),
        Figure::Line { ends, pen } => (path_through(&ends, false), CLEAR, pen),
        Figure::Text { centre, ref text, ink } => return draw_text(centre, text, ink, font, image),
        Figure::Strip { ref vertices, columns } => {
            return strip_triangles(vertices.len(), columns)
                .for_each(|corners| draw_triangle(corners.map(|at| vertices[at]), image));
        }
        Figure::Tiles { ref bitmap, tint, ref quads } => {
            return quads.iter().for_each(|quad| draw_quad(bitmap, tint, quad, image));
        }
    };
    if let Some(path) = path {
        draw_path(&path, fill, pen, image);
    }
}

fn path_through(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if is_closed {
        path.close();
    }
    path.finish()
}

fn draw_path(path: &Path, fill: Ink, pen: Pen, image: &mut Pixmap) {
    let paint = |Ink([red, green, blue, alpha]): Ink| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    };
    if !fill.is_clear() {
        image.fill_path(path, &paint(fill), FillRule::Winding, Transform::identity(), None);
    }
    if !pen.ink.is_clear() {
        image.stroke_path(
            path,
            &paint(pen.ink),
            &Stroke { width: pen.width, ..Stroke::default() },
            Transform::identity(),
            None,
        );
    }
}

fn draw_text(centre: Vec2, text: &str, Ink(rgba): Ink, font: &FontRef<'_>, image: &mut Pixmap) {
    // ab_glyph's scale is the line's height, and a font size is the height of an em.
    let font = font.as_scaled(
        Sketch::TEXT_POINTS * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0),
    );
    let width: f32 = text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum();
    let mut caret = (centre + vec2(-width, font.ascent() + font.descent()) / 2.0).round();
    for letter in text.chars() {
        let mut glyph = font.scaled_glyph(letter);
        glyph.position = ab_glyph::point(caret.x, caret.y);
        caret.x += font.h_advance(glyph.id);
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, covered| {
                // The root thickens a light face, which would fade on a dark field.
                let alpha = covered.min(1.0).sqrt() * f32::from(rgba[3]) / 255.0;
                let light = [0, 1, 2].map(|channel| f32::from(rgba[channel]) * alpha);
                blend(image, corner.x as i32 + x as i32, corner.y as i32 + y as i32, light, alpha);
            });
        }
    }
}
