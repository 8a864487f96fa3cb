//! `sim`: plays a level, and prints a summary, a trace or the contacts.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::common::failure::Failure;
use super::common::play::Play;
use super::common::progress::frame_bar;
use crate::collision::broad::BroadPhase;
use crate::map::PlayerMover;
use crate::math::Vec2;
use crate::sim::{Actor, ContactReport, Id, Party, Team, World};

#[derive(Debug, clap::Args)]
pub struct Sim {
    /// How many frames to run; there are 60 in a second
    #[arg(long, value_name = "N")]
    frames: u32,
    /// Print the summary as one JSON object
    #[arg(long, group = "format")]
    json: bool,
    /// Print every object on every frame, as CSV
    #[arg(long, group = "format")]
    trace: bool,
    /// Print every contact, as CSV
    #[arg(long, group = "format")]
    contacts: bool,
    /// Trace only frames K, 2K, 3K...
    #[arg(long, value_name = "K", requires = "trace", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    #[command(flatten)]
    play: Play,
}

/// The totals of a run. The field names are the keys of `--json`.
#[derive(serde::Serialize)]
struct Summary {
    frames: u32,
    bullets: usize,
    peak_bullets: usize,
    bullet_frames: u64,
    dropped: u64,
    hits: u64,
    grazes: u64,
    score: u64,
    pair_tests: u64,
    /// The state hash is in hex, because many JSON readers round numbers of 64 bits.
    hash: String,
    /// The time that was spent in stepping.
    seconds: f64,
    /// The lives that are left, where the rules count them.
    #[serde(skip_serializing_if = "Option::is_none")]
    lives: Option<u32>,
    /// The room of a project that the run ends in.
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
}

impl Sim {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut playback = self.play.start(BroadPhase::Auto, None)?;
        if self.trace {
            writeln!(out, "frame,kind,id,x,y,vx,vy,w,h")?;
        } else if self.contacts {
            writeln!(out, "frame,a,b,x,y,nx,ny,depth")?;
        }
        let prints_rows = self.trace || self.contacts;
        // A bar would garble rows that go to the same terminal.
        let bar = if prints_rows && io::stdout().is_terminal() {
            ProgressBar::hidden()
        } else {
            frame_bar(self.frames)
        };

        let mut stepping = Duration::ZERO;
        playback.run(self.frames, &bar, |snapshot, input| {
            let world = &mut snapshot.world;
            if self.contacts {
                world.step_inspected(input, &mut snapshot.inspection);
                for report in &snapshot.inspection.contacts {
                    write_contact(report, out)?;
                }
                return Ok(());
            }
            let started = Instant::now();
            world.step(input);
            stepping += started.elapsed();
            if self.trace && world.frame().is_multiple_of(self.every.unwrap_or(1)) {
                write_trace(world, out)?;
            }
            Ok(())
        })?;

        let summary = Summary::of(&playback.snapshot.world, stepping);
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&summary).map_err(io::Error::from)?)?;
        } else if !prints_rows {
            summary.write_for_people(out)?;
        }
        Ok(())
    }
}

impl Summary {
    fn of(world: &World, stepping: Duration) -> Self {
        let totals = world.totals;
        Self {
            frames: world.frame(),
            bullets: world.bullet_count(),
            peak_bullets: totals.peak_bullets,
            bullet_frames: totals.bullet_frames,
            dropped: totals.dropped,
            hits: totals.hits,
            grazes: totals.grazes,
            score: world.score(),
            pair_tests: totals.pair_tests,
            hash: format!("{:016x}", world.state_hash()),
            seconds: stepping.as_secs_f64(),
            lives: world.lives(),
            room: world.level.room_name().map(str::to_owned),
        }
    }

    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "frames      {}, stepped in {:.3} s", self.frames, self.seconds)?;
        let Self { bullets, peak_bullets, dropped, hits, grazes, score, .. } = self;
        writeln!(out, "bullets     {bullets} live, {peak_bullets} at the peak, {dropped} dropped")?;
        writeln!(out, "player      {hits} hits, {grazes} grazes, score {score}")?;
        if let Some(lives) = self.lives {
            writeln!(out, "lives       {lives}")?;
        }
        if let Some(room) = &self.room {
            writeln!(out, "room        {room}")?;
        }
        writeln!(out, "pair tests  {}", self.pair_tests)?;
        writeln!(out, "hash        {}", self.hash)
    }
}

/// One object on one frame of a trace.
struct TraceRow {
    kind: &'static str,
    id: Id,
    position: [f32; 2],
    velocity: [f32; 2],
    size: [f32; 2],
}

impl TraceRow {
    fn of_actor(kind: &'static str, actor: Actor) -> Self {
        let Actor { id, position, velocity, hit_radius, .. } = actor;
        Self { kind, id, position, velocity, size: [hit_radius * 2.0; 2] }
    }

    /// The size of a ship is that of its hit circle, and the size of a hero that of their box.
    fn of_player(world: &World) -> Self {
        let mut row = Self::of_actor("player", world.player());
        if let PlayerMover::Platformer(hero) = &world.level.map().player.mover {
            row.size = (world.level.collision_map().cell_size * Vec2::from(hero.size)).into();
        }
        row
    }
}

/// Writes a row for each object, in order of id.
fn write_trace(world: &World, out: &mut impl Write) -> io::Result<()> {
    let mut rows = vec![TraceRow::of_player(world)];
    rows.extend(world.enemies().map(|enemy| TraceRow::of_actor("enemy", enemy)));
    rows.extend(world.bodies().map(|body| TraceRow::of_actor("body", body)));
    rows.extend(world.blocks().filter(|block| !block.is_open).map(|block| TraceRow {
        kind: "block",
        id: block.id,
        position: block.position,
        velocity: block.velocity,
        size: block.size,
    }));
    rows.extend(world.bullets().map(|bullet| TraceRow {
        kind: if bullet.team() == Team::Player { "shot" } else { "bullet" },
        id: bullet.id(),
        position: bullet.position(),
        velocity: bullet.velocity(),
        size: [bullet.hit_radius() * 2.0; 2],
    }));
    rows.sort_unstable_by_key(|row| row.id);
    for row in rows {
        write!(out, "{},{},{}", world.frame(), row.kind, row.id)?;
        end_row_with([row.position, row.velocity, row.size].as_flattened(), out)?;
    }
    Ok(())
}

fn write_contact(report: &ContactReport, out: &mut impl Write) -> io::Result<()> {
    let point = report.contact.point;
    let normal = report.contact.normal;
    write!(out, "{},{},{}", report.frame, name_of(report.a), name_of(report.b))?;
    end_row_with(&[point.x, point.y, normal.x, normal.y, report.contact.depth], out)
}

/// Names one side of a contact by its id, or by its kind if it is a tile or an edge.
fn name_of(party: Party) -> String {
    match party.id() {
        Some(id) => id.to_string(),
        None => party.kind().to_owned(),
    }
}

fn end_row_with(numbers: &[f32], out: &mut impl Write) -> io::Result<()> {
    for number in numbers {
        // Adding zero turns -0 into 0.
        write!(out, ",{}", number + 0.0)?;
    }
    writeln!(out)
}
