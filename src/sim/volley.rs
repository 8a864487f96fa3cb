//! Firing one volley: aim, lay out, give birth.

use smallvec::SmallVec;

use super::event::ProblemKind;
use super::flight::Flight;
use super::pool::{Detail, Flags, NEVER, Newborn};
use super::runner::Runner;
use super::spread::{Launch, Spread};
use super::{Event, Id, Team, World};
use crate::file::Scene;
use crate::math::{Vec2, direction, heading_deg, vec2};
use crate::pattern::{Aim, Emitter};
use crate::value::Scope;

/// Whoever runs a pattern, as it stood at the end of the last frame.
#[derive(Clone, Copy, Debug)]
pub struct Shooter {
    team: Team,
    position: Vec2,
    /// -1 for a hero who faces left, whose weapon is mirrored.
    handedness: f32,
}

impl World {
    /// `None` once the owner is gone.
    pub(super) fn shooter(&self, owner: Id) -> Option<Shooter> {
        if owner == Id::PLAYER {
            return Some(Shooter {
                team: Team::Player,
                position: self.player.centre(),
                handedness: self.player.facing,
            });
        }
        let enemy =
            &self.enemies[self.enemies.binary_search_by_key(&owner, |enemy| enemy.id).ok()?];
        Some(Shooter { team: Team::Enemy, position: enemy.circle.centre, handedness: 1.0 })
    }

    /// The position and velocity of the nearest opponent.
    fn target(&self, team: Team, from: Vec2) -> Option<(Vec2, Vec2)> {
        match team {
            Team::Enemy => Some((self.player.centre(), self.player.last_move)),
            Team::Player => {
                let centres = self.enemies.iter().map(|enemy| enemy.circle.centre);
                let nearest = centres
                    .min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)));
                nearest.map(|centre| (centre, Vec2::ZERO))
            }
        }
    }

    fn aim_deg(&self, spec: &Emitter, shooter: &Shooter, muzzle: Vec2, scope: &mut Scope) -> f32 {
        match (&spec.aim, self.target(shooter.team, muzzle)) {
            (Aim::Fixed(angle), _) if shooter.handedness < 0.0 => 180.0 - scope.number(angle),
            (Aim::Fixed(angle), _) => scope.number(angle),
            (Aim::Player, Some((position, _))) => heading_deg(position - muzzle),
            (Aim::Ahead, Some((position, velocity))) => {
                heading_deg(intercept(position - muzzle, velocity, scope.number(&spec.speed)))
            }
            // Only the player's weapon can be without a target.
            (_, None) => 270.0,
        }
    }

    pub(super) fn fire(
        &mut self,
        scene: &Scene,
        emitter: usize,
        shooter: &Shooter,
        runner: &mut Runner,
    ) {
        let spec = &scene.program.emitters[emitter].spec;
        let mut scope =
            Scope { random: runner.scope.random.branch(runner.volley.into()), ..runner.scope };
        let muzzle = shooter.position + Vec2::from(spec.muzzle) * vec2(shooter.handedness, 1.0);
        let aim_deg = self.aim_deg(spec, shooter, muzzle, &mut scope);
        let aimed = Launch {
            position: muzzle,
            heading_deg: aim_deg
                + (scope.number(&spec.offset) + runner.spin_deg) * shooter.handedness,
            extra_speed: 0.0,
            speed_scale: 1.0,
            handedness: shooter.handedness,
        };
        runner.spin_deg = (runner.spin_deg + scope.number(&spec.spin)) % 360.0;
        runner.volley += 1;

        let spreads: SmallVec<[Spread; 16]> =
            spec.layouts.iter().map(|layout| Spread::new(layout, &mut scope)).collect();
        let wanted =
            spreads.iter().fold(1u64, |count, spread| count.saturating_mul(spread.count.into()));
        let count = wanted.min(self.options.max_bullets.saturating_sub(self.bullet_count()) as u64);
        // The layouts are the digits of a counter, the last changing fastest.
        let mut digits: SmallVec<[u32; 16]> = spreads.iter().map(|_| 0).collect();
        for index in 0..count {
            let mut launch = aimed;
            spreads
                .iter()
                .zip(&digits)
                .for_each(|(spread, &digit)| spread.apply(digit, &mut launch));
            let bullet = self.newborn(
                spec,
                emitter,
                &launch,
                Scope { random: scope.random.branch(index), ..scope },
            );
            self.pools[shooter.team as usize].spawn(bullet);
            for (digit, spread) in digits.iter_mut().zip(&spreads).rev() {
                *digit = (*digit + 1) % spread.count;
                if *digit != 0 {
                    break;
                }
            }
        }

        if count > 0 {
            self.events.push(Event::Fired {
                by: runner.owner,
                position: muzzle.into(),
                count: count as u32,
            });
        }
        if count < wanted {
            self.totals.dropped = self.totals.dropped.saturating_add(wanted - count);
            let limit = self.options.max_bullets;
            self.report(emitter, ProblemKind::DroppedShots, || {
                format!("had shots dropped: the limit of {limit} live bullets was reached")
            });
        }
    }

    fn newborn(
        &mut self,
        spec: &Emitter,
        emitter: usize,
        launch: &Launch,
        mut scope: Scope,
    ) -> Newborn {
        let bullet = &spec.bullet;
        let speed = launch.scaled(scope.number(&spec.speed) + launch.extra_speed);
        let flight = Flight::new(bullet, launch, speed, &mut scope);
        self.next_id += 1;
        Newborn {
            position: launch.position + flight.as_ref().map_or(Vec2::ZERO, Flight::figure_offset),
            velocity: direction(launch.heading_deg) * speed,
            radius: scope.number(&bullet.radius),
            expiry: bullet
                .lifetime
                .as_ref()
                .map_or(NEVER, |frames| self.frame.saturating_add(scope.count(frames))),
            detail: Detail {
                id: Id(self.next_id - 1),
                emitter: emitter as u32,
                size: scope.number(&bullet.size),
                heading_deg: launch.heading_deg,
                damage: scope.number(&bullet.damage),
                colour: bullet.colour,
                flags: Flags::default(),
            },
            flight,
        }
    }
}

/// Where a shot of this speed first meets a target that keeps its velocity, measured from the
/// muzzle. If it never can, where the target is now.
fn intercept(offset: Vec2, velocity: Vec2, speed: f32) -> Vec2 {
    let (position, motion) = (offset.as_dvec2(), velocity.as_dvec2());
    let a = motion.length_squared() - f64::from(speed) * f64::from(speed);
    let (half_b, c) = (position.dot(motion), position.length_squared());
    // This form of the smaller positive root holds even when the two speeds are equal.
    let frames = c / ((half_b * half_b - a * c).sqrt() - half_b);
    if frames > 0.0 && frames < 1e9 { offset + velocity * frames as f32 } else { offset }
}
