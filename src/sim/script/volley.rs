//! Firing one volley: aim, lay out, give birth.

use smallvec::SmallVec;

use super::runner::Gun;
use super::shooter::Shooter;
use super::spread::{Launch, Spread};
use super::{Runner, Runners, Script};
use crate::math::{Vec2, direction, shorter_turn_deg, vec2, within_turn_deg};
use crate::pattern::{Aim, AimLock, Emitter, Layout, PaletteAxis, SourceRef};
use crate::sim::event::ProblemKind;
use crate::sim::flight::Flight;
use crate::sim::laser::{Form, Ray};
use crate::sim::pool::{Detail, Flag, Flags, NEVER, Newborn};
use crate::sim::{Event, Id};
use crate::value::{Last, Pose, Scope, SpawnContext};

impl Script<'_> {
    pub(super) fn fire(
        &mut self,
        emitter: usize,
        shooter: &Shooter,
        gun: &mut Gun,
        scope: Scope<'_>,
    ) {
        let spec = &self.scene.program.emitters[emitter].spec;
        let author = SourceRef::Emitter(emitter);
        let mut scope = scope.branch(gun.volleys.into());
        scope.spawn_context = SpawnContext {
            volley: gun.volleys,
            parent_index: scope.spawn_context.index,
            index: 0,
            count: 0,
            ..scope.spawn_context
        };
        gun.volleys = gun.volleys.saturating_add(1);
        scope.last = gun.last;
        if !spec.arguments.is_empty() {
            scope.spawn_context.arguments = scope.arguments(&spec.arguments);
        }
        let is_wanted = !spec.muted
            && spec
                .timing
                .condition
                .as_ref()
                .is_none_or(|condition| scope.number(condition) != 0.0);
        if is_wanted {
            let aimed = self.aim(spec, shooter, gun, &mut scope);
            let count = self.lay_out(emitter, shooter, &aimed, &mut gun.last, scope);
            gun.last.heading_deg = Some(within_turn_deg(aimed.heading_deg));
            if count > 0 {
                self.world.events.push(Event::Fired {
                    by: shooter.owner.id,
                    position: aimed.position.into(),
                    count,
                });
                self.scene.program.emitters[emitter]
                    .cue
                    .into_iter()
                    .for_each(|cue| self.send_cue(cue, shooter));
                self.fired.iter_mut().for_each(|fired| fired.push(emitter as u32));
            }
        }
        gun.spin_deg = (gun.spin_deg + scope.number(&spec.spin)) % 360.0;
        self.world.report_fault(self.frame_context, author);
    }

    fn aim(
        &self,
        spec: &Emitter,
        shooter: &Shooter,
        gun: &mut Gun,
        scope: &mut Scope<'_>,
    ) -> Launch {
        let centre = shooter.pose.position;
        let frame = self.world.frame;
        let muzzle = centre + Vec2::from(spec.muzzle) * vec2(shooter.handedness, 1.0);
        let wanted_deg =
            self.aim_deg(&spec.aim, shooter, muzzle, scope, |scope| scope.number(&spec.speed));
        let aim_deg = match (gun.aim, &spec.max_turn) {
            (Some((last_deg, _)), _) if gun.is_locked && spec.lock != AimLock::Never => last_deg,
            (Some((last_deg, then)), Some(rate)) => {
                let most_deg = scope.number(rate) * (frame - then) as f32;
                (last_deg + shorter_turn_deg(last_deg, wanted_deg).clamp(-most_deg, most_deg))
                    % 360.0
            }
            _ => wanted_deg,
        };
        if spec.lock != AimLock::Never || spec.max_turn.is_some() {
            gun.aim = Some((aim_deg, frame));
            gun.is_locked = true;
        }
        // A mirror's axis runs through the centre, so that the twin of an aimed gun is aimed too.
        let is_aimed_off_centre = muzzle != centre
            && matches!(spec.aim, Aim::Player | Aim::Ahead)
            && spec.layouts.contains(&Layout::Mirror);
        let parallax_deg = if is_aimed_off_centre {
            self.aim_deg(&spec.aim, shooter, centre, scope, |scope| scope.number(&spec.speed))
                - wanted_deg
        } else {
            0.0
        };
        Launch {
            position: muzzle,
            heading_deg: aim_deg + (scope.number(&spec.offset) + gun.spin_deg) * shooter.handedness,
            extra_speed: 0.0,
            speed_scale: 1.0,
            handedness: shooter.handedness,
            axis: (centre, aim_deg + parallax_deg),
        }
    }

    /// Returns how many bullets there was room for.
    fn lay_out(
        &mut self,
        emitter: usize,
        shooter: &Shooter,
        aimed: &Launch,
        last: &mut Last,
        mut scope: Scope<'_>,
    ) -> u32 {
        let compiled = &self.scene.program.emitters[emitter];
        let spreads: SmallVec<[Spread<'_>; 16]> =
            compiled.spec.layouts.iter().map(|layout| Spread::new(layout, &mut scope)).collect();
        let wanted =
            spreads.iter().fold(1u64, |count, spread| count.saturating_mul(spread.count.into()));
        let count = self.room_for(emitter, wanted);
        scope.spawn_context.count = u32::try_from(wanted).unwrap_or(u32::MAX);
        // The layouts are the digits of a counter, the last changing fastest.
        let mut digits: SmallVec<[u32; 16]> = spreads.iter().map(|_| 0).collect();
        for index in 0..count {
            scope.spawn_context.index = index;
            let mut launch = *aimed;
            let mut dice = scope.spawn_context.random.branch(u64::MAX);
            for (spread, &digit) in spreads.iter().zip(&digits) {
                // Bullets that share their first digits share those layouts' random numbers.
                dice = dice.branch(digit.into());
                spread.apply(digit, &mut launch, dice, &scope);
            }
            last.speed =
                Some(self.give_birth(emitter, shooter, &launch, scope.branch(index.into())));
            for (digit, spread) in digits.iter_mut().zip(&spreads).rev() {
                *digit = (*digit + 1) % spread.count;
                if *digit != 0 {
                    break;
                }
            }
        }
        count
    }

    /// Counts and reports the shots that there is no room for.
    fn room_for(&mut self, emitter: usize, wanted: u64) -> u32 {
        let world = &*self.world;
        let author = SourceRef::Emitter(emitter);
        let flights: usize = world.pools.iter().map(|pool| pool.flight_count()).sum();
        let rooms = [
            (
                world.options.max_bullets.saturating_sub(world.bullet_count()),
                ProblemKind::TooManyBullets,
            ),
            (
                if self.scene.program.emitters[emitter].is_scripted() {
                    Runners::LIMIT.saturating_sub(flights)
                } else {
                    usize::MAX
                },
                ProblemKind::TooManyPrograms,
            ),
        ];
        let is_laser = self.scene.program.emitters[emitter].spec.bullet.is_laser();
        let laser_room = is_laser
            .then(|| (Ray::LIMIT.saturating_sub(world.rays.0.len()), ProblemKind::TooManyLasers));
        let mut count = wanted;
        for (room, problem) in rooms.into_iter().chain(laser_room) {
            if count > room as u64 {
                count = room as u64;
                self.world.report(author, problem);
            }
        }
        let count = if self.spend(count, author) { count } else { 0 };
        self.world.totals.dropped = self.world.totals.dropped.saturating_add(wanted - count);
        count as u32
    }

    /// Returns the emitter's speed for this bullet.
    fn give_birth(
        &mut self,
        emitter: usize,
        shooter: &Shooter,
        launch: &Launch,
        mut scope: Scope<'_>,
    ) -> f32 {
        let program = &self.scene.program;
        let frame = self.world.frame;
        let compiled = &program.emitters[emitter];
        let bullet = &program.emitters[emitter].spec.bullet;
        scope.pose =
            Pose { position: launch.position, heading_deg: launch.heading_deg, ..scope.pose };
        let own_speed = scope.number(&compiled.spec.speed);
        let speed = launch.scaled(own_speed + launch.extra_speed);
        let SpawnContext { volley, index, count, .. } = scope.spawn_context;
        let mut flags = Flags::default();
        let painted = bullet.palette.as_ref().and_then(|palette| {
            flags.set(Flag::ColouredByAge, palette.by == PaletteAxis::Age);
            palette.colour_at(if palette.by == PaletteAxis::Volley { volley } else { index }, count)
        });
        let needs_state = compiled.is_scripted()
            || bullet.is_laser()
            || bullet.attached
            || flags.has(Flag::ColouredByAge);
        let flight = Flight::of_bullet(bullet, launch, speed, needs_state, &mut scope);
        let spawn_context = flight.as_ref().map(|flight| flight.spawn_context);
        let mut newborn = Newborn {
            position: launch.position + flight.as_ref().map_or(Vec2::ZERO, Flight::figure_offset),
            velocity: direction(launch.heading_deg) * speed,
            radius: scope.number(&bullet.radius),
            expiry: bullet
                .lifetime
                .as_ref()
                .map_or(NEVER, |frames| frame.saturating_add(scope.count(frames))),
            detail: Detail {
                id: Id(self.world.next_id),
                emitter: emitter as u32,
                source: scope.spawn_context.source,
                size: scope.number(&bullet.size),
                heading_deg: launch.heading_deg,
                damage: scope.number(&bullet.damage),
                colour: painted.unwrap_or(bullet.colour),
                flags,
            },
            flight,
        };
        let laser = Form::new(bullet, launch.handedness, self.spare_ribbons, &mut scope);
        if let Some((_, frames)) = laser {
            newborn.expiry =
                frames.map_or(NEVER, |frames| frame.saturating_add(frames)).min(newborn.expiry);
            newborn.detail.flags.set(Flag::Laser, true);
        }
        self.world.next_id += 1;
        let pool = &mut self.world.pools[shooter.team as usize];
        pool.spawn(newborn);
        if let Some(spawn_context) = spawn_context {
            let owner = pool.owner(shooter.team, pool.len() - 1);
            self.world.rays.0.extend(laser.map(|(form, _)| Ray::new(owner, form)));
            self.world.familiars.extend(bullet.attached.then_some((owner, shooter.owner)));
            if let Some(address) = compiled.steps {
                self.world.start(Runner::new(
                    owner,
                    SourceRef::Emitter(emitter),
                    address,
                    spawn_context,
                    frame,
                ));
            }
            self.world.start_emitters(program, &compiled.children, owner, spawn_context, frame);
        }
        own_speed
    }
}
