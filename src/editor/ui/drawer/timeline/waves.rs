//! A map's enemies on the timeline: a lane for each type, and a mark where each wave enters.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Rect, Response, ScrollArea, Shape, Ui, Vec2, vec2};

use super::boss_strip;
use super::events::{self, StepRow};
use super::lane::{Lane, NamedRow, grip, is_grip_held, legible};
use super::scale::Scale;
use crate::editor::model::{Editing, Item};
use crate::editor::preview::Preview;
use crate::editor::support::text::seconds;
use crate::editor::support::theme::colours;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::to_colour;
use crate::level::Level;
use crate::map::{Camera, Enemy, EnemyType, Entity, Entry};
use crate::schema::Field;

pub const LANE_HEIGHT: f32 = 14.0;
const MAX_MARKS_PER_LANE: usize = 2000;
/// The mark of a wave that enters at a place.
const SQUARE: [Vec2; 4] = [vec2(-4.0, -4.0), vec2(4.0, -4.0), vec2(4.0, 4.0), vec2(-4.0, 4.0)];
/// The mark of a wave that enters at a time.
const DIAMOND: [Vec2; 4] = [vec2(0.0, -6.0), vec2(5.5, 0.0), vec2(0.0, 6.0), vec2(-5.5, 0.0)];

/// The waves of each enemy type, by the type's index. `None` is the default type.
type WavesByType<'a> = BTreeMap<Option<usize>, Vec<Wave<'a>>>;

/// An enemy entity whose time of entry is known.
#[derive(Clone, Copy)]
struct Wave<'a> {
    /// Its index among the map's entities.
    entity: usize,
    enemy: &'a Enemy,
    /// The frame of the stage's clock on which it enters.
    clock: u32,
}

fn by_enemy_type(level: &Level) -> WavesByType<'_> {
    let mut waves = WavesByType::new();
    for (entity, spawn) in level.spawn_table().spawns.iter().enumerate() {
        if let Some(wave) = Wave::of(level, entity) {
            waves.entry(spawn.kind).or_default().push(wave);
        }
    }
    waves
}

fn has_boss(level: &Level) -> bool {
    let is_placed =
        |index: usize| level.spawn_table().spawns.iter().any(|spawn| spawn.kind == Some(index));
    let mut types = level.map().enemy_types.iter().enumerate();
    types.any(|(index, kind)| {
        (kind.is_boss() || kind.phases.len() > 1) && (!kind.shared || is_placed(index))
    })
}

/// Returns how many rows a map has.
pub fn row_count(level: &Level) -> usize {
    let entities = 0..level.spawn_table().spawns.len();
    let mut types = BTreeSet::new();
    for entity in entities {
        let kind = level.spawn_table().spawns[entity].kind;
        if !types.contains(&kind) && Wave::of(level, entity).is_some() {
            types.insert(kind);
        }
    }
    let has_signals = events::has_signals(level, 0..level.program().ops.len());
    types.len() + usize::from(has_boss(level)) + usize::from(has_signals)
}

/// Shows the phases of bosses and the signals, and then the lanes.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, scale: Scale) {
    let level = &context.live.level;
    ui.spacing_mut().interact_size.y = LANE_HEIGHT;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        if has_boss(level) {
            boss_strip::show(ui, context, scale);
        }
        let addresses = 0..level.program().ops.len();
        if events::has_signals(level, addresses.clone()) {
            StepRow::Signals.show(ui, context, scale, addresses, LANE_HEIGHT);
        }
        let ToolContext { editing, preview, .. } = context;
        for (&type_index, waves) in &by_enemy_type(level) {
            let item = type_index.map_or(Item::Map, Item::EnemyType);
            let is_selected = type_index.is_some() && editing.selected() == item;
            let name = &level.map().enemy_type(type_index).name;
            let (row, lane) =
                NamedRow { name, kind: "Lane", height: LANE_HEIGHT, indent: 0.0, is_selected }
                    .show(ui, scale);
            if row.clicked() {
                editing.select(item);
            }
            for wave in distinct_marks(ui, editing, level, preview.rank, waves) {
                if let Some(mark) = wave.show_mark(ui, editing, level, preview, lane) {
                    wave.handle_pointer(&mark, editing, level, preview, scale);
                }
            }
        }
    });
}

/// Returns the waves of a lane, without those whose mark would only cover another just like it.
fn distinct_marks<'a>(
    ui: &Ui,
    editing: &Editing<'_>,
    level: &Level,
    rank: f32,
    waves: &[Wave<'a>],
) -> Vec<Wave<'a>> {
    let is_dragging = ui.dragged_id().is_some();
    let mut seen = BTreeSet::new();
    let is_distinct = |wave: &Wave<'_>| {
        let frames_present = level.spawn_table().spawns[wave.entity].frames_present(wave.enemy);
        let is_selected = editing.selection().has_entity(wave.entity);
        let is_absent = !wave.enemy.difficulties.include(rank);
        seen.insert((wave.clock, frames_present, is_selected, is_absent))
            || (is_dragging && is_grip_held(ui, &wave.grip_name()))
    };
    waves.iter().copied().filter(is_distinct).take(MAX_MARKS_PER_LANE).collect()
}

fn type_of(level: &Level, entity: usize) -> &EnemyType {
    level.map().enemy_type(level.spawn_table().spawns[entity].kind)
}

impl<'a> Wave<'a> {
    /// The wave that an entity is, unless it is no enemy or its entry is up to the player.
    fn of(level: &'a Level, entity: usize) -> Option<Self> {
        let enemy = level.map().entities.get(entity)?.enemy()?;
        let clock = match (enemy.entry, &level.spawn_table().scroll_table) {
            (Entry::Frame(clock), _) => clock,
            (Entry::InView, Some(table)) => table.entry_clock(enemy, type_of(level, entity).radius),
            (Entry::InView, None) if level.map().camera == Camera::Whole => 0,
            (Entry::InView, None) => return None,
        };
        Some(Self { entity, enemy, clock })
    }

    fn grip_name(self) -> String {
        format!("Wave {}", self.entity + 1)
    }

    /// Shows a band for its time on the stage. Returns the mark at its entry, if that is in view.
    fn show_mark(
        self,
        ui: &Ui,
        editing: &Editing<'_>,
        level: &Level,
        preview: &Preview,
        lane: Lane,
    ) -> Option<Response> {
        let enemy_type = type_of(level, self.entity);
        let frame = preview.frame_of_clock(self.clock);
        let centre = lane.point_at(lane.scale.x_of(frame as f32));
        let opacity = if self.enemy.difficulties.include(preview.rank) { 1.0 } else { 0.3 };
        let colour = legible(ui, to_colour(enemy_type.colour.into())).gamma_multiply(opacity);
        let painter = ui.painter_at(lane.rect.expand2(vec2(6.0, 1.0)));
        if let Some(frames) = level.spawn_table().spawns[self.entity].frames_present(self.enemy) {
            let x_range = lane.scale.x_range_of(&(frame..frame.saturating_add(frames)));
            let band = Rect::from_x_y_ranges(x_range, lane.rect.y_range().shrink(4.0));
            painter.rect_filled(band, 2.0, colour.gamma_multiply(0.25));
        }

        let name = self.grip_name();
        if !lane.scale.x.expand(6.0).contains(centre.x) && !is_grip_held(ui, &name) {
            return None;
        }
        let when = match self.enemy.entry {
            Entry::InView => "as it scrolls into view. Drag to move it along the map.",
            Entry::Frame(_) => "by the clock. Drag to change that.",
        };
        let help = format!(
            "{} × {} enters at {}, {when}",
            self.enemy.count,
            enemy_type.name,
            seconds(frame)
        );
        let mark = grip(ui, centre, LANE_HEIGHT, &name).on_hover_text(help);
        let is_lit = mark.hovered() || editing.selection().has_entity(self.entity);
        let rim = if is_lit { colours(ui).strong_text } else { colours(ui).sunken };
        let shape = if self.enemy.entry == Entry::InView { SQUARE } else { DIAMOND };
        let corners = shape.map(|corner| centre + corner);
        painter.add(Shape::convex_polygon(corners.into(), colour, (1.5, rim)));
        Some(mark)
    }

    /// A click selects the waves under the mark and goes to their entry. A drag moves them.
    fn handle_pointer(
        self,
        mark: &Response,
        editing: &mut Editing<'_>,
        level: &Level,
        preview: &mut Preview,
        scale: Scale,
    ) {
        if mark.clicked() {
            editing.select_entities(self.entities_under_mark(level));
            preview.pause_at(preview.frame_of_clock(self.clock));
        } else if mark.drag_started() {
            // One that is selected alone is moved alone.
            let entities = self.entities_under_mark(level);
            if !entities.iter().any(|&entity| editing.selection().has_entity(entity)) {
                editing.select_entities(entities);
            }
        }
        if mark.dragged()
            && let Some(pointer) = mark.interact_pointer_pos()
        {
            let clock = preview.clock_of_frame(scale.nearest_frame(pointer.x));
            self.move_selection_to(clock, editing, level);
        }
    }

    /// The waves of its type that enter with it, itself included.
    fn entities_under_mark(self, level: &Level) -> Vec<usize> {
        let spawns = &level.spawn_table().spawns;
        let shares_mark = |&other: &usize| {
            spawns[other].kind == spawns[self.entity].kind
                && Wave::of(level, other).is_some_and(|wave| wave.clock == self.clock)
        };
        (0..spawns.len()).filter(shares_mark).collect()
    }

    /// Delays all selected waves alike, so that this one, or else their first, enters at `clock`.
    fn move_selection_to(self, clock: u32, editing: &mut Editing<'_>, level: &'a Level) {
        let selected = editing.selection().entities();
        let waves: Vec<Self> =
            selected.iter().filter_map(|&entity| Self::of(level, entity)).collect();
        let this_one = waves.iter().find(|wave| wave.entity == self.entity);
        let Some(leader) = this_one.or(waves.first()) else { return };
        let delay_frames = i64::from(clock) - i64::from(leader.clock);
        editing.edit_map("Move a wave", |map| {
            for wave in waves {
                wave.delay(delay_frames, level, &mut map.entities[wave.entity]);
            }
        });
    }

    /// Makes its entity enter later. One that waits for the camera is moved along the map.
    fn delay(self, frames: i64, level: &Level, entity: &mut Entity) {
        if frames == 0 {
            return;
        }
        let clock = (i64::from(self.clock) + frames).clamp(0, Field::MAX_FRAMES as i64) as u32;
        if self.enemy.entry == Entry::InView
            && let Some(table) = &level.spawn_table().scroll_table
        {
            let radius = type_of(level, self.entity).radius;
            let shift_px =
                table.distance_at(clock) - table.rail.distance_to(entity.position(), -radius);
            entity.set_position(entity.position() + table.rail.forward * shift_px.round());
        } else if let Some(enemy) = entity.enemy_mut() {
            enemy.entry = Entry::Frame(clock);
        }
    }
}
