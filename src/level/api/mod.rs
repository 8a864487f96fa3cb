//! What a game can ask of a [`Level`](super::Level).

mod cells;
mod load;
mod patterns;
mod placed;
mod rooms;
mod sheets;
mod tile_layers;
#[cfg(feature = "hot-reload")]
mod watcher;

pub use patterns::Parameter;
pub use placed::{Placed, PlacedKind, PropertyValue};
pub use sheets::SpriteSheet;
pub use tile_layers::{ArtLayer, ArtTerrain, ArtTile};
#[cfg(feature = "hot-reload")]
pub use watcher::Watcher;
