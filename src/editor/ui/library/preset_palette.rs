//! The buttons that add an emitter, a force field, an event or a style to a pattern.

use egui::{
    Align2, Checkbox, FontId, Id, Response, RichText, Role, Sense, Sides, Ui, Vec2, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;

use crate::editor::commands::{Action, Command};
use crate::editor::model::Item;
use crate::editor::model::edits::presets::Preset;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{caption, glyph, paint_highlight};

const COLUMNS: f32 = 3.0;
const HEADER_HEIGHT: f32 = 16.0;
const BUTTON_HEIGHT: f32 = 38.0;
/// The buttons after the emitters', each with its name, icon, command and help.
const OTHER_PARTS: [(&str, Icon, Command, &str); 3] = [
    (
        "Field",
        Icon::Magnet,
        Command::AddForceField,
        "An area that pushes, slows, reflects or erases bullets.",
    ),
    (
        "Event",
        Icon::AlarmClock,
        Command::AddEvent,
        "Many bullets do something together, at a time that you drag on the timeline.",
    ),
    (
        "Style",
        Icon::SwatchBook,
        Command::AddStyle,
        "Names the selected emitter's look and hitbox, for others to share.",
    ),
];

pub fn show(ui: &mut Ui, selected: Item, actions: &mut Vec<Action>) {
    // The switch holds for one selection and one addition.
    let as_child_id = Id::unique(("as child", selected));
    let can_nest = matches!(selected, Item::Emitter(..));
    let mut as_child = can_nest && ui.data(|data| data.get_temp(as_child_id)).unwrap_or(false);
    let show_switch = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = HEADER_HEIGHT;
        ui.add_enabled(can_nest, Checkbox::new(&mut as_child, RichText::new("as child").small()))
            .on_hover_text("Each bullet of the selected emitter will carry the new one.");
    };
    Sides::new().height(HEADER_HEIGHT).show(ui, |ui| caption(ui, "Add an emitter"), show_switch);

    let gaps = (COLUMNS - 1.0) * ui.spacing().item_spacing.x;
    let size = vec2(((ui.available_width() - gaps) / COLUMNS).floor(), BUTTON_HEIGHT);
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for preset in Preset::ALL {
            let (name, icon, help) = preset.name_icon_and_help();
            if preset_button(ui, size, icon, name).on_hover_text(help).clicked() {
                chosen = Some(Action::AddEmitter { preset, as_child });
            }
        }
        for (name, icon, command, help) in OTHER_PARTS {
            if preset_button(ui, size, icon, name).on_hover_text(help).clicked() {
                chosen = Some(command.into());
            }
        }
    });
    if let Some(action) = chosen {
        actions.push(action);
        as_child = false;
    }
    ui.data_mut(|data| data.insert_temp(as_child_id, as_child));
}

fn preset_button(ui: &mut Ui, size: Vec2, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add {name}")));
    let colours = colours(ui);
    let painter = ui.painter();
    painter.rect_filled(rect, 4.0, colours.raised);
    let text_colour = paint_highlight(ui, &response, false);
    let anchor = Align2::CENTER_CENTER;
    let icon_at = rect.center() - vec2(0.0, 8.0);
    let name_at = rect.center() + vec2(0.0, 10.0);
    painter.text(icon_at, anchor, glyph(icon), FontId::proportional(16.0), colours.accent);
    painter.text(name_at, anchor, name, FontId::proportional(12.0), text_colour);
    response
}
