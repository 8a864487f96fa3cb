//! Maps that are exported to Tiled, edited there, and imported again.

use super::maps::cells;
use super::*;
use crate::convert::Format;
use crate::level::Level;
use crate::map::{Datum, DrawOrder, Map};

const OWN: &str = r###"camera: Following(size: (48, 48)), enemy_types: [(name: "wasp")], entities: [Enemy(kind: "wasp", position: (40, 8))],
    cells: ["....", "....", "....", "#..."], layers: [(name: "art", tiles: ["", "", "", "0,0*2"])],
    tilesets: [(name: "four", image: "four.png", tiles: [(at: (0, 0), collision: Solid, tags: ["brick"])])]"###;

struct Trip {
    folder: Folder,
    map: Map,
    tmx: String,
    warnings: String,
}

impl Trip {
    fn of(fields: &str) -> Self {
        let folder = Folder::new();
        folder.image("four.png", 64, 16);
        folder.image("block.png", 192, 64);
        let level = Level::load(folder.write("map.ron", format!("Map({fields})"))).unwrap();
        let path = folder.write("map.tmx", "");
        let warnings = Format::Tmx.export(&level, &path, None, |_| Ok(())).unwrap().join("\n");
        let map = level.document().map().unwrap().clone();
        Self { folder, map, tmx: std::fs::read_to_string(path).unwrap(), warnings }
    }

    fn back(&self, edits: &[(&str, &str)]) -> Result<Map, Error> {
        let mut text = self.tmx.clone();
        for (old, new) in edits {
            assert!(text.contains(old), "{old} is not in {text}");
            text = text.replacen(old, new, 1);
        }
        Ok(self.folder.import(text)?.0.map().unwrap().clone())
    }
}

#[test]
fn edits_made_in_tiled_are_taken_and_a_secret_passage_stays_open() {
    let trip = Trip::of(OWN);
    assert!(trip.tmx.contains("nextobjectid=\"3\""));
    assert_eq!(trip.back(&[]).unwrap(), trip.map);
    let wall = "<objectgroup name='Collision'><object x='0' y='16' width='32' height='16'/></objectgroup></map>";
    let map = trip
        .back(&[
            ("13,13,0,0", "13,13,0,13"),
            ("</map>", wall),
            ("\"brick\">", "\"tile\">"),
            ("right-down", "left-up"),
        ])
        .unwrap();
    assert_eq!(
        (&*cells(&map), &*map.tilesets[0].tiles[0].tags[0], map.layers[0].order),
        (".... ##.. .... #..#", "tile", DrawOrder::LeftUp)
    );
    assert_eq!(map.entities, trip.map.entities);
}

#[test]
fn an_export_that_cannot_come_back_whole_is_refused() {
    let trip = Trip::of(OWN);
    for (edit, cause) in [
        (("version:1", "version:9"), "cannot be read"),
        (("name:&quot;wasp", "name:&quot;bee"), "wasp"),
    ] {
        let error = trip.back(&[edit]).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_renamed_tileset_still_dresses_its_layer() {
    let trip = Trip::of(
        r####"cells: ["....", "###."], tilesets: [(name: "rock", image: "block.png", auto: ())], layers: [(dressed_by: "rock")]"####,
    );
    let map = trip.back(&[("name=\"rock\"", "name=\"stone\"")]).unwrap();
    assert!(
        map.layers[0].dressed_by.as_deref() == Some("stone") && map.layers[0].tiles.0.is_blank()
    );
}

#[test]
fn odd_maps_come_back_whole_or_the_export_says_what_will_not() {
    let art = |layers: &str| {
        format!(r#"cells: ["....", "...."], tilesets: [(image: "four.png")], layers: [{layers}]"#)
    };
    let text = |name: &str, value: &str| {
        format!(r#"properties: [(name: "{name}", value: Text("{value}"))]"#)
    };
    for (fields, warning, is_whole) in [
        (art(r#"(), (order: LeftUp, tiles: ["0,0"])"#), "order of the first", true),
        (art(r#"(tiles: ["0,0 5,0"])"#), "outside their sheet", false),
        (art(r#"(cell_size: (8, 8), tiles: ["0,0 1,0"])"#), "becomes 3 layers", false),
        (text("a", "x\\r\\ny"), "", true),
        (text("a", "x\\u{fffe}y"), "control characters", false),
        (text("curtainfire", "made with"), "", true),
    ] {
        let trip = Trip::of(&fields);
        assert!(
            trip.warnings.contains(warning) && trip.warnings.is_empty() == warning.is_empty(),
            "{}",
            trip.warnings
        );
        assert_eq!(trip.back(&[]).unwrap() == trip.map, is_whole, "{fields}");
    }
}

#[test]
fn fields_are_tileds_own_properties_and_pictures_its_tile_objects() {
    let trip = Trip::of(
        r#"layers: [(name: "far", parallax: (0.5, 1))],
        entity_types: [(name: "lamp", sprite: (image: "four.png", pivot: (0.5, 1)), fields: [(name: "watts", value: Whole(40)), (name: "aim", value: Point(1, 2))])],
        entities: [Marker(name: "switch", properties: [(name: "lights", value: Entity(7))]),
            Marker(entity_type: "lamp", position: (40, 32), scale: (2, 1), mirrored: true, layer: "far", id: 7)]"#,
    );
    for part in [
        "name=\"watts\" type=\"int\" value=\"40\"",
        "name=\"lights\" type=\"object\" value=\"3\"",
        "x=\"40\" y=\"24\" gid=",
    ] {
        assert!(trip.tmx.contains(part), "{part} is not in {}", trip.tmx);
    }
    assert_eq!(trip.back(&[]).unwrap(), trip.map);
    let map = trip
        .back(&[("value=\"40\"", "value=\"60\""), ("value=\"1,2\"", "value=\"3, -4\"")])
        .unwrap();
    assert!(
        map.entities[1]
            .properties()
            .iter()
            .map(|each| &each.value)
            .eq(&[Datum::Whole(60), Datum::Point([3.0, -4.0])])
    );
}
