//! Files at the limits, and files as people save them.

use std::fs;

use curtainfire::Level;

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
fn the_rooms_of_a_project_are_limited_together() {
    let folder = tempfile::tempdir().unwrap();
    let error_of = |project: String| {
        fs::write(folder.path().join("project.ron"), project).unwrap();
        Level::load(folder.path().join("project.ron")).err().map(|error| error.to_string())
    };
    let rooms = |count: usize, map: &str| {
        (0..count).map(|index| format!("(name: \"{index}\", {map}),")).collect::<String>()
    };
    // The layer takes 64 MiB, so the cells of an eighth room pass 512.
    let layers = format!(
        "layers: [(tiles: [{}])]",
        format!("\"{}\",{}", "0,0 .*63 ".repeat(64), "\"\",".repeat(63)).repeat(64)
    );
    fs::write(folder.path().join("room.ron"), format!("Map({layers})")).unwrap();
    for map in [format!("map: ({layers})"), "file: \"room.ron\"".to_owned()] {
        assert_eq!(error_of(format!("Project(rooms: [{}])", rooms(7, &map))), None);
        let error = error_of(format!("Project(rooms: [{}])", rooms(100, &map))).unwrap();
        assert!(error.contains("512 MiB"), "{error}");
    }
    let gun = format!("Pattern(emitters: [{}])", "(),".repeat(1000));
    fs::write(folder.path().join("gun.ron"), gun).unwrap();
    let armed = rooms(151, "map: (player: (weapon: \"gun.ron\"))");
    assert!(error_of(format!("Project(rooms: [{armed}])")).unwrap().contains("150,000 emitters"));
    // 25 types of 100 phases are 2,525 entries.
    let types = rooms(25, &format!("phases: [{}]", "(),".repeat(100)));
    let sharing =
        |count| format!("Project(enemy_types: [{types}], rooms: [{}])", rooms(count, "map: ()"));
    assert_eq!(error_of(sharing(10)), None);
    assert!(error_of(sharing(1000)).unwrap().contains("2525 shared entries"));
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
