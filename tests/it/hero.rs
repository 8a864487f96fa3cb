//! The platformer hero with its default tuning: a box of 12 x 15 px on cells of 16.

use curtainfire::Button::{Dash, Down, Fire, Jump, Left, Right, Up};
use curtainfire::World;

use crate::support::*;

/// Stands the hero with its feet at `feet`.
fn hero(drawing: &str, feet: [f32; 2]) -> World {
    tuned("", drawing, feet)
}

fn tuned(moves: &str, drawing: &str, feet: [f32; 2]) -> World {
    let mut world = world(&format!(
        r#"Map(player: (position: ({}, {}), mover: Platformer({moves}), weapon: "gun"), {},
           patterns: [(key: "gun", pattern: (emitters: [(aim: Fixed(0), offset: -10, muzzle: (5, 0))]))])"#,
        feet[0],
        feet[1] - 7.5,
        cells(drawing)
    ));
    play(&mut world, 1, &[]);
    world
}

/// The y of the hero's feet.
fn feet(world: &World) -> f32 {
    world.player().position[1] + 7.5
}

const ROOM: &str = "...... ...... ...... ...... ...... ###### ";

#[test]
fn a_held_jump_reaches_its_height_in_its_time_and_a_tap_is_lower() {
    let mut world = hero(ROOM, [40.0, 80.0]);
    play(&mut world, 20, &[Jump]);
    assert!((feet(&world) - (80.0 - 3.25 * 16.0)).abs() < 1e-3);
    play(&mut world, 60, &[Jump]);
    assert_eq!(feet(&world), 80.0, "holding the button does not jump again");

    play(&mut world, 1, &[]);
    play(&mut world, 2, &[Jump]);
    let mut peak = 0f32;
    for _ in 0..30 {
        play(&mut world, 1, &[]);
        peak = peak.max(80.0 - feet(&world));
    }
    assert!((10.0..20.0).contains(&peak));
}

#[test]
fn it_clears_three_tiles_but_not_four_and_fits_a_one_tile_gap() {
    let cases = [
        ("...... ...... ...... ...### ...### ...### ######", Jump, 90.0),
        ("...... ...... ...### ...### ...### ...### ######", Jump, 42.0),
        ("...... ...### ...### ...### ...### ...... ######", Right, 90.0),
    ];
    for (drawing, button, x) in cases {
        let mut world = hero(drawing, [30.0, 96.0]);
        play(&mut world, 80, &[Right, button]);
        assert_eq!(world.player().position[0], x, "{drawing}");
    }
}

#[test]
fn a_fall_is_capped() {
    let mut world = hero(&"... ".repeat(60), [20.0, 16.0]);
    play(&mut world, 60, &[]);
    assert_eq!(world.player().velocity, [0.0, 7.0]);
}

#[test]
fn a_late_jump_works_for_six_frames() {
    for (late, jumps) in [(6, true), (7, false)] {
        let mut world = hero("...... ...... ...... ##.... ...... ...... ......", [20.0, 48.0]);
        while feet(&world) == 48.0 {
            play(&mut world, 1, &[Right]);
        }
        play(&mut world, late - 1, &[]);
        play(&mut world, 1, &[Jump]);
        assert_eq!(world.player().velocity[1] < 0.0, jumps);
    }
}

#[test]
fn an_early_press_is_kept_for_six_frames() {
    let mut faller = hero(ROOM, [40.0, 20.0]);
    let mut to_land = 0;
    loop {
        to_land += 1;
        let events = play(&mut faller, 1, &[]);
        if events.is_empty() && feet(&faller) == 80.0 {
            break;
        }
    }
    for (early, jumps) in [(6, true), (7, false)] {
        let mut world = hero(ROOM, [40.0, 20.0]);
        play(&mut world, to_land - early, &[]);
        play(&mut world, early + 1, &[Jump]);
        assert_eq!(feet(&world) < 80.0, jumps);
    }
}

#[test]
fn down_with_jump_drops_through_a_one_way_tile_only() {
    let mut world = hero("... ... === ... ... ... ... ... ###", [20.0, 32.0]);
    play(&mut world, 30, &[Down]);
    assert_eq!(feet(&world), 32.0);
    play(&mut world, 40, &[Down, Jump]);
    assert_eq!(feet(&world), 128.0);
}

#[test]
fn a_ladder_is_climbed_stood_on_and_descended() {
    let mut world = hero("... ... #H# .H. .H. ###", [24.0, 80.0]);
    play(&mut world, 10, &[Up]);
    play(&mut world, 10, &[]);
    assert_eq!(feet(&world), 65.0, "it hangs on");
    play(&mut world, 60, &[Up]);
    assert_eq!(feet(&world), 32.0);
    play(&mut world, 60, &[Down]);
    assert_eq!(feet(&world), 80.0);
}

#[test]
fn only_the_hurt_box_meets_spikes() {
    // The hurt box is 7.5 px wide, so at x = 28 only the body is over the spikes, which start at 32.
    for (x, expected) in [(28.0, 0), (28.5, 1)] {
        let mut world = hero("... ... ... ..^ ###", [x, 20.0]);
        assert_eq!(hits(&play(&mut world, 40, &[])), expected);
    }
}

#[test]
fn the_weapon_is_mirrored_when_the_hero_faces_left() {
    let mut world = hero(ROOM, [60.0, 80.0]);
    play(&mut world, 1, &[Left]);
    let [x, y] = world.player().position.map(f64::from);
    play(&mut world, 1, &[Fire]);
    assert_near(
        world.bullets().next().unwrap().position(),
        sum([x - 5.0, y], polar(2.0, 190.0)),
        1e-4,
    );
}

#[test]
fn air_jumps_are_full_jumps_and_come_back_on_landing() {
    let mut world = tuned("air_jumps: 1", &format!("{}###", "... ".repeat(15)), [24.0, 240.0]);
    for _ in 0..2 {
        play(&mut world, 20, &[Jump]);
        play(&mut world, 1, &[]);
        let first_top = feet(&world);
        play(&mut world, 20, &[Jump]);
        assert!((first_top - feet(&world) - 52.0).abs() < 1e-3);
        play(&mut world, 1, &[]);
        play(&mut world, 1, &[Jump]);
        assert!(world.player().velocity[1] > 0.0, "there is no third");
        play(&mut world, 90, &[]);
    }
}

#[test]
fn pushing_against_a_wall_slows_a_fall() {
    let mut world = tuned("wall_slide: 1.5", &"#..# ".repeat(60), [30.0, 16.0]);
    for (buttons, speed) in [(&[Right][..], 1.5), (&[], 7.0), (&[Left], 1.5)] {
        play(&mut world, 40, buttons);
        assert_eq!(world.player().velocity[1], speed);
    }
}

#[test]
fn a_wall_jump_has_its_push_and_its_height_whatever_is_held() {
    for (x, towards, away) in [(22.0, Left, 1.0), (122.0, Right, -1.0)] {
        let moves = "wall_jump: (height: 2, push: 1.5, frames: 10)";
        let mut world = tuned(moves, &"#.......# ".repeat(30), [x, 200.0]);
        play(&mut world, 5, &[towards]);
        let start = feet(&world);
        play(&mut world, 10, &[towards, Jump]);
        assert!((world.player().position[0] - (x + away * 24.0)).abs() < 1e-3);
        assert_eq!(world.is_player_facing_left(), away < 0.0);
        // With a gravity of 0.26, 32 px take the root of 2 * 32 / 0.26 frames, which is 15.7.
        play(&mut world, 6, &[Jump]);
        assert!((start - feet(&world) - 32.0).abs() < 0.05);
    }
}

#[test]
fn a_dash_goes_its_distance_level_and_only_once_before_landing() {
    let drawing = format!("{}################", "................ ".repeat(30));
    let mut world = tuned("dash: (distance: 4, frames: 8, rest: 0)", &drawing, [30.0, 40.0]);
    let start = feet(&world);
    play(&mut world, 8, &[Dash]);
    assert_eq!([world.player().position[0], feet(&world)], [94.0, start]);
    play(&mut world, 10, &[]);
    play(&mut world, 1, &[Dash]);
    assert_eq!(world.player().velocity[0], 0.0);
    play(&mut world, 100, &[]);
    play(&mut world, 4, &[Left, Dash]);
    assert_eq!(world.player().velocity, [-8.0, 0.0]);
    assert!(world.is_player_grounded());
}

#[test]
fn hit_points_last_a_life_and_a_pickup_gives_them_back_up_to_the_full_number() {
    let mut world = world(&format!(
        "Map(player: (position: (8, 24.5), mover: Platformer(), invulnerable_frames: 9, pickup_radius: 2,
                rules: (lives: 2, hit_points: 3)),
            entities: [Pickup(position: (100, 24), kind: Health, amount: 5)], {})",
        cells("........ ...~.... ########")
    ));
    world.place_player([56.0, 24.5]);
    for (hit_points, lives) in [(2, 2), (1, 2), (3, 1)] {
        assert_eq!(hits(&play(&mut world, 10, &[])), 1);
        assert_eq!((world.hit_points(), world.lives()), (Some([hit_points, 3]), Some(lives)));
    }
    assert_eq!(world.player().position[0], 8.0);
    world.place_player([56.0, 24.5]);
    play(&mut world, 1, &[]);
    assert_eq!(world.hit_points(), Some([2, 3]));
    world.place_player([100.0, 24.5]);
    play(&mut world, 1, &[]);
    assert_eq!(world.hit_points(), Some([3, 3]));
}
