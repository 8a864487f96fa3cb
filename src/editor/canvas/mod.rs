//! The field: drawing it, and turning the pointer into camera moves and tool events.

mod bullets;
mod camera;
mod gpu;
mod minimap;
mod options;
mod paint;
mod textures;
mod toolbars;

pub use bullets::BulletPainter;
pub use camera::Camera;
use egui::{CursorIcon, Event, Key, PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use paint::from_pos;
pub use paint::{from_rect, paint, paint_swatch, to_colour};
pub use textures::texture_of;

use super::command::Command;
use super::panels::Shell;
use super::settings::Settings;
use super::tab::Tab;
use super::tools::{self, Gesture, Handle, Pointer, Press, Recruit, Surface, Tool};
use crate::draw::{DrawList, Scenery, View, palette, tiles};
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
    let pointer_at = |tab: &Tab| {
        ui.pointer_hover_pos()
            .filter(|_| response.contains_pointer() || response.dragged())
            .map(|at| view_of(tab).world_from_screen(from_pos(at)))
    };
    if let (Some(recruit), Some(at)) = (response.dnd_release_payload::<Recruit>(), pointer_at(tab))
    {
        tab.place_enemy(&recruit, at);
        tab.toolbox.tool = Tool::Select;
    }
    if response.double_clicked()
        && tab.toolbox.tool == Tool::Select
        && pointer_at(tab)
            .and_then(|at| tab.handle_at(at, 0.0))
            .is_some_and(|(handle, _)| matches!(handle, Handle::Position(_)))
    {
        shell.actions.push(Command::EditPattern.into());
    }
    // Updating here, after the tools and every panel, shows an edit in the frame that made it.
    tab.refresh(shell.open_patterns);
    let emitter = tab.selected_emitter();
    let seconds = ui.input(|input| input.stable_dt);
    tab.preview.update(&tab.level, shell.settings, emitter, seconds);
    let view = view_of(tab);
    let world = &tab.preview.snapshot.world;
    let ghost = tab.analysis.as_ref().and_then(|analysis| analysis.ghost_hero_at(world.frame()));
    let screen = ghost.map_or(world.stage().camera, |at| {
        world.scene().map.screen_around(at, world.stage().camera.size().into())
    });
    tab.camera
        .ride(view, Some(screen).filter(|_| world.scene().map.camera != crate::map::Camera::Whole));
    if tab.preview.control.is_some() {
        let view = view_of(tab);
        let player = tab.preview.snapshot.world.player_state().centre();
        tab.camera.follow(view, player);
    }
    let view = view_of(tab);
    let pointer = pointer_at(tab);
    let draw_list = draw_list(
        tab,
        view,
        pointer,
        response.dnd_hover_payload::<Recruit>().as_deref(),
        shell.settings,
    );
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, to_colour(palette::BACKDROP));
    paint(&painter, draw_list.below);
    shell.bullets.paint(&painter, rect, draw_list.sprites, draw_list.batches);
    paint(&painter, draw_list.above);

    if let Some(at) = pointer {
        ui.set_cursor_icon(match tab.toolbox.tool {
            _ if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            Tool::Select if tab.handle_at(at, REACH_POINTS / view.zoom).is_some() => {
                CursorIcon::Move
            }
            Tool::Select => CursorIcon::Default,
            _ if tab.is_on_knob(at, REACH_POINTS / view.zoom)
                || tab
                    .marked_block()
                    .zip(tab.lattice())
                    .is_some_and(|(block, lattice)| block.contains(lattice.cell_at(at))) =>
            {
                CursorIcon::Move
            }
            _ => CursorIcon::Crosshair,
        });
    }
    toolbars::show(ui, rect, tab, shell);
    if tab.document().map().is_some() {
        options::show(ui, rect, tab, shell);
        minimap::show(ui, rect, view, tab, shell.settings);
    }
    textures::release_unused(ui);
    pointer
}

fn draw_list(
    tab: &Tab,
    view: View,
    pointer: Option<Vec2>,
    recruit: Option<&Recruit>,
    settings: &Settings,
) -> DrawList {
    let ghost = tab.ghost(pointer.filter(|_| recruit.is_none()));
    let map = ghost.as_ref().and_then(|ghost| ghost.map.as_ref()).unwrap_or(tab.shown_map());
    let works_on_cells = tab.toolbox.tool.works_on_cells() && tab.preview.control.is_none();
    let shows_collision = map.shows_collision
        || (works_on_cells
            && tab.toolbox.surface == Surface::Collision
            && !map.layers.iter().any(|layer| layer.visible && layer.dressed_by.is_some()));
    let scenery =
        Scenery { map, bounds: tab.level.0.terrain.bounds, art: &tab.art, shows_collision };
    let mut draw_list = DrawList::of(&tab.preview.snapshot, scenery, view, settings.overlays);
    if let Some(analysis) = &tab.analysis {
        analysis.draw(&tab.preview.snapshot.world, &mut draw_list.below, &mut draw_list.above);
    }
    // Over art, the grid would only be in the way until it is needed.
    if let Some(lattice) = tab.lattice().filter(|_| {
        settings.shows_grid && (works_on_cells || tab.toolbox.snaps || map.layers.is_empty())
    }) {
        tiles::draw_grid(lattice.area_of(lattice.whole()), lattice.cell_size, &mut draw_list.below);
    }
    tools::draw_marks(
        tab,
        pointer,
        ghost.as_ref(),
        recruit,
        settings.overlays,
        &mut draw_list.above,
    );
    draw_list
}

pub fn view(canvas: egui::Rect, tab: &Tab) -> View {
    let viewport = from_rect(canvas);
    let mut clear = viewport.grown(-10.0);
    let is_map = tab.document().map().is_some();
    clear.min += if is_map {
        vec2(toolbars::MAP_TOOLS_WIDTH, options::HEIGHT)
    } else {
        vec2(toolbars::TOOLS_WIDTH, 0.0)
    };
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
                    tab.point(Pointer::Press(Press {
                        at: world(pos),
                        is_secondary,
                        is_alt_held: modifiers.alt,
                        is_shift_held: modifiers.shift,
                        reach_px: REACH_POINTS / view.zoom,
                    }));
                    // The map would slide away under the tool.
                    let is_sliding = tab.camera.is_riding()
                        && tab.level.0.spawn_table.scroll_table.is_some()
                        && tab.preview.control.is_none();
                    if is_sliding && !matches!(tab.gesture, None | Some(Gesture::Steer { .. })) {
                        tab.preview.pause_at(tab.preview.snapshot.world.frame());
                    }
                }
            }
            Event::PointerMoved(pos) => tab.point(Pointer::Move { at: world(pos) }),
            Event::WindowFocused(false) => tab.point(Pointer::Release),
            _ => {}
        }
    }
}
