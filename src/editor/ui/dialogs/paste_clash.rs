//! What is asked when pasted types, tilesets or terrains have the names of different ones.

use egui::Ui;

use super::buttons;
use crate::editor::commands::paste_map;
use crate::editor::model::edits::adoption::OnClash;
use crate::editor::support::widgets::{hint, plain_button, primary_button};
use crate::editor::workspace::{PasteClash, Workspace};

const MAX_LISTED: usize = 8;
const ANSWERS: [(OnClash, &str, &str); 3] = [
    (OnClash::KeepBoth, "Keep both", "What is pasted gets a name of its own."),
    (OnClash::UseExisting, "Use this map's", "What is pasted takes on what this map has."),
    (OnClash::Replace, "Replace this map's", "All that uses the name in this map changes."),
];

/// Returns whether it stays open. Enter keeps both, which loses nothing.
pub fn show(ui: &mut Ui, workspace: &mut Workspace, paste: &PasteClash, is_enter: bool) -> bool {
    ui.set_width(460.0);
    ui.heading(if paste.clashes.len() == 1 {
        "That name is taken"
    } else {
        "Those names are taken"
    });
    hint(ui, "The clipboard and this map have different things with the same name:");
    for (kind, name) in paste.clashes.iter().take(MAX_LISTED) {
        ui.add(egui::Label::new(format!("•  the {} \"{name}\"", kind.noun())).truncate());
    }
    if paste.clashes.len() > MAX_LISTED {
        hint(ui, &format!("and {} more", paste.clashes.len() - MAX_LISTED));
    }
    let mut given = is_enter.then_some(OnClash::KeepBoth);
    let is_cancelled = buttons(ui, |ui| {
        for (answer, label, help) in ANSWERS {
            let button = if answer == OnClash::KeepBoth { primary_button } else { plain_button };
            if button(ui, label).on_hover_text(help).clicked() {
                given = Some(answer);
            }
        }
        plain_button(ui, "Cancel").clicked()
    });
    let Some(answer) = given else { return !is_cancelled };
    if let Some(mut parts) = workspace.parts_of(paste.id) {
        let notice = paste_map(&mut parts.context, &paste.copied, paste.pointer, answer);
        parts.context.editing.commit();
        workspace.notice = notice.map(str::to_owned);
    }
    false
}
