//! The switches of the overlays, their legend, and the filter on contacts.

use egui::{Button, Popup, PopupCloseBehavior, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::draw::{Overlay, Overlays};
use crate::editor::support::settings::{Settings, Watched};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{caption, glyph, hint, list_row, paint_highlight};
use crate::editor::ui::render::{from_pos, paint_swatch};

const SWITCH_SIZE: egui::Vec2 = vec2(28.0, 24.0);
const SAMPLE_SIZE: egui::Vec2 = vec2(22.0, 18.0);
const LEGEND_WIDTH: f32 = 460.0;
const NAME_WIDTH: f32 = 112.0;
const FILTERS: [(Watched, &str); 3] = [
    (Watched::Everything, "Everything"),
    (Watched::Player, "The player"),
    (Watched::Selection, "The selection"),
];

/// Shows, from the right, the button that opens the legend, and if there `is_room` a switch for each overlay.
pub fn show(ui: &mut Ui, settings: &mut Settings, is_room: bool) {
    let on_count =
        Overlay::ALL.into_iter().filter(|&overlay| settings.overlays.has(overlay)).count();
    let text = match settings.watched {
        Watched::Everything if is_room => "Overlays".to_owned(),
        Watched::Everything => format!("Overlays: {on_count} on"),
        Watched::Player => "Overlays: player".to_owned(),
        Watched::Selection => "Overlays: selection".to_owned(),
    };
    let button = Button::new(text).right_text(glyph(Icon::ChevronDown));
    let response = ui.add(button).accessible_name("Overlays");
    Popup::from_toggle_button_response(
        &response.on_hover_text("What each overlay means, and whose contacts are shown"),
    )
    .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
    .show(|ui| show_legend(ui, settings));
    if is_room {
        for overlay in Overlay::ALL.into_iter().rev() {
            show_switch(ui, overlay, &mut settings.overlays);
        }
    }
}

fn paint_sample(ui: &Ui, place: Rect, overlay: Overlay) {
    paint_swatch(ui.painter(), Rect::from_center_size(place.center(), SAMPLE_SIZE), |sketch| {
        overlay.draw_sample(from_pos(place.center()), sketch);
    });
}

fn show_switch(ui: &mut Ui, overlay: Overlay, overlays: &mut Overlays) {
    let (name, meaning) = overlay.name_and_meaning();
    let is_on = overlays.has(overlay);
    let (rect, response) = ui.allocate_exact_size(SWITCH_SIZE, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, name));
    paint_highlight(ui, &response, is_on);
    paint_sample(ui, rect, overlay);
    if is_on {
        ui.painter().hline(
            rect.x_range().shrink(3.0),
            rect.bottom() - 1.0,
            (2.0, colours(ui).accent),
        );
    }
    if response.on_hover_text(format!("{name}. {meaning}")).clicked() {
        overlays.toggle(overlay);
    }
}

fn show_legend(ui: &mut Ui, settings: &mut Settings) {
    ui.set_width(LEGEND_WIDTH);
    ui.spacing_mut().item_spacing.y = 8.0;
    for overlay in Overlay::ALL {
        let (name, meaning) = overlay.name_and_meaning();
        ui.horizontal(|ui| {
            ui.allocate_ui(vec2(NAME_WIDTH, ROW_HEIGHT), |ui| {
                let (row, icon) = list_row(ui, name, settings.overlays.has(overlay), 0.0, 0.0);
                paint_sample(ui, icon, overlay);
                if row.clicked() {
                    settings.overlays.toggle(overlay);
                }
            });
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            hint(ui, meaning);
        });
    }
    ui.separator();
    caption(ui, "Show the contacts of");
    ui.horizontal(|ui| {
        for (watched, name) in FILTERS {
            ui.selectable_value(&mut settings.watched, watched, name);
        }
    });
    ui.checkbox(&mut settings.marks_resting, "Mark resting on a floor too");
    ui.checkbox(&mut settings.pauses_on_contact, "Pause on contact");
}
