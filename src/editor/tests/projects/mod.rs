//! Projects and their rooms.

mod files;
mod sharing;

use super::*;
use crate::Level;
use crate::document::Project;
use crate::editor::model::DocumentId;
use crate::editor::workspace::projects::Target;
use crate::schema::PathStep;
use crate::sim::{Button, Input};

const PROJECT: &str = r#"Project(
    rooms: [(name: "West", file: "west.ron"), (name: "East", file: "east.ron", position: (160, 0))],
    player: (mover: Platformer()),
    enemy_types: [(name: "turret", score: 10, phases: [(pattern: "shot.ron")]), (name: "spare")],
    styles: [(name: "ember")],
)"#;
const SHOT: &str = r#"Pattern(project: "project.ron", emitters: [(timing: (start: 9000), bullet: (style: "ember"))])"#;

/// A room of 160 by 64 px with open sides, and a turret out of the way.
fn room(entities: &str, fields: &str) -> String {
    let floor = "#".repeat(10);
    format!(
        r#"Map(project: "project.ron", player: (position: (80, 40.5)), cells: ["..........", "..........", "..........", "{floor}"],
            entities: [Enemy(kind: "turret", position: (20, 4)), {entities}], {fields})"#
    )
}

/// Opens the project of two rooms, on its world view.
fn two_rooms(west: &str, east: &str) -> Desk {
    let mut desk = Desk::new();
    desk.write("west.ron", west);
    desk.write("east.ron", east);
    desk.write("shot.ron", SHOT);
    desk.open_as("project.ron", PROJECT);
    desk
}

fn plain() -> Desk {
    two_rooms(&room("", ""), &room("", ""))
}

fn id_of(desk: &Desk, file: &str) -> DocumentId {
    desk.workspace()
        .store
        .find_file(&desk.path(file))
        .unwrap_or_else(|| panic!("{file} is not open"))
}

fn open<'a>(desk: &'a Desk, file: &str) -> &'a Document {
    desk.workspace().store.get(id_of(desk, file)).unwrap().document()
}

fn map<'a>(desk: &'a Desk, file: &str) -> &'a Map {
    open(desk, file).map().unwrap()
}

fn project(desk: &Desk) -> &Project {
    open(desk, "project.ron").project().unwrap()
}

fn act(desk: &mut Desk, action: impl Into<Action>) {
    desk.editor_mut().act(action.into());
    desk.settle();
}

fn edit_room(desk: &mut Desk, index: usize) {
    act(desk, Action::Show(Target::Room(index, Vec::new())));
}

fn unsaved(desk: &Desk) -> Vec<String> {
    let mut titles: Vec<String> = desk.workspace().unsaved().map(OpenDocument::title).collect();
    titles.sort();
    titles
}

#[test]
fn a_new_project_gets_three_rooms_that_are_played_through_before_they_are_saved() {
    let mut desk = Desk::new();
    desk.ctrl(Key::N);
    desk.click("Platformer project");
    desk.choose_path(&desk.path("project.ron"));
    desk.click_each(&["New room", "New room"]);
    let places: Vec<[f32; 2]> = project(&desk).rooms.iter().map(|room| room.position).collect();
    assert_eq!(places, [[0.0, 0.0], [480.0, 0.0], [960.0, 0.0]]);
    assert_eq!(unsaved(&desk), ["project.ron", "room_2.ron", "room_3.ron"]);

    edit_room(&mut desk, 0);
    let preview = &mut desk.workspace_mut().tab_mut().preview;
    preview.play_recording(0, 0.5, vec![Input::default().button(Button::Right, true); 500]);
    for (frame, name) in [(500, "Room 3"), (300, "Room 2")] {
        desk.workspace_mut().tab_mut().preview.pause_at(frame);
        desk.settle();
        assert!(desk.shows(&format!("In {name}")), "on frame {frame}");
    }
    desk.click("Edit this room");
    assert_eq!(desk.open().title(), "room_2.ron");
    desk.ctrl(Key::S);
    assert_eq!(unsaved(&desk), [""; 0]);
    assert_eq!(Level::load(desk.path("project.ron")).unwrap().rooms().count(), 3);
    assert!(!desk.read("room_3.ron").contains("weapon"), "the player is the project's");
}

#[test]
fn an_edit_in_one_room_compiles_no_other() {
    let mut desk = plain();
    edit_room(&mut desk, 0);
    let rooms =
        |desk: &Desk| desk.tab().live.level.rooms().map(|room| room.alone()).collect::<Vec<_>>();
    let before = rooms(&desk);
    desk.key(Key::B);
    desk.tap([40.0, 24.0]);
    desk.ctrl(Key::S);
    let after = rooms(&desk);
    assert_eq!((before[0].is_same(&after[0]), before[1].is_same(&after[1])), (false, true));
}

#[test]
fn a_dragged_room_snaps_to_another_and_an_overlap_is_a_problem() {
    let mut desk = plain();
    desk.drag([240.0, 32.0], [81.0, 97.0]);
    assert_eq!(project(&desk).rooms[1].position, [0.0, 64.0]);
    desk.drag([80.0, 96.0], [113.0, 63.0]);
    assert_eq!(project(&desk).rooms[1].position, [32.0, 32.0]);
    desk.click("Problems (1)");
    assert!(desk.shows("the rooms \"West\" and \"East\" overlap"));
    desk.double_tap([170.0, 80.0]);
    assert!(desk.open().title() == "east.ron" && desk.has("Problems (1)"));
}

#[test]
fn exits_follow_a_room_and_a_marker_that_are_renamed() {
    let exit = r#"Region(kind: Exit, position: (140, 20), to: (room: "East", marker: "door"))"#;
    let mut desk =
        two_rooms(&room(exit, ""), &room(r#"Marker(name: "door", position: (60, 30))"#, ""));
    desk.click("Room: East");
    desk.set("Name", "Dawn");
    act(
        &mut desk,
        Action::Show(Target::Room(1, vec![PathStep::Key("entities"), PathStep::Index(1)])),
    );
    desk.set("Name", "gate");
    desk.ctrl(Key::S);
    assert!(
        desk.read("west.ron").contains(r#"to: (room: "Dawn", marker: "gate")"#),
        "{}",
        desk.read("west.ron")
    );
}
