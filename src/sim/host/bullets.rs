//! Bombs, shields and signals.

use super::{length_from, point_from};
use crate::collision::{Capsule, reflect};
use crate::math::{Vec2, heading_deg};
use crate::pattern::SourceRef;
use crate::sim::pool::Flag;
use crate::sim::{Id, Team, World};

impl World {
    /// Removes a team's bullets that touch this circle, and returns how many there were. They set
    /// off no children. An infinite radius clears them all.
    pub fn clear_bullets(&mut self, team: Team, centre: [f32; 2], radius: f32) -> usize {
        let (Some(centre), true) = (point_from(centre), radius >= 0.0) else {
            return 0;
        };
        let pool = &mut self.pools[team as usize];
        let rays = &self.rays;
        for row in 0..pool.len() {
            let is_near =
                |point: Vec2| point.distance(centre) <= radius + length_from(pool.radii[row]);
            let ray = pool.details[row]
                .flags
                .has(Flag::Laser)
                .then(|| rays.get(pool.details[row].id))
                .flatten();
            let mut segments = ray.into_iter().flat_map(|ray| ray.segments());
            if is_near(pool.positions[row])
                || segments
                    .any(|ends| is_near(Capsule { ends, radius: 0.0 }.nearest(centre).centre))
            {
                pool.doom(row);
            }
        }
        pool.remove_doomed()
    }

    /// Bounces a bullet off a mirror with this normal, and puts it on `team`. One that changes
    /// teams keeps its id and its path, and loses its steps and children. Returns `false` if the
    /// bullet is gone or the normal has no direction.
    pub fn reflect_bullet(&mut self, bullet: Id, normal: [f32; 2], team: Team) -> bool {
        let (Some((own_team, row)), Some(normal)) =
            (self.find_bullet(bullet), Vec2::from(normal).try_normalize())
        else {
            return false;
        };
        let pool = &mut self.pools[own_team as usize];
        pool.velocities[row] = reflect(pool.velocities[row], normal);
        pool.details[row].heading_deg = heading_deg(pool.velocities[row]);
        if let Some(flight) = pool.flight_mut(row) {
            flight.mirror(normal);
        }
        if team != own_team {
            let mut turncoat = pool.take(row);
            turncoat.detail.flags.set(Flag::Grazed, false);
            let pool = &mut self.pools[team as usize];
            pool.spawn(turncoat);
            self.rays
                .0
                .iter_mut()
                .filter(|ray| ray.owner.id == bullet)
                .for_each(|ray| ray.owner = pool.owner(team, pool.len() - 1));
        }
        true
    }

    /// As a Signal step does: on the next step, each bullet with this tag runs the routine of this
    /// name in its own pattern. Returns how many will.
    pub fn signal(&mut self, tag: &str, routine: &str) -> usize {
        let level = self.level.clone();
        let frame = self.frame.saturating_add(1);
        let program = &level.0.program;
        self.signal_bullets(program, tag, frame, |emitter| {
            let routines = &program.patterns[program.emitters[emitter].pattern].routines;
            let &(_, index) = routines.iter().find(|(name, _)| name == routine)?;
            Some((SourceRef::Emitter(emitter), index))
        })
    }

    pub(super) fn remove_bullet(&mut self, id: Id) -> bool {
        self.find_bullet(id).map(|(team, row)| self.pools[team as usize].take(row)).is_some()
    }

    /// A search, since a table of ids would slow every birth and death for the sake of a rare call.
    fn find_bullet(&self, id: Id) -> Option<(Team, usize)> {
        Team::ALL.into_iter().find_map(|team| {
            Some((
                team,
                self.pools[team as usize].details.iter().position(|detail| detail.id == id)?,
            ))
        })
    }
}
