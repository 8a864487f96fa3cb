//! The enemy types and patterns that can be put on a map.

use egui::{Response, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use super::Shell;
use super::library::paint_thumbnail;
use super::map_rows::paint_hull;
use crate::editor::command::Command;
use crate::editor::examples;
use crate::editor::links::{self, Offer};
use crate::editor::tab::Tab;
use crate::editor::thumbnails::SIZE;
use crate::editor::tools::{Recruit, Tool, Toolbox};
use crate::editor::widgets::{caption, command_button, icon_row, list_row};
use crate::pattern::Shooter;

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    let document = tab.history.document().clone();
    let toolbox = &mut tab.toolbox;
    let Some(map) = document.map() else {
        return;
    };
    egui::Sides::new().show(
        ui,
        |ui| caption(ui, "Drag onto the map"),
        |ui| command_button(ui, Command::AddEnemyType, false, 20.0, shell.actions),
    );
    ScrollArea::vertical().id_salt("recruits").auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let is_chosen = |toolbox: &Toolbox, recruit: &Recruit| {
                toolbox.tool == Tool::Enemy && toolbox.recruit == *recruit
            };
            for kind in &map.enemy_types {
                let recruit = Recruit::Type(kind.name.clone());
                let (response, icon) =
                    list_row(ui, &kind.name, is_chosen(toolbox, &recruit), 0.0, 0.0);
                paint_hull(ui, icon, kind);
                offer(
                    response.on_hover_text("Drag it onto the map, or click here and then there."),
                    recruit,
                    toolbox,
                );
            }
            let is_used =
                |offer: &Offer| map.links().any(|(link, _)| *offer == Offer::Link(link.clone()));
            for (group, mut offers) in links::offers(map, shell.open_patterns) {
                offers.retain(|offer| {
                    if let Offer::Copy { pattern, .. } = offer {
                        pattern.stage.fired_by == Shooter::Enemy
                    } else {
                        !is_used(offer)
                    }
                });
                if !offers.is_empty() {
                    ui.small(egui::RichText::new(group).weak());
                }
                for recruit in offers.into_iter().map(Recruit::Pattern) {
                    let response = icon_row(
                        ui,
                        Icon::Sparkles,
                        recruit.title(),
                        is_chosen(toolbox, &recruit),
                        0.0,
                    )
                    .on_hover_ui(|ui| {
                        if let Some(index) =
                            examples::ALL.iter().position(|example| example.key == recruit.title())
                        {
                            let (rect, _) = ui.allocate_exact_size(SIZE.into(), Sense::hover());
                            paint_thumbnail(ui, rect, shell.thumbnails.get(index));
                        }
                        ui.label("Drag it onto the map to make an enemy.");
                    });
                    offer(response, recruit, toolbox);
                }
            }
        },
    );
}

fn offer(response: Response, recruit: Recruit, toolbox: &mut Toolbox) {
    let response = response.interact(Sense::drag());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Place {}", recruit.title()))
    });
    if response.clicked() {
        toolbox.recruit = recruit;
        toolbox.take_up(Tool::Enemy);
    } else {
        response.dnd_set_drag_payload(recruit);
    }
}
