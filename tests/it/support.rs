use curtainfire::{Button, Event, Input, Level, World};

pub fn level(text: &str) -> Level {
    Level::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn world(text: &str) -> World {
    World::new(&level(text))
}

pub fn holding(buttons: &[Button]) -> Input {
    buttons.iter().fold(Input::default(), |input, &button| input.button(button, true))
}

/// Returns the events of all the frames.
pub fn play(world: &mut World, frames: u32, buttons: &[Button]) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..frames {
        world.step(holding(buttons));
        events.extend(world.events());
    }
    events
}

pub fn hits(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::PlayerHit { .. })).count()
}

/// The rows of a drawn map, as the `cells` field.
pub fn cells(drawing: &str) -> String {
    format!("cells: {:?}", drawing.split_whitespace().collect::<Vec<_>>())
}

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

/// The enemy stands at the origin, and the player far away at (3000, 4000).
pub fn pattern(emitter: &str) -> String {
    format!(
        "Pattern(stage: (size: (9000, 9000), enemy: (0, 0), player: (3000, 4000)), emitters: [{emitter}])"
    )
}

/// One volley on frame 1. Its bullets may fly off the top and left of the field.
pub fn volley(fields: &str, bullet: &str) -> World {
    world(&pattern(&format!("(timing: (volleys: 1), {fields}, bullet: (returns: true, {bullet}))")))
}

/// In order of birth.
pub fn positions(world: &World) -> Vec<[f32; 2]> {
    let mut bullets: Vec<_> = world.bullets().collect();
    bullets.sort_by_key(|bullet| bullet.id());
    bullets.iter().map(|bullet| bullet.position()).collect()
}

#[track_caller]
pub fn assert_volley(fields: &str, frames: u32, expected: impl IntoIterator<Item = [f64; 2]>) {
    let mut world = volley(fields, "");
    play(&mut world, frames, &[]);
    let actual = positions(&world);
    let expected = expected.into_iter().collect::<Vec<_>>();
    assert_eq!(actual.len(), expected.len());
    actual
        .into_iter()
        .zip(expected)
        .for_each(|(actual, expected)| assert_near(actual, expected, 2e-3));
}

#[track_caller]
pub fn assert_path(fields: &str, bullet: &str, expected: impl Fn(f64) -> [f64; 2]) {
    let mut world = volley(fields, bullet);
    for frame in 1..=200 {
        world.step(Input::default());
        assert_near(positions(&world)[0], expected(frame.into()), 0.01);
    }
}
