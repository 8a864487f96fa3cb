//! The bar above the canvas: the view, the options of the present tool, and the overlays.

use egui::{Align, Button, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::legend;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::preview::Excerpt;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button, number_box, text_button};
use crate::editor::tools::state::{Tool, ToolContext, Toolbox};
use crate::editor::ui::common::command_button;
use crate::editor::ui::form::choose;
use crate::editor::workspace::{Camera, TabParts};
use crate::schema::Field;

/// The width that a switch for each overlay needs, beside a map's options and beside a pattern's.
const ROOMY_MAP_WIDTH: f32 = 1000.0;
const ROOMY_PATTERN_WIDTH: f32 = 560.0;
const BUTTON_SIDE: f32 = 24.0;
const CHOICE_WIDTH: f32 = 120.0;
const MAX_NAME_LETTERS: usize = 16;
const BRUSH_SIZE: Field = Field::new("Brush size").count(1, Toolbox::MAX_BRUSH_SIZE);

pub fn show(ui: &mut Ui, tab: &mut TabParts<'_>, actions: &mut Vec<Action>) {
    let context = &mut tab.context;
    let is_map = context.editing.map().is_some();
    let is_roomy =
        ui.available_width() >= if is_map { ROOMY_MAP_WIDTH } else { ROOMY_PATTERN_WIDTH };
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            legend::show(ui, tab.settings, is_roomy);
            ui.add_space(8.0);
            show_control_button(ui, context.preview.control.is_some(), actions);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.shrink_clip_rect(ui.available_rect_before_wrap().expand2(vec2(0.0, 2.0)));
                show_view_options(ui, context, tab.camera, actions);
                show_project_options(ui, context, actions);
                if is_map && !context.is_only_watching() {
                    ui.separator();
                    show_map_options(ui, context, actions);
                }
            });
        });
    });
}

fn show_control_button(ui: &mut Ui, is_in_control: bool, actions: &mut Vec<Action>) {
    let text = if is_in_control { "Give keys back" } else { "Take control" };
    let help = "Play with the keyboard (Enter). What you play is recorded from the playhead on.";
    let button = Button::new((glyph(Icon::Gamepad2), text))
        .selected(is_in_control)
        .min_size(vec2(120.0, ROW_HEIGHT));
    if ui.add(button).accessible_name(text).on_hover_text(help).clicked() {
        actions.push(Command::TakeControl.into());
    }
}

fn show_view_options(
    ui: &mut Ui,
    context: &ToolContext<'_>,
    camera: &Camera,
    actions: &mut Vec<Action>,
) {
    button(ui, context, Command::Fit, false, actions);
    if can_run(Command::ToggleRide, context) {
        button(ui, context, Command::FitMap, false, actions);
        button(ui, context, Command::ToggleRide, !camera.is_parked, actions);
    }
}

/// Shows the way to the world view, and in a room that is only watched the way to edit that.
fn show_project_options(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    if context.editing.document().project().is_some() {
        ui.separator();
        let is_world_view = context.shows_world_view();
        if text_button(ui, "World", "World view", is_world_view, 50.0).clicked() {
            actions.push(Command::ShowWorld.into());
        }
        if text_button(ui, "Game", "Game view", !is_world_view, 50.0).clicked() {
            context.toolbox.shows_game = true;
        }
    } else if can_run(Command::ShowWorld, context) {
        button(ui, context, Command::ShowWorld, false, actions);
    }
    if context.is_only_watching() && !context.shows_world_view() {
        ui.separator();
        let name = context.preview.played().world.level.room_name().unwrap_or_default();
        let name: String = name.chars().take(MAX_NAME_LETTERS).collect();
        ui.label(RichText::new(format!("In {name}")).color(colours(ui).accent));
        button(ui, context, Command::EditRoom, false, actions);
    }
}

fn show_map_options(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    if let Some(excerpt) = context.live.overrides.excerpt {
        ui.label(RichText::new(name_of(excerpt)).color(colours(ui).accent));
        button(ui, context, Command::EndExcerpt, false, actions);
        ui.separator();
    }
    if context.toolbox.tool.works_on_cells() {
        show_cell_options(ui, context, actions);
    } else {
        show_entity_options(ui, context, actions);
    }
}

fn name_of(excerpt: Excerpt) -> String {
    if let Excerpt::Phase { phase, .. } = excerpt {
        format!("Phase {} alone", phase + 1)
    } else {
        "From the pointer".to_owned()
    }
}

/// Shows a command's button, which is disabled while that cannot run.
fn button(
    ui: &mut Ui,
    context: &ToolContext<'_>,
    command: Command,
    is_on: bool,
    actions: &mut Vec<Action>,
) {
    ui.add_enabled_ui(can_run(command, context), |ui| {
        command_button(ui, command, is_on, BUTTON_SIDE, actions);
    });
}

fn show_entity_options(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    let toolbox = &mut *context.toolbox;
    if toolbox.tool == Tool::Pickup {
        choose(ui, "Kind of pickup", CHOICE_WIDTH, &mut toolbox.pickup_kind);
    } else if toolbox.tool == Tool::Region {
        choose(ui, "Kind of region", CHOICE_WIDTH, &mut toolbox.region_kind);
    }
    button(ui, context, Command::ToggleSnap, context.toolbox.snaps, actions);
    button(ui, context, Command::FlipX, false, actions);
}

fn show_cell_options(ui: &mut Ui, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    let layer =
        context.toolbox.surface.layer().and_then(|index| context.shown_map().layers.get(index));
    let surface_name = layer.map_or("Collision", |layer| &layer.name);
    ui.add_space(4.0);
    ui.label(surface_name.chars().take(MAX_NAME_LETTERS).collect::<String>())
        .on_hover_text("What the tools paint on. Choose another on the Layers page.");
    ui.separator();
    let active = context.toolbox.tool;
    if let Some(variation) = active.main().variation() {
        let is_on = active == variation;
        let command = Command::Tool(variation);
        let switch =
            icon_button(ui, command.entry().icon, command.entry().label, is_on, BUTTON_SIDE);
        if switch.on_hover_text(command.tooltip(ui)).clicked() {
            actions.push(Command::Tool(if is_on { active.main() } else { variation }).into());
        }
    }
    if active.selects_cells() {
        show_all_layers_switch(ui, context.toolbox);
    }
    show_brush_options(ui, context.toolbox);
    for command in [Command::FlipX, Command::FlipY, Command::Turn] {
        button(ui, context, command, false, actions);
    }
    if active == Tool::Marquee {
        button(ui, context, Command::Crop, false, actions);
    }
}

/// Shows whether the selection, or else the next one, takes in every layer and the entities.
fn show_all_layers_switch(ui: &mut Ui, toolbox: &mut Toolbox) {
    let for_next = toolbox.selects_all_layers && toolbox.tool == Tool::Marquee;
    let is_on = toolbox.selected_cells().map_or(for_next, |cells| cells.spans_layers);
    let help = "The selection takes in the collision, every unlocked layer and the entities.";
    if text_button(ui, "All layers", "All layers", is_on, 72.0).on_hover_text(help).clicked() {
        toolbox.selects_all_layers = !is_on;
        if let Some(marquee) = &mut toolbox.marquee {
            marquee.selection.spans_layers = !is_on;
        }
    }
    ui.separator();
}

fn show_brush_options(ui: &mut Ui, toolbox: &mut Toolbox) {
    // The size stays when a tool has no use for it, so that the buttons beside it keep their places.
    let has_size = matches!(toolbox.tool, Tool::Brush | Tool::Eraser | Tool::Line);
    if toolbox.tool.paints() && toolbox.tool.main() != Tool::Fill {
        let size = number_box(&BRUSH_SIZE, &mut toolbox.brush_size, false)
            .prefix("size ")
            .min_size(vec2(56.0, ROW_HEIGHT));
        ui.add_enabled(has_size, size)
            .accessible_name(BRUSH_SIZE.label)
            .on_hover_text("The brush's size in cells. [ and ] change it too.");
    }
    if toolbox.tool.paints() {
        let random_help = "Each cell gets one of the chosen tiles at random.";
        let mirror_help = "Paints both halves of the map at once.";
        let [across, down] = &mut toolbox.mirrors;
        switch(ui, Icon::Dices, "Random variation", random_help, &mut toolbox.is_random);
        switch(ui, Icon::Columns2, "Mirror left and right", mirror_help, across);
        switch(ui, Icon::Rows2, "Mirror top and bottom", mirror_help, down);
        ui.separator();
    }
}

fn switch(ui: &mut Ui, icon: Icon, name: &str, help: &str, is_on: &mut bool) {
    let response = icon_button(ui, icon, name, *is_on, BUTTON_SIDE);
    if response.on_hover_text(format!("{name}. {help}")).clicked() {
        *is_on = !*is_on;
    }
}
