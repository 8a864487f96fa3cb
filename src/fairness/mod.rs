//! Whether a level can be dodged, how hard it is, and where a hero can get to.

mod bitmap;
mod difficulty;
mod forecast;
mod pilot;
mod reach;
mod safe_spots;
mod stencil;
mod survey;
mod way_through;

pub use difficulty::{Difficulty, PRESSURE_FRAMES, RANKS, Trial, affordable_runs};
pub use pilot::SKILLS;
pub use reach::{Reach, Route, reach};
pub use safe_spots::safe_spots;
pub use survey::{REACTION_FRAMES, Survey, survey};
pub use way_through::{Verdict, way_through};

use crate::collision::Sweep;
use crate::math::{Vec2, vec2};
use crate::sim::{Laser, Team, World};

/// Is told the frame that has been reached, and says whether to go on. If not, the work gives `None`.
pub type Progress<'a> = &'a dyn Fn(u32) -> bool;

/// A laser counts as a row of circles this far apart.
const BEAD_PITCH_PX: f32 = 6.0;

/// The last move of everything that a ship must keep clear of, as circles from the field's top left.
fn threats(world: &World) -> impl Iterator<Item = Sweep> {
    let lasers = world
        .lasers()
        .filter(|laser| laser.hit_radius() > 0.0)
        .flat_map(|laser| beads(laser, laser.hit_radius(), world));
    round_threats(world).chain(lasers)
}

/// The lasers that will soon hurt, in the same form.
fn warnings(world: &World) -> impl Iterator<Item = Sweep> {
    let lasers = world.lasers().filter(|laser| laser.is_warning() && !laser.bullet().is_harmless());
    lasers.flat_map(|laser| beads(laser, laser.bullet().hit_radius(), world))
}

/// They are a little thicker than the laser, so that the ship fits into no notch between two.
fn beads<'a>(laser: Laser<'a>, radius: f32, world: &'a World) -> impl Iterator<Item = Sweep> + 'a {
    let field = world.stage().field;
    let ship_radius = world.scene().map.player.radius;
    let radius = vec2(radius + ship_radius, BEAD_PITCH_PX / 2.0).length() - ship_radius;
    let points = laser
        .ray
        .segments()
        .filter(move |_| laser.bullet().team() == Team::Enemy)
        .enumerate()
        .flat_map(|(at, [from, to])| {
            let count = (from.distance(to) / BEAD_PITCH_PX).ceil() as u32;
            (u32::from(at > 0)..=count).map(move |bead| from.lerp(to, bead as f32 / count as f32))
        });
    points.filter(move |&point| field.grown(radius + ship_radius).contains(point)).map(
        move |point| {
            let last_move = laser.ray.move_at(point);
            Sweep::whole_frame(point - last_move - field.min, radius, last_move)
        },
    )
}

fn round_threats(world: &World) -> impl Iterator<Item = Sweep> {
    let bullets =
        world.bullets().filter(|bullet| bullet.team() == Team::Enemy && bullet.is_round_threat());
    let bullets = bullets.map(|bullet| (bullet.position(), bullet.velocity(), bullet.hit_radius()));
    let actors = world
        .enemies()
        .chain(world.bodies())
        .map(|actor| (actor.position, actor.velocity, actor.hit_radius));
    bullets.chain(actors).map(|(position, velocity, radius)| {
        Sweep::whole_frame(
            Vec2::from(position) - Vec2::from(velocity) - world.stage().field.min,
            radius,
            velocity.into(),
        )
    })
}
