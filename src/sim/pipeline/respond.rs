//! Answers the frame's touches, in order of time. An earlier one may cancel a later one.

use super::Frame;
use super::collider::{Collider, Layer, Struck, Touch};
use crate::collision::tiles::Surface;
use crate::collision::{Contact, Impact, reflect};
use crate::map::OnHit;
use crate::math::{Vec2, heading_deg};
use crate::pattern::Trigger;
use crate::sim::pool::{Flag, Pool};
use crate::sim::{ContactReport, Event, Id, Party, Team, Track};

impl Frame<'_> {
    /// From touches to those that had an effect.
    pub(super) fn respond(&mut self) -> (u64, u64) {
        for (enemy, damage) in std::mem::take(&mut self.world.blows) {
            if let Some(row) =
                self.world.enemy_row(enemy).filter(|&row| self.world.enemies[row].is_alive())
            {
                self.world.wound(self.scene, row, damage);
            }
        }
        let hits_before = self.world.totals.hits;
        let mut count = 0;
        let mut answered = 0;
        while let Some(touch) = &self.scratch.touches.pop() {
            count += 1;
            let is_player_away = self.scene.map.player.on_hit == OnHit::Respawn
                && self.world.totals.hits > hits_before;
            if self.answer(touch, is_player_away) {
                answered += 1;
                self.record(touch);
            }
        }
        self.finish_bodies();
        let is_sent_back =
            self.scene.map.player.on_hit == OnHit::Respawn && self.world.totals.hits > hits_before;
        if is_sent_back || self.visit_regions() {
            self.respawn_player();
        }
        for (pool, deflected) in self.world.pools.iter_mut().zip(&self.scratch.deflected) {
            deflected
                .iter()
                .for_each(|&(row, _)| pool.details[row].flags.set(Flag::Deflected, false));
        }
        if let Some(inspection) = &mut self.inspection {
            // Bodies meet their walls when they are next moved, which may be out of turn.
            inspection.contacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
        (count, answered)
    }

    /// Says whether the touch still happens. A player who is about to respawn is away.
    fn answer(&mut self, touch: &Touch, is_player_away: bool) -> bool {
        let b = &touch.b;
        let Contact { point, normal, .. } = touch.impact.contact;
        if self.pool_of(b).is_some_and(|pool| pool.details[b.row].flags.has(Flag::Doomed)) {
            return false;
        }
        let is_safe = is_player_away || self.world.frame < self.world.player.safe_until;
        match touch.a {
            Struck::Wall { survives, .. } => {
                self.world.events.push(Event::WallHit {
                    bullet: b.id,
                    point: point.into(),
                    normal: normal.into(),
                });
                let team = if b.layer == Layer::Shots { Team::Player } else { Team::Enemy };
                let at_impact = b.leg.at(touch.impact.time);
                self.world.set_off_children(
                    &self.scene.program,
                    team,
                    b.row,
                    Trigger::Wall,
                    |pose| {
                        // Clear of the wall, so that the children are not born inside it.
                        pose.position = at_impact.centre + normal;
                        pose.heading_deg = heading_deg(reflect(b.leg.velocity, normal));
                    },
                );
                if let Some(pool) = self.pool_of(b).filter(|_| !survives) {
                    pool.doom(b.row);
                }
                true
            }
            Struck::Hazard => !is_safe && self.hurt_player(None, point, Vec2::ZERO - normal),
            Struck::GrazeRing(target) => {
                !(is_safe && target == Id::PLAYER) && self.graze(target, b, point)
            }
            Struck::Collider(a) => match (a.layer, b.layer) {
                (Layer::Enemies, _) => self.hit_enemy(&a, b, touch.impact.contact),
                (Layer::Allies | Layer::Foes, _) => self.hit_guest(a.id, b, touch.impact.contact),
                (_, Layer::Bodies) => self.collide_bodies(&a, b, touch.impact.time),
                (_, Layer::Enemies) if !self.world.enemies[b.row].is_alive() => false,
                _ if is_safe => false,
                _ => {
                    self.spend(b);
                    self.hurt_player(Some(b.id), point, normal)
                }
            },
        }
    }

    pub(super) fn pool_of(&mut self, collider: &Collider) -> Option<&mut Pool> {
        let team = Team::ALL.into_iter().find(|&team| Layer::of(team) == collider.layer)?;
        Some(&mut self.world.pools[team as usize])
    }

    /// Removes the collider if it is a bullet, other than a laser.
    fn spend(&mut self, collider: &Collider) {
        if let Some(pool) =
            self.pool_of(collider).filter(|pool| !pool.details[collider.row].flags.has(Flag::Laser))
        {
            pool.doom(collider.row);
        }
    }

    pub(super) fn hurt_player(&mut self, by: Option<Id>, point: Vec2, normal: Vec2) -> bool {
        let world = &mut *self.world;
        world.totals.hits += 1;
        if let frames @ 1.. = self.scene.map.player.invulnerable_frames {
            world.player.safe_until = world.frame.saturating_add(frames + 1);
        }
        world.events.push(Event::PlayerHit { by, point: point.into(), normal: normal.into() });
        true
    }

    fn graze(&mut self, target: Id, bullet: &Collider, point: Vec2) -> bool {
        let flags = self.pool_of(bullet).map(|pool| &mut pool.details[bullet.row].flags);
        let Some(flags) = flags.filter(|flags| !flags.has(Flag::Grazed)) else {
            return false;
        };
        flags.set(Flag::Grazed, true);
        self.world.totals.grazes += 1;
        self.world.events.push(Event::Grazed { target, bullet: bullet.id, point: point.into() });
        true
    }

    fn hit_guest(&mut self, guest: Id, bullet: &Collider, contact: Contact) -> bool {
        let damage = self.pool_of(bullet).map_or(0.0, |pool| pool.details[bullet.row].damage);
        self.spend(bullet);
        let point = contact.point.into();
        let normal = contact.normal.into();
        self.world.events.push(Event::GuestHit { guest, by: bullet.id, damage, point, normal });
        true
    }

    fn hit_enemy(&mut self, target: &Collider, shot: &Collider, contact: Contact) -> bool {
        if !self.world.enemies[target.row].is_alive() {
            return false;
        }
        self.spend(shot);
        let world = &mut *self.world;
        let damage = world.pools[Team::Player as usize].details[shot.row].damage;
        let point = contact.point.into();
        let normal = contact.normal.into();
        world.events.push(Event::EnemyHit { enemy: target.id, by: shot.id, damage, point, normal });
        world.wound(self.scene, target.row, damage);
        true
    }

    /// Keeps a contact for the inspection. A graze is none.
    pub(super) fn record(&mut self, touch: &Touch) {
        let Some(inspection) = &mut self.inspection else {
            return;
        };
        let emitter =
            |team: Team, row: usize| self.world.pools[team as usize].details[row].emitter as usize;
        let party = |&Collider { layer, id, row, .. }: &Collider| match layer {
            Layer::Shots => Party::Shot(id, emitter(Team::Player, row)),
            Layer::Bullets => Party::Bullet(id, emitter(Team::Enemy, row)),
            Layer::Enemies | Layer::Foes => Party::Enemy(id),
            Layer::Bodies => Party::Body(id),
            Layer::Player | Layer::Allies => Party::Player,
        };
        let Impact { time, contact, .. } = touch.impact;
        let track = |collider: &Collider| Track::of(&collider.leg, &touch.impact);
        let (a, a_track) = match &touch.a {
            Struck::GrazeRing(_) => return,
            Struck::Wall { surface, .. } => (Party::Surface(*surface), None),
            Struck::Hazard => (Party::Surface(Surface::Tile), None),
            Struck::Collider(a) => (party(a), Some(track(a)).filter(|_| a.layer == Layer::Bodies)),
        };
        let frame = self.world.frame;
        let tracks = [a_track, self.world.rays.get(touch.b.id).is_none().then(|| track(&touch.b))];
        inspection.contacts.push(ContactReport {
            frame,
            time,
            a,
            b: party(&touch.b),
            contact,
            is_resting: false,
            tracks,
        });
    }
}
