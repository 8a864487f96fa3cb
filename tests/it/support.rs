//! What the tests share: small levels, ways to play them, and checks against formulas.

use curtainfire::{Button, Event, Input, Level, World};

/// Loads a level that must be valid.
pub fn level(text: &str) -> Level {
    Level::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// Starts a level that must be valid.
pub fn world(text: &str) -> World {
    World::new(&level(text))
}

/// The input that holds just these buttons.
pub fn holding(buttons: &[Button]) -> Input {
    buttons.iter().fold(Input::default(), |input, &button| input.button(button, true))
}

/// Plays with these buttons held, and returns the events of all the frames.
pub fn play(world: &mut World, frames: u32, buttons: &[Button]) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..frames {
        world.step(holding(buttons));
        events.extend(world.events());
    }
    events
}

/// Plays with these inputs, one for each frame.
pub fn play_inputs(world: &mut World, inputs: impl IntoIterator<Item = Input>) {
    for input in inputs {
        world.step(input);
    }
}

/// Plays from frame 0, and lists the frames whose events pass `test`.
pub fn frames_where(world: &mut World, frames: u32, test: impl Fn(&[Event]) -> bool) -> Vec<u32> {
    let mut passed = Vec::new();
    for frame in 1..=frames {
        if test(&play(world, 1, &[])) {
            passed.push(frame);
        }
    }
    passed
}

/// Counts the hits on the player.
pub fn hits(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::PlayerHit { .. })).count()
}

/// Writes the `cells` field of a map whose rows are drawn with spaces between them.
pub fn cells(drawing: &str) -> String {
    format!("cells: {:?}", drawing.split_whitespace().collect::<Vec<_>>())
}

/// The vector of this length and heading, by the platform's own trigonometry.
pub fn polar(length: f64, degrees: f64) -> [f64; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [length * cos, length * sin]
}

pub fn sum(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[track_caller]
pub fn assert_near(actual: [impl Into<f64>; 2], expected: [f64; 2], tolerance: f64) {
    let actual = actual.map(Into::into);
    let error = (actual[0] - expected[0]).hypot(actual[1] - expected[1]);
    assert!(error <= tolerance, "{actual:?} is {error} from {expected:?}");
}

/// Writes a pattern whose enemy stands at the origin, and whose player is far away at (3000, 4000).
pub fn pattern(emitter: &str) -> String {
    format!(
        "Pattern(stage: (size: (9000, 9000), enemy: (0, 0), player: (3000, 4000)), emitters: [{emitter}])"
    )
}

/// Starts a pattern of one volley on frame 1. Its bullets may fly off the top and left of the playfield.
pub fn volley(fields: &str, bullet: &str) -> World {
    world(&pattern(&format!("(timing: (volleys: 1), {fields}, bullet: (returns: true, {bullet}))")))
}

/// The positions of the bullets, in order of birth.
pub fn positions(world: &World) -> Vec<[f32; 2]> {
    let mut bullets: Vec<_> = world.bullets().collect();
    bullets.sort_by_key(|bullet| bullet.id());
    bullets.iter().map(|bullet| bullet.position()).collect()
}

/// Checks where a volley's bullets are after `frames`.
#[track_caller]
pub fn assert_volley(fields: &str, frames: u32, expected: impl IntoIterator<Item = [f64; 2]>) {
    let mut world = volley(fields, "");
    play(&mut world, frames, &[]);
    let actual = positions(&world);
    let expected = expected.into_iter().collect::<Vec<_>>();
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.into_iter().zip(expected) {
        assert_near(actual, expected, 2e-3);
    }
}

/// Checks a volley's first bullet against a formula of the frame, for 200 frames.
#[track_caller]
pub fn assert_path(fields: &str, bullet: &str, expected: impl Fn(f64) -> [f64; 2]) {
    let mut world = volley(fields, bullet);
    for frame in 1..=200 {
        world.step(Input::default());
        assert_near(positions(&world)[0], expected(frame.into()), 0.01);
    }
}
