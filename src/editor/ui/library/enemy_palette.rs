//! The entity types, enemy types and patterns that can be put on a map.

use egui::{Response, RichText, Role, ScrollArea, Sense, Sides, Ui, WidgetInfo};
use lucide_icons::Icon;

use crate::editor::commands::Command;
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::model::edits::links::{PatternChoice, pattern_choices, pattern_links_in_use};
use crate::editor::preview::LiveLevel;
use crate::editor::support::widgets::{caption, icon_row, list_row};
use crate::editor::tools::state::{Tool, Toolbox};
use crate::editor::ui::common::{
    PanelContext, command_button, paint_entity_type, paint_hull, show_example_preview,
};
use crate::editor::ui::render::Thumbnails;
use crate::level::Level;
use crate::map::{self, Map};
use crate::pattern::Shooter;

const HOW_TO_PLACE: &str = "Drag it onto the map, or click here and then there.";

pub fn show(
    ui: &mut Ui,
    map: &Map,
    live: &LiveLevel,
    toolbox: &mut Toolbox,
    panel: &mut PanelContext<'_>,
) {
    Sides::new().show(
        ui,
        |ui| caption(ui, "Drag to place"),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Command::AddEntityType, Command::AddEnemyType, Command::AddBoss] {
                command_button(ui, command, false, 20.0, panel.actions);
            }
        },
    );
    let list =
        ScrollArea::vertical().id_salt("enemies").auto_shrink(false).min_scrolled_height(0.0);
    list.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        show_entity_types(ui, map, live, toolbox);
        show_enemy_types(ui, map, toolbox);
        show_patterns(ui, &live.level, toolbox, panel);
    });
}

fn show_entity_types(ui: &mut Ui, map: &Map, live: &LiveLevel, toolbox: &mut Toolbox) {
    for kind in &map.entity_types {
        let choice = EntityChoice::EntityType(kind.name.clone());
        let (row, icon_rect) = list_row(ui, &kind.name, is_chosen(&choice, toolbox), 0.0, 0.0);
        paint_entity_type(ui, icon_rect, kind, map, &live.art);
        choose_or_drag(&row.on_hover_text(HOW_TO_PLACE), choice, toolbox);
    }
}

fn show_enemy_types(ui: &mut Ui, map: &Map, toolbox: &mut Toolbox) {
    // An enemy type that an entity type stands for is placed through that.
    let is_listed = |name: &String| {
        map.entity_types
            .iter()
            .any(|kind| matches!(&kind.role, map::Role::Enemy(own) if own == name))
    };
    for enemy_type in map.enemy_types.iter().filter(|kind| !is_listed(&kind.name)) {
        let choice = EntityChoice::Type(enemy_type.name.clone());
        let (row, icon_rect) =
            list_row(ui, &enemy_type.name, is_chosen(&choice, toolbox), 0.0, 0.0);
        paint_hull(ui, icon_rect, enemy_type);
        choose_or_drag(&row.on_hover_text(HOW_TO_PLACE), choice, toolbox);
    }
}

/// Lists the patterns from which a new enemy can be made, in groups.
fn show_patterns(ui: &mut Ui, level: &Level, toolbox: &mut Toolbox, panel: &PanelContext<'_>) {
    let in_use = pattern_links_in_use(level);
    for (group, mut patterns) in pattern_choices(level, panel.open_patterns) {
        patterns.retain(|choice| match choice {
            PatternChoice::Copy { pattern, .. } => pattern.stage.fired_by == Shooter::Enemy,
            PatternChoice::Link(link) => !in_use.contains(link),
        });
        if !patterns.is_empty() {
            ui.small(RichText::new(group).weak());
        }
        for pattern in patterns {
            let choice = EntityChoice::Pattern(pattern.clone());
            let title = choice.title();
            let name = match &pattern {
                PatternChoice::Copy { pattern, .. } if !pattern.name.is_empty() => &pattern.name,
                _ => title,
            };
            let row = icon_row(ui, Icon::Sparkles, name, is_chosen(&choice, toolbox), 0.0);
            let row = row.on_hover_ui(|ui| pattern_tooltip(ui, title, panel.thumbnails));
            choose_or_drag(&row, choice, toolbox);
        }
    }
}

fn pattern_tooltip(ui: &mut Ui, title: &str, thumbnails: &Thumbnails) {
    show_example_preview(ui, title, thumbnails);
    ui.label("Drag it onto the map to make an enemy.");
}

fn is_chosen(choice: &EntityChoice, toolbox: &Toolbox) -> bool {
    toolbox.tool == Tool::Enemy && toolbox.enemy == *choice
}

/// A click on the row gives its choice to the Enemy tool, and a drag carries it to the canvas.
fn choose_or_drag(row: &Response, choice: EntityChoice, toolbox: &mut Toolbox) {
    let row = row.interact(Sense::drag());
    row.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Place {}", choice.title()))
    });
    if row.clicked() {
        toolbox.enemy = choice;
        toolbox.take_up(Tool::Enemy);
    } else {
        row.dnd_set_drag_payload(choice);
    }
}
