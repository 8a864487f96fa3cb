//! Broken links, and what went wrong while playing up to the playhead.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::widgets::{hint, icon_row};
use crate::schema::PathStep;

pub fn count(tab: &Tab) -> usize {
    tab.broken_links.len() + tab.preview.moment.world.problems().len()
}

pub fn show(ui: &mut Ui, tab: &mut Tab) {
    if count(tab) == 0 {
        return hint(
            ui,
            "No problems. Missing pattern files and dropped shots would be listed here; click one to go to its cause.",
        );
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut is_clicked = |text: String| {
            icon_row(ui, Icon::TriangleAlert, &text, false, 0.0).on_hover_text(text).clicked()
        };
        for (broken, error) in &tab.broken_links {
            if is_clicked(error.to_string()) {
                tab.selection = match tab.level.0.map.links().find(|(link, _)| *link == broken) {
                    Some((_, place)) if let [_, PathStep::Index(index), ..] = place[..] => {
                        Selection::Entity(index)
                    }
                    _ => Selection::Player,
                };
            }
        }
        let problems = tab.preview.moment.world.problems().iter();
        if let Some((emitter, frame)) = problems
            .filter(|problem| is_clicked(problem.to_string()))
            .last()
            .map(|problem| (problem.emitter, problem.frame))
        {
            tab.select_emitter(emitter);
            tab.preview.pause_at(frame);
        }
    });
}
