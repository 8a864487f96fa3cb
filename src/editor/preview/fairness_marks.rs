//! The findings of a fairness analysis, drawn on the playfield.

use super::Analysis;
use crate::draw::{Pen, Sketch, palette};
use crate::fairness::{Reach, Survey, Verdict};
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
    pub fn draw(&self, world: &World, below: &mut Sketch, above: &mut Sketch) {
        // A ship's findings are relative to the playfield, which may scroll.
        let origin = world.stage().playfield.min;
        let findings = &self.findings;
        if let Some(reach) = findings.reach.get() {
            self.draw_reach(reach, above);
            self.draw_ghost_hero(world, above);
        }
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

    /// Draws where a hero can get to, the pits with no way out, and the goals that are out of reach.
    fn draw_reach(&self, reach: &Reach, sketch: &mut Sketch) {
        for &run in &reach.reachable_runs {
            sketch.rect(run, palette::CHECKPOINT.faded(0.16), Pen::NONE);
        }
        for pit in &reach.pits {
            for &cell in pit {
                sketch.rect(cell, palette::ERROR.faded(0.5), Pen::NONE);
            }
            sketch.label(pit[pit.len() / 2].max, Vec2::Y, "no way out".to_owned(), palette::SPIKES);
        }
        for goal in reach.missed(&self.level) {
            sketch.cross(goal.area.centre(), 6.0, WARNING);
            let top = goal.area.centre() - Vec2::Y * sketch.px_from_points(6.0);
            sketch.label(top, Vec2::NEG_Y, "not reached".to_owned(), palette::SPIKES);
        }
    }

    /// Draws the route that is being watched, and the hero on it.
    fn draw_ghost_hero(&self, world: &World, sketch: &mut Sketch) {
        let Some(route) = &self.route else { return };
        let Some(at) = self.ghost_hero_at(world.frame()) else { return };
        for step in route.path.windows(2) {
            sketch.line(step[0], step[1], Pen::new(1.5, palette::WHITE.faded(0.6)));
        }
        let [min, max] = world.player_box().map(Vec2::from);
        sketch.rect(Aabb::around(at, (max - min) / 2.0), palette::WHITE.faded(0.35), GHOST);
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
