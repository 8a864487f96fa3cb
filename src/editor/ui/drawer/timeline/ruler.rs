//! The ruler, on which the playhead is moved and the loop is marked.

use std::ops::Range;

use egui::{Align2, FontId, Painter, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::lane::{Lane, grip};
use super::scale::Scale;
use crate::editor::preview::Preview;
use crate::editor::support::text::seconds;
use crate::editor::support::theme::colours;
use crate::editor::ui::common::plot::round_step;
use crate::math::FRAMES_PER_SECOND;

pub const HEIGHT: f32 = 18.0;
const MIN_MARK_GAP: f32 = 70.0;
/// Marks that must be more frames apart than this count seconds.
const MAX_STEP_FRAMES: f32 = 20.0;
/// A mark closer than this to the right end has no room for its label.
const LABEL_WIDTH: f32 = 30.0;
const HELP: &str = "Drag to scrub, and Shift-drag or right-drag to mark a loop. The wheel zooms, and middle-drag pans. A blue line marks recorded input, and a pink one a held scroll.";

pub fn show(ui: &mut Ui, scale: Scale, preview: &mut Preview) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let lane = Lane::in_row(row, scale);
    let response = ui.interact(lane.rect, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Ruler"));
    let font = FontId::proportional(12.0);
    let time = seconds(preview.frame);
    ui.painter().text(
        row.left_center() + vec2(6.0, 0.0),
        Align2::LEFT_CENTER,
        time,
        font,
        colours(ui).accent,
    );
    scrub_or_mark_loop(ui, &response, scale, preview);
    response.on_hover_text(HELP);

    let painter = ui.painter_at(lane.rect.expand2(vec2(4.0, 0.0)));
    painter.rect_filled(lane.rect, 3.0, colours(ui).raised);
    paint_marks(ui, &painter, lane);
    underline_frames(ui, &painter, lane, preview);
    show_loop(ui, &painter, lane, preview);
}

/// The frame of the timeline that is nearest to the pointer.
fn frame_under(pointer: Pos2, scale: Scale, preview: &Preview) -> u32 {
    scale.nearest_frame(pointer.x).min(preview.length)
}

/// Marks the frames on which the stage's clock stands still, and those with recorded input.
fn underline_frames(ui: &Ui, painter: &Painter, lane: Lane, preview: &Preview) {
    let underline = |frames: &Range<u32>, y: f32, colour| {
        painter.hline(lane.scale.x_range_of(frames), y, (2.0, colour));
    };
    for held in preview.held_frames() {
        underline(&held, lane.rect.bottom() - 1.0, colours(ui).series[0]);
    }
    let recorded = preview.recorded_frames();
    if !recorded.is_empty() {
        underline(&recorded, lane.rect.top() + 1.0, colours(ui).series[1]);
    }
}

fn scrub_or_mark_loop(ui: &Ui, response: &Response, scale: Scale, preview: &mut Preview) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let frame = frame_under(pointer, scale, preview);
    let marks_loop = ui.input(|input| input.modifiers.shift || input.pointer.secondary_down());
    let is_panning = ui.input(|input| input.pointer.middle_down());
    match ui.input(|input| input.pointer.press_origin()) {
        Some(origin) if marks_loop => preview.set_loop(frame_under(origin, scale, preview), frame),
        Some(_) if !is_panning => preview.pause_at(frame),
        // The button has been released already.
        None if response.clicked() && !marks_loop => preview.pause_at(frame),
        _ => {}
    }
}

/// Paints marks that are a round number of frames or of seconds apart.
fn paint_marks(ui: &Ui, painter: &Painter, Lane { scale, rect }: Lane) {
    let colours = colours(ui);
    let second = FRAMES_PER_SECOND as f32;
    let least_step = scale.frames.span() * MIN_MARK_GAP / scale.x.span();
    let counts_seconds = least_step > MAX_STEP_FRAMES;
    let step = if counts_seconds {
        round_step((least_step / second).into()) as f32 * second
    } else {
        round_step(least_step.max(1.0).into()) as f32
    };
    let first = (scale.frames.min / step) as u32;
    let last = (scale.frames.max / step) as u32;
    for mark in first..=last {
        let frame = mark as f32 * step;
        let x = scale.x_of(frame);
        painter.vline(x, rect.y_range().shrink(3.0), (1.0, colours.hovered));
        if x < rect.right() - LABEL_WIDTH {
            let text =
                if counts_seconds { format!("{} s", frame / second) } else { frame.to_string() };
            let at = Pos2::new(x + 4.0, rect.center().y);
            let font = FontId::proportional(11.0);
            painter.text(at, Align2::LEFT_CENTER, text, font, colours.weak_text);
        }
    }
}

/// Shows the loop, if there is one, with a handle at each end. Neither can pass the other.
fn show_loop(ui: &Ui, painter: &Painter, lane: Lane, preview: &mut Preview) {
    let Some(Range { start, end }) = preview.loop_frames else { return };
    let accent = colours(ui).accent;
    let x = lane.scale.x_range_of(&(start..end));
    painter.hline(x, lane.rect.top() + 1.5, (3.0, accent));
    let show_handle = |x: f32, name: &str| {
        let centre = lane.point_at(x);
        painter.rect_filled(Rect::from_center_size(centre, vec2(4.0, HEIGHT)), 1.5, accent);
        grip(ui, centre, HEIGHT, name)
    };
    if let Some(pointer) = show_handle(x.min, "Loop start").interact_pointer_pos() {
        let frame = frame_under(pointer, lane.scale, preview);
        preview.set_loop(end, frame.min(end - 1));
    }
    if let Some(pointer) = show_handle(x.max, "Loop end").interact_pointer_pos() {
        let frame = frame_under(pointer, lane.scale, preview);
        preview.set_loop(start, frame.max(start + 1));
    }
}
