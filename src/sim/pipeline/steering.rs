//! Works out this frame's move of everything that has a flight.

use smallvec::SmallVec;

use super::Frame;
use crate::collision::tiles::Rebound;
use crate::collision::{Detection, Leg};
use crate::math::Vec2;
use crate::pattern::Author;
use crate::sim::Team;
use crate::sim::event::ProblemKind;

impl Frame<'_> {
    /// An enemy moves by its path and by its pattern's own moves. Those on the ground slide along
    /// walls, and any may leave the field.
    pub(super) fn move_enemies(&mut self) {
        let slide = Rebound {
            detection: Detection::Swept,
            restitution: 0.0,
            bounces: u32::MAX,
            is_confined: false,
        };
        let (player, scroll) = (self.world.player.centre(), self.world.progress.scroll);
        for row in 0..self.world.enemies.len() {
            let enemy = &mut self.world.enemies[row];
            let ((placed, kind), route) =
                (self.scene.placement(enemy.entity), &self.scene.cast.roles[enemy.entity].route);
            let carried = if placed.rides_along(kind) { scroll } else { Vec2::ZERO };
            let along_route = route.at((enemy.age + 1) as f32 * placed.speed)
                - route.at(enemy.age as f32 * placed.speed);
            let from = enemy.circle.centre + carried;
            let velocity = enemy.flight.next_move(from, self.ambient, || player) + along_route;
            // One that stands still may stand in a wall, as a turret does.
            enemy.circle.centre = match kind.ground && velocity != Vec2::ZERO {
                true => {
                    self.scene
                        .terrain
                        .travel(
                            Leg::whole_frame(from, enemy.circle.radius, velocity),
                            slide,
                            |_| {},
                        )
                        .0
                }
                false => from + velocity,
            };
            enemy.last_move = enemy.circle.centre - from + (carried - scroll);
            enemy.flight.home += carried + along_route;
            (enemy.age, enemy.phase_age) =
                (enemy.age.saturating_add(1).min(u32::MAX - 1), enemy.phase_age.saturating_add(1));
            if let Some(pattern) = enemy.pattern {
                self.world.report_fault(self.ambient, Author::Pattern(pattern));
            }
        }
    }

    pub(super) fn steer_bullets(&mut self) {
        let mut faults = SmallVec::<[(u32, &'static str); 4]>::new();
        for team in Team::ALL {
            let mut pool = std::mem::take(&mut self.world.pools[team as usize]);
            let world = &*self.world;
            pool.steer(|flight, position, detail| {
                let velocity =
                    flight.next_move(position, self.ambient, || world.target(team, position).0);
                let fault = self.ambient.fault.take().map(|field| (detail.emitter, field));
                if let Some(fault) = fault.filter(|fault| !faults.contains(fault)) {
                    faults.push(fault);
                }
                velocity
            });
            self.world.pools[team as usize] = pool;
        }
        faults.sort_unstable();
        faults.into_iter().for_each(|(emitter, field)| {
            self.world.report(Author::Emitter(emitter as usize), ProblemKind::NotFinite(field))
        });
        self.carry_familiars();
    }

    /// Adds each parent's move to its familiars', and dooms those whose parent is gone.
    fn carry_familiars(&mut self) {
        let mut familiars = std::mem::take(&mut self.world.familiars);
        familiars.retain(|&(familiar, parent)| {
            let carried = self.world.last_move_of(parent);
            let Some((pool, key)) =
                familiar.flight.map(|(team, key)| (&mut self.world.pools[team as usize], key))
            else {
                return false;
            };
            match (pool.row_of(key, familiar.id), carried) {
                (Some(row), Some(carried)) => pool.velocities[row] += carried,
                (Some(row), None) => _ = pool.doom(row),
                (None, _) => return false,
            }
            true
        });
        self.world.familiars = familiars;
    }
}
