//! Playing a project: going from room to room, and what goes along.

use curtainfire::Button::{Left, Right};
use curtainfire::{Event, Input, Level, Options, Replay, World};

use crate::support::*;

/// A room of 160 by 64 px, with a floor at y = 48 and open sides.
const HALL: &str = ".......... .......... .......... ##########";

fn room(name: &str, [x, y]: [i32; 2], drawing: &str, fields: &str) -> String {
    format!(
        r#"(name: "{name}", position: ({x}, {y}), map: (player: (position: (80, 40.5)), {}, {fields})),"#,
        cells(drawing)
    )
}

/// The hero is 12 px wide, and runs at 2 px a frame at once.
fn project(rooms: &[String], fields: &str) -> String {
    format!(
        "Project(player: (mover: Platformer(run_speed: 2, acceleration: 100), rules: (lives: 5), on_hit: Respawn, pickup_radius: 4), rooms: [{}], {fields})",
        rooms.concat()
    )
}

fn rooms_entered(events: &[Event]) -> Vec<usize> {
    events
        .iter()
        .filter_map(
            |event| if let Event::RoomEntered { room, .. } = event { Some(*room) } else { None },
        )
        .collect()
}

fn room_of(world: &World) -> &str {
    world.level().room_name().unwrap()
}

#[test]
fn rooms_that_touch_are_joined_and_others_end_in_a_wall() {
    for (button, sign) in [(Right, 1), (Left, -1)] {
        let rooms = [
            room("a", [0, 0], HALL, ""),
            room("b", [160 * sign, 0], HALL, ""),
            room("apart", [321 * sign, 0], HALL, ""),
        ];
        let mut world = world(&project(&rooms, ""));
        let events = play(&mut world, 200, &[button]);
        assert_eq!(rooms_entered(&events), [1]);
        assert_eq!(world.player().position, [80.0 + 74.0 * sign as f32, 40.5]);
        assert_eq!(world.level().room_position(), [160.0 * sign as f32, 0.0]);
    }
}

#[test]
fn a_wall_on_the_other_side_of_an_edge_stops_the_hero() {
    let walled = "#......... #......... #......... ##########";
    let mut world =
        world(&project(&[room("a", [0, 0], HALL, ""), room("b", [160, 0], walled, "")], ""));
    assert_eq!(rooms_entered(&play(&mut world, 100, &[Right])), [0; 0]);
    assert_eq!(world.player().position, [154.0, 40.5]);
}

#[test]
fn a_fall_goes_on_into_the_room_below_at_its_own_place_there() {
    let hole = ".......... .......... .......... ####..####";
    let mut world =
        world(&project(&[room("a", [0, 0], hole, ""), room("b", [32, 64], HALL, "")], ""));
    assert_eq!(rooms_entered(&play(&mut world, 100, &[])), [1]);
    assert_eq!(world.player().position, [48.0, 40.5]);
}

#[test]
fn score_flags_and_what_was_collected_go_along_and_enemies_start_afresh() {
    let first = r#"entities: [Pickup(position: (120, 40), amount: 7, sets: "key"), Enemy(position: (20, 8))]"#;
    let second = r#"entities: [Block(position: (60, 24), size: (16, 48), opens_with: "key")]"#;
    let mut world = world(&project(
        &[room("a", [0, 0], HALL, first), room("b", [160, 0], HALL, second)],
        r#"flags: [(name: "key")]"#,
    ));
    let enemy = world.enemies().next().unwrap().id;
    world.damage_enemy(enemy, 1000.0);
    play(&mut world, 100, &[Right]);
    assert_eq!((room_of(&world), world.flag("key"), world.score()), ("b", Some(true), 107));
    assert!(world.player().position[0] > 100.0);
    play(&mut world, 100, &[Left]);
    assert_eq!(
        (room_of(&world), world.pickups().count(), world.enemies().count(), world.score()),
        ("a", 0, 1, 107)
    );
}

#[test]
fn an_exit_leads_to_a_marker_where_the_hero_respawns_and_arriving_in_an_exit_is_not_entering_it() {
    let first =
        r#"entities: [Region(position: (130, 32), kind: Exit, to: (room: "far", marker: "door"))]"#;
    let second = r#"entities: [Marker(name: "door", position: (30, 40.5)), Region(position: (30, 32), kind: Exit, to: (room: "a")),
        Region(position: (120, 32), kind: Kill)]"#;
    let mut world =
        world(&project(&[room("a", [0, 0], HALL, first), room("far", [900, 0], HALL, second)], ""));
    let mut events = play(&mut world, 15, &[Right]);
    events.extend(play(&mut world, 30, &[]));
    assert_eq!((rooms_entered(&events), world.player().position), (vec![1], [30.0, 40.5]));
    while world.lives() == Some(5) {
        play(&mut world, 1, &[Right]);
        assert!(world.frame() < 200);
    }
    play(&mut world, 30, &[]);
    assert_eq!(
        (room_of(&world), world.player().position, world.is_finished()),
        ("far", [30.0, 40.5], false)
    );
}

#[test]
fn a_finished_stage_leads_to_the_next_and_the_last_ends_the_game() {
    let stage = |name: &str, x: i32| {
        let drawing = ".......... ".repeat(20);
        format!(
            r#"(name: "{name}", position: ({x}, 0), map: (player: (position: (80, 300)), camera: Scrolling(size: (160, 160), speed: 4), {})),"#,
            cells(drawing.trim())
        )
    };
    let mut world = world(&format!("Project(rooms: [{}{}])", stage("one", 0), stage("two", 160)));
    // Each scrolls 160 px, which takes 40 frames.
    assert_eq!(rooms_entered(&play(&mut world, 60, &[Right])), [1]);
    assert!(!world.is_finished());
    play(&mut world, 40, &[]);
    assert!(world.is_finished() && room_of(&world) == "two");
}

#[test]
fn a_name_is_looked_up_in_the_room_and_then_in_the_project() {
    let placed = r#"entities: [Enemy(kind: "turret", position: (20, 8))]"#;
    let own = format!(r#"enemy_types: [(name: "turret", radius: 3)], {placed}"#);
    let level = level(&project(
        &[room("a", [0, 0], HALL, placed), room("b", [500, 0], HALL, &own)],
        r#"enemy_types: [(name: "turret", radius: 9)]"#,
    ));
    let radii: Vec<f32> =
        level.rooms().map(|room| World::new(&room).enemies().next().unwrap().hit_radius).collect();
    assert_eq!(radii, [9.0, 3.0]);
}

#[test]
fn a_replay_crosses_rooms_from_the_room_that_it_began_in_and_the_hash_tells_rooms_apart() {
    let level = level(&project(
        &[0, 1, 2].map(|index| room(&index.to_string(), [160 * index, 0], HALL, "")),
        "",
    ));
    let rooms: Vec<Level> = level.rooms().collect();
    let inputs = || std::iter::repeat_n(holding(&[Right]), 60).chain([Input::default()]);
    let replay = Replay::record(&rooms[1], Options::default(), inputs());
    let mut played = replay.start(&level);
    play_inputs(&mut played, replay.inputs());
    assert_eq!(room_of(&played), "2");
    let mut from_the_first = World::new(&level);
    play_inputs(&mut from_the_first, inputs());
    assert_eq!(from_the_first.player().position, played.player().position);
    assert_ne!(from_the_first.state_hash(), played.state_hash());
}
