//! A world as bytes, and back.

use curtainfire::{
    Button, DrawList, ErrorKind, Guest, Id, Input, Level, Options, Replay, Team, World,
};

use crate::support::*;

/// The input with which the table of hashes was made.
fn weaving(frame: u32) -> Input {
    let sideways = if frame % 170 < 100 { Button::Right } else { Button::Left };
    holding(&[sideways, Button::Fire]).button(Button::Jump, frame % 50 < 20)
}

fn restored(world: &World, level: &Level) -> World {
    World::from_bytes(level, &world.to_bytes()).unwrap()
}

fn picture(world: &World) -> Vec<curtainfire::Instance> {
    let mut list = DrawList::new(|_| None);
    list.update(world, world.camera(), 1.0, 0.5);
    list.instances().to_vec()
}

/// Plays a world beside one that is restored before every few frames, and gives both the same calls.
#[track_caller]
fn assert_plays_alike(
    mut world: World,
    level: &Level,
    frames: u32,
    gap: u32,
    play: impl Fn(&mut World),
) -> World {
    let mut copy = world.clone();
    for frame in 0..frames {
        if frame % gap == 0 {
            copy = restored(&copy, level);
            assert!(copy.to_bytes() == world.to_bytes(), "the saves differ on frame {frame}");
            assert!(picture(&copy) == picture(&world), "the pictures differ on frame {frame}");
        }
        for each in [&mut world, &mut copy] {
            play(each);
        }
        assert_eq!(copy.events(), world.events(), "frame {frame}");
    }
    assert_eq!(copy.state_hash(), world.state_hash());
    copy
}

#[test]
fn every_example_reaches_its_committed_hash_through_saves() {
    for line in include_str!("../outside/hashes.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        println!("{}", words[0]);
        let level = Level::load(words[0]).unwrap();
        let (frames, gap, expected) = match words[0] {
            "patterns/stress_100k.ron" | "maps/swarm.ron" => continue,
            file if file.starts_with("maps/") => (1800, 211, words[3]),
            _ => (600, 173, words[1]),
        };
        let step = |world: &mut World| world.step(weaving(world.frame() + 1));
        let world = assert_plays_alike(World::new(&level), &level, frames, gap, step);
        assert_eq!(format!("{:016x}", world.state_hash()), expected);
    }
}

#[test]
fn a_whole_fight_with_parts_and_bombs_can_be_saved_at_any_time() {
    let level = Level::load("maps/fortress.ron").unwrap();
    let world = World::with_options(&level, Options::default().seed(9).rank(0.8));
    assert_plays_alike(world, &level, 7000, 331, |world| {
        let frame = world.frame();
        if let Some(boss) = world.boss().map(|boss| boss.id) {
            world.damage_enemy(boss, 0.5);
        }
        world.step(weaving(frame).button(Button::Bomb, frame % 990 == 985));
    });
}

#[test]
fn a_project_is_restored_in_the_room_that_it_had_reached() {
    let level = Level::load("maps/caverns/project.ron").unwrap();
    let mut world = World::new(&level);
    while world.level().room_name() == level.room_name() {
        let [width, _] = level.size();
        world.place_player([width - 4.0, world.player().position[1]]);
        play(&mut world, 20, &[Button::Right]);
        assert!(world.frame() < 600);
    }
    assert_eq!(restored(&world, &level).level().room_name(), world.level().room_name());
    assert_plays_alike(world, &level, 300, 7, |world| world.step(weaving(world.frame())));
}

const GUN: &str = r#"Pattern(name: "gun", parameters: [(name: "pace", value: 2, range: (0, 9))], emitters: [
    (timing: (every: 7), speed: "pace", steps: [Wait(20), Turn(aim: Fixed(40), frames: 9)],
        children: [(timing: (every: 11), speed: 0, bullet: (attached: true, motion: Orbit()))]),
    (timing: (every: 13), bullet: (motion: Formula(x: "t * pace", y: "index"), laser: Curved()))],
    fields: [(area: Circle(60), effect: Swirl(1))])"#;

#[test]
fn guests_and_all_that_a_game_does_between_steps_are_saved() {
    let level = level(GUN).bullets_only();
    let mut world = World::new(&level);
    world.report_lifecycle(true);
    let gun = world
        .add_guest(Guest::new(Team::Enemy, [200.0, 100.0]).turned(20.0).scaled(1.5).mirrored(true));
    let ship = world.add_guest(Guest::new(Team::Player, [200.0, 300.0]).hit_box([90.0, 20.0]));
    assert!(world.start_pattern(gun, "gun") && world.set_guest_parameter(gun, "pace", 3.0));
    assert_plays_alike(world, &level, 120, 1, |world| {
        world.step(Input::default());
        let frame = world.frame();
        world.move_guest(ship, [frame as f32 * 2.0, 300.0]);
        world.set_target(Some([frame as f32, 0.0]));
        if frame % 10 == 0 {
            let bullet = Id::from_bits(u64::from(frame / 5) + 1);
            world.reflect_bullet(bullet, [0.0, 1.0], Team::Player);
            world.reflect_bullet(bullet, [1.0, 0.0], Team::Enemy);
        }
    });
}

#[test]
fn a_bullet_that_changes_teams_and_back_has_still_lost_its_steps() {
    let mut world = volley("speed: 1, steps: [Wait(5), Vanish]", "");
    play(&mut world, 1, &[]);
    let bullet = world.bullets().next().unwrap().id();
    assert!(world.reflect_bullet(bullet, [1.0, 0.0], Team::Player));
    assert!(world.reflect_bullet(bullet, [1.0, 0.0], Team::Enemy));
    play(&mut world, 10, &[]);
    assert!(world.bullet(bullet).is_some());
}

#[test]
fn the_start_of_a_replay_is_saved() {
    let at = |x: u32| {
        level(&format!(
            "Map(player: (position: ({x}, 50)), entities: [Region(kind: Kill, position: (300, 50))])"
        ))
    };
    let level = at(50);
    let world = Replay::record(&at(200), Options::default(), []).start(&level);
    assert_plays_alike(world, &level, 100, 9, |world| world.step(holding(&[Button::Right])));
}

#[test]
fn a_save_opens_after_new_numbers_and_not_after_new_steps() {
    let mut world = world("Pattern(emitters: [(speed: 2, steps: [Wait(9), Vanish])])");
    play(&mut world, 3, &[]);
    let bytes = world.to_bytes();
    let faster = level(
        r##"Pattern(emitters: [(speed: 5, steps: [Wait(7), Vanish], bullet: (colour: "#010203"))])"##,
    );
    assert_eq!(positions(&World::from_bytes(&faster, &bytes).unwrap()), [[240.0, 126.0]]);
    for other in
        [level("Pattern(emitters: [(steps: [Vanish])])"), level("Map()"), faster.bullets_only()]
    {
        assert_eq!(World::from_bytes(&other, &bytes).unwrap_err().kind(), ErrorKind::Changed);
    }
}

#[test]
fn damage_anywhere_is_found_and_a_later_version_says_so() {
    let level = level("Pattern(emitters: [()])");
    let text = String::from_utf8(World::new(&level).to_bytes()).unwrap();
    let read = |bytes: &[u8]| World::from_bytes(&level, bytes);
    for place in 0..text.len() - 1 {
        assert!(read(&text.as_bytes()[..place]).is_err(), "cut at {place}");
        let mut changed = text.clone().into_bytes();
        changed[place] ^= 4;
        assert!(read(&changed).is_err(), "changed at {place}");
    }
    assert!(read(text.replace('\n', "\r\n").as_bytes()).is_ok());
    assert_eq!(read(b"Pattern()").unwrap_err().to_string(), "this is not a saved world");
    let later = text.replace("version:2", "version:3,more:1");
    assert_eq!(read(later.as_bytes()).unwrap_err().kind(), ErrorKind::TooNew);
}
