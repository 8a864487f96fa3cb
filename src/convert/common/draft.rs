//! A foreign map as its importer leaves it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::collision_sources::CollisionSource;
use super::notes::Notes;
use crate::file::beside;
use crate::map::{Datum, Link, Map};
use crate::math::Vec2;
use crate::schema::Field;

/// Coordinates in foreign files are clamped to this, so that sums of them fit an `i32`.
pub const MAX_COORDINATE: f32 = 1e7;
/// The size that a file claims for an image is clamped to this.
pub const MAX_CLAIMED_IMAGE_PX: i32 = 1 << 20;
/// The size, margin and spacing of a tileset's tiles are clamped to this.
pub const MAX_TILE_PX: f32 = 8192.0;
/// A map's cells may have at most this many pixels a side.
pub const MAX_CELL_PX: f32 = 1024.0;

/// What the importer of a map has found. The map has no collision or player yet, unless it is one of
/// Curtainfire's own exports.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub map: Map,
    pub collision_sources: Vec<CollisionSource>,
    /// Whether it was exported by Curtainfire, so that nothing needs guessing.
    pub is_own_export: bool,
    /// Its top left corner in its world.
    pub position: Vec2,
    /// Where the middle of the camera is when the layers that have parallax lie at rest, if the file says.
    pub parallax_centre: Option<Vec2>,
    /// The tilesets, templates, levels and images that the foreign files name.
    pub used_files: BTreeSet<PathBuf>,
    pub notes: Notes,
}

/// Links to the image at a path that is written in the file `from`. An empty path is no link.
pub fn image_link(from: &Path, written: &str) -> Link {
    if written.is_empty() { Link::None } else { Link::to_file(&beside(from, written)) }
}

/// The path of a file as the value of a property, given the file `from` in which it is written.
pub fn file_datum(from: &Path, written: &str) -> Datum {
    Datum::File(image_link(from, written))
}

/// A size of a picture or an entity, within what its field allows.
pub fn limited_size(size_px: Vec2) -> Vec2 {
    size_px.abs().clamp(Vec2::ONE, Vec2::splat(Field::MAX_LENGTH_PX))
}
