//! What is broken in the document, and what went wrong while it played.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::links::title_of;
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::widgets::{hint, icon_row};
use crate::pattern::Author;
use crate::sim::Id;

pub struct Problem {
    text: String,
    cause: Selection,
    frame: Option<u32>,
}

pub fn list(tab: &Tab) -> Vec<Problem> {
    let scene = &tab.level.0;
    let at_rest = |text: String, cause: Selection| Problem { text, cause, frame: None };
    let links = tab
        .broken_links
        .iter()
        .map(|(link, error)| at_rest(error.to_string(), tab.selection_of_link(link, None)));
    let names = scene.mistakes().map(|(link, mistake)| {
        let pattern = &scene.patterns[link];
        let (part, title) = Selection::part_at(pattern, &mistake.path);
        let within = if tab.document().map().is_some() {
            format!(" of {}", title_of(link))
        } else {
            String::new()
        };
        at_rest(format!("In {title}{within}, {}", mistake.cause), tab.selection_of_link(link, part))
    });
    let is_outside = |position: crate::math::Vec2| {
        tab.document().map().is_some() && !scene.terrain.bounds.contains(position)
    };
    let strays =
        scene.map.entities.iter().enumerate().filter(|(_, entity)| is_outside(entity.position()));
    let strays = strays.map(|(index, _)| {
        at_rest(
            format!("Entity {} starts outside the map", Id::of_entity(index)),
            Selection::Entity(index),
        )
    });
    let start = scene.map.player.position.into();
    let player = (is_outside(start) || scene.terrain.is_solid_at(start))
        .then(|| at_rest("The player starts in a wall or outside the map, and is moved to the nearest free place".into(), Selection::Player));
    let played = tab.preview.problems().into_iter().filter_map(|problem| {
        let cause = match problem.author {
            Author::Emitter(emitter) if emitter < scene.program.emitters.len() => {
                tab.selection_of_emitter(scene, emitter)
            }
            Author::Emitter(_) => return None,
            Author::Pattern(pattern) => {
                tab.selection_of_link(scene.patterns.keys().nth(pattern)?, None)
            }
        };
        Some(Problem { text: format!("At {problem}"), cause, frame: Some(problem.frame) })
    });
    links.chain(names).chain(played).chain(player).chain(strays.take(100)).collect()
}

pub fn show(ui: &mut Ui, tab: &mut Tab, problems: &[Problem]) {
    if problems.is_empty() {
        return hint(
            ui,
            "No problems. Missing files, unknown names, divisions by zero, endless loops and dropped shots would be listed here.",
        );
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for problem in problems {
            if icon_row(ui, Icon::TriangleAlert, &problem.text, false, 0.0)
                .on_hover_text("Click to go to its cause.")
                .clicked()
            {
                tab.selection = problem.cause;
                problem.frame.into_iter().for_each(|frame| tab.preview.pause_at(frame));
            }
        }
    });
}
