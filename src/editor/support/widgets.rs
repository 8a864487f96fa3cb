//! Small widgets that several panels share.

use egui::{
    Align2, Button, DragValue, FontId, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::text::typed_number;
use super::theme::{ROW_HEIGHT, colours};
use crate::schema::Field;

pub fn glyph(icon: Icon) -> String {
    char::from(icon).to_string()
}

/// A square button that shows only its icon until it is hovered or selected.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_selected: bool, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, name));
    let colour = paint_highlight(ui, &response, is_selected);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        glyph(icon),
        FontId::proportional((side * 0.58).round()),
        colour,
    );
    response
}

/// Paints the background of a flat widget, and returns the colour for its text.
pub fn paint_highlight(ui: &Ui, response: &Response, is_selected: bool) -> egui::Color32 {
    let colours = colours(ui);
    let (fill, text) = match (is_selected, response.hovered() || response.has_focus()) {
        (true, _) => (colours.selected, colours.accent),
        (false, true) => (colours.control, colours.strong_text),
        (false, false) => (egui::Color32::TRANSPARENT, colours.text),
    };
    ui.painter().rect_filled(response.rect, 4.0, fill);
    text
}

pub fn small_icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_button(ui, icon, name, false, ROW_HEIGHT).on_hover_text(name)
}

/// One line of a list, as wide as the list. Returns the place left for an icon too.
pub fn list_row(
    ui: &mut Ui,
    text: &str,
    is_selected: bool,
    indent: f32,
    right_margin: f32,
) -> (Response, Rect) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, text));
    let icon =
        Rect::from_min_size(rect.min + vec2(indent + 2.0, 0.0), vec2(ROW_HEIGHT, ROW_HEIGHT));
    if ui.is_rect_visible(rect) {
        let colour = paint_highlight(ui, &response, is_selected);
        let mut job = egui::text::LayoutJob::simple_singleline(
            text.to_owned(),
            FontId::proportional(13.0),
            colour,
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(
            rect.right() - icon.right() - 6.0 - right_margin,
        );
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            icon.right_center() + vec2(3.0, -galley.size().y / 2.0),
            galley,
            colour,
        );
    }
    (response, icon)
}

pub fn icon_row(ui: &mut Ui, icon: Icon, text: &str, is_selected: bool, indent: f32) -> Response {
    let (response, place) = list_row(ui, text, is_selected, indent, 0.0);
    let colour = if is_selected { colours(ui).accent } else { colours(ui).weak_text };
    ui.painter().text(
        place.center(),
        Align2::CENTER_CENTER,
        glyph(icon),
        FontId::proportional(13.0),
        colour,
    );
    response
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(0.8).weak());
}

/// So that typing replaces the text.
pub fn focus_and_select_all(ui: &Ui, mut field: egui::text_edit::TextEditOutput) {
    field.response.request_focus();
    field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
    field.state.store(ui, field.response.id);
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(text).selected(true).min_size(vec2(72.0, 26.0)))
}

pub fn plain_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(text).min_size(vec2(72.0, 26.0)))
}

/// A number that is dragged or typed, with the field's range, step and unit.
pub fn number_box<'a, N: egui::emath::Numeric>(
    field: &Field,
    number: &'a mut N,
    shows_unit: bool,
) -> DragValue<'a> {
    let gap = if field.unit.starts_with('°') { "" } else { " " };
    let unit = if number.to_f64() == 1.0 && field.unit.len() > 1 {
        field.unit.trim_end_matches('s')
    } else {
        field.unit
    };
    let suffix =
        if shows_unit && !unit.is_empty() { format!("{gap}{unit}") } else { String::new() };
    let is_whole = field.whole || N::INTEGRAL;
    DragValue::new(number)
        .range(field.min..=field.max)
        .clamp_existing_to_range(false)
        .speed(field.drag_step)
        .max_decimals(if is_whole { 0 } else { 4 })
        // The shortest form that reads back the same, so that visiting a field never changes it.
        .custom_formatter(|number, _| {
            if N::INTEGRAL { number.to_string() } else { (number as f32).to_string() }
        })
        .custom_parser(move |text| {
            typed_number(text).map(|number| if is_whole { number.round() } else { number })
        })
        .suffix(suffix)
}
