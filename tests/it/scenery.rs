//! Terrains, images and pictures in renders and exports.

use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::cli::{outcome, stdout};
use crate::exports::within;

fn rendered(folder: &Path, arguments: &str) -> RgbaImage {
    stdout(&mut within(folder, &format!("render {arguments} -o out.png")));
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

/// The expected numbers are those of the pictures that the first release draws.
#[test]
fn auto_tiled_maps_of_version_1_draw_the_same_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let hash_of = |file: &Path| {
        stdout(within(folder, "render --art-only -o out.png").arg(file));
        let pixels = image::open(folder.join("out.png")).unwrap().into_rgba8();
        pixels.iter().fold(0u64, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let fixtures = std::path::absolute("tests/fixtures/v1").unwrap();
    assert_eq!(hash_of(&fixtures.join("map.ron")), 0xaa98_545a_1f50_712e);
    assert_eq!(hash_of(&fixtures.join("stage.export.ron")), 0x6555_fef9_ebdb_c055);

    std::fs::copy(fixtures.join("parts/ruins.png"), folder.join("ruins.png")).unwrap();
    let symbols = b"#########....=~HJLF7^v<>";
    let symbol = |x: usize, y: usize| {
        char::from(symbols[(x * x * 7 + y * y * 13 + x * y * 5 + x) % 59 % symbols.len()])
    };
    let rows: Vec<String> = (0..30).map(|y| (0..40).map(|x| symbol(x, y)).collect()).collect();
    for (set, expected) in
        [("FortySeven", 0x1366_812c_ea8a_75e2), ("Sixteen", 0x122e_12de_2e86_6aa6)]
    {
        let map = format!(
            r#"Map(version: 1, cells: {rows:?}, layers: [(dressed_by: "a", tiles: ["", ". 7,4*9"])],
            tilesets: [(name: "a", image: "ruins.png", auto: (set: {set}), tiles: [
                (at: (0, 4), collision: SlopeBottomRight), (at: (1, 4), collision: SlopeTopLeft),
                (at: (2, 4), collision: OneWay), (at: (3, 4), collision: Ladder), (at: (5, 4), collision: SpikesUp)])])"#
        );
        std::fs::write(folder.join("noise.ron"), map).unwrap();
        assert_eq!(hash_of(&folder.join("noise.ron")), expected, "{set}");
    }
}

const RED: [u8; 4] = [200, 0, 0, 255];
const GREEN: [u8; 4] = [0, 200, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];
const SKY: [u8; 4] = [90, 90, 250, 255];
const MAP: &str = r######"Map(shows_collision: false, background: "#010203", player: (position: (120, 8)),
    cells: ["........", "........", "........", "####...."],
    entity_types: [(name: "lamp", sprite: (image: "sheet.png", corner: (32, 0)), fields: [(name: "route", value: Path([(1, 2)]))])],
    entities: [Marker(entity_type: "lamp", position: (72, 40))],
    tilesets: [(name: "set", image: "sheet.png", tiles: [(at: (0, 0), animation: [(at: (0, 0), frames: 10), (at: (1, 0), frames: 10)])])],
    terrains: [(name: "rock", diagram: {"###/###/###": "0,0"})],
    groups: [(name: "far", opacity: 1)],
    layers: [(name: "sky", image: "sky.png", group: "far", parallax: (0.5, 1), drift: (1, 0)),
        (name: "ground", terrain: (walls: "rock", cells: ["", "", "", "aa"], rules: [(conditions: [(at: (0, 0), is: false), (at: (0, 1))], period: (2, 1), tiles: "1,0")]))])"######;

/// Makes a folder with the map, a sheet of a red, a green and a blue tile, and a sky of 32 by 16.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let sheet = RgbaImage::from_fn(48, 16, |x, _| Rgba([RED, GREEN, BLUE][x as usize / 16]));
    sheet.save(folder.path().join("sheet.png")).unwrap();
    RgbaImage::from_pixel(32, 16, Rgba(SKY)).save(folder.path().join("sky.png")).unwrap();
    std::fs::write(folder.path().join("map.ron"), MAP).unwrap();
    folder
}

/// The colours of the sky, the ground, a rule's tile, the cell beside that, and the lamp.
fn probes(image: &RgbaImage) -> [[u8; 4]; 5] {
    [(8, 8), (8, 56), (8, 40), (24, 40), (72, 40)].map(|(x, y)| image.get_pixel(x, y).0)
}

#[test]
fn scenery_adds_images_and_pictures_to_the_tiles_and_a_frame_moves_them() {
    let folder = folder();
    let clear = [0; 4];
    assert_eq!(
        probes(&rendered(folder.path(), "map.ron --art-only")),
        [clear, RED, GREEN, clear, clear]
    );
    assert_eq!(
        probes(&rendered(folder.path(), "map.ron --scenery")),
        [SKY, RED, GREEN, clear, BLUE]
    );
    let later = rendered(folder.path(), "map.ron --frame 15");
    let behind = [1, 2, 3, 255];
    assert_eq!(probes(&later), [behind, GREEN, GREEN, behind, BLUE]);
    assert_eq!(later.get_pixel(44, 8).0, SKY);
}

#[test]
fn exports_carry_the_art_and_one_to_tiled_comes_back_whole() {
    let folder = folder();
    let folder = folder.path();
    let expected = rendered(folder, "map.ron --frame 15");
    for arguments in [
        "export map.ron -o game.ron",
        "export map.ron -o out.tmx",
        "import out.tmx -o back.ron",
        "export map.ron -o out.json",
    ] {
        stdout(&mut within(folder, arguments));
    }
    assert!(rendered(folder, "back.ron --frame 15") == expected);
    let back = std::fs::read_to_string(folder.join("back.ron")).unwrap();
    assert!(
        ["period: (2, 1)", "\"aa\"", "Path([(1, 2)])"].iter().all(|kept| back.contains(kept)),
        "{back}"
    );
    let tmx = std::fs::read_to_string(folder.join("out.tmx")).unwrap();
    assert!(
        ["<imagelayer", "<group", "parallaxx=\"0.5\"", "<animation"]
            .iter()
            .all(|part| tmx.contains(part))
    );

    let json: Value =
        serde_json::from_slice(&std::fs::read(folder.join("out.json")).unwrap()).unwrap();
    let text = json.to_string();
    assert!(text.contains(r#""terrain_cells""#) && text.contains(r#""drift":[1"#), "{text}");
    for image in ["sheet.png", "sky.png"] {
        std::fs::remove_file(folder.join(image)).unwrap();
    }
    assert!(rendered(folder, "game.ron --frame 15") == expected);
}

#[test]
fn check_names_a_stray_tile_a_missing_image_and_a_lost_reference() {
    let folder = folder();
    let broken = MAP.replace(r#"tiles: "1,0""#, r#"tiles: "9,0""#).replace(
        "position: (72, 40)",
        r#"position: (72, 40), properties: [(name: "lever", value: Entity(5))]"#,
    );
    std::fs::write(folder.path().join("map.ron"), broken).unwrap();
    let said = |arguments: &str| {
        let (status, out, err) = outcome(&mut within(folder.path(), arguments));
        (status, out + &err)
    };
    assert!(said("check map.ron").1.contains("lever"));
    std::fs::remove_file(folder.path().join("sky.png")).unwrap();
    let (status, text) = said("render map.ron -o out.png");
    assert!(status == 0 && text.contains("sky.png"), "{text}");
    std::fs::write(
        folder.path().join("map.ron"),
        MAP.replace(r#"tiles: "1,0""#, r#"tiles: "9,0""#).replace("sky.png", "sheet.png"),
    )
    .unwrap();
    assert!(said("check map.ron").1.contains(r#"rule 1 of the layer "ground" names the tile 9,0"#));
}

#[test]
fn a_decoration_is_scaled_turned_and_drawn_with_its_layer() {
    let folder = folder();
    // Red and green side by side, twice as wide, and a quarter turned: red is then above green.
    let map = r#"Map(cells: ["....", "....", "....", "...."], tilesets: [(image: "sheet.png")], layers: [(name: "back"), (tiles: [". 2,0"])],
        entity_types: [(name: "pole", sprite: (image: "sheet.png", frame_size: (32, 16)))],
        entities: [Marker(entity_type: "pole", position: (32, 32), scale: (2, 1), rotation: 90, layer: "back")])"#;
    std::fs::write(folder.path().join("pole.ron"), map).unwrap();
    let image = rendered(folder.path(), "pole.ron --scenery");
    let probes = [(36, 4), (28, 4), (28, 60), (20, 60)].map(|(x, y)| image.get_pixel(x, y).0);
    assert_eq!(probes, [RED, BLUE, GREEN, [0; 4]]);
}

/// Only soft edges may differ: a picture that lacks a thing, or has it in another place or colour, fails.
#[test]
fn a_games_draw_list_looks_like_the_editors_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut softer_pictures = 0;
    for (file, frame) in [
        ("maps/fortress.ron", 700),
        ("maps/stage1.ron", 900),
        ("maps/platformer.ron", 60),
        ("maps/billiards.ron", 60),
        ("maps/caverns/project.ron", 60),
        ("patterns/lighthouse.ron", 200),
        ("patterns/ribbon_dance.ron", 200),
        ("patterns/gravity_wells.ron", 200),
        ("patterns/butterflies.ron", 200),
    ] {
        let [vectors, quads] = ["", "--as-game"].map(|flag| {
            let mut command = within(
                folder.path(),
                format!("render --frame {frame} -o out.png {flag}").trim_end(),
            );
            stdout(command.arg(std::path::absolute(file).unwrap()));
            image::open(folder.path().join("out.png")).unwrap().into_rgba8()
        });
        softer_pictures += u32::from(vectors != quads);
        // Averaging squares of 6 pixels forgives an edge that is a little softer.
        let [vectors, quads] = [vectors, quads]
            .map(|image| image::imageops::thumbnail(&image, image.width() / 6, image.height() / 6));
        let largest = vectors.iter().zip(quads.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(largest <= 40, "{file}: {largest}");
    }
    assert!(softer_pictures > 0, "the flag changes nothing");
}
