//! A list of figures, drawn in world coordinates and kept in screen coordinates.
//!
//! Pen widths, arrowheads and labels are in screen points, so they stay legible at any zoom.

use std::sync::Arc;

use super::bitmap::Bitmap;
use super::instance::Instance;
use super::palette::{CLEAR, Ink, LABEL_BACKING};
use super::view::View;
use crate::collision::Capsule;
use crate::collision::tiles::Flip;
use crate::math::{Aabb, IVec2, Vec2, direction, vec2};

/// The distance from the start of one dash to the start of the next.
const DASH_PERIOD_POINTS: f32 = 8.0;
/// The share of that distance which is drawn.
const DASH_SHARE: f32 = 0.6;
/// A figure is kept if it comes this close to the viewport, since its pen may reach in.
const CULL_MARGIN_POINTS: f32 = 8.0;
const ARROWHEAD_POINTS: f32 = 7.0;
/// Each end of a capsule is a half circle of this many wedges.
const CAP_WEDGES: u32 = 8;
/// With more actors than this in view, those that are small on screen are drawn as specks.
const MAX_DETAILED_ACTORS: usize = 2500;
const MAX_SPECK_RADIUS_POINTS: f32 = 8.0;
/// A speck's half side, as a share of its actor's radius, and the least that it may be.
const SPECK_SHARE: f32 = 0.7;
const MIN_SPECK_POINTS: f32 = 0.75;
/// The most specks or instances in one figure. A painter that must leave some out does so by the figure.
const MAX_RUN: usize = 256;
const MAX_LABELS: usize = 60;
/// Half the mean width of a letter. Labels are laid out without a font, so their size is estimated.
const HALF_LETTER_POINTS: f32 = 3.1;

/// How an outline or a line is drawn. Its width is in screen points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub ink: Ink,
}

impl Pen {
    pub const NONE: Self = Self::new(0.0, CLEAR);

    pub const fn new(width: f32, ink: Ink) -> Self {
        Self { width, ink }
    }
}

/// One thing to paint, in screen coordinates.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A rectangle that is snapped to pixels, so that neighbours leave no seam.
    Rect {
        area: Aabb,
        fill: Ink,
        pen: Pen,
    },
    Circle {
        centre: Vec2,
        radius: f32,
        fill: Ink,
        pen: Pen,
    },
    /// A convex polygon whose corners go clockwise on screen.
    Polygon {
        corners: Vec<Vec2>,
        fill: Ink,
        pen: Pen,
    },
    Line {
        ends: [Vec2; 2],
        pen: Pen,
    },
    Text {
        centre: Vec2,
        text: String,
        ink: Ink,
    },
    /// Small filled rectangles, snapped to pixels. Together they cost far less than as a figure each.
    Specks(Vec<(Aabb, Ink)>),
    /// A mesh with rows of `columns` vertices, each row joined to the next. Colours are premultiplied,
    /// and blend between vertices.
    Strip {
        vertices: Vec<(Vec2, [u8; 4])>,
        columns: usize,
    },
    /// Parts of one bitmap, snapped to pixels and never smoothed when enlarged. The tint is
    /// premultiplied.
    Tiles {
        bitmap: Arc<Bitmap>,
        tint: [u8; 4],
        quads: Vec<Quad>,
    },
    /// Parts of one bitmap, at any angle.
    Instances {
        bitmap: Arc<Bitmap>,
        instances: Vec<Instance>,
    },
}

/// Lists the triangles of a [`Figure::Strip`], as indices of its vertices.
pub fn strip_triangles(vertices: usize, columns: usize) -> impl Iterator<Item = [usize; 3]> {
    // Each vertex that is in neither the last row nor the last column starts a quad.
    let starts = (0..vertices - columns).filter(move |index| index % columns + 1 < columns);
    starts.flat_map(move |first| {
        let below = first + columns;
        [[first, first + 1, below], [first + 1, below + 1, below]]
    })
}

/// A part of a bitmap, and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub area: Aabb,
    /// The top left of the part.
    pub corner: IVec2,
    /// The size of the part.
    pub texels: IVec2,
    pub flip: Flip,
}

impl Quad {
    /// Returns where in its part of the bitmap a point of its area lies. Both run from 0 to 1.
    pub fn source_of(&self, point: Vec2) -> Vec2 {
        let along = |part: f32, flip: Flip| if self.flip.has(flip) { 1.0 - part } else { part };
        let x = along(point.x, Flip::HORIZONTAL);
        let y = along(point.y, Flip::VERTICAL);
        if self.flip.has(Flip::DIAGONAL) { vec2(y, x) } else { vec2(x, y) }
    }
}

/// The figures of one view, in order of painting. Those that cannot be seen are left out.
#[derive(Debug)]
pub struct Sketch {
    pub view: View,
    pub figures: Vec<Figure>,
    /// The areas that labels have taken so far.
    labels: Vec<Aabb>,
    is_crowded: bool,
    /// Whether it is for a draw list. Then nothing is simplified, and hulls and lasers come from the atlas.
    pub is_for_game: bool,
}

impl Sketch {
    pub const TEXT_POINTS: f32 = 12.0;

    pub fn new(view: View) -> Self {
        Self {
            view,
            figures: Vec::new(),
            labels: Vec::new(),
            is_crowded: false,
            is_for_game: false,
        }
    }

    pub fn for_game(view: View) -> Self {
        Self { is_for_game: true, ..Self::new(view) }
    }

    /// Adds the figures of another sketch of the same screen.
    pub fn append(&mut self, mut other: Self) {
        self.figures.append(&mut other.figures);
    }

    /// Converts a length on screen to world pixels.
    pub fn px_from_points(&self, points: f32) -> f32 {
        points / self.view.zoom
    }

    /// Has small actors drawn as specks from now on, if too many of these places are in view.
    pub fn simplify_if_crowded(&mut self, places: impl Iterator<Item = Vec2>) {
        let visible = self.view.visible();
        let mut in_view = places.filter(|&place| visible.contains(place));
        self.is_crowded = self.is_crowded || in_view.nth(MAX_DETAILED_ACTORS).is_some();
    }

    /// Whether an actor of this radius is to be a [speck](Self::speck) rather than its own shape.
    pub fn wants_speck(&self, radius: f32) -> bool {
        self.is_crowded && !self.is_for_game && radius * self.view.zoom < MAX_SPECK_RADIUS_POINTS
    }

    /// Draws a plain square, which is all that shows of a small actor in a crowd.
    pub fn speck(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        let half_side = (radius * SPECK_SHARE).max(self.px_from_points(MIN_SPECK_POINTS));
        let half_size = Vec2::splat(half_side * self.view.zoom);
        let area = Aabb::around(self.view.screen_from_world(centre), half_size);
        if !area.overlaps(self.view.viewport) {
            return;
        }
        if let Some(Figure::Specks(run)) = self.figures.last_mut()
            && run.len() < MAX_RUN
        {
            run.push((area, ink));
        } else {
            self.figures.push(Figure::Specks(vec![(area, ink)]));
        }
    }

    fn sees(&self, area: Aabb) -> bool {
        self.view.visible().grown(self.px_from_points(CULL_MARGIN_POINTS)).overlaps(area)
    }

    pub fn rect(&mut self, area: Aabb, fill: Ink, pen: Pen) {
        if self.sees(area) {
            // At a high zoom, far corners would be too large for a painter to place exactly.
            let limit = self.view.viewport.grown(CULL_MARGIN_POINTS);
            let on_screen =
                |corner| self.view.screen_from_world(corner).clamp(limit.min, limit.max);
            let area = Aabb { min: on_screen(area.min), max: on_screen(area.max) };
            self.figures.push(Figure::Rect { area, fill, pen });
        }
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, fill: Ink, pen: Pen) {
        if self.sees(Aabb::around(centre, Vec2::splat(radius))) {
            let centre = self.view.screen_from_world(centre);
            let radius = radius * self.view.zoom;
            self.figures.push(Figure::Circle { centre, radius, fill, pen });
        }
    }

    pub fn dot(&mut self, centre: Vec2, radius_points: f32, fill: Ink) {
        self.circle(centre, self.px_from_points(radius_points), fill, Pen::NONE);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, fill: Ink, pen: Pen) {
        let corners: Vec<Vec2> =
            corners.into_iter().map(|corner| self.view.screen_from_world(corner)).collect();
        let points = corners.iter().map(|&corner| Aabb::between(corner, corner));
        let bounds = points.fold(Aabb::NOTHING, Aabb::union);
        if bounds.overlaps(self.view.viewport) {
            self.figures.push(Figure::Polygon { corners, fill, pen });
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        if self.sees(Aabb::between(from, to)) {
            let ends = [from, to].map(|end| self.view.screen_from_world(end));
            self.figures.push(Figure::Line { ends, pen });
        }
    }

    pub fn strip(&mut self, vertices: impl Iterator<Item = (Vec2, [u8; 4])>, columns: usize) {
        let vertices =
            vertices.map(|(point, rgba)| (self.view.screen_from_world(point), rgba)).collect();
        self.figures.push(Figure::Strip { vertices, columns });
    }

    /// Draws part of a bitmap. It joins the previous figure if it can, so that a layer of tiles takes
    /// few calls to paint.
    pub fn image(&mut self, image: &Arc<Bitmap>, colour: [u8; 4], mut quad: Quad) {
        quad.area.min = self.view.screen_from_world(quad.area.min);
        quad.area.max = self.view.screen_from_world(quad.area.max);
        if !quad.area.overlaps(self.view.viewport) {
            return;
        }
        if let Some(Figure::Tiles { bitmap, tint, quads }) = self.figures.last_mut()
            && bitmap.id == image.id
            && *tint == colour
        {
            quads.push(quad);
        } else {
            let quads = vec![quad];
            self.figures.push(Figure::Tiles { bitmap: image.clone(), tint: colour, quads });
        }
    }

    /// Draws a quad that is turned clockwise about `pivot`. It may be mirrored, but has no other flip.
    pub fn turned_image(
        &mut self,
        image: &Arc<Bitmap>,
        tint: [u8; 4],
        quad: Quad,
        pivot: Vec2,
        angle_deg: f32,
    ) {
        let Aabb { mut min, mut max } = quad.area;
        if quad.flip.has(Flip::HORIZONTAL) {
            std::mem::swap(&mut min.x, &mut max.x);
        }
        let turn = direction(angle_deg);
        let side = |along: Vec2| turn.rotate((max - min) * along) * self.view.zoom;
        let [left, top] = (quad.corner.as_vec2() / image.size.as_vec2()).into();
        let [width, height] = (quad.texels.as_vec2() / image.size.as_vec2()).into();
        let instance = Instance {
            corner: self.view.screen_from_world(pivot + turn.rotate(min - pivot)).into(),
            across: side(Vec2::X).into(),
            down: side(Vec2::Y).into(),
            part: [left, top, width, height],
            tint,
        };
        self.instance(image, instance);
    }

    /// Draws an instance that is in screen coordinates already.
    pub fn instance(&mut self, image: &Arc<Bitmap>, instance: Instance) {
        if !instance.bounds().overlaps(self.view.viewport) {
            return;
        }
        if let Some(Figure::Instances { bitmap, instances }) = self.figures.last_mut()
            && bitmap.id == image.id
            && instances.len() < MAX_RUN
        {
            instances.push(instance);
        } else {
            self.figures
                .push(Figure::Instances { bitmap: image.clone(), instances: vec![instance] });
        }
    }

    pub fn capsule(&mut self, Capsule { ends: [from, to], radius }: Capsule, fill: Ink, pen: Pen) {
        let side = (to - from).normalize_or(Vec2::X).perp() * radius;
        let wedge_deg = 180.0 / CAP_WEDGES as f32;
        let cap = |centre: Vec2, start: Vec2| {
            (0..=CAP_WEDGES)
                .map(move |wedge| centre + direction(wedge_deg * wedge as f32).rotate(start))
        };
        self.polygon(cap(from, side).chain(cap(to, -side)), fill, pen);
    }

    pub fn dashed_line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let dashes =
            (from.distance(to) / self.px_from_points(DASH_PERIOD_POINTS)).ceil().clamp(1.0, 400.0);
        for dash in 0..dashes as u32 {
            let along = |part: f32| from.lerp(to, (dash as f32 + part) / dashes);
            self.line(along(0.0), along(DASH_SHARE), pen);
        }
    }

    pub fn dashed_circle(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        let circumference = std::f32::consts::TAU * radius;
        let dashes =
            (circumference / self.px_from_points(DASH_PERIOD_POINTS)).round().clamp(6.0, 200.0);
        for dash in 0..dashes as u32 {
            let around =
                |part: f32| centre + direction(360.0 * (dash as f32 + part) / dashes) * radius;
            self.line(around(0.0), around(DASH_SHARE), pen);
        }
    }

    pub fn dashed_rect(&mut self, Aabb { min, max }: Aabb, pen: Pen) {
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
        for side in corners.windows(2) {
            self.dashed_line(side[0], side[1], pen);
        }
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let head = ((to - from) / 2.0).clamp_length_max(self.px_from_points(ARROWHEAD_POINTS));
        self.line(from, to - head * 0.8, pen);
        let barb = head.perp() * 0.55;
        self.polygon([to, to - head + barb, to - head - barb], pen.ink, Pen::NONE);
    }

    pub fn cross(&mut self, centre: Vec2, radius_points: f32, pen: Pen) {
        for arm in
            [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * self.px_from_points(radius_points))
        {
            self.line(centre - arm, centre + arm, pen);
        }
    }

    pub fn text(&mut self, centre: Vec2, text: String, ink: Ink) {
        if self.sees(Aabb::between(centre, centre)) {
            let centre = self.view.screen_from_world(centre);
            self.figures.push(Figure::Text { centre, text, ink });
        }
    }

    /// Draws text on a backing, set off from `anchor` in the direction `away`. It is left out if it
    /// would cover an earlier label, so crowded labels thin out.
    pub fn label(&mut self, anchor: Vec2, away: Vec2, text: String, ink: Ink) {
        if self.labels.len() >= MAX_LABELS {
            return;
        }
        let half_size = self.half_size_of_label(&text);
        let visible = self.view.visible();
        let wanted_centre = anchor + away * (half_size + self.px_from_points(5.0));
        let centre = wanted_centre.max(visible.min + half_size).min(visible.max - half_size);
        let area = Aabb::around(centre, half_size);
        let is_free = !self.labels.iter().any(|label| label.overlaps(area));
        if is_free && visible.contains(anchor) {
            self.labels.push(area);
            self.rect(area, LABEL_BACKING.faded(f32::from(ink.0[3]) / 255.0), Pen::NONE);
            self.text(centre, text, ink);
        }
    }

    /// Draws lines of text at the foot of the view, over all that is there.
    pub fn footnotes(&mut self, lines: Vec<String>, ink: Ink) {
        let visible = self.view.visible();
        let mut bottom = visible.max.y - self.px_from_points(8.0);
        for text in lines {
            let half_size = self.half_size_of_label(&text) + self.px_from_points(2.0);
            let centre = vec2(visible.centre().x, bottom - half_size.y);
            let area = Aabb::around(centre, half_size);
            self.labels.push(area);
            self.rect(area, LABEL_BACKING, Pen::NONE);
            self.text(centre, text, ink);
            bottom = area.min.y;
        }
    }

    /// Estimates half the size of a text with some room around it, in world pixels.
    pub fn half_size_of_label(&self, text: &str) -> Vec2 {
        let half_width_points = text.chars().count() as f32 * HALF_LETTER_POINTS + 4.0;
        vec2(half_width_points, 8.0) * self.px_from_points(1.0)
    }
}
