//! Levels that invite quadratic work, each at two sizes ten times apart.

use std::time::Instant;

use curtainfire::{Button, Input, Level, World};

const FRAMES: u32 = 120;
const RUNS: usize = 5;

/// One kind of level whose size grows.
struct Case {
    name: &'static str,
    level_text: fn(usize) -> String,
    larger_size: usize,
}

const CASES: [Case; 6] = [
    Case { name: "enemies, and as many homing shots", level_text: homing_shots, larger_size: 1000 },
    Case { name: "enemies with 12 bullets each", level_text: silent_crowd, larger_size: 300 },
    Case {
        name: "of those that each send a signal",
        level_text: signalling_crowd,
        larger_size: 300,
    },
    Case { name: "px of radius, wedged in a room", level_text: large_bullets, larger_size: 400 },
    Case { name: "of those a volley", level_text: many_large_bullets, larger_size: 40 },
    Case { name: "bullets a volley that never wait", level_text: stuck_bullets, larger_size: 360 },
];

/// Writes a map with enemies in rows of 40, which run `pattern`.
fn crowd(count: usize, pattern: &str, weapon: &str) -> String {
    let enemy = |number: usize| {
        format!(
            r#"Enemy(kind: "a", position: ({}, {})),"#,
            20 + number % 40 * 11,
            20 + number / 40 * 8
        )
    };
    format!(
        r#"Map(player: (weapon: "w"), entities: [{}],
            enemy_types: [(name: "a", radius: 2, phases: [(pattern: "p", hit_points: 0)])],
            patterns: [(key: "p", pattern: ({pattern})), (key: "w", pattern: ({weapon}))])"#,
        (0..count).map(enemy).collect::<String>()
    )
}

fn homing_shots(count: usize) -> String {
    let weapon = format!(
        "emitters: [(timing: (volleys: 1), speed: 0.5, bullet: (motion: Homing()),
                     layouts: [Scatter(count: {count}, arc: 360, radius: 70)])]"
    );
    crowd(count, "", &weapon)
}

const TAGGED_RING: &str = r#"emitters: [(timing: (volleys: 1), speed: 0.1, layouts: [Ring(count: 12)], bullet: (tags: ["t"]))]"#;

fn silent_crowd(count: usize) -> String {
    crowd(count, TAGGED_RING, "")
}

fn signalling_crowd(count: usize) -> String {
    let pattern = format!(
        r#"{TAGGED_RING}, steps: [Repeat(steps: [Wait(30), Signal(tag: "t", routine: "turn")])],
           routines: [(name: "turn", steps: [Turn(aim: Heading, offset: 5)])]"#
    );
    crowd(count, &pattern, "")
}

fn large_bullets(radius: usize) -> String {
    wedged_bullets(radius, 36)
}

fn many_large_bullets(count: usize) -> String {
    wedged_bullets(400, count)
}

/// Writes a room that is 1.2 radii wide and 1.6 high, so that each bullet meets a wall on every try.
fn wedged_bullets(radius: usize, count: usize) -> String {
    let columns = radius * 3 / 40;
    let mut rows = vec![format!("#{}#", ".".repeat(columns - 2)); radius / 10 - 2];
    rows.insert(0, "#".repeat(columns));
    rows.push("#".repeat(columns));
    let x = columns * 8;
    let y = rows.len() * 6;
    format!(
        r#"Map(cells: {rows:?}, enemy_types: [(name: "a", phases: [(pattern: "p")])],
            entities: [Enemy(kind: "a", position: ({x}, {y}))],
            patterns: [(key: "p", pattern: (emitters: [(timing: (every: 5), layouts: [Ring(count: {count})],
                bullet: (radius: {radius}, at_wall: Bounce(), harmless: true))]))])"#
    )
}

fn stuck_bullets(count: usize) -> String {
    format!(
        "Pattern(emitters: [(timing: (every: 5), layouts: [Ring(count: {count})], steps: [Repeat(steps: [Turn(offset: 1)])])])"
    )
}

/// Returns the median milliseconds of a frame, and the peak megabytes.
fn costs(text: &str) -> [f64; 2] {
    let level = Level::from_bytes(text.as_bytes()).expect("a valid level");
    let play = || {
        let start = Instant::now();
        let mut world = World::new(&level);
        for _ in 0..FRAMES {
            world.step(Input::default().button(Button::Fire, true));
        }
        start.elapsed().as_secs_f64() * 1000.0 / f64::from(FRAMES)
    };
    let mut times = [(); RUNS].map(|()| play());
    times.sort_by(f64::total_cmp);
    let memory = allocation_counter::measure(|| {
        play();
    });
    [times[RUNS / 2], memory.bytes_max as f64 / 1e6]
}

fn main() {
    println!("| | A frame, ms | Memory, MB |\n|---|---|---|");
    for Case { name, level_text, larger_size } in CASES {
        let smaller = costs(&level_text(larger_size / 10));
        let larger = costs(&level_text(larger_size));
        print!("| {larger_size} {name} |");
        for (smaller, larger) in smaller.into_iter().zip(larger) {
            print!(" {larger:.3} ({:.1}×) |", larger / smaller);
        }
        println!();
    }
}
