//! What floats over the canvas: the tools, the overlay switches and the picked thing's numbers.

use egui::{Align2, Frame, Rect, Sense, Ui, vec2};

use crate::draw::{Overlay, Overlays};
use crate::editor::commands::{Action, Command};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{caption, list_row};
use crate::editor::tools::state::{Pick, Tool, ToolContext};
use crate::editor::ui::common::command_button;
use crate::editor::ui::render::{from_pos, paint_swatch};
use crate::math::Vec2;

pub const TOOLS_WIDTH: f32 = 42.0;
pub const MAP_TOOLS_WIDTH: f32 = 72.0;
pub const LEGEND_WIDTH: f32 = 124.0;
const TOOL_SIDE: f32 = 28.0;
const INSET: f32 = 8.0;

pub fn show(
    ui: &mut Ui,
    canvas: Rect,
    context: &ToolContext<'_>,
    overlays: &mut Overlays,
    actions: &mut Vec<Action>,
) {
    float(ui, canvas, Align2::LEFT_TOP, |ui| {
        let tool = Command::Tool;
        let of_map = [
            [tool(Tool::Select), Command::Fit],
            [tool(Tool::Brush), tool(Tool::Eraser)],
            [tool(Tool::Line), tool(Tool::Rectangle)],
            [tool(Tool::Ellipse), tool(Tool::Fill)],
            [tool(Tool::Marquee), tool(Tool::Picker)],
            [tool(Tool::Player), tool(Tool::Enemy)],
            [tool(Tool::Pickup), tool(Tool::Region)],
            [tool(Tool::Marker), tool(Tool::Body)],
        ];
        let rows: Vec<&[Command]> = if context.editing.document().map().is_some() {
            of_map.iter().map(|row| &row[..]).collect()
        } else {
            of_map[0].chunks(1).collect()
        };
        for row in rows {
            if matches!(row[0], Command::Tool(Tool::Brush | Tool::Player)) {
                ui.add_space(6.0);
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                row.iter().for_each(|&command| {
                    command_button(
                        ui,
                        command,
                        command == tool(context.toolbox.tool),
                        TOOL_SIDE,
                        actions,
                    )
                });
            });
        }
    });
    float(ui, canvas, Align2::RIGHT_TOP, |ui| {
        ui.set_width(LEGEND_WIDTH - INSET - 6.0);
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            caption(ui, "Overlays");
        });
        for overlay in Overlay::ALL {
            let (name, meaning) = overlay.name_and_meaning();
            let (response, icon) = list_row(ui, name, overlays.has(overlay), 0.0, 0.0);
            paint_swatch(ui.painter(), icon.shrink2(vec2(0.0, 2.0)), |sketch| {
                overlay.draw_sample(from_pos(icon.center()), sketch)
            });
            if response.on_hover_text(meaning).clicked() {
                overlays.toggle(overlay);
            }
        }
    });
    if let Some((title, rows)) = context.toolbox.pick.and_then(|pick| numbers_of(pick, context)) {
        float(ui, canvas, Align2::RIGHT_BOTTOM, |ui| {
            Frame::new().inner_margin(5).show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                ui.strong(title);
                egui::Grid::new("numbers").spacing(vec2(10.0, 2.0)).show(ui, |ui| {
                    for (name, value) in rows {
                        ui.weak(name);
                        ui.label(value);
                        ui.end_row();
                    }
                });
            });
        });
    }
}

/// Each call in the source makes an area of its own.
#[track_caller]
pub(super) fn float(ui: &Ui, canvas: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(ui.scope_id().with(std::panic::Location::caller()))
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&canvas.shrink(INSET)));
    area.sense(Sense::CLICK | Sense::DRAG).fade_in(false).constrain(false).show(ui, |ui| {
        ui.set_clip_rect(canvas);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 1.0;
        let colours = colours(ui);
        Frame::new()
            .fill(colours.panel)
            .stroke((1.0, colours.border))
            .corner_radius(6)
            .inner_margin(3)
            .show(ui, contents);
    });
}

fn numbers_of(
    pick: Pick,
    context: &ToolContext<'_>,
) -> Option<(String, Vec<(&'static str, String)>)> {
    let world = &context.preview.snapshot.world;
    let pair = |vector: Vec2, decimals: usize| {
        format!("{:.decimals$}, {:.decimals$}", vector.x + 0.0, vector.y + 0.0)
    };
    Some(match pick {
        Pick::Contact(report) => (
            format!("Contact: {} and {}", report.a, report.b),
            vec![
                ("Frame", format!("{}, at t = {:.3}", report.frame, report.time)),
                ("Point", pair(report.contact.point, 2)),
                ("Normal", pair(report.contact.normal, 3)),
                ("Depth", format!("{:.3} px", report.contact.depth)),
            ],
        ),
        Pick::Bullet(id) => {
            let bullet = world.bullets().find(|bullet| bullet.id() == id)?;
            let rows = vec![
                ("Emitter", world.level.program().emitters[bullet.emitter()].spec.name.clone()),
                ("Position", pair(bullet.position().into(), 2)),
                ("Speed", format!("{:.2} px/frame", Vec2::from(bullet.velocity()).length())),
                ("Heading", format!("{:.1}°", bullet.heading().rem_euclid(360.0))),
                ("Hit radius", format!("{:.1} px", bullet.hit_radius())),
            ];
            (format!("Bullet {id}"), rows)
        }
    })
}
