//! One frame: emit, move, broad phase, narrow phase, respond, clean up.

mod bodies;
mod broad;
mod collider;
mod movement;
mod narrow;
mod respond;
mod staging;
mod steering;

use std::collections::VecDeque;
use std::time::Instant;

use collider::{Colliders, Touch};

use super::{Button, Id, Input, Inspection, Pass, PassReport, Team, World};
use crate::collision::broad::Index;
use crate::collision::{Detection, Sweep};
use crate::level::Scene;
use crate::math::{RandomStream, Vec2};
use crate::sim::pool::Flag;
use crate::sim::script::{Owner, Script};
use crate::value::FrameContext;

/// Bullets are removed this far outside the field.
const CULL_MARGIN_PX: f32 = 50.0;
/// The same for bullets that are marked to return.
const RETURN_MARGIN_PX: f32 = 2000.0;

/// Memory that each frame reuses. It holds no state, so a clone of the world starts without it.
#[derive(Debug, Default)]
pub struct Scratch {
    /// For each team, the rows and legs of the bullets that met a wall.
    deflected: [Vec<(usize, Sweep)>; 2],
    colliders: Colliders,
    index: Index,
    /// Pairs of colliders, waiting for the narrow phase.
    candidates: Vec<(usize, usize)>,
    /// From the narrow phase on, sorted with the earliest last.
    touches: Vec<Touch>,
    /// For each body, its earliest touches with larger ones.
    body_touches: Vec<Vec<Touch>>,
    /// The bullets whose move ends in a field that erases them. They can still hit on the way.
    erased: Vec<(Team, usize)>,
    spare_ribbons: Vec<VecDeque<[Vec2; 2]>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What the stages of one frame share.
struct Frame<'a> {
    world: &'a mut World,
    scene: &'a Scene,
    frame_context: &'a FrameContext,
    scratch: &'a mut Scratch,
    detection: Detection,
    inspection: Option<&'a mut Inspection>,
    circle_tests: u64,
    /// How many deflected bodies have been swept again.
    second_sweeps: u32,
}

impl World {
    /// Starts or stops the player's weapon.
    fn pull_trigger(&mut self, scene: &Scene, is_firing: bool) {
        match (std::mem::replace(&mut self.player.is_firing, is_firing), is_firing) {
            (false, true) if let Some(weapon) = scene.pattern_index(&scene.map.player.weapon) => {
                let dice = RandomStream::new(self.options.seed).branch(0).branch(self.frame.into());
                self.run_pattern(
                    &scene.program,
                    Id::PLAYER,
                    weapon,
                    self.first_spawn_context(Id::PLAYER, dice),
                );
            }
            (true, false) => self.stop_pattern(Owner::actor(Id::PLAYER)),
            _ => {}
        }
    }

    pub(super) fn run_pipeline(&mut self, input: Input, mut inspection: Option<&mut Inspection>) {
        if let Some(inspection) = &mut inspection {
            **inspection = Inspection::new(inspection.depth);
        }
        let level = self.level.clone();
        let mut scratch = std::mem::take(&mut self.scratch);
        let scene = &*level.0;
        self.pull_trigger(scene, scene.always_fires || input.is_held(Button::Fire));
        self.events.clear();
        self.progress.last_camera = self.progress.camera;
        self.frame = self.frame.saturating_add(1);
        let frame_context = &self.frame_context(input.is_held(Button::Focus));
        let detection = Detection::new(scene.map.tunnelling, scene.map.substeps);
        let mut frame = Frame {
            world: self,
            scene,
            frame_context,
            scratch: &mut scratch,
            detection,
            inspection,
            circle_tests: 0,
            second_sweeps: 0,
        };
        frame.run(Pass::Emit, Frame::emit);
        frame.run(Pass::Move, |frame| frame.move_everything(input));
        let (box_tests, _) = frame.run(Pass::Broad, Frame::broad_phase);
        frame.run(Pass::Narrow, Frame::narrow_phase);
        frame.compare_broad_phases();
        frame.run(Pass::Respond, Frame::respond);
        frame.run(Pass::CleanUp, Frame::clean_up);
        let pair_tests = box_tests + frame.circle_tests;
        if let Some(inspection) = frame.inspection {
            inspection.pair_tests = pair_tests;
        }
        self.scratch = scratch;
        self.totals.pair_tests += pair_tests;
        self.totals.bullet_frames += self.bullet_count() as u64;
        self.totals.peak_bullets = self.totals.peak_bullets.max(self.bullet_count());
    }
}

impl Frame<'_> {
    /// A stage returns how many things it took in and gave out.
    fn run(&mut self, stage: Pass, work: impl FnOnce(&mut Self) -> (u64, u64)) -> (u64, u64) {
        // Only the editor shows times, and a game may run where there is no clock.
        let started = (cfg!(feature = "editor") && self.inspection.is_some()).then(Instant::now);
        let (input, output) = work(self);
        if let Some(inspection) = &mut self.inspection {
            inspection.passes[stage as usize] = PassReport {
                input,
                output,
                time: started.map(|started| started.elapsed()).unwrap_or_default(),
            };
        }
        (input, output)
    }

    /// The inspection, if it wants more than contacts.
    fn geometry(&mut self) -> Option<&mut Inspection> {
        self.inspection.as_deref_mut().filter(|inspection| inspection.keeps_geometry())
    }

    /// From running programs to bullets fired.
    fn emit(&mut self) -> (u64, u64) {
        let running = self.world.runners.len();
        let first_id = self.world.next_id;
        let fired = self.inspection.as_mut().map(|inspection| &mut inspection.fired);
        Script {
            world: self.world,
            scene: self.scene,
            frame_context: self.frame_context,
            fired,
            work: 0,
            spare_ribbons: &mut self.scratch.spare_ribbons,
        }
        .run();
        (running as u64, self.world.next_id - first_id)
    }

    /// From live bullets to those removed.
    fn clean_up(&mut self) -> (u64, u64) {
        let world = &mut *self.world;
        let scene = self.scene;
        let field = world.progress.field;
        let live = world.bullet_count();
        self.scratch
            .erased
            .drain(..)
            .for_each(|(team, row)| _ = world.pools[team as usize].doom(row));
        world.review_enemies(scene);
        let mut removed = 0;
        for pool in &mut world.pools {
            if !world.options.free_flight {
                pool.doom_outside(field.grown(CULL_MARGIN_PX), |position, detail| {
                    let bullet = &scene.program.emitters[detail.emitter as usize].spec.bullet;
                    let is_trailing_in = detail.flags.has(Flag::Laser)
                        && world.rays.get(detail.id).is_some_and(|ray| ray.reaches(field));
                    is_trailing_in
                        || (bullet.returns || bullet.attached)
                            && field.grown(RETURN_MARGIN_PX).contains(position)
                });
            }
            removed += pool.remove_doomed();
        }
        world.tend_pickups(scene);
        self.follow_player();
        self.world.cue_enemies(scene);
        if self.world.is_stage_over(scene) {
            self.finish(None);
        }
        (live as u64, removed as u64)
    }
}
