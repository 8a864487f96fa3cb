//! Has exits follow the rooms and markers that they lead to, when those are renamed.

use crate::document::{Document, Project};
use crate::map::Entity;

/// A new name for a room, or for a marker in one.
#[derive(Debug)]
pub(super) struct Rename {
    room: String,
    marker: Option<String>,
    new_name: String,
}

/// A room is known by its file.
pub(super) fn renamed_rooms(old: &Project, new: &Project) -> Vec<Rename> {
    let pairs = old.rooms.iter().zip(&new.rooms);
    let renamed = pairs.filter(|(before, after)| {
        before.file == after.file && new.room_index(&before.name).is_none()
    });
    renamed
        .map(|(before, after)| Rename {
            room: before.name.clone(),
            marker: None,
            new_name: after.name.clone(),
        })
        .collect()
}

/// An entity is known by its index, while none is added or removed.
pub(super) fn renamed_markers(room: &str, before: &Document, after: &Document) -> Vec<Rename> {
    let mut renames = Vec::new();
    let Some((old, new)) = before.map().zip(after.map()) else { return renames };
    if old.entities.len() != new.entities.len() {
        return renames;
    }
    for (old_name, new_name) in
        old.entities.iter().map(Entity::name).zip(new.entities.iter().map(Entity::name))
    {
        if old_name != new_name
            && !old_name.is_empty()
            && !new_name.is_empty()
            && new.entities.iter().all(|entity| entity.name() != old_name)
        {
            renames.push(Rename {
                room: room.to_owned(),
                marker: Some(old_name.to_owned()),
                new_name: new_name.to_owned(),
            });
        }
    }
    renames
}

pub(super) fn follow(document: &mut Document, renames: &[Rename]) {
    for entity in document.map_mut().into_iter().flat_map(|map| &mut map.entities) {
        let Entity::Region(region) = entity else { continue };
        let Some(to) = &mut region.to else { continue };
        for rename in renames {
            if rename.room == to.room && rename.marker.is_none() {
                to.room.clone_from(&rename.new_name);
            } else if rename.room == to.room && rename.marker == to.marker {
                to.marker = Some(rename.new_name.clone());
            }
        }
    }
}
