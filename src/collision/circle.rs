//! Circles at rest, and the contact that every pair of shapes reports.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

/// A solid circle. One of radius 0 is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

/// Where and how deeply two shapes, A and B, meet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// The place where they meet.
    pub point: Vec2,
    /// A unit vector from A to B.
    pub normal: Vec2,
    /// How far apart they must move along the normal to only touch.
    pub depth: f32,
}

impl Circle {
    /// The contact with `other` if they overlap. Touching is not overlapping.
    pub fn contact(self, other: Self) -> Option<Contact> {
        let reach = self.radius + other.radius;
        let overlaps = self.centre.distance_squared(other.centre) < reach * reach;
        overlaps.then(|| self.approach(other))
    }

    /// The contact with `other` whether they meet or not. A gap gives a negative depth.
    pub fn approach(self, other: Self) -> Contact {
        // Squaring a tiny offset in single precision would not leave a unit normal.
        let offset = (other.centre - self.centre).as_dvec2();
        let distance = offset.length();
        // Equal centres need some normal, or they would never part.
        let normal = if distance > 0.0 { (offset / distance).as_vec2() } else { Vec2::X };
        let depth = self.radius + other.radius - distance as f32;
        let middle_of_overlap = self.centre + normal * (self.radius - depth * 0.5);
        Contact { point: middle_of_overlap, normal, depth }
    }
}

#[cfg(test)]
mod tests {
    use parry2d::math::{Pose, Vector};
    use parry2d::shape::Ball;
    use proptest::prelude::*;

    use super::*;
    use crate::math::vec2;
    use crate::testing::{circle, seeded};

    #[test]
    fn worked_examples() {
        let wide = circle(0.0, 0.0, 45.0).contact(circle(60.0, 0.0, 35.0)).unwrap();
        assert_eq!(wide, Contact { point: vec2(35.0, 0.0), normal: Vec2::X, depth: 20.0 });
        let slanted = circle(0.0, 0.0, 5.0).contact(circle(3.0, 4.0, 5.0)).unwrap();
        assert_eq!((slanted.normal, slanted.depth), (vec2(0.6, 0.8), 5.0));
    }

    #[test]
    fn touching_is_not_overlapping() {
        assert_eq!(circle(0.0, 0.0, 2.0).contact(circle(3.0, 4.0, 3.0)), None);
        assert_eq!(circle(1.0, 1.0, 0.0).contact(circle(1.0, 1.0, 0.0)), None);
    }

    #[test]
    fn equal_and_nearly_equal_centres_get_a_unit_normal() {
        let equal = circle(7.0, 7.0, 2.0).contact(circle(7.0, 7.0, 3.0)).unwrap();
        assert_eq!((equal.normal, equal.depth), (Vec2::X, 5.0));
        let near = circle(0.0, 0.0, 2.0).contact(circle(0.0, 1e-30, 3.0)).unwrap();
        assert_eq!(near.normal, Vec2::Y);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn contacts_agree_with_parry(
            [ax, ay, bx, by] in prop::array::uniform4(-60f32..60.0),
            [a_radius, b_radius] in prop::array::uniform2(0.1f32..50.0),
        ) {
            let ours = circle(ax, ay, a_radius).contact(circle(bx, by, b_radius));
            let theirs = parry2d::query::contact(
                &Pose::translation(ax, ay),
                &Ball::new(a_radius),
                &Pose::translation(bx, by),
                &Ball::new(b_radius),
                0.0,
            )
            .unwrap();
            prop_assert_eq!(ours.is_some(), theirs.is_some());
            if let Some(ours) = ours && let Some(theirs) = theirs {
                let to_parry = |v: Vec2| Vector::new(v.x, v.y);
                prop_assert!((ours.depth + theirs.dist).abs() < 1e-4);
                prop_assert!(to_parry(ours.normal).distance(theirs.normal1) < 1e-5);
                prop_assert!(
                    to_parry(ours.point).distance((theirs.point1 + theirs.point2) / 2.0) < 1e-4
                );
            }
        }
    }
}
