//! Sprite sheets, as they are drawn, exported and missed.

use std::path::Path;

use curtainfire::{Level, World};

use crate::cli::{command, outcome};
use crate::support::play;

const SPRITE: &str = r#"sprite: (image: "art/a.png", frame_size: (4, 4), frames: 2, frame_time: 10, pivot: (0, 0), scale: 4"#;

/// Makes a folder with a pattern and its sheet, which has two frames of 4 x 4: red over blue, and green.
fn project(more: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    let pixel = |x: u32, y: u32| {
        image::Rgba(if x >= 4 {
            [0, 200, 0, 255]
        } else if y < 2 {
            [200, 0, 0, 255]
        } else {
            [0, 0, 200, 255]
        })
    };
    image::RgbaImage::from_fn(8, 4, pixel).save(folder.path().join("art/a.png")).unwrap();
    let pattern = format!(
        r##"Pattern(emitters: [(timing: (volleys: 1), muzzle: (-140, 80), speed: 0, bullet: (colour: "#808080", {SPRITE}, {more})))])"##
    );
    std::fs::write(folder.path().join("p.ron"), pattern).unwrap();
    folder
}

/// The colour of one pixel of a rendered frame. The bullet is at (100, 200).
fn rendered(folder: &Path, frame: u32, [x, y]: [u32; 2]) -> [u8; 3] {
    assert_eq!(
        outcome(command(&format!("render p.ron -o out.png --frame {frame}")).current_dir(folder)).0,
        0
    );
    image::open(folder.join("out.png")).unwrap().into_rgb8().get_pixel(x, y).0
}

#[test]
fn render_draws_frames_about_the_pivot_turned_tinted_and_added() {
    let plain = project("");
    assert_eq!(rendered(plain.path(), 1, [108, 202]), [200, 0, 0]);
    assert_eq!(rendered(plain.path(), 1, [108, 212]), [0, 0, 200]);
    assert_eq!(rendered(plain.path(), 10, [108, 202]), [0, 200, 0]);
    // Art that faces right is turned a quarter to face down, which puts its top on the right.
    assert_eq!(
        [[98, 208], [88, 208]].map(|at| rendered(project("faces: 0").path(), 1, at)),
        [[200, 0, 0], [0, 0, 200]]
    );
    assert_eq!(rendered(project("tinted: true").path(), 1, [108, 202]), [100, 0, 0]);
    let [red, green, blue] = rendered(plain.path(), 1, [20, 20]);
    assert_eq!(rendered(project("additive: true").path(), 1, [108, 202]), [200 + red, green, blue]);
}

#[test]
fn an_export_embeds_the_sheets_of_its_patterns_and_enemies() {
    let folder = project("");
    let map = format!(
        r#"Map(enemy_types: [({SPRITE}), phases: [(pattern: "p.ron")])], entities: [Enemy(position: (240, 120))])"#
    );
    std::fs::write(folder.path().join("m.ron"), map).unwrap();
    let png = std::fs::read(folder.path().join("art/a.png")).unwrap();
    for file in ["p.ron", "m.ron"] {
        assert_eq!(
            outcome(command(&format!("export {file} -o out.ron")).current_dir(&folder)).0,
            0
        );
        let level =
            Level::from_bytes(&std::fs::read(folder.path().join("out.ron")).unwrap()).unwrap();
        assert_eq!(
            level.sprite_sheets().map(|sheet| sheet.png).collect::<Vec<_>>(),
            [Some(&png[..])]
        );
        let mut world = World::new(&level);
        play(&mut world, 10, &[]);
        assert_eq!(world.bullets().next().unwrap().sprite().unwrap().part, [4.0, 0.0, 4.0, 4.0]);
        assert_eq!(
            world.enemy_sprite(world.enemies().next().unwrap().id).is_some(),
            file == "m.ron"
        );
        assert_eq!(outcome(command("export out.ron -o out.json").current_dir(&folder)).0, 0);
        let copies = std::fs::read_to_string(folder.path().join("out.json"))
            .unwrap()
            .matches("\"png\":\"iVBOR")
            .count();
        assert_eq!(copies, if file == "m.ron" { 2 } else { 1 });
    }
    // The last export is the map's.
    for step in ["export out.ron -o out.tmx", "import out.tmx -o back.ron"] {
        assert_eq!(outcome(command(step).current_dir(&folder)).0, 0);
    }
    let imported = Level::load(folder.path().join("back.ron")).unwrap();
    assert!(imported.sprite_sheets().all(|sheet| sheet.png == Some(&png[..])));
}

#[test]
fn a_missing_or_oversized_sheet_gives_a_placeholder_and_a_warning() {
    let folder = project("");
    let warning = |folder: &Path| outcome(command("check p.ron").current_dir(folder)).2;
    image::RgbaImage::new(8193, 1).save(folder.path().join("art/a.png")).unwrap();
    assert!(warning(folder.path()).contains("at most 8192 pixels"));
    std::fs::remove_file(folder.path().join("art/a.png")).unwrap();
    assert!(warning(folder.path()).contains("no such file"));
    assert_eq!(rendered(folder.path(), 1, [102, 202]), [255, 60, 230]);
}
