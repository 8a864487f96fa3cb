//! Straight beams and curved ribbons, against the player, walls and enemies.

use curtainfire::{Button, DebugShape, Event, Team, World};

use crate::support::{assert_near, cells, frames_where, hits, play, polar, sum, world};

/// Starts a pattern of one laser of hit radius 4 from (100, 100). The player has radius 3.
fn laser(player: [f64; 2], emitter: &str, bullet: &str) -> World {
    let [x, y] = player;
    world(&format!(
        "Pattern(stage: (size: (900, 900), enemy: (100, 100), player: ({x}, {y})), emitters: [(timing: (volleys: 1), {emitter}, bullet: ({bullet}))])"
    ))
}

fn frames_with_hits(world: &mut World, frames: u32) -> Vec<u32> {
    frames_where(world, frames, |events| hits(events) > 0)
}

#[test]
fn a_beam_hurts_only_from_its_growth_to_its_fade() {
    // 5.5 px from the axis, it takes a radius above 2.5: the third quarter of the growth.
    let mut world = laser(
        [105.5, 400.0],
        "speed: 0",
        "laser: Straight(warning: 10, growth: 4, hold: 3, fade: 5)",
    );
    assert_eq!(frames_with_hits(&mut world, 22), [13, 14, 15, 16, 17]);
    assert_eq!(world.lasers().map(|laser| laser.hit_radius()).collect::<Vec<_>>(), [0.0]);
    play(&mut world, 1, &[]);
    assert_eq!((world.lasers().count(), world.bullet_count()), (0, 0));
}

#[test]
fn a_beam_gives_the_normal_of_its_side_and_grazes_once() {
    let bullet = "laser: Straight(warning: 0, growth: 0)";
    let events = play(&mut laser([105.0, 400.0], "speed: 0", bullet), 1, &[]);
    assert!(
        matches!(
            events[..],
            [.., Event::PlayerHit { normal: [-1.0, 0.0], point: [103.0, 400.0], .. }]
        ),
        "{events:?}"
    );
    let events = play(&mut laser([115.0, 400.0], "speed: 0", bullet), 30, &[]);
    assert!(matches!(events[..], [Event::Fired { .. }, Event::Grazed { .. }]), "{events:?}");
}

#[test]
fn the_fastest_sweep_does_not_skip_the_player() {
    // It points at 0° on frame 1, and at 90° on frame 2.
    let at_45 = sum([100.0; 2], polar(400.0, 45.0));
    let mut world = laser(
        at_45,
        "speed: 0, aim: Fixed(-90)",
        "laser: Straight(warning: 0, growth: 0, sweep: 90)",
    );
    assert_eq!(frames_with_hits(&mut world, 7), [2, 6]);
}

#[test]
fn a_wall_stops_a_beam_and_shelters_the_player_from_its_sweep() {
    let map = |at_wall: &str| {
        world(&format!(
            r#"Map({}, player: (position: (136, 56)), enemy_types: [(phases: [(pattern: "p")])], entities: [Enemy(position: (24, 56))],
                patterns: [(key: "p", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(-40), speed: 0,
                    bullet: (at_wall: {at_wall}, laser: Straight(length: 200, warning: 0, growth: 0, sweep: 20)))]))])"#,
            cells(".......... .......... .....#.... .....#.... .....#.... .......... ..........")
        ))
    };
    let mut sheltered = map("Vanish");
    assert_eq!(hits(&play(&mut sheltered, 2, &[])), 0);
    // The wall's face is at x = 80, and the round end just touches it.
    assert_near(
        sheltered.lasers().next().unwrap().segments().next().unwrap()[1],
        [76.0, 56.0],
        1e-3,
    );
    assert_eq!(hits(&play(&mut sheltered, 6, &[])), 0);
    assert_eq!(hits(&play(&mut map("Pass"), 8, &[])), 1);
}

#[test]
fn a_ribbon_hurts_until_its_tail_has_passed() {
    // The head is within 7 px after 294 px at 10 a frame, and the tail, 20 moves behind, until 307 px.
    let mut world = laser([100.0, 400.0], "speed: 10", "laser: Curved(frames: 20)");
    assert_eq!(frames_with_hits(&mut world, 95), (30..=50).collect::<Vec<_>>());
    // Its head has left the playfield by 150 px, and its tail has not.
    assert_eq!(
        world.lasers().next().unwrap().segments().next(),
        Some([[100.0, 850.0], [100.0, 860.0]])
    );
    play(&mut world, 10, &[]);
    assert_eq!(world.bullet_count(), 0);
}

#[test]
fn a_ribbon_lies_on_the_path_of_its_bullet_and_a_bomb_clears_it_by_its_tail() {
    let mut ribbon = laser([800.0; 2], "speed: 3", "motion: Wave(), laser: Curved(frames: 50)");
    let mut plain = laser([800.0; 2], "speed: 3", "motion: Wave()");
    let mut path = Vec::new();
    for _ in 0..50 {
        play(&mut plain, 1, &[]);
        path.push(plain.bullets().next().unwrap().position());
    }
    play(&mut ribbon, 49, &[]);
    let capsules =
        ribbon.step_debug(Default::default()).into_iter().filter_map(|shape| match shape {
            DebugShape::Capsule { ends, .. } => Some(ends[1]),
            _ => None,
        });
    for (end, point) in capsules.zip(&path) {
        assert_near(end, point.map(f64::from), 1e-3);
    }
    assert_eq!(ribbon.clear_bullets(Team::Enemy, [300.0, 100.0], 9.0), 0);
    assert_eq!(ribbon.clear_bullets(Team::Enemy, [100.0, 100.0], 9.0), 1);
}

#[test]
fn lasers_without_length_or_time_hurt_nobody() {
    for bullet in [
        "laser: Straight(length: 0, warning: 0)",
        "laser: Straight(warning: 0, growth: 0, hold: 0, fade: 0)",
        "laser: Curved(frames: 0)",
        "laser: Curved()",
    ] {
        let mut world = laser([100.0, 400.0], "speed: 0, muzzle: (0, 300)", bullet);
        assert_eq!(hits(&play(&mut world, 40, &[])), 0, "{bullet}");
    }
}

#[test]
fn the_players_beam_wears_an_enemy_down_on_each_frame() {
    let mut world = world(
        r#"Map(player: (weapon: "p"), enemy_types: [(phases: [(hit_points: 10)])], entities: [Enemy(position: (240, 200))],
            patterns: [(key: "p", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(270), speed: 0, bullet: (damage: 2, laser: Straight(warning: 0, growth: 0)))]))])"#,
    );
    play(&mut world, 4, &[Button::Fire]);
    assert_eq!(world.enemies().next().unwrap().health, Some(0.2));
    play(&mut world, 1, &[Button::Fire]);
    assert_eq!((world.enemies().count(), world.lasers().count()), (0, 1));
}

#[test]
fn a_bounce_sweeps_nothing_and_a_beam_turns_in_from_outside_the_playfield() {
    let beam = "laser: Straight(length: 900, warning: 0, hold: 200";
    let mut bouncing =
        laser([880.0, 700.0], "speed: 20, aim: Fixed(10)", &format!("at_edge: Bounce(), {beam})"));
    assert_eq!(hits(&play(&mut bouncing, 60, &[])), 0);
    let mut outside = laser(
        [100.0, 400.0],
        "speed: 0, aim: Fixed(0), muzzle: (0, -200)",
        &format!("{beam}, sweep: 1)"),
    );
    assert!(frames_with_hits(&mut outside, 100).contains(&90));
}
