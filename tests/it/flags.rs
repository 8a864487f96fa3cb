//! What switches flags, and what reads them.

use curtainfire::Button::{Left, Right};

use crate::support::*;

/// A ship at (20, 20), which flies 4 px in a frame, with a flag called "a".
fn map(entities: &str, rest: &str) -> curtainfire::World {
    world(&format!(
        r#"Map(player: (position: (20, 20), pickup_radius: 1), flags: [(name: "a")], entities: [{entities}], {rest})"#
    ))
}

#[test]
fn a_key_opens_its_door() {
    let door = r#"Block(position: (108, 20), size: (16, 400), opens_with: "a")"#;
    let mut locked = map(door, "");
    play(&mut locked, 50, &[Right]);
    assert_eq!(locked.player().position, [94.0, 20.0]);
    let mut world = map(&format!(r#"{door}, Pickup(position: (60, 20), sets: "a")"#), "");
    play(&mut world, 50, &[Right]);
    assert_eq!(world.player().position, [220.0, 20.0]);
    assert_eq!((world.flag("a"), world.flag("b")), (Some(true), None));
}

#[test]
fn regions_turn_a_flag_on_and_off() {
    let mut world = map(
        r#"Region(position: (100, 20), kind: Other, sets: "a"), Region(position: (200, 20), kind: Other, clears: "a")"#,
        "",
    );
    for (frames, button, is_on) in [(20, Right, true), (30, Right, false), (30, Left, true)] {
        play(&mut world, frames, &[button]);
        assert_eq!(world.flag("a"), Some(is_on));
    }
}

#[test]
fn the_last_of_a_formation_sets_its_flag_which_lets_one_enemy_in_and_keeps_another_out() {
    let mut world = map(
        r#"Enemy(position: (200, 200), count: 2, gap: 1, sets: "a"),
           Enemy(name: "next", position: (300, 200), waits_for: "a"),
           Enemy(position: (400, 200), entry: Frame(30), unless: "a")"#,
        "enemy_types: [(phases: [(hit_points: 1)])]",
    );
    play(&mut world, 2, &[]);
    for is_on in [false, true] {
        let first = world.enemies().next().unwrap();
        assert_eq!(first.position, [200.0, 200.0]);
        world.damage_enemy(first.id, 1.0);
        play(&mut world, 1, &[]);
        assert_eq!(world.flag("a"), Some(is_on));
    }
    play(&mut world, 60, &[]);
    assert_eq!(world.enemies().map(|enemy| enemy.position).collect::<Vec<_>>(), [[300.0, 200.0]]);
}

#[test]
fn a_maps_expressions_and_a_patterns_parameter_read_a_flag() {
    let mut world = map(
        r#"Enemy(position: (200, 200), entry: Frame(5))"#,
        r#"enemy_types: [(phases: [(hit_points: "10 + 30 * a", pattern: "gun")])],
           patterns: [(key: "gun", pattern: (parameters: [(name: "a", value: 7)], emitters: [(speed: "1 + a", aim: Fixed(0), timing: (every: 1))]))]"#,
    );
    world.set_flag("a", true);
    play(&mut world, 6, &[]);
    let enemy = world.enemies().next().unwrap().id;
    world.damage_enemy(enemy, 10.0);
    world.set_flag("a", false);
    play(&mut world, 1, &[]);
    assert_eq!(world.enemies().next().unwrap().health, Some(0.75));
    let mut speeds: Vec<f32> = world.bullets().map(|bullet| bullet.velocity()[0]).collect();
    speeds.sort_by(f32::total_cmp);
    assert_eq!(speeds, [1.0, 2.0]);
}

#[test]
fn a_flag_is_part_of_the_state() {
    let mut world = map("", "");
    let before = world.state_hash();
    world.set_flag("a", true);
    assert_ne!(world.state_hash(), before);
    world.set_flag("a", false);
    assert_eq!(world.state_hash(), before);
}
