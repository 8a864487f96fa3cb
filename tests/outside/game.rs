//! The program of the crate that `.ci/outside` builds. Given a file, it prints the hash of its frame 600.

mod hashes;

use curtainfire::{Input, Level, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args().nth(1) {
        Some(file) => {
            let mut world = World::new(&Level::load(file)?);
            (0..600).for_each(|_| world.step(Input::default()));
            println!("{:016x}", world.state_hash());
        }
        None => print!("{}", hashes::table()?),
    }
    Ok(())
}
