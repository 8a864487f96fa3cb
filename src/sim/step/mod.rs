//! The pipeline that plays one frame.
//!
//! The passes are emit, move, broad phase, narrow phase, respond and clean up. This file gives
//! their order, and hands each the stores that it needs. The work itself is in the modules below.

mod bodies;
mod broad;
mod cleanup;
mod collider;
mod damage;
mod force_fields;
mod hit;
pub mod inspection;
mod inspector;
pub mod lifecycle;
mod movement;
mod narrow;
mod parts;
pub mod passages;
mod phases;
mod respond;
pub mod scratch;
mod steering;
pub mod switching;
mod walls;
pub mod weapon;

use bodies::SecondSweeps;
use broad::ColliderSource;
use inspection::{Depth, Inspection, Pass};
use inspector::{Inspector, PassCounts};
use narrow::NarrowPhase;
use respond::Responder;
use scratch::{Candidate, Deflection, Scratch};
use walls::WallTest;

use super::actors::Actors;
use super::bullets::Bullets;
use super::bullets::pool::{BulletFlags, BulletRow};
use super::env::Env;
use super::forces::ForceFields;
use super::ids::Team;
use super::input::{Button, Input};
use super::ledger::{Ledger, Totals};
use super::problems::Problems;
use super::script::context::{ScriptContext, ScriptLog};
use super::script::control::PatternControl;
use super::script::interpreter;
use super::script::shooter::last_move_of;
use super::script::skipping::Skipping;
use super::script::store::Scripts;
use super::stage::Stage;
use crate::value::FrameContext;

/// A world's stores, borrowed for one frame.
pub struct Pipeline<'a> {
    pub env: Env<'a>,
    pub stage: &'a mut Stage,
    pub bullets: &'a mut Bullets,
    pub actors: &'a mut Actors,
    pub forces: &'a mut ForceFields,
    pub scripts: &'a mut Scripts,
    pub ledger: &'a mut Ledger,
    pub problems: &'a mut Problems,
    pub totals: &'a mut Totals,
    pub scratch: &'a mut Scratch,
    pub skipping: Option<&'a mut Skipping>,
}

impl Pipeline<'_> {
    /// Plays the frame, and records in any `inspection` what was used on the way.
    pub fn run(mut self, input: Input, inspection: Option<&mut Inspection>) {
        let mut inspector = Inspector::new(&self.env, inspection);
        self.scratch.hits.clear();
        self.scratch.deflections.clear();
        self.stage.last_camera = self.stage.camera;
        let mut frame_context =
            self.scripts.frame_context(&self.env, self.stage.playfield.min, self.ledger.power);
        frame_context.is_focused = input.is_held(Button::Focus);

        self.emit(&frame_context, &mut inspector);
        self.move_everything(input, &frame_context, &mut inspector);
        let mut pair_tests = self.find_hits(&mut inspector);
        pair_tests += self.respond(&mut inspector);
        self.clean_up(&mut inspector);

        self.totals.count_frame(pair_tests, self.bullets.pools.count());
        inspector.finish(pair_tests);
    }

    /// Runs the scripts, which fire bullets and change motions.
    fn emit(&mut self, frame_context: &FrameContext, inspector: &mut Inspector<'_>) {
        let threads = self.scripts.thread_count() as u64;
        let first_id = self.ledger.next_id;
        // Threads are not counted by team, but a team with many has many bullets too.
        let shooter_count = |team| self.bullets.pools[team].len().min(threads as usize);
        self.actors.index_targets(self.env.level, shooter_count);
        let (slots, signals, dispatcher) = self.scripts.split(self.env, self.problems);
        let mut context = ScriptContext {
            env: self.env,
            frame_context,
            stage: self.stage,
            actors: self.actors,
            bullets: self.bullets,
            dispatcher,
            signals,
            ledger: self.ledger,
            totals: self.totals,
            log: inspector.inspection.as_mut().map(|inspection| ScriptLog {
                fired: &mut inspection.fired,
                steps: &mut inspection.steps,
            }),
            skipping: self.skipping.as_deref_mut(),
            work: 0,
        };
        interpreter::run_frame(&mut context, slots);
        self.actors.forget_target_index();
        inspector.end_pass(
            Pass::Emit,
            PassCounts { input: threads, output: self.ledger.next_id - first_id },
        );
    }

    /// Moves everything but the bodies. Those move as they respond, since they deflect each other.
    fn move_everything(
        &mut self,
        input: Input,
        frame_context: &FrameContext,
        inspector: &mut Inspector<'_>,
    ) {
        let env = &self.env;
        let scroll_context =
            || self.scripts.frame_context(env, frame_context.origin, self.ledger.power);
        movement::scroll(
            env,
            self.stage,
            &self.actors.enemies,
            &mut self.bullets.pools,
            scroll_context,
        );

        let mut player_walls = 0;
        if env.level.has_player() {
            let player = &mut self.actors.player;
            let hits = &mut self.scratch.hits;
            movement::move_blocks(
                env.level,
                self.stage,
                player,
                &self.ledger.flags,
                hits,
                inspector,
            );
            movement::carry_player(env.level, self.stage, player, hits, &mut self.totals.footprint);
            player_walls =
                movement::move_player(env.level, self.stage, player, input, hits, inspector);
        }
        self.actors.guests.advance(self.stage.scroll);
        movement::move_enemies(
            env,
            frame_context,
            self.stage,
            self.actors,
            self.problems,
            &mut self.totals.footprint,
            inspector,
        );
        self.steer_bullets(frame_context);
        self.move_bullets(inspector);

        let moved = 1
            + self.actors.enemies.all.len()
            + self.actors.bodies.len()
            + self.bullets.pools.count();
        let walls = player_walls + self.scratch.hits.len();
        inspector.end_pass(Pass::Move, PassCounts { input: moved as u64, output: walls as u64 });
    }

    /// Settles each bullet's velocity: by its motion, force fields, its parent and the edges.
    fn steer_bullets(&mut self, frame_context: &FrameContext) {
        let env = &self.env;
        let Bullets { pools, attachments, .. } = &mut *self.bullets;
        self.actors.index_targets(env.level, |team| pools[team].motion_count());
        steering::steer_bullets(env, frame_context, self.actors, pools, self.problems);
        self.actors.forget_target_index();

        force_fields::activate(env, frame_context, self.forces, self.actors, pools, self.problems);
        let mut dispatcher = self.scripts.dispatcher(self.env, self.problems);
        force_fields::apply(env, self.forces, pools, &mut dispatcher, &mut self.scratch.erased);

        attachments.carry(pools, |parent, pools| last_move_of(parent, self.actors, pools));

        if env.level.program().has_edge_rules && !env.options.free_flight {
            for team in Team::ALL {
                steering::apply_edge_rules(
                    env.level.program(),
                    self.stage.playfield,
                    &mut pools[team],
                );
            }
        }
    }

    /// Moves the bullets as far as walls let them, and has the lasers follow.
    fn move_bullets(&mut self, inspector: &mut Inspector<'_>) {
        let level = self.env.level;
        let Bullets { pools, lasers, .. } = &mut *self.bullets;
        let collision_map = &self.stage.walls.collision_map;
        let mut wall_test = WallTest {
            level,
            collision_map,
            detection: self.env.detection(),
            deflections: &mut self.scratch.deflections,
            hits: &mut self.scratch.hits,
            footprint: &mut self.totals.footprint,
            inspector,
        };
        for team in Team::ALL {
            pools[team].advance();
            if level.has_walls() && !self.env.options.free_flight {
                wall_test.run(team, &mut pools[team]);
            }
        }
        lasers.follow_bullets(level, collision_map, pools, self.stage.scroll);
        for laser in lasers.all() {
            self.totals.footprint.add(laser.bounds);
        }
    }

    /// Runs the broad phase, which feeds the narrow phase. Returns the number of pair tests.
    fn find_hits(&mut self, inspector: &mut Inspector<'_>) -> u64 {
        let Scratch { deflections, colliders, index, candidates, body_hits, hits, .. } =
            &mut *self.scratch;
        let source = ColliderSource {
            env: self.env,
            playfield: self.stage.playfield,
            collision_map: &self.stage.walls.collision_map,
            actors: self.actors,
            bullets: self.bullets,
            deflections,
        };
        let mut box_tests = source.gather(self.env.options.broad_phase, colliders, index);

        body_hits.resize_with(self.actors.bodies.len(), Vec::new);
        let mut narrow = NarrowPhase {
            level: self.env.level,
            collision_map: &self.stage.walls.collision_map,
            detection: self.env.detection(),
            guests: &self.actors.guests,
            bullets: self.bullets,
            colliders: &colliders.all,
            candidates,
            body_hits,
            hits,
            inspector,
            circle_tests: 0,
        };
        let mut candidate_count = 0;
        box_tests += broad::find_pairs(colliders, index, |a, b| {
            candidate_count += 1;
            narrow.add_candidate(Candidate { a, b });
        });
        narrow.inspector.record_broad_phase(colliders, index, narrow.bullets);
        narrow
            .inspector
            .end_pass(Pass::Broad, PassCounts { input: box_tests, output: candidate_count });

        narrow.finish();
        let circle_tests = narrow.circle_tests;
        inspector
            .end_pass(Pass::Narrow, PassCounts { input: circle_tests, output: hits.len() as u64 });

        if let Some(inspection) = inspector.at_depth(Depth::Comparison) {
            inspection.comparison = source.compare_methods(circle_tests);
            inspector.restart_timer();
        }
        box_tests + circle_tests
    }

    /// Resolves the hits. Returns the number of further pair tests that this took.
    fn respond(&mut self, inspector: &mut Inspector<'_>) -> u64 {
        let mut second_sweeps = SecondSweeps::default();
        let responder = Responder {
            env: self.env,
            stage: self.stage,
            actors: self.actors,
            bullets: self.bullets,
            dispatcher: self.scripts.dispatcher(self.env, self.problems),
            ledger: self.ledger,
            totals: self.totals,
            queue: &mut self.scratch.hits,
            second_sweeps: &mut second_sweeps,
            inspector,
            must_respawn: false,
        };
        let counts = responder.run();
        inspector.end_pass(Pass::Respond, counts);
        second_sweeps.circle_tests
    }

    /// Removes what is done with, collects pickups, moves the camera and brings in new enemies.
    fn clean_up(&mut self, inspector: &mut Inspector<'_>) {
        let env = self.env;
        let level = env.level;
        let pools = &mut self.bullets.pools;
        let live = pools.count();
        for &Deflection { bullet, .. } in &self.scratch.deflections {
            pools[bullet.team].infos[bullet.row].flags.remove(BulletFlags::DEFLECTED);
        }
        for BulletRow { team, row } in self.scratch.erased.drain(..) {
            pools[team].mark_dead(row);
        }

        lifecycle::time_out_phases(
            &env,
            self.actors,
            &mut self.scripts.dispatcher(env, self.problems),
        );
        let mut patterns = PatternControl {
            env,
            scripts: self.scripts,
            forces: self.forces,
            attachments: &mut self.bullets.attachments,
            problems: self.problems,
        };
        lifecycle::advance_phases(
            self.stage,
            self.actors,
            &mut pools[Team::Enemy],
            self.ledger,
            &mut patterns,
        );
        let removed =
            cleanup::remove_bullets(&env, self.stage.playfield, pools, &self.bullets.lasers);

        self.actors.add_to_footprint(level, &mut self.totals.footprint);
        self.actors.pickups.update(level, self.stage, &self.actors.player, self.ledger);
        switching::follow_events(
            level,
            self.stage,
            &self.actors.enemies,
            self.ledger,
            patterns.scripts,
        );
        self.stage.follow_player(level, self.actors.player.centre());
        lifecycle::spawn_enemies(self.stage, self.actors, self.ledger, &mut patterns);
        if cleanup::is_stage_over(level, self.stage, &self.actors.enemies) {
            passages::take_exit(level, None, self.stage, self.ledger);
        }
        if self.stage.leaving.is_none() {
            self.stage.leaving =
                passages::across_edge(level, &self.actors.player, &self.ledger.flags);
        }
        inspector
            .end_pass(Pass::CleanUp, PassCounts { input: live as u64, output: removed as u64 });
    }
}
