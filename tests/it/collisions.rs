//! The whole loop: bullets, walls, the player, enemies and bodies. Cells are 16 px.

use curtainfire::{Button, Event, Input, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

/// Starts a map with an enemy at (20, 40) that fires one bullet to the right.
fn firing_range(drawing: &str, emitter: &str, fields: &str) -> World {
    world(&format!(
        r#"Map({fields}, {}, entities: [Enemy(position: (20, 40))], enemy_types: [(radius: 1, phases: [(pattern: "gun")])],
           patterns: [(key: "gun", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(0), {emitter})]))])"#,
        cells(drawing)
    ))
}

const OPEN: &str = ".............. .............. .............. ..............";
const WALLED: &str = "#......#...... #......#...... #......#...... #......#......";
const BEHIND_THE_WALL: &str = "player: (position: (180, 40))";

/// Starts a map of these bodies, with the player out of their way.
fn bodies(entities: &str, fields: &str) -> World {
    world(&format!(
        "Map(player: (position: (470, 630), radius: 0), entities: [{entities}], {fields})"
    ))
}

/// The position and velocity of each body.
fn states(world: &World) -> Vec<([f32; 2], [f32; 2])> {
    world.bodies().map(|body| (body.position, body.velocity)).collect()
}

#[test]
fn walls_and_edges_stop_the_ship_and_diagonals_are_no_faster() {
    let mut world = world(&format!("Map(player: (position: (180, 40)), {})", cells(WALLED)));
    play(&mut world, 1, &[Button::Left, Button::Up, Button::Focus]);
    assert_near(world.player().velocity, polar(2.0, 225.0), 1e-6);
    play(&mut world, 60, &[Button::Left, Button::Up]);
    assert_eq!(world.player().position, [134.0, 6.0]);
}

#[test]
fn a_bullet_vanishes_at_a_wall_bounces_or_passes() {
    let after = |at_wall: &str, frames: u32| {
        let mut world = firing_range(
            WALLED,
            &format!("speed: 10, bullet: (at_wall: {at_wall})"),
            "player: (position: (180, 8))",
        );
        let events = play(&mut world, frames, &[]);
        let normals = events.iter().filter_map(|event| match event {
            Event::WallHit { normal, .. } => Some(normal[0]),
            _ => None,
        });
        let x = world.bullets().next().map(|bullet| bullet.position()[0].round());
        (x, normals.collect::<Vec<_>>())
    };
    // Its centre is free from x = 20 to 108.
    assert_eq!(after("Vanish", 10), (None, vec![-1.0]));
    assert_eq!(after("Pass", 10), (Some(120.0), vec![]));
    assert_eq!(after("Bounce()", 20), (Some(44.0), vec![-1.0, 1.0]));
    assert_eq!(after("Bounce(times: 1)", 20), (None, vec![-1.0, 1.0]));
}

#[test]
fn by_default_no_speed_passes_the_player_or_a_wall() {
    for speed in [3, 17, 61, 250, 10_000] {
        let emitter = format!("speed: {speed}, bullet: (radius: 1)");
        assert_eq!(hits(&play(&mut firing_range(OPEN, &emitter, BEHIND_THE_WALL), 70, &[])), 1);
        assert_eq!(hits(&play(&mut firing_range(WALLED, &emitter, BEHIND_THE_WALL), 70, &[])), 0);
    }
}

#[test]
fn sampled_modes_let_through_exactly_what_falls_between_their_looks() {
    // At 80 a frame it is seen at x = 100 and 180, either side of the wall from 112 to 128.
    for (mode, expected) in
        [("Discrete", 1), ("Substeps, substeps: 2", 1), ("Substeps, substeps: 4", 0), ("Swept", 0)]
    {
        let mut world =
            firing_range(WALLED, "speed: 80", &format!("tunnelling: {mode}, {BEHIND_THE_WALL}"));
        assert_eq!(hits(&play(&mut world, 5, &[])), expected, "{mode}");
    }
}

#[test]
fn a_bullet_hits_the_player_on_its_way_back_from_a_wall_within_one_frame() {
    let mut world = firing_range(
        WALLED,
        "muzzle: (70, 0), speed: 90, bullet: (at_wall: Bounce())",
        "player: (position: (60, 40))",
    );
    let events = play(&mut world, 1, &[]);
    assert!(
        matches!(
            events[1..],
            [
                Event::WallHit { .. },
                Event::Grazed { .. },
                Event::PlayerHit { normal: [1.0, 0.0], .. }
            ]
        ),
        "{events:?}"
    );
}

#[test]
fn a_near_miss_grazes_once() {
    let events =
        play(&mut firing_range(OPEN, "speed: 2", "player: (position: (100, 50))"), 80, &[]);
    assert!(
        matches!(events[..], [Event::Fired { count: 1, .. }, Event::Grazed { .. }]),
        "{events:?}"
    );
}

#[test]
fn a_hit_gives_invulnerability_for_the_set_time() {
    let mut world = world(
        "Map(player: (position: (99, 99), invulnerable_frames: 10), entities: [Enemy(position: (99, 99))])",
    );
    let frames = frames_where(&mut world, 30, |events| hits(events) == 1);
    assert_eq!(frames, [1, 12, 23]);
    assert!(world.is_player_invulnerable());
}

#[test]
fn a_hazard_cannot_be_skipped_and_respawns_the_player() {
    let player = "player: (position: (8, 8), on_hit: Respawn, mover: Ship(speed: 100))";
    let mut world = world(&format!("Map({player}, {})", cells("...~......")));
    assert!(matches!(
        play(&mut world, 1, &[Button::Right])[..],
        [Event::PlayerHit { by: None, .. }, Event::Died { .. }]
    ));
    assert_eq!(world.player().position, [8.0, 8.0]);
}

#[test]
fn the_weapon_runs_while_fire_is_held_and_destroys_enemies_for_score() {
    let mut world = world(
        r#"Map(player: (position: (240, 500), weapon: "gun"),
           enemy_types: [(name: "foe", score: 70, phases: [(hit_points: 5, pattern: "aside")]), (name: "rock", phases: [(hit_points: 0)])],
           entities: [Enemy(position: (240, 100), kind: "foe"), Enemy(position: (240, 50), kind: "rock")],
           patterns: [(key: "gun", pattern: (emitters: [(timing: (every: 10), aim: Fixed(270), speed: 500, bullet: (damage: 2))])),
                      (key: "aside", pattern: (emitters: [(timing: (start: 100), aim: Fixed(0))]))])"#,
    );
    assert_eq!(play(&mut world, 20, &[]), []);
    play(&mut world, 20, &[Button::Fire]);
    assert_eq!((world.enemies().count(), world.score()), (2, 0));
    let events = play(&mut world, 1, &[Button::Fire]);
    assert!(matches!(
        events[..],
        [
            Event::Fired { .. },
            Event::EnemyHit { damage: 2.0, .. },
            Event::EnemyDestroyed { score: 70, .. }
        ]
    ));
    assert_eq!((world.enemies().count(), world.score()), (1, 70));
    assert_eq!(play(&mut world, 100, &[]), [], "neither the weapon nor the destroyed enemy fires");
}

#[test]
fn overlapping_bodies_part_by_inverse_mass() {
    for (second, expected) in
        [("", [190.0, 270.0]), ("mass: 3", [185.0, 265.0]), ("fixed: true", [180.0, 260.0])]
    {
        let mut world = bodies(
            &format!(
                "Body(position: (200, 99), radius: 45), Body(position: (260, 99), radius: 35, {second})"
            ),
            "",
        );
        world.step(Input::default());
        assert_eq!(states(&world), expected.map(|x| ([x, 99.0], [0.0; 2])));
    }
}

#[test]
fn a_swept_body_hands_over_its_speed_at_the_time_of_impact() {
    let pair = "Body(position: (50, 99), velocity: (120, 0), radius: 5), Body(position: (90, 99), radius: 5)";
    let mut swept = bodies(pair, "");
    swept.step(Input::default());
    assert_eq!(states(&swept), [([80.0, 99.0], [0.0; 2]), ([180.0, 99.0], [120.0, 0.0])]);
    let mut discrete = bodies(pair, "tunnelling: Discrete");
    discrete.step(Input::default());
    assert_eq!(states(&discrete), [([170.0, 99.0], [120.0, 0.0]), ([90.0, 99.0], [0.0; 2])]);
}

#[test]
fn a_struck_body_does_not_pass_through_the_next() {
    let row = "Body(position: (50, 99), velocity: (120, 0), radius: 5), Body(position: (90, 99), radius: 5), Body(position: (130, 99), radius: 5)";
    let mut world = bodies(row, "");
    play(&mut world, 2, &[]);
    let states = states(&world);
    assert!(states.is_sorted_by_key(|(position, _)| position[0]), "{states:?}");
    assert_eq!(
        states.iter().map(|(_, velocity)| velocity[0]).collect::<Vec<_>>(),
        [0.0, 0.0, 120.0]
    );
}

#[test]
fn the_edge_puts_a_body_back_and_reflects_it() {
    let mut world = bodies(
        "Body(position: (16, 99), velocity: (-8, 0), restitution: 0.5), Body(position: (-500, 300))",
        "",
    );
    world.step(Input::default());
    assert_near(states(&world)[0].0, [14.0, 99.0], 1e-3);
    assert_eq!((states(&world)[0].1, states(&world)[1].0), ([4.0, 0.0], [12.0, 300.0]));
}

#[test]
fn the_player_pushes_bodies_and_is_not_hurt() {
    let mut world =
        world("Map(player: (position: (100, 99)), entities: [Body(position: (130, 99))])");
    assert_eq!(play(&mut world, 10, &[Button::Right]), []);
    assert_eq!((world.player().position, states(&world)[0].1), ([140.0, 99.0], [8.0, 0.0]));
}

#[test]
fn a_swarm_keeps_its_energy() {
    let mut world = world(include_str!("../../maps/swarm.ron"));
    let energy = |world: &World| {
        states(world).iter().map(|(_, [vx, vy])| f64::from(vx * vx + vy * vy)).sum::<f64>()
    };
    let before = energy(&world);
    let first = states(&world);
    play(&mut world, 300, &[]);
    assert!((energy(&world) / before - 1.0).abs() < 1e-4);
    assert!(states(&world).iter().zip(first).filter(|(now, then)| now.1 != then.1).count() > 450);
}

fn assert_finite(world: &World) {
    let actors =
        world.bodies().chain([world.player()]).map(|actor| [actor.position, actor.velocity]);
    let bullets = world.bullets().map(|bullet| [bullet.position(), bullet.velocity()]);
    assert!(actors.chain(bullets).flatten().flatten().all(f32::is_finite));
}

#[test]
fn thousands_of_bodies_at_one_point_come_apart() {
    let mut world = bodies(&"Body(position: (240, 320), radius: 4),".repeat(2000), "");
    play(&mut world, 3, &[]);
    assert_finite(&world);
    assert!(states(&world).iter().any(|(position, _)| (position[0] - 240.0).abs() > 8.0));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn absurd_sizes_speeds_and_places_stay_finite(
        things in prop::collection::vec((
            prop::sample::select(&[-1e8, 0.0, 40.0, 41.0, 1e8][..]),
            prop::sample::select(&[0.0, 1e-30, 4.0, 10_000.0][..]),
            prop::sample::select(&[-10_000.0, 0.0, 1e-30, 3.0, 10_000.0][..]),
            prop::sample::select(&[0.001, 1.0, 1e6][..]),
        ), 1..7),
        rows in prop::collection::vec("[.#JLF7=H~^]{6}|######", 5),
        mode in "Swept|Substeps|Discrete",
        mover in prop::sample::select(&[
            "Ship(speed: 10000)",
            "Ship(size: (32, 0.05))",
            "Platformer(run_speed: 10000, jump_frames: 1, acceleration: 100)",
        ][..]),
    ) {
        let entities: String = things.iter().map(|(x, radius, speed, mass)| format!(
            "Body(position: ({x:?}, 40), radius: {radius:?}, velocity: ({speed:?}, 1), mass: {mass:?}), Enemy(position: ({x:?}, 40), kind: \"{radius:?}\"),"
        )).collect();
        let types: String = things.iter().map(|(_, radius, ..)| format!(
            "(name: \"{radius:?}\", radius: {radius:?}, ground: true, phases: [(pattern: \"gun\")]),"
        )).collect();
        let (_, radius, speed, _) = things[0];
        let mut world = world(&format!(
            r#"Map(tunnelling: {mode}, player: (position: (40, 40), mover: {mover}, weapon: "gun"), enemy_types: [{types}], entities: [{entities}], cells: {rows:?},
               patterns: [(key: "gun", pattern: (emitters: [(timing: (every: 3), aim: Ahead, speed: {speed:?}, layouts: [Rose(count: 5)],
               bullet: (radius: {radius:?}, at_wall: Bounce(), motion: Parabola(gravity: 100)))]))])"#
        ));
        for frame in 0..20 {
            let sideways = if frame < 10 { Button::Left } else { Button::Right };
            world.step(holding(&[Button::Fire, Button::Jump, sideways]).stick([f32::NAN, 1.0]));
            assert_finite(&world);
        }
        world.step(Input::default().position([f32::MAX, f32::MIN]));
        assert_finite(&world);
    }
}
