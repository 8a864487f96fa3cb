//! Guests that turn, mirror and scale their patterns, have shapes and parameters, and are protected.

use curtainfire::{Event, Guest, Id, Input, Level, Team, World};

use crate::support::*;

const ORIGIN: [f32; 2] = [0.0, 0.0];

/// Starts a pattern on a guest, in a field so large that nothing is culled.
fn firing(fields: &str, guest: Guest) -> (World, Id) {
    let mut world = World::new(&level(&format!("Pattern(name: \"gun\", {fields})")).bullets_only());
    world.set_field([[-9000.0; 2], [9000.0; 2]]);
    let id = world.add_guest(guest);
    assert!(world.start_pattern(id, "gun"));
    (world, id)
}

fn guest_hits(events: &[Event]) -> Vec<[f32; 2]> {
    let point_of = |event: &Event| match *event {
        Event::GuestHit { point, .. } => Some(point),
        _ => None,
    };
    events.iter().filter_map(point_of).collect()
}

/// Every motion, layout, step and field that has a length or a direction.
const PATTERNS: [&str; 18] = [
    "emitters: [(aim: Fixed(20), spin: 7, muzzle: (30, 10), layouts: [Ring(count: 3, radius: 12), Mirror])]",
    "emitters: [(aim: Heading, layouts: [Line(count: 3, length: 50), Stack(count: 2), Scatter(count: 2, radius: 9)])]",
    "emitters: [(aim: Player, muzzle: (40, 0), layouts: [Polygon(count: 5, size: 20, travel: 1), Mirror])]",
    "emitters: [(bullet: (acceleration: 0.05, max_speed: 4, motion: Spiral(turn: 2)))]",
    "emitters: [(bullet: (motion: Parabola(gravity: 0.1, towards: 30)))]",
    "emitters: [(bullet: (motion: Wave()))]",
    "emitters: [(bullet: (motion: Orbit()))]",
    "emitters: [(bullet: (motion: Rose()))]",
    "emitters: [(bullet: (motion: Lissajous()))]",
    "emitters: [(bullet: (motion: Formula()))]",
    "emitters: [(bullet: (motion: Homing()))]",
    "emitters: [(steps: [Wait(5), Speed(to: \"speed * 2\", frames: 9), Turn(aim: Fixed(200), frames: 9), Look(size: 20, radius: 9)])]",
    "emitters: [(steps: [Drift(x: 2, frames: 9), Wait(12), Drift(y: -1, frames: 9)])]",
    "emitters: [(speed: 0, steps: [Glide(x: 50, y: -20, frames: 30)])]",
    "emitters: [(children: [(timing: (every: 9), aim: Fixed(10), muzzle: (5, 5)), (timing: (trigger: End), aim: Fixed(70))], bullet: (lifetime: 20))]",
    "emitters: [(speed: 0, aim: Fixed(30), bullet: (laser: Straight(length: 100, sweep: 1)))]",
    "emitters: [()], fields: [(position: (5, 40), area: Circle(31), effect: Push(towards: 10, strength: 0.1))]",
    "emitters: [()], fields: [(position: (25, 60), area: Circle(71), effect: Attract(0.05))]",
];

#[test]
fn a_turned_mirrored_and_scaled_pattern_is_the_same_picture() {
    for fields in PATTERNS {
        for (degrees, is_mirrored, scale) in
            [(70.0, false, 1.0), (0.0, false, 2.5), (-130.0, true, 0.5)]
        {
            let placed = |[x, y]: [f32; 2]| {
                let x = f64::from(if is_mirrored { -x } else { x });
                let along = |length: f64, heading: f64| {
                    polar(length * f64::from(scale), heading + f64::from(degrees))
                };
                sum(along(x, 0.0), along(y.into(), 90.0))
            };
            let guest = Guest::new(Team::Enemy, ORIGIN);
            let (mut plain, _) = firing(fields, guest);
            let (mut changed, _) =
                firing(fields, guest.turned(degrees).mirrored(is_mirrored).scaled(scale));
            plain.set_target(Some([300.0, 200.0]));
            changed.set_target(Some(placed([300.0, 200.0]).map(|along| along as f32)));
            play(&mut plain, 70, &[]);
            play(&mut changed, 70, &[]);

            assert!(plain.bullet_count() > 0 && plain.bullet_count() == changed.bullet_count());
            for bullet in plain.bullets() {
                let twin = changed.bullet(bullet.id()).unwrap();
                let [x, y] = placed(bullet.position());
                let [twin_x, twin_y] = twin.position().map(f64::from);
                assert!((twin_x - x).hypot(twin_y - y) < 0.05, "{fields} at {degrees}, {scale}");
                assert_eq!(
                    [twin.size(), twin.hit_radius()],
                    [bullet.size() * scale, bullet.hit_radius() * scale]
                );
            }
            for (laser, twin) in plain.lasers().zip(changed.lasers()) {
                let tip_of = |laser: curtainfire::Laser<'_>| laser.segments().last().unwrap()[1];
                assert_near(tip_of(twin), placed(tip_of(laser)), 0.05);
            }
        }
    }
}

#[test]
fn a_gun_follows_its_guest_and_bullets_keep_the_turn_that_they_were_fired_with() {
    let gun = "emitters: [(timing: (every: 10), aim: Fixed(270), speed: 0, steps: [Wait(15), Turn(aim: Fixed(270), frames: 0), Speed(to: 2, frames: 0)])]";
    let (mut world, ship) = firing(gun, Guest::new(Team::Player, ORIGIN));
    play(&mut world, 10, &[]);
    assert!(world.turn_guest(ship, 90.0));
    play(&mut world, 20, &[]);
    assert_near(positions(&world)[0], [0.0, -30.0], 1e-4);
    assert_near(positions(&world)[1], [10.0, 0.0], 1e-4);
}

#[test]
fn a_scaled_shot_that_is_aimed_ahead_still_meets_its_target() {
    let gun = "emitters: [(timing: (start: 3, volleys: 1), aim: Ahead, speed: 1, bullet: (radius: 0.1, acceleration: 0.02))]";
    let (mut world, _) = firing(gun, Guest::new(Team::Enemy, ORIGIN).scaled(3.0));
    let ship = world.add_guest(Guest::new(Team::Player, [0.0, 300.0]).hit_radius(0.2));
    let mut hit_count = 0;
    for frame in 1..200 {
        world.move_guest(ship, [2.0 * frame as f32, 300.0]);
        hit_count += guest_hits(&play(&mut world, 1, &[])).len();
    }
    assert_eq!(hit_count, 1);
}

#[test]
fn a_box_or_a_capsule_is_hit_on_its_outline_at_any_speed() {
    let target = Guest::new(Team::Player, [0.0, 200.0]);
    let flat_box = target.hit_box([100.0, 10.0]);
    let slanted = target.hit_capsule([40.0, 40.0], 5.0);
    // The bullet falls at x, with a radius of 2. A slant of 45 degrees is 5 / √2 up and to the side of its axis.
    let slant = 5.0 * 0.5f64.sqrt();
    let on_slant = [20.0 - 2.0 * 0.5f64.sqrt(), 220.0 - 2.0 * slant - 2.0 * 0.5f64.sqrt()];
    for speed in [3, 1000] {
        for (guest, x, expected) in [
            (flat_box, 45.0, Some([45.0, 195.0])),
            (flat_box, -51.0, Some([-50.0, 195.0])),
            (flat_box, 52.1, None),
            (slanted, 20.0, Some(on_slant)),
            (slanted, 47.1, None),
        ] {
            let gun =
                format!("emitters: [(timing: (volleys: 1), speed: {speed}, bullet: (radius: 2))]");
            let (mut world, _) = firing(&gun, Guest::new(Team::Enemy, [x, 0.0]));
            world.add_guest(guest);
            let points = guest_hits(&play(&mut world, 100, &[]));
            assert_eq!(points.len(), expected.iter().len(), "{x} at {speed}");
            if let Some(expected) = expected {
                assert_near(points[0], expected, 0.01);
            }
        }
    }
}

#[test]
fn a_laser_hits_the_end_of_a_box_and_misses_beside_it() {
    let beam = "emitters: [(timing: (volleys: 1), speed: 0, bullet: (radius: 2, laser: Straight(length: 900, warning: 0)))]";
    let is_hit_from = |x: f32| {
        let (mut world, _) = firing(beam, Guest::new(Team::Enemy, [x, 0.0]));
        world.add_guest(Guest::new(Team::Player, [0.0, 200.0]).hit_box([100.0, 60.0]));
        !guest_hits(&play(&mut world, 60, &[])).is_empty()
    };
    assert_eq!([0.0, 51.9, 52.1].map(is_hit_from), [true, true, false]);
}

#[test]
fn a_protected_guest_is_aimed_at_and_passed_through() {
    // The bullet's rim reaches the ship's on frame 5, at 10 px a frame, and is past it on frame 6.
    let gun = "emitters: [(timing: (volleys: 1), aim: Player, speed: 10, bullet: (radius: 1))]";
    let events_if_protected_for = |frames: u32| {
        let (mut world, _) = firing(gun, Guest::new(Team::Enemy, ORIGIN));
        let ship = world
            .add_guest(Guest::new(Team::Player, [45.0, 0.0]).hit_radius(1.0).graze_radius(3.0));
        assert!(world.protect_guest(ship, frames));
        let is_contact =
            |event: &&Event| matches!(event, Event::GuestHit { .. } | Event::Grazed { .. });
        play(&mut world, 20, &[]).iter().filter(is_contact).count()
    };
    assert_eq!([4, 5].map(events_if_protected_for), [2, 0]);
}

const PACED: &str = r#"parameters: [(name: "pace", value: 1, range: (0, 5))],
    emitters: [(timing: (volleys: 1), speed: 0, steps: [Wait(10), Speed(to: "pace", frames: 0)])]"#;

#[test]
fn a_guests_own_parameter_holds_for_its_bullets_after_it_and_many_others_are_gone() {
    let (mut world, first) = firing(PACED, Guest::new(Team::Enemy, ORIGIN));
    let second = world.add_guest(Guest::new(Team::Enemy, ORIGIN));
    assert!(world.start_pattern(second, "gun"));
    let plain_hash = world.state_hash();
    assert!(!world.set_guest_parameter(first, "paec", 3.0));
    assert!(!world.set_guest_parameter(first, "pace", f32::NAN));
    assert_eq!(world.state_hash(), plain_hash);
    assert!(world.set_guest_parameter(first, "pace", 99.0));
    assert_ne!(world.state_hash(), plain_hash);
    assert!(world.set_parameter("pace", 2.0));
    world.step(Input::default());
    world.remove(first);
    assert!(!world.set_guest_parameter(first, "pace", 3.0));
    for _ in 0..500 {
        let passer_by = world.add_guest(Guest::new(Team::Enemy, ORIGIN));
        assert!(world.set_guest_parameter(passer_by, "pace", 4.0));
        world.remove(passer_by);
    }
    play(&mut world, 19, &[]);
    assert_eq!(positions(&world), [[0.0, 50.0], [0.0, 20.0]]);
}

#[test]
fn the_end_of_a_guests_patterns_is_announced_once_whatever_its_events_go_on_doing() {
    let ends_of = |fields: &str| {
        let (mut world, id) = firing(fields, Guest::new(Team::Enemy, ORIGIN));
        world.report_lifecycle(true);
        let is_end =
            |event: &Event| matches!(*event, Event::PatternsEnded { guest, .. } if guest == id);
        frames_where(&mut world, 200, |events| events.iter().any(is_end))
    };
    // An emitter is over when its next volley would be due, which by default is 30 frames on.
    let twice = "(timing: (every: 10, volleys: 2))";
    assert_eq!(ends_of(&format!("emitters: [{twice}, (timing: (start: 40, volleys: 1))]")), [70]);
    assert_eq!(ends_of(&format!("emitters: [{twice}], steps: [Wait(70)]")), [71]);
    assert_eq!(
        ends_of(&format!(
            "emitters: [{twice}], events: [(at: 5, every: 20, steps: [Speed(to: 1)])]"
        )),
        [21]
    );
    assert_eq!(ends_of(&format!("emitters: [{twice}, ()]")), [0; 0]);
}

#[test]
fn a_guest_that_fires_outside_the_field_is_reported() {
    let problems_at = |x: f32| {
        let mut world = World::new(&Level::load("patterns/fan.ron").unwrap().bullets_only());
        let boss = world.add_guest(Guest::new(Team::Enemy, [x, 100.0]));
        assert!(world.start_pattern(boss, "Fan"));
        play(&mut world, 60, &[]);
        world.problems().iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(problems_at(500.0), "");
    assert!(problems_at(960.0).contains("Set the field to where the screen is"));
}
