//! What new documents start with.

use lucide_icons::Icon;

use crate::collision::tiles::{Cell, CellGrid};
use crate::document::Document;
use crate::editor::support::example_project::ExampleProject;
use crate::editor::support::examples;
use crate::map::{Camera, Hero, Map, OnHit, PlayerMover, Scrolling};
use crate::math::{IVec2, ivec2};
use crate::pattern::Pattern;

/// A room fills a screen of 16 by 9.
const ROOM_CELLS: IVec2 = ivec2(30, 17);
/// At the default speed, a stage scrolls for a minute.
const STAGE_CELLS: IVec2 = ivec2(30, 265);

/// What a new document is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Pattern,
    Weapon,
    Stage,
    PlatformerRoom,
    TopDownRoom,
    World,
    Shooter,
    Example(ExampleProject),
}

impl Template {
    pub const ALL: [Self; 9] = [
        Self::Pattern,
        Self::Weapon,
        Self::Stage,
        Self::PlatformerRoom,
        Self::TopDownRoom,
        Self::World,
        Self::Shooter,
        Self::Example(ExampleProject::Caverns),
        Self::Example(ExampleProject::Armada),
    ];

    pub fn name_icon_and_help(self) -> (&'static str, Icon, &'static str) {
        match self {
            Self::Pattern => ("Pattern", Icon::Sparkles, "What an enemy fires. It starts empty."),
            Self::Weapon => {
                ("Weapon", Icon::Crosshair, "What the player fires. It starts with one gun.")
            }
            Self::Stage => (
                "Scrolling stage",
                Icon::Rocket,
                "A minute of scrolling, with a ship that fires upward.",
            ),
            Self::PlatformerRoom => (
                "Platformer room",
                Icon::PersonStanding,
                "Four walls, and a hero who runs, jumps and fires forward.",
            ),
            Self::TopDownRoom => (
                "Top-down room",
                Icon::Map,
                "Four walls seen from above, and a ship that fires upward.",
            ),
            Self::World => (
                "Platformer project",
                Icon::Globe,
                "Rooms that join at their edges, and share a hero and enemies.",
            ),
            Self::Shooter => (
                "Shooter project",
                Icon::ListOrdered,
                "Stages that follow one another, and share a ship and enemies.",
            ),
            Self::Example(ExampleProject::Armada) => (
                "Example shooter",
                Icon::BookOpen,
                "A copy of Armada, a game of two stages to play and change.",
            ),
            Self::Example(ExampleProject::Caverns) => (
                "Example platformer",
                Icon::BookOpen,
                "A copy of Caverns, a finished world to play and change.",
            ),
        }
    }

    /// Whether it makes several files, and so must be told where.
    pub fn is_project(self) -> bool {
        matches!(self, Self::World | Self::Shooter | Self::Example(_))
    }

    /// The document, or for a project its first room.
    pub fn document(self) -> Document {
        match self {
            Self::Pattern => Document::Pattern(Box::default()),
            Self::Weapon => Document::Pattern(Box::new(weapon("vulcan"))),
            Self::Stage | Self::Shooter => Document::Map(Box::new(stage())),
            Self::PlatformerRoom | Self::World | Self::Example(_) => {
                Document::Map(Box::new(platformer_room()))
            }
            Self::TopDownRoom => Document::Map(Box::new(top_down_room())),
        }
    }
}

/// Returns a copy of an example weapon, without its name and notes.
fn weapon(example: &str) -> Pattern {
    let pattern = examples::named(example).document.pattern(None).cloned().unwrap_or_default();
    Pattern { name: String::new(), notes: String::new(), ..pattern }
}

/// Makes a map whose player starts in the middle, this many cells above its bottom edge.
fn armed_map(cells: CellGrid, weapon_example: &str, start_height_cells: f32) -> Map {
    let mut map = Map { cells, ..Map::default() };
    let bounds = map.bounds();
    map.player.position = [bounds.centre().x, bounds.max.y - start_height_cells * map.cell_size[1]];
    map.player.weapon = map.embed("weapon", weapon(weapon_example));
    map
}

fn walled_room() -> CellGrid {
    let mut cells = CellGrid::empty(ROOM_CELLS);
    for y in 0..ROOM_CELLS.y {
        for x in 0..ROOM_CELLS.x {
            if x == 0 || y == 0 || x == ROOM_CELLS.x - 1 || y == ROOM_CELLS.y - 1 {
                cells.set(ivec2(x, y), Cell::Solid);
            }
        }
    }
    cells
}

fn stage() -> Map {
    let map = armed_map(CellGrid::empty(STAGE_CELLS), "vulcan", 5.0);
    Map { camera: Camera::Scrolling(Scrolling::default()), ..map }
}

fn top_down_room() -> Map {
    armed_map(walled_room(), "vulcan", 4.0)
}

fn platformer_room() -> Map {
    let hero = Hero::default();
    // The hero stands on the floor, which is one cell thick.
    let mut map = armed_map(walled_room(), "blaster", 1.0 + hero.size[1] / 2.0);
    map.player.position[0] = 3.5 * map.cell_size[0];
    map.player.mover = PlayerMover::Platformer(hero);
    map.player.on_hit = OnHit::Respawn;
    map.player.radius = 5.0;
    map.player.pickup_radius = 13.0;
    map
}
