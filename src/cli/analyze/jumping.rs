//! Where a platformer hero can get to.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::findings::{Findings, Outcome};
use crate::cli::common::progress::show_progress;
use crate::fairness::reach;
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
    /// Whether the way to the exit also finishes with the enemies there.
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_survived: Option<bool>,
    /// How many enemies that way takes to have been beaten, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_fights: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreached_rooms: Option<Vec<String>>,
    unreached: Vec<Unreached>,
    pits: Vec<[f32; 2]>,
    /// The room of each of the pits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pit_rooms: Option<Vec<String>>,
    complete: bool,
}

/// An entity that the hero should be able to reach, and cannot.
#[derive(serde::Serialize)]
struct Unreached {
    kind: &'static str,
    name: String,
    position: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
}

/// Searches the whole map or project, and finds the way to the exit.
pub fn study(start: &World) -> Outcome<Jumping> {
    let level = &start.level;
    let spinner = ProgressBar::new_spinner().with_message("searching");
    let progress = &|footholds: u32| {
        show_progress(&spinner, footholds);
        true
    };
    let reach = reach(level, progress).expect("nothing cancels it");
    spinner.finish_and_clear();

    let exit = reach.exit();
    let route = exit.and_then(|exit| reach.route_to_goal(exit));
    let finishing = route.as_ref().map(|route| route.finishing_inputs(start));
    let exit_survived = finishing.as_ref().map(Option::is_some);
    let way = finishing.flatten().or(route.map(|route| route.inputs));
    let names_of = |rooms: Vec<usize>| {
        let atlas = level.atlas()?;
        Some(rooms.into_iter().map(|room| atlas.name_of(room).to_owned()).collect())
    };
    let unreached = reach.missed().map(|goal| {
        let room = level.in_room(goal.room);
        let entity = &room.map().entities[goal.entity];
        Unreached {
            kind: entity.variant().key,
            name: entity.name().to_owned(),
            position: entity.position().into(),
            room: room.room_name().map(str::to_owned),
        }
    });
    let findings = Jumping {
        exit: match exit {
            Some(exit) if exit.is_reached() => Exit::Reachable,
            Some(_) => Exit::NotFound,
            None => Exit::Absent,
        },
        exit_frames: way.as_ref().map(Vec::len),
        exit_survived,
        exit_fights: exit.map(|exit| exit.fights()).filter(|&fights| fights > 0),
        unreached_rooms: names_of(reach.missed_rooms.clone()),
        unreached: unreached.collect(),
        pits: reach.pits.iter().map(|pit| pit.cells[0].centre().into()).collect(),
        pit_rooms: names_of(reach.pits.iter().map(|pit| pit.room).collect()),
        complete: !reach.is_partial,
    };
    Outcome { findings, way }
}

impl Findings for Jumping {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        let time = self.exit_frames.map(|frames| format!(", in {frames} frames"));
        writeln!(out, "exit         {}{}", <&str>::from(self.exit), time.unwrap_or_default())?;
        if let Some(fights) = self.exit_fights {
            writeln!(out, "             that takes {fights} of the enemies to have been beaten")?;
        } else if self.exit_survived == Some(false) {
            writeln!(out, "             but enemies send the hero back on that way")?;
        }
        let within =
            |room: Option<&String>| room.map(|name| format!(" in {name:?}")).unwrap_or_default();
        for name in self.unreached_rooms.iter().flatten() {
            writeln!(out, "not reached  room {name:?}")?;
        }
        for Unreached { kind, name, position: [x, y], room } in &self.unreached {
            writeln!(
                out,
                "not reached  {} {name:?} at {x},{y}{}",
                kind.to_lowercase(),
                within(room.as_ref())
            )?;
        }
        for (index, [x, y]) in self.pits.iter().enumerate() {
            let room = self.pit_rooms.as_ref().map(|rooms| &rooms[index]);
            writeln!(out, "no way out   of the pit at {x},{y}{}", within(room))?;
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
