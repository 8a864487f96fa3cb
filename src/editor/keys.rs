//! The keyboard: shortcuts, or the player's buttons while the designer has taken control.

use egui::{Event, InputState, Key, Ui};

use super::command::{Action, Command};
use super::tab::Tab;
use super::tools::Pointer;
use crate::sim::{Button, Input};

const PLAYER_KEYS: [(Button, &[Key]); 6] = [
    (Button::Left, &[Key::ArrowLeft, Key::A]),
    (Button::Right, &[Key::ArrowRight, Key::D]),
    (Button::Up, &[Key::ArrowUp, Key::W]),
    (Button::Down, &[Key::ArrowDown, Key::S]),
    (Button::Jump, &[Key::Z, Key::Space]),
    (Button::Fire, &[Key::X]),
];

#[derive(Debug, Default)]
pub struct Keys {
    /// Space is down and has not been used to pan, so letting go of it will play or pause.
    is_space_tap: bool,
}

impl Keys {
    pub fn read(&mut self, ui: &Ui, tab: &mut Tab) -> Vec<Action> {
        if ui.egui_wants_keyboard_input() {
            self.is_space_tap = false;
            tab.preview.control = None;
            return Vec::new();
        }
        ui.input(|input| {
            if input.key_pressed(Key::Escape) {
                tab.point(Pointer::Cancel);
                tab.preview.control = None;
                tab.pick = None;
            }
            if tab.preview.control.is_some() {
                tab.preview.control = Some(player_input(input));
            }
            self.is_space_tap &= !input.pointer.any_down();
            let commands = input.events.iter().filter_map(|event| match event {
                Event::Copy => Some(Command::Copy.into()),
                Event::Cut => Some(Command::Cut.into()),
                Event::Paste(text) => Some(Action::Paste(text.clone())),
                _ => self.command_of(event, tab.preview.control.is_some()).map(Action::Run),
            });
            // An undo or a tool change in the middle of a drag would pull the document from under it.
            commands.filter(|_| tab.gesture.is_none()).collect()
        })
    }

    fn command_of(&mut self, event: &Event, is_in_control: bool) -> Option<Command> {
        let &Event::Key { key, pressed, repeat, modifiers, .. } = event else {
            return None;
        };
        if is_in_control && !modifiers.command {
            return None;
        }
        if key == Key::Space {
            let was_tap = self.is_space_tap;
            self.is_space_tap = pressed && (was_tap || !repeat);
            return (was_tap && !pressed).then_some(Command::PlayPause);
        }
        let is_bound = |command: &Command| {
            command.entry().shortcuts.iter().any(|shortcut| {
                shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
            })
        };
        let repeats = |command: &Command| {
            matches!(
                command,
                Command::Undo
                    | Command::Redo
                    | Command::StepBack
                    | Command::StepForward
                    | Command::SmallerBrush
                    | Command::LargerBrush
            )
        };
        Command::all().find(is_bound).filter(|command| pressed && (!repeat || repeats(command)))
    }
}

fn player_input(input: &InputState) -> Input {
    // A tap shorter than a frame still counts.
    let is_held =
        |&key: &Key| !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
    let focused = Input::default().button(Button::Focus, input.modifiers.shift);
    PLAYER_KEYS
        .into_iter()
        .fold(focused, |held, (button, keys)| held.button(button, keys.iter().any(is_held)))
}
