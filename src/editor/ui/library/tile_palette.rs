//! The tiles of a tileset to paint with.

use egui::{
    Color32, ComboBox, Popup, Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::draw::layers::draw_lone_tile;
use crate::draw::{Art, palette};
use crate::editor::commands::{Action, Command};
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::model::edits::surface::TileCollision;
use crate::editor::model::edits::tilesets::BuiltInTileset;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{hint, small_icon_button};
use crate::editor::tools::state::Toolbox;
use crate::editor::ui::common::plain_menu_item;
use crate::editor::ui::form::choose;
use crate::editor::ui::render::{from_rect, paint_swatch, to_colour};
use crate::map::{Map, Tile};
use crate::math::{IVec2, ivec2};
use crate::schema::Choice;

/// Of a larger stamp, only this many tiles count as chosen.
const MAX_CHOSEN: usize = 4096;
const MIN_TILE_SIDE: f32 = 15.0;
const MAX_TILE_SIDE: f32 = 48.0;

pub fn show(
    ui: &mut Ui,
    map: &Map,
    art: &Art,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
    actions: &mut Vec<Action>,
) {
    toolbox.tileset = toolbox.tileset.min(map.tilesets.len().saturating_sub(1));
    ui.horizontal(|ui| {
        show_tileset_chooser(ui, map, &mut toolbox.tileset);
        show_add_menu(ui, editing, actions);
    });
    if map.tilesets.is_empty() {
        hint(ui, "This map has no tileset yet. Add one with the + above.");
        return;
    }
    let size = art.grid_of(toolbox.tileset);
    if size.min_element() == 0 {
        hint(ui, "This tileset has no tiles. Check its image and tile size in the inspector.");
        return;
    }
    ui.horizontal(|ui| show_tile_collision(ui, map, editing, toolbox));
    let area =
        ScrollArea::both().id_salt(toolbox.tileset).auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, |ui| show_tiles(ui, map, art, size, toolbox));
}

/// The width that leaves room in the row for one small button.
fn width_before_button(ui: &Ui) -> f32 {
    ui.available_width() - ROW_HEIGHT - 3.0
}

fn show_tileset_chooser(ui: &mut Ui, map: &Map, chosen: &mut usize) {
    let width = width_before_button(ui);
    let name = map.tilesets.get(*chosen).map_or("No tileset", |tileset| &tileset.name);
    ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        let chooser = ComboBox::from_id_salt("tileset").width(width).truncate().selected_text(name);
        let shown = chooser.show_ui(ui, |ui| {
            for (index, tileset) in map.tilesets.iter().enumerate() {
                ui.selectable_value(chosen, index, &tileset.name);
            }
        });
        shown.response.accessible_name("Tileset");
    });
}

fn show_add_menu(ui: &mut Ui, editing: &mut Editing<'_>, actions: &mut Vec<Action>) {
    Popup::menu(&small_icon_button(ui, Icon::Plus, "Add a tileset")).show(|ui| {
        plain_menu_item(ui, Command::AddTileset, actions);
        for built_in in BuiltInTileset::ALL {
            if ui.button(format!("Built in: {}", built_in.name())).clicked() {
                editing.edit("Add a tileset", |draft| {
                    if let Some(index) = draft.map_mut().and_then(|map| built_in.add_to(map)) {
                        draft.select(Item::Tileset(index));
                    }
                });
            }
        }
    });
}

/// The tiles of the shown tileset that the brush holds.
fn chosen_places(toolbox: &Toolbox) -> Vec<IVec2> {
    let tiles = toolbox.tile_stamp().cells.iter().take(MAX_CHOSEN).map(|cell| cell.tile);
    tiles.filter(|tile| tile.tileset() == Some(toolbox.tileset)).map(Tile::place).collect()
}

/// Shows the collision of the first chosen tile. A change goes to all of them.
fn show_tile_collision(ui: &mut Ui, map: &Map, editing: &mut Editing<'_>, toolbox: &Toolbox) {
    let places = chosen_places(toolbox);
    let tileset = toolbox.tileset;
    let Some(&first) = places.first() else {
        ui.weak("Click a tile, or drag over several.");
        return;
    };
    let mut collision = TileCollision::of(map).by(Tile::new(tileset, first));
    ui.weak("Collision").on_hover_text("Painting the chosen tiles paints this collision too.");
    let width = width_before_button(ui);
    let chooser = |ui: &mut Ui| choose(ui, "Collision of the tiles", width, &mut collision);
    let is_changed = ui.allocate_ui(vec2(width, ROW_HEIGHT), chooser).inner;
    if is_changed {
        editing.edit_map("Change the tiles' collision", |map| {
            for &place in &places {
                map.tilesets[tileset].info_mut(place).collision = collision;
            }
        });
    }
    if small_icon_button(ui, Icon::Tags, "The tile's tags and properties").clicked() {
        editing.select(Item::Tile(tileset, first.into()));
    }
}

/// Where the tiles of a tileset lie on the screen.
struct TileGrid {
    rect: Rect,
    /// How many columns and rows it has.
    size: IVec2,
    tile_side: f32,
}

impl TileGrid {
    /// The column and row of the tile nearest to a point.
    fn place_at(&self, point: Pos2) -> IVec2 {
        let in_tiles = (point - self.rect.min) / self.tile_side;
        ivec2(in_tiles.x as i32, in_tiles.y as i32).clamp(IVec2::ZERO, self.size - 1)
    }

    fn rect_of(&self, place: IVec2) -> Rect {
        let offset = vec2(place.x as f32, place.y as f32) * self.tile_side;
        Rect::from_min_size(self.rect.min + offset, Vec2::splat(self.tile_side))
    }

    /// The tiles that are being dragged over, or the one that was clicked.
    fn pressed_block(&self, ui: &Ui, response: &Response) -> Option<Block> {
        let pointer = response.interact_pointer_pos()?;
        let origin = match ui.input(|input| input.pointer.press_origin()) {
            Some(origin) => origin,
            None if response.clicked() => pointer,
            None => return None,
        };
        Some(Block::between(self.place_at(origin), self.place_at(pointer)))
    }

    /// Paints the tiles that are in view, and marks the chosen ones.
    fn paint(&self, ui: &Ui, art: &Art, toolbox: &Toolbox) {
        let visible_rect = self.rect.intersect(ui.clip_rect());
        let visible =
            Block::between(self.place_at(visible_rect.min), self.place_at(visible_rect.max));
        paint_swatch(ui.painter(), visible_rect, |sketch| {
            for run in visible.runs() {
                for x in 0..run.length {
                    let place = run.first + ivec2(x, 0);
                    let tile = Tile::new(toolbox.tileset, place);
                    draw_lone_tile(art, tile, from_rect(self.rect_of(place)), sketch);
                }
            }
        });
        let rim = to_colour(palette::SELECTION);
        let fill = rim.gamma_multiply(0.2);
        for place in chosen_places(toolbox) {
            if visible.contains(place) {
                ui.painter().rect(self.rect_of(place), 0.0, fill, (1.0, rim), StrokeKind::Inside);
            }
        }
    }
}

fn show_tiles(ui: &mut Ui, map: &Map, art: &Art, size: IVec2, toolbox: &mut Toolbox) {
    let tileset = toolbox.tileset;
    let tile_side =
        (ui.available_width() / size.x as f32).floor().clamp(MIN_TILE_SIDE, MAX_TILE_SIDE);
    let extent = vec2(size.x as f32, size.y as f32) * tile_side;
    let (rect, response) = ui.allocate_exact_size(extent, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles"));
    let grid = TileGrid { rect, size, tile_side };
    if let Some(block) = grid.pressed_block(ui, &response) {
        let stamp = Stamp::from_fn(block.size, |place| {
            let tile = Tile::new(tileset, block.first + place);
            if art.tile_image(tile).is_some() { tile.into() } else { Tile::default().into() }
        });
        toolbox.choose_tiles(stamp, map);
    }
    grid.paint(ui, art, toolbox);
    if let Some(pointer) = response.hover_pos() {
        let place = grid.place_at(pointer);
        ui.painter().rect_stroke(
            grid.rect_of(place),
            0.0,
            (1.0, Color32::WHITE),
            StrokeKind::Inside,
        );
        let collision = TileCollision::of(map).by(Tile::new(tileset, place)).variant().label;
        response.on_hover_text_at_pointer(format!("{},{}: {collision}", place.x, place.y));
    }
}
