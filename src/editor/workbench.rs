//! The editor without a window, for benchmarks.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::app::Editor;
use super::commands::{Action, Command};
use super::model::edits::stamp::Stamp;
use super::model::edits::surface::Surface;
use super::model::edits::terrains;
use super::support::settings::Settings;
use super::tools::state::{Press, Tool};
use super::tools::{Pointer, handle_pointer};
use super::ui::canvas;
use super::workspace::open;
use super::workspace::projects::Target;
use super::workspace::{Leaving, close};
use crate::collision::tiles::Cell;
use crate::document::Document;
use crate::draw::Overlay;
use crate::file::save_document;
use crate::map::{Condition, Joins, Map, Rule, Slot, TerrainId, Tile, Variants};
use crate::math::{IVec2, Vec2, direction, ivec2};
use crate::scene::View;
use crate::value::constant;

const WINDOW: egui::Rect = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1920.0, 1080.0));
/// The side of a new map's cells.
const CELL_PX: f32 = 16.0;
/// The built-in tilesets begin with a row of this many solid tiles.
const SOLID_TILES: i32 = 12;

/// What a benchmark changes in a stage. Not part of the API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum StageEdit {
    Notes,
    /// The first emitter of the embedded pattern with this index.
    Pattern(usize),
    /// The number of enemies of the entity with this index.
    Formation(usize),
    /// The score of the first enemy type.
    EnemyType,
    /// One cell.
    Wall {
        row: i32,
    },
}

/// Not part of the API.
#[doc(hidden)]
pub struct Workbench(Editor);

impl Workbench {
    fn opening(files: &[PathBuf]) -> Self {
        let mut editor = Editor::new(&egui::Context::default(), Settings::default(), files, None);
        editor.workspace.finish_tasks();
        assert!(!editor.has_dialog(), "{files:?} did not open");
        Self(editor)
    }

    /// Opens a file paused, with its first emitter or itself selected, and draws as it does with a GPU.
    pub fn with_file(path: &Path, shows_cells: bool) -> Self {
        let mut bench = Self::opening(&[path.to_owned()]);
        bench.0.window.bullets.assume_gpu();
        if shows_cells {
            bench.0.act(Action::ToggleOverlay(Overlay::Cells));
        }
        bench.show_frame(0);
        bench
    }

    /// Waits until the window has the picture of a frame, and returns how many bullets that has.
    pub fn show_frame(&mut self, frame: u32) -> usize {
        let workspace = &mut self.0.workspace;
        workspace.tab_mut().preview.pause_at(frame);
        workspace.advance(0.0);
        workspace.tab_mut().preview.receive(Duration::MAX);
        self.redraw();
        self.0.workspace.tab().preview.snapshot.world.bullet_count()
    }

    /// Sets the offset of the selected emitter, as a drag in the inspector does.
    pub fn set_offset(&mut self, degrees: f32) {
        let mut editing = self.0.workspace.parts().context.editing;
        let selected = editing.selected();
        editing.edit("Change offset", |draft| {
            if let Some(emitter) = selected.emitter_mut(draft) {
                emitter.offset = constant(degrees);
            }
        });
    }

    /// Edits the open map, as a drag in the inspector does. `amount` is the field's new number.
    pub fn edit_stage(&mut self, edit: StageEdit, amount: u32) {
        self.0.workspace.parts().context.editing.edit_map("Edit", |map| match edit {
            StageEdit::Notes => map.notes = amount.to_string(),
            StageEdit::Pattern(index) => {
                map.patterns[index].pattern.emitters[0].offset = constant(amount as f32);
            }
            StageEdit::Formation(index) => {
                if let Some(enemy) = map.entities[index].enemy_mut() {
                    enemy.count = 1 + amount % 9;
                }
            }
            StageEdit::EnemyType => map.enemy_types[0].score = amount,
            StageEdit::Wall { row } => {
                let cell = if amount.is_multiple_of(2) { Cell::Solid } else { Cell::Empty };
                map.cells.set(ivec2(10, row), cell);
            }
        });
    }

    /// Ends the present edit, as letting go of the mouse does.
    pub fn commit(&mut self) {
        self.0.workspace.parts().context.editing.commit();
    }

    /// The memory of the preview's checkpoints.
    pub fn checkpoint_bytes(&self) -> usize {
        self.0.workspace.tab().preview.checkpoint_bytes
    }

    /// Makes a square map with a painted layer and an auto-tiled one.
    pub fn with_map(side_cells: i32) -> Self {
        let mut bench = Self::opening(&[]);
        let welcome = bench.0.workspace.tab().id;
        open::open_untitled(&mut bench.0.workspace, "Map", Document::Map(Box::default()));
        for command in [Command::AddAutoLayer, Command::AddLayer] {
            bench.0.act(command.into());
        }
        bench.0.act(Action::CloseTab(welcome));
        let mut context = bench.0.workspace.parts().context;
        context.editing.edit_map("Resize", |map| {
            map.resize(IVec2::splat(side_cells), IVec2::ZERO).expect("a size within the limits");
        });
        context.preview.pause_at(0);
        bench.redraw();
        bench
    }

    /// Makes a square map of caves in three terrains, with so many rules.
    pub fn with_rules(side_cells: i32, rule_count: usize) -> Self {
        let mut bench = Self::with_map(side_cells);
        let mut context = bench.0.workspace.parts().context;
        context.editing.edit_map("Terrains", |map| {
            map.layers.clear();
            add_caves(map);
            let rules = (0..rule_count).map(|number| sample_rule(number, map)).collect();
            map.layers[0].terrain.get_or_insert_default().rules = rules;
        });
        context.editing.commit();
        bench.redraw();
        bench
    }

    pub fn load_terrain(&mut self, index: usize) {
        let context = self.0.workspace.parts().context;
        context.toolbox.surface = Surface::Terrain(0);
        context.toolbox.load_terrain(TerrainId::new(index), context.editing.map().expect("a map"));
    }

    /// Loads one of twelve solid tiles, or all of them at random, or else solid cells.
    pub fn load_brush(&mut self, on_layer: bool, tile: Option<i32>) {
        let toolbox = &mut self.0.workspace.tab_mut().toolbox;
        toolbox.surface = if on_layer { Surface::Layer(0) } else { Surface::Collision };
        toolbox.is_random = tile.is_none();
        let tile_count = if tile.is_some() { 1 } else { SOLID_TILES };
        let tiles = Stamp::from_fn(ivec2(tile_count, 1), |place| {
            Tile::new(0, ivec2(tile.unwrap_or(place.x) % SOLID_TILES, 0)).into()
        });
        toolbox.load(if on_layer { tiles } else { Stamp::single(Cell::Solid) });
    }

    /// Presses at the first cell, drags through the rest and lets go.
    pub fn paint(&mut self, fills: bool, cells: impl IntoIterator<Item = [i32; 2]>) {
        let mut context = self.0.workspace.parts().context;
        context.toolbox.tool = if fills { Tool::Fill } else { Tool::Brush };
        for cell in cells {
            let at = (IVec2::from(cell).as_vec2() + 0.5) * CELL_PX;
            let event = match context.toolbox.gesture {
                None => Pointer::Press(Press { at, ..Press::default() }),
                Some(_) => Pointer::Move { at },
            };
            handle_pointer(&mut context, event);
        }
        handle_pointer(&mut context, Pointer::Release);
        self.0.workspace.refresh();
    }

    /// Opens a project, and waits for nothing but its first picture.
    pub fn with_project(path: &Path) -> Self {
        let mut bench = Self::opening(&[path.to_owned()]);
        bench.0.window.bullets.assume_gpu();
        bench.redraw();
        bench
    }

    /// Waits for the small pictures of the rooms.
    pub fn finish_pictures(&mut self) {
        self.0.window.room_pictures.finish();
    }

    /// Turns to the tab of a room of the open project.
    pub fn edit_room(&mut self, index: usize) {
        self.0.act(Action::Show(Target::Room(index, Vec::new())));
        self.show_frame(0);
    }

    pub fn undo(&mut self) {
        self.0.act(Command::Undo.into());
    }

    pub fn redo(&mut self) {
        self.0.act(Command::Redo.into());
    }

    pub fn zoom_to(&mut self, zoom: f32) {
        let parts = self.0.workspace.parts();
        let view = canvas::view_of(WINDOW, &parts);
        parts.camera.pan(View { zoom, ..view }, Vec2::ZERO);
    }

    /// Moves the canvas's view to a cell, at a zoom.
    pub fn look_at(&mut self, cell: [i32; 2], zoom: f32) {
        let tab = self.0.workspace.tab_mut();
        let view = canvas::view(WINDOW, &tab.camera, &tab.live.level);
        let centre = IVec2::from(cell).as_vec2() * CELL_PX;
        tab.camera.pan(View { centre, zoom, ..view }, Vec2::ZERO);
    }

    /// Draws the whole window, up to the triangles that the GPU would get. Returns how many meshes.
    pub fn redraw(&mut self) -> usize {
        let context = self.0.context.clone();
        let input = egui::RawInput { screen_rect: Some(WINDOW), ..Default::default() };
        let mut output = context.run_ui(input, |ui| {
            self.0.run_logic();
            self.0.show(ui);
        });
        output.textures_delta.clear();
        context.tessellate(std::mem::take(&mut output.shapes), 1.0).len()
    }

    /// Does the work of a save, without making the file the document's own.
    pub fn save(&mut self, path: &Path) -> bool {
        let workspace = &self.0.workspace;
        save_document(workspace.document_of(workspace.tab()).document(), path).is_ok()
    }

    /// Opens the file in a tab, draws it and closes it.
    pub fn open(&mut self, path: &Path) -> bool {
        let first = self.0.workspace.tab().id;
        self.0.act(Action::OpenFile(path.to_owned()));
        self.0.workspace.finish_tasks();
        self.redraw();
        let opened = self.0.workspace.tab().id;
        if opened != first {
            close::give_up(&mut self.0.workspace, opened, Leaving::Close);
        }
        opened != first
    }
}

/// Fills half of a map with winding walls, in bands of three terrains that have all 47 tiles.
fn add_caves(map: &mut Map) {
    const BAND_CELLS: i32 = 9;
    let block = Stamp::from_fn(Joins::BLOCK_OF_47_SIZE, |place| Tile::new(0, place).into());
    for _ in 0..3 {
        let index = terrains::add_terrain(map);
        terrains::fill_diagram(
            &mut map.terrains[index].diagram,
            Slot::Full(Joins::ALL),
            &block,
            false,
        );
    }
    let size = map.cells.size();
    let painted = &mut map.layers[0].terrain.get_or_insert_default().cells;
    painted.grow_to(size);
    let wave = |degrees: i32| direction(degrees as f32).y;
    for y in 0..size.y {
        let is_wall = |x: i32| wave(x * 23 + y * 7) + wave(y * 31 - x * 5) > 0.0;
        let cells: Vec<Cell> =
            (0..size.x).map(|x| if is_wall(x) { Cell::Solid } else { Cell::Empty }).collect();
        let band = |x: i32| TerrainId::new(((x + y) / BAND_CELLS % 3) as usize);
        let terrains: Vec<TerrainId> =
            (0..size.x).map(|x| if is_wall(x) { band(x) } else { TerrainId::NONE }).collect();
        map.cells.write(ivec2(0, y), &cells);
        painted.0.write(ivec2(0, y), &terrains);
    }
}

/// Makes a rule of three to five conditions within 5 by 5 cells. Some flip, go by chance or replace.
fn sample_rule(number: usize, map: &Map) -> Rule {
    let terrain = Some(map.terrains[number % 3].name.clone());
    let mut conditions = vec![Condition { at: [0.0; 2], is: true, terrain }];
    for extra in 0..2 + number % 3 {
        let place = (number * 7 + extra * 11) % 25;
        let at = [(place % 5) as f32 - 2.0, (place / 5) as f32 - 2.0];
        conditions.push(Condition { at, is: extra != 0, terrain: None });
    }
    Rule {
        conditions,
        tiles: Variants::only(Tile::new(0, ivec2(number as i32 % SOLID_TILES, 4))),
        flips_x: number.is_multiple_of(2),
        replaces: number % 4 != 3,
        chance: if number.is_multiple_of(5) { 0.3 } else { 1.0 },
        ..Rule::default()
    }
}
