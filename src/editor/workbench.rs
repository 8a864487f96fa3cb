//! The editor without a window, for benchmarks.

use std::path::Path;
use std::time::Duration;

use super::app::Editor;
use super::command::Command;
use super::settings::Settings;
use super::tools::{Pointer, Press, Stamp, Surface, Tool};
use crate::collision::tiles::Cell;
use crate::draw::Overlay;
use crate::map::Tile;
use crate::math::{IVec2, Vec2, ivec2};
use crate::value::constant;

const WINDOW: egui::Rect = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1920.0, 1080.0));

/// Not part of the API.
#[doc(hidden)]
pub struct Workbench(Editor);

impl Workbench {
    /// Paused, with its first emitter or itself selected, and drawing as it does with a GPU.
    pub fn with_file(path: &Path, shows_cells: bool) -> Self {
        let mut editor =
            Editor::new(&egui::Context::default(), Settings::default(), &[path.to_owned()]);
        assert!(editor.dialogs.is_empty(), "{} did not open", path.display());
        editor.bullets.assume_gpu();
        if shows_cells {
            editor.settings.overlays.toggle(Overlay::Cells);
        }
        let mut bench = Self(editor);
        bench.show_frame(0);
        bench
    }

    /// Until the window has the picture of that frame. Returns its bullets.
    pub fn show_frame(&mut self, frame: u32) -> usize {
        self.0.tab_mut().preview.pause_at(frame);
        let tab = &mut self.0.tabs[self.0.active];
        tab.refresh(&[]);
        let emitter = tab.selected_emitter();
        tab.preview.update(&tab.level, &self.0.settings, emitter, 0.0);
        tab.preview.receive(Duration::MAX);
        self.redraw();
        self.0.tab().preview.snapshot.world.bullet_count()
    }

    /// Of the selected emitter, as a drag in the inspector does.
    pub fn set_offset(&mut self, degrees: f32) {
        let selection = self.0.tab().selection;
        self.0.tab_mut().edit("Change offset", |document| {
            selection
                .emitter_mut(document)
                .map(|emitter| emitter.offset = constant(degrees))
                .and(None)
        });
    }

    /// The memory of the preview's checkpoints.
    pub fn checkpoint_bytes(&self) -> usize {
        self.0.tab().preview.checkpoint_bytes
    }

    /// With a painted layer and an auto-tiled one.
    pub fn with_map(side_cells: i32) -> Self {
        let mut editor = Editor::new(&egui::Context::default(), Settings::default(), &[]);
        [Command::NewMap, Command::AddAutoLayer, Command::AddLayer]
            .into_iter()
            .for_each(|command| editor.act(command.into()));
        editor.tabs.remove(0);
        editor.active = 0;
        editor.tab_mut().reshape("Resize", |map| map.resize(IVec2::splat(side_cells), IVec2::ZERO));
        editor.tab_mut().preview.pause_at(0);
        let mut bench = Self(editor);
        bench.redraw();
        bench
    }

    /// One of twelve solid tiles, or all of them at random, or else solid cells.
    pub fn load_brush(&mut self, on_layer: bool, tile: Option<i32>) {
        let toolbox = &mut self.0.tab_mut().toolbox;
        toolbox.surface = if on_layer { Surface::Layer(0) } else { Surface::Collision };
        toolbox.is_random = tile.is_none();
        let tiles = Stamp::from_fn(ivec2(if tile.is_some() { 1 } else { 12 }, 1), |place| {
            Tile::new(0, ivec2(tile.unwrap_or(place.x) % 12, 0)).into()
        });
        toolbox.load(if on_layer { tiles } else { Stamp::single(Cell::Solid) });
    }

    /// Presses at the first cell, drags through the rest and lets go.
    pub fn paint(&mut self, fills: bool, cells: impl IntoIterator<Item = [i32; 2]>) {
        let tab = self.0.tab_mut();
        tab.toolbox.tool = if fills { Tool::Fill } else { Tool::Brush };
        for at in cells.into_iter().map(|cell| IVec2::from(cell).as_vec2() * 16.0 + 8.0) {
            tab.point(if tab.gesture.is_none() {
                Pointer::Press(Press { at, ..Press::default() })
            } else {
                Pointer::Move { at }
            });
        }
        tab.point(Pointer::Release);
        tab.refresh(&[]);
    }

    pub fn undo(&mut self) {
        self.0.act(Command::Undo.into());
    }

    pub fn redo(&mut self) {
        self.0.act(Command::Redo.into());
    }

    pub fn zoom_to(&mut self, zoom: f32) {
        let view = super::canvas::view(WINDOW, self.0.tab());
        self.0.tab_mut().camera.pan(crate::draw::View { zoom, ..view }, Vec2::ZERO);
    }

    /// The whole window, up to the triangles that the GPU would get. Returns how many meshes.
    pub fn redraw(&mut self) -> usize {
        let context = self.0.context.clone();
        let mut output = context
            .run_ui(egui::RawInput { screen_rect: Some(WINDOW), ..Default::default() }, |ui| {
                self.0.show(ui)
            });
        output.textures_delta.clear();
        context.tessellate(std::mem::take(&mut output.shapes), 1.0).len()
    }

    pub fn save(&mut self, path: &Path) -> bool {
        self.0.tab().document().save(path).is_ok()
    }

    /// Opens the file in a tab, draws it and closes it.
    pub fn open(&mut self, path: &Path) -> bool {
        self.0.open_file(path);
        self.redraw();
        let has_opened = self.0.tabs.len() > 1;
        self.0.tabs.truncate(1);
        self.0.active = 0;
        has_opened
    }
}
