//! Projects: their rooms, what those share, and their files.

use super::*;
use crate::Level;
use crate::document::{Project, strip};
use crate::editor::model::DocumentId;
use crate::editor::model::edits::lists;
use crate::editor::workspace::projects::Target;
use crate::editor::workspace::{Workspace, recover};
use crate::math::RandomStream;
use crate::schema::{NameKind, PathStep};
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
fn each_kind_of_new_project_makes_its_folder_and_has_no_problems() {
    for (name, rooms) in [
        ("Platformer project", 1),
        ("Shooter project", 1),
        ("Example platformer", 7),
        ("Example shooter", 2),
    ] {
        let mut desk = Desk::new();
        desk.ctrl(Key::N);
        desk.click(name);
        desk.choose_path(&desk.path("game/project.ron"));
        assert!(unsaved(&desk).is_empty() && desk.has("Problems"), "{name}");
        assert_eq!(Level::load(desk.path("game/project.ron")).unwrap().rooms().count(), rooms);
    }
}

#[test]
fn an_edit_of_a_shared_type_reaches_every_room_at_once_and_only_the_projects_file() {
    let mut desk = plain();
    assert_eq!(unsaved(&desk), [""; 0]);
    edit_room(&mut desk, 1);
    desk.click("Map settings");
    desk.set("Name", "Sunrise");
    desk.ctrl(Key::S);
    desk.ctrl(Key::M);
    desk.click("turret");
    assert_eq!(desk.open().title(), "west.ron");
    desk.set("Score", "77");
    let score_in_east = |desk: &Desk| desk.tab().live.level.in_room(1).map().enemy_types[0].score;
    assert_eq!((score_in_east(&desk), unsaved(&desk)), (77, vec!["project.ron".to_owned()]));

    // The other room's history has no old copy to bring back.
    edit_room(&mut desk, 1);
    desk.ctrl(Key::Z);
    assert_eq!((&*desk.map().name, score_in_east(&desk)), ("", 77));
    desk.ctrl(Key::Y);
    edit_room(&mut desk, 0);
    desk.ctrl(Key::Z);
    assert_eq!((score_in_east(&desk), unsaved(&desk).len()), (10, 0));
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
fn renaming_and_deleting_a_shared_thing_leaves_no_room_with_an_unknown_name() {
    let mut desk = plain();
    desk.click("turret");
    desk.set("Name", "cannon");
    assert_eq!(map(&desk, "east.ron").entities[0].enemy().unwrap().kind, "cannon");
    desk.click("Delete");
    let east = map(&desk, "east.ron");
    assert_eq!(
        (project(&desk).enemy_types.len(), &*east.enemy_types[0].name, east.enemy_types[0].shared),
        (1, "cannon", false)
    );
    desk.ctrl(Key::Z);
    desk.ctrl(Key::Z);
    assert!(map(&desk, "east.ron").enemy_types.iter().all(|kind| kind.shared));
    assert_eq!(map(&desk, "east.ron").entities[0].enemy().unwrap().kind, "turret");

    act(&mut desk, Action::Show(Target::Shared((NameKind::Style, "ember".to_owned()))));
    desk.set("Name", "spark");
    assert_eq!(
        (&*project(&desk).styles[0].name, &*desk.pattern().emitters[0].bullet.style),
        ("spark", "spark")
    );
    assert!(desk.tab().live.level.name_problems().is_empty());
}

#[test]
fn moving_to_the_project_takes_what_is_needed_along_and_replaces_only_equal_copies() {
    let own = |score: u32| {
        format!(
            r#"enemy_types: [(name: "boss", score: {score}, phases: [(pattern: "a.b")], parts: [(kind: "spare")]), (name: "spare", radius: 2), (name: "bat")],
            patterns: [(key: "a.b", pattern: ())]"#
        )
    };
    let mut desk = two_rooms(&room("", &own(1)), &room("", &own(2)));
    edit_room(&mut desk, 0);
    desk.click_each(&["Type: boss", "Move to the project", "Type: bat", "Move to the project"]);
    let names: Vec<&str> = project(&desk).enemy_types.iter().map(|kind| &*kind.name).collect();
    assert_eq!(names, ["turret", "spare", "boss", "spare 2", "bat"]);
    assert_eq!(
        (&*project(&desk).enemy_types[2].parts[0].kind, &*project(&desk).patterns[0].key),
        ("spare 2", "a b")
    );
    let east = &map(&desk, "east.ron").enemy_types;
    assert_eq!((east[0].shared, east[0].score, east[2].shared), (false, 2, true));
    desk.ctrl(Key::S);
    assert!(
        Level::load(desk.path("project.ron")).is_ok() && !desk.read("east.ron").contains("bat")
    );
}

#[test]
fn a_projects_styles_do_not_make_copies_of_an_example_pile_up() {
    let mut desk = plain();
    edit_room(&mut desk, 0);
    act(&mut desk, Command::AddBoss);
    act(&mut desk, Command::AddBoss);
    for example in ["waltz", "tide"] {
        desk.click("Phase 1 Pattern");
        desk.enter(example);
    }
    let keys: Vec<&str> = desk.map().patterns.iter().map(|kept| kept.key.as_str()).collect();
    assert_eq!(keys, ["spiral", "tide"]);
}

#[test]
fn rooms_past_the_limit_of_a_project_are_problems_and_are_not_opened() {
    let mut desk = Desk::new();
    // Each of a room's patterns gets all of the styles, which makes 2,001,000 copies.
    let list = |count: usize, key: &str| {
        (0..count).map(|index| format!("({key}: \"n{index}\"),")).collect::<String>()
    };
    desk.write("west.ron", "Map()");
    desk.write("east.ron", &format!("Map(patterns: [{}])", list(2001, "key")));
    let rooms =
        r#"(name: "West", file: "west.ron"), (name: "East", file: "east.ron", position: (999, 0))"#;
    desk.open_as(
        "project.ron",
        &format!("Project(styles: [{}], rooms: [{rooms}])", list(1000, "name")),
    );
    let store = &desk.workspace().store;
    assert!(store.find_file(&desk.path("west.ron")).is_some());
    assert!(store.find_file(&desk.path("east.ron")).is_none());
    let atlas = desk.tab().live.level.atlas().unwrap();
    assert!(atlas.rooms[1].error.as_ref().unwrap().cause().contains("2,000,000 entries"));
}

#[test]
fn find_uses_lists_every_room_and_a_click_goes_there() {
    let mut desk = plain();
    desk.click_each(&["turret", "Find uses…"]);
    assert!(desk.shows("2 places"));
    desk.click("east.ron:  turret 1");
    assert_eq!(
        (&*desk.open().title(), desk.tab().selection.primary()),
        ("east.ron", Item::Entity(0))
    );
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

#[test]
fn moving_any_file_of_a_project_keeps_its_links() {
    let mut desk = plain();
    fs::create_dir(desk.path("deep")).unwrap();
    for (from, to) in [
        ("east.ron", "deep/dawn.ron"),
        ("shot.ron", "deep/shot.ron"),
        ("project.ron", "deep/game.ron"),
    ] {
        let id = id_of(&desk, from);
        act(&mut desk, Action::ShowTab(id));
        act(&mut desk, Command::MoveFile);
        desk.choose_path(&desk.path(to));
        assert!(!desk.path(from).exists() && unsaved(&desk).is_empty(), "{from}");
    }
    for file in ["deep/game.ron", "west.ron", "deep/dawn.ron", "deep/shot.ron"] {
        Level::load(desk.path(file)).unwrap();
    }
    assert_eq!(desk.workspace().store.family_of(desk.tab().id).len(), 4);
}

#[test]
fn a_failed_save_all_writes_what_it_can_and_names_the_rest() {
    let mut desk = plain();
    desk.click("turret");
    desk.set("Name", "cannon");
    let east = desk.read("east.ron");
    let mut permissions = fs::metadata(desk.path("east.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("east.ron"), permissions).unwrap();
    act(&mut desk, Command::SaveAll);
    assert!(desk.shows("These were not saved") && desk.shows("east.ron: "));
    assert_eq!((unsaved(&desk), desk.read("east.ron")), (vec!["east.ron".to_owned()], east));
    assert!(
        desk.read("west.ron").contains("cannon") && desk.read("project.ron").contains("cannon")
    );
}

#[test]
fn a_missing_room_or_project_is_a_problem_that_loses_nothing_and_mends_itself() {
    let mut desk = Desk::new();
    desk.write("shot.ron", SHOT);
    desk.open_as("west.ron", &room("", r#"tilesets: [(name: "cave", shared: true)]"#));
    desk.click("Problems (2)");
    assert!(desk.shows("The project cannot be read"));
    desk.click("Map settings");
    desk.set("Name", "Dusk");
    desk.ctrl(Key::S);
    assert!(
        ["project.ron", "turret", r#"(name: "cave", shared: true)"#]
            .iter()
            .all(|kept| desk.read("west.ron").contains(kept))
    );

    desk.write(
        "project.ron",
        &PROJECT.replace("styles:", r#"tilesets: [(name: "cave")], styles:"#),
    );
    desk.scan_disk();
    assert!(desk.has("Problems (1)") && desk.shows("east.ron") && desk.map().player.shared);
    desk.write("east.ron", &room("", ""));
    desk.scan_disk();
    assert!(desk.has("Problems") && unsaved(&desk).is_empty());
}

#[test]
fn the_last_tab_of_a_project_asks_about_all_of_its_files() {
    let mut desk = plain();
    desk.click("turret");
    desk.set("Name", "cannon");
    desk.ctrl(Key::W);
    assert!(!desk.editor().has_dialog(), "the project's own tab still has it");
    desk.ctrl(Key::W);
    assert!(desk.shows("Save the project?") && desk.shows("east.ron"));
    desk.click("Save");
    assert!(desk.read("east.ron").contains("cannon"));
    assert!(desk.workspace().store.documents().all(|open| open.path().is_none()));
}

#[test]
fn recovery_brings_back_a_shared_edit_and_a_room_that_never_had_a_file() {
    let mut desk = plain();
    let root = desk.path("recovery");
    let start = |files: &[PathBuf]| {
        let mut workspace =
            Workspace::new(Settings::default(), crate::editor::support::job::Waker::new(|| {}));
        recover::start_up(&mut workspace, files, Some(&root));
        workspace.finish_tasks();
        workspace
    };
    let crashing = start(&[desk.path("project.ron")]);
    *desk.workspace_mut() = crashing;
    desk.settle();
    desk.click_each(&["New room", "turret"]);
    desk.set("Score", "77");
    let before = project(&desk).clone();
    *desk.workspace_mut() =
        Workspace::new(Settings::default(), crate::editor::support::job::Waker::new(|| {}));
    *desk.workspace_mut() = start(&[]);
    desk.settle();
    desk.key(Key::Enter);
    assert_eq!(
        (project(&desk), unsaved(&desk)),
        (&before, vec!["project.ron".to_owned(), "room_3.ron".to_owned()])
    );
    assert_eq!(map(&desk, "room_3.ron").enemy_types[0].score, 77);
    assert_eq!(map(&desk, "east.ron").enemy_types[0].score, 77);
}

#[test]
fn the_example_project_is_copied_whole_and_plays_as_its_files_do() {
    let mut desk = Desk::new();
    desk.ctrl(Key::N);
    desk.click("Example platformer");
    desk.choose_path(&desk.path("caves.ron"));
    assert!(desk.has("Problems") && unsaved(&desk).is_empty());
    assert_eq!(
        desk.path("").read_dir().unwrap().count(),
        Path::new("maps/caverns").read_dir().unwrap().count()
    );
    let hashes = |file: &Path| -> Vec<u64> {
        let played =
            Level::load(file).unwrap().rooms().map(|room| World::new(&room)).collect::<Vec<_>>();
        let step = |mut world: World| {
            for _ in 0..200 {
                world.step(Input::default());
            }
            world.state_hash()
        };
        played.into_iter().map(step).collect()
    };
    assert_eq!(hashes(&desk.path("caves.ron")), hashes(Path::new("maps/caverns/project.ron")));
}

#[test]
fn after_any_edits_each_room_is_what_its_file_and_the_project_would_give() {
    let own = r#"enemy_types: [(name: "bat", phases: [(pattern: "p")]), (name: "spare", radius: 3)], flags: [(name: "key")],
        tilesets: [(name: "a"), (name: "b")], terrains: [(name: "rock", diagram: {"H": "1:2,3"})],
        patterns: [(key: "p", pattern: (styles: [(name: "red")], emitters: [(bullet: (style: "red"))]))]"#;
    for seed in 0..4 {
        let mut desk = two_rooms(
            &room("", own),
            &room("", &own.replace(r#"(name: "a"), "#, r#"(name: "c"), "#)),
        );
        let mut random = RandomStream::new(seed);
        let mut pick = |count: usize| (random.draw() * count as f32) as usize;
        for step in 0..150 {
            desk.editor_mut().act(Action::Show(Target::Room(pick(2), Vec::new())));
            let index = pick(3);
            let items = [
                Item::EnemyType(index),
                Item::Flag(index),
                Item::Tileset(index),
                Item::Terrain(0),
                Item::Pattern(Some(0)),
                Item::Style(Some(0), index),
                Item::Player,
            ];
            let mut context = desk.workspace_mut().parts().context;
            context.editing.select(items[pick(items.len())]);
            let item = context.editing.selected();
            let commands = [
                Command::MoveToProject,
                Command::MoveToProject,
                Command::Delete,
                Command::Duplicate,
                Command::Undo,
                Command::Undo,
                Command::Redo,
            ];
            match commands.get(pick(commands.len() + 3)) {
                Some(&command) => desk.editor_mut().act(command.into()),
                None if pick(2) == 0
                    && let Some(path) = item.name_path(context.editing.document()) =>
                {
                    context.editing.rename(path, &format!("n{}", pick(4)), &context.live.level);
                }
                None => {
                    let radius = crate::schema::Leaf::Number(step as f32);
                    context.editing.edit("Radius", |draft| {
                        lists::set_field(draft, item, &[PathStep::Key("radius")], radius);
                    });
                }
            }
            desk.workspace_mut().parts().context.editing.commit();
            desk.workspace_mut().refresh();
            open(&desk, "project.ron").validate().unwrap();
            for file in ["west.ron", "east.ron", "shot.ron"] {
                let mut reread = open(&desk, file).clone();
                strip(&mut reread);
                reread.fill(project(&desk));
                assert_eq!(
                    in_order(&reread),
                    in_order(open(&desk, file)),
                    "{file} with seed {seed} after step {step}"
                );
            }
        }
    }
}

/// The text of a document whose named things are sorted, where their order means nothing.
fn in_order(document: &Document) -> String {
    let mut document = document.clone();
    if let Some(map) = document.map_mut() {
        map.enemy_types.sort_by_key(|kind| kind.name.clone());
        map.flags.sort_by_key(|flag| flag.name.clone());
        map.patterns.sort_by_key(|embedded| embedded.key.clone());
    }
    for slot in [None, Some(0), Some(1), Some(2), Some(3)] {
        if let Some(pattern) = document.pattern_mut(slot) {
            pattern.styles.sort_by_key(|style| style.name.clone());
        }
    }
    to_ron(&document)
}
