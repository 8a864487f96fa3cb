//! The document: a pattern, a map or a project, with the links and names that tie its parts together.

#[cfg(feature = "editor")]
mod anonymous;
mod bind;
mod filling;
mod links;
mod names;
mod project;
#[cfg(feature = "editor")]
mod rename;
#[cfg(feature = "editor")]
mod resolve;
mod room_totals;
#[cfg(all(test, feature = "editor"))]
mod tests;
#[cfg(feature = "cli")]
mod unfilling;

#[cfg(feature = "editor")]
pub use anonymous::anonymous;
pub use bind::*;
pub use filling::*;
pub use links::*;
pub use names::Names;
pub use project::*;
#[cfg(feature = "editor")]
pub use rename::{rename, rename_tag_everywhere};
pub use room_totals::RoomTotals;
use std::path::Path;
#[cfg(feature = "cli")]
pub use unfilling::*;

use serde::{Deserialize, Serialize};

use crate::map::Map;
use crate::pattern::{Emitter, Pattern};
use crate::schema::{Node, NodeMut, PathStep, Reflect, ValidationError, validate};
#[cfg(feature = "cli")]
use crate::{collision::tiles::Cell, schema::Version};

/// What a file holds. An export is a document that links to no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Document {
    Pattern(Box<Pattern>),
    Map(Box<Map>),
    Project(Box<Project>),
}

/// Which pattern of a document is meant: `None` for the document itself, or the index of one that
/// a map embeds.
#[cfg(feature = "editor")]
pub type PatternSlot = Option<usize>;

impl Reflect for Document {
    fn node(&self) -> Node<'_> {
        match self {
            Self::Pattern(pattern) => pattern.node(),
            Self::Map(map) => map.node(),
            Self::Project(project) => project.node(),
        }
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        match self {
            Self::Pattern(pattern) => pattern.node_mut(),
            Self::Map(map) => map.node_mut(),
            Self::Project(project) => project.node_mut(),
        }
    }
}

impl Document {
    /// What the designer has called it.
    #[cfg(feature = "editor")]
    pub fn name(&self) -> &str {
        match self {
            Self::Pattern(pattern) => &pattern.name,
            Self::Map(map) => &map.name,
            Self::Project(project) => &project.name,
        }
    }

    /// Finds the first mistake that keeps it from being played, or from being read again once saved.
    pub fn validate(&self) -> Result<(), ValidationError> {
        validate(self)?;
        match self {
            Self::Pattern(pattern) => check_emitter_count(pattern),
            Self::Map(map) => check_map(map),
            Self::Project(project) => check_project(project),
        }
    }

    /// The lowest version of the file format that has all that it uses.
    #[cfg(feature = "cli")]
    pub fn version(&self) -> Version {
        match self {
            Self::Project(_) => Version::SECOND,
            Self::Map(map) if map.cells.has_any(Cell::is_shallow) => Version::SECOND,
            _ => Version::needed_by(self.node()),
        }
    }

    /// Returns it as a file has it: with the version that it needs, and each embedded pattern with its own.
    #[cfg(feature = "cli")]
    pub fn with_versions(&self) -> std::borrow::Cow<'_, Self> {
        let mut stamped = std::borrow::Cow::Borrowed(self);
        let version = self.version();
        if version == Version::FIRST {
            return stamped;
        }
        match stamped.to_mut() {
            Self::Pattern(pattern) => pattern.version = version,
            Self::Project(project) => project.version = version,
            Self::Map(map) => {
                map.version = version;
                for embedded in &mut map.patterns {
                    embedded.pattern.version = Version::needed_by(embedded.pattern.node());
                }
            }
        }
        stamped
    }

    /// The project that it is, if it is one.
    #[cfg(feature = "cli")]
    pub fn project(&self) -> Option<&Project> {
        if let Self::Project(project) = self { Some(project) } else { None }
    }

    #[cfg(feature = "cli")]
    pub fn project_mut(&mut self) -> Option<&mut Project> {
        if let Self::Project(project) = self { Some(project) } else { None }
    }

    /// The file of the project that it is a part of, if it is.
    pub fn project_file(&self) -> Option<&Path> {
        match self {
            Self::Pattern(pattern) => pattern.project.file(),
            Self::Map(map) => map.project.file(),
            Self::Project(_) => None,
        }
    }

    /// Makes a map or a pattern a part of the project in this file.
    #[cfg(feature = "editor")]
    pub fn set_project_file(&mut self, file: &Path) {
        match self {
            Self::Pattern(pattern) => pattern.project = crate::map::Link::to_file(file),
            Self::Map(map) => map.project = crate::map::Link::to_file(file),
            Self::Project(_) => {}
        }
    }

    /// Gives a room or a pattern what this project shares.
    pub fn fill(&mut self, project: &Project) {
        match self {
            Self::Pattern(pattern) => fill_pattern(pattern, project),
            Self::Map(map) => fill_map(map, project),
            Self::Project(_) => {}
        }
    }

    /// The map that it is, if it is one.
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) | Self::Project(_) => None,
        }
    }

    #[cfg(feature = "editor")]
    pub fn map_mut(&mut self) -> Option<&mut Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) | Self::Project(_) => None,
        }
    }

    /// The pattern in this slot, if it has one there.
    #[cfg(feature = "editor")]
    pub fn pattern(&self, slot: PatternSlot) -> Option<&Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (Self::Map(map), Some(index)) => Some(&map.patterns.get(index)?.pattern),
            _ => None,
        }
    }

    #[cfg(feature = "editor")]
    pub fn pattern_mut(&mut self, slot: PatternSlot) -> Option<&mut Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (Self::Map(map), Some(index)) => Some(&mut map.patterns.get_mut(index)?.pattern),
            _ => None,
        }
    }
}

fn check_map(map: &Map) -> Result<(), ValidationError> {
    map.validate_whole()?;
    for embedded in &map.patterns {
        check_emitter_count(&embedded.pattern)?;
    }
    Ok(())
}

fn check_project(project: &Project) -> Result<(), ValidationError> {
    use PathStep::{Index, Key};
    project::check_copies(project)
        .map_err(|cause| ValidationError { path: vec![Key("rooms")], cause })?;
    check_map(&project.as_map())?;
    let pattern_keys =
        project.patterns.iter().enumerate().map(|(index, held)| ("patterns", index, &held.key));
    let image_keys =
        project.images.iter().enumerate().map(|(index, held)| ("images", index, &held.key));
    if let Some((list, index, key)) = pattern_keys.chain(image_keys).find(|(.., key)| !is_bare(key))
    {
        let cause =
            format!("a room would take the key {key:?} for a file: leave out its dots and slashes");
        return Err(ValidationError { path: vec![Key(list), Index(index), Key("key")], cause });
    }
    for (index, room) in project.rooms.iter().enumerate() {
        if let Some(map) = &room.map.0
            && let Err(mut error) = validate(&**map).and_then(|()| check_map(map))
        {
            error.path.splice(..0, [Key("rooms"), Index(index), Key("map")]);
            return Err(error);
        }
    }
    Ok(())
}

/// Checks the limit on all of a pattern's emitters together, children included.
fn check_emitter_count(pattern: &Pattern) -> Result<(), ValidationError> {
    let count: usize = pattern.emitters.iter().map(Emitter::family_size).sum();
    if count <= Pattern::MAX_EMITTERS as usize {
        return Ok(());
    }
    let cause =
        format!("a pattern has {count} emitters, and the limit is {}", Pattern::MAX_EMITTERS);
    Err(ValidationError { path: Vec::new(), cause })
}
