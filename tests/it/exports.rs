//! Art and the other formats, through the command line.

use std::path::Path;
use std::process::Command;

use curtainfire::Level;
use serde_json::{Value, json};

use crate::cli::{command, outcome, stdout};

const MAP: &str = r##"Map(cell_size: (2, 2), cells: ["#.>", ".H."],
    entities: [Marker(name: "a \"b\"", position: (0.1, 2), properties: [(name: "n", value: Whole(-3))])],
    tilesets: [(name: "set", image: "art/sheet.png", tile_size: (2, 2), margin: 1, spacing: 1, tiles: [(at: (1, 0), collision: Ladder)])],
    layers: [(tiles: ["0,0 0,0h 0,0dh"]), (dressed_by: "set", opacity: 0.5), (visible: false, tiles: ["1,0*3"])])"##;

/// Makes a folder with the map and its sheet. Tile 0,0 has the reds 10, 20 over 30, 40, and tile 1,0
/// is white.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let pixel = |x: u32, y: u32| {
        image::Rgba(if x >= 4 {
            [255; 4]
        } else {
            [(x * 10 + y * 20).saturating_sub(20) as u8, 0, 0, 255]
        })
    };
    std::fs::create_dir(folder.path().join("art")).unwrap();
    image::RgbaImage::from_fn(7, 4, pixel).save(folder.path().join("art/sheet.png")).unwrap();
    std::fs::write(folder.path().join("map.ron"), MAP).unwrap();
    folder
}

/// Makes a command that runs in `folder`.
pub fn within(folder: &Path, arguments: &str) -> Command {
    let mut command = command(arguments);
    command.current_dir(folder);
    command
}

#[test]
fn an_export_holds_its_images_and_draws_the_same_without_the_files() {
    let folder = folder();
    let folder = folder.path();
    let sheet = std::fs::read(folder.join("art/sheet.png")).unwrap();
    stdout(&mut within(folder, "export map.ron -o game.ron"));
    std::fs::remove_dir_all(folder.join("art")).unwrap();
    assert_eq!(Level::load(folder.join("game.ron")).unwrap().image("sheet"), Some(&sheet[..]));
    stdout(&mut within(folder, "render game.ron --art-only -o art.png"));
    let art = image::open(folder.join("art.png")).unwrap().into_rgba8();
    let reds = |y| (0..6).map(|x| art.get_pixel(x, y).0[0]).collect::<Vec<_>>();
    assert_eq!(art.dimensions(), (6, 4));
    assert_eq!(reds(0), [10, 20, 20, 10, 30, 10]);
    assert_eq!(reds(1), [30, 40, 40, 30, 40, 20]);
    assert_eq!([0, 2].map(|x| art.get_pixel(x, 2).0), [[0; 4], [255, 255, 255, 128]]);
    let (status, _, stderr) = outcome(&mut within(folder, "check map.ron"));
    assert_eq!(status, 0, "{stderr}");
    assert!(stderr.starts_with("warning: "), "{stderr}");
    assert!(stderr.contains("sheet.png: cannot read it"), "{stderr}");
}

#[test]
fn json_and_csv_give_other_engines_plain_numbers() {
    let folder = folder();
    let export = |name: &str| {
        stdout(&mut within(folder.path(), &format!("export map.ron -o {name}")));
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    assert_eq!(export("grid.csv"), "1,0,12\n0,4,0\n");
    let map: Value = serde_json::from_str(&export("map.json")).unwrap();
    assert_eq!(map["cells"], json!([[1, 0, 12], [0, 4, 0]]));
    assert_eq!(map["tunnelling"], json!("Swept"));
    assert_eq!(map["camera"], json!({"type": "Whole"}));
    assert_eq!(map["layers"][0]["tiles"][2], json!([2, 0, 0, 0, 0, 5]));
    assert_eq!(map["layers"][1]["tiles"], json!([[1, 1, 0, 1, 0, 0]]));
    let properties = json!([{"name": "n", "value": {"type": "Whole", "value": -3}}]);
    assert_eq!(
        map["entities"],
        json!([{"type": "Marker", "name": "a \"b\"", "position": [0.1, 2], "tags": [], "properties": properties}])
    );
    assert_eq!(map["images"][0]["key"], map["tilesets"][0]["image"]);
}

#[test]
fn import_reports_its_guess_takes_flags_and_leaves_nothing_behind_on_failure() {
    let folder = tempfile::tempdir().unwrap();
    let layer = |name: &str, ids: &str| {
        format!("<layer name='{name}'><data encoding='csv'>{ids}</data></layer>")
    };
    let map = format!(
        "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset/>{}{}</map>",
        layer("Solid", "1,0"),
        layer("Vines", "0,1")
    );
    std::fs::write(folder.path().join("a.tmx"), &map).unwrap();
    std::fs::write(folder.path().join("cut.tmx"), &map[..90]).unwrap();
    let run = |arguments: &str| outcome(&mut within(folder.path(), arguments));
    for (flags, status, message) in [
        ("cut.tmx -o a.ron", 1, "cut.tmx:1:"),
        ("a.tmx -o a.tmx", 2, ".ron"),
        ("a.tmx -o a.ron --collision vine", 2, "\"Vines\""),
    ] {
        let (actual_status, _, stderr) = run(&format!("import {flags}"));
        assert_eq!(actual_status, status, "{stderr}");
        assert!(stderr.contains(message), "{stderr}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    for (flags, report, grid) in [
        ("", "solid by the tile layer \"Solid\"", "1,0\n"),
        ("--collision vines=one-way --mover platformer", "platformer hero", "0,2\n"),
        ("--collision none", "nothing collides", "0,0\n"),
    ] {
        assert!(run(&format!("import a.tmx -o a.ron {flags}")).1.contains(report));
        run("export a.ron -o a.csv");
        assert_eq!(std::fs::read_to_string(folder.path().join("a.csv")).unwrap(), grid);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn a_stage_saved_by_tiled_plays_the_same_and_is_drawn_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let stage = std::path::absolute("maps/stage1.ron").unwrap();
    let tiled = |program: &str, arguments: &str| {
        let output = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("QT_QPA_PLATFORM", "offscreen")
            .output()
            .unwrap();
        assert!(output.status.success());
    };
    stdout(within(folder, "export -o game.ron").arg(stage));
    stdout(&mut within(folder, "export game.ron -o out.tmx"));
    tiled("tmxrasterizer", "--no-smoothing --hide-layer=Entities out.tmx theirs.png");
    stdout(&mut within(folder, "render game.ron --scenery -o ours.png"));
    let [ours, theirs] =
        ["ours.png", "theirs.png"].map(|name| image::open(folder.join(name)).unwrap().into_rgba8());
    assert_eq!(ours.dimensions(), theirs.dimensions());
    assert!(ours.iter().zip(theirs.iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
    let hash = |file: &str| {
        let arguments = format!("sim {file} --json --frames 3900 --input fire:3900");
        let report: Value = serde_json::from_str(&stdout(&mut within(folder, &arguments))).unwrap();
        report["hash"].clone()
    };
    for (format, name) in [("tmx", "back.tmx"), ("json", "back.json")] {
        tiled("tiled", &format!("--export-map {format} out.tmx {name}"));
        stdout(&mut within(folder, &format!("import {name} -o back.ron")));
        assert_eq!(hash("back.ron"), hash("game.ron"));
    }
}
