//! A boss's entrance, phases and pauses on one row, each for as long as it lasted in the preview.

use std::ops::Range;

use egui::{Align2, FontId, Rect, Ui, vec2};

use super::events::{HEIGHT, clickable, plain_row};
use super::lane::{GRIP_WIDTH, Lane, grip, legible};
use super::scale::Scale;
use crate::editor::model::Item;
use crate::editor::preview::BossPhase;
use crate::editor::support::text::seconds;
use crate::editor::support::theme::colours;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::to_colour;
use crate::map::{EnemyType, Map};
use crate::schema::Field;
use crate::sim::Stance;

/// A run of frames in which a boss did one thing.
#[derive(Clone)]
struct Span {
    frames: Range<u32>,
    boss: BossPhase,
    /// An index into the map's enemy types.
    kind: usize,
}

/// Shows the row. A click on a span goes there, and its end is dragged to set how long it lasts.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, scale: Scale) {
    let (_, lane) = plain_row(ui, "Boss's phases", HEIGHT, scale);
    let mut spans = spans(context);
    for span in &spans {
        span.show(ui, context, lane);
    }
    spans.retain(|span| span.has_room_for_grip(lane));
    // While an end is dragged the samples go, and the timeline's length changes under the pointer. So its
    // span and its lane are kept as they were.
    let held_id = ui.scope_id().with("held span");
    let held = ui.data_mut(|data| data.remove_temp::<Option<(Span, Lane)>>(held_id)).flatten();
    let (spans, lane) = held.map_or((spans, lane), |(span, lane)| (vec![span], lane));
    for span in spans {
        if span.show_end(ui, context, lane) {
            ui.data_mut(|data| data.insert_temp(held_id, Some((span, lane))));
        }
    }
}

fn spans(context: &ToolContext<'_>) -> Vec<Span> {
    let table = context.level().spawn_table();
    let mut spans = Vec::new();
    context.preview.with_samples(|samples| {
        // The first sample is that of frame 1.
        let mut start = 1;
        for run in samples.chunk_by(|a, b| a.boss == b.boss) {
            let end = start + run.len() as u32;
            // The samples may be from before an edit, and name what is no longer there.
            if let Some(boss) = run[0].boss
                && let Some(entity) = table.entity_of(boss.enemy.0)
                && let Some(kind) = table.spawns[entity].kind
            {
                spans.push(Span { frames: start..end, boss, kind });
            }
            start = end;
        }
    });
    spans
}

impl Span {
    fn title(&self, kind: &EnemyType) -> String {
        let name = kind.phases.get(self.boss.phase as usize).map_or("", |phase| &phase.name);
        match self.boss.stance {
            Stance::Entering => "Entrance".to_owned(),
            Stance::Pausing | Stance::Waiting => "Pause".to_owned(),
            Stance::Fighting if name.is_empty() => format!("Phase {}", self.boss.phase + 1),
            Stance::Fighting => name.to_owned(),
        }
    }

    fn show(&self, ui: &Ui, context: &mut ToolContext<'_>, lane: Lane) {
        let kind = context.level().map().enemy_type(Some(self.kind));
        let x_range = lane.scale.x_range_of(&self.frames);
        let rect = Rect::from_x_y_ranges(x_range, lane.rect.y_range()).intersect(lane.rect);
        if !rect.is_positive() {
            return;
        }
        let title = self.title(kind);
        let band = clickable(ui, rect, &format!("{title} on frame {}", self.frames.start));
        let is_fighting = self.boss.stance == Stance::Fighting;
        let colour = if is_fighting {
            legible(ui, to_colour(kind.colour.into()))
        } else {
            colours(ui).weak_text
        };
        let painter = ui.painter_at(rect.with_max_x(rect.right() - 1.0));
        painter.rect_filled(
            rect,
            2.0,
            colour.gamma_multiply(if band.hovered() { 0.55 } else { 0.35 }),
        );
        let text = painter.layout_no_wrap(
            title.clone(),
            FontId::proportional(11.0),
            colours(ui).strong_text,
        );
        if is_fighting || text.size().x + 8.0 < rect.width() {
            let place =
                Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(4.0, 0.0), text.size());
            painter.galley(place.min, text, colours(ui).strong_text);
        }
        let help = format!(
            "{}: {title}, from {} to {}",
            kind.name,
            seconds(self.frames.start),
            seconds(self.frames.end)
        );
        if band.on_hover_text(help).clicked() {
            context.editing.select(Item::EnemyType(self.kind));
            context.preview.pause_at(self.frames.start);
        }
    }

    /// The grip of a narrow pause would cover that of the phase before it, which is wanted far more often.
    fn has_room_for_grip(&self, lane: Lane) -> bool {
        let is_pause = matches!(self.boss.stance, Stance::Pausing | Stance::Waiting);
        !is_pause || lane.scale.x_range_of(&self.frames).span() >= GRIP_WIDTH
    }

    /// Shows the handle at its end, and returns whether that is being dragged.
    fn show_end(&self, ui: &Ui, context: &mut ToolContext<'_>, lane: Lane) -> bool {
        let x = lane.scale.x_of(self.frames.end as f32);
        if !lane.scale.x.expand(2.0).contains(x) {
            return false;
        }
        let kind = context.level().map().enemy_type(Some(self.kind));
        let name = format!("End of {} from frame {}", self.title(kind), self.frames.start);
        let help = match self.boss.stance {
            Stance::Fighting => "Drag to set this phase's time limit.",
            _ => "Drag to set how long this lasts.",
        };
        let handle = grip(ui, lane.point_at(x), HEIGHT, &name).on_hover_text(help);
        let pointer = handle.interact_pointer_pos().filter(|_| handle.dragged());
        if handle.hovered() || handle.dragged() {
            let x = pointer.map_or(x, |pointer| lane.scale.x.clamp(pointer.x));
            ui.painter().vline(x, lane.rect.y_range(), (3.0, colours(ui).accent));
        }
        if let Some(pointer) = pointer {
            let frames = lane.scale.nearest_frame(pointer.x).saturating_sub(self.frames.start);
            context.editing.edit_map("Drag a boss's time", |map| {
                self.set_length(frames.clamp(1, Field::MAX_FRAMES as u32), map);
            });
        }
        handle.is_pointer_button_down_on()
    }

    fn set_length(&self, frames: u32, map: &mut Map) -> Option<()> {
        let kind = map.enemy_types.get_mut(self.kind)?;
        let phase = kind.phases.get_mut(self.boss.phase as usize);
        match self.boss.stance {
            Stance::Entering => kind.entrance.as_mut()?.frames = frames,
            Stance::Pausing | Stance::Waiting => phase?.pause.as_mut()?.frames = frames,
            Stance::Fighting => phase?.frames = Some(frames),
        }
        Some(())
    }
}
