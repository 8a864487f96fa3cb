//! Asks what a new document is for.

use egui::{Align2, FontId, Key, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::buttons;
use crate::editor::commands::Action;
use crate::editor::model::edits::templates::Template;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{paint_highlight, paint_icon, plain_button};

const CARD_HEIGHT: f32 = 48.0;

#[derive(Debug, Default)]
pub struct NewDialog {
    /// The index of the template that Enter would take.
    chosen: usize,
}

impl NewDialog {
    /// Shows the dialog, and returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, is_enter: bool, actions: &mut Vec<Action>) -> bool {
        ui.set_width(420.0);
        ui.heading("What is it for?");
        let steps = |key: Key| ui.input(|input| input.num_presses(key));
        let stepped = (self.chosen + steps(Key::ArrowDown)).saturating_sub(steps(Key::ArrowUp));
        self.chosen = stepped.min(Template::ALL.len() - 1);
        let mut taken = is_enter.then_some(Template::ALL[self.chosen]);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, template) in Template::ALL.into_iter().enumerate() {
            if card(ui, template, index == self.chosen).clicked() {
                taken = Some(template);
            }
        }
        actions.extend(taken.map(Action::New));
        let is_cancelled = buttons(ui, |ui| plain_button(ui, "Cancel").clicked());
        taken.is_none() && !is_cancelled
    }
}

fn card(ui: &mut Ui, template: Template, is_chosen: bool) -> Response {
    let (name, icon, help) = template.name_icon_and_help();
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let colour = paint_highlight(ui, &response, is_chosen);
    let colours = colours(ui);
    paint_icon(ui, rect.with_max_x(rect.left() + CARD_HEIGHT), icon, 22.0, colours.accent);
    let left = rect.left_center() + vec2(CARD_HEIGHT, 0.0);
    ui.painter().text(left, Align2::LEFT_BOTTOM, name, FontId::proportional(14.0), colour);
    ui.painter().text(
        left + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        help,
        FontId::proportional(12.0),
        colours.weak_text,
    );
    response
}
