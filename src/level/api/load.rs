//! Loading a level.

use std::path::Path;

use crate::file::{Disk, Error, NoFiles, Source};
use crate::level::Level;
use crate::map::PlayerMover;

impl Level {
    /// Reads an export, a pattern, a map or a project, and the files that it links to. A room of a
    /// project plays alone.
    ///
    /// # Errors
    /// If a file cannot be read or has a mistake. The error gives its place and cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Source::read(path.as_ref())?, &mut Disk)
    }

    /// Reads an export or a pattern from memory, as from `include_bytes!`.
    ///
    /// # Errors
    /// If it has a mistake, or is a map that links to pattern files.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(&Source::decode(None, bytes)?, &mut NoFiles)
    }

    /// Whether the player is a hero who runs and jumps, rather than a ship.
    pub fn is_platformer(&self) -> bool {
        matches!(self.map().player.mover, PlayerMover::Platformer(_))
    }

    /// The width and height of the map, or of a pattern's arena, in pixels. Its top left corner is
    /// the origin.
    pub fn size(&self) -> [f32; 2] {
        self.collision_map().bounds.size().into()
    }
}
