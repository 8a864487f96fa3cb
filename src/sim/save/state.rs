//! All that a world needs to go on, apart from its level.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::pattern::SourceRef;
use crate::sim::actors::Actors;
use crate::sim::bullets::saved::SavedBullets;
use crate::sim::env::Env;
use crate::sim::forces::ForceFields;
use crate::sim::ids::{BulletHandle, Id};
use crate::sim::journey::Journey;
use crate::sim::ledger::{Ledger, Totals};
use crate::sim::options::Options;
use crate::sim::problems::{ProblemKind, Problems};
use crate::sim::script::store::SavedScripts;
use crate::sim::stage::saved::SavedStage;
use crate::sim::step::scratch::Scratch;
use crate::sim::world::World;

/// A [`World`] as a save has it.
#[derive(Serialize, Deserialize)]
pub struct SavedState {
    frame: u32,
    /// An index into the project's rooms.
    room: usize,
    /// Where the player started, if a replay has moved that.
    start: Option<[f32; 2]>,
    seed: u64,
    rank: f32,
    max_bullets: usize,
    reports_lifecycle: bool,
    ledger: Ledger,
    totals: Totals,
    journey: Journey,
    problems: Vec<SavedProblem>,
    stage: SavedStage,
    actors: Actors,
    forces: ForceFields,
    scripts: SavedScripts,
    bullets: SavedBullets,
}

/// A problem without its words. Some change the run: a stuck emitter is stopped sooner the next time.
#[derive(Serialize, Deserialize)]
struct SavedProblem {
    frame: u32,
    source: SourceRef,
    kind: ProblemKind,
}

impl SavedState {
    pub fn of(world: &World) -> Self {
        let World {
            level,
            options,
            frame,
            stage,
            bullets,
            actors,
            forces,
            scripts,
            ledger,
            journey,
            problems,
            totals,
            scratch: _,
        } = world;
        // A faulty expression changes nothing, and is reported again when it is next worked out.
        let problems = problems
            .all()
            .iter()
            .filter(|problem| !matches!(problem.kind, ProblemKind::NotFinite(_)));
        Self {
            frame: *frame,
            room: level.room_index(),
            start: level.moved_start(),
            seed: options.seed,
            rank: options.rank,
            max_bullets: options.max_bullets,
            reports_lifecycle: options.reports_lifecycle,
            ledger: ledger.clone(),
            totals: *totals,
            journey: journey.clone(),
            problems: problems
                .map(|problem| SavedProblem {
                    frame: problem.frame,
                    source: problem.source,
                    kind: problem.kind,
                })
                .collect(),
            stage: SavedStage::of(stage),
            actors: actors.clone(),
            forces: forces.clone(),
            scripts: SavedScripts::of(scripts),
            bullets: SavedBullets::of(bullets),
        }
    }

    /// `level` must have the outline of the one that it was saved in.
    pub fn restore(self, level: &Level) -> World {
        let mut level = level.in_room(self.room);
        if self.start != level.moved_start() {
            level = level.with_overrides(|overrides| overrides.player_start = self.start);
        }
        let options =
            Options::default().seed(self.seed).rank(self.rank).max_bullets(self.max_bullets);
        let options = Options { reports_lifecycle: self.reports_lifecycle, ..options };
        let mut problems = Problems::default();
        for SavedProblem { frame, source, kind } in self.problems {
            problems.report(&Env::new(&level, &options, frame), source, kind);
        }
        let mut actors = self.actors;
        for enemy in &mut actors.enemies.all {
            if let Some(pattern) = enemy.pattern_of_phase(&level) {
                enemy.motion.relink(&level.program().patterns[pattern].motion);
            }
        }
        let mut world = World {
            options,
            frame: self.frame,
            stage: self.stage.restore(&level),
            bullets: self.bullets.restore(level.program()),
            actors,
            forces: self.forces,
            scripts: self.scripts.restore(),
            ledger: self.ledger,
            journey: self.journey,
            problems,
            totals: self.totals,
            scratch: Scratch::default(),
            level,
        };
        relink_handles(&mut world);
        world
    }
}

/// Gives each handle the key that its bullet has now, unless that is gone.
fn relink_handles(world: &mut World) {
    let pools = &world.bullets.pools;
    let handles = pools.rows().map(|at| pools.handle(at));
    let keys: BTreeMap<Id, u32> = handles.map(|handle| (handle.id, handle.key)).collect();
    for handle in world.bullet_handles_mut() {
        if handle.key != BulletHandle::DISOWNED
            && let Some(&key) = keys.get(&handle.id)
        {
            handle.key = key;
        }
    }
}
