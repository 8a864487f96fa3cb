//! The findings, drawn on the field.

use super::Analysis;
use crate::draw::{Pen, Sketch, palette};
use crate::fairness::{Reach, Verdict};
use crate::math::{Aabb, Vec2};
use crate::sim::World;

const GHOST_TRAIL_FRAMES: usize = 60;
const WARNING: Pen = Pen::new(2.0, palette::TUNNELLED);

impl Analysis {
    /// The heat and the safe spots go under the bullets, and the ghost ship over them.
    pub fn draw(&self, world: &World, below: &mut Sketch, above: &mut Sketch) {
        let corner = world.stage().field.min;
        let findings = &self.findings;
        findings.reach.get().into_iter().for_each(|reach| self.draw_reach(reach, world, above));
        if let Some(survey) = findings.survey.get() {
            // A muzzle is far hotter than anywhere else, and would leave the rest looking cold.
            let mut heats: Vec<u32> =
                survey.cells.iter().map(|spot| spot.heat).filter(|&heat| heat > 0).collect();
            heats.sort_unstable();
            let hot = heats.get(heats.len() * 19 / 20).copied().unwrap_or(1) as f32;
            for spot in survey.cells.iter().filter(|spot| spot.heat > 0) {
                below.rect(
                    spot.area.moved(corner),
                    palette::HAZARD.faded(0.35 * (spot.heat as f32 / hot).min(1.0)),
                    Pen::NONE,
                );
            }
            for &(_, at) in
                survey.ambushes.iter().filter(|(frame, _)| frame.abs_diff(world.frame()) < 30)
            {
                above.cross(at, 6.0, Pen::new(2.0, palette::TUNNELLED));
            }
        }
        for &spot in findings.safe_spots.get().into_iter().flatten() {
            // A dark rim, for light art.
            below.dot(corner + spot, 3.5, palette::BACKDROP.faded(0.6));
            below.dot(corner + spot, 2.0, palette::CHECKPOINT.faded(0.8));
        }
        let frame = world.frame() as usize;
        if let Some(Verdict::Found { path, .. }) = findings.verdict.get()
            && let Some(&at) = path.get(frame)
        {
            for step in path[frame.saturating_sub(GHOST_TRAIL_FRAMES)..=frame].windows(2) {
                above.line(
                    corner + step[0],
                    corner + step[1],
                    Pen::new(1.5, palette::WHITE.faded(0.5)),
                );
            }
            let hull = [Vec2::new(0.0, -11.0), Vec2::new(8.0, 8.0), Vec2::new(-8.0, 8.0)]
                .map(|point| corner + at + point * above.points(1.0));
            above.polygon(hull, palette::WHITE.faded(0.2), Pen::new(1.5, palette::WHITE));
        }
    }

    fn draw_reach(&self, reach: &Reach, world: &World, sketch: &mut Sketch) {
        reach
            .shaded
            .iter()
            .for_each(|&run| sketch.rect(run, palette::CHECKPOINT.faded(0.16), Pen::NONE));
        for pit in &reach.pits {
            pit.iter()
                .for_each(|&cell| sketch.rect(cell, palette::TUNNELLED.faded(0.5), Pen::NONE));
            sketch.label(pit[pit.len() / 2].max, Vec2::Y, "no way out".to_owned(), palette::SPIKES);
        }
        for goal in reach.missed(&self.level) {
            sketch.cross(goal.area.centre(), 6.0, WARNING);
            sketch.label(
                goal.area.centre() - Vec2::Y * sketch.points(6.0),
                Vec2::NEG_Y,
                "not reached".to_owned(),
                palette::SPIKES,
            );
        }
        if let (Some(route), Some(at)) = (&self.route, self.ghost_hero_at(world.frame())) {
            route.path.windows(2).for_each(|step| {
                sketch.line(step[0], step[1], Pen::new(1.5, palette::WHITE.faded(0.6)))
            });
            let [min, max] = world.player_box().map(Vec2::from);
            sketch.rect(
                Aabb::around(at, (max - min) / 2.0),
                palette::WHITE.faded(0.35),
                Pen::new(1.5, palette::WHITE),
            );
        }
    }
}
