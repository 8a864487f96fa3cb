//! Whoever runs a program: the player, an enemy or a bullet.

use std::borrow::Cow;

use super::runner::Gun;
use super::{Owner, Runner, Script};
use crate::math::{StateHash, Vec2, heading_deg};
use crate::pattern::{Aim, Program, SourceRef, Trigger};
use crate::sim::event::ProblemKind;
use crate::sim::flight::Flight;
use crate::sim::{Id, Team, World};
use crate::value::{Pose, Scope, SpawnContext};

/// As it stood at the end of the last frame.
#[derive(Clone, Copy, Debug)]
pub struct Shooter {
    pub owner: Owner,
    pub team: Team,
    pub pose: Pose,
    /// 1, or -1 in a mirror and for a hero who faces left.
    pub handedness: f32,
}

/// A volley that its parent's end, or a wall, has set off.
#[derive(Clone, Debug)]
pub struct Afterburst {
    shooter: Shooter,
    emitter: usize,
    spawn_context: SpawnContext,
}

impl Afterburst {
    pub fn hash(&self) -> StateHash {
        StateHash::default()
            .word(self.shooter.owner.id.0)
            .vector(self.shooter.pose.position)
            .float(self.shooter.pose.heading_deg)
    }
}

impl World {
    pub(in crate::sim) fn enemy_row(&self, id: Id) -> Option<usize> {
        self.enemies.binary_search_by_key(&id, |enemy| enemy.id).ok()
    }

    pub(in crate::sim) fn has(&self, owner: Owner) -> bool {
        self.last_move_of(owner).is_some()
    }

    pub(in crate::sim) fn last_move_of(&self, owner: Owner) -> Option<Vec2> {
        match owner.flight {
            Some((team, key)) => Some(
                self.pools[team as usize].velocities
                    [self.pools[team as usize].row_of(key, owner.id)?],
            ),
            None if owner.id == Id::PLAYER => Some(self.player.last_move),
            None if let Some(visitor) = self.guests.get(owner.id) => Some(visitor.last_move),
            None => Some(self.enemies[self.enemy_row(owner.id)?].last_move),
        }
    }

    /// The player and guests have none.
    pub(super) fn flight_mut(&mut self, owner: Owner) -> Option<&mut Flight> {
        match owner.flight {
            Some((team, key)) => {
                let pool = &mut self.pools[team as usize];
                pool.flight_mut(pool.row_of(key, owner.id)?)
            }
            None => self.enemy_row(owner.id).map(|row| &mut self.enemies[row].flight),
        }
    }

    /// `None` once the owner is gone.
    pub(in crate::sim) fn shooter(&self, owner: Owner) -> Option<Shooter> {
        let (team, position, flight) = match owner.flight {
            Some((team, key)) => {
                let pool = &self.pools[team as usize];
                let row = pool.row_of(key, owner.id)?;
                (team, pool.positions[row], pool.flight(row))
            }
            None if owner.id == Id::PLAYER => (Team::Player, self.player.centre(), None),
            None if let Some(visitor) = self.guests.get(owner.id) => {
                (visitor.guest.team, visitor.guest.position, None)
            }
            None => self.enemy_row(owner.id).map(|row| {
                (
                    Team::Enemy,
                    self.enemies[row].circle.centre,
                    Some(Cow::Borrowed(&self.enemies[row].flight)),
                )
            })?,
        };
        let flight = flight.as_deref();
        let (heading_deg, speed, handedness) = match flight {
            Some(flight) => (flight.facing_deg(), flight.speed(), flight.handedness),
            None if let Some(visitor) = self.guests.get(owner.id) => {
                (if team == Team::Player { 270.0 } else { 90.0 }, visitor.last_move.length(), 1.0)
            }
            None => (270.0, self.player.last_move.length(), self.player.facing),
        };
        let target = self.target(team, position).0;
        Some(Shooter {
            owner,
            team,
            pose: Pose {
                position,
                heading_deg,
                speed,
                drift: flight.map_or(Vec2::ZERO, Flight::drift),
                target,
            },
            handedness,
        })
    }

    /// For the editor's handles: the first enemy or player that runs the emitter's pattern, or for
    /// a child the oldest of its parent's bullets that is in the field.
    pub(crate) fn pose_of_shooter(&self, emitter: usize) -> Option<Pose> {
        let scene = self.scene();
        let pattern = scene.program.emitters.get(emitter)?.pattern;
        let owner = match scene
            .program
            .emitters
            .iter()
            .position(|parent| parent.children.contains(&emitter))
        {
            Some(parent) => {
                let rows = Team::ALL
                    .into_iter()
                    .zip(&self.pools)
                    .flat_map(|(team, pool)| (0..pool.len()).map(move |row| (team, pool, row)));
                let parents = rows.filter(|(_, pool, row)| {
                    pool.details[*row].emitter as usize == parent
                        && self.progress.field.contains(pool.positions[*row])
                });
                parents
                    .map(|(team, pool, row)| pool.owner(team, row))
                    .min_by_key(|owner| owner.id)?
            }
            None if scene.pattern_index(&scene.map.player.weapon) == Some(pattern) => {
                Owner::actor(Id::PLAYER)
            }
            None => {
                Owner::actor(self.enemies.iter().find(|enemy| enemy.pattern == Some(pattern))?.id)
            }
        };
        Some(self.shooter(owner)?.pose)
    }

    /// Starts the emitters that run by their timing. Their frame 1 is `first_frame`.
    pub(in crate::sim) fn start_emitters(
        &mut self,
        program: &Program,
        emitters: &[usize],
        owner: Owner,
        spawn_context: SpawnContext,
        first_frame: u32,
    ) {
        for &index in emitters {
            let emitter = &program.emitters[index];
            if emitter.spec.timing.trigger == Trigger::Alive && !emitter.spec.muted {
                let spawn_context = SpawnContext {
                    random: spawn_context.random.branch(emitter.key.into()),
                    parent_index: spawn_context.index,
                    volley: 0,
                    ..spawn_context
                };
                self.start(Runner {
                    is_emitter: true,
                    ..Runner::new(
                        owner,
                        SourceRef::Emitter(index),
                        emitter.entry,
                        spawn_context,
                        first_frame,
                    )
                });
            }
        }
    }

    pub(in crate::sim) fn start(&mut self, runner: Runner) {
        let author = runner.author;
        if !self.runners.start(runner) {
            self.report(author, ProblemKind::TooManyPrograms);
        }
    }

    /// Queues a volley from each of these emitters that waits for `trigger`.
    pub(in crate::sim) fn set_off(
        &mut self,
        program: &Program,
        emitters: &[usize],
        trigger: Trigger,
        shooter: Shooter,
        spawn_context: SpawnContext,
    ) {
        for &emitter in emitters
            .iter()
            .filter(|&&emitter| program.emitters[emitter].spec.timing.trigger == trigger)
        {
            let random = spawn_context
                .random
                .branch(program.emitters[emitter].key.into())
                .branch(self.frame.into());
            if self.afterbursts.len() < super::Runners::LIMIT {
                self.afterbursts.push(Afterburst {
                    shooter,
                    emitter,
                    spawn_context: SpawnContext { random, ..spawn_context },
                });
            } else {
                self.report(SourceRef::Emitter(emitter), ProblemKind::TooManyPrograms);
            }
        }
    }

    /// Sets off a bullet's children. `adjust` may say where it was at the time.
    pub(in crate::sim) fn set_off_children(
        &mut self,
        program: &Program,
        team: Team,
        row: usize,
        trigger: Trigger,
        adjust: impl FnOnce(&mut Pose),
    ) {
        let pool = &self.pools[team as usize];
        let children = &program.emitters[pool.details[row].emitter as usize].children;
        if !children.is_empty()
            && let (Some(spawn_context), Some(mut shooter)) = (
                pool.flight(row).map(|flight| flight.spawn_context),
                self.shooter(pool.owner(team, row)),
            )
        {
            adjust(&mut shooter.pose);
            self.set_off(program, children, trigger, shooter, spawn_context);
        }
    }

    /// Starts a routine on each bullet with this tag, and returns on how many. `routine_of` is given
    /// the bullet's emitter.
    pub(in crate::sim) fn signal_bullets(
        &mut self,
        program: &Program,
        tag: &str,
        frame: u32,
        routine_of: impl Fn(usize) -> Option<(SourceRef, usize)>,
    ) -> usize {
        let before = self.runners.len();
        // The schedule puts them in order of id. Past the limit on programs, the pools' order decides.
        for team in Team::ALL {
            for row in 0..self.pools[team as usize].len() {
                let pool = &self.pools[team as usize];
                let emitter = pool.details[row].emitter as usize;
                if program.emitters[emitter].spec.bullet.tags.iter().any(|own| own == tag)
                    && let Some(own) = pool.flight(row).map(|flight| flight.spawn_context)
                    && let Some((author, routine)) = routine_of(emitter)
                {
                    let spawn_context =
                        SpawnContext { random: own.random.branch(!u64::from(frame)), ..own };
                    self.start(Runner::new(
                        pool.owner(team, row),
                        author,
                        program.routines[routine],
                        spawn_context,
                        frame,
                    ));
                }
            }
        }
        self.runners.len() - before
    }

    /// Takes the enemy's last hit point, and sets off the emitters that wait for that.
    pub(in crate::sim) fn end_enemy(&mut self, program: &Program, id: Id) {
        let (Some(row), Some(shooter)) = (self.enemy_row(id), self.shooter(Owner::actor(id)))
        else {
            return;
        };
        self.enemies[row].hit_points = 0.0;
        if let Some(pattern) = self.enemies[row].pattern.take() {
            self.set_off(
                program,
                &program.patterns[pattern].roots,
                Trigger::End,
                shooter,
                self.enemies[row].flight.spawn_context,
            );
        }
    }
}

impl Script<'_> {
    pub(super) fn end_expired_bullets(&mut self) {
        for team in Team::ALL {
            for at in 0..self.world.pools[team as usize].doom_expired(self.world.frame) {
                let row = self.world.pools[team as usize].doomed_row(at);
                self.world.set_off_children(&self.scene.program, team, row, Trigger::End, |_| {});
            }
            self.world.pools[team as usize].remove_doomed();
        }
    }

    pub(super) fn fire_afterbursts(&mut self) {
        let mut bursts = std::mem::take(&mut self.world.afterbursts);
        // The sort is stable, so one parent's children keep their order.
        if !bursts.is_sorted_by_key(|burst| burst.shooter.owner.id) {
            bursts.sort_by_key(|burst| burst.shooter.owner.id);
        }
        for Afterburst { shooter, emitter, spawn_context } in bursts.drain(..) {
            self.fire(
                emitter,
                &shooter,
                &mut Gun::default(),
                Scope::new(self.frame_context, spawn_context, shooter.pose),
            );
        }
        self.world.afterbursts = bursts;
    }

    /// The heading that `aim` means for a shot of this speed from `from`.
    pub(super) fn aim_deg(
        &self,
        aim: &Aim,
        shooter: &Shooter,
        from: Vec2,
        scope: &mut Scope<'_>,
        speed: impl FnOnce(&mut Scope<'_>) -> f32,
    ) -> f32 {
        let target = || self.world.target(shooter.team, from);
        match aim {
            Aim::Fixed(angle) if shooter.handedness < 0.0 => 180.0 - scope.number(angle),
            Aim::Fixed(angle) => scope.number(angle),
            Aim::Heading => shooter.pose.heading_deg,
            Aim::Sequence(step) if let Some(last_deg) = scope.last.heading_deg => {
                last_deg + scope.number(step) * shooter.handedness
            }
            Aim::Player | Aim::Sequence(_) => heading_deg(target().0 - from),
            Aim::Ahead => heading_deg(intercept(target().0 - from, target().1, speed(scope))),
        }
    }
}

/// Where a shot of this speed first meets a target that keeps its velocity, measured from the
/// muzzle. If it never can, where the target is now.
fn intercept(offset: Vec2, velocity: Vec2, speed: f32) -> Vec2 {
    let position = offset.as_dvec2();
    let motion = velocity.as_dvec2();
    let a = motion.length_squared() - f64::from(speed) * f64::from(speed);
    let half_b = position.dot(motion);
    let c = position.length_squared();
    // This form of the smaller positive root holds even when the two speeds are equal.
    let frames = c / ((half_b * half_b - a * c).sqrt() - half_b);
    if frames > 0.0 && frames < 1e9 { offset + velocity * frames as f32 } else { offset }
}
