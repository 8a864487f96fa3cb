#![expect(clippy::disallowed_methods, reason = "the platform's trigonometry is the reference")]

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
