//! Finds places where a ship survives by standing still.
//!
//! The survey's unstruck cells are only candidates, because its ship stood elsewhere and aimed
//! bullets went there. Each candidate is therefore confirmed by playing the level with the ship on
//! it. Every spot that is reported is truly safe, but one that the survey saw struck, or that there
//! was no time to try, is missed.

use super::survey::Survey;
use super::threats::ship_position;
use super::{Progress, progress_frame};
use crate::math::{RandomStream, Vec2};
use crate::sim::{Input, World};

/// No further candidate is tried after this much work, counted in bullet moves.
const MAX_WORK: u64 = 200_000_000;
/// A frame costs as much as this many bullet moves, even when it has no bullets.
const WORK_PER_FRAME: u64 = 100;
/// A ship that a wall pushes this far from a spot has not stood there.
const MAX_DRIFT_PX: f32 = 1.0;

/// Finds centres of the survey's cells at which a ship takes no hit for `frames`. They are measured
/// from the playfield's top left, and come row by row.
pub fn safe_spots(
    start: &World,
    survey: &Survey,
    frames: u32,
    progress: Progress<'_>,
) -> Option<Vec<Vec2>> {
    let centre_of = |cell: usize| survey.cells[cell].area.centre();
    let mut candidates: Vec<usize> =
        (0..survey.cells.len()).filter(|&cell| !survey.cells[cell].is_struck).collect();
    // Shuffled, so that running out of work does not favour the top of the playfield.
    candidates.sort_by_key(|&cell| RandomStream::new(cell as u64).draw().to_bits());

    let mut safe_cells = Vec::new();
    let mut work = 0;
    for (done, &cell) in candidates.iter().enumerate() {
        if work >= MAX_WORK {
            break;
        }
        let goes_on = || progress(progress_frame(done, candidates.len(), frames));
        if survives_at(start, centre_of(cell), frames, &mut work, &goes_on)? {
            safe_cells.push(cell);
        }
    }
    safe_cells.sort_unstable();
    Some(safe_cells.into_iter().map(centre_of).collect())
}

/// Whether a ship can stand at `spot` for `frames` without a hit. Adds the cost of finding out to `work`.
/// Returns `None` once `goes_on` says to stop.
fn survives_at(
    start: &World,
    spot: Vec2,
    frames: u32,
    work: &mut u64,
    goes_on: &dyn Fn() -> bool,
) -> Option<bool> {
    let mut world = start.clone();
    world.place_player((start.stage().playfield.min + spot).into());
    for _ in 0..frames {
        if !goes_on() {
            return None;
        }
        world.step(Input::default());
        *work += WORK_PER_FRAME + world.bullet_count() as u64;
        let has_stayed = ship_position(&world).distance(spot) < MAX_DRIFT_PX;
        if world.totals.hits > 0 || !has_stayed {
            return Some(false);
        }
    }
    Some(true)
}
