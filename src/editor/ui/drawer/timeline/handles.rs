//! The handles on an emitter's track, which set its start, period and end.

use egui::{Color32, Painter, Pos2, Rect, Shape, Ui, Vec2, vec2};

use super::lane::{Lane, grip, is_grip_held};
use super::schedule::Schedule;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::colours;
use crate::pattern::Timing;
use crate::schema::Field;
use crate::value::{Value, constant};

/// The start's handle stands this far before the first volley.
const START_GAP: f32 = 3.0;
/// The period's handle stands on the volley that is about this far from the first.
const PERIOD_GAP: f32 = 28.0;
/// The end's handle stands this far after the last volley.
const END_GAP: f32 = 5.0;
const GRIP_HEIGHT: f32 = 17.0;
const BAR_SIZE: Vec2 = vec2(4.0, 14.0);
const DIAMOND: [Vec2; 4] = [vec2(0.0, -6.0), vec2(5.0, 0.0), vec2(0.0, 6.0), vec2(-5.0, 0.0)];

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Start,
    Period,
    End,
}

impl Handle {
    fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Period => "period",
            Self::End => "end",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Start => "Drag to move the first volley.",
            Self::Period => "Drag to space the volleys.",
            Self::End => "Drag to set the last volley. Off the right end, it fires for ever.",
        }
    }

    /// A drag writes a constant, so any other form of value gets no handle.
    fn can_set(self, timing: &Timing) -> bool {
        match self {
            Self::Start => matches!(timing.start, Value::Constant(_)),
            Self::Period => matches!(timing.every, Value::Constant(_)),
            Self::End => matches!(timing.volleys, None | Some(Value::Constant(_))),
        }
    }

    fn paint(self, ui: &Ui, painter: &Painter, centre: Pos2, is_lit: bool) {
        let colours = colours(ui);
        let fill = if is_lit { colours.accent } else { colours.text };
        if self == Self::Period {
            let corners = DIAMOND.map(|corner| centre + corner);
            painter.add(Shape::convex_polygon(corners.into(), fill, (1.0, colours.sunken)));
        } else {
            painter.rect_filled(Rect::from_center_size(centre, BAR_SIZE), 2.0, fill);
        }
    }
}

/// The three handles of one emitter.
pub struct Handles<'a> {
    pub item: Item,
    pub name: &'a str,
    pub timing: &'a Timing,
    pub schedule: Schedule,
    pub lane: Lane,
}

impl Handles<'_> {
    /// Shows the handles, over a band of `colour` for the time in which the emitter fires.
    pub fn show(&self, ui: &Ui, editing: &mut Editing<'_>, colour: Color32) {
        let Lane { scale, rect } = self.lane;
        let painter = ui.painter_at(rect.expand2(vec2(12.0, 0.0)));
        let active = Rect::from_x_y_ranges(self.start_x()..=self.end_x(), rect.y_range());
        let band = rect.shrink2(vec2(0.0, 2.0)).intersect(active);
        painter.rect_filled(band, 2.0, colour.gamma_multiply(0.14));

        // The volley that the period's handle stands on must not change while it is dragged.
        let marked_id = ui.scope_id().with("marked volley");
        let held_volley = ui.data(|data| data.get_temp(marked_id));
        let marked_volley = held_volley.unwrap_or_else(|| self.volley_to_mark());

        for handle in [Handle::Start, Handle::Period, Handle::End] {
            let x = match handle {
                Handle::Start => self.start_x() - START_GAP,
                Handle::Period => scale.x_of(self.schedule.frame_of(marked_volley)),
                Handle::End => self.end_x(),
            };
            let name = format!("{} {}", self.name, handle.name());
            let is_in_reach = scale.x.expand(8.0).contains(x) || is_grip_held(ui, &name);
            if !is_in_reach || !handle.can_set(self.timing) {
                continue;
            }
            let centre = self.lane.point_at(x);
            let response = grip(ui, centre, GRIP_HEIGHT, &name).on_hover_text(handle.help());
            handle.paint(ui, &painter, centre, response.hovered() || response.dragged());
            if handle == Handle::Period {
                if response.dragged() {
                    ui.data_mut(|data| data.insert_temp(marked_id, marked_volley));
                } else {
                    ui.data_mut(|data| data.remove::<f32>(marked_id));
                }
            }
            let has_moved = response.total_drag_delta().is_some_and(|delta| delta.x != 0.0);
            if has_moved && let Some(pointer) = response.interact_pointer_pos() {
                self.drag(editing, handle, pointer.x, marked_volley);
            }
        }
    }

    fn start_x(&self) -> f32 {
        self.lane.scale.x_of(self.schedule.start_frame)
    }

    /// Where the end's handle stands, which is off the lane if the emitter fires for ever.
    fn end_x(&self) -> f32 {
        let Some(volleys) = self.schedule.volleys else {
            return self.lane.rect.right() + END_GAP;
        };
        let last_frame = self.schedule.frame_of((volleys - 1.0).max(0.0));
        self.lane.scale.x_of(last_frame).max(self.start_x()) + END_GAP
    }

    /// Picks a volley for the period's handle that keeps it clear of the other two.
    fn volley_to_mark(&self) -> f32 {
        let frame = self.lane.scale.frame_at(self.start_x() + PERIOD_GAP);
        let last_but_one = self.schedule.volleys.map_or(f32::MAX, |volleys| volleys - 2.0);
        self.schedule.volley_at(frame).min(last_but_one).max(1.0)
    }

    /// Changes the timing so that `handle` comes to `x`.
    fn drag(&self, editing: &mut Editing<'_>, handle: Handle, x: f32, marked_volley: f32) {
        let Lane { scale, rect } = self.lane;
        let whole = |number: f32| constant(number.round().clamp(1.0, Field::MAX_FRAMES));
        let label = format!("Drag the {}", handle.name());
        editing.edit(label.as_str(), |draft| {
            let Some(emitter) = self.item.emitter_mut(draft) else { return };
            let timing = &mut emitter.timing;
            match handle {
                Handle::Start => timing.start = whole(scale.frame_at(x + START_GAP)),
                Handle::Period => {
                    timing.every =
                        whole(self.schedule.period_for(marked_volley, scale.frame_at(x)));
                }
                Handle::End if x < rect.right() => {
                    let last_volley = self.schedule.volley_at(scale.frame_at(x - END_GAP));
                    timing.volleys = Some(whole(last_volley + 1.0));
                }
                Handle::End => timing.volleys = None,
            }
            draft.select(self.item);
        });
    }
}
