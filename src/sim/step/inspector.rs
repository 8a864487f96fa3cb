//! Fills in an [`Inspection`] while a frame is played.

use std::time::Instant;

use super::collider::{Collider, ColliderKind, Colliders, Layers, PLAYER_MASK};
use super::hit::{Hit, Struck};
use super::inspection::{
    ContactReport, Depth, Inspection, MAX_DRAWN, Outline, Party, Pass, PassReport, Track, Tunnelled,
};
use crate::collision::broad::Index;
use crate::collision::tiles::{BoxContact, Surface};
use crate::collision::{Detection, Impact, Sweep};
use crate::math::Vec2;
use crate::pattern::Program;
use crate::sim::actors::player::PlayerMove;
use crate::sim::bullets::Bullets;
use crate::sim::bullets::look::Look;
use crate::sim::bullets::pool::BulletRow;
use crate::sim::env::Env;
use crate::sim::ids::Team;

/// What a pass took in and gave out, in the units that [`Pass`] gives.
#[derive(Clone, Copy, Debug)]
pub struct PassCounts {
    pub input: u64,
    pub output: u64,
}

/// The passes' way to an inspection. Without one, its methods do nothing.
pub struct Inspector<'a> {
    pub inspection: Option<&'a mut Inspection>,
    frame: u32,
    detection: Detection,
    pass_started: Option<Instant>,
}

impl<'a> Inspector<'a> {
    /// Empties the inspection, and starts to time the first pass.
    pub fn new(env: &Env<'_>, mut inspection: Option<&'a mut Inspection>) -> Self {
        if let Some(inspection) = &mut inspection {
            **inspection = Inspection::new(inspection.depth);
        }
        let mut inspector =
            Self { inspection, frame: env.frame, detection: env.detection(), pass_started: None };
        inspector.restart_timer();
        inspector
    }

    /// Starts to time the next pass from now.
    pub fn restart_timer(&mut self) {
        // Only the editor shows times, and a game may run where there is no clock.
        if cfg!(feature = "editor") && self.inspection.is_some() {
            self.pass_started = Some(Instant::now());
        }
    }

    /// Records a pass, and starts to time the next.
    #[inline]
    pub fn end_pass(&mut self, pass: Pass, PassCounts { input, output }: PassCounts) {
        if let Some(inspection) = &mut self.inspection {
            let time = self.pass_started.map(|started| started.elapsed()).unwrap_or_default();
            inspection.passes[pass as usize] = PassReport { input, output, time };
            self.restart_timer();
        }
    }

    /// Returns the inspection, if it goes at least this deep.
    pub fn at_depth(&mut self, depth: Depth) -> Option<&mut Inspection> {
        self.inspection.as_deref_mut().filter(|inspection| inspection.depth >= depth)
    }

    /// Records the walls that the player met. `was_blocked` is how their move before ended.
    pub fn record_player_move(&mut self, player_move: &PlayerMove<'_>, was_blocked: Vec2) {
        let PlayerMove { mover, intended, moved } = player_move;
        let half_size = mover.half_size.as_vec2();
        self.record_box_contacts(
            Party::Player,
            half_size,
            moved.start.as_vec2(),
            was_blocked,
            &moved.contacts,
        );
        if let Some(inspection) = self.at_depth(Depth::Geometry) {
            inspection.probes = Some(mover.probes(moved.centre, *intended));
        }
    }

    /// Records the walls that a box met on its way from `from`. `was_blocked` is how its move before ended.
    pub fn record_box_contacts(
        &mut self,
        party: Party,
        half_size: Vec2,
        from: Vec2,
        was_blocked: Vec2,
        walls: &[BoxContact],
    ) {
        let Some(inspection) = &mut self.inspection else {
            return;
        };
        for wall in walls {
            let outline = Outline::Box { half_size };
            let track = Track { outline, from, at_impact: wall.centre, ghost: wall.intended };
            inspection.contacts.push(ContactReport {
                frame: self.frame,
                time: 0.0,
                a: Party::Surface(wall.surface),
                b: party,
                contact: wall.contact,
                is_resting: wall.contact.normal.dot(was_blocked) < 0.0,
                tracks: [None, Some(track)],
                look: None,
                is_hit: false,
            });
        }
    }

    /// Records the cells of the index, the player's query and the fast moves.
    pub fn record_broad_phase(&mut self, colliders: &Colliders, index: &Index, bullets: &Bullets) {
        let Some(inspection) = self.at_depth(Depth::Geometry) else {
            return;
        };
        let player_query = colliders.boxes[colliders.group(Layers::PLAYER)].first().copied();
        let sought = colliders.ranges(PLAYER_MASK).reduce(|first, last| first.start..last.end);
        inspection.player_query = player_query;
        inspection.cells =
            index.cells(player_query.unwrap_or_default(), sought.unwrap_or_default());
        let is_fast = |collider: &&Collider| {
            collider.sweep.velocity.length() > 2.0 * collider.sweep.circle.radius
        };
        let fast = colliders.all.iter().filter(is_fast).take(MAX_DRAWN);
        inspection
            .fast_moves
            .extend(fast.map(|collider| (party_of(collider, bullets), collider.sweep)));
    }

    /// Records a pair that has passed the broad phase.
    #[inline]
    pub fn record_candidate(&mut self, a: &Collider, b: &Collider, bullets: &Bullets) {
        if let Some(inspection) = self.at_depth(Depth::Geometry)
            && inspection.candidates.len() < MAX_DRAWN
        {
            let end_of = |collider: &Collider| {
                (party_of(collider, bullets), collider.sweep.at(collider.sweep.end).centre)
            };
            inspection.candidates.push([end_of(a), end_of(b)]);
        }
    }

    /// Records a move that met nothing, if `swept_impact` says that sweeping would have stopped it.
    /// `parties` names what moved, and what it missed unless that was a wall.
    #[inline]
    pub fn record_if_tunnelled(
        &mut self,
        sweep: &Sweep,
        swept_impact: impl FnOnce() -> Option<Impact>,
        parties: impl FnOnce() -> (Party, Option<Party>),
    ) {
        if let Some(inspection) = &mut self.inspection
            && self.detection != Detection::Swept
            && inspection.tunnelled.len() < MAX_DRAWN
            && let Some(impact) = swept_impact()
            && impact.time > 0.0
        {
            let point = impact.contact.point;
            let (mover, missed) = parties();
            inspection.tunnelled.push(Tunnelled {
                frame: self.frame,
                mover,
                missed,
                sweep: *sweep,
                point,
            });
        }
    }

    /// Records a hit that had an effect. A graze is no contact. `is_hit` says that it hurt the player.
    pub fn record_hit(&mut self, hit: &Hit, is_hit: bool, bullets: &Bullets, program: &Program) {
        let Some(inspection) = &mut self.inspection else {
            return;
        };
        let track_of = |collider: &Collider| Track::of(&collider.sweep, &hit.impact);
        let a = match &hit.a {
            Struck::GrazeRing(_) => return,
            Struck::Wall { surface, .. } | Struck::Crush(surface) => Party::Surface(*surface),
            Struck::Hazard => Party::Surface(Surface::Tile),
            Struck::Collider(a) => party_of(a, bullets),
        };
        let a_track = match &hit.a {
            Struck::Collider(a) if a.kind == ColliderKind::Body => Some(track_of(a)),
            _ => None,
        };
        let is_laser = bullets.lasers.get(hit.b.id).is_some();
        let look_of = |BulletRow { team, row }| {
            let pool = &bullets.pools[team];
            Look::of(pool, row, &program.emitters[pool.emitter(row)].spec.bullet)
        };
        let b_track = if is_laser { None } else { Some(track_of(&hit.b)) };
        inspection.contacts.push(ContactReport {
            frame: self.frame,
            time: hit.impact.time,
            a,
            b: party_of(&hit.b, bullets),
            contact: hit.impact.contact,
            is_resting: false,
            tracks: [a_track, b_track],
            look: hit.b.bullet().filter(|_| !is_laser).map(look_of),
            is_hit,
        });
    }

    /// Records that `party`, making the move `sweep`, met a wall.
    pub fn record_wall(&mut self, party: Party, sweep: &Sweep, surface: Surface, impact: &Impact) {
        if let Some(inspection) = &mut self.inspection {
            inspection.contacts.push(ContactReport {
                frame: self.frame,
                time: impact.time,
                a: Party::Surface(surface),
                b: party,
                contact: impact.contact,
                is_resting: false,
                tracks: [None, Some(Track::of(sweep, impact))],
                look: None,
                is_hit: false,
            });
        }
    }

    /// Completes the inspection, after the last pass.
    pub fn finish(self, pair_tests: u64) {
        if let Some(inspection) = self.inspection {
            inspection.pair_tests = pair_tests;
            // Bodies meet their walls when they are next moved, which may be out of turn.
            inspection.contacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
    }
}

/// Names a collider for a report. A guest counts as the player or as an enemy, by its team.
pub fn party_of(collider: &Collider, bullets: &Bullets) -> Party {
    match collider.kind {
        ColliderKind::Player | ColliderKind::Guest(Team::Player) => Party::Player,
        ColliderKind::Enemy | ColliderKind::Guest(Team::Enemy) => Party::Enemy(collider.id),
        ColliderKind::Body => Party::Body(collider.id),
        ColliderKind::Bullet(team) => {
            Party::of_bullet(team, collider.id, bullets.pools[team].emitter(collider.row))
        }
    }
}
