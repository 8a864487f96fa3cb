use crate::schema::{Field, choice, record};
use crate::value::{Value, constant};

choice! {
    /// The path that a bullet flies. Its first move is always along its launch angle.
    pub enum Motion {
        /// A straight line.
        Straight => Field::new("Straight"),
        /// Its heading turns on each frame, so it curls.
        Spiral(Curl = Curl::default()) => Field::new("Spiral"),
        /// Gravity bends its path.
        Parabola(Gravity = Gravity::default()) => Field::new("Parabola"),
        /// It traces r = size cos(n/d θ) around a centre that flies straight.
        Rose(RosePath = RosePath::default()) => Field::new("Rose"),
        /// It traces x = along sin(a t + phase), y = across sin(b t) around a centre that flies
        /// straight.
        Lissajous(LissajousPath = LissajousPath::default()) => Field::new("Lissajous"),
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
        n: Value = constant(3.0) => Field::new("n").count(1, 64),
        /// Above 1, the petals widen and overlap.
        d: Value = constant(1.0) => Field::new("d").count(1, 64),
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
        a: Value = constant(2.0) => Field::new("a").count(0, 64),
        /// Swings from side to side in each cycle.
        b: Value = constant(1.0) => Field::new("b").count(0, 64),
        /// The head start of the swing along its heading.
        phase: Value = constant(0.0) => Field::new("Phase").angle(),
        /// How fast t grows. A cycle is 360°.
        rate: Value = constant(2.0) => Field::new("Rate").turn_rate(),
    }
}
