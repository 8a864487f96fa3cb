//! The running counts of a world.

use serde::{Deserialize, Serialize};

use super::events::Event;
use super::flags::Flags;
use super::footprint::Footprint;
use super::ids::Id;
use crate::level::Level;
use crate::map::Rules;
use crate::math::{StateHash, Vec2};

/// What the passes add to as they go: the ids given out, the player's earnings and the events.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    /// The number of the next id.
    pub next_id: u64,
    pub score: u64,
    pub power: u32,
    /// The lives that are left, where the rules count them.
    pub lives: Option<u32>,
    pub hit_points: Option<HitPoints>,
    pub bombs: Option<BombStock>,
    pub flags: Flags,
    /// The last frame on which the player was hit or set off a bomb, or 0.
    pub last_mistake_frame: u32,
    /// The events of the last step.
    #[serde(skip)]
    pub events: Vec<Event>,
}

/// The hits that the present life can take, where the rules count them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HitPoints {
    pub left: u32,
    pub full: u32,
}

/// The player's bombs, where the rules have them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BombStock {
    pub left: u32,
    /// Whether the button was held in the last step. Holding it sets off only one.
    pub is_held: bool,
    /// The last frame of the bomb that is going off.
    pub last_frame: Option<u32>,
}

impl Ledger {
    /// Starts with the ids of the player and the map's entities taken, and with what the rules give.
    pub fn new(level: &Level) -> Self {
        let rules = &level.map().player.rules;
        let stock = |left: u32| BombStock { left, ..BombStock::default() };
        Self {
            next_id: level.spawn_table().id_count,
            score: 0,
            power: rules.power,
            lives: rules.lives,
            hit_points: rules.hit_points.map(|full| HitPoints { left: full, full }),
            bombs: rules.bombs.as_ref().map(|bombs| stock(bombs.count)),
            flags: Flags::at_start(level),
            last_mistake_frame: 0,
            events: Vec::new(),
        }
    }

    /// Takes the ids of another room's entities, and ends any bomb.
    pub fn enter_room(&mut self, level: &Level) {
        self.next_id = level.spawn_table().id_count;
        if let Some(stock) = &mut self.bombs {
            stock.last_frame = None;
        }
        self.events.push(Event::RoomEntered { room: level.room_index() });
    }

    /// Whether the player has no life left.
    pub fn is_lost(&self) -> bool {
        self.lives == Some(0)
    }

    /// Takes the power that a hit costs, and a hit point or else a life. Returns whether that was the
    /// last of the hit points, which are then full again.
    pub fn pay_for_hit(&mut self, rules: &Rules, position: Vec2) -> bool {
        self.power = self.power.saturating_sub(rules.power_lost);
        let mut is_last_hit_point = false;
        if let Some(HitPoints { left, full }) = &mut self.hit_points {
            is_last_hit_point = *left <= 1;
            *left = if is_last_hit_point { *full } else { *left - 1 };
        }
        if is_last_hit_point || self.hit_points.is_none() {
            self.lose_life(rules, position);
        }
        is_last_hit_point
    }

    /// A next life comes with its bombs.
    fn lose_life(&mut self, rules: &Rules, position: Vec2) {
        let Some(lives @ 1..) = &mut self.lives else { return };
        *lives -= 1;
        if *lives == 0 {
            self.events.push(Event::Lost { position: position.into() });
        } else if let Some(stock) = &mut self.bombs
            && let Some(bombs) = &rules.bombs
        {
            stock.left = stock.left.max(bombs.count);
        }
    }

    /// Gives out an id that nothing has had.
    pub fn new_id(&mut self) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        id
    }

    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self {
            next_id,
            score,
            power,
            lives,
            hit_points,
            bombs,
            ref flags,
            last_mistake_frame: _,
            events: _,
        } = *self;
        let mut hash = hash.word(next_id).word(score).word(power);
        if let Some(lives) = lives {
            hash = hash.word(lives);
        }
        if let Some(hit_points) = hit_points {
            hash = hash.word(hit_points.left);
        }
        if let Some(BombStock { left, is_held, last_frame }) = bombs {
            hash = hash.word(left).word(is_held).word(last_frame.unwrap_or(0));
        }
        flags.add_to(hash)
    }
}

/// Statistics over the whole run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    /// How often the player was hurt.
    pub hits: u64,
    pub grazes: u64,
    /// The shots that a limit left unfired.
    pub dropped: u64,
    pub peak_bullets: usize,
    /// The sum of the live bullets over all frames.
    pub bullet_frames: u64,
    /// The number of tests of boxes and of circles.
    pub pair_tests: u64,
    #[serde(skip)]
    pub footprint: Footprint,
}

impl Totals {
    /// Counts a frame that made so many pair tests, and ended with so many bullets.
    pub fn count_frame(&mut self, pair_tests: u64, bullets: usize) {
        self.pair_tests += pair_tests;
        self.bullet_frames += bullets as u64;
        self.peak_bullets = self.peak_bullets.max(bullets);
    }

    /// Hashes what happened in the game, but not the work that it took.
    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self {
            hits,
            grazes,
            dropped: _,
            peak_bullets: _,
            bullet_frames: _,
            pair_tests: _,
            footprint: _,
        } = *self;
        hash.word(hits).word(grazes)
    }
}
