//! What is wrong in a project: in its own file, in its rooms, and between them.

use std::collections::BTreeSet;

use super::{Atlas, BrokenLink, Level, NameProblem};
use crate::document::{Names, Project};
use crate::file::{Error, Loader, Source};
use crate::map::{Destination, Entity, Link, Map, RegionKind};
use crate::schema::PathStep::{Index, Key};
use crate::schema::{NameKind, NodePath, PathStep, Shareable};

/// One mistake, and the file that has it.
#[derive(Debug)]
pub struct ProjectProblem {
    /// The index of the room whose map has it, or `None` for the project's own file.
    pub room: Option<usize>,
    pub fault: Fault,
}

/// A mistake of either kind that a level has.
#[derive(Debug)]
pub enum Fault {
    Link(BrokenLink),
    Name(NameProblem),
}

impl ProjectProblem {
    pub fn new(room: Option<usize>, path: NodePath, cause: String, is_fatal: bool) -> Self {
        Self { room, fault: Fault::Name(NameProblem { file: None, path, cause, is_fatal }) }
    }

    /// Whether a game refuses to load the project.
    pub fn is_fatal(&self) -> bool {
        match &self.fault {
            Fault::Link(_) => true,
            Fault::Name(problem) => problem.is_fatal,
        }
    }

    /// What is wrong, in words.
    #[cfg(feature = "editor")]
    pub fn cause(&self) -> String {
        match &self.fault {
            Fault::Link(broken) => broken.error.to_string(),
            Fault::Name(problem) => problem.cause.clone(),
        }
    }

    /// Gives it a line and a column. `source` is the text of the project's own file.
    pub fn located(&self, project: &Project, source: &Source, loader: &mut dyn Loader) -> Error {
        let mut room_source = None;
        let mut root = Vec::new();
        if let Some(index) = self.room {
            let room = &project.rooms[index];
            match room.file.file().filter(|_| room.map.0.is_none()).map(|file| loader.source(file))
            {
                Some(Ok(source)) => room_source = Some(source),
                Some(Err(error)) => return error,
                None => root = vec![Key("rooms"), Index(index), Key("map")],
            }
        }
        let source = room_source.as_ref().unwrap_or(source);
        let within = |path: &[PathStep]| [&root[..], path].concat();
        match &self.fault {
            Fault::Link(broken) => broken.moved_to(within(&broken.path)).located(source),
            Fault::Name(problem) if problem.file.is_some() => problem.located(source, loader),
            Fault::Name(problem) => NameProblem { path: within(&problem.path), ..problem.clone() }
                .located(source, loader),
        }
    }
}

pub(super) fn find(atlas: &Atlas) -> Vec<ProjectProblem> {
    let project = &atlas.project;
    let mut problems = of_layout(atlas);
    let mut seen = BTreeSet::new();
    add_of_level(&atlas.shared, None, &mut seen, &mut problems);
    for (index, room) in atlas.rooms.iter().enumerate().take(project.rooms.len()) {
        add_of_level(&room.level, Some(index), &mut seen, &mut problems);
        let map = room.level.map();
        add_of_exits(map, index, atlas, &mut problems);
        add_unshared("tilesets", &map.tilesets, &project.tilesets, index, &mut problems);
        add_unshared("terrains", &map.terrains, &project.terrains, index, &mut problems);
    }
    problems
}

/// Checks the list of rooms, their places and the start.
fn of_layout(atlas: &Atlas) -> Vec<ProjectProblem> {
    let project = &atlas.project;
    let mut problems = Vec::new();
    if project.rooms.is_empty() {
        problems.push(ProjectProblem::new(
            None,
            vec![Key("rooms")],
            "the project has no room".to_owned(),
            true,
        ));
    } else if let Some(name) =
        project.start.as_ref().filter(|name| project.room_index(name).is_none())
    {
        problems.push(ProjectProblem::new(
            None,
            vec![Key("start")],
            unknown_room(name, project),
            true,
        ));
    }
    for (index, (room, built)) in project.rooms.iter().zip(&atlas.rooms).enumerate() {
        let path = |key: &'static str| vec![Key("rooms"), Index(index), Key(key)];
        let name = &room.name;
        if let Some(error) = &built.error {
            let broken = BrokenLink {
                link: room.file.clone(),
                kind: NameKind::Room,
                path: path("file"),
                error: error.copied(),
            };
            problems.push(ProjectProblem { room: None, fault: Fault::Link(broken) });
            continue;
        }
        if project.room_index(name) != Some(index) {
            let cause = format!("two rooms are called \"{name}\", and exits lead to the first");
            problems.push(ProjectProblem::new(None, path("name"), cause, false));
        }
        let mut earlier = atlas.rooms[..index].iter();
        if let Some(other) = earlier
            .position(|other| other.error.is_none() && other.area.overlaps_strictly(built.area))
        {
            let cause = format!("the rooms \"{}\" and \"{name}\" overlap", atlas.name_of(other));
            problems.push(ProjectProblem::new(None, path("position"), cause, false));
        }
    }
    problems
}

fn unknown_room(name: &str, project: &Project) -> String {
    Names::unknown(NameKind::Room, name, project.rooms.iter().map(|room| &*room.name))
}

/// Adds a level's own problems. Those of shared things are the project's, and those of a file that is
/// among the `seen` have been added already.
fn add_of_level(
    level: &Level,
    room: Option<usize>,
    seen: &mut BTreeSet<Link>,
    problems: &mut Vec<ProjectProblem>,
) {
    let is_own = |path: &[PathStep]| !is_in_shared_thing(level.map(), path);
    for broken in level.broken_links().iter().filter(|broken| is_own(&broken.path)) {
        problems.push(ProjectProblem {
            room,
            fault: Fault::Link(broken.moved_to(broken.path.clone())),
        });
    }
    for problem in level.name_problems() {
        if problem.file.as_ref().map_or_else(|| is_own(&problem.path), |file| !seen.contains(file))
        {
            problems.push(ProjectProblem { room, fault: Fault::Name(problem.clone()) });
        }
    }
    seen.extend(level.patterns().iter().map(|(link, _)| link.clone()));
}

fn is_in_shared_thing(map: &Map, path: &[PathStep]) -> bool {
    match *path {
        [Key("player"), ..] => map.player.shared,
        [Key("enemy_types"), Index(index), ..] => map.enemy_types[index].shared,
        [Key("entity_types"), Index(index), ..] => map.entity_types[index].shared,
        [Key("patterns"), Index(index), ..] => map.patterns[index].shared,
        _ => false,
    }
}

fn add_of_exits(map: &Map, room: usize, atlas: &Atlas, problems: &mut Vec<ProjectProblem>) {
    for (index, entity) in map.entities.iter().enumerate() {
        if let Entity::Region(region) = entity
            && region.kind == RegionKind::Exit
            && let Some(cause) = region.to.as_ref().and_then(|to| fault_of_destination(to, atlas))
        {
            let path = vec![Key("entities"), Index(index), Key("to")];
            problems.push(ProjectProblem::new(
                Some(room),
                path,
                format!("this exit leads nowhere: {cause}"),
                false,
            ));
        }
    }
}

fn fault_of_destination(to: &Destination, atlas: &Atlas) -> Option<String> {
    if atlas.project.room_index(&to.room).is_none() {
        return Some(unknown_room(&to.room, &atlas.project));
    }
    let marker = to.marker.as_ref()?;
    let mut names =
        atlas.rooms[atlas.find_room(&to.room)?].level.map().entities.iter().map(Entity::name);
    let all = names.clone();
    let is_there = !marker.is_empty() && names.any(|name| name == marker);
    (!is_there)
        .then(|| format!("in \"{}\" {}", to.room, Names::unknown(NameKind::Marker, marker, all)))
}

/// Adds the things that a room takes for shared, and that the project lacks.
fn add_unshared<T: Shareable>(
    key: &'static str,
    own: &[T],
    shared: &[T],
    room: usize,
    problems: &mut Vec<ProjectProblem>,
) {
    for (index, thing) in own.iter().enumerate() {
        if thing.is_shared() && shared.iter().all(|other| other.name() != thing.name()) {
            let cause = format!("the project has no {} \"{}\"", T::KIND.noun(), thing.name());
            problems.push(ProjectProblem::new(
                Some(room),
                vec![Key(key), Index(index)],
                cause,
                false,
            ));
        }
    }
}
