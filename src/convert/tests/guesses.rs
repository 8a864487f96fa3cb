//! The kind of game, and the start.

use super::maps::{cells, csv, import, property, tmx};
use crate::map::{Map, PlayerMover};

/// Imports a map of 16 px cells whose walls are `#`, with a `P` for the player and an `o` for each thing.
fn drawn(drawing: &str) -> Map {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let mut objects = String::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.char_indices().filter(|(_, symbol)| "Po".contains(*symbol)) {
            let name = if symbol == 'P' { "player" } else { "thing" };
            objects += &format!("<object name='{name}' x='{}' y='{}'/>", x * 16 + 8, y * 16 + 8);
        }
    }
    let ids: Vec<&str> =
        rows.concat().chars().map(|symbol| if symbol == '#' { "1" } else { "0" }).collect();
    import(&format!(
        "<map width='{}' height='{}' tilewidth='16' tileheight='16'><tileset/><layer name='Solid'><data encoding='csv'>{}</data></layer><objectgroup>{objects}</objectgroup></map>",
        rows[0].len(),
        rows.len(),
        ids.join(",")
    ))
    .0
}

fn is_hero(map: &Map) -> bool {
    matches!(map.player.mover, PlayerMover::Platformer(_))
}

#[test]
fn things_that_stand_on_floors_make_a_platformer_and_the_same_upside_down_do_not() {
    let cave = "########## #........# #........# #.....o..# #....###.# #........# #........# #P.o...o.# ##########";
    assert!(is_hero(&drawn(cave)));
    let upside_down: Vec<&str> = cave.split(' ').rev().collect();
    assert!(!is_hero(&drawn(&upside_down.join(" "))));
    let dungeon = "########## #...#....# #.o.#..o.# #...#....# #........# #.P.#.o..# #...#....# #...#....# ##########";
    assert!(!is_hero(&drawn(dungeon)));
}

#[test]
fn with_no_start_a_hero_stands_on_the_first_floor_and_not_in_a_sealed_hollow() {
    let map = drawn(
        "................ ................ ...###.......... ...###......###. ...#.#....###### ...############# ...#############",
    );
    assert!(is_hero(&map));
    assert_eq!(map.player.position, [56.0, 24.0]);
}

#[test]
fn only_walkable_tiles_are_free_and_a_few_platforms_are_ledges() {
    assert_eq!(
        cells(&import(&tmx(&property(0, "walkable", "true"), &csv("a", "2,1,1,2,2,2,0,2"))).0),
        "#..# ##.#"
    );
    let layers = csv("Terrain", "0,0,0,0,1,1,1,1") + &csv("Platforms", "0,1,0,0,0,0,0,0");
    assert_eq!(cells(&import(&tmx("", &layers)).0), ".=.. ####");
}

#[test]
fn a_tall_narrow_map_is_a_stage_that_starts_at_the_bottom() {
    let map = drawn(&"#......# ".repeat(40));
    assert!(map.scrolling().is_some() && !is_hero(&map));
    assert_eq!(map.player.position, [72.0, 600.0]);
}

#[test]
fn an_object_that_is_as_far_away_as_a_number_can_say_is_refused() {
    super::assert_refused(
        &tmx("", "<objectgroup><object x='3e38' y='5'/></objectgroup>"),
        "past a limit",
    );
}

#[test]
fn the_spawn_of_something_else_is_not_the_start() {
    let objects = "<objectgroup><object name='banana' type='spawn' x='5' y='5'/><object type='spawn' x='25' y='5'/></objectgroup>";
    assert_eq!(import(&tmx("", objects)).0.player.position, [25.0, 5.0]);
}
