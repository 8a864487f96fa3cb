//! A small game that plays any level, with lives, a score and hot reload.
//!
//!     cargo run --release --example game -- [LEVEL]
//!
//! Arrows move, X fires, Z jumps, V dashes, C bombs, Shift slows. Hold Backspace to rewind. R restarts,
//! and F1 shows what collides. Save the level in the editor, and it changes under you.
//!
//! Curtainfire simulates, and leaves the rest to the game: [`rules`] has lives and bombs, [`game`]
//! the clock, rewinding and reloading, and [`painter`], [`draw`] and [`hud`] draw with macroquad.

mod draw;
mod game;
mod hud;
mod painter;
mod rules;

use std::process::ExitCode;

use curtainfire::Watcher;
use game::Game;
use macroquad::prelude::*;

const DEFAULT_LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/stage1.ron");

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
