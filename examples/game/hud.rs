//! Draws the text, in the window's coordinates.

use macroquad::prelude::*;

use crate::rules::Run;

const STATUS_HEIGHT_PX: f32 = 30.0;

/// Darkens a strip across the window, for text to stand on.
fn draw_strip(top: f32, height: f32) {
    draw_rectangle(0.0, top, screen_width(), height, BLACK.with_alpha(0.8));
}

pub fn status(run: &Run) {
    let mut status =
        format!("Lives {}   Bombs {}   Score {}", run.lives, run.bombs, run.world.score());
    if let Some([left, _]) = run.world.hit_points() {
        status += &format!("   Health {left}");
    }
    draw_strip(0.0, STATUS_HEIGHT_PX);
    draw_text(status, 10.0, 22.0, 24.0, WHITE);
}

/// Draws a message under the status, on as many lines as it needs.
pub fn notice(notice: &str) {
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

pub fn outcome(run: &Run) {
    let outcome = if run.lives == 0 { "Game over" } else { "Stage clear" };
    let middle = screen_height() / 2.0;
    draw_strip(middle - 40.0, 60.0);
    draw_text(format!("{outcome}. R plays again."), 40.0, middle, 36.0, WHITE);
}
