//! Where a platformer hero can get to.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::findings::{Findings, Study};
use crate::cli::common::progress::show_progress;
use crate::fairness::reach;
use crate::map::Hero;
use crate::schema::Choice;
use crate::sim::World;

/// Whether the hero can leave the map.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(into = "&'static str")]
enum Exit {
    Reachable,
    NotFound,
    /// The map has no exit.
    Absent,
}

impl From<Exit> for &str {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Reachable => "reachable",
            Exit::NotFound => "not found",
            Exit::Absent => "none",
        }
    }
}

/// The findings about a hero.
#[derive(serde::Serialize)]
pub struct Jumping {
    exit: Exit,
    exit_frames: Option<usize>,
    unreached: Vec<Unreached>,
    pits: Vec<[f32; 2]>,
    complete: bool,
}

/// An entity that the hero should be able to reach, and cannot.
#[derive(serde::Serialize)]
struct Unreached {
    kind: &'static str,
    name: String,
    position: [f32; 2],
}

/// Searches the whole map, and finds the way to the exit.
pub fn study(start: &World, hero: &Hero) -> Study<Jumping> {
    let level = &start.level;
    let spinner = ProgressBar::new_spinner().with_message("searching");
    let progress = &|footholds: u32| {
        show_progress(&spinner, footholds);
        true
    };
    let reach = reach(level, hero, progress).expect("nothing cancels it");
    spinner.finish_and_clear();

    let exit = reach.exit(level);
    let way = exit.and_then(|exit| reach.route_to_goal(exit, level)).map(|route| route.inputs);
    let unreached = reach.missed(level).map(|goal| {
        let entity = &start.level.map().entities[goal.entity];
        Unreached {
            kind: entity.variant().key,
            name: entity.name().to_owned(),
            position: entity.position().into(),
        }
    });
    let findings = Jumping {
        exit: match exit {
            Some(exit) if exit.is_reached() => Exit::Reachable,
            Some(_) => Exit::NotFound,
            None => Exit::Absent,
        },
        exit_frames: way.as_ref().map(Vec::len),
        unreached: unreached.collect(),
        pits: reach.pits.iter().map(|pit| pit[0].centre().into()).collect(),
        complete: !reach.is_partial,
    };
    Study { findings, way }
}

impl Findings for Jumping {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        let time = self.exit_frames.map(|frames| format!(", in {frames} frames"));
        writeln!(out, "exit         {}{}", <&str>::from(self.exit), time.unwrap_or_default())?;
        for Unreached { kind, name, position: [x, y] } in &self.unreached {
            writeln!(out, "not reached  {} {name:?} at {x},{y}", kind.to_lowercase())?;
        }
        for [x, y] in &self.pits {
            writeln!(out, "no way out   of the pit at {x},{y}")?;
        }
        if !self.complete {
            writeln!(out, "The map is too large to search to the end.")?;
        }
        Ok(())
    }

    fn complaint(&self) -> Option<String> {
        (self.exit == Exit::NotFound).then(|| "no way was found to an exit".to_owned())
    }
}
