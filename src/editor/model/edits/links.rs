//! Giving patterns and images to the parts of a document that link to them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lists::set_field;
use super::templates::Template;
use super::terrains::add_terrain;
use super::tilesets::{add_image_layer, add_tileset};
use crate::document::{Document, detach_pattern, links, relink, strip_pattern};
use crate::editor::model::{Draft, Item, Store};
use crate::editor::support::examples;
use crate::level::Level;
use crate::map::{Link, Map, Tileset};
use crate::math::IVec2;
use crate::pattern::Pattern;
use crate::schema::{Leaf, NameKind, Node, NodePath, PathStep, Reflect, unused_name};

/// The most frames that a sprite may have.
const MAX_SPRITE_FRAMES: i32 = 1024;

/// A pattern that is open in a tab of its own.
#[derive(Clone, Debug)]
pub struct OpenPattern {
    title: String,
    path: Option<PathBuf>,
    document: Arc<Document>,
}

pub fn open_patterns(store: &Store) -> Vec<OpenPattern> {
    let patterns = store.documents().filter(|open| open.document().pattern(None).is_some());
    patterns
        .map(|open| OpenPattern {
            title: open.title(),
            path: open.disk.path.clone(),
            document: open.document().clone(),
        })
        .collect()
}

/// A link of the selected items, by its path within each.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkField {
    pub items: Vec<Item>,
    pub path: NodePath,
}

/// What a pattern file or an image file is being chosen for.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkTarget {
    Field(LinkField),
    /// To stand in for a file that is missing.
    Missing(Link),
    NewTileset,
    /// The sheet of a new tileset, for a new terrain.
    NewTerrain,
    NewImageLayer,
}

/// A file that has been chosen, and found to be usable.
#[derive(Clone, Debug)]
pub struct ChosenFile {
    pub path: PathBuf,
    /// Its size in pixels, if it is an image.
    pub image_size: Option<IVec2>,
}

impl LinkTarget {
    pub fn undo_label(&self) -> &'static str {
        match self {
            Self::Field(_) => "Choose a file",
            Self::Missing(_) => "Locate a file",
            Self::NewTileset => "Add a tileset",
            Self::NewTerrain => "Add a terrain",
            Self::NewImageLayer => "Add an image layer",
        }
    }

    pub fn link_to(&self, file: &ChosenFile, draft: &mut Draft<'_>) {
        let link = Link::to_file(&file.path);
        match (self, file.image_size) {
            (Self::Field(field), Some(size)) => set_image(draft, field, link, Some(size)),
            (Self::Field(field), None) => set_pattern(draft, field, &PatternChoice::Link(link)),
            (Self::Missing(missing), _) => locate(draft, missing, &file.path),
            (Self::NewImageLayer, size) => {
                let Some((map, size)) = draft.map_mut().zip(size) else { return };
                let index = add_image_layer(link, size, map);
                draft.select(Item::Layer(index));
            }
            (Self::NewTileset | Self::NewTerrain, _) => {
                let Some(map) = draft.map_mut() else { return };
                let name = link.stem().to_owned();
                let index = add_tileset(Tileset { name, image: link, ..Tileset::default() }, map);
                let item = if *self == Self::NewTerrain {
                    Item::Terrain(add_terrain(map))
                } else {
                    Item::Tileset(index)
                };
                draft.select(item);
            }
        }
    }
}

/// Gives a field an image. A sprite takes its first image for one frame, or if that is several times
/// as wide as high for a row of square ones.
pub fn set_image(document: &mut Document, field: &LinkField, link: Link, size: Option<IVec2>) {
    for &item in &field.items {
        if let Some(size) = size
            && let Some((sprite, _)) = item.sprite_mut(document)
            && sprite.image.is_none()
        {
            let frames =
                if size.x % size.y == 0 { (size.x / size.y).min(MAX_SPRITE_FRAMES) } else { 1 };
            sprite.frame_size = [(size.x / frames) as f32, size.y as f32];
            sprite.frames = frames as u32;
            let frame_size = sprite.frame_size;
            if let Item::EntityType(index) = item
                && let Some(map) = document.map_mut()
            {
                map.entity_types[index].size = frame_size;
            }
        }
        set_field(document, item, &field.path, Leaf::Link(link.clone()));
    }
}

/// Gives a field a file that only the game reads, or none.
pub fn set_file(document: &mut Document, field: &LinkField, link: &Link) {
    for &item in &field.items {
        set_field(document, item, &field.path, Leaf::Link(link.clone()));
    }
}

/// Gives a phase or the player a pattern.
pub fn set_pattern(document: &mut Document, field: &LinkField, choice: &PatternChoice) {
    for &item in &field.items {
        set_pattern_of(document, item, &field.path, choice);
    }
}

/// Gives a phase or the player a pattern of its own, and selects that. An enemy's starts empty.
pub fn set_new_pattern(draft: &mut Draft<'_>, field: &LinkField) {
    let Some(map) = draft.map_mut() else { return };
    let (name, template) = match field.items[..] {
        [Item::EnemyType(index)] => (map.enemy_types[index].name.as_str(), Template::Pattern),
        _ => ("weapon", Template::Weapon),
    };
    // A key has no dot or slash, by which links to files are told from it.
    let name = name.replace(['.', '/', '\\'], " ");
    let key = unused_name(&name, map.patterns.iter().map(|embedded| embedded.key.as_str()));
    let link = map.embed(&key, template.document().pattern(None).cloned().unwrap_or_default());
    set_pattern(draft, field, &PatternChoice::Link(link.clone()));
    if let Some(index) = draft.map().zip(link.key()).and_then(|(map, key)| map.embedded_index(key))
    {
        draft.select(Item::Pattern(Some(index)));
    }
}

fn set_pattern_of(document: &mut Document, item: Item, field: &[PathStep], choice: &PatternChoice) {
    let old = item.path(document).and_then(|path| document.node().at(&path)?.at(field));
    let Some(Node::Link(old)) = old else { return };
    let old = old.clone();
    let Some(map) = document.map_mut() else { return };
    let link = choice.link_from(map);
    set_field(document, item, field, Leaf::Link(link));

    // Trying examples one after another should not leave a copy of each behind.
    let is_still_used =
        links(document).iter().any(|used| used.kind == NameKind::Pattern && used.link == old);
    if !is_still_used && let Some(map) = document.map_mut() {
        map.patterns
            .retain(|embedded| old.key() != Some(&embedded.key) || !is_example(&embedded.pattern));
    }
}

fn is_example(pattern: &Pattern) -> bool {
    let own = without_shared_styles(pattern);
    examples::patterns().any(|example| example.document.pattern(None) == Some(&own))
}

/// A pattern as it was copied into a map, before the project's styles were added to it.
fn without_shared_styles(pattern: &Pattern) -> Pattern {
    let mut own = pattern.clone();
    strip_pattern(&mut own);
    own
}

/// Points the links to a missing file at `found`. Files that went missing together have most likely
/// moved together, so the others are looked for beside it.
pub fn locate(document: &mut Document, missing: &Link, found: &Path) {
    let mut replacements = BTreeMap::from([(missing.clone(), Some(Link::to_file(found)))]);
    relink(document, |used| {
        let replacement = replacements.entry(used.link.clone()).or_insert_with(|| {
            let lost = used.link.file()?;
            let beside = found.with_file_name(lost.file_name()?);
            (!lost.exists() && beside.is_file()).then(|| Link::to_file(&beside))
        });
        replacement.clone()
    });
}

/// A pattern that could be given to an enemy or the player.
#[derive(Clone, Debug, PartialEq)]
pub enum PatternChoice {
    /// A file, a pattern already in the map, or none.
    Link(Link),
    /// An example or an untitled tab has no file to link to, so the map keeps a copy.
    Copy { key: String, pattern: Box<Pattern> },
}

impl PatternChoice {
    pub fn copy_of(key: &str, document: &Document) -> Option<Self> {
        let mut pattern = Box::new(document.pattern(None)?.clone());
        detach_pattern(&mut pattern);
        Some(Self::Copy { key: key.to_lowercase(), pattern })
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Link(link) => title_of(link),
            Self::Copy { key, .. } => key,
        }
    }

    /// The link by which `map` reaches it, after embedding it if it is a copy.
    pub fn link_from(&self, map: &mut Map) -> Link {
        match self {
            Self::Link(link) => link.clone(),
            Self::Copy { key, pattern }
                if map.embedded_pattern(key).map(without_shared_styles).as_ref()
                    == Some(pattern) =>
            {
                Link::to_key(key)
            }
            Self::Copy { key, pattern } => map.embed(key, Pattern::clone(pattern)),
        }
    }
}

/// What lists call a link: its key, or its file's name.
pub fn title_of(link: &Link) -> &str {
    Path::new(link.as_str()).file_name().and_then(|name| name.to_str()).unwrap_or("None")
}

/// The links to patterns that a level's map uses, whether or not they can be read.
pub fn pattern_links_in_use(level: &Level) -> BTreeSet<Link> {
    let found = level.patterns().iter().map(|(link, _)| link);
    found.chain(level.broken_links().iter().map(|broken| &broken.link)).cloned().collect()
}

/// Every pattern that can be chosen without a file dialog, in titled groups.
pub fn pattern_choices(
    level: &Level,
    open: &[OpenPattern],
) -> [(&'static str, Vec<PatternChoice>); 3] {
    let mut known = pattern_links_in_use(level);
    known.extend(level.map().patterns.iter().map(|embedded| Link::to_key(&embedded.key)));
    let mut in_tabs = Vec::new();
    for pattern in open {
        match pattern.path.as_deref().map(Link::to_file) {
            Some(link) if known.contains(&link) => {}
            Some(link) => in_tabs.push(PatternChoice::Link(link)),
            None if pattern.document.pattern(None).is_some_and(is_example) => {}
            None => in_tabs.extend(PatternChoice::copy_of(&pattern.title, &pattern.document)),
        }
    }
    let examples = examples::patterns()
        .filter_map(|example| PatternChoice::copy_of(example.key, &example.document));
    [
        ("In this map", known.into_iter().map(PatternChoice::Link).collect()),
        ("Open files", in_tabs),
        ("Examples", examples.collect()),
    ]
}
