//! Each motion through `World::step`, beside a plain C loop of the same motion. It needs a C compiler.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use curtainfire::{Input, Level, World};

const BULLETS: usize = 20_000;
const FRAMES: u32 = 200;
const RUNS: usize = 9;
const PEER_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/motions.c");
/// Each motion as a file has it, and whether the peer has the same.
const MOTIONS: [(&str, bool); 9] = [
    ("Spiral()", true),
    ("Wave()", true),
    ("Orbit()", true),
    ("Rose()", true),
    ("Lissajous()", true),
    ("Homing()", true),
    ("Formula()", true),
    (r#"Formula(y: "20 * sin(t * 4 + index * 10) * min(t / 60, 1)")"#, false),
    ("Parabola(gravity: 0.0001)", false),
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let peer = Path::new(env!("CARGO_TARGET_TMPDIR")).join("motions-peer");
    let status = Command::new("cc").args(["-O2", PEER_SOURCE, "-lm", "-o"]).arg(&peer).status()?;
    if !status.success() {
        return Err("the peer could not be built".into());
    }
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    println!("| Motion | ns a bullet and frame | By hand | Times as fast |\n|---|---|---|---|");
    for (motion, has_peer) in MOTIONS {
        if filter.as_ref().is_some_and(|filter| !motion.contains(filter)) {
            continue;
        }
        let level = cloud(motion)?;
        let our_ns = median(|| Ok(our_run(&level)))?;
        if has_peer {
            let their_ns = median(|| their_run(&peer, motion.trim_end_matches("()")))?;
            println!("| {motion} | {our_ns:.1} | {their_ns:.1} | {:.1} |", their_ns / our_ns);
        } else {
            println!("| {motion} | {our_ns:.1} | | |");
        }
    }
    Ok(())
}

/// Makes a level of slow bullets all over a playfield of 2000 x 2000, and around the player.
fn cloud(motion: &str) -> Result<Level> {
    let text = format!(
        "Pattern(stage: (size: (2000, 2000), enemy: (1000, 1000), player: (1000, 1500)), emitters: [(
            timing: (volleys: 1), speed: 0.01, bullet: (motion: {motion}),
            layouts: [Scatter(count: {BULLETS}, arc: 360, radius: 900, extra_speed: 0.05)],
        )])"
    );
    Ok(Level::from_bytes(text.as_bytes())?)
}

fn median(run: impl Fn() -> Result<f64>) -> Result<f64> {
    let mut runs = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    runs.sort_by(f64::total_cmp);
    Ok(runs[RUNS / 2])
}

/// Returns the nanoseconds for each bullet and frame, once the bullets are in flight.
fn our_run(level: &Level) -> f64 {
    let mut world = World::new(level);
    for _ in 0..3 {
        world.step(Input::default());
    }
    let mut bullet_moves = 0;
    let start = Instant::now();
    for _ in 0..FRAMES {
        world.step(Input::default());
        bullet_moves += world.bullet_count();
    }
    start.elapsed().as_secs_f64() * 1e9 / bullet_moves as f64
}

fn their_run(peer: &Path, motion: &str) -> Result<f64> {
    let arguments = [motion, &BULLETS.to_string(), &FRAMES.to_string()];
    let printed = String::from_utf8(Command::new(peer).args(arguments).output()?.stdout)?;
    let (nanoseconds, _events) = printed.split_once(' ').ok_or("the peer printed no result")?;
    Ok(nanoseconds.parse()?)
}
