//! How long a hero may have to wait for moving blocks, and how often to look.

use super::traveller::Traveller;
use crate::map::Hero;
use crate::math::{Aabb, Vec2};

/// A wait is never longer than this, and is looked at no more often than so many times.
const MAX_WAIT_FRAMES: u32 = 7200;
const MAX_LOOKS: u32 = 150;
/// Two blocks meet at different places on each round, so with several the hero waits for this many rounds.
const ROUNDS_WITH_SEVERAL: u32 = 3;

/// A wait on a foothold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wait {
    /// The time from one try of the manoeuvres to the next.
    pub gap_frames: u32,
    /// How many times the hero waits so.
    pub looks: u32,
}

impl Wait {
    /// Covers a whole round of each moving block that a jump could meet, from wherever the wait may take
    /// the hero. With no such block there is no wait.
    pub fn for_blocks(traveller: &Traveller, tuning: &Hero) -> Option<Self> {
        traveller.moving_blocks().next()?;
        let start =
            traveller.ridden_block().map_or(traveller.body(), |index| whole_way(traveller, index));
        let leap_px = longest_leap(tuning, traveller.cell_size());
        // A fall goes on to the bottom of the room.
        let in_range = Aabb {
            min: start.min - leap_px,
            max: Vec2::new(start.max.x + leap_px.x, f32::INFINITY),
        };

        let infos = &traveller.level.spawn_table().blocks;
        let near: Vec<usize> = traveller
            .moving_blocks()
            .filter(|&index| whole_way(traveller, index).overlaps(in_range))
            .collect();
        let round_frames = near.iter().map(|&index| infos[index].route.cycle_frames()).max()?;
        let rounds = if near.len() > 1 { ROUNDS_WITH_SEVERAL } else { 1 };
        let frames = round_frames.saturating_mul(rounds).min(MAX_WAIT_FRAMES);
        let top_speed = near
            .iter()
            .map(|&index| traveller.level.placed_block(&infos[index]).speed)
            .fold(0.0, f32::max);
        let cell_frames = (traveller.cell_size().min_element() / top_speed) as u32;
        let gap_frames = cell_frames.min(frames).max(frames.div_ceil(MAX_LOOKS)).max(1);
        Some(Self { gap_frames, looks: frames.div_ceil(gap_frames) })
    }
}

/// The box around every place that a block goes to.
fn whole_way(traveller: &Traveller, index: usize) -> Aabb {
    let block = traveller.level.placed_block(&traveller.level.spawn_table().blocks[index]);
    block
        .path
        .iter()
        .fold(block.area(), |way, &offset| way.union(block.area().moved(offset.into())))
}

/// About how far across and how high the hero can get without landing, with a little to spare.
fn longest_leap(tuning: &Hero, cell_size: Vec2) -> Vec2 {
    let jumps = (1 + tuning.air_jumps + u32::from(tuning.wall_jump.is_some())) as f32;
    let dash_px = tuning.dash.as_ref().map_or(0.0, |dash| dash.distance * cell_size.x);
    let across_px = 2.0 * tuning.jump_frames as f32 * tuning.run_speed * jumps + dash_px;
    Vec2::new(across_px, tuning.jump_height * cell_size.y * jumps) + 2.0 * cell_size
}
