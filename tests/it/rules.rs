//! Lives, bombs, weapons by power, and shots that pierce.

use curtainfire::{Button, Event, Input, Options, Replay, Team, World};

use crate::support::*;

fn map(rules: &str, enemy_pattern: &str, entities: &str) -> String {
    let gun = |name: &str| {
        format!(
            r#"(key: "{name}", pattern: (emitters: [(name: "{name}", timing: (every: 4), aim: Fixed(0))])),"#
        )
    };
    let guns = ["own", "wide", "narrow", "huge", "blast"].map(gun).concat();
    format!(
        r#"Map(
            player: (position: (100, 300), weapon: "own", invulnerable_frames: 10, rules: ({rules})),
            enemy_types: [(name: "e", phases: [(pattern: "enemy")])],
            entities: [Enemy(kind: "e", position: (100, 100)), {entities}],
            patterns: [{guns} (key: "enemy", pattern: (emitters: [{enemy_pattern}]))])"#
    )
}

/// Each shot hits a player who stands still on its tenth move.
const SNIPER: &str = "(timing: (every: 20), speed: 20)";

fn shots(world: &World, name: &str) -> usize {
    world.bullets().filter(|bullet| bullet.emitter_name() == name).count()
}

#[test]
fn each_hit_costs_a_life_and_power_and_the_last_loses_the_level() {
    let exit = "Region(position: (200, 300), kind: Exit)";
    let mut world = world(&map("lives: 3, power: 5, power_lost: 2", SNIPER, exit));
    for (lives, power) in [(2, 3), (1, 1)] {
        play(&mut world, 20, &[]);
        assert_eq!((world.lives(), world.power(), world.is_lost()), (Some(lives), power, false));
    }
    let is_lost = |events: &[Event]| events.iter().any(|event| matches!(event, Event::Lost { .. }));
    assert_eq!(frames_where(&mut world, 60, is_lost), [10]);
    assert_eq!((world.lives(), world.power(), world.is_lost()), (Some(0), 0, true));
    play(&mut world, 40, &[Button::Right]);
    assert!(!world.is_finished());
    world.set_lives(2);
    assert!(!world.is_lost());
}

#[test]
fn without_rules_nothing_is_counted_and_the_bomb_button_does_nothing() {
    let mut bombing = world(&map("", SNIPER, ""));
    let mut idle = bombing.clone();
    bombing.set_lives(1);
    assert_eq!(hits(&play(&mut bombing, 100, &[Button::Bomb])), 5);
    play(&mut idle, 100, &[]);
    assert_eq!((bombing.lives(), bombing.bombs()), (None, None));
    assert_eq!(bombing.state_hash(), idle.state_hash());
}

#[test]
fn a_bomb_clears_its_radius_and_protects_and_fires_for_its_time() {
    let rules = r#"bombs: (count: 2, radius: 100, frames: 12, pattern: "blast")"#;
    let row = "(timing: (volleys: 1), speed: 0, muzzle: (0, 90), layouts: [Line(count: 3, length: 20, slant: 0)])";
    let mut world = world(&map(rules, row, ""));
    play(&mut world, 1, &[]);
    // The three are 100, 110 and 120 px away, and 4 px in radius.
    let events = play(&mut world, 1, &[Button::Bomb, Button::Fire]);
    assert!(matches!(events[0], Event::Bombed { cleared: 1, position: [100.0, 300.0], .. }));
    assert_eq!(world.bullets().filter(|bullet| bullet.team() == Team::Enemy).count(), 2);

    // Neither letting go of fire nor a second press disturbs it.
    play(&mut world, 5, &[]);
    play(&mut world, 5, &[Button::Bomb]);
    assert!(world.is_player_invulnerable());
    play(&mut world, 1, &[Button::Bomb]);
    assert!(!world.is_player_invulnerable());
    play(&mut world, 20, &[Button::Bomb]);
    assert_eq!((shots(&world, "blast"), shots(&world, "own"), world.bombs()), (3, 1, Some(1)));

    for _ in 0..2 {
        play(&mut world, 20, &[]);
        play(&mut world, 1, &[Button::Bomb]);
    }
    assert_eq!((shots(&world, "blast"), world.bombs()), (6, Some(0)));
}

#[test]
fn a_new_life_brings_its_bombs_and_pickups_add_to_both() {
    let pickups = "Pickup(position: (300, 300), kind: Life, amount: 2), Pickup(position: (300, 300), kind: Bomb, amount: 1)";
    let mut world =
        world(&map("lives: 2, bombs: (count: 3, radius: 0, frames: 1)", SNIPER, pickups));
    play(&mut world, 1, &[Button::Bomb]);
    assert_eq!(world.bombs(), Some(2));
    play(&mut world, 10, &[]);
    assert_eq!((world.lives(), world.bombs()), (Some(1), Some(3)));
    world.step(Input::default().position([300.0, 300.0]));
    assert_eq!((world.lives(), world.bombs()), (Some(3), Some(4)));
}

#[test]
fn the_weapon_follows_power_and_focus_and_keeps_its_rhythm_while_it_is_the_same() {
    let rules =
        r#"weapons: [(power: 9, pattern: "huge"), (power: 3, pattern: "wide", focused: "narrow")]"#;
    let start = world(&map(rules, "", ""));
    let cases = [
        (2, false, "own"),
        (2, true, "own"),
        (3, false, "wide"),
        (8, true, "narrow"),
        (9, true, "huge"),
    ];
    for (power, is_focused, name) in cases {
        let mut world = start.clone();
        play(&mut world, 1, &[Button::Fire]);
        world.clear_bullets(Team::Player, [0.0, 0.0], f32::INFINITY);
        world.set_power(power);
        let input = holding(&[Button::Fire]).button(Button::Focus, is_focused);
        play_inputs(&mut world, [input; 6]);
        // A weapon that starts anew fires on frames 2 and 6, and one that goes on only on frame 5.
        let expected = if name == "own" { 1 } else { 2 };
        assert_eq!((shots(&world, name), world.bullet_count()), (expected, expected), "{name}");
    }
}

#[test]
fn a_piercing_shot_hurts_each_enemy_in_its_way_once() {
    for (pierces, healths) in [(true, [0.75, 0.75]), (false, [0.75, 1.0])] {
        let mut world = world(&format!(
            r#"Map(
                player: (position: (100, 300), weapon: "w"),
                enemy_types: [(name: "e", radius: 30, phases: [(hit_points: 8)])],
                entities: [Enemy(kind: "e", position: (100, 200)), Enemy(kind: "e", position: (100, 160))],
                patterns: [(key: "w", pattern: (emitters: [(aim: Fixed(270), bullet: (damage: 2, pierces: {pierces}))]))])"#
        ));
        play(&mut world, 1, &[Button::Fire]);
        play(&mut world, 120, &[]);
        assert_eq!(world.enemies().flat_map(|enemy| enemy.health).collect::<Vec<_>>(), healths);
    }
}

#[test]
fn only_a_replay_with_a_bomb_needs_the_second_version() {
    let level = level(&map("bombs: ()", SNIPER, ""));
    for (button, version) in [(Button::Fire, "version: 1"), (Button::Bomb, "version: 2")] {
        let replay = Replay::record(&level, Options::default(), [holding(&[button]); 70]);
        let text = replay.to_ron();
        assert!(text.contains(version), "{text}");
        let read = Replay::from_bytes(text.as_bytes()).unwrap();
        assert_eq!(read, replay);
        read.check(&level).unwrap();
    }
}
