//! Everything around the canvas.

mod chart;
pub mod inspector;
pub mod library;
pub mod menu;
pub mod outline;
mod pipeline;
mod problems;
pub mod status;
pub mod transport;

use egui::Ui;
use lucide_icons::Icon;

use super::canvas::BulletPainter;
use super::command::Action;
use super::links::OpenPattern;
use super::settings::{Drawer, Settings};
use super::tab::Tab;
use super::widgets::icon_row;

/// What a panel may use of the editor besides the active tab.
pub struct Shell<'a> {
    pub settings: &'a mut Settings,
    pub actions: &'a mut Vec<Action>,
    pub open_patterns: &'a [OpenPattern],
    pub bullets: &'a BulletPainter,
    /// Whether a menu was open when this frame began.
    pub had_popup: bool,
}

impl Drawer {
    pub fn default_height(self) -> f32 {
        if self == Self::Pipeline { 182.0 } else { 100.0 }
    }
}

pub fn show_drawer(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    ui.take_available_space();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(112.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let problems = match problems::count(tab) {
                0 => (Icon::CircleCheck, "Problems".to_owned()),
                count => (Icon::TriangleAlert, format!("Problems ({count})")),
            };
            let pages = [
                (Drawer::Timeline, (Icon::Activity, "Timeline".to_owned())),
                (Drawer::Pipeline, (Icon::Workflow, "Pipeline".to_owned())),
                (Drawer::Problems, problems),
            ];
            for (page, (icon, title)) in pages {
                if icon_row(ui, icon, &title, shell.settings.drawer == page, 0.0).clicked() {
                    shell.settings.drawer = page;
                }
            }
        });
        ui.separator();
        ui.vertical(|ui| match shell.settings.drawer {
            Drawer::Timeline => {
                chart::show(ui, &mut tab.preview, &[chart::BULLETS, chart::PAIR_TESTS])
            }
            Drawer::Pipeline => pipeline::show(ui, tab, shell),
            Drawer::Problems => problems::show(ui, tab),
        });
    });
}
