use crate::schema::{Field, choice, record};
use crate::value::{Value, constant};

const COUNT: Field = Field::new("Count").count(0, 100_000);
const START_SIZE: Field = Field::new("Start size").length();
const GROWTH: Field = Field::new("Growth").number("× speed", -100.0, 100.0, 0.005);
const TRAVEL: Field = Field::new("Travel").number("× speed", -100.0, 100.0, 0.005);

choice! {
    /// Turns each bullet of a volley into several.
    pub enum Layout {
        /// Spreads bullets over an arc, with the outer two on its ends.
        Fan(Fan = Fan::default()) => Field::new("Fan"),
        /// Spreads bullets evenly all round. The first follows the aim.
        Ring(Ring = Ring::default()) => Field::new("Ring"),
        /// Fires several bullets the same way, each faster than the last.
        Stack(Stack = Stack::default()) => Field::new("Speed stack"),
        /// Draws the flower r = cos(n/d θ), which keeps its shape as it flies.
        Rose(Rose = Rose::default()) => Field::new("Rose"),
        /// Draws the figure x = sin(a t + phase), y = sin(b t), which keeps its shape as it flies.
        Lissajous(Lissajous = Lissajous::default()) => Field::new("Lissajous"),
    }
}

record! {
    /// Bullets over an arc.
    pub struct Fan {
        /// How many bullets. A single one goes down the middle.
        count: Value = constant(3.0) => COUNT,
        /// The angle between the outer bullets.
        arc: Value = constant(30.0) => Field::new("Arc").number("°", -360.0, 360.0, 0.5),
        /// How far from the muzzle bullets start.
        radius: Value = constant(0.0) => Field::new("Start radius").length().signed(),
    }
}

record! {
    /// Bullets all round.
    pub struct Ring {
        /// How many bullets.
        count: Value = constant(12.0) => COUNT,
        /// How far from the muzzle bullets start.
        radius: Value = constant(0.0) => Field::new("Start radius").length().signed(),
    }
}

record! {
    /// Bullets at rising speeds.
    pub struct Stack {
        /// How many bullets. The first has the emitter's speed.
        count: Value = constant(2.0) => COUNT,
        /// How much faster each bullet is than the one before.
        speed_step: Value = constant(0.25) => Field::new("Speed step").speed().signed(),
    }
}

record! {
    /// Bullets along a rose, whose first petal follows the aim.
    pub struct Rose {
        /// How many bullets draw the figure.
        count: Value = constant(90.0) => COUNT,
        /// With d = 1 there are n petals if n is odd, and 2n if it is even.
        n: Value = constant(5.0) => Field::new("n").count(1, 64),
        /// Above 1, the petals widen and overlap.
        d: Value = constant(1.0) => Field::new("d").count(1, 64),
        /// The length of a petal when it is fired.
        size: Value = constant(0.0) => START_SIZE,
        /// How fast the tips of the petals move outward.
        growth: Value = constant(1.0) => GROWTH,
        /// How fast the whole figure flies along the aim.
        travel: Value = constant(0.0) => TRAVEL,
    }
}

record! {
    /// Bullets along a Lissajous figure, whose x axis follows the aim.
    pub struct Lissajous {
        /// How many bullets draw the figure.
        count: Value = constant(90.0) => COUNT,
        /// Swings along the aim.
        a: Value = constant(3.0) => Field::new("a").count(1, 64),
        /// Swings across the aim.
        b: Value = constant(2.0) => Field::new("b").count(1, 64),
        /// The head start of the swing along the aim.
        phase: Value = constant(0.0) => Field::new("Phase").angle(),
        /// Its extent across the aim, as a share of that along it.
        aspect: Value = constant(1.0) => Field::new("Aspect").number("×", 0.0, 100.0, 0.005),
        /// Its reach along the aim when it is fired.
        size: Value = constant(0.0) => START_SIZE,
        /// How fast its furthest points move outward.
        growth: Value = constant(1.0) => GROWTH,
        /// How fast the whole figure flies along the aim.
        travel: Value = constant(0.0) => TRAVEL,
    }
}
