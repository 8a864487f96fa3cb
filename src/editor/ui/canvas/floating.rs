//! The frame of the bars that float over the canvas.

use egui::{Align2, Frame, Rect, Sense, Ui};

use crate::editor::support::theme::colours;

/// The gap between a bar and the canvas's edges.
pub const INSET: f32 = 8.0;
/// The gap between a bar's frame and its contents.
pub const PADDING: f32 = 3.0;

/// Shows a bar in a corner of the canvas. Each call in the source makes an area of its own.
#[track_caller]
pub fn float(ui: &Ui, canvas: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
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
            .inner_margin(PADDING)
            .show(ui, contents);
    });
}
