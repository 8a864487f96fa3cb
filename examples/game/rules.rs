//! Lives and bombs: the level's if it has them, and otherwise the game's own.

use curtainfire::{Button, DebugShape, Event, FRAMES_PER_SECOND, Input, Level, Team, World};

const LIVES: u32 = 5;
const BOMBS: u32 = 3;
const BOMB_RADIUS_PX: f32 = 240.0;
const BOMB_DAMAGE: f32 = 10.0;
/// After losing a life, the player cannot lose another for this long.
const RESPITE_FRAMES: u32 = FRAMES_PER_SECOND;
pub const EXPLOSION_FRAMES: u32 = 20;

/// What the player did on one frame.
#[derive(Clone, Copy)]
pub struct Controls {
    pub input: Input,
    pub drops_bomb: bool,
}

/// A ring that spreads out and fades.
#[derive(Clone, Copy)]
pub struct Explosion {
    pub position: [f32; 2],
    pub start_frame: u32,
}

/// One attempt at the level. It holds all of the game's state, so a clone is a snapshot.
#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub lives: u32,
    pub bombs: u32,
    /// Hits before this frame cost no life. A map protects a player who was just hit, but a lone
    /// pattern reports every contact.
    safe_until: u32,
    pub explosions: Vec<Explosion>,
}

impl Run {
    pub fn new(level: &Level) -> Self {
        let world = World::new(level);
        let lives = world.lives().unwrap_or(LIVES);
        let bombs = world.bombs().unwrap_or(BOMBS);
        Self { world, lives, bombs, safe_until: 0, explosions: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.world.is_finished()
    }

    /// Plays one frame. If `debug_shapes` is given, it receives the shapes that collided.
    pub fn step(&mut self, controls: Controls, debug_shapes: Option<&mut Vec<DebugShape>>) {
        let mut input = controls.input;
        if self.world.bombs().is_some() {
            input = input.button(Button::Bomb, controls.drops_bomb);
        } else if controls.drops_bomb && self.bombs > 0 {
            self.drop_bomb();
        }
        match debug_shapes {
            Some(shapes) => *shapes = self.world.step_debug(input),
            None => self.world.step(input),
        }
        self.answer_events();
        self.lives = self.world.lives().unwrap_or(self.lives);
        self.bombs = self.world.bombs().unwrap_or(self.bombs);

        let frame = self.world.frame();
        self.explosions.retain(|explosion| frame - explosion.start_frame < EXPLOSION_FRAMES);
    }

    /// Clears the bullets around the player, and damages every enemy.
    fn drop_bomb(&mut self) {
        let position = self.world.player().position;
        self.world.clear_bullets(Team::Enemy, position, BOMB_RADIUS_PX);
        let enemies: Vec<_> = self.world.enemies().collect();
        for enemy in enemies {
            self.world.damage_enemy(enemy.id, BOMB_DAMAGE);
        }
        self.bombs -= 1;
        self.explosions.push(Explosion { position, start_frame: self.world.frame() });
    }

    /// Applies the game's rules to what happened in the last step.
    fn answer_events(&mut self) {
        let frame = self.world.frame();
        for event in self.world.events() {
            match *event {
                Event::PlayerHit { point, .. } if self.world.hit_points().is_some() => {
                    self.explosions.push(Explosion { position: point, start_frame: frame });
                }
                Event::Died { .. } if self.world.hit_points().is_some() => {
                    self.lives = self.lives.saturating_sub(1);
                }
                Event::RoomEntered { .. } => self.explosions.clear(),
                Event::PlayerHit { point, .. } if frame >= self.safe_until => {
                    self.lives = self.lives.saturating_sub(1);
                    self.safe_until = frame + RESPITE_FRAMES;
                    self.explosions.push(Explosion { position: point, start_frame: frame });
                }
                Event::EnemyDestroyed { position, .. } | Event::Bombed { position, .. } => {
                    self.explosions.push(Explosion { position, start_frame: frame });
                }
                _ => {}
            }
        }
    }
}
