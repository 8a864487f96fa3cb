//! Turns what the pointer does on the canvas into camera moves and tool events.

use egui::{CursorIcon, Event, Key, PointerButton, Response, Role, Sense, Ui, WidgetInfo};

use super::view_of;
use crate::editor::commands::{Action, Command};
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::tools::marks::REACH_POINTS;
use crate::editor::tools::state::{Gesture, Handle, Press, Tool, ToolContext};
use crate::editor::tools::{Pointer, gizmos, handle_pointer, place, rooms};
use crate::editor::ui::render::from_pos;
use crate::editor::workspace::projects::Target;
use crate::editor::workspace::{Camera, TabParts};
use crate::math::{Vec2, vec2};
use crate::scene::View;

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
    let view = view_of(response.rect, parts);
    move_camera(ui, &response, view, parts.context.toolbox.gesture.is_some(), parts.camera);
    send_pointer_events(ui, &response, parts, had_popup);
    let Some(at) = pointer_in_world(ui, &response, view_of(response.rect, parts)) else {
        return response;
    };
    let context = &mut parts.context;
    if response.double_clicked()
        && context.toolbox.tool == Tool::Select
        && let Some(room) = other_room_at(context, at)
    {
        actions.push(Action::Show(Target::Room(room, Vec::new())));
    }
    if context.is_only_watching() {
        return response;
    }
    if let Some(choice) = response.dnd_release_payload::<EntityChoice>() {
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

/// The index of the room at a point of the canvas, unless the tab edits that.
fn other_room_at(context: &ToolContext<'_>, at: Vec2) -> Option<usize> {
    let shown = &context.shown_snapshot().world.level;
    let origin = if context.shows_world_view() { Vec2::ZERO } else { shown.room_position().into() };
    let room = rooms::room_at(context.level().atlas()?, origin + at)?;
    let is_on_entity = !context.is_only_watching() && gizmos::handle_at(context, at, 0.0).is_some();
    let is_own = context.editing.map().is_some() && room == context.level().room_index();
    (!is_own && !is_on_entity).then_some(room)
}

/// Returns where in the world the pointer is, if it is over the canvas or is dragging from there.
pub fn pointer_in_world(ui: &Ui, response: &Response, view: View) -> Option<Vec2> {
    if !response.contains_pointer() && !response.dragged() {
        return None;
    }
    Some(view.world_from_screen(from_pos(ui.pointer_hover_pos()?)))
}

/// Returns the cursor that says what a press at a point of the world would do.
pub fn cursor_at(ui: &Ui, context: &ToolContext<'_>, view: View, at: Vec2) -> CursorIcon {
    if is_pan_key_held(ui) {
        return CursorIcon::Grab;
    }
    if context.is_only_watching() {
        let is_on_room = context.shows_world_view() && other_room_at(context, at).is_some();
        return if is_on_room { CursorIcon::Move } else { CursorIcon::Default };
    }
    let reach_px = REACH_POINTS / view.zoom;
    if context.toolbox.tool == Tool::Select {
        let is_on_handle = gizmos::handle_at(context, at, reach_px).is_some();
        return if is_on_handle { CursorIcon::Move } else { CursorIcon::Default };
    }
    let is_on_cells = context.toolbox.selected_cells().is_some_and(|cells| cells.contains(at));
    if is_on_cells || gizmos::is_on_entity_gizmo(context, at, reach_px) {
        CursorIcon::Move
    } else {
        CursorIcon::Crosshair
    }
}

fn is_pan_key_held(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space))
}

fn move_camera(ui: &Ui, response: &Response, view: View, is_tool_busy: bool, camera: &mut Camera) {
    let is_panning =
        response.dragged_by(PointerButton::Middle) || (is_pan_key_held(ui) && response.dragged());
    if is_panning && !is_tool_busy {
        let delta = match response.total_drag_delta() {
            // The first frame of a drag makes up for the distance that it took to be recognised.
            Some(total) if response.drag_started() => total,
            _ => ui.input(|input| input.pointer.delta()),
        };
        camera.pan(view, vec2(delta.x, delta.y));
        return;
    }
    let wheel_points = ui.input(|input| input.smooth_scroll_delta.y);
    let pinch = ui.input(egui::InputState::zoom_delta);
    if let Some(anchor) = response.hover_pos()
        && (wheel_points != 0.0 || pinch != 1.0)
    {
        let factor = pinch * (wheel_points / WHEEL_POINTS_PER_DOUBLING).exp2();
        camera.zoom(view, factor, from_pos(anchor));
    }
}

/// Reads the raw events, so that a stroke follows the pointer however slow the frames are.
fn send_pointer_events(ui: &Ui, response: &Response, parts: &mut TabParts<'_>, had_popup: bool) {
    let view = view_of(response.rect, parts);
    let in_world = |at: egui::Pos2| view.world_from_screen(from_pos(at));
    let context = &mut parts.context;
    let has_pointer = response.hovered() || response.is_pointer_button_down_on();
    // The click that closes a menu must not also paint.
    let takes_presses = has_pointer && !is_pan_key_held(ui) && !had_popup;
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton {
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed,
                pos,
                modifiers,
            } => {
                if !pressed {
                    if let Some(at) = handle_pointer(context, Pointer::Release) {
                        parts.fairness.watch_route_to(
                            context.level().room_index(),
                            at,
                            context.preview,
                        );
                    }
                } else if takes_presses && response.rect.contains(pos) {
                    let press = Press {
                        at: in_world(pos),
                        is_secondary: button == PointerButton::Secondary,
                        is_alt_held: modifiers.alt,
                        is_shift_held: modifiers.shift || modifiers.command,
                        reach_px: REACH_POINTS / view.zoom,
                    };
                    handle_pointer(context, Pointer::Press(press));
                    if let Some(Gesture::MoveRoom { .. }) = context.toolbox.gesture {
                        // A view that fits all the rooms would slide away as one of them moves.
                        parts.camera.pan(view, Vec2::ZERO);
                    } else if parts.camera.is_riding() {
                        stop_scrolling_under_tool(context);
                    }
                }
            }
            Event::PointerMoved(pos) => {
                handle_pointer(context, Pointer::Move { at: in_world(pos) });
            }
            Event::WindowFocused(false) => {
                handle_pointer(context, Pointer::Release);
            }
            _ => {}
        }
    }
}

/// Pauses a stage when an edit begins, or the map would slide away under the tool.
fn stop_scrolling_under_tool(context: &mut ToolContext<'_>) {
    let scrolls = context.level().spawn_table().scroll_table.is_some();
    let is_editing = !matches!(context.toolbox.gesture, None | Some(Gesture::Steer { .. }));
    if scrolls && is_editing && context.preview.control.is_none() {
        context.preview.pause_at(context.world().frame());
    }
}
