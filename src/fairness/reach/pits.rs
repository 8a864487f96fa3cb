//! Finds the places that a hero can get into but not out of.
//!
//! The footholds and the manoeuvres between them form a directed graph. A foothold is free if a
//! path leads from it to a way out, so the free ones are found by walking the links backwards from
//! the ways out. An exit is a way out; where none can be reached, the hero's first footing stands in
//! for it. Dying is a way out too, unless the hero may have passed a checkpoint that is itself cut
//! off, since the respawn would then be no better.

use std::collections::{BTreeMap, BTreeSet};

use super::foothold::Foothold;
use crate::level::Level;
use crate::math::{Aabb, IVec2, ivec2};

/// Cells that are no further apart than this belong to one pit, as footholds may skip a cell.
const MAX_STEP_CELLS: i32 = 2;

/// A place that the hero can get into but not out of.
#[derive(Debug)]
pub struct Pit {
    /// An index into the project's rooms, or 0.
    pub room: usize,
    /// The bounds of the cells to stand in there.
    pub cells: Vec<Aabb>,
}

pub(super) fn pits(footholds: &[Foothold], level: &Level) -> Vec<Pit> {
    let mut stuck_cells: BTreeMap<usize, BTreeSet<[i32; 2]>> = BTreeMap::new();
    for (foothold, is_free) in footholds.iter().zip(free_footholds(footholds)) {
        if !is_free && !foothold.stance.is_falling() {
            stuck_cells.entry(foothold.room).or_default().insert(foothold.cell.into());
        }
    }

    let mut pits = Vec::new();
    for (room, mut cells) in stuck_cells {
        let level = level.in_room(room);
        while let Some(first) = cells.pop_first() {
            let group = take_group(first.into(), &mut cells).into_iter();
            pits.push(Pit {
                room,
                cells: group.map(|place| level.collision_map().cell_bounds(place)).collect(),
            });
        }
    }
    pits
}

/// For each foothold, whether the hero can get from it to a way out.
fn free_footholds(footholds: &[Foothold]) -> Vec<bool> {
    let indices = 0..footholds.len();
    let backward_links: Vec<&[u32]> =
        footholds.iter().map(|foothold| foothold.sources.as_slice()).collect();
    let mut forward_links = vec![Vec::new(); footholds.len()];
    for (target, foothold) in (0..).zip(footholds) {
        for &source in &foothold.sources {
            forward_links[source as usize].push(target);
        }
    }

    let mut ways_out: Vec<usize> =
        indices.clone().filter(|&index| footholds[index].reaches_exit).collect();
    if ways_out.is_empty() {
        let first_footing = indices
            .clone()
            .filter(|&index| !footholds[index].stance.is_falling())
            .min_by_key(|&index| footholds[index].cost());
        ways_out.extend(first_footing);
    }
    let can_walk_out = flood(ways_out.clone(), &backward_links);

    let cut_off_checkpoints = indices
        .clone()
        .filter(|&index| footholds[index].reaches_checkpoint && !can_walk_out[index]);
    let respawns_cut_off = flood(cut_off_checkpoints.collect(), &forward_links);

    let useful_deaths =
        indices.filter(|&index| footholds[index].can_respawn && !respawns_cut_off[index]);
    ways_out.extend(useful_deaths);
    flood(ways_out, &backward_links)
}

/// For each foothold, whether it is one of `starts` or the links lead to it from one.
fn flood(starts: Vec<usize>, links: &[impl AsRef<[u32]>]) -> Vec<bool> {
    let mut is_found = vec![false; links.len()];
    let mut pending = starts;
    while let Some(index) = pending.pop() {
        if !is_found[index] {
            is_found[index] = true;
            pending.extend(links[index].as_ref().iter().map(|&next| next as usize));
        }
    }
    is_found
}

/// Returns `first` and all the cells that are joined to it, which it removes from `cells`.
fn take_group(first: IVec2, cells: &mut BTreeSet<[i32; 2]>) -> Vec<IVec2> {
    let mut group = vec![first];
    let mut done = 0;
    while let Some(&cell) = group.get(done) {
        for y in -MAX_STEP_CELLS..=MAX_STEP_CELLS {
            for x in -MAX_STEP_CELLS..=MAX_STEP_CELLS {
                let neighbour = cell + ivec2(x, y);
                if cells.remove(&neighbour.to_array()) {
                    group.push(neighbour);
                }
            }
        }
        done += 1;
    }
    group
}
