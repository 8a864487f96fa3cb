use std::io::{self, Write};

use indicatif::ProgressBar;

use super::Findings;
use crate::cli::play::show_progress;
use crate::fairness::reach;
use crate::map::Hero;
use crate::schema::Choice;
use crate::sim::{Input, World};

#[derive(serde::Serialize)]
pub struct Jumping {
    /// "reachable", "not found" or "none".
    exit: &'static str,
    exit_frames: Option<usize>,
    unreached: Vec<Unreached>,
    pits: Vec<[f32; 2]>,
    complete: bool,
}

#[derive(serde::Serialize)]
struct Unreached {
    kind: &'static str,
    name: String,
    position: [f32; 2],
}

/// Also returns the way to the exit.
pub fn study(start: &World, hero: &Hero) -> (Jumping, Option<Vec<Input>>) {
    let scene = start.scene();
    let spinner = ProgressBar::new_spinner().with_message("searching");
    let progress = &|footholds: u32| {
        show_progress(&spinner, footholds);
        true
    };
    let reach = reach(scene, hero, progress).expect("nothing cancels it");
    spinner.finish_and_clear();
    let inputs = reach
        .exit(scene)
        .and_then(|exit| reach.route_to_goal(exit, scene))
        .map(|route| route.inputs);
    let unreached = reach.missed(scene).map(|goal| {
        let entity = &scene.map.entities[goal.entity];
        Unreached {
            kind: entity.variant().key,
            name: entity.name().to_owned(),
            position: entity.position().into(),
        }
    });
    let findings = Jumping {
        exit: reach
            .exit(scene)
            .map_or("none", |exit| if exit.is_reached() { "reachable" } else { "not found" }),
        exit_frames: inputs.as_ref().map(Vec::len),
        unreached: unreached.collect(),
        pits: reach.pits.iter().map(|pit| pit[0].centre().into()).collect(),
        complete: !reach.is_partial,
    };
    (findings, inputs)
}

impl Findings for Jumping {
    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        let time = self.exit_frames.map(|frames| format!(", in {frames} frames"));
        writeln!(out, "exit         {}{}", self.exit, time.unwrap_or_default())?;
        for Unreached { kind, name, position: [x, y] } in &self.unreached {
            writeln!(out, "not reached  {} {name:?} at {x},{y}", kind.to_lowercase())?;
        }
        self.pits
            .iter()
            .try_for_each(|[x, y]| writeln!(out, "no way out   of the pit at {x},{y}"))?;
        if self.complete {
            Ok(())
        } else {
            writeln!(out, "The map is too large to search to the end.")
        }
    }

    fn complaint(&self) -> Option<String> {
        (self.exit == "not found").then(|| "no way was found to an exit".to_owned())
    }
}
