//! Sliders for a pattern's parameters, which stay above whatever part of it is selected.

use egui::{Label, RichText, ScrollArea, Slider, SliderClamping, Ui, vec2};

use crate::editor::model::Editing;
use crate::editor::support::text::typed_number;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::pattern::Parameter;

const NAME_WIDTH: f32 = 80.0;
const NUMBER_WIDTH: f32 = 64.0;
/// More than this many scroll.
const MAX_ROWS: f32 = 5.0;

pub fn show_sliders(ui: &mut Ui, editing: &mut Editing<'_>) {
    let document = editing.document().clone();
    let Some(slot) = editing.selected().pattern_slot() else { return };
    let Some(pattern) = document.pattern(slot) else { return };
    let list =
        ScrollArea::vertical().id_salt("parameters").max_height(MAX_ROWS * (ROW_HEIGHT + 4.0));
    list.min_scrolled_height(0.0).show(ui, |ui| {
        for (index, parameter) in pattern.parameters.iter().enumerate() {
            let Some(value) = ui.horizontal(|ui| slider(ui, parameter)).inner else { continue };
            editing.edit(format!("Change {}", parameter.name).as_str(), |draft| {
                if let Some(pattern) = draft.pattern_mut(slot) {
                    pattern.parameters[index].value = value;
                }
            });
        }
    });
}

/// Returns the new value, if it was changed.
fn slider(ui: &mut Ui, parameter: &Parameter) -> Option<f32> {
    ui.add_space(4.0);
    ui.allocate_ui(vec2(NAME_WIDTH, ROW_HEIGHT), |ui| {
        ui.set_min_width(NAME_WIDTH);
        ui.add(Label::new(RichText::new(&parameter.name).color(colours(ui).accent)).truncate());
    });
    ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH;
    let mut value = parameter.value;
    let [low, high] = parameter.range;
    let slider =
        Slider::new(&mut value, low..=high).clamping(SliderClamping::Edits).max_decimals(2);
    let response = ui
        .add(slider.custom_parser(typed_number))
        .accessible_name(&parameter.name)
        .on_hover_text("A parameter: expressions use it, and a game can set it.");
    response.changed().then_some(value)
}
