//! The Timeline page: a ruler and the player's hits, and under them a pattern's emitters or a map's waves.

mod boss_strip;
mod event_track;
mod events;
mod handles;
mod lane;
mod ruler;
mod scale;
mod schedule;
mod tracks;
mod waves;

use egui::{Label, Rangef, Rect, RichText, Ui};
use scale::Scale;

use crate::editor::preview::{Preview, lookup};
use crate::editor::support::theme::colours;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::hit_marks::paint_hit_marks;
use crate::editor::ui::common::plot::paint_unmeasured;
use crate::fairness::Trial;

const ROW_GAP: f32 = 1.0;
const HIT_MARKS_HEIGHT: f32 = 8.0;
/// However little room there is, so many tracks are in view.
const MIN_TRACKS_IN_VIEW: usize = 3;
const MIN_FRAMES_SHOWN: f32 = 20.0;
/// Room on the right for the scroll bar, and for the handle of an emitter that never ends.
const END_MARGIN: f32 = 22.0;
/// Scrolling this far over the ruler doubles the zoom.
const WHEEL_POINTS_PER_DOUBLING: f32 = 200.0;

/// Returns the height that the page's rows take, or as many of them as fit in `room`.
///
/// A map's does not depend on what is selected, or a click on a bullet would move the canvas.
pub fn fitting_height(context: &ToolContext<'_>, room: f32) -> f32 {
    let level = context.level();
    let patterns = 0..level.program().patterns.len();
    let most_tracks = patterns.map(|pattern| tracks::row_count(level, pattern)).max().unwrap_or(0);
    let tracks_height = |count: usize| count.max(1) as f32 * (tracks::HEIGHT + ROW_GAP);
    let rows_height = if context.editing.document().project().is_some() {
        tracks_height(1)
    } else if context.editing.map().is_some() {
        let lanes_height = waves::row_count(level) as f32 * (waves::LANE_HEIGHT + ROW_GAP);
        lanes_height.max(tracks_height(most_tracks.min(MIN_TRACKS_IN_VIEW)))
    } else {
        tracks_height(most_tracks)
    };
    let head_height = ruler::HEIGHT + events::HEIGHT + 2.0 * ROW_GAP;
    head_height + rows_height.min((room - head_height).max(tracks_height(MIN_TRACKS_IN_VIEW)))
}

/// Shows the page. `zoomed_frames` is the part of the timeline on show, unless that is all of it.
/// The ruler marks the hits of any `trial`.
pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    trial: Option<&Trial>,
    zoomed_frames: &mut Option<Rangef>,
) {
    let mut area = ui.available_rect_before_wrap();
    let scale = zoom_and_pan(ui, area, context.preview.length as f32, zoomed_frames);
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    ruler::show(ui, scale, context.preview);
    let below_ruler = ui.cursor().top();
    if let Some(trial) = trial {
        let bottom = below_ruler - ROW_GAP;
        let strip = Rect::from_x_y_ranges(scale.x, bottom - HIT_MARKS_HEIGHT..=bottom);
        paint_hit_marks(ui, strip, scale.frames, trial, context.preview);
    }
    events::show_hits(ui, context, scale);
    let below_hits = ui.cursor().top();
    if let Err(why_empty) = show_lanes(ui, context, scale) {
        ui.add(Label::new(RichText::new(why_empty).small().weak()).truncate());
        // The playhead would cross the words.
        area.set_bottom(below_hits);
    }
    if let Some(frame) = context.preview.survey_stop() {
        let x = Rangef::new(scale.x_of(frame as f32).max(scale.x.min), scale.x.max);
        // Waves are known without playing.
        let has_tracks = context.editing.selected().pattern_slot().is_some();
        let bottom = if has_tracks { area.bottom() } else { below_hits };
        paint_unmeasured(ui, Rect::from_x_y_ranges(x, below_ruler..=bottom));
    }
    paint_loop_and_playhead(ui, area, scale, context.preview);
}

/// Shows the selected pattern's tracks or else the map's waves. The error says why there are none.
fn show_lanes(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    scale: Scale,
) -> Result<(), &'static str> {
    let live = context.live;
    let level = &live.level;
    if context.editing.selected().pattern_slot().is_some() {
        let pattern = lookup::pattern_of(context.editing.selected(), level);
        let pattern = pattern.filter(|&pattern| tracks::row_count(level, pattern) > 0);
        tracks::show(
            ui,
            context,
            scale,
            pattern.ok_or("Each emitter that plays gets a track here.")?,
        );
        return Ok(());
    }
    if context.editing.document().project().is_some() {
        return Err("Each room's waves are shown in its own tab.");
    }
    if live.overrides.excerpt.is_some() {
        return Err("The waves are shown again when you go back to the whole level.");
    }
    if waves::row_count(level) == 0 {
        return Err(
            "Waves are shown here: enemies that enter on a frame, or as a stage scrolls to them.",
        );
    }
    waves::show(ui, context, scale);
    Ok(())
}

fn paint_loop_and_playhead(ui: &Ui, area: Rect, scale: Scale, preview: &Preview) {
    let painter = ui.painter_at(Rect::from_x_y_ranges(scale.x.expand(4.0), area.y_range()));
    let accent = colours(ui).accent;
    if let Some(frames) = &preview.loop_frames {
        let band = Rect::from_x_y_ranges(scale.x_range_of(frames), area.y_range());
        painter.rect_filled(band, 0.0, accent.gamma_multiply(0.07));
    }
    painter.vline(scale.x_of(preview.frame as f32), area.y_range(), (1.5, accent));
}

/// The wheel over the ruler, or Ctrl and the wheel anywhere, zooms. Sideways scrolling pans.
fn zoom_and_pan(ui: &Ui, area: Rect, length: f32, zoomed_frames: &mut Option<Rangef>) -> Scale {
    let x = Rangef::new(area.left() + lane::NAME_WIDTH, area.right() - END_MARGIN);
    let before = zoomed_frames.unwrap_or(Rangef::new(0.0, length));
    let mut start = before.min;
    let mut span = before.span();
    if let Some(pointer) = ui.pointer_hover_pos()
        && ui.rect_contains_pointer(area)
    {
        let wheel = ui.input(|input| input.smooth_scroll_delta);
        let mut factor = ui.input(|input| input.zoom_delta());
        if pointer.y < area.top() + ruler::HEIGHT {
            factor *= (wheel.y / WHEEL_POINTS_PER_DOUBLING).exp2();
        }
        let mut pan = wheel.x;
        if ui.input(|input| input.pointer.middle_down()) {
            pan += ui.input(|input| input.pointer.delta().x);
        }
        let new_span = (span / factor).max(MIN_FRAMES_SHOWN).min(length);
        // This keeps the frame under the pointer where it is.
        let zoom_shift = (span - new_span) * (pointer.x - x.min) / x.span();
        start += zoom_shift - pan * span / x.span();
        span = new_span;
    }
    span = span.min(length);
    start = start.clamp(0.0, length - span);
    let frames = Rangef::new(start, start + span);
    *zoomed_frames = (span < length).then_some(frames);
    Scale { frames, x }
}
