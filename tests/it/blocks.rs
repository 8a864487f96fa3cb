//! Moving platforms and doors, with a hero of 12 x 15 px on cells of 16. Each case runs in mirror image too.

use curtainfire::Button::{self, Dash, Down, Jump, Left, Right};
use curtainfire::{Event, Input, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

/// The maps are 20 cells wide, with a floor at y = 160.
const WIDTH: f32 = 320.0;

/// A world that is spoken of as it was drawn, whether or not it is mirrored.
struct Scene {
    world: World,
    sign: f32,
}

/// A block by its top left corner, its size, the end of its path and any other fields.
struct Placement<'a>([f32; 2], [f32; 2], [f32; 2], &'a str);

fn scenes(feet: [f32; 2], blocks: &[Placement<'_>], row: &str) -> [Scene; 2] {
    [1.0, -1.0].map(|sign: f32| {
        let x_of = |x: f32| WIDTH / 2.0 + sign * (x - WIDTH / 2.0);
        let mut entities = String::new();
        for Placement([left, top], [width, height], [dx, dy], fields) in blocks {
            let position = (x_of(left + width / 2.0), top + height / 2.0);
            let path = (dx * sign, dy);
            entities += &format!("Block(position: {position:?}, size: ({width}, {height}), path: [{path:?}], rest: 0, {fields}),");
        }
        let row: String = if sign > 0.0 { row.to_owned() } else { row.chars().rev().collect() };
        let drawing = format!("{}{} {}", format!("{row} ").repeat(10), "#".repeat(20), ".".repeat(20));
        let mut world = world(&format!(
            r#"Map(player: (position: ({}, {}), mover: Platformer(dash: (distance: 200, frames: 2))),
                flags: [(name: "switch")], entities: [{entities}], {})"#,
            x_of(feet[0]),
            feet[1] - 7.5,
            cells(&drawing)
        ));
        world.step(Input::default());
        Scene { world, sign }
    })
}

const OPEN: &str = "....................";

impl Scene {
    fn play(&mut self, frames: u32, buttons: &[Button]) -> Vec<Event> {
        let mirrored = |&button: &Button| match button {
            Left if self.sign < 0.0 => Right,
            Right if self.sign < 0.0 => Left,
            other => other,
        };
        let buttons: Vec<Button> = buttons.iter().map(mirrored).collect();
        play(&mut self.world, frames, &buttons)
    }

    fn feet(&self) -> [f32; 2] {
        let [x, y] = self.world.player().position;
        [WIDTH / 2.0 + self.sign * (x - WIDTH / 2.0), y + 7.5]
    }
}

#[test]
fn a_rider_neither_slips_nor_bounces_up_down_or_sideways() {
    for one_way in [false, true] {
        for (direction, speed) in [
            ([0.0, -1.0], 1.0),
            ([0.0, 1.0], 8.0),
            ([1.0, 0.0], 2.5),
            ([0.6, -0.8], 5.0),
            ([0.0, -1.0], 40.0),
        ] {
            let fields = format!(r#"speed: {speed}, one_way: {one_way}, moves_with: "switch""#);
            let lift =
                Placement([100.0, 80.0], [48.0, 8.0], direction.map(|part| part * 40.0), &fields);
            for mut scene in scenes([124.0, 60.0], &[lift], OPEN) {
                scene.play(30, &[]);
                scene.world.set_flag("switch", true);
                for frame in 1..=200 {
                    scene.play(1, &[]);
                    let gone = 40.0 - ((frame as f32 * speed) % 80.0 - 40.0).abs();
                    let expected = [124.0 + direction[0] * gone, 80.0 + direction[1] * gone];
                    assert_near(scene.feet(), expected.map(f64::from), 1e-3);
                    assert!(scene.world.is_player_grounded(), "{fields}, frame {frame}");
                }
            }
        }
    }
}

#[test]
fn a_jump_off_a_platform_has_its_full_height_and_leaves_the_platform_behind() {
    for mut scene in scenes(
        [124.0, 100.0],
        &[Placement([100.0, 100.0], [48.0, 8.0], [150.0, 0.0], "speed: 1")],
        OPEN,
    ) {
        scene.play(9, &[]);
        let [x, _] = scene.feet();
        // The platform has its say first, on the frame of the jump.
        scene.play(20, &[Jump]);
        assert_near(scene.feet(), [f64::from(x) + 1.0, 100.0 - 52.0], 1e-3);
    }
}

#[test]
fn a_platform_that_passes_through_the_floor_leaves_its_rider_there_and_picks_them_up_again() {
    for one_way in [false, true] {
        let fields = format!("speed: 1, one_way: {one_way}");
        for mut scene in scenes(
            [124.0, 139.0],
            &[Placement([100.0, 140.0], [48.0, 8.0], [0.0, 40.0], &fields)],
            OPEN,
        ) {
            let events = scene.play(45, &[]);
            assert_eq!(scene.feet(), [124.0, 160.0]);
            let later = scene.play(34, &[]);
            assert_eq!(scene.feet(), [124.0, 140.0]);
            assert_eq!(hits(&events) + hits(&later), 0);
        }
    }
}

#[test]
fn a_block_pushes_the_hero_at_any_speed_and_crushes_them_against_a_wall() {
    for speed in [2.0, 50.0] {
        let fields = format!(r#"speed: {speed}, at_end: Stay, moves_with: "switch""#);
        let ram = |reach: f32| [Placement([20.0, 128.0], [16.0, 32.0], [reach, 0.0], &fields)];
        // The wall is at x = 240, so there is just room.
        for mut scene in scenes([100.0, 160.0], &ram(192.0), "...............#....") {
            scene.world.set_flag("switch", true);
            assert_eq!(hits(&scene.play(120, &[])), 0);
            assert_eq!(scene.feet(), [234.0, 160.0]);
        }
        for mut scene in scenes([100.0, 160.0], &ram(196.0), "...............#....") {
            scene.world.set_flag("switch", true);
            let events = scene.play(120, &[]);
            assert_eq!(hits(&events), 1);
            assert!(events.iter().any(|event| matches!(event, Event::Died { .. })));
            assert_eq!(scene.feet(), [100.0, 160.0], "back at the start");
        }
    }
}

#[test]
fn a_one_way_lift_lets_its_rider_go_under_a_ceiling_and_can_be_dropped_through() {
    let lift =
        || Placement([100.0, 100.0], [48.0, 8.0], [0.0, -90.0], "one_way: true, at_end: Stay");
    let ceiling = Placement([100.0, 40.0], [48.0, 8.0], [0.0, 0.0], "");
    for mut scene in scenes([124.0, 99.0], &[lift(), ceiling], OPEN) {
        assert_eq!(hits(&scene.play(120, &[])), 0);
        assert_eq!(scene.feet(), [124.0, 160.0]);
    }
    for mut scene in scenes([124.0, 99.0], &[lift()], OPEN) {
        scene.play(5, &[]);
        scene.play(40, &[Down, Jump]);
        assert_eq!(scene.feet(), [124.0, 160.0]);
    }
}

#[test]
fn a_door_that_closes_on_the_hero_waits_for_them_and_is_then_a_wall() {
    let door = Placement([96.0, 96.0], [16.0, 64.0], [0.0, 0.0], r#"closes_with: "switch""#);
    for mut scene in scenes([104.0, 160.0], &[door], OPEN) {
        scene.world.set_flag("switch", true);
        assert_eq!(hits(&scene.play(30, &[])), 0);
        assert_eq!(scene.feet(), [104.0, 160.0]);
        assert!(scene.world.blocks().all(|block| block.is_open));
        scene.play(30, &[Right]);
        scene.play(60, &[Left]);
        assert_eq!(scene.feet(), [118.0, 160.0]);
    }
}

#[test]
fn a_dash_never_passes_a_thin_wall() {
    // It goes 1600 px in a frame.
    let sliver = Placement([200.0, 100.0], [1.0, 60.0], [0.0, 0.0], "");
    for (blocks, row, x) in [(&[sliver][..], OPEN, 194.0), (&[], "..........#.........", 154.0)] {
        for mut scene in scenes([40.0, 160.0], blocks, row) {
            scene.play(3, &[Right, Dash]);
            assert_eq!(scene.feet(), [x, 160.0]);
        }
    }
}

#[test]
fn a_solid_block_stops_bullets_until_it_opens() {
    let mut world = world(
        r#"Map(player: (position: (240, 400)), flags: [(name: "open")],
            enemy_types: [(phases: [(pattern: "gun")])],
            entities: [Enemy(position: (240, 100)), Block(position: (240, 250), opens_with: "open")],
            patterns: [(key: "gun", pattern: (emitters: [(aim: Player, speed: 30, bullet: (at_wall: Vanish))]))])"#,
    );
    let events = play(&mut world, 120, &[]);
    assert_eq!(hits(&events), 0);
    assert!(events.iter().any(|event| matches!(event, Event::WallHit { point: [_, 242.0], .. })));
    world.set_flag("open", true);
    assert_eq!(hits(&play(&mut world, 60, &[])), 1);
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_hero_never_ends_inside_a_solid(
        rows in prop::collection::vec("[.]{2}([.]{4}[.#=]){2}", 9),
        blocks in prop::collection::vec(
            (prop::array::uniform2(0f32..190.0), prop::array::uniform2(2f32..50.0), prop::array::uniform2(-90f32..90.0), 0.2f32..9.0, 0usize..4),
            1..6,
        ),
        presses in prop::collection::vec((0u8..32, 1u32..25, any::<bool>()), 20),
    ) {
        let mut entities = String::new();
        for ([x, y], [width, height], [dx, dy], speed, kind) in blocks {
            let extra = ["", "at_end: Loop", "one_way: true", r#"opens_with: "open""#][kind];
            entities += &format!("Block(position: ({x}, {}), size: ({width}, {height}), path: [({dx}, {dy})], speed: {speed}, rest: 3, {extra}),", y + 80.0);
        }
        let mut world = world(&format!(
            r#"Map(player: (position: (16, 10), mover: Platformer(air_jumps: 1, wall_slide: 1, wall_jump: (), dash: ())),
                flags: [(name: "open")], entities: [{entities}], {})"#,
            cells(&format!("{}{}", "............ ".repeat(3), rows.join(" ")))
        ));
        for (bits, frames, is_open) in presses {
            world.set_flag("open", is_open);
            let buttons = [Left, Right, Jump, Dash, Down].into_iter().enumerate();
            let buttons: Vec<Button> = buttons.filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, button)| button).collect();
            for _ in 0..frames {
                play(&mut world, 1, &buttons);
                let [min, max] = world.player_box();
                let overlaps = |low: [f32; 2], high: [f32; 2]| (0..2).all(|axis| low[axis] < max[axis] - 1e-3 && min[axis] + 1e-3 < high[axis]);
                for block in world.blocks().filter(|block| !block.is_open && !block.is_one_way) {
                    let corner = |sign: f32| [0, 1].map(|axis| block.position[axis] + sign * block.size[axis] / 2.0);
                    prop_assert!(!overlaps(corner(-1.0), corner(1.0)), "frame {}: {min:?} in {block:?}", world.frame());
                }
                for (y, row) in (3u8..).zip(&rows) {
                    for (x, _) in row.match_indices('#') {
                        let low = [x as f32 * 16.0, f32::from(y) * 16.0];
                        prop_assert!(!overlaps(low, low.map(|side| side + 16.0)), "frame {}: {min:?}", world.frame());
                    }
                }
            }
        }
    }
}
