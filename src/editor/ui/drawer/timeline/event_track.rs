//! The track of one of a pattern's events. Its first mark is dragged to its time, and its second to its period.

use egui::{Rect, Shape, Ui, Vec2, vec2};

use super::lane::{Lane, NamedRow, grip, is_grip_held};
use super::scale::Scale;
use crate::editor::model::Item;
use crate::editor::preview::titles;
use crate::editor::support::text::seconds;
use crate::editor::support::theme::colours;
use crate::editor::tools::state::ToolContext;
use crate::pattern::TimedEvent;
use crate::schema::Field;

const DIAMOND: [Vec2; 4] = [vec2(0.0, -6.5), vec2(6.0, 0.0), vec2(0.0, 6.5), vec2(-6.0, 0.0)];
/// The size of a mark that cannot be dragged, against one that can.
const ECHO_SCALE: f32 = 0.6;
/// Later marks are at least this far apart, so that a short period does not draw thousands.
const MIN_ECHO_GAP: f32 = 4.0;

pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    scale: Scale,
    item: Item,
    event: &TimedEvent,
    height: f32,
) {
    let name = titles::of_item(item, context.editing.document(), context.preview);
    let is_selected = context.editing.selected() == item;
    let (row, lane) =
        NamedRow { name: &name, kind: "Track", height, indent: 0.0, is_selected }.show(ui, scale);
    if row.clicked() {
        context.editing.select(item);
    }
    paint_times(ui, lane, event);

    if let Some(frame) = show_grip(ui, context, lane, item, event.at, &format!("{name} time")) {
        edit(context, item, |event| event.at = within_limits(frame));
    }
    if let Some(period) = event.every
        && let Some(frame) =
            show_grip(ui, context, lane, item, event.at + period, &format!("{name} period"))
    {
        edit(context, item, |event| {
            event.every = Some(within_limits(frame.saturating_sub(event.at)));
        });
    }
}

fn within_limits(frames: u32) -> u32 {
    frames.clamp(1, Field::MAX_FRAMES as u32)
}

fn edit(context: &mut ToolContext<'_>, item: Item, change: impl FnOnce(&mut TimedEvent)) {
    let Item::Event(slot, index) = item else { return };
    context.editing.edit("Drag an event", |draft| {
        if let Some(event) =
            draft.pattern_mut(slot).and_then(|pattern| pattern.events.get_mut(index))
        {
            change(event);
            draft.select(item);
        }
    });
}

/// Paints a small mark for each time that it happens, with a band for as long as it holds the fire.
fn paint_times(ui: &Ui, lane: Lane, event: &TimedEvent) {
    let scale = lane.scale;
    let painter = ui.painter_at(lane.rect);
    let colour = colours(ui).series[2];
    let mut frame = event.at;
    while frame as f32 <= scale.frames.max {
        let held = scale.x_range_of(&(frame..frame + event.holds_fire));
        let band = Rect::from_x_y_ranges(held, lane.rect.y_range().shrink(5.0));
        painter.rect_filled(band, 2.0, colour.gamma_multiply(0.25));
        let corners = DIAMOND.map(|corner| lane.point_at(held.min) + corner * ECHO_SCALE);
        painter.add(Shape::convex_polygon(corners.into(), colour, egui::Stroke::NONE));
        let Some(period) = event.every else { break };
        let next = scale.nearest_frame((held.min + MIN_ECHO_GAP).max(scale.x.min - scale.x.span()));
        frame += next.saturating_sub(frame).div_ceil(period).max(1) * period;
    }
}

/// Shows a mark that a click goes to. Returns the frame that it is being dragged to.
fn show_grip(
    ui: &Ui,
    context: &mut ToolContext<'_>,
    lane: Lane,
    item: Item,
    frame: u32,
    name: &str,
) -> Option<u32> {
    let centre = lane.point_at(lane.scale.x_of(frame as f32));
    if !lane.scale.x.expand(6.0).contains(centre.x) && !is_grip_held(ui, name) {
        return None;
    }
    let help = format!("It happens at {}. Drag to change that.", seconds(frame));
    let mark = grip(ui, centre, lane.rect.height(), name).on_hover_text(help);
    let is_lit = mark.hovered() || mark.dragged();
    let fill = if is_lit { colours(ui).accent } else { colours(ui).series[2] };
    let corners = DIAMOND.map(|corner| centre + corner);
    let painter = ui.painter_at(lane.rect.expand2(vec2(6.0, 1.0)));
    painter.add(Shape::convex_polygon(corners.into(), fill, (1.0, colours(ui).sunken)));
    if mark.clicked() {
        context.editing.select(item);
        context.preview.pause_at(frame);
    }
    let pointer = mark.interact_pointer_pos().filter(|_| mark.dragged())?;
    Some(lane.scale.nearest_frame(pointer.x))
}
