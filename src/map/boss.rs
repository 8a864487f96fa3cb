//! What makes an enemy a boss: its entrance, its pauses and its parts.

use crate::schema::{Field, NameKind, record};

const OFFSET: Field = Field::new("").length().signed();
const PHASE_NUMBER: Field = Field::new("").count(1, 100);

record! {
    /// How an enemy comes on. It is in place once this time is over, any path that it stays at the end
    /// of is flown, and it holds the scroll if it is to.
    pub struct Entrance {
        /// How long it takes to fly in.
        frames: u32 = 120 => Field::new("Takes").frames(0),
        /// Where it flies in from, measured from where it is placed.
        from: [f32; 2] = [0.0, -220.0] => OFFSET.labelled("From"),
    }
}

record! {
    /// A rest before a phase.
    pub struct Pause {
        /// How long it lasts.
        frames: u32 = 60 => Field::new("Lasts").frames(1),
        /// Where the enemy moves meanwhile, measured from where it is placed. Its patterns then measure
        /// their own moves from there.
        move_to: Option<[f32; 2]> = None => OFFSET.labelled("Moves to").optional("stays", 0.0),
    }
}

record! {
    /// An enemy that another carries. It fires only while its parent does.
    pub struct Part {
        /// The enemy type that gives it its look, its hit points and its patterns.
        kind: String = String::new() => Field::new("Type").refers_to(NameKind::EnemyType),
        /// Its centre, measured from its parent's.
        offset: [f32; 2] = [48.0, 0.0] => OFFSET.labelled("Offset").always_written(),
        /// Flips its patterns left to right.
        mirrored: bool = false => Field::new("Mirrored"),
        /// Nothing hurts its parent while it lives.
        shields: bool = false => Field::new("Shields"),
        /// It appears with this phase of its parent.
        first_phase: u32 = 1 => PHASE_NUMBER.labelled("From phase"),
        /// It goes when this phase of its parent is over.
        last_phase: Option<u32> = None => PHASE_NUMBER.labelled("Up to phase").optional("the last", 1.0),
        /// The seed of its random numbers. Without one that is its place among the parts, from 1.
        key: Option<u32> = None => Field::new("Key").count(0, u32::MAX).optional("its place", 0.0).hidden(),
    }
}

impl Part {
    /// Returns the seed of its random numbers, given its index among its parent's parts.
    pub fn key_at(&self, index: usize) -> u32 {
        self.key.unwrap_or(index as u32 + 1)
    }

    /// Whether it belongs to the phase of its parent that has this index.
    pub fn belongs_to(&self, phase: usize) -> bool {
        (self.first_phase..=self.last_phase.unwrap_or(u32::MAX)).contains(&(phase as u32 + 1))
    }
}
