//! Where a platformer hero can get to.

use egui::Ui;

use super::{row, show_work};
use crate::editor::preview::{Fairness, Findings, Preview};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::editor::workspace::Camera;
use crate::fairness::Reach;
use crate::level::Level;
use crate::math::{FRAMES_PER_SECOND, Vec2};
use crate::schema::Choice;

/// The rest are marked on the map too.
const MAX_LISTED: usize = 6;

pub fn show(
    ui: &mut Ui,
    findings: &Findings,
    level: &Level,
    fairness: &mut Fairness,
    preview: &mut Preview,
    camera: &mut Camera,
) {
    let Some(reach) = findings.reach.get() else {
        show_work(ui, fairness, None);
        return;
    };
    row(
        ui,
        "Exit",
        "Whether the real mover gets there from the start, touching no hazard.",
        |ui| show_exit(ui, reach, level, fairness, preview),
    );
    let missed = reach.missed(&level).map(|goal| {
        let entity = &level.map().entities[goal.entity];
        let name = if entity.name().is_empty() { entity.variant().label } else { entity.name() };
        (name.chars().take(16).collect(), goal.area.centre())
    });
    row(ui, "Not reached", "Markers, pickups and regions that no route was found to.", |ui| {
        list_places(ui, missed.collect(), "things", camera)
    });
    let pits = reach
        .pits
        .iter()
        .zip(1..)
        .map(|(pit, number): (_, u32)| (format!("Pit {number}"), pit[0].centre()));
    row(ui, "No way out", "Places from which neither the exit nor a respawn was found.", |ui| {
        list_places(ui, pits.collect(), "pits", camera)
    });
    let route = fairness.analysis.as_ref().and_then(|analysis| analysis.route.as_ref());
    row(ui, "Route", "The quickest that was found, walked by a white ghost.", |ui| {
        let Some(route) = route else {
            ui.label("Click a green place with the Select tool to watch the way there.");
            return;
        };
        ui.label(seconds(route.inputs.len()));
        if ui
            .button("Play it")
            .on_hover_text(
                "Replaces the recorded input, so that the hero meets the enemies on the way",
            )
            .clicked()
        {
            preview.play_recording(preview.seed, preview.rank, route.inputs.clone());
        }
    });
    hint(
        ui,
        "Green is where the hero can get to. Enemies, bodies and scrolling are left out, and a very tricky jump may be missed.",
    );
    if reach.is_partial {
        ui.colored_label(colours(ui).error, "The map is too large to search to the end.");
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
    let Some(exit) = reach.exit(&level) else {
        ui.label("The map has none. Add a region that does Exit.");
        return;
    };
    let Some(frames) = exit.frames() else {
        ui.colored_label(colours(ui).error, "No way found");
        return;
    };
    ui.label(format!("Reachable in {}", seconds(frames as usize)));
    if ui.button("Watch").clicked()
        && let Some(route) = reach.route_to_goal(exit, &level)
    {
        fairness.watch_route(route, preview);
    }
}

fn list_places(ui: &mut Ui, places: Vec<(String, Vec2)>, plural: &str, camera: &mut Camera) {
    if places.is_empty() {
        ui.label("None");
        return;
    }
    ui.colored_label(colours(ui).error, counted(places.len() as u64, plural));
    for (name, at) in places.into_iter().take(MAX_LISTED) {
        if ui.button(name).on_hover_text("Show it").clicked() {
            camera.look_at(at);
        }
    }
}
