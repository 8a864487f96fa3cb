//! Bullets that are lines: beams and ribbons.

use crate::schema::{Field, choice, record};
use crate::value::{Value, constant};

choice! {
    /// A bullet that is a line. Its hit radius and size are half of its thickness, and a hit does not spend it.
    pub enum Laser {
        /// It is an ordinary bullet.
        Off => Field::new("Not a laser"),
        /// A beam from the bullet along its heading. Walls cut it short, unless it passes through them.
        Straight(Beam = Beam::default()) => Field::new("Straight"),
        /// A ribbon along the path that the bullet has flown.
        Curved(Ribbon = Ribbon::default()) => Field::new("Curved"),
    }
}

record! {
    /// A beam, whose four stages follow one another. It vanishes after the last.
    pub struct Beam {
        /// How far it reaches.
        length: Value = constant(500.0) => Field::new("Length").length(),
        /// At first it is a thin line that hurts nobody.
        warning: Value = constant(45.0) => Field::new("Warning").frames(0),
        /// Then it widens, and hurts as it does.
        growth: Value = constant(10.0) => Field::new("Growth").frames(0),
        /// Then it stays at its full width.
        hold: Value = constant(60.0) => Field::new("Hold").frames(0),
        /// Last it narrows, and hurts nobody.
        fade: Value = constant(15.0) => Field::new("Fade").frames(0),
        /// How fast it turns once the warning is over. Positive is clockwise.
        sweep: Value = constant(0.0) => Field::new("Sweep").number("°/frame", -90.0, 90.0, 0.01),
    }
}

record! {
    /// A ribbon.
    pub struct Ribbon {
        /// It covers the moves of this many frames.
        frames: Value = constant(30.0) => Field::new("Trail").number("frames", 0.0, 600.0, 0.25),
    }
}
