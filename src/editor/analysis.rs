//! Works out a level's fairness on a thread of its own, and draws the findings on the field.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::draw::{Pen, Sketch, palette};
use crate::fairness::{Survey, Verdict, safe_spots, survey, way_through};
use crate::file::Level;
use crate::math::Vec2;
use crate::sim::{Options, World};

/// A drag makes a new level on every frame, and only the last is worth any work.
const SETTLING_TIME: Duration = Duration::from_millis(200);
const GHOST_TRAIL_FRAMES: usize = 60;

/// Each part appears when it is ready.
#[derive(Debug, Default)]
pub struct Findings {
    pub verdict: OnceLock<Verdict>,
    pub survey: OnceLock<Survey>,
    pub safe_spots: OnceLock<Vec<Vec2>>,
    /// Of the part that is being worked on.
    pub frame_reached: AtomicU32,
    pub is_cancelled: AtomicBool,
}

/// Dropping it ends the work.
#[derive(Debug)]
pub struct Analysis {
    level: Level,
    options: Options,
    pub frames: u32,
    pub findings: Arc<Findings>,
}

impl Analysis {
    pub fn start(level: &Level, options: Options, ship_speed: f32, frames: u32) -> Self {
        let analysis = Self { level: level.clone(), options, frames, findings: Arc::default() };
        let (level, findings) = (level.clone(), analysis.findings.clone());
        std::thread::spawn(move || -> Option<()> {
            std::thread::sleep(SETTLING_TIME);
            let progress = &|frame: u32| {
                findings.frame_reached.store(frame, Relaxed);
                !findings.is_cancelled.load(Relaxed)
            };
            let start = &World::with_options(&level, options);
            findings.verdict.set(way_through(start, ship_speed, frames, progress)?).ok()?;
            findings.survey.set(survey(start, frames, progress)?).ok()?;
            findings
                .safe_spots
                .set(safe_spots(start, findings.survey.get()?, frames, progress)?)
                .ok()
        });
        analysis
    }

    pub fn is_of(&self, level: &Level, options: Options, frames: u32) -> bool {
        Arc::ptr_eq(&self.level.0, &level.0) && (self.options, self.frames) == (options, frames)
    }

    /// The heat and the safe spots go under the bullets, and the ghost ship over them.
    pub fn draw(&self, world: &World, below: &mut Sketch, above: &mut Sketch) {
        let (corner, findings) = (world.progress.field.min, &self.findings);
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
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.findings.is_cancelled.store(true, Relaxed);
    }
}
