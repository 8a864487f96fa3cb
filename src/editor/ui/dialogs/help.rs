//! The page that lists every shortcut and mouse gesture.

use egui::{Sides, Ui, vec2};

use crate::editor::commands::Command;
use crate::editor::support::widgets::caption;
use crate::editor::tools::state::Tool;

const MOUSE: [(&str, &str); 8] = [
    ("Zoom", "Wheel"),
    ("Pan", "Middle-drag, Space-drag"),
    ("Erase", "Right button"),
    ("Pick cells", "Alt-drag"),
    ("Select several", "Drag, Ctrl-click"),
    ("Edit an enemy's pattern", "Double-click"),
    ("Remove a path's point", "Right-click"),
    ("Cancel a gesture", "Escape"),
];

const IN_CONTROL: [(&str, &str); 7] = [
    ("Move", "Arrows, WASD"),
    ("Focus", "Shift"),
    ("Jump", "Z, Space"),
    ("Fire", "X"),
    ("Bomb", "C"),
    ("Dash", "V"),
    ("Give the keys back", "Escape"),
];

/// A titled list of things that the designer can do.
struct Section {
    title: &'static str,
    lines: Vec<Line>,
}

struct Line {
    label: &'static str,
    keys: String,
}

impl Section {
    /// Lists those of the commands that have a shortcut.
    fn of_commands(ui: &Ui, title: &'static str, commands: &[Command]) -> Self {
        let mut lines = Vec::new();
        for command in commands {
            let keys = command.shortcut_text(ui);
            if !keys.is_empty() {
                lines.push(Line { label: command.entry().label, keys });
            }
        }
        Self { title, lines }
    }

    fn of_texts(title: &'static str, texts: &[(&'static str, &str)]) -> Self {
        let lines = texts.iter().map(|&(label, keys)| Line { label, keys: keys.to_owned() });
        Self { title, lines: lines.collect() }
    }

    fn show(self, ui: &mut Ui) {
        ui.add_space(12.0);
        caption(ui, self.title);
        for Line { label, keys } in self.lines {
            Sides::new().spacing(4.0).show(ui, |ui| ui.label(label), |ui| ui.weak(keys));
        }
    }
}

pub fn show(ui: &mut Ui) {
    ui.set_width(1020.0);
    ui.heading(Command::Shortcuts.entry().label);
    let [file, edit, map, project, view, simulate, help] =
        Command::MENUS.map(|(title, groups)| Section::of_commands(ui, title, &groups.concat()));
    let tools = Section::of_commands(ui, "Tools", &Tool::ALL.map(Command::Tool));
    let canvas = Section::of_texts("Canvas", &MOUSE);
    let in_control = Section::of_texts("In control", &IN_CONTROL);
    let columns = [
        vec![file, view],
        vec![edit, simulate],
        vec![tools, project, help],
        vec![canvas, in_control, map],
    ];
    ui.spacing_mut().interact_size.y = 19.0;
    ui.spacing_mut().item_spacing = vec2(32.0, 0.0);
    ui.columns(columns.len(), |uis| {
        for (ui, sections) in uis.iter_mut().zip(columns) {
            for section in sections {
                section.show(ui);
            }
        }
    });
    // The dialog's buttons follow, at the usual distance.
    ui.spacing_mut().item_spacing.x = 6.0;
}
