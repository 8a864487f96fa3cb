//! Makes quads of figures, in screen coordinates.

use crate::collision::tiles::Flip;
use crate::math::{Aabb, Vec2, direction, vec2};
use crate::scene::atlas::Atlas;
use crate::scene::bitmap::Bitmap;
use crate::scene::instance::Instance;
use crate::scene::palette::Ink;
use crate::scene::sketch::{Figure, Pen, Quad};

/// A tile is sampled this far inside its edges, which keeps its neighbours from bleeding in.
const INSET_TEXELS: f32 = 0.02;
/// A circle's outline has this many sides for the root of its radius. It then strays by about 0.1 px.
const SIDES_PER_ROOT_PX: f32 = 7.0;
/// The width of the line that softens the edge of an opaque polygon without a pen.
const SOFTENING_PX: f32 = 0.6;

/// What is handed each quad.
type Sink<'a> = &'a mut dyn FnMut(Instance);

/// Makes the quad of a tile. It is snapped to pixels, so that neighbours leave no seam.
pub fn of_tile(quad: &Quad, bitmap: &Bitmap, tint: [u8; 4]) -> Instance {
    let area = snapped(quad.area);
    let on_screen = |source: Vec2| {
        let along = |share: f32, flip: Flip| if quad.flip.has(flip) { 1.0 - share } else { share };
        let turned = if quad.flip.has(Flip::DIAGONAL) { vec2(source.y, source.x) } else { source };
        area.min
            + area.size() * vec2(along(turned.x, Flip::HORIZONTAL), along(turned.y, Flip::VERTICAL))
    };
    let corner = on_screen(Vec2::ZERO);
    let min = (quad.corner.as_vec2() + INSET_TEXELS) / bitmap.size.as_vec2();
    let size = (quad.texels.as_vec2() - 2.0 * INSET_TEXELS) / bitmap.size.as_vec2();
    Instance {
        corner: corner.into(),
        across: (on_screen(Vec2::X) - corner).into(),
        down: (on_screen(Vec2::Y) - corner).into(),
        part: [min.x, min.y, size.x, size.y],
        tint,
    }
}

fn snapped(area: Aabb) -> Aabb {
    Aabb { min: (area.min + 0.5).floor(), max: (area.max + 0.5).floor() }
}

/// Makes the quads of a rectangle, a circle, a polygon or a line, from the atlas. A game's scene has no other
/// figure without a bitmap.
pub fn for_each_quad(figure: &Figure, sink: Sink<'_>) {
    match *figure {
        Figure::Rect { area, fill, pen } => rect(area, fill, pen, sink),
        Figure::Circle { centre, radius, fill, pen } => circle(centre, radius, fill, pen, sink),
        Figure::Polygon { ref corners, fill, pen } => polygon(corners, fill, pen, sink),
        Figure::Line { ends: [from, to], pen } => line(from, to, pen, sink),
        _ => {}
    }
}

fn rect(area: Aabb, fill: Ink, pen: Pen, sink: Sink<'_>) {
    let area = snapped(area);
    if !fill.is_clear() {
        let size = area.size();
        sink(Atlas::get().square.placed(
            area.min,
            size.with_y(0.0),
            size.with_x(0.0),
            fill.premultiplied(),
        ));
    }
    // A thin outline is sharp only through the middles of pixels.
    let Aabb { min, max } = area.grown(-0.5);
    outline(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)], pen, sink);
}

fn circle(centre: Vec2, radius: f32, fill: Ink, pen: Pen, sink: Sink<'_>) {
    if !fill.is_clear() {
        let disc = Atlas::get().disc(radius);
        sink(disc.placed(centre, Vec2::X * radius, Vec2::Y * radius, fill.premultiplied()));
    }
    if pen.ink.is_clear() {
        return;
    }
    let sides = (radius.sqrt() * SIDES_PER_ROOT_PX).ceil().clamp(8.0, 512.0);
    let corner = |index: u32| centre + direction(360.0 * index as f32 / sides) * radius;
    for side in 0..sides as u32 {
        line(corner(side), corner(side + 1), pen, sink);
    }
}

fn polygon(corners: &[Vec2], fill: Ink, pen: Pen, sink: Sink<'_>) {
    if let [first, rest @ ..] = corners
        && !fill.is_clear()
    {
        for [from, to] in rest.array_windows() {
            sink(Atlas::get().triangle.placed(
                *first,
                from - first,
                to - first,
                fill.premultiplied(),
            ));
        }
    }
    let is_bare_and_opaque = pen.ink.is_clear() && fill.0[3] == u8::MAX;
    outline(corners, if is_bare_and_opaque { Pen::new(SOFTENING_PX, fill) } else { pen }, sink);
}

fn outline(corners: &[Vec2], pen: Pen, sink: Sink<'_>) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        line(from, to, pen, sink);
    }
}

fn line(from: Vec2, to: Vec2, pen: Pen, sink: Sink<'_>) {
    if pen.ink.is_clear() || from == to {
        return;
    }
    // A line that is thinner than a pixel is drawn fainter instead.
    let width = pen.width.max(1.0);
    let tint = pen.ink.faded(pen.width / width).premultiplied();
    let side = (to - from).normalize_or(Vec2::X).perp() * width;
    sink(Atlas::get().line(width).placed(from, to - from, side, tint));
}
