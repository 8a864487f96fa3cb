//! Prints the median milliseconds of a step and its draw list, for `bindings/speed` to compare the bindings with.

use std::time::Instant;

use runtime::{Input, Level, World};

const WARM_FRAMES: u32 = 600;
const TIMED_FRAMES: usize = 200;

fn main() -> Result<(), runtime::Error> {
    let mut world = World::new(&Level::load(std::env::args().nth(1).unwrap_or_default())?);
    let mut list = curtainfire_common::new_draw_list();
    for _ in 0..WARM_FRAMES {
        world.step(Input::default());
    }
    let mut times_ms = Vec::new();
    for _ in 0..TIMED_FRAMES {
        let start = Instant::now();
        world.step(Input::default());
        list.update(&world, world.camera(), 1.0, 1.0);
        times_ms.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times_ms.sort_by(f64::total_cmp);
    println!("{:.3} {}", times_ms[TIMED_FRAMES / 2], list.instances().len());
    Ok(())
}
