//! The editor, driven through its labels as a designer would drive it.

mod bosses;
mod composing;
mod desk;
mod documents;
mod dressing;
mod editing;
mod every_field;
mod explaining;
mod fairness;
mod inspecting;
mod layout;
mod manual;
mod monkey;
mod outputs;
mod painting;
mod placing;
mod projects;
mod recovering;
mod renaming;
mod safety;
mod simulating;
mod staging;
mod styling;
mod typing;
mod undoing;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use desk::{Desk, OPENED, Pace};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, ViewportCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::app::Editor;
use super::commands::{Action, Command};
use super::model::{Item, OpenDocument};
use super::support::settings::Settings;
use crate::document::Document;
use crate::file::{Source, to_ron};
use crate::map::Map;
use crate::math::vec2;
use crate::pattern::Pattern;
use crate::sim::World;

/// How long a background thread may take before a test gives up on it.
const PATIENCE: Duration = Duration::from_secs(120);

fn parse(text: &str) -> Document {
    Source::decode(None, text.as_bytes()).unwrap().parse().unwrap()
}

#[track_caller]
fn load(path: &Path) -> Document {
    Source::read(path).unwrap().parse().unwrap()
}

#[track_caller]
fn load_pattern(path: &Path) -> Pattern {
    load(path).pattern(None).unwrap().clone()
}

/// Returns how many cases a test of undoing tries. For a long run, `UNDO_FACTOR` multiplies them.
fn undo_cases(usual: u32) -> u32 {
    usual * std::env::var("UNDO_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}

/// Waits for a background thread to bring something about.
#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The event of turning the mouse wheel by this many points.
fn wheel(points: f32) -> Event {
    Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, points),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    }
}
