//! Small widgets that several panels share.

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, DragValue, FontId, Rect, Response, RichText, Role, Sense, TextEdit,
    Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::text::{grouped, typed_number};
use super::theme::{ROW_HEIGHT, TEXT_POINTS, colours};
use crate::schema::Field;

const DIALOG_BUTTON_SIZE: egui::Vec2 = vec2(72.0, 26.0);

/// Returns an icon as text.
pub fn glyph(icon: Icon) -> String {
    char::from(icon).to_string()
}

/// Shows a square button that is only an icon until it is hovered or selected.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_selected: bool, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, name));
    let colour = paint_highlight(ui, &response, is_selected);
    paint_icon(ui, rect, icon, (side * 0.58).round(), colour);
    response
}

/// Paints an icon in the middle of a place.
pub fn paint_icon(ui: &Ui, place: Rect, icon: Icon, points: f32, colour: Color32) {
    let font = FontId::proportional(points);
    ui.painter().text(place.center(), Align2::CENTER_CENTER, glyph(icon), font, colour);
}

/// Paints the background of a flat widget, and returns the colour for its text.
pub fn paint_highlight(ui: &Ui, response: &Response, is_selected: bool) -> Color32 {
    let colours = colours(ui);
    let fill = |colour| ui.painter().rect_filled(response.rect, 4.0, colour);
    if is_selected {
        fill(colours.selected);
        colours.accent
    } else if response.hovered() || response.has_focus() {
        fill(colours.control);
        colours.strong_text
    } else {
        colours.text
    }
}

/// Shows an icon button as high as a row, with its name as a tooltip.
pub fn small_icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_button(ui, icon, name, false, ROW_HEIGHT).on_hover_text(name)
}

/// Shows one line of a list, as wide as the list. Returns the place left for an icon too.
pub fn list_row(
    ui: &mut Ui,
    text: &str,
    is_selected: bool,
    indent: f32,
    right_margin: f32,
) -> (Response, Rect) {
    row_with_icon(ui, text, is_selected, [indent, right_margin], egui::Vec2::splat(ROW_HEIGHT))
}

/// Shows a line of a list that is tall enough for a picture of this size. Returns the place for that too.
pub fn picture_row(
    ui: &mut Ui,
    text: &str,
    is_selected: bool,
    size: egui::Vec2,
) -> (Response, Rect) {
    let (row, place) = row_with_icon(ui, text, is_selected, [2.0, 0.0], size + vec2(4.0, 4.0));
    (row, place.shrink(2.0))
}

fn row_with_icon(
    ui: &mut Ui,
    text: &str,
    is_selected: bool,
    [indent, right_margin]: [f32; 2],
    icon_size: egui::Vec2,
) -> (Response, Rect) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), icon_size.y), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, text));
    let icon = Rect::from_min_size(rect.min + vec2(indent + 2.0, 0.0), icon_size);
    if ui.is_rect_visible(rect) {
        let colour = paint_highlight(ui, &response, is_selected);
        let mut job = LayoutJob::simple_singleline(
            text.to_owned(),
            FontId::proportional(TEXT_POINTS),
            colour,
        );
        let text_width = rect.right() - icon.right() - 6.0 - right_margin;
        job.wrap = TextWrapping::truncate_at_width(text_width);
        let galley = ui.painter().layout_job(job);
        let corner = icon.right_center() + vec2(3.0, -galley.size().y / 2.0);
        ui.painter().galley(corner, galley, colour);
    }
    (response, icon)
}

/// Shows one line of a list, with an icon.
pub fn icon_row(ui: &mut Ui, icon: Icon, text: &str, is_selected: bool, indent: f32) -> Response {
    // The end of the row is kept free for a mark.
    let (response, place) = list_row(ui, text, is_selected, indent, TEXT_POINTS);
    let colour = if is_selected { colours(ui).accent } else { colours(ui).weak_text };
    paint_icon(ui, place, icon, TEXT_POINTS, colour);
    response
}

/// Shows the heading of a group of rows that can be folded away, with how many it holds.
pub fn group_row(ui: &mut Ui, title: &str, count: usize, is_unfolded: bool) -> Response {
    let chevron = if is_unfolded { Icon::ChevronDown } else { Icon::ChevronRight };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let name = format!("{title} group");
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_unfolded, &name));
    paint_highlight(ui, &response, false);
    let colours = colours(ui);
    paint_icon(ui, rect.with_max_x(rect.left() + 16.0), chevron, 12.0, colours.weak_text);
    let font = FontId::proportional(12.0);
    let painter = ui.painter();
    painter.text(
        rect.left_center() + vec2(17.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        font.clone(),
        colours.strong_text,
    );
    painter.text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        grouped(count as u64),
        font,
        colours.weak_text,
    );
    response
}

/// Shows a box for the words to search by, as wide as there is room for. Escape empties it.
pub fn search_box(ui: &mut Ui, name: &str, query: &mut String) -> Response {
    let prompt = format!("{}  {name}", glyph(Icon::Search));
    let editor = TextEdit::singleline(query).hint_text(prompt).align(Align2::LEFT_CENTER);
    let response = ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), editor);
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        query.clear();
    }
    response.accessible_name(name)
}

/// Shows a word that is one of a few to choose from, in a width that does not depend on its state.
pub fn text_button(ui: &mut Ui, text: &str, name: &str, is_selected: bool, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    let colour = paint_highlight(ui, &response, is_selected);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(12.0),
        colour,
    );
    response
}

/// Shows a small heading in capitals.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(0.8).weak());
}

/// Focuses a text box and selects its text, so that typing replaces that.
pub fn focus_and_select_all(ui: &Ui, mut field: egui::text_edit::TextEditOutput) {
    field.response.request_focus();
    field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
    field.state.store(ui, field.response.id);
}

/// Selects a text box's text after the click that gave it the focus, as a number box does.
pub fn select_all_on_first_click(ui: &Ui, field: &Response, text: &str) {
    let key = field.id.with("is first press");
    let was_first_press = ui.data_mut(|data| data.remove_temp(key)).unwrap_or(false);
    if !was_first_press && !field.gained_focus() {
        return;
    }
    if field.is_pointer_button_down_on() {
        ui.data_mut(|data| data.insert_temp(key, true));
    } else if field.clicked()
        && let Some(mut state) = TextEdit::load_state(ui, field.id)
    {
        let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(whole));
        state.store(ui, field.id);
    }
}

/// Shows faint text that wraps.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

/// Shows the highlighted button of a dialog.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(text).selected(true).min_size(DIALOG_BUTTON_SIZE))
}

pub fn plain_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(text).min_size(DIALOG_BUTTON_SIZE))
}

/// Makes a box whose number is dragged or typed, with a field's range, step and unit.
pub fn number_box<'a, N: egui::emath::Numeric>(
    field: &Field,
    number: &'a mut N,
    shows_unit: bool,
) -> DragValue<'a> {
    let suffix = if shows_unit { unit_suffix(field.unit, number.to_f64()) } else { String::new() };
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

/// Returns what follows a number: "°", " frames" or " frame".
pub fn unit_suffix(unit: &str, number: f64) -> String {
    let is_singular = number == 1.0 && unit.len() > 1;
    let unit = if is_singular { unit.trim_end_matches('s') } else { unit };
    if unit.is_empty() || unit.starts_with('°') { unit.to_owned() } else { format!(" {unit}") }
}

/// Has a screen reader say what kind of thing a row is, which the eye sees from its group.
pub fn with_kind(row: Response, kind: &str, title: &str, is_selected: bool) -> Response {
    row.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_selected, format!("{kind}: {title}"))
    });
    row
}
