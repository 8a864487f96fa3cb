//! What ten times as much of each thing costs. Each line gives the larger case and its ratio to the smaller.

mod common;

use common::median_ms;
use curtainfire::{Input, Level, Workbench, World};

const RUNS: usize = 15;

/// One kind of thing whose number grows.
struct Case {
    name: &'static str,
    /// Writes a level that has this many of them.
    level_text: fn(usize) -> String,
    larger_count: usize,
}

const CASES: [Case; 4] = [
    Case { name: "bullets", level_text: bullets, larger_count: 100_000 },
    Case { name: "emitters", level_text: emitters, larger_count: 1000 },
    Case { name: "entities", level_text: entities, larger_count: 20_000 },
    Case { name: "cells", level_text: cells, larger_count: 16_000_000 },
];

fn bullets(count: usize) -> String {
    format!(
        "Pattern(emitters: [(timing: (volleys: 1), speed: 0.01, layouts: [Scatter(count: {count}, arc: 360, radius: 230, extra_speed: 0.1)])])"
    )
}

fn emitters(count: usize) -> String {
    let emitter = |number: usize| {
        format!(
            r#"(name: "gun {number}", offset: {number}, timing: (every: 20), steps: [Wait(9), Fire("gun 0")]),"#
        )
    };
    format!(
        r#"Pattern(emitters: [(name: "gun 0", timing: (trigger: Step)), {}])"#,
        (1..count).map(emitter).collect::<String>()
    )
}

fn entities(count: usize) -> String {
    let kinds =
        [r#"Enemy(kind: "a", "#, "Pickup(", "Marker(", "Body(radius: 4, velocity: (1, 0.5), "];
    let entity = |at: usize| {
        format!("{}position: ({}, {})),", kinds[at % 4], 20 + at % 200 * 20, 100 + at / 200 * 20)
    };
    format!(
        r#"Map(cells: {:?}, player: (position: (20, 20)), enemy_types: [(name: "a", phases: [(pattern: "p")])], entities: [{}],
            patterns: [(key: "p", pattern: (emitters: [(bullet: (lifetime: 30))]))])"#,
        vec![".".repeat(256); 140],
        (0..count).map(entity).collect::<String>()
    )
}

fn cells(count: usize) -> String {
    let side = count.isqrt();
    let row = |y: usize| {
        (0..side)
            .map(|x| if (x * 7 + y * 13).is_multiple_of(11) { '#' } else { '.' })
            .collect::<String>()
    };
    format!("Map(cells: {:?})", (0..side).map(row).collect::<Vec<_>>())
}

/// Measures a level for each column of the table.
fn costs(text: &str) -> [f64; 4] {
    let load = || Level::from_bytes(text.as_bytes()).expect("a valid level");
    let play = |level: &Level| {
        let mut world = World::new(level);
        for _ in 0..60 {
            world.step(Input::default());
        }
        world
    };
    let level = load();
    let file = tempfile::NamedTempFile::new().expect("a file");
    let memory = allocation_counter::measure(|| drop(play(&load())));
    let load_ms = median_ms(RUNS, load);
    let play_ms = median_ms(RUNS, || play(&level));
    std::fs::write(&file, text).expect("room for it");
    let mut bench = Workbench::with_file(file.path(), false);
    bench.show_frame(60);
    let redraw_ms = median_ms(RUNS, || bench.redraw());
    let memory_mb = memory.bytes_max as f64 / 1e6;
    [load_ms, play_ms, redraw_ms, memory_mb]
}

fn main() {
    println!("| | Loading, ms | 60 steps, ms | A redraw with the inspector, ms | Memory, MB |");
    println!("|---|---|---|---|---|");
    for Case { name, level_text, larger_count } in CASES {
        let smaller = costs(&level_text(larger_count / 10));
        let larger = costs(&level_text(larger_count));
        print!("| {larger_count} {name} |");
        for (smaller, larger) in smaller.into_iter().zip(larger) {
            print!(" {larger:.2} ({:.1}×) |", larger / smaller);
        }
        println!();
    }
}
