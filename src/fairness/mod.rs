//! Whether a level can be dodged, how hard it is, and where a hero can get to.

mod bitmap;
mod difficulty;
mod forecast;
mod pilot;
mod reach;
mod safe_spots;
mod survey;
mod way_through;

pub use difficulty::{Difficulty, PRESSURE_FRAMES, RANKS, Trial, affordable_runs};
pub use pilot::SKILLS;
pub use reach::{Reach, Route, reach};
pub use safe_spots::safe_spots;
pub use survey::{REACTION_FRAMES, Survey, survey};
pub use way_through::{Verdict, way_through};

use crate::collision::Leg;
use crate::math::Vec2;
use crate::sim::{Team, World};

/// Is told the frame that has been reached, and says whether to go on. If not, the work gives `None`.
pub type Progress<'a> = &'a dyn Fn(u32) -> bool;

/// The last move of everything round that a ship must keep clear of, from the field's top left.
fn threats(world: &World) -> impl Iterator<Item = Leg> {
    let bullets =
        world.bullets().filter(|bullet| bullet.team() == Team::Enemy && !bullet.is_harmless());
    let bullets = bullets.map(|bullet| (bullet.position(), bullet.velocity(), bullet.hit_radius()));
    let actors = world
        .enemies()
        .chain(world.bodies())
        .map(|actor| (actor.position, actor.velocity, actor.hit_radius));
    bullets.chain(actors).map(|(position, velocity, radius)| {
        Leg::whole_frame(
            Vec2::from(position) - Vec2::from(velocity) - world.progress.field.min,
            radius,
            velocity.into(),
        )
    })
}
