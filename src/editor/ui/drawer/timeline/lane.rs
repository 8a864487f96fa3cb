//! What the rows of the timeline have in common.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2,
    vec2,
};

use super::scale::Scale;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;

/// The width of the column of names, left of the lanes.
pub const NAME_WIDTH: f32 = 104.0;
pub const GRIP_WIDTH: f32 = 11.0;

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
}

/// A row of the timeline, with its name at the left.
pub struct NamedRow<'a> {
    pub name: &'a str,
    /// What goes before the name for a screen reader, such as "Track".
    pub kind: &'a str,
    pub height: f32,
    pub indent: f32,
    pub is_selected: bool,
}

impl NamedRow<'_> {
    /// Adds the row, and paints its name and the background of its lane.
    pub fn show(&self, ui: &mut Ui, scale: Scale) -> (Response, Lane) {
        let (rect, row) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.height), Sense::click());
        row.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("{} {}", self.kind, self.name))
        });
        let cell = rect.with_max_x(rect.left() + NAME_WIDTH - 8.0);
        let colour = paint_highlight(ui, &row.clone().with_new_rect(cell), self.is_selected);
        let at = cell.left_center() + vec2(6.0 + self.indent, 0.0);
        let font = FontId::proportional(12.0);
        let mut name = LayoutJob::simple_singleline(self.name.to_owned(), font, colour);
        name.wrap = TextWrapping::truncate_at_width(cell.right() - at.x);
        let name = ui.painter().layout_job(name);
        ui.painter().galley(Align2::LEFT_CENTER.anchor_size(at, name.size()).min, name, colour);
        let lane = Lane::in_row(rect, scale);
        ui.painter().rect_filled(lane.rect, 2.0, colours(ui).sunken);
        (row, lane)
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
