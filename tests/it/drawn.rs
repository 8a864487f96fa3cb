//! Drawn paths, drawn figures, and an enemy that wanders.

use curtainfire::{Input, World};

use crate::support::*;

/// Down 30 px, and then 40 px to the right.
const CORNER: &str = "line: (smooth: false, points: [(0, 0), (0, 30), (40, 30)])";

fn along_corner(distance: f64) -> [f64; 2] {
    if distance < 30.0 { [0.0, distance] } else { [distance - 30.0, 30.0] }
}

#[test]
fn a_bullet_follows_its_line_at_its_speed_and_then_flies_straight_on() {
    let motion = format!("motion: Drawn({CORNER})");
    assert_path("speed: 3", &motion, |frame| along_corner(3.0 * frame));
    // Fired to the right, the line is turned a quarter anticlockwise.
    assert_path(
        "aim: Fixed(0), speed: 9",
        &format!("motion: Drawn(speed: 3, {CORNER})"),
        |frame| {
            let [x, y] = along_corner(3.0 * frame);
            [y, -x]
        },
    );
}

#[test]
fn a_closed_line_is_flown_round_and_round_and_a_mirror_flips_it() {
    let square = "motion: Drawn(line: (smooth: false, closed: true, points: [(0, 0), (0, 20), (20, 20), (20, 0)]))";
    let mut world = volley("speed: 2, layouts: [Mirror]", square);
    play(&mut world, 3 * 40 + 15, &[]);
    assert_near(positions(&world)[0], [10.0, 20.0], 0.01);
    assert_near(positions(&world)[1], [-10.0, 20.0], 0.01);
}

#[test]
fn an_enemy_stops_at_the_end_of_its_line() {
    let mut world = world(&format!("Pattern(motion: Drawn({CORNER}), stage: (enemy: (0, 0)))"));
    for frame in 1..=60 {
        world.step(Input::default());
        let position = world.enemies().next().unwrap().position;
        assert_near(position, along_corner((2.0 * f64::from(frame)).min(70.0)), 0.01);
    }
}

#[test]
fn a_figure_has_its_bullets_at_even_distances_and_keeps_its_shape() {
    // Its furthest point is 50 px out, and moves at the speed, so it doubles in 25 frames.
    let expected = (0..8).map(|index| along_corner(10.0 * f64::from(index)).map(|part| 2.0 * part));
    assert_volley(&format!("speed: 2, layouts: [Drawn(count: 8, {CORNER})]"), 25, expected);
}

#[test]
fn lines_without_a_length_play_without_a_fault() {
    for points in ["[]", "[(5, 5)]", "[(0, 0), (0, 0)]"] {
        for closed in [false, true] {
            let line = format!("line: (closed: {closed}, points: {points})");
            let fields = format!("speed: -2, layouts: [Drawn(count: 3, {line})]");
            let mut world = volley(&fields, &format!("motion: Drawn({line})"));
            play(&mut world, 9, &[]);
            assert_eq!(world.bullet_count(), 3);
            assert!(positions(&world).as_flattened().iter().all(|part| part.is_finite()));
        }
    }
}

#[test]
fn a_wandering_enemy_rests_between_glides_and_covers_its_box_but_never_leaves_it() {
    let mut world = world(
        "Pattern(wander: (size: (100, 40), centre: (30, 10), rest: 5, frames: 10), stage: (enemy: (200, 100)))",
    );
    let place = |world: &World| world.enemies().next().unwrap().position;
    let mut quarters = [false; 4];
    for _ in 0..40 {
        let before = place(&world);
        play(&mut world, 5, &[]);
        assert_eq!(place(&world), before);
        play(&mut world, 10, &[]);
        let [x, y] = place(&world);
        assert!((179.9..280.1).contains(&x) && (89.9..130.1).contains(&y), "{x}, {y}");
        quarters[usize::from(x > 230.0) + 2 * usize::from(y > 110.0)] = true;
    }
    assert_eq!(quarters, [true; 4]);
}
