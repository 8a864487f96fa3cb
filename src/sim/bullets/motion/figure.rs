//! The figures that a bullet or an enemy can trace around its moving centre.

use serde::{Deserialize, Serialize};

use crate::math::{Lane, Vec2, direction, lane, vec2};
use crate::pattern::PathFormula;
use crate::value::Scope;

/// An offset from a centre over time, with x along the heading.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Figure {
    Wave(Wave),
    Orbit(Orbit),
    Rose(Rose),
    Lissajous(Lissajous),
    /// A saved world leaves the formula out, since its level has it.
    Formula(#[serde(skip)] PathFormula),
}

impl Figure {
    /// Returns a length that no offset exceeds. That of a formula is not known.
    pub fn greatest_offset_px(&self) -> Option<f32> {
        match self {
            Self::Wave(wave) => Some(wave.width.abs()),
            Self::Orbit(orbit) => Some(orbit.radius.abs()),
            Self::Rose(rose) => Some(rose.size.abs()),
            Self::Lissajous(curve) => Some(curve.size.length()),
            Self::Formula(_) => None,
        }
    }

    /// Returns the offset at an age in frames. Only a formula asks for the scope.
    pub fn point_at<'a>(&self, age: f32, scope: impl FnOnce() -> Scope<'a>) -> Vec2 {
        match self {
            Self::Wave(wave) => wave.point_at(age),
            Self::Orbit(orbit) => orbit.point_at(age),
            Self::Rose(rose) => rose.point_at(age),
            Self::Lissajous(curve) => curve.point_at(age),
            Self::Formula(PathFormula { x, y }) => {
                let mut scope = Scope { progress: age, ..scope() };
                vec2(scope.number(x), scope.number(y))
            }
        }
    }
}

/// A figure that follows from the directions of one or two angles, which grow evenly with age.
pub trait BuiltInFigure: Lane {
    /// Whether it uses the second angle.
    const HAS_TWO_ANGLES: bool;

    /// Returns the figure, if it is of this kind.
    fn from_figure(figure: &Figure) -> Option<Self>;

    /// Returns its angles at an age in frames.
    fn angles_deg(self, age: f32) -> [f32; 2];

    /// Returns the offset at which its angles have these directions.
    fn point(self, directions: [Vec2; 2]) -> Vec2;

    /// Returns the offset at an age in frames.
    fn point_at(self, age: f32) -> Vec2 {
        let [first, second] = self.angles_deg(age);
        self.point([direction(first), direction(second)])
    }
}

lane! {
    /// A swing from side to side.
    #[derive(Serialize, Deserialize)]
    pub struct Wave {
        pub width: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Wave {
    const HAS_TWO_ANGLES: bool = false;

    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Wave(wave) = figure { Some(*wave) } else { None }
    }

    #[inline(always)]
    fn angles_deg(self, age: f32) -> [f32; 2] {
        [self.rate_deg * age, 0.0]
    }

    #[inline(always)]
    fn point(self, [swing, _]: [Vec2; 2]) -> Vec2 {
        vec2(0.0, self.width * swing.y)
    }
}

lane! {
    /// A circle.
    #[derive(Serialize, Deserialize)]
    pub struct Orbit {
        pub radius: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Orbit {
    const HAS_TWO_ANGLES: bool = false;

    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Orbit(orbit) = figure { Some(*orbit) } else { None }
    }

    #[inline(always)]
    fn angles_deg(self, age: f32) -> [f32; 2] {
        [self.rate_deg * age, 0.0]
    }

    #[inline(always)]
    fn point(self, [outward, _]: [Vec2; 2]) -> Vec2 {
        outward * self.radius
    }
}

lane! {
    /// A rose, traced from its centre.
    #[derive(Serialize, Deserialize)]
    pub struct Rose {
        pub size: f32,
        pub ratio: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Rose {
    const HAS_TWO_ANGLES: bool = true;

    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Rose(rose) = figure { Some(*rose) } else { None }
    }

    #[inline(always)]
    fn angles_deg(self, age: f32) -> [f32; 2] {
        // A quarter of a petal's cycle in, the rose passes through its centre.
        let angle_deg = self.rate_deg * age + 90.0 / self.ratio;
        [angle_deg, self.ratio * angle_deg]
    }

    #[inline(always)]
    fn point(self, [outward, petal]: [Vec2; 2]) -> Vec2 {
        outward * petal.x * self.size
    }
}

lane! {
    /// A swing along the heading and one across it.
    #[derive(Serialize, Deserialize)]
    pub struct Lissajous {
        pub size: Vec2,
        pub swings: Vec2,
        pub phase_deg: f32,
        pub rate_deg: f32,
    }
}

impl BuiltInFigure for Lissajous {
    const HAS_TWO_ANGLES: bool = true;

    fn from_figure(figure: &Figure) -> Option<Self> {
        if let Figure::Lissajous(curve) = figure { Some(*curve) } else { None }
    }

    #[inline(always)]
    fn angles_deg(self, age: f32) -> [f32; 2] {
        let angle_deg = self.rate_deg * age;
        [self.swings.x * angle_deg + self.phase_deg, self.swings.y * angle_deg]
    }

    #[inline(always)]
    fn point(self, [along, across]: [Vec2; 2]) -> Vec2 {
        vec2(along.y, across.y) * self.size
    }
}
