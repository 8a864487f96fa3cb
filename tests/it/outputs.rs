//! No command harms a file that it reads, or one that it fails to replace.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::cli::*;

/// Reads every file in a folder and its subfolders.
fn contents_of(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut contents = BTreeMap::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            contents.extend(contents_of(&path));
        } else {
            contents.insert(path.clone(), std::fs::read(path).unwrap());
        }
    }
    contents
}

/// Checks that a command refuses to replace an input, and that it writes nothing at all.
#[track_caller]
fn assert_keeps_its_inputs(folder: &TempDir, arguments: &str) {
    let before = contents_of(folder.path());
    let (status, stdout, stderr) = outcome_in(folder, arguments);
    assert_eq!((status, stdout.as_str()), (1, ""), "{arguments}: {stderr}");
    assert!(stderr.contains("made from this file and would replace it"), "{arguments}: {stderr}");
    assert!(contents_of(folder.path()) == before, "{arguments}");
}

#[test]
fn a_failed_export_harms_no_file() {
    let files = [
        ("bad.ron", "Pattern("),
        ("gun.ron", "Pattern()"),
        ("map.ron", "Map(player: (weapon: \"gun.ron\"))"),
    ];
    let folder = folder_with(&files);
    for arguments in [
        "bad.ron -o gun.ron",
        "map.ron -o ./map.ron",
        "map.ron -o gun.ron",
        "map.ron -o no/out.ron",
    ] {
        assert_eq!(
            outcome(command(&format!("export {arguments}")).current_dir(&folder)).0,
            1,
            "{arguments}"
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), files.len());
    for (name, text) in files {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn no_command_replaces_a_file_that_its_level_or_replay_is_made_from() {
    let folder = folder_with(&[
        ("sprite.ron", r#"Pattern(emitters: [(bullet: (sprite: (image: "sheet.png")))])"#),
        ("map.ron", r#"Map(player: (weapon: "sprite.ron"), tilesets: [(image: "tiles.gif")])"#),
        ("painted.ron", r#"Map(tilesets: [(image: "out_images/collision.png")])"#),
        ("pattern.png", "Pattern()"),
        ("sheet.png", "art"),
        ("tiles.gif", "art"),
        ("out_images/collision.png", "art"),
    ]);
    let record = "analyze pattern.png --frames 5 --way-only --save-replay replay.png";
    assert_eq!(outcome_in(&folder, record).0, 0);
    std::fs::hard_link(folder.path().join("sheet.png"), folder.path().join("alias.png")).unwrap();
    for arguments in [
        "render sprite.ron -o sheet.png",
        "render sprite.ron -o alias.png",
        "render map.ron -o out_images/../sheet.png --art-only",
        "render map.ron -o tiles.gif",
        "render pattern.png -o pattern.png",
        "render pattern.png --replay replay.png -o replay.png",
        "analyze map.ron --save-replay map.ron",
        "analyze map.ron --save-replay sprite.ron",
        "analyze map.ron --save-replay sheet.png",
        "export map.ron -o sprite.ron",
        "export painted.ron -o out.tmx",
        // This would take hours if it were refused only at the end.
        "render sprite.ron --frame 4000000000 -o sheet.png",
    ] {
        assert_keeps_its_inputs(&folder, arguments);
    }
}

#[test]
fn an_import_replaces_no_file_that_the_foreign_file_uses() {
    let tmx = "<map width='1' height='1' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' source='sets/tileset.ron'/>
        <imagelayer><image source='backdrop.ron'/></imagelayer>
        <group><objectgroup><object template='template.ron'/></objectgroup></group></map>";
    let ldtk = r#"{"defs": {"tilesets": [{"uid": 1, "relPath": "unused.ron"}]}, "levels": [
        {"identifier": "A", "externalRelPath": "first.ron"},
        {"identifier": "B", "externalRelPath": "second.ron"}]}"#;
    let used = [
        ("a.tmx", "sets/tileset.ron", "<tileset><image source='sheet.ron'/></tileset>"),
        ("a.tmx", "sets/sheet.ron", "art"),
        ("a.tmx", "backdrop.ron", "art"),
        ("a.tmx", "template.ron", "<template><tileset source='other.ron'/><object/></template>"),
        ("a.tmx", "other.ron", "<tileset/>"),
        ("a.ldtk", "first.ron", r#"{"pxWid": 16, "pxHei": 16, "bgRelPath": "sky.ron"}"#),
        ("a.ldtk", "second.ron", "{}"),
        ("a.ldtk", "sky.ron", "art"),
        ("a.ldtk", "unused.ron", "art"),
        ("bulletml.ron", "bulletml.ron", "<bulletml/>"),
    ];
    let mut files = vec![("a.tmx", tmx), ("a.ldtk", ldtk)];
    files.extend(used.map(|(_, name, text)| (name, text)));
    let folder = folder_with(&files);
    for (foreign, name, _) in used {
        assert_keeps_its_inputs(&folder, &format!("import {foreign} -o {name}"));
        assert_eq!(outcome_in(&folder, &format!("import {foreign} -o free.ron")).0, 0);
    }
}
