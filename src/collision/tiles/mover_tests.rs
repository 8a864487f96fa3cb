//! The cases that shipped engines got wrong. Cells are 16 px. Each case runs as drawn and in
//! mirror image, on cells and with a block in place of each solid or one-way cell, and where the size is free, with boxes smaller and larger than a cell.

use proptest::prelude::*;

use super::{BlockBox, Cell, CollisionMap, Mover};
use crate::math::{DVec2, IVec2, Vec2, dvec2, ivec2, vec2};
use crate::testing::{collision_map, seeded};

const SIZES: [[f64; 2]; 4] = [[3.0, 5.0], [12.0, 15.0], [16.0, 16.0], [23.0, 29.0]];

/// A box on a map. Tests speak in the coordinates of the map as drawn, mirrored or not.
struct Rig {
    /// The map as it was drawn, all of cells.
    collision_map: CollisionMap,
    /// The same walls as the box meets them.
    met: CollisionMap,
    is_mirrored: bool,
    half: DVec2,
    centre: DVec2,
    blocked: IVec2,
    /// Whether the box falls through platforms.
    drops: bool,
}

/// Sets up a box of each size on the map as drawn and on its mirror image, each of cells and of blocks.
fn rigs(rows: &[&str], sizes: &[[f64; 2]]) -> Vec<Rig> {
    const PAIRS: &str = "JLF7jldbftpq";
    let flip =
        |symbol: char| PAIRS.find(symbol).map_or(symbol, |at| PAIRS.as_bytes()[at ^ 1].into());
    let mirrored: Vec<String> =
        rows.iter().map(|row| row.chars().rev().map(flip).collect()).collect();
    let mut rigs = Vec::new();
    for (drawn, is_mirrored) in [(collision_map(rows), false), (collision_map(&mirrored), true)] {
        for met in [drawn.clone(), as_blocks(&drawn)] {
            rigs.extend(sizes.iter().map(|&size| Rig {
                collision_map: drawn.clone(),
                met: met.clone(),
                is_mirrored,
                half: DVec2::from(size) / 2.0,
                centre: DVec2::ZERO,
                blocked: IVec2::ZERO,
                drops: false,
            }));
        }
    }
    rigs
}

/// Puts a block in place of each solid or one-way cell.
fn as_blocks(drawn: &CollisionMap) -> CollisionMap {
    let mut met = drawn.clone();
    let mut blocks = Vec::new();
    for (place, cell) in drawn.cells.all_occupied() {
        if let Cell::Solid | Cell::OneWay = cell {
            met.cells.set(place, Cell::Empty);
            let [min, max] =
                [place, place + 1].map(|corner| corner.as_dvec2() * drawn.cell_size.as_dvec2());
            blocks.push(BlockBox { id: 1, min, max, is_one_way: cell == Cell::OneWay });
        }
    }
    CollisionMap { blocks: blocks.into(), ..met }
}

impl Rig {
    /// Places the box by its bottom right corner.
    fn put(&mut self, right: f64, bottom: f64) {
        self.centre = dvec2(right, bottom) - self.half;
        self.blocked = IVec2::ZERO;
    }

    /// Moves the box as a hero would, and checks that it ends in no wall.
    fn go(&mut self, dx: f64, dy: f64) {
        let sign = if self.is_mirrored { -1.0 } else { 1.0 };
        let origin =
            if self.is_mirrored { f64::from(self.collision_map.bounds.max.x) } else { 0.0 };
        let flip = |point: DVec2| dvec2(origin + sign * point.x, point.y);
        let mover = Mover {
            hugs_ground: self.blocked.y > 0 && dy >= 0.0,
            lands_on_platforms: !self.drops,
            ..mover(&self.met, self.half)
        };
        let moved = mover.travel(flip(self.centre), dvec2(sign * dx, dy));
        assert!(
            !overlaps_wall(&self.collision_map, moved.centre, self.half),
            "in a wall at {}",
            moved.centre
        );
        self.centre = flip(moved.centre);
        self.blocked = moved.blocked * ivec2(sign as i32, 1);
    }

    #[track_caller]
    fn assert_at(&self, right: f64, bottom: f64) {
        let corner = self.centre + self.half;
        assert!(
            corner.distance(dvec2(right, bottom)) < 1e-5,
            "{corner}, not ({right}, {bottom}); half {}",
            self.half
        );
    }
}

fn mover(collision_map: &CollisionMap, half_size: DVec2) -> Mover<'_> {
    Mover {
        collision_map,
        half_size,
        nudge_px: 3.0,
        lands_on_platforms: true,
        hugs_ground: false,
        slides_vertically: false,
    }
}

/// Whether a box is in a wall, by the separating axis theorem, which shares nothing with the mover's sweeps.
fn overlaps_wall(collision_map: &CollisionMap, centre: DVec2, half: DVec2) -> bool {
    let size = collision_map.cell_size.as_dvec2();
    let slants = [1.0, -1.0, 2.0, -2.0].map(|run| dvec2(size.y, run * size.x).normalize());
    let axes = [&slants[..], &DVec2::AXES].concat();
    collision_map.cells.all_occupied().filter(|(_, cell)| cell.is_wall()).any(|(place, cell)| {
        let corners = || {
            cell.outline()
                .iter()
                .map(|corner| (place.as_dvec2() + corner.as_dvec2()) * size - centre)
        };
        let separates =
            |axis: DVec2| corners().all(|corner| corner.dot(axis) > half.dot(axis.abs()) - 1e-5);
        !axes.iter().any(|&axis| separates(axis) || separates(-axis))
    })
}

#[test]
fn case_1_running_never_loses_speed_at_a_seam() {
    for mut rig in rigs(&["..........", "..........", "##########"], &SIZES) {
        rig.put(24.0, 32.0);
        for frame in 1..=64 {
            rig.go(2.0, 0.5);
            rig.assert_at(24.0 + 2.0 * f64::from(frame), 32.0);
            assert_eq!(rig.blocked, ivec2(0, 1));
        }
    }
}

#[test]
fn case_2_sliding_along_a_wall_never_catches_or_lands() {
    for mut rig in rigs(&["..#"; 9], &SIZES) {
        for (start, dy) in [(32.0, 2.0), (140.0, -2.0)] {
            rig.put(32.0, start);
            for frame in 1..=50 {
                rig.go(3.0, dy);
                rig.assert_at(32.0, start + dy * f64::from(frame));
                assert_eq!(rig.blocked, ivec2(1, 0));
            }
        }
    }
}

#[test]
fn case_3_an_exact_corner_is_a_ledge_or_a_ceiling() {
    let block = ["......", "......", "......", "...###", "......", "......", "......"];
    for mut rig in rigs(&block, &SIZES) {
        rig.put(46.0, 46.0);
        rig.go(4.0, 4.0);
        rig.assert_at(50.0, 48.0);
        assert_eq!(rig.blocked, ivec2(0, 1));

        let height = rig.half.y * 2.0;
        rig.put(46.0, 66.0 + height);
        rig.go(4.0, -4.0);
        rig.assert_at(50.0, 64.0 + height);
        assert_eq!(rig.blocked, ivec2(0, -1));
    }
}

#[test]
fn case_3_nothing_slips_between_tiles_that_touch_at_a_corner() {
    for mut rig in rigs(&["..##", "..##", "##..", "##.."], &SIZES) {
        rig.put(30.0, 30.0);
        for _ in 0..3 {
            rig.go(40.0, 40.0);
            rig.assert_at(32.0, 32.0);
        }
    }
}

#[test]
fn case_4_a_tile_sized_box_passes_a_one_tile_gap_and_a_near_miss_is_nudged() {
    for miss in [0.0, 2.5, -2.5] {
        for mut rig in rigs(&[".#.", "...", ".#."], &[[16.0, 16.0]]) {
            rig.put(16.0, 32.0 + miss);
            rig.go(30.0, 0.0);
            rig.assert_at(46.0, 32.0);
        }
        for mut rig in rigs(&["....", "#.##", "...."], &[[16.0, 16.0]]) {
            rig.put(32.0 + miss, 16.0);
            rig.go(0.0, 30.0);
            rig.assert_at(32.0, 46.0);
            rig.put(32.0 + miss, 48.0);
            rig.go(0.0, -30.0);
            rig.assert_at(32.0, 18.0);
        }
    }
}

#[test]
fn case_4_a_wide_miss_is_a_wall() {
    for mut rig in rigs(&[".#.", "...", ".#."], &[[16.0, 16.0]]) {
        rig.put(16.0, 36.0);
        rig.go(30.0, 0.0);
        rig.assert_at(16.0, 36.0);
    }
}

#[test]
fn case_5_a_long_fall_stops_on_a_thin_floor() {
    for floor in ["###", "==="] {
        for mut rig in
            rigs(&["...", "...", "...", "...", "...", floor, "...", "...", "..."], &SIZES)
        {
            rig.put(30.0, 30.0);
            rig.go(0.0, 10_000.0);
            rig.assert_at(30.0, 80.0);
        }
    }
}

#[test]
fn case_6_one_way_tiles_hold_only_what_was_wholly_above() {
    for mut rig in rigs(&["....", "....", "....", "===#", "....", "....", "####"], &SIZES) {
        rig.put(30.0, 96.0);
        rig.go(0.0, -47.0);
        rig.assert_at(30.0, 49.0);
        // Within the platform, the solid beside it is still a wall.
        rig.go(30.0, 0.0);
        rig.assert_at(48.0, 49.0);
        rig.go(0.0, 60.0);
        rig.assert_at(48.0, 96.0);

        rig.go(0.0, -50.0);
        rig.go(0.0, 60.0);
        rig.assert_at(48.0, 48.0);
        rig.drops = true;
        rig.go(0.0, 0.1);
        rig.drops = false;
        rig.go(0.0, 60.0);
        rig.assert_at(48.0, 96.0);
    }
}

#[test]
fn case_7_slopes_neither_catch_nor_launch() {
    let hill =
        ["..............", "..............", ".....J###L....", "....J#####L...", "##############"];
    for speed in [0.7, 3.0, 37.0] {
        for mut rig in rigs(&hill, &SIZES) {
            rig.put(30.0, 64.0);
            rig.go(0.0, 0.5);
            for frame in 1..=(180.0 / speed) as i32 {
                rig.go(speed, 0.5);
                // The leading corner climbs from x = 64, and the trailing one is down by x = 176.
                let right = 30.0 + speed * f64::from(frame);
                let height =
                    (right - 64.0).min(176.0 - (right - rig.half.x * 2.0)).clamp(0.0, 32.0);
                rig.assert_at(right, 64.0 - height);
                assert_eq!(rig.blocked, ivec2(0, 1));
            }
        }
    }
}

#[test]
fn case_7_a_slope_gives_no_way_into_the_wall_at_its_end() {
    for speed in [1.3, 500.0] {
        for mut rig in rigs(&[".....", ".....", "....#", "...J#", "#####"], &SIZES) {
            rig.put(30.0, 64.0);
            for _ in 0..40 {
                rig.go(speed, 0.5);
            }
            rig.assert_at(64.0, 48.0);
        }
    }
}

#[test]
fn case_7_shallow_slopes_neither_catch_nor_launch() {
    let hill = [
        "...................",
        "...................",
        "......jd###bl......",
        "....jd#######bl....",
        "###################",
    ];
    for speed in [0.7, 3.0, 37.0] {
        for mut rig in rigs(&hill, &SIZES) {
            rig.put(30.0, 64.0);
            rig.go(0.0, 0.5);
            for frame in 1..=(260.0 / speed) as i32 {
                rig.go(speed, 0.5);
                // The leading corner climbs from x = 64, and the trailing one is down by x = 240.
                let right = 30.0 + speed * f64::from(frame);
                let run = (right - 64.0).min(240.0 - (right - rig.half.x * 2.0));
                rig.assert_at(right, 64.0 - (run / 2.0).clamp(0.0, 32.0));
                assert_eq!(rig.blocked, ivec2(0, 1));
            }
        }
    }
}

#[test]
fn case_7_a_shallow_slope_gives_no_way_into_the_wall_at_its_end() {
    for speed in [1.3, 500.0] {
        for mut rig in rigs(&[".......", ".......", "......#", "....jd#", "#######"], &SIZES) {
            rig.put(30.0, 64.0);
            for _ in 0..80 {
                rig.go(speed, 0.5);
            }
            rig.assert_at(96.0, 48.0);
        }
    }
}

#[test]
fn cases_2_5_and_8_hold_at_the_faces_of_a_shallow_slope() {
    let rows = [".......", ".......", ".......", "...jd..", "#######"];
    for mut rig in rigs(&rows, &SIZES) {
        // A long fall stops on the slant, which is 4 px up after 8 px, and 12 px up after 24.
        for (right, bottom) in [(56.0, 60.0), (72.0, 52.0)] {
            rig.put(right, 30.0);
            rig.go(0.0, 10_000.0);
            rig.assert_at(right, bottom);
        }
        // Its back is a wall.
        let width = rig.half.x * 2.0;
        rig.put(112.0, 64.0);
        rig.go(-100.0, 0.5);
        rig.assert_at(80.0 + width, 64.0);
        // A box that is sunk into it comes up.
        rig.put(72.0, 53.0);
        rig.go(0.0, 0.0);
        rig.assert_at(72.0, 52.0);
    }
}

#[test]
fn case_3_a_shallow_ceiling_stops_a_rise_at_its_slant() {
    for mut rig in rigs(&["...tq", ".....", ".....", "....."], &SIZES) {
        rig.put(72.0, 64.0);
        rig.go(0.0, -100.0);
        rig.assert_at(72.0, 12.0 + rig.half.y * 2.0);
    }
}

#[test]
fn case_8_a_buried_box_leaves_the_shortest_way() {
    let block = [
        ".........",
        ".........",
        "..#####..",
        "..#####..",
        "..#####..",
        "..#####..",
        ".........",
        ".........",
    ];
    for mut rig in rigs(&block, &SIZES) {
        rig.put(36.0, 75.0);
        rig.go(0.0, 0.0);
        rig.assert_at(32.0, 75.0);
        rig.put(80.0, 39.0);
        rig.go(0.0, 0.0);
        rig.assert_at(80.0, 32.0);
    }
    for mut rig in rigs(&["..##", "..##", "####", "####"], &SIZES) {
        rig.put(60.0, 62.0);
        rig.go(0.0, 0.0);
        rig.assert_at(32.0, 32.0);
    }
}

#[test]
fn a_contact_has_the_normal_and_the_depth_that_the_move_would_have_reached() {
    let collision_map = collision_map(&["...#", "...#", "####"]);
    let moved = mover(&collision_map, DVec2::splat(4.0)).travel(dvec2(40.0, 24.0), dvec2(7.0, 9.0));
    let contacts: Vec<_> =
        moved.contacts.iter().map(|hit| (hit.contact.normal, hit.contact.depth)).collect();
    assert_eq!(contacts, [(-Vec2::X, 3.0), (-Vec2::Y, 5.0)]);
}

#[test]
fn probes_report_corners_directions_and_limits() {
    let collision_map = collision_map(&["....", "...#", "####"]);
    let probes =
        mover(&collision_map, DVec2::splat(4.0)).probes(dvec2(40.0, 28.0), dvec2(40.0, 29.0));
    let blocked =
        probes.neighbours.iter().filter(|near| near.is_blocked).map(|near| near.direction);
    assert!(blocked.eq(["right", "right-down", "down", "left-down"]));
    assert_eq!(probes.corners.map(|(_, in_wall)| in_wall), [false, false, true, true]);
    assert_eq!((probes.limits.min, probes.limits.max), (vec2(0.0, 0.0), vec2(48.0, 32.0)));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mover_never_ends_inside_a_wall(
        rows in prop::collection::vec("([.]{1,3}([.#JLF7=H]|[jdlbfptq])){6}", 12),
        cell_size in prop::array::uniform2(prop_oneof![Just(16f32), 7f32..30.0]),
        size in prop::array::uniform2(prop_oneof![Just(16f64), 1f64..20.0]),
        moves in prop::collection::vec(
            (-1f64..1.0, -1f64..1.0, prop_oneof![Just(4.0), Just(90.0)], any::<[bool; 2]>()),
            40,
        ),
        has_blocks in any::<bool>(),
    ) {
        let mut rows: Vec<String> = rows.iter().map(|row| row[..12].to_owned()).collect();
        rows[..3].fill(".".repeat(12));
        let collision_map = CollisionMap::new(collision_map(&rows).cells, cell_size.into());
        let met = if has_blocks { as_blocks(&collision_map) } else { collision_map.clone() };
        let half = DVec2::from(size) / 2.0;
        let mut centre = collision_map.bounds.centre().as_dvec2();
        for (dx, dy, speed, [hugs_ground, slides_vertically]) in moves {
            let mover = Mover { hugs_ground, slides_vertically, ..mover(&met, half) };
            centre = mover.travel(centre, dvec2(dx, dy) * speed).centre;
            prop_assert!(!overlaps_wall(&collision_map, centre, half), "at {}", centre);
            // No later move should need the rescue that a buried box gets.
            prop_assert!(mover.way_out(centre).distance(centre) < 1e-4);
        }
    }
}
