//! The findings of a fairness analysis, drawn on the playfield.

use super::{Analysis, Preview, Timetable};
use crate::fairness::{Moment, Pit, Reach, Survey, Trial, Verdict};
use crate::map::PlayerMover;
use crate::math::{Aabb, Vec2};
use crate::scene::{Pen, Sketch, palette};
use crate::sim::World;

const GHOST_TRAIL_FRAMES: usize = 60;
/// A hit or an unfair birth is marked for this long before and after it happens.
const MARK_FRAMES: u32 = 30;
const HIT_RING_POINTS: f32 = 5.0;
const PEAK_RING_POINTS: f32 = 26.0;
/// A section's hardest moment gets a label if it has at least this many hits in a run.
const MIN_LABELLED_HITS: f32 = 0.1;
/// A muzzle is far hotter than anywhere else, and would leave the rest looking cold. So this percentile of
/// the heat gets the full colour.
const HOT_PERCENTILE: usize = 95;
const WARNING: Pen = Pen::new(2.0, palette::ERROR);
const GHOST: Pen = Pen::new(1.5, palette::WHITE);
/// The corners of the ghost ship, in screen points.
const GHOST_HULL: [Vec2; 3] = [Vec2::new(0.0, -11.0), Vec2::new(8.0, 8.0), Vec2::new(-8.0, 8.0)];

impl Analysis {
    /// Draws what has been found so far. Heat and safe spots go under the bullets, and the rest over them.
    pub fn draw(&self, world: &World, preview: &Preview, below: &mut Sketch, above: &mut Sketch) {
        self.draw_for_hero(world.level.room_index(), preview.played().world.frame(), above);
        let Some(study) = &self.findings.study else { return };
        if world.level.room_index() != self.level.room_index() {
            return;
        }
        // A ship's findings are relative to the playfield, which may scroll.
        let origin = world.stage().playfield.min;
        if let Some(survey) = study.survey.get() {
            draw_heat(survey, origin, below);
        }
        for &spot in study.safe_spots.get().into_iter().flatten() {
            // The dark rim makes it show on light art.
            below.dot(origin + spot, 3.5, palette::BACKDROP.faded(0.6));
            below.dot(origin + spot, 2.0, palette::CHECKPOINT.faded(0.8));
        }
        draw_hits(&study.trial, &preview.timetable(), world, above);
        if let Some(Verdict::Found(way)) = study.verdict.get() {
            draw_ghost_ship(&way.path, world.frame() as usize, origin, above);
        }
    }

    /// Draws what has been found of a hero's reach in the room with this index.
    pub fn draw_for_hero(&self, room: usize, frame: u32, sketch: &mut Sketch) {
        if let Some(reach) = self.findings.reach.get() {
            draw_reach(reach, room, sketch);
            self.draw_ghost_hero(room, frame, sketch);
        }
    }

    /// Draws the route that is being watched, and the hero on it.
    fn draw_ghost_hero(&self, room: usize, frame: u32, sketch: &mut Sketch) {
        let Some(route) = &self.route else { return };
        for step in route.path.windows(2).filter(|step| step[0].0 == room && step[1].0 == room) {
            sketch.line(step[0].1, step[1].1, Pen::new(1.5, palette::WHITE.faded(0.6)));
        }
        let map = self.level.map();
        if let Some((_, at)) = self.ghost_hero_at(frame).filter(|&(present, _)| present == room)
            && let PlayerMover::Platformer(hero) = &map.player.mover
        {
            let size_px = Vec2::from(hero.size) * Vec2::from(map.cell_size);
            sketch.rect(Aabb::around(at, size_px / 2.0), palette::WHITE.faded(0.35), GHOST);
        }
    }
}

/// Draws where a hero can get to, the pits with no way out, and the goals that are out of reach.
fn draw_reach(reach: &Reach, room: usize, sketch: &mut Sketch) {
    for &run in reach.reachable_runs.get(&room).into_iter().flatten() {
        sketch.rect(run, palette::CHECKPOINT.faded(0.16), Pen::NONE);
    }
    // A route ends as it touches the exit, which would otherwise look like a hole in the green.
    if let Some(exit) = reach.exit().filter(|exit| exit.room == room && exit.is_reached()) {
        sketch.rect(exit.area, palette::CHECKPOINT.faded(0.3), Pen::new(1.5, palette::CHECKPOINT));
    }
    for Pit { cells, .. } in reach.pits.iter().filter(|pit| pit.room == room) {
        for &cell in cells {
            sketch.rect(cell, palette::ERROR.faded(0.5), Pen::NONE);
        }
        sketch.label(cells[cells.len() / 2].max, Vec2::Y, "no way out".to_owned(), palette::SPIKES);
    }
    for goal in reach.missed().filter(|goal| goal.room == room) {
        sketch.cross(goal.area.centre(), 6.0, WARNING);
        let top = goal.area.centre() - Vec2::Y * sketch.px_from_points(6.0);
        sketch.label(top, Vec2::NEG_Y, "not reached".to_owned(), palette::SPIKES);
    }
}

/// Draws where the pilots are hit around the frame of `world`, and the births that are unfair to them.
fn draw_hits(trial: &Trial, timetable: &Timetable, world: &World, sketch: &mut Sketch) {
    let origin = world.stage().playfield.min;
    let is_now = |moment: Moment| {
        timetable.frame_of(moment).is_some_and(|frame| frame.abs_diff(world.frame()) <= MARK_FRAMES)
    };
    let tally = trial.chosen();
    for hit in tally.kept_hits.iter().filter(|hit| is_now(hit.moment)) {
        let radius = sketch.px_from_points(HIT_RING_POINTS);
        sketch.circle(origin + hit.position, radius, palette::BACKDROP.faded(0.5), WARNING);
    }
    for peak in tally.sections.iter().filter_map(|section| section.hardest) {
        if is_now(peak.middle.moment) && peak.hits_per_run >= MIN_LABELLED_HITS {
            let centre = origin + peak.position;
            let radius = sketch.px_from_points(PEAK_RING_POINTS);
            sketch.dashed_circle(centre, radius, Pen::new(1.5, palette::SPIKES));
            let cause = peak.middle.cause.name(&trial.level);
            let text = format!("{:.1} hits a run: {cause}", peak.hits_per_run);
            sketch.label(centre - Vec2::Y * radius, Vec2::NEG_Y, text, palette::SPIKES);
        }
    }
    for sudden in tally.unfair_births().iter().filter(|sudden| is_now(sudden.birth.moment)) {
        sketch.cross(origin + sudden.birth.position, 6.0, WARNING);
    }
}

fn draw_heat(survey: &Survey, origin: Vec2, sketch: &mut Sketch) {
    let warm_spots = survey.cells.iter().filter(|spot| spot.heat > 0);
    let mut heats: Vec<u32> = warm_spots.clone().map(|spot| spot.heat).collect();
    heats.sort_unstable();
    let Some(&full_heat) = heats.get(heats.len() * HOT_PERCENTILE / 100) else { return };
    for spot in warm_spots {
        let share = (spot.heat as f32 / full_heat as f32).min(1.0);
        sketch.rect(spot.area.moved(origin), palette::HAZARD.faded(0.35 * share), Pen::NONE);
    }
}

/// Draws a ship on the way through that was found, with a trail. `path` has a point for each frame.
fn draw_ghost_ship(path: &[Vec2], frame: usize, origin: Vec2, sketch: &mut Sketch) {
    let Some(&at) = path.get(frame) else { return };
    let trail_pen = Pen::new(1.5, palette::WHITE.faded(0.5));
    for step in path[frame.saturating_sub(GHOST_TRAIL_FRAMES)..=frame].windows(2) {
        sketch.line(origin + step[0], origin + step[1], trail_pen);
    }
    let hull = GHOST_HULL.map(|corner| origin + at + corner * sketch.px_from_points(1.0));
    sketch.polygon(hull, palette::WHITE.faded(0.2), GHOST);
}
