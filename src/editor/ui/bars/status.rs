//! The bottom line: a hint or the last outcome, and the frame's figures.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};

use crate::editor::commands::Action;
use crate::editor::model::Item;
use crate::editor::support::text::{counted, grouped};
use crate::editor::support::theme::colours;
use crate::editor::tools::state::Tool;
use crate::editor::workspace::Workspace;
use crate::editor::workspace::tasks::TaskStatus;
use crate::math::Vec2;

const ON_ENEMY: &str = "Drag a + to add a point to its path, and right-click a point to remove it. Double-click it to edit its pattern.";
const IN_CONTROL: &str =
    "Arrows or WASD move, Shift focuses, Z jumps, X fires. Escape gives the keys back.";

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    pointer: Option<Vec2>,
    actions: &mut Vec<Action>,
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let context = workspace.parts().context;
            let world = &context.preview.snapshot.world;
            let inspection = &context.preview.snapshot.inspection;
            let totals = world.totals;
            let mut figure = |width: f32, text: String| {
                let size = egui::vec2(width, 20.0);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    ui.set_min_size(size);
                    ui.add(Label::new(RichText::new(text).small().weak()).extend());
                });
            };
            figure(52.0, format!("{:.2} ms", inspection.milliseconds()));
            figure(80.0, counted(world.bullet_count() as u64, "bullets"));
            figure(
                170.0,
                format!(
                    "hits {}    grazes {}    score {}",
                    grouped(totals.hits),
                    grouped(totals.grazes),
                    grouped(world.score())
                ),
            );
            let cell = context
                .grid()
                .zip(pointer)
                .map(|(grid, at)| grid.cell_at(at))
                .map(|cell| format!("cell {}, {}    ", cell.x, cell.y));
            let place = pointer
                .map(|at| format!("{}x {:.0}  y {:.0}", cell.unwrap_or_default(), at.x, at.y));
            figure(if context.grid().is_some() { 170.0 } else { 84.0 }, place.unwrap_or_default());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                message(ui, workspace, actions)
            });
        });
    });
}

/// The progress of a task, such as saving.
fn show_task(ui: &mut Ui, task: &TaskStatus<'_>, actions: &mut Vec<Action>) {
    let bar = ProgressBar::new(task.fraction_done).desired_width(160.0).desired_height(8.0);
    ui.add(bar.fill(colours(ui).accent)).accessible_name("Progress");
    if task.can_cancel && ui.small_button("Cancel").clicked() {
        actions.push(Action::CancelTask(task.purpose.clone()));
    }
    ui.add(Label::new(RichText::new(format!("{}…", task.title)).small()).truncate());
}

fn message(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    if let Some(task) = workspace.tasks.status() {
        show_task(ui, &task, actions);
        return;
    }
    let refusal = workspace.tab().refusal.as_ref().map(|cause| format!("Not changed: {cause}."));
    let notice = refusal.or_else(|| workspace.notice.clone());
    let context = workspace.parts().context;
    let preview = &mut *context.preview;
    if let Some(reached) = preview.slow_progress() {
        let progress = reached as f32 / preview.frame.max(1) as f32;
        ui.add(
            ProgressBar::new(progress)
                .desired_width(160.0)
                .desired_height(8.0)
                .fill(colours(ui).accent),
        )
        .accessible_name("Catching up");
        if ui.small_button("Stop here").clicked() {
            preview.pause_at(reached);
        }
        ui.small(format!(
            "Simulating frame {} of {}",
            grouped(reached.into()),
            grouped(preview.frame.into())
        ));
        return;
    }
    let text = match notice {
        _ if preview.control.is_some() => RichText::new(IN_CONTROL).color(colours(ui).accent),
        Some(notice) => RichText::new(notice).color(colours(ui).accent),
        None if context.toolbox.tool == Tool::Select
            && matches!(context.editing.selected(), Item::Entity(index) if context.shown_map().entities[index].enemy().is_some()) =>
        {
            RichText::new(ON_ENEMY).weak()
        }
        None => RichText::new(context.toolbox.tool.hint()).weak(),
    };
    ui.add(Label::new(text.small()).truncate());
}
