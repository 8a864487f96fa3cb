//! The clock, rewinding and reloading.

use std::collections::VecDeque;

use curtainfire::{Button, DebugShape, DrawList, FRAMES_PER_SECOND, Input, Watcher};
use macroquad::prelude::*;

use crate::painter::{Painter, decode_image};
use crate::rules::{Controls, Run};
use crate::{draw, hud};

const KEYS: [(KeyCode, Button); 8] = [
    (KeyCode::Left, Button::Left),
    (KeyCode::Right, Button::Right),
    (KeyCode::Up, Button::Up),
    (KeyCode::Down, Button::Down),
    (KeyCode::X, Button::Fire),
    (KeyCode::Z, Button::Jump),
    (KeyCode::V, Button::Dash),
    (KeyCode::LeftShift, Button::Focus),
];

const STEP_SECONDS: f32 = 1.0 / FRAMES_PER_SECOND as f32;
/// After a stall, the game catches up on no more than this much time.
const MAX_CATCH_UP_SECONDS: f32 = 0.25;
const REWIND_FRAMES: usize = 5 * FRAMES_PER_SECOND as usize;

/// The run that is being played, and everything around it that rewinding leaves alone.
pub struct Game {
    watcher: Watcher,
    draw_list: DrawList,
    painter: Painter,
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
    pub fn new(watcher: Watcher) -> Self {
        Self {
            draw_list: DrawList::new(decode_image),
            painter: Painter::new(),
            run: Run::new(watcher.level()),
            watcher,
            recording: Vec::new(),
            snapshots: VecDeque::new(),
            seconds_due: 0.0,
            wants_bomb: false,
            shows_collisions: false,
            debug_shapes: Vec::new(),
            notice: "Arrows move, X fires, Z jumps, V dashes, C bombs.".to_owned(),
        }
    }

    /// Reads the keys, and simulates the time that has passed since the last call.
    pub fn update(&mut self) {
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
    pub fn draw(&mut self) {
        let world = &self.run.world;
        let blend = self.blend();
        let camera = world.camera_at(blend);
        clear_background(BLACK);
        let zoom = draw::fit_into_window(draw::rect_from_corners(camera));
        self.draw_list.update(world, camera, zoom, blend);
        self.painter.paint(&self.draw_list);
        draw::explosions(&self.run);
        draw::debug_shapes(&self.debug_shapes);

        set_default_camera();
        hud::status(&self.run);
        hud::notice(&self.notice);
        if self.run.is_over() {
            hud::outcome(&self.run);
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
