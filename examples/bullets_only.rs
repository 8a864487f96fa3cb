//! A game that has its own ship and enemy, and uses only the bullets.
//!
//!     cargo run --release --example bullets_only
//!
//! The mouse flies the ship. Hold its button for a shield that sends bullets back.

use curtainfire::{Event, FRAMES_PER_SECOND, Guest, Input, Level, Team, World};
use macroquad::prelude::*;

const SHIELD_RADIUS_PX: f32 = 30.0;

#[macroquad::main("Curtainfire, bullets only")]
async fn main() {
    let pattern =
        Level::from_bytes(include_bytes!("../patterns/spiral.ron")).expect("a valid pattern");
    let mut world = World::new(&pattern.bullets_only());
    let mut boss_at = vec2(400.0, 150.0);
    let mut boss_speed = 1.0;
    let boss = world.add_guest(Guest::new(Team::Enemy, boss_at.into()).hit_radius(20.0));
    let ship = world.add_guest(
        Guest::new(Team::Player, [0.0, 0.0]).hit_radius(4.0).graze_radius(SHIELD_RADIUS_PX),
    );
    assert!(world.start_pattern(boss, "Spiral"));

    let mut hits_taken = 0;
    let mut hits_dealt = 0;
    let mut frames_due = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        let ship_at = Vec2::from(mouse_position());
        let is_shielded = is_mouse_button_down(MouseButton::Left);
        world.set_field([[0.0, 0.0], [screen_width(), screen_height()]]);
        frames_due += get_frame_time().min(0.25) * FRAMES_PER_SECOND as f32;
        while frames_due >= 1.0 {
            frames_due -= 1.0;
            boss_speed = if (250.0..550.0).contains(&(boss_at.x + boss_speed)) {
                boss_speed
            } else {
                -boss_speed
            };
            boss_at.x += boss_speed;
            world.move_guest(boss, boss_at.into());
            world.move_guest(ship, ship_at.into());
            world.step(Input::default());
            for event in world.events().to_vec() {
                match event {
                    Event::GuestHit { guest, .. } if guest == ship => hits_taken += 1,
                    Event::GuestHit { .. } => hits_dealt += 1,
                    Event::Grazed { bullet, point, .. } if is_shielded => {
                        world.reflect_bullet(
                            bullet,
                            (Vec2::from(point) - ship_at).into(),
                            Team::Player,
                        );
                    }
                    _ => {}
                }
            }
        }

        draw_circle(boss_at.x, boss_at.y, 20.0, MAROON);
        draw_circle(ship_at.x, ship_at.y, 4.0, WHITE);
        draw_circle_lines(
            ship_at.x,
            ship_at.y,
            SHIELD_RADIUS_PX,
            2.0,
            if is_shielded { SKYBLUE } else { DARKGRAY },
        );
        for bullet in world.bullets() {
            let [x, y] = bullet.position_at(frames_due);
            let [red, green, blue] = bullet.colour();
            draw_circle(
                x,
                y,
                bullet.hit_radius(),
                if bullet.team() == Team::Player {
                    SKYBLUE
                } else {
                    Color::from_rgba(red, green, blue, 255)
                },
            );
        }
        draw_text(format!("Hits taken {hits_taken}, dealt {hits_dealt}"), 10.0, 22.0, 24.0, WHITE);
        next_frame().await;
    }
}
