use std::sync::Arc;

use super::actors::{Body, Enemy};
use super::event::ProblemKind;
use super::forces::{ActiveField, FieldOwner};
use super::host::Guests;
use super::laser::{Ray, Rays};
use super::pickups::{Flying, Pickup};
use super::pipeline::Scratch;
use super::player::Player;
use super::pool::Pool;
use super::progress::Progress;
use super::script::{Afterburst, Owner, Runner, Runners};
use super::{Event, Id, Input, Inspection, Options, Problem, Team};
use crate::level::{Level, Scene};
use crate::map::{self, Entity};
use crate::math::{RandomStream, StateHash, Vec2};
use crate::pattern::{Program, SourceRef};
use crate::value::{FrameContext, SpawnContext};

/// A level being played.
///
/// The same level, options and inputs give the same state on every platform. A clone is a
/// snapshot: assign it back to rewind, or to roll back.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) level: Level,
    pub(crate) options: Options,
    pub(super) frame: u32,
    pub(super) next_id: u64,
    pub(super) player: Player,
    pub(super) progress: Progress,
    /// In order of id.
    pub(super) enemies: Vec<Enemy>,
    pub(super) bodies: Vec<Body>,
    pub(super) pickups: Vec<Pickup>,
    /// One for each team.
    pub(super) pools: [Pool; 2],
    pub(super) runners: Runners,
    pub(super) afterbursts: Vec<Afterburst>,
    /// Each attached bullet and its parent, in order of birth, so that parents come first.
    pub(super) familiars: Vec<(Owner, Owner)>,
    pub(super) rays: Rays,
    pub(super) casters: Vec<FieldOwner>,
    /// The fields that were on in the last step.
    pub(super) zones: Vec<ActiveField>,
    /// In the order of the program's.
    pub(super) parameters: Arc<[f32]>,
    pub(super) guests: Guests,
    /// Damage that the game has dealt to enemies, which the next step takes.
    pub(super) blows: Vec<(Id, f32)>,
    pub(super) score: u64,
    pub(super) power: u32,
    pub(crate) totals: Totals,
    pub(super) events: Vec<Event>,
    problems: Vec<Problem>,
    pub(super) scratch: Scratch,
}

/// Counts over the whole run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub hits: u64,
    pub grazes: u64,
    pub dropped: u64,
    pub peak_bullets: usize,
    /// The sum of the live bullets over all frames.
    pub bullet_frames: u64,
    pub pair_tests: u64,
}

impl World {
    /// Frame 0 of the level, with the default options.
    pub fn new(level: &Level) -> Self {
        Self::with_options(level, Options::default())
    }

    /// Frame 0 of the level.
    pub fn with_options(level: &Level, options: Options) -> Self {
        let scene = &*level.0;
        let mut world = Self {
            level: level.clone(),
            options,
            frame: 0,
            next_id: scene.spawn_table.id_count,
            player: Player::new(scene.map.player.position.into()),
            progress: Progress::new(scene),
            enemies: Vec::new(),
            bodies: Vec::new(),
            pickups: Vec::new(),
            pools: Default::default(),
            runners: Runners::default(),
            afterbursts: Vec::new(),
            familiars: Vec::new(),
            rays: Rays::default(),
            casters: Vec::new(),
            zones: Vec::new(),
            parameters: scene.program.parameters.iter().map(|parameter| parameter.value).collect(),
            guests: Guests::default(),
            blows: Vec::new(),
            score: 0,
            power: 0,
            totals: Totals::default(),
            events: Vec::new(),
            problems: Vec::new(),
            scratch: Scratch::default(),
        };
        for (entity, spawn_info) in scene.map.entities.iter().zip(&scene.spawn_table.spawns) {
            let id = Id(spawn_info.first_id);
            match *entity {
                Entity::Body(ref body) => world.bodies.push(Body::new(id, body)),
                Entity::Pickup(map::Pickup { position, kind, amount, .. }) => {
                    world.pickups.push(Pickup {
                        id,
                        position,
                        kind,
                        amount,
                        flying: Flying::No,
                        last_move: Vec2::ZERO,
                    })
                }
                Entity::Enemy(_) | Entity::Marker(_) | Entity::Region(_) => {}
            }
        }
        world.cue_enemies(scene);
        world
    }

    pub(super) fn first_spawn_context(&self, id: Id, random: RandomStream) -> SpawnContext {
        SpawnContext {
            random,
            source: id.0 as u32,
            start_frame: self.frame,
            birth_frame: self.frame,
            ..SpawnContext::default()
        }
    }

    /// Its familiars go with it, or every new start would add another set.
    pub(super) fn stop_pattern(&mut self, owner: Owner) {
        self.runners.stop_all_of(owner.id);
        self.casters.retain(|caster| caster.id != owner.id);
        self.familiars
            .iter_mut()
            .filter(|(_, parent)| *parent == owner)
            .for_each(|(_, parent)| parent.id = Id::NOBODY);
    }

    /// The pattern's frame 1 will be the world's next frame.
    pub(super) fn run_pattern(
        &mut self,
        program: &Program,
        id: Id,
        pattern: usize,
        spawn_context: SpawnContext,
    ) {
        let owner = Owner::actor(id);
        let first_frame = self.frame.saturating_add(1);
        self.casters.extend((!program.patterns[pattern].fields.is_empty()).then_some(FieldOwner {
            id,
            pattern,
            spawn_context,
        }));
        if let Some(address) = program.patterns[pattern].steps {
            let spawn_context =
                SpawnContext { random: spawn_context.random.branch(u64::MAX), ..spawn_context };
            self.start(Runner::new(
                owner,
                SourceRef::Pattern(pattern),
                address,
                spawn_context,
                first_frame,
            ));
        }
        self.start_emitters(
            program,
            &program.patterns[pattern].roots,
            owner,
            spawn_context,
            first_frame,
        );
    }

    /// Plays one frame, a sixtieth of a second.
    pub fn step(&mut self, input: Input) {
        self.run_pipeline(input, None);
    }

    /// Plays one frame, and keeps what the pipeline used on the way.
    pub(crate) fn step_inspected(&mut self, input: Input, inspection: &mut Inspection) {
        self.run_pipeline(input, Some(inspection));
    }

    /// The number of steps so far.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// What happened during the last step, in the order that it did.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the player has reached an exit, or the stage has ended.
    pub fn is_finished(&self) -> bool {
        self.progress.is_finished
    }

    /// The sum of the power pickups that have been collected.
    pub fn power(&self) -> u32 {
        self.power
    }

    /// The sum of the scores of destroyed enemies and collected pickups.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// What has gone wrong in the patterns so far, once for each emitter and cause.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// A fingerprint of the game's state, for checking that two runs agree. Replay files hold these,
    /// so later versions keep to them.
    pub fn state_hash(&self) -> u64 {
        let members = [self.player.hash(), self.progress.hash()]
            .into_iter()
            .chain(self.pickups.iter().map(Pickup::hash))
            .chain(self.enemies.iter().map(Enemy::hash))
            .chain(self.bodies.iter().map(Body::hash))
            .chain(
                self.pools
                    .iter()
                    .map(|pool| StateHash::default().unordered(pool.hashes()))
                    .zip(0u32..)
                    .map(|(hash, team)| hash.word(team)),
            )
            .chain(
                self.blows
                    .iter()
                    .map(|&(enemy, damage)| StateHash::default().word(enemy.0).float(damage)),
            )
            .chain(self.runners.hashes())
            .chain(self.live_rays().map(|(ray, ..)| ray.hash()))
            .chain(self.casters.iter().map(FieldOwner::hash))
            .chain(self.guests.hashes())
            .chain(self.afterbursts.iter().map(Afterburst::hash))
            .chain(self.parameters.iter().map(|&value| StateHash::default().float(value)));
        let counters = [
            self.frame.into(),
            self.next_id,
            self.score,
            self.power.into(),
            self.totals.hits,
            self.totals.grazes,
        ];
        counters
            .into_iter()
            .fold(StateHash::default().float(self.options.rank), StateHash::word)
            .unordered(members)
            .0
    }

    pub(crate) fn stage(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn player_state(&self) -> &Player {
        &self.player
    }

    pub(crate) fn enemy_states(&self) -> &[Enemy] {
        &self.enemies
    }

    pub(crate) fn body_states(&self) -> &[Body] {
        &self.bodies
    }

    pub(crate) fn field_owners(&self) -> &[FieldOwner] {
        &self.casters
    }

    pub(crate) fn active_fields(&self) -> &[ActiveField] {
        &self.zones
    }

    pub(crate) fn next_id(&self) -> u64 {
        self.next_id
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.level.0
    }

    /// Roughly the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.pools.iter().map(Pool::bytes).sum::<usize>()
            + self.runners.bytes()
            + self.rays.0.iter().map(Ray::bytes).sum::<usize>()
            + size_of_val(self.enemies.as_slice())
            + size_of_val(self.bodies.as_slice())
            + size_of_val(self.pickups.as_slice())
    }

    pub(super) fn frame_context(&self, is_focused: bool) -> FrameContext {
        let Options { rank, fixed_random, .. } = self.options;
        FrameContext {
            frame: self.frame,
            rank,
            fixed_random,
            is_focused,
            power: self.power as f32,
            origin: self.progress.field.min,
            parameters: self.parameters.clone(),
            overrides: self.level.0.spawn_table.overrides.clone(),
            fault: None.into(),
        }
    }

    /// The position and last move of what a shooter of this team aims at. With nothing to aim at, a
    /// point far ahead.
    #[inline]
    pub(super) fn target(&self, team: Team, from: Vec2) -> (Vec2, Vec2) {
        let has_one_choice = team == Team::Enemy
            && self.scene().has_player
            && self.guests.all.is_empty()
            && self.guests.target.is_none();
        if has_one_choice {
            (self.player.centre(), self.player.last_move)
        } else {
            self.nearest_target(team, from)
        }
    }

    fn nearest_target(&self, team: Team, from: Vec2) -> (Vec2, Vec2) {
        let distance = |(position, _): &(Vec2, Vec2)| position.distance_squared(from);
        let by_distance = |a: &(Vec2, Vec2), b: &(Vec2, Vec2)| distance(a).total_cmp(&distance(b));
        let (nearest, ahead) = match team {
            Team::Enemy => {
                let player =
                    self.scene().has_player.then(|| (self.player.centre(), self.player.last_move));
                let players = player.into_iter().chain(self.guests.targets(Team::Player));
                (self.guests.target.or_else(|| players.min_by(by_distance)), Vec2::Y)
            }
            Team::Player => {
                let enemies =
                    self.enemies.iter().map(|enemy| (enemy.circle.centre, enemy.last_move));
                (enemies.chain(self.guests.targets(Team::Enemy)).min_by(by_distance), Vec2::NEG_Y)
            }
        };
        nearest.unwrap_or((from + ahead * 1e4, Vec2::ZERO))
    }

    pub(super) fn report(&mut self, author: SourceRef, kind: ProblemKind) {
        if !self.problems.iter().any(|known| (known.author, known.kind) == (author, kind)) {
            let message = format!(
                "{} {}",
                self.scene().program.title_of(author),
                kind.predicate(self.options.max_bullets)
            );
            self.problems.push(Problem { author, frame: self.frame, kind, message });
        }
    }

    /// Blames `author` if an expression has failed since the last call.
    #[inline]
    pub(super) fn report_fault(&mut self, frame_context: &FrameContext, author: SourceRef) {
        if let Some(field) = frame_context.fault.take() {
            self.report(author, ProblemKind::NotFinite(field));
        }
    }
}
