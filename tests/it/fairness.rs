//! Patterns whose answers are known.

use serde_json::Value;

use crate::cli::{command, outcome};

/// The exit status and the findings. A way that is found must replay without a hit.
fn analyze(emitters: &str, frames: u32) -> (i32, Value) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a.ron"),
        format!("Pattern(stage: (enemy: (240, 100), player: (40, 560)), emitters: [{emitters}])"),
    )
    .unwrap();
    let run = |arguments: &str| {
        let (status, stdout, stderr) = outcome(
            command(&format!("{arguments} a.ron --json --frames {frames}"))
                .current_dir(folder.path()),
        );
        (status, serde_json::from_str::<Value>(&stdout).expect(&stderr))
    };
    let (status, findings) = run("analyze --save-replay a.replay");
    assert_eq!(folder.path().join("a.replay").exists(), status == 0);
    if status == 0 {
        assert_eq!(run("sim --replay a.replay").1["hits"], 0);
    }
    (status, findings)
}

/// Bullets of radius 8 that fall at 3 px a frame, one for each 10 px that `has`.
fn wall(has: impl Fn(i32) -> bool) -> String {
    let bullet = |x: i32| {
        format!(
            "(timing: (volleys: 1), muzzle: ({}, 0), aim: Fixed(90), speed: 3, bullet: (radius: 8)),",
            x - 240
        )
    };
    (0..=480).step_by(10).filter(|&x| has(x)).map(bullet).collect()
}

#[test]
fn a_closed_wall_is_not_found_and_stops_every_attempt_at_the_bottom() {
    let (status, findings) = analyze(&wall(|_| true), 240);
    assert_eq!((status, findings["survivable"].as_str()), (1, Some("not found")));
    // It touches a ship at the bottom, y = 634, after about (634 - 100 - 11) / 3 frames.
    assert!((172..=176).contains(&findings["stuck_at_frame"].as_u64().unwrap()), "{findings}");
    assert_eq!(
        findings["safe_spots"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|spot| spot[1].as_f64() > Some(112.0))
            .count(),
        0
    );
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
    assert!(fan["safe_spots"].as_array().unwrap().contains(&serde_json::json!([8.0, 8.0])));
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
