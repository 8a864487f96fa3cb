//! Works out this frame's move of everything that has a flight.

use smallvec::SmallVec;

use super::{CULL_MARGIN_PX, Frame};
use crate::collision::tiles::Rebound;
use crate::collision::{Detection, Sweep};
use crate::math::Vec2;
use crate::pattern::{AtEdge, SourceRef};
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
        let player = self.world.player.centre();
        let scroll = self.world.progress.scroll;
        for row in 0..self.world.enemies.len() {
            let enemy = &mut self.world.enemies[row];
            let (placed, kind) = self.scene.placement(enemy.entity);
            let route = &self.scene.spawn_table.spawns[enemy.entity].route;
            let carried = if placed.rides_along(kind) { scroll } else { Vec2::ZERO };
            let along_route = route.at((enemy.age + 1) as f32 * placed.speed)
                - route.at(enemy.age as f32 * placed.speed);
            let from = enemy.circle.centre + carried;
            let velocity =
                enemy.flight.next_move(from, self.frame_context, || player) + along_route;
            // One that stands still may stand in a wall, as a turret does.
            enemy.circle.centre = match kind.ground && velocity != Vec2::ZERO {
                true => {
                    self.scene
                        .terrain
                        .travel(
                            Sweep::whole_frame(from, enemy.circle.radius, velocity),
                            slide,
                            |_| {},
                        )
                        .0
                }
                false => from + velocity,
            };
            enemy.last_move = enemy.circle.centre - from + (carried - scroll);
            enemy.flight.home += carried + along_route;
            enemy.age = enemy.age.saturating_add(1).min(u32::MAX - 1);
            enemy.phase_age = enemy.phase_age.saturating_add(1);
            if let Some(pattern) = enemy.pattern {
                self.world.report_fault(self.frame_context, SourceRef::Pattern(pattern));
            }
        }
    }

    pub(super) fn steer_bullets(&mut self) {
        let mut faults = SmallVec::<[(u32, &'static str); 4]>::new();
        for team in Team::ALL {
            let mut pool = std::mem::take(&mut self.world.pools[team as usize]);
            let world = &*self.world;
            pool.steer(|flight, position, detail| {
                let velocity = flight
                    .next_move(position, self.frame_context, || world.target(team, position).0);
                let fault = self.frame_context.fault.take().map(|field| (detail.emitter, field));
                if let Some(fault) = fault.filter(|fault| !faults.contains(fault)) {
                    faults.push(fault);
                }
                velocity
            });
            self.world.pools[team as usize] = pool;
        }
        faults.sort_unstable();
        faults.into_iter().for_each(|(emitter, field)| {
            self.world.report(SourceRef::Emitter(emitter as usize), ProblemKind::NotFinite(field))
        });
        self.world.place_zones(&self.scene.program, self.frame_context);
        self.world.apply_zones(&self.scene.program, &mut self.scratch.erased);
        self.carry_familiars();
        if self.scene.program.has_edge_rules && !self.world.options.free_flight {
            Team::ALL.into_iter().for_each(|team| self.keep_in_field(team));
        }
    }

    /// Bounces or wraps the bullets whose move would cross the edge.
    fn keep_in_field(&mut self, team: Team) {
        let pool = &mut self.world.pools[team as usize];
        let field = self.world.progress.field;
        for row in 0..pool.len() {
            let (edges, wraps) = match &self.scene.program.emitters
                [pool.details[row].emitter as usize]
                .spec
                .bullet
                .at_edge
            {
                AtEdge::Leave => continue,
                AtEdge::Bounce(edges) => (edges, false),
                AtEdge::Wrap(edges) => (edges, true),
            };
            // One that wraps goes out of sight first, but not so far as to be removed.
            let room = field.grown(if wraps {
                pool.details[row].size.min(CULL_MARGIN_PX / 2.0)
            } else {
                0.0
            });
            for (axis, side, counts) in [
                (0, -1.0, edges.sides),
                (0, 1.0, edges.sides),
                (1, -1.0, edges.top),
                (1, 1.0, edges.bottom),
            ] {
                let to_edge =
                    (if side < 0.0 { room.min } else { room.max } - pool.positions[row])[axis];
                let beyond = pool.velocities[row][axis] - to_edge;
                let crosses = counts && to_edge * side >= 0.0 && beyond * side > 0.0;
                let Some(flight) = crosses
                    .then(|| pool.flight_mut(row))
                    .flatten()
                    .filter(|flight| flight.edges_left > 0)
                else {
                    continue;
                };
                flight.edges_left -= 1;
                if wraps {
                    pool.positions[row][axis] -= side * room.size()[axis];
                } else {
                    flight.mirror(Vec2::AXES[axis]);
                    pool.velocities[row][axis] -= 2.0 * beyond;
                }
            }
        }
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
                (Some(row), Some(carried)) => {
                    pool.flight_mut(row);
                    pool.velocities[row] += carried
                }
                (Some(row), None) => _ = pool.doom(row),
                (None, _) => return false,
            }
            true
        });
        self.world.familiars = familiars;
    }
}
