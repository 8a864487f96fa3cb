//! What a game reads of a level's art: moving layers, terrains, entity types and sprites.

use curtainfire::{Button, Level, PropertyValue, World};

use crate::support::{cells, level, play};

const SHEET: &str = r#"tilesets: [(image: "sheet.png", tile_size: (8, 8), scale: 2,
    tiles: [(at: (0, 0), animation: [(at: (0, 0), frames: 3), (at: (5, 1), frames: 2)])])]"#;

fn wide_map(fields: &str) -> Level {
    level(&format!("Map({}, {fields})", cells(&format!("{} ", ".".repeat(100)).repeat(10))))
}

#[test]
fn an_image_moves_by_its_parallax_and_drift_and_repeats() {
    let level = wide_map(
        r##"background: "#102030", groups: [(name: "far", parallax: (0.5, 1), opacity: 0.5)],
        layers: [(image: "sky.png", image_scale: 2, group: "far", parallax: (0.5, 1), drift: (-1, 0), repeats_x: true)]"##,
    );
    assert_eq!(level.background(), Some([16, 32, 48]));
    let sky = level.layers().next().unwrap();
    assert_eq!((sky.image(), sky.tint()[3]), (Some("sky.png"), 128));
    // The camera has gone 400 px and the sky a quarter as far, so a copy starts at 300, less 30 of drift.
    let areas: Vec<_> =
        sky.image_areas_in([50.0, 40.0], [[400.0, 0.0], [560.0, 160.0]], 30).collect();
    assert_eq!(areas, [[[370.0, 0.0], [470.0, 80.0]], [[470.0, 0.0], [570.0, 80.0]]]);
}

#[test]
fn tiles_are_animated_scaled_and_repeated_for_a_camera() {
    let level = wide_map(&format!(
        r#"{SHEET}, layers: [(parallax: (0.5, 1), repeats_x: true, tiles: ["0,0h . . 1,0"])]"#
    ));
    let layer = level.layers().next().unwrap();
    let in_view = |frame: u32| {
        let tiles = layer.tiles_in([[200.0, 0.0], [260.0, 100.0]], frame).into_iter();
        tiles.filter(|tile| (200.0..260.0).contains(&tile.foot[0])).collect::<Vec<_>>()
    };
    // Four cells repeat every 64 px, from 100.
    let feet: Vec<_> = in_view(0).iter().map(|tile| tile.foot).collect();
    assert_eq!(feet, [[212.0, 16.0], [228.0, 16.0]]);
    let corners = [0, 2, 3, 4, 5].map(|frame| in_view(frame)[1].part.unwrap()[0]);
    assert_eq!(corners, [0.0, 0.0, 40.0, 40.0, 0.0]);
    assert!(in_view(3)[1].flips_x && in_view(3)[1].scale == 2.0);
}

#[test]
fn a_game_finds_the_terrain_under_a_point() {
    let level = level(
        r###"Map(cells: ["##."], terrains: [(name: "rock"), (name: "ice", tags: ["slippery"])],
        layers: [(terrain: (walls: "rock", cells: [".b"]))])"###,
    );
    let layer = level.layers().next().unwrap();
    let names = [8.0, 24.0, 40.0, -8.0, f32::NAN]
        .map(|x| layer.terrain_at([x, 8.0]).map(|terrain| terrain.name));
    assert_eq!(names, [Some("rock"), Some("ice"), None, None, None]);
    assert_eq!(layer.terrain_at([24.0, 8.0]).unwrap().tags, ["slippery"]);
}

#[test]
fn a_role_decides_what_placements_are_and_fields_have_defaults() {
    let with_role = |role: &str| {
        level(&format!(
            r#"Map(enemy_types: [(name: "bat")],
            entity_types: [(name: "thing", role: {role}, fields: [(name: "n", value: Whole(1)), (name: "to", value: Entity(0))])],
            entities: [Marker(entity_type: "thing", position: (50, 50), properties: [(name: "to", value: Entity(7))]),
                Marker(entity_type: "thing", position: (90, 50), id: 7, properties: [(name: "n", value: Whole(2)), (name: "to", value: Entity(8))])])"#
        ))
    };
    let counts = |role: &str| {
        let mut world = World::new(&with_role(role));
        play(&mut world, 2, &[]);
        (world.enemies().count(), world.pickups().count())
    };
    assert_eq!(["Decoration", "Pickup()", r#"Enemy("bat")"#].map(counts), [(0, 0), (0, 2), (2, 0)]);
    let level = with_role("Marker");
    let values: Vec<_> = level
        .entities()
        .flat_map(|placed| ["n", "to"].map(|name| placed.property(name).unwrap()))
        .collect();
    use PropertyValue::{Entity, Whole};
    assert_eq!(values, [Whole(1), Entity(Some(1)), Whole(2), Entity(None)]);
}

fn hero(art: &str) -> World {
    let floor = cells(&format!("{} {}", format!("{} ", ".".repeat(40)).repeat(9), "#".repeat(40)));
    World::new(&level(&format!(
        "Map({floor}, player: (position: (320, 136), mover: Platformer(), {art}))"
    )))
}

const HERO_ART: &str = r#"sprite: (image: "hero.png"), animations: [
    (state: Run, corner: (0, 16), frames: 4, frame_time: 5),
    (state: Jump, corner: (0, 32), frames: 2, frame_time: 3, once: true)]"#;

#[test]
fn a_hero_has_an_animation_for_each_state_and_a_jump_plays_once() {
    let mut world = hero(HERO_ART);
    let mut after = |frames: u32, buttons: &[Button]| {
        play(&mut world, frames, buttons);
        let sprite = world.player_sprite().unwrap();
        ([sprite.part[0], sprite.part[1]], sprite.is_mirrored)
    };
    assert_eq!(after(10, &[]), ([0.0, 0.0], false));
    assert_eq!(after(3, &[Button::Left]), ([0.0, 16.0], true));
    assert_eq!(after(5, &[Button::Left]), ([16.0, 16.0], true));
    assert_eq!(after(15, &[Button::Left]), ([0.0, 16.0], true));
    assert_eq!(after(2, &[Button::Jump]), ([0.0, 32.0], true));
    for _ in 0..6 {
        assert_eq!(after(3, &[Button::Jump]).0, [16.0, 32.0]);
    }
    assert_eq!(after(90, &[]), ([0.0, 0.0], true));
}

#[test]
fn art_does_not_touch_the_hash() {
    let hashes = ["", HERO_ART].map(|art| {
        let mut world = hero(art);
        play(&mut world, 30, &[Button::Right, Button::Jump]);
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_bad_diagram_terrain_or_rule_is_refused_with_its_place_and_cause() {
    let cases = [
        (r##"terrains: [(diagram: {"#.": "0,0"})]"##, "is not a slot"),
        (r#"terrains: [(diagram: {"H": "0,0*0"})]"#, "a weight is from 1 to 1000"),
        (r#"terrains: [(diagram: {"H" "0,0"})]"#, "colon"),
        (r#"layers: [(terrain: (cells: ["a?"]))]"#, "?"),
        ("layers: [(terrain: (rules: [(conditions: [(at: (9, 0))])]))]", "8"),
        ("layers: [(terrain: (rules: [(period: (0, 1))]))]", "period"),
    ];
    for (fields, cause) in cases {
        let error =
            Level::from_bytes(format!("Map(\n{fields})").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains('2'), "{error}");
    }
}
