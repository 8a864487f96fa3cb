//! What a game reads of blocks, and does with flags.

use crate::level::Placed;
use crate::math::Vec2;
use crate::sim::api::sprites::SpriteFrame;
use crate::sim::blend::blended;
use crate::sim::ids::Id;
use crate::sim::step::switching::switch;
use crate::sim::world::World;

/// A moving platform or a door, as it stands on this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// Its name for [`World::entity`].
    pub id: Id,
    /// Its centre, in pixels. y points down.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Its last move, in pixels.
    pub velocity: [f32; 2],
    /// Whether it only holds up a hero who comes from above.
    pub is_one_way: bool,
    /// Whether it is a door that is open, and so stops nothing.
    pub is_open: bool,
    /// The picture of its entity type, if that has one. Repeat it from the top left to fill the block.
    pub sprite: Option<SpriteFrame>,
}

impl Block {
    /// Between its last position at 0 and this one at 1.
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        blended(self.position.into(), Vec2::from(self.velocity), blend)
    }
}

impl World {
    /// The moving platforms and the doors, in the designer's order.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        let level = &self.level;
        self.stage.walls.blocks.iter().zip(&level.spawn_table().blocks).map(move |(state, info)| {
            let now = state.last_move.to;
            Block {
                id: Id(info.id.into()),
                position: ((now.min + now.max) / 2.0).as_vec2().into(),
                size: level.placed_block(info).size,
                velocity: (now.min - state.last_move.from.min).as_vec2().into(),
                is_one_way: now.is_one_way,
                is_open: !state.is_there,
                sprite: Placed { level, index: info.entity }.sprite(self.frame),
            }
        })
    }

    /// Whether the flag of this name is on, if there is one.
    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(self.ledger.flags.is_on(&self.level, self.level.map().flag_index(name)?))
    }

    /// Switches a flag. Doors follow in the next step. Returns `false` if there is none of this name.
    pub fn set_flag(&mut self, name: &str, is_on: bool) -> bool {
        switch(&self.level, name, is_on, &mut self.ledger.flags, &mut self.scripts)
    }
}
