//! Tests of the resolver. Their tiles are worked out by hand, or by a plain loop over the rules.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::document::Document;
use crate::file::Source;
use crate::map::{Condition, Rule, TerrainLayer, Variants};
use crate::scene::Art;
use crate::testing::seeded;

/// The nine slots, with the tiles of a block of 3 by 3 at the sheet's corner.
const NINE: &str = r####"
    ".../.##/.##": "0,0", ".../###/###": "1,0", ".../##./##.": "2,0",
    ".##/.##/.##": "0,1", "###/###/###": "1,1", "##./##./##.": "2,1",
    ".##/.##/...": "0,2", "###/###/...": "1,2", "##./##./...": "2,2","####;

fn map(fields: &str) -> Map {
    let source = Source::decode(None, format!("Map({fields})").as_bytes()).unwrap();
    let Document::Map(map) = source.parse().unwrap() else { panic!("it is a map") };
    *map
}

/// The tiles of a layer, row by row. Those of one cell are joined by `+`, from the bottom up.
fn rows_of(map: &Map, layer: usize) -> Vec<String> {
    let size = map.cells.size();
    let mut cells = vec![Vec::new(); size.element_product() as usize];
    for (place, LaidTile { tile, .. }) in AutoTiler::new(map, &map.layers[layer]).all() {
        cells[(place.y * size.x + place.x) as usize].push(tile.to_string());
    }
    let text =
        |tiles: &Vec<String>| if tiles.is_empty() { ".".to_owned() } else { tiles.join("+") };
    let row = |cells: &[Vec<String>]| cells.iter().map(text).collect::<Vec<_>>().join(" ");
    cells.chunks(size.x as usize).map(row).collect()
}

fn dressed(cells: &[&str], set: &str) -> Vec<String> {
    let fields = format!(
        r#"cells: {cells:?}, layers: [(dressed_by: "a")],
        tilesets: [(name: "a", auto: (set: {set}), tiles: [(at: (0, 9), collision: SlopeBottomRight)])]"#
    );
    rows_of(&map(&fields), 0)
}

/// Shows a collision grid in one terrain.
fn with_terrain(cells: &[&str], diagram: &str, rules: &str) -> Vec<String> {
    let fields = format!(
        r#"cells: {cells:?}, terrains: [(name: "rock", diagram: {{{diagram}}})],
        layers: [(terrain: (walls: "rock", rules: [{rules}]))]"#
    );
    rows_of(&map(&fields), 0)
}

#[test]
fn the_256_neighbourhoods_use_47_tiles_or_16() {
    for (set, count) in [("FortySeven", 47), ("Sixteen", 16)] {
        let middle_of = |bits: u32| {
            let symbol = |x: u32, y: u32| if bits >> (y * 3 + x) & 1 == 1 { '#' } else { '.' };
            let rows = [0, 1, 2].map(|y| (0..3).map(|x| symbol(x, y)).collect::<String>());
            dressed(&[&rows[0], &rows[1], &rows[2]], set)[1].split(' ').nth(1).unwrap().to_owned()
        };
        let middles: BTreeSet<String> =
            (0..512).filter(|bits| bits & 16 != 0).map(middle_of).collect();
        assert_eq!(middles.len(), count);
    }
}

#[test]
fn a_block_gets_corners_and_a_slope_is_mirrored_from_its_twin() {
    let block = dressed(&["....", ".##.", ".##.", "...."], "FortySeven");
    assert_eq!(block[1..3], [". 8,0 11,0 .", ". 8,3 11,3 ."]);
    assert_eq!(dressed(&[".....", ".J#L.", "....."], "Sixteen")[1], ". 0,9 2,3 0,9h .");
}

#[test]
fn nine_slots_dress_inner_corners_and_thin_ground_too() {
    let cells = [".......", ".##....", ".###.#.", ".###...", ".......", ".###...", "......."];
    let expected = [
        ". . . . . . .",
        ". 0,0 2,0 . . . .",
        // The inner corner takes the middle tile, and a lone cell a corner of the floor.
        ". 0,1 1,1 2,0 . 2,0 .",
        ". 0,2 1,2 2,2 . . .",
        ". . . . . . .",
        // A ledge has a floor, rather than a ceiling.
        ". 0,0 1,0 2,0 . . .",
        ". . . . . . .",
    ];
    assert_eq!(with_terrain(&cells, NINE, ""), expected);
}

#[test]
fn an_empty_slot_borrows_its_mirror_image_and_a_shape_without_a_tile_gets_none() {
    let diagram = r####"".../.##/.##": "0,0", "###/###/###": "1,1", "J": "5,5""####;
    let rows = with_terrain(&[".......", ".##.LH.", ".##...."], diagram, "");
    assert_eq!(rows[1], ". 0,0 0,0h . 5,5h . .");
}

#[test]
fn variants_come_as_often_as_their_weights_say() {
    let row = "#".repeat(100);
    let rows = with_terrain(&[row.as_str(); 100], r####""###/###/###": "0,0*3 1,0""####, "");
    let count = rows.join(" ").matches("1,0").count() as f32;
    // Four standard deviations of 10,000 draws at a chance of a quarter.
    assert!((count - 2500.0).abs() < 4.0 * (10_000.0f32 * 0.25 * 0.75).sqrt(), "{count}");
}

#[test]
fn terrains_of_one_collision_join_unless_told_not_to() {
    let rows = |joins: bool| {
        let fields = format!(
            r######"cells: [".....", ".###.", "#####"],
            terrains: [(name: "a", joins_others: {joins}, diagram: {{{NINE}}}), (name: "b", diagram: {{"###/###/###": "9,9"}})],
            layers: [(terrain: (cells: ["", ".aab", "aaabb"]))]"######
        );
        rows_of(&map(&fields), 0)
    };
    assert_eq!(rows(true)[1], ". 0,0 1,0 9,9 .");
    assert_eq!(rows(false)[1], ". 0,0 2,0 9,9 .");
}

#[test]
fn rules_stack_replace_flip_stamp_and_keep_their_period() {
    let cells = ["......", "......", ".####."];
    let middle = r####""###/###/###": "0,0""####;
    let on_ground = "conditions: [(at: (0, 0), is: false), (at: (0, 1))]";
    let left_end = "conditions: [(at: (0, 0)), (at: (-1, 0), is: false)]";
    let rows = |rules: &str| with_terrain(&cells, middle, rules);

    let two = rows(&format!(
        r#"({on_ground}, tiles: "1,0", period: (2, 1), phase: (1, 0)), ({on_ground}, tiles: "2,0")"#
    ));
    assert_eq!(two[1], ". 2,0+1,0 2,0 2,0+1,0 2,0 .");
    let ends = rows(&format!(r#"({left_end}, tiles: "3,0", flips_x: true, replaces: true)"#));
    assert_eq!(ends[2], ". 3,0 0,0 0,0 3,0h .");
    let post = rows(&format!(r#"({left_end}, stamp: ["4,0", "4,1"], offset: (0, -2))"#));
    assert_eq!(post, [". 4,0 . . . .", ". 4,1 . . . .", ". 0,0 0,0 0,0 0,0 ."]);
    assert_eq!(rows(&format!(r#"({on_ground}, tiles: "1,0", enabled: false)"#))[1], ". . . . . .");
}

#[test]
fn a_painted_tile_lies_on_a_terrain_and_another_layer_can_follow_it() {
    let map = map(
        r####"cells: ["..", "##"], terrains: [(name: "a", diagram: {"###/###/###": "0,0"})],
        layers: [(name: "ground", terrain: (walls: "a"), tiles: ["", "7,7"]),
            (terrain: (follows: "ground", rules: [(conditions: [(at: (0, 1), terrain: "a")], period: (1, 2), tiles: "1,0")]))]"####,
    );
    assert_eq!(rows_of(&map, 0), [". .", "0,0+7,7 0,0"]);
    assert_eq!(rows_of(&map, 1), ["1,0 1,0", ". ."]);
}

const SIZE: IVec2 = ivec2(70, 40);
const TERRAINS: [Option<&str>; 3] = [None, Some("a"), Some("b")];

/// Generates a rule. Chance and variants come only if `is_random`.
fn any_rule(is_random: bool) -> impl Strategy<Value = Rule> {
    let step = |reach: i32| prop::array::uniform2((-reach..=reach).prop_map(|cells| cells as f32));
    let condition = (step(3), any::<bool>(), prop::sample::select(&TERRAINS[..]))
        .prop_map(|(at, is, name)| Condition { at, is, terrain: name.map(Into::into) });
    let parts = (prop::collection::vec(condition, 1..4), step(2), any::<[bool; 4]>(), 0..9, 1..4);
    parts.prop_map(
        move |(conditions, offset, [replaces, flips_x, flips_y, varies], tile, period)| {
            let mut rule =
                Rule { conditions, offset, replaces, flips_x, flips_y, ..Rule::default() };
            rule.tiles = Variants::only(Tile::new(0, ivec2(tile, 5)));
            rule.period[0] = period as f32;
            if is_random && varies {
                rule.chance = 0.6;
                rule.tiles = Variants::try_from("1,6*2 2,6 .".to_owned()).unwrap();
                rule.stamp = ron::from_str(r#"["3,6 4,6", ". 5,6"]"#).unwrap();
            }
            rule
        },
    )
}

/// A rectangle of cells, and the terrain and the collision that are put there.
type Stroke = ([i32; 4], usize, Cell);

fn any_stroke() -> impl Strategy<Value = Stroke> {
    let cell = prop_oneof![4 => Just(Cell::Solid), 2 => Just(Cell::Empty), 1 => prop::sample::select(&Cell::ALL[..])];
    ([0..SIZE.x, 0..SIZE.y, 1..12, 1..6], 0usize..3, cell)
}

fn two_terrains(rules: Vec<Rule>, diagram: &str) -> Map {
    let mut map = map(&format!(
        r#"terrains: [(name: "a", diagram: {{{diagram}}}), (name: "b", joins_others: false, diagram: {{{diagram}}})]"#
    ));
    map.resize(SIZE, IVec2::ZERO).unwrap();
    let mut terrain =
        TerrainLayer { walls: Some("a".to_owned()), rules, ..TerrainLayer::default() };
    terrain.cells.grow_to(SIZE);
    map.layers.push(Layer { terrain: Some(terrain), ..Layer::default() });
    map
}

fn paint(map: &mut Map, ([left, top, width, height], terrain, cell): Stroke) {
    let terrain = terrain
        .checked_sub(1)
        .filter(|_| cell != Cell::Empty)
        .map_or(TerrainId::NONE, TerrainId::new);
    for y in top..(top + height).min(SIZE.y) {
        for x in left..(left + width).min(SIZE.x) {
            map.cells.set(ivec2(x, y), cell);
            map.layers[0].terrain.as_mut().unwrap().cells.0.set(ivec2(x, y), terrain);
        }
    }
}

/// Applies rules as the manual describes them. Returns each cell's tiles from the top down.
fn by_the_book(map: &Map) -> Vec<Vec<Tile>> {
    let layer = map.layers[0].terrain.as_ref().unwrap();
    let terrain_at = |place: IVec2| {
        let place = place.clamp(IVec2::ZERO, SIZE - 1);
        let name = ["a", "b"][layer.cells.0.get(place).index().unwrap_or(0)];
        map.cells.get(place).is_wall().then_some(name)
    };
    let index_of = |place: IVec2| (place.y * SIZE.x + place.x) as usize;
    let mut stacks = vec![Vec::new(); SIZE.element_product() as usize];
    let mut is_closed = vec![false; stacks.len()];
    for rule in &layer.rules {
        for (sign, flip) in [
            (ivec2(1, 1), Flip::NONE),
            (ivec2(-1, 1), Flip::HORIZONTAL),
            (ivec2(1, -1), Flip::VERTICAL),
            (ivec2(-1, -1), Flip::HORIZONTAL.then(Flip::VERTICAL)),
        ] {
            if (sign.x < 0 && !rule.flips_x) || (sign.y < 0 && !rule.flips_y) {
                continue;
            }
            for place in (0..SIZE.element_product()).map(|at| ivec2(at % SIZE.x, at / SIZE.x)) {
                let holds = |condition: &Condition| {
                    let found = terrain_at(place + condition.step() * sign);
                    let is_it = found.is_some()
                        && (condition.terrain.is_none() || found == condition.terrain.as_deref());
                    let cell = map
                        .cells
                        .get((place + condition.step() * sign).clamp(IVec2::ZERO, SIZE - 1));
                    is_it == condition.is && !"JLF7jdlbfptq".contains(cell.symbol())
                };
                if is_closed[index_of(place)]
                    || place.x % rule.period[0] as i32 != 0
                    || !rule.conditions.iter().all(holds)
                {
                    continue;
                }
                is_closed[index_of(place)] = rule.replaces;
                let target = place + crate::math::Vec2::from(rule.offset).as_ivec2() * sign;
                if map.cells.contains(target) && stacks[index_of(target)].len() < MAX_STACK {
                    stacks[index_of(target)].push(rule.tiles.first().flipped(flip));
                }
            }
        }
    }
    stacks
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn rules_give_what_a_plain_loop_over_them_does(
        rules in prop::collection::vec(any_rule(false), 1..6),
        strokes in prop::collection::vec(any_stroke(), 60),
    ) {
        let mut map = two_terrains(rules, "");
        for stroke in strokes {
            paint(&mut map, stroke);
        }
        let resolved = AutoTiler::new(&map, &map.layers[0]).resolve(IVec2::ZERO, SIZE);
        for (at, expected) in (0..).zip(by_the_book(&map)) {
            let stack = resolved.at(ivec2(at % SIZE.x, at / SIZE.x));
            prop_assert_eq!(stack.iter().map(|laid| laid.tile).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn tiles_resolved_after_any_strokes_equal_tiles_resolved_from_nothing(
        rules in prop::collection::vec(any_rule(true), 0..6),
        strokes in prop::collection::vec(any_stroke(), 25),
    ) {
        let mut map = two_terrains(rules, &NINE.replace("\"1,1\"", "\"1,1 3,3\""));
        let art = Art::of(&map);
        for (number, stroke) in strokes.into_iter().enumerate() {
            paint(&mut map, stroke);
            if number % 9 == 8 {
                map.layers[0].terrain.as_mut().unwrap().seed += 1;
            }
            let tiler = AutoTiler::new(&map, &map.layers[0]);
            let kept = art.tile_cache.resolve(&map, 0, &tiler, [IVec2::ZERO, SIZE - 1]);
            let fresh = tiler.resolve(IVec2::ZERO, SIZE);
            for place in (0..SIZE.element_product()).map(|at| ivec2(at % SIZE.x, at / SIZE.x)) {
                prop_assert_eq!(kept.at(place), fresh.at(place), "at {}", place);
            }
        }
    }
}

#[test]
fn a_rule_at_every_limit_of_its_reach_applies_across_a_wide_map() {
    let row = format!("{}#{}", ".".repeat(60), ".".repeat(39));
    let rule =
        r#"(conditions: [(at: (-8, 0))], offset: (8, 0), stamp: [".*7 1,0"], flips_x: true)"#;
    let tiles: Vec<String> =
        with_terrain(&[&row], "", rule)[0].split(' ').map(Into::into).collect();
    assert_eq!((&*tiles[60 + 23], &*tiles[60 - 23]), ("1,0", "1,0h"));
    assert_eq!(tiles.iter().filter(|tile| *tile != ".").count(), 2);
}

#[test]
fn only_the_blocks_near_a_stroke_are_resolved_again() {
    let mut map = two_terrains(Vec::new(), NINE);
    let art = Art::of(&map);
    let resolved_after = |map: &Map| {
        let before = art.tile_cache.resolved_count();
        art.tile_cache.resolve(
            map,
            0,
            &AutoTiler::new(map, &map.layers[0]),
            [IVec2::ZERO, SIZE - 1],
        );
        art.tile_cache.resolved_count() - before
    };
    // Blocks of 16 cells: five by three cover the map.
    assert_eq!(resolved_after(&map), 15);
    assert_eq!(resolved_after(&map), 0);
    paint(&mut map, ([20, 20, 3, 3], 1, Cell::Solid));
    assert_eq!(resolved_after(&map), 1);
    paint(&mut map, ([31, 31, 1, 1], 2, Cell::Solid));
    assert_eq!(resolved_after(&map), 4);
}

#[test]
fn a_rule_says_what_lies_beyond_the_edge() {
    for (outside, expected) in [
        ("AsEdge", ["1,0 . . 1,0", ". 2,0 2,0 ."]),
        ("Open", [". . . .", "2,0 2,0 2,0 2,0"]),
        ("Terrain(\"rock\")", ["1,0 1,0 1,0 1,0", ". . . ."]),
        ("Fails", [". . . .", ". . . ."]),
    ] {
        for (is, tile, row) in [(true, "1,0", expected[0]), (false, "2,0", expected[1])] {
            let rule = format!(
                r#"(conditions: [(at: (0, -1), is: {is})], tiles: "{tile}", outside: {outside})"#
            );
            assert_eq!(with_terrain(&["#..#"], "", &rule), [row], "{outside}");
        }
    }
}

#[test]
fn staggered_rows_are_laid_like_bricks_and_kept_outcomes_overrule_chance() {
    let bricks = r#"(tiles: "1,0", period: (2, 1), stagger: Rows)"#;
    assert_eq!(with_terrain(&["####"; 2], "", bricks), ["1,0 . 1,0 .", ". 1,0 . 1,0"]);
    let kept = |chance: u32| {
        let rule = format!(
            r#"(conditions: [(at: (0, 0))], tiles: "1,0 2,0 2,0", chance: {chance}, kept: [["a-b(1,-2)a"]])"#
        );
        with_terrain(&["###."], "", &rule)
    };
    assert_eq!([kept(0), kept(1)], [["1,0 . 2,0 ."]; 2]);
}
