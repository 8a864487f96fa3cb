//! What the rows of the timeline have in common.

use egui::{Color32, CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::scale::Scale;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;

/// The width of the column of names, left of the lanes.
pub const NAME_WIDTH: f32 = 120.0;
const GRIP_WIDTH: f32 = 11.0;

/// The part of a row along which time runs.
#[derive(Clone, Copy)]
pub struct Lane {
    pub scale: Scale,
    pub rect: Rect,
}

impl Lane {
    pub fn in_row(row: Rect, scale: Scale) -> Self {
        Self { scale, rect: Rect::from_x_y_ranges(scale.x, row.y_range()) }
    }

    /// The point at `x` on its centre line.
    pub fn point_at(self, x: f32) -> Pos2 {
        pos2(x, self.rect.center().y)
    }

    pub fn paint_background(self, ui: &Ui) {
        ui.painter().rect_filled(self.rect, 2.0, colours(ui).sunken);
    }
}

/// The place for a row's name, left of its lane.
pub struct NameCell {
    pub rect: Rect,
    pub text_colour: Color32,
}

impl NameCell {
    /// Paints the cell's background, and leaves the text to the caller.
    pub fn paint(ui: &Ui, row: &Response, is_selected: bool) -> Self {
        let rect = Rect::from_min_size(row.rect.min, vec2(NAME_WIDTH - 8.0, row.rect.height()));
        let text_colour = paint_highlight(ui, &row.clone().with_new_rect(rect), is_selected);
        Self { rect, text_colour }
    }
}

/// Darkens a bullet's or an enemy's colour in the light theme, where it would be too pale.
pub fn legible(ui: &Ui, colour: Color32) -> Color32 {
    let darkening = if ui.visuals().dark_mode { 0.0 } else { 0.3 };
    colour.lerp_to_gamma(colours(ui).text, darkening)
}

/// Adds an invisible widget that is dragged sideways. Its name is also its identity.
pub fn grip(ui: &Ui, centre: Pos2, height: f32, name: &str) -> Response {
    let rect = Rect::from_center_size(centre, vec2(GRIP_WIDTH, height));
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
}

/// Whether the grip of this name is being dragged. It must then be added even when out of view.
pub fn is_grip_held(ui: &Ui, name: &str) -> bool {
    ui.is_being_dragged(ui.scope_id().with(name))
}
