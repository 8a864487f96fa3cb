//! A track for each emitter, with the volleys that it really fires, under a ruler with the loop.

use std::ops::Range;

use egui::{
    Align2, CursorIcon, FontId, Pos2, Rangef, Rect, Response, Role, ScrollArea, Sense, Ui,
    WidgetInfo, pos2, vec2,
};

use super::chart::round_step;
use super::track;
use crate::editor::preview::{Preview, lookup};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::editor::tools::state::ToolContext;
use crate::math::FRAMES_PER_SECOND;

pub const NAME_WIDTH: f32 = 120.0;
const RULER_HEIGHT: f32 = 18.0;
const MIN_FRAMES_SHOWN: f32 = 20.0;
/// Room on the right for the scroll bar, and for the handle of an emitter that never ends.
const END_MARGIN: f32 = 22.0;

/// Which frames lie where on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub frames: Rangef,
    pub x: Rangef,
}

impl Scale {
    pub fn x_of(self, frame: f32) -> f32 {
        egui::remap(frame, self.frames, self.x)
    }

    pub fn frame_at(self, x: f32) -> f32 {
        egui::remap(x, self.x, self.frames).max(0.0)
    }
}

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, shown_frames: &mut Option<Rangef>) {
    let mut area = ui.available_rect_before_wrap();
    let scale = zoom(ui, area, context.preview.length as f32, shown_frames);
    ruler(ui, scale, context.preview);
    ui.spacing_mut().item_spacing.y = 1.0;
    let below_ruler = ui.cursor().top();
    let rows =
        if context.editing.selected().slot().is_some() { tracks } else { super::waves::show };
    if let Some(why_none) = rows(ui, context, scale) {
        ui.add_space(6.0);
        hint(ui, why_none);
        // The playhead would cross the words.
        area.set_bottom(below_ruler);
    }
    let painter = ui.painter_at(Rect::from_x_y_ranges(scale.x.expand(4.0), area.y_range()));
    let accent = colours(ui).accent;
    if let Some(frames) = &context.preview.loop_frames {
        let x_range = scale.x_of(frames.start as f32)..=scale.x_of(frames.end as f32);
        painter.rect_filled(
            Rect::from_x_y_ranges(x_range, area.y_range()),
            0.0,
            accent.gamma_multiply(0.07),
        );
    }
    painter.vline(scale.x_of(context.preview.frame as f32), area.y_range(), (1.5, accent));
}

/// Returns a hint if there are none.
fn tracks(ui: &mut Ui, context: &mut ToolContext<'_>, scale: Scale) -> Option<&'static str> {
    let emitters = lookup::emitters_around(context.editing.selected(), context.level());
    if emitters.is_empty() {
        return Some("Each emitter that plays gets a track here.");
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        track::HEIGHT,
        emitters.len(),
        |ui, rows| {
            let shown = emitters.start + rows.start..emitters.start + rows.end;
            for (emitter, ticks) in shown.clone().zip(volley_columns(context.preview, scale, shown))
            {
                ui.push_id(emitter, |ui| track::show(ui, context, emitter, scale, &ticks));
            }
        },
    );
    None
}

/// The wheel over the ruler, or Ctrl and the wheel anywhere, zooms. Sideways scrolling pans.
fn zoom(ui: &Ui, area: Rect, length: f32, shown_frames: &mut Option<Rangef>) -> Scale {
    let mut scale = Scale {
        frames: shown_frames.unwrap_or(Rangef::new(0.0, length)),
        x: Rangef::new(area.left() + NAME_WIDTH, area.right() - END_MARGIN),
    };
    let mut start = scale.frames.min;
    let mut span = scale.frames.span();
    if let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area)) {
        let (wheel, pinch, dragged) = ui.input(|input| {
            (
                input.smooth_scroll_delta,
                input.zoom_delta(),
                if input.pointer.middle_down() { input.pointer.delta().x } else { 0.0 },
            )
        });
        let factor = pinch
            * if pointer.y < area.top() + RULER_HEIGHT { (wheel.y / 200.0).exp2() } else { 1.0 };
        let zoomed = (span / factor).max(MIN_FRAMES_SHOWN).min(length);
        start += (span - zoomed) * (pointer.x - scale.x.min) / scale.x.span()
            - (wheel.x + dragged) * span / scale.x.span();
        span = zoomed;
    }
    span = span.min(length);
    start = start.clamp(0.0, length - span);
    scale.frames = Rangef::new(start, start + span);
    *shown_frames = (span < length).then_some(scale.frames);
    scale
}

/// For each emitter, whether it fires within each point of the width.
fn volley_columns(preview: &Preview, scale: Scale, emitters: Range<usize>) -> Vec<Vec<bool>> {
    let mut columns = vec![vec![false; scale.x.span().max(0.0) as usize + 1]; emitters.len()];
    preview.with_samples(|samples| {
        let shown = (1..)
            .zip(samples)
            .skip((scale.frames.min as usize).saturating_sub(1))
            .take(scale.frames.span() as usize + 1);
        for (frame, sample) in shown {
            let column = (scale.x_of(frame as f32) - scale.x.min).round();
            for emitter in sample
                .fired
                .iter()
                .map(|&emitter| emitter as usize)
                .filter(|emitter| column >= 0.0 && emitters.contains(emitter))
            {
                columns[emitter - emitters.start]
                    .get_mut(column as usize)
                    .into_iter()
                    .for_each(|fires| *fires = true);
            }
        }
    });
    columns
}

/// Something on the timeline that is dragged sideways.
pub fn grip(ui: &Ui, centre: Pos2, height: f32, name: &str) -> Response {
    let response = ui.interact(
        Rect::from_center_size(centre, vec2(11.0, height)),
        ui.scope_id().with(name),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
}

fn ruler(ui: &mut Ui, scale: Scale, preview: &mut Preview) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), RULER_HEIGHT), Sense::hover());
    let rect = Rect::from_x_y_ranges(scale.x, row.y_range());
    let colours = colours(ui);
    let response = ui.interact(rect, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Ruler"));
    let length = preview.length;
    for held in preview.held_frames() {
        let band = Rect::from_x_y_ranges(
            scale.x_of(held.start as f32)..=scale.x_of(held.end as f32),
            rect.bottom()..=rect.bottom() + 2.0,
        );
        ui.painter_at(rect.expand2(vec2(0.0, 2.0))).rect_filled(band, 0.0, colours.series[0]);
    }
    let frame_at = |pointer: Pos2| (scale.frame_at(pointer.x).round() as u32).min(length);
    let (origin, marks_loop, scrubs) = ui.input(|input| {
        (
            input.pointer.press_origin(),
            input.modifiers.shift || input.pointer.secondary_down(),
            !input.pointer.middle_down(),
        )
    });
    match (response.interact_pointer_pos(), origin) {
        (Some(pointer), Some(origin)) if marks_loop => {
            preview.set_loop(frame_at(origin), frame_at(pointer))
        }
        (Some(pointer), Some(_)) if scrubs => preview.pause_at(frame_at(pointer)),
        (Some(pointer), None) if response.clicked() && !marks_loop => {
            preview.pause_at(frame_at(pointer))
        }
        _ => {}
    }
    response.on_hover_text("Drag to scrub, and Shift-drag or right-drag to mark a loop. The wheel zooms, and middle-drag pans.");

    let painter = ui.painter_at(rect.expand2(vec2(4.0, 0.0)));
    painter.rect_filled(rect, 3.0, colours.raised);
    let second = FRAMES_PER_SECOND as f32;
    let least = scale.frames.span() * 70.0 / scale.x.span();
    let in_seconds = least > 20.0;
    let step = if in_seconds {
        round_step((least / second).into()) as f32 * second
    } else {
        round_step(least.max(1.0).into()) as f32
    };
    for mark in (scale.frames.min / step) as u32..=(scale.frames.max / step) as u32 {
        let frame = mark as f32 * step;
        let x = scale.x_of(mark as f32 * step);
        let text = if in_seconds { format!("{} s", frame / second) } else { format!("{frame}") };
        painter.vline(x, rect.y_range().shrink(3.0), (1.0, colours.hovered));
        if x < rect.right() - 30.0 {
            painter.text(
                pos2(x + 4.0, rect.center().y),
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(11.0),
                colours.weak_text,
            );
        }
    }
    if let Some(Range { start, end }) = preview.loop_frames {
        let [left, right] = [start, end].map(|frame| scale.x_of(frame as f32));
        painter.hline(left..=right, rect.top() + 1.5, (3.0, colours.accent));
        for (x, other_end, name) in [(left, end, "Loop start"), (right, start, "Loop end")] {
            painter.rect_filled(
                Rect::from_center_size(pos2(x, rect.center().y), vec2(4.0, RULER_HEIGHT)),
                1.5,
                colours.accent,
            );
            if let Some(pointer) =
                grip(ui, pos2(x, rect.center().y), RULER_HEIGHT, name).interact_pointer_pos()
            {
                let frame = frame_at(pointer);
                preview.set_loop(
                    other_end,
                    if other_end == end { frame.min(end - 1) } else { frame.max(start + 1) },
                );
            }
        }
    }
}
