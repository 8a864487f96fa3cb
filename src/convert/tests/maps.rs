//! Tiled and LDtk maps, and the trip to TMX and back.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::*;
use crate::convert::Format;
use crate::level::Level;
use crate::map::{Datum, Entity, Link, Map, PlayerMover, Property, RegionKind};
use crate::math::ivec2;
use crate::testing::example_files;

/// Makes a map of four by two cells of 10 px, whose tileset of three by two has these tiles.
pub(super) fn tmx(tiles: &str, layers: &str) -> String {
    format!("<map orientation='orthogonal' width='4' height='2' tilewidth='10' tileheight='10'>
        <tileset firstgid='1' name='set' tilewidth='10' tileheight='10'><image source='gone.png' width='30' height='20'/>{tiles}</tileset>{layers}</map>")
}

pub(super) fn csv(name: &str, ids: &str) -> String {
    format!("<layer name='{name}' width='4' height='2'><data encoding='csv'>{ids}</data></layer>")
}

pub(super) fn property(id: u32, name: &str, value: &str) -> String {
    format!(
        "<tile id='{id}'><properties><property name='{name}' value='{value}'/></properties></tile>"
    )
}

pub(super) fn import_in(folder: &Folder, text: &str) -> (Map, String) {
    match folder.import(text).unwrap_or_else(|error| panic!("{error}")) {
        (Document::Map(map), report) => (*map, report),
        _ => panic!("it is a map"),
    }
}

pub(super) fn import(text: &str) -> (Map, String) {
    import_in(&Folder::new(), text)
}

/// Spells the collision grid, with a space between rows.
pub(super) fn cells(map: &Map) -> String {
    let row = |y| {
        map.cells
            .read(ivec2(0, y), map.cells.size().x as usize)
            .into_iter()
            .map(|cell| cell.symbol())
            .collect::<String>()
    };
    (0..map.cells.size().y).map(row).collect::<Vec<_>>().join(" ")
}

/// Spells each tile of a layer as `x,y=tile`.
pub(super) fn tiles(map: &Map, layer: usize) -> String {
    map.layers[layer]
        .tiles
        .0
        .all_occupied()
        .map(|(place, tile)| format!("{},{}={tile}", place.x, place.y))
        .collect::<Vec<_>>()
        .join(" ")
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Makes a layer of base64 data, marked as the place of any error.
fn packed(compression: &str, bytes: &[u8]) -> String {
    format!(
        "¦<layer name='a' width='4' height='2'><data encoding='base64' compression='{compression}'>\n {}\n</data></layer>",
        STANDARD.encode(bytes)
    )
}

#[test]
fn every_encoding_reads_the_same_with_its_flips() {
    let ids: [u32; 8] = [1, 0, 0xa000_0005, 0, 0, 0x5000_0003, 0, 0];
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let layers = [
        csv("a", &ids.map(|id| id.to_string()).join(",\n")),
        format!(
            "<layer><data>{}</data></layer>",
            ids.map(|id| if id == 0 { "<tile/>".into() } else { format!("<tile gid='{id}'/>") })
                .concat()
        ),
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip.finish().unwrap()),
        packed(
            "zstd",
            &ruzstd::encoding::compress_to_vec(
                &bytes[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
        ),
    ];
    let json = json!({"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [{"type": "tilelayer", "data": ids}],
        "tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "image": "gone.png", "imagewidth": 30, "imageheight": 20}]});
    for text in
        layers.iter().map(|layer| tmx("", &layer.replace('¦', ""))).chain([json.to_string()])
    {
        let (map, report) = import(&text);
        assert_eq!(tiles(&map, 0), "0,0=0,0 2,0=1,1dh 1,1=2,0v");
        assert!(
            report.contains("gone.png is missing")
                && report.contains("3 cells are solid")
                && report.contains("a weak guess"),
            "{report}"
        );
    }
}

#[test]
fn bad_layers_are_refused_or_kept_with_a_warning() {
    assert_refused(
        &tmx("", &packed("zlib", &zlib(&vec![0; 30 << 20]))),
        "unpacks to more than its 8 cells",
    );
    assert_refused(&tmx("", &packed("zlib", b"nonsense")), "zlib data is damaged");
    assert_refused(
        &tmx("", &format!("¦{}", csv("a", "1,x"))),
        "in the layer \"a\", \"x\" is not a tile id",
    );
    assert_refused(&format!("¦{}", tmx("", "").replace("orthogonal", "hexagonal")), "hexagonal");
    assert_refused(&tmx("", "").replace("width='4'", "width='4000000000'"), "65,536 cells a side");
    let (map, report) = import(&tmx("", &csv("a", "1,7,2")));
    assert_eq!(tiles(&map, 0), "0,0=0,0 2,0=1,0");
    assert!(
        report.contains("3 tile ids for 8 cells")
            && report.contains("the tile id 7 at 1, 0 is in no tileset"),
        "{report}"
    );
}

#[test]
fn collision_is_found_by_layer_property_shape_and_class() {
    let slope = "<tile id='0'><objectgroup><object x='0' y='10'><polygon points='0,0 10,0 10,-10'/></object></objectgroup></tile>";
    let art = csv("Ground", "1,2147483649,2,3,4,0,0,0");
    let hidden = format!(
        "<group name='Meta' visible='0'>{}{}</group>{art}",
        csv("COLLISION_2", "0,0,0,0,1,1,1,1"),
        csv("one-way", "0,0,0,1,0,0,0,0")
    );
    for (marks, layers, expected) in [
        (String::new(), hidden, "...= ####"),
        (
            property(0, "Collides", "true")
                + &property(1, "collides", "false")
                + &property(2, "is_lethal", "1"),
            art.clone(),
            "##.~ ....",
        ),
        (
            property(1, "walkable", "false") + &property(2, "walkable", "true"),
            art.clone(),
            "..#. ....",
        ),
        (
            format!("{slope}<tile id='3' class='Ladder'/><tile id='2' type='solid'/>"),
            art.clone(),
            "JL.# H...",
        ),
        (String::new(), format!("{}{art}", csv("Background", "1,1,1,1,1,1,1,1")), "#### #..."),
        (String::new(), csv("a", "1,0,0,0,0,0,0,0") + &csv("b", "1,0,0,0,0,0,0,0"), ".... ...."),
    ] {
        assert_eq!(cells(&import(&tmx(&marks, &layers)).0), expected, "{marks}");
    }
}

#[test]
fn objects_mark_cells_give_the_start_and_keep_their_properties() {
    let folder = Folder::new();
    folder.write("door.tx", "<template><object type='exit' width='10' height='20'><properties><property name='to' value='cave'/><property name='n' type='int' value='1'/></properties></object></template>");
    let (map, report) = import_in(&folder, &tmx("", "<objectgroup name='Obstacles' offsetx='10'>
        <object name='wall' x='0' y='10' width='10' height='24' rotation='-90'/><object name='zombie' x='0' y='10' width='10' height='10'/>
        <object name='Player' x='-5' y='15'><point/></object></objectgroup>
        <objectgroup name='Doors'><object template='door.tx' x='30' y='0'><properties><property name='n' type='int' value='-7'/></properties></object></objectgroup>"));
    assert_eq!(
        (cells(&map).as_str(), map.player.position, map.entities.len()),
        (".##. ....", [5.0, 15.0], 3)
    );
    let Entity::Region(door) = &map.entities[2] else { panic!("it has an area") };
    let properties = [("n", Datum::Whole(-7)), ("to", Datum::Text("cave".into()))]
        .map(|(name, value)| Property { name: name.into(), value });
    assert_eq!(
        (door.kind, door.position, &door.properties[..]),
        (RegionKind::Exit, [35.0, 10.0], &properties[..])
    );
    assert!(
        report.contains("approximated: the shapes of the object layer \"Obstacles\""),
        "{report}"
    );
}

#[test]
fn an_infinite_map_starts_at_its_first_chunk_and_an_external_tileset_is_relative_to_itself() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("sets")).unwrap();
    let set = folder.write("sets/a.tsj", json!({"tilewidth": 8, "tileheight": 8, "columns": 2, "image": "a.png", "tileproperties": {"2": {"solid": true}}}).to_string());
    let (map, _) = import_in(&folder, "<map infinite='1' width='9' height='9' tilewidth='8' tileheight='8'><tileset firstgid='5' source='sets/a.tsj'/>
        <layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>7,5</chunk><chunk x='0' y='0' width='2' height='1'>0,7</chunk></data></layer>
        <objectgroup><object name='spawn' x='0' y='0'/></objectgroup></map>");
    assert_eq!(
        (cells(&map).as_str(), tiles(&map, 0).as_str(), map.player.position),
        ("#... ...#", "0,0=0,1 1,0=0,0 3,1=0,1", [16.0, 8.0])
    );
    assert_eq!(map.tilesets[0].image, Link::to_file(&set.with_file_name("a.png")));
}

#[test]
fn an_ldtk_level_keeps_stacked_tiles_values_and_fields() {
    let folder = Folder::new();
    let tile = |x, src, flips| json!({"px": [x, 0], "src": [src, 1], "f": flips});
    let level = json!({"identifier": "Cave", "pxWid": 32, "pxHei": 8, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Hero", "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8,
            "fieldInstances": [{"__identifier": "speed", "__type": "Float", "__value": 2}, {"__identifier": "bag", "__type": "Array<Int>", "__value": [5]}]}]},
        {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 1, "layerDefUid": 1, "__tilesetDefUid": 2,
            "intGridCsv": [1, 0, 2, 3], "autoLayerTiles": [tile(0, 1, 0), tile(8, 11, 1), tile(0, 21, 2)]}]});
    folder.write("cave.ldtkl", level.to_string());
    let path = folder.write("world.ldtk", json!({"worlds": [{"levels": [{"identifier": "Hall", "pxWid": 8, "pxHei": 8}, {"identifier": "Cave", "externalRelPath": "cave.ldtkl", "layerInstances": null}]}],
        "defs": {"tilesets": [{"uid": 2, "tileGridSize": 8, "padding": 1, "spacing": 2, "relPath": "t.aseprite"}],
            "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": "water"}, {"value": 2, "identifier": "Ladder"}]}]}}).to_string());
    let (Document::Map(map), _) =
        Import::read(&path, &Levels::Named("Cave".into())).unwrap().finish().unwrap()
    else {
        panic!("it is a map")
    };
    assert_eq!(
        [cells(&map), tiles(&map, 0), tiles(&map, 1)],
        ["#.H.", "0,0=0,0 1,0=1,0h", "0,0=2,0v"]
    );
    assert!(
        map.player.position == [12.0, 4.0]
            && matches!(map.player.mover, PlayerMover::Platformer(_))
    );
    assert!(
        map.entities[0]
            .properties()
            .iter()
            .map(|property| (property.name.as_str(), &property.value))
            .eq([("speed", &Datum::Number(2.0)), ("bag.0", &Datum::Whole(5))])
    );
    assert!(
        Import::read(&path, &Levels::First)
            .unwrap()
            .finish()
            .unwrap()
            .1
            .iter()
            .any(|note| note.to_string() == "left out: the other levels: Cave")
    );
    assert!(
        Import::read(&path, &Levels::Named("Cafe".into()))
            .unwrap_err()
            .cause()
            .contains("did you mean \"Cave\"?")
    );
}

#[test]
fn every_example_map_comes_back_from_tmx_as_it_was() {
    let folder = Folder::new();
    let odd = folder.write("odd.ron", r#"Map(name: "\"弾\" <幕> & 'x'", notes: "a\n\tb", properties: [(name: "<\"名\">", value: Text("1\n2")), (name: "c", value: Colour("102030"))],
        entities: [Marker(name: "</object>", position: (0.5, -3), tags: ["a", "b"], properties: [(name: "f", value: Number(0.1))])])"#);
    for path in example_files().into_iter().chain([odd]) {
        let level = Level::load(&path).unwrap();
        if let Document::Map(_) = **level.document() {
            let tmx = folder.write("trip.tmx", "");
            assert_eq!(Format::Tmx.export(&level, &tmx, Some(&path), |_| Ok(())).unwrap(), [""; 0]);
            assert!(
                Import::read(&tmx, &Levels::First).unwrap().finish().unwrap().0
                    == **level.document(),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn a_ground_that_covers_the_map_is_a_floor_and_not_a_wall() {
    assert!(import(&tmx("", &csv("Ground", "1,1,1,1,1,1,1,1"))).0.cells.is_blank());
    assert_eq!(import(&tmx("", &csv("Ground", "0,0,0,0,1,1,1,1"))).0.cells.count(), 4);
}
