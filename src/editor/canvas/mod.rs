//! The field: drawing it, and turning the pointer into camera moves and tool events.

mod bullets;
mod camera;
mod gpu;
mod paint;
mod toolbars;

pub use bullets::BulletPainter;
pub use camera::Camera;
use egui::{CursorIcon, Event, Key, PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use paint::{from_pos, paint, to_colour};
pub use paint::{from_rect, paint_swatch};

use super::panels::Shell;
use super::tab::Tab;
use super::tools::{self, Pointer, Tool};
use crate::draw::{Picture, View, palette, tiles};
use crate::math::{Vec2, vec2};

/// How near the pointer must be to take hold of something, in screen points.
const REACH_POINTS: f32 = 7.0;
/// One notch of a wheel, 40 points, zooms by about a sixth.
const WHEEL_POINTS_PER_DOUBLING: f32 = 200.0;

/// Returns where in the world the pointer is.
pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) -> Option<Vec2> {
    let rect = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    let view_of = |tab: &Tab| view(rect, tab);

    move_camera(ui, &response, view_of(tab), tab);
    send_pointer_events(ui, &response, view_of(tab), tab, shell.had_popup);
    // Updating here, after the tools and every panel, shows an edit in the frame that made it.
    tab.refresh(shell.open_patterns);
    let (emitter, seconds) = (tab.selected_emitter(), ui.input(|input| input.stable_dt));
    tab.preview.update(&tab.level, shell.settings, emitter, seconds);
    if tab.preview.control.is_some() {
        let (view, player) = (view_of(tab), tab.preview.moment.world.player.centre());
        tab.camera.follow(view, player);
    }

    let view = view_of(tab);
    let pointer = response.hover_pos().map(|at| view.world_from_screen(from_pos(at)));
    let terrain = &tab.level.0.terrain;
    let mut picture = Picture::of(&tab.preview.moment, terrain, view, shell.settings.overlays);
    if shell.settings.shows_grid && tab.document().map().is_some() {
        tiles::draw_grid(terrain, &mut picture.below);
    }
    tools::draw_marks(tab, pointer, shell.settings.overlays, &mut picture.above);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, to_colour(palette::BACKDROP));
    paint(&painter, picture.below);
    shell.bullets.paint(&painter, rect, picture.sprites);
    paint(&painter, picture.above);

    if let Some(at) = pointer {
        ui.set_cursor_icon(match tab.toolbox.tool {
            _ if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            Tool::Select if tab.handle_at(at, REACH_POINTS / view.zoom).is_some() => {
                CursorIcon::Move
            }
            Tool::Select => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        });
    }
    toolbars::show(ui, rect, tab, shell);
    pointer
}

pub fn view(canvas: egui::Rect, tab: &Tab) -> View {
    let viewport = from_rect(canvas);
    let mut clear = viewport.grown(-10.0);
    clear.min.x += toolbars::TOOLS_WIDTH;
    clear.max.x -= toolbars::LEGEND_WIDTH;
    tab.camera.view(viewport, clear, tab.level.0.terrain.bounds)
}

fn move_camera(ui: &Ui, response: &Response, view: View, tab: &mut Tab) {
    let (is_space_held, delta) =
        ui.input(|input| (input.key_down(Key::Space), input.pointer.delta()));
    let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
    if tab.gesture.is_none()
        && (response.dragged_by(PointerButton::Middle) || (is_space_held && response.dragged()))
    {
        // The first frame of a drag makes up for the distance that it took to be recognised.
        let delta =
            response.total_drag_delta().filter(|_| response.drag_started()).unwrap_or(delta);
        tab.camera.pan(view, vec2(delta.x, delta.y));
    } else if let Some(anchor) = response.hover_pos().filter(|_| wheel != 0.0 || pinch != 1.0) {
        tab.camera.zoom(view, pinch * (wheel / WHEEL_POINTS_PER_DOUBLING).exp2(), from_pos(anchor));
    }
}

/// Reads the raw events, so that a stroke follows the pointer however slow the frames are.
fn send_pointer_events(ui: &Ui, response: &Response, view: View, tab: &mut Tab, had_popup: bool) {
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
                    tab.point(Pointer::Release);
                } else if takes_presses && response.rect.contains(pos) {
                    let is_secondary = button == PointerButton::Secondary;
                    tab.point(Pointer::Press {
                        at: world(pos),
                        is_secondary,
                        is_alt_held: modifiers.alt,
                        reach_px: REACH_POINTS / view.zoom,
                    });
                }
            }
            Event::PointerMoved(pos) => tab.point(Pointer::Move { at: world(pos) }),
            Event::WindowFocused(false) => tab.point(Pointer::Release),
            _ => {}
        }
    }
}
