//! Where a platformer hero can get to.

use egui::Ui;

use super::widgets::{Progress, finding_row, is_unfinished, show_progress};
use crate::editor::commands::Action;
use crate::editor::preview::{Fairness, Findings, Preview};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::editor::tools::state::ToolContext;
use crate::editor::workspace::Camera;
use crate::editor::workspace::projects::Target;
use crate::fairness::Reach;
use crate::level::Level;
use crate::math::{FRAMES_PER_SECOND, Vec2};
use crate::schema::Choice;
use crate::sim::World;

/// Only this many places get a button. The map marks all of them.
const MAX_LISTED: usize = 6;
const MAX_NAME_CHARS: usize = 16;
const MIN_BUTTON_POINTS: f32 = 120.0;

/// A place with a problem, for the camera to go to.
struct Place {
    name: String,
    room: usize,
    centre: Vec2,
}

pub fn show(
    ui: &mut Ui,
    findings: &Findings,
    level: &Level,
    fairness: &mut Fairness,
    context: &mut ToolContext<'_>,
    camera: &mut Camera,
    actions: &mut Vec<Action>,
) {
    let Some(reach) = findings.reach.get() else {
        if is_unfinished(fairness) {
            show_progress(ui, fairness, Progress::Footholds);
        }
        return;
    };
    let help = "Whether the real mover gets there from the start, touching no hazard.";
    finding_row(ui, "Exit", help, |ui| show_exit(ui, reach, fairness, context.preview));
    let mut chosen = None;
    let mut show_places =
        |ui: &mut Ui, name: &str, help: &str, places: Vec<Place>, plural: &str| {
            finding_row(ui, name, help, |ui| {
                chosen = list_places(ui, places, plural).or(chosen.take());
            });
        };
    if level.atlas().is_some() {
        show_places(
            ui,
            "Rooms missed",
            "Rooms that no route was found to.",
            missed_rooms(reach, level),
            "rooms",
        );
    }
    let help = "Markers, pickups and regions that no route was found to.";
    show_places(ui, "Not reached", help, missed_goals(reach, level), "things");
    let help = "Places from which neither the exit nor a respawn was found.";
    show_places(ui, "No way out", help, pits(reach, level), "pits");
    match chosen {
        Some(Place { room, centre, .. }) if context.shows_world_view() => {
            camera.look_at(Vec2::from(level.in_room(room).room_position()) + centre);
        }
        Some(Place { room, centre, .. }) if room == level.room_index() => camera.look_at(centre),
        Some(Place { room, .. }) => actions.push(Action::Show(Target::Room(room, Vec::new()))),
        None => {}
    }
    let help = "The quickest that was found, walked by a white ghost.";
    let is_project = context.editing.document().project().is_some();
    finding_row(ui, "Route", help, |ui| show_route(ui, fairness, context, is_project));
    let start = if level.atlas().is_some() && !is_project {
        "from this room's start"
    } else {
        "from the start"
    };
    hint(
        ui,
        &format!(
            "Green is where the hero can get to {start}. Enemies, bouncing balls and scrolling are left out, and a very tricky jump may be missed."
        ),
    );
    if reach.is_partial {
        ui.colored_label(colours(ui).error, "The map is too large to search to the end.");
    }
}

impl Place {
    /// Its name says which room it is in, if that is one of a project.
    fn new(name: &str, room: &Level, centre: Vec2) -> Self {
        let short = |name: &str| name.chars().take(MAX_NAME_CHARS).collect::<String>();
        let name = match room.room_name() {
            Some(room) if room != name => format!("{} in {}", short(name), short(room)),
            _ => short(name),
        };
        Self { name, room: room.room_index(), centre }
    }
}

fn missed_rooms(reach: &Reach, level: &Level) -> Vec<Place> {
    let rooms = reach.missed_rooms.iter().map(|&index| level.in_room(index));
    rooms
        .map(|room| {
            Place::new(room.room_name().unwrap_or_default(), &room, room.map().bounds().centre())
        })
        .collect()
}

fn missed_goals(reach: &Reach, level: &Level) -> Vec<Place> {
    let mut places = Vec::new();
    for goal in reach.missed() {
        let room = level.in_room(goal.room);
        let entity = &room.map().entities[goal.entity];
        let name = if entity.name().is_empty() { entity.variant().label } else { entity.name() };
        places.push(Place::new(name, &room, goal.area.centre()));
    }
    places
}

fn pits(reach: &Reach, level: &Level) -> Vec<Place> {
    let mut places = Vec::new();
    for (index, pit) in reach.pits.iter().enumerate() {
        places.push(Place::new(
            &format!("Pit {}", index + 1),
            &level.in_room(pit.room),
            pit.cells[0].centre(),
        ));
    }
    places
}

fn show_route(ui: &mut Ui, fairness: &Fairness, context: &mut ToolContext<'_>, is_project: bool) {
    let Some(route) = fairness.analysis.as_ref().and_then(|analysis| analysis.route.as_ref())
    else {
        ui.label(if is_project {
            "Click Watch to see the way to the exit."
        } else {
            "Click a green place with the Select tool to watch the way there."
        });
        return;
    };
    ui.label(seconds(route.inputs.len()));
    let help = "Replaces the recorded input, so that the hero meets the enemies on the way";
    if ui.button("Play it").on_hover_text(help).clicked() {
        // The world view shows no room in play.
        context.toolbox.shows_game = true;
        let preview = &mut *context.preview;
        let level = &preview.snapshot.world.level;
        let finishing = route.finishing_inputs(&World::with_options(level, preview.options()));
        preview.play_recording(
            preview.seed,
            preview.rank,
            finishing.unwrap_or_else(|| route.inputs.clone()),
        );
    }
}

fn seconds(frames: usize) -> String {
    format!("{:.1} s", frames as f32 / FRAMES_PER_SECOND as f32)
}

fn show_exit(ui: &mut Ui, reach: &Reach, fairness: &mut Fairness, preview: &mut Preview) {
    let Some(exit) = reach.exit() else {
        ui.label("There is none that ends the game. Add a region that does Exit.");
        return;
    };
    let Some(frames) = exit.frames() else {
        ui.colored_label(colours(ui).error, "No way found");
        return;
    };
    ui.label(format!("Reachable in {}", seconds(frames as usize)));
    if ui.button("Watch").clicked()
        && let Some(route) = reach.route_to_goal(exit)
    {
        fairness.watch_route(route, preview);
    }
}

/// Returns the place that was clicked.
fn list_places(ui: &mut Ui, places: Vec<Place>, plural: &str) -> Option<Place> {
    if places.is_empty() {
        ui.label("None");
        return None;
    }
    ui.colored_label(colours(ui).error, counted(places.len() as u64, plural));
    let mut chosen = None;
    for place in places.into_iter().take(MAX_LISTED) {
        if ui.available_width() > MIN_BUTTON_POINTS
            && ui.button(&place.name).on_hover_text("Show it").clicked()
        {
            chosen = Some(place);
        }
    }
    chosen
}
