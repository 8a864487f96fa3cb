//! The designer's preferences, and the files that were open last time.

use std::path::{Path, PathBuf};

use crate::collision::broad::{BroadPhase, QuadtreeLimits};
use crate::draw::{Overlay, Overlays};

const MAX_RECENT_FILES: usize = 10;

/// What the editor remembers between launches. None of it goes into documents.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Settings {
    pub open_files: Vec<PathBuf>,
    pub active_file: Option<PathBuf>,
    /// The files that were opened or saved lately, the newest first.
    pub recent_files: Vec<PathBuf>,
    /// Whether the light theme is in use.
    pub is_light: bool,
    pub shows_grid: bool,
    /// Whether art that looks like ground is marked where it has no collision.
    pub shows_false_ground: bool,
    /// Whether the canvas is painted from the draw list that a game gets. Every launch starts without it.
    #[serde(skip)]
    pub draws_as_game: bool,
    pub shows_minimap: bool,
    pub overlays: Overlays,
    /// Whose contacts the overlays, the list of contacts and Pause on contact are about.
    pub watched: Watched,
    /// Whether a player who rests on a floor, or stays pressed against a wall, has a contact's marks.
    pub marks_resting: bool,
    pub broad_phase: BroadPhase,
    pub quadtree: QuadtreeLimits,
    pub drawer: Drawer,
    pub is_drawer_open: bool,
    pub is_outline_open: bool,
    pub is_inspector_open: bool,
    /// Whether every section of the inspector is unfolded, unless it has been folded by itself.
    pub unfolds_sections: bool,
    /// Whether all the panels are out of the way for now.
    #[serde(skip)]
    pub shows_canvas_alone: bool,
    /// Whether playing stops at each new contact. Every launch starts without it.
    #[serde(skip)]
    pub pauses_on_contact: bool,
}

/// The choices of the filter on contacts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Watched {
    Everything,
    Player,
    Selection,
}

/// The pages of the bottom panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Drawer {
    Timeline,
    Curves,
    Chart,
    Pipeline,
    Fairness,
    Problems,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            open_files: Vec::new(),
            active_file: None,
            recent_files: Vec::new(),
            is_light: false,
            shows_grid: true,
            shows_false_ground: false,
            draws_as_game: false,
            shows_minimap: true,
            overlays: [Overlay::Normals, Overlay::Penetration, Overlay::Paths]
                .into_iter()
                .collect(),
            broad_phase: BroadPhase::Quadtree,
            quadtree: QuadtreeLimits::default(),
            drawer: Drawer::Timeline,
            is_drawer_open: true,
            is_outline_open: true,
            is_inspector_open: true,
            unfolds_sections: false,
            shows_canvas_alone: false,
            watched: Watched::Everything,
            marks_resting: false,
            pauses_on_contact: false,
        }
    }
}

impl Settings {
    /// Puts a file first among the recent ones.
    pub fn remember(&mut self, path: &Path) {
        self.recent_files.retain(|recent| recent != path);
        self.recent_files.insert(0, path.to_owned());
        self.recent_files.truncate(MAX_RECENT_FILES);
    }
}
