//! Replays, hot reload, and the hashes that must never drift.

use curtainfire::*;

use crate::support::*;

#[path = "../outside/hashes.rs"]
mod hashes;

#[test]
fn every_example_reaches_its_committed_hash() {
    let table = hashes::table().unwrap();
    if std::env::var_os("UPDATE_HASHES").is_some() {
        std::fs::write("tests/outside/hashes.txt", &table).unwrap();
    }
    let committed = std::fs::read_to_string("tests/outside/hashes.txt").unwrap();
    for (played, committed) in table.lines().zip(committed.lines()) {
        assert_eq!(played, committed);
    }
    assert_eq!(table.lines().count(), committed.lines().count());
}

/// Writes a pattern that first fires on frame 130, so that its speed shows only in the third second.
fn late_gun(notes: &str, speed: u32) -> String {
    format!(
        "Pattern(notes: {notes:?}, emitters: [(timing: (start: 130), aim: Fixed(\"random(0, 360)\"), speed: {speed})])"
    )
}

/// Gives 50 frames each of buttons, a stick and a position.
fn inputs() -> Vec<Input> {
    let moves = [
        holding(&[Button::Left, Button::Focus]),
        Input::default().stick([0.1, -0.7]),
        Input::default().position([33.3, 400.0]),
    ];
    moves.into_iter().flat_map(|input| [input; 50]).collect()
}

#[test]
fn a_replay_comes_back_from_its_text_and_names_the_second_that_has_changed() {
    let original = level(&late_gun("", 2));
    let options = Options::default().seed(u64::MAX).rank(0.3);
    let text = Replay::record(&original, options, inputs()).to_ron();
    let replay = Replay::from_bytes(text.replace('\n', "\r\n").as_bytes()).unwrap();
    let mut direct = World::with_options(&original, options);
    let mut replayed = replay.start(&original);
    play_inputs(&mut direct, inputs());
    play_inputs(&mut replayed, replay.inputs());
    assert_eq!((replayed.frame(), replayed.state_hash()), (150, direct.state_hash()));

    replay.check(&level(&late_gun("new words", 2))).unwrap();
    let error = replay.check(&level(&late_gun("", 3))).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Changed && error.to_string().ends_with("by frame 150"),
        "{error}"
    );
}

#[test]
fn a_replay_of_version_1_still_plays() {
    let replay = Replay::load("tests/fixtures/v1/gun.replay").unwrap();
    replay.check(&level(&late_gun("", 2))).unwrap();
    assert_eq!(replay.inputs().collect::<Vec<_>>(), inputs());
}

#[test]
fn a_broken_replay_says_where() {
    let text = Replay::record(&level(&late_gun("", 2)), Options::default(), inputs()).to_ron();
    for (from, to, line, cause) in [
        ("version: 1", "version: 9", 2, "upgrade"),
        ("rank: 0.5", "rank: NaN", 4, "from 0 to 1"),
        ("Left", "Lefft", 7, "Left"),
        (", 50)", ", 4000000000)", 11, "there are 3"),
    ] {
        let error = Replay::from_bytes(text.replace(from, to).as_bytes()).unwrap_err();
        assert!(
            error.line_and_column().unwrap().0 == line && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_line_plays_a_replay_and_warns_once_the_content_has_changed() {
    use crate::cli::{command, outcome};
    let folder = tempfile::tempdir().unwrap();
    let run = |speed: u32| {
        std::fs::write(folder.path().join("gun.ron"), late_gun("", speed)).unwrap();
        outcome(
            command("sim --json --frames 150 --replay tests/fixtures/v1/gun.replay")
                .arg(folder.path().join("gun.ron")),
        )
    };
    let mut world = World::with_options(&level(&late_gun("", 2)), Options::default().seed(7));
    play_inputs(&mut world, inputs());
    let (status, stdout, stderr) = run(2);
    assert_eq!(status, 0, "{stderr}");
    assert_eq!(stderr, "");
    assert!(stdout.contains(&format!("{:016x}", world.state_hash())), "{stdout}");
    assert!(run(3).2.contains("has changed"));
}

#[cfg(all(feature = "hot-reload", feature = "cli"))]
#[test]
fn a_watcher_follows_linked_files_and_keeps_the_last_good_level() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let name_in = |level: &Level| level.pattern_names().collect::<String>();
    write("map.ron", "Map(player: (weapon: \"gun.ron\"))");
    write("gun.ron", "Pattern(name: \"a\")");
    let mut watcher = Watcher::load(folder.path().join("map.ron")).unwrap();
    assert!(watcher.poll().unwrap().is_none());

    write("gun.ron", "Pattern(name: \"bb\")");
    assert_eq!(name_in(watcher.poll().unwrap().unwrap()), "bb");

    write("gun.ron", "Pattern(name: ");
    assert!(watcher.poll().unwrap_err().file().unwrap().ends_with("gun.ron"));
    assert!(watcher.poll().unwrap().is_none());
    write("map.ron", "Map(player: (weapon: \"later.ron\"))");
    assert_eq!(watcher.poll().unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(name_in(watcher.level()), "bb");

    write("later.ron", "Pattern(name: \"ccc\")");
    assert_eq!(name_in(watcher.poll().unwrap().unwrap()), "ccc");
}
