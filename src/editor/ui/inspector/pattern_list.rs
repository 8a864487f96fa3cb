//! The list from which a phase or the player is given a pattern.

use egui::{Key, ScrollArea, Ui};

use crate::editor::model::Item;
use crate::editor::model::edits::links::{PatternChoice, pattern_choices};
use crate::editor::support::text::has_words;
use crate::editor::support::widgets::{caption, hint, search_box};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::{PanelContext, show_example_preview};
use crate::map::Link;
use crate::pattern::Shooter;

const WIDTH: f32 = 190.0;
const HEIGHT: f32 = 380.0;

/// Returns the pattern that was clicked, or on Enter the first that the search has found.
pub fn show(
    ui: &mut Ui,
    link: &Link,
    context: &ToolContext<'_>,
    panel: &PanelContext<'_>,
) -> Option<PatternChoice> {
    ui.set_width(WIDTH);
    let query = show_search(ui);
    let shooter =
        if context.editing.selected() == Item::Player { Shooter::Player } else { Shooter::Enemy };
    let mut groups = vec![("", vec![PatternChoice::Link(Link::None)])];
    groups.extend(pattern_choices(context.level(), panel.open_patterns));
    for (_, choices) in &mut groups {
        choices.retain(|choice| is_listed(choice, &query, shooter));
    }
    groups.retain(|(_, choices)| !choices.is_empty());

    let mut chosen = None;
    if !query.is_empty() && ui.input(|input| input.key_pressed(Key::Enter)) {
        chosen = groups.first().map(|(_, choices)| choices[0].clone());
    }
    // The height is fixed, so that the search box stays put when the list opens upwards.
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(HEIGHT);
    list.max_height(HEIGHT).show(ui, |ui| {
        if groups.is_empty() {
            hint(ui, "No pattern has that name.");
        }
        for (group, choices) in groups {
            if !group.is_empty() {
                caption(ui, group);
            }
            for choice in choices {
                if show_choice(ui, &choice, group, link, panel) {
                    chosen = Some(choice);
                }
            }
        }
    });
    chosen
}

/// Shows the search box, and returns its text. It is empty and has the focus each time that the list opens.
fn show_search(ui: &mut Ui) -> String {
    let id = ui.scope_id().with("query");
    let frame = ui.ctx().cumulative_frame_nr();
    let kept: Option<(u64, String)> = ui.data(|data| data.get_temp(id));
    let kept = kept.filter(|(shown_on, _)| shown_on + 1 >= frame);
    let mut query = kept.map(|(_, query)| query).unwrap_or_default();
    let search = search_box(ui, "Search patterns", &mut query);
    if query.is_empty() {
        search.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, (frame, query.clone())));
    query
}

/// Weapons are kept out of an enemy's list, and enemies' patterns out of the player's, unless they are searched for.
fn is_listed(choice: &PatternChoice, query: &str, shooter: Shooter) -> bool {
    match choice {
        _ if !query.is_empty() => has_words(choice.title(), query),
        PatternChoice::Copy { pattern, .. } => pattern.stage.fired_by == shooter,
        PatternChoice::Link(_) => true,
    }
}

/// Returns whether it was clicked.
fn show_choice(
    ui: &mut Ui,
    choice: &PatternChoice,
    group: &str,
    current: &Link,
    panel: &PanelContext<'_>,
) -> bool {
    let title = choice.title();
    let is_current = matches!(choice, PatternChoice::Link(link) if link == current);
    let mut row = ui.selectable_label(is_current, title);
    row = row.accessible_name(format!("{title} {group}").trim_end());
    if group == "Examples" {
        row = row.on_hover_ui(|ui| show_example_preview(ui, title, panel.thumbnails));
    }
    row.clicked()
}
