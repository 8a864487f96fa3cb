//! A list of figures, drawn in world coordinates and kept in screen coordinates.
//!
//! Pen widths, arrowheads and labels are in screen points, so they stay legible at any zoom.

use std::sync::Arc;

use super::View;
use super::art::Bitmap;
use super::palette::{CLEAR, Ink, LABEL_BACKING};
use crate::collision::Capsule;
use crate::collision::tiles::Flip;
use crate::math::{Aabb, IVec2, Vec2, direction, vec2};

const DASH_POINTS: f32 = 4.0;
const MAX_LABELS: usize = 60;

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

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// Snapped to pixels, so that neighbours leave no seam.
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
    /// Convex, and clockwise on screen.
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
    /// Rows of `columns` points, each joined to the next row. Colours are premultiplied, and blend between points.
    Strip {
        vertices: Vec<(Vec2, [u8; 4])>,
        columns: usize,
    },
    /// Snapped to pixels, and never smoothed when enlarged. The tint is premultiplied.
    Tiles {
        bitmap: Arc<Bitmap>,
        tint: [u8; 4],
        quads: Vec<Quad>,
    },
}

/// The corners of a strip's triangles.
pub fn strip_triangles(vertices: usize, columns: usize) -> impl Iterator<Item = [usize; 3]> {
    let quads = (0..vertices - columns).filter(move |at| at % columns + 1 < columns);
    quads.flat_map(move |at| [[at, at + 1, at + columns], [at + 1, at + columns + 1, at + columns]])
}

/// A part of a bitmap, and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub area: Aabb,
    pub corner: IVec2,
    pub texels: IVec2,
    pub flip: Flip,
}

impl Quad {
    /// Where in its part of the bitmap a point of its area lies. Both run from 0 to 1.
    pub fn source_of(&self, point: Vec2) -> Vec2 {
        let along = |part: f32, flip: Flip| if self.flip.has(flip) { 1.0 - part } else { part };
        let x = along(point.x, Flip::HORIZONTAL);
        let y = along(point.y, Flip::VERTICAL);
        if self.flip.has(Flip::DIAGONAL) { vec2(y, x) } else { vec2(x, y) }
    }
}

#[derive(Debug)]
pub struct Sketch {
    pub view: View,
    pub figures: Vec<Figure>,
    labels: Vec<Aabb>,
}

impl Sketch {
    pub const TEXT_POINTS: f32 = 12.0;

    pub fn new(view: View) -> Self {
        Self { view, figures: Vec::new(), labels: Vec::new() }
    }

    /// A length on screen, in world pixels.
    pub fn points(&self, points: f32) -> f32 {
        points / self.view.zoom
    }

    fn sees(&self, area: Aabb) -> bool {
        self.view.visible().grown(self.points(8.0)).overlaps(area)
    }

    pub fn rect(&mut self, area: Aabb, fill: Ink, pen: Pen) {
        if self.sees(area) {
            let [min, max] = [area.min, area.max].map(|corner| self.view.screen_from_world(corner));
            let limit = self.view.viewport.grown(8.0);
            let area =
                Aabb { min: min.clamp(limit.min, limit.max), max: max.clamp(limit.min, limit.max) };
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
        self.circle(centre, self.points(radius_points), fill, Pen::NONE);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, fill: Ink, pen: Pen) {
        let corners: Vec<Vec2> =
            corners.into_iter().map(|corner| self.view.screen_from_world(corner)).collect();
        let bounds = corners
            .iter()
            .fold(Aabb::NOTHING, |bounds, &corner| bounds.union(Aabb::between(corner, corner)));
        if bounds.overlaps(self.view.viewport) {
            self.figures.push(Figure::Polygon { corners, fill, pen });
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        if self.sees(Aabb::between(from, to)) {
            self.figures.push(Figure::Line {
                ends: [from, to].map(|end| self.view.screen_from_world(end)),
                pen,
            });
        }
    }

    pub fn strip(&mut self, vertices: impl Iterator<Item = (Vec2, [u8; 4])>, columns: usize) {
        let vertices =
            vertices.map(|(point, rgba)| (self.view.screen_from_world(point), rgba)).collect();
        self.figures.push(Figure::Strip { vertices, columns });
    }

    pub fn capsule(&mut self, Capsule { ends: [from, to], radius }: Capsule, fill: Ink, pen: Pen) {
        let side = (to - from).normalize_or(Vec2::X).perp() * radius;
        let cap = |centre: Vec2, start: Vec2| {
            (0..=8).map(move |wedge| centre + direction(22.5 * wedge as f32).rotate(start))
        };
        self.polygon(cap(from, side).chain(cap(to, -side)), fill, pen);
    }

    pub fn dashed_line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let dashes = (from.distance(to) / self.points(2.0 * DASH_POINTS)).ceil().clamp(1.0, 400.0);
        for dash in 0..dashes as u32 {
            let along = |part: f32| from.lerp(to, (dash as f32 + part) / dashes);
            self.line(along(0.0), along(0.6), pen);
        }
    }

    pub fn dashed_circle(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        let dashes = (std::f32::consts::TAU * radius / self.points(2.0 * DASH_POINTS))
            .round()
            .clamp(6.0, 200.0);
        for dash in 0..dashes as u32 {
            let around =
                |part: f32| centre + direction(360.0 * (dash as f32 + part) / dashes) * radius;
            self.line(around(0.0), around(0.6), pen);
        }
    }

    pub fn dashed_rect(&mut self, Aabb { min, max }: Aabb, pen: Pen) {
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
        corners.windows(2).for_each(|side| self.dashed_line(side[0], side[1], pen));
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let head = (to - from).clamp_length_max(self.points(7.0));
        self.line(from, to - head * 0.8, pen);
        self.polygon(
            [to, to - head + head.perp() * 0.55, to - head - head.perp() * 0.55],
            pen.ink,
            Pen::NONE,
        );
    }

    pub fn cross(&mut self, centre: Vec2, radius_points: f32, pen: Pen) {
        for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * self.points(radius_points)) {
            self.line(centre - arm, centre + arm, pen);
        }
    }

    pub fn text(&mut self, centre: Vec2, text: String, ink: Ink) {
        if self.sees(Aabb::between(centre, centre)) {
            self.figures.push(Figure::Text {
                centre: self.view.screen_from_world(centre),
                text,
                ink,
            });
        }
    }

    /// Text on a backing, set off from `anchor` in the direction `away`. It is left out if it
    /// would cover an earlier label, so crowded labels thin out.
    pub fn label(&mut self, anchor: Vec2, away: Vec2, text: String, ink: Ink) {
        let half_size = vec2(text.chars().count() as f32 * 3.1 + 4.0, 8.0) * self.points(1.0);
        let visible = self.view.visible();
        let centre = (anchor + away * (half_size + self.points(5.0)))
            .max(visible.min + half_size)
            .min(visible.max - half_size);
        let area = Aabb::around(centre, half_size);
        let is_free =
            self.labels.len() < MAX_LABELS && !self.labels.iter().any(|label| label.overlaps(area));
        if is_free && visible.contains(anchor) {
            self.labels.push(area);
            self.rect(area, LABEL_BACKING.faded(f32::from(ink.0[3]) / 255.0), Pen::NONE);
            self.text(centre, text, ink);
        }
    }
}
