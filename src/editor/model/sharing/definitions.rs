//! The things that a project can share, found by kind and name.

use crate::document::Document;
use crate::map::{Map, renumber};
use crate::schema::PathStep::Index;
use crate::schema::{
    Change, Leaf, Mention, NameKind, Node, NodePath, PathStep, Reference, Reflect, references,
};

const SHARED: PathStep = PathStep::Key("shared");

/// The kind and the name of a thing.
pub type Key = (NameKind, String);

/// Where a document has a thing that could be shared.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub key: Key,
    /// The path of its name.
    pub name_path: NodePath,
    pub is_shared: bool,
}

impl Definition {
    /// Lists those of a document. A map has a shared style once for each of its patterns.
    pub fn all_in(document: &Document) -> Vec<Self> {
        references(document).iter().filter_map(|reference| Self::at(reference, document)).collect()
    }

    fn at(reference: &Reference<'_>, document: &Document) -> Option<Self> {
        let Mention::Definition(kind, name) = reference.mention else { return None };
        // A pattern's images are its own.
        if kind == NameKind::Image
            && (reference.owner.pattern.is_some() || document.pattern(None).is_some())
        {
            return None;
        }
        let (_, entry_path) = reference.path.split_last()?;
        Self::of_entry(document, entry_path, kind, name, &reference.path)
    }

    fn of_entry(
        document: &Document,
        entry_path: &[PathStep],
        kind: NameKind,
        name: &str,
        name_path: &[PathStep],
    ) -> Option<Self> {
        let Node::Flag(&is_shared) = document.node().at(entry_path)?.at(&[SHARED])? else {
            return None;
        };
        Some(Self { key: (kind, name.to_owned()), name_path: name_path.to_vec(), is_shared })
    }

    /// The one whose entry in its list has this path, if that is one.
    pub fn with_path(document: &Document, entry_path: &[PathStep]) -> Option<Self> {
        let Node::Record(record) = document.node().at(entry_path)? else { return None };
        let field = record.fields().iter().find(|field| field.defines.is_some())?;
        let name_path = [entry_path, &[PathStep::Key(field.key)]].concat();
        let Node::Text(name) = document.node().at(&name_path)? else { return None };
        Self::of_entry(document, entry_path, field.defines?, name, &name_path)
    }

    /// The path of its entry in its list.
    pub fn path(&self) -> &[PathStep] {
        &self.name_path[..self.name_path.len() - 1]
    }

    pub fn set_shared(&self, document: &mut Document, is_shared: bool) {
        Change::Set(Leaf::Flag(is_shared)).apply(document, &[self.path(), &[SHARED]].concat());
    }

    /// The paths of the places that name it.
    pub fn uses_in(&self, document: &Document) -> Vec<NodePath> {
        let (kind, name) = &self.key;
        // A style is seen only within its pattern.
        let scope =
            if *kind == NameKind::Style { &self.path()[..self.path().len() - 2] } else { &[] };
        let is_use = |reference: &Reference<'_>| match reference.mention {
            Mention::Use(used_kind, used) => used_kind == *kind && used == name,
            Mention::Link(used_kind, link) => {
                used_kind == *kind && link.key() == Some(name) && reference.owner.pattern.is_none()
            }
            Mention::Expression(formula) => {
                *kind == NameKind::Flag
                    && reference.owner.pattern.is_none()
                    && formula.names().any(|used| used == name)
            }
            Mention::Definition(..) => false,
        };
        let found = references(document)
            .into_iter()
            .filter(|reference| is_use(reference) && reference.path.starts_with(scope));
        let mut paths: Vec<NodePath> = found.map(|reference| reference.path).collect();
        if let Some(map) = document.map()
            && let [.., Index(index)] = self.path()
        {
            paths.extend(uses_by_number(map, *kind, *index));
        }
        paths
    }
}

/// The paths of the layers and terrains that have tiles of a tileset, or cells of a terrain.
fn uses_by_number(map: &Map, kind: NameKind, index: usize) -> Vec<NodePath> {
    let mut paths = Vec::new();
    let used = match kind {
        NameKind::Tileset => renumber::used_tilesets,
        NameKind::Terrain => renumber::used_terrains,
        _ => return paths,
    };
    let mut add_if_used = |list: &'static str, place: usize, part: Map| {
        if used(&part).contains(&index) {
            paths.push(vec![PathStep::Key(list), Index(place)]);
        }
    };
    for (place, layer) in map.layers.iter().enumerate() {
        add_if_used("layers", place, Map { layers: vec![layer.clone()], ..Map::default() });
    }
    for (place, terrain) in map.terrains.iter().enumerate() {
        add_if_used("terrains", place, Map { terrains: vec![terrain.clone()], ..Map::default() });
    }
    for (place, stamp) in map.stamps.iter().enumerate() {
        add_if_used("stamps", place, Map { stamps: vec![stamp.clone()], ..Map::default() });
    }
    paths
}
