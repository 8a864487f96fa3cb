//! A map's enemies on the timeline: a lane for each type, and a mark where each wave enters.

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Shape, Ui, pos2, vec2};

use super::timeline::{NAME_WIDTH, Scale, grip};
use crate::editor::model::Item;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::to_colour;
use crate::level::Level;
use crate::map::EnemyType;
use crate::map::{Camera, Enemy, Entity, Entry};
use crate::schema::Field;

const LANE_HEIGHT: f32 = 14.0;

/// The frame of the stage's clock on which an enemy enters, unless that is up to the player.
fn entry_clock(level: &Level, index: usize) -> Option<u32> {
    let enemy = level.map().entities.get(index)?.enemy()?;
    match (enemy.entry, &level.spawn_table().scroll_table) {
        (Entry::Frame(clock), _) => Some(clock),
        (Entry::InView, Some(scroll_table)) => {
            Some(scroll_table.entry_clock(enemy, placement(level, index).1.radius))
        }
        (Entry::InView, None) => (level.map().camera == Camera::Whole).then_some(0),
    }
}

/// The enemy that is the entity with this index, and its type.
fn placement(level: &Level, index: usize) -> (&Enemy, &EnemyType) {
    let enemy = level.map().entities[index].enemy().expect("only enemies have an entry clock");
    (enemy, level.map().enemy_type(level.spawn_table().spawns[index].kind))
}

/// Returns a hint if there are no lanes.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, scale: Scale) -> Option<&'static str> {
    let level = context.level().clone();
    let mut lanes = std::collections::BTreeMap::<Option<usize>, Vec<(usize, u32)>>::new();
    for (index, spawn_info) in level
        .spawn_table()
        .spawns
        .iter()
        .enumerate()
        .filter(|_| context.live.overrides.excerpt.is_none())
    {
        if let Some(clock) = entry_clock(&level, index) {
            lanes.entry(spawn_info.kind).or_default().push((index, clock));
        }
    }
    if lanes.is_empty() {
        return Some(if context.live.overrides.excerpt.is_some() {
            "The waves are shown again when you go back to the whole level."
        } else {
            "Waves are shown here: enemies that enter on a frame, or as a stage scrolls to them."
        });
    }
    ui.spacing_mut().interact_size.y = LANE_HEIGHT;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (kind, waves) in lanes {
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::click());
            let name = &level.map().enemy_type(kind).name;
            let label = Rect::from_min_size(row.min, vec2(NAME_WIDTH - 8.0, LANE_HEIGHT));
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Lane {name}"))
            });
            let selection = kind.map_or(Item::Map, Item::EnemyType);
            let text_colour = paint_highlight(
                ui,
                &response.clone().with_new_rect(label),
                kind.is_some() && context.editing.selected() == selection,
            );
            ui.painter_at(label).text(
                label.left_center() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(12.0),
                text_colour,
            );
            if response.clicked() {
                context.editing.select(selection);
            }
            let lane = Rect::from_x_y_ranges(scale.x, row.y_range());
            ui.painter().rect_filled(lane, 2.0, colours(ui).sunken);
            waves.into_iter().take(2000).for_each(|(index, clock)| {
                wave(ui, context, &level, (index, clock), (scale, lane))
            });
        }
    });
    None
}

fn wave(
    ui: &Ui,
    context: &mut ToolContext<'_>,
    level: &Level,
    (index, clock): (usize, u32),
    (scale, lane): (Scale, Rect),
) {
    let (enemy, kind) = placement(level, index);
    let frame = context.preview.frame_of_clock(clock);
    let centre = pos2(scale.x_of(frame as f32), lane.center().y);
    let name = format!("Wave {}", index + 1);
    let is_absent = !enemy.difficulties.include(context.preview.rank);
    let colour = to_colour(kind.colour.into())
        .lerp_to_gamma(colours(ui).text, if ui.visuals().dark_mode { 0.0 } else { 0.3 })
        .gamma_multiply(if is_absent { 0.3 } else { 1.0 });
    let painter = ui.painter_at(lane.expand2(vec2(6.0, 1.0)));
    if let Some(frames) = level.spawn_table().spawns[index].frames_on_stage(enemy) {
        painter.rect_filled(
            Rect::from_x_y_ranges(
                centre.x..=scale.x_of(frame.saturating_add(frames) as f32),
                lane.y_range().shrink(4.0),
            ),
            2.0,
            colour.gamma_multiply(0.25),
        );
    }
    if !scale.x.expand(6.0).contains(centre.x) && !ui.is_being_dragged(ui.scope_id().with(&name)) {
        return;
    }
    let help = if enemy.entry == Entry::InView {
        "as it scrolls into view. Drag to move it along the map."
    } else {
        "on this frame. Drag to change that."
    };
    let response = grip(ui, centre, LANE_HEIGHT, &name)
        .on_hover_text(format!("{} × {} enters {help}", enemy.count, kind.name));
    let is_lit = response.hovered() || context.editing.selection().has_entity(index);
    let rim = (1.5, if is_lit { colours(ui).strong_text } else { colours(ui).sunken });
    // A diamond for a time, and a square for a place.
    let corners = if enemy.entry == Entry::InView {
        [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)]
    } else {
        [(0.0, -6.0), (5.5, 0.0), (0.0, 6.0), (-5.5, 0.0)]
    };
    painter.add(Shape::convex_polygon(
        corners.map(|(x, y)| centre + vec2(x, y)).into(),
        colour,
        rim,
    ));
    if response.clicked() || response.drag_started() {
        // Twins lie under one mark. One that is selected alone is moved alone.
        let is_twin = |&other: &usize| {
            level.spawn_table().spawns[other].kind == level.spawn_table().spawns[index].kind
                && entry_clock(level, other) == Some(clock)
        };
        let twins: Vec<usize> = (0..level.spawn_table().spawns.len()).filter(is_twin).collect();
        if response.clicked()
            || !context.editing.selection().entities().iter().any(|chosen| twins.contains(chosen))
        {
            context.editing.select_entities(twins);
        }
    }
    if response.clicked() {
        context.preview.pause_at(frame);
    }
    let chosen = context.editing.selection().entities();
    let leader = if chosen.contains(&index) {
        Some(clock)
    } else {
        chosen.iter().find_map(|&other| entry_clock(level, other))
    };
    if let (Some(pointer), Some(from)) =
        (response.interact_pointer_pos().filter(|_| response.dragged()), leader)
    {
        let by =
            i64::from(context.preview.clock_of_frame(scale.frame_at(pointer.x).round() as u32))
                - i64::from(from);
        context.editing.edit_map("Move a wave", |map| {
            for index in chosen {
                delay(level, index, by, &mut map.entities[index]);
            }
        });
    }
}

/// One that waits for the camera is moved along the map.
fn delay(level: &Level, index: usize, frames: i64, entity: &mut Entity) -> Option<()> {
    let to =
        (i64::from(entry_clock(level, index)?) + frames).clamp(0, Field::MAX_FRAMES as i64) as u32;
    match (placement(level, index), &level.spawn_table().scroll_table) {
        ((Enemy { entry: Entry::InView, .. }, kind), Some(scroll_table)) if frames != 0 => {
            let by_px =
                scroll_table.way_at(to) - scroll_table.rail.way_to(entity.position(), -kind.radius);
            entity.set_position(entity.position() + scroll_table.rail.forward * by_px.round());
        }
        _ if frames != 0 => entity.enemy_mut()?.entry = Entry::Frame(to),
        _ => {}
    }
    Some(())
}
