//! The keyboard: shortcuts, or the player's buttons while the designer has taken control.

use egui::{Event, InputState, Key, Modifiers};

use super::{Action, Command};
use crate::editor::tools::state::ToolContext;
use crate::editor::tools::{Pointer, handle_pointer};
use crate::sim::{Button, Input};

const PLAYER_KEYS: [(Button, &[Key]); 8] = [
    (Button::Left, &[Key::ArrowLeft, Key::A]),
    (Button::Right, &[Key::ArrowRight, Key::D]),
    (Button::Up, &[Key::ArrowUp, Key::W]),
    (Button::Down, &[Key::ArrowDown, Key::S]),
    (Button::Jump, &[Key::Z, Key::Space]),
    (Button::Fire, &[Key::X]),
    (Button::Bomb, &[Key::C]),
    (Button::Dash, &[Key::V]),
];

/// Some keyboards need Shift or Alt to type these, so neither counts.
const SYMBOL_KEYS: [Key; 5] =
    [Key::Comma, Key::Period, Key::Semicolon, Key::OpenBracket, Key::CloseBracket];

#[derive(Debug, Default)]
pub struct Keys {
    /// Space is down and has not been used to pan, so letting go of it will play or pause.
    is_space_tap: bool,
}

impl Keys {
    /// Reads a frame's keys while no field has the keyboard.
    pub fn read(&mut self, input: &InputState, context: &mut ToolContext<'_>) -> Vec<Action> {
        if input.key_pressed(Key::Escape) {
            handle_pointer(context, Pointer::Cancel);
            context.preview.control = None;
            context.toolbox.pick = None;
        }
        let is_in_control = context.preview.control.is_some();
        if is_in_control {
            context.preview.control = Some(player_input(input));
        }
        if input.pointer.any_down() {
            self.is_space_tap = false;
        }
        let mut actions = Vec::new();
        for event in &input.events {
            match event {
                Event::Copy => actions.push(Command::Copy.into()),
                Event::Cut => actions.push(Command::Cut.into()),
                Event::Paste(text) => actions.push(Action::Paste(text.clone())),
                _ => actions.extend(self.command_of(event, is_in_control).map(Action::Run)),
            }
        }
        // An undo or a tool change in the middle of a drag would pull the document from under it.
        if context.toolbox.gesture.is_some() {
            actions.clear();
        }
        actions
    }

    /// Reads a frame's keys while a field has the keyboard, which leaves only the commands on files.
    pub fn read_while_typing(&mut self, input: &InputState) -> Vec<Action> {
        self.is_space_tap = false;
        let commands = input.events.iter().filter_map(shortcut_of);
        commands.filter(|command| command.works_while_typing()).map(Action::Run).collect()
    }

    fn command_of(&mut self, event: &Event, is_in_control: bool) -> Option<Command> {
        let &Event::Key { key, pressed, repeat, modifiers, .. } = event else { return None };
        if is_in_control && !modifiers.command {
            return None;
        }
        if key == Key::Space {
            let was_tap = self.is_space_tap;
            self.is_space_tap = pressed && (was_tap || !repeat);
            return (was_tap && !pressed).then_some(Command::PlayPause);
        }
        shortcut_of(event)
    }
}

/// The command that a key press is a shortcut for.
fn shortcut_of(event: &Event) -> Option<Command> {
    let &Event::Key { key, pressed: true, repeat, mut modifiers, .. } = event else { return None };
    if SYMBOL_KEYS.contains(&key) && !modifiers.command {
        modifiers = Modifiers::NONE;
    }
    let command = Command::all().find(|command| {
        let mut shortcuts = command.entry().shortcuts.into_iter();
        shortcuts.any(|shortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        })
    })?;
    (!repeat || command.repeats()).then_some(command)
}

fn player_input(input: &InputState) -> Input {
    // A tap shorter than a frame still counts.
    let is_held =
        |&key: &Key| !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
    let mut held = Input::default().button(Button::Focus, input.modifiers.shift);
    for (button, keys) in PLAYER_KEYS {
        held = held.button(button, keys.iter().any(is_held));
    }
    held
}
