use super::*;
use crate::document::Document;

fn parse(text: &str) -> Result<Document, Error> {
    Source::decode(None, text.as_bytes())?.parse()
}

/// `UPDATE_FILES=1` rewrites them in the saved form instead.
#[test]
#[cfg(feature = "cli")]
fn examples_survive_open_and_save_byte_for_byte() {
    for path in crate::testing::example_files() {
        let document =
            Source::read(&path).unwrap().parse().unwrap_or_else(|error| panic!("{error}"));
        if std::env::var_os("UPDATE_FILES").is_some() {
            save_document(&document, &path).unwrap();
        }
        assert_eq!(
            save::saved_text(&document, &path),
            std::fs::read_to_string(&path).unwrap(),
            "{}",
            path.display()
        );
    }
}

#[test]
#[cfg(feature = "cli")]
fn a_saved_file_is_compact_and_leaves_defaults_out() {
    let typed = r#"Pattern(emitters: [(speed: 3.0, offset: 0, name: "a \"b\", (c) ]",
        aim: Fixed(random: (0, 90)), layouts: [Ring(count: 12)])], name: "弾幕.0")"#;
    let saved = r#"Pattern(
    version: 1,
    name: "弾幕.0",
    emitters: [
        (name: "a \"b\", (c) ]", aim: Fixed(random: (0, 90)), layouts: [Ring()], speed: 3),
    ],
)
"#;
    assert_eq!(to_ron(&parse(typed).unwrap()), saved);
    assert_eq!(parse(typed).unwrap(), parse(saved).unwrap());
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let clean = "Pattern(\n    notes: \"two\nlines\",\n    emitters: [(speed: 3.0)],\n)\n";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let variants = [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace("    ", "\t").replace("3.0", "3").into_bytes(),
        format!("// before\n{clean} /* after */ // no line end").into_bytes(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
    ];
    for bytes in variants {
        assert_eq!(Source::decode(None, &bytes).unwrap().parse().unwrap(), parse(clean).unwrap());
    }
}

#[test]
fn mistakes_get_their_place_and_cause() {
    // `¦` marks the place.
    let cases = [
        ("Pattern(\n emitters: [(layouts: [Fan(¦cuont: 3)])])", "did you mean `count`?"),
        ("Pattern(emitters: [(bullet: (¦color: \"#ffffff\"))])", "did you mean `colour`?"),
        ("Pattern(emitters: [(aim: ¦player)])", "did you mean `Player`?"),
        ("Pattern(name: \"é弾\", ¦zebra: 1)", "expected one of version, name"),
        (
            "Pattern(emitters: [(), // a (comment\n (timing: (every: ¦0))])",
            "`every` is 0, but must be from 1",
        ),
        ("Pattern(emitters: [(name: \"),(\", speed: ¦NaN)])", "not a finite number"),
        ("Pattern(emitters: [(speed: ¦1e99)])", "not a finite number"),
        ("Pattern(emitters: [(speed: 2,¦5)])", "decimal point"),
        ("Pattern(name: \"a\"\n  ¦notes: \"b\")", "comma"),
        ("Pattern(name: ¦“a”)", "straight double quotes"),
        ("Pattern(name: \"a\", ¦name: \"b\")", "given twice"),
        ("Pattern(emitters: [(bullet: (colour: ¦\"red\"))])", "six hex digits"),
        ("Pattern(lasers: [], version: ¦2)", "upgrade"),
        ("Map(substeps: 2¦.5)", "whole number"),
        ("Map(cells: [\n\"..\",\n¦\"...\"])", "row 2 has 3 cells"),
        ("Map(cells: [\n¦\".?\"])", "cell 2 of row 1"),
        ("Map(patterns: [(key: \"a\"), (key: ¦\"a\")])", "two patterns"),
        ("Map(layers: [(tiles: [\"0,0\",\n¦\". 3;1\"])])", "`3;1` in row 2"),
        ("Map(layers: [(tiles: [¦\"0,0*99999999\"])])", "65,536"),
        ("Map(tilesets: [(tile_size: ¦(16.5, 16))])", "whole numbers"),
        ("Map(images: [(key: \"a\", png: ¦\"%%\")])", "base64"),
        ("¦<bulletml/>", "not a Curtainfire file"),
        ("Pattern(name:¦\u{a0}\"a\")", "U+00A0"),
        ("¦", "empty"),
        ("Pattern(emitters: [(aim: ¦90)])", "`Fixed(90)`"),
        ("Pattern(stage: (enemy: ¦[1, 2]))", "round brackets"),
        ("Pattern(name: ¦boss)", "double quotes"),
        ("Pattern(emitters: [(speed: ¦\"3 + * 2\")])", "at character 5"),
        ("Pattern(emitters: [(spin: ¦(curve: (keys: [])))])", "at least one key"),
        ("¦Level()", "not a Curtainfire file"),
    ];
    for (marked, cause) in cases {
        let before = marked.split('¦').next().unwrap();
        let place = (
            before.matches('\n').count() + 1,
            before.rsplit('\n').next().unwrap().chars().count() + 1,
        );
        let error = parse(&marked.replace('¦', "")).unwrap_err();
        assert!(error.cause().contains(cause), "{marked}: {error}");
        assert_eq!(error.line_and_column(), Some(place), "{marked}: {error}");
    }
}

#[test]
fn every_truncation_of_a_file_is_an_error_with_a_place() {
    let text = include_str!("../../patterns/raiden.ron").trim_end();
    for length in 0..text.len() {
        assert!(parse(&text[..length]).unwrap_err().line_and_column().is_some());
    }
}

#[test]
fn deep_nesting_is_refused_without_overflow() {
    assert!(parse(&format!("Pattern(emitters: [(speed: {}", "[(".repeat(100_000))).is_err());
}

#[test]
#[cfg(feature = "cli")]
fn links_follow_a_map_to_another_folder() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().canonicalize().unwrap();
    std::fs::create_dir_all(folder.join("a/b")).unwrap();
    let text = r#"Map(enemy_types: [(phases: [(pattern: "gun.ron")])], tilesets: [(image: "a/gone.png")])"#;
    let map =
        Source::decode(Some(&folder.join("map.ron")), text.as_bytes()).unwrap().parse().unwrap();
    let path = folder.join("a/b/map.ron");
    save_document(&map, &path).unwrap();
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(
        saved.contains("pattern: \"../../gun.ron\"") && saved.contains("image: \"../gone.png\"")
    );
    assert_eq!(Source::read(&path).unwrap().parse().unwrap(), map);
}

#[test]
#[cfg(all(unix, feature = "cli"))]
fn saving_follows_links_keeps_permissions_and_leaves_nothing_behind() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real.ron");
    let link = folder.path().join("link.ron");
    std::fs::write(&real, "old").unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    write_safely(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(write_safely(&real, b"newer").unwrap_err().to_string().contains("read-only"));
    assert_eq!(std::fs::read(&real).unwrap(), b"new");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
