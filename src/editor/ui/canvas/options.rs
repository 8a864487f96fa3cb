//! The bar over a map's canvas with the options of the present tool.

use egui::{Align2, Rect, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::toolbars::{MAP_TOOLS_WIDTH, float};
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::edits::surface::Surface;
use crate::editor::preview::Excerpt;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{icon_button, number_box};
use crate::editor::tools::state::{Tool, ToolContext, Toolbox};
use crate::editor::ui::common::command_button;
use crate::editor::ui::form::choose;
use crate::editor::workspace::Camera;
use crate::schema::Field;

pub const HEIGHT: f32 = 34.0;
const SIDE: f32 = 24.0;
const BRUSH_SIZE: Field = Field::new("Brush size").count(1, Toolbox::MAX_BRUSH_SIZE);

pub fn show(
    ui: &Ui,
    canvas: Rect,
    context: &mut ToolContext<'_>,
    camera: &Camera,
    actions: &mut Vec<Action>,
) {
    float(ui, canvas.with_min_x(canvas.left() + MAP_TOOLS_WIDTH), Align2::LEFT_TOP, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut button =
                |ui: &mut Ui, context: &ToolContext<'_>, command: Command, is_on: bool| {
                    ui.add_enabled_ui(can_run(command, context), |ui| {
                        command_button(ui, command, is_on, SIDE, actions)
                    });
                };
            if context.toolbox.tool.works_on_cells() {
                brush(ui, context);
                [Command::FlipX, Command::FlipY, Command::Turn]
                    .into_iter()
                    .for_each(|command| button(ui, context, command, false));
                if context.toolbox.tool == Tool::Marquee {
                    button(ui, context, Command::Crop, false);
                }
            } else {
                match context.toolbox.tool {
                    Tool::Pickup => {
                        _ = choose(ui, "Kind of pickup", 120.0, &mut context.toolbox.pickup_kind)
                    }
                    Tool::Region => {
                        _ = choose(ui, "Kind of region", 120.0, &mut context.toolbox.region_kind)
                    }
                    _ => {}
                }
                button(ui, context, Command::ToggleSnap, context.toolbox.snaps);
                button(ui, context, Command::FlipX, false);
            }
            if can_run(Command::ToggleRide, context) {
                ui.separator();
                button(ui, context, Command::ToggleRide, !camera.is_parked);
                button(ui, context, Command::FitMap, false);
            }
            if let Some(excerpt) = context.live.overrides.excerpt {
                ui.separator();
                let text = if let Excerpt::Phase { phase, .. } = excerpt {
                    format!("Phase {} alone", phase + 1)
                } else {
                    "From the pointer".to_owned()
                };
                ui.label(RichText::new(text).color(colours(ui).accent));
                button(ui, context, Command::EndExcerpt, false);
            }
        });
    });
}

fn brush(ui: &mut Ui, context: &mut ToolContext<'_>) {
    let name = match context.toolbox.surface {
        Surface::Collision => "Collision",
        Surface::Layer(index) => &context.shown_map().layers[index].name,
    };
    ui.add_space(4.0);
    ui.label(name.chars().take(16).collect::<String>())
        .on_hover_text("What the tools paint on. Choose another on the Layers page.");
    ui.separator();
    let toolbox = &mut *context.toolbox;
    // It stays when a tool has no use for it, so that the buttons beside it keep their places.
    let has_size = matches!(toolbox.tool, Tool::Brush | Tool::Eraser | Tool::Line);
    if has_size || toolbox.tool.paints() {
        let size = ui.add_enabled(
            has_size,
            number_box(&BRUSH_SIZE, &mut toolbox.brush_size, false)
                .prefix("size ")
                .min_size(vec2(56.0, ROW_HEIGHT)),
        );
        size.accessible_name(BRUSH_SIZE.label)
            .on_hover_text("The brush's size in cells. [ and ] change it too.");
    }
    if toolbox.tool.paints() {
        let [across, down] = &mut toolbox.mirrors;
        for (is_on, icon, name, help) in [
            (
                &mut toolbox.is_random,
                Icon::Dices,
                "Random variation",
                "Each cell gets one of the chosen tiles at random.",
            ),
            (
                across,
                Icon::Columns2,
                "Mirror left and right",
                "Paints both halves of the map at once.",
            ),
            (down, Icon::Rows2, "Mirror top and bottom", "Paints both halves of the map at once."),
        ] {
            *is_on ^= icon_button(ui, icon, name, *is_on, SIDE)
                .on_hover_text(format!("{name}. {help}"))
                .clicked();
        }
        ui.separator();
    }
}
