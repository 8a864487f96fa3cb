//! A row of number boxes.

use egui::{Ui, vec2};

use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::number_box;
use crate::schema::Field;

/// About how wide a digit is, in points.
const DIGIT_WIDTH: f32 = 6.2;

/// Number boxes side by side, each named by its part. A unit that does not fit is left to the tooltip.
pub fn numbers<const N: usize>(
    ui: &mut Ui,
    name: &str,
    field: &Field,
    numbers: &mut [f32; N],
    parts: [&str; N],
    width: f32,
) {
    let gap = ui.spacing().item_spacing.x;
    let size = vec2(((width + gap) / N as f32 - gap).floor(), ROW_HEIGHT);
    ui.spacing_mut().button_padding.x = 1.0;
    for (number, part) in numbers.iter_mut().zip(parts) {
        let text_width =
            (number.to_string().len() + field.unit.chars().count() + 1) as f32 * DIGIT_WIDTH;
        let shows_unit = N == 1 || text_width < size.x;
        let response = ui.add(number_box(field, number, shows_unit).min_size(size));
        response.accessible_name(format!("{name}{part}")).on_hover_text(field.help);
    }
}
