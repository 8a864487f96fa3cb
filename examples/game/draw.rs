//! Draws what is the game's own, in the map's coordinates.

use curtainfire::DebugShape;
use macroquad::prelude::*;

use crate::rules::{EXPLOSION_FRAMES, Explosion, Run};

pub fn rect_from_corners([[left, top], [right, bottom]]: [[f32; 2]; 2]) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
}

/// Sets a camera that shows `view` as large as it fits, in the middle of the window. Returns how many pixels
/// of the display one of the map covers.
pub fn fit_into_window(view: Rect) -> f32 {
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
    size.x as f32 / view.w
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
