//! What can be added: emitter presets, kinds of cell, enemy patterns and examples.

use egui::{Align2, FontId, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::Shell;
use crate::collision::tiles::Cell;
use crate::draw::tiles::draw_lone_cell;
use crate::editor::canvas::{from_rect, paint_swatch};
use crate::editor::command::Action;
use crate::editor::links::Offer;
use crate::editor::presets::Preset;
use crate::editor::selection::{Selection, Slot};
use crate::editor::tab::Tab;
use crate::editor::theme::colours;
use crate::editor::tools::Tool;
use crate::editor::widgets::{caption, glyph, icon_row, paint_highlight};
use crate::editor::{examples, links};
use crate::pattern::Shooter;

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    match tab.selection.slot() {
        Some(slot) => presets(ui, tab, slot),
        None => cells(ui, tab),
    }
    ui.add_space(6.0);
    let is_map = tab.document().map().is_some();
    caption(ui, if is_map { "Place an enemy" } else { "Examples" });
    ScrollArea::vertical().id_salt(is_map).auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if is_map { enemy_patterns(ui, tab, shell) } else { example_list(ui, shell) }
        },
    );
}

fn presets(ui: &mut Ui, tab: &mut Tab, slot: Slot) {
    caption(ui, "Add an emitter");
    let size = vec2(((ui.available_width() - 6.0) / 3.0).floor(), 44.0);
    ui.horizontal_wrapped(|ui| {
        for preset in Preset::ALL {
            let (name, icon, help) = preset.name_icon_and_help();
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add {name}")));
            ui.painter().rect_filled(rect, 4.0, colours(ui).raised);
            let text = paint_highlight(ui, &response, false);
            ui.painter().text(
                rect.center() - vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                glyph(icon),
                FontId::proportional(17.0),
                colours(ui).accent,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 11.0),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(12.0),
                text,
            );
            if response.on_hover_text(help).clicked() {
                tab.edit("Add an emitter", |document| {
                    Some(Selection::Emitter(slot, preset.add_to(document.pattern_mut(slot)?)))
                });
            }
        }
    });
}

fn cell_name_and_help(cell: Cell) -> (&'static str, &'static str) {
    const SLOPE: &str = "A wall that the player can run up.";
    const SPIKES: &str = "Only the spikes themselves hurt.";
    match cell {
        Cell::Empty => ("Empty", ""),
        Cell::Solid => ("Solid", "Stops the player, bodies and bullets."),
        Cell::OneWay => ("One-way", "A hero lands on it from above. Down with jump drops through."),
        Cell::Hazard => ("Hazard", "Hurts the player."),
        Cell::Ladder => ("Ladder", "A hero climbs it with up and down."),
        Cell::SlopeBottomRight => ("Slope up to the right", SLOPE),
        Cell::SlopeBottomLeft => ("Slope up to the left", SLOPE),
        Cell::SlopeTopLeft => ("Ceiling slope, left", "A slanted ceiling."),
        Cell::SlopeTopRight => ("Ceiling slope, right", "A slanted ceiling."),
        Cell::SpikesUp => ("Spikes up", SPIKES),
        Cell::SpikesDown => ("Spikes down", SPIKES),
        Cell::SpikesLeft => ("Spikes left", SPIKES),
        Cell::SpikesRight => ("Spikes right", SPIKES),
    }
}

fn cells(ui: &mut Ui, tab: &mut Tab) {
    let toolbox = &mut tab.toolbox;
    caption(ui, &format!("Paint: {}", cell_name_and_help(toolbox.cell).0));
    ui.horizontal_wrapped(|ui| {
        for cell in Cell::ALL.into_iter().filter(|&cell| cell != Cell::Empty) {
            let ((name, help), is_chosen) = (cell_name_and_help(cell), toolbox.cell == cell);
            let (rect, response) = ui.allocate_exact_size(vec2(29.0, 29.0), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
            paint_swatch(ui.painter(), rect, |sketch| {
                draw_lone_cell(cell, from_rect(rect.shrink(5.0)), 1.0, sketch)
            });
            let rim = if is_chosen {
                colours(ui).accent
            } else if response.hovered() {
                colours(ui).weak_text
            } else {
                colours(ui).border
            };
            ui.painter().rect_stroke(rect, 3.0, (1.0, rim), egui::StrokeKind::Inside);
            if response.on_hover_text(format!("{name}. {help}")).clicked() {
                toolbox.cell = cell;
                toolbox.tool = if toolbox.tool.paints() { toolbox.tool } else { Tool::Brush };
            }
        }
    });
}

fn enemy_patterns(ui: &mut Ui, tab: &mut Tab, shell: &Shell<'_>) {
    let Some(offers) = tab.document().map().map(|map| links::offers(map, shell.open_patterns))
    else {
        return;
    };
    let weapon = Offer::Link(tab.level.0.map.player.weapon.clone());
    for (group, mut offers) in offers {
        offers.retain(|offer| match offer {
            Offer::Copy { pattern, .. } => pattern.stage.fired_by == Shooter::Enemy,
            link => *link != weapon,
        });
        if offers.is_empty() {
            continue;
        }
        ui.small(egui::RichText::new(group).weak());
        for offer in offers {
            let is_chosen = tab.toolbox.tool == Tool::Enemy && tab.toolbox.enemy_pattern == offer;
            if icon_row(ui, Icon::Hexagon, offer.title(), is_chosen, 0.0)
                .on_hover_text("Click here, then on the map.")
                .clicked()
            {
                (tab.toolbox.tool, tab.toolbox.enemy_pattern) = (Tool::Enemy, offer);
            }
        }
    }
}

fn example_list(ui: &mut Ui, shell: &mut Shell<'_>) {
    for example in examples::ALL.iter() {
        let (name, notes) = example.name_and_notes();
        let row = icon_row(ui, super::outline::icon_of(&example.document), name, false, 0.0);
        if row.accessible_name(format!("Open {name}")).on_hover_text(notes).clicked() {
            shell.actions.push(Action::OpenExample(example));
        }
    }
}
