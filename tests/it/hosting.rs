//! A game that brings its own ships, and reaches into the world.

use curtainfire::*;
use proptest::prelude::*;

use crate::support::*;

/// Makes a pattern of one bullet of radius 2 at 4 px a frame, on frame 1 and every 100th after.
fn gun(name: &str, aim: &str, bullet: &str) -> Level {
    level(&format!(
        "Pattern(name: {name:?}, routines: [(name: \"halt\", steps: [Speed(to: 0, frames: 0)])],
            emitters: [(timing: (every: 100), aim: {aim}, speed: 4, bullet: (radius: 2, {bullet}))])"
    ))
}

/// Makes a world with an enemy guest at (100, 100) that has just started the gun.
fn armed(aim: &str, bullet: &str) -> (World, Id) {
    let mut world = World::new(&gun("gun", aim, bullet).bullets_only());
    let boss = world.add_guest(Guest::new(Team::Enemy, [100.0, 100.0]).hit_radius(10.0));
    assert!(world.start_pattern(boss, "gun"));
    (world, boss)
}

#[test]
fn a_world_of_bullets_only_is_empty_and_has_no_player_to_hit() {
    let stage = Level::load("maps/stage1.ron").unwrap().bullets_only();
    let mut world = World::new(&stage);
    assert_eq!(play(&mut world, 600, &[Button::Fire]), []);

    let (mut world, _) = armed("Fixed(90)", "");
    world.place_player([100.0, 140.0]);
    assert_eq!(hits(&play(&mut world, 30, &[])), 0);
    assert_eq!(positions(&world), [[100.0, 220.0]]);
}

#[test]
fn a_guest_is_aimed_at_grazed_and_hit_where_the_circles_meet() {
    let (mut world, boss) = armed("Player", "damage: 7");
    let ship = world
        .add_guest(Guest::new(Team::Player, [160.0, 180.0]).hit_radius(5.0).graze_radius(20.0));
    // 100 px along (0.6, 0.8), less both radii, at 4 px a frame: the 24th move.
    let before = play(&mut world, 23, &[]);
    assert!(
        matches!(before[..], [Event::Fired { by, .. }, Event::Grazed { target, .. }] if by == boss && target == ship),
        "{before:?}"
    );
    let [Event::GuestHit { guest, damage, point, normal, .. }] = play(&mut world, 1, &[])[..]
    else {
        panic!("one hit")
    };
    assert_eq!((guest, damage, world.bullet_count()), (ship, 7.0, 0));
    assert_near(point, [157.0, 176.0], 0.01);
    assert_near(normal, [-0.6, -0.8], 0.001);
}

#[test]
fn a_guest_that_jumps_across_a_bullet_meets_it() {
    let (mut world, _) = armed("Fixed(90)", "");
    let ship = world.add_guest(Guest::new(Team::Player, [0.0, 142.0]).hit_radius(3.0));
    play(&mut world, 10, &[]);
    assert!(world.move_guest(ship, [200.0, 142.0]));
    assert!(matches!(play(&mut world, 1, &[])[..], [Event::GuestHit { .. }]));
}

#[test]
fn patterns_follow_their_guest_aim_at_the_target_and_stop() {
    let (mut world, boss) = armed("Player", "lifetime: 50");
    world.set_target(Some([0.0, 300.0]));
    world.move_guest(boss, [200.0, 300.0]);
    play(&mut world, 101, &[]);
    assert_near(positions(&world)[0], [196.0, 300.0], 1e-3);
    assert!(world.stop_patterns(boss));
    assert_eq!(play(&mut world, 300, &[]), []);
    assert!(world.remove(boss));
    assert!(!world.remove(boss));
    assert!(!world.start_pattern(boss, "gun"));
    assert!(!world.move_guest(boss, [0.0; 2]));
}

#[test]
fn patterns_of_several_files_are_started_by_name() {
    let both = gun("down", "Fixed(90)", "").with_patterns_of(&gun("right", "Fixed(0)", ""));
    assert_eq!(both.pattern_names().collect::<Vec<_>>(), ["down", "right"]);
    let mut world = World::new(&both.bullets_only());
    let drone = world.add_guest(Guest::new(Team::Player, [50.0, 50.0]));
    assert!(world.start_pattern(drone, "right"));
    assert!(world.start_pattern(drone, "down"));
    assert!(!world.start_pattern(drone, "up"));
    play(&mut world, 2, &[]);
    assert_eq!(positions(&world), [[58.0, 50.0], [50.0, 58.0]]);
    assert!(world.bullets().all(|bullet| bullet.team() == Team::Player));
}

#[test]
fn a_reflected_bullet_keeps_its_id_and_hurts_its_owner() {
    for bullet in ["", "tags: [\"has a flight\"]"] {
        let (mut world, boss) = armed("Fixed(90)", bullet);
        play(&mut world, 10, &[]);
        let id = world.bullets().next().unwrap().id();
        assert!(!world.reflect_bullet(id, [0.0, 0.0], Team::Player));
        assert!(world.reflect_bullet(id, [0.0, -9.0], Team::Player));
        assert!(
            matches!(play(&mut world, 8, &[])[..], [Event::GuestHit { guest, by, .. }] if guest == boss && by == id)
        );
        assert!(!world.remove(id));
    }
}

#[test]
fn a_bomb_clears_what_it_touches_and_the_playfield_culls_the_rest() {
    let (mut world, _) = armed("Fixed(90)", "");
    play(&mut world, 101, &[]);
    assert_eq!(positions(&world), [[100.0, 504.0], [100.0, 104.0]]);
    assert_eq!(world.clear_bullets(Team::Player, [0.0; 2], f32::INFINITY), 0);
    assert_eq!(
        [97.9, 98.0].map(|radius| world.clear_bullets(Team::Enemy, [0.0, 104.0], radius)),
        [0, 1]
    );
    world.set_field([[0.0, 0.0], [400.0, 400.0]]);
    play(&mut world, 1, &[]);
    assert_eq!(world.bullet_count(), 0);
}

#[test]
fn a_signal_and_the_rank_reach_the_pattern() {
    let (mut world, _) = armed("Fixed(\"rank * 90\")", "tags: [\"ice\"]");
    world.set_rank(1.0);
    play(&mut world, 5, &[]);
    assert_eq!(
        [world.signal("fire", "halt"), world.signal("ice", "melt"), world.signal("ice", "halt")],
        [0, 0, 1]
    );
    play(&mut world, 5, &[]);
    assert_eq!(positions(&world), [[100.0, 120.0]]);
}

#[test]
fn a_snapshot_plays_on_as_the_original_did_and_blends_lead_back_to_the_last_frame() {
    fn is_a_resource<T: Send + Sync + 'static>(_: &T) {}
    let mut world = World::new(&Level::load("maps/stage1.ron").unwrap());
    play(&mut world, 600, &[Button::Fire]);
    let mut snapshot = world.clone();
    is_a_resource(&snapshot);
    world.step(holding(&[Button::Left]));
    assert_ne!(world.camera(), snapshot.camera());
    assert_near(world.camera_at(0.0)[0], snapshot.camera()[0].map(f64::from), 0.01);
    assert_near(world.player().position_at(0.0), snapshot.player().position.map(f64::from), 0.01);
    let mut compared = 0;
    for new in world.bullets() {
        if let Some(old) = snapshot.bullets().find(|old| old.id() == new.id()) {
            assert_near(new.position_at(0.0), old.position().map(f64::from), 0.01);
            compared += 1;
        }
    }
    assert!(compared > 5);

    let shapes = snapshot.step_debug(holding(&[Button::Left]));
    let player = world.player().position;
    let is_on_player = |shape: &DebugShape| matches!(*shape, DebugShape::Hitbox { centre, .. } if centre == player);
    assert!(shapes.iter().any(is_on_player));
    assert_eq!(play(&mut snapshot, 300, &[]), play(&mut world, 300, &[]));
    assert_eq!(snapshot.state_hash(), world.state_hash());
}

#[test]
fn a_kill_region_reports_a_death_where_the_player_was_placed() {
    let mut world = world(&format!(
        "Map({}, player: (position: (8, 8)), entities: [Region(position: (56, 8), size: (8, 8), kind: Kill)])",
        cells("....")
    ));
    world.place_player([56.0, 8.0]);
    assert!(matches!(
        play(&mut world, 1, &[])[..],
        [.., Event::Died { position: [56.0, 8.0], .. }]
    ));
    assert_eq!(world.player().position, [8.0, 8.0]);
}

#[test]
fn a_box_of_the_game_stops_at_walls_and_only_a_walker_at_platforms() {
    let level = level(&format!("Map(cell_size: (10, 10), {})", cells("...# =... ####")));
    let mut flyer = BoxMover::new([5.0, 5.0], [4.0, 6.0]);
    let mut walker = flyer;
    walker.set_walking(true);
    flyer.travel(&level, [0.0, 1000.0]);
    walker.travel(&level, [0.0, 1000.0]);
    assert_eq!(
        (flyer.position(), walker.position(), walker.blocked()),
        ([5.0, 17.0], [5.0, 7.0], [0, 1])
    );
    walker.travel(&level, [1000.0, 0.0]);
    assert_eq!((walker.position(), walker.blocked()), ([28.0, 7.0], [1, 0]));
    assert_eq!(
        level.cells_in([[15.0, 15.0], [-5.0, 0.0]]).collect::<Vec<_>>(),
        [(Cell::OneWay, [[0.0, 10.0], [10.0, 20.0]])]
    );
}

#[test]
fn art_is_read_with_its_part_of_the_sheet_and_its_place() {
    let level = level(&format!(
        "Map(cell_size: (10, 10), {}, tilesets: [(image: \"a.png\", tile_size: (10, 20), margin: 1, spacing: 2)],
            layers: [(name: \"trees\", offset: (3, 0), opacity: 0.2, tiles: [\"\", \". 2,1h\"])])",
        cells(".. ..")
    ));
    let layer = level.layers().next().unwrap();
    let [tile] = layer.tiles().collect::<Vec<_>>()[..] else { panic!("one tile") };
    assert_eq!((layer.name(), layer.tint()), ("trees", [255, 255, 255, 51]));
    assert_eq!(
        (tile.image, tile.part, tile.foot),
        ("a.png", Some([25.0, 23.0, 10.0, 20.0]), [13.0, 20.0])
    );
    assert!(tile.flips_x && !tile.flips_y && !tile.flips_diagonally);
}

#[test]
fn one_random_pattern_started_twice_differs_and_a_replaced_guest_meets_nothing_on_the_way() {
    let (mut world, boss) = armed("Fixed(\"random(80, 100)\")", "tags: [\"ice\"]");
    assert!(world.start_pattern(boss, "gun"));
    let ship = world.add_guest(Guest::new(Team::Player, [0.0, 142.0]).hit_radius(3.0));
    play(&mut world, 10, &[]);
    assert_ne!(positions(&world)[0], positions(&world)[1]);
    assert!(world.bullets().all(|bullet| bullet.has_tag("ice") && !bullet.has_tag("fire")));
    assert!(world.replace_guest(ship, Guest::new(Team::Player, [200.0, 142.0]).hit_radius(3.0)));
    assert_eq!(play(&mut world, 1, &[]), []);
}

#[test]
fn a_bomb_destroys_an_enemy_once_and_protects_the_player_for_just_so_long() {
    let mut world = world(&format!(
        "Map({}, player: (position: (8, 8)), enemy_types: [(name: \"a\", score: 5, phases: [(hit_points: 10)])], entities: [Enemy(kind: \"a\", position: (100, 8))])",
        cells("~.......")
    ));
    let enemy = world.enemies().next().unwrap().id;
    world.protect_player(3);
    assert!(world.damage_enemy(enemy, 4.0));
    assert!(!world.damage_enemy(enemy, f32::NAN));
    assert_eq!(play(&mut world, 2, &[]), []);
    assert_eq!(world.enemies().next().unwrap().health, Some(0.6));
    assert!(world.damage_enemy(enemy, 6.0));
    assert!(world.damage_enemy(enemy, 6.0));
    assert!(matches!(play(&mut world, 1, &[])[..], [Event::EnemyDestroyed { score: 5, .. }]));
    assert_eq!(hits(&play(&mut world, 1, &[])), 1);
    assert_eq!(world.score(), 5);
}

fn any_number() -> impl Strategy<Value = f32> {
    prop_oneof![
        -50.0f32..700.0,
        prop::sample::select(vec![0.0, 1e-30, f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, 1e7])
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_call_panics_or_spoils_a_position(
        file in 0usize..3,
        is_bare: bool,
        calls in prop::collection::vec((0u8..11, [any_number(), any_number()], any_number()), 120),
    ) {
        let files = ["maps/stage1.ron", "maps/platformer.ron", "patterns/hunters.ron"];
        let level = Level::load(files[file]).unwrap();
        let level = if is_bare { level.bullets_only() } else { level };
        let mut world = World::new(&level);
        let names = level.pattern_names().collect::<Vec<_>>();
        let mut guest = world.player().id;
        for (turn, (call, pair, number)) in calls.into_iter().enumerate() {
            let team = [Team::Enemy, Team::Player][turn % 2];
            let bullet = world.bullets().next().map_or(guest, |bullet| bullet.id());
            match call {
                0 => {
                    let added = Guest::new(team, pair).hit_radius(number).graze_radius(pair[0]);
                    guest = world.add_guest(added);
                }
                1 => {
                    // Until a guest has been added this starts nothing, which is a case too.
                    let _has_started = world.start_pattern(guest, names[turn % names.len()]);
                }
                2 => {
                    world.move_guest(guest, pair);
                }
                3 => {
                    world.reflect_bullet(bullet, pair, team);
                }
                4 => {
                    world.remove(bullet);
                }
                5 => {
                    world.clear_bullets(team, pair, number);
                }
                6 => world.set_target(Some(pair)),
                7 => world.set_field([pair, [number; 2]]),
                8 => world.place_player(pair),
                9 => {
                    world.step_debug(Input::default().position(pair).stick([number; 2]));
                }
                _ => {
                    let mut mover = BoxMover::new(pair, [number, pair[0]]);
                    mover.set_walking(turn % 2 == 0);
                    for _ in 0..2 {
                        mover.travel(&level, [pair[1], number]);
                    }
                    prop_assert!(mover.position().iter().all(|part| part.is_finite()));
                    level.cells_in([pair, [number; 2]]).count();
                }
            }
            play(&mut world, 2, &[Button::Fire]);
            prop_assert!(world.bullets().flat_map(|bullet| bullet.position()).all(f32::is_finite));
            prop_assert!(world.player().position.into_iter().all(f32::is_finite));
        }
    }
}
