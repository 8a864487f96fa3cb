//! Finds any command, tab, overlay, preset or example by a few typed letters.

use egui::{Align2, FontId, Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::draw::Overlay;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::edits::presets::Preset;
use crate::editor::model::edits::templates::Template;
use crate::editor::support::examples;
use crate::editor::support::text::has_words;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{hint, icon_row};
use crate::editor::ui::common::icon_of;
use crate::editor::workspace::Workspace;

const LIST_HEIGHT: f32 = 300.0;

#[derive(Debug, Default)]
pub struct Palette {
    query: String,
    /// The index of the entry that Enter would run, among those that match.
    chosen: usize,
}

struct Entry {
    icon: Icon,
    label: String,
    shortcut: String,
    action: Action,
}

impl Entry {
    fn new(icon: Icon, label: String, action: Action) -> Self {
        Self { icon, label, shortcut: String::new(), action }
    }
}

/// Everything that can be done at the moment.
fn all_entries(ui: &Ui, workspace: &mut Workspace) -> Vec<Entry> {
    let mut entries = Vec::new();
    for tab in workspace.tabs().iter().filter(|tab| tab.id != workspace.tab().id) {
        let open = workspace.document_of(tab);
        let label = format!("Tab: {}", open.title());
        entries.push(Entry::new(icon_of(open.document()), label, Action::ShowTab(tab.id)));
    }
    let context = &workspace.parts().context;
    for command in Command::all() {
        if command != Command::Palette && can_run(command, context) {
            let listed = command.entry();
            let entry = Entry::new(listed.icon, listed.label.to_owned(), command.into());
            entries.push(Entry { shortcut: command.shortcut_text(ui), ..entry });
        }
    }
    for template in Template::ALL {
        let (name, icon, _) = template.name_icon_and_help();
        entries.push(Entry::new(
            icon,
            format!("New {}", name.to_lowercase()),
            Action::New(template),
        ));
    }
    if context.editing.selected().pattern_slot().is_some() {
        for preset in Preset::ALL {
            let (name, icon, _) = preset.name_icon_and_help();
            let action = Action::AddEmitter { preset, as_child: false };
            entries.push(Entry::new(icon, format!("Add emitter: {name}"), action));
        }
    }
    for overlay in Overlay::ALL {
        let (name, _) = overlay.name_and_meaning();
        let action = Action::ToggleOverlay(overlay);
        entries.push(Entry::new(Icon::Layers, format!("Overlay: {name}"), action));
    }
    for example in examples::ALL.iter() {
        let (name, _) = example.name_and_notes();
        let action = Action::OpenExample(example);
        entries.push(Entry::new(Icon::BookOpen, format!("Example: {name}"), action));
    }
    entries
}

/// The entries that have every word of the query. Those that start with it come first.
fn matching(mut entries: Vec<Entry>, query: &str) -> Vec<Entry> {
    let query = query.to_lowercase();
    entries.retain(|entry| has_words(&entry.label, &query));
    entries.sort_by_cached_key(|entry| !entry.label.to_lowercase().starts_with(query.trim()));
    entries
}

impl Palette {
    /// Shows the palette, and returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        actions: &mut Vec<Action>,
    ) -> bool {
        // These keys are taken before the text field can see them.
        let consume = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let is_up = consume(Key::ArrowUp);
        let is_down = consume(Key::ArrowDown);
        let is_enter = consume(Key::Enter);
        ui.set_width(440.0);
        let editor = TextEdit::singleline(&mut self.query).hint_text("Type a command");
        let response = ui.add(editor.desired_width(f32::INFINITY).margin(6));
        response.request_focus();
        let is_retyped = response.accessible_name("Command").changed();

        let mut found = matching(all_entries(ui, workspace), &self.query);
        if is_retyped {
            self.chosen = 0;
        } else {
            let stepped = (self.chosen + usize::from(is_down)).saturating_sub(usize::from(is_up));
            self.chosen = stepped.min(found.len().saturating_sub(1));
        }
        let clicked = self.show_list(ui, &found, is_up || is_down || is_retyped);
        let taken = if is_enter && !found.is_empty() { Some(self.chosen) } else { clicked };
        let Some(index) = taken else { return true };
        actions.push(found.swap_remove(index).action);
        false
    }

    /// Lists the entries, and returns the index of one that was clicked.
    fn show_list(&self, ui: &mut Ui, entries: &[Entry], scrolls_to_chosen: bool) -> Option<usize> {
        let mut clicked = None;
        let list = ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        list.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, entry) in entries.iter().enumerate() {
                let is_chosen = index == self.chosen;
                let row = icon_row(ui, entry.icon, &entry.label, is_chosen, 0.0);
                let at = row.rect.right_center() - vec2(8.0, 0.0);
                let font = FontId::proportional(12.0);
                let colour = colours(ui).weak_text;
                ui.painter().text(at, Align2::RIGHT_CENTER, &entry.shortcut, font, colour);
                if is_chosen && scrolls_to_chosen {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    clicked = Some(index);
                }
            }
            if entries.is_empty() {
                hint(ui, "Nothing has all of those words. Try fewer.");
            }
        });
        clicked
    }
}
