//! The pattern document, and the step programs that it compiles to.

mod bullet;
mod emitter;
mod layout;
mod motion;
mod program;

pub use bullet::*;
pub use emitter::*;
pub use layout::*;
pub use motion::*;
pub use program::{Op, Program};

use crate::collision::Tunnelling;
use crate::schema::{Field, Version, choice, record};

record! {
    /// A list of emitters, with a small stage to play them on.
    pub struct Pattern {
        /// The version of the file format.
        version: Version = Version::CURRENT => Field::new("Version").hidden().always_written(),
        /// What the pattern is called.
        name: String = String::new() => Field::new("Name").section("Pattern"),
        /// Anything that the next designer should know.
        notes: String = String::new() => Field::new("Notes").multiline(),
        /// Where the pattern plays when it is not part of a map.
        stage: Stage = Stage::default() => Field::new("Stage").section("Stage"),
        /// The emitters, which all run at once.
        emitters: Vec<Emitter> = Vec::new() => Field::new("Emitters").count(0, Pattern::MAX_EMITTERS).hidden(),
    }
}

record! {
    /// The field on which a pattern plays by itself.
    pub struct Stage {
        /// The width and height of the field.
        size: [f32; 2] = [480.0, 640.0] => Field::new("Field size").number("px", 16.0, 100_000.0, 1.0),
        /// Who fires the pattern on this stage.
        fired_by: Shooter = Shooter::Enemy => Field::new("Fired by"),
        /// Where the enemy stands.
        enemy: [f32; 2] = [240.0, 120.0] => Field::new("Enemy").position(),
        /// Where the player starts.
        player: [f32; 2] = [240.0, 560.0] => Field::new("Player").position(),
        /// The radius of the part of the player that can be hit.
        player_radius: f32 = 3.0 => Field::new("Hit radius").length(),
        /// How fast the player flies.
        player_speed: f32 = 4.0 => Field::new("Speed").speed(),
        /// How fast the player flies while focus is held.
        focus_speed: f32 = 2.0 => Field::new("Focus speed").speed(),
        /// How fast bullets are kept from skipping over the player.
        tunnelling: Tunnelling = Tunnelling::Swept => Field::new("Tunnelling"),
    }
}

choice! {
    /// Who fires a pattern on its own stage.
    #[derive(Copy)]
    pub enum Shooter {
        /// The enemy fires it at the player.
        Enemy => Field::new("The enemy"),
        /// The player fires it without pause, to preview it as a weapon.
        Player => Field::new("The player"),
    }
}

impl Pattern {
    pub const MAX_EMITTERS: u32 = 1000;

    /// Adds, removes or reorders emitters without changing the random numbers of any.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Emitter>)) {
        for (place, emitter) in (1..).zip(&mut self.emitters) {
            emitter.key.get_or_insert(place);
        }
        change(&mut self.emitters);
        let mut last_key =
            self.emitters.iter().filter_map(|emitter| emitter.key).max().unwrap_or(0);
        for (place, emitter) in (1..).zip(&mut self.emitters) {
            let key = emitter.key.unwrap_or_else(|| {
                last_key = last_key.wrapping_add(1);
                last_key
            });
            emitter.key = (key != place).then_some(key);
        }
    }
}
