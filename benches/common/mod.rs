//! What the benchmarks that print their own tables share.

use std::time::Instant;

/// Does some work so many times, and returns the middle one of the times that it took.
pub fn median_ms<R>(runs: usize, mut work: impl FnMut() -> R) -> f64 {
    let mut times = Vec::with_capacity(runs);
    for _ in 0..runs {
        let start = Instant::now();
        std::hint::black_box(work());
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}
