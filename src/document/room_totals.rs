//! The limits on all the rooms of a project together.
//!
//! Each room is within the limits of a map, but a thousand of those would not fit in memory, and every
//! one of them gets a copy of what the project shares.

use super::{Document, Project};
use crate::map::{Layer, Map};
use crate::schema::{Reflect, weight_in_entries};

const MAX_GRID_BYTES: usize = 512 << 20;
/// The limit on the rooms' own entries, and another as large on their copies of shared ones.
pub(super) const MAX_ENTRIES: usize = 2_000_000;
/// A compiled emitter takes some 6 kB.
const MAX_EMITTERS: usize = 150_000;
const TILE_BYTES: usize = 4;

/// The size of the rooms that have been read so far.
#[derive(Default)]
pub struct RoomTotals {
    grid_bytes: usize,
    entries: usize,
    emitters: usize,
}

impl RoomTotals {
    /// Refuses a document that is opened alone, if it would pass a limit with its copies of what
    /// its project shares.
    pub fn check_alone(document: &Document, project: &Project) -> Result<(), &'static str> {
        let mut totals = Self::default();
        if let Some(map) = document.map() {
            totals.add(map, project.styles.len());
        }
        totals.check()
    }

    /// Counts a room that has not been filled yet. Each of its patterns will get the project's styles.
    pub fn add(&mut self, map: &Map, shared_styles: usize) {
        let tiles: usize = map.layers.iter().map(Layer::stored_cells).sum();
        self.grid_bytes += tiles * TILE_BYTES + map.cells.size().element_product() as usize;
        self.entries += weight_in_entries(map.node()) + map.patterns.len() * shared_styles;
    }

    /// Counts the emitters that have been compiled for a room. Each room compiles all the patterns that it uses.
    pub fn add_emitters(&mut self, count: usize) {
        self.emitters += count;
    }

    /// Says which limit has been passed, if any. No further room should be read then.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.grid_bytes > MAX_GRID_BYTES {
            return Err(
                "the rooms of a project may have at most 512 MiB of cells and tiles together",
            );
        }
        if self.entries > MAX_ENTRIES {
            return Err("the rooms of a project may have at most 2,000,000 entries together");
        }
        if self.emitters > MAX_EMITTERS {
            return Err("the rooms of a project may use at most 150,000 emitters together");
        }
        Ok(())
    }
}
