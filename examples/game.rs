//! A small game that plays any level, with lives, a score and hot reload.
//!
//!     cargo run --release --example game -- [LEVEL]
//!
//! Arrows move, X fires, Z jumps, C bombs, Shift slows. Hold Backspace to rewind. R restarts, and
//! F1 shows what collides. Save the level in the editor, and it changes under you.
//!
//! Curtainfire simulates, and leaves the rules, the clock and the drawing to the game. This file has
//! them in that order: [`Run`] holds the rules, [`Game`] the clock, rewinding and reloading, and the
//! rest draws with macroquad.

use std::collections::{HashMap, VecDeque};
use std::f32::consts::FRAC_PI_2;
use std::process::ExitCode;

use curtainfire::{
    ArtTile, Button, Cell, DebugShape, Event, FRAMES_PER_SECOND, Input, Level, Shape, SpriteFrame,
    Team, Watcher, World,
};
use macroquad::prelude::*;

const DEFAULT_LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/stage1.ron");

const KEYS: [(KeyCode, Button); 7] = [
    (KeyCode::Left, Button::Left),
    (KeyCode::Right, Button::Right),
    (KeyCode::Up, Button::Up),
    (KeyCode::Down, Button::Down),
    (KeyCode::X, Button::Fire),
    (KeyCode::Z, Button::Jump),
    (KeyCode::LeftShift, Button::Focus),
];

const LIVES: u32 = 5;
const BOMBS: u32 = 3;
const BOMB_RADIUS_PX: f32 = 240.0;
const BOMB_DAMAGE: f32 = 10.0;
/// After losing a life, the player cannot lose another for this long.
const RESPITE_FRAMES: u32 = FRAMES_PER_SECOND;
const EXPLOSION_FRAMES: u32 = 20;

const STEP_SECONDS: f32 = 1.0 / FRAMES_PER_SECOND as f32;
/// After a stall, the game catches up on no more than this much time.
const MAX_CATCH_UP_SECONDS: f32 = 0.25;
const REWIND_FRAMES: usize = 5 * FRAMES_PER_SECOND as usize;

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).unwrap_or(DEFAULT_LEVEL.into());
    // A watcher loads a level as `Level::load` does, and loads it again when its files change.
    let watcher = match Watcher::load(path) {
        Ok(watcher) => watcher,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    let window = Conf {
        window_title: "Curtainfire".to_owned(),
        window_width: 540,
        window_height: 720,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async {
        let mut game = Game::new(watcher);
        while !is_key_pressed(KeyCode::Escape) {
            game.update();
            game.draw();
            next_frame().await;
        }
    });
    ExitCode::SUCCESS
}

// The rules

/// What the player did on one frame.
#[derive(Clone, Copy)]
struct Controls {
    input: Input,
    drops_bomb: bool,
}

/// A ring that spreads out and fades.
#[derive(Clone, Copy)]
struct Explosion {
    position: [f32; 2],
    start_frame: u32,
}

/// One attempt at the level. It holds all of the game's state, so a clone is a snapshot.
#[derive(Clone)]
struct Run {
    world: World,
    lives: u32,
    bombs: u32,
    /// Hits before this frame cost no life. A map protects a player who was just hit, but a lone
    /// pattern reports every contact.
    safe_until: u32,
    explosions: Vec<Explosion>,
}

impl Run {
    fn new(level: &Level) -> Self {
        let world = World::new(level);
        Self { world, lives: LIVES, bombs: BOMBS, safe_until: 0, explosions: Vec::new() }
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.world.is_finished()
    }

    /// Plays one frame. If `debug_shapes` is given, it receives the shapes that collided.
    fn step(&mut self, controls: Controls, debug_shapes: Option<&mut Vec<DebugShape>>) {
        if controls.drops_bomb && self.bombs > 0 {
            self.drop_bomb();
        }
        match debug_shapes {
            Some(shapes) => *shapes = self.world.step_debug(controls.input),
            None => self.world.step(controls.input),
        }
        self.answer_events();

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
                Event::PlayerHit { point, .. } if frame >= self.safe_until => {
                    self.lives = self.lives.saturating_sub(1);
                    self.safe_until = frame + RESPITE_FRAMES;
                    self.explosions.push(Explosion { position: point, start_frame: frame });
                }
                Event::EnemyDestroyed { position, .. } => {
                    self.explosions.push(Explosion { position, start_frame: frame });
                }
                _ => {}
            }
        }
    }
}

// The clock, rewinding and reloading

/// The run that is being played, and everything around it that rewinding leaves alone.
struct Game {
    watcher: Watcher,
    art: Art,
    run: Run,
    /// The controls of every frame so far, which a reload plays again.
    recording: Vec<Controls>,
    /// The run as it was on each of the last frames, from the oldest.
    snapshots: VecDeque<Run>,
    /// The time that has passed and has not been simulated yet.
    seconds_due: f32,
    /// Whether C was pressed since the last step. A fast display has frames without one.
    wants_bomb: bool,
    shows_collisions: bool,
    debug_shapes: Vec<DebugShape>,
    notice: String,
}

impl Game {
    fn new(watcher: Watcher) -> Self {
        Self {
            art: Art::load(watcher.level()),
            run: Run::new(watcher.level()),
            watcher,
            recording: Vec::new(),
            snapshots: VecDeque::new(),
            seconds_due: 0.0,
            wants_bomb: false,
            shows_collisions: false,
            debug_shapes: Vec::new(),
            notice: "Arrows move, X fires, Z jumps, C bombs.".to_owned(),
        }
    }

    /// Reads the keys, and simulates the time that has passed since the last call.
    fn update(&mut self) {
        match self.watcher.poll() {
            Ok(Some(_)) => self.reload(),
            Ok(None) => {}
            // The watcher keeps the last good level, so the game plays on.
            Err(error) => self.notice = error.to_string(),
        }
        if is_key_pressed(KeyCode::R) {
            self.restart();
        }
        if is_key_pressed(KeyCode::F1) {
            self.shows_collisions = !self.shows_collisions;
        }
        if is_key_pressed(KeyCode::C) {
            self.wants_bomb = true;
        }

        // The simulation runs at a fixed rate, whatever the display does.
        self.seconds_due = (self.seconds_due + get_frame_time()).min(MAX_CATCH_UP_SECONDS);
        while self.seconds_due >= STEP_SECONDS {
            self.seconds_due -= STEP_SECONDS;
            if is_rewinding() {
                self.step_back();
            } else if !self.run.is_over() {
                self.step_forward();
            }
        }
    }

    fn step_forward(&mut self) {
        if self.snapshots.len() > REWIND_FRAMES {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(self.run.clone());

        let controls = Controls { input: read_input(), drops_bomb: self.wants_bomb };
        self.wants_bomb = false;
        self.recording.push(controls);
        self.debug_shapes.clear();
        self.run.step(controls, self.shows_collisions.then_some(&mut self.debug_shapes));
    }

    fn step_back(&mut self) {
        if let Some(snapshot) = self.snapshots.pop_back() {
            self.run = snapshot;
            self.recording.truncate(self.run.world.frame() as usize);
        }
    }

    fn restart(&mut self) {
        self.run = Run::new(self.watcher.level());
        self.recording.clear();
        self.snapshots.clear();
        self.notice.clear();
    }

    /// Switches to the watcher's new level. The simulation is deterministic, so playing the same
    /// controls again brings that to the same moment.
    fn reload(&mut self) {
        let level = self.watcher.level();
        self.art = Art::load(level);
        self.run = Run::new(level);
        for &controls in &self.recording {
            self.run.step(controls, None);
        }
        // Moves that were safe in the old level may not be in the new one.
        self.run.lives = self.run.lives.max(1);
        self.snapshots.clear();
        self.notice = "Reloaded.".to_owned();
    }

    /// How far to draw things along their last move, from 0 to 1. That keeps motion smooth at any
    /// refresh rate.
    fn blend(&self) -> f32 {
        let shows_exact_frame = self.run.is_over() || self.shows_collisions || is_rewinding();
        if shows_exact_frame { 1.0 } else { self.seconds_due / STEP_SECONDS }
    }

    /// Draws everything, from back to front.
    fn draw(&self) {
        let world = &self.run.world;
        let blend = self.blend();
        let view = rect_from_corners(world.camera_at(blend));
        clear_background(Color::from_rgba(12, 12, 20, 255));
        fit_into_window(view);

        if !self.art.has_tiles() {
            draw_cells(self.watcher.level(), world.camera());
        }
        for layer in self.art.layers.iter().filter(|layer| !layer.is_in_front) {
            layer.draw(view);
        }
        draw_force_fields(world);
        draw_lasers(world);
        draw_enemies(world, blend, &self.art);
        draw_pickups(world, blend);
        draw_player(world, blend);
        draw_bullets(world, blend, &self.art);
        draw_explosions(&self.run);
        for layer in self.art.layers.iter().filter(|layer| layer.is_in_front) {
            layer.draw(view);
        }
        draw_debug_shapes(&self.debug_shapes);

        set_default_camera();
        draw_status(&self.run);
        draw_notice(&self.notice);
        if self.run.is_over() {
            draw_outcome(&self.run);
        }
    }
}

fn read_input() -> Input {
    let mut input = Input::default();
    for (key, button) in KEYS {
        input = input.button(button, is_key_down(key));
    }
    input
}

fn is_rewinding() -> bool {
    is_key_down(KeyCode::Backspace)
}

// The level's art

/// The level's images as textures. Whatever cannot be loaded is left out, or drawn as a plain shape.
struct Art {
    layers: Vec<TileLayer>,
    /// A texture for each of the level's sprite sheets, in the same order.
    sprite_sheets: Vec<Option<Texture2D>>,
}

impl Art {
    fn load(level: &Level) -> Self {
        let mut layers = Vec::new();
        let mut tilesets = HashMap::new();
        for layer in level.layers().filter(|layer| layer.is_visible()) {
            let mut tiles = Vec::new();
            for tile in layer.tiles() {
                let tileset =
                    tilesets.entry(tile.image).or_insert_with(|| load_tileset(level, tile));
                if let Some(texture) = tileset {
                    tiles.push(PlacedTile::new(texture.clone(), tile));
                }
            }
            let tint = layer.tint().into();
            layers.push(TileLayer { is_in_front: layer.is_in_front(), tint, tiles });
        }

        let mut sprite_sheets = Vec::new();
        for sheet in level.sprite_sheets() {
            let image = load_image(sheet.png, sheet.path);
            sprite_sheets.push(image.map(|image| Texture2D::from_image(&image)));
        }
        Self { layers, sprite_sheets }
    }

    fn has_tiles(&self) -> bool {
        self.layers.iter().any(|layer| !layer.tiles.is_empty())
    }

    /// The texture that a sprite is cut from, if it was loaded.
    fn sheet_of(&self, sprite: SpriteFrame) -> Option<&Texture2D> {
        self.sprite_sheets[sprite.sheet].as_ref()
    }
}

/// Decodes an image. An exported level holds the bytes of its images, and any other names their files.
fn load_image(embedded: Option<&[u8]>, path: &str) -> Option<Image> {
    let bytes = match embedded {
        Some(bytes) => bytes.to_vec(),
        None => std::fs::read(path).ok()?,
    };
    Image::from_file_with_format(&bytes, None).ok()
}

/// Loads the image that a tile is cut from, and makes its clear colour transparent.
fn load_tileset(level: &Level, tile: ArtTile<'_>) -> Option<Texture2D> {
    let mut image = load_image(level.image(tile.image), tile.image)?;
    if let Some(clear_colour) = tile.clear_colour {
        for pixel in image.get_image_data_mut() {
            if pixel[..3] == clear_colour {
                *pixel = [0; 4];
            }
        }
    }
    let texture = Texture2D::from_image(&image);
    texture.set_filter(FilterMode::Nearest);
    Some(texture)
}

/// One layer of the map's art.
struct TileLayer {
    /// Whether it covers the player, enemies and bullets.
    is_in_front: bool,
    tint: Color,
    tiles: Vec<PlacedTile>,
}

impl TileLayer {
    fn draw(&self, view: Rect) {
        for PlacedTile { texture, area, params } in &self.tiles {
            if area.overlaps(&view) {
                draw_texture_ex(texture, area.x, area.y, self.tint, params.clone());
            }
        }
    }
}

/// A tile in the form that macroquad draws.
struct PlacedTile {
    texture: Texture2D,
    /// Where it goes on the map, before it is turned about its centre.
    area: Rect,
    params: DrawTextureParams,
}

impl PlacedTile {
    /// Leaving out this much of each side keeps the tileset's neighbouring tiles from bleeding in.
    const INSET_PX: f32 = 0.02;

    fn new(texture: Texture2D, tile: ArtTile<'_>) -> Self {
        let whole_image = [0.0, 0.0, texture.width(), texture.height()];
        let [x, y, width, height] = tile.part.unwrap_or(whole_image);
        let inset = Self::INSET_PX;
        let mut params = DrawTextureParams {
            dest_size: Some(vec2(width, height)),
            source: Some(Rect::new(
                x + inset,
                y + inset,
                width - 2.0 * inset,
                height - 2.0 * inset,
            )),
            flip_x: tile.flips_x,
            flip_y: tile.flips_y,
            ..DrawTextureParams::default()
        };
        let mut turned_size = vec2(width, height);
        if tile.flips_diagonally {
            // Swapping x and y is a mirror and then a quarter turn, which also swaps the other two flips.
            params.rotation = FRAC_PI_2;
            params.flip_x = tile.flips_y;
            params.flip_y = !tile.flips_x;
            turned_size = vec2(height, width);
        }
        // The foot is the bottom left corner of the tile once it has been turned.
        let centre = Vec2::from(tile.foot) + vec2(turned_size.x, -turned_size.y) / 2.0;
        let area = Rect::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height);
        Self { texture, area, params }
    }
}

// Drawing the world

fn rect_from_corners([[left, top], [right, bottom]]: [[f32; 2]; 2]) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
}

fn opaque([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba(red, green, blue, 255)
}

/// Sets a camera that shows `view` as large as it fits, in the middle of the window.
fn fit_into_window(view: Rect) {
    let window = vec2(screen_width(), screen_height());
    let size = view.size() * (window / view.size()).min_element();
    let corner = (window - size) / 2.0;
    // A viewport is measured in the display's own pixels.
    let corner = (corner * screen_dpi_scale()).as_ivec2();
    let size = (size * screen_dpi_scale()).as_ivec2();
    set_camera(&Camera2D {
        target: view.center(),
        zoom: 2.0 / view.size(),
        viewport: Some((corner.x, corner.y, size.x, size.y)),
        ..Camera2D::default()
    });
}

/// Draws the collision grid, for a level that has no art.
fn draw_cells(level: &Level, camera: [[f32; 2]; 2]) {
    for (cell, corners) in level.cells_in(camera) {
        let Rect { x, y, w: width, h: height } = rect_from_corners(corners);
        let top_left = vec2(x, y);
        let top_right = vec2(x + width, y);
        let bottom_right = vec2(x + width, y + height);
        let bottom_left = vec2(x, y + height);
        match cell {
            Cell::Solid => draw_rectangle(x, y, width, height, DARKGRAY),
            Cell::SlopeBottomRight => draw_triangle(top_right, bottom_right, bottom_left, DARKGRAY),
            Cell::SlopeBottomLeft => draw_triangle(top_left, bottom_right, bottom_left, DARKGRAY),
            Cell::SlopeTopLeft => draw_triangle(top_left, top_right, bottom_left, DARKGRAY),
            Cell::SlopeTopRight => draw_triangle(top_left, top_right, bottom_right, DARKGRAY),
            Cell::OneWay => draw_rectangle(x, y, width, height / 4.0, BROWN),
            Cell::Ladder => draw_rectangle_lines(x, y, width, height, 2.0, BROWN),
            // Hazards and spikes.
            _ => draw_rectangle_lines(x, y, width, height, 2.0, RED),
        }
    }
}

/// Draws a sprite with its pivot at `position`. Additive sprites would need a material of their own.
fn draw_sprite(sprite: SpriteFrame, sheet: &Texture2D, position: [f32; 2]) {
    let [x, y, width, height] = sprite.part;
    let size = vec2(width, height) * sprite.scale;
    let corner = Vec2::from(position) - size * Vec2::from(sprite.pivot);
    let params = DrawTextureParams {
        dest_size: Some(size),
        source: Some(Rect::new(x, y, width, height)),
        rotation: sprite.rotation.to_radians(),
        pivot: Some(position.into()),
        ..DrawTextureParams::default()
    };
    draw_texture_ex(sheet, corner.x, corner.y, opaque(sprite.tint), params);
}

fn draw_force_fields(world: &World) {
    for force_field in world.force_fields() {
        let [x, y] = force_field.position;
        let [width, height] = force_field.size;
        if force_field.is_round {
            draw_poly_lines(x, y, 48, width / 2.0, 0.0, 1.0, GRAY);
        } else {
            draw_rectangle_lines(x - width / 2.0, y - height / 2.0, width, height, 2.0, GRAY);
        }
    }
}

/// Draws each laser as a coloured line with a white core.
fn draw_lasers(world: &World) {
    for laser in world.lasers() {
        let stroke = |thickness: f32, colour: Color| {
            for [[from_x, from_y], [to_x, to_y]] in laser.segments() {
                draw_line(from_x, from_y, to_x, to_y, thickness, colour);
            }
        };
        // A laser that is only a warning has no size, and still shows as a thin line.
        stroke((2.0 * laser.size()).max(1.0), opaque(laser.bullet().colour()));
        stroke(laser.size(), WHITE);
    }
}

/// Draws enemies and bodies, with a health bar above any that is damaged.
fn draw_enemies(world: &World, blend: f32, art: &Art) {
    for actor in world.enemies().chain(world.bodies()) {
        let [x, y] = actor.position_at(blend);
        let radius = actor.hit_radius;
        if let Some(sprite) = world.enemy_sprite(actor.id)
            && let Some(sheet) = art.sheet_of(sprite)
        {
            draw_sprite(sprite, sheet, [x, y]);
        } else {
            draw_poly(x, y, 6, radius, 30.0, MAROON);
            draw_poly_lines(x, y, 6, radius, 30.0, 2.0, PINK);
        }
        if let Some(health) = actor.health
            && health < 1.0
        {
            draw_rectangle(x - radius, y - radius - 8.0, 2.0 * radius * health, 3.0, GREEN);
        }
    }
}

fn draw_pickups(world: &World, blend: f32) {
    for pickup in world.pickups() {
        let [x, y] = pickup.position_at(blend);
        draw_poly(x, y, 4, 5.0, 0.0, GOLD);
    }
}

/// Draws a triangle that fills the box which walls stop, and a dot for the circle which bullets hit.
fn draw_player(world: &World, blend: f32) {
    let has_blinked_off = world.is_player_invulnerable() && world.frame() % 8 >= 4;
    if has_blinked_off {
        return;
    }
    let centre = Vec2::from(world.player().position_at(blend));
    let half_size = rect_from_corners(world.player_box()).size() / 2.0;
    let nose = centre - vec2(0.0, half_size.y);
    let left_wing = centre + vec2(-half_size.x, half_size.y);
    let right_wing = centre + half_size;
    draw_triangle(nose, right_wing, left_wing, SKYBLUE);
    draw_circle(centre.x, centre.y, world.player().hit_radius, WHITE);
}

/// Draws each bullet as its sprite, or else as a coloured ellipse with a white core.
fn draw_bullets(world: &World, blend: f32, art: &Art) {
    for bullet in world.bullets() {
        let [x, y] = bullet.position_at(blend);
        if let Some(sprite) = bullet.sprite()
            && let Some(sheet) = art.sheet_of(sprite)
        {
            draw_sprite(sprite, sheet, [x, y]);
            continue;
        }
        let length = bullet.size();
        let width = match bullet.shape() {
            Shape::Needle => 0.3 * length,
            Shape::Rice | Shape::Diamond => 0.55 * length,
            _ => length,
        };
        draw_ellipse(x, y, length, width, bullet.heading(), opaque(bullet.colour()));
        draw_ellipse(x, y, length / 2.0, width / 2.0, bullet.heading(), WHITE);
    }
}

fn draw_explosions(run: &Run) {
    for &Explosion { position: [x, y], start_frame } in &run.explosions {
        let progress = (run.world.frame() - start_frame) as f32 / EXPLOSION_FRAMES as f32;
        draw_circle_lines(x, y, 8.0 + 40.0 * progress, 3.0, ORANGE.with_alpha(1.0 - progress));
    }
}

fn draw_debug_shapes(shapes: &[DebugShape]) {
    for shape in shapes {
        match *shape {
            DebugShape::Hitbox { centre: [x, y], radius, .. } => {
                draw_circle_lines(x, y, radius, 1.0, GREEN);
            }
            DebugShape::Normal { ends: [[from_x, from_y], [to_x, to_y]], .. } => {
                draw_line(from_x, from_y, to_x, to_y, 1.0, YELLOW);
            }
            _ => {}
        }
    }
}

// Drawing the text, in the window's coordinates

const STATUS_HEIGHT_PX: f32 = 30.0;

/// Darkens a strip across the window, for text to stand on.
fn draw_strip(top: f32, height: f32) {
    draw_rectangle(0.0, top, screen_width(), height, BLACK.with_alpha(0.8));
}

fn draw_status(run: &Run) {
    let status = format!("Lives {}   Bombs {}   Score {}", run.lives, run.bombs, run.world.score());
    draw_strip(0.0, STATUS_HEIGHT_PX);
    draw_text(status, 10.0, 22.0, 24.0, WHITE);
}

/// Draws a message under the status, on as many lines as it needs.
fn draw_notice(notice: &str) {
    const LETTER_WIDTH_PX: usize = 9;
    const LINE_HEIGHT_PX: f32 = 20.0;

    let letters: Vec<char> = notice.chars().collect();
    let letters_per_line = (screen_width() as usize / LETTER_WIDTH_PX).max(1);
    for (row, line) in letters.chunks(letters_per_line).enumerate() {
        let top = STATUS_HEIGHT_PX + LINE_HEIGHT_PX * row as f32;
        draw_strip(top, LINE_HEIGHT_PX);
        draw_text(String::from_iter(line), 10.0, top + 15.0, LINE_HEIGHT_PX, YELLOW);
    }
}

fn draw_outcome(run: &Run) {
    let outcome = if run.lives == 0 { "Game over" } else { "Stage clear" };
    let middle = screen_height() / 2.0;
    draw_strip(middle - 40.0, 60.0);
    draw_text(format!("{outcome}. R plays again."), 40.0, middle, 36.0, WHITE);
}
