//! A game that has its own ship and enemy, and uses only the bullets.
//!
//!     cargo run --release --example bullets_only
//!
//! The mouse flies the ship. Hold its button for a shield that sends bullets back.
//!
//! The game tells the world about each of its objects as a *guest*: a circle that the game moves,
//! and that can fire patterns and be hit. The world reports hits as events, and the game decides
//! what they mean.

use std::ops::Range;

use curtainfire::{Event, FRAMES_PER_SECOND, Guest, Id, Input, Level, Team, World};
use macroquad::prelude::*;

const SHIP_RADIUS_PX: f32 = 4.0;
const SHIELD_RADIUS_PX: f32 = 30.0;
const BOSS_RADIUS_PX: f32 = 20.0;
/// The boss goes back and forth between these values of x.
const BOSS_PATROL_PX: Range<f32> = 250.0..550.0;
/// After a stall, the game catches up on no more than this much time.
const MAX_CATCH_UP_SECONDS: f32 = 0.25;

/// The player's ship, which follows the mouse.
struct Ship {
    guest: Id,
    position: Vec2,
    is_shielded: bool,
}

/// The enemy, which patrols and fires a pattern.
struct Boss {
    guest: Id,
    position: Vec2,
    /// The speed to the right, in pixels a frame.
    speed: f32,
}

impl Boss {
    fn patrol(&mut self) {
        if !BOSS_PATROL_PX.contains(&(self.position.x + self.speed)) {
            self.speed = -self.speed;
        }
        self.position.x += self.speed;
    }
}

struct Game {
    world: World,
    ship: Ship,
    boss: Boss,
    hits_taken: u32,
    hits_dealt: u32,
}

impl Game {
    fn new() -> Self {
        let level =
            Level::from_bytes(include_bytes!("../patterns/spiral.ron")).expect("a valid pattern");
        // This keeps the level's patterns, and leaves out its own player and enemy.
        let mut world = World::new(&level.bullets_only());

        let position = vec2(400.0, 150.0);
        let guest = Guest::new(Team::Enemy, position.into()).hit_radius(BOSS_RADIUS_PX);
        let boss = Boss { guest: world.add_guest(guest), position, speed: 1.0 };

        // A bullet that comes within the graze radius is reported, which is all that a shield needs.
        let position = Vec2::ZERO;
        let guest = Guest::new(Team::Player, position.into())
            .hit_radius(SHIP_RADIUS_PX)
            .graze_radius(SHIELD_RADIUS_PX);
        let ship = Ship { guest: world.add_guest(guest), position, is_shielded: false };

        let has_started = world.start_pattern(boss.guest, "Spiral");
        assert!(has_started, "the file has a pattern of that name");
        Self { world, ship, boss, hits_taken: 0, hits_dealt: 0 }
    }

    /// Plays one frame of the simulation.
    fn step(&mut self) {
        self.boss.patrol();
        self.world.move_guest(self.boss.guest, self.boss.position.into());
        self.world.move_guest(self.ship.guest, self.ship.position.into());
        // Input steers only a level's own player, and this world has none.
        self.world.step(Input::default());

        // The events are copied, because answering one may change the world.
        let events = self.world.events().to_vec();
        for event in events {
            match event {
                Event::GuestHit { guest, .. } if guest == self.ship.guest => self.hits_taken += 1,
                Event::GuestHit { .. } => self.hits_dealt += 1,
                Event::Grazed { bullet, point, .. } if self.ship.is_shielded => {
                    let normal = Vec2::from(point) - self.ship.position;
                    self.world.reflect_bullet(bullet, normal.into(), Team::Player);
                }
                _ => {}
            }
        }
    }

    /// Draws the game. `blend` is how far the display is through a frame, from 0 to 1, and keeps the
    /// bullets smooth at any refresh rate.
    fn draw(&self, blend: f32) {
        let Self { ship, boss, hits_taken, hits_dealt, .. } = self;
        draw_circle(boss.position.x, boss.position.y, BOSS_RADIUS_PX, MAROON);

        let shield_colour = if ship.is_shielded { SKYBLUE } else { DARKGRAY };
        draw_circle(ship.position.x, ship.position.y, SHIP_RADIUS_PX, WHITE);
        draw_circle_lines(ship.position.x, ship.position.y, SHIELD_RADIUS_PX, 2.0, shield_colour);

        for bullet in self.world.bullets() {
            let [x, y] = bullet.position_at(blend);
            let [red, green, blue] = bullet.colour();
            let is_reflected = bullet.team() == Team::Player;
            let colour =
                if is_reflected { SKYBLUE } else { Color::from_rgba(red, green, blue, 255) };
            draw_circle(x, y, bullet.hit_radius(), colour);
        }

        draw_text(format!("Hits taken {hits_taken}, dealt {hits_dealt}"), 10.0, 22.0, 24.0, WHITE);
    }
}

#[macroquad::main("Curtainfire, bullets only")]
async fn main() {
    let mut game = Game::new();
    let mut frames_due = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        game.ship.position = mouse_position().into();
        game.ship.is_shielded = is_mouse_button_down(MouseButton::Left);
        // Bullets are removed once they are well outside the playfield, which here is the window.
        game.world.set_field([[0.0, 0.0], [screen_width(), screen_height()]]);

        // The simulation runs at a fixed rate, whatever the display does.
        frames_due += get_frame_time().min(MAX_CATCH_UP_SECONDS) * FRAMES_PER_SECOND as f32;
        while frames_due >= 1.0 {
            frames_due -= 1.0;
            game.step();
        }

        game.draw(frames_due);
        next_frame().await;
    }
}
