//! Which cells a stroke, a rectangle, an ellipse or a fill covers.

use std::ops::Range;

use memchr::{memchr, memrchr};

use crate::math::{IVec2, ivec2};

/// Whether a flood can still enter a cell.
const OPEN: u8 = true as u8;
const CLOSED: u8 = false as u8;

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: IVec2,
    pub length: i32,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub first: IVec2,
    pub size: IVec2,
}

impl Block {
    /// Returns the smallest block that has both cells in it.
    pub fn between(a: IVec2, b: IVec2) -> Self {
        Self { first: a.min(b), size: (a - b).abs() + 1 }
    }

    pub fn around(centre: IVec2, size: IVec2) -> Self {
        Self { first: centre - size / 2, size }
    }

    pub fn contains(self, place: IVec2) -> bool {
        (place.cmpge(self.first) & place.cmplt(self.first + self.size)).all()
    }

    pub fn runs(self) -> impl Iterator<Item = Run> {
        (0..self.size.y).map(move |y| Run { first: self.first + ivec2(0, y), length: self.size.x })
    }

    /// Lists the cells whose centres lie in the ellipse that fills it. No row is left empty.
    pub fn ellipse(self) -> impl Iterator<Item = Run> {
        (0..).zip(self.runs()).map(move |(y, run)| {
            // The row's middle, and the ellipse's half width there, as shares of the two radii.
            let height = f64::from(2 * y + 1 - self.size.y) / f64::from(self.size.y);
            let half_width = (1.0 - height * height).sqrt();
            let edge_cells = f64::from(run.length) * (1.0 - half_width) / 2.0;
            let inset = ((edge_cells - 0.5).ceil() as i32).min((run.length - 1) / 2);
            Run { first: run.first + ivec2(inset, 0), length: run.length - 2 * inset }
        })
    }
}

/// Lists the runs of a row in which `is_in` holds. The row starts at `first`.
pub fn runs_where(first: IVec2, is_in: &[bool]) -> impl Iterator<Item = Run> {
    let mut x = 0;
    is_in.chunk_by(|a, b| a == b).filter_map(move |same| {
        let run = Run { first: first + ivec2(x, 0), length: same.len() as i32 };
        x += run.length;
        same[0].then_some(run)
    })
}

/// Lists the cells from one to another inclusive, without gaps.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    (0..=steps).map(move |step| {
        let offset = (to - from).as_dvec2() * f64::from(step) / f64::from(steps.max(1));
        from + offset.round().as_ivec2()
    })
}

/// A part of a row in which a fill has yet to look for cells.
struct Span {
    y: i32,
    columns: Range<usize>,
}

/// Returns the cells that join `start` side by side within a grid of `size`, or `None` if there are more
/// than `max_cells`. `like_start` says which cells of a row are of its kind.
///
/// This is a scanline fill. Each open cell that is found is widened to its whole run, which is then closed,
/// and the same columns above and below are searched next. So no cell is taken twice, and a row is read
/// only when the fill reaches it.
pub fn flood(
    start: IVec2,
    size: IVec2,
    max_cells: usize,
    like_start: impl Fn(i32) -> Vec<bool>,
) -> Option<Vec<Run>> {
    let grid = Block { first: IVec2::ZERO, size };
    if !grid.contains(start) {
        return Some(Vec::new());
    }
    // Rows are bytes rather than `bool`s, which `memchr` searches many at a time.
    let open_row = |y: i32| like_start(y).into_iter().map(u8::from).collect();
    let mut open_rows: Vec<Option<Vec<u8>>> = vec![None; size.y as usize];
    let mut runs = Vec::new();
    let mut cell_count = 0;
    let mut spans = vec![Span { y: start.y, columns: start.x as usize..start.x as usize + 1 }];
    while let Some(Span { y, mut columns }) = spans.pop() {
        let row = open_rows[y as usize].get_or_insert_with(|| open_row(y));
        while let Some(found) = first_open_run(row, columns.clone()) {
            row[found.clone()].fill(CLOSED);
            runs.push(Run { first: ivec2(found.start as i32, y), length: found.len() as i32 });
            cell_count += found.len();
            for neighbour in [y - 1, y + 1] {
                if (0..size.y).contains(&neighbour) {
                    spans.push(Span { y: neighbour, columns: found.clone() });
                }
            }
            columns.start = found.end.min(columns.end);
        }
        if cell_count > max_cells {
            return None;
        }
    }
    Some(runs)
}

/// Returns the whole of the first run of open cells that reaches into `columns`.
fn first_open_run(row: &[u8], columns: Range<usize>) -> Option<Range<usize>> {
    let seed = columns.start + memchr(OPEN, &row[columns])?;
    let start = memrchr(CLOSED, &row[..seed]).map_or(0, |wall| wall + 1);
    let end = memchr(CLOSED, &row[seed..]).map_or(row.len(), |wall| seed + wall);
    Some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn<const N: usize>(rows: [&str; N], runs: impl IntoIterator<Item = Run>) -> [String; N] {
        let mut rows = rows.map(str::to_owned);
        for Run { first, length } in runs {
            rows[first.y as usize].replace_range(
                first.x as usize..(first.x + length) as usize,
                &"~".repeat(length as usize),
            );
        }
        rows
    }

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
        let rows = ["..#...", ".#..#.", "#..#..", "..#.#."];
        let fill = |most| {
            flood(ivec2(0, 3), ivec2(6, 4), most, |y| {
                rows[y as usize].chars().map(|cell| cell == '.').collect()
            })
        };
        assert_eq!(drawn(rows, fill(13).unwrap()), ["..#~~~", ".#~~#~", "#~~#~~", "~~#.#~"]);
        assert_eq!(fill(12), None);
    }

    #[test]
    fn an_ellipse_has_the_cells_whose_centres_are_inside() {
        let runs = Block::between(ivec2(6, 4), ivec2(0, 0)).ellipse();
        assert_eq!(
            drawn(["......."; 5], runs),
            [".~~~~~.", "~~~~~~~", "~~~~~~~", "~~~~~~~", ".~~~~~."]
        );
        let area: i32 =
            Block::around(IVec2::ZERO, ivec2(200, 100)).ellipse().map(|run| run.length).sum();
        assert!((area as f32 / (std::f32::consts::PI * 100.0 * 50.0) - 1.0).abs() < 0.002);
    }
}
