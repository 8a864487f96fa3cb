//! Patterns whose answers are known.

use std::path::Path;

use curtainfire::{Event, Level, Replay};
use serde_json::{Value, json};

use crate::cli::{command, examples, outcome};
use crate::support::{cells, play_inputs};

/// Runs `analyze`, and returns its exit status and findings. A way that is found must replay
/// without a hit.
fn analyze_file(file: &Path, frames: u32, flags: &str) -> (i32, Value) {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let (status, stdout, stderr) = outcome(
            command(&format!("{arguments} --json --frames {frames}"))
                .arg(std::path::absolute(file).unwrap())
                .current_dir(folder.path()),
        );
        (status, serde_json::from_str::<Value>(&stdout).expect(&stderr))
    };
    let (status, findings) = run(&format!("analyze --save-replay a.replay {flags}"));
    let is_found = findings["survivable"] == "yes" || findings["exit"] == "reachable";
    assert_eq!(folder.path().join("a.replay").exists(), is_found);
    if findings["survivable"] == "yes" {
        assert_eq!(run("sim --replay a.replay").1["hits"], 0);
    }
    (status, findings)
}

fn analyze_text(text: &str, frames: u32, flags: &str) -> (i32, Value) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    analyze_file(file.path(), frames, flags)
}

/// Analyses emitters that are at (240, 100), against a ship at (40, 560).
fn analyze(emitters: &str, frames: u32) -> (i32, Value) {
    let text =
        format!("Pattern(stage: (enemy: (240, 100), player: (40, 560)), emitters: [{emitters}])");
    analyze_text(&text, frames, "--runs 8")
}

/// Writes emitters for a row of bullets of radius 8 that fall at 3 px a frame. There is one every
/// 10 px, wherever `has_bullet_at` says so.
fn wall(has_bullet_at: impl Fn(i32) -> bool) -> String {
    let bullet = |x: i32| {
        format!(
            "(timing: (volleys: 1), muzzle: ({}, 0), aim: Fixed(90), speed: 3, bullet: (radius: 8)),",
            x - 240
        )
    };
    (0..=480).step_by(10).filter(|&x| has_bullet_at(x)).map(bullet).collect()
}

#[test]
fn a_closed_wall_is_not_found_and_stops_every_attempt_at_the_bottom() {
    let (status, findings) = analyze(&wall(|_| true), 240);
    assert_eq!((status, findings["survivable"].as_str()), (1, Some("not found")));
    // It touches a ship at the bottom, y = 634, after about (634 - 100 - 11) / 3 frames.
    assert!((172..=176).contains(&findings["stuck_at_frame"].as_u64().unwrap()), "{findings}");
    let safe_spots = findings["safe_spots"].as_array().unwrap();
    assert_eq!(safe_spots.iter().filter(|spot| spot[1].as_f64() > Some(112.0)).count(), 0);
}

#[test]
fn one_gap_across_the_field_is_found() {
    let (status, findings) = analyze(&wall(|x| !(430..=450).contains(&x)), 240);
    assert_eq!((status, findings["survivable"].as_str()), (0, Some("yes")));
    // The gap is 40 px between centres, less two bullets' and the ship's radii.
    assert!((0.0..=9.1).contains(&findings["clearance"].as_f64().unwrap()), "{findings}");
}

#[test]
fn an_aimed_stream_has_no_safe_spot_and_a_fixed_fan_has_them() {
    let (status, aimed) = analyze("(timing: (every: 10), aim: Player, speed: 4)", 400);
    assert_eq!((status, aimed["safe_spots"].as_array().unwrap().len()), (0, 0));
    let (_, fan) =
        analyze("(timing: (every: 10), aim: Fixed(90), layouts: [Fan(count: 3)], speed: 4)", 400);
    assert!(fan["safe_spots"].as_array().unwrap().contains(&json!([8.0, 8.0])));
}

#[test]
fn a_bullet_is_unfair_if_it_arrives_within_a_quarter_of_a_second() {
    // From 100 px above the ship, and 5 px of that are radii: 15 frames take a speed of 6.33.
    let gun = |speed: f32| {
        format!(
            "(timing: (start: 9, volleys: 1), muzzle: (-200, 360), aim: Fixed(90), speed: {speed}, bullet: (radius: 2))"
        )
    };
    assert_eq!(
        [6.2, 6.5].map(|speed| analyze(&gun(speed), 60).1["unfair_frames"].to_string()),
        ["[]", "[9]"]
    );
}

/// One finding of each pilot, from the novice to the expert.
fn of_pilots(findings: &Value, key: &str) -> Vec<Value> {
    findings["difficulty"]["pilots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pilot| pilot[key].clone())
        .collect()
}

#[test]
fn a_pilot_dodges_only_what_takes_longer_than_its_reaction() {
    // The delays are 24, 18 and 12 frames. From 460 px, these arrive after 9, 23 and 115.
    let survival = |speed: u32| {
        let gun = format!(
            "(timing: (start: 60, volleys: 1), muzzle: (-200, 0), aim: Player, speed: {speed})"
        );
        of_pilots(&analyze(&gun, 200).1, "survival")
    };
    assert_eq!([survival(50), survival(4)], [[0.0; 3], [1.0; 3]]);
    assert_eq!([&survival(20)[0], &survival(20)[2]], [0.0, 1.0]);
}

#[test]
fn a_pilot_does_not_see_beyond_the_screen() {
    // It flies for 60 frames, and is on the screen for the last 2.
    let gun = "(timing: (volleys: 1), muzzle: (-1400, 460), aim: Player, speed: 20, bullet: (returns: true))";
    assert_eq!(of_pilots(&analyze(gun, 100).1, "survival"), [0.0; 3]);
}

#[test]
fn pressure_and_survival_follow_a_wall_that_closes_at_high_ranks() {
    let wall = wall(|_| true).replace("volleys: 1", "volleys: 1, condition: \"rank > 0.4\"");
    let findings = analyze(&wall, 300).1;
    assert_eq!(of_pilots(&findings, "survival_by_rank"), vec![json!([1.0, 1.0, 0.0, 0.0, 0.0]); 3]);
    // The wall reaches the ship's start after 150 frames, and has left the field after 200.
    let pressure: Vec<f64> =
        serde_json::from_value(findings["difficulty"]["pressure"].clone()).unwrap();
    assert_eq!((pressure.len(), pressure[2], pressure[18]), (20, 0.0, 0.0));
    assert!(pressure[10] > 0.5, "{pressure:?}");
    assert_eq!(analyze(&wall, 300).1, findings);
}

/// Writes a stage whose ship has a gun and two lives. `boss` has the phases of an enemy that holds the scroll,
/// and that enters after a harmless wave.
fn stage(boss: &str) -> String {
    // A blast covers the whole screen for a frame, so each is one hit for every pilot.
    let blast = |name: &str, timing: &str| {
        format!("(name: {name:?}, timing: ({timing}), bullet: (radius: 900, lifetime: 1))")
    };
    format!(
        r#"Map(camera: Scrolling(speed: 8), cells: {:?},
        player: (position: (60, 1200), weapon: "gun", invulnerable_frames: 10, rules: (lives: 2)),
        enemy_types: [(name: "moth"), (name: "queen", holds_scroll: true, radius: 20, phases: [{boss}])],
        entities: [
            Enemy(kind: "moth", position: (400, 700), entry: Frame(5), count: 2, path: [(200, 0)]),
            Enemy(kind: "moth", position: (400, 700), entry: Frame(9), path: [(200, 0)]),
            Enemy(kind: "queen", position: (300, 260), entry: Frame(60)),
        ],
        patterns: [
            (key: "gun", pattern: (emitters: [(timing: (every: 4), aim: Fixed(270), speed: 16)])),
            (key: "late", pattern: (emitters: [{}])),
            (key: "twice", pattern: (emitters: [{}, {}])),
            (key: "soft", pattern: (emitters: [{}])),
        ])"#,
        vec![".".repeat(30); 80],
        blast("doom", "start: 400"),
        blast("first", "start: 20, volleys: 2, every: 20"),
        blast("last", "start: 150, volleys: 1"),
        blast("mercy", r#"start: 20, volleys: 1, condition: "rank < 0.6""#),
    )
}

#[test]
fn the_search_and_the_pilots_shoot_a_boss_down_before_it_can_kill_them() {
    let text = stage(r#"(pattern: "late", hit_points: 10)"#);
    let (status, findings) = analyze_text(&text, 900, "--runs 2");
    assert_eq!((status, &findings["controls"]), (0, &json!("keys")));
    assert!(findings["finished_at_frame"].as_u64().unwrap() < 400);
    assert_eq!(of_pilots(&findings, "survival"), [1.0; 3]);
    assert_eq!(findings["difficulty"]["finished"], 1.0);
    let unarmed = text.replace(r#"weapon: "gun","#, "");
    assert_eq!(analyze_text(&unarmed, 900, "--way-only").1["stuck_at_frame"], 460);
}

#[test]
fn they_catch_the_power_that_drifts_by_and_focus_their_fire() {
    // Only the focused weapon of the second power level can hurt the boss.
    let text = stage(r#"(pattern: "late", hit_points: 10)"#)
        .replace(r#"weapon: "gun","#, "")
        .replace("speed: 8", "speed: 2")
        .replace("Frame(60)", "Frame(150)")
        .replace("(300, 260)", "(300, 440)")
        .replace("lives: 2", r#"lives: 2, weapons: [(power: 1, focused: "gun")]"#);
    let with_power =
        text.replace("entities: [", "entities: [Pickup(kind: Power, position: (150, 1000)),");
    let (status, findings) = analyze_text(&with_power, 700, "--runs 2");
    assert_eq!((status, of_pilots(&findings, "survival")), (0, vec![json!(1.0); 3]));
    assert_eq!(analyze_text(&text, 700, "--way-only").1["stuck_at_frame"], 550);
}

const THREE_PHASES: &str = r#"(name: "Calm", hit_points: 0, frames: 30),
    (name: "Storm", pattern: "twice", hit_points: 0, frames: 200),
    (pattern: "soft", hit_points: 0, frames: 50)"#;

#[test]
fn hits_are_counted_by_wave_and_phase_with_their_causes_lives_and_difficulties() {
    let findings = analyze_text(&stage(THREE_PHASES), 500, "--runs 2").1;
    let sections = findings["sections"].as_array().unwrap();
    let column = |key: &str| Value::from_iter(sections.iter().map(|section| section[key].clone()));
    assert_eq!(
        column("name"),
        json!(["3 × moth", "queen: Calm", "queen: Storm", "queen: phase 3"])
    );
    assert_eq!(column("hits"), json!([0.0, 0.0, 3.0, 1.0]));
    assert_eq!(column("lives_run_out"), json!([0.0, 0.0, 1.0, 0.0]));
    assert_eq!(column("harder_on_lower"), json!([null, null, null, ["easy", "hard"]]));
    assert_eq!(sections[3]["hits_by_difficulty"], json!([1.0, 1.0, 0.0, 0.0]));
    assert_eq!(of_pilots(&findings, "cleared"), [0.0; 3]);

    // The phase lasts from frame 90, so its first two blasts come on frames 110 and 130.
    let storm = &sections[2];
    assert_eq!(storm["frames"], json!([90, 289]));
    let causes = storm["causes"].as_array().unwrap();
    assert_eq!(
        [&causes[0]["name"], &causes[0]["pattern"], &causes[1]["name"]],
        ["first", "twice", "last"]
    );
    assert!((causes[0]["share"].as_f64().unwrap() - 2.0 / 3.0).abs() < 1e-6);
    assert_eq!([&storm["hardest"]["frame"], &storm["hardest"]["hits"]], [&json!(130), &json!(2.0)]);
    assert_eq!(findings["difficulty"]["hardest"], storm["hardest"]);
}

#[test]
fn a_bullet_counts_for_the_phase_that_fired_it() {
    // It is born far off during the first phase, and reaches the ship during the second.
    let text = stage(
        r#"(pattern: "late", hit_points: 0, frames: 5), (hit_points: 0, frames: 200)"#,
    )
    .replace(
        "timing: (start: 400), bullet: (radius: 900, lifetime: 1)",
        "timing: (volleys: 1), muzzle: (0, -1500), speed: 20, bullet: (radius: 900, returns: true)",
    );
    let findings = analyze_text(&text, 300, "--runs 1").1;
    assert_eq!([&findings["sections"][1]["hits"], &findings["sections"][2]["hits"]], [1.0, 0.0]);
}

#[test]
fn a_comparison_follows_each_phase_through_an_edit() {
    let old = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&old, stage(THREE_PHASES)).unwrap();
    // The first phase is gone, and the storm is over before its last blast.
    let new = stage(r#"(name: "Storm", pattern: "twice", hit_points: 0, frames: 100)"#);
    let flags = format!("--runs 2 --compare {}", old.path().display());
    let findings = analyze_text(&new, 500, &flags).1;
    let summary = |hits: &Value| json!([hits["hits_before"], hits["hits"], hits["change"]]);
    assert_eq!(summary(&findings["sections"][0]), json!([0.0, 0.0, "unclear"]));
    assert_eq!(summary(&findings["sections"][1]), json!([3.0, 2.0, "easier"]));
    assert_eq!(summary(&findings["difficulty"]), json!([4.0, 2.0, "easier"]));

    let overwriting = command("analyze patterns/fan.ron --compare")
        .arg(old.path())
        .arg("--save-replay")
        .arg(old.path())
        .output();
    assert_eq!(overwriting.unwrap().status.code(), Some(1));
}

#[test]
fn a_birth_is_unfair_where_the_pilots_are_and_not_where_they_have_left() {
    // To shoot the queen, who is at x = 300, the pilots leave their start at x = 60.
    let unfair_frames = |x: i32| {
        let text = stage(r#"(pattern: "late", hit_points: 1000)"#).replace(
            "timing: (start: 400), bullet: (radius: 900, lifetime: 1)",
            &format!("timing: (start: 200, volleys: 1), muzzle: ({}, 420), speed: 5", x - 300),
        );
        analyze_text(&text, 300, "--runs 2").1["unfair_frames"].clone()
    };
    assert_eq!([unfair_frames(60), unfair_frames(300)], [json!([]), json!([260])]);
}

#[test]
fn the_example_stages_get_harder_with_each_difficulty() {
    for (file, frames) in [("maps/stage1.ron", 6000), ("maps/fortress.ron", 9000)] {
        let findings = analyze_file(Path::new(file), frames, "--runs 3").1;
        assert_eq!(findings["controls"], "keys", "{file}");
        let hits: Vec<f64> =
            serde_json::from_value(findings["difficulty"]["hits_by_difficulty"].clone()).unwrap();
        assert!(hits.is_sorted_by(|lower, higher| lower < higher), "{file}: {hits:?}");
    }
}

#[test]
fn every_example_pattern_has_a_way_through_twenty_seconds() {
    let patterns = examples().into_iter().filter(|path| path.iter().any(|part| part == "patterns"));
    assert!(patterns.clone().count() >= 30);
    for path in patterns {
        assert_eq!(analyze_file(&path, 1200, "--way-only").1["survivable"], "yes", "{path:?}");
    }
}

/// Analyses a map whose hero starts in the bottom left corner, one cell above the last row.
fn reach(drawing: &str, hero: &str, entities: &str) -> (i32, Value) {
    let start_y = drawing.split_whitespace().count() * 16 - 24;
    let map = format!(
        "Map({}, player: (position: (8, {start_y}), mover: Platformer({hero})), entities: [{entities}])",
        cells(drawing)
    );
    analyze_text(&map, 0, "")
}

#[test]
fn a_ledge_just_below_the_jump_is_reached_and_one_just_above_is_not() {
    let drawing = "........ ........ ........ ....#### ....#### ....#### ########";
    let exit = "Region(kind: Exit, position: (120, 40), size: (8, 8))";
    let outcomes =
        ["jump_height: 3.02", "jump_height: 2.98"].map(|hero| reach(drawing, hero, exit));
    assert_eq!(
        outcomes.map(|(status, findings)| (status, findings["exit"].clone())),
        [(0, json!("reachable")), (1, json!("not found"))]
    );
}

#[test]
fn a_gap_is_crossed_up_to_the_length_of_a_late_running_jump() {
    // 6 late frames, 20 up and about 19 down at 2.25 px, and a body of 12 px: 7.1 cells.
    let exit = |gap: usize| {
        let drawing =
            format!("{} ###{}###", format!("{} ", ".".repeat(gap + 6)).repeat(6), "~".repeat(gap));
        let exit = format!("Region(kind: Exit, position: ({}, 88), size: (8, 8))", (gap + 5) * 16);
        reach(&drawing, "", &exit).1["exit"].clone()
    };
    assert_eq!([exit(6), exit(8)], ["reachable", "not found"]);
}

#[test]
fn a_ladder_leads_up_and_a_sealed_marker_is_flagged() {
    let drawing =
        "....###. ....#.#. .H#####. .H...... .H...... .H...... .H...... .H...... ########";
    let markers =
        r#"Marker(name: "top", position: (56, 24)), Marker(name: "sealed", position: (88, 24))"#;
    let (status, findings) = reach(drawing, "", markers);
    assert_eq!((status, &findings["exit"], &findings["pits"]), (0, &json!("none"), &json!([])));
    assert_eq!(
        findings["unreached"],
        json!([{"kind": "Marker", "name": "sealed", "position": [88.0, 24.0]}])
    );
}

#[test]
fn a_pit_deeper_than_the_jump_has_no_way_out_unless_it_kills() {
    let pits = |depth: usize, more: &str| {
        let drawing =
            format!("{} {} ##########", ".......... ".repeat(5), "####..#### ".repeat(depth));
        let map = format!(
            "Map({}, player: (position: (8, 70), mover: Platformer()), entities: [Region(kind: Exit, position: (152, 72), size: (8, 8)), {more}])",
            cells(&drawing)
        );
        analyze_text(&map, 0, "").1["pits"].clone()
    };
    assert_eq!([pits(3, ""), pits(4, "")], [json!([]), json!([[72.0, 136.0]])]);
    assert_eq!(pits(4, "Region(kind: Kill, position: (88, 140), size: (4, 4))"), json!([]));
    let checkpoint = "Region(kind: Kill, position: (94, 140), size: (2, 2)), Region(kind: Checkpoint, position: (68, 140), size: (4, 4))";
    assert_eq!(pits(4, checkpoint).as_array().unwrap().len(), 1);
}

#[test]
fn the_route_to_the_exit_of_each_example_platformer_finishes_it() {
    let is_platformer =
        |path: &std::path::PathBuf| std::fs::read_to_string(path).unwrap().contains("kind: Exit");
    let maps: Vec<_> = examples().into_iter().filter(is_platformer).collect();
    assert!(!maps.is_empty());
    for path in maps {
        let replay = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(
            outcome(command("analyze --save-replay").arg(replay.path()).arg(&path)).0,
            0,
            "{path:?}"
        );
        let level = Level::load(&path).unwrap();
        let replay = Replay::load(replay.path()).unwrap();
        let mut world = replay.start(&level);
        // The search leaves enemies out.
        world.protect_player(replay.frames());
        play_inputs(&mut world, replay.inputs());
        assert!(matches!(world.events(), [.., Event::Finished { exit: Some(_), .. }]), "{path:?}");
    }
}

#[test]
fn a_laser_is_dodged_and_is_unfair_without_a_warning() {
    let beam = |warning: u32| {
        let gun = format!(
            "(timing: (start: 30, volleys: 1), aim: Player, speed: 0, bullet: (laser: Straight(length: 900, warning: {warning}, hold: 30)))"
        );
        analyze(&gun, 200).1
    };
    let warned = beam(45);
    let sudden = beam(5);
    assert_eq!(warned["survivable"], "yes");
    assert_eq!(warned["unfair_frames"], json!([]));
    assert_eq!(sudden["unfair_frames"], json!([30]));
    // Standing still is certain death, and every pilot sees the warning in time.
    assert!(of_pilots(&warned, "survival").iter().all(|share| share.as_f64() > Some(0.5)));
    assert_eq!(of_pilots(&sudden, "survival"), [0.0; 3]);
    // It hurts on every frame until the pilot has got out of it, and that is one hit.
    assert!(of_pilots(&sudden, "hits_per_run").iter().all(|hits| hits.as_f64() > Some(5.0)));
    assert_eq!(sudden["difficulty"]["hits_by_pilot"], json!([1.0, 1.0, 1.0]));
}

#[test]
fn a_pilot_keeps_track_of_several_lasers_and_crosses_their_warnings() {
    // Five beams 10 px apart are one wall, with the ship under its middle. The way out is across two.
    let beams = "(timing: (start: 30, volleys: 1), muzzle: (-200, 0), speed: 0, layouts: [Line(count: 5, length: 40)],
        bullet: (laser: Straight(length: 900, warning: 70)))";
    assert_eq!(of_pilots(&analyze(beams, 200).1, "survival"), [1.0; 3]);
}

#[test]
fn a_hero_who_is_slow_to_speed_up_uses_the_whole_run_up() {
    // Over 9 cells it gets to 3.7 px a frame, which clears 10.
    let drawing = format!(
        "{} {}{}###",
        format!("{} ", ".".repeat(20)).repeat(6),
        "#".repeat(9),
        "~".repeat(8)
    );
    let exit = "Region(kind: Exit, position: (310, 88), size: (8, 8))";
    assert_eq!(reach(&drawing, "run_speed: 4, acceleration: 0.05", exit).1["exit"], "reachable");
    assert_eq!(
        reach(&drawing.replace('~', "#"), "run_speed: 4, acceleration: 0.005", exit).1["exit"],
        "reachable"
    );
}
