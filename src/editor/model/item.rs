//! The parts of a document that can be selected, and their paths.

use crate::document::{Document, PatternSlot};
use crate::pattern::{Emitter, Pattern, Sprite};
use crate::schema::PathStep::{Index, Key};
use crate::schema::{Node, NodePath, PathStep, Reflect};
use crate::value::Value;

/// A part of a document that has a row in the outline or a page in the inspector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Project,
    Room(usize),
    Map,
    Player,
    Entity(usize),
    EnemyType(usize),
    EntityType(usize),
    Flag(usize),
    Layer(usize),
    /// A group of layers.
    Group(usize),
    /// A rule, by its layer and its index there.
    Rule(usize, usize),
    Terrain(usize),
    Stamp(usize),
    Tileset(usize),
    /// A tile, by its tileset and its column and row there.
    Tile(usize, [i32; 2]),
    Pattern(PatternSlot),
    /// An emitter, by its number in the pattern's tree.
    Emitter(PatternSlot, usize),
    Routine(PatternSlot, usize),
    ForceField(PatternSlot, usize),
    Style(PatternSlot, usize),
    Event(PatternSlot, usize),
}

impl Item {
    /// The document itself.
    pub fn root(document: &Document) -> Self {
        match document {
            Document::Pattern(_) => Self::Pattern(None),
            Document::Map(_) => Self::Map,
            Document::Project(_) => Self::Project,
        }
    }

    /// The pattern that it is, or is part of.
    pub fn pattern_slot(self) -> Option<PatternSlot> {
        match self {
            Self::Pattern(slot)
            | Self::Emitter(slot, _)
            | Self::Routine(slot, _)
            | Self::Style(slot, _)
            | Self::Event(slot, _)
            | Self::ForceField(slot, _) => Some(slot),
            _ => None,
        }
    }

    /// Whether the two can be selected together: entities can, and so can the emitters of one pattern.
    pub fn can_join(self, other: Self) -> bool {
        match (self, other) {
            (Self::Entity(_), Self::Entity(_)) => true,
            (Self::Emitter(slot, _), Self::Emitter(other_slot, _)) => slot == other_slot,
            _ => false,
        }
    }

    /// The same part of another pattern.
    pub fn in_slot(self, slot: PatternSlot) -> Self {
        match self {
            Self::Emitter(_, number) => Self::Emitter(slot, number),
            Self::Routine(_, index) => Self::Routine(slot, index),
            Self::ForceField(_, index) => Self::ForceField(slot, index),
            Self::Style(_, index) => Self::Style(slot, index),
            Self::Event(_, index) => Self::Event(slot, index),
            _ => Self::Pattern(slot),
        }
    }

    /// Where its fields are, if it exists. A tile has none until something is said about it.
    pub fn path(self, document: &Document) -> Option<NodePath> {
        let mut path = match self.pattern_slot() {
            Some(slot) => {
                document.pattern(slot)?;
                slot.map_or(Vec::new(), |index| vec![Key("patterns"), Index(index), Key("pattern")])
            }
            None if matches!(self, Self::Project | Self::Room(_)) => {
                document.project()?;
                Vec::new()
            }
            None => {
                document.map()?;
                Vec::new()
            }
        };
        match self {
            Self::Project | Self::Map | Self::Pattern(_) => {}
            Self::Room(index) => path.extend([Key("rooms"), Index(index)]),
            Self::Player => path.push(Key("player")),
            Self::Entity(index) => path.extend([Key("entities"), Index(index)]),
            Self::EnemyType(index) => path.extend([Key("enemy_types"), Index(index)]),
            Self::Layer(index) => path.extend([Key("layers"), Index(index)]),
            Self::EntityType(index) => path.extend([Key("entity_types"), Index(index)]),
            Self::Flag(index) => path.extend([Key("flags"), Index(index)]),
            Self::Group(index) => path.extend([Key("groups"), Index(index)]),
            Self::Rule(layer, index) => {
                path.extend([
                    Key("layers"),
                    Index(layer),
                    Key("terrain"),
                    Key("rules"),
                    Index(index),
                ]);
            }
            Self::Terrain(index) => path.extend([Key("terrains"), Index(index)]),
            Self::Stamp(index) => path.extend([Key("stamps"), Index(index)]),
            Self::Tileset(index) => path.extend([Key("tilesets"), Index(index)]),
            Self::Tile(tileset, place) => {
                let tiles = &document.map()?.tilesets.get(tileset)?.tiles;
                let index = tiles.iter().position(|info| info.place() == place.into())?;
                path.extend([Key("tilesets"), Index(tileset), Key("tiles"), Index(index)]);
            }
            Self::Emitter(slot, number) => {
                path.extend(emitter_path(document.pattern(slot)?, number)?);
            }
            Self::Routine(_, index) => path.extend([Key("routines"), Index(index)]),
            Self::ForceField(_, index) => path.extend([Key("fields"), Index(index)]),
            Self::Style(_, index) => path.extend([Key("styles"), Index(index)]),
            Self::Event(_, index) => path.extend([Key("events"), Index(index)]),
        }
        document.node().at(&path)?;
        Some(path)
    }

    /// Its path, after giving a tile the entry in its tileset that its fields need.
    pub fn make_path(self, document: &mut Document) -> Option<NodePath> {
        if let Self::Tile(tileset, place) = self {
            document.map_mut()?.tilesets.get_mut(tileset)?.info_mut(place.into());
        }
        self.path(document)
    }

    /// The path of the entry that holds it in its list, unless it is in none.
    pub fn entry_path(self, document: &Document) -> Option<NodePath> {
        match self {
            Self::Project | Self::Map | Self::Player | Self::Tile(..) | Self::Pattern(None) => None,
            Self::Pattern(Some(index)) => {
                document.pattern(Some(index))?;
                Some(vec![Key("patterns"), Index(index)])
            }
            _ => self.path(document),
        }
    }

    /// The innermost item that a path of this document leads into.
    pub fn at(document: &Document, path: &[PathStep]) -> Self {
        let map = match (document, path) {
            (Document::Map(map), _) => map,
            (Document::Pattern(pattern), _) => return Self::in_pattern(Some(pattern), path),
            (Document::Project(_), [Key("rooms"), Index(index), ..]) => return Self::Room(*index),
            (Document::Project(_), _) => return Self::Project,
        };
        match *path {
            [Key("player"), ..] => Self::Player,
            [Key("entities"), Index(index), ..] => Self::Entity(index),
            [Key("enemy_types"), Index(index), ..] => Self::EnemyType(index),
            [Key("entity_types"), Index(index), ..] => Self::EntityType(index),
            [Key("flags"), Index(index), ..] => Self::Flag(index),
            [Key("groups"), Index(index), ..] => Self::Group(index),
            [Key("terrains"), Index(index), ..] => Self::Terrain(index),
            [Key("stamps"), Index(index), ..] => Self::Stamp(index),
            [Key("layers"), Index(layer), Key("terrain"), Key("rules"), Index(index), ..] => {
                Self::Rule(layer, index)
            }
            [Key("tilesets"), Index(tileset), Key("tiles"), Index(index), ..]
                if let Some(info) =
                    map.tilesets.get(tileset).and_then(|own| own.tiles.get(index)) =>
            {
                Self::Tile(tileset, info.place().into())
            }
            [Key("layers"), Index(index), ..] => Self::Layer(index),
            [Key("tilesets"), Index(index), ..] => Self::Tileset(index),
            [Key("patterns"), Index(index), ref inside @ ..] => {
                let pattern = map.patterns.get(index).map(|embedded| &embedded.pattern);
                Self::in_pattern(pattern, inside.get(1..).unwrap_or_default()).in_slot(Some(index))
            }
            _ => Self::Map,
        }
    }

    /// The innermost item that a path from a pattern's own root leads into.
    pub fn in_pattern(pattern: Option<&Pattern>, path: &[PathStep]) -> Self {
        match *path {
            [Key("routines"), Index(index), ..] => Self::Routine(None, index),
            [Key("fields"), Index(index), ..] => Self::ForceField(None, index),
            [Key("styles"), Index(index), ..] => Self::Style(None, index),
            [Key("events"), Index(index), ..] => Self::Event(None, index),
            _ => match pattern.and_then(|pattern| emitter_number(pattern, path)) {
                Some(number) => Self::Emitter(None, number),
                None => Self::Pattern(None),
            },
        }
    }

    pub fn exists_in(self, document: &Document) -> bool {
        match self {
            Self::Tile(tileset, _) => Self::Tileset(tileset).exists_in(document),
            _ => self.path(document).is_some(),
        }
    }

    /// The path of its name, if it has one that can be changed.
    pub fn name_path(self, document: &Document) -> Option<NodePath> {
        if let Self::Pattern(Some(_)) = self {
            return None;
        }
        let mut path = self.path(document)?;
        path.push(Key("name"));
        document.node().at(&path)?;
        Some(path)
    }

    pub fn name(self, document: &Document) -> Option<&str> {
        match document.node().at(&self.name_path(document)?)? {
            Node::Text(name) => Some(name),
            _ => None,
        }
    }

    pub fn emitter(self, document: &Document) -> Option<&Emitter> {
        let Self::Emitter(slot, number) = self else { return None };
        Some(document.pattern(slot)?.tree().get(number)?.emitter)
    }

    pub fn emitter_mut(self, document: &mut Document) -> Option<&mut Emitter> {
        let Self::Emitter(slot, number) = self else { return None };
        document.pattern_mut(slot)?.emitter_mut(number)
    }

    /// Its sprite, if it has one, and its hit radius if that is a constant of its own.
    pub fn sprite(self, document: &Document) -> Option<(&Sprite, Option<f32>)> {
        match self {
            Self::EnemyType(index) => {
                let kind = document.map()?.enemy_types.get(index)?;
                return Some((kind.sprite.as_ref()?, Some(kind.radius)));
            }
            Self::EntityType(index) => {
                return Some((document.map()?.entity_types.get(index)?.sprite.as_ref()?, None));
            }
            Self::Player => {
                let player = &document.map()?.player;
                return Some((player.sprite.as_ref()?, Some(player.radius)));
            }
            _ => {}
        }
        let bullet = &self.emitter(document)?.bullet;
        let radius = match bullet.radius {
            Value::Constant(radius) if bullet.style.is_empty() => Some(radius),
            _ => None,
        };
        Some((bullet.sprite.as_ref()?, radius))
    }

    /// As [`Self::sprite`], to be changed.
    pub fn sprite_mut(self, document: &mut Document) -> Option<(&mut Sprite, Option<&mut f32>)> {
        match self {
            Self::EnemyType(index) => {
                let kind = document.map_mut()?.enemy_types.get_mut(index)?;
                return Some((kind.sprite.as_mut()?, Some(&mut kind.radius)));
            }
            Self::EntityType(index) => {
                return Some((
                    document.map_mut()?.entity_types.get_mut(index)?.sprite.as_mut()?,
                    None,
                ));
            }
            Self::Player => {
                let player = &mut document.map_mut()?.player;
                return Some((player.sprite.as_mut()?, Some(&mut player.radius)));
            }
            _ => {}
        }
        let bullet = &mut self.emitter_mut(document)?.bullet;
        let radius = match &mut bullet.radius {
            Value::Constant(radius) if bullet.style.is_empty() => Some(radius),
            _ => None,
        };
        Some((bullet.sprite.as_mut()?, radius))
    }
}

/// The path of an emitter from its pattern's root.
fn emitter_path(pattern: &Pattern, number: usize) -> Option<NodePath> {
    let tree = pattern.tree();
    let mut backwards = Vec::new();
    let mut next = Some(number);
    while let Some(number) = next {
        let branch = tree.get(number)?;
        let list = if branch.parent.is_some() { "children" } else { "emitters" };
        backwards.extend([Index(branch.place), Key(list)]);
        next = branch.parent;
    }
    backwards.reverse();
    Some(backwards)
}

/// The number of the innermost emitter that a path from a pattern's root leads into.
fn emitter_number(pattern: &Pattern, mut path: &[PathStep]) -> Option<usize> {
    let mut siblings = &pattern.emitters;
    let mut found = None;
    while let [Key("emitters" | "children"), Index(place), rest @ ..] = path {
        let emitter = siblings.get(*place)?;
        let before: usize = siblings[..*place].iter().map(Emitter::family_size).sum();
        found = Some(found.map_or(0, |parent| parent + 1) + before);
        siblings = &emitter.children;
        path = rest;
    }
    found
}
