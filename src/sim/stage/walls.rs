//! The walls of a level on one frame: its cells, and its blocks where they are now.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::collision::tiles::{BlockBox, BlockMove, CollisionMap};
use crate::level::{BlockInfo, Level};
use crate::math::{StateHash, Vec2};
use crate::sim::flags::Flags;

/// One block while it plays.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BlockState {
    /// Its time on its route.
    pub clock: u32,
    /// Whether it is a wall, as an open door is not.
    pub is_there: bool,
    /// Its last move.
    pub last_move: BlockMove,
}

/// What stops things on this frame.
#[derive(Clone, Debug)]
pub struct Walls {
    /// The level's cells, with the blocks that are there.
    pub collision_map: CollisionMap,
    /// The state of each of the spawn table's blocks.
    pub blocks: Vec<BlockState>,
    /// The last moves of those that are there.
    pub moves: Vec<BlockMove>,
}

impl Walls {
    pub fn new(level: &Level, flags: &Flags) -> Self {
        let at_start = |info: &BlockInfo| {
            let place = box_at(level, info, 0);
            let last_move = BlockMove { from: place, to: place };
            BlockState { clock: 0, is_there: is_wanted(level, info, flags), last_move }
        };
        Self::with_blocks(level, level.spawn_table().blocks.iter().map(at_start).collect())
    }

    pub(super) fn with_blocks(level: &Level, blocks: Vec<BlockState>) -> Self {
        let mut walls =
            Self { collision_map: level.collision_map().clone(), blocks, moves: Vec::new() };
        walls.gather();
        walls
    }

    /// Moves the blocks on by a frame, and opens and closes the doors. A door stays open for as long
    /// as it `is_obstructed`.
    pub fn advance(
        &mut self,
        level: &Level,
        flags: &Flags,
        is_obstructed: impl Fn(&CollisionMap, &BlockBox) -> bool,
    ) {
        for (state, info) in self.blocks.iter_mut().zip(&level.spawn_table().blocks) {
            let mut from = state.last_move.to;
            let mut to = from;
            if info.route.cycle_frames() > 0
                && info.moves_with.is_none_or(|flag| flags.is_on(level, flag))
            {
                state.clock = info.route.next_clock(state.clock);
                to = box_at(level, info, state.clock);
            }
            if !state.is_there {
                from = to;
            }
            state.is_there = is_wanted(level, info, flags)
                && (state.is_there || to.is_one_way || !is_obstructed(&self.collision_map, &to));
            state.last_move = BlockMove { from, to };
        }
        self.gather();
    }

    /// Puts the blocks that are there on the collision map.
    fn gather(&mut self) {
        if self.blocks.is_empty() {
            return;
        }
        self.moves.clear();
        self.moves
            .extend(self.blocks.iter().filter(|state| state.is_there).map(|state| state.last_move));
        let boxes = Arc::make_mut(&mut self.collision_map.blocks);
        boxes.clear();
        boxes.extend(self.moves.iter().map(|each| each.to));
    }

    /// Goes over to an edited level that has the same blocks.
    #[cfg(feature = "editor")]
    pub fn follow_edit(&mut self, level: &Level) {
        self.collision_map.cells.clone_from(&level.collision_map().cells);
    }

    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self { collision_map: _, blocks, moves: _ } = self;
        blocks.iter().fold(hash, |hash, &BlockState { clock, is_there, last_move: _ }| {
            hash.word(clock).word(is_there)
        })
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice()) + size_of_val(self.moves.as_slice())
    }
}

/// Whether the flags call for a block to be there.
fn is_wanted(level: &Level, info: &BlockInfo, flags: &Flags) -> bool {
    let is_on = |flag: usize| flags.is_on(level, flag);
    info.closes_with.is_none_or(is_on) && !info.opens_with.is_some_and(is_on)
}

fn box_at(level: &Level, info: &BlockInfo, clock: u32) -> BlockBox {
    let block = level.placed_block(info);
    let centre = Vec2::from(block.position).as_dvec2() + info.route.at(clock).as_dvec2();
    let half_size = Vec2::from(block.size).as_dvec2() / 2.0;
    BlockBox {
        id: info.id,
        min: centre - half_size,
        max: centre + half_size,
        is_one_way: block.one_way,
    }
}
