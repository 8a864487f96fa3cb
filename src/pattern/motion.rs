//! The paths that bullets and enemies fly.

use super::DrawnLine;
use crate::schema::{Field, choice, record};
use crate::value::{Value, constant, formula};

choice! {
    /// The path that a bullet flies. Its first move is always along its launch angle.
    pub enum Motion {
        /// A straight line.
        Straight => Field::new("Straight"),
        /// Its heading turns on each frame, so it curls.
        Spiral(Curl = Curl::default()) => Field::new("Spiral"),
        /// Gravity bends its path.
        Parabola(Gravity = Gravity::default()) => Field::new("Parabola"),
        /// It snakes from side to side.
        Wave(Wave = Wave::default()) => Field::new("Wave"),
        /// It circles a centre that flies straight. With speed 0 and Attached, it orbits its parent.
        Orbit(Orbit = Orbit::default()) => Field::new("Orbit"),
        /// It steers towards its target.
        Homing(Homing = Homing::default()) => Field::new("Homing"),
        /// It traces r = size cos(n/d θ) around a centre that flies straight.
        Rose(RosePath = RosePath::default()) => Field::new("Rose"),
        /// It traces x = along sin(a t + phase), y = across sin(b t) around a centre that flies
        /// straight.
        Lissajous(LissajousPath = LissajousPath::default()) => Field::new("Lissajous"),
        /// It traces your own x(t) and y(t) around a centre that flies straight.
        Formula(PathFormula = PathFormula::default()) => Field::new("Own formula"),
        /// It follows a line that you draw. After an open one, a bullet flies straight on and an enemy stops.
        Drawn(DrawnPath = DrawnPath::default()) => Field::new("Drawn path").since(2),
    }
}

/// The line that a new drawn path has.
const S_CURVE: [[f32; 2]; 4] = [[0.0, 0.0], [70.0, 70.0], [-70.0, 150.0], [0.0, 230.0]];

record! {
    /// A line to follow, from wherever the bullet or the enemy starts.
    pub struct DrawnPath {
        /// How fast it follows the line. Otherwise a bullet has its own speed, and an enemy 2.
        speed: Option<Value> = None => Field::new("Pace").speed().optional("its own speed", 2.0),
        /// The line.
        line: DrawnLine = DrawnLine::new(&S_CURVE, false) => Field::new("Line").always_written(),
    }
}

record! {
    /// A steady turn.
    pub struct Curl {
        /// How far its heading turns on each frame. Positive is clockwise.
        turn: Value = constant(1.0) => Field::new("Turn").turn_rate(),
    }
}

record! {
    /// A steady pull.
    pub struct Gravity {
        /// Added to its velocity on each frame.
        gravity: Value = constant(0.05) => Field::new("Gravity").acceleration(),
        /// Which way it falls: 90 is down.
        towards: Value = constant(90.0) => Field::new("Towards").angle(),
    }
}

record! {
    /// A rose that a bullet traces, starting from its centre.
    pub struct RosePath {
        /// The length of a petal.
        size: Value = constant(40.0) => Field::new("Petal length").length(),
        /// With d = 1 there are n petals if n is odd, and 2n if it is even.
        n: Value = constant(3.0) => Field::new("Petals (n)").count(1, 64),
        /// Above 1, the petals widen and overlap.
        d: Value = constant(1.0) => Field::new("Overlap (d)").count(1, 64),
        /// How fast θ grows.
        rate: Value = constant(1.5) => Field::new("Rate").turn_rate(),
    }
}

record! {
    /// A Lissajous figure that a bullet traces.
    pub struct LissajousPath {
        /// How far it swings along its heading.
        along: Value = constant(20.0) => Field::new("Along").length(),
        /// How far it swings to each side.
        across: Value = constant(40.0) => Field::new("Across").length(),
        /// Swings along its heading in each cycle.
        a: Value = constant(2.0) => Field::new("Swings along").count(0, 64),
        /// Swings from side to side in each cycle.
        b: Value = constant(1.0) => Field::new("Swings across").count(0, 64),
        /// The head start of the swing along its heading.
        phase: Value = constant(0.0) => Field::new("Phase").angle(),
        /// How fast t grows. A cycle is 360°.
        rate: Value = constant(2.0) => Field::new("Rate").turn_rate(),
    }
}

record! {
    /// A swing from side to side.
    pub struct Wave {
        /// How far it swings to each side.
        width: Value = constant(20.0) => Field::new("Width").length().signed(),
        /// The time of one whole swing.
        period: Value = constant(60.0) => Field::new("Period").frames(1),
    }
}

record! {
    /// A circle, which starts on the side that the bullet is fired to.
    pub struct Orbit {
        /// The circle's size.
        radius: Value = constant(60.0) => Field::new("Radius").length(),
        /// How fast it goes round. Positive is clockwise.
        rate: Value = constant(2.0) => Field::new("Rate").turn_rate(),
    }
}

record! {
    /// A chase.
    pub struct Homing {
        /// The most that its heading turns in a frame.
        turn: Value = constant(1.0) => Field::new("Turn").turn_rate().at_least(0.0),
        /// It flies straight from this age on.
        until: Option<Value> = None => Field::new("Gives up at").frames(0).optional("never", 120.0),
    }
}

record! {
    /// An offset from the centre, worked out on every frame. `t` is the age in frames.
    pub struct PathFormula {
        /// The offset along its heading.
        x: Value = formula("30 * sin(t * 4)") => Field::new("x(t)").length().signed().always_written(),
        /// The offset to its right.
        y: Value = formula("30 - 30 * cos(t * 4)") => Field::new("y(t)").length().signed().always_written(),
    }
}
