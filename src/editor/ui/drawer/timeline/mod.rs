//! The Timeline page: a ruler, and under it a pattern's emitters or a map's waves.

mod handles;
mod lane;
mod ruler;
mod scale;
mod schedule;
mod tracks;
mod waves;

use egui::{Rangef, Rect, Ui};
use scale::Scale;

use crate::editor::model::Editing;
use crate::editor::preview::{LiveLevel, Preview, lookup};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::editor::ui::common::plot::paint_unmeasured;

const MIN_FRAMES_SHOWN: f32 = 20.0;
/// Room on the right for the scroll bar, and for the handle of an emitter that never ends.
const END_MARGIN: f32 = 22.0;
/// Scrolling this far over the ruler doubles the zoom.
const WHEEL_POINTS_PER_DOUBLING: f32 = 200.0;

/// Shows the page. `zoomed_frames` is the part of the timeline on show, unless that is all of it.
pub fn show(
    ui: &mut Ui,
    editing: &mut Editing<'_>,
    live: &LiveLevel,
    preview: &mut Preview,
    zoomed_frames: &mut Option<Rangef>,
) {
    let mut area = ui.available_rect_before_wrap();
    let scale = zoom_and_pan(ui, area, preview.length as f32, zoomed_frames);
    ruler::show(ui, scale, preview);
    ui.spacing_mut().item_spacing.y = 1.0;
    let below_ruler = ui.cursor().top();
    if let Err(why_empty) = show_lanes(ui, editing, live, preview, scale) {
        ui.add_space(6.0);
        hint(ui, why_empty);
        // The playhead would cross the words.
        area.set_bottom(below_ruler);
    } else if let Some(frame) = preview.survey_stop()
        && editing.selected().pattern_slot().is_some()
    {
        let x = Rangef::new(scale.x_of(frame as f32).max(scale.x.min), scale.x.max);
        paint_unmeasured(ui, Rect::from_x_y_ranges(x, below_ruler..=area.bottom()));
    }
    paint_loop_and_playhead(ui, area, scale, preview);
}

/// Shows the selected pattern's tracks or else the map's waves. The error says why there are none.
fn show_lanes(
    ui: &mut Ui,
    editing: &mut Editing<'_>,
    live: &LiveLevel,
    preview: &mut Preview,
    scale: Scale,
) -> Result<(), &'static str> {
    let level = &live.level;
    if editing.selected().pattern_slot().is_some() {
        let emitters = lookup::emitters_around(editing.selected(), level);
        if emitters.is_empty() {
            return Err("Each emitter that plays gets a track here.");
        }
        tracks::show(ui, editing, level, preview, scale, emitters);
        return Ok(());
    }
    if live.overrides.excerpt.is_some() {
        return Err("The waves are shown again when you go back to the whole level.");
    }
    let waves = waves::by_enemy_type(level);
    if waves.is_empty() {
        return Err(
            "Waves are shown here: enemies that enter on a frame, or as a stage scrolls to them.",
        );
    }
    waves::show(ui, editing, level, preview, scale, &waves);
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
