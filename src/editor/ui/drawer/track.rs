//! One emitter on the timeline, with handles for its start, period and end.

use egui::{Color32, Rect, Sense, Shape, Ui, pos2, vec2};

use super::timeline::{NAME_WIDTH, Scale, grip};
use crate::editor::model::Item;
use crate::editor::preview::lookup;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;
use crate::editor::tools::state::ToolContext;
use crate::pattern::Emitter;
use crate::pattern::{Timing, Trigger};
use crate::schema::Field;
use crate::value::{Value, constant};

pub const HEIGHT: f32 = 20.0;
/// The period's handle sits on the first volley that is this far from the start.
const PERIOD_GAP_POINTS: f32 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Start,
    Period,
    End,
}

/// When the volleys of a timing fall: exactly, if all of it is constant.
#[derive(Clone, Copy)]
struct Schedule {
    start: f32,
    every: f32,
    per_burst: f32,
    pause: f32,
    volleys: Option<f32>,
}

impl Schedule {
    fn of(timing: &Timing, rank: f32) -> Self {
        let typical = |value: &Value| value.typical(rank).round();
        let (per_burst, pause) = timing
            .burst
            .as_ref()
            .map_or((1.0, 0.0), |burst| (typical(&burst.volleys).max(1.0), typical(&burst.pause)));
        Self {
            start: typical(&timing.start),
            every: typical(&timing.every).max(1.0),
            per_burst,
            pause,
            volleys: timing.volleys.as_ref().map(typical),
        }
    }

    fn pauses_before(self, volley: f32) -> f32 {
        (volley / self.per_burst).floor() * self.pause
    }

    fn frame_of(self, volley: f32) -> f32 {
        self.start + volley * self.every + self.pauses_before(volley)
    }

    /// The last volley at or near `frame`.
    fn volley_at(self, frame: f32) -> f32 {
        let elapsed = (frame - self.start).max(0.0);
        let cycle = self.per_burst * self.every + self.pause;
        (elapsed / cycle).floor() * self.per_burst
            + (elapsed % cycle / self.every)
                .round()
                .min(self.per_burst - if self.pause > 0.0 { 1.0 } else { 0.0 })
    }
}

/// `ticks` has an entry for each point of the width.
pub fn show(
    ui: &mut Ui,
    context: &mut ToolContext<'_>,
    emitter: usize,
    scale: Scale,
    ticks: &[bool],
) {
    let level = context.level().clone();
    let spec = &level.program().emitters[emitter].spec;
    let Some(selection) = lookup::item_of_emitter(context.editing.document(), &level, emitter)
    else {
        return;
    };
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    let name =
        if spec.name.is_empty() { format!("Emitter {}", emitter + 1) } else { spec.name.clone() };
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Track {name}"))
    });
    let is_root = level.program().patterns[level.program().emitters[emitter].pattern]
        .roots
        .contains(&emitter);
    let label = Rect::from_min_size(row.min, vec2(NAME_WIDTH - 8.0, HEIGHT));
    let text_colour = paint_highlight(
        ui,
        &response.clone().with_new_rect(label),
        lookup::emitter_of(context.editing.selected(), &level) == Some(emitter),
    );
    let indent = if is_root { 6.0 } else { 18.0 };
    ui.painter_at(label.shrink(2.0)).text(
        label.left_center() + vec2(indent, 0.0),
        egui::Align2::LEFT_CENTER,
        &name,
        egui::FontId::proportional(12.5),
        text_colour,
    );
    if response.clicked() {
        context.editing.select(selection);
    }

    let lane = Rect::from_x_y_ranges(scale.x, row.y_range());
    let [red, green, blue] = spec.bullet.first_colour().0;
    let colour = Color32::from_rgb(red, green, blue)
        .lerp_to_gamma(colours(ui).text, if ui.visuals().dark_mode { 0.0 } else { 0.3 });
    ui.painter().rect_filled(lane, 2.0, colours(ui).sunken);
    for column in (0..ticks.len()).filter(|&column| ticks[column]) {
        ui.painter().vline(lane.left() + column as f32, lane.y_range().shrink(5.0), (1.0, colour));
    }
    // A child's times count from each parent's birth, so they have no one place here.
    if is_root && spec.timing.trigger == Trigger::Alive && matches!(selection, Item::Emitter(..)) {
        handles(ui, context, selection, &spec.timing, (scale, lane), (&name, colour));
    }
}

fn handles(
    ui: &Ui,
    context: &mut ToolContext<'_>,
    selection: Item,
    timing: &Timing,
    (scale, lane): (Scale, Rect),
    (name, colour): (&str, Color32),
) {
    let schedule = Schedule::of(timing, context.preview.rank);
    let painter = ui.painter_at(lane.expand2(vec2(12.0, 0.0)));
    let start_x = scale.x_of(schedule.start);
    let end_x = schedule.volleys.map_or(lane.right() + 5.0, |volleys| {
        scale.x_of(schedule.frame_of((volleys - 1.0).max(0.0))).max(start_x) + 5.0
    });
    painter.rect_filled(
        lane.shrink2(vec2(0.0, 2.0))
            .intersect(Rect::from_x_y_ranges(start_x..=end_x, lane.y_range())),
        2.0,
        colour.gamma_multiply(0.14),
    );

    // The volley that the handle stands on must not change while it is dragged.
    let marked_id = ui.scope_id().with("marked volley");
    let nearest = schedule
        .volley_at(scale.frame_at(start_x + PERIOD_GAP_POINTS))
        .max(1.0)
        .min(schedule.volleys.map_or(f32::MAX, |volleys| volleys - 2.0).max(1.0));
    let marked: f32 = ui.data(|data| data.get_temp(marked_id)).unwrap_or(nearest);
    let places = [
        (Some(&timing.start), start_x - 3.0, Part::Start, "Drag to move the first volley."),
        (
            Some(&timing.every),
            scale.x_of(schedule.frame_of(marked)),
            Part::Period,
            "Drag to space the volleys.",
        ),
        (
            timing.volleys.as_ref(),
            end_x,
            Part::End,
            "Drag to set the last volley. Off the right end, it fires for ever.",
        ),
    ];
    for (_, x, grabbed, help) in places
        .into_iter()
        .filter(|(value, ..)| value.is_none_or(|value| matches!(value, Value::Constant(_))))
    {
        let centre = pos2(x, lane.center().y);
        let part = format!("{grabbed:?}").to_lowercase();
        let is_held = ui.is_being_dragged(ui.scope_id().with(format!("{name} {part}")));
        if !scale.x.expand(8.0).contains(x) && !is_held {
            continue;
        }
        let response = grip(ui, centre, HEIGHT, &format!("{name} {part}")).on_hover_text(help);
        let fill = if response.hovered() || response.dragged() {
            colours(ui).accent
        } else {
            colours(ui).text
        };
        if grabbed == Part::Period {
            let corners = [vec2(0.0, -6.0), vec2(5.0, 0.0), vec2(0.0, 6.0), vec2(-5.0, 0.0)]
                .map(|corner| centre + corner);
            painter.add(Shape::convex_polygon(corners.into(), fill, (1.0, colours(ui).sunken)));
            ui.data_mut(|data| {
                if response.dragged() {
                    _ = data.insert_temp(marked_id, marked)
                } else {
                    data.remove::<f32>(marked_id)
                }
            });
        } else {
            painter.rect_filled(Rect::from_center_size(centre, vec2(4.0, HEIGHT - 4.0)), 2.0, fill);
        }
        let has_moved = response.total_drag_delta().is_some_and(|delta| delta.x != 0.0);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| has_moved) {
            let frames = |number: f32| constant(number.round().clamp(1.0, Field::MAX_FRAMES));
            context.editing.edit(format!("Drag the {part}").as_str(), |draft| {
                let Some(Emitter { timing, .. }) = selection.emitter_mut(draft) else { return };
                match grabbed {
                    Part::Start => timing.start = frames(scale.frame_at(pointer.x + 3.0)),
                    Part::Period => {
                        timing.every = frames(
                            (scale.frame_at(pointer.x)
                                - schedule.start
                                - schedule.pauses_before(marked))
                                / marked,
                        )
                    }
                    Part::End => {
                        timing.volleys = (pointer.x < lane.right()).then(|| {
                            frames(schedule.volley_at(scale.frame_at(pointer.x - 5.0)) + 1.0)
                        })
                    }
                }
                draft.select(selection);
            });
        }
    }
}
