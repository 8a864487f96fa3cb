//! What new projects and their new rooms start with.

use std::path::{Path, PathBuf};

use super::templates::Template;
use crate::collision::tiles::{Cell, CellGrid};
use crate::document::{Document, Project, Room, room_file_stem};
use crate::file::folder_of;
use crate::map::{Layer, Link, Map, OnHit, Player, PlayerMover};
use crate::math::{IVec2, ivec2};

/// A new room has an opening of this height in each side wall.
const DOORWAY_CELLS: i32 = 3;
const HERO_HIT_POINTS: u32 = 4;

/// The files of a project that has one room, made from a template for a map. The project comes first.
pub fn first_files(room_template: Template, project_file: &Path) -> Vec<(PathBuf, Document)> {
    let mut map = room_template.document().map().cloned().unwrap_or_default();
    let is_stage = map.scrolling().is_some();
    let name = if is_stage { "Stage 1" } else { "Room 1" };
    if !is_stage {
        map.player.on_hit = OnHit::Blink;
        map.player.rules.hit_points = Some(HERO_HIT_POINTS);
    }
    let file = unused_file(name, project_file, |_| false);
    let project = Project {
        rooms: vec![Room { name: name.to_owned(), file: Link::to_file(&file), ..Room::default() }],
        player: Player { position: Player::default().position, ..map.player.clone() },
        patterns: std::mem::take(&mut map.patterns),
        ..Project::default()
    };
    map.player = Player { position: map.player.position, ..Player::default() };
    map.project = Link::to_file(project_file);
    if !is_stage {
        map.cells = walls_with_doorways(map.cells.size());
    }
    vec![
        (project_file.to_owned(), Document::Project(Box::new(project))),
        (file, Document::Map(Box::new(map))),
    ]
}

/// A file beside a project, for a room of this name. It is neither on the disk nor `is_open`.
pub fn unused_file(
    room_name: &str,
    project_file: &Path,
    is_open: impl Fn(&Path) -> bool,
) -> PathBuf {
    let stem = room_file_stem(room_name);
    let folder = folder_of(project_file);
    let mut file = folder.join(format!("{stem}.ron"));
    let mut number = 1;
    while file.exists() || file == project_file || is_open(&file) {
        number += 1;
        file = folder.join(format!("{stem}_{number}.ron"));
    }
    file
}

fn walls_with_doorways(size: IVec2) -> CellGrid {
    let mut cells = CellGrid::empty(size);
    for x in 0..size.x {
        cells.set(ivec2(x, 0), Cell::Solid);
        cells.set(ivec2(x, size.y - 1), Cell::Solid);
    }
    for y in 0..size.y - 1 - DOORWAY_CELLS {
        cells.set(ivec2(0, y), Cell::Solid);
        cells.set(ivec2(size.x - 1, y), Cell::Solid);
    }
    cells
}

/// An empty room with the size, camera, player and layers of another, but nothing painted or placed.
pub fn room_like(model: &Map, project_file: &Path) -> Map {
    let size = model.cells.size();
    let mut map = Map {
        project: Link::to_file(project_file),
        name: String::new(),
        notes: String::new(),
        cells: if model.scrolling().is_some() {
            CellGrid::empty(size)
        } else {
            walls_with_doorways(size)
        },
        entities: Vec::new(),
        ..model.clone()
    };
    for layer in &mut map.layers {
        layer.tiles = Layer::default().tiles;
        if let Some(terrain) = &mut layer.terrain {
            terrain.cells = Default::default();
            for rule in &mut terrain.rules {
                rule.kept.clear();
            }
        }
    }
    if let PlayerMover::Platformer(hero) = &map.player.mover {
        let [cell_width, cell_height] = map.cell_size;
        map.player.position =
            [3.5 * cell_width, map.bounds().max.y - (1.0 + hero.size[1] / 2.0) * cell_height];
    }
    map
}
