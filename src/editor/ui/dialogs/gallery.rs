//! All the examples, with what each teaches.

use egui::{Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::buttons;
use crate::editor::commands::Action;
use crate::editor::support::examples;
use crate::editor::support::widgets::{paint_highlight, plain_button};
use crate::editor::ui::common::paint_thumbnail;
use crate::editor::ui::render::Thumbnails;

const CARD: egui::Vec2 = vec2(318.0, 156.0);

/// Returns whether it stays open.
pub fn show(ui: &mut Ui, thumbnails: &Thumbnails, actions: &mut Vec<Action>) -> bool {
    let columns = ((ui.content_rect().width() - 120.0) / (CARD.x + 6.0)).floor().clamp(1.0, 4.0);
    ui.set_width(columns * (CARD.x + 6.0) + 10.0);
    ui.heading("Examples");
    let height = ui.content_rect().height() - 190.0;
    let mut chosen = None;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (index, example) in examples::ALL.iter().enumerate() {
                let (name, notes) = example.name_and_notes();
                let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Open {name}"))
                });
                paint_highlight(ui, &response, false);
                let picture = Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(120.0, 144.0));
                paint_thumbnail(ui, picture, thumbnails.get(index));
                let text_area = rect.shrink(6.0).with_min_x(picture.right() + 10.0);
                let mut text = ui.new_child(
                    egui::UiBuilder::new().max_rect(text_area).layout(egui::Layout::default()),
                );
                text.shrink_clip_rect(text_area);
                text.spacing_mut().item_spacing.y = 3.0;
                text.label(RichText::new(name).strong().size(14.0));
                text.add(egui::Label::new(RichText::new(notes).weak().size(12.0)).wrap());
                chosen = chosen.or(response.clicked().then_some(example));
            }
        });
    });
    actions.extend(chosen.map(Action::OpenExample));
    !buttons(ui, |ui| plain_button(ui, "Close").clicked()) && chosen.is_none()
}
