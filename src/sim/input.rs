//! What the player does during a frame.

use serde::{Deserialize, Serialize};

use crate::level::clamp_point;
use crate::math::{Vec2, vec2};

/// A button of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Flies or climbs up.
    Up,
    /// Flies or climbs down. With `Jump`, drops through a one-way tile.
    Down,
    /// Makes a hero jump, and higher while it is held.
    Jump,
    /// Runs the player's weapon while it is held.
    Fire,
    /// Slows a ship.
    Focus,
    /// Sets off a bomb as it is pressed, where the rules have them.
    Bomb,
    /// Makes a hero dash as it is pressed, if they can.
    Dash,
}

impl Button {
    const ALL: [Self; 9] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Fire,
        Self::Focus,
        Self::Bomb,
        Self::Dash,
    ];

    /// Returns its bit in a set of held buttons.
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// What the player does during one frame. The default is nothing.
///
/// ```
/// use curtainfire::{Button, Input};
///
/// let input = Input::default().button(Button::Fire, true).stick([0.5, -1.0]);
/// assert!(input.is_held(Button::Fire));
/// ```
///
/// It can be serialised with serde, to log it or to send it to a peer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedInput", into = "SavedInput")]
pub struct Input {
    buttons: u16,
    stick: Option<Vec2>,
    position: Option<Vec2>,
}

impl Input {
    /// Holds or releases a button.
    #[must_use]
    pub fn button(self, button: Button, is_held: bool) -> Self {
        let buttons =
            if is_held { self.buttons | button.bit() } else { self.buttons & !button.bit() };
        Self { buttons, ..self }
    }

    /// Steers with an analogue stick instead of the direction buttons. Each axis runs from -1 to 1,
    /// and y points down. Ignored unless both are finite.
    #[must_use]
    pub fn stick(self, stick: [f32; 2]) -> Self {
        Self { stick: clamp_point(stick).map(|stick| stick.clamp(-Vec2::ONE, Vec2::ONE)), ..self }
    }

    /// Puts the player here instead of moving them, as for mouse or touch control. Walls on the
    /// way do not stop them, but they never end inside one. Ignored unless finite.
    #[must_use]
    pub fn position(self, position: [f32; 2]) -> Self {
        Self { position: clamp_point(position), ..self }
    }

    /// Whether the button is held.
    pub fn is_held(self, button: Button) -> bool {
        self.buttons & button.bit() != 0
    }

    /// Returns the direction of the stick or else of the buttons. Each axis runs from -1 to 1.
    pub(crate) fn steering(self) -> Vec2 {
        if let Some(stick) = self.stick {
            return stick;
        }
        let axis = |less: Button, more: Button| {
            f32::from(self.is_held(more)) - f32::from(self.is_held(less))
        };
        vec2(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_stick(self) -> bool {
        self.stick.is_some()
    }

    /// Returns where the player is put, if they are not steered.
    pub(crate) fn placement(self) -> Option<Vec2> {
        self.position
    }
}

/// An [`Input`] as a file spells it, with the buttons by name.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Input", default, deny_unknown_fields)]
struct SavedInput {
    buttons: Vec<Button>,
    stick: Option<[f32; 2]>,
    position: Option<[f32; 2]>,
}

impl From<Input> for SavedInput {
    fn from(input: Input) -> Self {
        Self {
            buttons: Button::ALL.into_iter().filter(|&button| input.is_held(button)).collect(),
            stick: input.stick.map(Into::into),
            position: input.position.map(Into::into),
        }
    }
}

impl From<SavedInput> for Input {
    fn from(saved: SavedInput) -> Self {
        let mut input = Self::default();
        for button in saved.buttons {
            input = input.button(button, true);
        }
        if let Some(stick) = saved.stick {
            input = input.stick(stick);
        }
        if let Some(position) = saved.position {
            input = input.position(position);
        }
        input
    }
}
