//! Resolves the hits of bodies, which deflect each other within a frame.
//!
//! Their hits are found on the paths that they would take alone. Each body is then moved from one
//! of its hits to the next, in order of time. A hit that an earlier one has undone is skipped,
//! since the two are no longer touching when its time comes. A body that is thrown far off its
//! path is swept again, and its new hits join the queue.

use smallvec::SmallVec;

use super::collider::{Collider, ColliderKind};
use super::hit::{Hit, Struck};
use super::inspection::Party;
use super::inspector::Inspector;
use crate::collision::tiles::{CollisionMap, Surface};
use crate::collision::{Ball, Contact, Detection, Impact, Sweep};
use crate::level::Level;
use crate::math::Vec2;
use crate::sim::actors::body::Body;
use crate::sim::actors::player::Player;
use crate::sim::ids::Id;
use crate::sim::limits::{MAX_PUSHED_SPEED, MAX_SECOND_SWEEPS};

/// Two bodies still count as meeting across a gap this small, which is rounding.
const SLOP_PX: f32 = 0.02;
/// Far from the origin rounding is coarser, so the slop grows by this many units in the last place.
const SLOP_ULPS: f32 = 8.0;
/// A second sweep queues no more than this many hits, the earliest first.
const MAX_HITS_PER_SECOND_SWEEP: usize = 4;

/// The work that second sweeps have taken in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct SecondSweeps {
    count: u32,
    pub circle_tests: u64,
}

/// What resolving the hits of bodies needs.
pub struct BodySolver<'a, 'i> {
    pub level: &'a Level,
    pub collision_map: &'a CollisionMap,
    pub detection: Detection,
    pub player: &'a Player,
    pub bodies: &'a mut [Body],
    /// The hits that have yet to be resolved, the earliest last.
    pub queue: &'a mut Vec<Hit>,
    pub second_sweeps: &'a mut SecondSweeps,
    pub inspector: &'a mut Inspector<'i>,
}

impl BodySolver<'_, '_> {
    /// Resolves a hit of the body `b`, and returns whether it had an effect. `a` is another body,
    /// or the player, who pushes bodies and is never pushed.
    pub fn collide(&mut self, a: &Collider, b: &Collider, time: f32) -> bool {
        let mut a_ball = self.ball_at(a, time);
        let mut b_ball = self.ball_at(b, time);
        let contact = a_ball.circle.approach(b_ball.circle);
        let slop_px = SLOP_PX + contact.point.abs().max_element() * SLOP_ULPS * f32::EPSILON;
        if contact.depth < -slop_px || a_ball.inverse_mass + b_ball.inverse_mass == 0.0 {
            return false;
        }
        let [a_push, b_push] = a_ball.separation(&b_ball, contact);
        let has_bounced = a_ball.bounce(&mut b_ball, contact.normal);
        let is_a_off_course = self.deflect(a, a_ball, a_push, time);
        let is_b_off_course = self.deflect(b, b_ball, b_push, time);
        if is_a_off_course {
            self.sweep_again(a.row, [a.id, b.id]);
        }
        if is_b_off_course {
            self.sweep_again(b.row, [a.id, b.id]);
        }
        has_bounced || contact.depth > slop_px
    }

    /// Moves each body through the rest of the frame, and out of any wall that it lies in.
    pub fn finish_frame(&mut self) {
        for row in 0..self.bodies.len() {
            self.advance(row, 1.0);
            if self.bodies[row].ball.inverse_mass > 0.0 {
                self.leave_walls(row);
            }
            self.bodies[row].time = 0.0;
        }
    }

    /// Returns a collider's ball at a time, moving it there if it is a body.
    fn ball_at(&mut self, collider: &Collider, time: f32) -> Ball {
        if collider.kind == ColliderKind::Body {
            self.advance(collider.row, time);
            return self.bodies[collider.row].ball;
        }
        let sweep = &collider.sweep;
        Ball {
            circle: sweep.at(time),
            velocity: sweep.velocity,
            inverse_mass: 0.0,
            restitution: 1.0,
        }
    }

    /// Gives a free body its ball after a hit, moved by `push` as far as walls allow. Returns
    /// whether it will now end the frame more than its radius from where it would have.
    fn deflect(&mut self, collider: &Collider, mut ball: Ball, push: Vec2, time: f32) -> bool {
        let is_free = collider.kind == ColliderKind::Body && ball.inverse_mass > 0.0;
        if !is_free {
            return false;
        }
        ball.circle.centre = self.collision_map.push(ball.circle, push);
        ball.velocity = ball.velocity.clamp_length_max(MAX_PUSHED_SPEED);
        let body = &mut self.bodies[collider.row];
        let deviation_px = body.ball.velocity.distance(ball.velocity) * (1.0 - time);
        body.ball = ball;
        deviation_px > ball.circle.radius
    }

    /// Queues the next hits of a body that has left the path which the broad phase knew. The pair
    /// that has `just_met` is left out.
    fn sweep_again(&mut self, row: usize, just_met: [Id; 2]) {
        if self.second_sweeps.count == MAX_SECOND_SWEEPS {
            return;
        }
        self.second_sweeps.count += 1;
        let player = Collider::player(self.player.sweep(self.level.map().player.radius));
        let bodies = self.bodies.iter().enumerate().map(|(row, body)| Collider {
            kind: ColliderKind::Body,
            id: body.id,
            row,
            sweep: body.sweep_until(1.0),
        });
        let others = bodies.chain([player]).filter(|other| !just_met.contains(&other.id));

        let body = &self.bodies[row];
        let mut found = SmallVec::<[Hit; MAX_HITS_PER_SECOND_SWEEP]>::new();
        self.collision_map.travel(body.sweep_until(1.0), body.rebound(self.detection), |stretch| {
            let own = Collider { kind: ColliderKind::Body, id: body.id, row, sweep: stretch.sweep };
            for other in others.clone() {
                // The lower id comes first, as it does from the broad phase.
                let (a, b) = if other.id < own.id { (other, own) } else { (own, other) };
                self.second_sweeps.circle_tests += 1;
                if let Some(impact) = self.detection.impact(&a.sweep, &b.sweep) {
                    keep_earliest(Hit { a: Struck::Collider(a), b, impact }, &mut found);
                }
            }
        });
        for hit in found {
            let place = self.queue.partition_point(|later| later.order(&hit).is_gt());
            self.queue.insert(place, hit);
        }
    }

    /// Moves a free body on to a time within the frame, bouncing it off the walls on the way.
    fn advance(&mut self, row: usize, time: f32) {
        let collision_map = self.collision_map;
        let body = &mut self.bodies[row];
        if body.is_fixed() || time <= body.time {
            return;
        }
        let whole_move = body.sweep_until(time);
        let mut has_met_wall = false;
        let (centre, velocity) =
            collision_map.travel(whole_move, body.rebound(self.detection), |stretch| {
                if let Some((surface, impact)) = stretch.wall {
                    has_met_wall = true;
                    self.inspector.record_wall(
                        Party::Body(body.id),
                        &stretch.sweep,
                        surface,
                        &impact,
                    );
                }
            });
        if !has_met_wall {
            let swept_impact = || collision_map.impact(&whole_move, Detection::Swept);
            let parties = || (Party::Body(body.id), None);
            self.inspector.record_if_tunnelled(&whole_move, swept_impact, parties);
        }
        body.ball.circle.centre = centre;
        body.ball.velocity = velocity;
        body.time = time;
    }

    /// Pushes a body out of a tile that it lies in, and then back inside the map.
    fn leave_walls(&mut self, row: usize) {
        let collision_map = self.collision_map;
        if let Some(contact) = collision_map.overlap(self.bodies[row].ball.circle)
            && contact.depth > SLOP_PX
        {
            self.push_out(row, Surface::Tile, contact);
        }
        let circle = self.bodies[row].ball.circle;
        let push = collision_map.confine(circle) - circle.centre;
        if push.length() > SLOP_PX
            && let Some(normal) = push.try_normalize()
        {
            let point = circle.centre + push - normal * circle.radius;
            self.push_out(row, Surface::Edge, Contact { point, normal, depth: push.length() });
        }
    }

    fn push_out(&mut self, row: usize, surface: Surface, contact: Contact) {
        let body = &mut self.bodies[row];
        let circle = &mut body.ball.circle;
        let resting = Sweep::whole_frame(circle.centre, circle.radius, Vec2::ZERO);
        self.inspector.record_wall(
            Party::Body(body.id),
            &resting,
            surface,
            &Impact::at(1.0, contact),
        );
        circle.centre += contact.normal * contact.depth;
    }
}

/// Inserts a hit into a list that is sorted with the earliest first. A full list drops its latest.
fn keep_earliest(hit: Hit, kept: &mut SmallVec<[Hit; MAX_HITS_PER_SECOND_SWEEP]>) {
    let place = kept.partition_point(|earlier| earlier.order(&hit).is_le());
    if place < MAX_HITS_PER_SECOND_SWEEP {
        kept.truncate(MAX_HITS_PER_SECOND_SWEEP - 1);
        kept.insert(place, hit);
    }
}
