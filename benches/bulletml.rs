//! BulletML files for 600 frames in free flight, here and on libbulletml.
//!
//!     cargo bench --bench bulletml [-- FILE.xml...]
//!
//! Without files, it plays those in `benches/loads`. It needs a C++ compiler and Debian's libbulletml-dev.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use curtainfire::Input;
use curtainfire::benchmarks::bulletml_in_free_flight;

const FRAMES: u32 = 600;
const RUNS: usize = 5;
const PEER_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/libbulletml.cpp");

/// Cargo runs a benchmark in the crate's folder.
const LOADS: [&str; 2] = ["benches/loads/burst.xml", "benches/loads/weave.xml"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The work and the time of one run.
#[derive(Clone, Copy)]
struct Run {
    bullet_moves: u64,
    seconds: f64,
}

impl Run {
    fn ns_per_move(self) -> f64 {
        self.seconds * 1e9 / self.bullet_moves as f64
    }
}

fn main() -> Result<()> {
    let peer = Path::new(env!("CARGO_TARGET_TMPDIR")).join("libbulletml-peer");
    build_peer(&peer)?;
    let mut files: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if files.is_empty() {
        files.extend(LOADS.map(str::to_owned));
    }
    for file in files {
        let ours = median(|| our_run(&file))?;
        let theirs = median(|| their_run(&peer, &file))?;
        assert_eq!(
            ours.bullet_moves, theirs.bullet_moves,
            "both must make the same number of moves"
        );
        let our_ns = ours.ns_per_move();
        let their_ns = theirs.ns_per_move();
        println!(
            "{file}: {our_ns:.1} ns a bullet and frame, libbulletml {their_ns:.0}: {:.1} times as fast",
            their_ns / our_ns
        );
    }
    Ok(())
}

/// Compiles the program that plays a file on libbulletml.
fn build_peer(peer: &Path) -> Result<()> {
    let status =
        Command::new("c++").args(["-O2", PEER_SOURCE, "-lbulletml", "-o"]).arg(peer).status()?;
    if !status.success() {
        return Err("the peer could not be built".into());
    }
    Ok(())
}

fn median(run: impl Fn() -> Result<Run>) -> Result<Run> {
    let mut runs = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs[RUNS / 2])
}

fn our_run(file: &str) -> Result<Run> {
    let mut world = bulletml_in_free_flight(file.as_ref())?;
    let mut bullet_moves = 0;
    let start = Instant::now();
    for _ in 0..FRAMES {
        world.step(Input::default());
        bullet_moves += world.bullet_count() as u64;
    }
    Ok(Run { bullet_moves, seconds: start.elapsed().as_secs_f64() })
}

fn their_run(peer: &Path, file: &str) -> Result<Run> {
    let output = Command::new(peer).arg(file).arg(FRAMES.to_string()).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let (moves, seconds) = printed.trim().split_once(' ').ok_or("the peer printed no result")?;
    Ok(Run { bullet_moves: moves.parse()?, seconds: seconds.parse()? })
}
