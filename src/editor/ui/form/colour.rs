//! A colour: eight to click, and any other by hue or by hex.

use egui::ecolor::HsvaGamma;
use egui::{
    Color32, Popup, PopupCloseBehavior, Response, Role, Sense, Slider, TextEdit, Ui, WidgetInfo,
    vec2,
};

use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::schema::Field;
use crate::value::Colour;

/// The width of the button that shows the present colour and opens the mixer.
const MIXER_BUTTON_WIDTH: f32 = 26.0;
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
    let width = ((ui.available_width() - MIXER_BUTTON_WIDTH) / SWATCHES.len() as f32 - 1.0).floor();
    let size = vec2(MIXER_BUTTON_WIDTH, ROW_HEIGHT);
    let (rect, button) = ui.allocate_exact_size(size, Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    ui.painter().rect_filled(rect.shrink(2.0), 4.0, to_egui(*colour));
    let button = button.on_hover_text(format!("{} Click to mix your own.", field.help));
    Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| show_mixer(ui, colour));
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
    let rim = if is_lit { colours(ui).strong_text } else { Color32::TRANSPARENT };
    let radius = (width / 2.0 - 1.0).min(6.0);
    ui.painter().circle(rect.center(), radius, to_egui(swatch), (1.5, rim));
    response.on_hover_text(name)
}

/// What the mixer's widgets hold. Grey has no hue, and half-typed hex no colour, so both are kept
/// beside the colour that they gave.
#[derive(Clone)]
struct Mixer {
    colour: Colour,
    hsv: HsvaGamma,
    hex: String,
}

impl Mixer {
    fn new(colour: Colour) -> Self {
        Self { colour, hsv: to_egui(colour).into(), hex: colour.into() }
    }

    fn show(&mut self, ui: &mut Ui) {
        let mut slider = |part: &mut f32, name: &str| {
            ui.add(Slider::new(part, 0.0..=1.0).show_value(false).text(name))
        };
        let hue = slider(&mut self.hsv.h, "Hue");
        let saturation = slider(&mut self.hsv.s, "Saturation");
        let brightness = slider(&mut self.hsv.v, "Brightness");
        if hue.changed() || saturation.changed() || brightness.changed() {
            let [red, green, blue, _] = Color32::from(self.hsv).to_array();
            self.colour = Colour([red, green, blue]);
            self.hex = self.colour.into();
        }
        let hex = ui.add(TextEdit::singleline(&mut self.hex).desired_width(100.0));
        if hex.accessible_name("Hex").changed()
            && let Ok(typed) = Colour::try_from(self.hex.clone())
        {
            self.colour = typed;
            self.hsv = to_egui(typed).into();
        }
    }
}

fn show_mixer(ui: &mut Ui, colour: &mut Colour) {
    let id = ui.scope_id().with("mixer");
    let mut mixer = match ui.data(|data| data.get_temp::<Mixer>(id)) {
        Some(kept) if kept.colour == *colour => kept,
        _ => Mixer::new(*colour),
    };
    mixer.show(ui);
    *colour = mixer.colour;
    ui.data_mut(|data| data.insert_temp(id, mixer));
}
