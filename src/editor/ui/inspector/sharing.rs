//! Says whose the selected thing is, and leads from a project's room to its map.

use egui::Ui;
use lucide_icons::Icon;

use super::map_extras::header_button;
use crate::editor::commands::{Action, Command, can_run, is_shared};
use crate::editor::model::Item;
use crate::editor::model::edits::links::title_of;
use crate::editor::support::widgets::{glyph, hint};
use crate::editor::tools::state::ToolContext;

pub fn show_header(ui: &mut Ui, context: &ToolContext<'_>, actions: &mut Vec<Action>) {
    let item = context.editing.selected();
    let document = context.editing.document();
    let mut button = |ui: &mut Ui, command: Command, help: &str| {
        let entry = command.entry();
        if can_run(command, context)
            && header_button(ui, entry.icon, entry.label, false).on_hover_text(help).clicked()
        {
            actions.push(command.into());
        }
    };
    if let Item::Room(index) = item
        && let Some(project) = document.project()
    {
        ui.horizontal(|ui| {
            button(ui, Command::EditRoom, "Opens its map in a tab.");
            ui.add(
                egui::Label::new(egui::RichText::new(title_of(&project.rooms[index].file)).weak())
                    .truncate(),
            );
        });
    }
    let Some(is_shared) =
        is_shared(item, document).filter(|_| can_run(Command::ShowWorld, context))
    else {
        return;
    };
    if is_shared {
        let note = if item == Item::Player {
            "Shared by all rooms, except for its Start."
        } else {
            "Shared: a change goes to every room."
        };
        hint(ui, &format!("{}  {note}", glyph(Icon::Share2)));
    }
    let mut toggles_player = false;
    ui.horizontal_wrapped(|ui| {
        button(ui, Command::MoveToProject, "Every room then has it, with all that it needs.");
        button(ui, Command::FindUses, "Lists what refers to it.");
        if item == Item::Player {
            let text = if is_shared { "Give this room its own" } else { "Use the project's" };
            toggles_player = header_button(ui, Icon::Navigation2, text, false).clicked();
        }
    });
    actions.extend(toggles_player.then_some(Action::TogglePlayerSharing));
}
