//! Tiled's shapes, objects, art and worlds.

use serde_json::json;

use super::maps::{cells, csv, import, import_in, tiles, tmx};
use super::*;
use crate::collision::tiles::Cell;
use crate::map::{Datum, Entity, Joins, Link, Map, Marker, RegionKind, Role, Slot};
use crate::math::vec2;
use crate::sim::{Button, Input, World};
use crate::value::Colour;

/// Makes a map of 8 by 6 cells of 16 px.
pub(super) fn room(contents: &str) -> String {
    format!("<map width='8' height='6' tilewidth='16' tileheight='16'>{contents}</map>")
}

pub(super) fn objects(layer: &str, objects: &str) -> String {
    format!("<objectgroup name='{layer}'>{objects}</objectgroup>")
}

/// Makes a tileset of two tiles of this size, of which the first has these contents.
fn tileset([width, height]: [u32; 2], first_tile: &str, more: &str) -> String {
    format!(
        "<tileset firstgid='1' name='t' tilewidth='{width}' tileheight='{height}'><image source='t.png' width='{}' height='{height}'/>{more}<tile id='0'>{first_tile}</tile></tileset>",
        2 * width
    )
}

/// Makes a layer of such a map, with tile ids in some cells.
fn painted(ids: &[([usize; 2], u32)]) -> String {
    let mut all = [0; 48];
    for &([x, y], id) in ids {
        all[y * 8 + x] = id;
    }
    format!(
        "<layer name='art'><data encoding='csv'>{}</data></layer>",
        all.map(|id| id.to_string()).join(",")
    )
}

const FLOOR: &str = "<object x='0' y='80' width='128' height='16'/>";

fn rows(map: &Map) -> Vec<String> {
    cells(map).split(' ').map(Into::into).collect()
}

fn marker(map: &Map, index: usize) -> &Marker {
    let Entity::Marker(marker) = &map.entities[index] else { panic!("it is a marker") };
    marker
}

#[test]
fn lines_and_thin_boxes_are_ledges_or_walls() {
    let thin = "<object x='16' y='48' width='32' height='5'/><object type='platform' x='80' y='48'><polyline points='0,0 32,0'/></object><object x='114' y='0' width='3' height='32'/>";
    let (map, _) = import(&room(&objects("collision", &format!("{FLOOR}{thin}"))));
    assert_eq!(cells(&map), ".......# .......# ........ .==..==. ........ ########");
    let ledge = objects("OneWay", "<object name='ledge' x='0' y='16' width='48' height='4'/>");
    assert_eq!(rows(&import(&room(&(objects("Collision", FLOOR) + &ledge))).0)[1], "===.....");
}

#[test]
fn a_ramp_becomes_slopes_that_a_hero_runs_up() {
    let ramp = "<object x='48' y='80'><polygon points='0,0 48,-48 48,0'/></object><object x='96' y='32' width='32' height='48'/>";
    let start = objects("things", "<object name='player' x='16' y='72'><point/></object>");
    let (map, _) = import(&room(&(objects("collision", &format!("{FLOOR}{ramp}")) + &start)));
    assert_eq!(rows(&map)[2..5], [".....J##", "....J###", "...J####"]);
    let mut world = World::new(
        &crate::Level::from_bytes(to_ron(&Document::Map(map.into())).as_bytes()).unwrap(),
    );
    for _ in 0..120 {
        world.step(Input::default().button(Button::Right, true));
    }
    assert_eq!(world.player().position, [122.0, 24.5]);
}

#[test]
fn a_scrap_of_collision_does_not_hide_the_ground_and_a_label_is_no_wall() {
    let scrap = objects("collision", "<object x='112' y='64' width='16' height='16'/>");
    assert_eq!(
        rows(&import(&room(&(objects("ground", FLOOR) + &scrap))).0)[4..],
        [".......#", "########"]
    );
    let floor: Vec<_> = (0..8).map(|x| ([x, 5], 1)).collect();
    let label = objects(
        "notes",
        "<object name='Wall' x='32' y='16' width='48' height='16'><text>Mind</text></object>",
    );
    let (map, _) = import(&room(&(tileset([16, 16], "", "") + &painted(&floor) + &label)));
    assert_eq!((map.cells.count(), &*rows(&map)[5]), (8, "########"));
}

#[test]
fn the_shapes_of_a_tile_collide_where_it_is_drawn() {
    let shape = |x, y, width, height| {
        format!(
            "<objectgroup><object x='{x}' y='{y}' width='{width}' height='{height}'/></objectgroup>"
        )
    };
    let marked = |text: String| {
        import(&room(&text))
            .0
            .cells
            .all_occupied()
            .map(|(place, _)| place.to_array())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        marked(tileset([32, 48], &shape(0, 0, 32, 48), "") + &painted(&[([1, 3], 1)])),
        [[1, 1], [2, 1], [1, 2], [2, 2], [1, 3], [2, 3]]
    );
    let flipped = painted(&[([0, 3], 1), ([3, 3], 0x8000_0001), ([6, 3], 0x4000_0001)]);
    assert_eq!(
        marked(tileset([32, 32], &shape(0, 0, 16, 16), "") + &flipped),
        [[0, 2], [4, 2], [6, 3]]
    );
    let lowered = tileset([16, 16], &shape(0, 0, 16, 16), "<tileoffset x='0' y='16'/>");
    assert_eq!(marked(lowered + &painted(&[([0, 1], 1), ([1, 1], 1)])), [[0, 2], [1, 2]]);
    let object = objects("collision", "<object gid='1' x='32' y='80' width='64' height='64'/>");
    let (map, _) = import(&room(&(tileset([32, 32], &shape(0, 16, 32, 16), "") + &object)));
    assert_eq!(
        (cells(&map).as_str(), map.entities.len()),
        ("........ ........ ........ ..####.. ..####.. ........", 1)
    );
}

#[test]
fn the_class_and_the_properties_of_a_tiles_shapes_give_its_kind() {
    let marks = "<tile id='0'><objectgroup><object type='hazard' width='10' height='10'/></objectgroup></tile>
        <tile id='1'><objectgroup><object width='10' height='10'><properties><property name='one_way' type='bool' value='true'/></properties></object></objectgroup></tile>
        <tile id='2'><objectgroup><properties><property name='ladder' value='true'/></properties></objectgroup></tile>";
    assert_eq!(cells(&import(&tmx(marks, &csv("art", "3,0,0,0,1,1,2,2"))).0), "H... ~~==");
}

#[test]
fn an_infinite_map_holds_its_objects() {
    let chunk = "<layer><data encoding='csv'><chunk x='0' y='0' width='2' height='1'>0,0</chunk></data></layer>";
    let floor = objects("Collision", "<object x='0' y='128' width='640' height='16'/>");
    let (map, _) = import(&room(&format!("{chunk}{floor}")).replace("<map", "<map infinite='1'"));
    assert_eq!((map.cells.size().to_array(), map.cells.count()), ([40, 9], 40));
}

#[test]
fn a_tile_object_has_its_picture_its_class_and_its_place_also_from_a_template() {
    let folder = Folder::new();
    folder.write("props.tsx", "<tileset name='props' tilewidth='16' tileheight='16' objectalignment='center'><image source='p.png' width='32' height='16'/>
        <tile id='1' type='prize'><properties><property name='worth' type='int' value='5'/></properties></tile></tileset>");
    folder.write("prize.tx", "<template><tileset firstgid='1' source='props.tsx'/><object gid='2' width='16' height='16'/></template>");
    folder.write("crate.tx", "<template><object class='crate' width='16' height='16'/></template>");
    let things = objects("things", "<object gid='4' x='32' y='32' width='16' height='16'/><object template='prize.tx' x='32' y='32'/>
        <object gid='1' x='16' y='33'/><object type='barrel' template='crate.tx' x='16' y='34'/>
        <object gid='1073741826' x='0' y='48' width='32' height='48' rotation='90'/>");
    let (map, _) = import_in(
        &folder,
        &room(&format!(
            "{}<tileset firstgid='3' source='props.tsx'/>{things}",
            tileset([16, 16], "", "")
        )),
    );
    for prize in &map.entities[..2] {
        assert_eq!(
            (prize.position(), prize.type_name(), &prize.properties()[0].value),
            (vec2(32.0, 32.0), Some("prize"), &Datum::Whole(5))
        );
    }
    let kind = &map.entity_types[0];
    assert_eq!(
        (&kind.role, kind.sprite.as_ref().unwrap().corner),
        (&Role::Decoration, [16.0, 0.0])
    );
    assert_eq!(
        (marker(&map, 2).position, map.entities[3].type_name()),
        ([24.0, 25.0], Some("barrel"))
    );
    // Turned about its bottom left corner, it lies from there 48 px to the right and 32 down.
    let turned = marker(&map, 4);
    assert!(map.entities[4].position().abs_diff_eq(vec2(24.0, 64.0), 1e-3));
    assert_eq!(
        (turned.scale, turned.rotation, turned.mirrored, turned.picture_at),
        ([2.0, 3.0], 270.0, true, Some([16.0, 0.0]))
    );
    assert_eq!(turned.layer.as_deref(), Some(&*map.layers[0].name));
}

#[test]
fn static_bodies_collide_and_a_tall_picture_at_the_start_is_the_hero() {
    let fixed = "<properties><property name='bodyType' value='static'/></properties>";
    let ground = objects(
        "ground",
        &format!(
            "<object gid='1' x='0' y='96' width='128' height='16'>{fixed}</object><object gid='2' x='96' y='48'/>"
        ),
    );
    let start = objects("game", "<object name='hero' type='knight' gid='2' x='16' y='80'/>");
    let (map, _) = import(&room(&(tileset([16, 48], "", "") + &ground + &start)));
    assert_eq!((map.cells.count(), &*rows(&map)[5]), (8, "########"));
    assert!(
        map.player.sprite.is_some()
            && matches!(&map.player.mover, crate::map::PlayerMover::Platformer(hero) if hero.size[1] == 3.0)
    );
}

#[test]
fn references_hidden_objects_and_names_mean_what_they_did() {
    let lever = "<object id='7' name='lever' x='8' y='8'><properties><property name='opens' type='object' value='13'/></properties></object>";
    let (map, _) = import(&room(&objects(
        "things",
        &format!(
            "{lever}<object id='12' name='door' x='40' y='8'/><object id='13' name='door' x='56' y='8'/>"
        ),
    )));
    let Datum::Entity(id) = map.entities[0].properties()[0].value else {
        panic!("it is a reference")
    };
    assert_eq!(map.entity_with_id(id), Some(2));

    let draft = "<objectgroup visible='0'><object name='player' x='8' y='8'/><object name='exit' x='16' y='32' width='16' height='16'/></objectgroup>";
    let (map, _) = import(&room(&format!(
        "{draft}{}",
        objects("things", "<object name='player' x='56' y='56'/>")
    )));
    assert!(
        map.player.position == [56.0; 2]
            && matches!(&map.entities[1], Entity::Region(exit) if exit.kind == RegionKind::Other)
    );

    let creatures = objects(
        "enemies",
        "<object type='KillerBee' width='16' height='16'/><object type='Goalkeeper' x='32' width='16' height='16'/>",
    );
    let (map, _) = import(&room(&creatures));
    assert!(
        map.cells.is_blank()
            && map
                .entity_types
                .iter()
                .map(|kind| &kind.role)
                .eq([&Role::Region(RegionKind::Other); 2])
    );
    let gate = "<object name='gate' x='16' y='16' width='16' height='32'><properties><property name='needs' value='key'/></properties></object>";
    let (map, _) = import(&room(&objects("Collision", gate)));
    assert_eq!(
        (map.cells.count(), map.entities[0].name(), map.entities[0].properties().len()),
        (2, "gate", 1)
    );
}

#[test]
fn properties_keep_their_types() {
    let folder = Folder::new();
    let list = "<property name='glass' type='color' value='#80ff0000'/><property name='music' type='file' value='sound/cave.ogg'/><property name='count' type='int'/>";
    let (map, report) = import_in(&folder, &room(&format!("<properties>{list}</properties>")));
    let music = Datum::File(Link::to_file(&resolved(&folder.0.path().join("sound/cave.ogg"))));
    assert!(map.properties.iter().map(|each| &each.value).eq(&[
        Datum::Colour(Colour([255, 0, 0])),
        music,
        Datum::Whole(0)
    ]));
    assert!(report.contains("lose their opacity"), "{report}");
}

#[test]
fn animations_groups_classes_and_image_layers_are_kept() {
    let lava = "<properties><property name='lava' type='bool' value='true'/></properties><animation><frame tileid='1' duration='100'/><frame tileid='0' duration='250'/></animation>";
    let inner = painted(&[([0, 0], 1)]).replace("<layer", "<layer class='Roof' parallaxx='0.5'");
    let (map, _) = import(&room(&format!(
        "{}<imagelayer name='sky' x='20' y='10' repeatx='1'><image source='sky.png'/></imagelayer><group name='Night' opacity='0.5'><group name='Far' opacity='0.5'>{inner}</group></group>",
        tileset([16, 16], lava, "")
    )));
    let frames: Vec<_> = map.tilesets[0].tiles[0]
        .animation
        .iter()
        .map(|frame| (frame.at[0], frame.frames))
        .collect();
    assert_eq!((frames, map.cells.get([0, 0].into())), (vec![(1.0, 6), (0.0, 15)], Cell::Hazard));
    let [sky, art] = &map.layers[..] else { panic!("there are two layers") };
    assert!(
        sky.visible && sky.repeats_x && sky.offset == [20.0, 10.0] && sky.image.stem() == "sky"
    );
    let group = &map.groups[map.group_index(art).unwrap()];
    assert_eq!(
        (&*group.name, group.opacity, art.parallax, &art.properties[0].value),
        ("Night / Far", 0.25, [0.5, 1.0], &Datum::Text("Roof".into()))
    );
}

#[test]
fn a_gap_in_csv_is_an_empty_cell() {
    assert_eq!(
        tiles(&import(&tmx("", &csv("a", "1,,2,3,\n0,0,0,1"))).0, 0),
        "0,0=0,0 2,0=1,0 3,0=2,0 3,1=0,0"
    );
}

#[test]
fn the_report_says_what_does_not_fit_and_no_flood_cuts_it_off() {
    let shifted =
        painted(&[([0, 2], 1), ([1, 2], 1)]).replace("name='art'", "name='Collision' offsetx='7'");
    for (contents, said) in [
        (
            objects("things", "<object name='death' width='60' height='4' rotation='45'/>"),
            "becomes its box",
        ),
        (
            objects("Collision", "<object width='128' height='96'><capsule/></object>"),
            "do not fit the cells",
        ),
        (tileset([16, 16], "", "") + &shifted, "do not fit the cells"),
    ] {
        let (_, report) = import(&room(&contents));
        assert!(report.contains(said), "{report}");
    }
    let missing: String = (0..100)
        .map(|number| format!("<imagelayer mode='add'><image source='{number}.png'/></imagelayer>"))
        .collect();
    let (_, report) = import(&room(&missing));
    assert!(
        report.lines().count() < 10
            && report.contains("and 97 more")
            && report.contains("blend modes"),
        "{report}"
    );

    let folder = Folder::new();
    folder.image("t.png", 16, 8208);
    assert!(
        import_in(&folder, &room(&tileset([16, 16], "", ""))).1.contains("at most 8192 pixels")
    );
    let latin = [b"<map name='ch".as_slice(), &[0xe2], b"teau'/>"].concat();
    assert!(folder.import(latin).unwrap_err().cause().contains("not UTF-8"));
}

#[test]
fn a_terrain_set_becomes_terrains_with_the_collision_of_their_tiles() {
    let wang = |id: u32, corners: &str| format!("<wangtile tileid='{id}' wangid='{corners}'/>");
    let set = format!(
        "<tile id='0'><properties><property name='solid' value='true'/></properties></tile><wangsets><wangset name='Set'><wangcolor name='Rock'/><wangcolor name='Sand'/>{}{}{}{}</wangset></wangsets>",
        wang(0, "0,1,0,1,0,1,0,1"),
        wang(1, "0,2,0,1,0,2,0,2"),
        wang(2, "0,2,0,1,0,1,0,2"),
        wang(3, "0,2,0,2,0,2,0,2")
    );
    let (map, _) = import(&tmx(&set, &csv("a", "1,4,0,0,0,0,0,0")));
    let [rock, sand] = &map.terrains[..] else { panic!("there are two terrains") };
    let tile_in =
        |slot: &str| rock.diagram.0[&Slot::try_from(slot.to_owned()).unwrap()].first().to_string();
    assert_eq!(["###/###/###", ".../.##/.##", ".../###/###"].map(tile_in), ["0,0", "1,0", "2,0"]);
    assert_eq!(sand.diagram.0[&Slot::Full(Joins::ALL)].first().to_string(), "0,1");
    assert!(
        [rock.collision, sand.collision] == [Cell::Solid, Cell::Empty]
            && map.layers[1].terrain.is_some()
    );
}

#[test]
fn a_world_is_a_project_of_its_listed_and_its_matching_maps() {
    let folder = Folder::new();
    let map = room(&(tileset([16, 16], "", "") + &objects("Collision", FLOOR)));
    for name in ["a.tmx", "x2-y1.tmx", "on top.tmx"] {
        folder.write(name, &map);
    }
    let listed = json!([{"fileName": "a.tmx", "x": -128, "y": 0}, {"fileName": "gone.tmx"}, {"fileName": "on top.tmx", "x": -100, "y": 0}]);
    let world = json!({"maps": listed, "patterns": [{"regexp": "x(\\d+)-y(\\d+)\\.tmx", "multiplierX": 128, "multiplierY": 96, "offsetX": 5}]});
    let (document, notes) =
        Import::read(&folder.write("w.world", world.to_string()), &Levels::First)
            .unwrap()
            .finish()
            .unwrap();
    let project = document.project().unwrap();
    let rooms: Vec<_> = project.rooms.iter().map(|room| (&*room.name, room.position)).collect();
    assert_eq!(
        rooms,
        [("a", [-128.0, 0.0]), ("on top", [-128.0, 448.0]), ("x2-y1", [261.0, 96.0])]
    );
    assert!(
        project.tilesets.len() == 1
            && notes.iter().any(|note| note.to_string().contains("gone.tmx"))
    );
}
