//! Moving, culling and testing bullets against the player, drawing and saving them, and how the cost grows.

use std::hint::black_box;

use curtainfire::{DrawList, Input, Level, World};
use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};

const MILLION: usize = 1_000_000;

fn main() {
    let level = cloud(MILLION, "");
    let memory = allocation_counter::measure(|| std::mem::forget(started(&level)));
    println!("A straight bullet takes {:.1} bytes\n", memory.bytes_current as f64 / MILLION as f64);
    divan::main();
}

/// Makes a level of slow bullets all over a playfield of 2000 x 2000, and around the player.
fn cloud(count: usize, bullet: &str) -> Level {
    let text = format!(
        "Pattern(stage: (size: (2000, 2000), enemy: (1000, 1000), player: (1000, 1500)), emitters: [(
            timing: (volleys: 1), speed: 0.01, bullet: ({bullet}),
            layouts: [Stack(count: {}, speed_step: 0), Scatter(count: 1000, arc: 360, radius: 990, extra_speed: 0.05)],
        )])",
        count / 1000
    );
    Level::from_bytes(text.as_bytes()).expect("a valid pattern")
}

/// Plays a level until its bullets are in flight.
fn started(level: &Level) -> World {
    let mut world = World::new(level);
    for _ in 0..3 {
        world.step(Input::default());
    }
    world
}

fn measure_step(bencher: Bencher<'_, '_>, level: &Level) {
    let mut world = started(level);
    bencher
        .counter(ItemsCount::new(world.bullet_count()))
        .bench_local(|| world.step(Input::default()));
}

#[divan::bench(args = [10_000, 100_000, MILLION])]
fn a_step_of_straight_bullets(bencher: Bencher<'_, '_>, count: usize) {
    measure_step(bencher, &cloud(count, ""));
}

#[divan::bench(args = ["Spiral()", "Parabola(gravity: 0.0001)", "Wave()", "Homing()"])]
fn a_step_of_100_000_in_motion(bencher: Bencher<'_, '_>, motion: &str) {
    measure_step(bencher, &cloud(100_000, &format!("motion: {motion}")));
}

#[divan::bench(args = [2000, 100_000])]
fn a_draw_list(bencher: Bencher<'_, '_>, count: usize) {
    let world = started(&cloud(count, ""));
    let mut list = DrawList::new(|_| None);
    bencher.bench_local(|| list.update(&world, world.camera(), 1.0, 1.0));
}

#[divan::bench(args = ["", "motion: Wave()"], sample_count = 20)]
fn saving_2000(bencher: Bencher<'_, '_>, bullet: &str) {
    let world = started(&cloud(2000, bullet));
    bencher.counter(BytesCount::new(world.to_bytes().len())).bench_local(|| world.to_bytes());
}

#[divan::bench(args = ["", "motion: Wave()"], sample_count = 20)]
fn restoring_2000(bencher: Bencher<'_, '_>, bullet: &str) {
    let level = cloud(2000, bullet);
    let bytes = started(&level).to_bytes();
    bencher.bench_local(|| World::from_bytes(&level, &bytes).expect("a save of this level"));
}

/// The least that a step could cost: this loop moves the bullets, and only counts what it would cull or hit.
#[divan::bench]
fn peer_a_bare_loop_over_a_million(bencher: Bencher<'_, '_>) {
    let world = started(&cloud(MILLION, ""));
    let column =
        |read: fn(curtainfire::Bullet<'_>) -> f32| world.bullets().map(read).collect::<Vec<f32>>();
    let mut xs = column(|bullet| bullet.position()[0]);
    let mut ys = column(|bullet| bullet.position()[1]);
    let vxs = column(|bullet| bullet.velocity()[0]);
    let vys = column(|bullet| bullet.velocity()[1]);
    let radii = column(|bullet| bullet.hit_radius());
    bencher.counter(ItemsCount::new(xs.len())).bench_local(|| {
        let [player_x, player_y] = black_box([1000.0, 1500.0]);
        let mut gone = 0u32;
        let mut hits = 0u32;
        for ((((x, y), vx), vy), radius) in
            xs.iter_mut().zip(&mut ys).zip(&vxs).zip(&vys).zip(&radii)
        {
            *x += vx;
            *y += vy;
            gone += u32::from((*x < -50.0) | (*x > 2050.0) | (*y < -50.0) | (*y > 2050.0));
            let dx = *x - player_x;
            let dy = *y - player_y;
            let reach = radius + 3.0;
            hits += u32::from(dx * dx + dy * dy < reach * reach);
        }
        (gone, hits)
    });
}
