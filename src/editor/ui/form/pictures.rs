//! Small pictures of shapes, hulls, motions and layouts. The simulation itself draws the last two.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use egui::{Rect, Ui};

use crate::draw::draw_path;
use crate::editor::ui::render::{from_rect, paint_bullet, paint_swatch};
use crate::level::Level;
use crate::map::{EnemyType, Hull};
use crate::math::{Aabb, Vec2};
use crate::pattern::{Layout, Motion, Shape};
use crate::scene::hulls::draw_hull;
use crate::scene::{Pen, Sketch, palette};
use crate::schema::{Choice, Field};
use crate::sim::{Input, World};
use crate::value::Colour;

/// An emitter for each motion that shows it well, as a file has it.
const MOTIONS: [(&str, &str); 10] = [
    ("Drawn", "speed: 3.6, bullet: (motion: Drawn())"),
    ("Straight", "aim: Fixed(0)"),
    ("Spiral", "aim: Fixed(0), speed: 0.3, bullet: (motion: Spiral(turn: 7), acceleration: 0.04)"),
    ("Parabola", "aim: Fixed(-70), bullet: (motion: Parabola(gravity: 0.04))"),
    ("Wave", "aim: Fixed(0), speed: 1, bullet: (motion: Wave(width: 20, period: 45))"),
    ("Orbit", "aim: Fixed(0), speed: 0.6, bullet: (motion: Orbit(radius: 18, rate: 10))"),
    ("Homing", "aim: Fixed(-30), bullet: (motion: Homing(turn: 3))"),
    ("Rose", "speed: 0, bullet: (motion: Rose(n: 3, d: 1, rate: 2))"),
    (
        "Lissajous",
        "speed: 0, bullet: (motion: Lissajous(a: 2, b: 1, along: 20, across: 30, phase: 0, rate: 4))",
    ),
    (
        "Formula",
        r#"aim: Fixed(0), speed: 0.7, bullet: (motion: Formula(x: 0, y: "30 * sin(t * 20) * (1 - t / 95)"))"#,
    ),
];
/// The layouts of a volley that shows each layout well.
const LAYOUTS: [(&str, &str); 11] = [
    ("Drawn", "Drawn(count: 30)"),
    ("Fan", "Fan(count: 5, arc: 80)"),
    ("Ring", "Ring()"),
    ("Stack", "Stack(count: 4, speed_step: 1.5)"),
    ("Line", "Line(count: 5, length: 60)"),
    ("Scatter", "Scatter(count: 14, arc: 80, extra_speed: 4)"),
    ("Polygon", "Polygon(count: 40, dent: 0.5)"),
    ("Rose", "Rose(count: 70)"),
    ("Lissajous", "Lissajous(count: 70)"),
    ("Formula", "Formula(count: 36)"),
    ("Mirror", "Fan(count: 2, arc: 70), Stack(count: 3, speed_step: 1.2)"),
];
const MOTION_FRAMES: usize = 91;
const LAYOUT_FRAMES: usize = 20;

/// The points of each picture, by its variant's key. The first is the muzzle, or the start.
type Traces = BTreeMap<&'static str, Vec<Vec2>>;

static MOTION_TRACES: LazyLock<Traces> = LazyLock::new(|| {
    let trace =
        |(key, emitter): (&'static str, &str)| (key, play_volley(emitter, MOTION_FRAMES).concat());
    MOTIONS.into_iter().map(trace).collect()
});

static LAYOUT_TRACES: LazyLock<Traces> = LazyLock::new(|| {
    let trace = |(key, layouts): (&'static str, &str)| {
        let mut frames = play_volley(&format!("layouts: [{layouts}]"), LAYOUT_FRAMES);
        (key, [vec![MUZZLE], frames.pop().unwrap_or_default()].concat())
    };
    LAYOUTS.into_iter().map(trace).collect()
});

const MUZZLE: Vec2 = Vec2::splat(500.0);

/// Returns where the bullets of an emitter's one volley are on each frame.
fn play_volley(emitter: &str, frames: usize) -> Vec<Vec<Vec2>> {
    let Vec2 { x, y } = MUZZLE;
    let text = format!(
        "Pattern(stage: (size: (1000, 1000), enemy: ({x}, {y}), player: (400, 900)), emitters: [(timing: (volleys: 1), {emitter})])"
    );
    let mut world =
        World::new(&Level::from_bytes(text.as_bytes()).expect("the pictures are tested"));
    let next_frame = |_| {
        world.step(Input::default());
        world.bullets().map(|bullet| bullet.position().into()).collect()
    };
    (0..frames).map(next_frame).collect()
}

/// A kind of choice whose variants have pictures.
pub enum Pictures {
    Shapes,
    Hulls,
    Motions,
    Layouts,
}

impl Pictures {
    /// Returns the kind that has these variants, if any does.
    pub fn of(variants: &[Field]) -> Option<Self> {
        let kinds = [
            (Shape::Orb.variants(), Self::Shapes),
            (Hull::Drone.variants(), Self::Hulls),
            (Motion::Straight.variants(), Self::Motions),
            (Layout::Mirror.variants(), Self::Layouts),
        ];
        kinds.into_iter().find(|(own, _)| *own == variants).map(|(_, kind)| kind)
    }

    pub fn paint(&self, ui: &Ui, rect: Rect, variant: &Field) {
        let area = from_rect(rect);
        let side = area.size().x;
        paint_swatch(ui.painter(), rect, |sketch| match self {
            Self::Shapes => {}
            Self::Hulls => {
                let mut kind = EnemyType { radius: side * 0.3, ..EnemyType::default() };
                kind.hull.select(variant.key);
                draw_hull(&kind, area.centre(), Vec2::ZERO, 0, 1.0, sketch);
            }
            Self::Motions => draw_motion(&fitted(&MOTION_TRACES, variant, area), side, sketch),
            Self::Layouts => draw_layout(&fitted(&LAYOUT_TRACES, variant, area), side, sketch),
        });
        if let Self::Shapes = self {
            let mut shape = Shape::Orb;
            shape.select(variant.key);
            paint_bullet(ui.painter(), rect, shape, Colour::CYAN);
        }
    }
}

/// Returns the points of a variant's picture, moved and scaled to fill most of `area`.
fn fitted(traces: &Traces, variant: &Field, area: Aabb) -> Vec<Vec2> {
    let points = traces.get(variant.key).map_or(&[][..], Vec::as_slice);
    let bounds =
        points.iter().map(|&point| Aabb::between(point, point)).fold(Aabb::NOTHING, Aabb::union);
    let scale = 0.76 * area.size().x / bounds.size().max_element();
    points.iter().map(|&point| area.centre() + (point - bounds.centre()) * scale).collect()
}

fn draw_motion(points: &[Vec2], side: f32, sketch: &mut Sketch) {
    // egui draws nothing of a line that is much shorter than a pixel.
    let mut points = points.to_vec();
    points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
    draw_path(&points, 1.0, sketch);
    if let Some(&bullet) = points.last() {
        sketch.dot(bullet, 1.0 + side * 0.035, palette::PLAYER);
    }
}

fn draw_layout(points: &[Vec2], side: f32, sketch: &mut Sketch) {
    let Some((&muzzle, bullets)) = points.split_first() else { return };
    sketch.cross(muzzle, side * 0.04, Pen::new(1.0, palette::PATH.faded(0.6)));
    let radius = side * if bullets.len() > 20 { 0.02 } else { 0.04 };
    for &bullet in bullets {
        sketch.dot(bullet, radius, palette::PLAYER);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_motion_and_layout_has_a_picture_of_its_own() {
        for (variants, traces) in [
            (Motion::Straight.variants(), &MOTION_TRACES),
            (Layout::Mirror.variants(), &LAYOUT_TRACES),
        ] {
            for (index, variant) in variants.iter().enumerate() {
                let trace = &traces[variant.key];
                assert!(trace.len() > 3, "{}", variant.key);
                assert!(variants[..index].iter().all(|other| traces[other.key] != *trace));
            }
        }
    }
}
