//! What to paint with: the kinds of collision cell, or the tiles of a tileset.

use egui::{ComboBox, Popup, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::collision::tiles::Cell;
use crate::draw::layers::draw_lone_tile;
use crate::draw::tiles::draw_lone_cell;
use crate::editor::commands::Command;
use crate::editor::model::Item;
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::model::edits::surface::{Surface, TileCollision};
use crate::editor::model::edits::tilesets::BuiltInTileset;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{caption, hint, small_icon_button};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::{PanelContext, plain_menu_item};
use crate::editor::ui::form::choose;
use crate::editor::ui::render::{from_rect, paint_swatch};
use crate::map::{Map, Tile};
use crate::math::{IVec2, ivec2};
use crate::schema::Choice;

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, panel: &mut PanelContext<'_>) {
    let document = context.editing.document().clone();
    let Some(map) = document.map() else {
        return;
    };
    if context.toolbox.surface == Surface::Collision
        && !matches!(context.editing.selected(), Item::Tileset(_) | Item::Tile(..))
    {
        return cells(ui, context, map, panel);
    }
    context.toolbox.tileset = context.toolbox.tileset.min(map.tilesets.len().saturating_sub(1));
    ui.horizontal(|ui| tileset_chooser(ui, context, map, panel));
    match context.live.art.grid_of(context.toolbox.tileset) {
        _ if map.tilesets.is_empty() => {
            hint(ui, "This map has no tileset yet. Add one with the + above.")
        }
        grid if grid.min_element() == 0 => {
            hint(ui, "This tileset has no tiles. Check its image and tile size in the inspector.")
        }
        grid => {
            ui.horizontal(|ui| carried_kind(ui, context, map));
            ScrollArea::both()
                .id_salt(context.toolbox.tileset)
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show(ui, |ui| sheet(ui, context, map, grid));
        }
    }
}

fn cells(ui: &mut Ui, context: &mut ToolContext<'_>, map: &Map, panel: &mut PanelContext<'_>) {
    let toolbox = &mut *context.toolbox;
    let chosen = Some(toolbox.stamp())
        .filter(|stamp| stamp.size == IVec2::ONE)
        .map(|stamp| stamp.cells[0].cell);
    caption(ui, &format!("Paint: {}", chosen.map_or("a stamp", |cell| cell.variant().label)));
    ui.horizontal_wrapped(|ui| {
        for cell in Cell::ALL.into_iter().filter(|&cell| cell != Cell::Empty) {
            let kind = cell.variant();
            let is_chosen = chosen == Some(cell);
            let (rect, response) = ui.allocate_exact_size(vec2(29.0, 29.0), Sense::click());
            response
                .widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, kind.label));
            paint_swatch(ui.painter(), rect, |sketch| {
                draw_lone_cell(cell, from_rect(rect.shrink(5.0)), 1.0, sketch)
            });
            let rim = if is_chosen {
                colours(ui).accent
            } else if response.hovered() {
                colours(ui).weak_text
            } else {
                colours(ui).border
            };
            ui.painter().rect_stroke(rect, 3.0, (1.0, rim), StrokeKind::Inside);
            if response.on_hover_text(format!("{}. {}", kind.label, kind.help)).clicked() {
                toolbox.choose(Stamp::single(cell));
            }
        }
    });
    if map.layers.is_empty() {
        ui.add_space(8.0);
        hint(ui, "A map plays without any art. To give it some:");
        for (command, text) in [
            (Command::AddAutoLayer, "Dress the walls in tiles"),
            (Command::AddLayer, "Add a layer to paint on"),
        ] {
            if ui
                .add_sized(vec2(ui.available_width(), ROW_HEIGHT), egui::Button::new(text))
                .clicked()
            {
                panel.actions.push(command.into());
            }
        }
    }
}

fn tileset_chooser(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    map: &Map,
    panel: &mut PanelContext<'_>,
) {
    let width = ui.available_width() - ROW_HEIGHT - 3.0;
    let shown =
        map.tilesets.get(context.toolbox.tileset).map_or("No tileset", |tileset| &tileset.name);
    let list = ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        ComboBox::from_id_salt("tileset").width(width).truncate().selected_text(shown).show_ui(
            ui,
            |ui| {
                map.tilesets.iter().enumerate().for_each(|(index, tileset)| {
                    _ = ui.selectable_value(&mut context.toolbox.tileset, index, &tileset.name)
                });
            },
        )
    });
    list.inner.response.accessible_name("Tileset");
    Popup::menu(&small_icon_button(ui, Icon::Plus, "Add a tileset")).show(|ui| {
        plain_menu_item(ui, Command::AddTileset, panel.actions);
        for built_in in BuiltInTileset::ALL {
            if ui.button(format!("Built in: {}", built_in.name())).clicked() {
                context.editing.edit("Add a tileset", |draft| {
                    if let Some(index) = draft.map_mut().and_then(|map| built_in.add_to(map)) {
                        draft.select(Item::Tileset(index));
                    }
                });
            }
        }
    });
}

/// The tiles of the shown tileset that the brush holds.
fn chosen_places(context: &ToolContext<'_>) -> Vec<IVec2> {
    let tiles = context.toolbox.tile_stamp().cells.iter().take(4096).map(|mark| mark.tile);
    tiles.filter(|tile| tile.tileset() == Some(context.toolbox.tileset)).map(Tile::place).collect()
}

fn carried_kind(ui: &mut Ui, context: &mut ToolContext<'_>, map: &Map) {
    let places = chosen_places(context);
    let tileset = context.toolbox.tileset;
    let Some(&first) = places.first() else {
        return drop(ui.weak("Click a tile, or drag over several."));
    };
    let mut kind = TileCollision::of(map).by(Tile::new(tileset, first));
    ui.weak("Collision").on_hover_text("Painting the chosen tiles paints this collision too.");
    let width = ui.available_width() - ROW_HEIGHT - 3.0;
    if ui
        .allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
            choose(ui, "Collision of the tiles", width, &mut kind)
        })
        .inner
    {
        context.editing.edit_map("Change the tiles' collision", |map| {
            let tileset = &mut map.tilesets[tileset];
            places.iter().for_each(|&place| tileset.info_mut(place).collision = kind);
        });
    }
    if small_icon_button(ui, Icon::Tags, "The tile's tags and properties").clicked() {
        context.editing.select(Item::Tile(tileset, first.into()));
    }
}

fn sheet(ui: &mut Ui, context: &mut ToolContext<'_>, map: &Map, grid: IVec2) {
    let tileset = context.toolbox.tileset;
    let side = (ui.available_width() / grid.x as f32).floor().clamp(15.0, 48.0);
    let (rect, response) = ui
        .allocate_exact_size(vec2(grid.x as f32, grid.y as f32) * side, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles"));
    let place_at = |at: egui::Pos2| {
        ivec2(((at.x - rect.left()) / side) as i32, ((at.y - rect.top()) / side) as i32)
            .clamp(IVec2::ZERO, grid - 1)
    };
    let square = |place: IVec2| {
        Rect::from_min_size(
            rect.min + vec2(place.x as f32, place.y as f32) * side,
            egui::Vec2::splat(side),
        )
    };
    if let Some(pointer) = response.interact_pointer_pos()
        && let Some(origin) =
            ui.input(|input| input.pointer.press_origin()).or(response.clicked().then_some(pointer))
    {
        let block = Block::between(place_at(origin), place_at(pointer));
        let tile = |place: IVec2| {
            Some(Tile::new(tileset, block.first + place))
                .filter(|&tile| context.live.art.look(tile).is_some())
                .unwrap_or_default()
        };
        let stamp = Stamp::from_fn(block.size, |place| tile(place).into());
        context.toolbox.choose_tiles(stamp, map);
    }
    let seen = rect.intersect(ui.clip_rect());
    let chosen = chosen_places(context);
    let shown = Block::between(place_at(seen.min), place_at(seen.max));
    let places =
        || shown.runs().flat_map(|run| (0..run.length).map(move |x| run.first + ivec2(x, 0)));
    paint_swatch(ui.painter(), seen, |sketch| {
        places().for_each(|place| {
            draw_lone_tile(
                &context.live.art,
                Tile::new(tileset, place),
                from_rect(square(place)),
                sketch,
            )
        })
    });
    let accent = crate::editor::ui::render::to_colour(crate::draw::palette::SELECTION);
    for &place in chosen.iter().filter(|&&place| shown.contains(place)) {
        ui.painter().rect(
            square(place),
            0.0,
            accent.gamma_multiply(0.2),
            (1.0, accent),
            StrokeKind::Inside,
        );
    }
    if let Some(place) = response.hover_pos().map(place_at) {
        ui.painter().rect_stroke(
            square(place),
            0.0,
            (1.0, egui::Color32::WHITE),
            StrokeKind::Inside,
        );
        response.on_hover_text_at_pointer(format!(
            "{},{}: {}",
            place.x,
            place.y,
            TileCollision::of(map).by(Tile::new(tileset, place)).variant().label
        ));
    }
}
