//! Blocks: moving platforms and doors.

use super::Property;
use super::entity::FLAG;
use super::entity::{ENTITY_TYPE, ID, NAME, POSITION, PROPERTIES, TAGS};
use crate::math::{Aabb, Vec2};
use crate::schema::{Field, choice, record};

record! {
    /// A box that is a wall. With a path it is a moving platform, and with a flag it is a door.
    pub struct Block {
        /// What it is called in the outline.
        name: String = String::new() => NAME.section("Block"),
        /// The entity type that gives it a role, a picture and fields.
        entity_type: Option<String> = None => ENTITY_TYPE,
        /// Its centre at the start.
        position: [f32; 2] = [0.0, 0.0] => POSITION,
        /// Its width and height.
        size: [f32; 2] = [48.0, 16.0] => Field::new("Size").length().at_least(1.0),
        /// A hero lands on it from above, and all else passes through.
        one_way: bool = false => Field::new("One-way"),
        /// It is gone while this flag is on.
        opens_with: Option<String> = None => FLAG.labelled("Opens with").optional("stays", 0.0).section("As a door"),
        /// It is there only while this flag is on. It waits for the player to step clear.
        closes_with: Option<String> = None => FLAG.labelled("Closes with").optional("from the start", 0.0),
        /// How fast it follows its path.
        speed: f32 = 1.0 => Field::new("Speed").speed().section("Path"),
        /// How long it waits at each end of its path.
        rest: u32 = 30 => Field::new("Rests for").frames(0),
        /// What it does at the end of its path.
        at_end: BlockEnd = BlockEnd::Patrol => Field::new("At the end"),
        /// It moves only while this flag is on.
        moves_with: Option<String> = None => FLAG.labelled("Moves with").optional("always", 0.0),
        /// The points that it goes straight to in turn, measured from its position. They are dragged on the canvas.
        path: Vec<[f32; 2]> = Vec::new() => Field::new("Point").position().items(64),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
        /// What other entities refer to it by. With 0, none does.
        id: u32 = 0 => ID,
    }
}

choice! {
    /// What a block does at the end of its path.
    #[derive(Copy)]
    pub enum BlockEnd {
        /// It goes back and forth.
        Patrol => Field::new("Patrol"),
        /// It goes straight back to its start, and round again.
        Loop => Field::new("Loop"),
        /// It stays there.
        Stay => Field::new("Stay"),
    }
}

impl Block {
    /// The rectangle that it covers at the start.
    pub fn area(&self) -> Aabb {
        Aabb::around(self.position.into(), Vec2::from(self.size) / 2.0)
    }

    /// Whether a flag decides if it is there.
    pub fn is_door(&self) -> bool {
        self.opens_with.is_some() || self.closes_with.is_some()
    }
}
