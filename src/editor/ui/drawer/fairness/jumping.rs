//! Where a platformer hero can get to.

use egui::Ui;

use super::widgets::{Progress, finding_row, is_unfinished, show_progress};
use crate::editor::preview::{Fairness, Findings, Preview};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::editor::workspace::Camera;
use crate::fairness::Reach;
use crate::level::Level;
use crate::math::{FRAMES_PER_SECOND, Vec2};
use crate::schema::Choice;

/// Only this many places get a button. The map marks all of them.
const MAX_LISTED: usize = 6;
const MAX_NAME_CHARS: usize = 16;

/// A place with a problem, for the camera to go to.
struct Place {
    name: String,
    centre: Vec2,
}

pub fn show(
    ui: &mut Ui,
    findings: &Findings,
    level: &Level,
    fairness: &mut Fairness,
    preview: &mut Preview,
    camera: &mut Camera,
) {
    let Some(reach) = findings.reach.get() else {
        if is_unfinished(fairness) {
            show_progress(ui, fairness, Progress::Footholds);
        }
        return;
    };
    let help = "Whether the real mover gets there from the start, touching no hazard.";
    finding_row(ui, "Exit", help, |ui| show_exit(ui, reach, level, fairness, preview));
    let help = "Markers, pickups and regions that no route was found to.";
    finding_row(ui, "Not reached", help, |ui| {
        list_places(ui, &missed_goals(reach, level), "things", camera);
    });
    let help = "Places from which neither the exit nor a respawn was found.";
    finding_row(ui, "No way out", help, |ui| list_places(ui, &pits(reach), "pits", camera));
    let help = "The quickest that was found, walked by a white ghost.";
    finding_row(ui, "Route", help, |ui| show_route(ui, fairness, preview));
    hint(
        ui,
        "Green is where the hero can get to. Enemies, bodies and scrolling are left out, and a very tricky jump may be missed.",
    );
    if reach.is_partial {
        ui.colored_label(colours(ui).error, "The map is too large to search to the end.");
    }
}

fn missed_goals(reach: &Reach, level: &Level) -> Vec<Place> {
    let mut places = Vec::new();
    for goal in reach.missed(level) {
        let entity = &level.map().entities[goal.entity];
        let name = if entity.name().is_empty() { entity.variant().label } else { entity.name() };
        let name = name.chars().take(MAX_NAME_CHARS).collect();
        places.push(Place { name, centre: goal.area.centre() });
    }
    places
}

fn pits(reach: &Reach) -> Vec<Place> {
    let mut places = Vec::new();
    for (index, pit) in reach.pits.iter().enumerate() {
        places.push(Place { name: format!("Pit {}", index + 1), centre: pit[0].centre() });
    }
    places
}

fn show_route(ui: &mut Ui, fairness: &Fairness, preview: &mut Preview) {
    let Some(route) = fairness.analysis.as_ref().and_then(|analysis| analysis.route.as_ref())
    else {
        ui.label("Click a green place with the Select tool to watch the way there.");
        return;
    };
    ui.label(seconds(route.inputs.len()));
    let help = "Replaces the recorded input, so that the hero meets the enemies on the way";
    if ui.button("Play it").on_hover_text(help).clicked() {
        preview.play_recording(preview.seed, preview.rank, route.inputs.clone());
    }
}

fn seconds(frames: usize) -> String {
    format!("{:.1} s", frames as f32 / FRAMES_PER_SECOND as f32)
}

fn show_exit(
    ui: &mut Ui,
    reach: &Reach,
    level: &Level,
    fairness: &mut Fairness,
    preview: &mut Preview,
) {
    let Some(exit) = reach.exit(level) else {
        ui.label("The map has none. Add a region that does Exit.");
        return;
    };
    let Some(frames) = exit.frames() else {
        ui.colored_label(colours(ui).error, "No way found");
        return;
    };
    ui.label(format!("Reachable in {}", seconds(frames as usize)));
    if ui.button("Watch").clicked()
        && let Some(route) = reach.route_to_goal(exit, level)
    {
        fairness.watch_route(route, preview);
    }
}

fn list_places(ui: &mut Ui, places: &[Place], plural: &str, camera: &mut Camera) {
    if places.is_empty() {
        ui.label("None");
        return;
    }
    ui.colored_label(colours(ui).error, counted(places.len() as u64, plural));
    for place in places.iter().take(MAX_LISTED) {
        if ui.button(&place.name).on_hover_text("Show it").clicked() {
            camera.look_at(place.centre);
        }
    }
}
