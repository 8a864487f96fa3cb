//! A colour: eight to click, and any other by hue or by hex.

use egui::ecolor::HsvaGamma;
use egui::{
    Color32, Popup, PopupCloseBehavior, Role, Sense, Slider, TextEdit, Ui, WidgetInfo, vec2,
};

use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::schema::Field;
use crate::value::Colour;

const OWN_WIDTH: f32 = 26.0;
const SWATCHES: [(Colour, &str); 8] = [
    (Colour::RED, "Red"),
    (Colour::ORANGE, "Orange"),
    (Colour::YELLOW, "Yellow"),
    (Colour::GREEN, "Green"),
    (Colour::CYAN, "Cyan"),
    (Colour::BLUE, "Blue"),
    (Colour::VIOLET, "Violet"),
    (Colour::PINK, "Pink"),
];

fn to_egui(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn show(ui: &mut Ui, name: &str, field: &Field, colour: &mut Colour) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let width = ((ui.available_width() - OWN_WIDTH) / SWATCHES.len() as f32 - 1.0).floor();
    let (rect, own) = ui.allocate_exact_size(vec2(OWN_WIDTH, ROW_HEIGHT), Sense::click());
    own.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    ui.painter().rect_filled(rect.shrink(2.0), 4.0, to_egui(*colour));
    let popup = Popup::from_toggle_button_response(
        &own.on_hover_text(format!("{} Click to mix your own.", field.help)),
    );
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| mixer(ui, colour));
    for (swatch, name) in SWATCHES {
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, swatch == *colour, name));
        let rim = if swatch == *colour || response.hovered() {
            colours(ui).strong_text
        } else {
            Color32::TRANSPARENT
        };
        ui.painter().circle(
            rect.center(),
            (width / 2.0 - 1.0).min(6.0),
            to_egui(swatch),
            (1.5, rim),
        );
        if response.on_hover_text(name).clicked() {
            *colour = swatch;
        }
    }
}

fn mixer(ui: &mut Ui, colour: &mut Colour) {
    // Grey has no hue, and half-typed hex no colour, so both are kept beside the colour they gave.
    let id = ui.scope_id().with("mixer");
    let kept = ui
        .data(|data| data.get_temp::<(Colour, HsvaGamma, String)>(id))
        .filter(|kept| kept.0 == *colour);
    let (_, mut mix, mut hex) =
        kept.unwrap_or_else(|| (*colour, to_egui(*colour).into(), String::from(*colour)));
    let parts = [(&mut mix.h, "Hue"), (&mut mix.s, "Saturation"), (&mut mix.v, "Brightness")];
    if parts
        .map(|(part, name)| {
            ui.add(Slider::new(part, 0.0..=1.0).show_value(false).text(name)).changed()
        })
        .contains(&true)
    {
        let [red, green, blue, _] = Color32::from(mix).to_array();
        *colour = Colour([red, green, blue]);
        hex = String::from(*colour);
    }
    if ui.add(TextEdit::singleline(&mut hex).desired_width(100.0)).accessible_name("Hex").changed()
        && let Ok(typed) = Colour::try_from(hex.clone())
    {
        *colour = typed;
        mix = to_egui(typed).into();
    }
    ui.data_mut(|data| data.insert_temp(id, (*colour, mix, hex)));
}
