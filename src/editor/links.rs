//! Giving patterns and images to the parts of a map that hold them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::examples;
use super::selection::Selection;
use super::tab::Tab;
use super::tilesets::add_tileset;
use crate::document::Document;
use crate::file::image_size;
use crate::map::{Link, Map, Tileset};
use crate::pattern::Pattern;

/// A pattern in another tab. Maps play it as it stands there, saved or not.
#[derive(Clone, Debug)]
pub struct OpenPattern {
    pub title: String,
    pub path: Option<PathBuf>,
    pub document: Arc<Document>,
}

/// A part of a map that has a link, and for an enemy type which phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holder(pub Selection, pub usize);

impl Holder {
    fn link_in(self, map: &mut Map) -> Option<&mut Link> {
        Some(match self.0 {
            Selection::Player => &mut map.player.weapon,
            Selection::EnemyType(index) => {
                &mut map.enemy_types.get_mut(index)?.phases.get_mut(self.1)?.pattern
            }
            Selection::Tileset(index) => &mut map.tilesets.get_mut(index)?.image,
            Selection::Tile(index, place) => {
                &mut map.tilesets.get_mut(index)?.info_mut(place.into()).image
            }
            _ => return None,
        })
    }
}

/// What a pattern or image file is being chosen for.
#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    For(Holder),
    /// To stand in for a missing one.
    Instead(Link),
    NewTileset,
    /// For the sprite of an emitter or an enemy type.
    Sprite(Selection),
}

impl Tab {
    pub fn give(&mut self, offer: &Offer, holder: Holder) {
        self.edit("Choose a link", |document| {
            offer.give_to(holder, document.map_mut()?);
            None
        });
    }

    /// A new file is taken for one frame, or if it is several times as wide as high for a row of square ones.
    pub fn give_sheet(&mut self, owner: Selection, link: Link) {
        self.edit("Choose an image", |document| {
            let (sprite, _) = owner.sprite_mut(document)?;
            if let Some(size) = image_size(&link).filter(|_| sprite.image.0.is_empty()) {
                let frames = if size.x % size.y == 0 { (size.x / size.y).min(1024) } else { 1 };
                sprite.frame_size = [(size.x / frames) as f32, size.y as f32];
                sprite.frames = frames as u32;
            }
            sprite.image = link;
            None
        });
    }

    /// Uses the file that a dialog was asking for.
    pub fn use_wanted(&mut self, path: &Path) {
        let link = Link::to_file(path);
        match self.wanted.take() {
            Some(Wanted::For(holder)) => self.give(&Offer::Link(link), holder),
            Some(Wanted::Sprite(owner)) => self.give_sheet(owner, link),
            Some(Wanted::NewTileset) => self.edit("Add a tileset", |document| {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                Some(Selection::Tileset(add_tileset(
                    Tileset { name, image: link, ..Tileset::default() },
                    document.map_mut()?,
                )))
            }),
            Some(Wanted::Instead(missing)) => {
                // Files that went missing together have most likely moved together.
                let beside = |lost: &Link| {
                    Some(path.with_file_name(title_of(lost)))
                        .filter(|found| found.is_file())
                        .map(|found| (lost.clone(), Link::to_file(&found)))
                };
                let mut found: BTreeMap<Link, Link> = self
                    .broken_links
                    .keys()
                    .chain(self.art.all_failures().map(|(link, _)| link))
                    .filter(|lost| !Path::new(&*lost.0).exists())
                    .filter_map(beside)
                    .collect();
                found.insert(missing, link);
                self.edit("Locate a file", |document| {
                    document
                        .patterns_mut()
                        .for_each(|pattern| pattern.relink_images(|lost| found.get(lost).cloned()));
                    document.map_mut()?.relink(|lost| found.get(lost).cloned());
                    document.map_mut()?.relink_images(|lost| found.get(lost).cloned());
                    None
                });
            }
            None => {}
        }
    }
}

/// A pattern that could be given to an enemy.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// A file, a pattern already in the map, or none.
    Link(Link),
    /// An example or an untitled tab has no file to link to, so the map keeps a copy.
    Copy { key: String, pattern: Box<Pattern> },
}

impl Offer {
    pub fn copy_of(key: &str, document: &Document) -> Option<Self> {
        Some(Self::Copy {
            key: key.to_lowercase(),
            pattern: Box::new(document.pattern(None)?.clone()),
        })
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Link(link) => title_of(link),
            Self::Copy { key, .. } => key,
        }
    }

    pub fn link_from(&self, map: &mut Map) -> Link {
        match self {
            Self::Link(link) => link.clone(),
            Self::Copy { key, pattern } => map.embed(key, Pattern::clone(pattern)),
        }
    }

    pub fn give_to(&self, holder: Holder, map: &mut Map) {
        let link = self.link_from(map);
        let Some(replaced) = holder.link_in(map).map(|held| std::mem::replace(held, link)) else {
            return;
        };
        // Trying examples one after another should not leave a copy of each behind.
        if !map.links().any(|(link, _)| *link == replaced) {
            let is_example = |pattern: &Pattern| {
                examples::patterns().any(|example| example.document.pattern(None) == Some(pattern))
            };
            map.patterns.retain(|kept| kept.key != *replaced.0 || !is_example(&kept.pattern));
        }
    }
}

pub fn title_of(link: &Link) -> &str {
    Path::new(&*link.0).file_name().and_then(|name| name.to_str()).unwrap_or("None")
}

/// Everything that can be chosen without a file dialog, in titled groups.
pub fn offers(map: &Map, open: &[OpenPattern]) -> [(&'static str, Vec<Offer>); 3] {
    let embedded = map.patterns.iter().map(|kept| Link(kept.key.as_str().into()));
    let known: std::collections::BTreeSet<Link> =
        embedded.chain(map.links().map(|(link, _)| link.clone())).collect();
    let in_tabs = open.iter().filter_map(|tab| match &tab.path {
        Some(path) => {
            Some(Link::to_file(path)).filter(|link| !known.contains(link)).map(Offer::Link)
        }
        None if examples::patterns().any(|example| example.document == *tab.document) => None,
        None => Offer::copy_of(&tab.title, &tab.document),
    });
    let in_tabs = in_tabs.collect();
    [
        ("In this map", known.into_iter().map(Offer::Link).collect()),
        ("Open tabs", in_tabs),
        (
            "Examples",
            examples::patterns()
                .filter_map(|example| Offer::copy_of(example.key, &example.document))
                .collect(),
        ),
    ]
}
