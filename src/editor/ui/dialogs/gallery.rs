//! All the examples, with what each teaches.

use egui::{
    Label, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, TextureHandle, Ui, UiBuilder,
    Vec2, WidgetInfo, vec2,
};

use super::buttons;
use crate::editor::commands::Action;
use crate::editor::support::examples::{self, Example};
use crate::editor::support::widgets::{paint_highlight, plain_button};
use crate::editor::ui::common::paint_thumbnail;
use crate::editor::ui::render::Thumbnails;

const CARD_SIZE: Vec2 = vec2(318.0, 156.0);
const CARD_PADDING: f32 = 6.0;
const PICTURE_SIZE: Vec2 = vec2(120.0, 144.0);
const COLUMN_WIDTH: f32 = CARD_SIZE.x + 6.0;
const MAX_COLUMNS: f32 = 4.0;
/// How much of the window the cards leave free.
const WINDOW_MARGIN: Vec2 = vec2(120.0, 190.0);

/// Shows the dialog, and returns whether it stays open.
pub fn show(ui: &mut Ui, thumbnails: &Thumbnails, actions: &mut Vec<Action>) -> bool {
    let room = ui.content_rect().size() - WINDOW_MARGIN;
    let columns = (room.x / COLUMN_WIDTH).floor().clamp(1.0, MAX_COLUMNS);
    ui.set_width(columns * COLUMN_WIDTH + 10.0);
    ui.heading("Examples");
    let mut has_chosen = false;
    ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (index, example) in examples::ALL.iter().enumerate() {
                if card(ui, example, thumbnails.get(index)).clicked() {
                    actions.push(Action::OpenExample(example));
                    has_chosen = true;
                }
            }
        });
    });
    let closes = buttons(ui, |ui| plain_button(ui, "Close").clicked());
    !closes && !has_chosen
}

fn card(ui: &mut Ui, example: &Example, thumbnail: Option<&TextureHandle>) -> Response {
    let (name, notes) = example.name_and_notes();
    let (rect, response) = ui.allocate_exact_size(CARD_SIZE, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
    paint_highlight(ui, &response, false);
    let inside = rect.shrink(CARD_PADDING);
    let picture = Rect::from_min_size(inside.min, PICTURE_SIZE);
    paint_thumbnail(ui, picture, thumbnail);

    let text_area = inside.with_min_x(picture.right() + 10.0);
    let mut text = ui.new_child(UiBuilder::new().max_rect(text_area).layout(Layout::default()));
    text.shrink_clip_rect(text_area);
    text.spacing_mut().item_spacing.y = 3.0;
    text.label(RichText::new(name).strong().size(14.0));
    text.add(Label::new(RichText::new(notes).weak().size(12.0)).wrap());
    response
}
