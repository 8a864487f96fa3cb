//! Places where standing still survives.

use super::{Progress, Survey};
use crate::math::{RandomStream, Vec2};
use crate::sim::{Input, World};

/// Confirming stops after this many bullet moves. A frame counts as a hundred more.
const MAX_WORK: u64 = 200_000_000;

/// From the field's top left, row by row. Each is confirmed by standing there, and there may be more.
pub fn safe_spots(
    start: &World,
    survey: &Survey,
    frames: u32,
    progress: Progress<'_>,
) -> Option<Vec<Vec2>> {
    let mut candidates: Vec<usize> =
        (0..survey.cells.len()).filter(|&at| !survey.cells[at].is_struck).collect();
    // Shuffled, so that running out of work does not favour the top of the field.
    candidates.sort_by_key(|&at| RandomStream::new(at as u64).draw().to_bits());
    let mut safe = Vec::new();
    let mut work = 0;
    for (done, &at) in candidates.iter().enumerate() {
        progress((u64::from(frames) * done as u64 / candidates.len() as u64) as u32)
            .then_some(())?;
        safe.extend(
            (work < MAX_WORK
                && survives_at(start, survey.cells[at].area.centre(), frames, &mut work))
            .then_some(at),
        );
    }
    safe.sort_unstable();
    Some(safe.into_iter().map(|at| survey.cells[at].area.centre()).collect())
}

/// A ship that a wall pushes away has not stood there.
fn survives_at(start: &World, spot: Vec2, frames: u32, work: &mut u64) -> bool {
    let mut world = start.clone();
    world.place_player((start.stage().field.min + spot).into());
    (0..frames).all(|_| {
        world.step(Input::default());
        *work += 100 + world.bullet_count() as u64;
        world.totals.hits == 0
            && (world.player_state().centre() - world.stage().field.min).distance(spot) < 1.0
    })
}
