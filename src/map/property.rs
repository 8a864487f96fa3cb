//! Named values that are kept for the game.

use crate::schema::{Field, choice, record};
use crate::value::Colour;

record! {
    /// A named value that Curtainfire keeps for the game.
    pub struct Property {
        /// What the game asks for.
        name: String = String::new() => Field::new("Name"),
        /// What it gets.
        value: Datum = Datum::default() => Field::new("Type"),
    }
}

choice! {
    /// The value of a property.
    pub enum Datum {
        /// Any text.
        Text(String = String::new()) => Field::new("Text"),
        /// A number with a fraction.
        Number(f32 = 0.0) => Field::new("Number").number("", f32::MIN, f32::MAX, 0.05),
        /// A number without a fraction.
        Whole(i32 = 0) => Field::new("Whole number").number("", i32::MIN as f32, i32::MAX as f32, 0.2),
        /// True or false.
        Flag(bool = true) => Field::new("Flag"),
        /// Red, green and blue.
        Colour(Colour = Colour::WHITE) => Field::new("Colour"),
    }
}
