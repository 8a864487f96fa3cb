//! Named values that are kept for the game.

use super::Link;
use crate::schema::{Field, NameKind, choice, record};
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
        /// One of some words.
        Choice(WordChoice = WordChoice::default()) => Field::new("Choice").since(2),
        /// A point, measured from the position of its entity. It is dragged on the canvas.
        Point([f32; 2] = [32.0, 0.0]) => Field::new("Point").position().since(2),
        /// A line through points, which are measured and dragged in the same way.
        Path(Vec<[f32; 2]> = Vec::new()) => Field::new("Path").position().items(Datum::MAX_PATH_POINTS).since(2),
        /// A file of the game's own. Its path stays right when the map is saved elsewhere.
        File(Link = Link::default()) => Field::new("File").refers_to(NameKind::File).since(2),
        /// Another entity by its `id`, or with 0 none. Its handle on the canvas is dragged onto that.
        Entity(u32 = 0) => Field::new("Entity").count(0, Datum::MAX_ENTITY_ID).refers_to(NameKind::Entity).since(2),
    }
}

record! {
    /// A word, and those that it can be.
    pub struct WordChoice {
        /// The words to choose from. A placement that chooses another holds it as text.
        options: Vec<String> = Vec::new() => Field::new("Option").items(256),
        /// The chosen one. If this is empty, it is the first.
        chosen: String = String::new() => Field::new("Default"),
    }
}

impl Datum {
    pub const MAX_PATH_POINTS: u32 = 256;
    pub const MAX_ENTITY_ID: u32 = 9_999_999;
}

impl WordChoice {
    pub fn word(&self) -> &str {
        match self.options.first() {
            Some(first) if self.chosen.is_empty() => first,
            _ => &self.chosen,
        }
    }
}
