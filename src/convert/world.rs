//! Makes a project of imported rooms, and names its files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::common::notes::Notes;
use crate::document::{Document, HeldMap, Project, Room, room_file_stem, with_tiles_of};
use crate::file::folder_of;
use crate::map::{Link, Map, Player, Terrain};
use crate::math::{Aabb, Vec2};
use crate::schema::{Shareable, unused_name};

/// The gap between rooms that had to be moved apart.
const GAP_PX: f32 = 256.0;

/// Makes a project that holds maps at these positions, and shares all that is alike in them.
pub fn project_of(
    name: String,
    mut maps: Vec<Map>,
    positions: &[Vec2],
    start: usize,
    notes: &mut Notes,
) -> Project {
    let player = Player { position: Player::default().position, ..maps[start].player.clone() };
    let mut project = Project { name, player, ..Project::default() };
    project.tilesets =
        share(&mut maps, |map| &mut map.tilesets, |_, tileset| Some(tileset.clone()));
    project.entity_types =
        share(&mut maps, |map| &mut map.entity_types, |_, kind| Some(kind.clone()));
    let renumbered = |map: &Map, terrain: &Terrain| {
        let shared = with_tiles_of(terrain, &map.tilesets, &project.tilesets);
        (shared.diagram.0.len() == terrain.diagram.0.len()).then_some(shared)
    };
    project.terrains = share(&mut maps, |map| &mut map.terrains, renumbered);

    let areas = without_overlaps(&maps, positions, notes);
    for (mut map, area) in maps.into_iter().zip(areas) {
        map.player.shared = true;
        let wanted = if map.name.is_empty() { "Room" } else { &map.name };
        let name = unused_name(wanted, project.rooms.iter().map(|room| room.name.as_str()));
        let map = HeldMap(Some(Arc::new(map)));
        project.rooms.push(Room { name, position: area.min.into(), map, ..Room::default() });
    }
    project.start = (start > 0).then(|| project.rooms[start].name.clone());
    project
}

/// Lists the first thing of each name as the project would hold it, and marks the equal ones as shared.
fn share<T: Shareable>(
    maps: &mut [Map],
    list_of: fn(&mut Map) -> &mut Vec<T>,
    as_shared: impl Fn(&Map, &T) -> Option<T>,
) -> Vec<T> {
    /// Each room must have room for the project's things beside its own.
    const MAX_SHARED: usize = 256;
    let mut shared: Vec<T> = Vec::new();
    for map in maps {
        let mut list = std::mem::take(list_of(map));
        for thing in list.iter_mut().filter(|thing| !thing.name().is_empty()) {
            let Some(candidate) = as_shared(map, thing) else { continue };
            match shared.iter().find(|known| known.name() == thing.name()) {
                Some(known) => thing.set_shared(*known == candidate),
                None if shared.len() < MAX_SHARED => {
                    shared.push(candidate);
                    thing.set_shared(true);
                }
                None => {}
            }
        }
        *list_of(map) = list;
    }
    shared
}

/// The area of each room. One that would lie on another goes into a row below all the rest.
fn without_overlaps(maps: &[Map], positions: &[Vec2], notes: &mut Notes) -> Vec<Aabb> {
    let mut areas: Vec<Aabb> =
        maps.iter().zip(positions).map(|(map, &position)| map.bounds().moved(position)).collect();
    let all = areas.iter().copied().fold(Aabb::NOTHING, Aabb::union);
    let mut spare = Vec2::new(all.min.x, all.max.y + GAP_PX);
    for index in 0..areas.len() {
        if areas[..index].iter().any(|other| other.overlaps_strictly(areas[index])) {
            areas[index] = maps[index].bounds().moved(spare);
            spare.x = areas[index].max.x + GAP_PX;
            notes.approximated(format!(
                "the room {:?} lay on another, and is moved below the rest",
                maps[index].name
            ));
        }
    }
    areas
}

/// The files of an imported project that is to be saved at `path`. The project comes first. Each room
/// is named after itself, beside it.
pub fn project_files(project: &Project, path: &Path) -> Vec<(PathBuf, Document)> {
    let mut project = project.clone();
    let mut files = Vec::new();
    // Some disks ignore case.
    let mut taken =
        BTreeSet::from([path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()]);
    for room in &mut project.rooms {
        let Some(map) = room.map.0.take() else { continue };
        let stem = unused_name(&room_file_stem(&room.name), taken.iter().map(String::as_str));
        let file = folder_of(path).join(format!("{}.ron", stem.replace(' ', "-")));
        taken.insert(stem);
        room.file = Link::to_file(&file);
        let map = Map { project: Link::to_file(path), ..Arc::unwrap_or_clone(map) };
        files.push((file, Document::Map(map.into())));
    }
    files.insert(0, (path.to_owned(), Document::Project(project.into())));
    files
}
