//! Layouts, which turn one shot into a volley.

use super::DrawnLine;
use crate::schema::{Field, choice, record};
use crate::value::{Value, constant, formula};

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
        /// Fires bullets side by side, all the same way.
        Line(Line = Line::default()) => Field::new("Line"),
        /// Throws bullets about at random.
        Scatter(Scatter = Scatter::default()) => Field::new("Scatter"),
        /// Draws a polygon or a star, which keeps its shape as it flies.
        Polygon(Polygon = Polygon::default()) => Field::new("Polygon or star"),
        /// Draws the flower r = cos(n/d θ), which keeps its shape as it flies.
        Rose(Rose = Rose::default()) => Field::new("Rose"),
        /// Draws the figure x = sin(a t + phase), y = sin(b t), which keeps its shape as it flies.
        Lissajous(Lissajous = Lissajous::default()) => Field::new("Lissajous"),
        /// Draws your own x(u) and y(u), which keep their shape as they fly.
        Formula(FigureFormula = FigureFormula::default()) => Field::new("Own formula"),
        /// Puts bullets along a line that you draw, which keeps its shape as it flies.
        Drawn(DrawnFigure = DrawnFigure::default()) => Field::new("Drawn figure").since(2),
        /// Adds a mirror image across the aim, with offsets, spins and turns flipped, in children too.
        Mirror => Field::new("Mirror"),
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
        /// Leaves an opening this wide, centred on the aim.
        gap: Value = constant(0.0) => Field::new("Gap").number("°", 0.0, 360.0, 0.5),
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
        n: Value = constant(5.0) => Field::new("Petals (n)").count(1, 64),
        /// Above 1, the petals widen and overlap.
        d: Value = constant(1.0) => Field::new("Overlap (d)").count(1, 64),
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
        a: Value = constant(3.0) => Field::new("Swings along").count(1, 64),
        /// Swings across the aim.
        b: Value = constant(2.0) => Field::new("Swings across").count(1, 64),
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

record! {
    /// Bullets in a row, centred on the muzzle.
    pub struct Line {
        /// How many bullets.
        count: Value = constant(5.0) => COUNT,
        /// From the first bullet to the last.
        length: Value = constant(80.0) => Field::new("Length").length(),
        /// How the row lies to the aim: 90 is across it.
        slant: Value = constant(90.0) => Field::new("Slant").angle(),
    }
}

record! {
    /// Bullets at random angles, places and speeds.
    pub struct Scatter {
        /// How many bullets.
        count: Value = constant(8.0) => COUNT,
        /// The angle within which they fly.
        arc: Value = constant(60.0) => Field::new("Arc").number("°", 0.0, 360.0, 0.5),
        /// The radius within which they start.
        radius: Value = constant(0.0) => Field::new("Start radius").length(),
        /// The most that one is faster than the emitter's speed.
        extra_speed: Value = constant(1.0) => Field::new("Extra speed").speed(),
    }
}

record! {
    /// Bullets along a polygon or a star, whose first corner follows the aim.
    pub struct Polygon {
        /// How many bullets draw the figure.
        count: Value = constant(60.0) => COUNT,
        /// The number of corners, or of a star's points.
        corners: Value = constant(5.0) => Field::new("Corners").count(2, 64),
        /// Pulls the middle of each side inward: 0 is a polygon, and about 0.5 a star.
        dent: Value = constant(0.0) => Field::new("Dent").number("×", 0.0, 1.0, 0.005),
        /// The distance of the corners when it is fired.
        size: Value = constant(0.0) => START_SIZE,
        /// How fast its furthest points move outward.
        growth: Value = constant(1.0) => GROWTH,
        /// How fast the whole figure flies along the aim.
        travel: Value = constant(0.0) => TRAVEL,
    }
}

record! {
    /// Bullets along a figure of your own, about 1 in radius. `u` runs from 0 up to 1.
    pub struct FigureFormula {
        /// How many bullets draw the figure.
        count: Value = constant(60.0) => COUNT,
        /// How far along the aim the point is.
        x: Value = formula("cos(u * 360) ^ 3") => Field::new("x(u)").number("", -100.0, 100.0, 0.01).always_written(),
        /// How far to the right of the aim the point is.
        y: Value = formula("sin(u * 360) ^ 3") => Field::new("y(u)").number("", -100.0, 100.0, 0.01).always_written(),
        /// What 1 measures when it is fired.
        size: Value = constant(0.0) => START_SIZE,
        /// How fast its furthest points move outward.
        growth: Value = constant(1.0) => GROWTH,
        /// How fast the whole figure flies along the aim.
        travel: Value = constant(0.0) => TRAVEL,
    }
}

/// The line that a new drawn figure has.
const HEART: [[f32; 2]; 6] =
    [[0.0, -22.0], [40.0, -50.0], [62.0, -6.0], [0.0, 64.0], [-62.0, -6.0], [-40.0, -50.0]];

record! {
    /// Bullets at even distances along a line of your own.
    pub struct DrawnFigure {
        /// How many bullets draw the figure.
        count: Value = constant(60.0) => COUNT,
        /// Its size when it is fired: 1 is as it is drawn, and with 0 it grows from the muzzle.
        scale: Value = constant(1.0) => Field::new("Start scale").number("×", 0.0, 100.0, 0.005),
        /// How fast its furthest points move outward.
        growth: Value = constant(1.0) => GROWTH,
        /// How fast the whole figure flies along the aim.
        travel: Value = constant(0.0) => TRAVEL,
        /// The line.
        line: DrawnLine = DrawnLine::new(&HEART, true) => Field::new("Line").always_written(),
    }
}

impl Layout {
    /// How many bullets it makes of each.
    pub fn count(&self) -> &Value {
        match self {
            Self::Fan(Fan { count, .. })
            | Self::Ring(Ring { count, .. })
            | Self::Stack(Stack { count, .. })
            | Self::Line(Line { count, .. })
            | Self::Scatter(Scatter { count, .. })
            | Self::Polygon(Polygon { count, .. })
            | Self::Rose(Rose { count, .. })
            | Self::Lissajous(Lissajous { count, .. })
            | Self::Drawn(DrawnFigure { count, .. })
            | Self::Formula(FigureFormula { count, .. }) => count,
            Self::Mirror => &Value::Constant(2.0),
        }
    }
}
