use super::*;
use crate::document::Document;

fn parse(text: &str) -> Result<Document, Error> {
    Source::decode(None, text.as_bytes())?.parse()
}

/// `UPDATE_FILES=1` rewrites them in the saved form instead.
#[test]
#[cfg(feature = "cli")]
fn examples_survive_open_and_save_byte_for_byte() {
    let project_files = ["maps/armada", "maps/caverns"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
        .map(|entry| resolved(&entry.unwrap().path()));
    for path in crate::testing::example_files().into_iter().chain(project_files) {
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
    ];
    for bytes in variants {
        assert_eq!(Source::decode(None, &bytes).unwrap().parse().unwrap(), parse(clean).unwrap());
    }
}

#[test]
fn mistakes_get_their_place_and_cause() {
    let cases = [
        ("Pattern(\n emitters: [(layouts: [Fan(¦cuont: 3)])])", "did you mean `count`?"),
        ("Pattern(emitters: [(bullet: (¦color: \"#ffffff\"))])", "did you mean `colour`?"),
        ("Pattern(emitters: [(aim: ¦player)])", "did you mean `Player`?"),
        ("Pattern(name: \"é弾\", ¦zebra: 1)", "expected one of version, project, name"),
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
        ("Pattern(lasers: [], version: ¦3)", "upgrade"),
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
    assert_mistakes(&cases);
}

/// Checks each text's error, whose place is marked with `¦`.
fn assert_mistakes(cases: &[(&str, &str)]) {
    for (marked, cause) in cases {
        let (before, _) = marked.split_once('¦').unwrap();
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let error = parse(&marked.replace('¦', "")).unwrap_err();
        assert!(error.cause().contains(cause), "{marked}: {error}");
        assert_eq!(error.line_and_column(), Some((line, column)), "{marked}: {error}");
    }
}

#[test]
fn a_place_is_found_past_everything_that_can_hide_a_bracket() {
    let starts = [
        "/* off /* inner */ (old: 1) */\nPattern(",
        "/*/ ( */ /**/ Pattern( // it's \"(\n",
        "Pattern(r#name: \"a\",",
        "r#Pattern(name: r\"a\\\", notes: r##\"(\"#, [\"##,",
        "Pattern(name: \"\\\\\", notes: \"\\\"(/*\",",
        "#![enable(implicit_some /* ] */)]\n# ! [type = \"a]b\"]\nPattern(",
        "\u{200e}Pattern(\u{200f}",
    ];
    for start in starts {
        for key in ["emitters", "r#emitters"] {
            let marked = format!("{start}\n {key}: [\n(timing: (every: ¦-5))])");
            assert_mistakes(&[(&marked, "`every` is -5")]);
        }
    }
    assert_mistakes(&[
        (r#"Pattern(name: '(', notes: '"', other: ('\'', br"\", b')'), version: ¦3)"#, "upgrade"),
        ("Pattern(name: ¦'a')", "straight double quotes"),
    ]);
}

#[test]
fn a_tuple_of_the_wrong_length_says_how_many_numbers_it_takes() {
    let cases = [
        ("Pattern(emitters: [(speed: (random: (1,2,3)))])", "two numbers, but has three"),
        ("Pattern(emitters: [(speed: (rank: (1)))])", "two numbers, but has one"),
        ("Pattern(emitters: [(speed: (difficulty: (1,2,3)))])", "four numbers, but has three"),
        (
            "Pattern(emitters: [(speed: (difficulty: (1, 2, 3, 4, 5,)))])",
            "four numbers, but has five",
        ),
        ("Pattern(stage: (enemy: (1, 2, /* , */ 3, 4)))", "two numbers, but has four"),
        ("Pattern(fields: [(area: Box(1,2,3))])", "two numbers, but has three"),
        ("Map(layers: [(cell_size: Some(1,2,3))])", "two numbers, but has three"),
        ("Map(cell_size: ())", "two numbers, but has none"),
    ];
    for (text, cause) in cases {
        assert_eq!(parse(text).unwrap_err().cause(), format!("this takes {cause}"), "{text}");
    }
    assert_mistakes(&[
        ("Pattern(stage: (enemy: (1,5, ¦2,5)))", "decimal point"),
        ("Pattern(fields: [(area: Circle(1,¦5))])", "decimal point"),
    ]);
}

#[test]
fn bytes_that_do_not_decode_get_their_place_and_the_fix() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let utf32 = |text: &str, bytes_of: fn(u32) -> [u8; 4]| {
        text.chars().flat_map(|symbol| bytes_of(symbol.into())).collect::<Vec<u8>>()
    };
    let marked = "\u{feff}Pattern(\r\nname: \"弾";
    let cases = [
        (b"\xef\xbb\xbfPattern(\rname: \"\x92\x65\")".to_vec(), "not UTF-8", (2, 8)),
        ([utf16(marked), vec![0x00, 0xd8], utf16("\")")].concat(), "not UTF-16", (2, 9)),
        ([utf16(marked), vec![b'"']].concat(), "not UTF-16", (2, 9)),
        (utf16("Pattern(name: \"é\")"), "without a byte order mark", (1, 1)),
        (utf32("Pattern()", u32::to_be_bytes), "without a byte order mark", (1, 1)),
        (utf32(marked, u32::to_le_bytes), "is UTF-32", (1, 1)),
        (utf32(marked, u32::to_be_bytes), "is UTF-32", (1, 1)),
    ];
    for (bytes, cause, place) in cases {
        let error = Source::decode(None, &bytes).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert!(error.cause().ends_with("save the file as UTF-8"), "{error}");
        assert_eq!(error.line_and_column(), Some(place), "{error}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_caret_stands_under_the_mistake() {
    let excerpt = |text: &str| parse(text).unwrap_err().excerpt().unwrap().to_owned();
    // Each Japanese character is two columns wide, and a tab is drawn as four.
    assert_eq!(
        excerpt("Pattern(\n\tname: \"弾幕\",\tzebra: 1)"),
        format!("2 | name: \"弾幕\",    zebra: 1)\n  | {}^", " ".repeat(7 + 4 + 2 + 4))
    );

    let long = "x".repeat(200_000);
    let cut = excerpt(&format!("Pattern(name: \"{long}\", zebra: 1, notes: \"{long}\")"));
    let (line, caret) = cut.split_once('\n').unwrap();
    assert!(line.len() < 120 && line.starts_with("1 | ...x") && line.ends_with("x..."), "{line}");
    assert_eq!(line.find("zebra"), caret.find('^'));
}

#[test]
fn a_lost_quote_is_not_taken_for_deep_nesting() {
    let text = format!("Pattern(name: \"a, notes: \"{}\")", "(".repeat(1000));
    assert!(parse(&text).unwrap_err().cause().contains("comma"));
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

#[test]
#[cfg(feature = "cli")]
fn a_file_says_version_2_only_if_it_uses_something_of_that() {
    let cases = [
        ("Pattern(version: 2, emitters: [(bullet: (shape: Card, pierces: false))])", 1),
        ("Pattern(emitters: [(children: [(steps: [Look(shape: Knife)])])])", 2),
        ("Pattern(version: 1, events: [()])", 2),
        ("Map(enemy_types: [(phases: [(hit_points: 7)])])", 1),
        ("Map(enemy_types: [(phases: [(hit_points: (rank: (7, 9)))])])", 2),
        ("Map(player: (rules: (lives: 3)))", 2),
        (r#"Map(patterns: [(key: "a", pattern: (wander: ()))])"#, 2),
    ];
    for (text, version) in cases {
        let document = parse(text).unwrap();
        let saved = to_ron(&document);
        assert_eq!(saved.lines().nth(1).unwrap(), format!("    version: {version},"), "{text}");
        assert_eq!(parse(&saved).unwrap(), document);
    }
}
