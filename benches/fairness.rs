//! The two searches of the Fairness page.

use curtainfire::benchmarks::{finds_a_way, reaches_the_exit};
use curtainfire::{Input, Level, World};
use divan::Bencher;

const FRAMES: u32 = 30 * 60;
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
    println!("The pattern holds {} bullets\n", world.bullet_count());
    divan::main();
}

fn level(text: &str) -> Level {
    Level::from_bytes(text.as_bytes()).expect("a valid level")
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
