//! The enemy types and patterns that can be put on a map.

use egui::{Response, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use crate::editor::commands::Command;
use crate::editor::model::edits::entities::EnemyChoice;
use crate::editor::model::edits::links::{PatternChoice, pattern_choices, pattern_links_in_use};
use crate::editor::support::examples;
use crate::editor::support::widgets::{caption, icon_row, list_row};
use crate::editor::tools::state::{Tool, ToolContext, Toolbox};
use crate::editor::ui::common::{PanelContext, command_button, paint_hull, paint_thumbnail};
use crate::editor::ui::render::THUMBNAIL_SIZE;
use crate::pattern::Shooter;

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, panel: &mut PanelContext<'_>) {
    let document = context.editing.document().clone();
    let level = context.level().clone();
    let toolbox = &mut *context.toolbox;
    let Some(map) = document.map() else {
        return;
    };
    egui::Sides::new().show(
        ui,
        |ui| caption(ui, "Drag onto the map"),
        |ui| command_button(ui, Command::AddEnemyType, false, 20.0, panel.actions),
    );
    ScrollArea::vertical().id_salt("recruits").auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let is_chosen = |toolbox: &Toolbox, choice: &EnemyChoice| {
                toolbox.tool == Tool::Enemy && toolbox.enemy == *choice
            };
            for kind in &map.enemy_types {
                let choice = EnemyChoice::Type(kind.name.clone());
                let (response, icon) =
                    list_row(ui, &kind.name, is_chosen(toolbox, &choice), 0.0, 0.0);
                paint_hull(ui, icon, kind);
                offer(
                    response.on_hover_text("Drag it onto the map, or click here and then there."),
                    choice,
                    toolbox,
                );
            }
            let in_use = pattern_links_in_use(&level);
            let is_used = |offer: &PatternChoice| matches!(offer, PatternChoice::Link(link) if in_use.contains(link));
            for (group, mut offers) in pattern_choices(&level, panel.open_patterns) {
                offers.retain(|offer| {
                    if let PatternChoice::Copy { pattern, .. } = offer {
                        pattern.stage.fired_by == Shooter::Enemy
                    } else {
                        !is_used(offer)
                    }
                });
                if !offers.is_empty() {
                    ui.small(egui::RichText::new(group).weak());
                }
                for choice in offers.into_iter().map(EnemyChoice::Pattern) {
                    let response = icon_row(
                        ui,
                        Icon::Sparkles,
                        choice.title(),
                        is_chosen(toolbox, &choice),
                        0.0,
                    )
                    .on_hover_ui(|ui| {
                        if let Some(index) =
                            examples::ALL.iter().position(|example| example.key == choice.title())
                        {
                            let (rect, _) = ui.allocate_exact_size(THUMBNAIL_SIZE.into(), Sense::hover());
                            paint_thumbnail(ui, rect, panel.thumbnails.get(index));
                        }
                        ui.label("Drag it onto the map to make an enemy.");
                    });
                    offer(response, choice, toolbox);
                }
            }
        },
    );
}

fn offer(response: Response, choice: EnemyChoice, toolbox: &mut Toolbox) {
    let response = response.interact(Sense::drag());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Place {}", choice.title()))
    });
    if response.clicked() {
        toolbox.enemy = choice;
        toolbox.take_up(Tool::Enemy);
    } else {
        response.dnd_set_drag_payload(choice);
    }
}
