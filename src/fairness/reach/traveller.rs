//! A hero with all that their moves depend on: the room, its blocks and the flags.

use crate::level::Level;
use crate::map::{Hero, PlayerMover};
use crate::math::{Aabb, Vec2};
use crate::sim::{Flags, Input, Passage, Player, Walls, passages};

/// A hero who stands no further than this above a block stands on it.
const FOOTING_PX: f32 = 0.01;

/// The part of a world that the search plays. It steps through the same functions, in the same order.
#[derive(Clone, Debug)]
pub(super) struct Traveller {
    /// The room that the hero is in.
    pub level: Level,
    pub hero: Player,
    pub walls: Walls,
    pub flags: Flags,
    /// The way by which the next step leaves the room.
    pub leaving: Option<Passage>,
    /// Whether the hero is still in the exit that they arrived in.
    pub is_in_doorway: bool,
}

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    None,
    /// A hazard or spikes.
    Hurt,
    Crushed,
}

impl Traveller {
    pub fn at_start(level: &Level) -> Self {
        let flags = Flags::at_start(level);
        Self {
            level: level.clone(),
            hero: Player::new(level.map().player.position.into()),
            walls: Walls::new(level, &flags),
            flags,
            leaving: None,
            is_in_doorway: true,
        }
    }

    /// Plays one frame of moving, after going to another room if that is due.
    pub fn step(&mut self, input: Input) -> Harm {
        if let Some(passage) = self.leaving.take() {
            self.level = self.level.in_room(passage.room);
            self.walls = Walls::new(&self.level, &self.flags);
            self.hero.pass(passage);
            self.is_in_doorway = true;
        }
        if self.is_in_doorway {
            self.is_in_doorway = passages::exits_around(&self.level, &self.hero).next().is_some();
        }
        let tuning = &self.level.map().player;
        let carried = self.hero.move_with_blocks(&self.level, &mut self.walls, &self.flags);
        self.hero.walk(tuning, &self.walls.collision_map, input);
        if carried.crush.is_some() {
            Harm::Crushed
        } else if self.hero.hazard_contact(tuning, &self.walls.collision_map).is_some() {
            Harm::Hurt
        } else {
            Harm::None
        }
    }

    /// Ends a frame, once what the hero touches has had its effect.
    pub fn look_across_edges(&mut self) {
        if self.leaving.is_none() {
            self.leaving = passages::across_edge(&self.level, &self.hero, &self.flags);
        }
    }

    /// The hero's moves in this room, unless it has a ship of its own.
    pub fn tuning(&self) -> Option<&Hero> {
        if let PlayerMover::Platformer(hero) = &self.level.map().player.mover {
            Some(hero)
        } else {
            None
        }
    }

    pub fn body(&self) -> Aabb {
        self.hero.body(&self.level.map().player, &self.walls.collision_map)
    }

    pub fn cell_size(&self) -> Vec2 {
        self.walls.collision_map.cell_size
    }

    pub fn is_in_air(&self) -> bool {
        self.hero.blocked.y <= 0 && !self.hero.is_climbing()
    }

    /// The horizontal direction of the hero's own last move: -1, 0 or 1.
    pub fn direction(&self) -> i8 {
        i8::from(self.hero.own_move.x > 0.0) - i8::from(self.hero.own_move.x < 0.0)
    }

    /// Lists the indices of the blocks that are there and moving.
    pub fn moving_blocks(&self) -> impl Iterator<Item = usize> {
        let infos = &self.level.spawn_table().blocks;
        (0..infos.len()).filter(|&index| {
            let info = &infos[index];
            let state = &self.walls.blocks[index];
            state.is_there
                && info.route.next_clock(state.clock) != state.clock
                && info.moves_with.is_none_or(|flag| self.flags.is_on(&self.level, flag))
        })
    }

    /// The index of the moving block that the hero stands on, if any.
    pub fn ridden_block(&self) -> Option<usize> {
        self.moving_blocks().find(|&index| {
            let block = self.walls.blocks[index].last_move.to.bounds();
            let body = self.body();
            self.hero.blocked.y > 0
                && (block.min.y - body.max.y).abs() < FOOTING_PX
                && body.min.x < block.max.x
                && block.min.x < body.max.x
        })
    }
}
