//! The curves of the selected item, with keys to drag.

use std::sync::Arc;

use egui::{Pos2, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use egui_plot::{Line, PlotBounds, PlotPoint, PlotResponse, PlotTransform};
use lucide_icons::Icon;

use crate::document::Document;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::Preview;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{hint, icon_row, number_box, small_icon_button};
use crate::editor::ui::common::plot::{playhead_line, round_step, still_plot};
use crate::editor::ui::form::choose;
use crate::schema::{Change, Field, Leaf, Node, NodePath, Reflect, walk};
use crate::value::{Axis, Curve, Key, Value};

const NO_CURVES: &str = "The selection has no curves. In the inspector, click the arrow beside any number and choose Curve.";
/// The curve is drawn as this many straight pieces.
const SEGMENTS: u32 = 500;
/// A dragged key's value snaps to about this many steps over the chart's height.
const VALUE_STEPS: f64 = 150.0;
const KEY_GRIP_SIZE: Vec2 = Vec2::splat(16.0);

/// Which curve and key the page shows.
#[derive(Debug, Default)]
pub struct CurveView {
    /// The curve that the inspector has asked for.
    pub wanted: Option<Arc<Curve>>,
    curve: usize,
    key: usize,
    /// The chart holds still while a key is dragged.
    frozen_bounds: Option<PlotBounds>,
}

/// A field of the selected item whose value is a curve.
struct CurveField {
    field: &'static Field,
    /// Its path from the document's root.
    path: NodePath,
    curve: Arc<Curve>,
}

/// How far a key may move along the axis, and in what steps.
#[derive(Clone, Copy)]
struct KeyRange {
    min: f32,
    max: f32,
    step: f32,
}

impl KeyRange {
    fn whole(axis: Axis) -> Self {
        if axis == Axis::Rank {
            Self { min: 0.0, max: 1.0, step: 0.01 }
        } else {
            Self { min: 0.0, max: Field::MAX_FRAMES, step: 1.0 }
        }
    }

    /// The range that keeps a key between its neighbours.
    fn of_key(curve: &Curve, key: usize) -> Self {
        let whole = Self::whole(curve.over);
        let min = key.checked_sub(1).map_or(whole.min, |previous| curve.keys[previous].at);
        let max = curve.keys.get(key + 1).map_or(whole.max, |next| next.at);
        Self { min, max: max.max(min), ..whole }
    }
}

pub fn show(ui: &mut Ui, editing: &mut Editing<'_>, preview: &Preview, view: &mut CurveView) {
    let curves = curves_of(editing.selected(), editing.document());
    if let Some(wanted) = view.wanted.take()
        && let Some(index) = curves.iter().position(|found| Arc::ptr_eq(&found.curve, &wanted))
    {
        view.curve = index;
    }
    view.curve = view.curve.min(curves.len().saturating_sub(1));
    let Some(shown) = curves.get(view.curve) else {
        hint(ui, NO_CURVES);
        return;
    };
    let mut curve = Curve::clone(&shown.curve);
    view.key = view.key.min(curve.keys.len() - 1);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| show_list(ui, &curves, &mut view.curve));
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                show_axis_controls(ui, &mut curve);
                ui.separator();
                show_key_controls(ui, shown.field, &mut curve, view.key);
            });
            show_chart(ui, shown.field, &mut curve, view, preview);
        });
    });
    if curve != *shown.curve {
        let change = Change::Set(Leaf::Value(Value::Curve(Arc::new(curve))));
        editing.edit("Edit a curve", |draft| change.apply(&mut **draft, &shown.path));
    }
}

/// Whether the selected item has a curve.
pub fn has_any(editing: &Editing<'_>) -> bool {
    !curves_of(editing.selected(), editing.document()).is_empty()
}

fn curves_of(item: Item, document: &Document) -> Vec<CurveField> {
    let mut found = Vec::new();
    let Some(item_path) = item.path(document) else { return found };
    let Some(root) = document.node().at(&item_path) else { return found };
    walk(root, &mut |place, node| {
        if let Node::Value(Value::Curve(curve)) = node {
            let path = [&item_path[..], &place.path].concat();
            found.push(CurveField { field: place.field, path, curve: curve.clone() });
        }
        !place.field.hidden
    });
    found
}

fn show_list(ui: &mut Ui, curves: &[CurveField], chosen: &mut usize) {
    ui.set_width(104.0);
    let shown = *chosen;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (index, CurveField { field, .. }) in curves.iter().enumerate() {
            if icon_row(ui, Icon::Spline, field.label, index == shown, 0.0).clicked() {
                *chosen = index;
            }
        }
        hint(ui, "Double-click the chart to add a key.");
    });
}

fn last_key_at(curve: &Curve) -> f32 {
    curve.keys.last().map_or(0.0, |key| key.at)
}

fn show_axis_controls(ui: &mut Ui, curve: &mut Curve) {
    let was_over_rank = curve.over == Axis::Rank;
    ui.weak("Over");
    choose(ui, "Curve axis", 76.0, &mut curve.over);
    if was_over_rank != (curve.over == Axis::Rank) {
        // The rank runs from 0 to 1 and the other axes count, so the keys are spread to suit.
        let scale = if was_over_rank { 100.0 } else { 1.0 / last_key_at(curve).max(1.0) };
        for key in &mut curve.keys {
            key.at = (key.at * scale * 100.0).round() / 100.0;
        }
    }
    ui.checkbox(&mut curve.repeats, "Repeat")
        .on_hover_text("Starts over at the last key, rather than staying there.");
}

fn show_key_controls(ui: &mut Ui, field: &Field, curve: &mut Curve, index: usize) {
    let range = KeyRange::of_key(curve, index);
    let position = Field::new("").number("", range.min, range.max, range.step);
    let size = vec2(56.0, ROW_HEIGHT);
    let key = &mut curve.keys[index];
    ui.weak(format!("Key {} at", index + 1));
    ui.add(number_box(&position, &mut key.at, false).min_size(size))
        .accessible_name("Key position");
    ui.weak("is");
    ui.add(number_box(field, &mut key.value, true).min_size(size)).accessible_name("Key value");
    ui.weak("then");
    choose(ui, "Key easing", 124.0, &mut key.ease);
    let can_remove = curve.keys.len() > 1;
    let remove =
        ui.add_enabled_ui(can_remove, |ui| small_icon_button(ui, Icon::Trash2, "Remove this key"));
    if remove.inner.clicked() {
        curve.keys.remove(index);
    }
}

/// Bounds that hold every key, with room to drag them further.
fn bounds_around(curve: &Curve) -> PlotBounds {
    let values = curve.keys.iter().map(|key| f64::from(key.value));
    let low = values.clone().fold(f64::MAX, f64::min);
    let high = values.fold(f64::MIN, f64::max);
    let margin = ((high - low) * 0.35).max(high.abs() * 0.1).max(0.05);
    let last = f64::from(last_key_at(curve));
    let end = if curve.over == Axis::Rank { 1.02 } else { (last * 1.4).max(10.0) };
    PlotBounds::from_min_max([-end * 0.01, low - margin], [end, high + margin])
}

/// Where the preview is on the curve's axis, unless that differs from bullet to bullet.
fn playhead_on(curve: &Curve, preview: &Preview) -> Option<f32> {
    let at = match curve.over {
        Axis::Frame => preview.frame as f32,
        Axis::Rank => preview.rank,
        Axis::Volley | Axis::Index | Axis::Age => return None,
    };
    let last = last_key_at(curve);
    Some(if curve.repeats && last > 0.0 { at % last } else { at })
}

fn plot_curve(
    ui: &mut Ui,
    curve: &Curve,
    bounds: PlotBounds,
    preview: &Preview,
) -> PlotResponse<()> {
    let colours = colours(ui);
    let end = bounds.max()[0];
    let point = |step: u32| {
        let at = end * f64::from(step) / f64::from(SEGMENTS);
        [at, curve.at(at as f32).into()]
    };
    let points: Vec<[f64; 2]> = (0..=SEGMENTS).map(point).collect();
    still_plot(ui, "curve").show_x(false).show_y(false).show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        plot.line(Line::new("", points).color(colours.series[1]).width(2.0).allow_hover(false));
        if let Some(at) = playhead_on(curve, preview) {
            // Past the right edge the curve is flat, and the playhead waits there.
            plot.vline(playhead_line(f64::from(at).min(end * 0.998), colours));
        }
    })
}

/// Turns places on the chart into round numbers for a key.
struct Snapping<'a> {
    transform: &'a PlotTransform,
    bounds: PlotBounds,
    field: &'a Field,
}

impl Snapping<'_> {
    fn position(&self, pointer: Pos2, range: KeyRange) -> f32 {
        let steps = (self.transform.value_from_position(pointer).x / f64::from(range.step)).round();
        let at = steps / f64::from(1.0 / range.step).round();
        // Adding zero turns -0 into 0.
        (at as f32).clamp(range.min, range.max) + 0.0
    }

    fn value(&self, pointer: Pos2) -> f32 {
        let steps_per_unit = if self.field.whole {
            1.0
        } else {
            (1.0 / round_step(self.bounds.height() / VALUE_STEPS)).max(1.0)
        };
        let steps = (self.transform.value_from_position(pointer).y * steps_per_unit).round();
        ((steps / steps_per_unit) as f32).clamp(self.field.min, self.field.max) + 0.0
    }
}

fn show_chart(
    ui: &mut Ui,
    field: &Field,
    curve: &mut Curve,
    view: &mut CurveView,
    preview: &Preview,
) {
    let bounds = view.frozen_bounds.take().unwrap_or_else(|| bounds_around(curve));
    let drawn = plot_curve(ui, curve, bounds, preview);
    drawn.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Curve chart"));
    let snapping = Snapping { transform: &drawn.transform, bounds, field };
    for index in 0..curve.keys.len() {
        show_key(ui, curve, index, &snapping, view);
    }
    if drawn.response.double_clicked()
        && let Some(pointer) = drawn.response.interact_pointer_pos()
    {
        let max = KeyRange::of_key(curve, curve.keys.len() - 1).max;
        let at = snapping.position(pointer, KeyRange { max, ..KeyRange::whole(curve.over) });
        view.key = curve.keys.partition_point(|key| key.at <= at);
        let ease = curve.keys[view.key.saturating_sub(1)].ease;
        curve.keys.insert(view.key, Key { at, value: snapping.value(pointer), ease });
    }
}

fn show_key(
    ui: &Ui,
    curve: &mut Curve,
    index: usize,
    snapping: &Snapping<'_>,
    view: &mut CurveView,
) {
    let range = KeyRange::of_key(curve, index);
    let key = &mut curve.keys[index];
    let centre = snapping.transform.position_from_point(&PlotPoint::new(key.at, key.value));
    let rect = Rect::from_center_size(centre, KEY_GRIP_SIZE);
    let response = ui.interact(rect, ui.scope_id().with(("key", index)), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, format!("Key {}", index + 1)));
    if let Some(pointer) = response.interact_pointer_pos() {
        view.key = index;
        view.frozen_bounds = Some(snapping.bounds);
        if response.total_drag_delta().is_some_and(|delta| delta != Vec2::ZERO) {
            key.at = snapping.position(pointer, range);
            key.value = snapping.value(pointer);
        }
    }
    let colours = colours(ui);
    let fill = if index == view.key { colours.accent } else { colours.sunken };
    let radius = if response.hovered() { 6.0 } else { 4.5 };
    let painter = ui.painter_at(snapping.transform.frame().expand(6.0));
    painter.circle(centre, radius, fill, (1.5, colours.strong_text));
}
