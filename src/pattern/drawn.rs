//! Lines that are drawn on the canvas, for motions and layouts.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::math::{Joining, Polyline, Vec2, vec2};
use crate::schema::{Field, Node, NodeMut, Reflect, record};

record! {
    /// A line as it looks when it is fired straight down. It turns with the aim.
    pub struct Knots {
        /// It curves through its points. Otherwise they are corners.
        smooth: bool = true => Field::new("Smooth"),
        /// It leads from its last point back to its first.
        closed: bool = false => Field::new("Closed"),
        /// Its points, measured from the muzzle. On the canvas, drag one, drag a + to add one, and
        /// right-click one to remove it.
        points: Vec<[f32; 2]> = Vec::new() => Field::new("Point").length().signed().items(256),
    }
}

/// A line's knots, with the line that has been worked out from them. To the schema it is just the knots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DrawnLine {
    knots: Knots,
    #[serde(skip)]
    traced: OnceLock<Arc<TracedLine>>,
}

/// A drawn line in the frame of a figure, where x is along the heading and y to the right of it.
#[derive(Debug, Default)]
pub struct TracedLine {
    pub polyline: Polyline,
    pub is_closed: bool,
    /// The distance of its furthest point from the origin.
    pub radius_px: f32,
}

impl Knots {
    /// Returns the line through them, once `place` has moved each.
    pub fn polyline(&self, place: impl Fn(Vec2) -> Vec2) -> Polyline {
        let points: Vec<Vec2> = self.points.iter().map(|&point| place(point.into())).collect();
        Polyline::through(&points, Joining { is_smooth: self.smooth, is_closed: self.closed })
    }
}

impl DrawnLine {
    /// Makes a smooth line through these points.
    pub fn new(points: &[[f32; 2]], is_closed: bool) -> Self {
        let knots = Knots { smooth: true, closed: is_closed, points: points.to_vec() };
        Self { knots, traced: OnceLock::new() }
    }

    #[cfg(feature = "editor")]
    pub fn knots(&self) -> &Knots {
        &self.knots
    }

    pub fn knots_mut(&mut self) -> &mut Knots {
        self.traced.take();
        &mut self.knots
    }

    pub fn traced(&self) -> &Arc<TracedLine> {
        self.traced.get_or_init(|| {
            let polyline = self.knots.polyline(|point| vec2(point.y, -point.x));
            let radius_px = polyline.points().map(Vec2::length).fold(0.0, f32::max);
            Arc::new(TracedLine { polyline, is_closed: self.knots.closed, radius_px })
        })
    }
}

impl PartialEq for DrawnLine {
    fn eq(&self, other: &Self) -> bool {
        self.knots == other.knots
    }
}

impl Reflect for DrawnLine {
    fn node(&self) -> Node<'_> {
        self.knots.node()
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        self.knots_mut().node_mut()
    }
}
