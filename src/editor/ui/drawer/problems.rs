//! What is broken in the document, and what went wrong while it played.

use std::collections::BTreeSet;

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::document::{Document, links};
use crate::draw::stray_tiles;
use crate::editor::commands::Action;
use crate::editor::model::Item;
use crate::editor::model::edits::links::{LinkTarget, title_of};
use crate::editor::model::sharing::Definition;
use crate::editor::preview::{Preview, lookup, titles};
use crate::editor::support::widgets::{hint, icon_row};
use crate::editor::tools::state::ToolContext;
use crate::editor::workspace::paths::PathPurpose;
use crate::editor::workspace::projects::Target;
use crate::level::{Atlas, Fault, Level, NameProblem, ProjectProblem};
use crate::map::{Entity, Link, Map, RegionKind};
use crate::pattern::{Pattern, SourceRef};
use crate::schema::{NameKind, PathStep};

/// Of one kind, no more than this many are listed.
const MAX_LISTED: usize = 100;

pub struct Problem {
    text: String,
    /// What a click selects.
    cause: Cause,
    /// Where a click puts the playhead.
    frame: Option<u32>,
    /// Asks for the file that is missing.
    locate: Option<PathPurpose>,
}

enum Cause {
    Item(Item),
    /// Whatever draws from this image. That is looked for only on a click.
    Image(Link),
    /// Something in another file of the project.
    Elsewhere(Target),
}

impl Problem {
    fn new(text: String, item: Item) -> Self {
        Self { text, cause: Cause::Item(item), frame: None, locate: None }
    }
}

pub fn list(context: &ToolContext<'_>) -> Vec<Problem> {
    let document = context.editing.document();
    let level = context.level();
    let mut problems = Vec::new();
    if let Some((error, file)) = context.live.project_failure.as_ref().zip(document.project_file())
    {
        let text = format!("The project cannot be read, so all that it shares is missing. {error}");
        problems.push(Problem {
            locate: Some(PathPurpose::Locate(Link::to_file(file))),
            ..Problem::new(text, Item::root(document))
        });
    }
    if let Some(atlas) = level.atlas() {
        let own_room = document.map().map(|_| level.room_index());
        let is_listed_below =
            |problem: &&ProjectProblem| own_room.is_some() && is_also_of_level(problem, level);
        let others =
            atlas.problems().iter().filter(|problem| !is_listed_below(problem)).take(MAX_LISTED);
        problems.extend(others.map(|problem| of_project(problem, atlas, document, own_room)));
        if own_room.is_none() {
            return problems;
        }
    }
    for broken in level.broken_links() {
        let locate = Some(PathPurpose::LinkPattern(LinkTarget::Missing(broken.link.clone())));
        problems.push(Problem {
            locate,
            ..Problem::new(broken.error.to_string(), Item::at(document, &broken.path))
        });
    }
    for (link, error) in context.live.art.all_failures() {
        let locate = Some(PathPurpose::LinkImage(LinkTarget::Missing(link.clone())));
        problems.push(Problem {
            text: error.to_string(),
            cause: Cause::Image(link.clone()),
            frame: None,
            locate,
        });
    }
    problems.extend(
        level
            .name_problems()
            .iter()
            .take(MAX_LISTED)
            .map(|problem| of_name(problem, level, context.preview)),
    );
    if let Some(map) = document.map() {
        add_twin_types(map, &mut problems);
        for stray in stray_tiles(map, &context.live.art).into_iter().take(MAX_LISTED) {
            problems.push(Problem::new(
                format!("A tile is missing: {}", stray.cause),
                Item::at(document, &stray.path),
            ));
        }
    }
    add_played(document, level, context.preview, &mut problems);
    add_misplaced(document, level, context.preview, &mut problems);
    problems
}

/// Whether a problem of a project is one that the level of this room has by itself.
fn is_also_of_level(problem: &ProjectProblem, level: &Level) -> bool {
    let is_here = problem.room.is_none_or(|room| room == level.room_index());
    match &problem.fault {
        Fault::Link(broken) => {
            is_here && level.broken_links().iter().any(|own| own.link == broken.link)
        }
        Fault::Name(name) => {
            (is_here || name.file.is_some())
                && level
                    .name_problems()
                    .iter()
                    .any(|own| own.cause == name.cause && own.file == name.file)
        }
    }
}

/// `own_room` is the index of the room that `document` is, unless it is the project.
fn of_project(
    problem: &ProjectProblem,
    atlas: &Atlas,
    document: &Document,
    own_room: Option<usize>,
) -> Problem {
    let (path, file) = match &problem.fault {
        Fault::Link(broken) => (&broken.path, None),
        Fault::Name(name) => (&name.path, name.file.as_ref()),
    };
    let shared =
        path.get(..2).and_then(|entry| Definition::with_path(atlas.shared.document(), entry));
    let (place, target) = match (problem.room, file, shared) {
        (_, Some(link), _) if let Some(file) = link.file() => {
            (title_of(link).to_owned(), Target::File(file.to_owned()))
        }
        (Some(room), ..) => {
            (format!("the room \"{}\"", atlas.name_of(room)), Target::Room(room, path.clone()))
        }
        (None, _, Some(Definition { key, .. })) => {
            (format!("the shared {} \"{}\"", key.0.noun(), key.1), Target::Shared(key))
        }
        _ if path.first() == Some(&PathStep::Key("player")) => {
            ("the shared player".to_owned(), Target::Player)
        }
        _ => ("the project".to_owned(), Target::Project(path.clone())),
    };
    let cause = if problem.room.is_some() && problem.room == own_room {
        Cause::Item(Item::at(document, path))
    } else {
        Cause::Elsewhere(target)
    };
    let locate = match &problem.fault {
        Fault::Link(broken) if broken.kind == NameKind::Room && own_room.is_none() => {
            Some(PathPurpose::Locate(broken.link.clone()))
        }
        _ => None,
    };
    Problem { text: format!("In {place}, {}", problem.cause()), cause, frame: None, locate }
}

fn of_name(problem: &NameProblem, level: &Level, preview: &Preview) -> Problem {
    let document = level.document();
    let (place, item) = match &problem.file {
        Some(link) => {
            let pattern = level.pattern(link).map(|pattern| &**pattern);
            let part = Item::in_pattern(pattern, &problem.path);
            (
                format!("{} of {}", part_title(part, pattern), title_of(link)),
                lookup::item_of_link(document, link, part),
            )
        }
        None => {
            let item = Item::at(document, &problem.path);
            (item_title(item, document, preview), item)
        }
    };
    Problem::new(format!("In {place}, {}", problem.cause), item)
}

/// How a message speaks of an item.
fn item_title(item: Item, document: &Document, preview: &Preview) -> String {
    match (item, item.pattern_slot(), document.map()) {
        (_, Some(Some(index)), Some(map)) => {
            let embedded = &map.patterns[index];
            format!("{} of {}", part_title(item, Some(&embedded.pattern)), embedded.key)
        }
        (_, Some(slot), _) => part_title(item, document.pattern(slot)),
        (Item::Map, ..) => "the map's settings".to_owned(),
        _ => format!("\"{}\"", titles::of_item(item, document, preview)),
    }
}

fn part_title(part: Item, pattern: Option<&Pattern>) -> String {
    match (part, pattern) {
        (Item::Emitter(_, number), Some(pattern)) => {
            format!("emitter \"{}\"", titles::of_emitter(&pattern.tree()[number]))
        }
        (Item::Routine(_, index), Some(pattern)) => {
            format!("routine \"{}\"", pattern.routines[index].name)
        }
        (Item::ForceField(_, index), Some(pattern)) => {
            format!("field \"{}\"", pattern.fields[index].name)
        }
        (Item::Style(_, index), Some(pattern)) => {
            format!("style \"{}\"", pattern.styles[index].name)
        }
        (Item::Event(_, index), Some(pattern)) => {
            format!("event \"{}\"", pattern.events[index].name)
        }
        _ => "the pattern".to_owned(),
    }
}

fn add_twin_types(map: &Map, problems: &mut Vec<Problem>) {
    let mut names = BTreeSet::new();
    for (index, kind) in map.enemy_types.iter().enumerate() {
        if !names.insert(&kind.name) {
            let text = format!(
                "Two enemy types are called \"{}\", and placements get the first",
                kind.name
            );
            problems.push(Problem::new(text, Item::EnemyType(index)));
        }
    }
}

/// Adds the problems that the simulation has met.
fn add_played(document: &Document, level: &Level, preview: &Preview, problems: &mut Vec<Problem>) {
    for problem in preview.problems() {
        // The preview may still be showing an earlier level, with other emitters.
        let item = match problem.source {
            SourceRef::Emitter(emitter) => lookup::item_of_emitter(document, level, emitter),
            SourceRef::Pattern(index) => level
                .patterns()
                .get(index)
                .map(|(link, _)| lookup::item_of_link(document, link, Item::Pattern(None))),
        };
        if let Some(item) = item {
            problems.push(Problem {
                frame: Some(problem.frame),
                ..Problem::new(format!("At {problem}"), item)
            });
        }
    }
}

/// The player or entities that start where they cannot be.
fn add_misplaced(
    document: &Document,
    level: &Level,
    preview: &Preview,
    problems: &mut Vec<Problem>,
) {
    let Some(map) = document.map() else { return };
    let collision_map = level.collision_map();
    let start = level.map().player.position.into();
    if !collision_map.bounds.contains(start) || collision_map.is_solid_at(start) {
        let text = "The player starts in a wall or outside the map, and is moved to the nearest free place";
        problems.push(Problem::new(text.to_owned(), Item::Player));
    }
    let buried = map.entities.iter().enumerate().filter(|(_, entity)| {
        let must_be_free = match entity {
            Entity::Pickup(_) => true,
            Entity::Region(region) => region.kind == RegionKind::Checkpoint,
            _ => false,
        };
        let point = entity.position();
        must_be_free && collision_map.bounds.contains(point) && collision_map.is_solid_at(point)
    });
    for (index, _) in buried.take(MAX_LISTED) {
        let text =
            format!("{} is buried in a wall", titles::of_entity(&map.entities, index, preview));
        problems.push(Problem::new(text, Item::Entity(index)));
    }
    let outside = map.entities.iter().enumerate().filter(|(_, entity)| {
        let can_come_in =
            entity.enemy().is_some_and(|enemy| !enemy.path.is_empty() || map.scrolling().is_some());
        !collision_map.bounds.contains(entity.position()) && !can_come_in
    });
    for (index, _) in outside.take(MAX_LISTED) {
        problems.push(Problem::new(
            format!("{} starts outside the map", titles::of_entity(&map.entities, index, preview)),
            Item::Entity(index),
        ));
    }
}

/// Something that draws from this image.
fn user_of(image: &Link, document: &Document, level: &Level) -> Option<Item> {
    if let Some(used) = links(document).iter().find(|used| used.link == *image) {
        return Some(Item::at(document, &used.path));
    }
    let has_it = |pattern: &Pattern| links(pattern).iter().any(|used| used.link == *image);
    let (link, _) = level.patterns().iter().find(|(_, pattern)| has_it(pattern))?;
    Some(lookup::item_of_link(document, link, Item::Pattern(None)))
}

pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    problems: Vec<Problem>,
    actions: &mut Vec<Action>,
) {
    if problems.is_empty() {
        hint(
            ui,
            "No problems. Missing files, unknown names, divisions by zero, endless loops and dropped shots would be listed here.",
        );
        return;
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for problem in problems {
            ui.horizontal(|ui| show_row(ui, context, problem, actions));
        }
    });
}

fn show_row(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    problem: Problem,
    actions: &mut Vec<Action>,
) {
    if let Some(purpose) = problem.locate
        && ui.button("Locate…").clicked()
    {
        actions.push(Action::Browse(purpose));
    }
    let row = icon_row(ui, Icon::TriangleAlert, &problem.text, false, 0.0);
    if !row.on_hover_text(format!("{}\nClick to go to its cause.", problem.text)).clicked() {
        return;
    }
    let item = match problem.cause {
        Cause::Item(item) => Some(item),
        Cause::Elsewhere(target) => return actions.push(Action::Show(target)),
        Cause::Image(image) => user_of(&image, context.editing.document(), context.level()),
    };
    context.editing.select_all(item);
    if let Some(frame) = problem.frame {
        context.preview.pause_at(frame);
    }
}
