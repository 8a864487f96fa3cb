//! The program, run as build scripts run it.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

/// Prepares a run without a display. `arguments` are split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_curtainfire"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs a command, and returns its exit status, stdout and stderr.
pub fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Runs a command that must succeed without a message, and returns its stdout.
#[track_caller]
pub fn stdout(command: &mut Command) -> String {
    let (status, stdout, stderr) = outcome(command);
    assert_eq!((status, stderr.as_str()), (0, ""));
    stdout
}

pub fn summary(file: &Path, flags: &str) -> Value {
    serde_json::from_str(&stdout(command(&format!("sim --json {flags}")).arg(file))).unwrap()
}

pub fn examples() -> Vec<PathBuf> {
    let entries = ["patterns", "patterns/small", "patterns/weapons", "maps"]
        .into_iter()
        .flat_map(|folder| Path::new(folder).read_dir().unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

/// Makes a temporary folder with these files.
pub fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn outcome_in(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    outcome(command(arguments).current_dir(folder))
}

const PLAYED: &str =
    "--frames 240 --input up+fire:50,right+jump+fire:70,left+focus:40,left+up+fire:80";

#[test]
fn raiden_agrees_with_the_closed_form() {
    let trace = stdout(&mut command("sim patterns/raiden.ron --frames 300 --trace --free-flight"));
    let mut lines = trace.lines();
    assert_eq!(lines.next(), Some("frame,kind,id,x,y,vx,vy,w,h"));
    let mut traced = BTreeMap::<u32, Vec<[f64; 2]>>::new();
    for row in lines.map(|line| line.split(',').collect::<Vec<_>>()) {
        match row[1] {
            "bullet" => traced
                .entry(row[0].parse().unwrap())
                .or_default()
                .push([3, 4].map(|at| row[at].parse().unwrap())),
            "player" => assert_eq!(row[3..], ["240", "400", "0", "0", "24", "24"]),
            _ => assert_eq!(row[1..5], ["enemy", "1", "240", "120"]),
        }
    }
    for frame in 1..=300 {
        let mut expected = Vec::new();
        for born in 1..=frame {
            let moves = f64::from(frame - born + 1);
            if born % 60 == 0 {
                expected.extend([3.0, 3.5, 4.0].map(|speed| polar(speed * moves, 90.0)));
            }
            if born % 90 == 0 {
                expected.extend(
                    [60.0, 75.0, 90.0, 105.0, 120.0].map(|angle| polar(2.5 * moves, angle)),
                );
            }
            if born % 120 == 0 && moves <= 240.0 {
                // The chord of a regular polygon with sides of 2 px that turn by 3 degrees.
                let chord = polar(2.0, 1.5 * moves)[1] / polar(1.0, 1.5)[1];
                expected.extend(
                    (0..8).map(|index| polar(chord, 45.0 * f64::from(index) + 1.5 * (moves - 1.0))),
                );
            }
        }
        let actual = traced.remove(&frame).unwrap_or_default();
        assert_eq!(actual.len(), expected.len(), "frame {frame}");
        for (actual, offset) in actual.into_iter().zip(expected) {
            assert_near(actual, sum([240.0, 120.0], offset), 0.05);
        }
    }
}

#[test]
fn an_export_alone_in_an_empty_folder_has_the_hash_of_its_source() {
    for source in examples() {
        let first_folder = tempfile::tempdir().unwrap();
        let second_folder = tempfile::tempdir().unwrap();
        let made = first_folder.path().join("out.ron");
        let moved = second_folder.path().join("alone.ron");
        stdout(command("export -o").arg(&made).arg(&source));
        std::fs::rename(made, &moved).unwrap();
        assert_eq!(
            summary(&moved, PLAYED)["hash"],
            summary(&source, PLAYED)["hash"],
            "{}",
            source.display()
        );

        let text = std::fs::read_to_string(&moved).unwrap();
        assert!(ron::from_str::<ron::Value>(&text).is_ok(), "plain ron reads it");
        assert!(!text.contains(".ron\""), "it links to no file");
        level(&text);
    }
}

#[test]
fn every_broad_phase_gives_the_same_contacts_and_hash() {
    // These bodies meet several times in one instant, at points that differ only by rounding.
    let wedged = tempfile::NamedTempFile::new().unwrap();
    let map = format!(
        "Map(player: (position: (8, 8)), {}, entities: [Body(position: (136, 109), velocity: (1, 3)),
         Body(position: (135, 48), velocity: (4, -4)), Body(position: (121, 106), velocity: (1, 2))])",
        crate::support::cells(
            "############ #....##.#.## #.########.# #..........# #..#....#### #...#......# #..........# ############"
        )
    );
    std::fs::write(&wedged, map).unwrap();
    let mut files = examples();
    files.push(wedged.path().to_owned());
    for (file, mode) in files.iter().flat_map(|file| ["swept", "discrete"].map(|mode| (file, mode)))
    {
        let [brute, others @ ..] = ["brute", "quadtree", "grid", "auto"].map(|method| {
            let flags = format!("{PLAYED} --tunnelling {mode} --broad-phase {method}");
            (
                stdout(command(&format!("sim --contacts {flags}")).arg(file)),
                summary(file, &flags)["hash"].clone(),
            )
        });
        assert!(others.iter().all(|other| *other == brute), "{}", file.display());
    }
}

#[test]
fn the_quadtree_needs_under_2000_pair_tests_a_frame_on_the_swarm() {
    let tests = |method: &str| {
        let flags = format!("--frames 300 --broad-phase {method}");
        summary(Path::new("maps/swarm.ron"), &flags)["pair_tests"].as_u64().unwrap()
    };
    assert!(tests("quadtree") < 2000 * 300);
    assert!(tests("brute") > 500 * 499 / 2 * 300);
}

#[test]
fn contacts_name_both_sides_with_point_normal_and_depth() {
    let contacts = stdout(&mut command("sim patterns/raiden.ron --frames 126 --contacts"));
    assert_eq!(contacts, "frame,a,b,x,y,nx,ny,depth\n126,0,4,240,388,0,-1,4\n");
    let edge = stdout(&mut command(
        "sim patterns/raiden.ron --frames 1 --contacts --player 7,50 --input left:1",
    ));
    assert_eq!(edge.lines().nth(1), Some("1,edge,0,0,50,1,0,3"));
}

#[test]
fn flags_move_the_actors_and_thin_the_trace() {
    let trace = stdout(&mut command(
        "sim patterns/raiden.ron --frames 59 --trace --every 50 --origin -5,6 --player 100,600 --mover platformer",
    ));
    assert_eq!(
        trace.lines().skip(1).collect::<Vec<_>>(),
        ["50,player,0,100,632.5,0,0,12,15", "50,enemy,1,-5,6,0,0,28,28"]
    );
}

#[test]
fn the_summary_counts_bullets() {
    let summary = summary(Path::new("patterns/raiden.ron"), "--frames 100 --free-flight");
    let counts = ["frames", "bullets", "peak_bullets", "bullet_frames", "dropped", "hits"]
        .map(|key| summary[key].as_u64().unwrap());
    assert_eq!(counts, [100, 8, 8, 3 * 41 + 5 * 11, 0, 0]);
}

#[test]
fn check_names_every_bad_file_with_its_place_and_cause() {
    let files = [
        ("good.ron", "Pattern()"),
        ("typo.ron", "Pattern(\n    emiters: [],\n)"),
        ("lost.ron", "Map(enemy_types: [(phases: [\n         (pattern: \"gone.ron\"),\n])])"),
        ("uses.ron", "Map(player: (weapon: \".\\\\typo.ron\"))"),
    ];
    let folder = folder_with(&files);
    let (status, stdout, stderr) = outcome(
        command("check typo.ron absent.ron lost.ron uses.ron good.ron").current_dir(&folder),
    );
    assert_eq!((status, stdout.as_str()), (1, "good.ron: ok\n"));
    let errors: Vec<_> = stderr.lines().filter(|line| line.starts_with("error")).collect();
    assert_eq!(errors[0], "error: typo.ron:2:5: unknown field `emiters`: did you mean `emitters`?");
    assert_eq!(errors[1], "error: absent.ron: cannot read it: there is no such file or folder");
    assert!(
        errors[2].starts_with("error: lost.ron:2:20: the pattern ")
            && errors[2].contains("gone.ron")
    );
    assert!(errors[3].contains("typo.ron:2:5: unknown field"));
}

const SCROLL_TYPO: &str = r#"Map(camera: Scrolling(size: (32, 32), speed: "1 + rnak"),
    player: (position: (16, 56)), cells: ["..", "..", "..", ".."])"#;
const OVERRIDE_TYPO: &str = r#"Map(
    enemy_types: [(name: "wasp", phases: [(pattern: "p")])],
    entities: [Enemy(kind: "wasp", parameters: [(name: "twsit", value: 3)])],
    patterns: [(key: "p", pattern: (parameters: [(name: "twist")], emitters: [(spin: "twist")]))],
)"#;

#[test]
fn a_wrong_name_that_a_game_lets_pass_fails_check_and_is_a_warning_elsewhere() {
    for (text, place, advice) in
        [(SCROLL_TYPO, "a.ron:1:46: ", "rank"), (OVERRIDE_TYPO, "a.ron:3:56: ", "twist")]
    {
        let folder = folder_with(&[("a.ron", text)]);
        let (status, stdout, stderr) = outcome_in(&folder, "check a.ron");
        assert_eq!((status, stdout.as_str()), (1, ""));
        let [message, _excerpt, caret] = stderr.lines().collect::<Vec<_>>()[..] else {
            panic!("{stderr}")
        };
        assert!(message.starts_with(&format!("error: {place}")), "{stderr}");
        assert!(message.contains(advice) && caret.replace(' ', "") == "|^", "{stderr}");

        for arguments in [
            "sim a.ron --frames 1",
            "analyze a.ron --frames 1 --way-only",
            "render a.ron --frame 1 -o a.png",
            "export a.ron -o a.json",
        ] {
            let (status, _, stderr) = outcome_in(&folder, arguments);
            assert_eq!(status, 0, "{arguments}: {stderr}");
            assert!(stderr.starts_with(&format!("warning: {place}")), "{arguments}: {stderr}");
        }
    }
}

#[test]
fn check_lists_the_wrong_names_of_a_map_and_its_patterns_up_to_a_limit() {
    let pattern = format!("Pattern(emitters: [\n{}])", "(speed: \"rnak\"),\n".repeat(25));
    let map = SCROLL_TYPO.replace("player: (", "player: (weapon: \"gun.ron\", ");
    let folder = folder_with(&[("gun.ron", pattern), ("map.ron", map)]);
    let (status, _, stderr) = outcome_in(&folder, "check map.ron");
    let errors: Vec<_> = stderr.lines().filter(|line| line.starts_with("error")).collect();
    assert_eq!((status, errors.len()), (1, 21), "{stderr}");
    assert!(errors[0].starts_with("error: map.ron:1:") && errors[2].contains("gun.ron:3:9: "));
    assert_eq!(errors[20], "error: map.ron: and 6 more like these");
}

#[test]
fn a_foreign_file_is_read_in_the_encoding_that_it_declares_or_else_refused() {
    let map = |encoding: &str| {
        let declaration = format!("<?xml version='1.0' encoding='{encoding}'?>\r\n");
        let body = b"<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>\r\n\
            <object name='ch\xe2teau'/></objectgroup></map>";
        [declaration.as_bytes(), body].concat()
    };
    let folder = folder_with(&[
        ("right.tmx", map("ISO-8859-1")),
        ("wrong.tmx", map("UTF-8")),
        ("latin.tmj", b"{\"name\": \"ch\xe2teau\"}".to_vec()),
        ("japanese.xml", b"<?xml version='1.0' encoding='Shift_JIS'?>\n<bulletml>\xff".to_vec()),
        ("wide.xml", "<bulletml/>".encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ]);
    for (file, message) in [
        ("wrong.tmx", "wrong.tmx:3:17: this is not UTF-8 text"),
        ("latin.tmj", "latin.tmj:1:13: this is not UTF-8 text"),
        ("japanese.xml", "japanese.xml:2:11: this is not Shift_JIS text"),
        ("wide.xml", "wide.xml:1:2: this is not UTF-8 text"),
    ] {
        let (status, _, stderr) = outcome_in(&folder, &format!("import {file} -o out.ron"));
        assert_eq!(status, 1, "{file}");
        assert!(stderr.contains(message) && stderr.contains("save the file as UTF-8"), "{stderr}");
    }
    assert_eq!(outcome_in(&folder, "import right.tmx -o out.ron").0, 0);
    assert!(std::fs::read_to_string(folder.path().join("out.ron")).unwrap().contains("château"));
}

#[test]
fn bad_usage_exits_with_2() {
    let flags = [
        "--rank 2",
        "--player 1",
        "--input sideways:3",
        "--json --trace",
        "--origin 1,1",
        "--trace --every 0",
    ];
    let sims = flags.map(|flags| format!("sim maps/swarm.ron --frames 1 {flags}"));
    for arguments in sims.iter().map(String::as_str).chain([
        "check",
        "chek a.ron",
        "export maps/swarm.ron -o a.txt",
        "render maps/swarm.ron -o a.png --scale 0",
    ]) {
        assert_eq!(outcome(&mut command(arguments)).0, 2, "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command("sim maps/swarm.ron --frames 100000 --trace")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(all(target_os = "linux", feature = "editor"))]
fn without_a_display_the_editor_points_to_the_headless_commands() {
    let (status, _, stderr) = outcome(&mut command(""));
    assert_eq!((status, stderr.lines().count()), (1, 1));
    assert!(stderr.contains("no display") && stderr.contains("--help"));
}

#[test]
fn render_draws_bullets_where_they_are_and_overlays_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let render = |flags: &str| {
        let path = folder.path().join("frame.png");
        stdout(command(&format!("render patterns/raiden.ron --frame 126 {flags} -o")).arg(&path));
        tiny_skia::Pixmap::load_png(path).unwrap()
    };
    let rgb = |image: &tiny_skia::Pixmap, x, y| {
        image.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).unwrap()
    };
    let plain = render("");
    let marked = render("--overlay");
    assert_eq!((plain.width(), plain.height(), render("--scale 2").width()), (480, 640, 960));
    // The fan's outer bullet has made 37 moves of 2.5 px at 60 degrees.
    assert_eq!(rgb(&plain, 286, 200), [255; 3]);
    // The normal of this frame's hit points up from (240, 388).
    let is_green = |[red, green, _]: [u8; 3]| green > 200 && red < 150;
    assert!(is_green(rgb(&marked, 240, 375)) && !is_green(rgb(&plain, 240, 375)));
}

#[test]
fn every_example_plays_for_half_a_minute_without_a_problem() {
    for file in examples() {
        assert_eq!(summary(&file, "--frames 1800 --rank 1")["dropped"], 0);
    }
}

#[test]
fn a_gif_loops_and_lasts_as_long_as_its_frames() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loop.GIF");
    stdout(command("render patterns/spiral.ron --frame 30 --frames 12 --scale 0.25 -o").arg(&path));
    let decoder = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!(
        (decoder.width(), decoder.height(), decoder.repeat()),
        (120, 160, gif::Repeat::Infinite)
    );
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 20);
    assert_ne!(frames[0].buffer, frames[5].buffer);
}

#[test]
fn an_export_says_when_it_is_too_deep_for_plain_ron() {
    let text = format!("Pattern({}steps: []{})", "steps: [Repeat(".repeat(64), ")]".repeat(64));
    let folder = folder_with(&[("deep.ron", text)]);
    let (status, _, stderr) = outcome(command("export deep.ron -o out.ron").current_dir(&folder));
    assert!(status == 0 && stderr.contains("plain ron"));
    stdout(command("check out.ron").current_dir(&folder));
}

#[test]
fn the_summary_has_lives_only_where_they_are_counted_and_a_bomb_saves_one() {
    let map = r#"Map(player: (rules: (lives: 3, bombs: ())), enemy_types: [()], entities: [Enemy(position: (240, 560))])"#;
    let folder = folder_with(&[("lives.ron", map)]);
    let file = folder.path().join("lives.ron");
    assert_eq!(summary(&file, "--frames 9")["lives"], 2);
    assert_eq!(summary(&file, "--frames 9 --input bomb:1")["lives"], 3);
    assert!(summary(Path::new("maps/stage1.ron"), "--frames 9").get("lives").is_none());
}
