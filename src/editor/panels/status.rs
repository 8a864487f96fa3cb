//! The bottom line: a hint or the last outcome, and the frame's figures.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};

use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::theme::colours;
use crate::editor::tools::Tool;
use crate::editor::widgets::{counted, grouped};
use crate::math::Vec2;

const ON_ENEMY: &str = "Drag a + to add a point to its path, and right-click a point to remove it. Double-click it to edit its pattern.";
const IN_CONTROL: &str =
    "Arrows or WASD move, Shift focuses, Z jumps, X fires. Escape gives the keys back.";

pub fn show(ui: &mut Ui, tab: &mut Tab, notice: Option<&str>, pointer: Option<Vec2>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let world = &tab.preview.snapshot.world;
            let inspection = &tab.preview.snapshot.inspection;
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
            let cell = tab
                .lattice()
                .zip(pointer)
                .map(|(lattice, at)| lattice.cell_at(at))
                .map(|cell| format!("cell {}, {}    ", cell.x, cell.y));
            let place = pointer
                .map(|at| format!("{}x {:.0}  y {:.0}", cell.unwrap_or_default(), at.x, at.y));
            figure(if tab.lattice().is_some() { 170.0 } else { 84.0 }, place.unwrap_or_default());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| message(ui, tab, notice));
        });
    });
}

fn message(ui: &mut Ui, tab: &mut Tab, notice: Option<&str>) {
    let preview = &mut tab.preview;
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
        None if tab.toolbox.tool == Tool::Select
            && matches!(tab.selection, Selection::Entity(index) if tab.shown_map().entities[index].enemy().is_some()) =>
        {
            RichText::new(ON_ENEMY).weak()
        }
        None => RichText::new(tab.toolbox.tool.hint()).weak(),
    };
    ui.add(Label::new(text.small()).truncate());
}
