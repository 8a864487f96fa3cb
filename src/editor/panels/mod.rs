//! Everything around the canvas.

mod chart;
pub mod curves;
mod fairness;
pub mod inspector;
pub mod library;
mod link_field;
mod map_extras;
mod map_rows;
pub mod menu;
pub mod outline;
mod palette;
mod pipeline;
mod problems;
mod recruits;
mod sprite_editor;
pub mod status;
mod timeline;
mod track;
pub mod transport;
mod waves;

use egui::Ui;
use lucide_icons::Icon;

use super::canvas::BulletPainter;
use super::command::Action;
use super::links::OpenPattern;
use super::settings::{Drawer, Settings};
use super::tab::Tab;
use super::thumbnails::Thumbnails;
use super::widgets::icon_row;

/// What a panel may use of the editor besides the active tab.
pub struct Shell<'a> {
    pub settings: &'a mut Settings,
    pub actions: &'a mut Vec<Action>,
    pub open_patterns: &'a [OpenPattern],
    pub bullets: &'a BulletPainter,
    pub thumbnails: &'a Thumbnails,
    /// Whether a menu was open when this frame began.
    pub had_popup: bool,
}

impl Drawer {
    pub fn default_height(self) -> f32 {
        if matches!(self, Self::Pipeline | Self::Curves | Self::Fairness) { 182.0 } else { 146.0 }
    }
}

pub fn show_drawer(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    ui.take_available_space();
    let problems = problems::list(tab);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(112.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let problems_title = if problems.is_empty() {
                "Problems".to_owned()
            } else {
                format!("Problems ({})", problems.len())
            };
            let pages = [
                (Drawer::Timeline, Icon::ChartGantt, "Timeline"),
                (Drawer::Curves, Icon::Spline, "Curves"),
                (Drawer::Chart, Icon::Activity, "Chart"),
                (Drawer::Pipeline, Icon::Workflow, "Pipeline"),
                (Drawer::Fairness, Icon::Scale, "Fairness"),
                (
                    Drawer::Problems,
                    if problems.is_empty() { Icon::CircleCheck } else { Icon::TriangleAlert },
                    &problems_title,
                ),
            ];
            for (page, icon, title) in pages {
                let row = icon_row(ui, icon, title, shell.settings.drawer == page, 0.0);
                if page == Drawer::Problems && !problems.is_empty() {
                    ui.painter().rect_stroke(
                        row.rect,
                        4.0,
                        (1.0, super::theme::colours(ui).error),
                        egui::StrokeKind::Inside,
                    );
                }
                if row.clicked() {
                    shell.settings.drawer = page;
                }
            }
        });
        ui.separator();
        ui.vertical(|ui| match shell.settings.drawer {
            Drawer::Timeline => timeline::show(ui, tab),
            Drawer::Curves => curves::show(ui, tab),
            Drawer::Chart => {
                chart::show(ui, &mut tab.preview, &[chart::BULLETS, chart::PAIR_TESTS])
            }
            Drawer::Pipeline => pipeline::show(ui, tab, shell),
            Drawer::Fairness => fairness::show(ui, tab),
            Drawer::Problems => problems::show(ui, tab, problems, shell.actions),
        });
    });
}
