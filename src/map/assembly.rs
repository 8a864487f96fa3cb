//! All the parts of an enemy type in one list, since a part may have parts of its own.

use std::collections::BTreeMap;

use super::{EnemyType, Map, Part};
use crate::math::{Vec2, vec2};

/// The parts of one enemy type, each after its parent.
#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub parts: Vec<FittedPart>,
    /// The index of the type's own part in which the list was first cut short, and why.
    pub fault: Option<(usize, AssemblyFault)>,
}

/// Why a part is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssemblyFault {
    /// The type with this index would carry itself.
    OwnParent(usize),
    TooMany,
}

/// A part in its place.
#[derive(Clone, Debug)]
pub struct FittedPart {
    pub spec: Part,
    /// An index into the map's enemy types.
    pub kind: Option<usize>,
    /// The seed of its random numbers.
    pub key: u32,
    /// An index into the list, or `None` if the enemy itself carries it.
    pub parent: Option<usize>,
    /// Its centre from its parent's, in an enemy that is not mirrored.
    pub offset: Vec2,
    /// 1, or -1 if it is a mirror image in such an enemy.
    pub handedness: f32,
}

impl Assembly {
    /// Lists the parts of each of a map's enemy types.
    pub fn of_each_type(map: &Map) -> Vec<Self> {
        let indices = map.type_indices();
        let assemble = |root: usize| {
            let mut assembler = Assembler { map, indices: &indices, root, parts: Vec::new() };
            let mut fault = None;
            for (place, part) in map.enemy_types[root].parts.iter().enumerate() {
                if let Err(cause) = assembler.add(part, place, None) {
                    fault.get_or_insert((place, cause));
                }
            }
            Self { parts: assembler.parts, fault }
        };
        (0..map.enemy_types.len()).map(assemble).collect()
    }
}

struct Assembler<'a> {
    map: &'a Map,
    indices: &'a BTreeMap<&'a str, usize>,
    /// The index of the type whose parts are being listed.
    root: usize,
    parts: Vec<FittedPart>,
}

impl Assembler<'_> {
    /// Adds a part and then its own parts, as far as the first that cannot be.
    fn add(
        &mut self,
        spec: &Part,
        place: usize,
        parent: Option<usize>,
    ) -> Result<(), AssemblyFault> {
        let kind = self.indices.get(spec.kind.as_str()).copied();
        let mut ancestors = std::iter::successors(parent, |&index| self.parts[index].parent);
        if let Some(own) = kind
            && (own == self.root || ancestors.any(|index| self.parts[index].kind == kind))
        {
            return Err(AssemblyFault::OwnParent(own));
        }
        let index = self.parts.len();
        if index == EnemyType::MAX_PARTS as usize {
            return Err(AssemblyFault::TooMany);
        }
        let outer = parent.map_or(1.0, |parent| self.parts[parent].handedness);
        self.parts.push(FittedPart {
            spec: spec.clone(),
            kind,
            key: spec.key_at(place),
            parent,
            offset: Vec2::from(spec.offset) * vec2(outer, 1.0),
            handedness: if spec.mirrored { -outer } else { outer },
        });
        for (place, inner) in self.map.enemy_type(kind).parts.iter().enumerate() {
            self.add(inner, place, Some(index))?;
        }
        Ok(())
    }
}
