//! How a platformer hero is tuned.

use super::player::{BOX_SIZE, HURT_SIZE};
use crate::schema::{Field, record};

const CELLS: Field = Field::new("").number("cells", 0.05, 256.0, 0.02);

record! {
    /// How a platformer hero moves.
    pub struct Hero {
        /// The top running speed.
        run_speed: f32 = 2.25 => Field::new("Run speed").speed(),
        /// How quickly the hero gets up to speed, and stops.
        acceleration: f32 = 0.5 => Field::new("Acceleration").acceleration().at_least(0.001),
        /// How high a held jump rises.
        jump_height: f32 = 3.25 => CELLS.labelled("Jump height"),
        /// How long a held jump takes to reach its top. With the height, this sets gravity.
        jump_frames: u32 = 20 => Field::new("Jump time").frames(1),
        /// The share of its upward speed that a jump keeps when the button is let go.
        jump_cut: f32 = 0.4 => Field::new("Early release").number("×", 0.0, 1.0, 0.005),
        /// The fastest fall.
        fall_speed: f32 = 7.0 => Field::new("Fall cap").speed(),
        /// A jump still works this long after running off a ledge.
        grace_frames: u32 = 6 => Field::new("Late jump").frames(0),
        /// A jump pressed this long before landing still happens.
        buffer_frames: u32 = 6 => Field::new("Jump buffer").frames(0),
        /// The speed on a ladder.
        climb_speed: f32 = 1.5 => Field::new("Climb speed").speed(),
        /// How many more jumps there are before the next landing.
        air_jumps: u32 = 0 => Field::new("Air jumps").count(0, 100).since(2),
        /// The fastest fall while pushing against a wall.
        wall_slide: Option<f32> = None => Field::new("Wall slide").speed().optional("falls freely", 1.25).since(2),
        /// A jump beside a wall kicks off from it.
        wall_jump: Option<WallJump> = None => Field::new("Wall jump").optional("none", 0.0).since(2),
        /// The dash button shoots the hero straight ahead, once before each landing.
        dash: Option<Dash> = None => Field::new("Dash").optional("none", 0.0).since(2),
        /// The width and height of the box that walls stop.
        size: [f32; 2] = [0.75, 0.9375] => BOX_SIZE,
        /// The part of that box that hazards and spikes hurt.
        hurt_size: [f32; 2] = [0.625, 0.75] => HURT_SIZE,
    }
}

record! {
    /// A kick off a wall.
    pub struct WallJump {
        /// How high a held one rises.
        height: f32 = 2.75 => CELLS.labelled("Height"),
        /// How far from the wall it throws the hero before they can steer again.
        push: f32 = 1.5 => CELLS.labelled("Push"),
        /// How long that takes.
        frames: u32 = 10 => Field::new("Push time").frames(1),
    }
}

record! {
    /// A burst of speed, during which the hero does not fall.
    pub struct Dash {
        /// How far it goes, unless a wall stops it.
        distance: f32 = 4.0 => CELLS.labelled("Distance"),
        /// How long that takes.
        frames: u32 = 10 => Field::new("Dash time").frames(1),
        /// How long after its end the next can begin.
        rest: u32 = 20 => Field::new("Then rests").frames(0),
    }
}
