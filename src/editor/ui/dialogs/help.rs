use crate::editor::commands::Command;
use crate::editor::support::widgets::caption;
use crate::editor::tools::state::Tool;
use egui::Ui;

const MOUSE: [(&str, &str); 8] = [
    ("Zoom", "Wheel"),
    ("Pan", "Middle-drag, Space-drag"),
    ("Erase", "Right button"),
    ("Pick cells", "Alt-drag"),
    ("Select several", "Drag, Shift-click"),
    ("Edit an enemy's pattern", "Double-click"),
    ("Remove a path's point", "Right-click"),
    ("Cancel a gesture", "Escape"),
];

const IN_CONTROL: [(&str, &str); 5] = [
    ("Move", "Arrows, WASD"),
    ("Focus", "Shift"),
    ("Jump", "Z, Space"),
    ("Fire", "X"),
    ("Give the keys back", "Escape"),
];

pub fn show(ui: &mut Ui) {
    ui.set_width(1020.0);
    ui.heading(Command::Shortcuts.entry().label);
    let of_commands = |commands: Vec<Command>| -> Vec<(&str, String)> {
        let rows =
            commands.into_iter().map(|command| (command.entry().label, command.shortcut_text(ui)));
        rows.filter(|(_, keys)| !keys.is_empty()).collect()
    };
    let of_text = |rows: &[(&'static str, &str)]| {
        rows.iter().map(|&(label, keys)| (label, keys.to_owned())).collect()
    };
    let [file, edit, map, view, simulate, help] =
        Command::MENUS.map(|(title, groups)| (title, of_commands(groups.concat())));
    let tools = ("Tools", of_commands(Tool::ALL.map(Command::Tool).into()));
    let columns = [
        vec![file, view, help],
        vec![edit, simulate],
        vec![tools, map],
        vec![("Canvas", of_text(&MOUSE)), ("In control", of_text(&IN_CONTROL))],
    ];
    ui.spacing_mut().interact_size.y = 19.0;
    ui.spacing_mut().item_spacing = egui::vec2(32.0, 0.0);
    ui.columns(columns.len(), |uis| {
        for (ui, groups) in uis.iter_mut().zip(columns) {
            for (title, rows) in groups {
                ui.add_space(12.0);
                caption(ui, title);
                for (label, keys) in rows {
                    egui::Sides::new().spacing(4.0).show(
                        ui,
                        |ui| ui.label(label),
                        |ui| ui.weak(keys),
                    );
                }
            }
        }
    });
    ui.spacing_mut().item_spacing.x = 6.0;
}
