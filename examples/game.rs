//! A small game that plays any level, with lives, a score and hot reload.
//!
//!     cargo run --release --example game -- [LEVEL]
//!
//! Arrows move, X fires, Z jumps, C bombs, Shift slows. Hold Backspace to rewind. R restarts, and
//! F1 shows what collides. Save the level in the editor, and it changes under you.

use std::collections::{HashMap, VecDeque};

use curtainfire::{
    ArtLayer, ArtTile, Button, Cell, DebugShape, Event, FRAMES_PER_SECOND, ForceField, Input,
    Level, Shape, SpriteFrame, Team, Watcher, World,
};
use macroquad::prelude::*;

const STEP_SECONDS: f32 = 1.0 / FRAMES_PER_SECOND as f32;
const REWIND_FRAMES: usize = 5 * FRAMES_PER_SECOND as usize;
const BOMB_RADIUS_PX: f32 = 240.0;

/// What the player did on one frame.
#[derive(Clone, Copy)]
struct Turn {
    input: Input,
    bombs: bool,
}

/// All of the game's state, so a clone is a snapshot.
#[derive(Clone)]
struct Run {
    world: World,
    lives: u32,
    bombs: u32,
    /// A lone pattern reports every contact, so the game gives its own respite.
    safe_until: u32,
    /// Where, and on which frame.
    blasts: Vec<([f32; 2], u32)>,
}

impl Run {
    fn new(level: &Level) -> Self {
        Self { world: World::new(level), lives: 5, bombs: 3, safe_until: 0, blasts: Vec::new() }
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.world.is_finished()
    }

    fn play(&mut self, turn: Turn, debugs: bool) -> Vec<DebugShape> {
        let world = &mut self.world;
        let mut shapes = Vec::new();
        if turn.bombs && self.bombs > 0 {
            world.clear_bullets(Team::Enemy, world.player().position, BOMB_RADIUS_PX);
            for enemy in world.enemies().collect::<Vec<_>>() {
                world.damage_enemy(enemy.id, 10.0);
            }
            self.bombs -= 1;
            self.blasts.push((world.player().position, world.frame()));
        }
        if debugs {
            shapes = world.step_debug(turn.input)
        } else {
            world.step(turn.input)
        }
        for event in world.events() {
            match *event {
                Event::PlayerHit { point, .. } if world.frame() >= self.safe_until => {
                    self.lives = self.lives.saturating_sub(1);
                    self.safe_until = world.frame() + FRAMES_PER_SECOND;
                    self.blasts.push((point, world.frame()));
                }
                Event::EnemyDestroyed { position, .. } => {
                    self.blasts.push((position, world.frame()))
                }
                _ => {}
            }
        }
        self.blasts.retain(|&(_, frame)| world.frame() - frame < 20);
        shapes
    }
}

fn read_keys() -> Input {
    let keys = [
        (KeyCode::Left, Button::Left),
        (KeyCode::Right, Button::Right),
        (KeyCode::Up, Button::Up),
        (KeyCode::Down, Button::Down),
        (KeyCode::X, Button::Fire),
        (KeyCode::Z, Button::Jump),
        (KeyCode::LeftShift, Button::Focus),
    ];
    keys.into_iter()
        .fold(Input::default(), |input, (key, button)| input.button(button, is_key_down(key)))
}

/// A layer's tiles, each with its texture.
struct Scenery {
    is_in_front: bool,
    tint: Color,
    tiles: Vec<(Texture2D, Rect, DrawTextureParams)>,
}

impl Scenery {
    fn of(level: &Level) -> Vec<Self> {
        let mut textures: HashMap<&str, Option<Texture2D>> = HashMap::new();
        let visible = level.layers().filter(|layer| layer.is_visible());
        let scenery = visible.map(|layer: ArtLayer<'_>| {
            let tiles = layer.tiles().filter_map(|tile| {
                let texture = textures.entry(tile.image).or_insert_with(|| load_image(level, tile));
                texture.clone().map(|texture| place_tile(texture, tile))
            });
            Self {
                is_in_front: layer.is_in_front(),
                tint: layer.tint().into(),
                tiles: tiles.collect(),
            }
        });
        scenery.collect()
    }

    fn draw(&self, screen: Rect) {
        for (texture, area, params) in
            self.tiles.iter().filter(|(_, area, _)| area.overlaps(&screen))
        {
            draw_texture_ex(texture, area.x, area.y, self.tint, params.clone());
        }
    }
}

fn load_image(level: &Level, tile: ArtTile<'_>) -> Option<Texture2D> {
    let bytes =
        level.image(tile.image).map(<[u8]>::to_vec).or_else(|| std::fs::read(tile.image).ok())?;
    let mut image = Image::from_file_with_format(&bytes, None).ok()?;
    let clear = image
        .get_image_data_mut()
        .iter_mut()
        .filter(|[red, green, blue, _]| tile.clear_colour == Some([*red, *green, *blue]));
    clear.for_each(|pixel| *pixel = [0; 4]);
    let texture = Texture2D::from_image(&image);
    texture.set_filter(FilterMode::Nearest);
    Some(texture)
}

fn place_tile(texture: Texture2D, tile: ArtTile<'_>) -> (Texture2D, Rect, DrawTextureParams) {
    let [x, y, width, height] = tile.part.unwrap_or([0.0, 0.0, texture.width(), texture.height()]);
    // Swapping x and y is a mirror and then a quarter turn, which also swaps the other two flips.
    let (size, rotation, flip_x, flip_y) = match tile.flips_diagonally {
        true => (vec2(height, width), std::f32::consts::FRAC_PI_2, tile.flips_y, !tile.flips_x),
        false => (vec2(width, height), 0.0, tile.flips_x, tile.flips_y),
    };
    let corner = Vec2::from(tile.foot) + vec2(size.x - width, -size.y - height) / 2.0;
    // The inset keeps the sheet's neighbouring tiles from bleeding in.
    let source = Some(Rect::new(x + 0.02, y + 0.02, width - 0.04, height - 0.04));
    let params = DrawTextureParams {
        dest_size: Some(vec2(width, height)),
        source,
        rotation,
        flip_x,
        flip_y,
        pivot: None,
    };
    (texture, Rect::new(corner.x, corner.y, width, height), params)
}

fn rect_of([[left, top], [right, bottom]]: [[f32; 2]; 2]) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
}

/// For a level without art.
fn draw_cells(level: &Level, camera: [[f32; 2]; 2]) {
    for (cell, corners) in level.cells_in(camera) {
        let Rect { x, y, w, h } = rect_of(corners);
        let [a, b, c, d] = [vec2(x, y), vec2(x + w, y), vec2(x + w, y + h), vec2(x, y + h)];
        match cell {
            Cell::Solid => draw_rectangle(x, y, w, h, DARKGRAY),
            Cell::SlopeBottomRight => draw_triangle(b, c, d, DARKGRAY),
            Cell::SlopeBottomLeft => draw_triangle(a, c, d, DARKGRAY),
            Cell::SlopeTopLeft => draw_triangle(a, b, d, DARKGRAY),
            Cell::SlopeTopRight => draw_triangle(a, b, c, DARKGRAY),
            Cell::OneWay => draw_rectangle(x, y, w, h / 4.0, BROWN),
            Cell::Ladder => draw_rectangle_lines(x, y, w, h, 2.0, BROWN),
            _ => draw_rectangle_lines(x, y, w, h, 2.0, RED),
        }
    }
}

/// One for each of the level's sprite sheets, unless it cannot be read.
fn load_sheets(level: &Level) -> Vec<Option<Texture2D>> {
    let bytes = level
        .sprite_sheets()
        .map(|sheet| sheet.png.map(<[u8]>::to_vec).or_else(|| std::fs::read(sheet.path).ok()));
    bytes
        .map(|bytes| {
            Some(Texture2D::from_image(&Image::from_file_with_format(&bytes?, None).ok()?))
        })
        .collect()
}

/// `None` if there is nothing to draw. Additive sprites would need a material of their own.
fn draw_sprite(
    sprite: Option<SpriteFrame>,
    at: [f32; 2],
    sheets: &[Option<Texture2D>],
) -> Option<()> {
    let SpriteFrame {
        sheet,
        part: [x, y, width, height],
        pivot,
        scale,
        rotation,
        tint: [red, green, blue],
        ..
    } = sprite?;
    let size = vec2(width, height) * scale;
    let source = Some(Rect::new(x, y, width, height));
    let corner = Vec2::from(at) - size * Vec2::from(pivot);
    let params = DrawTextureParams {
        dest_size: Some(size),
        source,
        rotation: rotation.to_radians(),
        pivot: Some(at.into()),
        ..DrawTextureParams::default()
    };
    draw_texture_ex(
        sheets[sheet].as_ref()?,
        corner.x,
        corner.y,
        Color::from_rgba(red, green, blue, 255),
        params,
    );
    Some(())
}

fn draw_lasers(world: &World) {
    for ForceField { position: [x, y], size: [width, height], is_round, .. } in world.force_fields()
    {
        if is_round {
            draw_poly_lines(x, y, 48, width / 2.0, 0.0, 1.0, GRAY)
        } else {
            draw_rectangle_lines(x - width / 2.0, y - height / 2.0, width, height, 2.0, GRAY)
        }
    }
    for laser in world.lasers() {
        let [red, green, blue] = laser.bullet().colour();
        for (thickness, colour) in [
            ((2.0 * laser.size()).max(1.0), Color::from_rgba(red, green, blue, 255)),
            (laser.size(), WHITE),
        ] {
            laser
                .segments()
                .for_each(|[[x, y], [to_x, to_y]]| draw_line(x, y, to_x, to_y, thickness, colour));
        }
    }
}

fn draw_actors(run: &Run, blend: f32, sheets: &[Option<Texture2D>]) {
    let world = &run.world;
    draw_lasers(world);
    for actor in world.enemies().chain(world.bodies()) {
        let [x, y] = actor.position_at(blend);
        let radius = actor.hit_radius;
        if draw_sprite(world.enemy_sprite(actor.id), [x, y], sheets).is_none() {
            draw_poly(x, y, 6, radius, 30.0, MAROON);
            draw_poly_lines(x, y, 6, radius, 30.0, 2.0, PINK);
        }
        if let Some(health) = actor.health.filter(|&health| health < 1.0) {
            draw_rectangle(x - radius, y - radius - 8.0, 2.0 * radius * health, 3.0, GREEN);
        }
    }
    for [x, y] in world.pickups().map(|pickup| pickup.position_at(blend)) {
        draw_poly(x, y, 4, 5.0, 0.0, GOLD);
    }
    if !world.is_player_invulnerable() || world.frame() % 8 < 4 {
        let at = Vec2::from(world.player().position_at(blend));
        let half = rect_of(world.player_box()).size() / 2.0;
        draw_triangle(at - vec2(0.0, half.y), at + half, at + vec2(-half.x, half.y), SKYBLUE);
        draw_circle(at.x, at.y, world.player().hit_radius, WHITE);
    }
    for bullet in world.bullets() {
        let [x, y] = bullet.position_at(blend);
        let size = bullet.size();
        let [red, green, blue] = bullet.colour();
        if draw_sprite(bullet.sprite(), [x, y], sheets).is_some() {
            continue;
        }
        let thinness = match bullet.shape() {
            Shape::Needle => 0.3,
            Shape::Rice | Shape::Diamond => 0.55,
            _ => 1.0,
        };
        for (share, colour) in [(1.0, Color::from_rgba(red, green, blue, 255)), (0.5, WHITE)] {
            draw_ellipse(x, y, size * share, size * share * thinness, bullet.heading(), colour);
        }
    }
    for &([x, y], frame) in &run.blasts {
        let age = (world.frame() - frame) as f32 / 20.0;
        draw_circle_lines(x, y, 8.0 + 40.0 * age, 3.0, ORANGE.with_alpha(1.0 - age));
    }
}

fn draw_debug(shape: &DebugShape) {
    match *shape {
        DebugShape::Hitbox { centre: [x, y], radius, .. } => {
            draw_circle_lines(x, y, radius, 1.0, GREEN)
        }
        DebugShape::Normal { ends: [[x, y], [to_x, to_y]], .. } => {
            draw_line(x, y, to_x, to_y, 1.0, YELLOW)
        }
        _ => {}
    }
}

/// Fits the level's camera into the window, and returns what it sees.
fn look_through(camera: [[f32; 2]; 2]) -> Rect {
    let screen = rect_of(camera);
    let window = vec2(screen_width(), screen_height());
    let size = screen.size() * (window / screen.size()).min_element();
    let corner = (window - size) / 2.0;
    let dpi = screen_dpi_scale();
    let [x, y, width, height] =
        [corner.x, corner.y, size.x, size.y].map(|length| (length * dpi) as i32);
    set_camera(&Camera2D {
        target: screen.center(),
        zoom: 2.0 / screen.size(),
        viewport: Some((x, y, width, height)),
        ..Camera2D::default()
    });
    screen
}

fn draw_status(run: &Run, notice: &str) {
    set_default_camera();
    draw_rectangle(0.0, 0.0, screen_width(), 30.0, BLACK.with_alpha(0.8));
    draw_text(
        format!("Lives {}   Bombs {}   Score {}", run.lives, run.bombs, run.world.score()),
        10.0,
        22.0,
        24.0,
        WHITE,
    );
    let letters: Vec<char> = notice.chars().collect();
    for (row, line) in letters.chunks((screen_width() as usize / 9).max(1)).enumerate() {
        draw_rectangle(0.0, 30.0 + 20.0 * row as f32, screen_width(), 20.0, BLACK.with_alpha(0.8));
        draw_text(String::from_iter(line), 10.0, 45.0 + 20.0 * row as f32, 20.0, YELLOW);
    }
    if run.is_over() {
        draw_rectangle(
            0.0,
            screen_height() / 2.0 - 40.0,
            screen_width(),
            60.0,
            BLACK.with_alpha(0.8),
        );
        let outcome = if run.lives == 0 { "Game over" } else { "Stage clear" };
        draw_text(format!("{outcome}. R plays again."), 40.0, screen_height() / 2.0, 36.0, WHITE);
    }
}

fn window() -> Conf {
    Conf {
        window_title: "Curtainfire".to_owned(),
        window_width: 540,
        window_height: 720,
        ..Conf::default()
    }
}

fn main() -> std::process::ExitCode {
    let stage1 = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/stage1.ron");
    match Watcher::load(std::env::args_os().nth(1).unwrap_or(stage1.into())) {
        Ok(watcher) => macroquad::Window::from_config(window(), play(watcher)),
        Err(error) => {
            eprintln!("{error}");
            return std::process::ExitCode::FAILURE;
        }
    }
    std::process::ExitCode::SUCCESS
}

async fn play(mut watcher: Watcher) {
    let mut run = Run::new(watcher.level());
    let mut scenery = Scenery::of(watcher.level());
    let mut sheets = load_sheets(watcher.level());
    let mut turns = Vec::<Turn>::new();
    let mut past = VecDeque::<Run>::new();
    let mut shapes = Vec::new();
    let mut notice = "Arrows move, X fires, Z jumps, C bombs.".to_owned();
    let mut seconds_due = 0.0;
    let mut debugs = false;
    let mut bombs = false;
    while !is_key_pressed(KeyCode::Escape) {
        match watcher.poll() {
            // Playing the same turns again brings the new level to the same moment.
            Ok(Some(level)) => {
                run = Run::new(level);
                scenery = Scenery::of(level);
                past = VecDeque::new();
                sheets = load_sheets(level);
                turns.iter().for_each(|&turn| drop(run.play(turn, false)));
                run.lives = run.lives.max(1);
                notice = "Reloaded.".to_owned();
            }
            Ok(None) => {}
            Err(error) => notice = error.to_string(),
        }
        if is_key_pressed(KeyCode::R) {
            run = Run::new(watcher.level());
            turns = Vec::new();
            past = VecDeque::new();
            notice = String::new();
        }
        debugs ^= is_key_pressed(KeyCode::F1);
        bombs |= is_key_pressed(KeyCode::C);

        seconds_due = (seconds_due + get_frame_time()).min(0.25);
        while seconds_due >= STEP_SECONDS {
            seconds_due -= STEP_SECONDS;
            if is_key_down(KeyCode::Backspace) {
                run = past.pop_back().unwrap_or(run);
                turns.truncate(run.world.frame() as usize);
            } else if !run.is_over() {
                past.drain(..past.len().saturating_sub(REWIND_FRAMES));
                past.push_back(run.clone());
                let turn = Turn { input: read_keys(), bombs: std::mem::take(&mut bombs) };
                turns.push(turn);
                shapes = run.play(turn, debugs);
            }
        }

        let blend = if run.is_over() || debugs || is_key_down(KeyCode::Backspace) {
            1.0
        } else {
            seconds_due / STEP_SECONDS
        };
        clear_background(Color::from_rgba(12, 12, 20, 255));
        let screen = look_through(run.world.camera_at(blend));
        if scenery.iter().all(|layer| layer.tiles.is_empty()) {
            draw_cells(watcher.level(), run.world.camera());
        }
        scenery.iter().filter(|layer| !layer.is_in_front).for_each(|layer| layer.draw(screen));
        draw_actors(&run, blend, &sheets);
        scenery.iter().filter(|layer| layer.is_in_front).for_each(|layer| layer.draw(screen));
        shapes.iter().for_each(draw_debug);
        draw_status(&run, &notice);
        next_frame().await;
    }
}
