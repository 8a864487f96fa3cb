//! Helpers that the unit tests share.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::collision::Circle;
use crate::collision::tiles::{Cell, CellGrid, CollisionMap};
use crate::math::{Vec2, ivec2, vec2};

/// Configures proptest to try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn circle(x: f32, y: f32, radius: f32) -> Circle {
    Circle { centre: vec2(x, y), radius }
}

/// Makes a collision map of 16 px cells from rows of symbols, as a map saves them.
pub fn collision_map(rows: &[impl AsRef<str>]) -> CollisionMap {
    let mut cells = CellGrid::new(rows[0].as_ref().len(), rows.len()).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.as_ref().chars()) {
            cells.set(ivec2(x, y), Cell::from_symbol(symbol).unwrap());
        }
    }
    CollisionMap::new(cells, Vec2::splat(16.0))
}

/// Lists the example patterns, weapons and maps.
pub fn example_files() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    for folder in ["patterns", "patterns/small", "patterns/weapons", "maps"] {
        let paths = root.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        files.extend(paths.filter(|path| path.is_file()));
    }
    files
}

/// Formulas for paths, which between them have every kind of instruction, and some no finite result.
const PATH_FORMULAS: [&str; 10] = [
    r#""30 * sin(t * 4)""#,
    r#""30 - 30 * cos(t * 4) / 2""#,
    r#""20 * sin(t * 9 + index * 10) + rand * 5 + random(1, speed)""#,
    r#""-(t % 7) ^ 2 + if(t > 9 and not t > 30, 5, sqrt(t))""#,
    r#""clamp(distance / 9, 0, 40) + angle / 30 + (x - y + heading + drift_x + age) / 50""#,
    r#""1 / (t - 12) + tan(t)""#,
    r#""9 * sin(t * t * 1000000)""#,
    r#""t * 100 * sqrt(20 - t + arg1)""#,
    "(random: (-9, 9))",
    "4",
];

/// Generates a motion of any kind, as a file has it.
pub fn any_motion_text() -> impl Strategy<Value = String> {
    let formula = || prop::sample::select(&PATH_FORMULAS[..]);
    let rate = || -40f32..40.0;
    prop_oneof![
        2 => Just("Straight".to_owned()),
        1 => rate().prop_map(|turn| format!("Spiral(turn: {turn})")),
        1 => (0f32..360.0, 0f32..0.3)
            .prop_map(|(towards, gravity)| format!("Parabola(towards: {towards}, gravity: {gravity})")),
        1 => (0f32..10.0, prop::option::weighted(0.8, 0u32..60))
            .prop_map(|(turn, until)| format!("Homing(turn: {turn}, until: {until:?})")),
        1 => (-50f32..50.0, 1u32..90)
            .prop_map(|(width, period)| format!("Wave(width: {width}, period: {period})")),
        1 => rate().prop_map(|rate| format!("Orbit(radius: 20, rate: {rate})")),
        1 => (1u32..=64, 1u32..=64, rate())
            .prop_map(|(n, d, rate)| format!("Rose(n: {n}, d: {d}, rate: {rate})")),
        1 => (0u32..=64, 0u32..9, 0f32..360.0, rate()).prop_map(|(a, b, phase, rate)| {
            format!("Lissajous(a: {a}, b: {b}, phase: {phase}, rate: {rate})")
        }),
        1 => any::<bool>().prop_map(|closed| format!("Drawn(line: (closed: {closed}, points: [(0, 0), (30, 20), (-9, 70)]))")),
        2 => (formula(), formula()).prop_map(|(x, y)| format!("Formula(x: {x}, y: {y})")),
    ]
}
