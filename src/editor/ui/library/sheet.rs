//! A tileset's sheet, to zoom into and pick tiles from.

use egui::{
    Color32, Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::collision::tiles::Cell;
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::support::widgets::small_icon_button;
use crate::editor::ui::render::{from_rect, paint_swatch, to_colour};
use crate::map::{Map, Tile, TileCollision};
use crate::math::{Aabb, IVec2, ivec2};
use crate::scene::layers::draw_lone_tile;
use crate::scene::tiles::draw_lone_cell;
use crate::scene::{Art, Pen, Sketch, palette};
use crate::schema::Choice;

/// The sizes of a tile while the sheet is fitted to the panel, in points.
const MIN_FITTED_SIDE: f32 = 15.0;
const MAX_FITTED_SIDE: f32 = 48.0;
/// The sizes that zooming reaches.
const MIN_TILE_SIDE: f32 = 8.0;
const MAX_TILE_SIDE: f32 = 128.0;
const ZOOM_STEP: f32 = 1.5;
/// The mark of a tile's collision takes this share of its side.
const MARK_SHARE: f32 = 0.42;

pub struct Sheet<'a> {
    pub map: &'a Map,
    pub art: &'a Art,
    pub tileset: usize,
    /// The places of the tiles that are outlined.
    pub chosen: &'a [IVec2],
    /// Whether lines part the tiles, which shows whether their size is right.
    pub shows_grid: bool,
}

/// Tiles that are being dragged over, or have just been clicked.
pub struct PickedTiles {
    pub tiles: Stamp,
    /// Whether the button has been let go.
    pub is_final: bool,
}

/// Shows the buttons that zoom a sheet of so many columns. `tile_side` is `None` while it fits `width`.
pub fn show_zoom_buttons(ui: &mut Ui, columns: i32, width: f32, tile_side: &mut Option<f32>) {
    let buttons = [
        (Icon::ZoomOut, "Zoom out of the sheet", 1.0 / ZOOM_STEP),
        (Icon::ZoomIn, "Zoom into the sheet", ZOOM_STEP),
    ];
    for (icon, name, factor) in buttons {
        if small_icon_button(ui, icon, name).clicked() {
            zoom(tile_side, fitted_side(columns, width), factor);
        }
    }
}

fn fitted_side(columns: i32, width: f32) -> f32 {
    (width / columns as f32).floor().clamp(MIN_FITTED_SIDE, MAX_FITTED_SIDE)
}

/// Zooming past the size that fits stops there, and the sheet follows the panel's width again.
fn zoom(tile_side: &mut Option<f32>, fitted: f32, factor: f32) {
    let old = tile_side.unwrap_or(fitted);
    let new = (old * factor).clamp(MIN_TILE_SIDE, MAX_TILE_SIDE);
    let passes_fit = old != fitted && (old - fitted) * (new - fitted) <= 0.0;
    *tile_side = (!passes_fit).then_some(new);
}

impl Sheet<'_> {
    /// Fills the rest of the panel.
    pub fn show(&self, ui: &mut Ui, tile_side: &mut Option<f32>) -> Option<PickedTiles> {
        let size = self.art.grid_of(self.tileset);
        let fitted = fitted_side(size.x, ui.available_width());
        let area =
            ScrollArea::both().id_salt(self.tileset).auto_shrink(false).min_scrolled_height(0.0);
        let shown = area.show(ui, |ui| {
            let side = tile_side.unwrap_or(fitted).round();
            let extent = vec2(size.x as f32, size.y as f32) * side;
            let (rect, response) = ui.allocate_exact_size(extent, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles"));
            let grid = TileGrid { rect, size, tile_side: side };
            let block = grid.pressed_block(ui, &response);
            self.paint(ui, &grid, block);
            if let Some(pointer) = response.hover_pos() {
                self.describe(ui, &grid, grid.place_at(pointer), &response);
                let pinch = ui.input(egui::InputState::zoom_delta);
                if pinch != 1.0 {
                    zoom(tile_side, fitted, pinch);
                    let growth = tile_side.unwrap_or(fitted).round() / side - 1.0;
                    let still = egui::style::ScrollAnimation::none();
                    ui.scroll_with_delta_animation((rect.min - pointer) * growth, still);
                }
            }
            let is_final = response.clicked() || response.drag_stopped();
            block.map(|block| PickedTiles { tiles: self.tiles_of(block), is_final })
        });
        shown.inner
    }

    fn tiles_of(&self, block: Block) -> Stamp {
        Stamp::from_fn(block.size, |place| {
            let tile = Tile::new(self.tileset, block.first + place);
            self.art.tile_image(tile).map_or(Tile::NONE, |_| tile).into()
        })
    }

    /// Paints the tiles that are in view with their marks, and outlines the chosen and the pressed ones.
    fn paint(&self, ui: &Ui, grid: &TileGrid, pressed: Option<Block>) {
        let visible_rect = grid.rect.intersect(ui.clip_rect());
        let visible =
            Block::between(grid.place_at(visible_rect.min), grid.place_at(visible_rect.max));
        let infos = &self.map.tilesets[self.tileset].tiles;
        let marked = || infos.iter().filter(|info| visible.contains(info.place()));
        paint_swatch(ui.painter(), visible_rect, |sketch| {
            for run in visible.runs() {
                for x in 0..run.length {
                    let place = run.first + ivec2(x, 0);
                    let tile = Tile::new(self.tileset, place);
                    draw_lone_tile(self.art, tile, from_rect(grid.rect_of(place)), sketch);
                }
            }
            for info in marked() {
                let area = from_rect(grid.rect_of(info.place()));
                draw_marks(info.collision, !info.animation.is_empty(), area, sketch);
            }
        });
        if self.shows_grid {
            grid.paint_lines(ui, visible);
        }
        let rim = to_colour(palette::SELECTION);
        let outline = |rect: Rect| {
            ui.painter().rect(rect, 0.0, rim.gamma_multiply(0.2), (1.0, rim), StrokeKind::Inside);
        };
        for &place in self.chosen.iter().filter(|&&place| visible.contains(place)) {
            outline(grid.rect_of(place));
        }
        if let Some(Block { first, size }) = pressed {
            outline(grid.rect_of(first).union(grid.rect_of(first + size - 1)));
        }
    }

    fn describe(&self, ui: &Ui, grid: &TileGrid, place: IVec2, response: &Response) {
        let rim = (1.0, Color32::WHITE);
        ui.painter().rect_stroke(grid.rect_of(place), 0.0, rim, StrokeKind::Inside);
        let collision = TileCollision::of(self.map).by(Tile::new(self.tileset, place));
        let text = format!("{},{}: {}", place.x, place.y, collision.variant().label);
        response.clone().on_hover_text_at_pointer(text);
    }
}

/// Draws a tile's collision in its bottom right corner, and a triangle at the top left if it is animated.
fn draw_marks(collision: Cell, is_animated: bool, tile: Aabb, sketch: &mut Sketch) {
    let side = (tile.size().x * MARK_SHARE).round();
    if collision != Cell::Empty {
        let mark = Aabb { min: tile.max - side, max: tile.max };
        sketch.rect(mark, palette::PLAYFIELD, Pen::NONE);
        draw_lone_cell(collision, mark.grown(-1.0), 1.0, sketch);
    }
    if is_animated {
        let corners = [[0.1, 0.1], [0.9, 0.5], [0.1, 0.9]];
        let corners = corners.map(|share| tile.min + crate::math::Vec2::from(share) * side);
        sketch.polygon(corners, palette::SELECTION, Pen::new(1.0, palette::PLAYFIELD));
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

    fn paint_lines(&self, ui: &Ui, Block { first, size }: Block) {
        let line = (1.0, Color32::from_white_alpha(22));
        for x in first.x..first.x + size.x {
            ui.painter().vline(self.rect_of(ivec2(x, 0)).left(), self.rect.y_range(), line);
        }
        for y in first.y..first.y + size.y {
            ui.painter().hline(self.rect.x_range(), self.rect_of(ivec2(0, y)).top(), line);
        }
    }

    /// The tiles that are being dragged over, or were until this frame, or the one that was clicked.
    fn pressed_block(&self, ui: &Ui, response: &Response) -> Option<Block> {
        let last = self.place_at(response.interact_pointer_pos()?);
        // egui has forgotten where a drag began by the frame on which it ends.
        let first = match ui.input(|input| input.pointer.press_origin()) {
            Some(origin) => self.place_at(origin),
            None if response.clicked() => last,
            None => ui.data(|data| data.get_temp(response.id))?,
        };
        ui.data_mut(|data| data.insert_temp(response.id, first));
        Some(Block::between(first, last))
    }
}
