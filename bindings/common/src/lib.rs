//! What the bindings share: events and buttons in a form that any language can take, and a decoder for images.

mod events;

pub use events::{EventKind, FlatEvent};
use runtime::{Button, DrawList, Input, Level, Options, World};

/// The button for each bit of a mask, from the lowest.
const BUTTONS: [Button; 9] = [
    Button::Left,
    Button::Right,
    Button::Up,
    Button::Down,
    Button::Jump,
    Button::Fire,
    Button::Focus,
    Button::Bomb,
    Button::Dash,
];

/// The input that holds the buttons of a mask.
pub fn input_of(mask: u32) -> Input {
    let mut input = Input::default();
    for (bit, button) in BUTTONS.into_iter().enumerate() {
        input = input.button(button, mask >> bit & 1 == 1);
    }
    input
}

/// Frame 0 of a level, which reports every kind of event.
pub fn new_world(level: &Level, options: Options) -> World {
    let mut world = World::with_options(level, options);
    world.report_lifecycle(true);
    world
}

/// A draw list that decodes PNG, as every image of an export is.
pub fn new_draw_list() -> DrawList {
    DrawList::new(|bytes| {
        let image = image::load_from_memory(bytes).ok()?.into_rgba8();
        Some((image.dimensions().into(), image.into_raw()))
    })
}
