//! Entrances, pauses, parts, shields and bonuses.

use curtainfire::{Button, Event, Id, Input, Level, Options, World};

use crate::support::*;

/// One bullet on the pattern's frame 1, which flies left and keeps away from the player.
const PATTERNS: &str = r#"patterns: [
    (key: "once", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(180), speed: 0.1)])),
    (key: "rain", pattern: (emitters: [(timing: (volleys: 1), aim: Player, speed: 40)])),
]"#;

fn boss_map(boss: &str, placement: &str) -> String {
    format!(
        r#"Map(
            player: (position: (240, 560), rules: (bombs: (frames: 5))),
            enemy_types: [
                (name: "boss", holds_scroll: true, score: 1000, {boss}),
                (name: "gun", score: 7, phases: [(pattern: "once", hit_points: 5)]),
                (name: "arm", parts: [(kind: "gun", offset: (10, 5))]),
            ],
            entities: [Enemy(kind: "boss", position: (200, 100), {placement})],
            {PATTERNS})"#
    )
}

fn boss(fields: &str) -> World {
    world(&boss_map(fields, ""))
}

fn ids(world: &World) -> Vec<Id> {
    world.enemies().map(|enemy| enemy.id).collect()
}

fn places(world: &World) -> Vec<[f32; 2]> {
    world.enemies().map(|enemy| enemy.position).collect()
}

fn hurt(world: &mut World, enemy: Id, damage: f32) -> Vec<Event> {
    assert!(world.damage_enemy(enemy, damage));
    play(world, 1, &[])
}

fn has_fired(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Fired { .. }))
}

#[test]
fn a_boss_holds_its_fire_its_timer_and_its_wounds_until_it_is_in_place() {
    let mut world = boss(
        r#"entrance: (frames: 40, from: (0, -160)), phases: [(name: "One", pattern: "once", hit_points: 10, frames: 100)]"#,
    );
    let first = world.boss().unwrap();
    assert_eq!((first.phase_name, first.health, first.is_fighting), ("One", Some(1.0), false));
    assert_eq!(places(&world), [[200.0, -60.0]]);
    let id = first.id;
    assert!(!has_fired(&hurt(&mut world, id, 99.0)));
    assert!(!has_fired(&play(&mut world, 39, &[])));
    assert_near(places(&world)[0], [200.0, 100.0], 1e-3);
    let boss = world.boss().unwrap();
    assert_eq!((boss.health, boss.frames_left, boss.is_fighting), (Some(1.0), Some(100), true));
    assert!(has_fired(&play(&mut world, 1, &[])));
    play(&mut world, 98, &[]);
    assert_eq!(world.boss().unwrap().frames_left, Some(1));
    play(&mut world, 1, &[]);
    assert!(world.boss().is_none());
}

#[test]
fn an_entrance_lasts_to_the_end_of_a_path() {
    let fields = r#"entrance: (frames: 0), phases: [(pattern: "once")]"#;
    let mut world = world(&boss_map(fields, "path: [(0, 99)], speed: 2, at_end: Stay"));
    assert_eq!(frames_where(&mut world, 80, has_fired), [51]);
}

#[test]
fn a_pause_moves_the_boss_and_puts_off_its_phase() {
    let fields = r#"phases: [(hit_points: 1), (pattern: "once", hit_points: 8, pause: (frames: 20, move_to: (50, 30)))]"#;
    let mut world = world(&boss_map(fields, "mirrored: true"));
    let id = ids(&world)[0];
    hurt(&mut world, id, 1.0);
    assert!(!has_fired(&play(&mut world, 9, &[])));
    assert!(!has_fired(&hurt(&mut world, id, 8.0)));
    assert_near(places(&world)[0], [175.0, 115.0], 1e-3);
    assert!(!has_fired(&play(&mut world, 10, &[])));
    assert_near(places(&world)[0], [150.0, 130.0], 1e-3);
    assert!(has_fired(&hurt(&mut world, id, 2.0)));
    assert_eq!(world.boss().unwrap().health, Some(0.75));
}

#[test]
fn parts_move_and_mirror_with_their_parent_at_any_depth_and_go_with_it() {
    let fields = r#"parts: [(kind: "gun", offset: (30, 0)), (kind: "arm", offset: (-40, 8), mirrored: true)]"#;
    for (mirrored, side) in [(false, 1.0), (true, -1.0)] {
        let placement = format!("mirrored: {mirrored}, path: [(0, 300)], speed: 2");
        let mut world = world(&boss_map(fields, &placement));
        play(&mut world, 10, &[]);
        let expected = [[0.0, 0.0], [30.0, 0.0], [-40.0, 8.0], [-50.0, 13.0]];
        assert_eq!(places(&world).len(), 4);
        for (actual, [x, y]) in places(&world).into_iter().zip(expected) {
            assert_near(actual, [200.0 + x * side, 120.0 + y], 1e-3);
        }
        let [boss, gun, arm, _] = ids(&world)[..] else { panic!() };
        assert_eq!(world.enemy_type(gun), Some("gun"));
        hurt(&mut world, arm, 30.0);
        assert_eq!(ids(&world), [boss, gun]);
        hurt(&mut world, boss, 30.0);
        assert_eq!(ids(&world), []);
        // The arm's and the boss's. A part that goes with its parent gives nothing.
        assert_eq!(world.score(), 100 + 1000);
    }
}

#[test]
fn each_member_of_a_formation_has_parts_of_its_own() {
    let fields =
        r#"parts: [(kind: "gun", offset: (30, 0), shields: true), (kind: "gun", offset: (0, 9))]"#;
    let mut world = world(&boss_map(fields, "count: 2, gap: 0"));
    let [first, second, first_shield, _, second_shield, second_gun] = ids(&world)[..] else {
        panic!()
    };
    hurt(&mut world, first_shield, 5.0);
    hurt(&mut world, second, 30.0);
    hurt(&mut world, first, 30.0);
    assert_eq!(ids(&world), [second, second_shield, second_gun]);
}

#[test]
fn shields_take_every_shot_until_the_last_is_destroyed() {
    let mut world = boss(
        r#"phases: [(hit_points: 10)], parts: [(kind: "gun", offset: (60, 0), shields: true), (kind: "gun", offset: (-60, 0), shields: true), (kind: "gun", offset: (0, 60))]"#,
    );
    let [boss, right, left, _] = ids(&world)[..] else { panic!() };
    for shield in [right, left] {
        hurt(&mut world, boss, 4.0);
        assert!(world.boss().unwrap().is_shielded);
        assert_eq!(world.boss().unwrap().health, Some(1.0));
        hurt(&mut world, shield, 5.0);
    }
    hurt(&mut world, boss, 4.0);
    assert!(!world.boss().unwrap().is_shielded);
    assert_eq!(world.boss().unwrap().health, Some(0.6));
    assert_eq!(world.score(), 14);
}

#[test]
fn a_part_keeps_to_its_phases_rests_with_its_parent_and_does_not_come_back() {
    let mut world = boss(
        r#"phases: [(frames: 10, bullets: Vanish), (frames: 10, pause: (frames: 5)), (frames: 10)],
           parts: [(kind: "gun", offset: (1, 0), last_phase: 2), (kind: "gun", offset: (2, 0), first_phase: 2), (kind: "gun", offset: (3, 0))]"#,
    );
    let offsets =
        |world: &World| places(world)[1..].iter().map(|[x, _]| x - 200.0).collect::<Vec<_>>();
    assert_eq!(offsets(&world), [1.0, 3.0]);
    let [_, kept, destroyed] = ids(&world)[..] else { panic!() };
    hurt(&mut world, kept, 1.0);
    hurt(&mut world, destroyed, 5.0);
    assert_eq!(world.bullet_count(), 2);
    play(&mut world, 8, &[]);
    assert_eq!((offsets(&world), world.bullet_count()), (vec![1.0, 2.0], 0));
    // The pause takes frames 11 to 15.
    assert_eq!(frames_where(&mut world, 14, has_fired), [6]);
    assert_eq!(world.enemies().nth(1).unwrap().health, Some(0.8));
    play(&mut world, 1, &[]);
    assert_eq!(offsets(&world), [2.0]);
}

#[test]
fn a_bonus_is_for_a_phase_beaten_without_a_hit_or_a_bomb() {
    let fields = r#"phases: [
        (bonus: 1), (bonus: 20, pattern: "rain"), (bonus: 300), (bonus: 4000, frames: 20), (bonus: 50000, survival: true, frames: 20)]"#;
    let mut world = boss(fields);
    let id = ids(&world)[0];
    let won = hurt(&mut world, id, 30.0);
    assert!(won.iter().any(|event| matches!(event, Event::BonusWon { score: 1, .. })));
    assert_eq!(world.boss().unwrap().bonus, 20);
    assert_eq!(hits(&play(&mut world, 20, &[])), 1);
    assert_eq!(world.boss().unwrap().bonus, 0);
    hurt(&mut world, id, 30.0);
    assert_eq!(world.boss().unwrap().bonus, 300);
    play(&mut world, 1, &[Button::Bomb]);
    hurt(&mut world, id, 30.0);
    // The fourth runs out of time.
    play(&mut world, 20, &[]);
    assert_eq!(world.score(), 1);
    hurt(&mut world, id, 1e6);
    assert_eq!(world.boss().unwrap().health, None);
    play(&mut world, 19, &[]);
    assert_eq!(world.score(), 1 + 50_000 + 1000);
}

#[test]
fn phases_and_hit_points_follow_the_difficulty() {
    let fields = r#"phases: [
        (name: "a", only_on: (easy: false)),
        (name: "b", hit_points: (difficulty: (10, 20, 40, 80))),
        (name: "c", only_on: (easy: false, normal: false, hard: false))]"#;
    let level = level(&boss_map(fields, ""));
    for (rank, names, health) in [(0.25, "b", 0.5), (0.5, "ab", 0.75), (1.0, "abc", 0.9375)] {
        let mut world = World::with_options(&level, Options::default().rank(rank));
        let mut played = String::new();
        while let Some(boss) = world.boss() {
            assert_eq!(
                (boss.phases_done as usize, boss.phase_count as usize),
                (played.len(), names.len())
            );
            played += boss.phase_name;
            let id = boss.id;
            hurt(&mut world, id, 5.0);
            if played.ends_with('b') {
                assert_eq!(world.boss().unwrap().health, Some(health));
            }
            hurt(&mut world, id, 100.0);
        }
        assert_eq!((played.as_str(), world.score()), (names, 1000));
    }
}

#[test]
fn a_part_that_is_its_own_parent_is_named() {
    let direct = boss_map(r#"parts: [(kind: "boss")]"#, "");
    let round_about = boss_map(r#"parts: [(kind: "arm")]"#, "")
        .replace(r#"(kind: "gun", offset: (10, 5))"#, r#"(kind: "boss")"#);
    for text in [direct, round_about] {
        let error = Level::from_bytes(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("the part \"boss\" is its own parent"), "{error}");
    }
    let crowded = boss_map(&format!("parts: [{}]", r#"(kind: "arm"),"#.repeat(33)), "");
    let error = Level::from_bytes(crowded.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("\"boss\" has more than 64 parts"), "{error}");
}

#[test]
fn the_fortress_is_in_place_early_and_can_be_beaten() {
    let mut world = World::new(&Level::load("maps/fortress.ron").unwrap());
    world.protect_player(u32::MAX);
    play(&mut world, 600, &[]);
    let boss = world.boss().unwrap();
    assert!(boss.is_fighting && boss.is_shielded);
    let mut phases = Vec::new();
    while let Some(boss) = world.boss() {
        phases.push(boss.phase_name.to_owned());
        assert!(boss.frames_left != Some(1) || boss.health.is_none(), "{boss:?} runs out of time");
        let [x, _] = world.enemies().last().unwrap().position;
        world.step(Input::default().button(Button::Fire, true).position([x, 500.0]));
    }
    phases.dedup();
    assert_eq!(phases, ["Outer Wall", "Rose Window", "Siege", "Keep"]);
    assert!(world.score() >= 50_000 + 2 * 2000 + 100_000);
    assert!(world.is_finished());
}

#[test]
fn a_parts_random_numbers_follow_its_key_and_not_its_place() {
    let headings = |parts: &str| {
        let text = boss_map(&format!("parts: [{parts}]"), "");
        let mut world = world(&text.replace("Fixed(180)", "Fixed(random: (0, 360))"));
        play(&mut world, 1, &[]);
        world.bullets().map(|bullet| bullet.heading()).collect::<Vec<_>>()
    };
    let both = headings(r#"(kind: "gun"), (kind: "gun")"#);
    assert_ne!(both[0], both[1]);
    assert_eq!(headings(r#"(kind: "gun", key: 2)"#), both[1..]);
}
