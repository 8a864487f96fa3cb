//! Projects on the command line: checking, exporting, and Reach across rooms.

use std::path::Path;

use curtainfire::{Level, Replay};
use serde_json::{Value, json};

use crate::cli::{command, folder_with, outcome, stdout, summary};
use crate::support::*;

const CAVERNS: &str = "maps/caverns/project.ron";

fn analysis(file: &Path, flags: &str) -> Value {
    let (_, printed, _) = outcome(command(&format!("analyze --json {flags}")).arg(file));
    serde_json::from_str(&printed).unwrap()
}

#[test]
fn the_way_through_caverns_finishes_the_world_from_the_export_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [export, replay] = ["caverns.ron", "way.replay"].map(|name| folder.path().join(name));
    stdout(command("check").arg(CAVERNS));
    let found: Value = serde_json::from_str(&stdout(
        command("analyze --json --frames 36000 --save-replay").arg(&replay).arg(CAVERNS),
    ))
    .unwrap();
    for empty in ["unreached_rooms", "unreached", "pits"] {
        assert_eq!(found[empty], json!([]), "{empty}");
    }
    stdout(command("export").arg(CAVERNS).arg("-o").arg(&export));
    let level = Level::from_bytes(&std::fs::read(&export).unwrap()).unwrap();
    let replay = Replay::load(&replay).unwrap();
    let mut world = replay.start(&level);
    play_inputs(&mut world, replay.inputs());
    assert_eq!((world.is_finished(), world.level().room_name()), (true, Some("Summit")));
    assert_eq!(
        (world.flag("brass key"), world.flag("warden beaten")),
        (Some(true), Some(false)),
        "the boss is off the route"
    );

    let mut from_files = replay.start(&Level::load(CAVERNS).unwrap());
    play_inputs(&mut from_files, replay.inputs());
    assert_eq!(from_files.state_hash(), world.state_hash());
}

#[test]
fn a_room_and_a_pattern_take_into_their_exports_what_they_use_of_the_project() {
    let folder = tempfile::tempdir().unwrap();
    let export = folder.path().join("export.ron");
    for (name, used, unused) in
        [("gallery", "mortar", "warden\""), ("warden_rings", "shard", "ember")]
    {
        let file = Path::new(CAVERNS).with_file_name(format!("{name}.ron"));
        stdout(command("export").arg(&file).arg("-o").arg(&export));
        let text = std::fs::read_to_string(&export).unwrap();
        assert!(
            text.contains(used) && !text.contains(unused) && !text.contains("project"),
            "{name}"
        );
        assert_eq!(
            summary(&export, "--frames 400")["hash"],
            summary(&file, "--frames 400")["hash"]
        );
    }
    assert_eq!(summary(Path::new(CAVERNS), "--frames 1 --room Vault")["room"], "Vault");
    let (status, _, said) = outcome(command("sim --frames 1 --room Valt").arg(CAVERNS));
    assert!(status == 2 && said.contains("did you mean \"Vault\""), "{said}");
}

#[test]
fn check_names_the_file_and_the_line_of_each_fault_of_a_project() {
    let folder = folder_with(&[
        (
            "project.ron",
            "Project(rooms: [\n(name: \"a\", file: \"a.ron\"),\n(name: \"b\", file: \"b.ron\", position: (16, 0)),\n(name: \"c\", file: \"gone.ron\"),\n])",
        ),
        (
            "a.ron",
            "Map(project: \"project.ron\", entities: [\nRegion(kind: Exit, to: (room: \"attic\")),\nRegion(kind: Exit, to: (room: \"b\", marker: \"door\"))])",
        ),
        ("b.ron", "Map(project: \"project.ron\",\n\n\nentities: [Enemy(kind: \"ghost\")])"),
        ("orphan.ron", "Map(\nproject: \"lost.ron\")"),
    ]);
    let (status, _, said) =
        outcome(command("check project.ron orphan.ron").current_dir(folder.path()));
    assert_eq!(status, 1);
    for (place, cause) in [
        ("project.ron:3", "the rooms \"a\" and \"b\" overlap"),
        ("project.ron:4", "gone.ron"),
        ("a.ron:2", "this exit leads nowhere: there is no room \"attic\""),
        ("a.ron:3", "there is no marker \"door\""),
        ("b.ron:4", "there is no enemy type \"ghost\""),
        ("orphan.ron:2", "lost.ron"),
    ] {
        assert!(
            said.lines().any(|line| line.contains(place) && line.contains(cause)),
            "{place} in {said}"
        );
    }
}

#[test]
fn no_command_writes_over_a_room_or_the_project() {
    let folder = folder_with(&[
        ("project.ron", r#"Project(rooms: [(name: "a", file: "a.ron")])"#),
        ("a.ron", r#"Map(project: "project.ron")"#),
    ]);
    for arguments in [
        "export project.ron -o a.ron",
        "export a.ron -o project.ron",
        "export project.ron -o project.ron",
    ] {
        assert_ne!(outcome(command(arguments).current_dir(folder.path())).0, 0, "{arguments}");
    }
    assert_eq!(
        std::fs::read_to_string(folder.path().join("a.ron")).unwrap(),
        r#"Map(project: "project.ron")"#
    );
}

/// Analyses one room whose hero starts at the left on a floor in row 9, with the exit at the far right.
fn reach_of(hero: &str, drawing: &str, entities: &str) -> Value {
    let text = format!(
        r#"Map(player: (position: (24, 136.5), pickup_radius: 6, on_hit: Respawn, mover: Platformer({hero})), flags: [(name: "key")],
            entities: [Region(position: (312, 128), size: (16, 32), kind: Exit), {entities}], {})"#,
        cells(drawing)
    );
    let folder = folder_with(&[("map.ron", text)]);
    analysis(&folder.path().join("map.ron"), "")
}

fn reaches_exit(findings: &Value) -> bool {
    findings["exit_frames"].is_u64()
}

fn over(floor: &str) -> String {
    format!("{}{floor}", ".................... ".repeat(9))
}

#[test]
fn reach_crosses_a_gap_only_with_a_move_or_a_platform_that_spans_it() {
    // A plain jump clears under 7 cells, with its grace and the hero's width.
    let gap = over("#####~~~~~~~~~######");
    assert!(!reaches_exit(&reach_of("", &gap, "")));
    for hero in ["dash: ()", "air_jumps: 1"] {
        assert_eq!(reach_of(hero, &gap, "")["exit_survived"], true, "{hero}");
    }
    let lake = over("##~~~~~~~~~~~~~~~~##");
    let ferry = |reach_px: u32| {
        format!("Block(position: (56, 140), size: (32, 8), path: [({reach_px}, 0)])")
    };
    assert_eq!(reach_of("", &lake, &ferry(200))["exit_survived"], true);
    assert!(!reaches_exit(&reach_of("", &lake, &ferry(40))));
}

#[test]
fn reach_climbs_a_wall_only_with_a_wall_jump() {
    let wall = format!(
        "{}{}{}",
        ".................... ".repeat(4),
        "..........#......... ".repeat(5),
        "#".repeat(20)
    );
    assert!(!reaches_exit(&reach_of("", &wall, "")));
    assert_eq!(reach_of("wall_jump: ()", &wall, "")["exit_survived"], true);
}

#[test]
fn reach_fetches_the_key_before_the_door_and_names_one_that_is_behind_it() {
    let floor = over("####################");
    let with_key_at = |x: u32| {
        format!(
            r#"Block(position: (160, 72), size: (16, 144), opens_with: "key"), Pickup(name: "brass", position: ({x}, 100), sets: "key")"#
        )
    };
    assert_eq!(reach_of("", &floor, &with_key_at(8))["exit_survived"], true);
    let locked_in = reach_of("", &floor, &with_key_at(240));
    assert!(!reaches_exit(&locked_in));
    assert!(locked_in["unreached"].as_array().unwrap().iter().any(|goal| goal["name"] == "brass"));
}

#[test]
fn reach_names_a_room_that_nothing_leads_to_and_one_that_nothing_leads_out_of() {
    let room = |name: &str, position: &str, drawing: &str, entities: &str| {
        format!(
            r#"(name: "{name}", position: {position}, map: (player: (position: (8, 40.5)), entities: [{entities}], {})),"#,
            cells(drawing)
        )
    };
    let exit = "Region(position: (150, 32), size: (16, 32), kind: Exit)";
    let rooms = [
        room("hall", "(0, 0)", ".......... .......... .......... ####..####", exit),
        room("cellar", "(0, 64)", &format!("{}##########", "#........# ".repeat(9)), ""),
        room("attic", "(900, 0)", ".......... ##########", ""),
    ];
    let folder = folder_with(&[(
        "project.ron",
        format!("Project(player: (mover: Platformer()), rooms: [{}])", rooms.concat()),
    )]);
    let found = analysis(&folder.path().join("project.ron"), "");
    assert!(reaches_exit(&found));
    assert_eq!(
        (&found["unreached_rooms"], &found["pit_rooms"]),
        (&json!(["attic"]), &json!(["cellar"]))
    );
}

#[test]
fn import_world_writes_a_project_that_check_accepts() {
    let level = |name: &str| format!(r#"{{"identifier": "{name}", "pxWid": 32, "pxHei": 32}}"#);
    let world = format!(
        r#"{{"defs": {{}}, "worldLayout": "LinearVertical", "levels": [{}, {}]}}"#,
        level("Roof"),
        level("../Cellar")
    );
    let folder = folder_with(&[("house.ldtk", world)]);
    let project = folder.path().join("game/project.ron");
    stdout(command("import --world").arg(folder.path().join("house.ldtk")).arg("-o").arg(&project));
    stdout(command("check").arg(&project));
    assert!(project.with_file_name("cellar.ron").exists());
    assert_eq!(summary(&project, "--frames 1")["room"], "Roof");
}
