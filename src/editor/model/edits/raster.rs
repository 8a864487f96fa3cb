//! Which cells a stroke, a rectangle, an ellipse or a fill covers.

use crate::math::{IVec2, ivec2};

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
    /// With both corners in it.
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

    /// The cells whose centres lie in the ellipse that fills it.
    pub fn ellipse(self) -> impl Iterator<Item = Run> {
        (0..).zip(self.runs()).map(move |(y, run)| {
            let height = f64::from(2 * y + 1 - self.size.y) / f64::from(self.size.y);
            let inset = (f64::from(run.length) * (1.0 - (1.0 - height * height).sqrt()) / 2.0 - 0.5)
                .ceil() as i32;
            let inset = inset.min((run.length - 1) / 2);
            Run { first: run.first + ivec2(inset, 0), length: run.length - 2 * inset }
        })
    }
}

/// From one cell to another inclusive, without gaps.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    (0..=steps).map(move |step| {
        from + ((to - from).as_dvec2() * f64::from(step) / f64::from(steps.max(1)))
            .round()
            .as_ivec2()
    })
}

/// The cells that join `start` side by side, within a grid of `size`. `like_start` says which cells
/// of a row are of its kind. `None` once there are more than `most`.
pub fn flood(
    start: IVec2,
    size: IVec2,
    most: usize,
    like_start: impl Fn(i32) -> Vec<bool>,
) -> Option<Vec<Run>> {
    let mut open: Vec<Option<Vec<bool>>> = vec![None; size.y as usize];
    let mut runs = Vec::new();
    let mut count = 0;
    let is_inside = Block { first: IVec2::ZERO, size }.contains(start);
    // Each is a stretch of a row to look for open cells in.
    let mut stretches: Vec<(i32, usize, usize)> = is_inside
        .then_some((start.y, start.x as usize, start.x as usize + 1))
        .into_iter()
        .collect();
    while let Some((y, mut from, to)) = stretches.pop() {
        let row = open[y as usize].get_or_insert_with(|| like_start(y));
        while let Some(seed) =
            row[from.min(to)..to].iter().position(|&is_open| is_open).map(|at| from + at)
        {
            let left = row[..seed].iter().rposition(|&is_open| !is_open).map_or(0, |wall| wall + 1);
            from = row[seed..]
                .iter()
                .position(|&is_open| !is_open)
                .map_or(row.len(), |wall| seed + wall);
            row[left..from].fill(false);
            runs.push(Run { first: ivec2(left as i32, y), length: (from - left) as i32 });
            stretches.extend(
                [y - 1, y + 1]
                    .into_iter()
                    .filter(|y| (0..size.y).contains(y))
                    .map(|y| (y, left, from)),
            );
            count += from - left;
        }
        if count > most {
            return None;
        }
    }
    Some(runs)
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
