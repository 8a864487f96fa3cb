use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::Failure;
use super::play::Play;
use crate::collision::broad::BroadPhase;
use crate::draw::FrameSnapshot;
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
    /// In hex, because many JSON readers round numbers of 64 bits.
    hash: String,
    seconds: f64,
}

impl Sim {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let (mut snapshot, playback) = self.play.start(BroadPhase::Auto)?;
        if self.trace {
            writeln!(out, "frame,kind,id,x,y,vx,vy,w,h")?;
        } else if self.contacts {
            writeln!(out, "frame,a,b,x,y,nx,ny,depth")?;
        }
        let prints_rows = self.trace || self.contacts;
        let mut stepping = Duration::ZERO;
        playback.run(
            &mut snapshot,
            self.frames,
            !(prints_rows && io::stdout().is_terminal()),
            |FrameSnapshot { world, inspection, .. }, input| {
                if self.contacts {
                    world.step_inspected(input, inspection);
                    return Ok(inspection
                        .contacts
                        .iter()
                        .try_for_each(|report| write_contact(report, out))?);
                }
                let started = Instant::now();
                world.step(input);
                stepping += started.elapsed();
                if self.trace && world.frame().is_multiple_of(self.every.unwrap_or(1)) {
                    write_trace(world, out)?;
                }
                Ok(())
            },
        )?;
        let summary = Summary::of(&snapshot.world, stepping);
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
        }
    }

    fn write_for_people(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "frames      {}, stepped in {:.3} s", self.frames, self.seconds)?;
        writeln!(
            out,
            "bullets     {} live, {} at the peak, {} dropped",
            self.bullets, self.peak_bullets, self.dropped
        )?;
        writeln!(
            out,
            "player      {} hits, {} grazes, score {}",
            self.hits, self.grazes, self.score
        )?;
        writeln!(out, "pair tests  {}", self.pair_tests)?;
        writeln!(out, "hash        {}", self.hash)
    }
}

fn write_trace(world: &World, out: &mut impl Write) -> io::Result<()> {
    type Row = (Id, &'static str, [[f32; 2]; 3]);
    let of_actor = |kind: &'static str, actor: Actor| -> Row {
        (actor.id, kind, [actor.position, actor.velocity, [actor.hit_radius * 2.0; 2]])
    };
    let mut rows = vec![of_actor("player", world.player())];
    let scene = world.scene();
    if let PlayerMover::Platformer(hero) = &scene.map.player.mover {
        rows[0].2[2] = (scene.terrain.cell_size * Vec2::from(hero.size)).into();
    }
    rows.extend(world.enemies().map(|enemy| of_actor("enemy", enemy)));
    rows.extend(world.bodies().map(|body| of_actor("body", body)));
    rows.extend(world.bullets().map(|bullet| {
        let kind = if bullet.team() == Team::Player { "shot" } else { "bullet" };
        (bullet.id(), kind, [bullet.position(), bullet.velocity(), [bullet.hit_radius() * 2.0; 2]])
    }));
    rows.sort_unstable_by_key(|&(id, ..)| id);
    rows.into_iter().try_for_each(|(id, kind, pairs)| {
        write!(out, "{},{kind},{id}", world.frame())?;
        write_numbers(pairs.as_flattened(), out)
    })
}

fn write_contact(report: &ContactReport, out: &mut impl Write) -> io::Result<()> {
    let name =
        |party: Party| party.id().map_or_else(|| party.kind().to_owned(), |id| id.to_string());
    let point = report.contact.point;
    let normal = report.contact.normal;
    write!(out, "{},{},{}", report.frame, name(report.a), name(report.b))?;
    write_numbers(&[point.x, point.y, normal.x, normal.y, report.contact.depth], out)
}

/// Ends a row. Adding zero prints -0 as 0.
fn write_numbers(numbers: &[f32], out: &mut impl Write) -> io::Result<()> {
    numbers.iter().try_for_each(|number| write!(out, ",{}", number + 0.0))?;
    writeln!(out)
}
