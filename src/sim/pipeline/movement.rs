//! Moves the player and the bullets, and notes the walls that they meet.

use super::Frame;
use super::collider::{Collider, Layer, Struck, Touch};
use crate::collision::tiles::{Rebound, Terrain};
use crate::collision::{Contact, Detection, Impact, Sweep};
use crate::math::{Aabb, Vec2, heading_deg};
use crate::pattern::AtWall;
use crate::sim::player::Stride;
use crate::sim::pool::Flag;
use crate::sim::{ContactReport, Id, Input, MAX_DRAWN, Outline, Party, Team, Track, Tunnelled};

impl Frame<'_> {
    /// From things moved to walls met. Bodies move when they respond, since they deflect each other.
    pub(super) fn move_everything(&mut self, input: Input) -> (u64, u64) {
        self.scratch.touches.clear();
        self.scroll();
        let player_walls = if self.scene.has_player { self.move_player(input) } else { 0 };
        self.world.guests.advance(self.world.progress.scroll);
        self.move_enemies();
        self.steer_bullets();
        for team in Team::ALL {
            self.world.pools[team as usize].advance();
            self.scratch.deflected[team as usize].clear();
            if !self.world.options.free_flight && self.scene.has_walls {
                for row in 0..self.world.pools[team as usize].len() {
                    if !self
                        .scene
                        .terrain
                        .is_clear(self.world.pools[team as usize].leg(row).bounds())
                    {
                        self.stop_at_walls(team, row);
                    }
                }
            }
        }
        self.world.move_rays(&mut self.scratch.spare_ribbons);
        let moved =
            1 + self.world.enemies.len() + self.world.bodies.len() + self.world.bullet_count();
        (moved as u64, (player_walls + self.scratch.touches.len()) as u64)
    }

    /// Returns the number of walls met.
    fn move_player(&mut self, input: Input) -> usize {
        let was_blocked = self.world.player.blocked.as_vec2();
        let tuning = &self.scene.map.player;
        let field = self.world.progress.field;
        let scroll = self.world.progress.scroll;
        if scroll != Vec2::ZERO
            && self.world.player.ride(tuning, &self.scene.terrain, field, scroll)
        {
            self.touch_harm(Contact {
                point: self.world.player.centre(),
                normal: -scroll.normalize(),
                depth: scroll.length(),
            });
        }
        let terrain = Terrain { bounds: field, ..self.scene.terrain.clone() };
        let Stride { mover, intended, moved } = self.world.player.walk(tuning, &terrain, input);
        self.touch_hazards();
        if let Some(inspection) = &mut self.inspection {
            let outline = Outline::Box { half_size: mover.half_size.as_vec2() };
            inspection.contacts.extend(moved.contacts.iter().map(|hit| ContactReport {
                frame: self.world.frame,
                time: 0.0,
                a: Party::Surface(hit.surface),
                b: Party::Player,
                contact: hit.contact,
                is_resting: hit.contact.normal.dot(was_blocked) < 0.0,
                tracks: [
                    None,
                    Some(Track {
                        outline,
                        from: moved.start.as_vec2(),
                        at_impact: hit.centre,
                        ghost: hit.intended,
                    }),
                ],
            }));
            inspection.probes =
                inspection.keeps_geometry().then(|| mover.probes(moved.centre, intended));
        }
        moved.contacts.len()
    }

    fn touch_hazards(&mut self) {
        let player = &self.world.player;
        let tuning = &self.scene.map.player;
        let terrain = &self.scene.terrain;
        let start = player.hurt_box(tuning, terrain).moved(-player.last_move);
        let swept = player.hurt_areas(tuning, terrain);
        let Some((area, harm)) =
            swept.into_iter().find_map(|area| Some((area, terrain.harm_in(area)?)))
        else {
            return;
        };
        let overlap = Aabb { min: area.min.max(harm.min), max: area.max.min(harm.max) };
        let axis = usize::from(overlap.size().y <= overlap.size().x);
        let normal =
            Vec2::AXES[axis] * (start.centre() - harm.centre())[axis].signum() + Vec2::ZERO;
        self.touch_harm(Contact { point: overlap.centre(), normal, depth: overlap.size()[axis] });
    }

    fn touch_harm(&mut self, contact: Contact) {
        let b = Collider {
            layer: Layer::Player,
            id: Id::PLAYER,
            row: 0,
            leg: self.world.player.leg(self.scene.map.player.radius),
        };
        self.scratch.touches.push(Touch { a: Struck::Hazard, b, impact: Impact::at(1.0, contact) });
    }

    /// Redoes a bullet's move if a wall was in the way.
    #[inline(never)]
    fn stop_at_walls(&mut self, team: Team, row: usize) {
        let pool = &mut self.world.pools[team as usize];
        let terrain = &self.scene.terrain;
        let whole = pool.leg(row);
        let detail = pool.details[row];
        let bounces = match self.scene.program.emitters[detail.emitter as usize].spec.bullet.at_wall
        {
            AtWall::Pass => return,
            AtWall::Vanish => 0,
            AtWall::Bounce(_) => pool.flight(row).map_or(u32::MAX, |flight| flight.bounces_left),
        };
        let rebound =
            Rebound { detection: self.detection, restitution: 1.0, bounces, is_confined: false };
        let mut has_met_wall = false;
        let (position, velocity) = terrain.travel(whole, rebound, |stretch| {
            has_met_wall |= stretch.wall.is_some();
            if has_met_wall {
                self.scratch.deflected[team as usize].push((row, stretch.leg));
            }
            if let Some((surface, impact)) = stretch.wall {
                let b = Collider { layer: Layer::of(team), id: detail.id, row, leg: stretch.leg };
                self.scratch.touches.push(Touch {
                    a: Struck::Wall { surface, survives: stretch.survives },
                    b,
                    impact,
                });
                if let Some(flight) = pool.flight_mut(row).filter(|_| stretch.bounced) {
                    flight.bounce(impact.contact.normal);
                }
            }
        });
        if has_met_wall {
            pool.positions[row] = position;
            pool.velocities[row] = velocity;
            pool.details[row].heading_deg = heading_deg(velocity);
            pool.details[row].flags.set(Flag::Deflected, true);
        } else {
            self.note_if_tunnelled(&whole, || terrain.impact(&whole, Detection::Swept));
        }
    }

    /// For a move that met nothing: asks, when inspecting, whether a sweep would have.
    pub(super) fn note_if_tunnelled(
        &mut self,
        leg: &Sweep,
        sweep: impl FnOnce() -> Option<Impact>,
    ) {
        if let Some(inspection) = &mut self.inspection
            && self.detection != Detection::Swept
            && inspection.tunnelled.len() < MAX_DRAWN
            && let Some(impact) = sweep().filter(|impact| impact.time > 0.0)
        {
            inspection.tunnelled.push(Tunnelled {
                frame: self.world.frame,
                leg: *leg,
                point: impact.contact.point,
            });
        }
    }
}
