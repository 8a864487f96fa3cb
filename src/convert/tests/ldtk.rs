//! LDtk's values, rules, entities and worlds.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::maps::{cells, import, import_in};
use super::*;
use crate::convert::project_files;
use crate::file::save_together;
use crate::level::Level;
use crate::map::{AutoTiler, Datum, Layer, Map, PlayerMover, TerrainId, Tile};
use crate::math::{IVec2, Vec2, ivec2};
use crate::scene::Art;
use crate::value::Colour;

/// Makes a project with one level of 4 by 2 cells of 16 px. The layer with the uid 1 has the `definition`.
fn project(mut definition: Json, layers: &[Json]) -> Json {
    definition["uid"] = json!(1);
    let sheet = json!({"uid": 9, "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 64, "pxHei": 32, "tileGridSize": 16, "__cWid": 4});
    json!({"defs": {"layers": [definition], "tilesets": [sheet]}, "levels": [{"identifier": "L", "pxWid": 64, "pxHei": 32, "layerInstances": layers}]})
}

fn layer(kind: &str, key: &str, contents: Json) -> Json {
    let mut layer = json!({"__identifier": kind, "__type": kind, "__gridSize": 16, "__cWid": 4, "__cHei": 2, "layerDefUid": 1, "__tilesetDefUid": 9});
    layer[key] = contents;
    layer
}

fn int_grid(values: [u8; 8]) -> Json {
    layer("IntGrid", "intGridCsv", json!(values))
}

/// Each tile of a layer: its top left corner, its column and row on the sheet, and its flips.
fn shown(map: &Map, layer: &Layer) -> BTreeSet<([i32; 2], String)> {
    let tiles = AutoTiler::new(map, layer).all();
    tiles
        .map(|(place, laid)| {
            (
                (place.as_vec2() * map.cell_size_of(layer) + laid.shift()).as_ivec2().into(),
                laid.tile.to_string(),
            )
        })
        .collect()
}

fn expected<const N: usize>(tiles: [([i32; 2], &str); N]) -> BTreeSet<([i32; 2], String)> {
    tiles.into_iter().map(|(place, tile)| (place, tile.to_owned())).collect()
}

fn with_rules(rules: &Json, grid: Json) -> Json {
    let values = json!([{"value": 1, "identifier": "wall", "groupUid": 1}, {"value": 2, "identifier": "ice", "groupUid": 1}, {"value": 3, "identifier": "water"}]);
    project(json!({"intGridValues": values, "autoRuleGroups": [{"rules": rules}]}), &[grid])
}

#[test]
fn values_are_terrains_that_collide_as_their_group_says() {
    let values = json!([{"value": 1, "identifier": "water"}, {"value": 2, "identifier": "dirt", "groupUid": 1}, {"value": 3, "identifier": "stone", "groupUid": 1}]);
    let definition = json!({"intGridValuesGroups": [{"uid": 1, "identifier": "Solid"}], "intGridValues": values});
    let text = project(definition, &[int_grid([1, 1, 2, 2, 3, 3, 3, 3])]).to_string();
    let (map, _) = import(&text);
    assert_eq!(cells(&map), "..## ####");
    let respelt = text.replace("[1,1,2,2,3,3,3,3]", "[1.0,1.0,2.0,\"2\",3e0,3,3,3]");
    assert!(respelt != text && cells(&import(&respelt).0) == cells(&map));
    let terrains: Vec<_> =
        map.terrains.iter().map(|terrain| (&*terrain.name, terrain.collision.symbol())).collect();
    assert_eq!(terrains, [("water", '.'), ("dirt", '#'), ("stone", '#')]);
    assert_eq!(map.layers[0].terrain.as_ref().unwrap().cells.0.get(ivec2(0, 1)), TerrainId::new(2));
}

#[test]
fn a_layer_without_baked_tiles_is_drawn_from_its_rules() {
    let rules = json!([
        // The end of any ground of the group, on either side. Beyond the level is wall.
        {"size": 3, "pattern": [0, 0, 0, -1_000_001, 2000, 0, 0, 0, 0], "tileRectsIds": [[1]], "flipX": true, "outOfBoundsValue": 1, "breakOnMatch": true},
        // A stamp that stands on water, half a cell to the left.
        {"size": 1, "pattern": [3], "tileMode": "Stamp", "tileRectsIds": [[2, 3]], "pivotX": 0.5},
        // This one looks beyond the level, and so never applies in the lower row.
        {"size": 3, "pattern": [0, 0, 0, 0, 1, 0, 0, -3, 0], "tileRectsIds": [[4]], "tileYOffset": 3}
    ]);
    let (map, _) = import(&with_rules(&rules, int_grid([1, 1, 0, 2, 1, 1, 3, 0])).to_string());
    assert_eq!(map.layers.len(), 1);
    assert_eq!(
        shown(&map, &map.layers[0]),
        expected([
            ([16, 0], "1,0h"),
            ([48, 0], "1,0"),
            ([24, 16], "2,0"),
            ([40, 16], "3,0"),
            ([0, 3], "0,1")
        ])
    );
}

#[test]
fn what_chance_gave_is_kept_until_the_cell_is_repainted_and_new_ground_is_dressed() {
    let rules = json!([{"uid": 5, "size": 1, "pattern": [1], "tileRectsIds": [[1], [2]], "chance": 0.999, "tileRandomXMin": -2, "tileRandomXMax": 2}]);
    let mut grid = int_grid([1, 1, 1, 0, 0, 0, 0, 0]);
    grid["autoLayerTiles"] = json!([{"px": [1, 0], "src": [32, 0], "d": [5, 0]}, {"px": [30, 0], "src": [16, 0], "d": [5, 2]}]);
    let (mut map, _) = import(&with_rules(&rules, grid).to_string());
    assert_eq!(shown(&map, &map.layers[0]), expected([([1, 0], "2,0"), ([30, 0], "1,0")]));

    let painted = &mut map.layers[0].terrain.as_mut().unwrap().cells.0;
    *painted = painted.shifted(ivec2(4, 2), IVec2::ZERO);
    painted.set(ivec2(0, 0), TerrainId::NONE);
    painted.set(ivec2(3, 1), TerrainId::new(0));
    let places: Vec<[i32; 2]> =
        shown(&map, &map.layers[0]).into_iter().map(|(place, _)| place).collect();
    assert!(matches!(places[..], [[30, 0], [46..=50, 16]]), "{places:?}");
}

fn entity(name: &str, x: i32, fields: Json) -> Json {
    let mut entity = json!({"__identifier": name, "iid": name, "defUid": x, "px": [x, 0], "width": 16, "height": 16});
    entity["fieldInstances"] = fields;
    entity
}

#[test]
fn spikes_that_are_entities_hurt_a_hero_and_can_be_named() {
    let things = layer(
        "Entities",
        "entityInstances",
        json!([
            entity("Player", 0, json!([])),
            entity("Spike", 32, json!([])),
            entity("Crate", 48, json!([]))
        ]),
    );
    let text = project(
        json!({"intGridValues": [{"value": 1}]}),
        &[things, int_grid([0, 0, 0, 0, 1, 1, 1, 1])],
    )
    .to_string();
    let (map, report) = import(&text);
    assert!(
        cells(&map) == "..~. ####"
            && matches!(map.player.mover, PlayerMover::Platformer(_))
            && !report.contains("left out"),
        "{report}"
    );
    let mut chosen = Import::read(&Folder::new().write("a.ldtk", text), &Levels::First).unwrap();
    chosen.choose_collision(&["crate".into()]).unwrap();
    assert_eq!(cells(chosen.finish().unwrap().0.map().unwrap()), "...# ....");
}

#[test]
fn a_definition_is_a_type_with_its_picture_and_its_fields() {
    let field = |name: &str, kind: &str, value: Json| json!({"__identifier": name, "identifier": name, "__type": kind, "__value": value});
    let fields = json!([
        field("to", "Point", json!({"cx": 6, "cy": 1})),
        field("mood", "LocalEnum.Mood", json!("Cross")),
        field("guards", "EntityRef", json!({"entityIid": "Door"})),
        field("route", "Array<Point>", json!([{"cx": 0, "cy": 0}]))
    ]);
    let mut things = layer(
        "Entities",
        "entityInstances",
        json!([entity("Guard", 16, fields.clone()), entity("Door", 32, json!([]))]),
    );
    things["__gridSize"] = json!(8);
    let mut root = project(json!({}), &[things]);
    root["defs"]["enums"] =
        json!([{"identifier": "Mood", "values": [{"id": "Calm"}, {"id": "Cross"}]}]);
    root["defs"]["entities"] = json!([{"uid": 16, "identifier": "Guard", "width": 16, "height": 16, "fieldDefs": fields,
        "tileRenderMode": "FitInside", "tileRect": {"tilesetUid": 9, "x": 32, "y": 0, "w": 32, "h": 32}}]);
    let (map, _) = import(&root.to_string());
    let kind = map.entity_type_of(&map.entities[0]).unwrap();
    let sprite = kind.sprite.as_ref().unwrap();
    assert_eq!((&*kind.name, sprite.corner, sprite.scale), ("Guard", [32.0, 0.0], 0.5));
    assert!(
        matches!(&kind.fields[1].value, Datum::Choice(choice) if choice.options == ["Calm", "Cross"])
    );
    // The guard's centre is at (24, 8), and that of the cell (6, 1) of 8 px at (52, 12).
    let values = [
        Datum::Point([28.0, 4.0]),
        Datum::Text("Cross".into()),
        Datum::Entity(map.entities[1].id()),
        Datum::Path(vec![[-20.0, -4.0]]),
    ];
    assert!(
        map.entities[1].id() != 0
            && map.entities[0].properties()[..4].iter().map(|each| &each.value).eq(&values)
    );
}

#[test]
fn pivots_parallax_faint_tiles_half_tiles_and_icons() {
    let folder = Folder::new();
    folder.image("sheet.png", 48, 32);
    let tiles = json!([{"px": [16, 16], "src": [32, 0], "a": 0.02}]);
    let mut root = project(
        json!({"tilePivotX": 1, "tilePivotY": 1, "parallaxFactorX": 0.25}),
        &[layer("Tiles", "gridTiles", tiles)],
    );
    root["levels"][0]["__bgColor"] = json!("#204060");
    root["defs"]["tilesets"][0] =
        json!({"uid": 9, "relPath": "sheet.png", "pxWid": 48, "pxHei": 32, "tileGridSize": 32});
    let (map, _) = import_in(&folder, &root.to_string());
    // A tile of 32 px whose bottom right corner is its cell's has its foot 16 px further left.
    let layer = &map.layers[0];
    assert_eq!(
        (layer.offset, layer.opacity, layer.parallax, map.background),
        ([-16.0, 0.0], 0.02, [0.75, 1.0], Some(Colour::hex(0x204060)))
    );
    assert_eq!(
        Art::of(&map).tile_image(Tile::new(0, ivec2(1, 0))).unwrap().size_px,
        Vec2::new(16.0, 32.0)
    );
    root["defs"]["tilesets"][0]["relPath"] = Json::Null;
    assert!(import(&root.to_string()).1.contains("LDtk's own icons"));
}

#[test]
fn all_levels_are_a_project_that_is_written_whole_or_not_at_all() {
    let mut root = with_rules(&json!([]), int_grid([0, 0, 0, 0, 1, 1, 1, 1]));
    let level = root["levels"][0].clone();
    let named = |name: &str, depth: u32| {
        let mut level = level.clone();
        level["identifier"] = json!(name);
        level["worldDepth"] = json!(depth);
        level
    };
    root["levels"] = json!([named("Project", 0), named("Hall", 0), named("Attic", 1)]);
    root["worldLayout"] = json!("LinearHorizontal");
    let folder = Folder::new();
    let (document, _) = Import::read(&folder.write("a.ldtk", root.to_string()), &Levels::All)
        .unwrap()
        .finish()
        .unwrap();
    let project = document.project().unwrap();
    assert_eq!(
        project.rooms.iter().map(|room| room.position).collect::<Vec<_>>(),
        [[0.0, 0.0], [64.0, 0.0], [128.0, 544.0]]
    );
    assert_eq!((project.terrains.len(), project.tilesets.len()), (3, 1));

    let game = resolved(&folder.0.path().join("game"));
    let files = project_files(project, &game.join("project.ron"));
    std::fs::create_dir_all(game.join("attic.ron")).unwrap();
    assert!(save_together(&files).is_err() && game.read_dir().unwrap().count() == 1);
    std::fs::remove_dir(game.join("attic.ron")).unwrap();
    save_together(&files).unwrap();
    let level = Level::load(game.join("project.ron")).unwrap();
    assert!(
        level.rooms().all(|room| cells(room.map()) == ".... ####")
            && level.atlas().unwrap().problems().is_empty()
    );
}

#[test]
fn an_aseprite_file_is_its_first_frame_and_a_damaged_one_is_an_error() {
    let chunk = |kind: u16, body: &[u8]| {
        [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), body].concat()
    };
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    // A visible and opaque layer without a name, and a raw cel of one pixel at (1, 0).
    let layer = chunk(0x2004, &words(&[1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let cel = chunk(
        0x2005,
        &[words(&[0, 1, 0]), vec![255], vec![0; 9], words(&[1, 1]), vec![10, 20, 30, 255]].concat(),
    );
    let frame_bytes = (16 + layer.len() + cel.len()) as u16;
    let mut bytes = words(&[128 + frame_bytes, 0, 0xa5e0, 1, 2, 1, 32]);
    bytes.resize(128, 0);
    bytes.extend([words(&[frame_bytes, 0, 0xf1fa, 2, 100, 0, 2, 0]), layer, cel].concat());
    let folder = Folder::new();
    let decoded = |bytes: &[u8]| {
        crate::file::decode_image(
            &Map::default(),
            &crate::map::Link::to_file(&folder.write("a.aseprite", bytes)),
        )
    };
    assert_eq!(decoded(&bytes).unwrap().into_raw(), [0, 0, 0, 0, 10, 20, 30, 255]);
    for length in 0..bytes.len() {
        assert!(decoded(&bytes[..length]).is_err(), "{length} bytes");
        let mut damaged = bytes.clone();
        damaged[length] ^= 0x12;
        drop(decoded(&damaged));
    }
}

/// Compares each ruled layer of a project with the tiles that LDtk baked, and returns how many those are.
fn compare_with_baked(path: &Path) -> usize {
    let root: Json = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let (document, _) = Import::read(path, &Levels::All).unwrap().finish().unwrap();
    let mut count = 0;
    for (room, level) in
        document.project().unwrap().rooms.iter().zip(root["levels"].as_array().unwrap())
    {
        let map = room.map.0.as_ref().unwrap();
        for theirs in level["layerInstances"].as_array().into_iter().flatten() {
            let Some(baked) = theirs["autoLayerTiles"].as_array().filter(|baked| !baked.is_empty())
            else {
                continue;
            };
            let place = format!("{}, {}, {}", path.display(), room.name, theirs["__identifier"]);
            let layer = map
                .layers
                .iter()
                .find(|layer| theirs["__identifier"] == *layer.name && !layer.rules().is_empty())
                .unwrap_or_else(|| panic!("{place} has no rules"));
            let tileset = &map.tilesets
                [AutoTiler::new(map, layer).all().next().unwrap().1.tile.tileset().unwrap()];
            let pair =
                |value: &Json| IVec2::from([0, 1].map(|axis| value[axis].as_i64().unwrap() as i32));
            let described = |tile: &Json| {
                let IVec2 { x, y } = (pair(&tile["src"]) - tileset.margin as i32)
                    / (tileset.tile_size[0] as i32 + tileset.spacing as i32);
                (
                    pair(&tile["px"]).to_array(),
                    format!(
                        "{x},{y}{}",
                        ["", "h", "v", "hv"][tile["f"].as_u64().unwrap() as usize]
                    ),
                )
            };
            // What hangs over the edge of the level is kept or dropped by each in its own way.
            let last_px = (map.bounds().max - map.cell_size_of(layer)).as_ivec2();
            let is_inside = |(px, _): &([i32; 2], String)| {
                IVec2::from(*px).clamp(IVec2::ZERO, last_px) == IVec2::from(*px)
            };
            let without_tileset =
                |(px, tile): ([i32; 2], String)| (px, tile.rsplit(':').next().unwrap().to_owned());
            let ours: BTreeSet<_> =
                shown(map, layer).into_iter().map(without_tileset).filter(is_inside).collect();
            let baked: BTreeSet<_> = baked.iter().map(described).filter(is_inside).collect();
            assert_eq!(
                ours.symmetric_difference(&baked).take(5).collect::<Vec<_>>(),
                Vec::<&_>::new(),
                "{place}"
            );
            count += baked.len();
        }
    }
    count
}

#[test]
#[ignore = "needs LDtk's sample projects, in the folder that LDTK_SAMPLES names"]
fn the_rules_of_ldtks_samples_give_its_baked_tiles() {
    let folder = PathBuf::from(std::env::var_os("LDTK_SAMPLES").unwrap());
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let count: usize = files
        .filter(|file| file.extension().is_some_and(|extension| extension == "ldtk"))
        .map(|file| compare_with_baked(&file))
        .sum();
    println!("{count} tiles are as LDtk baked them");
    assert!(count > 0);
}
