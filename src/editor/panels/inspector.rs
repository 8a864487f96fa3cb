//! The fields of the selection.

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::link_field::{LinkRequest, link_field};
use super::{Shell, map_extras};
use crate::editor::form::{Form, Vocabulary};
use crate::editor::links::Holder;
use crate::editor::selection::Selection;
use crate::editor::settings::Drawer;
use crate::editor::tab::Tab;
use crate::editor::theme::{ROW_HEIGHT, colours};
use crate::editor::widgets::{caption, counted, hint, typed_number};
use crate::map::Link;
use crate::math::IVec2;
use crate::pattern::{Emitter, Pattern};
use crate::schema::{Choice, Field, Node};
use crate::value::Value;

pub fn show(ui: &mut Ui, tab: &mut Tab, shell: &mut Shell<'_>) {
    ui.horizontal(|ui| caption(ui, "Inspector"));
    map_extras::show_header(ui, tab, shell);
    let selection = tab.selection;
    // A stage grows at its far end, so that its waves keep their times.
    let shown_anchor = tab.toolbox.anchor.unwrap_or_else(|| {
        tab.shown_map()
            .scrolling()
            .map_or(IVec2::ZERO, |scrolling| (-2 * scrolling.forward().as_ivec2()).max(IVec2::ZERO))
    });
    let mut document = tab.document().clone();
    let mut request = None::<(LinkRequest, Holder)>;
    let mut grid_size = None;
    let mut anchor = shown_anchor;
    let mut link_widget = |ui: &mut Ui, field: &Field, link: &Arc<str>, item: usize| {
        request = request.take().or(link_field(ui, field, &Link(link.clone()), tab, shell)
            .map(|request| (request, Holder(selection, item))));
    };
    let pattern = selection.slot().and_then(|slot| tab.document().pattern(slot));
    let routine = if let Selection::Routine(_, index) = selection {
        pattern.and_then(|pattern| pattern.routines.get(index))
    } else {
        None
    };
    let vocabulary = pattern.map_or_else(
        || Vocabulary::of_map(tab.shown_map()),
        |pattern| Vocabulary::of(pattern, routine),
    );
    let mut form = Form::new(vocabulary, &mut link_widget);
    form.remarks = remarks(tab);
    form.left_out = if let Selection::Pattern(Some(_)) = selection { "stage" } else { "" };
    if let Some(pattern) = selection.slot().and_then(|slot| document.pattern_mut(slot)) {
        form.change = parameter_sliders(ui, pattern);
    }
    form.change = super::sprite_editor::show(ui, tab, &mut document).or(form.change);
    ScrollArea::vertical()
        .id_salt((tab.serial, std::mem::discriminant(&selection)))
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if let (Selection::Map, Some(map)) = (selection, document.map()) {
                grid_size = map_extras::show_size(ui, &mut form, map, &mut anchor);
            }
            let fields = match selection.target(&mut document).map(|target| target.node()) {
                Some(Node::Choice(entity)) => entity.contents(),
                other => other,
            };
            if let Some(Node::Record(record)) = fields {
                ui.push_id(selection, |ui| form.record(ui, record));
            }
            if let Selection::Pattern(Some(_)) = selection {
                ui.add_space(6.0);
                hint(ui, "This pattern is kept inside the map. Select one of its emitters in the outline to edit it while the map plays.");
            }
        });
    let change = form.change;
    let opened_curve = form.opened_curve;
    if opened_curve.is_some() {
        tab.curve_view.wanted = opened_curve;
        shell.settings.drawer = Drawer::Curves;
        shell.settings.is_drawer_open = true;
    }
    if anchor != shown_anchor {
        tab.toolbox.anchor = Some(anchor);
    }
    match (change, grid_size) {
        (_, Some(size)) => tab.reshape("Resize the map", |map| {
            map.resize(size, (size - map.cells.size()) * anchor / 2)
        }),
        (Some(label), None) => tab.replace(&label, document),
        (None, None) => {}
    }
    if let Some((request, holder)) = request {
        request.carry_out(holder, tab, shell.actions);
    }
}

/// They stay above whatever part of the pattern is selected. Returns the label of a change.
fn parameter_sliders(ui: &mut Ui, pattern: &mut Pattern) -> Option<String> {
    let mut change = None;
    ScrollArea::vertical()
        .id_salt("parameters")
        .max_height(5.0 * (ROW_HEIGHT + 4.0))
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            for parameter in &mut pattern.parameters {
                ui.horizontal(|ui| {
                    ui.add_space(4.0);
                    ui.allocate_ui(egui::vec2(80.0, ROW_HEIGHT), |ui| {
                        ui.set_min_width(80.0);
                        ui.add(
                            egui::Label::new(
                                egui::RichText::new(&parameter.name).color(colours(ui).accent),
                            )
                            .truncate(),
                        );
                    });
                    ui.spacing_mut().slider_width = ui.available_width() - 64.0;
                    let slider = egui::Slider::new(
                        &mut parameter.value,
                        parameter.range[0]..=parameter.range[1],
                    )
                    .clamping(egui::SliderClamping::Edits)
                    .max_decimals(2)
                    .custom_parser(typed_number);
                    if ui
                        .add(slider)
                        .accessible_name(&parameter.name)
                        .on_hover_text("A parameter: expressions use it, and a game can set it.")
                        .changed()
                    {
                        change = Some(format!("Change {}", parameter.name));
                    }
                });
            }
        });
    change
}

/// What a folded section holds, and how many bullets the layouts make.
fn remarks(tab: &Tab) -> Vec<(&'static str, String)> {
    let Selection::Emitter(slot, number) = tab.selection else {
        return Vec::new();
    };
    let Some((whole, own)) = tab
        .document()
        .pattern(slot)
        .and_then(|pattern| Some((pattern, pattern.tree().get(number)?.emitter)))
    else {
        return Vec::new();
    };
    let layouts = Emitter { layouts: own.layouts.clone(), ..Emitter::default() };
    let mut pattern = Pattern {
        parameters: whole.parameters.clone(),
        emitters: vec![layouts],
        ..Pattern::default()
    };
    pattern.bind(None);
    let emitter = &pattern.emitters[0];
    let counts = emitter
        .layouts
        .iter()
        .map(|layout| layout.count().typical(tab.preview.rank).round() as u64);
    let varies = emitter.layouts.iter().any(|layout| {
        !matches!(layout.count(), Value::Constant(_) | Value::Rank(_) | Value::Difficulty(_))
    });
    let bullets = counted(counts.fold(1, u64::saturating_mul), "bullets");
    let mut remarks = vec![
        ("Layout", format!("{}{bullets} a volley", if varies { "about " } else { "" })),
        ("Motion", own.bullet.motion.variant().label.to_owned()),
    ];
    remarks.extend(
        (!own.steps.is_empty()).then(|| ("Steps", counted(own.steps.len() as u64, "steps"))),
    );
    remarks
}
