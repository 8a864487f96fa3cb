//! The files of a project: making, moving, saving and recovering them.

use super::*;
use crate::editor::workspace::{Workspace, recover};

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

    desk.open_as(
        "lone.ron",
        &format!(r#"Map(project: "project.ron", patterns: [{}])"#, list(2001, "key")),
    );
    assert!(desk.editor().has_dialog() && desk.shows("2,000,000 entries"));
    assert!(desk.workspace().store.find_file(&desk.path("lone.ron")).is_none());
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
