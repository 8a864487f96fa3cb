//! Adding and removing a map's flags.

use crate::map::{Entity, Flag, Map};
use crate::schema::{Change, Mention, NameKind, NodePath, references};

/// Adds a flag unless the map has one of this name, and returns its index.
///
/// In a room that shares its project's player it is shared too, so that a key works in any room.
pub fn add_flag(flag: &Flag, map: &mut Map) -> usize {
    map.flag_index(&flag.name).unwrap_or_else(|| {
        map.flags.push(Flag { shared: map.player.shared, ..flag.clone() });
        map.flags.len() - 1
    })
}

/// Gives `map` the flags of `source` that an entity names.
pub fn adopt_flags_of(entity: &Entity, source: &Map, map: &mut Map) {
    let names = entity.flags_switched().chain(entity.flags_read());
    for index in names.filter_map(|name| source.flag_index(name)) {
        add_flag(&source.flags[index], map);
    }
}

/// Removes the uses of a flag that is about to be deleted.
pub fn detach(index: usize, map: &mut Map) {
    let name = &map.flags[index].name;
    if map.flags.iter().filter(|flag| flag.name == *name).count() > 1 {
        return;
    }
    let uses: Vec<NodePath> = references(map)
        .into_iter()
        .filter(|reference| matches!(reference.mention, Mention::Use(NameKind::Flag, used) if used == name))
        .map(|reference| reference.path)
        .collect();
    for path in uses {
        Change::SwitchOff.apply(map, &path);
    }
}
