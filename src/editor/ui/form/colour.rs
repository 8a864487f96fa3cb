//! A colour: nine to click, and any other from a picker or by hex.

use egui::{Popup, PopupCloseBehavior, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::colour_picker::{self, to_egui};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::schema::Field;
use crate::value::Colour;

/// The width of the button that shows the present colour and opens the picker.
const PICKER_BUTTON_WIDTH: f32 = 26.0;
const SWATCHES: [(Colour, &str); 9] = [
    (Colour::RED, "Red"),
    (Colour::ORANGE, "Orange"),
    (Colour::YELLOW, "Yellow"),
    (Colour::GREEN, "Green"),
    (Colour::CYAN, "Cyan"),
    (Colour::BLUE, "Blue"),
    (Colour::VIOLET, "Violet"),
    (Colour::PINK, "Pink"),
    (Colour([u8::MAX; 3]), "White"),
];

pub fn show(ui: &mut Ui, name: &str, field: &Field, colour: &mut Colour) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let width =
        ((ui.available_width() - PICKER_BUTTON_WIDTH) / SWATCHES.len() as f32 - 1.0).floor();
    let size = vec2(PICKER_BUTTON_WIDTH, ROW_HEIGHT);
    let (rect, button) = ui.allocate_exact_size(size, Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    ui.painter().rect_filled(rect.shrink(2.0), 4.0, to_egui(*colour));
    let button = button.on_hover_text(format!("{} Click to mix your own.", field.help));
    Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| colour_picker::show(ui, colour));
    for (swatch, name) in SWATCHES {
        if swatch_button(ui, swatch, name, swatch == *colour, width).clicked() {
            *colour = swatch;
        }
    }
}

fn swatch_button(ui: &mut Ui, swatch: Colour, name: &str, is_chosen: bool, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let is_lit = is_chosen || response.hovered();
    let rim = if is_lit { colours(ui).strong_text } else { colours(ui).border };
    let radius = (width / 2.0 - 1.0).min(6.0);
    ui.painter().circle(rect.center(), radius, to_egui(swatch), (1.5, rim));
    response.on_hover_text(name)
}
