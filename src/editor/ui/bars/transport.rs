//! Play, pause, step and scrub, with the difficulty and the tabs of the bottom panel.

use egui::{
    Align, Grid, Layout, Popup, PopupCloseBehavior, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use crate::editor::commands::{Action, Command};
use crate::editor::preview::{MAX_FRAMES, Preview, SPEEDS};
use crate::editor::support::settings::{Drawer, Settings};
use crate::editor::support::text::seconds;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{icon_button, number_box, text_button};
use crate::editor::ui::common::command_button;
use crate::editor::ui::common::hit_marks::paint_hit_marks;
use crate::editor::ui::drawer;
use crate::fairness::Trial;
use crate::map::PlayerMover;
use crate::math::FRAMES_PER_SECOND;
use crate::schema::Field;
use crate::value::{DIFFICULTY_NAMES, DIFFICULTY_RANKS, difficulty_of};

const BUTTON_SIDE: f32 = 24.0;
/// In a narrower bar, words give way to initials and icons.
const ROOMY_WIDTH: f32 = 760.0;
/// In a bar as wide as this, the rank has room for its name.
const WIDE_WIDTH: f32 = 820.0;
const DIFFICULTY_WIDTHS: [f32; 4] = [34.0, 48.0, 35.0, 48.0];
const FRAME: Field = Field::new("Frame").number("", 0.0, MAX_FRAMES as f32, 0.5);
const LENGTH: Field =
    Field::new("Length").number("s", 1.0, (MAX_FRAMES / FRAMES_PER_SECOND) as f32, 0.2);
const SEED: Field = Field::new("Seed").number("", 0.0, 1e9, 0.1);
const RANK: Field = Field::new("Rank").number("", 0.0, 1.0, 0.005);

/// Shows the bar. It lies under the bottom panel's page, so that it holds still when that changes height.
pub fn show(
    ui: &mut Ui,
    preview: &mut Preview,
    trial: Option<&Trial>,
    settings: &mut Settings,
    problem_count: usize,
    actions: &mut Vec<Action>,
) {
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    // The timeline's ruler does the same.
    if !(settings.is_drawer_open && settings.drawer == Drawer::Timeline) {
        ui.horizontal(|ui| show_scrubber(ui, preview, trial));
    }
    let bar_width = ui.available_width();
    ui.horizontal(|ui| {
        show_playback_buttons(ui, preview, actions);
        ui.add_space(4.0);
        show_playhead(ui, preview);
        show_playback_options(ui, preview);
        ui.add_space(2.0);
        show_difficulty(ui, &mut preview.rank, bar_width);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let has_hero = matches!(
                preview.snapshot.world.level.map().player.mover,
                PlayerMover::Platformer(_)
            );
            drawer::show_tabs(ui, settings, problem_count, has_hero, bar_width >= ROOMY_WIDTH);
            ui.separator();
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

fn show_playhead(ui: &mut Ui, preview: &mut Preview) {
    let mut frame = preview.frame;
    let number = number_box(&FRAME, &mut frame, false).prefix("frame ").update_while_editing(false);
    ui.spacing_mut().button_padding.x = 2.0;
    let response = ui
        .add(number.min_size(vec2(78.0, ROW_HEIGHT)))
        .accessible_name("Frame")
        .on_hover_text("The playhead. Drag it, or click to type a frame.");
    if response.changed() || response.gained_focus() {
        preview.pause_at(frame);
    }
}

/// Shows a button for what is seldom changed. It is lit while time does not run at its true speed.
fn show_playback_options(ui: &mut Ui, preview: &mut Preview) {
    let name = "Speed, length and seed";
    let button = icon_button(ui, Icon::Gauge, name, preview.speed != 1.0, BUTTON_SIDE);
    let popup = Popup::from_toggle_button_response(&button.on_hover_text(name));
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        Grid::new("playback").show(ui, |ui| {
            ui.weak("Playback speed");
            ui.horizontal(|ui| show_speed(ui, &mut preview.speed));
            ui.end_row();
            ui.weak("Timeline length");
            show_length(ui, preview);
            ui.end_row();
            ui.weak("Seed");
            ui.add(number_box(&SEED, &mut preview.seed, false).min_size(vec2(48.0, ROW_HEIGHT)))
                .accessible_name("Seed")
                .on_hover_text("Chooses the random numbers. The same seed always plays the same.");
            ui.end_row();
        });
    });
}

fn show_difficulty(ui: &mut Ui, rank: &mut f32, bar_width: f32) {
    let is_roomy = bar_width >= ROOMY_WIDTH;
    for (difficulty, name) in DIFFICULTY_NAMES.into_iter().enumerate() {
        let text = if is_roomy { name } else { &name[..1] };
        let width = if is_roomy { DIFFICULTY_WIDTHS[difficulty] } else { BUTTON_SIDE };
        let its_rank = DIFFICULTY_RANKS[difficulty];
        let button = text_button(
            ui,
            text,
            &format!("Play on {name}"),
            difficulty_of(*rank) == difficulty,
            width,
        );
        if button.on_hover_text(format!("Play on {name}, at rank {its_rank}")).clicked() {
            *rank = its_rank;
        }
    }
    ui.add_space(2.0);
    let mut number =
        number_box(&RANK, rank, false).max_decimals(2).min_size(vec2(36.0, ROW_HEIGHT));
    if bar_width >= WIDE_WIDTH {
        number = number.prefix("rank ").min_size(vec2(66.0, ROW_HEIGHT));
    }
    ui.add(number).accessible_name("Rank").on_hover_text(
        "The rank: the difficulty as a number from 0 to 1, for values that follow it.",
    );
}

fn show_speed(ui: &mut Ui, speed: &mut f32) {
    ui.spacing_mut().item_spacing.x = 0.0;
    for choice in SPEEDS {
        ui.selectable_value(speed, choice, format!("{choice}×"));
    }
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

fn show_scrubber(ui: &mut Ui, preview: &mut Preview, trial: Option<&Trial>) {
    ui.add_sized(
        vec2(46.0, ROW_HEIGHT),
        egui::Label::new(egui::RichText::new(seconds(preview.frame)).small()),
    );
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
    let mut help = "Drag to scrub. A blue line marks the time with recorded input.".to_owned();
    if let Some(trial) = trial {
        let above = Rect::from_x_y_ranges(rail.x_range(), rect.top() - 2.0..=rail.top());
        paint_hit_marks(ui, above, (0.0..=preview.length as f32).into(), trial, preview);
        help.push_str(" Red bars are the model pilots' hits.");
    }
    let recorded = preview.recorded_frames();
    if !recorded.is_empty() {
        let x_range = x_of(recorded.start)..=x_of(recorded.end);
        painter.hline(x_range, rail.bottom() + 4.0, (2.0, colours.series[1]));
    }
    let radius = if response.hovered() { 7.0 } else { 6.0 };
    painter.circle_filled(playhead, radius, colours.accent);
    response.on_hover_text(help);
}
