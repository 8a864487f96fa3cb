//! What the charts share: their look, their marks and the playhead.

use std::ops::RangeInclusive;

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotResponse, VLine};

use crate::editor::preview::Preview;
use crate::editor::support::text::grouped;
use crate::editor::support::theme::{Colours, colours};
use crate::math::FRAMES_PER_SECOND;

const MIN_X_MARK_GAP: f32 = 90.0;
const MIN_Y_MARK_GAP: f32 = 34.0;

/// A plot that fills the space left and that the pointer does not move.
pub fn still_plot<'a>(ui: &Ui, id: &'static str) -> Plot<'a> {
    still_plot_in_units(ui, id, 1.0, "")
}

/// A [`still_plot`] whose x is a frame, and whose marks count seconds.
pub fn time_plot<'a>(ui: &Ui, id: &'static str) -> Plot<'a> {
    still_plot_in_units(ui, id, FRAMES_PER_SECOND.into(), " s")
}

fn still_plot_in_units<'a>(
    ui: &Ui,
    id: &'static str,
    x_unit: f64,
    x_suffix: &'static str,
) -> Plot<'a> {
    let width = ui.available_width();
    let height = ui.available_height();
    let x_axis = AxisHints::new_x()
        .label_spacing(10.0..=12.0)
        .formatter(move |mark, _| format_amount(mark.value / x_unit) + x_suffix);
    // The lowest mark would collide with the first of the other axis.
    let y_label = |mark: GridMark, range: &RangeInclusive<f64>| {
        if mark.value > *range.start() { format_amount(mark.value) } else { String::new() }
    };
    let y_axis = AxisHints::new_y().label_spacing(4.0..=6.0).min_thickness(38.0).formatter(y_label);
    Plot::new(id)
        // The last label reaches beyond the plot.
        .width(width - 10.0)
        .height(height)
        .min_size(egui::vec2(60.0, 40.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_crosshair(false)
        .grid_color(colours(ui).border)
        .grid_spacing(2.0..=12.0)
        .x_grid_spacer(move |input| round_marks(&input, (width / MIN_X_MARK_GAP).into(), x_unit))
        .y_grid_spacer(move |input| round_marks(&input, (height / MIN_Y_MARK_GAP).into(), 1.0))
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis])
}

/// The line that marks the present frame or rank.
pub fn playhead_line(x: impl Into<f64>, colours: &Colours) -> VLine {
    VLine::new("", x).color(colours.accent).width(1.5).allow_hover(false)
}

/// Shades the part of the timeline that has too many bullets to be measured, and says so.
pub fn paint_unmeasured(ui: &Ui, area: Rect) {
    let colours = colours(ui);
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 0.0, colours.weak_text.gamma_multiply(0.12));
    let text = "Not measured: too many bullets";
    let galley =
        painter.layout(text.to_owned(), FontId::proportional(12.0), colours.text, area.width());
    let place = Align2::CENTER_CENTER.anchor_size(area.center(), galley.size());
    painter.rect_filled(place.expand2(egui::vec2(5.0, 1.0)), 3.0, colours.panel);
    painter.galley(place.min, galley, colours.text);
    let response = ui.interact(area, ui.scope_id().with("unmeasured"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Moves the playhead to where a [`time_plot`] is pressed.
pub fn seek_on_click(drawn: &PlotResponse<()>, preview: &mut Preview) {
    if let Some(pointer) = drawn.response.interact_pointer_pos() {
        let frame = drawn.transform.value_from_position(pointer).x.round() as u32;
        preview.pause_at(frame.min(preview.length));
    }
}

/// Groups the digits of a large number, and rounds a small one to three decimals.
pub fn format_amount(number: f64) -> String {
    if number >= 1000.0 {
        return grouped(number as u64);
    }
    // Adding zero turns -0 into 0.
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let magnitude = libm::pow(10.0, least.max(1e-9).log10().floor());
    let factor = [1.0, 2.0, 5.0].into_iter().find(|&factor| factor * magnitude >= least);
    factor.unwrap_or(10.0) * magnitude
}

/// At most `count` marks, a round number of `unit`s apart.
fn round_marks(input: &GridInput, count: f64, unit: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let step = round_step((high - low) / unit / count.max(2.0)) * unit;
    let first = (low / step).ceil() as i64;
    let last = (high / step).floor() as i64;
    (first..=last).map(|mark| GridMark { value: mark as f64 * step, step_size: step }).collect()
}
