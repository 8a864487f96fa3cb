//! Helpers that the unit tests share.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

use crate::collision::Circle;
use crate::collision::tiles::{Cell, CellGrid, Terrain};
use crate::math::{Vec2, ivec2, vec2};

/// Configures proptest to try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn circle(x: f32, y: f32, radius: f32) -> Circle {
    Circle { centre: vec2(x, y), radius }
}

/// Makes a terrain of 16 px cells from rows of symbols, as a map saves them.
pub fn terrain(rows: &[impl AsRef<str>]) -> Terrain {
    let mut cells = CellGrid::new(rows[0].as_ref().len(), rows.len()).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.as_ref().chars()) {
            cells.set(ivec2(x, y), Cell::from_symbol(symbol).unwrap());
        }
    }
    Terrain::new(cells, Vec2::splat(16.0))
}

/// Lists the example patterns, weapons and maps.
pub fn example_files() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    for folder in ["patterns", "patterns/weapons", "maps"] {
        let paths = root.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        files.extend(paths.filter(|path| path.is_file()));
    }
    files
}
