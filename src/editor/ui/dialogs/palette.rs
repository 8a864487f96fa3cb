//! Finds any command, overlay, preset or example by a few typed letters.

use egui::{Align2, FontId, Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::draw::Overlay;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::edits::presets::Preset;
use crate::editor::support::examples;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{hint, icon_row};
use crate::editor::tools::state::ToolContext;

#[derive(Debug, Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

struct Entry {
    icon: Icon,
    label: String,
    shortcut: String,
    action: Action,
}

fn offers(ui: &Ui, context: &ToolContext<'_>) -> Vec<Entry> {
    let plain = |icon: Icon, label: String, action: Action| Entry {
        icon,
        label,
        shortcut: String::new(),
        action,
    };
    let commands = Command::all()
        .filter(|&command| command != Command::Palette && can_run(command, context))
        .map(|command| Entry {
            shortcut: command.shortcut_text(ui),
            ..plain(command.entry().icon, command.entry().label.to_owned(), command.into())
        });
    let presets = Preset::ALL
        .into_iter()
        .filter(|_| context.editing.selected().slot().is_some())
        .map(|preset| {
            let (name, icon, _) = preset.name_icon_and_help();
            plain(
                icon,
                format!("Add emitter: {name}"),
                Action::AddEmitter { preset, as_child: false },
            )
        });
    let overlays = Overlay::ALL.map(|overlay| {
        plain(
            Icon::Layers,
            format!("Overlay: {}", overlay.name_and_meaning().0),
            Action::ToggleOverlay(overlay),
        )
    });
    let examples = examples::ALL.iter().map(|example| {
        plain(
            Icon::BookOpen,
            format!("Example: {}", example.name_and_notes().0),
            Action::OpenExample(example),
        )
    });
    commands.chain(presets).chain(overlays).chain(examples).collect()
}

impl Palette {
    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &ToolContext<'_>,
        actions: &mut Vec<Action>,
    ) -> bool {
        let [is_up, is_down, is_enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        ui.set_width(440.0);
        let field = ui.add(
            TextEdit::singleline(&mut self.query)
                .hint_text("Type a command")
                .desired_width(f32::INFINITY)
                .margin(6),
        );
        field.request_focus();
        let is_retyped = field.accessible_name("Command").changed();
        let query = self.query.to_lowercase();
        let mut found = offers(ui, context);
        found.retain(|offer| {
            query.split_whitespace().all(|word| offer.label.to_lowercase().contains(word))
        });
        found.sort_by_cached_key(|offer| !offer.label.to_lowercase().starts_with(query.trim()));
        self.chosen = if is_retyped {
            0
        } else {
            (self.chosen + usize::from(is_down))
                .saturating_sub(usize::from(is_up))
                .min(found.len().saturating_sub(1))
        };

        let mut taken = is_enter.then_some(self.chosen).filter(|_| !found.is_empty());
        ScrollArea::vertical()
            .min_scrolled_height(300.0)
            .max_height(300.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, offer) in found.iter().enumerate() {
                    let row = icon_row(ui, offer.icon, &offer.label, index == self.chosen, 0.0);
                    ui.painter().text(
                        row.rect.right_center() - vec2(8.0, 0.0),
                        Align2::RIGHT_CENTER,
                        &offer.shortcut,
                        FontId::proportional(12.0),
                        colours(ui).weak_text,
                    );
                    if index == self.chosen && (is_up || is_down || is_retyped) {
                        row.scroll_to_me(None);
                    }
                    taken = taken.or(row.clicked().then_some(index));
                }
                if found.is_empty() {
                    hint(ui, "Nothing has all of those words. Try fewer.");
                }
            });
        taken.map(|index| actions.push(found.swap_remove(index).action)).is_none()
    }
}
