//! One compact widget for every form of a value.

use egui::{Popup, Ui};
use lucide_icons::Icon;

use super::Form;
use crate::editor::widgets::{glyph, icon_button};
use crate::schema::Field;
use crate::value::Value;

const SWITCH_SIDE: f32 = 20.0;

/// The icon, name and explanation of a value's form.
fn describe(value: &Value) -> (Icon, &'static str, &'static str) {
    match value {
        Value::Constant(_) => (Icon::Hash, "Constant", "Always the same."),
        Value::Random(_) => (
            Icon::Dices,
            "Random",
            "Drawn anew between two ends. The seed decides which numbers come.",
        ),
        Value::Rank(_) => (
            Icon::Gauge,
            "By rank",
            "The first number at rank 0, the easiest, and the second at rank 1.",
        ),
    }
}

/// Each form, set up to give about the same number as `value` does.
fn alternatives(field: &Field, value: &Value) -> [Value; 3] {
    let middle = value.typical();
    let spread = (middle.abs() / 4.0).max(field.drag_step * 10.0);
    let tidy =
        |number: f32| if field.whole { number.round() } else { (number * 1000.0).round() / 1000.0 };
    let [low, middle, high] = [middle - spread, middle, middle + spread]
        .map(|number| tidy(number).clamp(field.min, field.max));
    [Value::Constant(middle), Value::Random([low, high]), Value::Rank([low, high])]
}

impl Form<'_> {
    pub(super) fn value(&mut self, ui: &mut Ui, field: &Field, value: &mut Value) {
        let width = ui.available_width() - SWITCH_SIDE - ui.spacing().item_spacing.x;
        ui.scope(|ui| match value {
            Value::Constant(number) => {
                self.numbers(ui, field, std::array::from_mut(number), [""], width)
            }
            Value::Random(ends) | Value::Rank(ends) => {
                self.numbers(ui, field, ends, [" from", " to"], width)
            }
        });
        let (icon, current, _) = describe(value);
        let is_constant = matches!(value, Value::Constant(_));
        let switch = icon_button(
            ui,
            if is_constant { Icon::ChevronDown } else { icon },
            &format!("{} form", self.name_of(field)),
            !is_constant,
            SWITCH_SIDE,
        );
        Popup::menu(&switch.on_hover_text(format!("{current}. Click for other kinds of value.")))
            .show(|ui| {
                for alternative in alternatives(field, value) {
                    let (icon, name, help) = describe(&alternative);
                    let option =
                        ui.selectable_label(name == current, format!("{}  {name}", glyph(icon)));
                    if option.accessible_name(name).on_hover_text(help).clicked() && name != current
                    {
                        *value = alternative;
                        self.note_change("Change", field);
                    }
                }
            });
    }
}
