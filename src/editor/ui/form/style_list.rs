//! Choosing a style from pictures: one of the pattern's own, or a copy of one from the library.

use egui::{ComboBox, Rect, Response, RichText, Ui, Vec2};

use super::Form;
use super::variants::{TILE_SIZE, show_tile};
use crate::editor::model::edits::creation::Creation;
use crate::editor::model::edits::styles::LIBRARY;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::caption;
use crate::editor::ui::render::{paint_bullet, paint_swatch};
use crate::pattern::Style;

const COLUMNS: usize = 5;
const MAX_HEIGHT: f32 = 420.0;
const NO_STYLE: &str = "No style";

/// Shows the style with this name, and on a click all of them. One that is not there is shown as an error.
pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>, name: &mut String) -> Response {
    let own = &form.vocabulary.styles;
    let is_own = |name: &str| own.iter().any(|style| style.name == name);
    let shown = match name.as_str() {
        "" => RichText::new(NO_STYLE).weak(),
        name if is_own(name) => RichText::new(name),
        name => RichText::new(name).color(colours(ui).error),
    };
    let list = ComboBox::from_id_salt("style")
        .width(ui.available_width())
        .height(MAX_HEIGHT)
        .truncate()
        .selected_text(shown);
    let list = list.show_ui(ui, |ui| {
        ui.set_width(COLUMNS as f32 * TILE_SIZE.x);
        ui.selectable_value(name, String::new(), NO_STYLE);
        let named = own.iter().filter(|style| !style.name.is_empty()).collect();
        if let Some(style) = show_group(ui, "In this pattern", named, name) {
            name.clone_from(&style.name);
        }
        let unused = LIBRARY.iter().filter(|style| !is_own(&style.name)).collect();
        if let Some(style) = show_group(ui, "Library", unused, name) {
            name.clone_from(&style.name);
            form.creation = Some(Creation::Style(style.clone()));
        }
    });
    list.response
}

/// Shows some styles under a title, and returns the one that was clicked.
fn show_group<'s>(
    ui: &mut Ui,
    title: &str,
    styles: Vec<&'s Style>,
    current: &str,
) -> Option<&'s Style> {
    if !styles.is_empty() {
        caption(ui, title);
    }
    let mut chosen = None;
    for row in styles.chunks(COLUMNS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            for &style in row {
                let paint = |ui: &Ui, rect: Rect| {
                    paint_swatch(ui.painter(), rect, |_| {});
                    paint_bullet(ui.painter(), rect, style.shape, style.colour);
                };
                if show_tile(ui, &style.name, style.name == current, paint).clicked() {
                    chosen = Some(style);
                }
            }
        });
    }
    chosen
}
