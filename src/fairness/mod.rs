//! Whether a level can be dodged. Every answer is confirmed in the real simulation.

mod bitmap;
mod forecast;
mod safe_spots;
mod survey;
mod way_through;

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
