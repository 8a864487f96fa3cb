//! Scrolling stages, their enemies and bosses, cameras and regions.

use curtainfire::{Button, Event, Input, Level, Options, PickupKind, PropertyValue, World};

use crate::support::*;

/// A row that is off the map, for a stage without a wall.
const NO_WALL: usize = 99;

/// Writes a stage whose screen of 160 px scrolls up a map of 640 at 2 px a frame. `wall_row` is solid.
fn stage_text(fields: &str, wall_row: usize) -> String {
    let rows: Vec<&str> =
        (0..40).map(|row| if row == wall_row { "##########" } else { ".........." }).collect();
    format!("Map(camera: Scrolling(size: (160, 160), speed: 2), cells: {rows:?}, {fields})")
}

fn stage(fields: &str) -> World {
    world(&stage_text(&format!("player: (position: (80, 620)), {fields}"), NO_WALL))
}

/// Converts a point on the map to one from the screen's top left.
fn on_screen(world: &World, [x, y]: [f32; 2]) -> [f32; 2] {
    [x - world.camera()[0][0], y - world.camera()[0][1]]
}

/// The position of each enemy.
fn enemies(world: &World) -> Vec<[f32; 2]> {
    world.enemies().map(|enemy| enemy.position).collect()
}

#[test]
fn the_scroll_carries_the_ship_and_keeps_rings_round_until_the_stage_ends() {
    let mut world = stage(
        r#"enemy_types: [(phases: [(pattern: "ring")])], entities: [Enemy(position: (80, 540), entry: Frame(0))],
        patterns: [(key: "ring", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(0), layouts: [Ring(count: 6)], speed: 1)]))]"#,
    );
    play(&mut world, 40, &[]);
    assert_eq!(
        (world.camera(), world.player().position),
        ([[0.0, 400.0], [160.0, 560.0]], [80.0, 540.0])
    );
    assert_eq!(world.bullet_count(), 6);
    for (at, position) in (0..).zip(positions(&world)) {
        assert_near(position, sum([80.0, 460.0], polar(40.0, 60.0 * f64::from(at))), 0.01);
    }
    assert!(
        !play(&mut world, 199, &[]).iter().any(|event| matches!(event, Event::Finished { .. }))
    );
    assert!(matches!(play(&mut world, 9, &[])[..], [Event::Finished { exit: None, .. }]));
    assert_eq!(world.camera()[0], [0.0, 0.0]);
}

#[test]
fn a_turret_wakes_in_view_stays_on_the_map_hits_and_is_left_behind() {
    let mut world = stage(
        r#"enemy_types: [(ground: true, radius: 10, phases: [(pattern: "aim")])], entities: [Enemy(position: (20, 400))],
        patterns: [(key: "aim", pattern: (emitters: [(timing: (start: 20, volleys: 1), aim: Player, speed: 1.5)]))]"#,
    );
    play(&mut world, 34, &[]);
    assert!(enemies(&world).is_empty());
    play(&mut world, 1, &[]);
    assert_eq!(enemies(&world), [[20.0, 400.0]]);
    assert_eq!(hits(&play(&mut world, 115, &[])), 1);
    assert_eq!(enemies(&world), [[20.0, 400.0]]);
    play(&mut world, 1, &[]);
    assert!(enemies(&world).is_empty());
}

#[test]
fn a_formation_follows_its_path_on_the_screen_mirrored_and_then_leaves() {
    let mut world = stage(
        "entities: [Enemy(position: (150, 470), entry: Frame(10), count: 3, gap: 5, speed: 5, mirrored: true, path: [(120, 50)])]",
    );
    play(&mut world, 23, &[]);
    assert_eq!(enemies(&world).len(), 3);
    for (position, way) in enemies(&world).into_iter().zip([65.0, 40.0, 15.0]) {
        assert_near(
            on_screen(&world, position),
            [150.0 - way * 12.0 / 13.0, 10.0 + way * 5.0 / 13.0],
            0.01,
        );
    }
    play(&mut world, 24, &[]);
    assert!(enemies(&world).is_empty() && world.score() == 0);
}

#[test]
fn a_curved_path_passes_through_its_points_at_an_even_speed_and_repeats() {
    for at_end in ["Loop", "Patrol"] {
        let mut world = world(&format!(
            "Map(entities: [Enemy(position: (100, 100), speed: 1, at_end: {at_end}, path: [(100, 0), (100, 100), (0, 100)])])"
        ));
        let mut way = Vec::new();
        for _ in 0..700 {
            world.step(Input::default());
            way.push(enemies(&world)[0]);
        }
        let gap = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
        for point in [[200.0, 100.0], [200.0, 200.0], [100.0, 200.0], [100.0, 100.0]] {
            assert!(way[9..].iter().any(|&at| gap(at, point) < 0.6), "{at_end} {point:?}");
        }
        assert!(
            way.windows(2).filter(|step| (gap(step[0], step[1]) - 1.0).abs() > 0.01).count() <= 2
        );
    }
}

#[test]
fn a_timed_flyer_keeps_its_place_on_the_screen_at_any_scroll_speed_and_some_skip_a_difficulty() {
    let text = stage_text(
        "player: (position: (80, 620)), entities: [Enemy(position: (30, 400), entry: Frame(50)), Enemy(position: (90, 400), entry: Frame(50), difficulties: (easy: false))]",
        NO_WALL,
    );
    for (rank, expected) in [(0.0, &[[30.0, 20.0]][..]), (1.0, &[[30.0, 20.0], [90.0, 20.0]])] {
        let mut world = World::with_options(
            &level(&text.replace("speed: 2", "speed: (rank: (1, 3))")),
            Options::default().rank(rank),
        );
        play(&mut world, 60, &[]);
        assert_eq!(
            enemies(&world).into_iter().map(|at| on_screen(&world, at)).collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn a_boss_holds_the_scroll_and_the_clock_through_phases_that_cancel_its_own_bullets() {
    let mut world = world(&stage_text(
        r#"player: (position: (80, 620), weapon: "gun", pickup_radius: 60),
        enemy_types: [(name: "other", phases: [(pattern: "still")]),
            (name: "boss", holds_scroll: true, score: 5000, drops: [(kind: Power, amount: 2)], phases: [
            (pattern: "still", hit_points: 0, frames: 30, bullets: Vanish), (pattern: "still", hit_points: 2, bullets: Pickups), (hit_points: 1)])],
        entities: [Enemy(kind: "boss", position: (80, 500), entry: Frame(10)), Enemy(kind: "other", position: (20, 500), entry: Frame(0)), Enemy(position: (140, 480), entry: Frame(11))],
        patterns: [(key: "still", pattern: (emitters: [(timing: (volleys: 1), layouts: [Ring(count: 4)], speed: 0)])),
                   (key: "gun", pattern: (emitters: [(timing: (every: 20), aim: Fixed(270), speed: 50, layouts: [Stack(count: "1 + power")])]))]"#,
        NO_WALL,
    ));
    play(&mut world, 39, &[]);
    assert_eq!(
        (world.camera()[0], enemies(&world).len(), world.bullet_count()),
        ([0.0, 460.0], 2, 8)
    );
    assert!(matches!(play(&mut world, 1, &[])[..], [Event::PhaseChanged { phase: 1, .. }]));
    assert_eq!(world.bullet_count(), 4);
    play(&mut world, 25, &[Button::Fire]);
    assert_eq!((world.bullet_count(), world.pickups().count(), world.score()), (4, 4, 0));
    let events = play(&mut world, 120, &[Button::Fire]);
    assert_eq!(
        events.iter().filter(|event| matches!(event, Event::EnemyDestroyed { .. })).count(),
        1
    );
    assert_eq!((world.score(), world.power(), enemies(&world).len()), (5040, 2, 2));
    assert!(world.camera()[0][1] < 460.0);
    assert!(events.iter().any(|event| matches!(event, Event::Fired { count: 3, .. })));
}

#[test]
fn a_boss_on_the_map_lets_the_scroll_bring_it_a_fifth_of_the_way_in() {
    let mut world =
        stage("enemy_types: [(holds_scroll: true)], entities: [Enemy(position: (80, 300))]");
    play(&mut world, 400, &[]);
    assert_eq!((on_screen(&world, enemies(&world)[0]), world.is_finished()), ([80.0, 32.0], false));
}

#[test]
fn a_wall_that_the_scroll_presses_the_ship_against_is_a_hit() {
    let mut world = world(&stage_text("player: (position: (80, 620))", 30));
    // The ship's box is 12 px, and the wall's underside is at 496. The screen's bottom meets both at frame 66.
    assert_eq!(hits(&play(&mut world, 66, &[])), 0);
    assert_eq!(hits(&play(&mut world, 30, &[])), 1);
    assert!(world.player().position[1] < 480.0);
}

#[test]
fn each_placement_may_set_a_parameter() {
    let mut world = world(
        r#"Map(enemy_types: [(phases: [(pattern: "p")])], entities: [Enemy(position: (9, 0)), Enemy(position: (9, 0), parameters: [(name: "pace", value: 99)])],
        patterns: [(key: "p", pattern: (parameters: [(name: "pace", value: 1, range: (0, 4))], emitters: [(steps: [Speed(to: "pace", frames: 0)])]))])"#,
    );
    play(&mut world, 10, &[]);
    assert_eq!(positions(&world), [[9.0, 10.0], [9.0, 40.0]]);
}

#[test]
fn regions_set_the_checkpoint_kill_and_finish_and_a_game_reads_their_properties() {
    let mut world = world(
        r#"Map(player: (position: (20, 100), pickup_radius: 1), entities: [
        Region(position: (100, 100), kind: Checkpoint), Region(position: (200, 100), size: (1, 40), kind: Kill), Pickup(position: (50, 100), amount: 7),
        Region(name: "door", position: (100, 300), kind: Exit, tags: ["secret"], properties: [(name: "to", value: Text("cave"))])])"#,
    );
    let events = play(&mut world, 44, &[Button::Right]);
    assert!(matches!(
        events[..],
        [
            Event::Collected { kind: PickupKind::Score, amount: 7, .. },
            Event::RegionEntered { .. },
            Event::RegionEntered { .. },
            Event::PlayerHit { .. },
            Event::Died { .. }
        ]
    ));
    assert_eq!((world.player().position, world.score()), ([100.0, 100.0], 7));
    let [.., Event::RegionEntered { region, .. }, Event::Finished { exit: Some(_), .. }] =
        play(&mut world, 50, &[Button::Down])[..]
    else {
        panic!("the exit was reached")
    };
    let door = world.entity(region).unwrap();
    assert_eq!(
        (door.name(), door.has_tag("secret"), door.property("to")),
        ("door", true, Some(PropertyValue::Text("cave")))
    );
}

#[test]
fn a_following_camera_keeps_to_the_map_and_wakes_what_it_sees() {
    let mut world = world(
        "Map(camera: Following(size: (200, 100)), player: (position: (20, 300)), entities: [Enemy(position: (400, 270))])",
    );
    assert_eq!((world.camera(), enemies(&world).len()), ([[0.0, 250.0], [200.0, 350.0]], 0));
    play(&mut world, 60, &[Button::Right]);
    assert!(enemies(&world).is_empty());
    play(&mut world, 200, &[Button::Right]);
    assert_eq!((world.camera()[1], enemies(&world).len()), ([480.0, 350.0], 1));
}

#[test]
fn an_unknown_enemy_type_is_named_with_its_place() {
    let error = Level::from_bytes(
        b"Map(enemy_types: [(name: \"wasp\")],\nentities: [Enemy(kind: \"wsap\")])",
    )
    .unwrap_err();
    assert_eq!(error.to_string(), "2:24: there is no enemy type \"wsap\": did you mean \"wasp\"?");
}

#[test]
fn the_first_stage_lasts_a_minute_and_a_half_and_its_boss_has_three_phases() {
    let mut world = World::new(&Level::load("maps/stage1.ron").unwrap());
    let events = play(&mut world, 85 * 60, &[]);
    let phase_changes = events.iter().filter(|event| matches!(event, Event::PhaseChanged { .. }));
    assert_eq!(phase_changes.count(), 2);
    assert!(!world.is_finished());
    play(&mut world, 10 * 60, &[]);
    assert!(world.is_finished() && world.problems().is_empty());
}
