//! Choosing one of a choice's variants, from a list or from pictures.

use egui::{Align2, ComboBox, FontId, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::Form;
use super::pictures::Pictures;
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::paint_highlight;
use crate::schema::{Choice, Field};

pub(super) const TILE_SIZE: Vec2 = vec2(86.0, 80.0);
const PICTURE_SIDE: f32 = 56.0;
/// A grid of pictures has at most this many rows, and at least as many columns.
const GRID_SIDE: usize = 3;

/// Shows a field's present variant, and on a click all of them. Returns one that was chosen, if that is a change.
pub(super) fn show(
    ui: &mut Ui,
    form: &Form<'_>,
    field: &Field,
    choice: &dyn Choice,
) -> Option<&'static Field> {
    let current = choice.variant();
    if let Some(pictures) = Pictures::of(choice.variants()) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::hover());
        pictures.paint(ui, rect, current);
    }
    let label = (form.variant_label)(field, current).unwrap_or(current.label);
    let options = |ui: &mut Ui| show_options(ui, form, field, choice.variants(), Some(current));
    drop_down(ui, &form.rows.name_of(field), ui.available_width(), label, current.help, options)
        .filter(|&chosen| chosen != current || form.differs())
}

/// Shows the variants of a field to choose from, and returns the one that was clicked.
pub(super) fn show_options(
    ui: &mut Ui,
    form: &Form<'_>,
    field: &Field,
    variants: &'static [Field],
    current: Option<&Field>,
) -> Option<&'static Field> {
    match Pictures::of(variants) {
        Some(pictures) => show_grid(ui, &pictures, variants, current),
        None => show_list(ui, variants, current, |variant| (form.variant_label)(field, variant)),
    }
}

fn drop_down(
    ui: &mut Ui,
    name: &str,
    width: f32,
    label: &str,
    help: &str,
    options: impl FnOnce(&mut Ui) -> Option<&'static Field>,
) -> Option<&'static Field> {
    let list = ComboBox::from_id_salt(name).width(width).truncate().selected_text(label);
    let shown = list.show_ui(ui, options);
    shown.response.accessible_name(name).on_hover_text(help);
    shown.inner.flatten()
}

fn show_list(
    ui: &mut Ui,
    variants: &'static [Field],
    current: Option<&Field>,
    label_of: impl Fn(&'static Field) -> Option<&'static str>,
) -> Option<&'static Field> {
    let mut chosen = None;
    for variant in variants {
        if let Some(label) = label_of(variant)
            && ui
                .selectable_label(Some(variant) == current, label)
                .on_hover_text(variant.help)
                .clicked()
        {
            chosen = Some(variant);
        }
    }
    chosen
}

fn show_grid(
    ui: &mut Ui,
    pictures: &Pictures,
    variants: &'static [Field],
    current: Option<&Field>,
) -> Option<&'static Field> {
    let mut chosen = None;
    let columns = variants.len().div_ceil(GRID_SIDE).max(GRID_SIDE);
    ui.set_width(columns as f32 * TILE_SIZE.x);
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    for row in variants.chunks(columns) {
        ui.horizontal(|ui| {
            for variant in row {
                let paint = |ui: &Ui, rect: Rect| pictures.paint(ui, rect, variant);
                let tile = show_tile(ui, variant.label, Some(variant) == current, paint);
                if tile.on_hover_text(variant.help).clicked() {
                    chosen = Some(variant);
                }
            }
        });
    }
    chosen
}

/// Shows a picture to click, with its name below.
pub(super) fn show_tile(
    ui: &mut Ui,
    name: &str,
    is_current: bool,
    paint: impl FnOnce(&Ui, Rect),
) -> Response {
    let (rect, tile) = ui.allocate_exact_size(TILE_SIZE, Sense::click());
    tile.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, name));
    let colour = paint_highlight(ui, &tile, is_current);
    let centre = rect.center_top() + vec2(0.0, 4.0 + PICTURE_SIDE / 2.0);
    paint(ui, Rect::from_center_size(centre, Vec2::splat(PICTURE_SIDE)));
    let foot = rect.center_bottom() - vec2(0.0, 3.0);
    ui.painter_at(rect).text(foot, Align2::CENTER_BOTTOM, name, FontId::proportional(11.5), colour);
    tile
}

/// A drop-down list that sets a choice which is not part of a document. Returns whether it changed.
pub fn choose(ui: &mut Ui, name: &str, width: f32, choice: &mut dyn Choice) -> bool {
    let current = choice.variant();
    let options = |ui: &mut Ui| {
        show_list(ui, choice.variants(), Some(current), |variant| Some(variant.label))
    };
    let chosen = drop_down(ui, name, width, current.label, current.help, options);
    let Some(variant) = chosen.filter(|&chosen| chosen != current) else { return false };
    choice.select(variant.key);
    true
}
