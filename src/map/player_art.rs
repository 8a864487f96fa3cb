//! The player's animations.

use crate::pattern::Sprite;
use crate::schema::{Field, choice, record};

choice! {
    /// What the player is doing, as far as their sprite shows it.
    #[derive(Copy, Eq)]
    pub enum Activity {
        /// A hero runs, or a ship flies sideways. Draw it going right: it is mirrored for left.
        Run => Field::new("Running"),
        /// A hero rises.
        Jump => Field::new("Jumping"),
        /// A hero falls. Without an animation of its own, that for jumping goes on.
        Fall => Field::new("Falling"),
        /// A hero is on a ladder.
        Climb => Field::new("Climbing"),
        /// A hero slides down a wall. Without an animation of its own, it looks like falling.
        Slide => Field::new("Sliding"),
        /// A hero dashes. Without an animation of its own, it looks like running.
        Dash => Field::new("Dashing"),
        /// None of those. The sprite's own frames serve for it, and for any state that has no animation.
        Idle => Field::new("Idle"),
    }
}

record! {
    /// The frames of the player's sprite sheet for one state.
    pub struct StateAnimation {
        /// When it shows. It starts from its first frame each time.
        state: Activity = Activity::Run => Field::new("While").always_written(),
        /// The top left of its first frame.
        corner: [f32; 2] = [0.0, 0.0] => Field::new("Corner").texels(0),
        /// How many frames it has. Each lies to the right of the last.
        frames: u32 = 1 => Field::new("Frames").count(1, 1024),
        /// How long each frame shows.
        frame_time: u32 = 6 => Field::new("Frame time").frames(1),
        /// It stays on its last frame, rather than starting again.
        once: bool = false => Field::new("Plays once"),
    }
}

impl StateAnimation {
    /// The player's sprite, with these frames in place of its own.
    pub fn applied_to(&self, sprite: &Sprite) -> Sprite {
        let Self { corner, frames, frame_time, once, state: _ } = *self;
        Sprite { corner, frames, frame_time, once, ..sprite.clone() }
    }
}
