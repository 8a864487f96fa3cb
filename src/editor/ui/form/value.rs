//! One compact widget for every form of a value.

use std::array;
use std::mem::discriminant;
use std::sync::Arc;

use egui::{
    Align2, Button, FontId, Label, Popup, Response, RichText, Role, ScrollArea, Sense, Shape, Ui,
    WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::numbers::numbers;
use super::{FieldEdit, Form, expression, rows};
use crate::editor::model::edits::creation::Creation;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button, number_box};
use crate::pattern::Parameter;
use crate::schema::{Field, NameKind};
use crate::value::{
    Axis, Curve, DIFFICULTY_NAMES, Easing, Expression, Key, Oscillation, Value, difficulty_of,
};

const SWITCH_SIDE: f32 = 20.0;
const PARAMETER_LIST_HEIGHT: f32 = 240.0;
/// No parameter may be further from zero than this.
const MAX_PARAMETER: f32 = 1e6;
/// The picture of a curve is made of this many straight pieces.
const CURVE_SEGMENTS: u32 = 40;
const PERIOD: Field =
    Field::new("   period").frames(1).declared("period", "The time of one whole swing.");
const PHASE: Field = Field::new("   phase")
    .angle()
    .declared("phase", "Its head start. At 0 it starts in the middle.");

/// How one form of value appears in the menu of forms.
struct FormLabel {
    icon: Icon,
    name: &'static str,
    /// A few words beside the name.
    gist: &'static str,
    help: &'static str,
}

/// Returns what the form of a value is called.
pub fn name_of_form(value: &Value) -> &'static str {
    describe(value).name
}

fn describe(value: &Value) -> FormLabel {
    match value {
        Value::Constant(_) => FormLabel {
            icon: Icon::Hash,
            name: "Constant",
            gist: "one number",
            help: "Always the same.",
        },
        Value::Random(_) => FormLabel {
            icon: Icon::Dices,
            name: "Random",
            gist: "between two numbers",
            help: "Drawn anew between two ends. The seed decides which numbers come.",
        },
        Value::Rank(_) => FormLabel {
            icon: Icon::Gauge,
            name: "By rank",
            gist: "slides from easiest to hardest",
            help: "The first number at rank 0, the easiest, and the second at rank 1.",
        },
        Value::Difficulty(_) => FormLabel {
            icon: Icon::Signal,
            name: "By difficulty",
            gist: "a number for each of the four",
            help: "A number each for easy, normal, hard and lunatic: the four quarters of the rank.",
        },
        Value::Oscillation(_) => FormLabel {
            icon: Icon::AudioWaveform,
            name: "Oscillation",
            gist: "swings to and fro",
            help: "Swings between two numbers over time.",
        },
        Value::Curve(_) => FormLabel {
            icon: Icon::Spline,
            name: "Curve",
            gist: "keys over time",
            help: "Follows keys that you drag on the Curves page.",
        },
        Value::Expression(_) => FormLabel {
            icon: Icon::SquareFunction,
            name: "Expression",
            gist: "a formula",
            help: "A formula, such as 3 + rank * 2.",
        },
    }
}

/// Each form, set up to give about the same number as `value` does.
fn alternatives(field: &Field, value: &Value) -> Vec<Value> {
    let typical = value.typical(0.5);
    let spread =
        if field.unit == "°" { 30.0 } else { (typical.abs() / 3.0).max(field.drag_step * 10.0) };
    let spread_by = |steps: f32| {
        let number = typical + spread * steps;
        let rounded = if field.whole { number.round() } else { (number * 100.0).round() / 100.0 };
        rounded.clamp(field.min, field.max)
    };
    let [low, middle, high, top] = [-1.0, 0.0, 1.0, 2.0].map(spread_by);
    // Less time between volleys is harder.
    let is_period = matches!(field.key, "every" | "pause");
    let by_difficulty =
        if is_period { [1.5, 0.0, -0.75, -1.2].map(spread_by) } else { [low, middle, high, top] };
    let by_rank = if is_period { [high, low] } else { [low, high] };
    let keys = vec![
        Key { at: 0.0, value: middle, ease: Easing::Linear },
        Key { at: 300.0, value: top, ease: Easing::Linear },
    ];
    let mut forms = vec![
        Value::Constant(typical.clamp(field.min, field.max)),
        Value::Random([low, high]),
        Value::Rank(by_rank),
        Value::Difficulty(by_difficulty),
        Value::Oscillation(Oscillation { between: [low, high], period: 120.0, phase: 0.0 }),
        Value::Curve(Arc::new(Curve { over: Axis::Frame, keys, repeats: false })),
    ];
    if let Ok(expression) = Expression::parse(&middle.to_string()) {
        forms.push(Value::Expression(expression.into()));
    }
    forms
}

/// Returns `value` in the form that `model` has.
pub fn in_form_of(field: &Field, value: &Value, model: &Value) -> Value {
    let mut forms = std::iter::once(value.clone()).chain(alternatives(field, value));
    forms.find(|form| discriminant(form) == discriminant(model)).unwrap_or(model.clone())
}

/// Shows a value and the switch for its form. A curve that is clicked, or just made, is opened.
pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>, name: &str, field: &Field, value: &mut Value) {
    let width = ui.available_width() - SWITCH_SIDE - ui.spacing().item_spacing.x;
    ui.scope(|ui| match value {
        Value::Constant(number) => numbers(ui, name, field, array::from_mut(number), [""], width),
        Value::Random(ends)
        | Value::Rank(ends)
        | Value::Oscillation(Oscillation { between: ends, .. }) => {
            numbers(ui, name, field, ends, [" from", " to"], width);
        }
        Value::Difficulty(_) => {
            ui.add_sized(
                vec2(width, ROW_HEIGHT),
                Label::new(RichText::new("by difficulty").weak()),
            );
        }
        Value::Curve(curve) => {
            if curve_button(ui, name, curve, width).clicked() {
                form.opened_curve = Some(curve.clone());
            }
        }
        Value::Expression(_) => expression::show_help(ui, width),
    });
    if let Some(parameter) = show_form_switch(ui, form, name, field, value) {
        *value = parameter;
    }
}

/// Shows the button for the menu of forms. Returns a formula for a parameter, if one is chosen.
fn show_form_switch(
    ui: &mut Ui,
    form: &mut Form<'_>,
    name: &str,
    field: &Field,
    value: &Value,
) -> Option<Value> {
    let current = describe(value);
    let is_constant = matches!(value, Value::Constant(_));
    let icon = if is_constant { Icon::ChevronDown } else { current.icon };
    let tooltip = format!("{}. {} Click for other kinds of value.", current.name, current.help);
    let switch = icon_button(ui, icon, &format!("{name} form"), !is_constant, SWITCH_SIDE);
    let mut chosen = None;
    Popup::menu(&switch.on_hover_text(tooltip)).show(|ui| {
        for alternative in alternatives(field, value) {
            let label = describe(&alternative);
            let is_current = label.name == current.name;
            let button = option(label.icon, label.name, is_current)
                .right_text(RichText::new(label.gist).weak());
            if ui.add(button).accessible_name(label.name).on_hover_text(label.help).clicked()
                && !is_current
            {
                if let Value::Curve(curve) = &alternative {
                    form.opened_curve = Some(curve.clone());
                }
                form.push_edit("Change", field, FieldEdit::Convert(*field, alternative));
            }
        }
        if form.vocabulary.is_in_pattern {
            ui.separator();
            let list = ScrollArea::vertical().max_height(PARAMETER_LIST_HEIGHT);
            if let Some(parameter) =
                list.show(ui, |ui| offer_parameters(ui, form, field, value)).inner
            {
                chosen = Expression::parse(&parameter)
                    .ok()
                    .map(|formula| Value::Expression(formula.into()));
            }
        }
    });
    chosen
}

fn option(icon: Icon, name: &str, is_current: bool) -> Button<'static> {
    Button::selectable(is_current, format!("{}  {name}", glyph(icon)))
}

/// Lists the pattern's parameters, and a new one. Returns the name of the one that was chosen.
fn offer_parameters(
    ui: &mut Ui,
    form: &mut Form<'_>,
    field: &Field,
    value: &Value,
) -> Option<String> {
    let known = form.vocabulary.names(NameKind::Parameter);
    let mut chosen = None;
    for name in known {
        let is_current = matches!(value, Value::Expression(formula) if formula.text() == name);
        let response = ui
            .add(option(Icon::SlidersHorizontal, name, is_current))
            .accessible_name(format!("Use {name}"));
        if response.on_hover_text("Follows this parameter's slider.").clicked() {
            chosen = Some(name.clone());
        }
    }
    let help = "Makes a slider for this number, which other fields and a game can use too.";
    let button = ui.add(option(Icon::Plus, "New parameter", false));
    if button.accessible_name("New parameter").on_hover_text(help).clicked() {
        let parameter = new_parameter(field, value.typical(form.rank), known);
        chosen = Some(parameter.name.clone());
        form.creation = Some(Creation::Parameter(parameter));
    }
    chosen
}

/// Makes a parameter that starts at `number`, and reaches from nothing to twice that.
fn new_parameter(field: &Field, number: f32, taken: &[String]) -> Parameter {
    // The key alone may be the name of a built-in variable.
    let stem = format!("my_{}", field.key.to_lowercase());
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let name = std::iter::once(stem.clone()).chain(numbered).find(|name| !taken.contains(name));
    let within =
        |number: f32| number.clamp(field.min, field.max).clamp(-MAX_PARAMETER, MAX_PARAMETER);
    let far_end = if number == 0.0 { field.drag_step * 100.0 } else { 2.0 * number };
    Parameter {
        name: name.unwrap_or_default(),
        value: within(number),
        range: [far_end.min(0.0), far_end.max(0.0)].map(within),
    }
}

/// Draws what does not fit in the value's own row.
pub(super) fn show_details(ui: &mut Ui, form: &Form<'_>, field: &Field, value: &mut Value) {
    let name = form.rows.name_of(field);
    match value {
        Value::Difficulty(table) => show_table(ui, &name, field, table, difficulty_of(form.rank)),
        Value::Oscillation(Oscillation { period, phase, .. }) => {
            for (part, number) in [(&PERIOD, period), (&PHASE, phase)] {
                let name = format!("{name} {}", part.key);
                rows::row(ui, part, &name, None, |ui| {
                    let width = ui.available_width();
                    numbers(ui, &name, part, array::from_mut(number), [""], width);
                });
            }
        }
        Value::Expression(formula) => {
            expression::show(ui, &name, field, formula, &form.vocabulary.bindings);
        }
        _ => {}
    }
}

/// Shows a labelled box for each difficulty, with the `live` one lit.
fn show_table(ui: &mut Ui, name: &str, field: &Field, table: &mut [f32; 4], live: usize) {
    let colours = colours(ui);
    ui.columns(table.len(), |columns| {
        for (difficulty, (ui, number)) in columns.iter_mut().zip(table).enumerate() {
            let label = DIFFICULTY_NAMES[difficulty];
            let colour = if difficulty == live { colours.accent } else { colours.weak_text };
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.x = 1.0;
            let (caption, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
            ui.painter().text(
                caption.center(),
                Align2::CENTER_CENTER,
                label,
                FontId::proportional(11.0),
                colour,
            );
            if difficulty == live {
                ui.visuals_mut().widgets.inactive.weak_bg_fill = colours.selected;
            }
            ui.add_sized(vec2(caption.width(), ROW_HEIGHT), number_box(field, number, false))
                .accessible_name(format!("{name} {}", label.to_lowercase()))
                .on_hover_text(field.help);
        }
    });
}

/// Adds a button with a small picture of a curve.
fn curve_button(ui: &mut Ui, name: &str, curve: &Curve, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} curve")));
    let fill = if response.hovered() { colours(ui).hovered } else { colours(ui).control };
    ui.painter().rect_filled(rect, 4.0, fill);
    let area = rect.shrink2(vec2(6.0, 4.0));
    let end = curve.keys.last().map_or(0.0, |key| key.at);
    let values = curve.keys.iter().map(|key| key.value);
    let low = values.clone().fold(f32::MAX, f32::min);
    let high = values.fold(f32::MIN, f32::max);
    let point = |step: u32| {
        let fraction = step as f32 / CURVE_SEGMENTS as f32;
        // It stops just short of the end, where a repeating curve jumps back.
        let value = curve.at(end * fraction * 0.9999);
        let height = if high > low { (value - low) / (high - low) } else { 0.5 };
        pos2(egui::lerp(area.x_range(), fraction), area.bottom() - area.height() * height)
    };
    let points = (0..=CURVE_SEGMENTS).map(point).collect();
    ui.painter().add(Shape::line(points, (1.5, colours(ui).accent)));
    response.on_hover_text("Edit it on the Curves page.")
}
