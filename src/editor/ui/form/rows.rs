//! The layout of a form: folding sections, and rows of a label and a widget.

use egui::{Align, Align2, FontId, Layout, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button};
use crate::schema::Field;

const LABEL_WIDTH: f32 = 88.0;
const BUTTON_WIDTH: f32 = 18.0;
const GAP: f32 = 3.0;

/// Where in its sections and cards a form has got to.
#[derive(Default)]
pub struct Rows {
    /// A section's title, and a remark to show beside it.
    pub remarks: Vec<(&'static str, String)>,
    /// Whether the section that the next row falls in is folded.
    is_folded: bool,
    /// What goes before accessible names.
    pub(super) prefix: String,
}

impl Rows {
    pub fn is_unfolded(&self) -> bool {
        !self.is_folded
    }

    /// The accessible name of a field's widget.
    pub(super) fn name_of(&self, field: &Field) -> String {
        format!("{}{}", self.prefix, field.label.trim_start())
    }

    /// Starts a folding section, which lasts until the next.
    pub fn section(&mut self, ui: &mut Ui, title: &str) {
        let id = egui::Id::unique(("section", &self.prefix, title));
        let mut is_unfolded = ui.data_mut(|data| *data.get_persisted_mut_or(id, true));
        ui.add_space(4.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT + 2.0), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::Button,
                true,
                is_unfolded,
                format!("{}{title} section", self.prefix),
            )
        });
        if response.clicked() {
            is_unfolded = !is_unfolded;
            ui.data_mut(|data| data.insert_persisted(id, is_unfolded));
        }
        self.is_folded = !is_unfolded;
        paint_section(ui, rect, title, is_unfolded, response.hovered());
        if let Some((_, remark)) = self.remarks.iter().find(|(section, _)| *section == title) {
            let place = rect.right_center() - vec2(8.0, 0.0);
            let font = FontId::proportional(12.0);
            let area =
                ui.painter().text(place, Align2::RIGHT_CENTER, remark, font, colours(ui).weak_text);
            ui.interact(area, id.with("remark"), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, remark));
        }
    }

    /// A row for something that is no field of the document.
    pub fn plain_row(ui: &mut Ui, field: &Field, widget: impl FnOnce(&mut Ui)) {
        row(ui, field, field.label, None, widget);
    }
}

fn paint_section(ui: &Ui, rect: Rect, title: &str, is_unfolded: bool, is_hovered: bool) {
    let colours = colours(ui);
    let font = FontId::proportional(13.0);
    let chevron = glyph(if is_unfolded { Icon::ChevronDown } else { Icon::ChevronRight });
    let painter = ui.painter();
    let left = rect.left_center();
    painter.rect_filled(rect, 4.0, if is_hovered { colours.control } else { colours.raised });
    painter.text(
        left + vec2(11.0, 0.0),
        Align2::CENTER_CENTER,
        chevron,
        font.clone(),
        colours.weak_text,
    );
    painter.text(left + vec2(23.0, 0.0), Align2::LEFT_CENTER, title, font, colours.strong_text);
}

/// A label, a widget and perhaps a small button, with its verb. Returns whether that was clicked.
pub(super) fn row(
    ui: &mut Ui,
    field: &Field,
    name: &str,
    button: Option<(Icon, &str)>,
    widget: impl FnOnce(&mut Ui),
) -> bool {
    let centred = Layout::left_to_right(Align::Center);
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let (rect, label) = ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW_HEIGHT), Sense::hover());
        let place = rect.left_center() + vec2(4.0, 0.0);
        ui.painter().text(
            place,
            Align2::LEFT_CENTER,
            field.label,
            FontId::proportional(13.0),
            colours(ui).weak_text,
        );
        label.on_hover_text(field.help);

        let size = vec2(ui.available_width() - BUTTON_WIDTH - GAP, ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, centred, |ui| {
            ui.set_min_size(size);
            widget(ui);
        });

        let Some((icon, verb)) = button else { return false };
        let button = ui.allocate_ui_with_layout(vec2(BUTTON_WIDTH, ROW_HEIGHT), centred, |ui| {
            icon_button(ui, icon, &format!("{verb} {name}"), false, BUTTON_WIDTH)
        });
        button.inner.on_hover_text(verb).clicked()
    });
    row.inner
}
