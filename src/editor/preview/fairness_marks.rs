//! The findings of a fairness analysis, drawn on the playfield.

use super::Analysis;
use crate::draw::{Pen, Sketch, palette};
use crate::fairness::{Pit, Reach, Survey, Verdict};
use crate::map::PlayerMover;
use crate::math::{Aabb, Vec2};
use crate::sim::World;

const GHOST_TRAIL_FRAMES: usize = 60;
/// An ambush is marked for this long before and after it happens.
const AMBUSH_FRAMES: u32 = 30;
/// A muzzle is far hotter than anywhere else, and would leave the rest looking cold. So this percentile of
/// the heat gets the full colour.
const HOT_PERCENTILE: usize = 95;
const WARNING: Pen = Pen::new(2.0, palette::ERROR);
const GHOST: Pen = Pen::new(1.5, palette::WHITE);
/// The corners of the ghost ship, in screen points.
const GHOST_HULL: [Vec2; 3] = [Vec2::new(0.0, -11.0), Vec2::new(8.0, 8.0), Vec2::new(-8.0, 8.0)];

impl Analysis {
    /// Draws what has been found so far. Heat and safe spots go under the bullets, and the rest over them.
    pub fn draw(&self, world: &World, frame: u32, below: &mut Sketch, above: &mut Sketch) {
        self.draw_for_hero(world.level.room_index(), frame, above);
        if world.level.room_index() != self.level.room_index() {
            return;
        }
        // A ship's findings are relative to the playfield, which may scroll.
        let origin = world.stage().playfield.min;
        let findings = &self.findings;
        if let Some(survey) = findings.survey.get() {
            draw_heat(survey, origin, below);
            for &(frame, at) in &survey.unfair_moments {
                if frame.abs_diff(world.frame()) < AMBUSH_FRAMES {
                    above.cross(at, 6.0, WARNING);
                }
            }
        }
        for &spot in findings.safe_spots.get().into_iter().flatten() {
            // The dark rim makes it show on light art.
            below.dot(origin + spot, 3.5, palette::BACKDROP.faded(0.6));
            below.dot(origin + spot, 2.0, palette::CHECKPOINT.faded(0.8));
        }
        if let Some(Verdict::Found { path, .. }) = findings.verdict.get() {
            draw_ghost_ship(path, world.frame() as usize, origin, above);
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
