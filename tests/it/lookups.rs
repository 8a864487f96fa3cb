//! What a game can find out about the things in a level, and about those in its events.

use std::collections::BTreeSet;

use curtainfire::{Button, Event, Guest, Id, Level, PlacedKind, Team, World};

use crate::support::*;

#[test]
fn a_hit_says_who_fired_what() {
    let mut world = world(
        r#"Map(player: (position: (100, 200)), enemy_types: [(phases: [(pattern: "p")])], entities: [Enemy(position: (100, 50))],
        patterns: [(key: "p", pattern: (emitters: [(timing: (volleys: 1), bullet: (harmless: true), children: [
            (name: "spark", timing: (volleys: 1), speed: 5, bullet: (damage: 7, tags: ["fire", "small"])),
        ])], events: [(at: 500, steps: [Vanish])]))])"#,
    );
    let enemy = world.enemies().next().unwrap().id;
    let events = play(&mut world, 60, &[]);
    let Some(&Event::PlayerHit { by: Some(bullet), shot: Some(shot), .. }) = events.last() else {
        panic!("{events:?}")
    };
    assert!(world.bullet(bullet).is_none());
    assert_eq!((shot.shooter, shot.damage, world.emitter_name(shot)), (enemy, 7.0, "spark"));
    assert!(world.tags(shot).eq(["fire", "small"]));
    assert!(
        events
            .iter()
            .any(|event| matches!(*event, Event::Grazed { shot: grazing, .. } if grazing == shot))
    );
}

#[test]
fn the_entries_and_exits_of_enemies_add_up_to_those_that_are_there() {
    for file in ["maps/stage1.ron", "maps/fortress.ron", "maps/citadel.ron", "patterns/fan.ron"] {
        let mut world = World::new(&Level::load(file).unwrap());
        world.report_lifecycle(true);
        assert_eq!(world.events(), []);
        let mut known = BTreeSet::new();
        let mut entries = 0;
        for _ in 0..7500 {
            for event in play(&mut world, 1, &[Button::Fire]) {
                match event {
                    Event::EnemyEntered { enemy, .. } => {
                        assert!(known.insert(enemy));
                        entries += 1;
                    }
                    Event::EnemyDestroyed { enemy, .. } => assert!(known.contains(&enemy)),
                    Event::EnemyLeft { enemy, .. } => assert!(known.remove(&enemy)),
                    _ => {}
                }
            }
            assert!(world.enemies().map(|enemy| enemy.id).eq(known.iter().copied()), "{file}");
        }
        assert!(entries > 0, "{file}");
    }
}

#[test]
fn an_id_finds_its_actor_or_its_bullet_and_survives_a_trip_as_a_number() {
    let mut world = world(
        r#"Map(player: (position: (1, 2)), enemy_types: [(phases: [(pattern: "p")])], patterns: [(key: "p", pattern: (emitters: [()]))],
        entities: [Body(position: (200, 300)), Marker(), Enemy(position: (100, 50))])"#,
    );
    let guest = world.add_guest(Guest::new(Team::Enemy, [7.0, 8.0]));
    play(&mut world, 1, &[]);
    // Ids count from the player through the entities to whatever comes later.
    let positions = [1, 2, 3, 4, 5, u64::MAX]
        .map(|bits| world.actor(Id::from_bits(bits)).map(|actor| actor.position));
    assert_eq!(
        positions,
        [Some([200.0, 300.0]), None, Some([100.0, 50.0]), Some([7.0, 8.0]), None, None]
    );
    assert_eq!(world.actor(world.player().id), Some(world.player()));
    assert_eq!(Id::from_bits(guest.to_bits()), guest);
    let bullet = world.bullet(Id::from_bits(5)).unwrap();
    assert_eq!((bullet.position(), bullet.shot().shooter), ([100.0, 52.0], Id::from_bits(3)));
}

#[test]
fn a_level_lists_its_kinds_parameters_cues_and_tags() {
    let level = level(
        r#"Map(flags: [(name: "open")], enemy_types: [(phases: [(pattern: "a"), (pattern: "b")])],
        entities: [Enemy(tags: ["boss"]), Body(), Pickup(), Marker(), Block(), Region(kind: Checkpoint), Region(kind: Exit), Region(kind: Kill), Region(kind: Other)],
        patterns: [
            (key: "a", pattern: (parameters: [(name: "pace", value: 2, range: (5, 1))], emitters: [(cue: "pew", bullet: (tags: ["ice"]))],
                events: [(at: 9, steps: [Speed(to: 1)])])),
            (key: "b", pattern: (parameters: [(name: "pace"), (name: "twist")], steps: [Cue("boom")],
                emitters: [(cue: "pew", children: [(bullet: (tags: ["ice", "fire"]))])])),
        ])"#,
    );
    use PlacedKind::*;
    let kinds = [Enemy, Body, Pickup, Marker, Block, Checkpoint, Exit, Kill, Region];
    assert!(level.entities().map(|placed| placed.kind()).eq(kinds));
    assert!(level.entities().flat_map(|placed| placed.tags()).eq(["boss"]));
    let parameters: Vec<_> = level.parameters().map(|it| (it.name, it.value, it.range)).collect();
    assert_eq!(parameters, [("pace", 2.0, [1.0, 5.0]), ("twist", 1.0, [0.0, 10.0])]);
    assert_eq!(level.cue_names().collect::<BTreeSet<_>>(), ["boom", "pew"].into());
    assert_eq!(level.cue_names().count(), 2);
    assert!(level.bullet_tags().eq(["fire", "ice"]));
}
