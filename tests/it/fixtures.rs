//! Files of each version of the format. They are frozen: a failure here breaks what users have stored.

use std::fs;
use std::path::Path;

use curtainfire::{Level, Replay, World};

use crate::cli::{command, outcome};

const VERSION_2: [&str; 4] = ["pattern", "map", "armada/project", "caverns.export"];

/// Checks that a file, and a new export of it, play to the hashes of the replay beside it.
#[track_caller]
fn assert_opens_whole(file: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let replay = Replay::load(file.with_extension("replay")).unwrap();
    let copy = folder.path().join("copy.ron");
    replay.check(&Level::load(file).unwrap()).unwrap();
    assert_eq!(outcome(command("export").arg(file).arg("-o").arg(&copy)).0, 0);
    replay.check(&Level::load(&copy).unwrap()).unwrap();
    // What no hash covers, such as art and names, must come through as well.
    let old = fs::read_to_string(file).unwrap();
    let new = fs::read_to_string(&copy).unwrap();
    let texts = old.split('"').skip(1).step_by(2);
    for text in texts.filter(|text| !text.ends_with(".ron") && !text.ends_with(".png")) {
        assert!(new.contains(text), "{file:?} lost {text}");
    }
}

#[test]
fn every_file_of_version_1_opens_whole_and_plays_to_its_hashes() {
    for name in ["pattern", "map", "stage.export", "gallery.export"] {
        assert_opens_whole(&Path::new("tests/fixtures/v1").join(format!("{name}.ron")));
    }
}

#[test]
fn every_file_of_version_2_opens_whole_and_plays_to_its_hashes() {
    for name in VERSION_2 {
        assert_opens_whole(&Path::new("tests/fixtures/v2").join(format!("{name}.ron")));
    }
}

/// Each world was saved part of the way through its replay.
#[test]
fn every_saved_world_of_version_2_goes_on_as_its_replay_does() {
    for name in VERSION_2 {
        let file = Path::new("tests/fixtures/v2").join(format!("{name}.ron"));
        let level = Level::load(&file).unwrap();
        let replay = Replay::load(file.with_extension("replay")).unwrap();
        let bytes = fs::read(file.with_extension("save")).unwrap();
        let mut restored = World::from_bytes(&level, &bytes).unwrap();
        assert!((1..replay.frames()).contains(&restored.frame()));
        for input in replay.inputs().skip(restored.frame() as usize) {
            restored.step(input);
        }
        let mut played = replay.start(&level);
        for input in replay.inputs() {
            played.step(input);
        }
        assert_eq!(restored.state_hash(), played.state_hash(), "{name}");
    }
}
