//! The rooms of a project, each compiled, with their places in its world.

use std::collections::BTreeMap;
#[cfg(any(feature = "cli", feature = "hot-reload"))]
use std::collections::BTreeSet;
#[cfg(any(feature = "cli", feature = "hot-reload"))]
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::{Level, Overrides, ProjectProblem, project_problems};
use crate::document::{Document, Project};
use crate::file::{Error, NoFiles};
use crate::map::Map;
use crate::math::{Aabb, Vec2};

/// All of a project. It holds levels that are built already, so making one compiles nothing.
#[derive(Debug)]
pub struct Atlas {
    pub project: Arc<Project>,
    /// The level of a map that has every shared thing, by which those are checked.
    pub shared: Level,
    /// One for each of the project's rooms, or if it has none a blank one.
    pub rooms: Vec<RoomInAtlas>,
    /// The slots of the flags that start on.
    pub(super) slots_on_at_start: Vec<usize>,
    problems: OnceLock<Vec<ProjectProblem>>,
    #[cfg(any(feature = "cli", feature = "hot-reload"))]
    files: OnceLock<BTreeSet<PathBuf>>,
}

/// One room of a project.
#[derive(Clone, Debug)]
pub struct RoomInAtlas {
    /// Its map, as it plays alone. That is blank if it could not be read.
    pub level: Level,
    /// Why it could not be read.
    pub error: Option<Arc<Error>>,
    /// What it covers of the world.
    pub area: Aabb,
    /// For each flag of its map, the number of that among all of the project's. Rooms have a flag in
    /// common if the project has one of its name.
    pub(super) flag_slots: Vec<usize>,
}

impl Atlas {
    /// Lays out the levels of a project's rooms, which come in its order.
    pub fn new(
        project: Arc<Project>,
        shared: Level,
        levels: Vec<Result<Level, Arc<Error>>>,
    ) -> Self {
        let blank = || {
            Level::build(Document::Map(Box::<Map>::default()), Overrides::default(), &mut NoFiles)
        };
        let shared_slots: BTreeMap<&str, usize> = project
            .flags
            .iter()
            .enumerate()
            .rev()
            .map(|(slot, flag)| (&*flag.name, slot))
            .collect();
        let mut starts_on: Vec<bool> = project.flags.iter().map(|flag| flag.starts_on).collect();
        let mut rooms = Vec::new();
        for (room, outcome) in project.rooms.iter().zip(levels) {
            let error = outcome.as_ref().err().cloned();
            let level = outcome.unwrap_or_else(|_| blank());
            let mut flag_slots = Vec::new();
            for flag in &level.map().flags {
                flag_slots.push(shared_slots.get(&*flag.name).copied().unwrap_or_else(|| {
                    starts_on.push(flag.starts_on);
                    starts_on.len() - 1
                }));
            }
            let area = level.map().bounds().moved(Vec2::from(room.position));
            rooms.push(RoomInAtlas { level, error, area, flag_slots });
        }
        if rooms.is_empty() {
            let level = blank();
            rooms.push(RoomInAtlas {
                area: level.map().bounds(),
                level,
                error: None,
                flag_slots: Vec::new(),
            });
        }
        Self {
            slots_on_at_start: (0..starts_on.len()).filter(|&slot| starts_on[slot]).collect(),
            project,
            shared,
            rooms,
            problems: OnceLock::new(),
            #[cfg(any(feature = "cli", feature = "hot-reload"))]
            files: OnceLock::new(),
        }
    }

    /// The level of the room in which the game begins.
    pub fn start(self: &Arc<Self>) -> Level {
        let index = self.project.start_index();
        self.rooms[index].level.within(self, index)
    }

    /// The same project with each room's level changed.
    pub(super) fn with_levels(&self, change: impl Fn(&Level) -> Level) -> Self {
        let changed =
            |room: &RoomInAtlas| room.error.clone().map_or_else(|| Ok(change(&room.level)), Err);
        Self::new(
            self.project.clone(),
            self.shared.clone(),
            self.rooms.iter().map(changed).collect(),
        )
    }

    /// What exits call the room with this index.
    pub fn name_of(&self, index: usize) -> &str {
        self.project.rooms.get(index).map_or("", |room| &room.name)
    }

    /// The index of the room with this name, if it could be read.
    pub fn find_room(&self, name: &str) -> Option<usize> {
        self.project.room_index(name).filter(|&index| self.rooms[index].error.is_none())
    }

    /// Everything that is wrong in the project and its rooms.
    pub fn problems(&self) -> &[ProjectProblem] {
        self.problems.get_or_init(|| project_problems::find(self))
    }

    /// The files of its rooms, and every file that those or its shared things link to.
    #[cfg(any(feature = "cli", feature = "hot-reload"))]
    pub(super) fn files(&self) -> &BTreeSet<PathBuf> {
        self.files.get_or_init(|| {
            let mut files = self.shared.files().clone();
            files.extend(
                self.project.rooms.iter().filter_map(|room| room.file.file()).map(Into::into),
            );
            files.extend(self.rooms.iter().flat_map(|room| room.level.files()).cloned());
            files
        })
    }
}
