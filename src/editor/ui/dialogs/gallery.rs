//! All the examples, with what each teaches.

use egui::{
    Label, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, TextureHandle, Ui, UiBuilder,
    Vec2, WidgetInfo, vec2,
};

use super::buttons;
use crate::editor::commands::Action;
use crate::editor::model::edits::templates::Template;
use crate::editor::support::example_project::ExampleProject;
use crate::editor::support::examples::{Example, Group};
use crate::editor::support::widgets::{caption, hint, paint_highlight, plain_button, search_box};
use crate::editor::ui::common::paint_thumbnail;
use crate::editor::ui::render::Thumbnails;

const CARD_SIZE: Vec2 = vec2(318.0, 156.0);
const CARD_PADDING: f32 = 6.0;
const PICTURE_SIZE: Vec2 = vec2(120.0, 144.0);
const COLUMN_WIDTH: f32 = CARD_SIZE.x + 6.0;
const MAX_COLUMNS: f32 = 4.0;
/// How much of the window the cards leave free.
const WINDOW_MARGIN: Vec2 = vec2(120.0, 190.0);

/// What is being looked for.
#[derive(Debug, Default)]
pub struct Gallery {
    query: String,
    /// The only group to show, if one is chosen.
    group: Option<Group>,
    has_opened: bool,
}

impl Gallery {
    /// Shows the dialog, and returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        thumbnails: &Thumbnails,
        actions: &mut Vec<Action>,
    ) -> bool {
        let room = ui.content_rect().size() - WINDOW_MARGIN;
        let columns = (room.x / COLUMN_WIDTH).floor().clamp(1.0, MAX_COLUMNS);
        ui.set_width(columns * COLUMN_WIDTH + 10.0);
        ui.horizontal(|ui| self.show_header(ui));
        let list = ScrollArea::vertical().id_salt((self.group, &self.query)).auto_shrink(false);
        let list = list.min_scrolled_height(room.y).max_height(room.y);
        let chosen = list.show(ui, |ui| self.show_cards(ui, thumbnails)).inner;
        actions.extend(chosen.map(Action::OpenExample));
        let closes = buttons(ui, |ui| {
            let closes = plain_button(ui, "Close").clicked();
            show_projects(ui, actions) || closes
        });
        !closes && chosen.is_none()
    }

    fn show_header(&mut self, ui: &mut Ui) {
        ui.heading("Examples");
        ui.add_space(10.0);
        ui.selectable_value(&mut self.group, None, "All");
        for group in Group::ALL {
            ui.selectable_value(&mut self.group, Some(group), group.title());
        }
        let search = search_box(ui, "Search", &mut self.query);
        if !std::mem::replace(&mut self.has_opened, true) {
            search.request_focus();
        }
    }

    /// Returns the example that was clicked.
    fn show_cards(&self, ui: &mut Ui, thumbnails: &Thumbnails) -> Option<&'static Example> {
        let mut chosen = None;
        let mut has_found_any = false;
        for group in Group::ALL {
            let found = group.search(&self.query);
            if found.is_empty() || self.group.is_some_and(|only| only != group) {
                continue;
            }
            has_found_any = true;
            caption(ui, group.title());
            ui.horizontal_wrapped(|ui| {
                for (index, example) in found {
                    if card(ui, example, thumbnails.get(index)).clicked() {
                        chosen = Some(example);
                    }
                }
            });
        }
        if !has_found_any {
            hint(ui, "No example here has all of those words. Try fewer.");
        }
        chosen
    }
}

/// Shows a button for each example project, and returns whether one was clicked.
fn show_projects(ui: &mut Ui, actions: &mut Vec<Action>) -> bool {
    let mut is_clicked = false;
    for project in [ExampleProject::Armada, ExampleProject::Caverns] {
        let template = Template::Example(project);
        let (name, _, help) = template.name_icon_and_help();
        if plain_button(ui, &format!("{name}…")).on_hover_text(help).clicked() {
            actions.push(Action::New(template));
            is_clicked = true;
        }
    }
    ui.weak("Whole games:");
    is_clicked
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
