//! What circles do once they have met.
//!
//! There is no friction and no spin, so everything happens along the normal. Separating must remove
//! the depth, and bouncing must turn the approach speed v into a parting speed of v times the
//! restitution. Either change is split between the two balls in proportion to their inverse masses.
//! That keeps their centre of mass and their momentum, and a fixed ball needs no case of its own.

use serde::{Deserialize, Serialize};

use super::{Circle, Contact};
use crate::math::Vec2;

/// A circle that can be pushed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    pub circle: Circle,
    pub velocity: Vec2,
    /// One over the mass. It is zero for a ball that nothing moves.
    pub inverse_mass: f32,
    /// The share of its approach speed that it keeps, from 0 to 1.
    pub restitution: f32,
}

impl Ball {
    /// How far this ball (A) and `other` (B) must each move to stop overlapping.
    pub fn separation(&self, other: &Self, contact: Contact) -> [Vec2; 2] {
        let depth = contact.depth.max(0.0);
        self.shares(other).map(|share| contact.normal * (depth * share))
    }

    /// Exchanges momentum along the normal, which points at `other`, and says whether it did.
    /// Balls that are already parting are left alone, or they would stick together.
    pub fn bounce(&mut self, other: &mut Self, normal: Vec2) -> bool {
        let approach_speed = (self.velocity - other.velocity).dot(normal);
        if approach_speed <= 0.0 {
            return false;
        }
        let restitution = self.restitution.min(other.restitution);
        let change = normal * (approach_speed * (1.0 + restitution));
        let [own_share, other_share] = self.shares(other);
        self.velocity += change * own_share;
        other.velocity += change * other_share;
        true
    }

    /// This ball's and the other's part of a change along the normal. This ball's is negative.
    fn shares(&self, other: &Self) -> [f32; 2] {
        let total = self.inverse_mass + other.inverse_mass;
        if total == 0.0 {
            [0.0; 2]
        } else {
            [-self.inverse_mass / total, other.inverse_mass / total]
        }
    }
}

/// The mirror image of `vector` in a surface with this normal.
pub fn reflect(vector: Vec2, normal: Vec2) -> Vec2 {
    vector - normal * (2.0 * vector.dot(normal))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{direction, vec2};
    use crate::testing::{circle, seeded};

    fn ball(circle: Circle, velocity: Vec2, inverse_mass: f32) -> Ball {
        Ball { circle, velocity, inverse_mass, restitution: 1.0 }
    }

    fn separated(a: Ball, b: Ball) -> [Vec2; 2] {
        let [a_push, b_push] = a.separation(&b, a.circle.contact(b.circle).unwrap());
        [a.circle.centre + a_push, b.circle.centre + b_push]
    }

    #[test]
    fn equals_share_the_separation() {
        let a = ball(circle(0.0, 0.0, 45.0), Vec2::ZERO, 1.0);
        let b = ball(circle(60.0, 0.0, 35.0), Vec2::ZERO, 1.0);
        assert_eq!(separated(a, b), [vec2(-10.0, 0.0), vec2(70.0, 0.0)]);
    }

    #[test]
    fn a_fixed_ball_gives_no_ground() {
        let a = ball(circle(0.0, 0.0, 5.0), Vec2::ZERO, 1.0);
        let b = ball(circle(3.0, 4.0, 5.0), Vec2::ZERO, 0.0);
        assert_eq!(separated(a, b), [vec2(-3.0, -4.0), vec2(3.0, 4.0)]);
    }

    #[test]
    fn equals_swap_normal_velocities_once() {
        let mut a = ball(Circle::default(), vec2(3.0, 1.0), 1.0);
        let mut b = ball(Circle::default(), vec2(-1.0, 2.0), 1.0);
        assert!(a.bounce(&mut b, Vec2::X));
        assert!(!a.bounce(&mut b, Vec2::X));
        assert_eq!((a.velocity, b.velocity), (vec2(-1.0, 1.0), vec2(3.0, 2.0)));
    }

    #[test]
    fn the_duller_ball_sets_the_restitution() {
        let mut a = Ball { restitution: 0.5, ..ball(Circle::default(), vec2(4.0, 0.0), 1.0) };
        a.bounce(&mut ball(Circle::default(), Vec2::ZERO, 0.0), Vec2::X);
        assert_eq!(a.velocity, vec2(-2.0, 0.0));
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn elastic_collisions_keep_momentum_and_energy(
            [ax, ay, bx, by] in prop::array::uniform4(-10f32..10.0),
            [a_mass, b_mass] in prop::array::uniform2(0.1f32..10.0),
            angle in 0f32..360.0,
        ) {
            let mut a = ball(Circle::default(), vec2(ax, ay), 1.0 / a_mass);
            let mut b = ball(Circle::default(), vec2(bx, by), 1.0 / b_mass);
            let totals = |a: &Ball, b: &Ball| {
                (
                    a.velocity * a_mass + b.velocity * b_mass,
                    a.velocity.length_squared() * a_mass + b.velocity.length_squared() * b_mass,
                )
            };
            let (momentum, energy) = totals(&a, &b);
            a.bounce(&mut b, direction(angle));
            let (momentum_after, energy_after) = totals(&a, &b);
            prop_assert!(momentum.distance(momentum_after) < 1e-3);
            prop_assert!((energy - energy_after).abs() <= energy * 1e-5);
        }
    }
}
