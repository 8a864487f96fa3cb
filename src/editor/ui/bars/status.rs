//! The bottom line: a hint or the last outcome, and the frame's figures.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui, vec2};

use crate::editor::commands::Action;
use crate::editor::model::edits::surface::SurfaceGrid;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::Preview;
use crate::editor::support::text::{counted, grouped};
use crate::editor::support::theme::colours;
use crate::editor::tools::state::Tool;
use crate::editor::workspace::Workspace;
use crate::editor::workspace::tasks::TaskStatus;
use crate::map::PlayerMover;
use crate::math::Vec2;

const ON_ENEMY: &str = "Drag a + to add a point to its path, and right-click a point to remove it. Double-click it to edit its pattern.";
const FLYING: &str =
    "Arrows or WASD move, Shift focuses, X fires, C bombs. Escape gives the keys back.";
const RUNNING: &str =
    "Arrows or WASD move, Z jumps, X fires, C bombs, V dashes. Escape gives the keys back.";
const IN_WORLD_VIEW: &str =
    "Drag a room against another to join them. Double-click a room to edit it.";
const WATCHING: &str = "This is the room that the player is in. Double-click it to edit it.";
const CANVAS_ALONE: &str = "F11 brings the panels back.";

/// Shows the line. `pointer` is where in the world the pointer is, if it is over the canvas.
pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    pointer: Option<Vec2>,
    actions: &mut Vec<Action>,
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let context = workspace.parts().context;
            show_simulation_figures(ui, context.preview);
            show_pointer_position(ui, pointer, context.grid());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                show_message(ui, workspace, actions);
            });
        });
    });
}

/// Shows a text in a fixed width, so that its neighbours hold still while it changes.
fn show_figure(ui: &mut Ui, width: f32, text: String) {
    let size = vec2(width, 20.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(RichText::new(text).small().weak()).extend());
    });
}

fn show_simulation_figures(ui: &mut Ui, preview: &Preview) {
    let world = &preview.played().world;
    show_figure(ui, 52.0, format!("{:.2} ms", preview.played().inspection.milliseconds()));
    show_figure(ui, 80.0, counted(world.bullet_count() as u64, "bullets"));
    let hits = grouped(world.totals.hits);
    let grazes = if has_hero(preview) {
        String::new()
    } else {
        format!("    grazes {}", grouped(world.totals.grazes))
    };
    let score = grouped(world.score());
    show_figure(ui, 170.0, format!("hits {hits}{grazes}    score {score}"));
}

fn show_pointer_position(ui: &mut Ui, pointer: Option<Vec2>, grid: Option<SurfaceGrid>) {
    let width = if grid.is_some() { 170.0 } else { 84.0 };
    let mut text = String::new();
    if let Some(at) = pointer {
        text = format!("x {:.0}  y {:.0}", at.x, at.y);
        if let Some(grid) = grid {
            let cell = grid.cell_at(at);
            text = format!("cell {}, {}    {text}", cell.x, cell.y);
        }
    }
    show_figure(ui, width, text);
}

/// Shows the most pressing of: work in progress, the game's keys, a notice and the tool's hint.
fn show_message(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    if let Some(task) = workspace.tasks.status() {
        show_task(ui, &task, actions);
        return;
    }
    let notice = match &workspace.tab().refusal {
        Some(cause) => Some(format!("Not changed: {cause}.")),
        None => workspace.notice.clone(),
    };
    let is_canvas_alone = workspace.settings.shows_canvas_alone;
    let context = workspace.parts().context;
    if let Some(reached_frame) = context.preview.slow_progress() {
        show_catching_up(ui, reached_frame, context.preview);
        return;
    }
    let text = if context.preview.control.is_some() {
        RichText::new(if has_hero(context.preview) { RUNNING } else { FLYING })
            .color(colours(ui).accent)
    } else if let Some(notice) = notice {
        RichText::new(notice).color(colours(ui).accent)
    } else if is_canvas_alone {
        RichText::new(CANVAS_ALONE).color(colours(ui).accent)
    } else if context.shows_world_view() {
        RichText::new(IN_WORLD_VIEW).weak()
    } else if context.is_only_watching() {
        RichText::new(WATCHING).weak()
    } else if context.toolbox.tool == Tool::Select && is_enemy_selected(&context.editing) {
        RichText::new(ON_ENEMY).weak()
    } else {
        RichText::new(context.toolbox.tool.hint()).weak()
    };
    ui.add(Label::new(text.small()).truncate());
}

fn has_hero(preview: &Preview) -> bool {
    matches!(preview.played().world.level.map().player.mover, PlayerMover::Platformer(_))
}

fn is_enemy_selected(editing: &Editing<'_>) -> bool {
    let Item::Entity(index) = editing.selected() else { return false };
    editing.map().is_some_and(|map| map.entities[index].enemy().is_some())
}

fn progress_bar(ui: &mut Ui, name: &str, fraction_done: f32) {
    ui.visuals_mut().extreme_bg_color = colours(ui).hovered;
    let bar = ProgressBar::new(fraction_done).desired_width(160.0).desired_height(8.0);
    ui.add(bar.fill(colours(ui).accent)).accessible_name(name);
}

/// Shows the progress of a task, such as saving.
fn show_task(ui: &mut Ui, task: &TaskStatus<'_>, actions: &mut Vec<Action>) {
    progress_bar(ui, "Progress", task.fraction_done);
    if task.can_cancel && ui.small_button("Cancel").clicked() {
        actions.push(Action::CancelTask(task.purpose.clone()));
    }
    ui.add(Label::new(RichText::new(format!("{}…", task.title)).small()).truncate());
}

/// Shows how far the simulation has come on its way to the playhead.
fn show_catching_up(ui: &mut Ui, reached_frame: u32, preview: &mut Preview) {
    progress_bar(ui, "Catching up", reached_frame as f32 / preview.frame.max(1) as f32);
    if ui.small_button("Stop here").clicked() {
        preview.pause_at(reached_frame);
    }
    let reached = grouped(reached_frame.into());
    let wanted = grouped(preview.frame.into());
    ui.small(format!("Simulating frame {reached} of {wanted}"));
}
