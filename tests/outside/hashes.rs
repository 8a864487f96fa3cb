//! Plays every example through the public API. A test and `.ci/outside` both check its table.

use std::error::Error;
use std::fmt::Write;

use curtainfire::{Button, Input, Level, World};

/// A line for each example: its hash after 10, 20 and 30 seconds of weaving and firing.
pub fn table() -> Result<String, Box<dyn Error>> {
    let mut files =
        vec!["maps/armada/project.ron".to_owned(), "maps/caverns/project.ron".to_owned()];
    for folder in ["maps", "patterns", "patterns/small", "patterns/weapons"] {
        for entry in std::fs::read_dir(folder)? {
            files.push(format!("{folder}/{}", entry?.file_name().to_string_lossy()));
        }
    }
    files.sort();
    let mut table = String::new();
    for file in files.iter().filter(|file| file.ends_with(".ron")) {
        let mut world = World::new(&Level::load(file)?);
        table.push_str(file);
        for frame in 1..=1800 {
            let sideways = if frame % 170 < 100 { Button::Right } else { Button::Left };
            world.step(
                Input::default()
                    .button(sideways, true)
                    .button(Button::Jump, frame % 50 < 20)
                    .button(Button::Fire, true),
            );
            if frame % 600 == 0 {
                write!(table, " {:016x}", world.state_hash())?;
            }
        }
        table.push('\n');
    }
    Ok(table)
}
