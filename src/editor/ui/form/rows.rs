//! The layout of a form: folding sections, and rows of a label and a widget.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Layout, Popup, Rect, Role, Sense, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button};
use crate::schema::Field;

const LABEL_WIDTH: f32 = 88.0;
const BUTTON_WIDTH: f32 = 18.0;
const GAP: f32 = 3.0;
/// The button of a row in which the things that are being edited differ.
pub(super) const MAKE_ALIKE: (Icon, &str) = (Icon::Equal, "Give all the same");

/// What the menu of a section was asked to do.
#[derive(Clone, Copy, Debug)]
pub enum SectionRequest {
    /// Copies the section with this title.
    Copy(&'static str),
    Paste,
}

/// Where in its sections and cards a form has got to.
#[derive(Default)]
pub struct Rows {
    /// The title of each section that can be copied, and a summary of it.
    pub summaries: Vec<(&'static str, String)>,
    /// The title of a section whose summary says more than its rows, and so stays when it is unfolded.
    pub lasting_summary: Option<&'static str>,
    /// The titles of the sections in which the things that are being edited differ.
    pub differing_sections: Vec<&'static str>,
    /// The titles of the sections that have no row to show.
    pub empty_sections: Vec<&'static str>,
    /// The title of the section that has been copied.
    pub copied_section: Option<&'static str>,
    pub request: Option<SectionRequest>,
    /// Whether a section is folded until it is clicked.
    pub starts_folded: bool,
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
    pub fn section(&mut self, ui: &mut Ui, title: &'static str) {
        let id = egui::Id::unique(("section", &self.prefix, title, self.starts_folded));
        let mut is_unfolded =
            ui.data_mut(|data| *data.get_persisted_mut_or(id, !self.starts_folded));
        ui.add_space(2.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT + 2.0), Sense::click());
        let name = format!("{}{title} section", self.prefix);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_unfolded, &name));
        if response.clicked() {
            is_unfolded = !is_unfolded;
            ui.data_mut(|data| data.insert_persisted(id, is_unfolded));
        }
        self.is_folded = !is_unfolded;
        let title_end = paint_section(ui, rect, title, is_unfolded, response.hovered());
        let Some((_, summary)) = self.summaries.iter().find(|(section, _)| *section == title)
        else {
            return;
        };
        let menu_rect = rect.with_min_x(rect.right() - ROW_HEIGHT);
        let summary_rect =
            Rect::from_x_y_ranges(title_end + 12.0..=menu_rect.left(), rect.y_range());
        if self.differing_sections.contains(&title) && !is_unfolded {
            show_summary(ui, summary_rect, "they differ", colours(ui).accent, id);
        } else if !is_unfolded || self.lasting_summary == Some(title) {
            show_summary(ui, summary_rect, summary, colours(ui).weak_text, id);
        }
        let mut corner = ui.new_child(UiBuilder::new().max_rect(menu_rect.shrink2(vec2(0.0, 1.0))));
        let button = icon_button(
            &mut corner,
            Icon::EllipsisVertical,
            &format!("{title} menu"),
            false,
            ROW_HEIGHT,
        );
        for popup in [
            Popup::menu(&button.on_hover_text("Copy or paste this section")),
            Popup::context_menu(&response),
        ] {
            popup.show(|ui| self.show_menu(ui, title));
        }
    }

    fn show_menu(&mut self, ui: &mut Ui, title: &'static str) {
        if ui.button("Copy this section").clicked() {
            self.request = Some(SectionRequest::Copy(title));
        }
        let paste = ui.add_enabled(
            self.copied_section == Some(title),
            Button::new("Paste into this section"),
        );
        if paste
            .on_disabled_hover_text(format!("Copy the {title} section of something else first."))
            .clicked()
        {
            self.request = Some(SectionRequest::Paste);
        }
    }

    /// A row for something that is no field of the document.
    pub fn plain_row(ui: &mut Ui, field: &Field, widget: impl FnOnce(&mut Ui)) {
        row(ui, field, field.label, None, widget);
    }

    /// A row for something that the designer has named. Returns whether its small button was clicked.
    pub fn named_row(
        ui: &mut Ui,
        name: &str,
        help: &str,
        button: Option<(Icon, &str)>,
        widget: impl FnOnce(&mut Ui),
    ) -> bool {
        labelled_row(ui, name, &format!("{name}. {help}"), name, button, widget)
    }
}

/// Shows one line at the right of `rect`, cut short if it must be.
fn show_summary(ui: &Ui, rect: Rect, text: &str, colour: Color32, section: egui::Id) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(12.0), colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let place = Align2::RIGHT_CENTER.anchor_size(rect.right_center(), galley.size());
    ui.painter().galley(place.min, galley, colour);
    ui.interact(place, section.with("summary"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Marks the next row as one in which the things that are being edited differ.
pub(super) fn mark_as_differing(ui: &Ui, name: &str) {
    let label = Rect::from_min_size(ui.cursor().min, vec2(LABEL_WIDTH, ROW_HEIGHT));
    let accent = colours(ui).accent;
    ui.painter().rect_filled(label, 4.0, accent.gamma_multiply(0.12));
    let bar = label.with_max_x(label.left() + 2.0);
    ui.painter().rect_filled(bar, 1.0, accent);
    ui.interact(bar, ui.scope_id().with(("differs", name)), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} differs")));
}

/// Paints a section's header, and returns the x at which its title ends.
fn paint_section(ui: &Ui, rect: Rect, title: &str, is_unfolded: bool, is_hovered: bool) -> f32 {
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
    painter
        .text(left + vec2(23.0, 0.0), Align2::LEFT_CENTER, title, font, colours.strong_text)
        .right()
}

/// A label, a widget and perhaps a small button, with its verb. Returns whether that was clicked.
pub(super) fn row(
    ui: &mut Ui,
    field: &Field,
    name: &str,
    button: Option<(Icon, &str)>,
    widget: impl FnOnce(&mut Ui),
) -> bool {
    labelled_row(ui, field.label, field.help, name, button, widget)
}

fn labelled_row(
    ui: &mut Ui,
    text: &str,
    help: &str,
    name: &str,
    button: Option<(Icon, &str)>,
    widget: impl FnOnce(&mut Ui),
) -> bool {
    let centred = Layout::left_to_right(Align::Center);
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let (rect, label) = ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW_HEIGHT), Sense::hover());
        let colour = colours(ui).weak_text;
        let mut job =
            LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(13.0), colour);
        job.wrap = TextWrapping::truncate_at_width(LABEL_WIDTH);
        let galley = ui.painter().layout_job(job);
        let place =
            Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(4.0, 0.0), galley.size());
        ui.painter().galley(place.min, galley, colour);
        label.on_hover_text(help);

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
