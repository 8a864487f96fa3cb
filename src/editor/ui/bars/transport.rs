//! Play, pause, step and scrub, with the rank and the seed.

use egui::{
    Align, Button, ComboBox, Layout, Rect, Role, Sense, Slider, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use crate::editor::commands::{Action, Command};
use crate::editor::preview::{MAX_FRAMES, Preview, SPEEDS};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{glyph, icon_button, number_box};
use crate::editor::ui::common::command_button;
use crate::math::FRAMES_PER_SECOND;
use crate::schema::Field;

const BUTTON_SIDE: f32 = 28.0;

pub fn show(ui: &mut Ui, preview: &mut Preview, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        ui.spacing_mut().item_spacing.x = 2.0;
        command_button(ui, Command::Restart, false, BUTTON_SIDE, actions);
        command_button(ui, Command::StepBack, false, BUTTON_SIDE, actions);
        let (icon, name) =
            if preview.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        if icon_button(ui, icon, name, true, BUTTON_SIDE)
            .on_hover_text(Command::PlayPause.tooltip(ui))
            .clicked()
        {
            actions.push(Command::PlayPause.into());
        }
        command_button(ui, Command::StepForward, false, BUTTON_SIDE, actions);
        command_button(
            ui,
            Command::ToggleLoop,
            preview.loop_frames.is_some(),
            BUTTON_SIDE,
            actions,
        );
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.add_space(6.0);
        playhead(ui, preview);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, Command::ToggleDrawer, false, BUTTON_SIDE, actions);
            let text = if preview.control.is_some() { "Give keys back" } else { "Take control" };
            let button = Button::new((glyph(Icon::Gamepad2), text))
                .selected(preview.control.is_some())
                .min_size(vec2(120.0, ROW_HEIGHT));
            if ui
                .add(button)
                .accessible_name(text)
                .on_hover_text("Play with the keyboard (Enter). What you play is recorded from the playhead on.")
                .clicked()
            {
                actions.push(Command::TakeControl.into());
            }
            ui.separator();
            conditions(ui, preview);
            ui.separator();
            let speeds = ComboBox::from_id_salt("speed")
                .width(62.0)
                .selected_text(format!("{}×", preview.speed))
                .show_ui(ui, |ui| {
                    SPEEDS.into_iter().for_each(|speed| {
                        drop(ui.selectable_value(&mut preview.speed, speed, format!("{speed}×")))
                    });
                });
            speeds.response.accessible_name("Playback speed").on_hover_text("Playback speed");
            length(ui, preview);
            scrubber(ui, preview);
        });
    });
}

fn playhead(ui: &mut Ui, preview: &mut Preview) {
    let field = Field::new("Frame").number("", 0.0, MAX_FRAMES as f32, 0.5);
    let mut frame = preview.frame;
    let response = ui.add(
        number_box(&field, &mut frame, false)
            .prefix("frame ")
            .update_while_editing(false)
            .min_size(vec2(92.0, ROW_HEIGHT)),
    );
    let response = response
        .accessible_name("Frame")
        .on_hover_text("The playhead. Drag it, or click to type a frame.");
    if response.changed() || response.gained_focus() {
        preview.pause_at(frame);
    }
    let tenths = preview.frame * 10 / FRAMES_PER_SECOND;
    ui.add_sized(
        vec2(44.0, ROW_HEIGHT),
        egui::Label::new(format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)),
    );
}

fn length(ui: &mut Ui, preview: &mut Preview) {
    let field = Field::new("Length").number("s", 1.0, (MAX_FRAMES / FRAMES_PER_SECOND) as f32, 0.2);
    let mut seconds = preview.length.div_ceil(FRAMES_PER_SECOND);
    let response = ui.add(
        number_box(&field, &mut seconds, true)
            .update_while_editing(false)
            .min_size(vec2(48.0, ROW_HEIGHT)),
    );
    if response
        .accessible_name("Timeline length")
        .on_hover_text("The length of the timeline. Playing starts over at its end.")
        .changed()
    {
        preview.length = seconds * FRAMES_PER_SECOND;
        preview.frame = preview.frame.min(preview.length);
        preview.loop_frames.take_if(|frames| frames.end > seconds * FRAMES_PER_SECOND);
    }
}

/// Laid out from the right.
fn conditions(ui: &mut Ui, preview: &mut Preview) {
    let seed = Field::new("Seed").number("", 0.0, 1e9, 0.1);
    let response = ui.add(
        number_box(&seed, &mut preview.seed, false)
            .prefix("seed ")
            .min_size(vec2(60.0, ROW_HEIGHT)),
    );
    response
        .accessible_name("Seed")
        .on_hover_text("Chooses the random numbers. The same seed always plays the same.");
    ui.add_sized(vec2(28.0, ROW_HEIGHT), egui::Label::new(format!("{:.2}", preview.rank)));
    ui.spacing_mut().slider_width = 80.0;
    let rank = ui.add(Slider::new(&mut preview.rank, 0.0..=1.0).step_by(0.01).show_value(false));
    rank.accessible_name("Rank").on_hover_text("The difficulty, for values that follow it.");
    ui.weak("rank");
}

fn scrubber(ui: &mut Ui, preview: &mut Preview) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Scrubber"));
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width() - 12.0, 4.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        preview.pause_at(
            (egui::remap_clamp(pointer.x, rail.x_range(), 0.0..=1.0) * preview.length as f32)
                .round() as u32,
        );
    }
    let x_of =
        |frame: u32| rail.left() + rail.width() * (frame as f32 / preview.length as f32).min(1.0);
    let painter = ui.painter();
    let colours = colours(ui);
    painter.rect_filled(rail, 2.0, colours.hovered);
    painter.rect_filled(
        rail.with_max_x(x_of(preview.frame)),
        2.0,
        colours.accent.gamma_multiply(0.6),
    );
    let recorded = preview.recorded_frames();
    if !recorded.is_empty() {
        painter.hline(
            x_of(recorded.start)..=x_of(recorded.end),
            rail.bottom() + 4.0,
            (2.0, colours.error),
        );
    }
    painter.circle_filled(
        pos2(x_of(preview.frame), rail.center().y),
        if response.hovered() { 7.0 } else { 6.0 },
        colours.accent,
    );
    response.on_hover_text("Drag to scrub. A red line marks the time with recorded input.");
}
