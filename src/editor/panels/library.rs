//! What can be added: emitter presets, kinds of cell, enemy patterns and examples.

use egui::{Align2, FontId, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::Shell;
use crate::collision::tiles::Cell;
use crate::draw::tiles::draw_lone_cell;
use crate::editor::canvas::{from_rect, paint_swatch};
use crate::editor::command::{Action, Command};
use crate::editor::links::Offer;
use crate::editor::presets::Preset;
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::editor::theme::colours;
use crate::editor::thumbnails::SIZE;
use crate::editor::tools::Tool;
use crate::editor::widgets::{caption, command_button, glyph, icon_row, paint_highlight};
use crate::editor::{examples, links};
use crate::pattern::Shooter;

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    match tab.selection.slot() {
        Some(_) => presets(ui, tab, shell),
        None => cells(ui, tab),
    }
    ui.add_space(6.0);
    let is_map = tab.document().map().is_some();
    egui::Sides::new().show(
        ui,
        |ui| caption(ui, if is_map { "Place an enemy" } else { "Examples" }),
        |ui| {
            command_button(ui, Command::Gallery, false, 20.0, shell.actions);
        },
    );
    ScrollArea::vertical().id_salt(is_map).auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if is_map { enemy_patterns(ui, tab, shell) } else { example_list(ui, shell) }
        },
    );
}

fn presets(ui: &mut Ui, tab: &Tab, shell: &mut Shell<'_>) {
    let (id, can_nest) = (
        egui::Id::unique(("as child", tab.selection)),
        matches!(tab.selection, Selection::Emitter(..)),
    );
    let mut as_child = can_nest && ui.data(|data| data.get_temp(id)).unwrap_or(false);
    egui::Sides::new().height(16.0).show(
        ui,
        |ui| caption(ui, "Add an emitter"),
        |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            let switch = ui.add_enabled(
                can_nest,
                egui::Checkbox::new(&mut as_child, egui::RichText::new("as child").small()),
            );
            switch.on_hover_text("Each bullet of the selected emitter will carry the new one.");
        },
    );
    ui.data_mut(|data| data.insert_temp(id, as_child));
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
                shell.actions.push(Action::AddEmitter { preset, as_child });
                ui.data_mut(|data| data.remove::<bool>(id));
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
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let columns = (ui.available_width() / 60.0).floor().max(1.0);
    let width = ((ui.available_width() + 3.0) / columns - 3.0).floor();
    ui.horizontal_wrapped(|ui| {
        for (index, example) in examples::ALL.iter().enumerate() {
            let (name, notes) = example.name_and_notes();
            let (rect, response) =
                ui.allocate_exact_size(vec2(width, width * SIZE[1] / SIZE[0]), Sense::click());
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
            paint_thumbnail(ui, rect, shell.thumbnails.get(index));
            if response.hovered() {
                ui.painter().rect_stroke(
                    rect,
                    4.0,
                    (1.5, colours(ui).accent),
                    egui::StrokeKind::Inside,
                );
            }
            let tooltip = |ui: &mut Ui| {
                ui.strong(name);
                ui.label(notes);
            };
            if response.on_hover_ui(tooltip).clicked() {
                shell.actions.push(Action::OpenExample(example));
            }
        }
    });
}

/// A plain field stands in until the picture has been drawn.
pub fn paint_thumbnail(ui: &Ui, rect: egui::Rect, picture: Option<&egui::TextureHandle>) {
    match picture {
        Some(picture) => egui::Image::new(picture).corner_radius(4).paint_at(ui, rect),
        None => paint_swatch(ui.painter(), rect, |_| {}),
    }
}
