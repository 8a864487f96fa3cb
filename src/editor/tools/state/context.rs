//! What a tool may touch.

use super::{Tool, Toolbox};
use crate::draw::FrameSnapshot;
use crate::editor::model::Editing;
use crate::editor::model::edits::surface::SurfaceGrid;
use crate::editor::preview::{LiveLevel, Preview, lookup};
use crate::level::Level;
use crate::map::Map;
use crate::math::Vec2;
use crate::scene::Pictures;
use crate::sim::World;

/// A tool edits the document, keeps its own state in the toolbox and may steer the preview. It only
/// looks at the level and the simulation.
pub struct ToolContext<'a> {
    pub editing: Editing<'a>,
    pub toolbox: &'a mut Toolbox,
    pub preview: &'a mut Preview,
    pub live: &'a LiveLevel,
}

impl ToolContext<'_> {
    pub fn level(&self) -> &Level {
        &self.live.level
    }

    /// The simulation at the playhead.
    pub fn world(&self) -> &World {
        &self.preview.snapshot.world
    }

    /// Whether the canvas shows a project's rooms laid out, rather than one of them.
    pub fn shows_world_view(&self) -> bool {
        self.editing.document().project().is_some()
            && !self.toolbox.shows_game
            && self.preview.control.is_none()
    }

    /// Whether the canvas shows a room that this tab cannot edit. It follows the player there unless
    /// the designer has a tool in hand for the tab's own room.
    pub fn is_only_watching(&self) -> bool {
        let is_idle = self.preview.control.is_some()
            || (self.toolbox.tool == Tool::Select && self.toolbox.gesture.is_none());
        self.editing.document().project().is_some() || (self.preview.elsewhere.is_some() && is_idle)
    }

    /// The picture that the canvas shows, unless that is the world view.
    pub fn shown_snapshot(&self) -> &FrameSnapshot {
        if self.is_only_watching() { self.preview.played() } else { &self.preview.snapshot }
    }

    /// The decoded sprite sheets of the simulation's level.
    pub fn pictures(&self) -> Pictures<'_> {
        Pictures::of(&self.world().level, &self.live.art)
    }

    /// The map whose entities the canvas shows. For a pattern, that is its arena.
    pub fn shown_map(&self) -> &Map {
        lookup::shown_map(self.editing.document(), self.level())
    }

    /// The grid of the surface that the tools paint on, if the document is a map.
    pub fn grid(&self) -> Option<SurfaceGrid> {
        Some(self.toolbox.surface.grid_seen_from(self.editing.map()?, self.world().viewpoint()))
    }

    /// Rounds to half a cell if snapping is on, and otherwise to whole pixels, which keep files tidy.
    pub fn snapped(&self, point: Vec2) -> Vec2 {
        if self.toolbox.snaps { self.on_grid(point) } else { rounded(point, Vec2::ONE) }
    }

    /// Rounds to half a cell, which reaches both the middles and the edges of cells. The corners of
    /// blocks always do, so that a door leaves no slit.
    pub fn on_grid(&self, point: Vec2) -> Vec2 {
        let step = self.editing.map().map_or(Vec2::ONE, |map| Vec2::from(map.cell_size) / 2.0);
        rounded(point, step)
    }
}

fn rounded(point: Vec2, step: Vec2) -> Vec2 {
    // Adding zero turns -0 into 0.
    (point / step).round() * step + Vec2::ZERO
}
