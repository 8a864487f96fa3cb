//! The figures that a bullet or an enemy can trace around its moving centre.

use crate::math::{Angles, AnyAngles, Lane, Vec2, lane, vec2};
use crate::pattern::PathFormula;
use crate::value::Scope;

/// An offset from a centre over time, with x along the heading.
#[derive(Clone, Debug)]
pub enum Figure {
    Wave(Wave),
    Orbit(Orbit),
    Rose(Rose),
    Lissajous(Lissajous),
    Formula(PathFormula),
}

impl Figure {
    /// Returns the offset at an age in frames. Only a formula asks for the scope.
    pub fn point_at<'a>(&self, age: f32, scope: impl FnOnce() -> Scope<'a>) -> Vec2 {
        match self {
            Self::Wave(wave) => wave.point_at::<AnyAngles>(age),
            Self::Orbit(orbit) => orbit.point_at::<AnyAngles>(age),
            Self::Rose(rose) => rose.point_at::<AnyAngles>(age),
            Self::Lissajous(curve) => curve.point_at::<AnyAngles>(age),
            Self::Formula(PathFormula { x, y }) => {
                let mut scope = Scope { progress: age, ..scope() };
                vec2(scope.number(x), scope.number(y))
            }
        }
    }
}

/// A figure that is no more than a few numbers.
pub trait BuiltInFigure: Lane {
    /// Returns the figure, if it is of this kind.
    fn from_figure(figure: &Figure) -> Option<Self>;

    /// Returns the offset at an age in frames.
    fn point_at<A: Angles>(self, age: f32) -> Vec2;

    /// Returns a bound on the size of the angles that it meets up to an age.
    fn largest_angle_deg(self, age: f32) -> f32;
}

lane! {
    /// A swing from side to side.
    pub struct Wave {
        pub width: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Wave {
    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Wave(wave) = figure { Some(*wave) } else { None }
    }

    #[inline(always)]
    fn point_at<A: Angles>(self, age: f32) -> Vec2 {
        vec2(0.0, self.width * A::direction(self.rate_deg * age).y)
    }

    fn largest_angle_deg(self, age: f32) -> f32 {
        self.rate_deg.abs() * age
    }
}

lane! {
    /// A circle.
    pub struct Orbit {
        pub radius: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Orbit {
    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Orbit(orbit) = figure { Some(*orbit) } else { None }
    }

    #[inline(always)]
    fn point_at<A: Angles>(self, age: f32) -> Vec2 {
        A::direction(self.rate_deg * age) * self.radius
    }

    fn largest_angle_deg(self, age: f32) -> f32 {
        self.rate_deg.abs() * age
    }
}

lane! {
    /// A rose, traced from its centre.
    pub struct Rose {
        pub size: f32,
        pub ratio: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Rose {
    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Rose(rose) = figure { Some(*rose) } else { None }
    }

    #[inline(always)]
    fn point_at<A: Angles>(self, age: f32) -> Vec2 {
        // A quarter of a petal's cycle in, the rose passes through its centre.
        rose_point::<A>(self.ratio, self.rate_deg * age + 90.0 / self.ratio) * self.size
    }

    fn largest_angle_deg(self, age: f32) -> f32 {
        (self.rate_deg.abs() * age + 90.0 / self.ratio) * self.ratio.max(1.0)
    }
}

lane! {
    /// A swing along the heading and one across it.
    pub struct Lissajous {
        pub size: Vec2,
        pub swings: Vec2,
        pub phase_deg: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Lissajous {
    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Lissajous(curve) = figure { Some(*curve) } else { None }
    }

    #[inline(always)]
    fn point_at<A: Angles>(self, age: f32) -> Vec2 {
        lissajous_point::<A>(self.swings, self.phase_deg, self.rate_deg * age) * self.size
    }

    fn largest_angle_deg(self, age: f32) -> f32 {
        self.swings.max_element() * self.rate_deg.abs() * age + self.phase_deg.abs()
    }
}

/// Returns the point at an angle on the rose whose radius is `cos(ratio * angle)`.
#[inline(always)]
pub fn rose_point<A: Angles>(ratio: f32, angle_deg: f32) -> Vec2 {
    A::direction(angle_deg) * A::direction(ratio * angle_deg).x
}

/// Returns the point at an angle on a Lissajous curve. `swings` holds how often each axis swings
/// to and fro in a full turn, and `phase_deg` is how far x is ahead.
#[inline(always)]
pub fn lissajous_point<A: Angles>(swings: Vec2, phase_deg: f32, angle_deg: f32) -> Vec2 {
    vec2(A::direction(swings.x * angle_deg + phase_deg).y, A::direction(swings.y * angle_deg).y)
}
