//! Helpers that the unit tests share.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

use crate::collision::Circle;
use crate::collision::tiles::{Cell, CellGrid, Terrain};
use crate::math::{Vec2, ivec2, vec2};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn circle(x: f32, y: f32, radius: f32) -> Circle {
    Circle { centre: vec2(x, y), radius }
}

/// A map of 16 px cells, drawn as it would be saved.
pub fn terrain(rows: &[impl AsRef<str>]) -> Terrain {
    let mut cells = CellGrid::new(rows[0].as_ref().len(), rows.len()).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.as_ref().chars()) {
            cells.set(ivec2(x, y), Cell::from_symbol(symbol).unwrap());
        }
    }
    Terrain::new(cells, Vec2::splat(16.0))
}

pub fn example_files() -> Vec<PathBuf> {
    let folders = ["patterns", "patterns/weapons", "maps"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}
