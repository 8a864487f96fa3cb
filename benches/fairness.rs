//! The searches and the pilots of the Fairness page.

use std::cell::Cell;
use std::time::{Duration, Instant};

use curtainfire::benchmarks::{finds_a_way, reaches_the_exit, study_fairness};
use curtainfire::{Input, Level, World};
use divan::Bencher;

const FRAMES: u32 = 30 * 60;
const STAGE_FRAMES: u32 = 180 * 60;
/// Two spirals and an aimed fan.
const PATTERN: &str = "Pattern(emitters: [
    (timing: (every: 6), spin: 7, layouts: [Ring(count: 16)], speed: 1.6),
    (timing: (every: 6), spin: -11, layouts: [Ring(count: 16)], speed: 1.9),
    (timing: (every: 30), aim: Player, layouts: [Fan(count: 5, arc: 40)], speed: 3),
])";

fn main() {
    let mut world = World::new(&level(PATTERN));
    for _ in 0..FRAMES / 2 {
        world.step(Input::default());
    }
    println!("The pattern holds {} bullets", world.bullet_count());
    report_on_cancelling("that pattern", &level(PATTERN), FRAMES);
    report_on_cancelling("the stage", &stage(), STAGE_FRAMES);
    println!();
    divan::main();
}

fn level(text: &str) -> Level {
    Level::from_bytes(text.as_bytes()).expect("a valid level")
}

/// Three minutes of scrolling with a wave every two seconds, under the spirals of an enemy that stays.
fn stage() -> Level {
    const HEIGHT_PX: u32 = STAGE_FRAMES + 640;
    let mut entities =
        format!("Enemy(kind: \"eye\", position: (240, {}), entry: Frame(0)),", STAGE_FRAMES + 80);
    for frame in (60..STAGE_FRAMES - 300).step_by(120) {
        let x = 60 + frame % 360;
        let y = STAGE_FRAMES - frame;
        entities += &format!(
            "Enemy(kind: \"wasp\", position: ({x}, {y}), entry: Frame({frame}), count: 5, path: [(40, 200), (120, -20)]),"
        );
    }
    level(&format!(
        r#"Map(camera: Scrolling(), cells: {:?}, player: (position: (240, {}), weapon: "gun"), entities: [{entities}],
        enemy_types: [(name: "eye", phases: [(pattern: "spirals", hit_points: 0)]), (name: "wasp", phases: [(pattern: "sting", hit_points: 2)])],
        patterns: [
            (key: "gun", pattern: (emitters: [(timing: (every: 5), aim: Fixed(270), speed: 12)])),
            (key: "sting", pattern: (emitters: [(timing: (every: 50), aim: Player, layouts: [Fan(count: 3)], speed: 3)])),
            (key: "spirals", pattern: (emitters: [(timing: (every: 8), spin: 7, layouts: [Ring(count: 10)], speed: 1.6)])),
        ])"#,
        vec![".".repeat(30); HEIGHT_PX as usize / 16],
        HEIGHT_PX - 80,
    ))
}

/// Prints the longest time for which a study does not ask whether it is cancelled.
fn report_on_cancelling(name: &str, level: &Level, frames: u32) {
    let last_asked = Cell::new(Instant::now());
    let longest = Cell::new(Duration::ZERO);
    study_fairness(level, frames, 2, &|| {
        let now = Instant::now();
        longest.set(longest.get().max(now - last_asked.replace(now)));
    });
    println!(
        "A study of {name} takes at most {:.1?} to notice that it is cancelled",
        longest.get()
    );
}

/// One run of each pilot, which gives the hits of every wave.
#[divan::bench(sample_count = 5)]
fn first_findings_of_a_three_minute_stage(bencher: Bencher<'_, '_>) {
    let level = stage();
    bencher.bench_local(|| study_fairness(&level, STAGE_FRAMES, 1, &|| {}));
}

#[divan::bench(sample_count = 3)]
fn a_way_through_a_three_minute_stage(bencher: Bencher<'_, '_>) {
    let level = stage();
    bencher.bench_local(|| assert!(finds_a_way(&level, STAGE_FRAMES)));
}

#[divan::bench(sample_count = 5)]
fn a_way_through_30_seconds(bencher: Bencher<'_, '_>) {
    let level = level(PATTERN);
    bencher.bench_local(|| assert!(finds_a_way(&level, FRAMES)));
}

/// The map has ledges on every third row, all of which can be reached, and an exit in the far top corner.
#[divan::bench(sample_count = 5)]
fn reach_on_200_by_50_cells(bencher: Bencher<'_, '_>) {
    let cell = |x: usize, y: usize| match (y % 3, (x + y * 5) % 24) {
        _ if y == 49 => '#',
        (1, 0..4) if y > 3 => '#',
        (1, 12..16) if y > 3 => '=',
        _ => '.',
    };
    let rows: Vec<String> = (0..50).map(|y| (0..200).map(|x| cell(x, y)).collect()).collect();
    let level = level(&format!(
        "Map(cells: {rows:?}, player: (position: (24, 770), mover: Platformer()),
             entities: [Region(kind: Exit, position: (3150, 40), size: (100, 60))])"
    ));
    bencher.bench_local(|| assert!(reaches_the_exit(&level)));
}
