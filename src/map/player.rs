//! The player's start, size and movement.

use super::{Hero, Link, Rules, StateAnimation};
use crate::pattern::Sprite;
use crate::schema::{Field, NameKind, SHARED, choice, record};

pub(super) const BOX_SIZE: Field = Field::new("Box size").number("cells", 0.05, 32.0, 0.01);
pub(super) const HURT_SIZE: Field = Field::new("Hurt box").number("× box", 0.05, 1.0, 0.005);

record! {
    /// The player's start and tuning.
    pub struct Player {
        /// Where the player starts and respawns.
        position: [f32; 2] = [240.0, 560.0] => Field::new("Start").position().section("Player"),
        /// The radius that bullets, enemies and bodies touch.
        radius: f32 = 3.0 => Field::new("Hit radius").length(),
        /// A bullet that comes this near counts as a graze, once.
        graze_radius: f32 = 16.0 => Field::new("Graze radius").length(),
        /// A pickup that comes this near is collected.
        pickup_radius: f32 = 20.0 => Field::new("Pickup radius").length(),
        /// The pattern that runs while fire is held. Draw a hero's facing right.
        weapon: Link = Link::default() => Field::new("Weapon").refers_to(NameKind::Pattern),
        /// What a hit or a hazard does.
        on_hit: OnHit = OnHit::Blink => Field::new("When hit"),
        /// How long nothing can hurt the player after a hit.
        invulnerable_frames: u32 = 90 => Field::new("Safe for").frames(0),
        /// How the player moves.
        mover: PlayerMover = PlayerMover::default() => Field::new("Moves as").section("Movement"),
        /// How far the player is shifted sideways into a gap that they nearly hit.
        nudge: f32 = 3.0 => Field::new("Gap nudge").length(),
        /// Lives, bombs, and weapons by power.
        rules: Rules = Rules::default() => Field::new("Rules").since(2),
        /// Your own art, in place of the built-in shape. Draw a hero facing right.
        sprite: Option<Sprite> = None => Field::new("Sprite").optional("built in", 0.0).section("Art").since(2),
        /// Other frames of that sheet, for running, jumping and so on.
        animations: Vec<StateAnimation> = Vec::new() => Field::new("Animation").items(16).since(2),
        /// All but the start is the project's. That is so in any room whose file says no more of the player.
        shared: bool = false => SHARED,
    }
}

choice! {
    /// What a hit does to the player.
    #[derive(Copy)]
    pub enum OnHit {
        /// The player carries on, briefly invulnerable.
        Blink => Field::new("Carry on"),
        /// The player goes back to the last checkpoint or the start, briefly invulnerable.
        Respawn => Field::new("Respawn"),
    }
}

choice! {
    /// The two kinds of player.
    pub enum PlayerMover {
        /// Flies in eight directions, and slowly while focus is held.
        Ship(Ship = Ship::default()) => Field::new("Ship"),
        /// Runs, jumps and climbs under gravity.
        Platformer(Hero = Hero::default()) => Field::new("Platformer hero"),
    }
}

record! {
    /// How a ship flies.
    pub struct Ship {
        /// How fast it flies, diagonals included.
        speed: f32 = 4.0 => Field::new("Speed").speed(),
        /// How fast it flies while focus is held.
        focus_speed: f32 = 2.0 => Field::new("Focus speed").speed(),
        /// The width and height of the box that walls stop.
        size: [f32; 2] = [0.75, 0.75] => BOX_SIZE,
        /// The part of that box that hazards and spikes hurt.
        hurt_size: [f32; 2] = [0.5, 0.5] => HURT_SIZE,
    }
}
