//! Force fields, the edges of the playfield, triggers and cues.

use curtainfire::{Event, World};

use crate::support::{assert_near, cells, hits, play, polar, positions, sum, world};

/// Starts a pattern of one bullet from (200, 100), straight down, in an arena of 400 x 600.
fn shot(emitter: &str, rest: &str) -> World {
    world(&format!(
        r#"Pattern(stage: (size: (400, 600), enemy: (200, 100), player: (300, 500)), emitters: [(name: "gun", timing: (volleys: 1), {emitter})], {rest})"#
    ))
}

/// The positions of that bullet after `frames` among these force fields.
fn after(frames: u32, emitter: &str, fields: &str) -> Vec<[f32; 2]> {
    let mut world = shot(emitter, &format!("fields: [{fields}]"));
    play(&mut world, frames, &[]);
    positions(&world)
}

const EVERYWHERE: &str = "area: Circle(1000)";

#[test]
fn push_attract_swirl_and_slow_follow_their_closed_forms() {
    // 20 frames of a steady 0.1 add up to 0.1 * 20 * 21 / 2.
    assert_near(
        after(20, "speed: 2", &format!("(effect: Push(strength: 0.1), {EVERYWHERE})"))[0],
        [221.0, 140.0],
        1e-3,
    );
    assert_near(
        after(20, "speed: 0", &format!("(effect: Attract(0.1), {EVERYWHERE})"))[0],
        [200.0, 121.0],
        1e-3,
    );
    assert_near(
        after(20, "speed: 0", &format!("(effect: Swirl(2), {EVERYWHERE})"))[0],
        sum([200.0, 300.0], polar(200.0, -50.0)),
        1e-2,
    );
    // A band 20 px deep takes 20 frames instead of 10.
    assert_near(
        after(50, "speed: 2", "(effect: Slow(0.5), area: Box(50, 20), position: (0, 29.5))")[0],
        [200.0, 180.0],
        1e-3,
    );
}

#[test]
fn no_speed_skips_a_field_that_reflects_or_erases() {
    for area in ["Box(40, 2)", "Circle(1)"] {
        let field = |effect: &str| format!("(effect: {effect}, area: {area}, position: (0, 151))");
        assert_near(after(3, "speed: 100", &field("Reflect"))[0], [200.0, 100.0], 1e-3);
        assert_eq!([1, 2].map(|frames| after(frames, "speed: 100", &field("Erase")).len()), [1, 0]);
    }
}

#[test]
fn a_field_keeps_to_its_life_its_filter_and_its_size() {
    let stops = |settings: &str| {
        after(30, r#"speed: 1, bullet: (tags: ["a"])"#, &format!("(effect: Slow(0), {settings})"))
            [0][1]
    };
    let cases = [
        ("start: 11, frames: 5", 125.0),
        ("frames: 2, every: 10", 124.0),
        (r#"tag: "a", emitter: "gun""#, 100.0),
        (r#"tag: "b""#, 130.0),
    ];
    for (settings, y) in cases {
        assert_eq!(stops(&format!("{EVERYWHERE}, {settings}")), y, "{settings}");
    }
    for area in ["Circle(0)", "Box(0, 50)"] {
        assert_eq!(
            after(30, "speed: 1", &format!("(effect: Erase, area: {area}, position: (0, 10))")),
            [[200.0, 130.0]]
        );
    }
}

/// Plays `frames`, and lists the frame and name of each cue.
fn cues(world: &mut World, frames: u32) -> Vec<(u32, String)> {
    let mut heard = Vec::new();
    for _ in 0..frames {
        for event in play(world, 1, &[]) {
            if let Event::Cue { cue, .. } = event {
                heard.push((world.frame(), world.cue_name(cue).to_owned()));
            }
        }
    }
    heard
}

#[test]
fn a_field_runs_its_routine_once_on_entry_and_cues_reach_the_game() {
    let rest = r#"routines: [(name: "r", steps: [Cue("in")])], fields: [(name: "gate", effect: Run("r"), area: Circle(55), position: (0, 150))]"#;
    let mut world = shot(r#"speed: 10, cue: "bang""#, rest);
    assert_eq!(cues(&mut world, 40), [(1, "bang".to_owned()), (11, "in".to_owned())]);
    assert_eq!(
        world
            .force_fields()
            .map(|field| (field.name, field.position, field.size))
            .collect::<Vec<_>>(),
        [("gate", [200.0, 250.0], [110.0; 2])]
    );
}

#[test]
fn a_bullet_bounces_or_wraps_at_the_edge_as_often_as_it_may() {
    let x_after = |frames: u32, rule: &str| {
        after(frames, &format!("speed: 30, aim: Fixed(0), bullet: (at_edge: {rule})"), "")
            .first()
            .map(|at| at[0].round())
    };
    assert_eq!(
        [10, 25, 36].map(|frames| x_after(frames, "Bounce(times: 2)")),
        [Some(300.0), Some(150.0), None]
    );
    // It wraps 6 px out, its own size, on both sides.
    assert_eq!([10, 23].map(|frames| x_after(frames, "Wrap()")), [Some(88.0), None]);
    assert_eq!(x_after(10, "Bounce(sides: false)"), None);
}

#[test]
fn steps_wait_for_the_player_the_edge_and_a_wall() {
    let frame = |mut world: World| cues(&mut world, 80)[0].0;
    // 100 px to the side, it is within 125 px from y = 425: 33 moves, and steps run on the next frame.
    assert_eq!(frame(shot(r#"speed: 10, steps: [WaitNear(125), Cue("")]"#, "")), 34);
    assert_eq!(frame(shot(r#"speed: 9, steps: [WaitEdge, Cue("")]"#, "")), 56);
    // Its rim is 68 px from the wall, which the seventh move would meet.
    let map = format!(
        r#"Map({}, player: (position: (150, 8)), enemy_types: [(phases: [(pattern: "p")])], entities: [Enemy(position: (8, 8))],
            patterns: [(key: "p", pattern: (emitters: [(timing: (volleys: 1), aim: Fixed(0), speed: 10, steps: [WaitWall, Cue("")])]))])"#,
        cells(".....#....")
    );
    assert_eq!(frame(world(&map)), 7);
}

#[test]
fn fields_act_in_the_order_that_a_bullet_meets_them() {
    let eraser = "(effect: Erase, area: Box(200, 4), position: (0, 112))";
    let mirror = "(effect: Reflect, area: Box(200, 4), position: (0, 106))";
    assert_eq!(
        after(3, "speed: 20", &format!("{eraser}, (effect: Slow(5), {EVERYWHERE})")).len(),
        0
    );
    assert_near(after(4, "speed: 40", &format!("{eraser}, {mirror}"))[0], [200.0, 148.0], 1e-3);
    // On its way to the eraser it passes through the player.
    let mut world = shot(
        "speed: 90, muzzle: (100, 0)",
        "fields: [(effect: Erase, area: Box(900, 4), position: (0, 430))]",
    );
    assert_eq!(hits(&play(&mut world, 9, &[])), 1);
}

#[test]
fn a_shield_lets_out_what_is_born_in_it_and_a_pulse_runs_its_routine_anew() {
    assert_eq!(
        after(20, "speed: 5", "(effect: Reflect, area: Circle(60), position: (0, 30))"),
        [[200.0, 200.0]]
    );
    let rest = format!(
        r#"routines: [(name: "r", steps: [Cue("")])], fields: [(effect: Run("r"), {EVERYWHERE}, frames: 5, every: 20)]"#
    );
    assert!(
        cues(&mut shot("speed: 0", &rest), 50).into_iter().map(|(frame, _)| frame).eq([2, 22, 42])
    );
}

#[test]
fn only_a_crossing_from_inside_ends_a_wait_for_the_edge() {
    let looped = r#"steps: [Repeat(steps: [WaitEdge, Cue("")])]"#;
    assert_eq!(cues(&mut shot(&format!("speed: 9, muzzle: (0, -130), {looped}"), ""), 80).len(), 1);
    assert_eq!(
        cues(
            &mut shot(&format!("speed: 2, aim: Fixed(0), bullet: (at_edge: Wrap()), {looped}"), ""),
            150
        )
        .len(),
        1
    );
}
