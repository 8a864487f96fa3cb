//! Files at the limits, files as people save them, and files of earlier versions.

use std::fs;
use std::path::Path;

use curtainfire::{Level, Replay};

use crate::cli::{command, outcome};
use crate::support::level;

#[track_caller]
fn assert_limit(text_of: impl Fn(usize) -> String, limit: usize, message: &str) {
    level(&text_of(limit));
    let error = Level::from_bytes(text_of(limit + 1).as_bytes()).unwrap_err();
    assert!(error.to_string().contains(message) && error.line_and_column().is_some(), "{error}");
}

#[test]
fn a_few_lines_cannot_stand_for_more_than_fits_in_memory() {
    // One tile in each block of 64 x 64 takes as much memory as a full layer.
    let layer = format!(
        "(tiles: [{}]),",
        format!("\"{}\",{}", "0,0 .*63 ".repeat(64), "\"\",".repeat(63)).repeat(64)
    );
    assert_limit(|count| format!("Map(layers: [{}])", layer.repeat(count)), 4, "256 MiB of tiles");
    let steps = |count: usize| format!("(steps: [{}]),", "Vanish,".repeat(count));
    assert_limit(
        |count| format!("Pattern(routines: [{}{}])", steps(9999).repeat(24), steps(count)),
        9999,
        "250,000 entries",
    );
    assert_limit(
        |count| format!("Pattern(emitters: [(children: [{}])])", "(),".repeat(count)),
        999,
        "the limit is 1000",
    );
    assert_limit(|bytes| format!("Pattern(notes: \"{}\")", "x".repeat(bytes)), 8 << 20, "8 MiB");
    assert_limit(
        |count| format!("Map(entities: [{}])", "Body(),".repeat(count)),
        5000,
        "5001 bodies",
    );
    assert_limit(
        |count| format!("Map(entities: [{}])", "Enemy(count: 100),".repeat(count)),
        1000,
        "100100 enemies",
    );
}

#[test]
fn bulletml_with_more_actions_than_a_pattern_holds_is_refused_at_the_first_too_many() {
    let folder = tempfile::tempdir().unwrap();
    let import = |count: usize| {
        let actions = "<action label=\"top\"><wait>1</wait></action>\n".repeat(count);
        fs::write(folder.path().join("a.xml"), format!("<bulletml>{actions}</bulletml>")).unwrap();
        outcome(command("import a.xml -o out.ron").current_dir(&folder))
    };
    assert_eq!(import(1000).0, 0);
    let (status, _, message) = import(5000);
    assert_eq!(status, 1);
    assert!(
        message.contains("a.xml:1001:1: a pattern may have at most 1000 routines"),
        "{message}"
    );
}

type Respelling = fn(&str) -> Vec<u8>;

const RESPELLINGS: [Respelling; 5] = [
    |text| format!("\u{feff}{text}").into_bytes(),
    |text| text.replace('\n', "\r\n").into_bytes(),
    |text| text.replace("  ", "\t").into_bytes(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
];

#[test]
fn foreign_files_as_people_save_them_import_the_same() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("弾幕 の 面");
    fs::create_dir(&folder).unwrap();
    for entry in fs::read_dir("tests/fixtures/foreign").unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let extension = path.extension().unwrap().to_str().unwrap();
        let import = |extension: &str, bytes: &[u8]| {
            let file = folder.join(format!("第 1 面.{extension}"));
            fs::write(&file, bytes).unwrap();
            assert_eq!(
                outcome(command("import -o out.ron").arg(file).current_dir(&folder)).0,
                0,
                "{path:?}"
            );
            fs::read_to_string(folder.join("out.ron")).unwrap()
        };
        let clean = import(extension, text.as_bytes());
        for respell in RESPELLINGS {
            assert_eq!(import(extension, &respell(&text)), clean);
        }
        assert_eq!(
            import(&extension.to_uppercase(), text.replace("art/rock", "art\\rock").as_bytes()),
            clean
        );
    }
}

#[test]
fn a_map_finds_its_pattern_through_backslashes_spaces_and_japanese() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my 弾")).unwrap();
    fs::write(folder.path().join("my 弾/ボス 1.RON"), "Pattern(name: \"found\")").unwrap();
    fs::write(folder.path().join("面.RON"), r#"Map(player: (weapon: "my 弾\\ボス 1.RON"))"#)
        .unwrap();
    assert!(Level::load(folder.path().join("面.RON")).unwrap().pattern_names().eq(["found"]));
}

#[test]
fn a_decimal_comma_in_any_kind_of_file_is_called_that() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("check", "Pattern(emitters: [(speed: 2,5)])".to_owned()),
        ("check", "Pattern(emitters: [(speed: \"2,5 * rank\")])".to_owned()),
        (
            "import -o out.ron",
            fs::read_to_string("tests/fixtures/foreign/boss.xml").unwrap().replace("0.5<", "0,5<"),
        ),
        (
            "import -o out.ron",
            fs::read_to_string("tests/fixtures/foreign/cave.tmx")
                .unwrap()
                .replace("\"0.5\"", "\"0,5\""),
        ),
        (
            "import -o out.ron",
            fs::read_to_string("tests/fixtures/foreign/field.tmj")
                .unwrap()
                .replace("\"opacity\": 1", "\"opacity\": 0,5"),
        ),
    ];
    for (verb, text) in cases {
        fs::write(folder.path().join("file"), &text).unwrap();
        let (_, report, message) = outcome(command(&format!("{verb} file")).current_dir(&folder));
        assert!((report + &message).contains("decimal point"), "{text}: {message}");
    }
}

/// These files and their replays are frozen: a failure here breaks what users have stored.
#[test]
fn every_file_of_version_1_opens_whole_and_plays_to_its_hashes() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["pattern", "map", "stage.export", "gallery.export"] {
        let file = Path::new("tests/fixtures/v1").join(format!("{name}.ron"));
        let replay = Replay::load(file.with_extension("replay")).unwrap();
        let copy = folder.path().join("copy.ron");
        replay.check(&Level::load(&file).unwrap()).unwrap();
        assert_eq!(outcome(command("export").arg(&file).arg("-o").arg(&copy)).0, 0);
        replay.check(&Level::load(&copy).unwrap()).unwrap();
        // What no hash covers, such as art and names, must come through as well.
        let old = fs::read_to_string(&file).unwrap();
        let new = fs::read_to_string(&copy).unwrap();
        let texts = old
            .split('"')
            .skip(1)
            .step_by(2)
            .filter(|text| !text.ends_with(".ron") && !text.ends_with(".png"));
        for text in texts {
            assert!(new.contains(text), "{name} lost {text}");
        }
    }
}
