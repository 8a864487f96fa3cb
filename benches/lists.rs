//! What ten times as long a list costs, in a game and in the editor. The longer one is near its limit.
//!
//!     cargo bench --bench lists [-- NAME...]
//!
//! Each line gives the costs of the longer list, and their ratios to those of the shorter.

mod common;

use std::io::Cursor;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use common::median_ms;
use curtainfire::{DrawList, Input, Level, StageEdit, Workbench, World};

const RUNS: usize = 7;
const FRAMES: u32 = 60;
const MAP_SIDE_CELLS: usize = 128;
const TILES_PNG: &[u8] = include_bytes!("../maps/tiles/ruins.png");

/// A list of a document.
struct Case {
    name: &'static str,
    /// Writes a document whose list has this many entries, all of them in use.
    text: fn(usize) -> String,
    larger_count: usize,
}

const CASES: [Case; 12] = [
    Case { name: "styles", text: styles, larger_count: 1000 },
    Case { name: "events", text: events, larger_count: 60 },
    Case { name: "points of a line", text: line_points, larger_count: 250 },
    Case { name: "parts", text: parts, larger_count: 60 },
    Case { name: "blocks and flags", text: blocks_and_flags, larger_count: 250 },
    Case { name: "terrains", text: terrains, larger_count: 60 },
    Case { name: "rules", text: rules, larger_count: 500 },
    Case { name: "stamps", text: stamps, larger_count: 250 },
    Case { name: "image layers", text: image_layers, larger_count: 250 },
    Case { name: "entity types", text: entity_types, larger_count: 1000 },
    Case { name: "pictures", text: pictures, larger_count: 1000 },
    Case { name: "rooms", text: rooms, larger_count: 1000 },
];

fn list(count: usize, entry: impl Fn(usize) -> String) -> String {
    format!("[{}]", (0..count).map(entry).collect::<Vec<_>>().join(","))
}

fn styles(count: usize) -> String {
    let styles = list(count, |n| format!(r#"(name: "style {n}", size: {})"#, 3 + n % 9));
    let emitters = list(count, |n| format!(r#"(offset: {n}, bullet: (style: "style {n}"))"#));
    format!("Pattern(version: 2, styles: {styles}, emitters: {emitters})")
}

/// Each event turns 2,000 bullets.
fn events(count: usize) -> String {
    let events = list(count, |n| format!("(at: {}, steps: [Turn(offset: 5)])", 1 + n));
    format!(
        "Pattern(version: 2, events: {events},
            emitters: [(timing: (volleys: 1), speed: 0.5, layouts: [Ring(count: 2000)])])"
    )
}

/// 2,000 bullets follow the line.
fn line_points(count: usize) -> String {
    let points = list(count, |n| format!("({}, {})", n * 4, n % 2 * 6));
    format!(
        "Pattern(version: 2, emitters: [(timing: (volleys: 1), layouts: [Ring(count: 2000)],
            bullet: (motion: Drawn(line: (points: {points}))))])"
    )
}

/// Writes a map of open space with these further fields.
fn open_map(fields: &str) -> String {
    let cells = vec![".".repeat(MAP_SIDE_CELLS); MAP_SIDE_CELLS];
    format!("Map(version: 2, cells: {cells:?}, player: (position: (20, 20)), {fields})")
}

/// Returns the place of one of up to 1,000 things on such a map.
fn place(number: usize) -> String {
    format!("({}, {})", 100 + number % 32 * 60, 100 + number / 32 * 60)
}

/// 100 enemies have that many each.
fn parts(count: usize) -> String {
    let parts = list(count, |n| format!(r#"(kind: "gun", offset: ({n}, 20))"#));
    let enemies = list(100, |n| format!(r#"Enemy(kind: "boss", position: {})"#, place(n * 9)));
    open_map(&format!(
        r#"enemy_types: [(name: "boss", parts: {parts}), (name: "gun", phases: [(pattern: "p")])],
            entities: {enemies}, patterns: [(key: "p", pattern: (emitters: [(bullet: (lifetime: 30))]))]"#
    ))
}

fn blocks_and_flags(count: usize) -> String {
    let flags = list(count, |n| format!(r#"(name: "flag {n}")"#));
    let blocks = list(count, |n| {
        format!(r#"Block(position: {}, opens_with: "flag {n}", path: [(0, 40)])"#, place(n))
    });
    open_map(&format!("flags: {flags}, entities: {blocks}"))
}

/// Writes a map of caves, with bands of so many terrains and with these rules.
fn caves(terrain_count: usize, rules: &str) -> String {
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').chain('0'..='9').collect();
    let grid = |wall: &dyn Fn(usize) -> char| {
        let cell =
            |x: usize, y: usize| if (x / 3 * 7 + y / 3 * 13) % 5 < 2 { wall(x) } else { '.' };
        let row = |y: usize| (0..MAP_SIDE_CELLS).map(|x| cell(x, y)).collect::<String>();
        (0..MAP_SIDE_CELLS).map(row).collect::<Vec<_>>()
    };
    let terrains = list(terrain_count, |n| {
        format!(
            r####"(name: "t{n}", diagram: {{".../###/###": "2,0", "###/###/###": "9,2*3 6,1"}})"####
        )
    });
    format!(
        r#"Map(version: 2, cells: {:?}, terrains: {terrains}, layers: [(terrain: (rules: {rules}, cells: {:?}))],
            tilesets: [(name: "ruins", image: "tiles")], images: [(key: "tiles", png: "{}")])"#,
        grid(&|_| '#'),
        grid(&|x| letters[x / 2 % terrain_count]),
        STANDARD.encode(TILES_PNG),
    )
}

fn terrains(count: usize) -> String {
    caves(count, "[]")
}

fn rules(count: usize) -> String {
    let rules = list(count, |n| {
        let neighbour = (n as i32 % 5 - 2, 1 + n / 5 % 3);
        format!(
            r#"(conditions: [(at: (0, 0), is: false), (at: {neighbour:?})], tiles: "{},4", chance: 0.01)"#,
            n % 12
        )
    });
    caves(1, &rules)
}

fn stamps(count: usize) -> String {
    let stamps = list(count, |n| format!(r#"(name: "stamp {n}", tiles: {:?})"#, ["1,1*32"; 32]));
    caves(1, "[]").replacen("terrains:", &format!("stamps: {stamps}, terrains:"), 1)
}

/// Writes so many embedded images of 32 x 32 pixels, each of another colour.
fn images(count: usize) -> String {
    list(count, |n| {
        let colour = image::Rgba([n as u8, (n >> 8) as u8, 200, 255]);
        let mut png = Cursor::new(Vec::new());
        let image = image::RgbaImage::from_pixel(32, 32, colour);
        image.write_to(&mut png, image::ImageFormat::Png).expect("a PNG");
        format!(r#"(key: "image {n}", png: "{}")"#, STANDARD.encode(png.into_inner()))
    })
}

fn image_layers(count: usize) -> String {
    let layers = list(count, |n| {
        format!(r#"(name: "layer {n}", image: "image {n}", offset: {})"#, place(n))
    });
    open_map(&format!("layers: {layers}, images: {}", images(count)))
}

/// Writes a map with so many entity types, each placed once. They share `image_count` images.
fn decorated_map(count: usize, image_count: usize) -> String {
    let types = list(count, |n| {
        format!(r#"(name: "type {n}", sprite: (image: "image {}"))"#, n % image_count)
    });
    let markers =
        list(count, |n| format!(r#"Marker(entity_type: "type {n}", position: {})"#, place(n)));
    open_map(&format!(
        "entity_types: {types}, entities: {markers}, images: {}",
        images(image_count)
    ))
}

fn entity_types(count: usize) -> String {
    decorated_map(count, 1)
}

fn pictures(count: usize) -> String {
    decorated_map(count, count)
}

fn rooms(count: usize) -> String {
    let cells = vec![".".repeat(30); 17];
    let rooms = list(count, |n| {
        let position = (n % 32 * 480, n / 32 * 272);
        format!(
            r#"(name: "room {n}", position: {position:?},
                map: (cells: {cells:?}, entities: [Enemy(kind: "a", position: (300, 100))]))"#
        )
    });
    format!(
        r#"Project(version: 2, rooms: {rooms}, enemy_types: [(name: "a", phases: [(pattern: "p")])],
            patterns: [(key: "p", pattern: (emitters: [()]))])"#
    )
}

fn decode_png(png: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
    let image = image::load_from_memory(png).ok()?.into_rgba8();
    Some((image.dimensions().into(), image.into_raw()))
}

/// Steps and draws a level as a game does.
fn play(level: &Level) {
    let mut world = World::new(level);
    let mut draw_list = DrawList::new(decode_png);
    for _ in 0..FRAMES {
        world.step(Input::default());
        draw_list.update(&world, [[0.0; 2], level.size()], 1.0, 1.0);
    }
}

/// Opens a document in the editor, or a project at its first room, and plays it for a while.
fn open(path: &Path, is_project: bool) -> Workbench {
    let mut bench =
        if is_project { Workbench::with_project(path) } else { Workbench::with_file(path, false) };
    if is_project {
        bench.edit_room(0);
    }
    bench.show_frame(FRAMES);
    bench
}

/// Measures a document for each column of the table.
fn costs(text: &str) -> [f64; 6] {
    let load = || Level::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    let level = load();
    let load_ms = median_ms(RUNS, load);
    let play_ms = median_ms(RUNS, || play(&level));
    let memory_mb = allocation_counter::measure(|| play(&load())).bytes_max as f64 / 1e6;

    let file = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(&file, text).expect("room for it");
    let is_project = text.starts_with("Project");
    let open_ms = median_ms(RUNS, || open(file.path(), is_project));
    let mut bench = open(file.path(), is_project);
    let redraw_ms = median_ms(RUNS, || bench.redraw());
    let mut amount = 0;
    let edit_ms = median_ms(RUNS, || {
        amount += 1;
        if text.starts_with("Pattern") {
            bench.set_offset(amount as f32);
        } else {
            bench.edit_stage(StageEdit::Wall { row: 8 }, amount);
        }
        bench.commit();
        bench.show_frame(FRAMES)
    });
    [load_ms, play_ms, memory_mb, open_ms, redraw_ms, edit_ms]
}

fn main() {
    let names: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    println!(
        "| | Loading, ms | 60 frames, ms | Memory, MB | Opening, ms | A redraw, ms | An edit, ms |"
    );
    println!("|---|---|---|---|---|---|---|");
    for Case { name, text, larger_count } in CASES {
        if !names.is_empty() && !names.iter().any(|wanted| wanted == name) {
            continue;
        }
        let smaller = costs(&text(larger_count / 10));
        let larger = costs(&text(larger_count));
        print!("| {larger_count} {name} |");
        for (smaller, larger) in smaller.into_iter().zip(larger) {
            print!(" {larger:.1} ({:.1}×) |", larger / smaller);
        }
        println!();
    }
}
