//! The curves of the selection, with keys to drag.

use std::sync::Arc;

use egui::{Pos2, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{Line, PlotBounds, PlotPoint, PlotTransform, VLine};
use lucide_icons::Icon;

use super::chart::still_plot;
use crate::document::Document;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::Preview;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{hint, icon_row, number_box, small_icon_button};
use crate::editor::ui::form::choose;
use crate::schema::{Change, Field, Leaf, Node, NodePath, Reflect, walk};
use crate::value::{Axis, Curve, Key, Value};

/// Which curve and key the page shows.
#[derive(Debug, Default)]
pub struct CurveView {
    /// One that the inspector has asked for.
    pub wanted: Option<Arc<Curve>>,
    curve: usize,
    key: usize,
    /// The chart holds still while a key is dragged.
    frozen: Option<PlotBounds>,
}

/// A curve of the selected item.
struct Found {
    field: &'static Field,
    /// From the document's root.
    path: NodePath,
    curve: Arc<Curve>,
}

fn curves_of(item: Item, document: &Document) -> Vec<Found> {
    let mut found = Vec::new();
    let Some(item_path) = item.path(document) else { return found };
    let Some(root) = document.node().at(&item_path) else { return found };
    walk(root, &mut |place, node| {
        if let Node::Value(Value::Curve(curve)) = node {
            let path = [&item_path[..], &place.path].concat();
            found.push(Found { field: place.field, path, curve: curve.clone() });
        }
        !place.field.hidden
    });
    found
}

pub fn show(ui: &mut Ui, editing: &mut Editing<'_>, preview: &Preview, view: &mut CurveView) {
    let curves = curves_of(editing.selected(), editing.document());
    let wanted = view
        .wanted
        .take()
        .and_then(|wanted| curves.iter().position(|found| Arc::ptr_eq(&found.curve, &wanted)));
    view.curve = wanted.unwrap_or(view.curve).min(curves.len().saturating_sub(1));
    let Some(Found { field, path, curve: before }) = curves.get(view.curve) else {
        return hint(
            ui,
            "The selection has no curves. In the inspector, click the arrow beside any number and choose Curve.",
        );
    };
    let mut curve = Curve::clone(before);
    let shown = view.curve;
    view.key = view.key.min(curve.keys.len() - 1);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(120.0);
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                for (index, Found { field, .. }) in curves.iter().enumerate() {
                    if icon_row(ui, Icon::Spline, field.label, index == shown, 0.0).clicked() {
                        view.curve = index;
                    }
                }
            });
        });
        ui.vertical(|ui| {
            ui.horizontal(|ui| controls(ui, field, &mut curve, view));
            let playhead = match curve.over {
                Axis::Frame => Some(preview.frame as f32),
                Axis::Rank => Some(preview.rank),
                Axis::Volley | Axis::Index | Axis::Age => None,
            };
            chart(ui, field, &mut curve, view, playhead);
        });
    });
    if curve != **before {
        let change = Change::Set(Leaf::Value(Value::Curve(Arc::new(curve))));
        editing.edit("Edit a curve", |draft| change.apply(&mut **draft, path));
    }
}

/// How far a key may move along the axis, and in what steps.
fn room(curve: &Curve, key: usize) -> (f32, f32, f32) {
    let (end, step) = if curve.over == Axis::Rank { (1.0, 0.01) } else { (Field::MAX_FRAMES, 1.0) };
    let low = key.checked_sub(1).map_or(0.0, |before| curve.keys[before].at);
    (low, curve.keys.get(key + 1).map_or(end, |next| next.at).max(low), step)
}

fn controls(ui: &mut Ui, field: &Field, curve: &mut Curve, view: &mut CurveView) {
    let was_rank = curve.over == Axis::Rank;
    ui.weak("Over");
    if choose(ui, "Curve axis", 76.0, &mut curve.over) && was_rank != (curve.over == Axis::Rank) {
        let scale = if was_rank {
            100.0
        } else {
            1.0 / curve.keys.last().map_or(1.0, |key| key.at.max(1.0))
        };
        curve.keys.iter_mut().for_each(|key| key.at = (key.at * scale * 100.0).round() / 100.0);
    }
    ui.checkbox(&mut curve.repeats, "Repeat")
        .on_hover_text("Starts over at the last key, rather than staying there.");
    ui.separator();
    let (low, high, step) = room(curve, view.key);
    let size = vec2(56.0, ROW_HEIGHT);
    let key = &mut curve.keys[view.key];
    ui.weak(format!("Key {} at", view.key + 1));
    ui.add(
        number_box(&Field::new("").number("", low, high, step), &mut key.at, false).min_size(size),
    )
    .accessible_name("Key position");
    ui.weak("is");
    ui.add(number_box(field, &mut key.value, true).min_size(size)).accessible_name("Key value");
    ui.weak("then");
    choose(ui, "Key easing", 124.0, &mut key.ease);
    if ui
        .add_enabled_ui(curve.keys.len() > 1, |ui| {
            small_icon_button(ui, Icon::Trash2, "Remove this key")
        })
        .inner
        .clicked()
    {
        curve.keys.remove(view.key);
    }
    ui.add(
        egui::Label::new(
            egui::RichText::new("Double-click the chart to add a key.").weak().small(),
        )
        .truncate(),
    );
}

fn bounds_around(curve: &Curve) -> PlotBounds {
    let values = || curve.keys.iter().map(|key| f64::from(key.value));
    let low = values().fold(f64::MAX, f64::min);
    let high = values().fold(f64::MIN, f64::max);
    let margin = ((high - low) * 0.35).max(high.abs() * 0.1).max(0.05);
    let last = f64::from(curve.keys.last().map_or(0.0, |key| key.at));
    let end = if curve.over == Axis::Rank { 1.02 } else { (last * 1.4).max(10.0) };
    PlotBounds::from_min_max([-end * 0.01, low - margin], [end, high + margin])
}

fn chart(
    ui: &mut Ui,
    field: &Field,
    curve: &mut Curve,
    view: &mut CurveView,
    playhead: Option<f32>,
) {
    let bounds = view.frozen.take().unwrap_or_else(|| bounds_around(curve));
    let colours = colours(ui);
    let end = bounds.max()[0];
    let last = curve.keys.last().map_or(0.0, |key| key.at);
    let points: Vec<[f64; 2]> = (0..=500)
        .map(|step| end * f64::from(step) / 500.0)
        .map(|at| [at, curve.at(at as f32).into()])
        .collect();
    let drawn = still_plot(ui, "curve", 1.0, "").show_x(false).show_y(false).show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        plot.line(Line::new("", points).color(colours.series[1]).width(2.0).allow_hover(false));
        if let Some(at) =
            playhead.map(|at| if curve.repeats && last > 0.0 { at % last } else { at })
        {
            // Past the right edge the curve is flat, and the playhead waits there.
            plot.vline(
                VLine::new("", f64::from(at).min(end * 0.998))
                    .color(colours.accent)
                    .width(1.5)
                    .allow_hover(false),
            );
        }
    });
    drawn.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Curve chart"));
    let transform: PlotTransform = drawn.transform;
    let key_at = |pointer: Pos2, (low, high, step): (f32, f32, f32)| {
        let point = transform.value_from_position(pointer);
        let per_unit = if field.whole {
            1.0
        } else {
            (1.0 / super::chart::round_step(bounds.height() / 150.0)).max(1.0)
        };
        let at = (point.x / f64::from(step)).round() / f64::from(1.0 / step).round();
        (
            (at as f32).clamp(low, high) + 0.0,
            (((point.y * per_unit).round() / per_unit) as f32).clamp(field.min, field.max) + 0.0,
        )
    };
    for index in 0..curve.keys.len() {
        let centre = transform
            .position_from_point(&PlotPoint::new(curve.keys[index].at, curve.keys[index].value));
        let response = ui.interact(
            egui::Rect::from_center_size(centre, vec2(16.0, 16.0)),
            ui.scope_id().with(("key", index)),
            Sense::DRAG,
        );
        response
            .widget_info(|| WidgetInfo::labeled(Role::Slider, true, format!("Key {}", index + 1)));
        if let Some(pointer) = response.interact_pointer_pos() {
            view.key = index;
            view.frozen = Some(bounds);
            if response.total_drag_delta().is_some_and(|delta| delta != egui::Vec2::ZERO) {
                (curve.keys[index].at, curve.keys[index].value) =
                    key_at(pointer, room(curve, index));
            }
        }
        let fill = if index == view.key { colours.accent } else { colours.sunken };
        ui.painter_at(transform.frame().expand(6.0)).circle(
            centre,
            if response.hovered() { 6.0 } else { 4.5 },
            fill,
            (1.5, colours.strong_text),
        );
    }
    if let Some(pointer) =
        drawn.response.interact_pointer_pos().filter(|_| drawn.response.double_clicked())
    {
        let (_, end, step) = room(curve, curve.keys.len() - 1);
        let (at, value) = key_at(pointer, (0.0, end, step));
        view.key = curve.keys.partition_point(|key| key.at <= at);
        curve
            .keys
            .insert(view.key, Key { at, value, ease: curve.keys[view.key.saturating_sub(1)].ease });
    }
}
