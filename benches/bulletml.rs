//! BulletML files for 600 frames in free flight, here and on libbulletml.
//!
//!     cargo bench --bench bulletml -- FILE.xml...
//!
//! It needs a C++ compiler and Debian's libbulletml-dev.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use curtainfire::Input;
use curtainfire::benchmarks::bulletml_in_free_flight;

const FRAMES: u32 = 600;
const RUNS: usize = 5;

/// The bullet moves of one run, and its seconds.
type Run = Result<(u64, f64), Box<dyn Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    let peer = Path::new(env!("CARGO_TARGET_TMPDIR")).join("libbulletml-peer");
    for file in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/libbulletml.cpp");
        if !Command::new("c++")
            .args(["-O2", source, "-lbulletml", "-o"])
            .arg(&peer)
            .status()?
            .success()
        {
            return Err("the peer could not be built".into());
        }
        let ours = median(|| our_run(&file))?;
        let theirs = median(|| their_run(&peer, &file))?;
        assert_eq!(ours.0, theirs.0, "both must make the same number of moves");
        let [ours, theirs] = [ours, theirs].map(|(moves, seconds)| seconds * 1e9 / moves as f64);
        println!(
            "{file}: {ours:.1} ns a bullet and frame, libbulletml {theirs:.0}: {:.1} times as fast",
            theirs / ours
        );
    }
    Ok(())
}

fn median(run: impl Fn() -> Run) -> Run {
    let mut runs = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>, _>>()?;
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    Ok(runs[RUNS / 2])
}

fn our_run(file: &str) -> Run {
    let mut world = bulletml_in_free_flight(file.as_ref())?;
    let mut moves = 0;
    let start = Instant::now();
    for _ in 0..FRAMES {
        world.step(Input::default());
        moves += world.bullet_count() as u64;
    }
    Ok((moves, start.elapsed().as_secs_f64()))
}

fn their_run(peer: &Path, file: &str) -> Run {
    let output =
        String::from_utf8(Command::new(peer).arg(file).arg(FRAMES.to_string()).output()?.stdout)?;
    let (moves, seconds) = output.trim().split_once(' ').ok_or("the peer printed no result")?;
    Ok((moves.parse()?, seconds.parse()?))
}
