//! The playfield: drawing it, and turning the pointer into camera moves and tool events.

mod minimap;
mod options;
mod toolbars;

use egui::{CursorIcon, Event, Key, PointerButton, Response, Role, Sense, Ui, WidgetInfo};

use crate::draw::{DrawList, TileLayers, View, palette, tiles};
use crate::editor::commands::{Action, Command};
use crate::editor::model::edits::entities::EnemyChoice;
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::paint::stroke;
use crate::editor::tools::state::{Gesture, Handle, Press, Tool, ToolContext};
use crate::editor::tools::{Pointer, gizmos, handle_pointer, marks, place};
use crate::editor::ui::common::PanelContext;
use crate::editor::ui::render::{from_pos, from_rect, paint, release_unused, to_colour};
use crate::editor::workspace::{Camera, TabParts};
use crate::math::{Vec2, vec2};

/// How near the pointer must be to take hold of something, in screen points.
const REACH_POINTS: f32 = 7.0;
/// One notch of a wheel, 40 points, zooms by about a sixth.
const WHEEL_POINTS_PER_DOUBLING: f32 = 200.0;

/// Takes up the rest of the window, and acts on what the pointer does there. `had_popup` says that a
/// menu was open when this frame began.
pub fn interact(
    ui: &mut Ui,
    parts: &mut TabParts<'_>,
    had_popup: bool,
    actions: &mut Vec<Action>,
) -> Response {
    let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    move_camera(ui, &response, parts);
    send_pointer_events(ui, &response, parts, had_popup);
    let Some(at) = pointer_in_world(ui, &response, view_of(response.rect, parts)) else {
        return response;
    };
    let context = &mut parts.context;
    if let Some(choice) = response.dnd_release_payload::<EnemyChoice>() {
        place::place_enemy(context, &choice, at);
        context.toolbox.tool = Tool::Select;
    }
    if response.double_clicked()
        && context.toolbox.tool == Tool::Select
        && let Some((Handle::Position(_), _)) = gizmos::handle_at(context, at, 0.0)
    {
        actions.push(Command::EditPattern.into());
    }
    response
}

fn pointer_in_world(ui: &Ui, response: &Response, view: View) -> Option<Vec2> {
    if !response.contains_pointer() && !response.dragged() {
        return None;
    }
    Some(view.world_from_screen(from_pos(ui.pointer_hover_pos()?)))
}

/// Moves the camera along with the game's screen, and with a player whom the designer is steering.
pub fn follow_game(canvas: egui::Rect, parts: &mut TabParts<'_>) {
    let world = parts.context.world();
    let map = world.level.map();
    let mut screen = world.stage().camera;
    if let Some(ghost) =
        parts.fairness.analysis.as_ref().and_then(|analysis| analysis.ghost_hero_at(world.frame()))
    {
        screen = map.screen_around(ghost, screen.size().into());
    }
    let has_own_screen = map.camera != crate::map::Camera::Whole;
    let view = view_of(canvas, parts);
    parts.camera.ride(view, has_own_screen.then_some(screen));
    if parts.context.preview.control.is_some() {
        let view = view_of(canvas, parts);
        parts.camera.follow(view, world.player_state().centre());
    }
}

/// Paints the canvas, and shows what floats over it. Returns where in the world the pointer is.
pub fn show(
    ui: &mut Ui,
    response: &Response,
    parts: &mut TabParts<'_>,
    panel: &mut PanelContext<'_>,
) -> Option<Vec2> {
    let rect = response.rect;
    let view = view_of(rect, parts);
    let pointer = pointer_in_world(ui, response, view);
    let draw_list =
        draw_list(parts, view, pointer, response.dnd_hover_payload::<EnemyChoice>().as_deref());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, to_colour(palette::BACKDROP));
    paint(&painter, draw_list.below);
    panel.bullets.paint(&painter, rect, draw_list.sprites, draw_list.batches);
    paint(&painter, draw_list.above);

    if let Some(at) = pointer {
        let is_panning = ui.input(|input| input.key_down(Key::Space));
        let icon = if is_panning {
            CursorIcon::Grab
        } else {
            cursor_at(&parts.context, at, REACH_POINTS / view.zoom)
        };
        ui.set_cursor_icon(icon);
    }
    toolbars::show(ui, rect, &parts.context, &mut parts.settings.overlays, panel.actions);
    if parts.context.editing.map().is_some() {
        options::show(ui, rect, &mut parts.context, parts.camera, panel.actions);
        if parts.settings.shows_minimap {
            minimap::show(ui, rect, view, &mut parts.context, parts.camera);
        }
    }
    release_unused(ui);
    pointer
}

fn cursor_at(context: &ToolContext<'_>, at: Vec2, reach_px: f32) -> CursorIcon {
    if context.toolbox.tool == Tool::Select {
        let is_on_handle = gizmos::handle_at(context, at, reach_px).is_some();
        return if is_on_handle { CursorIcon::Move } else { CursorIcon::Default };
    }
    let selected_cells = context.toolbox.selected_cells().zip(context.grid());
    let is_on_cells = selected_cells.is_some_and(|(block, grid)| block.contains(grid.cell_at(at)));
    if is_on_cells || gizmos::is_on_entity_gizmo(context, at, reach_px) {
        CursorIcon::Move
    } else {
        CursorIcon::Crosshair
    }
}

fn draw_list(
    parts: &TabParts<'_>,
    view: View,
    pointer: Option<Vec2>,
    choice: Option<&EnemyChoice>,
) -> DrawList {
    let TabParts { context, settings, fairness, .. } = parts;
    let ghost = stroke::preview(context, pointer.filter(|_| choice.is_none()));
    let map = ghost.as_ref().and_then(|ghost| ghost.map.as_ref()).unwrap_or(context.shown_map());
    let works_on_cells = context.toolbox.tool.works_on_cells() && context.preview.control.is_none();
    let shows_collision = map.shows_collision
        || (works_on_cells
            && context.toolbox.surface == Surface::Collision
            && !map.layers.iter().any(|layer| layer.visible && layer.dressed_by.is_some()));
    let tile_layers = TileLayers {
        map,
        bounds: context.level().terrain().bounds,
        art: &context.live.art,
        shows_collision,
    };
    let mut draw_list =
        DrawList::of(&context.preview.snapshot, tile_layers, view, settings.overlays);
    if let Some(analysis) = &fairness.analysis {
        analysis.draw(&context.preview.snapshot.world, &mut draw_list.below, &mut draw_list.above);
    }
    // Over art, the grid would only be in the way until it is needed.
    if let Some(grid) = context.grid().filter(|_| {
        settings.shows_grid && (works_on_cells || context.toolbox.snaps || map.layers.is_empty())
    }) {
        tiles::draw_grid(grid.area_of(grid.whole()), grid.cell_size, &mut draw_list.below);
    }
    marks::draw_marks(
        context,
        pointer,
        ghost.as_ref(),
        choice,
        settings.overlays,
        &mut draw_list.above,
    );
    draw_list
}

fn view_of(canvas: egui::Rect, parts: &TabParts<'_>) -> View {
    view(canvas, parts.camera, parts.context.level())
}

/// What a canvas of this size shows of a level.
pub fn view(canvas: egui::Rect, camera: &Camera, level: &crate::Level) -> View {
    let viewport = from_rect(canvas);
    let mut clear = viewport.grown(-10.0);
    let is_map = level.document().map().is_some();
    clear.min += if is_map {
        vec2(toolbars::MAP_TOOLS_WIDTH, options::HEIGHT)
    } else {
        vec2(toolbars::TOOLS_WIDTH, 0.0)
    };
    clear.max.x -= toolbars::LEGEND_WIDTH;
    camera.view(viewport, clear, level.terrain().bounds)
}

fn move_camera(ui: &Ui, response: &Response, parts: &mut TabParts<'_>) {
    let view = view_of(response.rect, parts);
    let context = &parts.context;
    let (is_space_held, delta) =
        ui.input(|input| (input.key_down(Key::Space), input.pointer.delta()));
    let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
    if context.toolbox.gesture.is_none()
        && (response.dragged_by(PointerButton::Middle) || (is_space_held && response.dragged()))
    {
        // The first frame of a drag makes up for the distance that it took to be recognised.
        let delta =
            response.total_drag_delta().filter(|_| response.drag_started()).unwrap_or(delta);
        parts.camera.pan(view, vec2(delta.x, delta.y));
    } else if let Some(anchor) = response.hover_pos().filter(|_| wheel != 0.0 || pinch != 1.0) {
        parts.camera.zoom(
            view,
            pinch * (wheel / WHEEL_POINTS_PER_DOUBLING).exp2(),
            from_pos(anchor),
        );
    }
}

/// Reads the raw events, so that a stroke follows the pointer however slow the frames are.
fn send_pointer_events(ui: &Ui, response: &Response, parts: &mut TabParts<'_>, had_popup: bool) {
    let view = view_of(response.rect, parts);
    let context = &mut parts.context;
    let (events, is_space_held) =
        ui.input(|input| (input.events.clone(), input.key_down(Key::Space)));
    // The click that closes a menu must not also paint.
    let takes_presses = (response.hovered() || response.is_pointer_button_down_on())
        && !is_space_held
        && !had_popup;
    for event in events {
        let world = |at: egui::Pos2| view.world_from_screen(from_pos(at));
        match event {
            Event::PointerButton {
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed,
                pos,
                modifiers,
            } => {
                if !pressed {
                    if let Some(at) = handle_pointer(context, Pointer::Release) {
                        parts.fairness.watch_route_to(at, context.preview);
                    }
                } else if takes_presses && response.rect.contains(pos) {
                    let is_secondary = button == PointerButton::Secondary;
                    handle_pointer(
                        context,
                        Pointer::Press(Press {
                            at: world(pos),
                            is_secondary,
                            is_alt_held: modifiers.alt,
                            is_shift_held: modifiers.shift,
                            reach_px: REACH_POINTS / view.zoom,
                        }),
                    );
                    // The map would slide away under the tool.
                    let is_sliding = parts.camera.is_riding()
                        && context.level().spawn_table().scroll_table.is_some()
                        && context.preview.control.is_none();
                    if is_sliding
                        && !matches!(context.toolbox.gesture, None | Some(Gesture::Steer { .. }))
                    {
                        context.preview.pause_at(context.preview.snapshot.world.frame());
                    }
                }
            }
            Event::PointerMoved(pos) => {
                handle_pointer(context, Pointer::Move { at: world(pos) });
            }
            Event::WindowFocused(false) => {
                handle_pointer(context, Pointer::Release);
            }
            _ => {}
        }
    }
}
