//! Play, pause, step and scrub, with the rank and the seed.

use egui::{
    Align, Button, ComboBox, Label, Layout, Rect, Role, Sense, Slider, Ui, WidgetInfo, pos2, vec2,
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
const FRAME: Field = Field::new("Frame").number("", 0.0, MAX_FRAMES as f32, 0.5);
const LENGTH: Field =
    Field::new("Length").number("s", 1.0, (MAX_FRAMES / FRAMES_PER_SECOND) as f32, 0.2);
const SEED: Field = Field::new("Seed").number("", 0.0, 1e9, 0.1);

pub fn show(ui: &mut Ui, preview: &mut Preview, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.set_height(BUTTON_SIDE);
        ui.spacing_mut().item_spacing.x = 2.0;
        show_playback_buttons(ui, preview, actions);
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.add_space(6.0);
        show_playhead(ui, preview);
        // The rest is laid out from the right, and the scrubber takes the room that is left.
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, Command::ToggleDrawer, false, BUTTON_SIDE, actions);
            show_control_button(ui, preview.control.is_some(), actions);
            ui.separator();
            show_seed(ui, &mut preview.seed);
            show_rank(ui, &mut preview.rank);
            ui.separator();
            show_speed(ui, &mut preview.speed);
            show_length(ui, preview);
            show_scrubber(ui, preview);
        });
    });
}

fn show_playback_buttons(ui: &mut Ui, preview: &Preview, actions: &mut Vec<Action>) {
    command_button(ui, Command::Restart, false, BUTTON_SIDE, actions);
    command_button(ui, Command::StepBack, false, BUTTON_SIDE, actions);
    let play_or_pause = if preview.is_playing {
        icon_button(ui, Icon::Pause, "Pause", true, BUTTON_SIDE)
    } else {
        icon_button(ui, Icon::Play, "Play", true, BUTTON_SIDE)
    };
    if play_or_pause.on_hover_text(Command::PlayPause.tooltip(ui)).clicked() {
        actions.push(Command::PlayPause.into());
    }
    command_button(ui, Command::StepForward, false, BUTTON_SIDE, actions);
    command_button(ui, Command::ToggleLoop, preview.loop_frames.is_some(), BUTTON_SIDE, actions);
}

fn show_control_button(ui: &mut Ui, is_in_control: bool, actions: &mut Vec<Action>) {
    let text = if is_in_control { "Give keys back" } else { "Take control" };
    let help = "Play with the keyboard (Enter). What you play is recorded from the playhead on.";
    let button = Button::new((glyph(Icon::Gamepad2), text))
        .selected(is_in_control)
        .min_size(vec2(120.0, ROW_HEIGHT));
    if ui.add(button).accessible_name(text).on_hover_text(help).clicked() {
        actions.push(Command::TakeControl.into());
    }
}

/// Shows the playhead as a frame to edit, and as minutes and seconds.
fn show_playhead(ui: &mut Ui, preview: &mut Preview) {
    let mut frame = preview.frame;
    let number = number_box(&FRAME, &mut frame, false).prefix("frame ").update_while_editing(false);
    let response = ui
        .add(number.min_size(vec2(92.0, ROW_HEIGHT)))
        .accessible_name("Frame")
        .on_hover_text("The playhead. Drag it, or click to type a frame.");
    if response.changed() || response.gained_focus() {
        preview.pause_at(frame);
    }
    let tenths = preview.frame * 10 / FRAMES_PER_SECOND;
    let seconds = tenths / 10;
    let time = format!("{}:{:02}.{}", seconds / 60, seconds % 60, tenths % 10);
    ui.add_sized(vec2(44.0, ROW_HEIGHT), Label::new(time));
}

fn show_seed(ui: &mut Ui, seed: &mut u32) {
    ui.add(number_box(&SEED, seed, false).prefix("seed ").min_size(vec2(60.0, ROW_HEIGHT)))
        .accessible_name("Seed")
        .on_hover_text("Chooses the random numbers. The same seed always plays the same.");
}

fn show_rank(ui: &mut Ui, rank: &mut f32) {
    ui.add_sized(vec2(28.0, ROW_HEIGHT), Label::new(format!("{rank:.2}")));
    ui.spacing_mut().slider_width = 80.0;
    ui.add(Slider::new(rank, 0.0..=1.0).step_by(0.01).show_value(false))
        .accessible_name("Rank")
        .on_hover_text("The difficulty, for values that follow it.");
    ui.weak("rank");
}

fn show_speed(ui: &mut Ui, speed: &mut f32) {
    let chooser = ComboBox::from_id_salt("speed").width(62.0).selected_text(format!("{speed}×"));
    let shown = chooser.show_ui(ui, |ui| {
        for choice in SPEEDS {
            ui.selectable_value(speed, choice, format!("{choice}×"));
        }
    });
    shown.response.accessible_name("Playback speed").on_hover_text("Playback speed");
}

fn show_length(ui: &mut Ui, preview: &mut Preview) {
    let mut seconds = preview.length.div_ceil(FRAMES_PER_SECOND);
    let number = number_box(&LENGTH, &mut seconds, true).update_while_editing(false);
    let response = ui
        .add(number.min_size(vec2(48.0, ROW_HEIGHT)))
        .accessible_name("Timeline length")
        .on_hover_text("The length of the timeline. Playing starts over at its end.");
    if response.changed() {
        preview.length = seconds * FRAMES_PER_SECOND;
        preview.frame = preview.frame.min(preview.length);
        if preview.loop_frames.as_ref().is_some_and(|frames| frames.end > preview.length) {
            preview.loop_frames = None;
        }
    }
}

fn show_scrubber(ui: &mut Ui, preview: &mut Preview) {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Scrubber"));
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width() - 12.0, 4.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        let fraction = egui::remap_clamp(pointer.x, rail.x_range(), 0.0..=1.0);
        preview.pause_at((fraction * preview.length as f32).round() as u32);
    }

    let x_of =
        |frame: u32| rail.left() + rail.width() * (frame as f32 / preview.length as f32).min(1.0);
    let playhead = pos2(x_of(preview.frame), rail.center().y);
    let painter = ui.painter();
    let colours = colours(ui);
    painter.rect_filled(rail, 2.0, colours.hovered);
    painter.rect_filled(rail.with_max_x(playhead.x), 2.0, colours.accent.gamma_multiply(0.6));
    let recorded = preview.recorded_frames();
    if !recorded.is_empty() {
        let x_range = x_of(recorded.start)..=x_of(recorded.end);
        painter.hline(x_range, rail.bottom() + 4.0, (2.0, colours.error));
    }
    let radius = if response.hovered() { 7.0 } else { 6.0 };
    painter.circle_filled(playhead, radius, colours.accent);
    response.on_hover_text("Drag to scrub. A red line marks the time with recorded input.");
}
