//! Resolves the frame's hits in order of time. An earlier one may cancel a later one.

use super::bodies::{BodySolver, SecondSweeps};
use super::collider::{Collider, ColliderKind};
use super::damage::{apply_damage, apply_pending_damage};
use super::hit::{Hit, Struck};
use super::inspector::{Inspector, PassCounts};
use super::passages;
use crate::collision::{Contact, Impact, reflect};
use crate::map::{Entity, OnHit, RegionKind};
use crate::math::{Vec2, heading_deg};
use crate::pattern::Trigger;
use crate::sim::actors::Actors;
use crate::sim::bullets::Bullets;
use crate::sim::bullets::pool::{BulletFlags, BulletRow};
use crate::sim::env::Env;
use crate::sim::events::{Event, Shot};
use crate::sim::ids::Id;
use crate::sim::ledger::{Ledger, Totals};
use crate::sim::script::dispatcher::Dispatcher;
use crate::sim::stage::Stage;
use crate::value::Pose;

/// The stores that hits have an effect on.
pub struct Responder<'a, 'i> {
    pub env: Env<'a>,
    pub stage: &'a mut Stage,
    pub actors: &'a mut Actors,
    pub bullets: &'a mut Bullets,
    pub dispatcher: Dispatcher<'a>,
    pub ledger: &'a mut Ledger,
    pub totals: &'a mut Totals,
    /// The hits that have yet to be resolved, the earliest last.
    pub queue: &'a mut Vec<Hit>,
    pub second_sweeps: &'a mut SecondSweeps,
    pub inspector: &'a mut Inspector<'i>,
    /// Whether the player will be sent back at the end of the pass. Until then nothing touches them.
    pub must_respawn: bool,
}

impl<'i> Responder<'_, 'i> {
    /// Resolves every hit, lets the bodies finish their moves, and has the player meet the regions.
    pub fn run(mut self) -> PassCounts {
        apply_pending_damage(&self.env, self.actors, self.ledger, &mut self.dispatcher);
        let mut counts = PassCounts { input: 0, output: 0 };
        while let Some(hit) = self.queue.pop() {
            counts.input += 1;
            let hits_before = self.totals.hits;
            if self.resolve(&hit) {
                counts.output += 1;
                let is_hit = self.totals.hits > hits_before;
                self.inspector.record_hit(&hit, is_hit, self.bullets, self.env.level.program());
            }
        }
        self.bullets.piercings.end_frame();
        self.body_solver().finish_frame();
        if !self.must_respawn {
            self.visit_regions();
        }
        if self.must_respawn {
            let player = &mut self.actors.player;
            self.ledger.events.push(Event::Died { position: player.centre().into() });
            player.respawn(self.stage.respawn_point(self.env.level));
            let collision_map = &self.stage.walls.collision_map;
            if player.get_clear(&self.env.level.map().player, collision_map, self.stage.playfield) {
                self.totals.footprint.add(collision_map.bounds);
            }
            self.stage.leaving = None;
            for exit in passages::exits_around(self.env.level, player) {
                if !self.stage.occupied_regions.contains(&exit) {
                    self.stage.occupied_regions.push(exit);
                }
            }
        }
        counts
    }

    /// Gives a hit its effect, and returns whether it still had one.
    fn resolve(&mut self, hit: &Hit) -> bool {
        let contact = hit.impact.contact;
        let bullet = hit.b.bullet();
        if bullet.is_some_and(|at| self.bullets.pools[at.team].has(at.row, BulletFlags::DEAD)) {
            return false;
        }
        match (hit.a, bullet) {
            (Struck::Hazard, _) => {
                if self.is_player_safe() {
                    return false;
                }
                // Subtracting from zero gives no -0.
                self.hurt_player(None, None, contact.point, Vec2::ZERO - contact.normal);
                true
            }
            (Struck::Crush(_), _) => {
                if !self.is_player_safe() {
                    self.hurt_player(None, None, contact.point, Vec2::ZERO - contact.normal);
                }
                // Hurt or not, they cannot stay where there is no room.
                self.must_respawn = true;
                true
            }
            (Struck::Wall { survives, .. }, Some(at)) => {
                self.hit_wall(&hit.b, at, &hit.impact, survives);
                true
            }
            (Struck::GrazeRing(target), Some(at)) => self.graze(target, at, contact.point),
            (Struck::Collider(a), Some(at)) if a.kind == ColliderKind::Enemy => {
                self.hit_enemy(&a, at, contact)
            }
            (Struck::Collider(a), Some(at)) if matches!(a.kind, ColliderKind::Guest(_)) => {
                self.hit_guest(a.id, at, contact)
            }
            (Struck::Collider(a), _) if hit.b.kind == ColliderKind::Body => {
                self.body_solver().collide(&a, &hit.b, hit.impact.time)
            }
            // The filters leave only the player, struck by a bullet or an enemy.
            (Struck::Collider(_), _) => self.hit_player(&hit.b, contact),
            // Only bullets queue hits with walls and graze rings.
            (Struck::Wall { .. } | Struck::GrazeRing(_), None) => false,
        }
    }

    fn body_solver(&mut self) -> BodySolver<'_, 'i> {
        BodySolver {
            level: self.env.level,
            collision_map: &self.stage.walls.collision_map,
            detection: self.env.detection(),
            player: &self.actors.player,
            bodies: &mut self.actors.bodies,
            queue: self.queue,
            second_sweeps: self.second_sweeps,
            inspector: self.inspector,
        }
    }

    fn is_player_safe(&self) -> bool {
        self.must_respawn || self.env.frame < self.actors.player.safe_until
    }

    fn shot_at(&self, BulletRow { team, row }: BulletRow) -> Shot {
        self.bullets.pools[team].infos[row].as_shot()
    }

    /// Ends a bullet that has struck something, unless it is a laser.
    fn use_up(&mut self, BulletRow { team, row }: BulletRow) {
        let pool = &mut self.bullets.pools[team];
        if !pool.has(row, BulletFlags::LASER) {
            pool.mark_dead(row);
        }
    }

    /// Has a bullet strike an enemy or a guest. Returns `false` for one that is still piercing them.
    fn strike(&mut self, at: BulletRow, target: Id) -> bool {
        let pool = &self.bullets.pools[at.team];
        let spec = &self.env.level.program().emitters[pool.emitter(at.row)].spec.bullet;
        if spec.pierces && !spec.is_laser() {
            return self.bullets.piercings.touch(pool.infos[at.row].id, target);
        }
        self.use_up(at);
        true
    }

    /// Triggers the children of a bullet that has met a wall, and ends it unless it `survives`.
    fn hit_wall(&mut self, bullet: &Collider, at: BulletRow, impact: &Impact, survives: bool) {
        let Contact { point, normal, .. } = impact.contact;
        let shot = self.shot_at(at);
        self.ledger.events.push(Event::WallHit {
            bullet: bullet.id,
            shot,
            point: point.into(),
            normal: normal.into(),
        });
        let as_it_rebounds = |pose: &mut Pose| {
            // A pixel clear of the wall, the children are not born inside it.
            pose.position = bullet.sweep.at(impact.time).centre + normal;
            pose.heading_deg = heading_deg(reflect(bullet.sweep.velocity, normal));
        };
        let pools = &mut self.bullets.pools;
        self.dispatcher.trigger_children(at, Trigger::Wall, self.actors, pools, as_it_rebounds);
        if !survives {
            pools[at.team].mark_dead(at.row);
        }
    }

    /// Counts a bullet's graze of the player or a guest, if it is its first.
    fn graze(&mut self, target: Id, at: BulletRow, point: Vec2) -> bool {
        if target == Id::PLAYER && self.is_player_safe() {
            return false;
        }
        let info = &mut self.bullets.pools[at.team].infos[at.row];
        if info.flags.contains(BulletFlags::GRAZED) {
            return false;
        }
        info.flags.insert(BulletFlags::GRAZED);
        self.totals.grazes += 1;
        self.ledger.events.push(Event::Grazed {
            target,
            bullet: info.id,
            shot: info.as_shot(),
            point: point.into(),
        });
        true
    }

    /// Has a bullet or a live enemy hurt the player, unless they are safe.
    fn hit_player(&mut self, by: &Collider, contact: Contact) -> bool {
        let is_dead_enemy =
            by.kind == ColliderKind::Enemy && !self.actors.enemies.all[by.row].is_alive();
        if is_dead_enemy || self.is_player_safe() {
            return false;
        }
        let shot = by.bullet().map(|at| self.shot_at(at));
        if let Some(at) = by.bullet() {
            self.use_up(at);
        }
        self.hurt_player(Some(by.id), shot, contact.point, contact.normal);
        true
    }

    fn hurt_player(&mut self, by: Option<Id>, shot: Option<Shot>, point: Vec2, normal: Vec2) {
        let tuning = &self.env.level.map().player;
        self.totals.hits += 1;
        if tuning.invulnerable_frames > 0 {
            self.actors.player.safe_until =
                self.env.frame.saturating_add(tuning.invulnerable_frames + 1);
        }
        if tuning.on_hit == OnHit::Respawn {
            self.must_respawn = true;
        }
        self.ledger.events.push(Event::PlayerHit {
            by,
            shot,
            point: point.into(),
            normal: normal.into(),
        });
        self.ledger.last_mistake_frame = self.env.frame;
        if !self.stage.is_finished {
            self.must_respawn |=
                self.ledger.pay_for_hit(&tuning.rules, self.actors.player.centre());
        }
    }

    /// Tells the game that a bullet has struck a guest. What that does is the game's to say.
    fn hit_guest(&mut self, guest: Id, at: BulletRow, contact: Contact) -> bool {
        if !self.strike(at, guest) {
            return false;
        }
        let info = &self.bullets.pools[at.team].infos[at.row];
        self.ledger.events.push(Event::GuestHit {
            guest,
            by: info.id,
            shot: info.as_shot(),
            damage: info.damage,
            point: contact.point.into(),
            normal: contact.normal.into(),
        });
        true
    }

    /// Has a bullet damage an enemy. It flies on through one that is dead already.
    fn hit_enemy(&mut self, enemy: &Collider, at: BulletRow, contact: Contact) -> bool {
        if !self.actors.enemies.all[enemy.row].is_alive() || !self.strike(at, enemy.id) {
            return false;
        }
        let info = &self.bullets.pools[at.team].infos[at.row];
        let is_guarded = self.actors.enemies.is_guarded(enemy.row, self.env.level);
        let damage = if is_guarded { 0.0 } else { info.damage };
        self.ledger.events.push(Event::EnemyHit {
            enemy: enemy.id,
            by: info.id,
            shot: info.as_shot(),
            damage,
            point: contact.point.into(),
            normal: contact.normal.into(),
        });
        apply_damage(&self.env, enemy.row, damage, self.actors, self.ledger, &mut self.dispatcher);
        true
    }

    /// Notes which regions the player's last move touched, and acts on those that it entered.
    fn visit_regions(&mut self) {
        let level = self.env.level;
        let body = self.actors.player.body(&level.map().player, level.collision_map());
        let swept = body.union(body.moved(-self.actors.player.last_move));
        for &entity in &level.spawn_table().regions {
            let Entity::Region(region) = &level.map().entities[entity] else {
                continue;
            };
            let id = Id(level.spawn_table().spawns[entity].first_id);
            let area = region.area();
            // Touching its side is not enough.
            let is_inside = (swept.min.cmplt(area.max) & area.min.cmplt(swept.max)).all();
            let occupied = &mut self.stage.occupied_regions;
            if is_inside == occupied.contains(&id) {
                continue;
            }
            if !is_inside {
                occupied.retain(|&other| other != id);
                continue;
            }
            occupied.push(id);
            self.ledger.events.push(Event::RegionEntered { region: id });
            match region.kind {
                RegionKind::Checkpoint => self.stage.checkpoint = Some(area.centre()),
                RegionKind::Exit => {
                    passages::take_exit(level, Some((id, region)), self.stage, self.ledger);
                }
                RegionKind::Kill => {
                    self.hurt_player(Some(id), None, body.centre(), Vec2::NEG_Y);
                    self.must_respawn = true;
                }
                RegionKind::Other => {}
            }
        }
    }
}
