//! Bodies, which deflect each other within a frame.
//!
//! Their touches are found on the paths that they would take alone. Each body is then moved from
//! one of its touches to the next, and a touch that an earlier one has undone is skipped.
//! A body that is thrown far off its path is swept again.

use smallvec::SmallVec;

use super::Frame;
use super::collider::{Collider, Colliders, Layer, Struck, Touch};
use crate::collision::tiles::{Rebound, Surface};
use crate::collision::{Ball, Contact, Detection, Impact, Sweep};
use crate::math::Vec2;
use crate::schema::Field;
use crate::sim::Id;
use crate::sim::actors::Body;

/// Two bodies still count as meeting across a gap this small, which is rounding.
const SLOP_PX: f32 = 0.02;
/// Each costs a test against every other body, so a frame has only this many.
const MAX_SECOND_SWEEPS: u32 = 256;

impl Body {
    fn leg_until(&self, end: f32) -> Sweep {
        Sweep { circle: self.ball.circle, velocity: self.ball.velocity, start: self.time, end }
    }

    fn rebound(&self, detection: Detection) -> Rebound {
        Rebound {
            detection,
            restitution: self.ball.restitution,
            bounces: u32::MAX,
            is_confined: true,
        }
    }
}

impl Frame<'_> {
    pub(super) fn gather_bodies(&self, colliders: &mut Colliders) {
        for (row, body) in self.world.bodies.iter().enumerate() {
            let mut add = |leg: Sweep| {
                colliders.push(Collider { layer: Layer::Bodies, id: body.id, row, leg })
            };
            if body.is_fixed() {
                add(body.leg_until(1.0));
            } else {
                self.scene.terrain.travel(
                    body.leg_until(1.0),
                    body.rebound(self.detection),
                    |stretch| add(stretch.leg),
                );
            }
        }
    }

    /// `a` is a body or the player, who pushes bodies and is never pushed.
    pub(super) fn collide_bodies(&mut self, a: &Collider, b: &Collider, time: f32) -> bool {
        let mut ball_of = |collider: &Collider| match collider.layer {
            Layer::Bodies => self.advance_body(collider.row, time),
            _ => Ball {
                circle: collider.leg.at(time),
                velocity: collider.leg.velocity,
                inverse_mass: 0.0,
                restitution: 1.0,
            },
        };
        let mut first = ball_of(a);
        let mut second = ball_of(b);
        let contact = first.circle.approach(second.circle);
        let slop_px = SLOP_PX + contact.point.abs().max_element() * 8.0 * f32::EPSILON;
        if contact.depth < -slop_px || first.inverse_mass + second.inverse_mass == 0.0 {
            return false;
        }
        let pushes = first.separation(&second, contact);
        let has_bounced = first.bounce(&mut second, contact.normal);
        let mut is_far_off_course = [false; 2];
        for (side, (collider, mut ball)) in [(a, first), (b, second)].into_iter().enumerate() {
            if collider.layer == Layer::Bodies && ball.inverse_mass > 0.0 {
                ball.circle.centre = self.scene.terrain.push(ball.circle, pushes[side]);
                ball.velocity = ball.velocity.clamp_length_max(2.0 * Field::MAX_SPEED);
                let before = std::mem::replace(&mut self.world.bodies[collider.row].ball, ball);
                is_far_off_course[side] =
                    before.velocity.distance(ball.velocity) * (1.0 - time) > ball.circle.radius;
            }
        }
        for (collider, _) in [a, b].into_iter().zip(is_far_off_course).filter(|&(_, is_far)| is_far)
        {
            self.sweep_again(collider.row, [a.id, b.id]);
        }
        has_bounced || contact.depth > slop_px
    }

    /// Finds the next touches of a body that has left the path which the broad phase knew.
    fn sweep_again(&mut self, row: usize, just_met: [Id; 2]) {
        if self.second_sweeps == MAX_SECOND_SWEEPS {
            return;
        }
        self.second_sweeps += 1;
        let world = &*self.world;
        let body = &self.world.bodies[row];
        let player = Collider {
            layer: Layer::Player,
            id: Id::PLAYER,
            row: 0,
            leg: world.player.leg(self.scene.map.player.radius),
        };
        let bodies = world.bodies.iter().enumerate().map(|(row, body)| Collider {
            layer: Layer::Bodies,
            id: body.id,
            row,
            leg: body.leg_until(1.0),
        });
        let mut found: SmallVec<[Touch; 4]> = SmallVec::new();
        self.scene.terrain.travel(body.leg_until(1.0), body.rebound(self.detection), |stretch| {
            let own = Collider { layer: Layer::Bodies, id: body.id, row, leg: stretch.leg };
            for other in
                bodies.clone().chain([player]).filter(|other| !just_met.contains(&other.id))
            {
                let (a, b) = if other.id < own.id { (other, own) } else { (own, other) };
                self.circle_tests += 1;
                found.extend(self.detection.impact(&a.leg, &b.leg).map(|impact| Touch {
                    a: Struck::Collider(a),
                    b,
                    impact,
                }));
            }
        });
        found.sort_unstable_by(Touch::order);
        let queue = &mut self.scratch.touches;
        for touch in found.into_iter().take(4) {
            queue.insert(queue.partition_point(|later| later.order(&touch).is_gt()), touch);
        }
    }

    fn advance_body(&mut self, row: usize, time: f32) -> Ball {
        let body = self.world.bodies[row].clone();
        let terrain = &self.scene.terrain;
        if body.is_fixed() || time <= body.time {
            return body.ball;
        }
        let whole = body.leg_until(time);
        let mut has_met_wall = false;
        let (centre, velocity) = terrain.travel(whole, body.rebound(self.detection), |stretch| {
            if let Some((surface, impact)) = stretch.wall {
                has_met_wall = true;
                self.record_wall(row, stretch.leg, surface, impact);
            }
        });
        if !has_met_wall {
            self.note_if_tunnelled(&whole, || terrain.impact(&whole, Detection::Swept));
        }
        let body = &mut self.world.bodies[row];
        body.ball.circle.centre = centre;
        body.ball.velocity = velocity;
        body.time = time;
        body.ball
    }

    /// Moves each body through the rest of the frame, and out of any wall that it lies in.
    pub(super) fn finish_bodies(&mut self) {
        for row in 0..self.world.bodies.len() {
            let mut ball = self.advance_body(row, 1.0);
            if ball.inverse_mass > 0.0 {
                let terrain = &self.scene.terrain;
                if let Some(contact) =
                    terrain.overlap(ball.circle).filter(|contact| contact.depth > SLOP_PX)
                {
                    self.push_out(row, &mut ball, Surface::Tile, contact);
                }
                let push = terrain.confine(ball.circle) - ball.circle.centre;
                if let Some(normal) = push.try_normalize().filter(|_| push.length() > SLOP_PX) {
                    let point = ball.circle.centre + push - normal * ball.circle.radius;
                    self.push_out(
                        row,
                        &mut ball,
                        Surface::Edge,
                        Contact { point, normal, depth: push.length() },
                    );
                }
            }
            self.world.bodies[row].ball = ball;
            self.world.bodies[row].time = 0.0;
        }
    }

    fn push_out(&mut self, row: usize, ball: &mut Ball, surface: Surface, contact: Contact) {
        let resting = Sweep::whole_frame(ball.circle.centre, ball.circle.radius, Vec2::ZERO);
        self.record_wall(row, resting, surface, Impact::at(1.0, contact));
        ball.circle.centre += contact.normal * contact.depth;
    }

    fn record_wall(&mut self, row: usize, leg: Sweep, surface: Surface, impact: Impact) {
        let b = Collider { layer: Layer::Bodies, id: self.world.bodies[row].id, row, leg };
        self.record(&Touch { a: Struck::Wall { surface, survives: true }, b, impact });
    }
}
