//! Draws an [`AnnotatedScene`] into pixels without a GPU or a display.

use std::io;

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::annotated::AnnotatedScene;
use super::pixels::{blend, draw_instance, draw_quad, draw_sprite, draw_triangle};
use crate::collision::tiles::Cell;
use crate::level::Level;
use crate::math::{Aabb, Vec2, vec2};
use crate::scene::palette::{BACKDROP, CLEAR, Ink};
use crate::scene::tiles::draw_lone_cell;
use crate::scene::{Art, Figure, Pen, Pictures, Props, Sketch, TileLayers, View, strip_triangles};

/// Paints a frame on the backdrop. Its viewport must start at the origin.
pub fn rasterise(scene: &AnnotatedScene) -> io::Result<Pixmap> {
    let mut image = blank(scene.below.view)?;
    let [red, green, blue, alpha] = BACKDROP.0;
    image.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    draw_sketch(&scene.below, &mut image)?;
    for sprite in &scene.sprites {
        draw_sprite(sprite, &mut image);
    }
    for batch in &scene.batches {
        for instance in &batch.instances {
            draw_instance(&batch.bitmap, instance, &mut image);
        }
    }
    draw_sketch(&scene.above, &mut image)?;
    Ok(image)
}

fn blank(view: View) -> io::Result<Pixmap> {
    let size = view.viewport.size();
    Pixmap::new(size.x as u32, size.y as u32)
        .ok_or_else(|| io::Error::other("the image has no area"))
}

/// Paints a level's visible tile layers alone, at rest on a clear background. `has_scenery` adds the
/// images of layers and the pictures of entities.
pub fn rasterise_art(
    level: &Level,
    art: &Art,
    view: View,
    has_scenery: bool,
) -> io::Result<Pixmap> {
    let mut image = blank(view)?;
    let layers = TileLayers::of(level.map(), art);
    let props = Props::of(level.map());
    for in_front in [false, true] {
        for index in layers.visible(in_front) {
            // With a sketch for each, only one layer's quads are in memory at a time.
            let mut sketch = Sketch::new(view);
            if has_scenery {
                layers.draw_image(index, &mut sketch);
            }
            layers.draw_every_tile(index, &mut sketch);
            if has_scenery {
                layers.draw_props(&props, index, &mut sketch);
            }
            draw_sketch(&sketch, &mut image)?;
        }
        if has_scenery && !in_front {
            let mut sketch = Sketch::new(view);
            Pictures::of(level, art).draw_entities(level, 0, |_| true, &mut sketch);
            draw_sketch(&sketch, &mut image)?;
        }
    }
    Ok(image)
}

/// Paints kinds of collision cell side by side, on a clear background.
pub fn rasterise_cells(cells: &[Cell], cell_size: Vec2) -> io::Result<Pixmap> {
    let first = Aabb { min: Vec2::ZERO, max: cell_size };
    let area_of = |index: usize| first.moved(Vec2::X * cell_size * index as f32);
    let mut sketch = Sketch::new(View::of_image(first.union(area_of(cells.len() - 1)), 1.0));
    for (index, &cell) in cells.iter().enumerate() {
        draw_lone_cell(cell, area_of(index), 1.0, &mut sketch);
    }
    let mut image = blank(sketch.view)?;
    draw_sketch(&sketch, &mut image)?;
    Ok(image)
}

fn draw_sketch(sketch: &Sketch, image: &mut Pixmap) -> io::Result<()> {
    let font =
        FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).map_err(io::Error::other)?;
    for figure in &sketch.figures {
        draw_figure(figure, &font, image);
    }
    Ok(())
}

fn draw_figure(figure: &Figure, font: &FontRef<'_>, image: &mut Pixmap) {
    match *figure {
        Figure::Rect { area, fill, pen } => draw_path(snapped_rect(area, pen), fill, pen, image),
        Figure::Circle { centre, radius, fill, pen } => {
            draw_path(PathBuilder::from_circle(centre.x, centre.y, radius), fill, pen, image);
        }
        Figure::Polygon { ref corners, fill, pen } => {
            draw_path(path_through(corners, true), fill, pen, image);
        }
        Figure::Line { ends, pen } => draw_path(path_through(&ends, false), CLEAR, pen, image),
        Figure::Text { centre, ref text, ink } => draw_text(centre, text, ink, font, image),
        Figure::Specks(ref specks) => {
            for &(area, ink) in specks {
                draw_path(snapped_rect(area, Pen::NONE), ink, Pen::NONE, image);
            }
        }
        Figure::Strip { ref vertices, columns } => {
            for triangle in strip_triangles(vertices.len(), columns) {
                draw_triangle(triangle.map(|index| vertices[index]), image);
            }
        }
        Figure::Instances { ref bitmap, ref instances } => {
            for instance in instances {
                draw_instance(bitmap, instance, image);
            }
        }
        Figure::Tiles { ref bitmap, tint, ref quads } => {
            for quad in quads {
                draw_quad(bitmap, tint, quad, image);
            }
        }
    }
}

fn snapped_rect(area: Aabb, pen: Pen) -> Option<Path> {
    // A thin outline is sharp only through the middles of pixels.
    let inset = if pen.width > 0.0 { 0.5 } else { 0.0 };
    let min = area.min.round() + inset;
    let max = area.max.round() - inset;
    Rect::from_ltrb(min.x, min.y, max.x, max.y).map(PathBuilder::from_rect)
}

fn path_through(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
    if is_closed {
        path.close();
    }
    path.finish()
}

/// Fills and outlines a path. tiny-skia makes none of a figure that is too small or not finite.
fn draw_path(path: Option<Path>, fill: Ink, pen: Pen, image: &mut Pixmap) {
    let Some(path) = path else { return };
    let paint = |Ink([red, green, blue, alpha]): Ink| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    };
    if !fill.is_clear() {
        image.fill_path(&path, &paint(fill), FillRule::Winding, Transform::identity(), None);
    }
    if !pen.ink.is_clear() {
        let stroke = Stroke { width: pen.width, ..Stroke::default() };
        image.stroke_path(&path, &paint(pen.ink), &stroke, Transform::identity(), None);
    }
}

fn draw_text(centre: Vec2, text: &str, Ink(rgba): Ink, font: &FontRef<'_>, image: &mut Pixmap) {
    // ab_glyph's scale is the line's height, and a font size is the height of an em.
    let units_per_em = font.units_per_em().unwrap_or(1000.0);
    let font = font.as_scaled(Sketch::TEXT_POINTS * font.height_unscaled() / units_per_em);
    let width: f32 = text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum();
    let mut caret = (centre + vec2(-width, font.ascent() + font.descent()) / 2.0).round();
    for letter in text.chars() {
        let mut glyph = font.scaled_glyph(letter);
        glyph.position = ab_glyph::point(caret.x, caret.y);
        caret.x += font.h_advance(glyph.id);
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, covered| {
                // The root thickens a light face, which would fade on a dark playfield.
                let alpha = covered.min(1.0).sqrt() * f32::from(rgba[3]) / 255.0;
                let light = [0, 1, 2].map(|channel| f32::from(rgba[channel]) * alpha);
                blend(image, corner.x as i32 + x as i32, corner.y as i32 + y as i32, light, alpha);
            });
        }
    }
}
