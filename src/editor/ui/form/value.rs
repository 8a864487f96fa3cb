//! One compact widget for every form of a value.

use std::sync::Arc;

use egui::{Popup, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::leaves::numbers;
use super::{Vocabulary, expression, rows};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button};
use crate::schema::Field;
use crate::value::{Axis, Curve, Easing, Expression, Key, Oscillation, Value};

const SWITCH_SIDE: f32 = 20.0;
const PERIOD: Field =
    Field::new("   period").frames(1).declared("period", "The time of one whole swing.");
const PHASE: Field = Field::new("   phase")
    .angle()
    .declared("phase", "Its head start. At 0 it starts in the middle.");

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
        Value::Difficulty(_) => (
            Icon::Signal,
            "By difficulty",
            "A number each for easy, normal, hard and lunatic: the four quarters of the rank.",
        ),
        Value::Oscillation(_) => {
            (Icon::AudioWaveform, "Oscillation", "Swings between two numbers over time.")
        }
        Value::Curve(_) => {
            (Icon::Spline, "Curve", "Follows keys that you drag on the Curves page.")
        }
        Value::Expression(_) => {
            (Icon::SquareFunction, "Expression", "A formula, such as 3 + rank * 2.")
        }
    }
}

/// Each form, set up to give about the same number as `value` does.
fn alternatives(field: &Field, value: &Value) -> Vec<Value> {
    let typical = value.typical(0.5);
    let spread =
        if field.unit == "°" { 30.0 } else { (typical.abs() / 3.0).max(field.drag_step * 10.0) };
    let tidy =
        |number: f32| if field.whole { number.round() } else { (number * 100.0).round() / 100.0 };
    let [low, middle, high, top] = [-1.0, 0.0, 1.0, 2.0]
        .map(|steps| tidy(typical + spread * steps).clamp(field.min, field.max));
    let keys =
        [(0.0, middle), (300.0, top)].map(|(at, value)| Key { at, value, ease: Easing::Linear });
    let forms = [
        Value::Constant(typical.clamp(field.min, field.max)),
        Value::Random([low, high]),
        Value::Rank([low, high]),
        Value::Difficulty([low, middle, high, top]),
        Value::Oscillation(Oscillation { between: [low, high], period: 120.0, phase: 0.0 }),
        Value::Curve(Arc::new(Curve { over: Axis::Frame, keys: keys.into(), repeats: false })),
    ];
    forms
        .into_iter()
        .chain(
            Expression::parse(&middle.to_string()).map(|parsed| Value::Expression(parsed.into())),
        )
        .collect()
}

/// Returns a curve that was clicked, or just made.
pub(super) fn show(
    ui: &mut Ui,
    name: &str,
    field: &Field,
    value: &mut Value,
) -> Option<Arc<Curve>> {
    let mut opened_curve = None;
    let width = ui.available_width() - SWITCH_SIDE - ui.spacing().item_spacing.x;
    ui.scope(|ui| match value {
        Value::Constant(number) => {
            numbers(ui, name, field, std::array::from_mut(number), [""], width)
        }
        Value::Random(ends)
        | Value::Rank(ends)
        | Value::Oscillation(Oscillation { between: ends, .. }) => {
            numbers(ui, name, field, ends, [" from", " to"], width);
        }
        Value::Difficulty(table) => {
            numbers(ui, name, field, table, [" easy", " normal", " hard", " lunatic"], width)
        }
        Value::Curve(curve) => {
            if curve_button(ui, name, curve, width) {
                opened_curve = Some(curve.clone());
            }
        }
        Value::Expression(_) => expression::show_help(ui, width),
    });
    let (icon, current, help) = describe(value);
    let is_constant = matches!(value, Value::Constant(_));
    let switch = icon_button(
        ui,
        if is_constant { Icon::ChevronDown } else { icon },
        &format!("{name} form"),
        !is_constant,
        SWITCH_SIDE,
    );
    Popup::menu(
        &switch.on_hover_text(format!("{current}. {help} Click for other kinds of value.")),
    )
    .show(|ui| {
        for alternative in alternatives(field, value) {
            let (icon, name, help) = describe(&alternative);
            let option = ui.selectable_label(name == current, format!("{}  {name}", glyph(icon)));
            if option.accessible_name(name).on_hover_text(help).clicked() && name != current {
                if let Value::Curve(curve) = &alternative {
                    opened_curve = Some(curve.clone());
                }
                *value = alternative;
            }
        }
    });
    opened_curve
}

/// Draws what does not fit in the value's own row.
pub(super) fn show_details(
    ui: &mut Ui,
    name: &str,
    field: &Field,
    value: &mut Value,
    vocabulary: &Vocabulary,
) {
    match value {
        Value::Oscillation(Oscillation { period, phase, .. }) => {
            for (part, number) in [(&PERIOD, period), (&PHASE, phase)] {
                let name = format!("{name} {}", part.key);
                rows::row(ui, part, &name, None, |ui| {
                    numbers(
                        ui,
                        &name,
                        part,
                        std::array::from_mut(number),
                        [""],
                        ui.available_width(),
                    );
                });
            }
        }
        Value::Expression(formula) => {
            expression::show(ui, name, field, formula, &vocabulary.bindings)
        }
        _ => {}
    }
}

/// A small picture of a curve. Returns whether it was clicked.
fn curve_button(ui: &mut Ui, name: &str, curve: &Curve, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} curve")));
    ui.painter().rect_filled(
        rect,
        4.0,
        if response.hovered() { colours(ui).hovered } else { colours(ui).control },
    );
    let area = rect.shrink2(vec2(6.0, 4.0));
    let end = curve.keys.last().map_or(0.0, |key| key.at);
    let (low, high) = curve
        .keys
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), key| (low.min(key.value), high.max(key.value)));
    let point = |part: f32| {
        let height =
            if high > low { (curve.at(end * part * 0.9999) - low) / (high - low) } else { 0.5 };
        pos2(egui::lerp(area.x_range(), part), area.bottom() - area.height() * height)
    };
    ui.painter().add(Shape::line(
        (0..=40).map(|step| point(step as f32 / 40.0)).collect(),
        (1.5, colours(ui).accent),
    ));
    response.on_hover_text("Edit it on the Curves page.").clicked()
}
