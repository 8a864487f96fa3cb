//! The nodes of the graph that the search builds.

use super::manoeuvre::Stance;
use super::traveller::Traveller;
use super::{Cost, Visit};
use crate::math::{IVec2, vec2};
use crate::sim::Flags;

/// The hero stands in the cell that is this far above the soles of its feet.
const ANKLE_PX: f32 = 0.01;

/// What two arrivals must share to count as one foothold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FootholdKey {
    room: usize,
    /// The moving block that the hero stands on. The cell is then measured from its corner.
    block: Option<usize>,
    cell: IVec2,
    stance: Stance,
    air_jumps_used: u32,
    can_dash: bool,
    flags: Flags,
}

impl FootholdKey {
    pub fn of(traveller: &Traveller, stance: Stance) -> Self {
        let block = traveller.ridden_block();
        let mut point = traveller.hero.centre();
        if let Some(index) = block {
            point -= traveller.walls.blocks[index].last_move.to.bounds().min;
        }
        let agility = traveller.hero.agility();
        Self {
            room: traveller.level.room_index(),
            block,
            cell: traveller.walls.collision_map.cell_at(point),
            stance,
            air_jumps_used: if traveller.is_in_air() { agility.air_jumps_used } else { 0 },
            can_dash: !traveller.is_in_air() || agility.is_dash_ready(),
            flags: traveller.flags.clone(),
        }
    }
}

/// A state from which the hero can begin a manoeuvre, and what its manoeuvres lead to.
pub(super) struct Foothold {
    /// The state of its quickest arrival, until it has been explored.
    pub traveller: Option<Box<Traveller>>,
    pub stance: Stance,
    pub room: usize,
    /// The cell that the hero's feet are in.
    pub cell: IVec2,
    /// The quickest way here. The start has none.
    pub visit: Option<Visit>,
    /// The footholds that have a manoeuvre which ends here.
    pub sources: Vec<u32>,
    /// Whether a manoeuvre from here touches an exit that ends the game.
    pub reaches_exit: bool,
    /// Whether a manoeuvre from here touches a checkpoint, or this is the first foothold in a room.
    pub reaches_checkpoint: bool,
    /// Whether the hero can die from here, and so start again.
    pub can_respawn: bool,
}

impl Foothold {
    pub fn new(traveller: &Traveller, stance: Stance, visit: Option<Visit>) -> Self {
        let body = traveller.body();
        Self {
            traveller: Some(Box::new(traveller.clone())),
            stance,
            room: traveller.level.room_index(),
            cell: traveller
                .walls
                .collision_map
                .cell_at(vec2(body.centre().x, body.max.y - ANKLE_PX)),
            visit,
            sources: Vec::new(),
            reaches_exit: false,
            reaches_checkpoint: false,
            can_respawn: false,
        }
    }

    /// What it takes to get here from the start.
    pub fn cost(&self) -> Cost {
        self.visit.map_or(Cost::default(), |visit| visit.cost)
    }
}
