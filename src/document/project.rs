//! The project: rooms with their places, and what they share.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::room_totals::{MAX_ENTRIES, RoomTotals};
use crate::map::{
    Embedded, EmbeddedImage, EnemyType, EntityType, Flag, Link, Map, Player, Terrain, TerrainId,
    Tile, Tileset,
};
use crate::pattern::Style;
use crate::schema::{
    Field, NameKind, Namespace, Node, NodeMut, Reflect, Version, record, weight_in_entries,
};

record! {
    /// A game of many rooms or stages.
    pub struct Project {
        /// The lowest version of the file format that has all that it uses.
        version: Version = Version::FIRST => Field::new("Version").hidden().always_written(),
        /// What the project is called.
        name: String = String::new() => Field::new("Name").section("Project"),
        /// Anything that the next designer should know.
        notes: String = String::new() => Field::new("Notes").multiline(),
        /// The room in which the game begins.
        start: Option<String> = None => Field::new("Starts in").refers_to(NameKind::Room).optional("the first room", 0.0),
        /// The rooms. A scrolling stage that is finished leads to the next in this list.
        #[serde(deserialize_with = "read_rooms")]
        rooms: Vec<Room> = Vec::new() => Field::new("Rooms").items(Project::MAX_ROOMS).hidden(),
        /// The player's size, movement, weapon and rules. Each room has a start of its own.
        player: Player = Player::default() => Field::new("Player").hidden(),
        /// The flags that go along from room to room.
        flags: Vec<Flag> = Vec::new() => Field::new("Flags").items(Flag::MAX).hidden(),
        /// The kinds of enemy that every room can place.
        enemy_types: Vec<EnemyType> = Vec::new() => Field::new("Enemy types").items(1000).hidden(),
        /// The other kinds of thing that every room can place.
        entity_types: Vec<EntityType> = Vec::new() => Field::new("Entity types").items(1000).hidden(),
        /// The tilesets that every room can paint with.
        tilesets: Vec<Tileset> = Vec::new() => Field::new("Tilesets").items(Tile::MAX_TILESETS as u32).hidden(),
        /// The terrains that every room can paint with.
        terrains: Vec<Terrain> = Vec::new() => Field::new("Terrains").items(TerrainId::MAX_TERRAINS as u32).hidden(),
        /// The bullet styles that every pattern can use.
        styles: Vec<Style> = Vec::new() => Field::new("Styles").items(1000).hidden(),
        /// Patterns kept inside the project rather than in files of their own.
        patterns: Vec<Embedded> = Vec::new() => Field::new("Patterns").items(10_000).namespace(Namespace::Pattern).hidden(),
        /// Images kept inside the project rather than in files of their own.
        images: Vec<EmbeddedImage> = Vec::new() => Field::new("Images").items(100_000).hidden(),
    }
}

record! {
    /// A map, and its place in a project's world.
    pub struct Room {
        /// What exits and the start call it.
        name: String = String::new() => Field::new("Name").defines(NameKind::Room).section("Room"),
        /// The file of its map.
        file: Link = Link::default() => Field::new("File").refers_to(NameKind::Room).hidden(),
        /// Its top left corner. Rooms that touch are joined at their edges.
        position: [f32; 2] = [0.0, 0.0] => Field::new("Position").position(),
        /// In an export, its map in place of a file.
        map: HeldMap = HeldMap::default() => Field::new("Map").hidden(),
    }
}

/// A map inside a project. It is a document of its own, so no walk of the project goes into it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HeldMap(pub Option<Arc<Map>>);

impl Reflect for HeldMap {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}

impl Project {
    pub const MAX_ROOMS: u32 = 1000;

    /// The index of the first room with this name.
    pub fn room_index(&self, name: &str) -> Option<usize> {
        self.rooms.iter().position(|room| room.name == name)
    }

    /// The index of the room in which the game begins.
    pub fn start_index(&self) -> usize {
        self.start.as_ref().and_then(|name| self.room_index(name)).unwrap_or(0)
    }

    /// The maps that it holds, to be changed.
    pub fn held_maps_mut(&mut self) -> impl Iterator<Item = &mut Map> {
        self.rooms.iter_mut().filter_map(|room| room.map.0.as_mut()).map(Arc::make_mut)
    }

    /// An empty map that has all its shared things as its own, under the same keys as it has them.
    pub fn as_map(&self) -> Map {
        let mut map = Map {
            player: self.player.clone(),
            flags: self.flags.clone(),
            enemy_types: self.enemy_types.clone(),
            entity_types: self.entity_types.clone(),
            tilesets: self.tilesets.clone(),
            terrains: self.terrains.clone(),
            patterns: self.patterns.clone(),
            images: self.images.clone(),
            ..Map::default()
        };
        for embedded in &mut map.patterns {
            super::fill_pattern(&mut embedded.pattern, self);
        }
        map
    }
}

/// The name of a file for a room of this name, without its extension.
#[cfg(feature = "cli")]
pub fn room_file_stem(room_name: &str) -> String {
    let words: Vec<&str> = room_name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "room".to_owned()
    } else {
        words.join("_").to_lowercase().chars().take(50).collect()
    }
}

/// Checks the size of all the rooms' copies of a project's shared things, before any is made.
pub(super) fn check_copies(project: &Project) -> Result<(), String> {
    let style_copies = project.patterns.len() * weight_in_entries(project.styles.node());
    let own = weight_in_entries(project.node()) - weight_in_entries(project.rooms.node());
    let in_each_room = own + style_copies;
    let room_count = project.rooms.len().max(1);
    if in_each_room.saturating_mul(room_count) <= MAX_ENTRIES {
        return Ok(());
    }
    Err(format!(
        "each of {room_count} rooms would get {in_each_room} shared entries, and the limit is 2,000,000 in all"
    ))
}

/// Reads a project's rooms. It stops at the first held map that is past a limit.
fn read_rooms<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Room>, D::Error> {
    deserializer.deserialize_seq(RoomsVisitor)
}

struct RoomsVisitor;

impl<'de> Visitor<'de> for RoomsVisitor {
    type Value = Vec<Room>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rooms")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Room>, A::Error> {
        let mut rooms = Vec::new();
        let mut totals = RoomTotals::default();
        while let Some(room) = list.next_element::<Room>()? {
            if let Some(map) = &room.map.0 {
                totals.add(map, 0);
                totals.check().map_err(de::Error::custom)?;
            }
            rooms.push(room);
        }
        Ok(rooms)
    }
}
