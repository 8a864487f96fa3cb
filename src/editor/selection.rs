//! What the inspector shows, and the edits that act on it as a whole.

use super::presets::{add_field, add_routine};
use super::tilesets::add_layer;
use crate::document::Document;
use crate::map::{EnemyType, Link, Map};
use crate::pattern::{Branch, Emitter, Pattern, Sprite};
use crate::schema::unused_name;
use crate::schema::{Node, PathStep, Reflect};
use crate::value::Value;

/// Which pattern of a document: `None` for the document itself, or one that a map embeds.
pub type Slot = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    Map,
    Player,
    Entity(usize),
    EnemyType(usize),
    Layer(usize),
    Tileset(usize),
    /// By its tileset, and its column and row there.
    Tile(usize, [i32; 2]),
    Pattern(Slot),
    /// By its number in the pattern's tree.
    Emitter(Slot, usize),
    Routine(Slot, usize),
    Field(Slot, usize),
}

impl Document {
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) => None,
        }
    }

    pub fn map_mut(&mut self) -> Option<&mut Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) => None,
        }
    }

    pub fn pattern(&self, slot: Slot) -> Option<&Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (_, slot) => Some(&self.map()?.patterns.get(slot?)?.pattern),
        }
    }

    pub fn pattern_mut(&mut self, slot: Slot) -> Option<&mut Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (document, slot) => Some(&mut document.map_mut()?.patterns.get_mut(slot?)?.pattern),
        }
    }
}

impl Selection {
    pub fn whole(document: &Document) -> Self {
        if document.map().is_some() { Self::Map } else { Self::Pattern(None) }
    }

    /// The pattern that it is, or is part of.
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Pattern(slot)
            | Self::Emitter(slot, _)
            | Self::Routine(slot, _)
            | Self::Field(slot, _) => Some(slot),
            _ => None,
        }
    }

    pub fn exists_in(self, document: &Document) -> bool {
        match self {
            Self::Map | Self::Player => document.map().is_some(),
            Self::Entity(index) => document.map().is_some_and(|map| index < map.entities.len()),
            Self::EnemyType(index) => {
                document.map().is_some_and(|map| index < map.enemy_types.len())
            }
            Self::Layer(index) => document.map().is_some_and(|map| index < map.layers.len()),
            Self::Tileset(index) | Self::Tile(index, _) => {
                document.map().is_some_and(|map| index < map.tilesets.len())
            }
            Self::Pattern(slot) => document.pattern(slot).is_some(),
            Self::Emitter(slot, index) => {
                document.pattern(slot).is_some_and(|pattern| index < pattern.tree().len())
            }
            Self::Routine(slot, index) => {
                document.pattern(slot).is_some_and(|pattern| index < pattern.routines.len())
            }
            Self::Field(slot, index) => {
                document.pattern(slot).is_some_and(|pattern| index < pattern.fields.len())
            }
        }
    }

    pub fn target(self, document: &mut Document) -> Option<&mut dyn Reflect> {
        Some(match self {
            Self::Map => document.map_mut()?,
            Self::Player => &mut document.map_mut()?.player,
            Self::Entity(index) => document.map_mut()?.entities.get_mut(index)?,
            Self::EnemyType(index) => document.map_mut()?.enemy_types.get_mut(index)?,
            Self::Layer(index) => document.map_mut()?.layers.get_mut(index)?,
            Self::Tileset(index) => document.map_mut()?.tilesets.get_mut(index)?,
            Self::Tile(index, place) => {
                document.map_mut()?.tilesets.get_mut(index)?.info_mut(place.into())
            }
            Self::Pattern(slot) => document.pattern_mut(slot)?,
            Self::Emitter(..) => self.emitter_mut(document)?,
            Self::Field(slot, index) => document.pattern_mut(slot)?.fields.get_mut(index)?,
            Self::Routine(slot, index) => document.pattern_mut(slot)?.routines.get_mut(index)?,
        })
    }

    pub fn emitter_mut(self, document: &mut Document) -> Option<&mut Emitter> {
        if let Self::Emitter(slot, number) = self {
            document.pattern_mut(slot)?.emitter_mut(number)
        } else {
            None
        }
    }

    /// The sprite of an emitter or an enemy type, and the hit radius that goes with it if that is a constant.
    pub fn sprite_mut(self, document: &mut Document) -> Option<(&mut Sprite, Option<&mut f32>)> {
        if let Self::EnemyType(index) = self {
            let kind = document.map_mut()?.enemy_types.get_mut(index)?;
            return Some((kind.sprite.as_mut()?, Some(&mut kind.radius)));
        }
        let bullet = &mut self.emitter_mut(document)?.bullet;
        Some((
            bullet.sprite.as_mut()?,
            if let Value::Constant(radius) = &mut bullet.radius { Some(radius) } else { None },
        ))
    }

    pub fn name_mut(self, document: &mut Document) -> Option<&mut String> {
        let fields = match self.target(document)?.node() {
            Node::Choice(entity) => entity.contents()?,
            other => other,
        };
        let Node::Record(record) = fields else {
            return None;
        };
        if let Node::Text(name) = record.get("name") { Some(name) } else { None }
    }

    /// The emitter or routine that a path within a pattern leads into, and how to speak of it.
    pub fn part_at(pattern: &Pattern, path: &[PathStep]) -> (Option<Self>, String) {
        let tree = pattern.tree();
        let mut found = None;
        for pair in path.chunks(2) {
            match *pair {
                [PathStep::Key("routines"), PathStep::Index(index)] => {
                    return (
                        Some(Self::Routine(None, index)),
                        format!("routine \"{}\"", pattern.routines[index].name),
                    );
                }
                [PathStep::Key("fields"), PathStep::Index(index)] => {
                    return (
                        Some(Self::Field(None, index)),
                        format!("field \"{}\"", pattern.fields[index].name),
                    );
                }
                [PathStep::Key("emitters" | "children"), PathStep::Index(place)] => {
                    found = tree
                        .iter()
                        .position(|branch| (branch.parent, branch.place) == (found, place));
                }
                _ => break,
            }
        }
        let title = found.map_or("the pattern".to_owned(), |number| {
            format!("emitter \"{}\"", tree[number].emitter.name)
        });
        (found.map(|number| Self::Emitter(None, number)), title)
    }

    /// Moves a layer, or an emitter among its siblings, down the outline or up, and returns where it is then.
    pub fn shift(self, places: isize, document: &mut Document) -> Option<Self> {
        if let (Self::Layer(index), Some(map)) = (self, document.map_mut()) {
            let goal = index.saturating_add_signed(-places).min(map.layers.len() - 1);
            let moved = map.layers.remove(index);
            map.layers.insert(goal, moved);
            return Some(Self::Layer(goal));
        }
        self.among_siblings(document, |siblings, place| {
            let goal = place.saturating_add_signed(places).min(siblings.len() - 1);
            let moved = siblings.remove(place);
            siblings.insert(goal, moved);
            Some(goal)
        })
    }

    /// `change` gets the emitter's place among its siblings, and returns the place to select.
    fn among_siblings(
        self,
        document: &mut Document,
        change: impl FnOnce(&mut Vec<Emitter>, usize) -> Option<usize>,
    ) -> Option<Self> {
        let Self::Emitter(slot, number) = self else {
            return None;
        };
        let pattern = document.pattern_mut(slot)?;
        let Branch { parent, place, .. } = *pattern.tree().get(number)?;
        let chosen = pattern.rearrange(parent, |siblings| change(siblings, place));
        Some(chosen.or(parent).map_or(Self::Pattern(slot), |number| Self::Emitter(slot, number)))
    }

    pub fn can_duplicate(self) -> bool {
        matches!(
            self,
            Self::Entity(_)
                | Self::EnemyType(_)
                | Self::Layer(_)
                | Self::Emitter(..)
                | Self::Routine(..)
                | Self::Field(..)
        )
    }

    pub fn can_delete(self) -> bool {
        self.can_duplicate() || matches!(self, Self::Pattern(Some(_)) | Self::Tileset(_))
    }

    /// Returns the copy. Entities are copied in groups, by the tab.
    pub fn duplicate(self, document: &mut Document) -> Option<Self> {
        match self {
            Self::EnemyType(index) => {
                let types = &mut document.map_mut()?.enemy_types;
                let name =
                    unused_name(&types[index].name, types.iter().map(|kind| kind.name.as_str()));
                types.push(EnemyType { name, ..types[index].clone() });
                Some(Self::EnemyType(types.len() - 1))
            }
            Self::Layer(index) => {
                let map = document.map_mut()?;
                Some(add_layer(map.layers[index].clone(), index + 1, map))
            }
            Self::Emitter(..) => self.among_siblings(document, |siblings, place| {
                let name = unused_name(
                    &siblings[place].name,
                    siblings.iter().map(|sibling| sibling.name.as_str()),
                );
                siblings.insert(place + 1, Emitter { key: None, name, ..siblings[place].clone() });
                Some(place + 1)
            }),
            Self::Field(slot, index) => {
                let pattern = document.pattern_mut(slot)?;
                Some(Self::Field(slot, add_field(pattern.fields.get(index)?.clone(), pattern)))
            }
            Self::Routine(slot, index) => {
                let pattern = document.pattern_mut(slot)?;
                Some(Self::Routine(
                    slot,
                    add_routine(pattern.routines.get(index)?.clone(), pattern),
                ))
            }
            _ => None,
        }
    }

    /// Returns what to select next.
    pub fn delete(self, document: &mut Document) -> Option<Self> {
        match self {
            Self::EnemyType(index) => {
                let map = document.map_mut()?;
                let name = map.enemy_types.remove(index).name;
                let is_shared = map.enemy_types.iter().any(|kind| kind.name == name);
                map.entities.retain(|entity| {
                    is_shared || entity.enemy().is_none_or(|enemy| enemy.kind != name)
                });
                Some(Self::Map)
            }
            Self::Layer(index) => {
                let map = document.map_mut()?;
                map.layers.remove(index);
                Some(if map.layers.is_empty() {
                    Self::Map
                } else {
                    Self::Layer(index.saturating_sub(1))
                })
            }
            Self::Tileset(index) => {
                let map = document.map_mut()?;
                let name = map.tilesets.remove(index).name;
                for layer in &mut map.layers {
                    layer.dressed_by.take_if(|dresser| *dresser == name);
                    layer.tiles.0 = layer.tiles.0.mapped(|tile| {
                        tile.moved_to(
                            tile.tileset()
                                .filter(|&own| own != index)
                                .map(|own| own - usize::from(own > index)),
                        )
                    });
                }
                Some(Self::Map)
            }
            Self::Emitter(..) => self.among_siblings(document, |siblings, place| {
                siblings.remove(place);
                Some(place.min(siblings.len().checked_sub(1)?))
            }),
            Self::Routine(slot, index) => {
                document.pattern_mut(slot)?.routines.remove(index);
                Some(Self::Pattern(slot))
            }
            Self::Field(slot, index) => {
                document.pattern_mut(slot)?.fields.remove(index);
                Some(Self::Pattern(slot))
            }
            Self::Pattern(Some(index)) => {
                let map = document.map_mut()?;
                let removed = map.patterns.remove(index);
                map.relink(|link| (*link.0 == removed.key).then(Link::default));
                Some(Self::Map)
            }
            _ => None,
        }
    }
}
