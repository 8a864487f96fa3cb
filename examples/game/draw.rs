//! Draws the world, in the map's coordinates.

use curtainfire::{Cell, DebugShape, Level, Shape, SpriteFrame, World};
use macroquad::prelude::*;

use crate::art::Art;
use crate::rules::{EXPLOSION_FRAMES, Explosion, Run};

pub fn rect_from_corners([[left, top], [right, bottom]]: [[f32; 2]; 2]) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
}

pub fn opaque([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba(red, green, blue, 255)
}

/// Sets a camera that shows `view` as large as it fits, in the middle of the window.
pub fn fit_into_window(view: Rect) {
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
pub fn cells(level: &Level, camera: [[f32; 2]; 2]) {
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
            Cell::ThinBottomRight | Cell::ThickBottomRight => {
                draw_ramp(cell, bottom_left, bottom_right, -height);
            }
            Cell::ThinBottomLeft | Cell::ThickBottomLeft => {
                draw_ramp(cell, bottom_right, bottom_left, -height);
            }
            Cell::ThinTopRight | Cell::ThickTopRight => {
                draw_ramp(cell, top_left, top_right, height);
            }
            Cell::ThinTopLeft | Cell::ThickTopLeft => draw_ramp(cell, top_right, top_left, height),
            Cell::OneWay => draw_rectangle(x, y, width, height / 4.0, BROWN),
            Cell::Ladder => draw_rectangle_lines(x, y, width, height, 2.0, BROWN),
            // Hazards and spikes.
            _ => draw_rectangle_lines(x, y, width, height, 2.0, RED),
        }
    }
}

/// Draws a shallow slope that stands on a side of its cell, and grows from one end of that to the other.
fn draw_ramp(cell: Cell, low_end: Vec2, high_end: Vec2, cell_height: f32) {
    let is_thick = matches!(
        cell,
        Cell::ThickBottomRight | Cell::ThickBottomLeft | Cell::ThickTopRight | Cell::ThickTopLeft
    );
    let half = vec2(0.0, cell_height / 2.0);
    let base = if is_thick { half } else { Vec2::ZERO };
    draw_triangle(low_end, high_end, high_end + base + half, DARKGRAY);
    draw_triangle(low_end, low_end + base, high_end + base + half, DARKGRAY);
}

/// Draws the platforms and doors that are there.
pub fn blocks(world: &World, blend: f32, art: &Art) {
    for block in world.blocks().filter(|block| !block.is_open) {
        let size = Vec2::from(block.size);
        let corner = Vec2::from(block.position_at(blend)) - size / 2.0;
        let Some(sprite) = block.sprite else {
            draw_rectangle(corner.x, corner.y, size.x, size.y, BEIGE);
            continue;
        };
        let tile_size = vec2(sprite.part[2], sprite.part[3]) * sprite.scale;
        let tiles = (size / tile_size).round().max(Vec2::ONE).as_ivec2();
        for index in 0..tiles.element_product() {
            let place =
                ivec2(index % tiles.x, index / tiles.x).as_vec2() + Vec2::from(sprite.pivot);
            draw_sprite(Some(sprite), art, (corner + place * tile_size).into());
        }
    }
}

/// Draws a sprite with its pivot at `position`, and returns whether there was one to draw. Additive
/// sprites would need a material of their own.
fn draw_sprite(sprite: Option<SpriteFrame>, art: &Art, position: [f32; 2]) -> bool {
    draw_tinted_sprite(sprite, art, position, sprite.map_or(WHITE, |sprite| opaque(sprite.tint)))
}

pub fn draw_tinted_sprite(
    sprite: Option<SpriteFrame>,
    art: &Art,
    position: [f32; 2],
    tint: Color,
) -> bool {
    let Some(sprite) = sprite else { return false };
    let Some(sheet) = art.sheet_of(sprite) else { return false };
    let [x, y, width, height] = sprite.part;
    let size = vec2(width, height * sprite.stretch) * sprite.scale;
    let mut pivot = Vec2::from(sprite.pivot);
    if sprite.is_mirrored {
        pivot.x = 1.0 - pivot.x;
    }
    let corner = Vec2::from(position) - size * pivot;
    let params = DrawTextureParams {
        dest_size: Some(size),
        source: Some(Rect::new(x, y, width, height)),
        rotation: sprite.rotation.to_radians(),
        pivot: Some(position.into()),
        flip_x: sprite.is_mirrored,
        ..DrawTextureParams::default()
    };
    draw_texture_ex(sheet, corner.x, corner.y, tint, params);
    true
}

/// Draws the pictures of decorations and regions that lie on no layer.
pub fn scenery(level: &Level, frame: u32, art: &Art) {
    for placed in level.entities().filter(|placed| placed.is_scenery() && placed.layer().is_none())
    {
        draw_sprite(placed.sprite(frame), art, placed.position());
    }
}

pub fn force_fields(world: &World) {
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
pub fn lasers(world: &World) {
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
pub fn enemies(world: &World, blend: f32, art: &Art) {
    for actor in world.enemies().chain(world.bodies()) {
        let [x, y] = actor.position_at(blend);
        let radius = actor.hit_radius;
        if !draw_sprite(world.enemy_sprite(actor.id), art, [x, y]) {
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

pub fn pickups(world: &World, blend: f32, art: &Art) {
    for pickup in world.pickups() {
        let [x, y] = pickup.position_at(blend);
        if !draw_sprite(world.pickup_sprite(&pickup), art, [x, y]) {
            draw_poly(x, y, 4, 5.0, 0.0, GOLD);
        }
    }
}

/// Draws the player's sprite. Without one, a triangle fills the box which walls stop, and a dot the
/// circle which bullets hit.
pub fn player(world: &World, blend: f32, art: &Art) {
    let has_blinked_off = world.is_player_invulnerable() && world.frame() % 8 >= 4;
    if has_blinked_off {
        return;
    }
    let centre = Vec2::from(world.player().position_at(blend));
    if draw_sprite(world.player_sprite(), art, centre.into()) {
        return;
    }
    let half_size = rect_from_corners(world.player_box()).size() / 2.0;
    let nose = centre - vec2(0.0, half_size.y);
    let left_wing = centre + vec2(-half_size.x, half_size.y);
    let right_wing = centre + half_size;
    draw_triangle(nose, right_wing, left_wing, SKYBLUE);
    draw_circle(centre.x, centre.y, world.player().hit_radius, WHITE);
}

/// Draws each bullet as its sprite, or else as a coloured ellipse with a white core.
pub fn bullets(world: &World, blend: f32, art: &Art) {
    for bullet in world.bullets() {
        let [x, y] = bullet.position_at(blend);
        if draw_sprite(bullet.sprite(), art, [x, y]) {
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

pub fn explosions(run: &Run) {
    for &Explosion { position: [x, y], start_frame } in &run.explosions {
        let progress = (run.world.frame() - start_frame) as f32 / EXPLOSION_FRAMES as f32;
        draw_circle_lines(x, y, 8.0 + 40.0 * progress, 3.0, ORANGE.with_alpha(1.0 - progress));
    }
}

pub fn debug_shapes(shapes: &[DebugShape]) {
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
