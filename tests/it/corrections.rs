//! The runs that format version 1 got wrong, and the settings for what is a matter of taste.

use curtainfire::Button::{Down, Fire, Jump, Right};
use curtainfire::{Event, Options, Replay, World};

use crate::support::*;

/// Starts five volleys at a small ship that is 400 px below the enemy.
fn sniper(emitter: &str) -> World {
    world(&format!(
        "Map(cells: {:?}, player: (position: (900, 1000), radius: 0.2, invulnerable_frames: 0),
         enemy_types: [(phases: [(pattern: \"p\")])], entities: [Enemy(position: (1000, 600))],
         patterns: [(key: \"p\", pattern: (emitters: [(timing: (start: 10, every: 10, volleys: 5), {emitter})]))])",
        vec![".".repeat(160); 80]
    ))
}

#[test]
fn each_bullet_that_is_aimed_ahead_meets_a_ship_that_keeps_its_course() {
    for (fields, bullet, bullets_in_a_volley) in [
        ("speed: (random: (5, 9))", "", 1),
        ("speed: (random: (5, 9)), max_turn: 90", "", 1),
        ("speed: 5, layouts: [Stack(count: 4, speed_step: 1)]", "", 4),
        ("speed: \"5 + index\", layouts: [Fan(count: 3, arc: 0)]", "", 3),
        ("speed: 5, layouts: [Fan(count: 1, radius: 80)]", "", 1),
        ("speed: 12, layouts: [Polygon(count: 3, size: 0, growth: 0, travel: 0.5)]", "", 3),
        ("speed: 1", "acceleration: (random: (0.1, 0.2))", 1),
        ("speed: 0", "acceleration: 0.3, max_speed: 6", 1),
        ("speed: 9", "acceleration: -0.2, min_speed: 5.5", 1),
    ] {
        let mut world = sniper(&format!("aim: Ahead, {fields}, bullet: (radius: 0.2, {bullet})"));
        let events = play(&mut world, 300, &[Right]);
        assert_eq!(hits(&events), 5 * bullets_in_a_volley, "{fields} {bullet}");
    }
}

#[test]
fn aiming_ahead_of_a_ship_at_rest_is_aiming_at_it() {
    let [ahead, at] = ["Ahead", "Player"].map(|aim| {
        let mut world = sniper(&format!(
            "aim: {aim}, speed: (random: (1, 2)), layouts: [Fan(radius: 9), Stack()], bullet: (acceleration: 0.01)"
        ));
        play(&mut world, 60, &[]);
        positions(&world)
    });
    assert_eq!(ahead, at);
}

/// Stands a hero on a floor with one cell of `gap`, which spans x from 64 to 80.
fn hero_beside(gap: char, x: f32) -> World {
    let drawing = format!(
        "......... ......... ......... ####{gap}#### ....H.... ....H.... ....H.... #########"
    );
    let mut world = world(&format!(
        "Map(player: (position: ({x}, 40.5), mover: Platformer()), {})",
        cells(&drawing)
    ));
    play(&mut world, 2, &[]);
    world
}

#[test]
fn a_hero_is_nudged_down_a_ladder_or_through_a_one_way_tile() {
    // The hero is 12 px wide, so fits from 70 to 74, and the nudge is 3 px.
    for (x, end) in [
        (69.0, [70.0, 104.5]),
        (67.0, [70.0, 104.5]),
        (76.5, [74.0, 104.5]),
        (66.5, [66.5, 40.5]),
        (77.5, [77.5, 40.5]),
    ] {
        for (gap, buttons) in [('H', &[Down][..]), ('=', &[Down, Jump])] {
            let mut world = hero_beside(gap, x);
            play(&mut world, 70, buttons);
            assert_eq!(world.player().position, end, "{gap} from {x}");
        }
    }
}

#[test]
fn a_respawn_is_never_in_a_wall_and_stays_on_the_screen() {
    let drawing =
        "..........######.............. ".repeat(6) + &"..............................  ".repeat(2);
    let mut world = world(&format!(
        "Map(camera: Scrolling(size: (160, 128), direction: Right, speed: 1), player: (position: (40, 48), on_hit: Respawn), {})",
        cells(&drawing)
    ));
    let mut deaths = 0;
    for _ in 0..200 {
        deaths += hits(&play(&mut world, 1, &[]));
        let [[left, top], [right, _]] = world.player_box();
        assert!(right <= 160.0 || left >= 256.0 || top >= 96.0, "on frame {}", world.frame());
    }
    assert_eq!(deaths, 1);
    // The nearest place on the screen is under the wall, which ends at y = 96.
    assert_eq!(world.player().position, [240.0, 102.0]);
}

/// Counts the bullets that are ever outside a closed room, which spans 64 to 112 on both axes.
fn escapes(emitter: &str) -> usize {
    let drawing = "........... ........... ........... ...#####... ...#...#... ...#...#... ...#...#... ...#####... ........... ........... ...........";
    let mut world = world(&format!(
        "Map(player: (position: (8, 8)), enemy_types: [(radius: 4, phases: [(pattern: \"p\")])], entities: [Enemy(position: (88, 88))],
         patterns: [(key: \"p\", pattern: (emitters: [(timing: (volleys: 1), speed: 1, {emitter})]))], {})",
        cells(drawing)
    ));
    let mut most = 0;
    for _ in 0..60 {
        play(&mut world, 1, &[]);
        let is_outside = |at: &&[f32; 2]| at.iter().any(|along| !(64.0..=112.0).contains(along));
        most = most.max(positions(&world).iter().filter(is_outside).count());
    }
    most
}

#[test]
fn no_motion_starts_a_bullet_beyond_a_wall() {
    for motion in ["Orbit(radius: 60)", "Orbit(radius: 30)", "Formula(x: 60, y: 0)"] {
        let with = |at_wall: &str| {
            escapes(&format!(
                "layouts: [Ring(count: 4)], bullet: (motion: {motion}, at_wall: {at_wall})"
            ))
        };
        assert_eq!([with("Vanish"), with("Bounce()"), with("Pass")], [0, 0, 4], "{motion}");
    }
}

#[test]
fn a_muzzle_or_a_layout_reaches_past_a_wall_unless_the_emitter_needs_a_clear_line() {
    for (place, count) in [("muzzle: (60, 0)", 1), ("layouts: [Ring(count: 4, radius: 60)]", 4)] {
        assert_eq!(escapes(place), count);
        assert_eq!(escapes(&format!("{place}, needs_clear_line: true")), 0);
    }
}

#[test]
fn a_stage_can_wait_for_an_enemy_that_stays() {
    // The scroll ends on frame 80, and the enemy enters on frame 100.
    let finish = |waits: bool, phase: &str, buttons| {
        let mut world = world(&format!(
            "Map(camera: Scrolling(size: (160, 160), speed: 2, waits_for_enemies: {waits}), cells: {:?},
             player: (position: (80, 300), weapon: \"gun\"), patterns: [(key: \"gun\", pattern: (emitters: [(aim: Fixed(270))]))],
             enemy_types: [(phases: [({phase})])], entities: [Enemy(position: (80, 30), entry: Frame(100))])",
            vec![".........."; 20]
        ));
        (1..400).find(|_| {
            play(&mut world, 1, buttons).iter().any(|it| matches!(it, Event::Finished { .. }))
        })
    };
    assert_eq!(finish(false, "hit_points: 3", &[]), Some(100));
    assert_eq!(finish(true, "hit_points: 3", &[]), None);
    assert!(finish(true, "hit_points: 3", &[Fire]).is_some_and(|frame| frame > 130));
    assert_eq!(finish(true, "hit_points: 0, frames: 50", &[]), Some(150));
    assert_eq!(finish(true, "hit_points: 0", &[]), Some(100), "nothing could ever remove it");
}

#[test]
fn a_replay_of_a_scrolling_stage_plays_after_its_start_has_moved() {
    let stage = |start_y: u32| {
        level(&format!(
            "Map(camera: Scrolling(size: (160, 160)), player: (position: (80, {start_y})), cells: {:?})",
            vec![".........."; 60]
        ))
    };
    let replay = Replay::record(&stage(940), Options::default(), vec![holding(&[Right]); 90]);
    replay.check(&stage(400)).unwrap();
    assert_eq!(replay.start(&stage(400)).camera(), [[0.0, 800.0], [160.0, 960.0]]);
}

#[test]
fn a_ring_is_round_within_the_stated_distance_and_gets_a_warning_beyond_it() {
    let ring = |y: u32| {
        let mut world = world(&format!(
            "Map(cell_size: (1000, 1000), cells: {:?}, enemy_types: [(phases: [(pattern: \"p\")])], entities: [Enemy(position: (500, {y}))],
             patterns: [(key: \"p\", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(0), speed: 1, layouts: [Ring(count: 36)])]))])",
            vec!["."; 220]
        ));
        play(&mut world, 300, &[]);
        world
    };
    let near = ring(65_000);
    assert!(near.problems().is_empty());
    for (index, position) in (0..).zip(positions(&near)) {
        assert_near(position, sum([500.0, 65_000.0], polar(300.0, 10.0 * f64::from(index))), 0.6);
    }
    let far = ring(216_000);
    assert!(far.problems()[0].to_string().contains("more than 65536 px"));
}
