//! Giving patterns to a map's enemies and player.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::examples;
use super::selection::Selection;
use crate::file::Document;
use crate::map::{Entity, Map, PatternLink};
use crate::pattern::Pattern;

/// A pattern in another tab. Maps play it as it stands there, saved or not.
#[derive(Clone, Debug)]
pub struct OpenPattern {
    pub title: String,
    pub path: Option<PathBuf>,
    pub document: Arc<Document>,
}

/// A pattern that could be given to an enemy.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// A file, a pattern already in the map, or none.
    Link(PatternLink),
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

    pub fn link_from(&self, map: &mut Map) -> PatternLink {
        match self {
            Self::Link(link) => link.clone(),
            Self::Copy { key, pattern } => map.embed(key, Pattern::clone(pattern)),
        }
    }

    /// Makes it the selected enemy's pattern, or the player's weapon.
    pub fn give_to(&self, selection: Selection, map: &mut Map) {
        let link = self.link_from(map);
        let holder = match selection {
            Selection::Player => &mut map.player.weapon,
            Selection::Entity(index)
                if let Some(Entity::Enemy(enemy)) = map.entities.get_mut(index) =>
            {
                &mut enemy.pattern
            }
            _ => return,
        };
        let replaced = std::mem::replace(holder, link);
        // Trying examples one after another should not leave a copy of each behind.
        if !map.links().any(|(link, _)| *link == replaced) {
            let is_example = |pattern: &Pattern| {
                examples::patterns().any(|example| example.document.pattern(None) == Some(pattern))
            };
            map.patterns.retain(|kept| kept.key != *replaced.0 || !is_example(&kept.pattern));
        }
    }
}

pub fn title_of(link: &PatternLink) -> &str {
    Path::new(&*link.0).file_name().and_then(|name| name.to_str()).unwrap_or("None")
}

/// Everything that can be chosen without a file dialog, in titled groups.
pub fn offers(map: &Map, open: &[OpenPattern]) -> [(&'static str, Vec<Offer>); 3] {
    let embedded = map.patterns.iter().map(|kept| PatternLink(kept.key.as_str().into()));
    let known: std::collections::BTreeSet<PatternLink> =
        embedded.chain(map.links().map(|(link, _)| link.clone())).collect();
    let in_tabs = open.iter().filter_map(|tab| match &tab.path {
        Some(path) => {
            Some(PatternLink::to_file(path)).filter(|link| !known.contains(link)).map(Offer::Link)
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
