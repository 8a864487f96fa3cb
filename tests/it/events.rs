//! Events, and signals that keep to the bullets of their sender.

use curtainfire::{Event, World};

use crate::support::*;

fn speeds(world: &World, emitter: &str) -> Vec<f32> {
    let mut bullets: Vec<_> = world.bullets().filter(|it| it.emitter_name() == emitter).collect();
    bullets.sort_by_key(|bullet| bullet.id());
    bullets.iter().map(|bullet| bullet.velocity()[1]).collect()
}

const FASTER: &str = r#"steps: [Speed(to: "speed + 1", frames: 0)]"#;

#[test]
fn an_event_reaches_the_live_bullets_of_its_emitters_on_its_frames() {
    for (emitters, expected) in [("[]", 4.0), (r#"["a"]"#, 1.0)] {
        let mut world = world(&format!(
            r#"Pattern(
                emitters: [(name: "a", speed: 1, timing: (every: 25)), (name: "b", speed: 1, timing: (volleys: 1))],
                events: [(at: 10, every: 20, emitters: {emitters}, {FASTER})])"#
        ));
        play(&mut world, 9, &[]);
        assert_eq!(speeds(&world, "a"), [1.0]);
        play(&mut world, 1, &[]);
        assert_eq!(speeds(&world, "a"), [2.0]);
        play(&mut world, 41, &[]);
        assert_eq!(speeds(&world, "a"), [4.0, 3.0, 1.0]);
        assert_eq!(speeds(&world, "b"), [expected]);
    }
}

#[test]
fn an_event_holds_the_fire_of_its_emitters() {
    let mut world = world(
        "Pattern(emitters: [(timing: (every: 5))], events: [(at: 11, every: 30, holds_fire: 15)])",
    );
    let has_fired = |events: &[Event]| events.iter().any(|it| matches!(it, Event::Fired { .. }));
    assert_eq!(frames_where(&mut world, 60, has_fired), [1, 6, 26, 31, 36, 56]);
}

#[test]
fn only_a_plain_signal_reaches_the_bullets_of_other_enemies() {
    let signal = |own_only: bool| {
        format!(
            r#"steps: [Wait(9), Signal(tag: "t", routine: "r", own_only: {own_only})], routines: [(name: "r", {FASTER})]"#
        )
    };
    let event = format!("events: [(at: 10, {FASTER})]");
    for (sender, expected) in [(event, 2.0), (signal(true), 2.0), (signal(false), 4.0)] {
        let mut world = world(&format!(
            r#"Map(
                enemy_types: [(phases: [(pattern: "p")])],
                entities: [Enemy(position: (50, 50), count: 3, gap: 0)],
                patterns: [(key: "p", pattern: (emitters: [(speed: 1, timing: (volleys: 1), bullet: (tags: ["t"]))], {sender}))])"#
        ));
        play(&mut world, 12, &[]);
        assert_eq!(speeds(&world, ""), [expected; 3], "{sender}");
    }
}
