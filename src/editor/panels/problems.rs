//! What is broken in the document, and what went wrong while it played.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::command::Action;
use crate::editor::links::{Wanted, title_of};
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::widgets::{hint, icon_row};
use crate::file::Error;
use crate::map::{Link, Tileset};
use crate::pattern::{SourceRef, Sprite};
use crate::schema::PathStep;

pub struct Problem {
    text: String,
    cause: Selection,
    frame: Option<u32>,
    /// Asks for the file that is missing.
    locate: Option<Action>,
}

pub fn list(tab: &Tab) -> Vec<Problem> {
    let scene = &tab.level.0;
    let at_rest =
        |text: String, cause: Selection| Problem { text, cause, frame: None, locate: None };
    let (map, missing) =
        (tab.shown_map(), |link: &Link, error: &Error, cause: Selection, is_image: bool| Problem {
            locate: Some(Action::Browse { wanted: Wanted::Instead(link.clone()), is_image }),
            ..at_rest(error.to_string(), cause)
        });
    let links = tab
        .broken_links
        .iter()
        .map(|(link, error)| missing(link, error, tab.selection_of_link(link, None), false));
    let images =
        tab.art.all_failures().map(|(link, error)| missing(link, error, user_of(link, tab), true));
    let unknown = map.unknown_names().take(100).map(|mistake| match mistake.path[..] {
        [PathStep::Key("layers"), PathStep::Index(index), ..] => at_rest(
            format!("In layer \"{}\", {}", map.layers[index].name, mistake.cause),
            Selection::Layer(index),
        ),
        [_, PathStep::Index(index), ..] => {
            at_rest(format!("In entity {}, {}", index + 1, mistake.cause), Selection::Entity(index))
        }
        _ => at_rest(mistake.cause, Selection::Map),
    });
    let twins = map.enemy_types.iter().enumerate().filter(|&(index, kind)| {
        map.enemy_types[..index].iter().any(|earlier| earlier.name == kind.name)
    });
    let twins = twins.map(|(index, kind)| {
        at_rest(
            format!("Two enemy types are called \"{}\", and placements get the first", kind.name),
            Selection::EnemyType(index),
        )
    });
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
    let strays = map.entities.iter().enumerate().filter(|(_, entity)| {
        is_outside(entity.position())
            && entity.enemy().is_none_or(|enemy| enemy.path.is_empty() && map.scrolling().is_none())
    });
    let strays = strays.map(|(index, _)| {
        at_rest(format!("Entity {} starts outside the map", index + 1), Selection::Entity(index))
    });
    let start = scene.map.player.position.into();
    let player = (is_outside(start) || scene.terrain.is_solid_at(start)).then(|| {
        at_rest(
            "The player starts in a wall or outside the map, and is moved to the nearest free place".into(),
            Selection::Player,
        )
    });
    let played = tab.preview.problems().into_iter().filter_map(|problem| {
        let cause = match problem.author {
            SourceRef::Emitter(emitter) if emitter < scene.program.emitters.len() => {
                tab.selection_of_emitter(scene, emitter)
            }
            SourceRef::Emitter(_) => return None,
            SourceRef::Pattern(pattern) => {
                tab.selection_of_link(scene.patterns.keys().nth(pattern)?, None)
            }
        };
        Some(Problem {
            text: format!("At {problem}"),
            cause,
            frame: Some(problem.frame),
            locate: None,
        })
    });
    links
        .chain(images)
        .chain(unknown)
        .chain(twins)
        .chain(names)
        .chain(played)
        .chain(player)
        .chain(strays.take(100))
        .collect()
}

/// Something that draws from this image.
fn user_of(image: &Link, tab: &Tab) -> Selection {
    let scene = &tab.level.0;
    let map = tab.shown_map();
    let shows_it =
        |sprite: &Option<Sprite>| sprite.as_ref().is_some_and(|sprite| sprite.image == *image);
    let has_it = |tileset: &Tileset| {
        tileset.image == *image || tileset.tiles.iter().any(|info| info.image == *image)
    };
    let emitter =
        scene.program.emitters.iter().position(|emitter| shows_it(&emitter.spec.bullet.sprite));
    let found = map.tilesets.iter().position(has_it).map(Selection::Tileset);
    let found = found.or(map
        .enemy_types
        .iter()
        .position(|kind| shows_it(&kind.sprite))
        .map(Selection::EnemyType));
    found
        .or(emitter.map(|emitter| tab.selection_of_emitter(scene, emitter)))
        .unwrap_or(tab.selection)
}

pub fn show(ui: &mut Ui, tab: &mut Tab, problems: Vec<Problem>, actions: &mut Vec<Action>) {
    if problems.is_empty() {
        return hint(
            ui,
            "No problems. Missing files, unknown names, divisions by zero, endless loops and dropped shots would be listed here.",
        );
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for problem in problems {
            ui.horizontal(|ui| {
                if let Some(locate) = problem.locate
                    && ui.button("Locate…").clicked()
                {
                    actions.push(locate);
                }
                if icon_row(ui, Icon::TriangleAlert, &problem.text, false, 0.0)
                    .on_hover_text(format!("{}\nClick to go to its cause.", problem.text))
                    .clicked()
                {
                    tab.selection = problem.cause;
                    problem.frame.into_iter().for_each(|frame| tab.preview.pause_at(frame));
                }
            });
        }
    });
}
