//! The names and numbers that the reader and the writer must agree on.

use crate::map::DrawOrder;

/// The property that holds, as RON, what Tiled has no place for.
pub const OWN_PROPERTY: &str = "curtainfire";
/// What a designer's property of that name is called in an export.
pub const DISPLACED_PROPERTY: &str = "curtainfire (the designer's)";
/// The name of the tileset in which the pictures of entities are exported.
pub const PICTURES_NAME: &str = "Curtainfire pictures";
/// The name of the layer and the tileset in which the collision grid is exported.
pub const COLLISION_NAME: &str = "Curtainfire collision";
/// The class of the object that marks the player's start in an export.
pub const PLAYER_CLASS: &str = "Player";

/// The bits of a global tile id that number the tile.
pub const TILE_ID_MASK: u32 = 0x0fff_ffff;
/// The top three bits of a global tile id are its flips, in the order of ours.
pub const FLIP_SHIFT: u32 = 29;

/// Returns the `renderorder` for an order of drawing.
pub fn name_of_order(order: DrawOrder) -> &'static str {
    match order {
        DrawOrder::RightDown => "right-down",
        DrawOrder::RightUp => "right-up",
        DrawOrder::LeftDown => "left-down",
        DrawOrder::LeftUp => "left-up",
    }
}

/// Reads a `renderorder`. An unknown one is Tiled's default.
pub fn order_called(name: &str) -> DrawOrder {
    [DrawOrder::RightUp, DrawOrder::LeftDown, DrawOrder::LeftUp]
        .into_iter()
        .find(|&order| name_of_order(order) == name)
        .unwrap_or(DrawOrder::RightDown)
}

/// The property of an exported layer that only shows what another layer's terrains give.
pub const GENERATED_PROPERTY: &str = "curtainfire generated";
