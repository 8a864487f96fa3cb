//! Which cells a stroke, a rectangle or a fill covers.

use crate::collision::tiles::{Cell, CellGrid};
use crate::math::{IVec2, ivec2};

/// From one cell to another inclusive, without gaps.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    (0..=steps).map(move |step| {
        from + ((to - from).as_dvec2() * f64::from(step) / f64::from(steps.max(1)))
            .round()
            .as_ivec2()
    })
}

pub fn fill_rectangle(grid: &mut CellGrid, from: IVec2, to: IVec2, cell: Cell) {
    let (first, last) = (from.min(to).max(IVec2::ZERO), from.max(to).min(grid.size() - 1));
    for y in first.y..=last.y {
        (first.x..=last.x).for_each(|x| grid.set(ivec2(x, y), cell));
    }
}

/// Replaces the cells like the one at `start` that join it side by side.
pub fn flood(grid: &mut CellGrid, start: IVec2, cell: Cell) {
    let old = grid.get(start);
    let is_old = |grid: &CellGrid, place: IVec2| grid.contains(place) && grid.get(place) == old;
    let mut seeds = if old == cell { Vec::new() } else { vec![start] };
    while let Some(seed) = seeds.pop() {
        if !is_old(grid, seed) {
            continue;
        }
        let run_end = |step: i32| {
            (1..)
                .map(|n| seed.x + n * step)
                .find(|&x| !is_old(grid, ivec2(x, seed.y)))
                .map_or(seed.x, |x| x - step)
        };
        let (left, right) = (run_end(-1), run_end(1));
        fill_rectangle(grid, ivec2(left, seed.y), ivec2(right, seed.y), cell);
        for y in [seed.y - 1, seed.y + 1] {
            let starts_run = |&x: &i32| {
                is_old(grid, ivec2(x, y)) && (x == left || !is_old(grid, ivec2(x - 1, y)))
            };
            seeds.extend((left..=right).filter(starts_run).map(|x| ivec2(x, y)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::terrain;

    #[test]
    fn a_line_has_both_ends_and_no_gap() {
        for to in [ivec2(0, 0), ivec2(9, 2), ivec2(-3, 17), ivec2(-8, -8)] {
            let cells: Vec<_> = line(IVec2::ZERO, to).collect();
            assert_eq!((cells[0], *cells.last().unwrap()), (IVec2::ZERO, to));
            assert!(cells.windows(2).all(|pair| (pair[1] - pair[0]).abs().max_element() == 1));
        }
    }

    #[test]
    fn a_fill_goes_round_corners_but_not_through_them() {
        let mut grid = terrain(&["..#...", ".#..#.", "#..#..", "..#.#."]).cells;
        flood(&mut grid, ivec2(0, 3), Cell::Hazard);
        assert_eq!(grid, terrain(&["..#~~~", ".#~~#~", "#~~#~~", "~~#.#~"]).cells);
    }
}
