//! Art layers and their groups. The simulation never reads them.

use super::entity::{NAME, PROPERTIES};
use super::{Link, Property, Rule, TerrainLayer, Tiles};
use crate::collision::tiles::Flip;
use crate::schema::{Field, NameKind, choice, record};
use crate::value::Colour;

const OPACITY: Field = Field::new("Opacity").number("×", 0.0, 1.0, 0.005);
const PARALLAX: Field = Field::new("Parallax").number("×", -100.0, 100.0, 0.005);

record! {
    /// A grid of tiles, or an image. Later layers are drawn over earlier ones.
    pub struct Layer {
        /// What it is called.
        name: String = String::new() => NAME.defines(NameKind::Layer).section("Layer"),
        /// One image, drawn under any tiles, with its top left corner at the layer's offset.
        image: Link = Link::default() => Field::new("Image").refers_to(NameKind::Image).since(2),
        /// The size of one of that image's pixels.
        image_scale: f32 = 1.0 => Field::new("Image scale").number("×", 0.01, 100.0, 0.005).since(2),
        /// Whether it is drawn.
        visible: bool = true => Field::new("Visible"),
        /// The editor's tools leave it alone.
        locked: bool = false => Field::new("Locked"),
        /// From clear to solid.
        opacity: f32 = 1.0 => OPACITY,
        /// Multiplies its colours.
        tint: Option<Colour> = None => Field::new("Tint").optional("none", 0.0),
        /// It is drawn over the player and bullets.
        in_front: bool = false => Field::new("In front"),
        /// The group that it is hidden, locked, faded and moved with.
        group: Option<String> = None => Field::new("Group").refers_to(NameKind::Group).optional("none", 0.0).since(2),
        /// How fast it passes as the camera moves. With 1 it lies on the map, with less it seems further away, and with 0 it keeps still on the screen.
        parallax: [f32; 2] = [1.0, 1.0] => PARALLAX.section("Movement").since(2),
        /// How it moves by itself, also while a boss holds the scroll.
        drift: [f32; 2] = [0.0, 0.0] => Field::new("Drift").speed().signed().since(2),
        /// Its image, or all that is painted on it, repeats to the left and to the right.
        repeats_x: bool = false => Field::new("Repeat across").since(2),
        /// It repeats upward and downward.
        repeats_y: bool = false => Field::new("Repeat down").since(2),
        /// Terrains are painted on it, and choose their own tiles.
        terrain: Option<TerrainLayer> = None => Field::new("Terrains").optional("tiles by hand only", 0.0).section("Auto-tiling").since(2),
        /// Where nothing is painted on it, it shows the collision grid in the tiles of this tileset.
        dressed_by: Option<String> = None => Field::new("From a block").refers_to(NameKind::Tileset).optional("none", 0.0),
        /// The width and height of its cells. A layer that shows the collision grid always has the map's.
        cell_size: Option<[f32; 2]> = None => Field::new("Cell size").number("px", 1.0, 1024.0, 0.1).optional("the map's", 16.0).section("Grid"),
        /// Shifts the whole layer.
        offset: [f32; 2] = [0.0, 0.0] => Field::new("Offset").position(),
        /// Which tile lies on top where large ones overlap.
        order: DrawOrder = DrawOrder::RightDown => Field::new("Draw order"),
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES.section("For the game"),
        /// A string for each row.
        tiles: Tiles = Tiles::default() => Field::new("Tiles").hidden(),
    }
}

record! {
    /// Settings that several layers share, on top of their own.
    pub struct LayerGroup {
        /// What its layers call it.
        name: String = String::new() => NAME.defines(NameKind::Group).section("Group"),
        /// Whether its layers are drawn.
        visible: bool = true => Field::new("Visible"),
        /// The editor's tools leave its layers alone.
        locked: bool = false => Field::new("Locked"),
        /// Multiplies the opacity of its layers.
        opacity: f32 = 1.0 => OPACITY,
        /// Multiplies the parallax of its layers.
        parallax: [f32; 2] = [1.0, 1.0] => PARALLAX,
    }
}

impl Layer {
    /// Whether any of its tiles are chosen for it.
    pub fn is_auto_tiled(&self) -> bool {
        self.dressed_by.is_some() || self.terrain.is_some()
    }

    /// Whether it shows the collision grid wherever nothing is painted on it.
    pub fn dresses_collision(&self) -> bool {
        self.dressed_by.is_some()
            || self.terrain.as_ref().is_some_and(|terrain| terrain.walls.is_some())
    }

    /// Whether its rules read the terrains of another layer.
    pub fn follows_another(&self) -> bool {
        self.terrain.as_ref().is_some_and(|terrain| terrain.follows.is_some())
    }

    pub fn rules(&self) -> &[Rule] {
        self.terrain.as_ref().map_or(&[], |terrain| &terrain.rules)
    }

    /// The number of its cells that take memory.
    pub fn stored_cells(&self) -> usize {
        let terrain_cells =
            self.terrain.as_ref().map_or(0, |terrain| terrain.cells.0.stored_cells());
        // A terrain takes a quarter of the room of a tile.
        self.tiles.0.stored_cells() + terrain_cells / 4
    }
}

choice! {
    /// The order in which a layer's tiles are drawn, row by row.
    #[derive(Copy)]
    pub enum DrawOrder {
        /// From the top left.
        RightDown => Field::new("Right, then down"),
        /// From the bottom left.
        RightUp => Field::new("Right, then up"),
        /// From the top right.
        LeftDown => Field::new("Left, then down"),
        /// From the bottom right.
        LeftUp => Field::new("Left, then up"),
    }
}

impl DrawOrder {
    /// The flip that takes a place in reading order to the one that is drawn in its turn.
    pub fn flip(self) -> Flip {
        match self {
            Self::RightDown => Flip::NONE,
            Self::RightUp => Flip::VERTICAL,
            Self::LeftDown => Flip::HORIZONTAL,
            Self::LeftUp => Flip::HORIZONTAL.then(Flip::VERTICAL),
        }
    }
}
